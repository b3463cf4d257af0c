//! One thing on the board: a hero, a minion, a weapon or a card, with how it has just changed.

use leptos::prelude::*;
use report::replay::{HandCard, Minion, Player, Weapon};

use super::names::{is_plain, keyword, labels, title, tribes};
use crate::elements::{group, text};

pub struct Tile {
    pub class: String,
    /// All that it shows, for those who do not see it.
    pub words: String,
    pub parts: Vec<AnyView>,
}

impl Tile {
    pub fn new(class: &str, words: String) -> Self {
        Self { class: format!("tile {class}"), words, parts: Vec::new() }
    }

    fn named(class: &str, name: String, is_tested: bool) -> Self {
        let mut tile = Self::new(class, name.clone());
        tile.parts.push(text("name", name));
        tile.flag("tested", is_tested);
        tile
    }

    pub fn flag(&mut self, class: &str, is_on: bool) {
        if is_on {
            self.class += " ";
            self.class += class;
        }
    }

    /// Marks what has just happened to it as a whole.
    pub fn event(mut self, class: &str, event: &str) -> Self {
        self.flag(class, true);
        self.words += &format!(", {event}");
        self.parts.push(text("event", event));
        self
    }

    fn stat(&mut self, class: &str, what: &str, value: i64, old: Option<i64>) {
        let mut parts = vec![text("value", value.to_string())];
        self.words += &format!(", {value} {what}");
        parts.extend(self.delta(value, old));
        self.parts.push(group(format!("stat {class}"), parts));
    }

    /// How a number that has just been said has changed, if it has.
    fn delta(&mut self, value: i64, old: Option<i64>) -> Option<AnyView> {
        let old = old.filter(|&old| old != value)?;
        let (class, sign) = if value > old { ("delta up", '+') } else { ("delta down", '−') };
        let delta = format!("{sign}{}", value.abs_diff(old));
        self.words += &format!(" ({delta})");
        Some(text(class, delta))
    }

    fn keywords(&mut self, now: &[String], old: Option<&[String]>) {
        let lost = old.unwrap_or_default().iter().filter(|name| !now.contains(name));
        let mut tags = Vec::new();
        for name in now.iter().chain(lost).filter(|name| *name != "can attack") {
            let (class, change) = match old {
                _ if !now.contains(name) => ("lost", "lost "),
                Some(old) if !old.contains(name) => ("gained", "gained "),
                _ => ("", ""),
            };
            self.flag(&name.replace(' ', "-"), now.contains(name));
            self.words += &format!(", {change}{}", keyword(name));
            tags.push(text(class, keyword(name)));
        }
        self.parts.push(group("keywords", tags));
    }

    pub fn minion(minion: &Minion, old: Option<&Minion>, card: &str) -> Self {
        if minion.location {
            return Self::location(minion, old, card);
        }
        let name = Some(tribes(minion)).filter(|name| !name.is_empty() && is_plain(&minion.name));
        let name = name.unwrap_or_else(|| title(&minion.name));
        let mut tile = Self::named("minion", name, minion.name == card);
        tile.stat("attack", "Attack", minion.attack, old.map(|old| old.attack));
        tile.stat("health", "Health", minion.health, old.map(|old| old.health));
        tile.flag("plain", is_plain(&minion.name) && minion.name != card);
        tile.flag("hurt", minion.health < minion.max_health);
        tile.keywords(&minion.keywords, old.map(|old| &old.keywords[..]));
        tile
    }

    fn location(location: &Minion, old: Option<&Minion>, card: &str) -> Self {
        let mut tile = Self::named("minion location", title(&location.name), location.name == card);
        tile.words += ", a Location";
        tile.stat("durability", "uses", location.health, old.map(|old| old.health));
        tile.keywords(&location.keywords, old.map(|old| &old.keywords[..]));
        tile
    }

    pub fn weapon(weapon: &Weapon, old: Option<&Weapon>, card: &str) -> Self {
        let mut tile = Self::named("weapon", title(&weapon.name), weapon.name == card);
        tile.stat("attack", "Attack", weapon.attack, old.map(|old| old.attack));
        tile.stat("durability", "Durability", weapon.durability, old.map(|old| old.durability));
        tile
    }

    pub fn secret(name: &str, card: &str) -> Self {
        let mut tile = Self::new("secret", format!("{}, a secret", title(name)));
        tile.parts.push(text("name", "?"));
        tile.flag("tested", name == card);
        tile
    }

    pub fn quest(name: &str, card: &str) -> Self {
        let mut tile = Self::new("secret quest", format!("{}, a Quest", title(name)));
        tile.parts.push(text("name", "!"));
        tile.flag("tested", name == card);
        tile
    }

    pub fn held(held: &HandCard, old: Option<&HandCard>, card: &str) -> Self {
        let name = match held.name.split(' ').next() {
            Some(stats) if stats.contains('/') => stats.to_owned(),
            _ => title(&held.name),
        };
        let mut tile = Self::named("held", name, held.name == card);
        tile.words += " in hand";
        let labels = labels(held);
        if !labels.is_empty() {
            tile.words += &format!(", {labels}");
            tile.parts.push(text("labels", labels));
        }
        tile.stat("cost", "mana", held.cost, old.map(|old| old.cost));
        tile
    }

    /// With the player's mana, deck and lasting effects.
    pub fn hero(name: &str, player: &Player, old: Option<&Player>) -> Self {
        let mut tile = Self::named("hero", name.to_owned(), false);
        let states = |player: &Player| {
            let flag = |is_on: bool, name: &str| is_on.then(|| name.to_owned());
            let amount = |name: &str, amount: i64| (amount != 0).then(|| format!("{name}{amount}"));
            let states = [
                flag(player.frozen, "frozen"),
                flag(player.immune, "immune"),
                amount("spell damage +", player.spell_damage),
                amount("overload ", player.overload),
            ];
            states.into_iter().flatten().collect::<Vec<_>>()
        };
        tile.stat("health", "Health", player.health, old.map(|old| old.health));
        tile.flag("hurt", player.health < player.max_health);
        let optional = [
            ("armor", "Armor", player.armor, old.map(|old| old.armor)),
            ("attack", "Attack", player.attack, old.map(|old| old.attack)),
        ];
        for (class, what, value, old) in optional {
            if value != 0 || old.is_some_and(|old| old != 0) {
                tile.stat(class, what, value, old);
            }
        }
        tile.stat("cost", "mana", player.mana, old.map(|old| old.mana));
        tile.words += &format!(" of {}, deck of {}", player.max_mana, player.deck);
        let crystal = |at| text(if at < player.mana { "crystal full" } else { "crystal" }, "");
        let crystals = (0..player.max_mana.max(player.mana).min(10)).map(crystal).collect();
        let mut deck = vec![text("", format!("deck {}", player.deck))];
        deck.extend(tile.delta(player.deck, old.map(|old| old.deck)));
        let mut supplies = vec![group("crystals", crystals), group("deck", deck)];
        if player.corpses > 0 || old.is_some_and(|old| old.corpses > 0) {
            let corpses = crate::words::count(player.corpses.max(0) as usize, "Corpse");
            tile.words += &format!(", {corpses}");
            supplies.push(text("corpses", corpses));
        }
        tile.parts.push(group("supplies", supplies));
        tile.keywords(&states(player), old.map(states).as_deref());
        tile
    }
}
