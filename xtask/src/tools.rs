//! What the tests need besides Rust: browsers, Node.js, a Vulkan driver and the linters. And
//! what only the benchmarks need: PyTorch and ONNX Runtime Web.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::conda::Prefix;
use crate::process;
use crate::workspace::{self, Workspace, setting};

pub struct Browser {
    /// The environment variable that overrides the search.
    setting: &'static str,
    programs: &'static [&'static str],
    debian_package: &'static str,
}

pub const CHROMIUM: Browser = Browser {
    setting: "CHROMIUM",
    programs: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ],
    debian_package: "chromium",
};

pub const FIREFOX: Browser = Browser {
    setting: "FIREFOX",
    programs: &[
        "firefox",
        "firefox-esr",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ],
    debian_package: "firefox-esr",
};

impl Browser {
    pub fn obtain(&self) -> Result<PathBuf> {
        let Self { setting: name, programs, debian_package } = self;
        if let Some(program) = setting(name) {
            return which::which(&program)
                .with_context(|| format!("{name} is {}, which is no program", program.display()));
        }
        let find = || programs.iter().find_map(|program| which::which(program).ok());
        if let Some(program) = find() {
            return Ok(program);
        }
        apt_install(debian_package).and_then(|()| find().context("it is not on PATH")).with_context(
            || {
                format!(
                    "the tests need a browser. Install {} (on Debian: sudo apt-get install \
                     {debian_package}), or set {name} to its path",
                    programs[0]
                )
            },
        )
    }
}

/// Node.js, with one npm package's dependencies installed.
pub struct Node {
    node: PathBuf,
    npm: PathBuf,
    path: OsString,
    package: PathBuf,
}

impl Node {
    const MINIMUM: (u32, u32) = (20, 19);
    const CONDA: Prefix = Prefix { folder: "node", packages: &["nodejs=22"] };

    /// For the browser tests.
    pub fn obtain(workspace: &Workspace) -> Result<Self> {
        Self::for_package(workspace.browser_tests())
    }

    pub fn for_package(package: PathBuf) -> Result<Self> {
        let on_path = which::which("node").ok().and_then(|node| node.parent().map(Path::to_owned));
        let bin = match on_path.filter(|bin| Self::serves(bin)) {
            Some(bin) => bin,
            None => from_conda(&Self::CONDA, Self::serves)
                .context("this needs Node.js 20.19 or newer with npm: see nodejs.org")?,
        };
        let node = Self {
            node: which::which(bin.join("node"))?,
            npm: which::which(bin.join("npm"))?,
            path: process::path_with(&bin)?,
            package,
        };
        let changed = |file| fs::metadata(node.package.join(file)).and_then(|m| m.modified()).ok();
        if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
            process::run(node.npm().args(["ci", "--no-audit", "--no-fund", "--ignore-scripts"]))?;
        }
        Ok(node)
    }

    /// npm, in the package's folder.
    pub fn npm(&self) -> Command {
        let mut npm = Command::new(&self.npm);
        npm.current_dir(&self.package).env("PATH", &self.path);
        npm.env("npm_config_update_notifier", "false");
        npm
    }

    pub fn node(&self) -> Command {
        Command::new(&self.node)
    }

    /// The folder of ONNX Runtime Web's builds. It is kept out of the tests' package for its size.
    pub fn onnx_runtime(&self) -> Result<PathBuf> {
        const PACKAGE: &str = "onnxruntime-web";
        const VERSION: &str = "1.31.1";
        let prefix = workspace::cache()?.join(format!("{PACKAGE}-{VERSION}"));
        let builds = prefix.join("node_modules").join(PACKAGE).join("dist");
        if !builds.is_dir() {
            fs::create_dir_all(&prefix).with_context(|| prefix.display().to_string())?;
            let mut npm = self.npm();
            npm.args(["install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix"]);
            process::run(npm.arg(prefix).arg(format!("{PACKAGE}@{VERSION}")))?;
        }
        Ok(builds)
    }

    fn serves(bin: &Path) -> bool {
        let line = process::output(Command::new(bin.join("node")).arg("--version"));
        line.and_then(|line| process::version(&line)).is_some_and(|found| found >= Self::MINIMUM)
            && which::which(bin.join("npm")).is_ok()
    }
}

/// `ruff` or `mypy`.
pub fn python_linter(name: &str) -> Result<PathBuf> {
    const CONDA: Prefix =
        Prefix { folder: "python-linters", packages: &["ruff=0.16.9", "mypy=2.3.0"] };
    linter(&CONDA, name).with_context(|| format!("the tests need {name}: pipx install {name}"))
}

pub fn actionlint() -> Result<PathBuf> {
    const CONDA: Prefix = Prefix { folder: "actionlint", packages: &["actionlint=1.7.12"] };
    linter(&CONDA, "actionlint")
        .context("the tests need actionlint: see rhysd.github.io/actionlint")
}

/// The pinned version comes first, as another may find other faults.
fn linter(prefix: &Prefix, name: &str) -> Result<PathBuf> {
    let pinned = from_conda(prefix, |bin| bin.join(name).is_file()).map(|bin| bin.join(name));
    pinned.or_else(|error| which::which(name).map_err(|_| error))
}

/// A Python that has a CPU build of PyTorch, and its ONNX exporter.
pub fn pytorch() -> Result<PathBuf> {
    const SETTING: &str = "CODEGEN_TEST_PYTORCH";
    const CONDA: Prefix = Prefix {
        folder: "pytorch",
        packages: &["python=3.12", "pytorch-cpu=2.10.0", "onnx=1.21.0", "onnxscript=0.5.6"],
    };
    if let Some(python) = setting(SETTING) {
        return which::which(&python)
            .with_context(|| format!("{SETTING} is {}, which is no program", python.display()));
    }
    let bin = from_conda(&CONDA, |bin| bin.join("torchrun").is_file()).with_context(|| {
        format!("this benchmark needs PyTorch: set {SETTING} to a Python with torch and onnxscript")
    })?;
    Ok(bin.join("python"))
}

/// Whether wgpu is sure to find an adapter, after installing Mesa's software driver if need be.
pub fn obtain_vulkan_driver() -> bool {
    let installed = || {
        let mut drivers = fs::read_dir("/usr/share/vulkan/icd.d").into_iter().flatten().flatten();
        drivers.any(|driver| driver.file_name().to_string_lossy().starts_with("lvp_icd"))
    };
    if cfg!(target_os = "linux")
        && !installed()
        && let Err(error) = apt_install("mesa-vulkan-drivers")
    {
        eprintln!(
            "note: without a GPU, the native wgpu tests will skip. To run them, install Mesa's \
             Vulkan drivers (on Debian: sudo apt-get install mesa-vulkan-drivers): {error:#}"
        );
    }
    installed()
}

fn from_conda(prefix: &Prefix, serves: impl Fn(&Path) -> bool) -> Result<PathBuf> {
    let bin = prefix.bin()?;
    if !serves(&bin) {
        prefix.install()?;
        ensure!(serves(&bin), "conda-forge did not put it in {}", bin.display());
    }
    Ok(bin)
}

/// Only as root, as in a container: a build command should not ask for a password.
pub fn apt_install(packages: &str) -> Result<()> {
    let apt = which::which("apt-get").ok().context("there is no apt-get")?;
    let user = process::output(Command::new("id").arg("-u"));
    ensure!(user.as_deref() == Some("0"), "only root can run apt-get");
    // One unreachable source fails the update, though the package may come from another.
    if let Err(error) = process::run(Command::new(&apt).args(["update", "-qq"])) {
        eprintln!("note: {error:#}");
    }
    process::run(
        Command::new(&apt)
            .args(["install", "--yes", "-qq", "--no-install-recommends"])
            .args(packages.split(' '))
            .env("DEBIAN_FRONTEND", "noninteractive"),
    )
}
