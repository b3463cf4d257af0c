//! What the workbench knows, and the actions that change it.

use card::example::Example;
use card::{Card, FieldError, Fields};
use leptos::prelude::*;
use repair::messages::BackendChoice;
use ui::{Runner, Start};

/// The user's work on one card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    pub fields: Fields,
    pub examples: Vec<Example>,
    /// Their own version of the program.
    pub edit: Option<String>,
}

impl From<&Card> for Work {
    fn from(card: &Card) -> Self {
        Self { fields: card.into(), examples: card.examples.clone(), edit: None }
    }
}

#[derive(Clone, Copy)]
pub struct State {
    pub runner: Runner,
    /// The parts of the open [`Work`].
    pub fields: RwSignal<Fields>,
    pub examples: RwSignal<Vec<Example>>,
    pub edit: RwSignal<Option<String>>,
    /// Whether the last start was refused. Errors show only then, not while a card is half typed.
    pub refused: RwSignal<bool>,
}

impl State {
    pub fn new(choice: BackendChoice) -> Self {
        let state = Self {
            runner: Runner::new(choice),
            fields: RwSignal::default(),
            examples: RwSignal::default(),
            edit: RwSignal::default(),
            refused: RwSignal::default(),
        };
        state.open(ui::gallery::cards().first().map(Work::from).unwrap_or_default());
        state
    }

    /// Turns to another card.
    pub fn open(self, work: Work) {
        self.runner.clear();
        self.refused.set(false);
        self.fields.set(work.fields);
        self.examples.set(work.examples);
        self.edit.set(work.edit);
    }

    /// The form's card, with its examples.
    pub fn card(self) -> Result<Card, FieldError> {
        Ok(Card { examples: self.examples.get(), ..self.fields.read().validate()? })
    }

    /// The program on show: the user's edit, the chosen round's, or the one being written.
    pub fn program(self) -> String {
        let run = self.runner.run;
        let chosen = || Some(run.rounds.read().get(run.chosen.get()?)?.code.clone());
        self.edit.get().or_else(chosen).unwrap_or_else(|| run.draft.get())
    }

    /// Starts a run on the form's card, unless that is invalid.
    pub fn begin(self, start: Start) -> Result<(), FieldError> {
        let card = untrack(|| self.card());
        self.refused.set(card.is_err());
        self.runner.begin(card?, start);
        Ok(())
    }
}
