//! Makes the bodies of spells.

use grammar::Node;

use super::actions::{Actions, leaves_target};
use super::dice::{Dice, Pool};
use super::grants::Grants;
use super::piece::Piece;
use super::reach::Reaches;
use super::scripts::{INSTEAD, uses_target};
use super::split::LINKS;
use super::survey::Parts;
use super::swaps::Swaps;
use super::targets::{Target, Targets};
use super::triggers::lead_in;
use super::words::says;
use crate::syntax::branch;

pub(super) struct Spells {
    pub actions: Actions,
    pub reaches: Reaches,
    steps: Pool<Piece>,
    conditions: Pool<Piece>,
    modifiers: Pool<Piece>,
}

/// Makes clauses.
#[derive(Clone, Copy)]
pub(super) struct Caster<'a> {
    pub spells: &'a Spells,
    pub targets: &'a Targets,
    pub swaps: &'a Swaps,
}

impl Spells {
    pub fn new(parts: Parts, grants: Grants, reaches: Reaches) -> Self {
        // Long clauses are slow to learn from and seldom recur, and the originals have them anyway.
        let mut steps = parts.steps;
        let short: Vec<Piece> =
            steps.iter().filter(|step| step.nodes().count() < 25).cloned().collect();
        steps.extend([short.clone(), short].concat());
        Self {
            actions: Actions {
                pool: Pool::with_power(parts.actions, 0.65),
                grants,
                usage: parts.usage,
            },
            reaches,
            steps: Pool::new(steps),
            conditions: Pool::new(parts.conditions),
            modifiers: Pool::new(parts.modifiers),
        }
    }
}

impl Caster<'_> {
    pub fn spell(self, dice: &mut Dice) -> Option<Piece> {
        let (first, target) = self.clause(dice)?;
        match dice.below(100) {
            _ if !first.is_one_sentence() => Some(first),
            0..28 => {
                let (second, _) = (0..4).find_map(|_| {
                    self.clause(dice).filter(|(c, _)| {
                        c.is_one_sentence() && (c.header.is_empty() || first.header.is_empty())
                    })
                })?;
                let link = if dice.chance(0.5) { LINKS[0] } else { dice.one_of(&LINKS)? };
                (first.outline() != second.outline()).then_some(first)?.then(link, second)
            }
            28..36 => {
                let second = match target.filter(|target| {
                    target.aim.is_chosen() && leaves_target(&first) && dice.chance(0.4)
                }) {
                    Some(target) => self.again(&target, dice)?,
                    None => {
                        (0..8)
                            .find_map(|_| {
                                self.clause(dice).filter(|(c, _)| {
                                    c.is_one_sentence() && c.header.is_empty() && c.needs.is_empty()
                                })
                            })?
                            .0
                    }
                };
                let condition = self.condition(&first, dice)?;
                first.then(LINKS[0], conditional(condition, second, Vec::new())?)
            }
            36..43 => {
                let second = match target {
                    Some(target) => self.again(&target, dice)?,
                    None if first.code.len() == 1 && first.nodes().count() < 25 => {
                        Piece { header: Vec::new(), ..dice.copy(&first) }
                    }
                    None => return Some(first),
                };
                let (condition, mut first) = (self.condition(&first, dice)?, first);
                let both = conditional(condition, second, std::mem::take(&mut first.code))?;
                let mut spell = first.then(LINKS[0], both)?;
                spell.text.push_str(INSTEAD);
                Some(spell)
            }
            _ => Some(first),
        }
    }

    /// A clause, with its target if it names one.
    pub fn clause(self, dice: &mut Dice) -> Option<(Piece, Option<Target>)> {
        let Spells { steps, modifiers, reaches, actions, .. } = self.spells;
        if dice.chance(0.38) {
            let mut step = dice.draw(steps)?;
            self.swaps.vary(&mut step, dice);
            return Some((step, None));
        }
        // A spell has no place on the board to tell minions by.
        let suits = |target: &Target| {
            reaches.can_reach(target) && !says(&target.text, &["other", "another", "adjacent"])
        };
        let target = (0..16).find_map(|_| self.targets.draw(modifiers, dice).filter(suits))?;
        Some((reaches.join(&target, actions.some(&target, dice)?)?, Some(target)))
    }

    /// A clause about a target that has been named already.
    pub fn again(self, target: &Target, dice: &mut Dice) -> Option<Piece> {
        let action = self.spells.actions.one(target, target.pronoun(), dice)?;
        Some(Piece { header: Vec::new(), ..self.spells.reaches.join(target, action)? })
    }

    fn condition(self, first: &Piece, dice: &mut Dice) -> Option<Piece> {
        let has_minion = first.nodes().any(|node| node.word.contains("minion_spell_target"));
        dice.draw_if(&self.spells.conditions, |condition| has_minion || !uses_target(condition))
    }
}

fn conditional(mut condition: Piece, then: Piece, otherwise: Vec<Node>) -> Option<Piece> {
    let test = condition.code.pop()?;
    condition.code.push(branch(test, then.code, otherwise));
    Some(Piece { text: lead_in(&condition.text) + &then.text, code: condition.code, ..then })
}
