//! The cards of a deck at the start, each of which can be picked and changed.

use card::example::{Piece, Player, Side, Sort, Zone};
use leptos::prelude::*;
use ui::board::{Spot, one};
use ui::capitalised;
use ui::elements::{Button, group, text};

use super::controls::Setter;
use crate::battle::session::Session;
use crate::battle::sketch;

/// `set` is given the whole deck, top card first.
pub fn view(
    session: Session,
    side: Side,
    player: &Player,
    card: &str,
    set: Setter<Vec<Piece>>,
) -> AnyView {
    let (deck, picked) = (sketch::zone(player, Zone::Deck), session.picked);
    let button = |(index, piece): (usize, &Piece)| {
        let spot = Some(Spot::Card(side, Zone::Deck, index));
        let name = match &piece.sort {
            Sort::This => card.to_owned(),
            Sort::Named(name) => name.clone(),
            Sort::Any => {
                one(&Piece { stats: piece.stats.or(Some((1, 1))), ..piece.clone() }.to_string())
            }
            _ => one(&piece.to_string()),
        };
        let name = capitalised(name.strip_prefix("a ").unwrap_or(&name));
        Button::new("small")
            .label(format!("Card {} of the deck: {name}", index + 1))
            .pressed(picked.get() == spot)
            .saying(name, move || picked.set(spot))
    };
    let cards: Vec<_> = deck.iter().enumerate().map(button).collect();
    let is_full = deck.len() >= Zone::Deck.capacity();
    let add = Button::new("small").off(is_full).saying("Add on top", move || {
        set([Piece::default()].into_iter().chain(deck.iter().cloned()).collect());
        picked.set(Some(Spot::Card(side, Zone::Deck, 0)));
    });
    let cards = group("toolbar", [add].into_iter().chain(cards).collect());
    group("wide deck", vec![text("label", "The deck, from its top"), cards])
}
