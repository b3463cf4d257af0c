//! The gzipped copy of each file that the page loads, which is what it asks a host for.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use libdeflater::{CompressionLvl, Compressor, Decompressor};

pub const EXTENSION: &str = ".gz";

/// libdeflate's best is a twentieth smaller than zlib's, for our wasm.
pub fn pack(content: &[u8]) -> Vec<u8> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(content.len())];
    let length = compressor.gzip_compress(content, &mut packed).expect("the bound is room enough");
    packed.truncate(length);
    packed
}

/// Gives the file's copy, and writes it beside the file unless it is there already.
pub fn renew(folder: &Path, name: &str, content: &[u8]) -> Result<Vec<u8>> {
    let path = folder.join(format!("{name}{EXTENSION}"));
    if let Some(packed) = fs::read(&path).ok().filter(|packed| holds(packed, content)) {
        return Ok(packed);
    }
    let packed = pack(content);
    fs::write(&path, &packed).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(packed)
}

fn holds(packed: &[u8], content: &[u8]) -> bool {
    let mut unpacked = vec![0; content.len()];
    Decompressor::new().gzip_decompress(packed, &mut unpacked) == Ok(content.len())
        && unpacked == content
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    #[test]
    fn a_copy_follows_its_file() {
        let folder = Scratch::new("gzip").unwrap();
        for content in ["first", "other", "other", "other and longer", ""] {
            let packed = renew(&folder.0, "app.js", content.as_bytes()).unwrap();
            assert!(holds(&packed, content.as_bytes()), "{content}");
            assert_eq!(fs::read(folder.0.join("app.js.gz")).unwrap(), packed);
        }
    }
}
