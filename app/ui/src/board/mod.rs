//! A battle on a board: one state of it, and a replay to step through.

mod caption;
mod difference;
mod pairing;
mod replayer;
mod table;
mod tile;

use card::example::{Side, Zone};
use card::{EVERY_RACE, Race};
use report::replay::{HandCard, Minion, Player, State};

pub use self::caption::{caption, character, one};
pub use self::difference::{Difference, differences};
pub use self::replayer::{Replayer, STEP_MILLISECONDS};
pub use self::table::{Picker, Table};

/// A part of the board that can be picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// With the player's mana and deck.
    Hero(Side),
    /// By its index. One past the last is the place for another.
    Card(Side, Zone, usize),
}

/// Whether a card is a plain one of an example, which is named after its description.
fn is_plain(name: &str) -> bool {
    let first = name.split(' ').next().unwrap_or_default();
    first.contains('/') || matches!(first, "minion" | "weapon" | "secret" | "spell" | "card" | "")
}

/// What a card is called, without the stats that are drawn anyway.
fn title(name: &str) -> String {
    match name.split(' ').next().unwrap_or_default() {
        _ if !is_plain(name) => name.split(" (").next().unwrap_or_default().to_owned(),
        "" => "Weapon".to_owned(),
        first if first.contains('/') => "Minion".to_owned(),
        first => capitalised(first),
    }
}

/// As in "Beast Undead" and "All". It is empty for a minion of no tribe.
fn tribes(minion: &Minion) -> String {
    named_tribes(&minion.races().collect::<Vec<_>>())
}

fn named_tribes(own: &[Race]) -> String {
    let races = Race::ALL.iter().filter(|race| own.contains(race));
    let labels: Vec<_> = races.map(|race| race.label()).collect();
    if labels.len() == Race::ALL.len() { EVERY_RACE.to_owned() } else { labels.join(" ") }
}

/// A held card's school or tribes.
fn labels(held: &HandCard) -> String {
    held.school.map_or_else(|| named_tribes(&held.races), |school| school.label().to_owned())
}

/// With a capital letter at its start.
pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// As the game prints a keyword: `Divine Shield`.
fn keyword(name: &str) -> String {
    name.split(' ').map(capitalised).collect::<Vec<_>>().join(" ")
}

/// "your" or "the enemy’s".
pub fn whose(side: Side) -> &'static str {
    if side == Side::Friendly { "your" } else { "the enemy’s" }
}

fn player(state: Option<&State>, side: Side) -> Option<&Player> {
    state.map(|state| state.player(side))
}
