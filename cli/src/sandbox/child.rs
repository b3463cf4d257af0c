//! The child's side: it answers jobs, within its limits.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use serde::Serialize;
use wasm_tester::TestUnit;

use super::{CPU_TIME, Job, OUT_OF_TIME, parse, send};

/// RustPython parses and calls recursively. The stack counts towards the memory cap.
const STACK_BYTES: usize = 64 << 20;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);
/// The child writes an empty line this often, to show that it is running.
const PULSE: Duration = Duration::from_millis(500);

/// It ends when its input closes, even in the middle of an endless test, so
/// that it never outlives its parent.
pub fn serve() -> anyhow::Result<()> {
    platform::limit_this_process(super::MEMORY_MB << 20)?;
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
    let started = watch()?;
    let library: Vec<String> = serde_json::from_str(&lines.recv()?)?;
    let unit = TestUnit::new(&library).and_then(|unit| Ok(unit.host().warm_up().map(|()| unit)?));
    send(&mut io::stdout(), &unit.as_ref().map(|_| ()).map_err(ToString::to_string))?;
    let mut unit = unit?;
    let set = |time| *started.lock().unwrap_or_else(PoisonError::into_inner) = time;
    for line in lines {
        set(Some(ProcessTime::try_now()?));
        match serde_json::from_str(&line)? {
            Job::Test(request) => reply(unit.check(&request))?,
            Job::Examples(request) => reply(unit.check_examples(&request))?,
            Job::Scenes(request) => reply(unit.scenes(&request))?,
            Job::Part(request) => reply(Ok(unit.part(&request)))?,
            Job::Design(program) => reply(Ok(unit.design(&program)))?,
            Job::Menus(program) => reply(unit.menus(&program))?,
            Job::ShowsEveryAbility(card, code) => reply(unit.shows_every_ability(&card, &code))?,
            Job::Replay(line) => {
                let replayed = parse(&line).map(|games| conformance::replay(unit.host(), &games));
                send(&mut io::stdout(), &replayed)?;
            }
        }
        set(None);
    }
    Ok(())
}

fn reply(result: Result<impl Serialize, wasm_tester::Error>) -> io::Result<()> {
    send(&mut io::stdout(), &result.map_err(|error| error.to_string()))
}

/// Gives the [`PULSE`], and ends this process once a job has had its [`CPU_TIME`]. The cell holds
/// the running job's start.
fn watch() -> io::Result<Arc<Mutex<Option<ProcessTime>>>> {
    let started = Arc::new(Mutex::new(None::<ProcessTime>));
    let watched = started.clone();
    thread::Builder::new().spawn(move || {
        let start = || *watched.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pulse = Instant::now();
        while start().is_none_or(|start| start.elapsed() < CPU_TIME) {
            thread::sleep(WATCH_INTERVAL);
            if pulse.elapsed() >= PULSE {
                pulse = Instant::now();
                // It fails only if the parent has gone, and then the input closes too.
                writeln!(io::stdout()).ok();
            }
        }
        eprintln!("{OUT_OF_TIME}");
        std::process::exit(2);
    })?;
    Ok(started)
}
