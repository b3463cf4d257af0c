//! `cargo xtask test`: the linters and every test.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::toolchain::Toolchain;
use crate::workspace::Workspace;
use crate::{desktop, package, process, site, tools};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];
/// Folders of output and downloads.
const NOT_SOURCE: [&str; 6] = ["target", "dist", "release", "data", "runs", "node_modules"];

pub fn run(workspace: &Workspace, rust: &Toolchain, full: bool) -> Result<()> {
    // A missing tool should show now, not after the build.
    rust.obtain_linters()?;
    let node = tools::Node::obtain(workspace)?;
    let chromium = tools::CHROMIUM.obtain()?;
    let firefox = tools::FIREFOX.obtain()?;
    let has_adapter = tools::obtain_vulkan_driver();
    desktop::obtain_libraries()?;
    desktop::obtain_test_tools()?;

    let mut steps = Steps::default();
    steps.run("rustfmt", || process::run(rust.cargo().args(["fmt", "--all", "--check"])));
    steps.run("eslint", || process::run(node.npm().args(["run", "lint"])));
    let python = python_files(&workspace.root)?;
    if !python.is_empty() {
        steps.run("ruff and mypy", || lint_python(workspace, &python));
    }
    steps.run("actionlint", || lint_workflows(workspace));
    steps.run("clippy", || {
        let native = ["clippy", "--release", "--all-targets"];
        process::run(rust.cargo().args(native).args(DENY_WARNINGS))?;
        process::run(rust.cargo().args(native).args(["-p", "xtask"]).args(DENY_WARNINGS))?;
        process::run(site::cargo_for_wasm(workspace, rust, "clippy").args(DENY_WARNINGS))
    });
    steps.run("xtask's tests", || {
        // With the cargo that built this program, which has its dependencies compiled.
        let cargo = env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
        process::run(Command::new(cargo).args(["test", "--release", "-p", "xtask"]))
    });
    steps.run("Rust tests", || {
        let mut cargo = rust.cargo();
        // Shown output is how a test says that it skipped for want of data.
        cargo.args(["test", "--release", "--no-fail-fast", "--", "--show-output"]);
        cargo.args(full.then_some("--include-ignored"));
        process::run(cargo.envs(has_adapter.then_some(("CODEGEN_TEST_REQUIRE_GPU", "1"))))
    });
    if steps.run("site", || site::build(workspace, rust)) {
        steps.run("showcase.html", || package::showcase::write(workspace).map(drop));
        steps.run("Chromium", || {
            // The Rust tests have built the binary.
            let paths = [("CHROMIUM", chromium), ("CODEGEN_TEST_BINARY", workspace.binary())];
            process::run(node.npm().arg("test").envs(paths))
        });
        let script = ["run", "test:firefox"];
        steps.run("Firefox", || process::run(node.npm().args(script).env("FIREFOX", firefox)));
        steps.run("desktop", || {
            process::run(desktop::cargo(rust, "clippy").arg("--all-targets").args(DENY_WARNINGS))?;
            process::run(desktop::cargo(rust, "test").args(["--test", "parts"]))
        });
        // This drives the window too, as it is installed.
        steps.run("packages", || package::check_programs(workspace, rust));
    }
    steps.finish()
}

/// Goes on after a failure, so that one run shows them all.
#[derive(Default)]
pub struct Steps {
    summary: Vec<String>,
    failures: usize,
}

impl Steps {
    pub fn run(&mut self, name: &str, step: impl FnOnce() -> Result<()>) -> bool {
        eprintln!("\n== {name}");
        let start = Instant::now();
        let passed = step().inspect_err(|error| eprintln!("error: {error:#}")).is_ok();
        let result = if passed { "ok" } else { "FAILED" };
        self.summary.push(format!("{name:<16}{result:<8}{:>5} s", start.elapsed().as_secs()));
        self.failures += usize::from(!passed);
        passed
    }

    pub fn finish(self) -> Result<()> {
        println!("\n{}", self.summary.join("\n"));
        ensure!(self.failures == 0, "{} of {} steps failed", self.failures, self.summary.len());
        Ok(())
    }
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
