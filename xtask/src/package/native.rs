//! The packages of the two programs, for the system that this runs on.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::deb;
use crate::workspace::Workspace;
use crate::{desktop, process};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const CLI: &str = "codegen-test";
pub const MAC_BUNDLE: &str = "CodeGen-Test.app";
/// Each shell, the name that it expects of a script, and where Debian keeps that.
pub const SHELLS: [(&str, &str, Option<&str>); 4] = [
    ("bash", "codegen-test", Some("bash-completion/completions")),
    ("zsh", "_codegen-test", Some("zsh/vendor-completions")),
    ("fish", "codegen-test.fish", Some("fish/vendor_completions.d")),
    ("powershell", "codegen-test.ps1", None),
];

/// A folder that is being filled, to become a package.
pub struct Stage<'a> {
    workspace: &'a Workspace,
    pub folder: PathBuf,
}

impl<'a> Stage<'a> {
    pub fn new(workspace: &'a Workspace, name: &str) -> Result<Self> {
        let folder = workspace.target.join("stage").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        Ok(Self { workspace, folder })
    }

    pub fn write(&self, to: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        fs::write(self.place(to)?, contents).with_context(|| format!("cannot write {to}"))
    }

    /// From the repository.
    pub fn copy(&self, from: &str, to: &str) -> Result<()> {
        let contents = fs::read(self.workspace.root.join(from));
        self.write(to, contents.with_context(|| format!("cannot read {from}"))?)
    }

    /// One of the programs as last built, without its symbols.
    pub fn program(&self, name: &str, folder: &str) -> Result<PathBuf> {
        let name = format!("{name}{EXE_SUFFIX}");
        let path = self.place(&format!("{folder}/{name}"))?;
        fs::copy(self.workspace.binary().with_file_name(&name), &path)
            .with_context(|| format!("{name} is not built"))?;
        if cfg!(unix) {
            process::run(Command::new("strip").arg(&path))?;
        }
        if cfg!(target_os = "linux") {
            let links = process::output(Command::new("readelf").arg("--dynamic").arg(&path));
            let links = links.context("readelf failed")?;
            let is_tied = links.contains("(RPATH)") || links.contains("(RUNPATH)");
            ensure!(!is_tied, "{name} looks for libraries in this machine's own folders");
        }
        Ok(path)
    }

    pub fn completions(&self, shell: &str, to: &str) -> Result<()> {
        let script =
            process::output(Command::new(self.workspace.binary()).args(["completions", shell]));
        self.write(to, script.with_context(|| format!("{CLI} wrote no script for {shell}"))? + "\n")
    }

    /// The same for every builder, whatever their umask.
    pub fn settle_permissions(&self) -> Result<()> {
        process::run(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(&self.folder))
    }

    fn place(&self, path: &str) -> Result<PathBuf> {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().context("it has no folder")?)?;
        Ok(path)
    }

    fn archive(&self, out: &Path) -> Result<PathBuf> {
        self.copy("LICENSE", "LICENSE")?;
        let name = self.folder.file_name().context("it has no name")?;
        let path = out.join(format!(
            "{}.{}",
            name.display(),
            if cfg!(windows) { "zip" } else { "tar.gz" }
        ));
        let mut tar = tar();
        if cfg!(unix) {
            self.settle_permissions()?;
            tar.args(
                ["--owner=0", "--group=0", "--numeric-owner"].iter().filter(|_| OS == "linux"),
            );
        }
        // macOS would add a hidden file beside each.
        tar.env("COPYFILE_DISABLE", "1").arg("-acf").arg(&path);
        process::run(tar.arg("-C").arg(self.folder.join("..")).arg(name))?;
        Ok(path)
    }
}

/// On Windows, the system's own: Git's may come first on `PATH`, and knows no zip.
pub fn tar() -> Command {
    match env::var_os("SystemRoot").filter(|_| cfg!(windows)) {
        Some(root) => Command::new(Path::new(&root).join(r"System32\tar.exe")),
        None => Command::new("tar"),
    }
}

/// The name of a program's archive, and of the one folder in it.
pub fn stem(program: &str) -> String {
    format!("{program}-{VERSION}-{OS}-{ARCH}")
}

pub fn command_line(workspace: &Workspace, out: &Path) -> Result<PathBuf> {
    let stage = Stage::new(workspace, &stem(CLI))?;
    stage.program(CLI, ".")?;
    // All of the manual, as its pages link to each other.
    stage.copy("README.md", "README.md")?;
    for entry in fs::read_dir(workspace.root.join("docs"))? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            let page = format!("docs/{}", entry.file_name().display());
            stage.copy(&page, &page)?;
        }
    }
    for (shell, name, _) in SHELLS {
        stage.completions(shell, &format!("completions/{name}"))?;
    }
    stage.archive(out)
}

/// A .deb where Debian's tools are at hand, and otherwise an archive.
pub fn app(workspace: &Workspace, out: &Path) -> Result<PathBuf> {
    if cfg!(target_os = "linux") && which::which("dpkg-shlibdeps").is_ok() {
        return deb::write(workspace, out);
    }
    let stage = Stage::new(workspace, &stem(desktop::NAME))?;
    for name in [CLI, desktop::NAME] {
        stage.program(name, &programs_in_app())?;
    }
    if cfg!(target_os = "macos") {
        finish_bundle(&stage)?;
    }
    stage.archive(out)
}

/// Within the folder of the app's archive.
pub fn programs_in_app() -> String {
    if cfg!(target_os = "macos") { format!("{MAC_BUNDLE}/Contents/MacOS") } else { ".".to_owned() }
}

fn finish_bundle(stage: &Stage) -> Result<()> {
    let root = &stage.workspace.root;
    let list = fs::read_to_string(root.join("desktop/macos/Info.plist"))?;
    stage
        .write(&format!("{MAC_BUNDLE}/Contents/Info.plist"), list.replace("{version}", VERSION))?;
    let icon = stage.place(&format!("{MAC_BUNDLE}/Contents/Resources/icon.icns"))?;
    let mut convert = Command::new("sips");
    convert.args(["-s", "format", "icns"]).arg(root.join("public/icons/icon-512.png"));
    process::run(convert.arg("--out").arg(icon))?;
    // By nobody, which is enough for it to run on Apple's processors.
    let sign = ["--force", "--deep", "--sign", "-"];
    process::run(Command::new("codesign").args(sign).arg(stage.folder.join(MAC_BUNDLE)))
}
