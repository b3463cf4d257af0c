//! Cuts the workbench's module in two, so that the form loads first. `app/src/view/later.rs` marks
//! the cut, and `app/boot/split.js` joins the halves in the browser.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use wasm_encoder::{Module, RawSection};
use wasm_split_cli_support::{Options, transform};
use wasmparser::{Parser, Payload};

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
    fs::write(workspace.dist().join("app-later.wasm"), without_names(&fs::read(second)?)?)?;
    Ok(first)
}

/// Drops the custom sections, as wasm-bindgen does for the other modules.
fn without_names(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        if let Some((id, range)) = payload.as_section()
            && !matches!(payload, Payload::CustomSection(_))
        {
            module
                .section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
        }
    }
    Ok(module.finish())
}
