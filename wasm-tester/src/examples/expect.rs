//! The state that an example expects: the actual one, with all that the example states put in.

use std::rc::Rc;

use card::example::{Board, Piece, Player, Sort, Stat, Zone};
use python_host::{HandCard, MinionState, SideState, State, WeaponState};

/// `this` is the name of the card under test.
pub fn expected(board: &Board, actual: &State, this: &str) -> State {
    let mut state = actual.clone();
    for (player, side) in [&board.friendly, &board.enemy].into_iter().zip(&mut state.sides) {
        stats(player, side);
        player.zones.iter().for_each(|(&zone, pieces)| fill(side, zone, pieces, this));
    }
    state
}

fn stats(player: &Player, side: &mut SideState) {
    for (stat, &number) in &player.stats {
        let number = i64::from(number);
        match stat {
            Stat::Health if number == 0 => side.health = side.health.min(0),
            Stat::Health => side.health = number,
            Stat::Armor => side.armor = number,
            Stat::Mana => side.mana = number,
            Stat::MaxMana => side.max_mana = number,
            Stat::Attack => side.attack = number,
            Stat::Overload => side.overload = number,
            Stat::SpellDamage => side.spell_damage = number,
            Stat::Corpses => side.corpses = number,
            Stat::Frozen => side.frozen = number > 0,
        }
    }
}

fn fill(side: &mut SideState, zone: Zone, pieces: &[Piece], this: &str) {
    let name = |piece: &Piece, actual: &str| -> Rc<str> {
        match &piece.sort {
            Sort::This => this,
            Sort::Named(name) if !is_called(actual, name) => name,
            _ => actual,
        }
        .into()
    };
    match zone {
        Zone::Deck => side.deck = pieces.len() as i64,
        Zone::Secrets => {
            side.secrets.resize(pieces.len(), "secret".into());
            for (secret, piece) in side.secrets.iter_mut().zip(pieces) {
                *secret = name(piece, secret);
            }
        }
        Zone::Hand => {
            let unknown = HandCard { name: "card".into(), ..HandCard::default() };
            side.hand.resize(pieces.len(), unknown);
            for (card, piece) in side.hand.iter_mut().zip(pieces) {
                card.name = name(piece, &card.name);
                card.cost = piece.cost.map_or(card.cost, i64::from);
            }
        }
        Zone::Weapon => {
            let unknown = WeaponState { name: "weapon".into(), attack: 1, durability: 1 };
            let held = side.weapon.take().unwrap_or(unknown);
            side.weapon = pieces.first().map(|piece| {
                let stats = piece.stats.map(|(attack, uses)| (attack.into(), uses.into()));
                let (attack, durability) = stats.unwrap_or((held.attack, held.durability));
                WeaponState { name: name(piece, &held.name), attack, durability }
            });
        }
        Zone::Minions => {
            // With a minion too many or too few, there is no telling which is which.
            if side.minions.len() != pieces.len() {
                side.minions = pieces.iter().map(unknown_minion).collect();
            }
            for (minion, piece) in side.minions.iter_mut().zip(pieces) {
                minion.name = name(piece, &minion.name);
                describe(minion, piece);
            }
        }
    }
}

/// A reference name may end in a remark, as in `Treant (taunt)`.
fn is_called(ref_name: &str, name: &str) -> bool {
    let name = name.replace('’', "'").to_lowercase();
    let ref_name = ref_name.to_lowercase();
    ref_name.strip_prefix(&name).is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
}

fn unknown_minion(piece: &Piece) -> MinionState {
    let (attack, health) = piece.stats.map_or((1, 1), |(a, h)| (a.into(), h.into()));
    MinionState {
        name: "minion".into(),
        attack,
        health,
        max_health: health,
        ..MinionState::default()
    }
}

fn describe(minion: &mut MinionState, piece: &Piece) {
    if let Some((attack, health)) = piece.stats {
        (minion.attack, minion.health) = (attack.into(), health.into());
    }
    minion.max_health = piece.max_health.map_or(minion.max_health.max(minion.health), i64::from);
    if !piece.races().all(|tribe| minion.tribes.contains(&tribe)) {
        minion.tribes = piece.races().collect();
    }
    for (&keyword, &has) in &piece.traits {
        minion.keywords.retain(|other| *other != keyword);
        minion.keywords.extend(has.then_some(keyword));
    }
    minion.keywords.sort();
}
