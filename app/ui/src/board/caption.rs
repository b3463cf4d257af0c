//! A move in a sentence, spoken to the card's owner.

use card::example::{Decisions, Held, Move, Piece, Place, Side, Sort, Zone};
use report::replay::State;

use super::names::{is_plain, title, whose};
use crate::words::{capitalised, count};

/// `before` is the state in which the move is made, and `card` the tested card's name.
pub fn caption(action: &Move, before: Option<&State>, card: &str) -> String {
    let named = |place: &Place| character(*place, before, card);
    let does = |side: Side, verb: &str| match side {
        Side::Friendly => format!("you {verb}"),
        Side::Enemy => format!("the enemy {verb}s"),
    };
    let turn = before.map_or(Side::Friendly, |state| state.turn);
    let their = if turn == Side::Friendly { "your" } else { "their" };
    let targets = |decisions: &Decisions| listed(decisions.targets.iter().map(named).collect());
    let aim = |decisions: &Decisions| {
        let mut words = targets(decisions);
        if !words.is_empty() {
            words.insert_str(0, " at ");
        }
        words.extend(decisions.option.map(|option| format!(", choosing option {option}")));
        words
    };
    let held = |held: Held| {
        let Held::Card(number) = held else { return card.to_owned() };
        let held = before.and_then(|state| state.player(turn).hand.get(number.checked_sub(1)?));
        held.map_or(format!("card {number} of {their} hand"), |held| one(&held.name))
    };
    let sentence = match action {
        Move::Play { card: played, decisions } => {
            format!("{} {}{}", does(turn, "play"), piece(played, card), aim(decisions))
        }
        Move::PlayHeld { number, decisions } => {
            format!("{} {}{}", does(turn, "play"), held(Held::Card(*number)), aim(decisions))
        }
        Move::Use { location, decisions } => {
            format!("{} {}{}", does(turn, "use"), named(location), aim(decisions))
        }
        Move::Trade { card } => format!("{} {}", does(turn, "trade"), held(*card)),
        Move::Forge { card } => format!("{} {}", does(turn, "forge"), held(*card)),
        Move::Attack { attacker, decisions } => {
            format!("{} attacks {}", named(attacker), targets(decisions))
        }
        Move::Power { decisions } => {
            format!("{} {their} hero power{}", does(turn, "use"), aim(decisions))
        }
        Move::EndTurn => format!("{} {their} turn", does(turn, "end")),
        Move::Damage { hits } => {
            let hit = |(amount, victim): &(u32, Place)| {
                format!("{} takes {amount} damage", named(victim))
            };
            listed(hits.iter().map(hit).collect())
        }
        Move::Add { cards, side, zone } => {
            let cards = listed(cards.iter().map(|added| piece(added, card)).collect());
            let place = match zone {
                Zone::Minions => " on the board",
                Zone::Weapon => " equipped",
                Zone::Secrets => " in play",
                Zone::Hand | Zone::Deck => " in hand",
            };
            format!("{} {cards}{place}", does(*side, "get"))
        }
        Move::Mana { side, mana, max } => {
            format!("{} mana is set to {mana} of {max}", whose(*side))
        }
        Move::Draw { side, count: cards } => {
            format!("{} {}", does(*side, "draw"), count(*cards as usize, "card"))
        }
    };
    capitalised(sentence.trim_end()) + "."
}

/// As in "your hero" and "the enemy’s 4/5".
pub fn character(place: Place, state: Option<&State>, card: &str) -> String {
    let (side, number) = match place {
        Place::This => return card.to_owned(),
        Place::Hero(side) => return format!("{} hero", whose(side)),
        Place::Minion(side, number) => (side, number),
    };
    let minion = state.and_then(|state| state.player(side).minions.get(number.checked_sub(1)?));
    let name = match minion {
        Some(minion) if is_plain(&minion.name) => format!("{}/{}", minion.attack, minion.health),
        Some(minion) => title(&minion.name),
        None => format!("minion {number}"),
    };
    format!("{} {name}", whose(side))
}

fn piece(piece: &Piece, card: &str) -> String {
    match &piece.sort {
        Sort::This => card.to_owned(),
        Sort::Named(name) => title(name),
        _ => one(&piece.to_string()),
    }
}

/// A card by its name in a state, as in "a 2/2 Beast" and "a 3-damage spell".
pub fn one(name: &str) -> String {
    let design = name.split(" cost ").next().unwrap_or_default();
    match design.split(' ').collect::<Vec<_>>()[..] {
        ["any"] => "a minion".to_owned(),
        _ if !is_plain(name) => title(name),
        ["spell", "deal", amount] => format!("a {amount}-damage spell"),
        ["spell", "restore", amount] => format!("a {amount}-Health healing spell"),
        ["spell", school, "deal", amount] => format!("a {amount}-damage {school} spell"),
        ["spell", school, "restore", amount] => format!("a {amount}-Health {school} healing spell"),
        ["spell", school] => format!("a {school} spell"),
        ["weapon", stats] => format!("a {stats} weapon"),
        _ => format!("a {design}"),
    }
}

/// As in "a, b and c".
fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
