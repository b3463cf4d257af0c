//! New lessons, made by recombining the phrases and code of the training split's own.
//!
//! [`Augmenter::new`] takes the lessons apart into [`Piece`]s: triggers, conditions, actions, targets,
//! modifiers, grants and whole clauses. [`Augmenter::draw`] puts pieces of different cards together.
//! The rules know the shape of the card API and some English grammar, but no card.

mod abilities;
mod actions;
mod carry;
mod choices;
mod dice;
mod grants;
mod noise;
mod numbers;
mod piece;
mod reach;
mod scripts;
mod secrets;
mod shells;
mod spells;
mod split;
mod survey;
mod swaps;
mod targets;
mod triggers;
mod words;

use std::collections::BTreeMap;

use card::{Card, Kind};
use rand_pcg::Pcg32;

use self::abilities::Abilities;
use self::dice::{Dice, Pool};
use self::grants::Grants;
use self::noise::{Noise, split_aside};
use self::piece::Piece;
use self::secrets::Secrets;
use self::shells::{Shells, vary_attributes};
use self::spells::{Caster, Spells};
use self::split::{LINKS, Splitter};
use self::survey::Survey;
use self::targets::Targets;
use crate::lesson::Lesson;
use crate::tidy::order_arguments;

/// Tries at a sort of lesson before giving an original in its place.
const ATTEMPTS: usize = 12;

pub struct Augmenter {
    originals: Pool<Lesson>,
    shells: Shells,
    targets: Targets,
    abilities: Abilities,
    spells: Spells,
    secrets: Secrets,
    choice_spell: Option<Piece>,
    noise: Noise,
}

impl Augmenter {
    /// `None` if there are no lessons.
    pub fn new(lessons: Vec<Lesson>) -> Option<Self> {
        lessons.first()?;
        let whole = |lesson: &Lesson| {
            let mut piece = Piece::of(lesson)?;
            piece.text = piece::trim(split_aside(&lesson.card.text).0).to_owned();
            // A card that names its own class cannot lend that code to another.
            (!piece.mentions(&lesson.program.child(0)?.word)).then_some(piece)
        };
        let (cards, pieces): (Vec<&Card>, Vec<Piece>) =
            lessons.iter().filter_map(|lesson| Some((&lesson.card, whole(lesson)?))).unzip();
        let splitter = Splitter::new(&pieces);
        let noise = Noise::learn(lessons.iter().map(|lesson| lesson.card.text.as_str()), &pieces);
        let (spells, others): (Vec<_>, Vec<_>) =
            cards.into_iter().zip(pieces).partition(|(card, _)| card.kind == Kind::Spell);

        let mut survey = Survey::default();
        others.into_iter().for_each(|(card, piece)| survey.read(card, piece, &splitter));
        let narrowed = spells.iter().map(|(card, piece)| numbers::marked(piece.clone(), card));
        survey.parts.modifiers.extend(narrowed.filter_map(|piece| targets::modifier(&piece)));
        let targets = Targets::learn(&survey.selectors);
        let (mut scripts, reaches) = scripts::survey(spells, &splitter, &targets);
        carry::exchange(&mut survey.parts, &mut scripts);
        let (buffs, statements) = Grants::learn(
            std::mem::take(&mut survey.parts.grants),
            std::mem::take(&mut scripts.grants),
        );

        Some(Self {
            shells: Shells::new(&lessons),
            abilities: Abilities::new(survey, buffs),
            spells: Spells::new(scripts, statements, reaches),
            secrets: Secrets::learn(&lessons),
            choice_spell: choices::spell_host(&lessons),
            originals: originals(lessons),
            targets,
            noise,
        })
    }

    /// A recombined lesson, or one time in four an original.
    pub fn draw(&self, rng: &mut Pcg32) -> Lesson {
        let dice = &mut Dice::new(rng);
        let sort = dice.below(100);
        let made = (0..ATTEMPTS).find_map(|_| {
            let (base, piece) = self.compose(sort, dice)?;
            self.shells.dress(base, piece, dice)
        });
        let mut lesson = made.unwrap_or_else(|| self.original(dice).clone());
        self.noise.add(&mut lesson.card.text, dice);
        vary_attributes(&mut lesson, dice);
        order_arguments(&mut lesson.program);
        lesson
    }

    fn original(&self, dice: &mut Dice) -> &Lesson {
        self.originals.pick(dice).unwrap_or(&self.originals.members()[0])
    }

    /// The text and code of a new card, and the class that it extends. `sort` is below 100.
    fn compose(&self, sort: usize, dice: &mut Dice) -> Option<(&'static str, Piece)> {
        let caster =
            Caster { spells: &self.spells, targets: &self.targets, swaps: &self.abilities.swaps };
        Some(match sort {
            0..42 => ("MinionCard", self.declarative(Kind::Minion, dice)?),
            42..44 => ("MinionCard", self.with_keywords(Piece::default(), 0.62, dice)?),
            44..48 => ("WeaponCard", self.declarative(Kind::Weapon, dice)?),
            48..70 => ("SpellCard", self.with_rider(caster.spell(dice)?, dice)?),
            70..74 => ("SecretCard", self.secrets.draw(caster, dice)?),
            74 => ("SpellCard", choices::of_spell(self.choice_spell.as_ref()?, caster, dice)?),
            75 => ("MinionCard", self.noise.flavour(&self.original(dice).card.text, dice)?),
            _ => return None,
        })
    }

    fn declarative(&self, kind: Kind, dice: &mut Dice) -> Option<Piece> {
        let mut card = self.abilities.draw(kind, &self.targets, dice)?;
        if dice.chance(0.14) {
            card = card.then(LINKS[0], self.abilities.draw(kind, &self.targets, dice)?)?;
            // Each of these takes the place of the others.
            let on_play =
                ["battlecry", "combo", "choices"].iter().filter(|word| card.mentions(word));
            if on_play.count() > 1 {
                return None;
            }
        }
        match kind {
            Kind::Minion => self.with_keywords(card, 0.2, dice),
            _ if dice.chance(0.1) => {
                card.then(LINKS[0], dice.draw_if(&self.abilities.keywords, |k| k.code.is_empty())?)
            }
            _ => Some(card),
        }
    }

    /// Keywords mostly come first on real cards, and a line break leaves only a space after them.
    fn with_keywords(&self, mut card: Piece, chance: f64, dice: &mut Dice) -> Option<Piece> {
        while dice.chance(chance) {
            let keyword = dice.draw(&self.abilities.keywords)?;
            let link = if card.text.contains(' ') && dice.chance(0.4) {
                LINKS[0]
            } else {
                dice.one_of(&[" ", " ", ". ", ", "])?
            };
            card = match card.text.is_empty() || dice.chance(0.15) {
                true => card.then(LINKS[0], keyword),
                false => keyword.then(link, card),
            }?;
        }
        Some(card)
    }

    fn with_rider(&self, spell: Piece, dice: &mut Dice) -> Option<Piece> {
        if !dice.chance(0.08) {
            return Some(spell);
        }
        let is_overload = dice.chance(0.6);
        let rider = dice
            .draw_if(&self.abilities.riders, |rider| rider.mentions("overload") == is_overload)?;
        spell.then(LINKS[0], self.abilities.varied(rider, dice)?)
    }
}

/// Cards that read alike share their turns, so that 60 blank minions do not crowd out the rest.
fn originals(lessons: Vec<Lesson>) -> Pool<Lesson> {
    let mut alike = BTreeMap::<_, Vec<Lesson>>::new();
    for lesson in lessons {
        let key = (lesson.base().to_owned(), words::shape(&words::words(&lesson.card.text)));
        alike.entry(key).or_default().push(lesson);
    }
    Pool::of_groups(alike.into_values(), 0.5)
}
