//! Builds `dist/`: the three wasm modules with their scripts, `index.html` and `public/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::process;
use crate::toolchain::{Toolchain, WASM};
use crate::workspace::Workspace;

/// Each crate, and the script in `app/boot` that starts it.
const MODULES: [(&str, &str); 3] =
    [("app", "page.js"), ("model-worker", "worker.js"), ("tester-worker", "worker.js")];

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

pub fn build(workspace: &Workspace, rust: &Toolchain) -> Result<()> {
    process::run(&mut cargo_for_wasm(workspace, rust, "build"))?;

    let dist = workspace.dist();
    if dist.exists() {
        fs::remove_dir_all(&dist).with_context(|| format!("cannot clear {}", dist.display()))?;
    }
    copy(&workspace.root.join("public"), &dist)?;
    // The page loads only the default weights. The others are built into the binary.
    fs::remove_file(dist.join("benchmark.weights"))?;
    copy(&workspace.root.join("index.html"), &dist.join("index.html"))?;
    for (name, boot) in MODULES {
        eprintln!("Bundling {name}");
        bundle(workspace, name, boot).with_context(|| format!("cannot bundle {name}"))?;
    }
    Ok(())
}

/// Writes `NAME.wasm` and `NAME.js`, a classic script: module workers do not run from `file://`.
fn bundle(workspace: &Workspace, name: &str, boot: &str) -> Result<()> {
    let built = workspace.wasm_target().join(WASM).join("release").join(format!("{name}.wasm"));
    let mut output = Bindgen::new()
        .input_path(built)
        .no_modules(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let boot = fs::read_to_string(workspace.root.join("app").join("boot").join(boot))?;
    let dist = workspace.dist();
    fs::write(dist.join(format!("{name}.js")), format!("{}\n{boot}", output.js()))?;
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
