//! A cursor over the words of a move or a card. Letter case and spacing do not count.

use crate::MAX_NUMBER;
use crate::text::excerpt;

/// An error is the rest of a sentence that starts with the text being read.
pub type Parsed<T> = Result<T, String>;

pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// Reads the whole of a text.
    pub fn all<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut words = Self(text.trim().trim_end_matches('.'));
        let value = read(&mut words).and_then(|value| match words.peek() {
            "" => Ok(value),
            word => Err(format!("has an unknown or misplaced word, {:?}", excerpt(word))),
        });
        value.map_err(|cause| format!("{:?} {cause}", excerpt(text)))
    }

    /// The next word, `/`, or `[bracketed name]`; empty at the end.
    pub fn peek(&mut self) -> &'a str {
        let is_space = |c: char| c.is_whitespace() || matches!(c, ',' | '_');
        self.0 = self.0.trim_start_matches(is_space);
        let end = match self.0.chars().next() {
            Some('[') => self.0.find(']').map(|end| end + 1),
            Some('/') => Some(1),
            _ => self.0.find(|c| is_space(c) || c == '/'),
        };
        &self.0[..end.unwrap_or(self.0.len())]
    }

    /// Takes the next word if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let word = self.peek();
        let value = read(word)?;
        self.0 = &self.0[word.len()..];
        Some(value)
    }

    /// Takes a phrase if it comes next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let mut ahead = Self(self.0);
        let mut words = phrase.split(' ');
        let found = words
            .all(|word| ahead.take(|said| said.eq_ignore_ascii_case(word).then_some(())).is_some());
        if found {
            *self = ahead;
        }
        found
    }

    pub fn sees(&self, phrase: &str) -> bool {
        Self(self.0).eat(phrase)
    }

    pub fn require(&mut self, phrase: &str) -> Parsed<()> {
        if self.eat(phrase) { Ok(()) } else { Err(self.lacks(&format!("{phrase:?}"))) }
    }

    pub fn number(&mut self, least: u32, most: u32) -> Parsed<u32> {
        let read = |word: &str| word.parse().ok().filter(|number| (least..=most).contains(number));
        self.take(read).ok_or_else(|| self.lacks(&format!("a number from {least} to {most}")))
    }

    pub fn amount(&mut self) -> Parsed<u32> {
        self.number(0, MAX_NUMBER)
    }

    /// One or more things, joined by "and".
    pub fn list<T>(&mut self, read: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.eat("and") {
            if items.len() == 16 {
                return Err("lists more than 16 things".to_owned());
            }
            items.push(read(self)?);
        }
        Ok(items)
    }

    pub fn lacks(&mut self, wanted: &str) -> String {
        match self.peek() {
            "" => format!("needs {wanted} at its end"),
            word => format!("needs {wanted} in place of {:?}", excerpt(word)),
        }
    }
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
