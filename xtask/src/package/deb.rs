//! The Debian package: both programs, the menu entry, icons and completions.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::stage::{CLI, SHELLS, Stage, VERSION};
use crate::workspace::Workspace;
use crate::{desktop, process};

pub const MENU_ENTRY: &str = "usr/share/applications/codegen-test-desktop.desktop";

pub fn write(workspace: &Workspace, out: &Path) -> Result<PathBuf> {
    let stage = Stage::new(workspace, "deb")?;
    let programs = [stage.program(CLI, "usr/bin")?, stage.program(desktop::NAME, "usr/bin")?];
    stage.copy("desktop/linux/codegen-test-desktop.desktop", MENU_ENTRY)?;
    stage.copy("LICENSE", "usr/share/doc/codegen-test/copyright")?;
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
