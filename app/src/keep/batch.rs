//! Running many of My cards, one after another, on the workbench's own model and tester.

use leptos::prelude::*;
use ui::{Phase, Start};

use super::storage::Key;
use super::{Keep, Pane, watch};

#[derive(Clone, Default)]
pub struct Batch {
    /// The next is last.
    waiting: Vec<Key>,
    pub is_running: bool,
    pub total: usize,
    pub done: usize,
    pub passed: usize,
}

impl Keep {
    /// Runs the listed cards that are finished. One with an edit has that tested.
    pub(super) fn run_listed(self) {
        let finished = self.listed().into_iter().filter(|entry| entry.record.finished().is_some());
        let waiting: Vec<_> = finished.rev().map(|entry| entry.key).collect();
        self.batch.set(Batch {
            total: waiting.len(),
            waiting,
            is_running: true,
            ..Batch::default()
        });
        self.run_next();
    }

    fn run_next(self) {
        let mut batch = self.batch.write();
        while let Some(key) = batch.waiting.pop() {
            // It may have been revised or deleted since it joined the queue.
            if let Some(entry) = self.shelf.get(&key).or_else(|| self.shelf.rival(&key)) {
                self.turn_to(Some(entry.key), &entry.record);
                let start = entry.record.program.clone().map_or(Start::Card, Start::Test);
                if self.state.begin(start).is_ok() {
                    return;
                }
            }
            batch.total -= 1;
        }
        batch.is_running = false;
    }

    pub(super) fn stop_batch(self) {
        if self.batch.read_untracked().is_running {
            self.batch.write().is_running = false;
            self.state.runner.stop();
        }
    }

    pub(super) fn drive_batches(self) {
        watch(Box::new(move || {
            let (phase, pane) = (self.state.runner.run.phase.get(), self.pane.get());
            if !self.batch.read_untracked().is_running {
                return;
            }
            untrack(|| match phase {
                // The form is the user's again.
                _ if pane != Some(Pane::Cards) => self.stop_batch(),
                Phase::Writing | Phase::Testing => {}
                Phase::Ended { verdict, .. } => {
                    self.save_changes();
                    self.batch.update(|batch| {
                        batch.done += 1;
                        batch.passed += usize::from(verdict.passed());
                    });
                    self.run_next();
                }
                // The workbench says what went wrong.
                Phase::Interrupted => self.pane.set(None),
                Phase::Idle | Phase::Stopped => self.stop_batch(),
            });
        }));
    }
}
