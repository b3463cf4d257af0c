//! The gallery's cards, which are compiled in so that the form needs no further download.

use card::Card;
use serde::Deserialize;

const FILE: &str = include_str!("../../../public/examples.json");

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub card: Card,
    /// The default weights' first program fails, and a repair passes. A test keeps this true.
    pub needs_repair: bool,
}

/// The page opens on the first.
pub fn cards() -> Vec<Card> {
    serde_json::from_str(FILE).expect("public/examples.json is an array of cards")
}

pub fn entries() -> Vec<Entry> {
    #[derive(Deserialize)]
    struct Mark {
        #[serde(default)]
        needs_repair: bool,
    }
    let marks: Vec<Mark> = serde_json::from_str(FILE).expect("it is an array of objects");
    let entry = |(card, Mark { needs_repair })| Entry { card, needs_repair };
    cards().into_iter().zip(marks).map(entry).collect()
}
