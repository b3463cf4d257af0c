//! The packages of the two programs, for the system that this runs on.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::deb;
use super::stage::{CLI, SHELLS, Stage, VERSION};
use crate::workspace::Workspace;
use crate::{desktop, notices, process};

pub const MAC_BUNDLE: &str = "CodeGen-Test.app";

/// The name of a program's archive, and of the one folder in it.
pub fn stem(program: &str) -> String {
    format!("{program}-{VERSION}-{OS}-{ARCH}")
}

pub fn command_line(workspace: &Workspace, notices: &str, out: &Path) -> Result<PathBuf> {
    let stage = Stage::new(workspace, &stem(CLI))?;
    stage.program(CLI, ".")?;
    stage.write(notices::FILE, notices)?;
    // All of the manual, as its pages link to each other.
    stage.copy("README.md", "README.md")?;
    for entry in fs::read_dir(workspace.root.join("docs"))? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            let page = format!("docs/{}", entry.file_name().display());
            stage.copy(&page, &page)?;
        }
    }
    for (shell, name, _) in SHELLS {
        stage.completions(shell, &format!("completions/{name}"))?;
    }
    stage.archive(out)
}

/// A .deb where Debian's tools are at hand, and otherwise an archive.
pub fn app(workspace: &Workspace, notices: &str, out: &Path) -> Result<PathBuf> {
    if cfg!(target_os = "linux") && which::which("dpkg-shlibdeps").is_ok() {
        return deb::write(workspace, notices, out);
    }
    let stage = Stage::new(workspace, &stem(desktop::NAME))?;
    for name in [CLI, desktop::NAME] {
        stage.program(name, &programs_in_app())?;
    }
    stage.write(notices::FILE, notices)?;
    if cfg!(target_os = "macos") {
        // People take the bundle and leave the folder.
        stage.write(&format!("{MAC_BUNDLE}/Contents/Resources/{}", notices::FILE), notices)?;
        finish_bundle(&stage)?;
    }
    stage.archive(out)
}

/// Within the folder of the app's archive.
pub fn programs_in_app() -> String {
    if cfg!(target_os = "macos") { format!("{MAC_BUNDLE}/Contents/MacOS") } else { ".".to_owned() }
}

fn finish_bundle(stage: &Stage) -> Result<()> {
    let root = &stage.workspace.root;
    let list = fs::read_to_string(root.join("desktop/macos/Info.plist"))?;
    stage
        .write(&format!("{MAC_BUNDLE}/Contents/Info.plist"), list.replace("{version}", VERSION))?;
    let icon = stage.place(&format!("{MAC_BUNDLE}/Contents/Resources/icon.icns"))?;
    let mut convert = Command::new("sips");
    convert.args(["-s", "format", "icns"]).arg(root.join("public/icons/icon-512.png"));
    process::run(convert.arg("--out").arg(icon))?;
    // By nobody, which is enough for it to run on Apple's processors.
    let sign = ["--force", "--deep", "--sign", "-"];
    process::run(Command::new("codesign").args(sign).arg(stage.folder.join(MAC_BUNDLE)))
}
