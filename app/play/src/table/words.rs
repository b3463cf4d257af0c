//! A piece in words.

use arena::Piece;
use card::{Keyword, Kind};
use leptos::prelude::*;
use ui::elements::text;

use super::state::Table;

/// Its name and numbers, as in "Ember Fox, 3 Mana, 2/4".
pub(super) fn heading(piece: &Piece) -> String {
    let Piece { name, cost, attack, health, armor, .. } = piece;
    match piece.card_type {
        Kind::Minion => format!("{name}, {cost} Mana, {attack}/{health}"),
        Kind::Weapon => format!("{name}, {cost} Mana, {attack}/{health} weapon"),
        Kind::Location => format!("{name}, {cost} Mana, Location with {health} Durability"),
        Kind::Hero if *health != 0 => {
            let extras = [(armor, "Armor"), (attack, "Attack")].into_iter().filter(|it| *it.0 > 0);
            let extras: String =
                extras.map(|(amount, what)| format!(", {amount} {what}")).collect();
            format!("{name} hero, {health} Health{extras}")
        }
        _ => format!("{name}, {cost} Mana"),
    }
}

/// What it has now that its text does not say.
fn gains(piece: &Piece) -> String {
    let is_news = |keyword: &&Keyword| {
        keyword.is_written()
            && !piece.text.contains(keyword.label())
            && !piece.given.contains(keyword.label())
    };
    let keywords = piece.keywords.iter().filter(is_news).map(|keyword| format!("{keyword}. "));
    keywords.chain([piece.given.clone()]).collect::<String>().trim().to_owned()
}

/// All of it, for one who cannot see it.
pub(super) fn describe(piece: &Piece) -> String {
    format!("{}. {} {}", heading(piece), piece.text, gains(piece)).trim().to_owned()
}

impl Table {
    /// The text is always the program's read-back, as that is what will happen.
    pub fn account(self, piece: &Piece) -> Vec<AnyView> {
        let mut parts = vec![text("name", heading(piece))];
        let lead = if piece.maker.is_some() { "Its program: " } else { "" };
        parts.extend((!piece.text.is_empty()).then(|| text("", format!("{lead}{}", piece.text))));
        let gains = gains(piece);
        parts.extend((!gains.is_empty()).then(|| text("gains", format!("Now: {gains}"))));
        parts
    }
}
