//! A text and a read-back, cut into words.

use std::ops::Range;

use card::Card;
use rules::Design;

use super::words::{self, Token, tokens};

/// A text and a read-back, as words.
pub struct Pair<'a> {
    pub design: &'a Design,
    pub text: String,
    pub words: Vec<Token>,
    pub read_back: String,
    pub program: Vec<Token>,
    pub clauses: Vec<Range<usize>>,
    pub name: Vec<Token>,
    /// The places among `words` that an `Unknown` holds.
    pub unknown: Vec<usize>,
}

impl<'a> Pair<'a> {
    pub fn new(card: &Card, design: &'a Design) -> Self {
        let text = card::plain_text(&card.text);
        let (read_back, clauses) = crate::with_clauses(&design.abilities, design.card_type);
        let (mut words, mut program, mut unknown) = (tokens(&text), tokens(&read_back), Vec::new());
        for quote in design.unknown() {
            for place in words::find(&words, quote) {
                words[place].is_aside = true;
                unknown.push(place);
            }
            for place in words::find(&program, quote) {
                program[place].is_aside = true;
            }
        }
        words::set_idle_aside(&text, &mut words);
        let name = tokens(&card.name);
        Self { design, text, words, read_back, program, clauses, name, unknown }
    }
}
