//! All that has happened in a game, and whether a happening is the event that a program names.

use rules::{Core, Event, Filter, Selection, Side, Term, Time};

use super::past::Happening;
use super::scope::Scope;
use crate::{Game, Id, Kind, Outcome};

impl Game {
    /// Oldest first.
    pub fn history(&self) -> Vec<Happening> {
        self.history_since(0).collect()
    }

    /// All but the first so many.
    pub fn history_since(&self, start: usize) -> impl Iterator<Item = Happening> {
        self.ledger.history.since(start)
    }

    pub fn history_len(&self) -> usize {
        self.ledger.history.len()
    }

    /// From 0, counting both players' turns.
    pub fn turn(&self) -> i64 {
        self.ledger.turn.get()
    }

    pub(crate) fn happening(&self, event: Event, subject: Id) -> Happening {
        let player = self[subject].player.get().filter(|player| Id::PLAYERS.contains(player));
        let player = player.unwrap_or(self.current_player());
        Happening { event, subject, player, other: None, amount: 0, turn: self.ledger.turn.get() }
    }

    /// Something that a player does with no card.
    pub(crate) fn act_of(&self, event: Event, player: Id, amount: i64) -> Happening {
        Happening { player, amount, ..self.happening(event, self.side(player).hero.get()) }
    }

    /// `side` stands in where the event names none.
    pub(super) fn is_event(
        &self,
        term: &Term,
        happening: &Happening,
        side: Option<Side>,
        scope: &mut Scope,
    ) -> Outcome<bool> {
        if term.core() != Some(Core::Event(happening.event)) {
            return Ok(false);
        }
        let (filters, Happening { event, subject, .. }) = (term.all("filters"), *happening);
        let is_own = subject == scope.this || self[subject].card.get() == Some(scope.this);
        let is_arrival = matches!(event, Event::Plays | Event::Summons | Event::Equips);
        if is_own && is_arrival && !names_this(term) {
            return Ok(false);
        }
        // A hero is a side already.
        let is_named =
            filters.iter().any(|filter| matches!(filter.core(), Some(Core::Selection(_))));
        let usual = (is_the_players(term) && !is_named).then_some(Side::friendly);
        let side = super::filters::side_among(filters).or(side).or(usual);
        if side.is_some_and(|side| !super::filters::is_on(side, happening.player, scope.player)) {
            return Ok(false);
        }
        for filter in filters {
            let fits = match filter.core() {
                Some(Core::Side(_)) => true,
                Some(Core::Filter(Filter::other)) => !is_own,
                Some(Core::Selection(Selection::this)) => {
                    is_own || self.strikes_for(scope.this, happening)
                }
                Some(Core::Filter(Filter::On)) => match happening.other {
                    Some(other) => self.fits_all(filter.all("filters"), other, scope)?,
                    None => false,
                },
                _ => self.fits_filter(filter, subject, scope)?,
            };
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether it is a weapon, and the happening is its hero's blow.
    pub(super) fn strikes_for(&self, weapon: Id, happening: &Happening) -> bool {
        use Event::{Attacks, AttacksAndKills, Deals, Kills, KillsExactly, Overkills};
        self[weapon].kind == Kind::Weapon
            && self.wielded(happening.subject) == Some(weapon)
            && matches!(
                happening.event,
                Attacks | AttacksAndKills | Deals | Kills | KillsExactly | Overkills
            )
    }

    /// The happenings that a term's `event` and `time` mean.
    pub(super) fn recall(
        &self,
        term: &Term,
        side: Option<Side>,
        scope: &mut Scope,
    ) -> Outcome<Vec<Happening>> {
        let Some(event) = term.get("event") else { return Ok(Vec::new()) };
        let (now, history) = (self.ledger.turn.get(), &self.ledger.history);
        let held_from = self[self.face(scope.this)].marks.held_from.get().unwrap_or(history.len());
        self.spend(1 + history.len() as i64 / 32)?;
        let mut found = Vec::new();
        let is_alike = |(_, it): &(usize, Happening)| event.core() == Some(Core::Event(it.event));
        for (index, happening) in history.since(0).enumerate().filter(is_alike) {
            let is_then = match term.get("time").and_then(Term::core) {
                // Hearthbreaker forgets a player's dead only when their own turn starts.
                Some(Core::Time(Time::this_turn))
                    if !self.is_today() && happening.event == Event::Dies =>
                {
                    happening.turn >= now - i64::from(happening.player != self.current_player())
                }
                Some(Core::Time(Time::this_turn)) => happening.turn == now,
                Some(Core::Time(Time::while_held)) => index >= held_from,
                Some(Core::Time(Time::last_turn)) if is_the_players(event) => {
                    happening.turn
                        == self.own_turn(happening.player, 1)
                            - 2
                            - 2 * i64::from(happening.player == self.current_player())
                }
                // What befalls a character counts from the end of your last turn.
                Some(Core::Time(Time::last_turn)) => happening.turn >= now - 1,
                _ => true,
            };
            if is_then && self.is_event(event, &happening, side, scope)? {
                found.push(happening);
            }
        }
        Ok(found)
    }
}

pub(super) fn names_this(event: &Term) -> bool {
    let is_this = |filter: &Term| filter.core() == Some(Core::Selection(Selection::this));
    event.all("filters").iter().any(is_this)
}

/// Whether it is something that "you" do.
fn is_the_players(event: &Term) -> bool {
    matches!(event.core(), Some(Core::Event(event)) if event.is_a_players())
}
