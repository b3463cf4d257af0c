//! A list of checks, with a summary at its end.

use std::time::Instant;

use anyhow::{Result, ensure};

/// Goes on after a failure, so that one run shows them all.
#[derive(Default)]
pub struct Steps {
    summary: Vec<String>,
    failures: usize,
}

impl Steps {
    pub fn run(&mut self, name: &str, step: impl FnOnce() -> Result<()>) -> bool {
        eprintln!("\n== {name}");
        let start = Instant::now();
        let passed = step().inspect_err(|error| eprintln!("error: {error:#}")).is_ok();
        let result = if passed { "ok" } else { "FAILED" };
        self.summary.push(format!("{name:<16}{result:<8}{:>5} s", start.elapsed().as_secs()));
        self.failures += usize::from(!passed);
        passed
    }

    pub fn finish(self) -> Result<()> {
        println!("\n{}", self.summary.join("\n"));
        ensure!(self.failures == 0, "{} of {} steps failed", self.failures, self.summary.len());
        Ok(())
    }
}
