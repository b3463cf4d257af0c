//! An exception, as the host's caller sees it.

use std::ops::Range;

use report::Span;
use ruff_python_parser::{LexicalErrorType, ParseErrorType};
use simulator::{Cause, Fault};

/// An exception. A spent step budget is a `TimeoutError`, and a chain of triggers or calls that
/// goes too deep is a `RecursionError`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error_type}: {message}")]
pub struct Raised {
    pub error_type: String,
    pub message: String,
    /// The line of the loaded program, from 1, when the fault can be traced to one.
    pub line: Option<usize>,
    /// The bytes of the expression that raised, or of the tag that was running.
    pub span: Option<Span>,
}

impl Raised {
    pub(super) fn new(fault: &Fault, source: Option<&str>) -> Self {
        let message = fault.message.to_string();
        let located = source.zip(fault.origin).and_then(|(source, origin)| {
            let offset = |(line, column): (u32, u32)| {
                Some(line_range(source, line as usize)?.start + column as usize - 1)
            };
            Some((source, offset(origin.start)?..offset(origin.end)?))
        });
        match located {
            Some((source, range)) => Self::within(python_name(&fault.kind), message, source, range),
            None => Self::nowhere(python_name(&fault.kind), message),
        }
    }

    pub(super) fn nowhere(error_type: &str, message: String) -> Self {
        Self { error_type: error_type.to_owned(), message, line: None, span: None }
    }

    pub(super) fn within(kind: &str, message: String, source: &str, range: Range<usize>) -> Self {
        let mut raised = Self::nowhere(kind, message);
        if source.get(range.clone()).is_some() {
            raised.line = Some(source[..range.start].split('\n').count());
            raised.span = Some(Span { start: range.start, end: range.end });
        }
        raised
    }

    pub(super) fn on_line(kind: &str, message: String, source: &str, line: usize) -> Self {
        match line_range(source, line) {
            Some(range) => Self::within(kind, message, source, range),
            None => Self::nowhere(kind, message),
        }
    }
}

/// The exception that Python raises for a fault of the source.
pub(super) fn syntax_kind(error: &ParseErrorType) -> &'static str {
    match error {
        ParseErrorType::UnexpectedIndentation
        | ParseErrorType::Lexical(LexicalErrorType::IndentationError) => "IndentationError",
        ParseErrorType::OtherError(message) if message.contains("an indented block") => {
            "IndentationError"
        }
        _ => "SyntaxError",
    }
}

/// The exception that Hearthbreaker raises in the same place.
pub fn python_name(cause: &Cause) -> &str {
    match cause {
        Cause::IllegalMove => "GameException",
        Cause::OutOfSteps => "TimeoutError",
        Cause::TooDeep => "RecursionError",
        Cause::TooMany => "MemoryError",
        Cause::WrongKind => "TypeError",
        Cause::Lacking => "AttributeError",
        Cause::NothingToChoose | Cause::NotThere => "ValueError",
        Cause::NothingAt => "IndexError",
        Cause::NoSuchCard | Cause::NotInForce => "KeyError",
        Cause::DivisionByZero => "ZeroDivisionError",
        Cause::Script(name) => name,
        _ => "RuntimeError",
    }
}

/// The bytes of a line, counted from 1, without its line break.
fn line_range(source: &str, line: usize) -> Option<Range<usize>> {
    let text = source.split('\n').nth(line.checked_sub(1)?)?;
    let start = source.split('\n').take(line - 1).map(|text| text.len() + 1).sum();
    Some(start..start + text.len())
}
