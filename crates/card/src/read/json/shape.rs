//! Tells a card from what holds cards, without building either: a set may be many megabytes.

use serde::de::{Deserialize, IgnoredAny};

use crate::read::heading::{Field, Heading, Rank, squeezed};
use crate::read::tidy::is_kind;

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
        match Heading::read(&key).map(|heading| (heading.field, heading.rank)) {
            _ if squeezed(&key) == "card" && rest.starts_with('{') => return Shape::Card,
            _ if squeezed(&key) == "cards" && is_nested => found = Shape::Set,
            Some((Field::Kind, _))
                if take::<String>(&mut { rest }).is_some_and(|s| is_kind(&s)) =>
            {
                return Shape::Card;
            }
            _ if key == "cardTypeId" || key == "baseManaCost" => return Shape::Card,
            Some((Field::Examples, _)) => {}
            _ if is_nested && found != Shape::Set && shape(rest, depth + 1) != Shape::Other => {
                found = Shape::Set;
            }
            Some((Field::Cost | Field::Attack | Field::Health | Field::Text, Rank::Usual))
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

/// The keys of a well-formed object, each with the text of its value. A map would hide a repeat.
pub fn members(mut rest: &str) -> impl Iterator<Item = (String, &str)> {
    let mut opener = '{';
    std::iter::from_fn(move || {
        mark(&mut rest, std::mem::replace(&mut opener, ','))?;
        let (key, start) = (key(&mut rest)?, rest);
        take::<IgnoredAny>(&mut rest)?;
        Some((key, &start[..start.len() - rest.len()]))
    })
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
