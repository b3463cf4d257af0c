//! Test info. Messages are short and regular, because the model reads them too.

use std::fmt::Display;

use python_host::Raised;
use report::{Difference, Failure, Report, Span, Verdict};

use crate::outline::Outline;
use crate::record::Occasion;

const MAX_CHARS: usize = 240;
/// Later differences mostly follow from the first few.
const MOST_DIFFERENCES: usize = 4;

/// One thing that is not as it should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The start of a sentence that the actual value ends, such as `cost is`.
    pub what: String,
    pub actual: String,
    pub expected: String,
}

impl Mismatch {
    pub fn new(what: impl Into<String>, actual: impl Display, expected: impl Display) -> Self {
        Self { what: what.into(), actual: actual.to_string(), expected: expected.to_string() }
    }

    /// A mismatch if the two values differ.
    pub fn unless_equal<T: PartialEq + Display>(
        what: impl Display,
        actual: T,
        expected: T,
    ) -> Result<(), Self> {
        if actual == expected { Ok(()) } else { Err(Self::new(what.to_string(), actual, expected)) }
    }

    /// Says when it came about.
    pub fn after(self, occasion: Occasion) -> Self {
        Self { what: format!("{occasion}: {}", self.what), ..self }
    }

    /// Blames the first of the `suspects` that the program has; see [`Outline::explain`].
    pub fn blame(self, outline: &Outline, suspects: &[&str]) -> Box<Failure> {
        let Self { what, actual, expected } = self;
        let message = format!("{what} {actual}, expected {expected}");
        let mut failure = assertion_at(&message, outline, outline.explain(suspects, &what));
        failure.actual = Some(one_line(&actual));
        failure.expected = Some(one_line(&expected));
        failure
    }
}

/// The first few mismatches, with those that are alike counted together.
pub fn differences(mismatches: &[Mismatch]) -> Vec<Difference> {
    let is_new = |(at, mismatch): &(usize, &Mismatch)| !mismatches[..*at].contains(mismatch);
    let difference = |(_, mismatch): (usize, &Mismatch)| Difference {
        what: mismatch.what.clone(),
        actual: one_line(&mismatch.actual),
        expected: one_line(&mismatch.expected),
        times: mismatches.iter().filter(|&other| other == mismatch).count(),
    };
    mismatches.iter().enumerate().filter(is_new).take(MOST_DIFFERENCES).map(difference).collect()
}

pub fn assertion(message: &str, outline: &Outline, suspects: &[&str]) -> Box<Failure> {
    assertion_at(message, outline, outline.explain(suspects, ""))
}

pub fn assertion_at(message: &str, outline: &Outline, span: Option<Span>) -> Box<Failure> {
    Box::new(located("AssertionError", message, outline.source(), span))
}

pub fn raised(raised: &Raised, source: &str) -> Failure {
    let has_text = |span: &Span| source.get(span.start..span.end).is_some_and(|s| !s.is_empty());
    let span = raised.span.filter(has_text).or_else(|| line_span(source, raised.line?));
    let message =
        if raised.message.is_empty() { "raised without a message" } else { &raised.message };
    located(&raised.error_type, &without_addresses(message), source, span)
}

/// Python prints objects with their address, which differs from run to run.
fn without_addresses(message: &str) -> String {
    let mut parts = message.split(" at 0x");
    let head = parts.next().unwrap_or_default().to_owned();
    parts.fold(head, |text, part| text + part.trim_start_matches(|c: char| c.is_ascii_hexdigit()))
}

pub fn located(error_type: &str, message: &str, source: &str, span: Option<Span>) -> Failure {
    let failure = Failure::new(one_line(error_type), one_line(message));
    Failure { fragment: fragment(source, span), span, ..failure }
}

pub fn fragment(source: &str, span: Option<Span>) -> String {
    one_line(span.and_then(|span| source.get(span.start..span.end)).unwrap_or_default())
}

fn line_span(source: &str, line: usize) -> Option<Span> {
    let mut lines = source.split_inclusive('\n');
    let offset: usize = lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum();
    let text = lines.next()?;
    let start = offset + text.len() - text.trim_start().len();
    Some(Span { start, end: start + text.trim().len() })
}

/// A program chooses its own exceptions' text, so this bounds it and drops control characters.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let spaced = words.filter(|word| !word.is_empty()).flat_map(|word| [" ", word]).skip(1);
    let mut chars = spaced.flat_map(str::chars);
    let mut line: String = chars.by_ref().take(MAX_CHARS).collect();
    line.extend(chars.next().map(|_| '…'));
    line
}

/// The report of a test that ended after so many whole battles.
pub fn report(outcome: Result<Verdict, Box<Failure>>, battles: u32) -> Report {
    match outcome {
        Ok(verdict) => Report { verdict, battles, ..Report::default() },
        Err(failure) => Report { battles, ..Report::failed(*failure) },
    }
}
