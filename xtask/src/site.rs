//! Builds `dist/`: the wasm modules with their scripts, `index.html`, the style sheet and `public/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::notices::{self, Build};
use crate::toolchain::{Toolchain, WASM};
use crate::workspace::Workspace;
use crate::{benchmark_data, editor, page, process, split};

/// Each crate, and the script in `app/boot` that starts it.
const MODULES: [(&str, &str); 9] = [
    ("app", "page.js"),
    ("benchmark-view", "page.js"),
    ("inside-view", "page.js"),
    ("play-view", "page.js"),
    ("showcase-view", "page.js"),
    ("arena-worker", "worker.js"),
    ("model-worker", "worker.js"),
    ("reader-worker", "worker.js"),
    ("tester-worker", "worker.js"),
];

/// `cargo build` or `cargo clippy` for the wasm crates. They always go together: another set of
/// packages would unify features differently, and compile Burn and RustPython again.
pub fn cargo_for_wasm(workspace: &Workspace, rust: &Toolchain, verb: &str) -> Command {
    let mut cargo = rust.cargo();
    cargo.args([verb, "--release", "--target", WASM, "--target-dir"]).arg(workspace.wasm_target());
    for (name, _) in MODULES {
        cargo.args(["-p", name]);
    }
    cargo
}

pub fn crates() -> [&'static str; MODULES.len()] {
    MODULES.map(|(name, _)| name)
}

pub fn build(workspace: &Workspace, rust: &Toolchain) -> Result<()> {
    let dist = workspace.dist();
    if dist.exists() {
        fs::remove_dir_all(&dist).with_context(|| format!("cannot clear {}", dist.display()))?;
    }
    update(workspace, rust, &crates().map(str::to_owned))
}

/// Renews the static files and the named modules, and leaves the other modules as they are.
pub fn update(workspace: &Workspace, rust: &Toolchain, modules: &[String]) -> Result<()> {
    if !modules.is_empty() {
        let binaries = modules.iter().flat_map(|name| ["--bin", name]);
        process::run(cargo_for_wasm(workspace, rust, "build").args(binaries))?;
    }
    let dist = workspace.dist();
    copy(&workspace.root.join("public"), &dist)?;
    copy(&workspace.root.join("app/boot/service-worker.js"), &dist.join("service-worker.js"))?;
    copy(&editor::bundle(workspace)?, &dist.join("editor.js"))?;
    fs::write(dist.join("style.css"), style_sheet(workspace)?)?;
    benchmark_data::write(workspace)?;
    let linked = Build { packages: &crates(), target: WASM };
    fs::write(dist.join(notices::FILE), notices::with_editor(workspace, rust, &[linked])?)?;
    for (name, boot) in MODULES.iter().filter(|(name, _)| modules.iter().any(|m| m == name)) {
        eprintln!("Bundling {name}");
        bundle(workspace, name, boot).with_context(|| format!("cannot bundle {name}"))?;
    }
    // Last, as it holds the hash of every other file.
    let index = page::render(workspace, &page::files(&dist)?, page::Source::Host)?;
    fs::write(dist.join("index.html"), index)?;
    Ok(())
}

/// `base.css`, then the rest of `app/style` by name.
fn style_sheet(workspace: &Workspace) -> Result<String> {
    let entries = fs::read_dir(workspace.root.join("app").join("style"))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort_by_key(|file| (!file.ends_with("base.css"), file.clone()));
    files.iter().map(|file| Ok(fs::read_to_string(file)? + "\n")).collect()
}

/// Writes `NAME.wasm` and `NAME.js`, a classic script: module workers do not run from `file://`.
fn bundle(workspace: &Workspace, name: &str, boot: &str) -> Result<()> {
    let mut built = workspace.wasm_target().join(WASM).join("release").join(format!("{name}.wasm"));
    let read = |script| fs::read_to_string(workspace.root.join("app").join("boot").join(script));
    let mut boot = read(boot)?;
    if name == "app" {
        built = split::first_half(workspace, &built)?;
        boot += &read("split.js")?;
    }
    let mut output = Bindgen::new()
        .input_path(built)
        .no_modules(true)?
        .omit_default_module_path(true)
        // The second half of a split module imports the first's memory and table.
        .keep_lld_exports(name == "app")
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let dist = workspace.dist();
    let mut script = format!("const MODULE_NAME = {name:?};\n{}\n{boot}", output.js());
    // In a block, as the page's modules would otherwise share their names.
    if !name.ends_with("-worker") {
        script = format!("{{\n{script}}}\n");
    }
    fs::write(dist.join(format!("{name}.js")), script)?;
    fs::write(dist.join(format!("{name}.wasm")), output.wasm_mut().emit_wasm())?;
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to).with_context(|| format!("cannot create {}", to.display()))?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
    } else {
        fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    }
    Ok(())
}
