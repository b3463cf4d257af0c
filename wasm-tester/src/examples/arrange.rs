//! Puts an example's cards and numbers in a game.

use card::example::{Board, Piece, Sort, Stat, Zone};
use python_host::{Battle, Move, Raised};

use super::cast::name;

/// Sets up the board. The card under test arrives last, so that no other's arrival sets it off.
pub fn arrange(battle: &mut Battle, board: &Board) -> Result<(), Raised> {
    let players = [&board.friendly, &board.enemy].into_iter().enumerate();
    for (side, player) in players.clone() {
        let stat = |stat| player.stats.get(&stat).copied().map(i64::from);
        battle.set_hero(side, stat(Stat::Health).unwrap_or(30), stat(Stat::Armor).unwrap_or(0));
        battle.set_corpses(side, stat(Stat::Corpses).unwrap_or(0));
        let max = stat(Stat::MaxMana).or(stat(Stat::Mana)).map_or(10, |max| max.min(10));
        battle.apply(&Move::Mana { side, mana: stat(Stat::Mana).unwrap_or(max), max })?;
    }
    for is_late in [false, true] {
        for (side, player) in players.clone() {
            for (&zone, pieces) in player.zones.iter().filter(|(zone, _)| **zone != Zone::Deck) {
                let comes_late = |piece: &Piece| piece.sort == Sort::This || zone == Zone::Hand;
                let present = pieces.iter().filter(|piece| is_late || !comes_late(piece));
                for (at, piece) in present.enumerate() {
                    if comes_late(piece) == is_late {
                        add(battle, side, zone, at, piece)?;
                    }
                }
            }
        }
    }
    Ok(())
}

pub fn add(
    battle: &mut Battle,
    side: usize,
    zone: Zone,
    at: usize,
    card: &Piece,
) -> Result<(), Raised> {
    let cards = vec![name(card, zone)];
    let wound = card.max_health.zip(card.stats).map_or(0, |(most, (_, health))| most - health);
    match zone {
        Zone::Minions => battle.place(side, at, &cards[0], wound.into()),
        Zone::Weapon => battle.apply(&Move::Equip { side, cards }),
        Zone::Secrets => battle.apply(&Move::Secret { side, cards }),
        Zone::Hand | Zone::Deck => battle.apply(&Move::Give { side, cards }),
    }
}
