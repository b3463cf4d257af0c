//! Running many of My cards, one after another, on the workbench's own model and tester.

use leptos::prelude::*;
use report::Verdict;
use ui::effect;
use ui::{Phase, Start};

use super::record::Record;
use super::state::{Batch, Keep, Pane};

/// An edit is only tested. A program that may be right is tested before the model is asked.
fn start_for(record: &Record) -> Start {
    if let Some(edit) = record.edit() {
        return Start::Test(edit.clone());
    }
    let mut programs = record.last.iter().chain(&record.generated);
    match programs.find(|it| !it.is_edit && it.is_worth_keeping() && it.fits(&record.card)) {
        Some(kept) => Start::Repair(kept.program_for(&record.card)),
        None => Start::Card,
    }
}

impl Keep {
    /// Runs the listed cards that are finished.
    pub fn run_listed(self) {
        let finished = self.listed().into_iter().filter(|entry| entry.record.finished().is_some());
        let finished: Vec<_> = finished.collect();
        let unwritten = finished.iter().filter(|entry| start_for(&entry.record) == Start::Card);
        self.state.runner.expect(unwritten.filter_map(|entry| entry.record.finished()).collect());
        let waiting: Vec<_> = finished.into_iter().rev().map(|entry| entry.key).collect();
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
            if let Some(entry) = self.shelf.latest(&key).filter(|entry| !entry.is_in_bin()) {
                self.turn_to(Some(entry.key), &entry.record);
                if self.state.begin(start_for(&entry.record)).is_ok() {
                    return;
                }
            }
            batch.total -= 1;
        }
        batch.is_running = false;
    }

    pub fn stop_batch(self) {
        if self.batch.read_untracked().is_running {
            self.batch.write().is_running = false;
            self.state.runner.stop();
        }
    }

    pub fn drive_batches(self) {
        effect(move || {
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
                        batch.unsure += usize::from(verdict == Verdict::Unsure);
                    });
                    self.run_next();
                }
                // The workbench says what went wrong.
                Phase::Interrupted => self.pane.set(None),
                Phase::Idle | Phase::Stopped => self.stop_batch(),
            });
        });
    }
}
