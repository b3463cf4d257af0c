//! `cargo xtask package`: what is shipped, in `release/`.

pub mod showcase;

use anyhow::Result;

use crate::site;
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Write only this
    part: Option<Part>,
    /// Pack dist/ as it is, without building it first
    #[arg(long)]
    no_build: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// The whole site in one HTML file
    Showcase,
}

pub fn run(workspace: &Workspace, rust: &Toolchain, args: &Args) -> Result<()> {
    if !args.no_build {
        site::build(workspace, rust)?;
    }
    if args.part.is_none_or(|part| part == Part::Showcase) {
        println!("{}", showcase::write(workspace)?.display());
    }
    Ok(())
}
