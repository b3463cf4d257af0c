//! The numbers that the text states are in the program, and make a difference.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use repair::Failure;

use super::super::Subject;
use super::super::claims::Figure;
use super::super::position::{HERO_HEALTH, MAX_HAND, MAX_MINIONS};
use super::super::record::Seen;
use super::twins::differs;
use super::{Checked, Checks};
use crate::host::Program;

impl Checks<'_> {
    /// Whether the program could give this number. 0 and 1 are often defaults, and so unwritten.
    fn has_number(&self, number: i64) -> bool {
        number < 2 || self.tested.outline.numbers.contains(&number)
    }

    /// The literals by which the program may state an amount, or `None` if it need not write it.
    fn spellings(&self, value: i64, is_bound: bool, is_mana: bool) -> Option<Vec<i64>> {
        let Subject { facts, outline, .. } = self.tested;
        let is_implied = value < 2
            || outline.repeats(value)
            || [facts.overload, facts.spell_damage].contains(&value)
            || (is_mana && value == facts.cost);
        // A hero's health may be written as the damage that it has taken.
        let is_near = |number: &i64| match is_bound {
            true => (number - value).abs() <= 2 || (HERO_HEALTH - number - value).abs() <= 1,
            false => *number == value,
        };
        (!is_implied).then(|| outline.numbers.iter().copied().filter(is_near).collect())
    }

    pub(super) fn amounts(&self) -> Checked {
        // The numbers may be those of a card that it hands out.
        if self.tested.outline.borrows_a_card() && self.tested.outline.mentions("addcard put_back")
        {
            return Ok(());
        }
        for figure in self.claims.figures() {
            let Figure::Amount { value, is_bound, is_mana } = figure else { continue };
            if self.spellings(value, is_bound, is_mana).is_some_and(|written| written.is_empty()) {
                return self.lacks(value);
            }
            if value == 1 && !is_bound && self.replaces_one() {
                return self.lacks(value);
            }
        }
        Ok(())
    }

    /// A 1 may go unwritten, but not while the program has a number that nothing accounts for.
    fn replaces_one(&self) -> bool {
        let Subject { facts, outline, .. } = self.tested;
        let mut known =
            vec![0, MAX_MINIONS as i64, MAX_HAND as i64, facts.overload, facts.spell_damage];
        for figure in self.claims.figures() {
            match figure {
                Figure::Amount { value, is_bound: true, .. } => {
                    known.extend((value - 2..=value + 1).flat_map(|n| [n, HERO_HEALTH - n]))
                }
                Figure::Amount { value, .. } => known.push(value),
                Figure::Stats(attack, health) => known.extend([attack, health]),
            }
        }
        let has_stray = outline.numbers.iter().any(|number| !known.contains(number));
        let has_number_words = self.claims.mentions("twice double both pair couple");
        has_stray && !outline.numbers.contains(&1) && outline.tokens.is_empty() && !has_number_words
    }

    /// Stats such as "2/3" are in the program, or belong to something that appeared in a battle.
    pub(super) fn stats(&self) -> Checked {
        for figure in self.claims.figures() {
            let Figure::Stats(attack, health) = figure else { continue };
            let is_written = self.has_number(attack) && self.has_number(health);
            if !is_written && !self.appeared(attack, health) {
                return self.lacks(format_args!("{attack}/{health}"));
            }
        }
        Ok(())
    }

    fn appeared(&self, attack: i64, health: i64) -> bool {
        self.bodies().any(|(_, stats)| stats == (attack, health))
    }

    /// The name and stats of each minion and weapon that was not dealt out, at every step.
    pub(super) fn bodies(&self) -> impl Iterator<Item = (&str, (i64, i64))> {
        let sides = || {
            let steps = self.records.iter().flat_map(|record| &record.steps);
            steps.flat_map(|step| &step.seen.state.sides)
        };
        let minions = sides().flat_map(|side| &side.minions);
        let weapons = sides().flat_map(|side| &side.weapon);
        (minions.map(|minion| (&*minion.name, (minion.attack, minion.max_health))))
            .chain(weapons.map(|weapon| (&*weapon.name, (weapon.attack, weapon.durability))))
            .filter(|(name, _)| !crate::host::PROPS.contains(name))
    }

    /// A number that is written but idle, as in a branch never taken, does not do what the text says.
    pub(super) fn numbers_matter(&mut self) -> Checked {
        let mut proven = BTreeSet::new();
        for figure in self.claims.figures() {
            let (shown, needed) = match figure {
                Figure::Amount { value, is_bound, is_mana } => {
                    (value.to_string(), Vec::from_iter(self.spellings(value, is_bound, is_mana)))
                }
                Figure::Stats(attack, health) if self.appeared(attack, health) => continue,
                Figure::Stats(attack, health) => {
                    let written = [attack, health].into_iter().filter(|&number| number >= 2);
                    (format!("{attack}/{health}"), written.map(|number| vec![number]).collect())
                }
            };
            for written in needed.into_iter().filter(|written| proven.insert(written.clone())) {
                if !self.matters(&written)? {
                    return self.lacks(shown);
                }
            }
        }
        Ok(())
    }

    /// Whether some battle goes otherwise with a lower or a higher number in place of these.
    fn matters(&mut self, written: &[i64]) -> Result<bool, Box<Failure>> {
        let (host, outline) = (self.host, &self.tested.outline);
        let twins = [0, written.iter().sum::<i64>() + 5].map(|other| {
            LazyCell::new(move || host.load(&outline.with_number(written, other)).ok())
        });
        let is_same = |a: &Seen, b: &Seen| a.state == b.state && a.asked == b.asked;
        self.any_battle(|host, record| {
            let tells = |twin: &Program| differs(host, record, twin, is_same);
            twins.iter().any(|twin| twin.as_ref().is_none_or(tells))
        })
    }
}
