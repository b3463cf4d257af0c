//! Playing a card, and the other things that a player does with one.

use std::rc::Rc;

use rules::{Ability, Action, Core, Event, Keyword, Term};

use super::change::{Expiry, Span};
use super::scope::Scope;
use super::{Change, Grant, Happening};
use crate::{CardKind, Fault, Game, Id, Kind, Outcome, Value};

const TRADE_COST: i64 = 1;
const FORGE_COST: i64 = 2;
/// A Location rests for the turn after it is used.
const COOLDOWN: i64 = 2;

/// What a card does when it is played or used, or with `only_battlecry` just that.
fn on_play(clauses: &[Rc<Term>], only_battlecry: bool) -> Vec<&Term> {
    let mut actions = Vec::new();
    for clause in clauses {
        let is_instead = |first: &Term| first.core() == Some(Core::Action(Action::Instead));
        match clause.core() {
            Some(Core::Ability(Ability::Battlecry | Ability::BattlecryAndDeathrattle)) => {
                actions.extend(clause.all("do"));
            }
            Some(Core::Ability(ability)) if ability != Ability::Upgrade => {}
            _ if only_battlecry && !clause.get("do").is_some_and(is_instead) => {}
            _ => actions.push(&**clause),
        }
    }
    actions
}

impl Game {
    /// What a spell, power or Location would offer as its target; `None` if it would ask for none.
    pub(crate) fn declared_targets(&self, id: Id, player: Id) -> Outcome<Option<Vec<Id>>> {
        self.targets_for(&on_play(&self.clauses(id), false), &Scope::new(id, player))
    }

    /// Whether a spell or a power cannot be used, though it lacks no target of its own.
    pub(crate) fn is_in_vain(&self, id: Id, player: Id) -> Outcome<bool> {
        let (clauses, scope) = (self.clauses(id), &mut Scope::new(id, player));
        let Some(&first) = on_play(&clauses, false).first() else { return Ok(false) };
        Ok(self.lacks_room(id, player)
            || match first.core() {
                Some(Core::Action(Action::ChooseOne)) => {
                    self.open_options(first.all("options"), scope)?.is_empty()
                }
                _ => self.unseen(|| self.is_pointless(first, scope))?,
            })
    }

    /// Whether a spell or a power would do nothing but summon onto a full board.
    pub(crate) fn lacks_room(&self, id: Id, player: Id) -> bool {
        let clauses = self.clauses(id);
        let mut actions = on_play(&clauses, false).into_iter();
        let summons = |term: &Term| {
            term.core() == Some(Core::Action(Action::Summon)) && term.get("player").is_none()
        };
        let adds_to_it =
            |term: &Term| term.get("targets").is_some_and(|targets| targets.name() == "it");
        !self.has_room(player) && actions.next().is_some_and(summons) && actions.all(adds_to_it)
    }

    /// A card is about to leave the hand, or a power to be used: what waited for it is now its own.
    pub(crate) fn commit(&self, id: Id, player: Id) -> Outcome {
        if !self.ledger.in_use.get() {
            return Ok(());
        }
        let (marks, hand) = (&self[id].marks, &self.side(player).hand);
        marks
            .played_from_edge
            .set(hand.position(&id).is_some_and(|at| at == 0 || at + 1 == hand.len()));
        // A power stays, so what it is given goes when it has been used.
        let until = if self[id].kind == Kind::Power { Expiry::Used } else { Expiry::Never };
        let mut changes = if until == Expiry::Never { marks.aura.to_vec() } else { Vec::new() };
        for (_, (hero, serial), waiting) in self.pending()?.into_iter().filter(|(to, ..)| *to == id)
        {
            changes.extend(waiting.iter().cloned());
            let grants = &self[hero].marks.grants;
            if let Some(mut grant) = grants.take_first(|grant| grant.serial == serial)
                && let Change::Pending { uses, .. } = &mut grant.change
                && *uses > 1
            {
                *uses -= 1;
                grants.push(grant);
            }
        }
        changes.retain(|change| !change.is_about_cost());
        let span = Span { from: 0, until };
        changes.into_iter().try_for_each(|change| self.bestow(id, change, span, &[]))
    }

    /// Does what the card, power or Location `this` does when it is played or used.
    pub(crate) fn resolve(&self, this: Id, player: Id, target: Option<Id>, asks: bool) -> Outcome {
        let clauses = self.clauses(this);
        if clauses.is_empty() {
            return Ok(());
        }
        let it =
            target.map_or_else(|| self[self.face(this)].marks.remembered.to_vec(), |id| vec![id]);
        let mut scope = Scope { target, asks, it: it.clone(), ..Scope::new(this, player) };
        // A minion does not double its own.
        let is_doubled = self.has_rule(player, Keyword::DoubleBattlecries)
            && !self.was_given(this, Keyword::DoubleBattlecries);
        self.run_effect_of(on_play(&clauses, false), &mut scope)?;
        let mut remembered = std::mem::replace(&mut scope.it, it);
        if is_doubled
            && (self.says(this, "Battlecry") || self.says(this, "BattlecryAndDeathrattle"))
        {
            self.run_effect_of(on_play(&clauses, true), &mut scope)?;
            remembered.extend(
                scope.it.into_iter().filter(|id| !remembered.contains(id)).collect::<Vec<_>>(),
            );
        }
        if !remembered.is_empty() {
            self[scope.this].marks.remembered.replace(remembered);
        }
        Ok(())
    }

    pub(super) fn repeat_battlecry(&self, of: Id, this: Id, player: Id) -> Outcome {
        let (clauses, key) = (self.clauses(self.face(of)), (self.face(of), i64::MAX));
        if self.ledger.acting.position(&key).is_some() || self.name_of(of) == self.name_of(this) {
            return Ok(());
        }
        self.ledger.acting.push(key);
        let outcome = self.run_effect_of(on_play(&clauses, true), &mut Scope::new(this, player));
        self.ledger.acting.remove(&key).and(outcome)
    }

    /// A spell's own effect, once it has been paid for and aimed.
    pub(crate) fn resolve_spell(
        &self,
        card: Id,
        player: Id,
        target: Option<Id>,
        asks: bool,
    ) -> Outcome {
        let marks = &self[card].marks;
        self[card].player.set(Some(player));
        marks.casting.set(true);
        let times = 1 + usize::from(self.was_given(card, Keyword::CastsTwice));
        let outcome = (0..times).try_for_each(|_| self.resolve(card, player, target, asks));
        marks.casting.set(false);
        if self.says(card, "Quest") {
            self.mark_arrival(card);
            self.side(player).quests.push(card);
        }
        outcome
    }

    /// Casts a spell that no player played. With no `aim`, its target is random.
    pub(super) fn cast(&self, card: Id, player: Id, aim: Option<Id>) -> Outcome {
        self[card].marks.spent.set(true);
        self[card].player.set(Some(player));
        if self.is_a(card, CardKind::Secret) {
            return if self.has_secret_room(card, player) {
                self.place_secret(card, player).map(drop)
            } else {
                Ok(())
            };
        }
        let offered = self.spell_offers(card, player)?;
        let target = match offered {
            Some(offered) if offered.is_empty() => return Ok(()),
            Some(offered) => Some(aim.map_or_else(|| self.pick_id(&offered), Ok)?),
            None => None,
        };
        self[card].target.set(Some(target.into()));
        self.nested(|| match self.declared(card) {
            Some(_) => self.resolve_spell(card, player, target, false),
            None => self.use_card(card, player),
        })?;
        self.overload(player, self[card].overload.get())
    }

    /// A played minion that stands to the left of a Mech joins it. Returns the Mech.
    pub(crate) fn magnetize(&self, card: Id, player: Id, index: i64) -> Outcome<Option<Id>> {
        let is_host =
            |&id: &Id| !self.is_untouchable(id) && self.tribes_of(id).contains(&rules::Race::Mech);
        let host = self.side(player).minions.get(index as usize).filter(is_host);
        let Some(host) = host.filter(|_| self.was_given(card, Keyword::Magnetic)) else {
            return Ok(None);
        };
        self.change(host, Change::Attack(self.attack_of(card)?))?;
        self.change(host, Change::Health(self.health_of(card)?))?;
        for Grant { change, .. } in self[card].marks.grants.to_vec() {
            if matches!(change, Change::Keyword(_) | Change::Clause(_)) && !change.is_about_cost() {
                self.change(host, change)?;
            }
        }
        Ok(Some(host))
    }

    /// The copies that a played card's keywords put in the hand.
    pub(crate) fn leave_copies(&self, card: Id, player: Id) -> Outcome {
        self[card].marks.spent.set(true);
        let sized =
            |size| vec![Change::SetAttack(size), Change::SetHealth(size), Change::SetCost(size)];
        for keyword in [Keyword::Echo, Keyword::Twinspell, Keyword::Miniaturize, Keyword::Gigantify]
        {
            if !self.was_given(card, keyword) {
                continue;
            }
            let changes = match keyword {
                Keyword::Echo => {
                    vec![Change::Keyword(Keyword::Temporary), Change::Keyword(keyword)]
                }
                Keyword::Miniaturize => sized(1),
                Keyword::Gigantify => sized(8),
                _ => Vec::new(),
            };
            let copy = self.fresh(card, player)?;
            self.take_keyword(copy, keyword)?;
            changes.into_iter().try_for_each(|change| self.change(copy, change))?;
            self.add_to_hand(copy, player)?;
        }
        Ok(())
    }

    pub(crate) fn can_trade(&self, card: Id, player: Id) -> bool {
        let side = self.side(player);
        self.was_given(card, Keyword::Tradeable)
            && side.mana.get() >= TRADE_COST
            && side.deck_left.on()
    }

    pub(crate) fn trade(&self, card: Id, player: Id) -> Outcome {
        if !self.can_trade(card, player) {
            return Err(Fault::illegal("That card cannot be traded"));
        }
        self.side(player).mana.add(-TRADE_COST);
        self.take_out(card)?;
        self.draw(player)?;
        self.put_into_deck(card, player, Action::Shuffle)?;
        self.happen(self.happening(Event::Trades, card))
    }

    pub(crate) fn can_forge(&self, card: Id, player: Id) -> bool {
        self[card].marks.summary.get().may_await(Event::Forges)
            && self.side(player).mana.get() >= FORGE_COST
            && !self[card].marks.upgraded.get()
            && self.says(card, "Forge")
    }

    pub(crate) fn forge(&self, card: Id, player: Id) -> Outcome {
        if !self.can_forge(card, player) {
            return Err(Fault::illegal("That card cannot be forged"));
        }
        self.side(player).mana.add(-FORGE_COST);
        self.happen(self.happening(Event::Forges, card))
    }

    pub(crate) fn can_use_location(&self, id: Id) -> Outcome<bool> {
        let (marks, player) = (&self[id].marks, self.controller(id)?);
        Ok(marks.is_location.get()
            && !marks.wait.on()
            && player == self.current_player()
            && self.declared_targets(id, player)?.is_none_or(|targets| !targets.is_empty()))
    }

    pub(crate) fn use_location(&self, id: Id) -> Outcome {
        if !self.can_use_location(id)? {
            return Err(Fault::illegal("That Location cannot be used"));
        }
        let player = self.current_player();
        let target =
            self.declared_targets(id, player)?.map(|all| self.choose_target(&all)).transpose()?;
        let happening = Happening { other: target, ..self.happening(Event::UsesLocation, id) };
        self[id].marks.wait.set(COOLDOWN);
        self[id].health.add(-1);
        self.begin(happening)?;
        if self[id].health.get() <= 0 {
            self.kill(id, Value::None)?;
        }
        self.resolve(id, player, target, true)?;
        self.resolve_deaths()?;
        self.finish(happening)
    }
}
