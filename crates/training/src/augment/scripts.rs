//! Takes the train split's spells apart.

use card::Card;
use grammar::{Form, Node};

use super::actions::{Action, leaves_target};
use super::grants;
use super::numbers::marked;
use super::piece::{Piece, trim};
use super::reach::{Cut, Reaches, cut_chosen, cut_found, receivers};
use super::split::Splitter;
use super::survey::Parts;
use super::targets::{Aim, Targets};
use super::words::{
    Phrase, TARGET, conditional, first_word, phrases, points_back, without, without_pronoun, words,
};
use crate::syntax::{name, path, walk};

/// Ends a conditional sentence that replaces the one before.
pub(super) const INSTEAD: &str = " instead";

pub(super) fn uses_target(piece: &Piece) -> bool {
    let chosen = path("self.target");
    piece.nodes().any(|node| *node == chosen)
}

pub(super) fn survey(
    spells: Vec<(&Card, Piece)>,
    splitter: &Splitter,
    targets: &Targets,
) -> (Parts, Reaches) {
    let mut parts = Parts::default();
    let mut cuts = Vec::new();
    for (card, whole) in spells {
        let whole = splitter.peel(whole);
        let mut clauses = splitter.clauses(whole.clone());
        // What is said of a removed target makes no sense without the removal.
        if matches!(&clauses[..], [first, second, ..] if !leaves_target(first) && points_back(&second.text))
        {
            clauses = vec![whole];
        }
        let mut last_aim = None;
        for (index, clause) in clauses.into_iter().enumerate() {
            parts.conditions.extend(replacing_condition(&clause).map(|c| marked(c, card)));
            let clause = match added_condition(&clause) {
                Some((condition, inner)) => {
                    parts.conditions.push(marked(condition, card));
                    inner
                }
                None => clause,
            };
            let clause = marked(clause, card);
            let is_whole = index == 0 || stands_alone(&clause);
            match cut(&clause, targets, last_aim.take()) {
                Some((aim, phrase, cut)) => {
                    last_aim = Some(aim.clone());
                    // A few programs forget the hero.
                    let is_sound = aim.is_chosen() || clause.mentions("hero") == aim.has_heroes();
                    cuts.push((aim, phrase, cut, (is_whole && is_sound).then_some(clause)));
                }
                None if is_whole => parts.steps.push(clause),
                None => {}
            }
        }
    }
    let reaches = Reaches::learn(cuts.iter().map(|(aim, _, cut, _)| (aim, cut)));
    for (aim, phrase, cut, clause) in cuts {
        let modifier = phrase.and_then(|phrase| phrase.modifier).zip(cut.test.clone());
        parts.modifiers.extend(modifier.map(|(text, test)| Piece::new(&text, vec![test])));
        if reaches.is_usual(&aim, &cut) {
            add_action(&mut parts, cut.action, aim);
        } else {
            parts.steps.extend(clause);
        }
    }
    (parts, reaches)
}

/// Whether a clause after the first needs no other.
fn stands_alone(clause: &Piece) -> bool {
    !uses_target(clause)
        && !points_back(&clause.text)
        && first_word(&clause.text) != "and"
        && conditional(&clause.text).is_none()
}

fn add_action(parts: &mut Parts, mut frame: Piece, aim: Aim) {
    let is_direct = |statement: &Node| receivers(statement).any(|node| *node == name(TARGET));
    let is_intricate = !frame.code.iter().all(is_direct) || !frame.header.is_empty();
    if !is_intricate {
        parts.usage.note(&frame.text, &frame.code, &aim);
        parts.grants.extend(grants::from_statements(&mut frame).into_iter().flatten());
    }
    parts.actions.push(Action { frame, aim, is_intricate });
}

/// Parts a clause into reach and action. A pronoun stands for the target of the clause before.
fn cut(clause: &Piece, targets: &Targets, last: Option<Aim>) -> Option<(Aim, Option<Phrase>, Cut)> {
    let is_chosen = uses_target(clause);
    let mut cut = if is_chosen { cut_chosen(clause) } else { cut_found(clause) }?;
    if is_chosen && clause.header.is_empty() {
        cut.action.text = without_pronoun(&clause.text)?;
        return Some((last?, None, cut));
    }
    let aimed = |phrase: Phrase| Some((targets.aim(&phrase, &clause.text)?, phrase));
    let mut found = phrases(&clause.text).into_iter().filter_map(aimed);
    let (aim, phrase) = found.find(|(aim, _)| aim.is_chosen() == is_chosen)?;
    cut.action.text = without(&clause.text, &phrase);
    (phrase.modifier.is_some() == cut.test.is_some()).then_some((aim, Some(phrase), cut))
}

/// The halves of "If your hand is empty, draw a card".
fn added_condition(clause: &Piece) -> Option<(Piece, Piece)> {
    let (when, what) = conditional(&clause.text)?;
    let [only] = &clause.code[..] else { return None };
    let is_plain = only.form == Form::If && only.field(2).is_empty();
    is_plain
        .then(|| (Piece::new(when, only.field(0).into()), Piece::new(what, only.field(1).into())))
}

/// The condition of "... If you have a Beast, deal 5 damage instead": any statements that prepare
/// its test, and then the test.
fn replacing_condition(clause: &Piece) -> Option<Piece> {
    let (_, sentence) = clause.text.strip_suffix(INSTEAD)?.split_once(". ")?;
    let (when, what) = conditional(trim(sentence))?;
    let (last, before) = clause.code.split_last().filter(|(last, _)| last.form == Form::If)?;
    let mut test = last.child(0)?.clone();
    let said = words(what);
    let has_numbers =
        |block: &[Node]| walk(block).any(|n| n.form == Form::Number && said.contains(&n.word));
    if !has_numbers(last.field(1)) {
        let comparison = test.fields.get_mut(1)?.first_mut().filter(|c| c.word == "is")?;
        comparison.word = "is not".into();
    }
    let prepares =
        |s: &&Node| s.form == Form::Assign && test.descendants().any(|n| s.field(0).contains(n));
    let mut code: Vec<Node> = before.iter().filter(prepares).cloned().collect();
    code.push(test);
    Some(Piece::new(when, code))
}
