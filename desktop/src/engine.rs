//! The model and the tester, as processes of the `codegen-test` beside this program. Each speaks
//! its worker's messages, a line each, and ends when its input closes, so none outlives the window.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::{env, thread};

use serde::Deserialize;

const NAME: &str = "codegen-test";
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Of standard error, to explain a crash.
const LAST_LINES: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(
        "{path} cannot be run: {cause}. It holds the model and the tester, and must be in the \
         same folder as this program. Install the two together."
    )]
    Missing { path: PathBuf, cause: io::Error },
    #[error(
        "{path} says that it is {found:?}, but this program needs {NAME} {VERSION}. Install the \
         two together."
    )]
    Mismatched { path: PathBuf, found: String },
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Model,
    Tester,
    Adapters,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Output {
    Line(String),
    /// With what it last wrote to standard error.
    Ended(String),
}

#[derive(Debug)]
pub struct Engine(PathBuf);

impl Engine {
    /// The engine in a folder, if it is of this version.
    pub fn find(folder: &Path) -> Result<Self, EngineError> {
        let engine = Self(folder.join(NAME).with_extension(env::consts::EXE_EXTENSION));
        let found = match engine.command().arg("--version").output() {
            Ok(output) => String::from_utf8_lossy(&output.stdout).trim().to_owned(),
            Err(cause) => return Err(EngineError::Missing { path: engine.0, cause }),
        };
        if found != format!("{NAME} {VERSION}") {
            return Err(EngineError::Mismatched { path: engine.0, found });
        }
        Ok(engine)
    }

    /// `hear` is called on another thread.
    pub fn spawn(
        &self,
        part: Part,
        adapter: Option<&str>,
        hear: impl Fn(Output) + Send + 'static,
    ) -> io::Result<Process> {
        let mut command = self.command();
        command.arg("engine");
        match part {
            Part::Model => command.arg("model").args(adapter.map(|a| format!("--adapter={a}"))),
            Part::Tester => command.arg("tester"),
            Part::Adapters => command.arg("adapters"),
        };
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped above");
        };
        // Each pipe has a thread, so that the window never waits for a process.
        let (requests, lines) = mpsc::channel();
        thread::spawn(move || {
            lines.iter().try_for_each(|line: String| input.write_all((line + "\n").as_bytes()))
        });
        let last_words = thread::spawn(move || last_words(errors));
        thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                hear(Output::Line(line));
            }
            hear(Output::Ended(last_words.join().unwrap_or_default()));
        });
        Ok(Process { child: Some(child), requests })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        platform::hide_console(&mut command);
        command
    }
}

fn last_words(errors: impl Read) -> String {
    let mut last = Vec::new();
    for line in BufReader::new(errors).split(b'\n').map_while(Result::ok) {
        last.push(String::from_utf8_lossy(&line).trim().to_owned());
        last.drain(..last.len().saturating_sub(LAST_LINES));
    }
    match last.join(" ").trim() {
        "" => "the process ended without a word".to_owned(),
        words => words.to_owned(),
    }
}

/// Dropping it ends the process, whatever that is doing.
pub struct Process {
    child: Option<Child>,
    requests: Sender<String>,
}

impl Process {
    pub fn send(&self, line: String) {
        // If it has ended, that is reported already.
        self.requests.send(line).ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().ok();
            // One that is stuck in a driver may take long to go.
            thread::spawn(move || child.wait());
        }
    }
}
