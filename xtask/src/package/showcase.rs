//! `showcase.html`: the whole site in one file, which runs from `file://`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::page::{self, Source};
use crate::workspace::Workspace;

const MOST_BYTES: usize = 22_000_000;

/// Packs `dist/`, as last built, into `release/`. A file that is over the limit is written all the
/// same, so that it can be looked into, but it is an error.
pub fn write(workspace: &Workspace) -> Result<PathBuf> {
    let files = page::files(&workspace.dist())?;
    let blocks: String = files.iter().map(|(name, file)| block(name, &file.gzipped)).collect();
    let html = page::render(workspace, &files, Source::Embedded(&blocks))?;
    let folder = workspace.release();
    let path = folder.join("showcase.html");
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(&path, &html))
        .with_context(|| format!("cannot write {}", path.display()))?;
    check_size(html.len())?;
    Ok(path)
}

fn block(name: &str, gzipped: &[u8]) -> String {
    format!("<script type=\"application/gzip\" id=\"file:{name}\">{}</script>\n", base85(gzipped))
}

/// As `app/boot/loader/embedded.js` reads it: five digits for four bytes, the last filled with
/// zeros. It is a sixteenth shorter than base64, and its digits leave out the `<` that could end a
/// block, which the usual alphabets have.
fn base85(bytes: &[u8]) -> String {
    let digits: Vec<char> = ('%'..='z').filter(|digit| *digit != '<').collect();
    let mut text = String::with_capacity(bytes.len().div_ceil(4) * 5);
    for group in bytes.chunks(4) {
        let mut word = [0; 4];
        word[..group.len()].copy_from_slice(group);
        let value = u32::from_be_bytes(word);
        text.extend([4, 3, 2, 1, 0].map(|place| digits[(value / 85_u32.pow(place) % 85) as usize]));
    }
    text
}

fn check_size(bytes: usize) -> Result<()> {
    ensure!(bytes <= MOST_BYTES, "showcase.html has {bytes} bytes, over its limit of {MOST_BYTES}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digits_run_from_percent_to_z_without_the_start_of_a_tag() {
        assert_eq!(base85(&[0, 0, 0, 22, 0, 0, 0, 23, 0, 0, 0, 84]), "%%%%;%%%%=%%%%z");
        assert_eq!(base85(&[255; 4]), "x=\\1%");
        assert_eq!(base85(&[7]), base85(&[7, 0, 0, 0]));
    }

    #[test]
    fn refuses_more_than_22_mb() {
        assert!(check_size(22_000_000).is_ok());
        assert!(check_size(22_000_001).unwrap_err().to_string().contains("22000001 bytes"));
    }
}
