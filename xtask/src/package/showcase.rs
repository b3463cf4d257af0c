//! `showcase.html`: the whole site in one file, which runs from `file://`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::page::{self, Source};
use crate::workspace::Workspace;

const MOST_BYTES: usize = 22_000_000;

/// Packs `dist/`, as last built, into `release/`. A file that is over the limit is written all the
/// same, so that it can be looked into, but it is an error.
pub fn write(workspace: &Workspace) -> Result<PathBuf> {
    let files = page::files(&workspace.dist())?;
    let blocks = std::thread::scope(|scope| {
        let packers: Vec<_> =
            files.iter().map(|(name, content)| scope.spawn(|| block(name, content))).collect();
        packers
            .into_iter()
            .map(|packer| packer.join().expect("packing does not panic"))
            .collect::<Result<String>>()
    })?;
    let html = page::render(workspace, &files, Source::Embedded(&blocks))?;
    let folder = workspace.release();
    let path = folder.join("showcase.html");
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(&path, &html))
        .with_context(|| format!("cannot write {}", path.display()))?;
    check_size(html.len())?;
    Ok(path)
}

/// As `app/boot/loader/embedded.js` reads it.
fn block(name: &str, content: &[u8]) -> Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(content)?;
    let base64 = BASE64_STANDARD.encode(gzip.finish()?);
    Ok(format!("<script type=\"application/gzip\" id=\"file:{name}\">{base64}</script>\n"))
}

fn check_size(bytes: usize) -> Result<()> {
    ensure!(bytes <= MOST_BYTES, "showcase.html has {bytes} bytes, over its limit of {MOST_BYTES}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_gives_back_its_file_whatever_that_holds() {
        let content = "</script><!--";
        let block = block("app.js", content.as_bytes()).unwrap();
        let base64 = block.split(['>', '<']).nth(2).unwrap();
        let packed = BASE64_STANDARD.decode(base64).unwrap();
        let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&packed[..]));
        assert_eq!(unpacked.unwrap(), content);
    }

    #[test]
    fn refuses_more_than_22_mb() {
        assert!(check_size(22_000_000).is_ok());
        assert!(check_size(22_000_001).unwrap_err().to_string().contains("22000001 bytes"));
    }
}
