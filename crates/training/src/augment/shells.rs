//! The train split's cards without their effects, to carry new ones.

use std::collections::BTreeMap;

use card::{Kind, Race};
use grammar::{Form, Node};

use super::dice::Dice;
use super::numbers::settle;
use super::piece::Piece;
use crate::lesson::{Lesson, Site};
use crate::syntax::{conjunction, conjuncts};

pub(super) struct Shells {
    /// By the class that they extend.
    blanks: BTreeMap<String, Vec<Lesson>>,
    /// A `can_use` method.
    can_use: Option<Node>,
}

fn blank(lesson: &Lesson) -> Option<Lesson> {
    // A class named like a token would hide that token.
    let class = &lesson.program.child(0)?.word;
    if card_api::card_names().any(|name| name == class) || lesson.body("__init__").len() != 1 {
        return None;
    }
    let mut blank = lesson.clone();
    let is_attribute = |node: &Node| node.form != Form::Keyword || node.word == "minion_type";
    blank.arguments_mut(Site::Header)?.retain(is_attribute);
    blank.methods_mut()?.truncate(if lesson.base() == "SecretCard" { 1 } else { 2 });
    if lesson.base() == "SpellCard" {
        blank.body_mut("use").filter(|body| body[0].is(Form::Method, "use"))?.truncate(1);
    } else if lesson.card.kind != Kind::Spell {
        blank.arguments_mut(Site::Maker).filter(|_| lesson.is_declarative())?.truncate(2);
    }
    Some(blank)
}

impl Shells {
    pub fn new(lessons: &[Lesson]) -> Self {
        let mut blanks = BTreeMap::<String, Vec<Lesson>>::new();
        for blank in lessons.iter().filter_map(blank) {
            blanks.entry(blank.base().to_owned()).or_default().push(blank);
        }
        let can_use = lessons.iter().flat_map(Lesson::methods).find(|def| def.word == "can_use");
        Self { blanks, can_use: can_use.cloned() }
    }

    /// A card of class `base` that has this text and code.
    pub fn dress(&self, base: &str, mut piece: Piece, dice: &mut Dice) -> Option<Lesson> {
        let mut lesson = dice.one_of(self.blanks.get(base)?)?.clone();
        settle(&mut piece, 1 + dice.below(3) as u32);
        lesson.card.text = if piece.text.is_empty() { piece.text } else { piece.text + "." };
        lesson.arguments_mut(Site::Header)?.extend(piece.header);
        match base {
            "SecretCard" => lesson.methods_mut()?.extend(piece.code),
            "SpellCard" => lesson.body_mut("use")?.extend(piece.code),
            _ => lesson.arguments_mut(Site::Maker)?.extend(piece.code),
        }
        if !piece.needs.is_empty() {
            let mut can_use = self.can_use.clone()?;
            let test = can_use.fields.get_mut(1)?.first_mut()?.fields.first_mut()?.first_mut()?;
            let inherited = conjuncts(test).into_iter().take(1);
            *test = conjunction(inherited.chain(piece.needs).collect())?;
            lesson.methods_mut()?.push(can_use);
        }
        Some(lesson)
    }
}

/// The model sees only whether a card has a tribe and a rarity, so only that needs varying.
pub(super) fn vary_attributes(lesson: &mut Lesson, dice: &mut Dice) -> Option<()> {
    if dice.chance(0.15) {
        *lesson.arguments_mut(Site::Header)?.get_mut(3)? = Node::constant("CARD_RARITY", "Common");
        lesson.card.rarity = None;
    }
    if lesson.card.kind == Kind::Minion && dice.chance(0.5) {
        // Hearthbreaker has no tribe that came after the Totems.
        let race = dice.one_of(Race::ALL).copied().filter(|&race| race <= Race::Totem);
        let arguments = lesson.arguments_mut(Site::Header)?;
        arguments.retain(|argument| argument.word != "minion_type");
        let tribe = race.map(|race| Node::constant("MINION_TYPE", race.label()));
        arguments.extend(tribe.map(|tribe| Node::keyword("minion_type", tribe)));
        lesson.card.race = race;
    }
    Some(())
}
