//! What a repair is told of the last round.

use std::borrow::Cow;

use grammar::{Action, Frontier, Grammar, Passage, split_words};
use repair::Feedback;
use repair::test_info::{self, FRAGMENT_WORDS, MESSAGE_WORDS, MOVE_WORDS, OTHER_WORDS};
use report::{Failure, Span};
use rules::Term;

use crate::Config;

/// How much of the failed program is read.
const LAST_ACTIONS: usize = 96;
const MOST_WORDS: usize = 64;
/// They say nothing that the words round them do not.
const FILLERS: [&str; 3] = ["after", "changes", "is"];
const MOST_NUMBERS: usize = 4;
/// Every grammar can write a smaller number without pointing, and a text often implies one.
const LEAST_NUMBER: u64 = 2;
/// What a number that the test expected may measure: the last such word of a difference.
const MEASURES: [&str; 10] = [
    "health",
    "attack",
    "armor",
    "size",
    "count",
    "cost",
    "mana",
    "durability",
    "damage",
    "corpses",
];
const SIGNS: [&str; 2] = ["+", "-"];
const OTHER_MEASURE: &str = "other";

/// Where a word of the test info is from. The model embeds the position of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Error,
    Message,
    Fragment,
    /// This and the next are only for weights that read the details.
    Move,
    Other,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Message => "message",
            Self::Fragment => "fragment",
            Self::Move => "move",
            Self::Other => "difference",
        }
    }
}

/// Without what a network of these sizes has no encoder for, so that none of it comes in by way of
/// the other encoder or the pointer.
pub fn readable<'a>(feedback: &'a Feedback, config: &Config) -> Cow<'a, Feedback> {
    let mut feedback = Cow::Borrowed(feedback);
    if config.test_blocks == 0 {
        feedback.to_mut().failure = Failure::default();
    }
    if config.code_blocks == 0 {
        feedback.to_mut().program.clear();
    }
    feedback
}

/// The words of a failure that are read, without their punctuation.
pub(crate) fn words(failure: &Failure, reads_details: bool) -> Vec<(String, Part)> {
    let details = |text: String| if reads_details { text } else { String::new() };
    let parts = [
        (Part::Message, failure.message.clone(), MESSAGE_WORDS),
        (Part::Move, details(failure.action.clone().unwrap_or_default()), MOVE_WORDS),
        (Part::Other, details(test_info::other_differences(failure)), OTHER_WORDS),
        (Part::Fragment, failure.fragment.clone(), FRAGMENT_WORDS),
    ];
    let mut words = vec![(failure.error_type.clone(), Part::Error)];
    for (part, text, limit) in parts {
        let pieces = split_words(&text).into_iter().map(|span| &text[span]);
        let pieces = pieces.filter(|it| it.starts_with(char::is_alphanumeric) || *it == "-");
        let pieces = pieces.take(limit).filter(|it| !(reads_details && FILLERS.contains(it)));
        words.extend(pieces.map(|piece| (piece.to_owned(), part)));
    }
    words.truncate(MOST_WORDS);
    words
}

/// The words that stand for the numbers of [`add_numbers`].
pub(crate) fn number_words() -> impl Iterator<Item = String> {
    let measures = MEASURES.into_iter().chain([OTHER_MEASURE]);
    measures.flat_map(|measure| SIGNS.map(|sign| format!("#{measure}{sign}")))
}

/// Lets the pointer copy the numbers that the test expected, and those that an earlier repair copied.
pub(crate) fn add_numbers(passage: &mut Passage, feedback: &Feedback, grammar: &Grammar) {
    let expected = feedback.failure.differences.iter().filter_map(|difference| {
        let number: i64 = difference.expected.parse().ok()?;
        let measure = difference.what.rsplit(' ').find(|word| MEASURES.contains(word));
        Some((number.unsigned_abs(), measure, SIGNS[usize::from(number < 0)]))
    });
    let expected = expected.filter(|(number, ..)| *number >= LEAST_NUMBER).take(MOST_NUMBERS);
    let copied = grammar.unwritable_numbers(&feedback.program).into_iter().take(MOST_NUMBERS);
    for (number, measure, sign) in expected.chain(copied.map(|number| (number, None, SIGNS[0]))) {
        passage.add_number(number, format!("#{}{sign}", measure.unwrap_or(OTHER_MEASURE)));
    }
}

/// A place in the last program, as the Code Encoder reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Start,
    /// The ability that follows is the one at fault.
    Blamed,
    /// The ability that follows is one that the passing examples confirm.
    Confirmed,
    Action(Action),
}

/// A program that does not parse has no actions; its SyntaxError says so.
pub(crate) fn last_program(
    Feedback { program, failure }: &Feedback,
    (grammar, passage): (&Grammar, &Passage),
    reads_details: bool,
) -> Vec<Entry> {
    let abilities = grammar::abilities_of(program).filter(|_| reads_details).unwrap_or_default();
    let mut marks = abilities.iter().map(|ability| {
        let is_it = |span: &Span| ability_at(program, span).as_ref() == Some(ability);
        let blamed = failure.span.iter().any(is_it).then_some(Entry::Blamed);
        blamed.or(failure.confirmed.iter().any(is_it).then_some(Entry::Confirmed))
    });
    let (mut entries, mut frontier) = (vec![Entry::Start], Some(Frontier::new(grammar)));
    for action in grammar.actions(program, passage).unwrap_or_default() {
        if frontier.as_ref().and_then(Frontier::place).is_some_and(|place| place.path.is_empty()) {
            entries.extend(marks.next().flatten());
        }
        entries.push(Entry::Action(action));
        frontier = frontier.and_then(|frontier| frontier.after(action, grammar, passage));
    }
    entries.truncate(1 + LAST_ACTIONS);
    entries
}

pub(crate) fn ability_at(program: &str, span: &Span) -> Option<Term> {
    let [ability] = rules::parse(program.get(span.start..span.end)?).ok()?.try_into().ok()?;
    Some(ability)
}

#[cfg(test)]
mod tests {
    use card::Fields;
    use report::Difference;

    use super::*;

    fn program(abilities: &str) -> String {
        let lines: String = abilities.split("; ").map(|it| format!("        {it},\n")).collect();
        format!("class Balm(SpellType):\n    abilities = [\n{lines}    ]\n")
    }

    fn feedback() -> Feedback {
        let program = program("Draw(1); Heal(\n37, my_hero,\n)");
        let span = |text: &str| {
            let start = program.find(text).unwrap();
            Span { start, end: start + text.len() }
        };
        let [what, actual, expected] =
            ["friendly hero health changes by", "37", "18"].map(String::from);
        let failure = Failure {
            span: Some(span("Heal(\n37, my_hero,\n)")),
            confirmed: vec![span("Draw(1)")],
            differences: vec![Difference { what, actual, expected, times: 1 }],
            ..Failure::new("AssertionError", "")
        };
        Feedback { program, failure }
    }

    #[test]
    fn expected_numbers_can_be_copied_and_the_abilities_are_marked() {
        let [name, kind, cost, text] =
            ["Balm", "Spell", "1", "Draw a card. Heal your hero a lot."].map(String::from);
        let card = Fields { name, kind, cost, text, ..Fields::default() }.validate().unwrap();
        let (grammar, feedback) = (Grammar::of_cards(&[]).unwrap(), feedback());
        let (mut passage, mended) = (grammar.passage(&card), program("Heal(18, my_hero)"));
        assert!(grammar.actions(&mended, &passage).is_err());
        add_numbers(&mut passage, &feedback, &grammar);
        assert!(
            grammar.source(&grammar.actions(&mended, &passage).unwrap(), &passage).contains("18")
        );

        let mut entries = last_program(&feedback, (&grammar, &passage), true);
        entries.retain(|entry| !matches!(entry, Entry::Action(_)));
        assert_eq!(entries, [Entry::Start, Entry::Confirmed, Entry::Blamed]);
    }
}
