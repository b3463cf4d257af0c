//! The benchmarks of the simulator and the test unit.

use std::process::Command;

use anyhow::Result;

use super::setup::{Bench, folder};
use crate::process;

const NATIVE: &str = "tester_speed";

pub fn replay(bench: &Bench) -> Result<()> {
    let recordings = folder(&bench.args.recordings, "--recordings")?;
    let mut native = bench.example(NATIVE);
    native.arg("replay").args([folder(&bench.args.data, "--data")?, recordings.join("record.py")]);
    native.arg(folder(&bench.args.hearthbreaker, "--hearthbreaker")?);
    let files = ["cards.jsonl.gz", "mixed.jsonl.gz"].map(|name| recordings.join(name));
    process::run(native.args(files))
}

pub fn tests(bench: &Bench) -> Result<()> {
    let data = folder(&bench.args.data, "--data")?;
    let requests = bench.scratch()?.join("requests.json");
    process::run(bench.example(NATIVE).arg("tests").args([&data, &requests]))?;
    process::run(browser(bench)?.arg("tests").arg(&requests))
}

pub fn hazards(bench: &Bench) -> Result<()> {
    process::run(browser(bench)?.arg("hazards").env("CODEGEN_TEST_BINARY", bench.binary()?))
}

fn browser(bench: &Bench) -> Result<Command> {
    bench.script("tests/browser/bench.js")
}
