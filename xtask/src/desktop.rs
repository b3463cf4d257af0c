//! The desktop app's crate. It is built by itself, and after the site, which it embeds.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::toolchain::Toolchain;
use crate::{process, tools};

pub const NAME: &str = "codegen-test-desktop";

/// What driving the window needs on Linux: each program or file, and its Debian package.
const TEST_TOOLS: [(&str, &str); 7] = [
    ("Xvfb", "xvfb"),
    ("xauth", "xauth"),
    ("xdotool", "xdotool"),
    ("dbus-run-session", "dbus-daemon"),
    ("/usr/share/dbus-1/services/org.a11y.Bus.service", "at-spi2-core"),
    ("desktop-file-validate", "desktop-file-utils"),
    ("unshare", "util-linux"),
];

pub fn cargo(rust: &Toolchain, verb: &str) -> Command {
    let mut cargo = rust.cargo();
    cargo.args([verb, "--release", "-p", NAME]);
    cargo
}

/// Both programs: the window needs the command line beside it.
pub fn build(rust: &Toolchain) -> Result<()> {
    process::run(rust.cargo().args(["build", "--release", "--bin", "codegen-test"]))?;
    process::run(&mut cargo(rust, "build"))
}

/// The web view's library, which macOS and Windows come with.
pub fn obtain_libraries() -> Result<()> {
    let mut query = Command::new("pkg-config");
    let is_there = process::output(query.args(["--exists", "webkit2gtk-4.1", "dbus-1"])).is_some();
    install(if is_there { &[] } else { &["pkg-config", "libwebkit2gtk-4.1-dev", "libdbus-1-dev"] })
}

pub fn obtain_test_tools() -> Result<()> {
    let is_missing = |tool: &str| which::which(tool).is_err() && !Path::new(tool).is_file();
    let missing = TEST_TOOLS.iter().filter(|(tool, _)| is_missing(tool));
    let mut packages: Vec<_> = missing.map(|(_, package)| *package).collect();
    if !tools::obtain_vulkan_driver() {
        packages.push("mesa-vulkan-drivers");
    }
    install(&packages)
}

fn install(packages: &[&str]) -> Result<()> {
    if packages.is_empty() || !cfg!(target_os = "linux") {
        return Ok(());
    }
    let packages = packages.join(" ");
    tools::apt_install(&packages).with_context(|| {
        format!("the desktop app needs more. On Debian: sudo apt-get install {packages}")
    })
}
