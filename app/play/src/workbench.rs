//! The view's dealings with the workbench: the errands that it is given, and what it hands back.

use arena::{Phase, What};
use arena_worker::Request;
use card::example::Example;
use leptos::prelude::*;
use ui::play::{Bench, Entrant, Errand, Plea};
use ui::views::Wish;
use wasm_bindgen_futures::spawn_local;

use crate::session::{Scene, Session};

impl Session {
    pub fn follow_workbench(self) {
        let is_open = Memo::new(move |_| self.scene.get() != Scene::Opening);
        let errand =
            Memo::new(move |_| self.briefing.read().errand.clone().filter(|_| is_open.get()));
        let mut done = 0;
        Effect::new(move || {
            if let Some((number, errand)) = errand.get().filter(|(number, _)| *number > done) {
                done = number;
                untrack(|| self.run(errand));
            }
        });
        Effect::new(move || {
            let Some(entrant) = self.bench().filter(|_| self.is_awaited.get()) else { return };
            let is_current =
                self.game.read_untracked().as_ref().is_some_and(|it| it.is_of(&entrant));
            untrack(|| {
                if is_current && !self.is_over() {
                    self.resume()
                } else {
                    self.deal(None, vec![entrant])
                }
            });
        });
    }

    fn run(self, errand: Errand) {
        self.is_awaited.set(errand == Errand::PlayBench);
        match errand {
            Errand::PlayBench => self.scene.set(Scene::Lobby),
            Errand::PlaySet { title, entrants, .. } if entrants.is_empty() => {
                self.scene.set(Scene::Lobby);
                let remark = format!(
                    "No card of “{title}” has a program to play yet. In My cards, on the workbench, press Run all."
                );
                self.remark.set(Some(remark));
            }
            Errand::PlaySet { title, entrants, left_out } => {
                self.deal(Some(title), entrants);
                self.remark.set(omissions(&left_out));
            }
            Errand::Watch { entrant, seed, trial } => self.watch(*entrant, seed, trial),
        }
    }

    /// The workbench's card, if it can be played.
    pub fn bench(self) -> Option<Entrant> {
        match &self.briefing.read().bench {
            Bench::Ready(entrant) => Some((**entrant).clone()),
            _ => None,
        }
    }

    fn is_over(self) -> bool {
        self.story.read().is_none() && matches!(self.phase(), Some(Phase::Over(_)))
    }

    pub fn plead(self, plea: &Plea) {
        self.stage.ask(&Wish::Plea(serde_json::to_string(plea).expect("a plea is plain data")));
    }

    /// The maker's card that last had a part in a move.
    fn suspect(self) -> Option<usize> {
        let log = self.table.log.read();
        let mut moves = log.iter().rev().filter(|it| it.what != What::Drew);
        moves.find_map(|it| it.subject.maker.or_else(|| it.other.as_ref()?.maker))
    }

    /// Hands that move to the workbench, to be corrected.
    pub fn object(self) {
        let (Some(maker), Some(game)) = (untrack(|| self.suspect()), self.game.get_untracked())
        else {
            let remark = "Your card has had no part in a move yet. Play it first.";
            return self.remark.set(Some(remark.to_owned()));
        };
        spawn_local(async move {
            let request = Request::Example(game.record, maker);
            let example = self.arena.get_value().ask::<Option<Example>>(&request).await;
            match example.map(|example| game.entrants.get(maker).cloned().zip(example)) {
                Ok(Some(both)) => self.plead(&Plea::Correct(Box::new(both))),
                Ok(None) => {
                    let remark = "An example cannot say that move. On the workbench, “Set up a board” makes one like it.";
                    self.remark.set(Some(remark.to_owned()));
                }
                Err(fault) => self.remark.set(Some(ui::explain("game", &fault))),
            }
        });
    }
}

fn omissions(names: &[String]) -> Option<String> {
    let (named, rest) = names.split_at(names.len().min(3));
    let rest = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    let named = named.join(", ");
    (!names.is_empty()).then(|| format!("Left out, with no program to play: {named}{rest}."))
}
