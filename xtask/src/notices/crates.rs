//! The third-party crates that a build links, with their licences.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::library::{Build, Library};
use crate::process;
use crate::toolchain::Toolchain;

/// How the names of licence files, and of folders of them, begin.
const NAMES: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicen"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    /// Ours have none.
    source: Option<String>,
    license: Option<String>,
    authors: Vec<String>,
    repository: Option<String>,
    manifest_path: PathBuf,
}

pub fn linked(rust: &Toolchain, Build { packages, target }: Build) -> Result<Vec<Library>> {
    // The metadata has the whole workspace's crates, so the tree says which this build takes.
    let mut tree = rust.cargo();
    tree.args(["tree", "--edges", "normal,no-proc-macro", "--prefix", "none", "--target", target]);
    let tree = process::text(tree.args(packages.iter().flat_map(|name| ["-p", name])))?;
    let linked: HashSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

    let query = ["metadata", "--format-version", "1", "--filter-platform", target];
    let Metadata { mut packages } = process::json(rust.cargo().args(query))?;
    packages.retain(|package| {
        let name = format!("{} v{}", package.name, package.version);
        package.source.is_some() && linked.contains(name.as_str())
    });
    ensure!(!packages.is_empty(), "cargo named no crate that is linked for {target}");
    packages.into_iter().map(library).collect()
}

fn library(package: Package) -> Result<Library> {
    let name = format!("{} {}", package.name, package.version);
    let folder = package.manifest_path.parent().context("a manifest has no folder")?;
    let mut texts = files(folder, is_licence).with_context(|| format!("cannot read {name}"))?;
    let licence = package.license.unwrap_or_else(|| "its own licence".to_owned());
    if texts.is_empty() {
        texts = standard_texts(&licence);
    }
    ensure!(!texts.is_empty(), "{name} has no licence that can be passed on");
    let authors = package.authors.iter().filter_map(|author| author.split(" <").next());
    let authors = authors.collect::<Vec<_>>().join(", ");
    let authors = (!authors.is_empty()).then(|| format!("By {authors}"));
    let origin = authors.into_iter().chain(package.repository).collect();
    Ok(Library { name, licence, origin, texts })
}

fn is_licence(name: &str) -> bool {
    let name = name.to_lowercase();
    NAMES.iter().any(|start| name.starts_with(start))
}

fn files(folder: &Path, is_wanted: fn(&str) -> bool) -> Result<Vec<String>> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.retain(|entry| is_wanted(&entry.file_name().to_string_lossy()));
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut texts = Vec::new();
    for path in entries.iter().map(fs::DirEntry::path) {
        if path.is_dir() {
            texts.extend(files(&path, |_| true)?);
        } else {
            texts.push(String::from_utf8_lossy(&fs::read(path)?).into_owned());
        }
    }
    // Some are only the path of a file that was left out of the crate.
    texts.retain(|text| text.trim().contains(' '));
    Ok(texts)
}

/// Of each licence that an SPDX expression names.
fn standard_texts(expression: &str) -> Vec<String> {
    let ids = expression.split([' ', '/', '(', ')']).filter_map(spdx::license_id);
    ids.map(|id| id.text().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_with_no_file_gets_the_standard_texts() {
        assert_eq!(standard_texts("(MIT OR Apache-2.0) AND Zlib").len(), 3);
        assert_eq!(standard_texts("Apache-2.0/MIT").len(), 2);
        // The LGPL asks for both.
        let lesser = standard_texts("LGPL-3.0-only").concat();
        assert!(lesser.contains("GNU LESSER GENERAL PUBLIC LICENSE"));
        assert!(lesser.contains("GNU GENERAL PUBLIC LICENSE"));
    }
}
