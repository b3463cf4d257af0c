//! Text before its articles, capitals and full stops are settled. Names and a card's own words are
//! kept aside meanwhile, so that nothing changes them.

use std::borrow::Cow;

use crate::english;

pub const OPEN: &str = "\u{1}";
pub const CLOSE: &str = "\u{2}";
const KEPT: char = '\u{3}';

const CONTRACTIONS: &[(&str, &str)] = &[
    ("random other ", "other random "),
    (" a other ", " another "),
    (" it is ", " it's "),
    (" they are ", " they're "),
    (" you are ", " you're "),
    (" there is a ", " there's a "),
    (" a The ", " The "),
];

pub struct Draft<'a> {
    /// It starts with a space, as every word does.
    pub text: String,
    kept: Vec<Cow<'a, str>>,
    /// Places in `text`, in order, to be found again once it is finished.
    marks: Vec<usize>,
}

impl Default for Draft<'_> {
    fn default() -> Self {
        Self { text: " ".to_owned(), kept: Vec::new(), marks: Vec::new() }
    }
}

impl<'a> Draft<'a> {
    pub fn put(&mut self, text: &str) {
        if text.starts_with(' ') || text.starts_with(',') {
            self.unsay(" ");
        }
        if text.starts_with("have ") && self.ends_with(" you ") {
            self.unsay(" ");
            self.text.push_str("'ve");
            return self.text.push_str(&text["have".len()..]);
        }
        self.text.push_str(text);
    }

    pub fn space(&mut self) {
        if !self.text.ends_with(['-', '(']) {
            self.put(" ");
        }
    }

    pub fn quote(&mut self, text: Cow<'a, str>) {
        self.text.push(KEPT);
        self.kept.push(text);
    }

    pub fn mark(&mut self) {
        self.marks.push(self.text.len());
    }

    pub fn ends_with(&self, end: &str) -> bool {
        self.text.ends_with(end)
    }

    /// Takes back an ending, and tells whether it was there.
    pub fn unsay(&mut self, end: &str) -> bool {
        let is_there = self.ends_with(end);
        self.text.truncate(self.text.len() - if is_there { end.len() } else { 0 });
        is_there
    }

    /// Makes the last noun a possessive.
    pub fn make_owner(&mut self) {
        let pronouns = [
            (" it", " its"),
            (" them", " their"),
            (" you", " your"),
            (" yourself", " your"),
            (" itself", " its"),
            (" this", " this card's"),
        ];
        let pronoun = pronouns.into_iter().find(|(pronoun, _)| self.unsay(pronoun));
        self.text.push_str(pronoun.map_or("'s", |(_, owner)| owner));
    }

    pub fn contract(&mut self) {
        for (long, short) in CONTRACTIONS {
            if self.text.contains(long) {
                for mark in &mut self.marks {
                    let before = self.text.get(..*mark).unwrap_or(&self.text);
                    *mark -= before.matches(long).count() * (long.len() - short.len());
                }
                self.text = self.text.replace(long, short);
            }
        }
    }

    pub fn finish(self, has_capitals: bool) -> String {
        self.finish_with_marks(has_capitals).0
    }

    pub fn finish_with_marks(self, has_capitals: bool) -> (String, Vec<usize>) {
        let lead = self.text.len() - self.text.trim_start().len();
        let mut marks = Vec::with_capacity(self.marks.len());
        let mut kept = self.kept.iter().peekable();
        let mut out = String::with_capacity(self.text.len() + 16);
        let (text, mut is_start) = (self.text.trim(), true);
        for (index, letter) in text.char_indices() {
            while self.marks.get(marks.len()).is_some_and(|&mark| mark <= lead + index) {
                marks.push(out.len());
            }
            let (before, after) = (&text[..index], &text[index + letter.len_utf8()..]);
            match letter {
                KEPT => out.push_str(kept.next().map_or("", |kept| kept)),
                '\u{1}' | '\u{2}' => out.push('"'),
                '.' if out.trim_end_matches(['"', ')']).ends_with(['.', '!', '?']) => {}
                // A quoted sentence keeps its full stop only at the end of ours.
                '.' if after
                    .strip_prefix(CLOSE)
                    .is_some_and(|rest| rest.starts_with([' ', ',', ';'])) => {}
                _ if is_start && has_capitals => out.push(letter.to_ascii_uppercase()),
                _ => out.push(letter),
            }
            let is_word_start = before.is_empty() || before.ends_with([' ', '\u{1}', '(']);
            if let (true, 'a', Some(next)) = (is_word_start, letter, after.strip_prefix(' ')) {
                let next =
                    if next.starts_with(KEPT) { kept.peek().map_or("", |kept| kept) } else { next };
                out.push_str(if english::takes_an(next) { "n" } else { "" });
            }
            is_start = match letter {
                ' ' => is_start || before.ends_with(" -") || before.ends_with("; or"),
                '.' => !after.starts_with(CLOSE),
                ':' | '!' | '\u{1}' => true,
                _ => false,
            };
        }
        marks.resize(self.marks.len(), out.len());
        (out, marks)
    }
}
