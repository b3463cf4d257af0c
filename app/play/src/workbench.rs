//! The view's dealings with the workbench: the games that it is asked for, and what it hands back.

use arena::{Phase, What};
use arena_worker::Request;
use card::example::Example;
use leptos::prelude::*;
use ui::play::{NewGame, OpenCard, PlayRequest, Playable};
use ui::views::ViewRequest;
use wasm_bindgen_futures::spawn_local;

use crate::session::{Screen, Session};

impl Session {
    pub fn follow_workbench(self) {
        let is_open = Memo::new(move |_| self.screen.get() != Screen::Opening);
        let new_game =
            Memo::new(move |_| self.status.read().new_game.clone().filter(|_| is_open.get()));
        let mut done = 0;
        Effect::new(move || {
            if let Some((number, new_game)) = new_game.get().filter(|(number, _)| *number > done) {
                done = number;
                untrack(|| self.run(new_game));
            }
        });
        Effect::new(move || {
            let Some(playable) = self.open_card().filter(|_| self.is_awaited.get()) else { return };
            let is_current =
                self.game.read_untracked().as_ref().is_some_and(|it| it.is_of(&playable));
            untrack(|| {
                if is_current && !self.is_over() {
                    self.resume()
                } else {
                    self.deal(None, vec![playable])
                }
            });
        });
    }

    fn run(self, new_game: NewGame) {
        self.is_awaited.set(new_game == NewGame::OpenCard);
        match new_game {
            NewGame::OpenCard => self.screen.set(Screen::Lobby),
            NewGame::Set { title, playables, .. } if playables.is_empty() => {
                self.screen.set(Screen::Lobby);
                let remark = format!(
                    "No card of “{title}” has a program to play yet. In My cards, on the workbench, press Run all."
                );
                self.remark.set(Some(remark));
            }
            NewGame::Set { title, playables, left_out } => {
                self.deal(Some(title), playables);
                self.remark.set(omissions(&left_out));
            }
            NewGame::Watch { playable, seed, trial } => self.watch(*playable, seed, trial),
        }
    }

    /// The workbench's card, if it can be played.
    pub fn open_card(self) -> Option<Playable> {
        match &self.status.read().open_card {
            OpenCard::Ready(playable) => Some((**playable).clone()),
            _ => None,
        }
    }

    fn is_over(self) -> bool {
        self.story.read().is_none() && matches!(self.phase(), Some(Phase::Over(_)))
    }

    pub fn request(self, request: &PlayRequest) {
        self.workbench.ask(&ViewRequest::Play(
            serde_json::to_string(request).expect("a request is plain data"),
        ));
    }

    /// The maker's card that last had a part in a move.
    fn last_own_card(self) -> Option<usize> {
        let log = self.table.log.read();
        let mut moves = log.iter().rev().filter(|it| it.what != What::Drew);
        moves.find_map(|it| it.subject.maker.or_else(|| it.other.as_ref()?.maker))
    }

    /// Hands that move to the workbench, to be corrected.
    pub fn report_wrong(self) {
        let (Some(maker), Some(game)) =
            (untrack(|| self.last_own_card()), self.game.get_untracked())
        else {
            let remark = "Your card has had no part in a move yet. Play it first.";
            return self.remark.set(Some(remark.to_owned()));
        };
        spawn_local(async move {
            let request = Request::Example(game.record, maker);
            let example = self.arena.get_value().ask::<Option<Example>>(&request).await;
            match example.map(|example| game.playables.get(maker).cloned().zip(example)) {
                Ok(Some(both)) => self.request(&PlayRequest::Correct(Box::new(both))),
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
