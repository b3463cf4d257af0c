//! Tells a card from what holds cards, without building either: a set may be many megabytes, and
//! broken part of the way through.

use serde::de::{Deserialize, IgnoredAny};

use crate::read::heading::{Heading, Rank, Slot, squeezed};
use crate::read::record::is_kind;

/// How many objects and arrays may be round a card.
pub const DEEPEST: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// An object with a card's fields, though it may not be valid.
    Card,
    /// An object or array with cards in it.
    Set,
    Other,
}

/// The shape of the value at the start of `text`, which lies `depth` deep.
pub fn shape(text: &str, depth: usize) -> Shape {
    let text = text.trim_start();
    match text.split_at_checked(1) {
        Some(("{", members)) if depth <= DEEPEST => object(members, depth),
        Some(("[", mut items)) if depth < DEEPEST => loop {
            if shape(items, depth + 1) != Shape::Other {
                return Shape::Set;
            }
            if take::<IgnoredAny>(&mut items).and_then(|_| mark(&mut items, ',')).is_none() {
                return Shape::Other;
            }
        },
        _ => Shape::Other,
    }
}

/// A card may hold its tokens and a set may have a name, so only a card's type is proof.
fn object(mut rest: &str, depth: usize) -> Shape {
    let mut found = Shape::Other;
    while let Some(key) = key(&mut rest) {
        let is_nested = rest.starts_with(['{', '[']);
        match Heading::read(&key).map(|heading| (heading.slot, heading.rank)) {
            _ if squeezed(&key) == "card" && rest.starts_with('{') => return Shape::Card,
            _ if squeezed(&key) == "cards" && is_nested => found = Shape::Set,
            Some((Slot::Kind, _)) if take::<String>(&mut { rest }).is_some_and(|s| is_kind(&s)) => {
                return Shape::Card;
            }
            Some((Slot::Examples, _)) => {}
            _ if is_nested && found != Shape::Set && shape(rest, depth + 1) != Shape::Other => {
                found = Shape::Set;
            }
            Some((Slot::Cost | Slot::Attack | Slot::Health | Slot::Text, Rank::Usual))
                if found == Shape::Other =>
            {
                found = Shape::Card;
            }
            _ => {}
        }
        if take::<IgnoredAny>(&mut rest).and_then(|_| mark(&mut rest, ',')).is_none() {
            break;
        }
    }
    found
}

/// Takes a member's key, and all up to its value.
pub fn key(rest: &mut &str) -> Option<String> {
    let key = take(rest)?;
    mark(rest, ':')?;
    Some(key)
}

/// Takes one value.
pub fn take<'a, T: Deserialize<'a>>(rest: &mut &'a str) -> Option<T> {
    parse(rest)?.ok()
}

/// As [`take`], with the error. None if there are only spaces.
pub fn parse<'a, T: Deserialize<'a>>(rest: &mut &'a str) -> Option<serde_json::Result<T>> {
    let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
    let value = stream.next()?;
    if value.is_ok() {
        *rest = &rest[stream.byte_offset()..];
    }
    Some(value)
}

/// Takes one mark, and the spaces round it.
pub fn mark(rest: &mut &str, mark: char) -> Option<()> {
    *rest = rest.trim_start().strip_prefix(mark)?.trim_start();
    Some(())
}
