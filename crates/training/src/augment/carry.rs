//! Carries actions between spells and minions, where a method and a class share a name.

use grammar::{Form, Node};

use super::actions::Action;
use super::grants::add_buff;
use super::numbers::is_mark;
use super::piece::{GRANT, Piece};
use super::survey::Parts;
use super::words::{TARGET, shape, words};
use crate::syntax::{is_a, method, name, walk};

/// Gives each style the other's clauses whose wording it lacks.
pub(super) fn exchange(tags: &mut Parts, spells: &mut Parts) {
    let known: Vec<&Node> = tags
        .steps
        .iter()
        .chain(tags.actions.iter().map(|d| &d.frame))
        .flat_map(Piece::nodes)
        .collect();
    let step = |step: &Piece| {
        let action = as_action(step, "player", &known)?;
        let does_it = |tag: &&&Node| {
            tag.word == "ActionTag" && tag.child(0).is_some_and(|a| a.word == action.word)
        };
        let selectors = known.iter().filter(does_it).filter_map(|tag| tag.field(0).get(1));
        let own = selectors.min_by_key(|selector| selector.field(0).len())?;
        Some(Piece::new(&step.text, vec![Node::call("ActionTag", vec![action, own.clone()])]))
    };
    let action = |action: &Action, code| Action {
        frame: Piece::new(&action.frame.text, vec![code]),
        aim: action.aim.clone(),
        is_intricate: false,
    };
    let tag_steps: Vec<Piece> = spells.steps.iter().filter_map(step).collect();
    let tag_actions: Vec<Action> = spells
        .actions
        .iter()
        .filter_map(|d| Some(action(d, as_action(&d.frame, TARGET, &known)?)))
        .collect();
    let spell_steps: Vec<Piece> = tags.steps.iter().filter_map(aura_as_statement).collect();
    let spell_actions: Vec<Action> =
        tags.actions.iter().filter_map(|d| Some(action(d, gift_as_statement(&d.frame)?))).collect();
    add_new(&mut tags.steps, tag_steps);
    add_new(&mut tags.actions, tag_actions);
    add_new(&mut spells.steps, spell_steps);
    add_new(&mut spells.actions, spell_actions);
}

fn add_new<T: AsRef<Piece>>(known: &mut Vec<T>, more: Vec<T>) {
    let wording = |item: &T| shape(&words(&item.as_ref().text));
    let old: Vec<String> = known.iter().map(wording).collect();
    known.extend(more.into_iter().filter(|item| !old.contains(&wording(item))));
}

/// `receiver.increase_armor(2)` as `IncreaseArmor(2)`, if that action is `known`.
fn as_action(piece: &Piece, receiver: &str, known: &[&Node]) -> Option<Node> {
    let [call] = &piece.code[..] else { return None };
    let class = call.word.replace('_', "");
    let action =
        known.iter().find(|node| node.word.eq_ignore_ascii_case(&class) && is_a(node, "Action"))?;
    let amounts: Vec<Node> =
        walk(call.field(1)).filter(|node| is_mark(&node.word)).cloned().collect();
    let is_plain = call.form == Form::Method
        && piece.is_one_sentence()
        && call.field(0) == [name(receiver)]
        && amounts.len() == call.field(1).iter().filter(|argument| argument.word != "self").count();
    is_plain.then(|| Node::call(&action.word, amounts))
}

/// `Give(status)` as `add_buff`.
fn gift_as_statement(action: &Piece) -> Option<Node> {
    let [give] = &action.code[..] else { return None };
    let [status] = give.field(0) else { return None };
    (give.word == "Give" && is_a(status, "Status") && !action.text.contains(GRANT))
        .then(|| add_buff(status))
}

/// `GiveAura(aura)` for the card's owner as `player.add_aura(aura)`.
fn aura_as_statement(step: &Piece) -> Option<Piece> {
    let [give, selector] = step.code.first()?.field(0) else { return None };
    let is_own = give.word == "GiveAura" && *selector == Node::call("PlayerSelector", Vec::new());
    is_own.then(|| {
        Piece::new(&step.text, vec![method(name("player"), "add_aura", give.field(0).into())])
    })
}
