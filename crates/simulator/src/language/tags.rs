//! By Hearthbreaker's rules, a printed aura that its API can say is made one of its auras. It then
//! has all their quirks, as the reference that it is compared with does.

use std::rc::Rc;

use rules::{Ability, Condition as Test, Core, Filter, Keyword, Selection, Side, Term};

use super::scope::Scope;
use super::{Change, Grant};
use crate::tag::{Aura, Condition, Picker, Players, Selector, Status, Zone};
use crate::{Game, Id, Kind, Outcome, catalogue};

impl Game {
    /// Returns whether the body now has this one of its card's `grants` as tags.
    pub(super) fn take_as_tags(&self, body: Id, grant: &Grant, grants: &[Grant]) -> Outcome<bool> {
        let is_minion = self[body].kind == Kind::Minion;
        if self.is_today() || grant.serial > 0 || !(is_minion || self[body].kind == Kind::Weapon) {
            return Ok(false);
        }
        let player = || among(Zone::Players, Players::Friendly, None);
        let (statuses, selector) = match &grant.change {
            Change::Keyword(Keyword::DoubleDeathrattles) => {
                (Some(vec![Status::Counter("double_deathrattle")]), player())
            }
            Change::Keyword(Keyword::DoubleSpells) => {
                let fields = ["spell_multiplier", "heal_multiplier"];
                (Some(fields.map(|field| Status::Factor(field, 2)).into()), player())
            }
            // What doubles Hearthbreaker's spells doubles its powers too.
            Change::Keyword(Keyword::DoublePower) => {
                let spells = Change::Keyword(Keyword::DoubleSpells);
                return Ok(grants.iter().any(|other| other.change == spells && other.serial <= 0));
            }
            Change::Clause(term) => match (enrage(term), covered(term, is_minion)) {
                (Some(has), _) if is_minion => (self.statuses(has, body)?, Selector::Source),
                (_, Some(selector)) => (self.statuses(term, body)?, selector),
                _ => return Ok(false),
            },
            _ => return Ok(false),
        };
        let Some(statuses) = statuses else { return Ok(false) };
        for status in statuses {
            let aura = Rc::new(Aura::new(status, selector.clone()));
            match selector {
                Selector::Source => self[body].enrage.push(aura),
                _ => self.add_aura(body, &aura)?,
            }
        }
        Ok(true)
    }

    /// A term's boons, if all of them are statuses that never vary.
    fn statuses(&self, term: &Term, body: Id) -> Outcome<Option<Vec<Status>>> {
        let boons = term.all("boons");
        let varies =
            |part: &Term| matches!(part.core(), Some(Core::Amount(_) | Core::Selection(_)));
        if boons.iter().flat_map(Term::descendants).any(varies) {
            return Ok(None);
        }
        let changes = self.changes(boons, &mut Scope::new(body, self.controller(body)?))?;
        Ok(changes.iter().map(|change| change.status(Kind::Minion)).collect())
    }
}

fn among(zone: Zone, players: Players, filter: Option<Condition>) -> Selector {
    Selector::Among { zone, players, filter: filter.map(Rc::new), picker: Picker::All }
}

fn is_of_this(term: &Term) -> bool {
    term.get("of").and_then(Term::core) == Some(Core::Selection(Selection::this))
}

/// The `Has` of an Enrage.
fn enrage(term: &Term) -> Option<&Term> {
    let condition = term.get("condition")?;
    let ([filter], [has]) = (condition.all("filters"), term.all("abilities")) else { return None };
    let is_enrage = condition.core() == Some(Core::Condition(Test::Is))
        && is_of_this(condition)
        && filter.core() == Some(Core::Filter(Filter::damaged))
        && has.core() == Some(Core::Ability(Ability::Has));
    is_enrage.then_some(has)
}

/// The minions that an `Aura` covers, if a selector can say which.
fn covered(term: &Term, is_minions: bool) -> Option<Selector> {
    let is_aura = term.core() == Some(Core::Ability(Ability::Aura));
    let targets = term.get("targets").filter(|_| is_aura)?;
    match targets.core()? {
        Core::Selection(Selection::Neighbors) if is_minions && is_of_this(targets) => {
            return Some(among(Zone::Minions, Players::Friendly, Some(Condition::NextToSource)));
        }
        Core::Selection(Selection::All) => {}
        _ => return None,
    }
    let (mut players, mut tribe) = (Players::Both, None);
    let (mut include_source, mut names_minions) = (true, false);
    for filter in targets.all("filters") {
        match filter.core()? {
            Core::Side(Side::friendly) => players = Players::Friendly,
            Core::Side(Side::enemy) => (players, include_source) = (Players::Enemy, false),
            Core::Side(Side::both_sides) => {}
            Core::Filter(Filter::other) => include_source = false,
            Core::Filter(Filter::minion) => names_minions = true,
            Core::Tribe(named) if tribe.is_none() => tribe = Some(catalogue::tribe_number(named)?),
            _ => return None,
        }
    }
    let filter = match tribe {
        Some(tribe) => Condition::Tribe { tribe, include_source },
        None if !names_minions => return None,
        None if include_source => Condition::IsMinion,
        None => Condition::IsNotSource,
    };
    Some(among(Zone::Minions, players, Some(filter)))
}
