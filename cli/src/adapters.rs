//! `codegen-test adapters`, and choosing one of them.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use futures::executor::block_on;
use model::Backend;

#[derive(clap::Args)]
pub struct Args {
    /// Print them as a JSON array
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (adapters, mut out) = (listed()?, io::stdout());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&adapters)?)?;
    } else if adapters.is_empty() {
        eprintln!("There is no graphics adapter, so the model runs on the CPU.");
    } else {
        for (adapter, number) in adapters.iter().zip(1..) {
            writeln!(
                out,
                "{number}  {adapter}{}",
                if adapter.software { ", software" } else { "" }
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Opens the adapter that has this number in the list, or else this in its name.
pub fn open(wanted: &str) -> Result<Backend> {
    let names: Vec<_> = listed()?.iter().map(ToString::to_string).collect();
    let index = choose(&names, wanted)?;
    block_on(Backend::open_adapter(index)).with_context(|| format!("cannot use {}", names[index]))
}

fn listed() -> Result<Vec<messages::Adapter>> {
    // A build that opens none says why.
    #[cfg(not(feature = "gpu"))]
    block_on(Backend::open_adapter(0))?;
    Ok(block_on(model::adapters()))
}

fn choose(names: &[String], wanted: &str) -> Result<usize> {
    let numbered = (0..names.len()).find(|index| wanted == (index + 1).to_string());
    if let Some(index) = numbered.or_else(|| names.iter().position(|name| name == wanted)) {
        return Ok(index);
    }
    // A single digit is a number in the list, though most names hold one.
    let (part, is_number) = (wanted.to_lowercase(), matches!(wanted.parse(), Ok(0..=9)));
    let fits = |&index: &usize| !is_number && names[index].to_lowercase().contains(&part);
    match (0..names.len()).filter(fits).collect::<Vec<_>>()[..] {
        [index] => Ok(index),
        [] => bail!("there is no adapter “{wanted}”"),
        _ => bail!("several adapters fit “{wanted}”: give its number in `codegen-test adapters`"),
    }
}

/// Mesa looks for a display to see which GPU drives it, and where there is no desktop session it
/// prints errors about `XDG_RUNTIME_DIR`. This tells it not to look there. Call it first in `main`.
pub fn quieten_mesa() {
    let settings = ["XDG_RUNTIME_DIR", "NODEVICE_SELECT", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"];
    if cfg!(target_os = "linux") && settings.iter().all(|name| std::env::var_os(name).is_none()) {
        // SAFETY: no other thread exists yet.
        #[allow(unsafe_code)]
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
    }
}
