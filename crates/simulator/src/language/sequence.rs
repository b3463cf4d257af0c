//! Running a list of actions: conditions, `Instead`, choices and repeats.

use rules::{Ability, Action, Core, Head, Keyword, Kind, Selection, Term};

use super::feats::Feat;
use super::scope::Scope;
use super::triggers::changes_this;
use crate::{Game, Handle, Id, Outcome};

/// As in the game, an effect that keeps repeating stops at last.
const MOST_REPEATS: usize = 30;

impl Game {
    /// A whole effect, which is what `Again` repeats.
    pub(super) fn run_effect_of<'a>(
        &self,
        actions: impl IntoIterator<Item = &'a Term>,
        scope: &mut Scope,
    ) -> Outcome {
        let actions: Vec<&Term> = actions.into_iter().collect();
        for _ in 0..MOST_REPEATS {
            self.run(&actions, scope)?;
            if !std::mem::take(&mut scope.wants_again) || self.over.on() {
                break;
            }
            self.clear_the_dead()?;
        }
        Ok(())
    }

    /// Deaths wait for the end of a trigger, but not for that of a card that is being played.
    pub(super) fn clear_the_dead(&self) -> Outcome {
        if self.ledger.acting.is_empty() { self.resolve_deaths() } else { Ok(()) }
    }

    fn run_all(&self, actions: &[Term], scope: &mut Scope) -> Outcome {
        self.run(&actions.iter().collect::<Vec<_>>(), scope)
    }

    pub(super) fn run(&self, actions: &[&Term], scope: &mut Scope) -> Outcome {
        // Conditions that were settled early, for the sake of an `Instead`.
        let mut settled: Vec<(usize, bool)> = Vec::new();
        let mut replaced: Vec<usize> = Vec::new();
        for (index, &action) in actions.iter().enumerate() {
            for (at, instead, places) in replacements(actions) {
                if places.first() == Some(&index) && !replaced.contains(&index) {
                    if let Some(chosen) = chosen_in(action) {
                        scope.it = self.aim(chosen, scope)?.into_iter().collect();
                        scope.is_aimless = false;
                    }
                    let holds = self.is_open(actions[at], scope)?;
                    settled.push((at, holds));
                    if holds {
                        self.credit(scope.this, Feat::ConditionHeld);
                        replaced.extend(places);
                        self.run_all(instead.all("do"), scope)?;
                    }
                }
            }
            match settled.iter().find(|(at, _)| *at == index) {
                _ if scope.is_aimless && !self.outlives_its_aim(action, scope) => break,
                _ if replaced.contains(&index) => {}
                Some((_, true)) => self.run(&branch(action, true)[1..], scope)?,
                Some((_, false)) => self.run(&branch(action, false), scope)?,
                None => self.nested(|| self.step(action, scope))?,
            }
            self.refresh()?;
        }
        Ok(())
    }

    /// Whether an `If` holds, or an upgrade has come about.
    fn is_open(&self, term: &Term, scope: &mut Scope) -> Outcome<bool> {
        match term.core() {
            Some(Core::Ability(Ability::Upgrade)) => {
                Ok(self[self.face(scope.this)].marks.upgraded.get())
            }
            _ => self.is_met(term, "condition", scope),
        }
    }

    fn step(&self, term: &Term, scope: &mut Scope) -> Outcome {
        let action = match (term.core(), &term.head) {
            (Some(Core::Action(action)), _) => action,
            (Some(Core::Ability(Ability::Upgrade)), _) => Action::If,
            (_, Head::Function(number)) => {
                return self.scripts.call(Handle(*number), &[scope.player.into(), Id::GAME.into()]);
            }
            _ => return Ok(()),
        };
        let body = term.all("do");
        match action {
            Action::If => {
                let holds = self.is_open(term, scope)?;
                if holds {
                    self.credit(scope.this, Feat::ConditionHeld);
                }
                self.run(&branch(term, holds), scope)
            }
            Action::Instead => self.run_all(body, scope),
            Action::Repeat => {
                for _ in 0..self.number(term, "times", scope)? {
                    self.run_all(body, scope)?;
                }
                Ok(())
            }
            Action::Each => self.selected(term, "targets", scope)?.into_iter().try_for_each(|id| {
                scope.it = vec![id];
                self.run_all(body, scope)
            }),
            Action::ChooseOne if self.has_rule(scope.player, Keyword::BothChoices) => term
                .all("options")
                .iter()
                .try_for_each(|option| self.run_all(option.all("do"), scope)),
            Action::ChooseOne | Action::OneOf => {
                let options = term.all("options");
                let legal = self.open_options(options, scope)?;
                let index = match legal.len() {
                    0 => return Ok(()),
                    _ if action == Action::ChooseOne && scope.asks => {
                        let is_keyword =
                            || self.clauses(scope.this).iter().any(|clause| **clause == *term);
                        self.choose_of(options, &legal, is_keyword)?
                    }
                    count => legal[self.roll(0, count as i64 - 1)? as usize],
                };
                self.run_all(options[index].all("do"), scope)
            }
            _ => self.perform_action(action, term, scope),
        }
    }

    /// Only a spell needs a target to be cast.
    pub(super) fn open_options(&self, options: &[Term], scope: &Scope) -> Outcome<Vec<usize>> {
        let mut legal = Vec::new();
        for (index, option) in options.iter().enumerate() {
            let actions: Vec<&Term> = option.all("do").iter().collect();
            if !self.is_a_spell(scope.this)
                || self.targets_for(&actions, scope)?.is_none_or(|t| !t.is_empty())
            {
                legal.push(index);
            }
        }
        Ok(legal)
    }

    /// What these actions would offer as their target, if they would ask for one before anything else.
    pub(super) fn targets_for(&self, actions: &[&Term], scope: &Scope) -> Outcome<Option<Vec<Id>>> {
        let scope = &mut scope.clone();
        self.unseen(|| match self.first_chosen(actions, scope)? {
            Some(chosen) => self.aimable(chosen, scope).map(Some),
            None => Ok(None),
        })
    }

    fn first_chosen<'a>(
        &self,
        actions: &[&'a Term],
        scope: &mut Scope,
    ) -> Outcome<Option<&'a Term>> {
        for (index, &action) in actions.iter().enumerate() {
            for (at, instead, places) in replacements(actions) {
                let is_about_target = actions[at].get("condition").is_some_and(speaks_of_it);
                if places.contains(&index)
                    && !is_about_target
                    && self.is_open(actions[at], scope)?
                {
                    let keeps_target = instead.all("do").iter().any(speaks_of_it);
                    let inherited = chosen_in(action).filter(|_| keeps_target);
                    return Ok(instead.all("do").iter().find_map(chosen_in).or(inherited));
                }
            }
            let found = match action.core() {
                Some(Core::Action(Action::If) | Core::Ability(Ability::Upgrade)) => {
                    match action.get("condition").and_then(chosen_in) {
                        Some(chosen) => Some(chosen),
                        None => {
                            let holds = self.is_open(action, scope)?;
                            self.first_chosen(&branch(action, holds), scope)?
                        }
                    }
                }
                // A later target may hang on the amount.
                Some(Core::Action(Action::SpendAllMana)) => {
                    scope.that_much =
                        (self.side(scope.player).mana.get() - self.cost_of(scope.this)?).max(0);
                    None
                }
                _ => chosen_in(action),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

/// The actions of an `If` or an upgrade.
fn branch(term: &Term, holds: bool) -> Vec<&Term> {
    let is_upgrade = term.core() == Some(Core::Ability(Ability::Upgrade));
    let part = if holds { Some(term) } else { term.get("otherwise") };
    let actions = part.into_iter().flat_map(|part| part.all("do"));
    actions.filter(|action| !(is_upgrade && changes_this(action))).collect()
}

/// Each conditional that starts with an `Instead`: its place, that, and the places that it replaces.
fn replacements<'a>(actions: &[&'a Term]) -> Vec<(usize, &'a Term, Vec<usize>)> {
    let instead = |term: &'a Term| {
        let is_conditional =
            matches!(term.core(), Some(Core::Action(Action::If) | Core::Ability(_)));
        let first = is_conditional.then(|| branch(term, true).first().copied()).flatten();
        first.filter(|first| first.core() == Some(Core::Action(Action::Instead)))
    };
    let replacement = |(at, &term): (usize, &&'a Term)| {
        let found = instead(term)?;
        let earlier = || (0..at).rev().filter(|&place| instead(actions[place]).is_none());
        let alike = |new: &Term| earlier().find(|&place| actions[place].core() == new.core());
        let mut places: Vec<usize> = found.all("do").iter().filter_map(alike).collect();
        if places.is_empty() {
            places.extend(earlier().next());
        }
        places.sort_unstable();
        Some((at, found, places))
    };
    actions.iter().enumerate().filter_map(replacement).collect()
}

/// The `Chosen` of an action, outside its options and what it quotes or leaves for later.
pub(super) fn chosen_in(term: &Term) -> Option<&Term> {
    match term.core() {
        Some(Core::Selection(Selection::Chosen)) => Some(term),
        Some(
            Core::Ability(_)
            | Core::Action(Action::ChooseOne | Action::OneOf | Action::InTurns | Action::AtTurnEnd),
        ) => None,
        _ => term
            .bound()
            .filter(|(to, _)| to.kind != Kind::Trait)
            .find_map(|(_, part)| chosen_in(part)),
    }
}

pub(super) fn speaks_of_it(term: &Term) -> bool {
    let is_it = |part: &Term| {
        matches!(part.core(), Some(Core::Selection(Selection::it | Selection::target)))
    };
    term.descendants().any(is_it)
}
