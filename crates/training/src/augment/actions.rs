//! What can be done to a target, apart from the target: "Destroy ◇", "Give ◇ □".

use std::collections::BTreeSet;

use grammar::{Form, Node};

use super::dice::{Dice, Pool};
use super::grants::Grants;
use super::piece::Piece;
use super::split::LINKS;
use super::targets::{Aim, Target};
use super::words::{TARGET, fill, first_word, points_back, takes_sides};
use crate::syntax::{is_a, walk};

/// After these, the target is no longer there.
const REMOVALS: [&str; 10] = [
    "Bounce",
    "Kill",
    "Replace",
    "Steal",
    "Transform",
    "bounce",
    "die",
    "put_back",
    "remove_from_board",
    "replace",
];

pub(super) struct Action {
    pub frame: Piece,
    /// The target that it was seen with.
    pub aim: Aim,
    /// Its code is more than calls on the target, so it is safe only on one that is chosen.
    pub is_intricate: bool,
}

impl AsRef<Piece> for Action {
    fn as_ref(&self) -> &Piece {
        &self.frame
    }
}

/// The actions, statuses and methods that the train split applies to heroes and to minions.
#[derive(Default)]
pub(super) struct Usage {
    on_heroes: BTreeSet<String>,
    on_minions: BTreeSet<String>,
    /// The verbs of text that were seen with targets of either side.
    impartial: BTreeSet<String>,
}

fn operations(code: &[Node]) -> impl Iterator<Item = &str> {
    let is_wrapper = |node| ["Tag", "Event", "Player"].iter().any(|base| is_a(node, base));
    walk(code).filter_map(move |node| match node.form {
        Form::Method => Some(node.word.as_str()),
        Form::Call if !is_wrapper(node) => Some(&node.word),
        Form::Assign => node.child(0).map(|target| target.word.as_str()),
        _ => None,
    })
}

impl Usage {
    pub fn note(&mut self, text: &str, code: &[Node], aim: &Aim) {
        if aim.has_heroes() {
            self.on_heroes.extend(operations(code).map(String::from));
        }
        if aim.has_minions() {
            self.on_minions.extend(operations(code).map(String::from));
        }
        if aim.players == "BothPlayer" {
            self.impartial.insert(first_word(text));
        }
    }

    pub fn allows(&self, code: &[Node], aim: &Aim) -> bool {
        operations(code).all(|operation| {
            let on_heroes = self.on_heroes.contains(operation);
            (on_heroes || !aim.has_heroes())
                && (!on_heroes || !aim.has_minions() || self.on_minions.contains(operation))
        })
    }

    fn suits(&self, action: &Action, target: &Target) -> bool {
        let text = &action.frame.text;
        let keeps_side = takes_sides(text) || !self.impartial.contains(&first_word(text));
        let is_possessive = text.split(TARGET).nth(1).is_some_and(|rest| rest.starts_with('\''));
        let is_single = !target.is_plural && target.aim.selector != "HeroSelector";
        (!keeps_side || action.aim.players == target.aim.players)
            && (!action.is_intricate
                || (target.aim.is_chosen() && target.aim.selector == action.aim.selector))
            && (!points_back(text) || is_single)
            && !(is_possessive && target.text.contains(" with "))
    }
}

/// The actions of one style of code, with what they need to be used.
pub(super) struct Actions {
    pub pool: Pool<Action>,
    pub grants: Grants,
    pub usage: Usage,
}

impl Actions {
    /// An action that suits the target, which it calls `name`.
    pub fn one(&self, target: &Target, name: &str, dice: &mut Dice) -> Option<Piece> {
        (0..4).find_map(|_| {
            let action = self.pool.find(dice, |action| {
                let follows_on = action.frame.is_one_sentence()
                    && !(target.is_plural && action.frame.text.contains("'s"));
                self.usage.suits(action, target) && (name != target.pronoun() || follows_on)
            })?;
            let mut piece = dice.copy(&action.frame);
            self.grants.fill(&mut piece, dice)?;
            piece.text = fill(&piece.text, name);
            (action.is_intricate || self.usage.allows(&piece.code, &target.aim)).then_some(piece)
        })
    }

    /// An action, or now and then two: "Silence a minion, then freeze it".
    pub fn some(&self, target: &Target, dice: &mut Dice) -> Option<Piece> {
        let first = self.one(target, &target.text, dice)?;
        if !leaves_target(&first) || !first.is_one_sentence() || !dice.chance(0.25) {
            return Some(first);
        }
        let second = self.one(target, target.pronoun(), dice)?;
        let is_repeat = first_word(&first.text) == first_word(&second.text);
        if is_repeat { Some(first) } else { first.then(dice.one_of(&LINKS)?, second) }
    }
}

pub(super) fn leaves_target(action: &Piece) -> bool {
    !REMOVALS.iter().any(|word| action.mentions(word))
}
