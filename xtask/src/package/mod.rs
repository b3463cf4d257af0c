//! `cargo xtask package`: what is shipped, in `release/`.

mod check;
mod deb;
mod manual;
mod native;
pub mod showcase;
mod stage;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::notices::{self, Build};
use crate::toolchain::{Toolchain, WASM};
use crate::workspace::Workspace;
use crate::{desktop, site};

const SUMS: &str = "SHA256SUMS";

#[derive(clap::Args)]
pub struct Args {
    /// Write only this
    part: Option<Part>,
    /// Pack dist/ and the programs as they are, without building them first
    #[arg(long)]
    no_build: bool,
    /// Then unpack the programs outside the checkout, and run them with no network
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// The whole site in one HTML file
    Showcase,
    /// The desktop app and the command line, for this system
    Programs,
}

pub fn run(workspace: &Workspace, rust: &Toolchain, args: &Args) -> Result<()> {
    let wants = |part| args.part.is_none_or(|only| only == part);
    let (release, checks) = (workspace.release(), args.check && wants(Part::Programs));
    // A missing tool should show now, not after the build.
    if wants(Part::Programs) {
        desktop::obtain_libraries()?;
    }
    if checks {
        desktop::obtain_test_tools()?;
    }
    if !args.no_build {
        site::build(workspace, rust)?;
        if wants(Part::Programs) {
            desktop::build(rust)?;
        }
    }
    let programs =
        wants(Part::Programs).then(|| programs(workspace, rust, &release)).transpose()?;
    let showcase = wants(Part::Showcase).then(|| showcase::write(workspace)).transpose()?;
    write_sums(&release)?;
    if let Some([command_line, app]) = programs.as_ref().filter(|_| checks) {
        check::run(rust, command_line, app)?;
    }
    for path in programs.iter().flatten().chain(&showcase) {
        println!("{}", path.display());
    }
    Ok(())
}

/// For `cargo xtask test`, once the site is built. It leaves `release/` alone.
pub fn check_programs(workspace: &Workspace, rust: &Toolchain) -> Result<()> {
    desktop::build(rust)?;
    let [command_line, app] = programs(workspace, rust, &workspace.target.join("packages"))?;
    check::run(rust, &command_line, &app)
}

fn programs(workspace: &Workspace, rust: &Toolchain, out: &Path) -> Result<[PathBuf; 2]> {
    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let target = &rust.host()?;
    let command_line = Build { packages: &[], target };
    let window = Build { packages: &[desktop::NAME], target };
    let page = Build { packages: &site::crates(), target: WASM };
    let of_app = notices::with_editor(workspace, rust, &[command_line, window, page])?;
    Ok([
        native::command_line(workspace, &notices::of_program(rust, command_line)?, out)?,
        native::app(workspace, &of_app, out)?,
    ])
}

/// Of every file in the folder, as `sha256sum` writes them.
fn write_sums(folder: &Path) -> Result<()> {
    let mut files = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    files.retain(|file| file.file_name() != SUMS && file.path().is_file());
    files.sort_by_key(fs::DirEntry::file_name);
    let line = |file: &fs::DirEntry| {
        Ok(format!(
            "{:x}  {}\n",
            Sha256::digest(fs::read(file.path())?),
            file.file_name().display()
        ))
    };
    let sums: String = files.iter().map(line).collect::<Result<_>>()?;
    fs::write(folder.join(SUMS), sums).with_context(|| format!("cannot write {SUMS}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    #[test]
    fn sums_every_file_but_their_own() {
        let folder = Scratch::new("sums").unwrap();
        fs::write(folder.0.join("a.txt"), "abc").unwrap();
        for _ in 0..2 {
            write_sums(&folder.0).unwrap();
        }
        let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(fs::read_to_string(folder.0.join(SUMS)).unwrap(), format!("{abc}  a.txt\n"));
    }
}
