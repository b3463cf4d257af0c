//! From what happened to what an example expects.

use std::collections::BTreeMap;

use card::MAX_NUMBER;
use card::example::{self, Board, Piece, Side, Sort, Stat, Zone};

use super::{Minion, Opening, Player, State};

impl State {
    /// All of it that an example can state. It names no card but the tested one, as another
    /// program may name its tokens otherwise.
    pub fn expectation(&self, opening: &Opening) -> Board {
        let [friendly, enemy] = [Side::Friendly, Side::Enemy].map(|side| {
            let start = opening.state.as_ref().unwrap_or(self).player(side);
            describe(self.player(side), start, &opening.card)
        });
        Board { friendly, enemy, printed: opening.printed.clone() }
    }
}

fn describe(player: &Player, start: &Player, card: &str) -> example::Player {
    let numbers = [
        (Stat::Health, player.health.max(0)),
        (Stat::Armor, player.armor),
        (Stat::Mana, player.mana),
        (Stat::MaxMana, player.max_mana),
        (Stat::Attack, player.attack),
        (Stat::Overload, player.overload),
        (Stat::SpellDamage, player.spell_damage),
        (Stat::Frozen, player.frozen.into()),
    ];
    let mut stats = BTreeMap::new();
    // Every death leaves a Corpse, so only spending them is worth saying.
    let corpses = (start.corpses > 0).then_some((Stat::Corpses, player.corpses));
    for (stat, value) in numbers.into_iter().chain(corpses) {
        let value = number(value).filter(|&value| stat != Stat::MaxMana || value <= 10);
        value.and_then(|value| stats.insert(stat, value));
    }

    let named = |name: &str| Piece::from(if name == card { Sort::This } else { Sort::Any });
    let minions = player.minions.iter().map(|minion| body(minion, start, named(&minion.name)));
    let weapon = player.weapon.iter().map(|weapon| Piece {
        stats: pair(weapon.attack, weapon.durability),
        ..named(&weapon.name)
    });
    let hand =
        player.hand.iter().map(|held| Piece { cost: number(held.cost), ..named(&held.name) });
    let deck = usize::try_from(player.deck).unwrap_or_default();
    let lists: [(Zone, Vec<Piece>); 5] = [
        (Zone::Minions, minions.collect()),
        (Zone::Weapon, weapon.collect()),
        (Zone::Secrets, player.secrets.iter().map(|name| named(name)).collect()),
        (Zone::Hand, hand.collect()),
        (Zone::Deck, vec![Piece::default(); deck.min(Zone::Deck.capacity() + 1)]),
    ];
    let mut zones = BTreeMap::new();
    for (zone, pieces) in lists.into_iter().filter(|(zone, list)| list.len() <= zone.capacity()) {
        zones.insert(zone, pieces);
    }
    example::Player { class: None, stats, zones }
}

fn body(minion: &Minion, start: &Player, mut piece: Piece) -> Piece {
    piece.stats = pair(minion.attack, minion.health);
    piece.max_health = number(minion.max_health)
        .filter(|_| piece.stats.is_some() && minion.health < minion.max_health);
    piece.set_races(minion.races());
    let namesakes = || start.minions.iter().filter(|old| old.name == minion.name);
    for keyword in example::traits() {
        let label = keyword.label().replace('-', " ");
        let has = |minion: &Minion| {
            minion.keywords.iter().any(|name| name.replace('-', " ").eq_ignore_ascii_case(&label))
        };
        // That it lacks a keyword is worth saying only if it has lost it.
        if has(minion) || namesakes().any(has) {
            piece.traits.insert(keyword, has(minion));
        }
    }
    piece
}

fn pair(attack: i64, health: i64) -> Option<(u32, u32)> {
    number(attack).zip(number(health).filter(|&health| health > 0))
}

fn number(value: i64) -> Option<u32> {
    u32::try_from(value).ok().filter(|&value| value <= MAX_NUMBER)
}
