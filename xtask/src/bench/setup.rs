//! What the benchmarks share.

use std::cell::OnceCell;
use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::args::Args;
use super::pack::Pack;
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;
use crate::{process, site, tools};

/// The cells hold what is made once, by the first benchmark that needs it.
pub struct Bench<'a> {
    pub workspace: &'a Workspace,
    pub rust: &'a Toolchain,
    pub args: &'a Args,
    pub dist: OnceCell<PathBuf>,
    pub binary: OnceCell<PathBuf>,
    pub pack: OnceCell<Pack>,
}

impl Bench<'_> {
    pub fn dist(&self) -> Result<&PathBuf> {
        once(&self.dist, || match self.args.dist {
            Some(_) => folder(&self.args.dist, "--dist"),
            None => site::build(self.workspace, self.rust).map(|()| self.workspace.dist()),
        })
    }

    pub fn binary(&self) -> Result<&PathBuf> {
        once(&self.binary, || {
            process::run(self.rust.cargo().args(["build", "--release", "--bin", "codegen-test"]))?;
            Ok(self.workspace.binary())
        })
    }

    pub fn weights(&self) -> Result<PathBuf> {
        let shipped = self.workspace.root.join("public").join("default.weights");
        Ok(path::absolute(self.args.weights.as_ref().unwrap_or(&shipped))?)
    }

    /// One of the Rust programs in `bench/`.
    pub fn example(&self, name: &str) -> Command {
        let mut cargo = self.rust.cargo();
        cargo.args(["run", "--release", "--example", name, "--"]);
        cargo
    }

    /// A script that drives the site in Chromium, by its path from the root.
    pub fn script(&self, path: &str) -> Result<Command> {
        let mut node = tools::Node::obtain(self.workspace)?.node();
        node.current_dir(&self.workspace.root).arg(path);
        node.env("CHROMIUM", tools::CHROMIUM.obtain()?).env("CODEGEN_TEST_DIST", self.dist()?);
        Ok(node)
    }

    /// A folder for what the benchmarks hand to one another.
    pub fn scratch(&self) -> Result<PathBuf> {
        let folder = self.workspace.target.join("bench");
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        Ok(folder)
    }
}

pub fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

/// Absolute, as the commands run in other folders.
pub fn folder(given: &Option<PathBuf>, option: &str) -> Result<PathBuf> {
    let folder = given.as_ref().with_context(|| format!("this benchmark needs {option} DIR"))?;
    ensure!(folder.is_dir(), "{option}: {} is not a folder", folder.display());
    Ok(path::absolute(folder)?)
}
