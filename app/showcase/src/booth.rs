//! Who has the screen: the show, or a visitor.

use card::{Card, FieldError, Fields};
use leptos::prelude::*;
use messages::BackendChoice;
use ui::Runner;
use ui::TaskSlot;
use ui::gallery::{self, Entry};

use crate::display::Awake;
use crate::settings::Settings;
use crate::slide::Slide;

const VERDICT_MS: u32 = 4_500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Cycling,
    /// A visitor is filling in the form.
    Asking,
    /// The visitor's card is being run, or has been.
    Answering,
}

#[derive(Clone, Copy)]
pub struct Booth {
    pub runner: Runner,
    pub slide: Slide,
    pub mode: RwSignal<Mode>,
    /// The card on the screen, whoever's it is.
    pub fields: RwSignal<Fields>,
    /// How many of the show's own cards have come to a verdict.
    pub shown: RwSignal<usize>,
    /// Until the visitor is taken to have left.
    pub seconds_left: RwSignal<u32>,
    idle_seconds: u32,
    task: TaskSlot,
}

impl Booth {
    pub fn open(backend: BackendChoice, settings: Settings) -> Self {
        let booth = Self {
            runner: Runner::new(backend),
            slide: Slide::new(settings.speed),
            mode: RwSignal::new(Mode::Cycling),
            fields: RwSignal::default(),
            shown: RwSignal::default(),
            seconds_left: RwSignal::default(),
            idle_seconds: settings.idle_seconds,
            task: TaskSlot::default(),
        };
        booth.resume();
        booth
    }

    /// Clears whatever a visitor left, and goes on with the show.
    pub fn resume(self) {
        self.turn_to(Mode::Cycling);
        self.fields.set(Fields::default());
        self.task.start(async move {
            for card in playlist().iter().cycle().skip(self.shown.get_untracked()) {
                // For each card, as the browser takes it back whenever the tab is hidden.
                let _awake = Awake::request().await;
                self.fields.set(card.into());
                self.slide.present(self.runner, card, false).await;
                *self.shown.write() += 1;
                self.slide.pause(VERDICT_MS).await;
            }
        });
    }

    /// Someone is there. If the show is running, they take over.
    pub fn notice_visitor(self) {
        self.seconds_left.set(self.idle_seconds);
        if self.mode.get_untracked() == Mode::Cycling {
            self.turn_to(Mode::Asking);
            self.fields.set(blank_card());
        }
    }

    /// Called once a second.
    pub fn tick(self) {
        match (self.mode.get_untracked(), self.seconds_left.get_untracked()) {
            (Mode::Cycling, _) => {}
            (_, 0) => self.resume(),
            (_, left) => self.seconds_left.set(left - 1),
        }
    }

    /// Runs the visitor's card, unless it is invalid.
    pub fn answer(self) -> Result<(), FieldError> {
        let card = self.fields.read_untracked().validate()?;
        self.turn_to(Mode::Answering);
        self.task.start(async move {
            self.slide.present(self.runner, &card, true).await;
            self.seconds_left.set(self.idle_seconds);
        });
        Ok(())
    }

    pub fn turn_to(self, mode: Mode) {
        self.task.cancel();
        self.runner.clear();
        self.slide.clear();
        self.mode.set(mode);
    }
}

/// The gallery, with a repair in every third place, so that a passer-by soon sees one.
fn playlist() -> Vec<Card> {
    let (repaired, plain): (Vec<Entry>, _) =
        gallery::entries().into_iter().partition(|entry| entry.needs_repair);
    let mut repaired = repaired.iter().cycle();
    let entries = plain.chunks(2).flat_map(|pair| pair.iter().chain(repaired.next()));
    entries.map(|entry| entry.card.clone()).collect()
}

fn blank_card() -> Fields {
    let [name, kind, class, cost, attack, health, durability] =
        ["My Card", "Minion", "Neutral", "3", "3", "3", "2"].map(String::from);
    Fields { name, kind, class, cost, attack, health, durability, ..Fields::default() }
}
