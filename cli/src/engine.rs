//! The desktop app's stand-ins for the page's workers. Each prints `ready`, and then answers its
//! worker's JSON messages, a line each.

use std::io::{self, Write};
use std::path::Path;
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result};
use futures::executor::block_on;
use messages::{BackendChoice, ModelReply, ModelRequest, TesterReply, TesterRequest};
use model::{Backend, Weights, Writer, answer_timing};
use serde::Serialize;

use crate::sandbox::{self, Sandbox};
use crate::{adapters, model_options};

#[derive(clap::Subcommand)]
pub enum Part {
    Model {
        /// An adapter's name, or `cpu`. It holds unless the page asks for the CPU
        #[arg(long)]
        adapter: Option<String>,
    },
    Tester,
    /// Sends their list, and ends
    Adapters,
}

pub fn run(part: Part) -> Result<ExitCode> {
    match part {
        Part::Model { adapter } => serve_model(adapter.as_deref())?,
        Part::Tester => serve_tester()?,
        Part::Adapters => {
            let adapters = block_on(model::adapters());
            writeln!(io::stdout(), "ready")?;
            send(&adapters);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Says that it is ready. The process ends when its input closes, even in the middle of a request,
/// so that it never outlives the window.
fn requests() -> io::Result<Receiver<String>> {
    let (sender, lines) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)).ok();
        process::exit(0);
    })?;
    writeln!(io::stdout(), "ready")?;
    Ok(lines)
}

fn send(reply: &impl Serialize) {
    // It fails only if the window has gone, and then the input closes too.
    sandbox::send(&mut io::stdout(), reply).ok();
}

fn serve_model(adapter: Option<&str>) -> Result<()> {
    let mut writer = None;
    for line in requests()? {
        let reply = answer_for_model(&line, adapter, &mut writer);
        send(&reply.unwrap_or_else(|error| ModelReply::Error { message: format!("{error:#}") }));
    }
    Ok(())
}

fn answer_for_model(
    line: &str,
    adapter: Option<&str>,
    writer: &mut Option<Writer>,
) -> Result<ModelReply> {
    match serde_json::from_str(line)? {
        ModelRequest::Load { weights_url, backend } => {
            let weights = built_in(&weights_url)?;
            let loaded = block_on(Writer::ready(&weights, &open_or_fall_back(backend, adapter)));
            let loaded = loaded.on_move(|backend| send(&ModelReply::Moved { backend }));
            Ok(ModelReply::Loaded { backend: writer.insert(loaded).backend() })
        }
        ModelRequest::Time { weights_url, cards } => {
            let weights = built_in(&weights_url)?;
            let backend = open_or_fall_back(BackendChoice::Gpu, adapter.filter(|&it| it != "cpu"));
            Ok(block_on(answer_timing(&weights, backend.gpu(), &cards, &mut |reply| send(reply))))
        }
        request => {
            let writer = writer.as_mut().context("no weights are loaded")?;
            Ok(block_on(writer.answer(request, &mut |reply| send(reply))))
        }
    }
}

fn built_in(weights_url: &str) -> Result<Weights> {
    match weights_url.strip_suffix(".weights") {
        Some(name @ ("default" | "benchmark")) => model_options::read_weights(Path::new(name)),
        _ => anyhow::bail!("{weights_url} is not built in"),
    }
}

fn open_or_fall_back(choice: BackendChoice, adapter: Option<&str>) -> Backend {
    let opened = match (choice, adapter) {
        (BackendChoice::Cpu, _) | (_, Some("cpu")) => Ok(Backend::cpu()),
        (_, Some(name)) => adapters::open(name),
        (_, None) => block_on(Backend::open(choice)).map_err(Into::into),
    };
    opened.unwrap_or_else(|error| Backend::cpu_after(&format!("{error:#}")))
}

fn serve_tester() -> Result<()> {
    let mut sandbox = Sandbox::new(Vec::new());
    sandbox.start()?;
    for line in requests()? {
        let reply = answer_for_tester(&line, &mut sandbox);
        send(&reply.unwrap_or_else(|error| TesterReply::Error { message: error.to_string() }));
        // If a program ended it. A failure will show with the next request.
        sandbox.start().ok();
    }
    Ok(())
}

fn answer_for_tester(line: &str, sandbox: &mut Sandbox) -> Result<TesterReply> {
    Ok(match wasm_tester::read_request(line)? {
        TesterRequest::Test { request } => TesterReply::Done { report: sandbox.check(&request)? },
        TesterRequest::Scenes { request } => {
            TesterReply::Scenes { scenes: sandbox.scenes(request)? }
        }
        TesterRequest::Part { request } => {
            TesterReply::Parted { parting: sandbox.part(*request)?.map(Box::new) }
        }
        TesterRequest::Menus { program } => TesterReply::Menus { menus: sandbox.menus(program)? },
        TesterRequest::Declare { program } => wasm_tester::declared(sandbox.design(program)?),
        TesterRequest::Compare { reference, program } => wasm_tester::compare(&reference, &program),
        TesterRequest::Library { programs } => {
            let mut next = Sandbox::new(programs);
            next.start()?;
            *sandbox = next;
            TesterReply::Loaded
        }
    })
}
