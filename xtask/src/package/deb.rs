//! The Debian package: both programs, the menu entry, icons, completions and documents.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::manual;
use super::stage::{CLI, SHELLS, Stage, VERSION};
use crate::workspace::Workspace;
use crate::{desktop, gzip, notices, process};

pub const MENU_ENTRY: &str = "usr/share/applications/codegen-test-desktop.desktop";
pub const DOCS: &str = "usr/share/doc/codegen-test";

pub fn write(workspace: &Workspace, notices: &str, out: &Path) -> Result<PathBuf> {
    let stage = Stage::new(workspace, "deb")?;
    let programs = [stage.program(CLI, "usr/bin")?, stage.program(desktop::NAME, "usr/bin")?];
    stage.copy("desktop/linux/codegen-test-desktop.desktop", MENU_ENTRY)?;
    documents(&stage, notices, &programs)?;
    for (from, size, extension) in [
        ("icon.svg", "scalable", "svg"),
        ("icons/icon-192.png", "192x192", "png"),
        ("icons/icon-512.png", "512x512", "png"),
    ] {
        let to = format!("usr/share/icons/hicolor/{size}/apps/{CLI}.{extension}");
        stage.copy(&format!("public/{from}"), &to)?;
    }
    for (shell, name, folder) in SHELLS {
        if let Some(folder) = folder {
            stage.completions(shell, &format!("usr/share/{folder}/{name}"))?;
        }
    }

    let architecture = ask(Command::new("dpkg").arg("--print-architecture"))?;
    let size = ask(Command::new("du").args(["-sk", "--apparent-size"]).arg(&stage.folder))?;
    let control = include_str!("../../../desktop/linux/control")
        .replace("{version}", VERSION)
        .replace("{architecture}", &architecture)
        .replace("{size}", size.split_whitespace().next().unwrap_or_default())
        .replace("{libraries}", &libraries(workspace, &programs)?);
    stage.write("DEBIAN/control", control)?;
    stage.settle_permissions()?;

    let path = out.join(format!("{CLI}_{VERSION}_{architecture}.deb"));
    // xz would save little more, and take a minute.
    let options = ["--root-owner-group", "-Zgzip", "-z6", "--build"];
    process::run(Command::new("dpkg-deb").args(options).arg(&stage.folder).arg(&path))?;
    Ok(path)
}

/// What Debian's policy asks for, in the places and the forms that it asks.
fn documents(stage: &Stage, notices: &str, programs: &[PathBuf; 2]) -> Result<()> {
    let read = |name| fs::read_to_string(stage.workspace.root.join(name));
    let packed = |path: String, text: String| stage.write(&path, gzip::pack(text.as_bytes()));
    let others = format!(
        "The libraries in these programs have licences of their own: see {}.",
        notices::FILE
    );
    stage.write(&format!("{DOCS}/copyright"), format!("{}\n{others}\n", read("LICENSE")?))?;
    stage.write(&format!("{DOCS}/{}", notices::FILE), notices)?;
    let changelog = read("desktop/linux/changelog")?
        .replace("{version}", VERSION)
        .replace("{date}", &ask(Command::new("date").arg("-uR"))?);
    packed(format!("{DOCS}/changelog.gz"), changelog)?;
    packed(format!("{DOCS}/NEWS.gz"), read("CHANGELOG.md")?)?;
    let summaries = [
        (CLI, "write and test a card's program with a small neural model"),
        (desktop::NAME, "CodeGen-Test in a window"),
    ];
    for (program, (name, summary)) in programs.iter().zip(summaries) {
        packed(format!("usr/share/man/man1/{name}.1.gz"), manual::page(program, summary)?)?;
    }
    Ok(())
}

/// The packages that the programs link to. It fails for a library that is from none.
fn libraries(workspace: &Workspace, programs: &[PathBuf]) -> Result<String> {
    // The tool will run only in a source package.
    let source = Stage::new(workspace, "deb-source")?;
    source.write("debian/control", "")?;
    let mut tool = Command::new("dpkg-shlibdeps");
    // cargo has put its toolchain's libraries there.
    tool.env_remove("LD_LIBRARY_PATH");
    let line = ask(tool.arg("-O").args(programs).current_dir(&source.folder))?;
    Ok(line.trim_start_matches("shlibs:Depends=").to_owned())
}

fn ask(command: &mut Command) -> Result<String> {
    process::output(command).with_context(|| format!("{command:?} failed"))
}
