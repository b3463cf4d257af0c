//! Bundles the code editor, `app/editor`, with its npm packages into one classic script.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::process;
use crate::tools::Node;
use crate::workspace::Workspace;

const SOURCES: [&str; 3] = ["editor.js", "package.json", "package-lock.json"];

/// The script, which is made again only if its sources have changed.
pub fn bundle(workspace: &Workspace) -> Result<PathBuf> {
    let package = workspace.root.join("app").join("editor");
    let script = workspace.target.join("editor.js");
    let changed = |file: &Path| fs::metadata(file).and_then(|about| about.modified()).ok();
    if SOURCES.iter().all(|source| changed(&package.join(source)) < changed(&script)) {
        return Ok(script);
    }
    let node = Node::for_package(package.clone())?;
    let bare = workspace.target.join("editor.bare.js");
    let outfile = format!("--outfile={}", bare.display());
    process::run(node.npm().args(["run", "--silent", "bundle", "--", &outfile]))?;
    fs::write(&script, notices(&package)? + &fs::read_to_string(bare)?)
        .with_context(|| format!("cannot write {}", script.display()))?;
    Ok(script)
}

/// A comment with each licence, after the names of the packages that it covers.
fn notices(package: &Path) -> Result<String> {
    #[derive(Deserialize)]
    struct Lock {
        packages: BTreeMap<String, Locked>,
    }
    #[derive(Deserialize)]
    struct Locked {
        #[serde(default)]
        dev: bool,
    }
    let lock: Lock = serde_json::from_slice(&fs::read(package.join("package-lock.json"))?)?;
    let mut licences = BTreeMap::<String, BTreeSet<&str>>::new();
    for (folder, _) in lock.packages.iter().filter(|(_, locked)| !locked.dev) {
        let Some((_, name)) = folder.rsplit_once("node_modules/") else { continue };
        let text = fs::read_to_string(package.join(folder).join("LICENSE"))
            .with_context(|| format!("cannot read the licence of {name}"))?;
        licences.entry(text).or_default().insert(name);
    }
    let notice = |(text, names): (String, BTreeSet<&str>)| {
        format!("/*! {}\n\n{}\n*/\n", Vec::from_iter(names).join(", "), text.trim())
    };
    Ok(licences.into_iter().map(notice).collect())
}
