//! Changing the card's examples. Each change tests the program on show again.

use card::example::{Example, MAX_EXAMPLES};
use leptos::prelude::*;
use report::scene::Answer;
use ui::Start;

use super::script::{flaw, script_of};
use super::session::{Change, FOCUS, Note, Session, ShownBattle};

/// [`Start::Test`], or [`Start::Repair`] if the model may go on from a failure.
pub type NextRun = fn(String) -> Start;

impl Session {
    /// Adds an example, or puts it in place of the one being edited.
    pub fn save(self, example: Example, next_run: NextRun) {
        if self.store(example) {
            self.test(self.program(), next_run);
        }
    }

    /// Takes the answer's program for the card's, and its outcome for an example.
    pub fn answer(self, answer: &Answer) {
        if self.store(answer.scene.example.clone()) {
            self.test(Some(answer.program.clone()), Start::Repair);
        }
    }

    /// False if it is refused.
    fn store(self, example: Example) -> bool {
        let edited = self.replaces.get_untracked();
        let mut all = self.state.examples.get_untracked();
        // Two outcomes of the same moves could not both hold, unless dice decide between them.
        let script = script_of(example.clone());
        let clashes = |known: &Example| {
            *known == example
                || !(known.random && example.random) && script_of(known.clone()) == script
        };
        let place = all.iter().position(|known| Some(known) == edited.as_ref());
        let rival = all.iter().position(clashes).filter(|_| place.is_none());
        let index = place.or(rival).unwrap_or(all.len());
        let excess = (index >= MAX_EXAMPLES).then(|| {
            format!("A card can have at most {MAX_EXAMPLES} examples. Remove one to add another.")
        });
        if let Some(reason) = flaw(&example).or(excess) {
            self.refuse(reason);
            return false;
        }
        match all.get_mut(index) {
            Some(known) => *known = example,
            None => all.push(example),
        }
        self.show(ShownBattle::Example(index));
        let how =
            if rival.is_some() { ", in place of one with the same board and moves" } else { "" };
        self.change(all, format!("Saved as example {}{how}.", index + 1));
        true
    }

    pub fn remove(self, index: usize) {
        let mut all = self.state.examples.get_untracked();
        if index < all.len() {
            all.remove(index);
            self.leave_examples();
            self.change(all, format!("Example {} is removed.", index + 1));
            self.test_if_current(self.program());
        }
    }

    /// Examples are also removed from a card that is being typed anew, which the program is not for.
    fn test_if_current(self, program: Option<String>) {
        let tested = self.state.runner.run.card.get_untracked();
        let card = untrack(|| self.state.card()).ok();
        if tested
            .zip(card)
            .is_some_and(|(then, now)| card::Card { examples: now.examples.clone(), ..then } == now)
        {
            self.test(program, Start::Test);
        }
    }

    fn change(self, after: Vec<Example>, words: String) {
        let (before, program) = (self.state.examples.get_untracked(), self.program());
        self.state.examples.set(after.clone());
        self.note.set(Some(Note::Changed(Change { words, before, after, program })));
        ui::focus(FOCUS);
    }

    /// Brings back the examples, and the program that was on show with them.
    pub fn undo(self) {
        if let Some(Note::Changed(Change { before, program, .. })) = self.note.get_untracked() {
            self.leave_examples();
            self.state.examples.set(before);
            self.note.set(None);
            ui::focus(FOCUS);
            self.test_if_current(program);
        }
    }

    /// Their numbers are about to change.
    fn leave_examples(self) {
        if matches!(self.shown.get_untracked(), ShownBattle::Example(_)) {
            self.shown.set(ShownBattle::Scene(0));
        }
    }

    pub fn repair(self) {
        self.note.set(Some(Note::Repair));
        ui::focus(FOCUS);
        self.test(self.program(), Start::Repair);
    }

    /// The program whose battles are on show.
    fn program(self) -> Option<String> {
        self.round.get_untracked().map(|round| round.program)
    }

    fn test(self, program: Option<String>, next_run: NextRun) {
        if let Some(program) = program {
            self.state.begin_or_point(next_run(program));
        }
    }
}
