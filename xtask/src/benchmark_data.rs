//! Bundles the benchmark for the page's Benchmark view, if this machine has it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use crate::gzip;
use crate::workspace::{Workspace, setting};

/// `app/benchmark/src/source.rs` reads it.
const BUNDLE: &str = "benchmark-data.json";
const VERSION: u32 = 1;
const FILES: [&str; 6] =
    ["train_hs.in", "train_hs.out", "dev_hs.in", "dev_hs.out", "test_hs.in", "test_hs.out"];
const CREDIT: &str = "The HearthStone benchmark of Ling et al. (2016), from \
    github.com/google-deepmind/card2code. The programs are Hearthbreaker's, under the licence \
    below. The cards' names and text are Blizzard Entertainment's.";
const COPYRIGHT: &str = "The MIT License (MIT)\n\nCopyright (c) 2014 Daniel Yule\n\n";

pub fn write(workspace: &Workspace) -> Result<()> {
    let folder = setting("CODEGEN_TEST_DATA").unwrap_or_else(|| workspace.root.join("data"));
    let path = workspace.dist().join(BUNDLE);
    let written = match read_files(&folder) {
        Ok(files) => {
            let licence = format!("{COPYRIGHT}{}", mit_terms(workspace)?);
            let bundle =
                json!({ "version": VERSION, "credit": CREDIT, "licence": licence, "files": files });
            fs::write(&path, bundle.to_string())
        }
        Err(error) => {
            eprintln!("The site goes without the benchmark, which `codegen-test data` fetches");
            eprintln!("  ({error:#})");
            // An earlier build may have had it.
            let copies =
                [path.clone(), path.with_file_name(format!("{BUNDLE}{}", gzip::EXTENSION))];
            copies.iter().filter(|copy| copy.exists()).try_for_each(fs::remove_file)
        }
    };
    written.with_context(|| format!("cannot renew {}", path.display()))
}

fn read_files(folder: &Path) -> Result<BTreeMap<&'static str, String>> {
    let read = |name| {
        let path = folder.join(name);
        let text = fs::read_to_string(&path);
        Ok((name, text.with_context(|| format!("cannot read {}", path.display()))?))
    };
    FILES.into_iter().map(read).collect()
}

/// Hearthbreaker's terms are word for word our own.
fn mit_terms(workspace: &Workspace) -> Result<String> {
    let ours = fs::read_to_string(workspace.root.join("LICENSE")).context("cannot read LICENSE")?;
    let start = ours.find("Permission is hereby").context("LICENSE is not the MIT licence")?;
    Ok(ours[start..].to_owned())
}
