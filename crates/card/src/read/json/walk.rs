//! Finds the cards in JSON text. They are parsed one at a time, so that each has a line and no set
//! is ever built whole.

use serde::de::IgnoredAny;

use super::object;
use super::shape::{DEEPEST, Shape, key, mark, parse, shape, take};
use crate::read::Cause;
use crate::read::heading::squeezed;
use crate::read::row::Row;

/// Lines that can be read without those after them.
#[derive(Default)]
pub struct Piece {
    pub text: String,
    /// The number of its first line, and then of the one being read.
    pub line: usize,
    pub is_one_line: bool,
}

#[derive(Default)]
pub struct Walk {
    piece: Piece,
    offset: usize,
    /// The arrays and sets still to be closed: the mark that will, and the line where each began.
    open: Vec<(char, usize)>,
    /// How many of them earlier pieces opened.
    inherited: usize,
    rows: usize,
    /// The line on which the last row ended.
    last_line: usize,
}

impl Walk {
    pub fn feed(&mut self, piece: Piece) {
        (self.piece, self.offset, self.inherited) = (piece, 0, self.open.len());
    }

    pub fn is_inside(&self) -> bool {
        !self.open.is_empty()
    }

    /// At the end of the file: a message, if it was cut short.
    pub fn finish(&mut self) -> Option<Row> {
        let (closer, line) = std::mem::take(&mut self.open).pop()?;
        let what = if closer == ']' { "array" } else { "object" };
        Some(Row::new(line, Err(Cause::Json(format!("the {what} is never closed")))))
    }

    /// None at the end of the piece.
    pub fn next_row(&mut self) -> Option<Row> {
        let name = self.seek();
        let (line, mut rest) = (self.piece.line, self.rest());
        let parsed = parse::<IgnoredAny>(&mut rest)?;
        let (text, left) = (&self.rest()[..self.rest().len() - rest.len()], rest.len());
        let mut row = match parsed.and_then(|_| object::record(text)) {
            Ok(mut record) => {
                name.into_iter().for_each(|name| record.suggest_name(name));
                record.into_row(line)
            }
            Err(error) if text.is_empty() => self.give_up(&error),
            Err(error) => Row::new(line, Err(Cause::Json(cause(&error)))),
        };
        if let Err(Cause::Example(error)) = &row.card {
            row.line += lines_before_example(self.rest(), error.number).unwrap_or(0);
        }
        self.leave(left.min(self.rest().len()));
        self.rows += 1;
        row.place = self.shares_line(line).then(|| format!("card {}", self.rows));
        self.last_line = self.piece.line;
        Some(row)
    }

    fn rest(&self) -> &str {
        &self.piece.text[self.offset..]
    }

    /// Moves on until so many bytes are left.
    fn leave(&mut self, left: usize) {
        let bytes = self.rest().len() - left;
        self.piece.line += self.rest()[..bytes].matches('\n').count();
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
                self.open.push((if next == '[' { ']' } else { '}' }, self.piece.line));
                name = None;
            } else {
                return name;
            }
        }
    }

    /// Reports a syntax error, and drops the rest of the piece.
    fn give_up(&mut self, error: &serde_json::Error) -> Row {
        let line = self.piece.line + error.line().max(1) - 1;
        let kept = if self.piece.is_one_line { self.inherited } else { 0 };
        let is_in_set = self.open.len() > kept && !error.is_eof();
        let loss = if is_in_set { ", so the rest of the set is not read" } else { "" };
        self.open.truncate(kept);
        self.leave(0);
        Row::new(line, Err(Cause::Json(cause(error) + loss)))
    }

    /// Whether the row that began on `line`, and has just ended, has another beside it.
    fn shares_line(&self, line: usize) -> bool {
        let after = self.rest().trim_start_matches([',', ' ']);
        self.last_line == line || (self.piece.line == line && after.starts_with(['{', '"']))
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
fn cause(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "it ends before its brackets or quotes are closed".to_owned();
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    cause.chars().take(200).collect()
}
