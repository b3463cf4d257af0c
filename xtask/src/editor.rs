//! Bundles the code editor, `app/editor`, with its npm packages into one classic script.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::notices::Library;
use crate::process;
use crate::tools::Node;
use crate::workspace::Workspace;

const SOURCES: [&str; 3] = ["editor.js", "package.json", "package-lock.json"];

/// The script, which is made again only if its sources have changed.
pub fn bundle(workspace: &Workspace) -> Result<PathBuf> {
    let package = package(workspace);
    let script = workspace.target.join("editor.js");
    let changed = |file: &Path| fs::metadata(file).and_then(|about| about.modified()).ok();
    if SOURCES.iter().all(|source| changed(&package.join(source)) < changed(&script)) {
        return Ok(script);
    }
    let node = Node::for_package(package)?;
    let bare = workspace.target.join("editor.bare.js");
    let outfile = format!("--outfile={}", bare.display());
    process::run(node.npm().args(["run", "--silent", "bundle", "--", &outfile]))?;
    fs::write(&script, comments(&libraries(workspace)?) + &fs::read_to_string(bare)?)
        .with_context(|| format!("cannot write {}", script.display()))?;
    Ok(script)
}

fn package(workspace: &Workspace) -> PathBuf {
    workspace.root.join("app").join("editor")
}

/// The npm packages that are in the script.
pub fn libraries(workspace: &Workspace) -> Result<Vec<Library>> {
    #[derive(Deserialize)]
    struct Lock {
        packages: BTreeMap<String, Locked>,
    }
    #[derive(Deserialize, Default)]
    #[serde(default)]
    struct Locked {
        dev: bool,
        version: String,
        license: String,
    }
    let package = package(workspace);
    // It installs them.
    Node::for_package(package.clone())?;
    let lock: Lock = serde_json::from_slice(&fs::read(package.join("package-lock.json"))?)?;
    let mut libraries = Vec::new();
    for (folder, locked) in lock.packages.into_iter().filter(|(_, locked)| !locked.dev) {
        let Some((_, name)) = folder.rsplit_once("node_modules/") else { continue };
        let text = fs::read_to_string(package.join(&folder).join("LICENSE"))
            .with_context(|| format!("cannot read the licence of {name}"))?;
        libraries.push(Library {
            name: format!("{name} {}", locked.version),
            licence: locked.license,
            origin: Vec::new(),
            texts: vec![text],
        });
    }
    Ok(libraries)
}

/// A comment with each licence, after the names of the packages that it covers.
fn comments(libraries: &[Library]) -> String {
    let mut licences = BTreeMap::<String, Vec<&str>>::new();
    for library in libraries {
        licences.entry(library.texts.concat()).or_default().push(&library.name);
    }
    let comment = |(text, names): (String, Vec<&str>)| {
        format!("/*! {}\n\n{}\n*/\n", names.join(", "), text.trim())
    };
    licences.into_iter().map(comment).collect()
}
