//! Set-up, build, serve and test. This crate must compile on toolchains older than the workspace's,
//! since one of its jobs is to fetch a newer one.

mod background;
mod bench;
mod benchmark_data;
mod checks;
mod conda;
mod desktop;
mod editor;
mod gzip;
mod lint;
mod notices;
mod package;
mod page;
mod process;
mod scratch;
mod serve;
mod site;
mod split;
mod steps;
mod toolchain;
mod tools;
mod workspace;

use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;

use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

/// Builds, serves and tests CodeGen-Test, fetching the tools that each job needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the demo and serve it on loopback
    Serve {
        /// The port; 0 picks a free one
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Build the site in dist/ and the codegen-test binary
    Build,
    /// Build the desktop app and open it
    Desktop,
    /// Renew only the static files in dist/, and the named modules
    Site {
        /// Such as `app` or `tester-worker`
        modules: Vec<String>,
    },
    /// Write what is shipped in release/
    Package(package::Args),
    /// Run the linters and every test, the browser's too
    Test,
    /// Run only the linters, and type-check what can be for macOS and Windows
    Lint,
    /// Time the model, the page and the tester, beside their peers and against their floors
    Bench(bench::Args),
    /// Take docs/screenshot.png from the live page
    Screenshot {
        /// The name of a card under the form, if not the first
        example: Option<String>,
    },
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let workspace = Workspace::locate()?;
    let rust = Toolchain::obtain(&workspace)?;
    match task {
        Task::Serve { port } => {
            // Before the build, so that a taken port does not show only after it.
            let server = serve::bind(port)?;
            serve::hold_during(&server, || site::build(&workspace, &rust))?;
            println!("The demo is at http://{}/ (Ctrl-C stops it)", server.server_addr());
            serve::run(&server, &workspace.dist());
        }
        Task::Build => {
            site::build(&workspace, &rust)?;
            process::run(rust.cargo().args(["build", "--release", "--bin", "codegen-test"]))?;
            println!("Site:   {}", workspace.dist().display());
            println!("Binary: {}", workspace.binary().display());
        }
        Task::Desktop => {
            desktop::obtain_libraries()?;
            site::build(&workspace, &rust)?;
            desktop::build(&rust)?;
            process::run(&mut Command::new(workspace.binary().with_file_name(desktop::NAME)))?;
        }
        Task::Site { modules } => site::update(&workspace, &rust, &modules)?,
        Task::Package(args) => package::run(&workspace, &rust, &args)?,
        Task::Test => checks::run(&workspace, &rust)?,
        Task::Lint => lint::run(&workspace, &rust)?,
        Task::Bench(args) => bench::run(&workspace, &rust, &args)?,
        Task::Screenshot { example } => {
            let node = tools::Node::obtain(&workspace)?;
            let chromium = tools::CHROMIUM.obtain()?;
            site::build(&workspace, &rust)?;
            let mut script = node.npm();
            script.args(["run", "screenshot", "--"]).args(example).env("CHROMIUM", chromium);
            process::run(&mut script)?;
        }
    }
    Ok(())
}
