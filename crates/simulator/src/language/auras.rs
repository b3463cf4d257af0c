//! Abilities that hold for as long as their holder is in its place. They are worked out afresh
//! whenever the game may have changed.

use rules::{Ability, Action, Core, Event, Keyword, School, Term};

use super::Change;
use super::change::{Expiry, Grant, Span};
use super::feats::Feat;
use super::scope::Scope;
use super::summary::{AbilitySummary, is_passive};
use super::traits::Place;
use crate::{CardKind, Game, Id, Kind, Outcome};

/// What auras do to whom, and each side's Spell Damage.
type Survey = (Vec<(Id, Change)>, [i64; 2]);
/// A card or power that a `Next` waits for, the hero and serial number of that grant, and its changes.
type Awaited = (Id, (Id, i64), std::rc::Rc<[Change]>);

/// The serial number of the first change that auras lend.
const FIRST_LENT: i64 = i64::MIN + 1;

/// An ability that is in force, out of its wrappers.
pub(super) struct Active<'a> {
    pub ability: Ability,
    pub term: &'a Term,
    pub is_once: bool,
    pub is_secret: bool,
}

impl Game {
    /// Those of the holder's clauses that are wanted, each as a grant, whether it was given or comes
    /// from an aura.
    pub(super) fn held_clauses(&self, holder: Id, is_wanted: impl Fn(&Term) -> bool) -> Vec<Grant> {
        let (marks, now) = (&self[holder].marks, self.ledger.turn.get());
        let is_wanted = |change: &Change| matches!(change, Change::Clause(term) if is_wanted(term));
        let is_held = |grant: &&Grant| grant.span.from <= now && is_wanted(&grant.change);
        let mut held: Vec<_> =
            marks.grants.read(|all| all.iter().filter(is_held).cloned().collect());
        marks.aura.read(|lent| {
            for (change, serial) in lent.iter().zip(FIRST_LENT..).filter(|(it, _)| is_wanted(it)) {
                let (change, span) = (change.clone(), Span::default());
                held.push(Grant { change, span, memory: [].into(), serial });
            }
        });
        held
    }

    /// Whether it still has one of its [`Self::held_clauses`].
    pub(super) fn still_holds(&self, holder: Id, serial: i64) -> bool {
        let (marks, is_clause) =
            (&self[holder].marks, |it: &Change| matches!(it, Change::Clause(_)));
        let is_lent = |all: &[Change]| {
            all.iter().zip(FIRST_LENT..).any(|(it, own)| own == serial && is_clause(it))
        };
        marks.grants.any(|grant| grant.serial == serial && is_clause(&grant.change))
            || marks.aura.read(is_lent)
    }

    /// Collects what a clause has in force while its holder is at `place`; with none, anywhere.
    pub(super) fn unwrap<'a>(
        &self,
        term: &'a Term,
        (home, place): (Place, Option<Place>),
        scope: &mut Scope,
        found: &mut Vec<Active<'a>>,
    ) -> Outcome {
        let is_home = place.is_none_or(|place| place == home);
        let ability = match term.core() {
            Some(Core::Ability(ability)) => ability,
            // A keyword inside a wrapper is had as by an aura.
            Some(Core::Keyword(_)) if is_home => Ability::Has,
            _ => return Ok(()),
        };
        let (start, mut home) = (found.len(), home);
        match ability {
            Ability::InHand => home = Place::Hand,
            Ability::InDeck => home = Place::Deck,
            Ability::While if !self.is_met(term, "condition", scope)? => return Ok(()),
            Ability::While if place == Some(Place::Play) || home != Place::Play => {
                self.credit(scope.this, Feat::ConditionHeld);
            }
            Ability::While | Ability::Once | Ability::Secret => {}
            _ => {
                let is_active = match ability {
                    Ability::Has => is_home || home == Place::Play,
                    Ability::Upgrade => place.is_none_or(|place| place == Place::Hand),
                    _ => is_home,
                };
                found.extend(is_active.then_some(Active {
                    ability,
                    term,
                    is_once: false,
                    is_secret: false,
                }));
                return Ok(());
            }
        }
        for inner in term.all("abilities").iter().chain(term.get("trigger")) {
            self.unwrap(inner, (home, place), scope, found)?;
        }
        for active in &mut found[start..] {
            active.is_once |= ability == Ability::Once;
            active.is_secret |= ability == Ability::Secret;
        }
        Ok(())
    }

    /// Visits each ability in force. A Dormant minion has only those that have to do with waking.
    fn each_active(&self, mut visit: impl FnMut(&Active, Place, &mut Scope) -> Outcome) -> Outcome {
        for holder in self.ledger.holders.passive.live() {
            let Some((player, place)) = self.locate(holder) else { continue };
            for grant in self.held_clauses(holder, |term| is_passive(term, false)) {
                let Change::Clause(term) = &grant.change else { continue };
                if self.is_asleep_to(holder, term) {
                    continue;
                }
                let (mut scope, mut found) = (self.scope_of(holder, player, &grant), Vec::new());
                if let Some(Core::Ability(ability @ (Ability::Aura | Ability::SpellDamage))) =
                    term.core()
                    && place == Place::Play
                {
                    let active = Active { ability, term, is_once: false, is_secret: false };
                    visit(&active, place, &mut scope)?;
                    continue;
                }
                self.unwrap(term, (Place::Play, Some(place)), &mut scope, &mut found)?;
                found.iter().try_for_each(|active| visit(active, place, &mut scope))?;
            }
        }
        Ok(())
    }

    pub(super) fn is_asleep_to(&self, holder: Id, clause: &Term) -> bool {
        let wakes = |term: &Term| {
            matches!(term.core(), Some(Core::Action(Action::Awaken) | Core::Event(Event::Awakens)))
        };
        self[holder].kind == Kind::Minion
            && self.was_given(holder, Keyword::Dormant)
            && !clause.descendants().any(wakes)
    }

    pub(super) fn scope_of(&self, holder: Id, player: Id, grant: &Grant) -> Scope {
        let it = match &*grant.memory {
            [] => self[holder].marks.remembered.to_vec(),
            memory => memory.to_vec(),
        };
        Scope { it, ..Scope::new(holder, player) }
    }

    /// Brings every aura up to date.
    pub(crate) fn refresh(&self) -> Outcome {
        if !self.ledger.in_use.get() {
            return Ok(());
        }
        let holders = &self.ledger.holders;
        self.spend(1 + holders.len() as i64 / 4)?;
        self.note_arrivals_in_hand();
        if holders.has_tie.get() {
            for id in self.everything().filter(|&id| !self[id].marks.grants.is_empty()) {
                self.expire(
                    id,
                    |until| matches!(until, Expiry::WhileInPlay(by) if !self.is_in_play(by)),
                )?;
            }
        }
        let is_in_force = !self.ledger.touched.is_empty()
            || self.sides.iter().any(|side| side.declared_spell_damage.on());
        if holders.passive.is_empty() && !holders.has_pending.get() && !is_in_force {
            return Ok(());
        }
        let (changes, spell_damage) = self.unseen(|| self.survey())?;
        for (side, bonus) in self.sides.iter().zip(spell_damage) {
            side.spell_damage.add(bonus - side.declared_spell_damage.get());
            side.declared_spell_damage.set(bonus);
        }
        if changes.is_empty() && self.ledger.touched.is_empty() {
            return Ok(());
        }
        let mut touched = self.ledger.touched.to_vec();
        touched.iter().for_each(|&id| self[id].marks.aura.refill(&[]));
        self.ledger.touched.refill(&[]);
        for (id, change) in changes {
            if self[id].marks.aura.is_empty() {
                self.ledger.touched.push(id);
                touched.push(id);
            }
            self.enrol(id, AbilitySummary::of(&change, self.card_kind(id)));
            self[id].marks.aura.push(change);
        }
        touched.into_iter().try_for_each(|id| self.settle_aura_health(id))
    }

    /// Runs `look` without the dice, which give their lowest meanwhile.
    pub(super) fn unseen<T>(&self, look: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let was_looking = self.looking.replace(true);
        let seen = look();
        self.looking.set(was_looking);
        seen
    }

    fn survey(&self) -> Outcome<Survey> {
        let (mut changes, mut spell_damage) = (Vec::new(), [0, 0]);
        self.each_active(|&Active { ability, term, .. }, place, scope| {
            let before = changes.len();
            match ability {
                Ability::Aura => {
                    for id in self.selected(term, "targets", scope)? {
                        let given = self.changes(term.all("boons"), scope)?;
                        changes.extend(given.into_iter().map(|change| (id, change)));
                    }
                }
                Ability::Has => {
                    let is_bare = matches!(term.core(), Some(Core::Keyword(_)));
                    let boons =
                        if is_bare { std::slice::from_ref(term) } else { term.all("boons") };
                    let mut given = self.changes(boons, scope)?;
                    given.retain(|change| place == Place::Play || change.is_about_cost());
                    changes.extend(given.into_iter().map(|change| (scope.this, change)));
                }
                Ability::SpellDamage
                    if term.get("school").is_none() && !self.is_a_spell(scope.this) =>
                {
                    spell_damage[scope.player.side()] += self.number(term, "amount", scope)?;
                }
                _ => {}
            }
            if changes.len() > before {
                self.credit(scope.this, Feat::Acted);
                // A discount under a condition works in the hand.
                if place == Place::Hand {
                    self.credit(scope.this, Feat::ConditionHeld);
                }
            }
            Ok(())
        })?;
        for (id, _, pending) in self.pending()? {
            let about_cost = pending.iter().filter(|change| change.is_about_cost());
            changes.extend(about_cost.map(|change| (id, change.clone())));
        }
        Ok((changes, spell_damage))
    }

    pub(super) fn pending(&self) -> Outcome<Vec<Awaited>> {
        let mut found = Vec::new();
        for player in Id::PLAYERS.into_iter().filter(|_| self.ledger.holders.has_pending.get()) {
            let hero = self.side(player).hero.get();
            for grant in self[hero].marks.grants.live() {
                if let Change::Pending { selection, changes, .. } = &grant.change
                    && grant.span.from <= self.ledger.turn.get()
                {
                    let ids =
                        self.matching(selection.all("filters"), &mut Scope::new(hero, player))?;
                    found.extend(
                        ids.into_iter().map(|id| (id, (hero, grant.serial), changes.clone())),
                    );
                }
            }
        }
        Ok(found)
    }

    /// A higher maximum heals by as much. A lower one only caps the Health that is left.
    fn settle_aura_health(&self, id: Id) -> Outcome {
        let own = &self[id];
        if !Kind::CHARACTER.contains(&own.kind) {
            return Ok(());
        }
        let unaided = self.max_health(id) - own.marks.aura_health.get();
        let bonus = own.marks.aura.live().fold(0, |bonus, change| match change {
            Change::Health(more) => bonus + more,
            Change::SetHealth(health) => health - unaided,
            _ => bonus,
        });
        let more = bonus - own.marks.aura_health.get();
        if more == 0 {
            return Ok(());
        }
        own.marks.aura_health.set(bonus);
        own.health_delta.add(more);
        own.health.add(more.max(0));
        self.cap_health(id);
        self.perish_if_spent(id)
    }

    /// The sum of the amounts of the player's abilities in play that `counts` accepts.
    fn bonus(&self, player: Id, counts: impl Fn(&Active, Id) -> bool) -> Outcome<i64> {
        let mut sum = 0;
        self.each_active(|active, _, scope| {
            if scope.player == player && counts(active, scope.this) {
                sum += self.number(active.term, "amount", scope)?;
            }
            Ok(())
        })?;
        Ok(sum)
    }

    /// The Spell Damage that holds for one spell alone: its school's, and its own.
    pub(super) fn extra_spell_damage(&self, spell: Id, player: Id) -> Outcome<i64> {
        let school: Option<School> = self.school_of(spell);
        self.bonus(player, |active, holder| {
            let wanted = active.term.get("school").and_then(Term::core);
            active.ability == Ability::SpellDamage
                && wanted.map_or(holder == spell, |wanted| Some(wanted) == school.map(Core::School))
        })
    }

    pub(crate) fn power_damage(&self, player: Id) -> Outcome<i64> {
        self.bonus(player, |active, _| active.ability == Ability::PowerDamage)
    }

    /// All that is in play or in a hand.
    pub(super) fn everything(&self) -> impl Iterator<Item = Id> {
        let mut all = Vec::new();
        for side in &self.sides {
            let hero = side.hero.get();
            all.extend(side.minions.live().chain(side.hand.live()).chain([hero]));
            all.extend(side.weapon.get().into_iter().chain(self[hero].partner.get()));
        }
        all.into_iter()
    }

    fn note_arrivals_in_hand(&self) {
        let note = |&card: &Id| {
            let from = &self[card].marks.held_from;
            if from.get().is_none() {
                from.set(Some(self.ledger.history.len()));
            }
        };
        self.sides.iter().for_each(|side| side.hand.read(|hand| hand.iter().for_each(note)));
    }

    pub(super) fn is_a_power(&self, id: Id) -> bool {
        self.is_a(id, CardKind::Power)
    }
}
