//! What the workbench knows, and the actions that change it.

use card::example::Example;
use card::{Card, FieldError, Fields};
use leptos::prelude::*;
use messages::BackendChoice;
use messages::inspection::UnknownWord;
use ui::play::NewGame;
use ui::{Runner, Start};

use crate::fair::prices::Prices;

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

/// The words of a text that the model does not know.
#[derive(Clone, Debug, Default)]
pub struct UnknownWords {
    pub text: String,
    pub words: Vec<UnknownWord>,
}

/// What passes between the workbench and the Play view.
#[derive(Clone, Copy, Default)]
pub struct PlayLink {
    /// A [`ui::play::WorkbenchStatus`] and a [`ui::play::PlayRequest`], as JSON.
    pub for_play: RwSignal<String>,
    pub from_play: RwSignal<String>,
    /// The latest, after its number.
    pub new_game: RwSignal<Option<(u32, NewGame)>>,
}

/// The id of a field's control in the form.
pub fn control_id(field: &str) -> String {
    format!("card-{field}")
}

#[derive(Clone, Copy)]
pub struct State {
    pub runner: Runner,
    /// The parts of the open [`Work`].
    pub fields: RwSignal<Fields>,
    pub examples: RwSignal<Vec<Example>>,
    pub edit: RwSignal<Option<String>>,
    /// How many cards have been opened, which tells a turn to another card from a change to this.
    pub opened: RwSignal<usize>,
    /// Whether the edit is on show. A run only ever moves it out of sight.
    pub editing: RwSignal<bool>,
    /// The edit that was last discarded, while that can be undone.
    pub discarded: RwSignal<Option<String>>,
    /// Whether the run on show began with the edit.
    pub run_is_of_edit: RwSignal<bool>,
    /// For the form's text, or for what it was a moment ago.
    pub unknown: RwSignal<UnknownWords>,
    /// Whether the last start was refused. Errors show only then, not while a card is half typed.
    pub refused: RwSignal<bool>,
    pub play_link: PlayLink,
    pub prices: Prices,
}

impl State {
    pub fn new(choice: BackendChoice) -> Self {
        let state = Self {
            runner: Runner::unarmed(choice),
            fields: RwSignal::default(),
            examples: RwSignal::default(),
            edit: RwSignal::default(),
            opened: RwSignal::default(),
            editing: RwSignal::default(),
            discarded: RwSignal::default(),
            run_is_of_edit: RwSignal::default(),
            unknown: RwSignal::default(),
            refused: RwSignal::default(),
            play_link: PlayLink::default(),
            prices: Prices::default(),
        };
        state.open(ui::gallery::cards().first().map(Work::from).unwrap_or_default());
        state
    }

    /// Turns to another card.
    pub fn open(self, work: Work) {
        self.runner.clear();
        *self.opened.write() += 1;
        self.refused.set(false);
        self.fields.set(work.fields);
        self.examples.set(work.examples);
        self.editing.set(work.edit.is_some());
        self.discarded.set(None);
        self.edit.set(work.edit);
    }

    pub fn work(self) -> Work {
        Work { fields: self.fields.get(), examples: self.examples.get(), edit: self.edit.get() }
    }

    /// The form's card, with its examples.
    pub fn card(self) -> Result<Card, FieldError> {
        Ok(Card { examples: self.examples.get(), ..self.fields.read().validate()? })
    }

    /// The program on show: the user's edit, the chosen round's, or the one being written.
    pub fn program(self) -> String {
        let run = self.runner.run;
        let chosen = || Some(run.rounds.read().get(run.chosen.get()?)?.code.clone());
        let edit = self.editing.get().then(|| self.edit.get()).flatten();
        edit.or_else(chosen).unwrap_or_else(|| run.draft.get())
    }

    pub fn begin_edit(self, program: String) {
        self.discarded.set(None);
        self.edit.set(Some(program));
        self.editing.set(true);
    }

    pub fn discard_edit(self) {
        let is_test = matches!(*self.runner.run.start.read_untracked(), Start::Test(_));
        if is_test && self.run_is_of_edit.get_untracked() {
            self.runner.clear();
        }
        self.discarded.set(self.edit.get_untracked());
        self.edit.set(None);
        self.editing.set(false);
    }

    /// Starts a run on the form's card, unless that is invalid.
    pub fn begin(self, start: Start) -> Result<(), FieldError> {
        let card = untrack(|| self.card());
        self.refused.set(card.is_err());
        let card = card?;
        let is_of_edit = match &start {
            Start::Card => false,
            Start::Test(code) | Start::Repair(code) => {
                self.edit.read_untracked().as_ref() == Some(code)
            }
        };
        self.run_is_of_edit.set(is_of_edit);
        self.editing.set(is_of_edit && matches!(start, Start::Test(_)));
        self.runner.begin(card, start);
        Ok(())
    }

    /// Starts a run, or else moves the focus to the field that forbids it. True if it started.
    pub fn begin_or_point(self, start: Start) -> bool {
        self.begin(start).map_err(|error| ui::focus(&control_id(error.field))).is_ok()
    }
}
