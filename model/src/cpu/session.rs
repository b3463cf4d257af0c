//! What inference keeps from one use to the next: its memory, and the cards that it has read.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use matrix::Matrix;

use super::pass::{Arithmetic, Parameters, Pass, Workspace};
use super::rows::Rows;
use crate::description::Sequence;
use crate::features::{Prompt, Word};

/// Enough for the cards whose rounds are under way at one time.
const KEPT_CARDS: usize = 8;

/// A card, and the matrices of each cache that its reading fills.
struct Reading {
    card: Vec<Word>,
    caches: Vec<(usize, Matrix)>,
}

#[derive(Default)]
pub(super) struct Session {
    /// Those that no pass is using.
    workspaces: Mutex<Vec<Workspace>>,
    /// Newest first.
    readings: Mutex<VecDeque<Arc<Reading>>>,
}

impl fmt::Debug for Session {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Session").finish_non_exhaustive()
    }
}

impl Session {
    /// A pass that has read the prompt. With `may_recall`, a recent card is not read again.
    pub fn begin<'a>(
        &self,
        parameters: &'a Parameters,
        prompt: &Prompt,
        may_recall: bool,
    ) -> Pass<'a> {
        let workspace = lock(&self.workspaces).pop().unwrap_or_default();
        let mut pass = Pass::new(parameters, workspace, Arithmetic::Quick);
        let rows = Rows::of_texts([&prompt.card[..]].into_iter());
        let known = lock(&self.readings).iter().find(|it| it.card == prompt.card).cloned();
        match known.filter(|_| may_recall) {
            Some(reading) => {
                pass.declare(Sequence::Card, &rows);
                for (cache, matrix) in &reading.caches {
                    let shape = [matrix.height(), matrix.width()];
                    let value =
                        pass.tape().constant(shape, |row, to| to.copy_from_slice(matrix.row(row)));
                    pass.caches[*cache].push(value);
                }
            }
            None => {
                pass.run(Sequence::Card, &rows);
                self.keep(&prompt.card, &pass);
            }
        }
        pass.read_feedback(&[prompt]);
        pass
    }

    pub fn end(&self, pass: &mut Pass) {
        lock(&self.workspaces).push(std::mem::take(&mut pass.workspace));
    }

    /// The pass has read only the card.
    fn keep(&self, card: &[Word], pass: &Pass) {
        let caches = pass.caches.iter().enumerate().flat_map(|(cache, values)| {
            values.iter().map(move |&value| (cache, pass.workspace.tape.get(value).clone()))
        });
        let reading = Arc::new(Reading { card: card.to_vec(), caches: caches.collect() });
        let mut readings = lock(&self.readings);
        readings.retain(|older| older.card != card);
        readings.push_front(reading);
        readings.truncate(KEPT_CARDS);
    }
}

/// Neither list is ever left half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
