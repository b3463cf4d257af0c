//! The check for a card with no reference: whether the marks of an account show a plain fault. Only
//! what one side plainly says and the other cannot mean is one, as a right program must rarely fail.

use card::Card;
use rules::{Head, Term};

use super::ideas::{self, Idea};
use super::numbers::{self, Numbers};
use super::pair::Pair;
use super::table::TABLE;
use super::words::{Token, is_akin, is_slip, tokens};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub message: String,
    /// Which of the abilities is at fault, if the program says too much.
    pub clause: Option<usize>,
}

const LONGEST_QUOTE: usize = 6;

struct Comparison<'a> {
    text: &'a str,
    words: &'a [Token],
    /// The words that are not ours, and so may be misspelt.
    slips: Vec<bool>,
    read_back: &'a str,
    program: &'a [Token],
    name: &'a [Token],
}

/// The first thing that the text says and the program does not, or the reverse.
pub fn compare(card: &Card, abilities: &[Term]) -> Option<Difference> {
    let design = card.design(abilities.to_vec());
    let pair = Pair::new(card, &design);
    // A person's Python may do anything.
    let has_python = design.terms().any(|term| matches!(term.head, Head::Function(_)));
    let marks = pair.marks();
    if has_python || marks.is_empty() {
        return None;
    }
    let Pair { text, read_back, words, program, name, .. } = &pair;
    let slips = words.iter().map(|word| !ideas::is_known(word)).collect();
    let both = Comparison { text, words, slips, read_back, program, name };
    let whole = |message: String| Some(Difference { message, clause: None });
    let lacking = |what| whole(format!("the text says {what}, but the program does not"));
    if let Some(what) = both.lacking() {
        return lacking(what);
    }
    if let Some(what) = both.unasked(read_back, program) {
        let is_at_fault = |clause: &Term| {
            let alone = crate::official(std::slice::from_ref(clause), card.kind);
            both.unasked(&alone, &tokens(&alone)).is_some_and(|other| other == what)
        };
        let message = format!("the program says {what}, but the text does not");
        return Some(Difference { message, clause: abilities.iter().position(is_at_fault) });
    }
    if let Some(label) = both.miscounted() {
        return whole(label);
    }
    lacking(both.unaccounted(&marks.unread)?)
}

impl Comparison<'_> {
    fn in_program(&self, idea: &Idea) -> Option<usize> {
        Some(idea.hints(idea.in_program.as_ref()?, self.program, &[]).len())
    }

    fn in_text(&self, idea: &Idea) -> Option<Vec<usize>> {
        Some(idea.hints(idea.in_text.as_ref()?, self.words, &self.slips))
    }

    fn lacking(&self) -> Option<String> {
        let idea =
            ideas::plain(self.words).into_iter().find(|idea| self.in_program(idea) == Some(0));
        let number = || {
            numbers::lacking(
                &Numbers::of(self.text, self.words),
                &Numbers::of(self.read_back, self.program),
            )
        };
        idea.map(|idea| idea.label.to_owned()).or_else(number)
    }

    fn unasked(&self, read_back: &str, program: &[Token]) -> Option<String> {
        let is_unasked = |idea: &&Idea| self.in_text(idea).is_some_and(|hints| hints.is_empty());
        let idea = ideas::plain(program).into_iter().find(is_unasked);
        idea.map(|idea| idea.label.to_owned()).or_else(|| {
            numbers::unasked(&Numbers::of(self.text, self.words), &Numbers::of(read_back, program))
        })
    }

    /// An effect that the text asks for more often than the program has it.
    fn miscounted(&self) -> Option<String> {
        let said = ideas::plain(self.words);
        let is_repeated = self
            .program
            .iter()
            .any(|token| matches!(&*token.word, "twice" | "times" | "repeat" | "instead"));
        let is_short = |idea: &&&Idea| {
            let times = said.iter().filter(|other| other.label == idea.label).count();
            idea.is_counted && !is_repeated && self.in_program(idea).is_some_and(|had| had < times)
        };
        let idea = said.iter().find(is_short)?;
        Some(format!("the text says {} more often than the program", idea.label))
    }

    /// A phrase of which the read-back has no trace, or a keyword that nobody knows.
    fn unaccounted(&self, unread: &[bool]) -> Option<String> {
        let is_near = |a: &Token, b: &Token| is_akin(&a.word, &b.word) || is_slip(&a.word, &b.word);
        let is_said =
            |word: &Token| self.program.iter().chain(self.name).any(|other| is_near(word, other));
        let is_accounted = |(word, is_unread): (&Token, &bool)| !is_unread || is_said(word);
        let accounted: Vec<_> = self.words.iter().zip(unread).map(is_accounted).collect();
        let matters = |&index: &usize| {
            let word = &self.words[index];
            !word.is_aside && word.number.is_none() && !TABLE.is_filler(&word.word)
        };
        let places: Vec<_> = (0..self.words.len()).collect();
        let phrase = places.chunk_by(|_, &next| !self.words[next].starts_phrase).find(|phrase| {
            phrase.iter().any(|index| matters(index) && self.slips[*index])
                && !phrase
                    .iter()
                    .any(|i| accounted[*i] && (matters(i) || self.words[*i].number.is_some()))
        });
        let is_capital = |index: usize| {
            self.words
                .get(index)
                .is_none_or(|word| self.text[word.span.clone()].starts_with(char::is_uppercase))
        };
        let keyword = places.chunks(1).find(|word| {
            let index = word[0];
            let has_number = self
                .words
                .get(index + 1)
                .is_some_and(|next| self.text[..next.span.start].ends_with(['+', '(']));
            let stands_alone = (has_number || is_capital(index + 1))
                && (index == 0 || is_capital(index - 1) || self.words[index].starts_phrase);
            matters(&index)
                && self.slips[index]
                && !accounted[index]
                && is_capital(index)
                && stands_alone
        });
        let quoted: Vec<_> = phrase
            .or(keyword)?
            .iter()
            .take(LONGEST_QUOTE)
            .map(|&index| &self.words[index])
            .collect();
        let span = quoted.first()?.span.start..quoted.last()?.span.end;
        Some(format!("\"{}\"", self.text[span].chars().take(60).collect::<String>()))
    }
}
