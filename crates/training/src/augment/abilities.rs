//! Makes the declarative effects of minions and weapons.

use card::Kind;
use grammar::{Form, Node};

use super::actions::Actions;
use super::dice::{Dice, Pool};
use super::grants::Grants;
use super::piece::{GRANT, Piece};
use super::split::LINKS;
use super::survey::Survey;
use super::swaps::Swaps;
use super::targets::{Target, Targets};
use super::words::{TARGET, fill, says};
use super::{choices, triggers};
use crate::syntax::{argument, list, name, replace, set_argument};

pub(super) struct Abilities {
    pub swaps: Swaps,
    /// Taunt, Overload and the like.
    pub keywords: Pool<Piece>,
    /// Effects that a spell can have too.
    pub riders: Pool<Piece>,
    /// Of minions, and of weapons.
    wholes: [Pool<Piece>; 2],
    triggers: Pool<Piece>,
    steps: Pool<Piece>,
    weapon_steps: Pool<Piece>,
    auras: Pool<Piece>,
    actions: Actions,
}

fn is_keyword(ability: &Piece) -> bool {
    !ability.text.is_empty() && ability.nodes().all(|node| node.form != Form::Call)
}

impl Abilities {
    pub fn new(survey: Survey, grants: Grants) -> Self {
        let Survey { parts, abilities, .. } = survey;
        let those = |keep: fn(&Piece) -> bool| {
            let all = abilities.iter().flatten().filter(|a| a.header.len() + a.code.len() == 1);
            Pool::new(all.filter(|ability| keep(ability)).cloned().collect())
        };
        let rides =
            |a: &Piece| a.header.iter().any(|k| ["overload", "buffs"].contains(&k.word.as_str()));
        let (keywords, riders) = (those(is_keyword), those(rides));
        let has_code = |ability: &Piece| ability.nodes().any(|node| node.form == Form::Call);
        let wholes = abilities.map(|all| all.into_iter().filter(has_code).collect::<Vec<_>>());
        Self {
            swaps: Swaps::learn(&wholes.concat(), parts.modifiers, parts.conditions),
            keywords,
            riders,
            wholes: wholes.map(Pool::new),
            triggers: triggers::pool(survey.triggers),
            steps: Pool::new(parts.steps),
            weapon_steps: Pool::new(survey.weapon_steps),
            auras: Pool::new(survey.auras),
            actions: Actions { pool: Pool::new(parts.actions), grants, usage: parts.usage },
        }
    }

    pub fn draw(&self, kind: Kind, targets: &Targets, dice: &mut Dice) -> Option<Piece> {
        let (wholes, roll) = (&self.wholes[usize::from(kind == Kind::Weapon)], dice.below(100));
        match roll {
            0..12 => self.varied(dice.draw(wholes)?, dice),
            // What has no trigger is not recombined below, so it gets more turns here.
            12..30 => self.varied(
                dice.draw_if(wholes, |a| {
                    !a.mentions("Battlecry") && !a.mentions("Effect") && !a.mentions("Deathrattle")
                })?,
                dice,
            ),
            30..38 if kind == Kind::Minion => self.aura(targets, dice),
            38..42 if kind == Kind::Minion => {
                let host = dice.draw_if(wholes, |ability| ability.mentions("choices"))?;
                let is_bare = dice.chance(0.35);
                let mut option = || {
                    if is_bare {
                        self.bare_grant(dice)
                    } else {
                        self.step(None, kind, targets, dice)
                    }
                };
                let options = [option()?, option()?];
                choices::of_minion(host, options)
            }
            _ => self.triggered(kind, targets, dice),
        }
    }

    /// The piece with its grants filled in, and perhaps other parts swapped.
    pub fn varied(&self, mut piece: Piece, dice: &mut Dice) -> Option<Piece> {
        self.swaps.vary(&mut piece, dice);
        self.actions.grants.fill(&mut piece, dice)?;
        Some(piece)
    }

    fn triggered(&self, kind: Kind, targets: &Targets, dice: &mut Dice) -> Option<Piece> {
        let suits = |trigger: &Piece| kind == Kind::Minion || !says(&trigger.text, &["this"]);
        let trigger = self.varied(dice.draw_if(&self.triggers, suits)?, dice)?;
        let step = |dice: &mut Dice| {
            (0..8).find_map(|_| {
                let step = self.step(Some(&trigger), kind, targets, dice)?;
                let needs_minion = step.mentions("SelfSelector")
                    || says(&step.text, &["this", "adjacent", "other", "another"]);
                (triggers::allows(&trigger, &step) && (kind == Kind::Minion || !needs_minion))
                    .then_some(step)
            })
        };
        let mut action = step(dice)?;
        if dice.chance(0.12) {
            let next = step(dice)?;
            if !(action.mentions("UserPicker") && next.mentions("UserPicker"))
                && action.outline() != next.outline()
            {
                action = action.then(dice.one_of(&LINKS[..2])?, next)?;
            }
        } else if let [tag] = &mut action.code[..]
            && argument(tag, "condition").is_none()
            && dice.chance(0.18)
        {
            let mut condition = self.swaps.condition(dice)?;
            set_argument(tag, "condition", condition.code.pop());
            action.text = format!("if {}, {}", condition.text, action.text);
        }
        triggers::join(trigger, action)
    }

    /// A clause, whose code is `ActionTag`s. Without a trigger, the player is choosing.
    fn step(
        &self,
        trigger: Option<&Piece>,
        kind: Kind,
        targets: &Targets,
        dice: &mut Dice,
    ) -> Option<Piece> {
        let tag = |mut action: Piece, selector| {
            let actions =
                if action.code.len() == 1 { action.code.pop()? } else { list(action.code) };
            Some(Piece::new(&action.text, vec![Node::call("ActionTag", vec![actions, selector])]))
        };
        if let Some(subject) = trigger.and_then(triggers::subject).filter(|_| dice.chance(0.35)) {
            return tag(
                self.actions.some(&subject, dice)?,
                Node::call("TargetSelector", Vec::new()),
            );
        }
        if kind == Kind::Weapon && dice.chance(0.06) {
            return dice.draw(&self.weapon_steps);
        }
        if dice.chance(0.47) {
            return self.varied(dice.draw(&self.steps)?, dice);
        }
        let mut target = targets.draw(&self.swaps.modifiers, dice)?;
        let action = self.actions.some(&target, dice)?;
        // Where nobody is there to choose, the train split leaves "a minion" to chance.
        if target.aim.is_chosen() && trigger.is_some_and(|trigger| !trigger.mentions("Battlecry")) {
            target.aim.picker = "RandomPicker".into();
        }
        let is_on_board = kind == Kind::Minion && trigger.and_then(triggers::event).is_some();
        if is_on_board && includes_itself(&target) {
            target.test = Some(name("None"));
        }
        tag(action, target.aim.selector(target.test))
    }

    /// "Gain +2 Attack" without its verb, as an option may put it.
    fn bare_grant(&self, dice: &mut Dice) -> Option<Piece> {
        let is_gain =
            |step: &&Piece| step.text.split_once(' ').is_some_and(|(_, rest)| rest == GRANT);
        let gain = self.steps.members().iter().find(is_gain)?;
        self.varied(Piece::new(GRANT, gain.code.clone()), dice)
    }

    fn aura(&self, targets: &Targets, dice: &mut Dice) -> Option<Piece> {
        let is_steady = |target: &Target| {
            let test = target.test.as_ref().map(|test| test.word.as_str());
            target.aim.picker == "AllPicker"
                && ["MinionSelector", "HeroSelector"].contains(&target.aim.selector.as_str())
                && test.is_none_or(|test| ["IsType", "Adjacent"].contains(&test))
                && !includes_itself(target)
        };
        let target =
            (0..32).find_map(|_| targets.draw(&self.swaps.modifiers, dice).filter(is_steady))?;
        let mut aura = (0..16).find_map(|_| {
            let mut aura = dice.draw(&self.auras)?;
            self.actions.grants.fill(&mut aura, dice)?;
            self.actions.usage.allows(&aura.code, &target.aim).then_some(aura)
        })?;
        if !target.is_plural {
            aura.text = aura.text.replace(" have ", " has ");
        }
        aura.text = fill(&aura.text, &target.text);
        replace(&mut aura.code, &name(TARGET), &target.aim.selector(target.test));
        Some(aura)
    }
}

/// A selector leaves its own minion out by default, which is right only for "other" minions.
fn includes_itself(target: &Target) -> bool {
    ["MinionSelector", "CharacterSelector"].contains(&target.aim.selector.as_str())
        && target.test.is_none()
        && target.aim.players != "EnemyPlayer"
        && !says(&target.text, &["other", "another"])
}
