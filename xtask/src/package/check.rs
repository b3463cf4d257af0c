//! Unpacks each package outside the checkout, and has it do the main job with no network.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::stage::{CLI, tar};
use super::{deb, native};
use crate::scratch::Scratch;
use crate::toolchain::Toolchain;
use crate::{desktop, notices, process};

const CARD: &str = r#"{"name": "Parcel Pup", "type": "Minion", "cost": 3, "attack": 2, "health": 4,
    "text": "Battlecry: Deal 5 damage to the enemy hero."}"#;

/// A library of each of its parts: the command line, the window, the page and the editor.
const IN_THE_APP: [&str; 4] = ["malachite-nz", "wry", "leptos", "@codemirror/view"];

/// Each of these runs a command with no network, where the system allows it.
const ISOLATORS: [&[&str]; 2] = [&["unshare", "--net"], &["unshare", "--net", "--map-root-user"]];

pub fn run(rust: &Toolchain, command_line: &Path, app: &Path) -> Result<()> {
    let works = |words: &&[&str]| {
        process::output(Command::new(words[0]).args(&words[1..]).arg("true")).is_some()
    };
    let isolator = ISOLATORS.into_iter().find(works).unwrap_or_else(|| {
        eprintln!("note: this system does not let the check take the network away");
        &[]
    });
    let scratch = Scratch::new("check")?;
    let check = Check { folder: &scratch.0, isolator };
    fs::write(scratch.0.join("card.json"), CARD)?;

    let folder = check.unpack(command_line)?.join(native::stem(CLI));
    check.generates(&folder)?;
    has_notices(&folder, &["malachite-nz"])?;

    let root = check.unpack(app)?;
    let programs = if is_deb(app) {
        process::run(Command::new("desktop-file-validate").arg(root.join(deb::MENU_ENTRY)))?;
        let completions = root.join("usr/share/bash-completion/completions").join(CLI);
        process::run(Command::new("bash").arg(completions))?;
        has_notices(&root.join(deb::DOCS), &IN_THE_APP)?;
        let changelog = root.join(deb::DOCS).join("changelog.gz");
        process::run(Command::new("dpkg-parsechangelog").arg("--file").arg(changelog))?;
        root.join("usr/bin")
    } else {
        let folder = root.join(native::stem(desktop::NAME));
        has_notices(&folder, &IN_THE_APP)?;
        folder.join(native::programs_in_app())
    };
    check.generates(&programs)?;
    process::run(check.command(programs.join(desktop::NAME)).arg("--version"))?;

    let mut test = desktop::cargo(rust, "test");
    if !isolator.is_empty() {
        test.arg("--config").arg(format!("target.'cfg(unix)'.runner = {isolator:?}"));
    }
    process::run(test.args(["--test", "window"]).env("CODEGEN_TEST_INSTALLED", programs))
}

fn has_notices(folder: &Path, libraries: &[&str]) -> Result<()> {
    let text = fs::read_to_string(folder.join(notices::FILE)).context("it has no notices")?;
    for library in libraries {
        ensure!(text.contains(&format!("\n{library} ")), "its notices leave out {library}");
    }
    ensure!(text.contains("GNU LESSER GENERAL PUBLIC LICENSE"), "its notices lack the LGPL");
    Ok(())
}

fn is_deb(package: &Path) -> bool {
    package.extension() == Some(OsStr::new("deb"))
}

struct Check<'a> {
    folder: &'a Path,
    isolator: &'a [&'a str],
}

impl Check<'_> {
    fn unpack(&self, package: &Path) -> Result<PathBuf> {
        let into = self.folder.join(package.file_name().context("it has no name")?);
        fs::create_dir(&into)?;
        if is_deb(package) {
            process::run(Command::new("dpkg-deb").arg("--extract").arg(package).arg(&into))?;
        } else {
            process::run(tar().arg("-xf").arg(package).arg("-C").arg(&into))?;
        }
        Ok(into)
    }

    /// With none of this process's settings, which name the toolchain's folders.
    fn command(&self, program: PathBuf) -> Command {
        let mut words = self.isolator.iter().map(PathBuf::from).chain([program]);
        let mut command = Command::new(words.next().expect("there is the program at least"));
        command.args(words).current_dir(self.folder);
        if cfg!(unix) {
            command.env_clear().env("PATH", "/usr/bin:/bin");
        }
        command
    }

    fn generates(&self, programs: &Path) -> Result<()> {
        let mut command = self.command(programs.join(CLI));
        let result: serde_json::Value =
            process::json(command.args(["generate", "card.json", "--json"]))?;
        let code = result["code"].as_str().unwrap_or_default();
        let is_right = code.contains("class ParcelPup") && code.contains("Damage(5, enemy_hero)");
        ensure!(is_right && result["verdict"] == "passes_checks", "it answered {result}");
        Ok(())
    }
}
