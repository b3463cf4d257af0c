//! What a player sees of one thing, read cheaply enough to be done for every move that a bot tries.

use rules::{Ability, Action, Core, Keyword, Selection, Term};

use super::Change;
use super::change::Expiry;
use super::declared::Declared;
use crate::tag::Status;
use crate::{Game, Id, Kind, Outcome};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glance {
    pub attack: i64,
    /// The part of its Attack that goes when this turn ends.
    pub passing_attack: i64,
    /// Or Durability.
    pub health: i64,
    /// How often it may attack in a turn.
    pub attacks: i64,
    /// Its auras and triggers, and on a hero whatever it is waiting for.
    pub abilities: i64,
    pub deathrattles: i64,
    /// It has an ability that destroys or hurts itself.
    pub is_doomed: bool,
    /// It will go back to the other side.
    pub is_borrowed: bool,
    pub is_location: bool,
    keywords: u128,
}

impl Glance {
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords & 1 << keyword as u32 != 0
    }

    fn add(&mut self, keyword: Keyword, has: bool) {
        self.keywords |= u128::from(has) << keyword as u32;
    }

    fn see(&mut self, change: &Change) {
        use Ability::*;
        match change {
            Change::Keyword(keyword) => self.add(*keyword, true),
            Change::Borrowed => self.is_borrowed = true,
            Change::Pending { .. } | Change::Due(..) | Change::LeastHealth(_) => {
                self.abilities += 1
            }
            Change::Clause(term) => match term.core() {
                Some(Core::Ability(Deathrattle | BattlecryAndDeathrattle)) => {
                    self.deathrattles += 1
                }
                Some(Core::Ability(Battlecry | Overload | Upgrade | InHand | InDeck)) => {}
                Some(Core::Ability(_)) if term.all("do").iter().any(hurts_this) => {
                    self.is_doomed = true;
                }
                Some(Core::Ability(_)) => self.abilities += 1,
                _ => {}
            },
            _ => {}
        }
    }
}

fn hurts_this(action: &Term) -> bool {
    matches!(action.core(), Some(Core::Action(Action::Destroy | Action::Damage)))
        && action.get("targets").and_then(Term::core) == Some(Core::Selection(Selection::this))
}

impl Game {
    /// Of a card, a minion, a hero or a weapon.
    pub fn glance(&self, id: Id) -> Outcome<Glance> {
        let (own, now) = (&self[id], self.ledger.turn.get());
        let mut seen = Glance {
            attack: self.attack_of(id)?,
            health: self.health_of(id)?,
            attacks: 1,
            deathrattles: own.deathrattles.len() as i64,
            abilities: (own.effects.len() + own.auras.len()) as i64,
            is_location: own.marks.is_location.get(),
            ..Glance::default()
        };
        own.marks.grants.read(|grants| {
            for grant in grants {
                match (&grant.change, grant.span.until == Expiry::EndOfTurn(now)) {
                    (Change::Attack(attack), true) => seen.passing_attack += attack,
                    (change, _) => seen.see(change),
                }
            }
        });
        own.marks.aura.read(|changes| changes.iter().for_each(|change| seen.see(change)));
        own.buffs.read(|buffs| {
            for buff in buffs {
                match *buff.status.borrow() {
                    Status::AttacksPerTurn(attacks) => seen.attacks = seen.attacks.max(attacks),
                    Status::MayAttack(may) => seen.add(Keyword::CantAttack, !may),
                    Status::Charge => seen.add(Keyword::Charge, true),
                    Status::SpellDamage(_) => seen.abilities += 1,
                    _ => {}
                }
            }
        });
        seen.add(Keyword::Taunt, own.taunt.on());
        seen.add(Keyword::Stealth, own.stealth.on());
        seen.add(Keyword::DivineShield, own.divine_shield.on());
        seen.add(Keyword::Frozen, own.frozen.on());
        seen.add(Keyword::Immune, own.immune.on());
        seen.add(Keyword::Elusive, own.kind == Kind::Minion && !own.targetable.on());
        for (keyword, attacks) in [(Keyword::Windfury, 2), (Keyword::MegaWindfury, 4)] {
            seen.attacks = seen.attacks.max(attacks * i64::from(seen.has(keyword)));
        }
        Ok(seen)
    }

    /// Reads the program of a card, or of the card that a body or a power came from.
    #[inline]
    pub fn with_program<T>(&self, id: Id, read: impl FnOnce(&Declared) -> T) -> Option<T> {
        self[self.face(id)].spec.borrow().as_ref()?.design.as_deref().map(read)
    }

    /// Whether a card has been given something since it was printed.
    pub fn is_altered(&self, card: Id) -> bool {
        let marks = &self[card].marks;
        !marks.aura.is_empty() || marks.grants.any(|grant| grant.serial > 0)
    }

    /// The abilities that it has been given, as they are played.
    pub fn given_abilities(&self, id: Id) -> Vec<Term> {
        let printed = self.declared(id);
        let is_given = |term: &&std::rc::Rc<Term>| {
            !printed.as_ref().is_some_and(|printed| printed.clauses.contains(term))
        };
        self.clauses(id).iter().filter(is_given).map(|term| Term::clone(term)).collect()
    }
}
