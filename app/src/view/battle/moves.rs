//! The moves of a set-up: those so far, and the fields that add another.

use std::sync::Arc;

use card::MAX_NUMBER;
use card::example::{Decisions, Example, Held, MAX_MOVES, Move, Place, Side, Sort};
use leptos::prelude::*;
use report::replay::{Replay, State};
use ui::board::{character, one};
use ui::capitalised;
use ui::elements::{Button, group, live, nothing, text};

use super::controls::{Setter, choice, number};
use crate::battle::session::{FOCUS, Session};
use crate::battle::sketch::sketch;
use crate::battle::words;

/// The next move, as indices into the fields' options.
#[derive(Clone, Copy)]
struct Next {
    verb: usize,
    target: usize,
    option: usize,
    position: usize,
    damage: u32,
}

const FIRST: Next = Next { verb: 0, target: 0, option: 0, position: 0, damage: 1 };

pub fn view(session: Session) -> AnyView {
    let next = RwSignal::new(FIRST);
    live(move || {
        let (script, round) = (session.script.read(), session.round.read());
        let Some((script, round)) = script.as_ref().zip(round.as_ref()) else {
            return nothing();
        };
        let (trial, card) = (session.script_scenes.read(), &round.card);
        let replay = trial.as_ref().and_then(|it| Some(&it.as_ref().ok()?.first()?.replay));
        let drawn = sketch(&script.given, &card.name, Some(card));
        let state = replay.and_then(Replay::outcome).unwrap_or(&drawn);
        let made = list(session, words::moves(script, replay, &card.name));
        group("moves", vec![made, builder(session, next, state, &card.name)])
    })
}

fn change(session: Session, edit: &dyn Fn(&mut Example)) {
    if let Some(script) = &mut *session.script.write() {
        edit(script);
    }
}

fn list(session: Session, sentences: Vec<String>) -> AnyView {
    let row = |(index, sentence): (usize, String)| {
        let button = Button::new("small quiet").label(format!("Remove move {}", index + 1));
        let remove = button.saying("Remove", move || {
            change(session, &|script| {
                if index < script.moves.len() {
                    script.moves.remove(index);
                }
            });
            ui::focus(FOCUS);
        });
        group("made", vec![text("", format!("{}. {sentence}", index + 1)), remove])
    };
    group("", sentences.into_iter().enumerate().map(row).collect())
}

fn characters(state: &State, side: Side) -> impl Iterator<Item = Place> {
    let minions = (1..=state.player(side).minions.len()).map(move |at| Place::Minion(side, at));
    minions.chain([Place::Hero(side)])
}

/// What the player whose turn it is may try, before any target is chosen.
fn verbs(state: &State, card: &str) -> Vec<(String, Move)> {
    let decisions = Decisions::default;
    let mut verbs = vec![(
        format!("Play {card}"),
        Move::Play { card: Sort::This.into(), decisions: decisions() },
    )];
    for (held, number) in state.player(state.turn).hand.iter().zip(1..) {
        if held.name != card {
            let play = Move::PlayHeld { number, decisions: decisions() };
            verbs.push((format!("Play {}", one(&held.name)), play));
        }
    }
    for place in characters(state, state.turn) {
        let name = character(place, Some(state), card);
        verbs.push(match place {
            Place::Minion(side, number) if state.player(side).minions[number - 1].location => {
                (format!("Use {name}"), Move::Use { location: place, decisions: decisions() })
            }
            attacker => {
                (format!("Attack with {name}"), Move::Attack { attacker, decisions: decisions() })
            }
        });
    }
    verbs.push((format!("Trade {card}"), Move::Trade { card: Held::This }));
    verbs.push((format!("Forge {card}"), Move::Forge { card: Held::This }));
    verbs.push(("Use the hero power".to_owned(), Move::Power { decisions: decisions() }));
    verbs.push(("End the turn".to_owned(), Move::EndTurn));
    verbs.push(("Deal damage".to_owned(), Move::Damage { hits: Vec::new() }));
    verbs.push(("Draw a card".to_owned(), Move::Draw { side: state.turn, count: 1 }));
    verbs
}

fn builder(session: Session, next: RwSignal<Next>, state: &State, card: &str) -> AnyView {
    let now = next.get();
    let setter = |set: fn(&mut Next, usize)| -> Setter<usize> {
        Arc::new(move |value| set(&mut next.write(), value))
    };
    let (labels, mut moves): (Vec<String>, Vec<Move>) = verbs(state, card).into_iter().unzip();
    let verb = now.verb.min(moves.len() - 1);
    let mut action = moves.swap_remove(verb);
    let mut fields =
        vec![choice("Move", labels, verb, setter(|it, verb| *it = Next { verb, ..FIRST }))];

    let (own, other) = (state.turn, state.turn.other());
    let mut targets: Vec<Option<Place>> = match action {
        Move::EndTurn | Move::Draw { .. } | Move::Trade { .. } | Move::Forge { .. } => Vec::new(),
        Move::Attack { .. } => characters(state, other).map(Some).collect(),
        _ => characters(state, other).chain(characters(state, own)).map(Some).collect(),
    };
    if action.decisions().is_some() && !matches!(action, Move::Attack { .. }) {
        targets.insert(0, None);
    }
    let chosen = now.target.min(targets.len().saturating_sub(1));
    let target = targets.get(chosen).copied().flatten();
    if !targets.is_empty() {
        let label = |target: &Option<Place>| match *target {
            Some(place) => capitalised(&character(place, Some(state), card)),
            None => "None".to_owned(),
        };
        let labels = targets.iter().map(label).collect();
        fields.push(choice("Target", labels, chosen, setter(|it, target| it.target = target)));
    }
    // A Magnetic minion needs a place to the left of its Mech.
    let row = state.player(own).minions.len();
    let position = if matches!(action, Move::Play { .. }) && row > 0 {
        let before = (1..=row)
            .map(|at| format!("Left of {}", character(Place::Minion(own, at), Some(state), card)));
        let labels = ["On the right".to_owned()].into_iter().chain(before).collect();
        fields.push(choice("Place", labels, now.position, setter(|it, at| it.position = at)));
        Some(now.position).filter(|position| (1..=row).contains(position))
    } else {
        None
    };
    match &mut action {
        Move::Play { decisions, .. } | Move::Use { decisions, .. } => {
            *decisions = Decisions {
                targets: target.into_iter().collect(),
                option: Some(now.option).filter(|&option| option > 0),
                position,
            };
            let labels = ["None", "First", "Second", "Third"].map(str::to_owned).into();
            fields.push(choice("Option", labels, now.option, setter(|it, at| it.option = at)));
        }
        Move::PlayHeld { decisions, .. }
        | Move::Attack { decisions, .. }
        | Move::Power { decisions } => decisions.targets.extend(target),
        Move::Damage { hits } => {
            hits.extend(target.map(|victim| (now.damage, victim)));
            let set = Arc::new(move |damage| next.write().damage = damage);
            fields.push(number(session, "Damage", now.damage, 1..=MAX_NUMBER, set));
        }
        _ => {}
    }
    let add = Button::new("small").saying("Add the move", move || {
        if session.script.read_untracked().iter().any(|script| script.moves.len() >= MAX_MOVES) {
            return session.refuse(format!("An example can have at most {MAX_MOVES} moves."));
        }
        change(session, &|script| script.moves.push(action.clone()));
        next.set(FIRST);
    });
    group("builder", vec![group("choices", fields), add])
}
