//! The test unit in a child process, which ends and is started again when a program exhausts its
//! time or its memory. The two sides exchange lines of JSON.

mod child;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use card::Card;
use conformance::{Recording, Replayed};
use messages::Menu;
use repair::Tester;
use report::scene::{Parting, PartingRequest, Scene, SceneRequest};
use report::{Failure, Report, TestRequest};
use rules::Design;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::child::serve;

/// The hidden subcommand that runs [`serve`].
const SUBCOMMAND: &str = "tester-process";
const MEMORY_MB: u64 = 512;
/// Step budgets stop most endless programs. This is for those stuck inside one operation. It counts
/// the CPU time of one job, so neither a busy machine nor the start-up uses any of it.
const CPU_TIME: Duration = Duration::from_secs(2);
/// What the child writes to standard error when a job has had its time.
const OUT_OF_TIME: &str = "out of CPU time";
/// After so long without even its pulse, a child is taken to have been stopped.
const SILENCE: Duration = Duration::from_secs(5);
/// For a child that runs, and yet neither answers nor uses its time.
const PATIENCE: Duration = Duration::from_secs(120);
/// Bounds the garbage that earlier programs can leave in one process.
const TESTS_PER_PROCESS: u32 = 2000;

#[derive(Serialize, Deserialize)]
enum Job {
    Test(Box<TestRequest>),
    Examples(Box<TestRequest>),
    Scenes(Box<SceneRequest>),
    Part(Box<PartingRequest>),
    Menus(String),
    Design(String),
    ShowsEveryAbility(Box<Card>, String),
    /// A line of a file of recorded games.
    Replay(String),
}

/// The child's answer: to the library that it starts with, and then to each job.
type Reply<T> = Result<T, String>;

#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("cannot start the tester's process: {0}")]
    Start(String),
    #[error("the tester's process has stopped answering, and so has another in its place")]
    Silent,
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
        self.ask(&Job::Scenes(request))
    }

    pub fn part(&mut self, request: PartingRequest) -> Result<Option<Parting>, SandboxError> {
        self.ask(&Job::Part(Box::new(request)))
    }

    /// A program as data, or why whole games cannot play it.
    pub fn design(&mut self, program: String) -> Result<Result<Design, String>, SandboxError> {
        let design = self.run(&Job::Design(program), |_| false)?;
        Ok(design.unwrap_or_else(|failure| Err(format!("the program does not load ({failure})"))))
    }

    pub fn menus(&mut self, program: String) -> Result<Vec<Menu>, SandboxError> {
        self.ask(&Job::Menus(program))
    }

    pub fn shows_every_ability(
        &mut self,
        card: &Card,
        program: &str,
    ) -> Result<bool, SandboxError> {
        self.ask(&Job::ShowsEveryAbility(Box::new(card.clone()), program.to_owned()))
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

    /// For a job that is no test, so that a program which ends the process is an error.
    fn ask<T: DeserializeOwned>(&mut self, job: &Job) -> Result<T, SandboxError> {
        self.run(job, |_| false)?.map_err(|failure| SandboxError::Unit(failure.message))
    }

    /// The job's result, or why it ended the process. A result that `is_suspect` spoils it too.
    fn run<T: DeserializeOwned>(
        &mut self,
        job: &Job,
        is_suspect: fn(&T) -> bool,
    ) -> Result<Result<T, Failure>, SandboxError> {
        let is_new = self.process.is_none();
        let mut process = self.take_process()?;
        let was_fresh = process.tests == 0;
        process.tests += 1;
        let outcome = match process.ask::<T>(job) {
            Ok(Ok(result)) if is_suspect(&result) => Ok(result),
            Ok(reply) => {
                self.process = Some(process).filter(|process| process.tests < TESTS_PER_PROCESS);
                return reply.map(Ok).map_err(SandboxError::Unit);
            }
            // It was stopped, or killed while it was idle. No program is to blame for that.
            Err(Lost::Silent) if is_new => return Err(SandboxError::Silent),
            Err(Lost::Silent) => return self.run(job, is_suspect),
            Err(Lost::Died(last_words)) if last_words.is_empty() && !is_new => {
                return self.run(job, is_suspect);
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
    Silent,
    /// With what it wrote to standard error.
    Died(String),
}

struct Process {
    child: Child,
    requests: Sender<Vec<u8>>,
    replies: Receiver<String>,
    tests: u32,
}

impl Process {
    fn start(library: &[String]) -> Result<Self, SandboxError> {
        let mut process = Self::spawn().map_err(|error| SandboxError::Start(error.to_string()))?;
        match process.ask::<()>(&library) {
            Ok(reply) => reply.map(|()| process).map_err(SandboxError::Unit),
            Err(Lost::Hung | Lost::Silent) => {
                Err(SandboxError::Start("it does not answer".to_owned()))
            }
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
        let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) else {
            unreachable!("both were piped above");
        };
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        // A write would wait for ever on a child that is stopped.
        let (requests, lines) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || lines.iter().try_for_each(|line| input.write_all(&line)));
        Ok(Self { child, requests, replies, tests: 0 })
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &impl Serialize) -> Result<Reply<T>, Lost> {
        let mut line = Vec::new();
        if send(&mut line, message).is_err() || self.requests.send(line).is_err() {
            return Err(self.died());
        }
        let asked = Instant::now();
        loop {
            return match self.replies.recv_timeout(SILENCE) {
                Ok(line) if line.is_empty() && asked.elapsed() < PATIENCE => continue,
                Ok(line) if line.is_empty() => Err(Lost::Hung),
                Ok(line) => serde_json::from_str(&line).map_err(|_| self.died()),
                Err(RecvTimeoutError::Timeout) => Err(Lost::Silent),
                Err(RecvTimeoutError::Disconnected) => Err(self.died()),
            };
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

fn parse(line: &str) -> Reply<Recording> {
    Recording::parse(line.trim_end()).map_err(|error| {
        format!("it is not a recording: {}", error.to_string().replace(" line 1 ", " "))
    })
}
