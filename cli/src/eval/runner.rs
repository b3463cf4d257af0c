//! Runs one system on every card, on several threads, each with a tester's process of its own.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Result, anyhow};
use evaluation::{Case, Trial, bad_reference};
use futures::executor::block_on;
use indicatif::ProgressBar;
use repair::{Generator, Policy, Protocol, Report, TestRequest, Tester};

use crate::sandbox::{Sandbox, SandboxError};

/// A tester for which a bad reference fails its card, and not the whole run.
struct Judge(Sandbox);

impl Tester for Judge {
    type Error = SandboxError;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, SandboxError> {
        match self.0.check(request) {
            Err(SandboxError::Unit(cause)) if request.reference.is_some() => {
                Ok(bad_reference(cause))
            }
            result => result,
        }
    }
}

pub struct Runner<'a> {
    cases: &'a [Case],
    protocol: Protocol,
    judges: Vec<Judge>,
}

impl<'a> Runner<'a> {
    pub fn new(cases: &'a [Case], protocol: Protocol, library: &[String], threads: usize) -> Self {
        let judges = (0..threads.min(cases.len())).map(|_| Judge(Sandbox::new(library.to_vec())));
        Self { cases, protocol, judges: judges.collect() }
    }

    /// A trial for each case. `on_trial` receives them in order, as they come.
    pub fn run<G: Generator + Clone + Send>(
        &mut self,
        generator: &G,
        policy: &Policy,
        bar: &ProgressBar,
        mut on_trial: impl FnMut(usize, &Trial) -> Result<()>,
    ) -> Result<Vec<Trial>> {
        let (cases, protocol, next) = (self.cases, self.protocol, &AtomicUsize::new(0));
        thread::scope(|scope| {
            // Returning early drops the receiver, which stops each thread after its present card.
            let (sender, finished) = mpsc::channel();
            for judge in &mut self.judges {
                let (mut generator, sender) = (generator.clone(), sender.clone());
                scope.spawn(move || {
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let Some(case) = cases.get(index) else { break };
                        let trial = Trial::run(case, protocol, policy, &mut generator, judge);
                        let trial = block_on(trial).map_err(|e| anyhow!("{}: {e}", case.card.name));
                        if sender.send((index, trial)).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);

            let (mut trials, mut early) = (Vec::new(), BTreeMap::new());
            for (index, trial) in finished {
                early.insert(index, trial?);
                bar.inc(1);
                while let Some(trial) = early.remove(&trials.len()) {
                    bar.suspend(|| on_trial(trials.len(), &trial))?;
                    trials.push(trial);
                }
            }
            Ok(trials)
        })
    }
}
