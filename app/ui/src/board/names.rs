//! What the things on a board are called.

use card::example::Side;
use card::{EVERY_RACE, Race};
use report::replay::{HandCard, Minion};

use crate::words::capitalised;

/// Whether a card is a plain one of an example, which is named after its description.
pub fn is_plain(name: &str) -> bool {
    let first = name.split(' ').next().unwrap_or_default();
    first.contains('/') || matches!(first, "minion" | "weapon" | "secret" | "spell" | "card" | "")
}

/// What a card is called, without the stats that are drawn anyway.
pub fn title(name: &str) -> String {
    match name.split(' ').next().unwrap_or_default() {
        _ if !is_plain(name) => name.split(" (").next().unwrap_or_default().to_owned(),
        "" => "Weapon".to_owned(),
        first if first.contains('/') => "Minion".to_owned(),
        first => capitalised(first),
    }
}

/// As in "Beast Undead" and "All". It is empty for a minion of no tribe.
pub fn tribes(minion: &Minion) -> String {
    named_tribes(&minion.races().collect::<Vec<_>>())
}

fn named_tribes(own: &[Race]) -> String {
    let races = Race::ALL.iter().filter(|race| own.contains(race));
    let labels: Vec<_> = races.map(|race| race.label()).collect();
    if labels.len() == Race::ALL.len() { EVERY_RACE.to_owned() } else { labels.join(" ") }
}

/// A held card's school or tribes.
pub fn labels(held: &HandCard) -> String {
    held.school.map_or_else(|| named_tribes(&held.races), |school| school.label().to_owned())
}

/// As the game prints a keyword: `Divine Shield`.
pub fn keyword(name: &str) -> String {
    name.split(' ').map(capitalised).collect::<Vec<_>>().join(" ")
}

/// "your" or "the enemy’s".
pub fn whose(side: Side) -> &'static str {
    if side == Side::Friendly { "your" } else { "the enemy’s" }
}
