//! Correcting an outcome by editing its board.

use std::sync::Arc;

use card::example::{Board, Example, Piece, Player, Side, Sort, Stat, Zone};
use leptos::prelude::*;
use report::replay::{Opening, State};
use report::scene::Scene;
use ui::Start;
use ui::board::{Difference, differences};
use ui::elements::{Button, group, live, text};

use super::controls::Setter;
use super::inspector::{Editor, Purpose};
use super::saving::Sequel;
use super::session::Session;
use super::sketch::sketch;
use super::{scenes, words};

#[derive(Clone)]
pub struct Correction {
    scene: Scene,
    /// What happened, and what should. Their cards keep their names until the example is made.
    actual: Board,
    wanted: Board,
}

impl Correction {
    /// `None` if the program raised before there was a board.
    pub fn new(scene: &Scene) -> Option<Self> {
        let replay = &scene.replay;
        let actual = named(replay.outcome()?, &replay.opening);
        let wanted = replay.expected.as_ref().map(|state| named(state, &replay.opening));
        Some(Self {
            scene: scene.clone(),
            wanted: wanted.unwrap_or_else(|| actual.clone()),
            actual,
        })
    }

    fn draw(&self, board: &Board) -> State {
        let mut state = sketch(board, &self.scene.replay.opening.card, None);
        // An example does not tell a Location from a minion.
        let seen = self.scene.replay.outcome().into_iter().flat_map(|it| [&it.friendly, &it.enemy]);
        for location in seen.flat_map(|player| &player.minions).filter(|it| it.location) {
            let drawn = state.friendly.minions.iter_mut().chain(&mut state.enemy.minions);
            drawn.filter(|it| it.name == location.name).for_each(|it| it.location = true);
        }
        state
    }

    fn differences(&self) -> Vec<Difference> {
        differences(&self.draw(&self.actual), &self.draw(&self.wanted))
    }

    /// Expects the whole board, but for what follows from the corrections in ways that the user
    /// has not said: a card more in the hand may be one fewer in the deck.
    fn example(&self) -> Example {
        let reached_end = self.scene.replay.steps.last().is_none_or(|step| step.state.is_some());
        let mut expect = Board { printed: self.actual.printed.clone(), ..Board::default() };
        for &side in Side::ALL {
            let (actual, wanted) = (self.actual.player(side), self.wanted.player(side));
            let keeps_zone = |zone| actual.zones.get(&zone) == wanted.zones.get(&zone);
            let keeps_stat = |stat| actual.stats.get(&stat) == wanted.stats.get(&stat);
            let own = expect.player_mut(side);
            for (&stat, &value) in &wanted.stats {
                let follows = match stat {
                    Stat::Attack => !keeps_zone(Zone::Weapon),
                    Stat::SpellDamage => !keeps_zone(Zone::Minions),
                    Stat::Mana => !keeps_stat(Stat::MaxMana),
                    Stat::Corpses => {
                        let given = &self.scene.example.given.player(side).stats;
                        !given.contains_key(&stat) || !keeps_zone(Zone::Minions)
                    }
                    _ => false,
                };
                if !keeps_stat(stat) || (reached_end && !follows) {
                    own.stats.insert(stat, value);
                }
            }
            for (&zone, pieces) in &wanted.zones {
                let follows = zone == Zone::Deck && !keeps_zone(Zone::Hand);
                if !keeps_zone(zone) || (reached_end && !follows) {
                    own.zones.insert(zone, pieces.clone());
                }
            }
            let held = |player: &Player| player.zones.get(&Zone::Hand).map(Vec::len);
            for piece in own.zones.values_mut().flatten() {
                if piece.sort != Sort::This {
                    piece.sort = Sort::Any;
                }
                piece.cost = piece.cost.filter(|_| held(actual) == held(wanted));
            }
        }
        let first = self.differences().first().map(|found| words::name(&found.sentence));
        let known = &self.scene.example;
        Example { name: first.or_else(|| known.name.clone()), expect, ..known.clone() }
    }
}

fn named(state: &State, opening: &Opening) -> Board {
    let mut board = state.expectation(opening);
    for &side in Side::ALL {
        let own = state.player(side);
        let corpses = u32::try_from(own.corpses).unwrap_or_default();
        board.player_mut(side).stats.insert(Stat::Corpses, corpses.min(card::MAX_NUMBER));
        for (zone, pieces) in &mut board.player_mut(side).zones {
            for (index, piece) in pieces.iter_mut().enumerate() {
                let name = match zone {
                    Zone::Minions => own.minions.get(index).map(|minion| &minion.name),
                    Zone::Weapon => own.weapon.as_ref().map(|weapon| &weapon.name),
                    Zone::Hand => own.hand.get(index).map(|held| &held.name),
                    Zone::Secrets | Zone::Deck => None,
                };
                if let (Some(name), Piece { sort: sort @ Sort::Any, .. }) = (name, piece) {
                    *sort = Sort::Named(name.clone());
                }
            }
        }
    }
    board
}

pub fn view(session: Session) -> AnyView {
    let edit: Setter<Board> = Arc::new(move |board| {
        if let Some(it) = &mut *session.correction.write() {
            it.wanted = board;
        }
    });
    live(move || {
        let correction = session.correction.read();
        let Some(correction) = correction.as_ref() else { return text("", "") };
        let Correction { scene, wanted, .. } = correction;
        let (card, found) = (&scene.replay.opening.card, correction.differences());
        let editor = Editor {
            session,
            purpose: Purpose::Outcome,
            board: wanted,
            state: &correction.draw(wanted),
            card,
            edit: edit.clone(),
        };
        let moves = words::moves(&scene.example, Some(&scene.replay), card).join(" ");
        let marked = found.iter().filter_map(|found| found.expected).collect();
        let mut lines: Vec<_> = found.iter().map(|found| text("", &found.sentence)).collect();
        if lines.is_empty() {
            lines.push(text("hint", "Nothing is corrected yet."));
        }
        let parts = vec![
            group(
                "brief",
                vec![text("title", "Make the board what it should be"), text("", moves)],
            ),
            editor.draw(marked),
            view! { <div class="readback" data-testid="readback" aria-live="polite">{lines}</div> }
                .into_any(),
            group("toolbar actions", actions(session, correction, !found.is_empty())),
        ];
        group("task", parts)
    })
}

fn actions(session: Session, correction: &Correction, is_changed: bool) -> Vec<AnyView> {
    let save = |button: Button, words: &str, example: Example, sequel: Sequel| {
        button.saying(words, move || session.save(example.clone(), sequel))
    };
    let (example, script) = (correction.example(), correction.scene.example.clone());
    let is_empty = Side::ALL.iter().all(|&side| *example.expect.player(side) == Player::default());
    let mut actions = vec![
        save(
            Button::new("small primary").off(!is_changed),
            "Save and repair",
            example.clone(),
            Start::Repair,
        ),
        save(Button::new("small").off(is_empty), "Save", example, Start::Test),
        Button::new("small").saying("Cancel", move || session.cancel()),
        text("question", ""),
    ];
    actions.extend(scenes::refusal(&correction.scene).map(|example| {
        save(Button::new("small quiet"), "Forbid the last move", example, Start::Repair)
    }));
    let vary = move || session.set_up(script.clone(), None);
    actions.push(Button::new("small quiet").saying("Change the board", vary));
    actions
}
