//! `cargo xtask test`: the linters and every test.

use std::env;
use std::process::Command;

use anyhow::Result;

use crate::background::Background;
use crate::steps::Steps;
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;
use crate::{desktop, package, process, site, tools};

pub fn run(workspace: &Workspace, rust: &Toolchain) -> Result<()> {
    // A missing tool should show now, not after the build.
    rust.obtain_linters()?;
    let node = tools::Node::obtain(workspace)?;
    let chromium = tools::CHROMIUM.obtain()?;
    let firefox = tools::FIREFOX.obtain()?;
    let has_adapter = tools::obtain_vulkan_driver();
    desktop::obtain_libraries()?;
    desktop::obtain_test_tools()?;
    // Before its tests, which may link it anew.
    let xtask = env::current_exe()?;

    let mut steps = Steps::default();
    steps.run("xtask's tests", || {
        // With the cargo that built this program, which has its dependencies compiled.
        let cargo = env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
        process::run(Command::new(cargo).args(["test", "--release", "-p", "xtask"]))
    });
    steps.run("Rust tests", || {
        let mut cargo = rust.cargo();
        // `--tests` spares building the benchmarks, and a search of each crate for doctests, of
        // which there are none. Shown output is how a test says that it skipped for want of data.
        cargo.args(["test", "--release", "--tests", "--no-fail-fast", "--", "--show-output"]);
        process::run(cargo.envs(has_adapter.then_some(("CODEGEN_TEST_REQUIRE_GPU", "1"))))
    });
    let has_site = steps.run("site", || site::build(workspace, rust));
    // The browsers' tests leave a core idle, and need no cargo.
    let linters = Background::start(&xtask, &["lint"], workspace.target.join("lint.log"));
    if has_site {
        steps.run("showcase.html", || package::showcase::write(workspace).map(drop));
        steps.run("Chromium", || {
            // The Rust tests have built the binary.
            let paths = [("CHROMIUM", chromium), ("CODEGEN_TEST_BINARY", workspace.binary())];
            process::run(node.npm().arg("test").envs(paths))
        });
        let script = ["run", "test:firefox"];
        steps.run("Firefox", || process::run(node.npm().args(script).env("FIREFOX", firefox)));
    }
    steps.run("linters", || linters?.finish());
    if has_site {
        steps.run("desktop", || {
            process::run(desktop::cargo(rust, "test").args(["--test", "parts"]))
        });
        // This drives the window too, as it is installed.
        steps.run("packages", || package::check_programs(workspace, rust));
    }
    steps.finish()
}
