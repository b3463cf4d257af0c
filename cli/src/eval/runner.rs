//! Runs one system on every card, on several threads, each with a tester's process of its own.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Result, anyhow};
use evaluation::{Case, Trial, bad_reference};
use futures::executor::block_on;
use indicatif::ProgressBar;
use repair::{Generator, Policy, Protocol, Tester};
use report::{Report, TestRequest};

use crate::sandbox::{Sandbox, SandboxError};

/// A tester for which a bad reference fails its card, and not the whole run.
pub struct Judge(pub Sandbox);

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

pub struct Runner {
    judges: Vec<Judge>,
}

impl Runner {
    pub fn new(library: &[String], threads: usize) -> Self {
        Self { judges: (0..threads).map(|_| Judge(Sandbox::new(library.to_vec()))).collect() }
    }

    /// A trial for each case. `on_trial` receives them in order, as they come.
    pub fn run<G: Generator + Clone + Send>(
        &mut self,
        (cases, protocol): (&[Case], Protocol),
        generator: &G,
        policy: &Policy,
        bar: &ProgressBar,
        on_trial: impl FnMut(usize, &Trial) -> Result<()>,
    ) -> Result<Vec<Trial>> {
        let work = |index: usize, generator: &mut G, judge: &mut Judge| {
            let trial = Trial::run(&cases[index], protocol, policy, generator, judge);
            block_on(trial).map_err(|error| anyhow!("{}: {error}", cases[index].card.name))
        };
        block_on(generator.expect(&cases.iter().map(|case| case.card.clone()).collect::<Vec<_>>()));
        self.each(cases.len(), generator, bar, work, on_trial)
    }

    /// The result of `work` for each index. `on_result` receives them in order, as they come.
    pub fn each<G: Clone + Send, T: Send>(
        &mut self,
        count: usize,
        generator: &G,
        bar: &ProgressBar,
        work: impl Fn(usize, &mut G, &mut Judge) -> Result<T> + Sync,
        mut on_result: impl FnMut(usize, &T) -> Result<()>,
    ) -> Result<Vec<T>> {
        let (next, work) = (&AtomicUsize::new(0), &work);
        thread::scope(|scope| {
            // Returning early drops the receiver, which stops each thread after its present card.
            let (sender, finished) = mpsc::channel();
            for judge in self.judges.iter_mut().take(count) {
                let (mut generator, sender) = (generator.clone(), sender.clone());
                scope.spawn(move || {
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        if index >= count
                            || sender.send((index, work(index, &mut generator, judge))).is_err()
                        {
                            break;
                        }
                    }
                });
            }
            drop(sender);

            let (mut results, mut early) = (Vec::new(), BTreeMap::new());
            for (index, result) in finished {
                early.insert(index, result?);
                bar.inc(1);
                while let Some(result) = early.remove(&results.len()) {
                    bar.suspend(|| on_result(results.len(), &result))?;
                    results.push(result);
                }
            }
            Ok(results)
        })
    }
}
