//! A folder among the system's temporary files.

use std::path::PathBuf;
use std::{env, fs, process};

use anyhow::{Context, Result};

/// It is removed when this is dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new(purpose: &str) -> Result<Self> {
        let folder = env::temp_dir().join(format!("codegen-test-{purpose}-{}", process::id()));
        fs::create_dir(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self(folder))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}
