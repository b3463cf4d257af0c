//! The wordings of every word: our tables' lines, and behind them the English of its row.

use std::sync::LazyLock;

use rules::{CardType, Kind, Word};

use crate::pattern::{Pattern, Slot};
use crate::template::{Piece, Template};

pub static IDIOMS: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::read(&[include_str!("../tables/idioms.txt")]).with_rows());

/// Only `say` reads these, so the tester is built without them.
pub static VARIANTS: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::read(&[
        include_str!("../tables/phrases.txt"),
        include_str!("../tables/abilities.txt"),
        include_str!("../tables/actions.txt"),
        include_str!("../tables/things.txt"),
    ])
});

pub struct Entry {
    pub pattern: Pattern,
    /// It says what follows "for each".
    pub is_each: bool,
    pub card_type: Option<CardType>,
    /// The game's ways to say it. Among idioms, the first that suits is the one.
    pub wordings: Vec<Template>,
    pub casual: Vec<Template>,
}

pub struct Phrasebook {
    /// By [`Word::index`].
    pub entries: Vec<Vec<Entry>>,
    pub rows: Vec<Entry>,
    /// Lines that were left out as unreadable. A test wants none.
    pub faults: Vec<&'static str>,
}

impl Phrasebook {
    fn read(tables: &[&'static str]) -> Self {
        let entries = Word::all().iter().map(|_| Vec::new()).collect();
        let mut book = Self { entries, rows: Vec::new(), faults: Vec::new() };
        let (mut phrases, mut last) = (Vec::new(), None);
        for line in tables.iter().flat_map(|table| table.lines()) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if let Some(phrase) = line.strip_prefix('$').and_then(|line| line.split_once(" = ")) {
                phrases.push(phrase);
                continue;
            }
            let casual = line.strip_prefix("  ~ ");
            let (left, right) = line.split_once(" = ").unwrap_or((line, ""));
            if casual.is_none() {
                last = book.add(left);
            }
            let added = last.and_then(|word: &Word| {
                let entry = book.entries[word.index].last_mut()?;
                let slots = entry.pattern.parameters();
                let list = if casual.is_some() { &mut entry.casual } else { &mut entry.wordings };
                for source in casual.unwrap_or(right).split(" || ").filter(|s| !s.is_empty()) {
                    list.push(Template::read(source, word.kind, &slots, &phrases)?);
                }
                Some(())
            });
            if added.is_none() {
                book.faults.push(line);
            }
        }
        book
    }

    fn add(&mut self, left: &'static str) -> Option<&'static Word> {
        let each = left.strip_prefix("each ");
        let left = each.unwrap_or(left);
        let (pattern, card_type) = match left.split_once(" on ") {
            Some((pattern, label)) => (pattern, Some(CardType::from_label(label)?)),
            None => (left, None),
        };
        let pattern = Pattern::read(pattern)?;
        let Pattern::Word(word, _) = pattern else { return None };
        let entry = Entry { is_each: each.is_some(), card_type, ..Entry::new(pattern) };
        self.entries[word.index].push(entry);
        Some(word)
    }

    fn with_rows(mut self) -> Self {
        for word in Word::all() {
            let mut entry = Entry::new(Pattern::Word(word, Vec::new()));
            let source = word.english;
            let template = Template::read(source, word.kind, &entry.pattern.parameters(), &[]);
            let mut template = template.unwrap_or_else(|| {
                self.faults.push(source);
                let pieces = vec![Piece::Text(source)];
                Template { source, pieces, ..Template::default() }
            });
            if word.kind == Kind::Keyword {
                template.pieces = vec![Piece::Text(source)];
            }
            entry.wordings.push(template);
            self.rows.push(entry);
        }
        self
    }
}

impl Entry {
    fn new(pattern: Pattern) -> Self {
        Self { pattern, is_each: false, card_type: None, wordings: Vec::new(), casual: Vec::new() }
    }
}

pub struct Wording<'a> {
    pub kind: Kind,
    pub template: &'static Template,
    pub slots: Vec<Slot<'a>>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_and_row_is_readable() {
        assert_eq!(IDIOMS.faults, [""; 0]);
        assert_eq!(VARIANTS.faults, [""; 0]);
    }
}
