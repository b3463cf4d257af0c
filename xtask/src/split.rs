//! Cuts the workbench's module in two, so that the form loads first. `app/src/view/later.rs` marks
//! the cut, and `app/boot/split.js` joins the halves in the browser.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use wasm_split_cli_support::{Options, transform};

use crate::reorder;
use crate::workspace::Workspace;

/// Writes the second half into `dist/`, and gives the first, which wasm-bindgen has yet to see.
pub fn first_half(workspace: &Workspace, built: &Path) -> Result<PathBuf> {
    let (whole, folder) = (fs::read(built)?, workspace.wasm_target().join("split"));
    let first = folder.join("app.wasm");
    let mut options = Options::new(&whole);
    (options.output_dir, options.main_out_path) = (&folder, &first);
    let split = transform(options).map_err(|error| anyhow!("cannot split it: {error:#}"))?;
    let [second] = &split.split_modules[..] else {
        bail!(
            "it split into {} further modules, and the page loads one",
            split.split_modules.len()
        );
    };
    fs::write(workspace.dist().join("app-later.wasm"), reorder::by_name(&fs::read(second)?)?)?;
    Ok(first)
}
