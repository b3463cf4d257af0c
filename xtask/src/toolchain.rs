//! Finds or fetches a Rust that is new enough and can build for wasm.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::conda::Prefix;
use crate::process;
use crate::workspace::Workspace;

pub const WASM: &str = "wasm32-unknown-unknown";
/// The workspace's `rust-version`, which RustPython's parser sets.
const MINIMUM: (u32, u32) = (1, 96);
const RELEASE: &str = "1.96.0";
const CONDA: Prefix = Prefix {
    folder: "tools",
    packages: &["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"],
};
/// What `cargo xtask lint` type-checks for, besides this system and wasm.
pub const OTHER_SYSTEMS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
const CONDA_OTHER_SYSTEMS: Prefix = Prefix {
    folder: CONDA.folder,
    packages: &[
        "rust=1.96.0",
        "rust-std-aarch64-apple-darwin=1.96.0",
        "rust-std-x86_64-pc-windows-msvc=1.96.0",
    ],
};
const RUSTUP_LIMIT: Duration = Duration::from_secs(300);

/// What `cargo run` and rustup tell this process about itself. Passed on, it would select the outer
/// toolchain, and rerun the build scripts that watch it.
const INHERITED: [&str; 6] =
    ["CARGO", "RUSTC", "RUSTDOC", "RUSTUP_TOOLCHAIN", "RUST_RECURSION_COUNT", "OUT_DIR"];
const INHERITED_PREFIXES: [&str; 2] = ["CARGO_PKG_", "CARGO_MANIFEST_"];

pub struct Toolchain {
    bin: PathBuf,
    path: OsString,
    root: PathBuf,
    target: PathBuf,
}

impl Toolchain {
    pub fn obtain(workspace: &Workspace) -> Result<Self> {
        let bin = find()?;
        Ok(Self {
            path: process::path_with(&bin)?,
            bin,
            root: workspace.root.clone(),
            target: workspace.target.clone(),
        })
    }

    /// Cargo, at the workspace's root.
    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(self.bin.join("cargo"));
        for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
            if INHERITED.contains(&name.as_str())
                || INHERITED_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            {
                cargo.env_remove(name);
            }
        }
        cargo.current_dir(&self.root).env("PATH", &self.path).env("CARGO_TARGET_DIR", &self.target);
        cargo
    }

    /// The target that it builds for unless told otherwise.
    pub fn host(&self) -> Result<String> {
        process::output(Command::new(self.bin.join("rustc")).args(["--print", "host-tuple"]))
            .context("rustc did not name its target")
    }

    /// Adds the standard libraries of [`OTHER_SYSTEMS`], from where this toolchain came.
    pub fn obtain_other_systems(&self) -> Result<()> {
        let has_all = || OTHER_SYSTEMS.iter().all(|target| has_target(&self.bin, target));
        if has_all() {
            return Ok(());
        }
        if CONDA.bin().is_ok_and(|bin| bin == self.bin) {
            CONDA_OTHER_SYSTEMS.install()?;
        } else {
            self.rustup_add("target", &OTHER_SYSTEMS)?;
        }
        ensure!(has_all(), "they were not added to {}", self.bin.display());
        Ok(())
    }

    /// Adds clippy and rustfmt, which rustup's minimal profile leaves out.
    pub fn obtain_linters(&self) -> Result<()> {
        if ["cargo-clippy", "rustfmt"].iter().all(|name| which::which(self.bin.join(name)).is_ok())
        {
            return Ok(());
        }
        self.rustup_add("component", &["clippy", "rustfmt"])
            .with_context(|| format!("install clippy and rustfmt in {}", self.bin.display()))
    }

    fn rustup_add(&self, kind: &str, names: &[&str]) -> Result<()> {
        let mut add = Command::new("rustup");
        add.args([kind, "add"]).args(names);
        if rustup_bin(RELEASE).is_some_and(|bin| bin == self.bin) {
            add.args(["--toolchain", RELEASE]);
        }
        process::run_within(&mut add, RUSTUP_LIMIT)
    }
}

/// The folder of programs of the first toolchain that serves. Those at hand come before downloads.
fn find() -> Result<PathBuf> {
    let current = bin_of(&mut Command::new("rustc")).filter(|bin| is_new_enough(bin));
    let at_hand = [current.clone(), rustup_bin(RELEASE), CONDA.bin().ok()];
    if let Some(bin) = at_hand.into_iter().flatten().find(|bin| serves(bin)) {
        return Ok(bin);
    }

    let install = format!(
        "toolchain install {RELEASE} --no-self-update --profile minimal \
         --component clippy,rustfmt --target {WASM}"
    );
    let by_rustup = || match &current {
        Some(bin) => rustup(&format!("target add {WASM}")).map(|()| bin.clone()),
        None => rustup(&install).and_then(|()| rustup_bin(RELEASE).context("rustup lost it")),
    };
    let by_conda = || CONDA.install().and_then(|()| CONDA.bin());
    for fetch in [&by_rustup as &dyn Fn() -> Result<PathBuf>, &by_conda] {
        match fetch() {
            Ok(bin) if serves(&bin) => return Ok(bin),
            Ok(bin) => eprintln!("note: the Rust in {} cannot build for wasm", bin.display()),
            Err(error) => eprintln!("note: {error:#}"),
        }
    }
    bail!(
        "this needs Rust {RELEASE} or newer with the {WASM} target. Run\n    rustup {install}\n\
         or put micromamba on PATH, and try again"
    )
}

fn rustup(arguments: &str) -> Result<()> {
    process::run_within(Command::new("rustup").args(arguments.split(' ')), RUSTUP_LIMIT)
}

fn rustup_bin(toolchain: &str) -> Option<PathBuf> {
    bin_of(Command::new("rustup").args(["run", toolchain, "rustc"]).env("RUSTUP_AUTO_INSTALL", "0"))
}

/// Looks behind rustup's proxies, to the real programs.
fn bin_of(rustc: &mut Command) -> Option<PathBuf> {
    process::output(rustc.args(["--print", "sysroot"])).map(|root| Path::new(&root).join("bin"))
}

fn is_new_enough(bin: &Path) -> bool {
    process::output(Command::new(bin.join("rustc")).arg("--version"))
        .and_then(|line| process::version(&line))
        .is_some_and(|version| version >= MINIMUM)
}

fn serves(bin: &Path) -> bool {
    is_new_enough(bin) && has_target(bin, WASM)
}

fn has_target(bin: &Path, target: &str) -> bool {
    let mut libraries = Command::new(bin.join("rustc"));
    libraries.args(["--print", "target-libdir", "--target", target]);
    process::output(&mut libraries).is_some_and(|dir| Path::new(&dir).is_dir())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fetches_the_version_that_the_workspace_asks_for() {
        let wanted = format!("rust-version = \"{}.{}\"", MINIMUM.0, MINIMUM.1);
        assert!(include_str!("../../Cargo.toml").contains(&wanted));
        assert_eq!(process::version(RELEASE), Some(MINIMUM));
        assert!(
            [CONDA.packages, CONDA_OTHER_SYSTEMS.packages]
                .concat()
                .iter()
                .all(|package| package.ends_with(RELEASE))
        );
    }
}
