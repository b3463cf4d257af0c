//! What can be asked of a card or a body, whichever language made it.

use std::rc::Rc;

use rules::{Ability, Class, Core, Keyword, Race, School, Term};

use super::Change;
use super::declared::Declared;
use crate::{CardKind, Game, Id, Kind, Number, Outcome, Stat, catalogue};

/// Where something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Play,
    Hand,
    Deck,
}

impl Game {
    pub(super) fn locate(&self, id: Id) -> Option<(Id, Place)> {
        let own = &self[id];
        let place_on = |player: Id| {
            let side = self.side(player);
            let among = |list: &crate::List<Id>| list.any(|other| *other == id);
            let is_in_play = match own.kind {
                Kind::Minion => among(&side.minions),
                Kind::Hero => side.hero.get() == id,
                Kind::Weapon => side.weapon.get() == Some(id),
                Kind::Power => self[side.hero.get()].partner.get() == Some(id),
                _ if among(&side.hand) => return Some((player, Place::Hand)),
                _ if !own.drawn.on() && among(&side.deck) => return Some((player, Place::Deck)),
                _ if own.marks.casting.get() => own.player.get() == Some(player),
                _ => among(&side.secrets) || among(&side.quests),
            };
            is_in_play.then_some((player, Place::Play))
        };
        place_on(Id::PLAYERS[0]).or_else(|| place_on(Id::PLAYERS[1]))
    }

    pub(crate) fn is_in_play(&self, id: Id) -> bool {
        matches!(self.locate(id), Some((_, Place::Play)))
    }

    pub(super) fn owner(&self, id: Id) -> Option<Id> {
        self.locate(id).map(|(player, _)| player).or(self[id].player.get())
    }

    /// The card itself, or the one that a body came from.
    pub(super) fn face(&self, id: Id) -> Id {
        self[id].card.get().filter(|_| self[id].kind != Kind::Card).unwrap_or(id)
    }

    pub(crate) fn declared(&self, id: Id) -> Option<Rc<Declared>> {
        self[self.face(id)].spec.borrow().as_ref()?.design.clone()
    }

    pub(super) fn name_of(&self, id: Id) -> Rc<str> {
        self.read_spec(self.face(id).into(), |spec| spec.name.clone()).unwrap_or_default()
    }

    /// Dormant minions and Locations stand on the board, and nothing there can touch them.
    pub(crate) fn is_untouchable(&self, id: Id) -> bool {
        self[id].marks.is_location.get() || self.was_given(id, Keyword::Dormant)
    }

    /// Whether the language gave it this keyword, other than as a buff.
    #[inline]
    pub(crate) fn was_given(&self, id: Id, keyword: Keyword) -> bool {
        self[id].marks.summary.get().may_have(keyword) && self.still_has(id, keyword)
    }

    fn still_has(&self, id: Id, keyword: Keyword) -> bool {
        let (marks, now) = (&self[id].marks, self.ledger.turn.get());
        let is_it = |change: &Change| matches!(change, Change::Keyword(had) if *had == keyword);
        self.ledger.in_use.get()
            && (marks.grants.any(|grant| is_it(&grant.change) && grant.span.from <= now)
                || marks.aura.any(is_it))
    }

    #[inline]
    pub(crate) fn has(&self, id: Id, keyword: Keyword) -> bool {
        let own = &self[id];
        let status = || Change::Keyword(keyword).status(Kind::Minion);
        let is_buffed = |buffs: &[Rc<crate::tag::Buff>]| {
            status().is_some_and(|status| buffs.iter().any(|buff| buff.is(&status)))
        };
        let natively = match keyword {
            _ if own.kind == Kind::Card => {
                self.entry(id).is_some_and(|e| is_buffed(&e.body().buffs))
            }
            Keyword::Taunt => own.taunt.on(),
            Keyword::Stealth => own.stealth.on(),
            Keyword::DivineShield => own.divine_shield.on(),
            Keyword::Frozen => own.frozen.on(),
            Keyword::Immune => own.immune.on(),
            _ => !own.buffs.is_empty() && own.buffs.read(is_buffed),
        };
        (natively || self.was_given(id, keyword))
            && !own.marks.aura.any(|change| *change == Change::Without(keyword))
    }

    /// Whether anything of the player's in play has a keyword that changes the rules for them.
    pub(crate) fn has_rule(&self, player: Id, keyword: Keyword) -> bool {
        if !self.ledger.holders.ever.get().may_have(keyword) {
            return false;
        }
        let side = self.side(player);
        let awake = side.minions.live().filter(|&id| !self.was_given(id, Keyword::Dormant));
        let hero = side.hero.get();
        let mut all = awake.chain([hero]).chain(side.weapon.get()).chain(self[hero].partner.get());
        self.ledger.in_use.get() && all.any(|id| self.was_given(id, keyword))
    }

    fn entry(&self, id: Id) -> Option<&'static catalogue::Entry> {
        self[self.face(id)].spec.borrow().as_ref()?.entry
    }

    /// Its abilities and the actions that it does when played, with those that auras give it.
    pub(super) fn clauses(&self, id: Id) -> Vec<Rc<Term>> {
        let marks = &self[id].marks;
        let clause = |change: &Change| match change {
            Change::Clause(term) => Some(term.clone()),
            _ => None,
        };
        let mut clauses: Vec<_> =
            marks.grants.read(|all| all.iter().filter_map(|it| clause(&it.change)).collect());
        marks.aura.read(|lent| clauses.extend(lent.iter().filter_map(clause)));
        clauses
    }

    pub(crate) fn deathrattles(&self, id: Id) -> Vec<Rc<Term>> {
        let mut clauses = self.clauses(id);
        clauses.retain(|term| is_deathrattle(term));
        clauses
    }

    pub(super) fn has_deathrattle(&self, id: Id) -> bool {
        let printed = || self.entry(id).is_some_and(|entry| !entry.body().deathrattles.is_empty());
        !self[id].deathrattles.is_empty()
            || !self.deathrattles(id).is_empty()
            || (self[id].kind == Kind::Card && printed())
    }

    /// Whether one of its clauses uses a word, outside the abilities that it quotes.
    pub(super) fn says(&self, id: Id, word: &str) -> bool {
        fn within(term: &Term, word: &str) -> bool {
            term.name() == word || term.all("do").iter().any(|action| within(action, word))
        }
        self.clauses(id).iter().any(|term| within(term, word))
    }

    pub fn tribes_of(&self, id: Id) -> Vec<Race> {
        match self.declared(id) {
            Some(declared) => declared.design.tribes.clone(),
            None => catalogue::tribe(self[self.face(id)].tribe.get()).into_iter().collect(),
        }
    }

    pub(super) fn school_of(&self, id: Id) -> Option<School> {
        self.declared(id)?.design.school
    }

    /// None for a Neutral card.
    pub(super) fn classes_of(&self, id: Id) -> Vec<Class> {
        match self.declared(id) {
            Some(declared) => declared.design.classes.clone(),
            None => catalogue::class(self[self.face(id)].class.get()).into_iter().collect(),
        }
    }

    pub(super) fn is_a(&self, id: Id, kind: CardKind) -> bool {
        match self[id].kind {
            Kind::Minion if self[id].marks.is_location.get() => kind == CardKind::Location,
            Kind::Minion => kind == CardKind::Minion,
            Kind::Hero => kind == CardKind::Hero,
            Kind::Weapon => kind == CardKind::Weapon,
            Kind::Power => kind == CardKind::Power,
            _ => self.card_kind(id) == Some(kind),
        }
    }

    pub(super) fn is_a_spell(&self, id: Id) -> bool {
        self.is_a(id, CardKind::Spell) || self.is_a(id, CardKind::Secret)
    }

    pub(super) fn attack_of(&self, id: Id) -> Outcome<i64> {
        match (self[id].kind, self[id].marks.last_attack.get()) {
            (Kind::Card, _) => Ok(self.card_stats(id)?.0),
            (Kind::Power, _) => Ok(0),
            (_, Some(last)) => Ok(last),
            _ => self.attack_value(id),
        }
    }

    /// Or a weapon's Durability.
    pub(super) fn health_of(&self, id: Id) -> Outcome<i64> {
        Ok(match self[id].kind {
            Kind::Card => self.card_stats(id)?.1,
            Kind::Weapon => self[id].durability.get(),
            _ => self[id].health.get().max(0),
        })
    }

    fn card_stats(&self, card: Id) -> Outcome<(i64, i64)> {
        let printed = match (self.declared(card), self.entry(card)) {
            (Some(declared), _) => (declared.design.attack, declared.design.health),
            (_, Some(entry)) => entry.stats(),
            // The stand-in for the collection has no object for the host to ask.
            _ if self.sample.get() != Some(card) && self.is_a(card, CardKind::Minion) => {
                let body = &self[self.create_minion(card, self.current_player())?];
                (body.base_attack.get(), body.base_health.get())
            }
            _ => (0, 0),
        };
        let marks = &self[card].marks;
        let changes = marks.grants.live().map(|grant| grant.change).chain(marks.aura.live());
        Ok(changes.fold(printed, |(attack, health), change| match change {
            Change::Health(more) => (attack, Number::bound(health + more)),
            Change::SetHealth(health) => (attack, health),
            other => (changed_attack(attack, &other).max(0), health),
        }))
    }

    /// A body's Attack, after the language's auras.
    pub(crate) fn attack_under_auras(&self, id: Id, attack: i64) -> i64 {
        let under = |attack, body: Id| {
            self[body].marks.aura.read(|all| all.iter().fold(attack, changed_attack))
        };
        under(self.wielded(id).map_or(attack, |weapon| under(attack, weapon)), id).max(0)
    }

    pub(crate) fn least_health(&self, id: Id) -> Outcome<i64> {
        let floor = |change| if let Change::LeastHealth(health) = change { health } else { 0 };
        let given = self[id].marks.aura.live().map(floor).max().unwrap_or(0);
        Ok(self.stat(id, Stat::MinimumHealth, 0)?.max(given))
    }

    pub(super) fn cost_of(&self, id: Id) -> Outcome<i64> {
        match (self[id].kind, self.locate(id)) {
            (Kind::Power, _) => Ok(self.power_cost(id)),
            (_, Some((_, Place::Hand))) => self.cost(id),
            (Kind::Card, Some((_, Place::Deck))) => Ok(self.changed_cost(id, self[id].mana.get())),
            (Kind::Card, _) if !self[id].marks.spent.get() => {
                Ok(self.changed_cost(id, self[id].mana.get()))
            }
            _ => Ok(self[self.face(id)].mana.get()),
        }
    }

    /// What it was given counts in order. Then auras that set a Cost, and then those that add to it.
    pub(crate) fn changed_cost(&self, id: Id, cost: i64) -> i64 {
        let marks = &self[id].marks;
        if !marks.summary.get().changes_cost {
            return if marks.grants.is_empty() && marks.aura.is_empty() {
                cost
            } else {
                cost.max(0)
            };
        }
        let sets = |change: &Change| matches!(change, Change::SetCost(_));
        let auras = marks.aura.live().filter(sets).chain(marks.aura.live().filter(|c| !sets(c)));
        let changes = marks.grants.live().map(|grant| grant.change).chain(auras);
        let changed = changes.fold(cost, |cost, change| match change {
            Change::SetCost(cost) => cost,
            Change::Cost { by, least: 0 } => Number::bound(cost + by),
            Change::Cost { by, least } => (cost + by).max(cost.min(least)),
            _ => cost,
        });
        changed.max(0)
    }

    pub(super) fn sum(&self, ids: &[Id], of: impl Fn(&Self, Id) -> Outcome<i64>) -> Outcome<i64> {
        ids.iter().try_fold(0, |sum, &id| Ok(Number::bound(sum + of(self, id)?)))
    }
}

pub(super) fn is_deathrattle(clause: &Term) -> bool {
    use Ability::{BattlecryAndDeathrattle, Deathrattle};
    matches!(clause.core(), Some(Core::Ability(Deathrattle | BattlecryAndDeathrattle)))
}

fn changed_attack(attack: i64, change: &Change) -> i64 {
    Number::bound(match *change {
        Change::Attack(more) => attack + more,
        Change::SetAttack(attack) => attack,
        Change::DoubleAttack => attack * 2,
        _ => attack,
    })
}
