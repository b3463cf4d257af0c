//! One state of a battle, with the enemy across the table.

use std::sync::Arc;

use card::example::{Side, Zone};
use leptos::prelude::*;
use report::replay::{Minion, Player, State};

use super::names::whose;
use super::pairing;
use super::spot::Spot;
use super::tile::Tile;
use crate::elements::{Button, group, text};

pub struct Table<'a> {
    pub state: &'a State,
    /// The tested card's name.
    pub card: &'a str,
    /// What has changed since this state is marked.
    pub before: Option<&'a State>,
    /// The parts to ring.
    pub marked: Vec<Spot>,
    /// Makes each part a button, and adds places for more cards.
    pub picker: Option<Picker>,
}

#[derive(Clone)]
pub struct Picker {
    pub picked: Option<Spot>,
    pub pick: Arc<dyn Fn(Spot) + Send + Sync>,
}

impl Table<'_> {
    pub fn draw(&self) -> AnyView {
        let half = |side: Side| {
            let turn = if self.state.turn == side && !self.state.over { " active" } else { "" };
            let rows = vec![self.bench(side), group("row", self.minions(side))];
            group(format!("half {side}{turn}"), rows)
        };
        let class = if self.picker.is_some() { "board editable" } else { "board" };
        group(class, vec![half(Side::Enemy), half(Side::Friendly)])
    }

    /// A tile without a spot cannot be picked: it has gone, or an example cannot state it.
    fn place(&self, mut tile: Tile, spot: Option<Spot>) -> AnyView {
        tile.flag("marked", spot.is_some_and(|spot| self.marked.contains(&spot)));
        let Tile { class, mut words, parts } = tile;
        if let Some(Spot::Card(side, ..)) = spot {
            words = format!("{}: {words}", if side == Side::Friendly { "Yours" } else { "Enemy" });
        }
        let drawing = view! { <div class="drawing" aria-hidden="true">{parts}</div> };
        let parts = vec![text("sr-only", words), drawing.into_any()];
        match self.picker.clone().zip(spot) {
            Some((Picker { picked, pick }, spot)) => {
                let button = Button::new(&class).pressed(picked == Some(spot));
                button.holding(parts, Box::new(move || pick(spot)))
            }
            None => group(class, parts),
        }
    }

    /// The place for one more card.
    fn vacancy(&self, side: Side, zone: Zone, filled: usize) -> Option<AnyView> {
        let Picker { pick, .. } = self.picker.clone().filter(|_| filled < zone.capacity())?;
        let (class, noun) = match zone {
            Zone::Minions => ("minion", "minion"),
            Zone::Weapon => ("weapon", "weapon"),
            Zone::Secrets => ("held", "secret"),
            Zone::Hand | Zone::Deck => ("held", "card"),
        };
        let button = Button::new(&format!("tile vacancy {class}"))
            .label(format!("Add a {noun} to {} side", whose(side)));
        let content = vec![text("plus", "+"), text("name", noun)];
        Some(button.holding(content, Box::new(move || pick(Spot::Card(side, zone, filled)))))
    }

    fn minions(&self, side: Side) -> Vec<AnyView> {
        let now = &self.state.player(side).minions;
        let old = self.before.map(|state| state.player(side)).map_or(now, |player| &player.minions);
        let mut row = Vec::new();
        for (was, is) in pairing::minions(old, now) {
            let was = was.map(|index| &old[index]);
            let tile = match (was, is) {
                (Some(_), Some(index)) => Tile::minion(&now[index], was, self.card),
                (None, Some(index)) => {
                    Tile::minion(&now[index], None, self.card).event("new", "summoned")
                }
                (Some(gone), None) => {
                    Tile::minion(gone, None, self.card).event("gone", self.fate(gone, side))
                }
                (None, None) => continue,
            };
            row.push(self.place(tile, is.map(|index| Spot::Card(side, Zone::Minions, index))));
        }
        row.extend(self.vacancy(side, Zone::Minions, now.len()));
        row
    }

    /// Where a minion that has left its row went, as far as two states tell.
    fn fate(&self, minion: &Minion, side: Side) -> &'static str {
        let namesakes = |state: &State| {
            let (own, other) = (state.player(side), state.player(side.other()));
            let held = own.hand.iter().filter(|card| card.name == minion.name).count();
            (held, other.minions.iter().filter(|other| other.name == minion.name).count())
        };
        let (now, old) = (namesakes(self.state), self.before.map(namesakes).unwrap_or_default());
        let (own, before) = (self.state.player(side), self.before.map(|state| state.player(side)));
        // The card that is played may fill the row again, and is not what a minion has become.
        let others = |own: &Player| own.minions.iter().filter(|it| it.name != self.card).count();
        let is_replaced = before.is_some_and(|before| others(before) == others(own))
            && !minion.keywords.iter().any(|has| has == "deathrattle");
        match () {
            () if now.0 > old.0 => "returned",
            () if minion.location => "gone",
            () if now.1 > old.1 => "stolen",
            // By today's rules, every death leaves a Corpse.
            () if before.is_some_and(|before| before.corpses < own.corpses) => "died",
            () if before.is_some_and(|before| before.deck < own.deck) => "gone",
            () if is_replaced && minion.name != self.card => "gone",
            () => "died",
        }
    }

    /// The hero, with their weapon, secrets, Quests and hand.
    fn bench(&self, side: Side) -> AnyView {
        let now = self.state.player(side);
        let old = self.before.map(|state| state.player(side)).unwrap_or(now);
        let at = |zone, index| Some(Spot::Card(side, zone, index));
        let name = if side == Side::Friendly { "Your hero" } else { "Enemy hero" };
        let mut gear = vec![self.place(Tile::hero(name, now, Some(old)), Some(Spot::Hero(side)))];

        gear.extend(match (&now.weapon, &old.weapon) {
            (Some(weapon), was) => {
                let was = was.as_ref().filter(|was| was.name == weapon.name);
                let tile = Tile::weapon(weapon, was, self.card);
                let tile = if was.is_none() { tile.event("new", "equipped") } else { tile };
                Some(self.place(tile, at(Zone::Weapon, 0)))
            }
            (None, Some(was)) => {
                Some(self.place(Tile::weapon(was, None, self.card).event("gone", "broke"), None))
            }
            (None, None) => self.vacancy(side, Zone::Weapon, 0),
        });

        for (index, name) in now.secrets.iter().enumerate() {
            let tile = Tile::secret(name, self.card);
            let tile = if old.secrets.contains(name) { tile } else { tile.event("new", "set") };
            gear.push(self.place(tile, at(Zone::Secrets, index)));
        }
        for name in old.secrets.iter().filter(|name| !now.secrets.contains(name)) {
            gear.push(self.place(Tile::secret(name, self.card).event("gone", "sprung"), None));
        }
        gear.extend(self.vacancy(side, Zone::Secrets, now.secrets.len()));

        for name in &now.quests {
            let tile = Tile::quest(name, self.card);
            let tile = if old.quests.contains(name) { tile } else { tile.event("new", "begun") };
            gear.push(self.place(tile, None));
        }
        for name in old.quests.iter().filter(|name| !now.quests.contains(name)) {
            gear.push(self.place(Tile::quest(name, self.card).event("gone", "done"), None));
        }

        let mut hand = Vec::new();
        for (was, is) in pairing::hand(&old.hand, &now.hand) {
            let Some(index) = is else { continue };
            let tile = Tile::held(&now.hand[index], was.map(|was| &old.hand[was]), self.card);
            let tile = if was.is_none() { tile.event("new", "new") } else { tile };
            hand.push(self.place(tile, at(Zone::Hand, index)));
        }
        hand.extend(self.vacancy(side, Zone::Hand, now.hand.len()));
        gear.push(group("hand", hand));
        group("bench", gear)
    }
}
