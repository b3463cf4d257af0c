//! The gallery's cards, which are compiled in so that the form needs no further download.

use card::Card;

/// The page opens on the first.
pub fn cards() -> Vec<Card> {
    serde_json::from_str(include_str!("../../../public/examples.json"))
        .expect("public/examples.json is an array of cards")
}
