//! The test unit in a child process, which ends and is started again when a program exhausts its
//! time or its memory. The two sides exchange lines of JSON.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use repair::replay::{Scene, SceneRequest};
use repair::{Failure, Report, TestRequest, Tester};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_tester::TestUnit;
use wasm_tester::replay::{self, Recording, Replayed};

/// The hidden subcommand that runs [`serve`].
const SUBCOMMAND: &str = "tester-process";
const MEMORY_MB: u64 = 512;
/// RustPython parses and calls recursively. The stack counts towards the memory cap.
const STACK_BYTES: usize = 64 << 20;
/// Step budgets stop most endless programs. This is for those stuck inside one operation. It counts
/// the CPU time of one job, so neither a busy machine nor the start-up uses any of it.
const CPU_TIME: Duration = Duration::from_secs(2);
const WATCH_INTERVAL: Duration = Duration::from_millis(50);
/// What the child writes to standard error when a job has had its time.
const OUT_OF_TIME: &str = "out of CPU time";
/// For a child that is not running at all.
const PATIENCE: Duration = Duration::from_secs(120);
/// Bounds the garbage that earlier programs can leave in one process.
const TESTS_PER_PROCESS: u32 = 2000;

#[derive(Serialize, Deserialize)]
enum Job {
    Test(Box<TestRequest>),
    Examples(Box<TestRequest>),
    Scenes(Box<SceneRequest>),
    /// A line of a file of recorded games.
    Replay(String),
}

/// The child's answer: to the library that it starts with, and then to each job.
type Reply<T> = Result<T, String>;

#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("cannot start the tester's process: {0}")]
    Start(String),
    #[error("{0}")]
    Unit(String),
}

pub struct Sandbox {
    library: Vec<String>,
    process: Option<Process>,
}

impl Sandbox {
    /// `library` is the benchmark's programs, or empty for the built-in collection. The process
    /// starts with the first test.
    pub fn new(library: Vec<String>) -> Self {
        Self { library, process: None }
    }

    /// Starts the process now, unless it is running, so that the next job need not wait for it.
    pub fn start(&mut self) -> Result<(), SandboxError> {
        self.process = Some(self.take_process()?);
        Ok(())
    }

    pub fn check(&mut self, request: &TestRequest) -> Result<Report, SandboxError> {
        let job = Job::Test(Box::new(request.clone()));
        Ok(self.run(&job, ran_out_of_memory)?.unwrap_or_else(Report::failed))
    }

    /// Plays the card's examples, and makes no other check.
    pub fn check_examples(&mut self, request: &TestRequest) -> Result<Report, SandboxError> {
        let job = Job::Examples(Box::new(request.clone()));
        Ok(self.run(&job, ran_out_of_memory)?.unwrap_or_else(Report::failed))
    }

    pub fn scenes(&mut self, request: Box<SceneRequest>) -> Result<Vec<Scene>, SandboxError> {
        let scenes = self.run(&Job::Scenes(request), |_| false)?;
        scenes.map_err(|failure| SandboxError::Unit(failure.message))
    }

    /// Replays a line of a file of recorded games. A malformed one is [`SandboxError::Unit`].
    pub fn replay(&mut self, line: String) -> Result<Replayed, SandboxError> {
        self.run(&Job::Replay(line.clone()), |_| false)?.or_else(|failure| {
            let recording = parse(&line).map_err(SandboxError::Unit)?;
            Ok(Replayed::failed(&recording, &failure.to_string()))
        })
    }

    fn take_process(&mut self) -> Result<Process, SandboxError> {
        self.process.take().map_or_else(|| Process::start(&self.library), Ok)
    }

    /// The job's result, or why it ended the process. A result that `is_suspect` spoils it too.
    fn run<T: DeserializeOwned>(
        &mut self,
        job: &Job,
        is_suspect: fn(&T) -> bool,
    ) -> Result<Result<T, Failure>, SandboxError> {
        let mut process = self.take_process()?;
        let was_fresh = process.tests == 0;
        process.tests += 1;
        let outcome = match process.ask::<T>(job) {
            Ok(Ok(result)) if is_suspect(&result) => Ok(result),
            Ok(reply) => {
                self.process = Some(process).filter(|process| process.tests < TESTS_PER_PROCESS);
                return reply.map(Ok).map_err(SandboxError::Unit);
            }
            Err(Lost::Died(last_words)) if !last_words.contains(OUT_OF_TIME) => {
                Err(cause_of_death(&last_words))
            }
            Err(_) => return Ok(Err(timeout())),
        };
        // An earlier program may be to blame, so only a fresh process convicts this one.
        drop(process);
        if was_fresh { Ok(outcome) } else { self.run(job, is_suspect) }
    }
}

impl Tester for Sandbox {
    type Error = SandboxError;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, SandboxError> {
        self.check(request)
    }
}

fn ran_out_of_memory(report: &Report) -> bool {
    report.failure.as_ref().is_some_and(|failure| failure.error_type == "MemoryError")
}

fn timeout() -> Failure {
    let seconds = CPU_TIME.as_secs();
    Failure::new("TimeoutError", format!("the program ran for more than {seconds} seconds"))
}

/// Rust's runtime says on standard error why it aborts.
fn cause_of_death(last_words: &str) -> Failure {
    if last_words.contains("memory allocation") || last_words.contains("capacity overflow") {
        Failure::new("MemoryError", format!("the program needs more than {MEMORY_MB} MB"))
    } else if last_words.contains("overflowed its stack") {
        Failure::new("RecursionError", "the program nests or recurses too deeply")
    } else {
        Failure::new("SystemError", "the program crashed the interpreter")
    }
}

enum Lost {
    Hung,
    /// With what it wrote to standard error.
    Died(String),
}

struct Process {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
    tests: u32,
}

impl Process {
    fn start(library: &[String]) -> Result<Self, SandboxError> {
        let mut process = Self::spawn().map_err(|error| SandboxError::Start(error.to_string()))?;
        match process.ask::<()>(&library) {
            Ok(reply) => reply.map(|()| process).map_err(SandboxError::Unit),
            Err(Lost::Hung) => Err(SandboxError::Start("it does not answer".to_owned())),
            Err(Lost::Died(last_words)) => Err(SandboxError::Start(last_words)),
        }
    }

    fn spawn() -> io::Result<Self> {
        let mut child = Command::new(own_binary()?)
            .arg(SUBCOMMAND)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (Some(requests), Some(output)) = (child.stdin.take(), child.stdout.take()) else {
            unreachable!("both were piped above");
        };
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Ok(Self { child, requests, replies, tests: 0 })
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &impl Serialize) -> Result<Reply<T>, Lost> {
        if send(&mut self.requests, message).is_err() {
            return Err(self.died());
        }
        match self.replies.recv_timeout(PATIENCE) {
            Ok(line) => serde_json::from_str(&line).map_err(|_| self.died()),
            Err(RecvTimeoutError::Timeout) => Err(Lost::Hung),
            Err(RecvTimeoutError::Disconnected) => Err(self.died()),
        }
    }

    fn died(&mut self) -> Lost {
        self.stop();
        let mut last_words = String::new();
        if let Some(mut errors) = self.child.stderr.take() {
            // Without them the cause is reported as unknown.
            let _ = errors.read_to_string(&mut last_words);
        }
        Lost::Died(last_words.trim().to_owned())
    }

    fn stop(&mut self) {
        // Both fail only if the child is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// On Linux this is the running binary even if the file is replaced during a long training run.
fn own_binary() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)?;
    pipe.flush()
}

/// The child's side. It ends when its input closes, even in the middle of an endless test, so
/// that it never outlives its parent.
pub fn serve() -> anyhow::Result<()> {
    #[cfg(unix)]
    for (resource, limit) in
        [(rlimit::Resource::DATA, MEMORY_MB << 20), (rlimit::Resource::CORE, 0)]
    {
        let limit = limit.min(resource.get_hard()?);
        resource.set(limit, limit)?;
    }
    let (sender, lines) = mpsc::channel();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        // The main thread is blocked on its input, so a failure here must end the process.
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| answer(&lines)));
        if let Ok(Err(error)) = outcome {
            eprintln!("{error:#}");
        }
        std::process::exit(2);
    })?;
    for line in io::stdin().lines() {
        sender.send(line?)?;
    }
    Ok(())
}

fn answer(lines: &Receiver<String>) -> anyhow::Result<()> {
    let library: Vec<String> = serde_json::from_str(&lines.recv()?)?;
    let unit = TestUnit::new(&library).and_then(|unit| Ok(unit.host().warm_up().map(|()| unit)?));
    send(&mut io::stdout(), &unit.as_ref().map(|_| ()).map_err(ToString::to_string))?;
    let mut unit = unit?;
    let started = watch()?;
    let set = |time| *started.lock().unwrap_or_else(PoisonError::into_inner) = time;
    for line in lines {
        set(Some(ProcessTime::try_now()?));
        match serde_json::from_str(&line)? {
            Job::Test(request) => {
                send(&mut io::stdout(), &unit.check(&request).map_err(|error| error.to_string()))?;
            }
            Job::Examples(request) => {
                let report = unit.check_examples(&request);
                send(&mut io::stdout(), &report.map_err(|error| error.to_string()))?;
            }
            Job::Scenes(request) => {
                send(&mut io::stdout(), &unit.scenes(&request).map_err(|error| error.to_string()))?;
            }
            Job::Replay(line) => {
                let replayed = parse(&line).map(|games| replay::replay(unit.host(), &games));
                send(&mut io::stdout(), &replayed)?;
            }
        }
        set(None);
    }
    Ok(())
}

/// Ends this process once a job has had its [`CPU_TIME`]. The cell holds the running job's start.
fn watch() -> io::Result<Arc<Mutex<Option<ProcessTime>>>> {
    let started = Arc::new(Mutex::new(None::<ProcessTime>));
    let watched = started.clone();
    thread::Builder::new().spawn(move || {
        let start = || *watched.lock().unwrap_or_else(PoisonError::into_inner);
        while start().is_none_or(|start| start.elapsed() < CPU_TIME) {
            thread::sleep(WATCH_INTERVAL);
        }
        eprintln!("{OUT_OF_TIME}");
        std::process::exit(2);
    })?;
    Ok(started)
}

fn parse(line: &str) -> Reply<Recording> {
    Recording::parse(line.trim_end()).map_err(|error| {
        format!("it is not a recording: {}", error.to_string().replace(" line 1 ", " "))
    })
}
