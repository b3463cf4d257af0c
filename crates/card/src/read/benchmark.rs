//! The HearthStone benchmark's descriptions, in which each field is followed by its marker.

use super::Cause;
use super::heading::Heading;
use super::lines::Lines;
use super::record::Record;
use super::row::Row;
use crate::Card;

const MARKERS: [(&str, &str); 9] = [
    ("name", "NAME_END"),
    ("attack", "ATK_END"),
    ("health", "DEF_END"),
    ("cost", "COST_END"),
    ("durability", "DUR_END"),
    ("type", "TYPE_END"),
    ("class", "PLAYER_CLS_END"),
    ("race", "RACE_END"),
    ("rarity", "RARITY_END"),
];

pub(super) fn recognise(line: &str) -> bool {
    line.contains("NAME_END")
}

pub(super) fn rows(mut lines: Lines) -> impl Iterator<Item = Row> {
    std::iter::from_fn(move || match lines.next_filled() {
        Some(line) => Some(Row::new(line.number, from_benchmark_line(&line.text))),
        None => lines.fault_row(),
    })
}

/// Reads one line of a `*_hs.in` file.
pub fn from_benchmark_line(line: &str) -> Result<Card, Cause> {
    let (mut record, mut rest) = (Record::default(), line);
    for (field, marker) in MARKERS {
        let (value, after) = rest.split_once(marker).ok_or(Cause::MissingMarker(marker))?;
        record.add(field, Heading::read(field), value.into());
        rest = after;
    }
    record.add("text", Heading::read("text"), rest.replace(" NL ", "\n").into());
    record.into_row(1).card
}
