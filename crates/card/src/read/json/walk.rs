//! Finds the cards in JSON text. They are parsed one at a time, so that each has a line and fails
//! alone.

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::shape::{DEEPEST, Shape, key, mark, parse, shape, take};
use crate::read::heading::squeezed;
use crate::read::record::Record;
use crate::read::{Cause, Row};

/// How far past a syntax error, in bytes, the next card of a set is looked for within a line.
const LONGEST_SEARCH: usize = 16 << 10;

pub struct Walk {
    text: String,
    offset: usize,
    line: usize,
    /// The arrays and sets still to be closed: the mark that will, and the line where each began.
    open: Vec<(char, usize)>,
    rows: usize,
    /// The line on which the last row ended.
    last_line: usize,
}

impl Walk {
    pub fn new(text: String, line: usize) -> Self {
        Self { text, offset: 0, line, open: Vec::new(), rows: 0, last_line: 0 }
    }

    fn rest(&self) -> &str {
        &self.text[self.offset..]
    }

    /// Moves on until so many bytes are left.
    fn leave(&mut self, left: usize) {
        let bytes = self.rest().len() - left;
        self.line += self.rest()[..bytes].matches('\n').count();
        self.offset += bytes;
    }

    fn closer(&self) -> Option<char> {
        self.open.last().map(|&(mark, _)| mark)
    }

    /// Moves to the next card: into and out of arrays and sets, and past a set's other members.
    /// Gives the key that the card has in its set.
    fn seek(&mut self) -> Option<String> {
        let mut name = None;
        loop {
            self.leave(self.rest().trim_start_matches(is_separator).len());
            let (mut rest, depth) = (self.rest(), self.open.len());
            let next = rest.chars().next()?;
            if Some(next) == self.closer() {
                self.leave(rest.len() - 1);
                self.open.pop();
            } else if next == '"' && self.closer() == Some('}') && name.is_none() {
                name = Some(key(&mut rest)?);
                if shape(rest, depth) == Shape::Other && take::<IgnoredAny>(&mut rest).is_some() {
                    name = None;
                }
                self.leave(rest.len());
            } else if (next == '[' && depth < DEEPEST)
                || (next == '{' && shape(rest, depth) == Shape::Set)
            {
                self.leave(rest.len() - 1);
                self.open.push((if next == '[' { ']' } else { '}' }, self.line));
                name = None;
            } else {
                return name;
            }
        }
    }

    /// How many bytes there are from a broken card to the next line that opens one.
    fn to_next_line_with_card(&self) -> usize {
        let before = self.text[..self.offset].rsplit('\n').next().unwrap_or_default();
        let mut has_examples = false;
        let broken = self.rest().split_inclusive('\n').enumerate().take_while(|(index, line)| {
            // An example is an object too, but is indented further than its card.
            let is_example = has_examples && line.len() - line.trim_start().len() > before.len();
            has_examples |= line.to_lowercase().contains("\"examples\"");
            *index == 0 || is_example || !line.trim_start().starts_with('{')
        });
        broken.map(|(_, line)| line.len()).sum()
    }

    /// The same, to the next card of the array or set, which may be on this line or have a key.
    fn to_next_member(&self) -> Option<usize> {
        let near = &self.rest()[..self.rest().floor_char_boundary(LONGEST_SEARCH)];
        let is_keyed = self.closer()? == '}';
        near.match_indices(',').map(|(comma, _)| comma).find(|&comma| {
            let mut rest = &near[comma + 1..];
            let may_start =
                !is_keyed || (near[..comma].trim_end().ends_with('}') && key(&mut rest).is_some());
            may_start && shape(rest, self.open.len()) == Shape::Card
        })
    }

    fn skip_broken_card(&mut self, error: &serde_json::Error) -> Row {
        let member = self.to_next_member();
        let is_near = |&bytes: &usize| !self.rest()[..bytes].contains('\n');
        let length = member
            .filter(is_near)
            .unwrap_or_else(|| self.to_next_line_with_card().min(member.unwrap_or(usize::MAX)));
        // An unclosed card is noticed only in the next one, which is not at fault.
        let within = error.line().min(self.rest()[..length].trim_end().lines().count()).max(1);
        let row = Row::new(self.line + within - 1, Err(syntax(error)));
        self.leave(self.rest().len() - length);
        if self.rest().is_empty() {
            self.open.clear();
        }
        row
    }

    /// Whether the row that began on `line`, and has just ended, has another beside it.
    fn shares_line(&self, line: usize) -> bool {
        let after = self.rest().trim_start_matches([',', ' ']);
        self.last_line == line || (self.line == line && after.starts_with(['{', '"']))
    }
}

impl Iterator for Walk {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let name = self.seek();
        let (line, start, mut rest) = (self.line, self.offset, self.rest());
        let Some(members) = parse::<Members>(&mut rest) else {
            let (closer, line) = self.open.pop()?;
            self.open.clear();
            let what = if closer == ']' { "array" } else { "object" };
            return Some(Row::new(line, Err(Cause::Json(format!("the {what} is never closed")))));
        };
        let left = rest.len();
        self.rows += 1;
        let place = format!("card {}", self.rows);
        let (mut row, label) = match members {
            Err(error) => (self.skip_broken_card(&error), place),
            Ok(members) => {
                self.leave(left);
                let mut record = members.into_record();
                name.into_iter().for_each(|name| record.suggest_name(name));
                let label = record.label(place);
                (record.into_row(line), label)
            }
        };
        if let Err(Cause::Example(error)) = &row.card {
            row.line += lines_before_example(&self.text[start..], error.number).unwrap_or(0);
        }
        row.label = self.shares_line(line).then_some(label);
        // A broken card is skipped with its line end.
        self.last_line = self.line - usize::from(self.text[..self.offset].ends_with('\n'));
        Some(row)
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{feff}')
}

/// How many line breaks a well-formed card has before its example `number`.
fn lines_before_example(card: &str, number: usize) -> Option<usize> {
    let skip = |rest: &mut &str| take::<IgnoredAny>(rest).and_then(|_| mark(rest, ','));
    let mut rest = card;
    mark(&mut rest, '{')?;
    while squeezed(&key(&mut rest)?) != "examples" {
        skip(&mut rest)?;
    }
    if mark(&mut rest, '[').is_some() {
        (1..number).try_for_each(|_| skip(&mut rest))?;
    }
    Some(card[..card.len() - rest.len()].matches('\n').count())
}

/// The error without its position, which counts from the card and not from the file.
fn syntax(error: &serde_json::Error) -> Cause {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Cause::Json(cause.chars().take(200).collect())
}

/// An object's members. A map would hide a repeated key.
struct Members(Vec<(String, Value)>);

impl Members {
    /// In `{"card": {...}, "reference": ...}` the other members are about the card, not of it.
    fn into_record(self) -> Record {
        let is_card = |key: &str, value: &Value| value.is_object() && squeezed(key) == "card";
        let is_envelope = self.0.iter().any(|(key, value)| is_card(key, value));
        let mut record = Record::default();
        for (key, value) in self.0 {
            match (is_card(&key, &value), value) {
                (true, Value::Object(card)) => {
                    card.into_iter().for_each(|(key, value)| record.add(&key, value));
                }
                (_, value) if is_envelope => record.add_extra(&key, value),
                (_, value) => record.add(&key, value),
            }
        }
        record
    }
}

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
