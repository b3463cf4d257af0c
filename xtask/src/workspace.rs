//! Where things are.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
}

impl Workspace {
    pub fn locate() -> Result<Self> {
        // Read at run time: checkouts that share a target folder share this binary.
        let manifest = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let root = Path::new(&manifest).parent().context("xtask has no parent folder")?.to_owned();
        let target = match setting("CARGO_TARGET_DIR") {
            Some(folder) => std::path::absolute(folder)?,
            None => root.join("target"),
        };
        Ok(Self { root, target })
    }

    /// Apart from the native build, so that neither waits for the other's lock.
    pub fn wasm_target(&self) -> PathBuf {
        self.target.join("wasm")
    }

    pub fn dist(&self) -> PathBuf {
        self.root.join("dist")
    }

    pub fn release(&self) -> PathBuf {
        self.root.join("release")
    }

    pub fn browser_tests(&self) -> PathBuf {
        self.root.join("tests").join("browser")
    }

    pub fn binary(&self) -> PathBuf {
        self.target.join("release").join(format!("codegen-test{}", env::consts::EXE_SUFFIX))
    }
}

/// Where fetched tools are kept, for all checkouts.
pub fn cache() -> Result<PathBuf> {
    let base = setting("XDG_CACHE_HOME")
        .or_else(|| env::home_dir().map(|home| home.join(".cache")))
        .context("there is no home folder to keep tools in: set XDG_CACHE_HOME")?;
    Ok(base.join("codegen-test"))
}

/// A path from the environment, unless it is unset or empty.
pub fn setting(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
