//! One well-formed JSON object as a record, in bounded memory.

use serde::de::Error;

use super::dialect::{self, Members};
use super::shape::members;
use crate::read::heading::{Heading, squeezed};
use crate::read::record::Record;

const MOST_KEYS: usize = 1000;
/// A value takes many times its text's room. Beyond this many in a card, lists and objects that
/// are no field of it are passed over.
const MOST_VALUES: usize = 100_000;

/// In `{"card": {...}, "reference": ...}` the other members are about the card, not of it.
pub fn record(text: &str) -> serde_json::Result<Record> {
    if !text.starts_with('{') {
        return Err(Error::custom("expected an object"));
    }
    let is_card = |(key, value): &(String, &str)| value.starts_with('{') && squeezed(key) == "card";
    let (mut record, mut room) = (Record::default(), MOST_VALUES);
    let inner = members(text).find(is_card).map(|(_, card)| card);
    let mut card = values(members(inner.unwrap_or(text)), &mut room)?;
    dialect::translate(&mut card, &mut record);
    let headings = Heading::read_all(card.iter().map(|(key, _)| key.as_str()));
    for ((key, value), heading) in card.into_iter().zip(headings) {
        record.add(&key, heading, value);
    }
    if inner.is_some() {
        for (key, value) in values(members(text).filter(|member| !is_card(member)), &mut room)? {
            record.add_extra(&key, value);
        }
    }
    Ok(record)
}

fn values<'a>(
    members: impl Iterator<Item = (String, &'a str)>,
    room: &mut usize,
) -> serde_json::Result<Members> {
    let mut values = Members::new();
    for (index, (key, text)) in members.enumerate() {
        let commas = || text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
        let size = if text.starts_with('"') { 0 } else { commas() };
        if index == MOST_KEYS {
            return Err(Error::custom(format!("it has over {MOST_KEYS} keys")));
        } else if let Some(left) = room.checked_sub(size) {
            *room = left;
            values.push((key, serde_json::from_str(text)?));
        } else if Heading::read(&key).is_some() {
            return Err(Error::custom(format!("{key} has too many values")));
        }
    }
    Ok(values)
}
