//! `cargo xtask lint`: every check that runs none of our code.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::steps::Steps;
use crate::toolchain::{OTHER_SYSTEMS, Toolchain};
use crate::workspace::Workspace;
use crate::{desktop, process, site, tools};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];
/// Folders of output and downloads.
const NOT_SOURCE: [&str; 6] = ["target", "dist", "release", "data", "runs", "node_modules"];

pub fn run(workspace: &Workspace, rust: &Toolchain) -> Result<()> {
    // A missing tool should show now, not after the build.
    rust.obtain_linters()?;
    let node = tools::Node::obtain(workspace)?;
    desktop::obtain_libraries()?;

    let mut steps = Steps::default();
    steps.run("rustfmt", || process::run(rust.cargo().args(["fmt", "--all", "--check"])));
    steps.run("eslint", || process::run(node.npm().args(["run", "lint"])));
    let python = python_files(&workspace.root)?;
    if !python.is_empty() {
        steps.run("ruff and mypy", || lint_python(workspace, &python));
    }
    steps.run("actionlint", || lint_workflows(workspace));
    let native = ["clippy", "--release", "--all-targets"];
    steps.run("clippy", || process::run(rust.cargo().args(native).args(DENY_WARNINGS)));
    steps.run("clippy, wasm", || {
        process::run(site::cargo_for_wasm(workspace, rust, "clippy").args(DENY_WARNINGS))
    });
    for (step, package) in [("clippy, xtask", "xtask"), ("clippy, desktop", desktop::NAME)] {
        steps.run(step, || {
            process::run(rust.cargo().args(native).args(["-p", package]).args(DENY_WARNINGS))
        });
    }
    match rust.obtain_other_systems() {
        Ok(()) => drop(steps.run("macOS, Windows", || check_other_systems(workspace, rust))),
        Err(error) => eprintln!("note: nothing is checked for macOS and Windows: {error:#}"),
    }
    steps.finish()
}

/// Type-checks the crates that differ by system or processor and take only seconds.
fn check_other_systems(workspace: &Workspace, rust: &Toolchain) -> Result<()> {
    let mut cargo = rust.cargo();
    cargo.args(["check", "--release", "--lib", "--tests", "-p", "platform", "-p", "matrix"]);
    cargo.args(OTHER_SYSTEMS.iter().flat_map(|target| ["--target", target]));
    process::run(cargo.arg("--target-dir").arg(workspace.target.join("other-systems")))
}

fn lint_python(workspace: &Workspace, files: &[PathBuf]) -> Result<()> {
    let linter = |name: &str| -> Result<Command> {
        let mut command = Command::new(tools::python_linter(name)?);
        command.current_dir(&workspace.root);
        Ok(command)
    };
    process::run(linter("ruff")?.args(["check", "--no-cache"]).args(files))?;
    process::run(linter("ruff")?.args(["format", "--check", "--no-cache"]).args(files))?;
    let is_test = |file: &Path| {
        file.strip_prefix(&workspace.root).is_ok_and(|file| file.iter().any(|part| part == "tests"))
    };
    let source: Vec<_> = files.iter().filter(|file| !is_test(file)).collect();
    if source.is_empty() {
        return Ok(());
    }
    let cache = workspace.target.join("mypy");
    process::run(linter("mypy")?.arg("--cache-dir").arg(cache).args(source))
}

/// Named one by one: actionlint finds them by itself only in a git checkout.
fn lint_workflows(workspace: &Workspace) -> Result<()> {
    let entries = fs::read_dir(workspace.root.join(".github").join("workflows"))?;
    let files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    process::run(Command::new(tools::actionlint()?).current_dir(&workspace.root).args(files))
}

fn python_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            if !name.starts_with('.') && !NOT_SOURCE.contains(&name.as_str()) {
                files.extend(python_files(&entry.path())?);
            }
        } else if name.ends_with(".py") {
            files.push(entry.path());
        }
    }
    Ok(files)
}
