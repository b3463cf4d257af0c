//! Lists the files of `dist/` that the window embeds.

use std::path::Path;
use std::{env, fs, io};

/// What the native engine replaces, and what only a hosted page needs.
fn is_left_out(name: &str) -> bool {
    let prefixes = ["model-worker.", "tester-worker.", "service-worker."];
    prefixes.iter().any(|prefix| name.starts_with(prefix))
        || [".weights", ".gz"].iter().any(|suffix| name.ends_with(suffix))
}

fn main() -> io::Result<()> {
    let folder = |name| env::var_os(name).expect("cargo sets it");
    let dist = Path::new(&folder("CARGO_MANIFEST_DIR")).with_file_name("dist");
    println!("cargo::rerun-if-changed=../dist");
    let mut entries = String::new();
    if dist.is_dir() {
        list(&dist, "", &mut entries)?;
    } else {
        println!("cargo::warning=dist/ is not built, so the window has no page");
    }
    fs::write(Path::new(&folder("OUT_DIR")).join("files.rs"), format!("&[{entries}]"))
}

fn list(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else if !is_left_out(&name) {
            *entries += &format!("({name:?}, include_bytes!({path:?})),\n");
        }
    }
    Ok(())
}
