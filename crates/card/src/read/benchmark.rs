//! The HearthStone benchmark's descriptions, in which each field is followed by its marker.

use super::lines::Lines;
use super::record::Record;
use super::{Cause, Format, Row};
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

struct Benchmark;

pub(super) fn recognise(line: &str) -> Option<Box<dyn Format>> {
    line.contains("NAME_END").then(|| Box::new(Benchmark) as _)
}

impl Format for Benchmark {
    fn next_row(&mut self, lines: &mut Lines) -> Option<Row> {
        lines.next_filled().map(|line| Row::new(line.number, from_benchmark_line(&line.text)))
    }
}

/// Reads one line of a `*_hs.in` file.
pub fn from_benchmark_line(line: &str) -> Result<Card, Cause> {
    let (mut record, mut rest) = (Record::default(), line);
    for (field, marker) in MARKERS {
        let (value, after) = rest.split_once(marker).ok_or(Cause::MissingMarker(marker))?;
        record.add(field, value.into());
        rest = after;
    }
    record.add("text", rest.replace(" NL ", "\n").into());
    record.into_row(1).card
}
