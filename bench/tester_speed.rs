//! The native half of `cargo xtask bench`, which says what each part needs.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use conformance::{Recording, replay};
use cpu_time::ProcessTime;
use flate2::read::MultiGzDecoder;
use python_host::Host;
use report::TestRequest;
use serde::Deserialize;
use training::benchmark::Benchmark;
use wasm_tester::TestUnit;

/// How many times Hearthbreaker's speed the simulator must reach.
const FLOOR: f64 = 5.0;

#[derive(Parser)]
enum Part {
    /// Replays each file's games on the simulator, and then on Hearthbreaker
    Replay { data: PathBuf, recorder: PathBuf, hearthbreaker: PathBuf, files: Vec<PathBuf> },
    /// Times passing tests, and writes their requests for the browser to repeat
    Tests { data: PathBuf, requests: PathBuf },
}

/// What `record.py time` prints.
#[derive(Deserialize)]
struct Timing {
    games: usize,
    cpu_seconds: f64,
}

fn main() -> Result<()> {
    match Part::parse() {
        Part::Replay { data, recorder, hearthbreaker, files } => {
            let host = Host::new(&Benchmark::load(&data)?.programs());
            host.warm_up()?;
            let mut slowest = f64::INFINITY;
            for file in &files {
                let name = file.file_name().unwrap_or_default().display();
                let ours = simulator(&host, file).with_context(|| name.to_string())?;
                let theirs = cpython(&recorder, &hearthbreaker, file)?;
                ensure!(ours.games == theirs.games, "{name}: the two replayed different games");
                let (games, ratio) = (ours.games, theirs.cpu_seconds / ours.cpu_seconds);
                println!(
                    "{name}: {games} games in {:.2} s, Hearthbreaker {:.2} s: {ratio:.1} times as fast",
                    ours.cpu_seconds, theirs.cpu_seconds
                );
                slowest = slowest.min(ratio);
            }
            ensure!(slowest >= FLOOR, "the floor is {FLOOR} times");
            Ok(())
        }
        Part::Tests { data, requests } => tests(&Benchmark::load(&data)?, &requests),
    }
}

/// Like `record.py`, this leaves out reading the file. Unlike it, it counts compiling each
/// program and checking each state against the recording.
fn simulator(host: &Host, file: &Path) -> Result<Timing> {
    let (mut games, mut time) = (0, Duration::ZERO);
    for line in BufReader::new(MultiGzDecoder::new(File::open(file)?)).lines() {
        let recording = Recording::parse(&line?)?;
        let start = ProcessTime::now();
        let replayed = replay(host, &recording);
        time += start.elapsed();
        // A game that stopped early would flatter the figure.
        ensure!(replayed.differences.is_empty(), "{}", replayed.differences.join("\n"));
        games += replayed.games;
    }
    Ok(Timing { games, cpu_seconds: time.as_secs_f64() })
}

fn cpython(recorder: &Path, hearthbreaker: &Path, file: &Path) -> Result<Timing> {
    let mut python = Command::new("python3");
    python.arg(recorder).args(["time", "--snapshots", "--hearthbreaker"]);
    let output = python.args([hearthbreaker, file]).output().context("cannot start python3")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Only a passing test plays every battle. As on the page, there is no library.
fn tests(benchmark: &Benchmark, out: &Path) -> Result<()> {
    let mut unit = TestUnit::new(&[])?;
    let mut passing = Vec::new();
    for (kind, has_reference) in [("with a reference", true), ("without one", false)] {
        let mut times = Vec::new();
        for row in benchmark.rows() {
            let reference = has_reference.then(|| row.program.clone());
            let (card, program) = (row.card.clone(), row.program.clone());
            let request = TestRequest { card, program, reference, seed: 0 };
            let start = ProcessTime::now();
            if unit.check(&request).is_ok_and(|report| report.verdict.is_faultless()) {
                times.push(start.elapsed());
                passing.push(request);
            }
        }
        times.sort();
        let median = times.get(times.len() / 2).context("no test passed")?;
        println!("natively, {kind}: median {median:.1?} of {} passing tests", times.len());
    }
    fs::write(out, serde_json::to_vec(&passing)?).with_context(|| out.display().to_string())
}
