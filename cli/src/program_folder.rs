//! The folder of `generate --out`. A rerun replaces only what an earlier run wrote and nobody has
//! changed since, which a checksum in each file's last line tells.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use card::FileNames;
use sha2::{Digest, Sha256};

pub struct ProgramFolder {
    path: PathBuf,
    names: FileNames,
}

impl ProgramFolder {
    pub fn create(path: PathBuf) -> Result<Self> {
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(Self { path, names: FileNames::default() })
    }

    /// Writes `ember_fox.py`, or else `ember_fox_2.py`, and so on.
    pub fn write(&mut self, card_name: &str, program: &[u8]) -> Result<()> {
        let file = loop {
            let file = self.path.join(self.names.take(card_name, "py"));
            if is_replaceable(&file)? {
                break file;
            }
        };
        fs::write(&file, [program, seal(program).as_bytes()].concat())
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

fn seal(program: &[u8]) -> String {
    let digest = Sha256::digest(program);
    let checksum = u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]);
    format!("# Written by CodeGen-Test ({checksum:08x})\n")
}

fn is_replaceable(file: &Path) -> Result<bool> {
    let bytes = match fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        read => read.with_context(|| format!("cannot read {}", file.display()))?,
    };
    let (program, last) = bytes.split_at(bytes.len().saturating_sub(seal(&[]).len()));
    let is_ours = last == seal(program).as_bytes();
    if !is_ours {
        eprintln!("note: {} is not as it was written, and is left alone", file.display());
    }
    Ok(is_ours)
}
