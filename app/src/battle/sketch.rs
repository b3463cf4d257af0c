//! An example's board as a state that can be drawn.

use card::example::{self, Board, Piece, Side, Sort, Stat, Zone};
use card::{Card, Kind};
use report::replay::{HandCard, Minion, Player, State, Weapon};

/// `given` is the card, if the board is the one at the start. There the card has its printed stats.
pub fn sketch(board: &Board, name: &str, given: Option<&Card>) -> State {
    let [friendly, enemy] = [&board.friendly, &board.enemy].map(|side| player(side, name, given));
    State { turn: Side::Friendly, over: false, friendly, enemy }
}

/// With the default of a board at the start.
pub fn stat(player: &example::Player, stat: Stat) -> u32 {
    let stated = |stat| player.stats.get(&stat).copied();
    stated(stat).unwrap_or(match stat {
        Stat::Health => 30,
        Stat::Mana => stated(Stat::MaxMana).unwrap_or(10),
        Stat::MaxMana => stated(Stat::Mana).map_or(10, |mana| mana.min(10)),
        _ => 0,
    })
}

/// Likewise.
pub fn zone(player: &example::Player, zone: Zone) -> Vec<Piece> {
    let default = || vec![Piece::default(); if zone == Zone::Deck { 10 } else { 0 }];
    player.zones.get(&zone).cloned().unwrap_or_else(default)
}

fn player(own: &example::Player, card: &str, given: Option<&Card>) -> Player {
    let printed = |piece: &Piece| given.filter(|_| piece.sort == Sort::This);
    let name = |piece: &Piece, plain: &str| match &piece.sort {
        Sort::This => card.to_owned(),
        Sort::Named(name) => name.clone(),
        Sort::Any if given.is_none() || piece.stats.is_none() => plain.to_owned(),
        _ => piece.to_string(),
    };
    let stats = |piece: &Piece| {
        let own = printed(piece)
            .and_then(|card| Some((card.attack.unwrap_or(0), card.health.or(card.durability)?)));
        let (attack, health) = piece.stats.or(own).unwrap_or((1, 1));
        (i64::from(attack), i64::from(health))
    };
    let minion = |piece: &Piece| {
        let (attack, health) = stats(piece);
        let keywords = piece.traits.iter().filter(|(_, has)| **has);
        let keywords = keywords.map(|(keyword, _)| keyword.label().to_ascii_lowercase());
        let spell_damage = piece.spell_damage.map(|amount| format!("spell damage +{amount}"));
        Minion {
            name: name(piece, "minion"),
            attack,
            health,
            // A correction of Health says nothing of full Health.
            max_health: piece.max_health.filter(|_| given.is_some()).map_or(health, i64::from),
            keywords: keywords.chain(spell_damage).collect(),
            race: piece.race,
            other_races: piece.other_races.clone(),
            location: printed(piece).is_some_and(|card| card.kind == Kind::Location),
        }
    };
    let held = |piece: &Piece| {
        let cost = piece.cost.or(printed(piece).map(|card| card.cost)).unwrap_or_default();
        let (races, school) = match printed(piece) {
            Some(card) => {
                (card.race.iter().chain(&card.other_races).copied().collect(), card.school)
            }
            None => (piece.races().collect(), piece.school),
        };
        HandCard { name: name(piece, "card"), cost: cost.into(), playable: false, races, school }
    };
    let weapon = |piece: &Piece| {
        let (attack, durability) = stats(piece);
        let name = if piece.sort == Sort::Any { "weapon".to_owned() } else { name(piece, "") };
        Weapon { name, attack, durability }
    };
    let number = |which| i64::from(stat(own, which));
    Player {
        health: number(Stat::Health),
        max_health: 30,
        armor: number(Stat::Armor),
        attack: number(Stat::Attack),
        frozen: number(Stat::Frozen) > 0,
        mana: number(Stat::Mana),
        max_mana: number(Stat::MaxMana),
        overload: number(Stat::Overload),
        spell_damage: number(Stat::SpellDamage),
        corpses: number(Stat::Corpses),
        deck: zone(own, Zone::Deck).len() as i64,
        secrets: zone(own, Zone::Secrets).iter().map(|piece| name(piece, "secret")).collect(),
        weapon: zone(own, Zone::Weapon).first().map(weapon),
        hand: zone(own, Zone::Hand).iter().map(held).collect(),
        minions: zone(own, Zone::Minions).iter().map(minion).collect(),
        ..Player::default()
    }
}
