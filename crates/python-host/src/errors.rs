//! Exceptions, on their way between Python, the simulator and the caller.

use std::ops::Range;

use report::Span;
use ruff_python_parser::{LexicalErrorType, ParseErrorType};
use rustpython_vm::builtins::{PyBaseExceptionRef, PyCode, PyType};
use rustpython_vm::compiler::core::SourceLocation;
use rustpython_vm::{AsObject, Py, PyObject, PyResult};
use simulator::{Cause, Fault, Origin, Outcome};

use crate::compile::Role;
use crate::world::Cx;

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
fn python_name(cause: &Cause) -> &str {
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

/// The bytes of a line, counted from 1, without its line break.
fn line_range(source: &str, line: usize) -> Option<Range<usize>> {
    let text = source.split('\n').nth(line.checked_sub(1)?)?;
    let start = source.split('\n').take(line - 1).map(|text| text.len() + 1).sum();
    Some(start..start + text.len())
}

/// Where an instruction was written, if that is in the tested program.
fn origin(code: &Py<PyCode>, instruction: usize) -> Option<Origin> {
    let point = |at: &SourceLocation| (at.line.get() as u32, at.character_offset.get() as u32);
    let (start, end) = code.locations.get(instruction)?;
    (code.source_path().as_str() == Role::Tested.module())
        .then(|| Origin { start: point(start), end: point(end) })
}

impl Cx<'_> {
    /// The call in the tested program that is running now, if one is.
    pub fn here(&self) -> Option<Origin> {
        let frame = self.world.program.as_ref().and_then(|_| self.vm.current_frame())?;
        // The frame object's own counter stays where it was when the object was first asked for.
        let offset = frame.as_object().get_attr("f_lasti", self.vm).ok()?;
        let offset = self.number(&offset).ok()?;
        origin(frame.iframe().code(), usize::try_from(offset).ok()? / 2)
    }

    /// The last statement of one of the tested program's functions.
    pub fn end_of(&self, function: &PyObject) -> Option<Origin> {
        let code = function.get_attr("__code__", self.vm).ok()?.downcast::<PyCode>().ok()?;
        origin(&code, code.locations.len().checked_sub(1)?)
    }

    /// Turns an exception into a fault that blames the tested program's innermost frame.
    pub fn catch<T>(&self, result: PyResult<T>) -> Outcome<T> {
        result.map_err(|exception| {
            let thrown = self.world.thrown.take().filter(|(own, _)| own.is(&exception));
            let fault = thrown.map(|(_, fault)| fault).unwrap_or_else(|| {
                let message = exception.as_object().str(self.vm).map(|text| text.to_string());
                Fault::script(&exception.class().name(), message.unwrap_or_default())
            });
            let entries = std::iter::successors(exception.traceback(), |at| at.next.lock().clone());
            let origins =
                entries.filter_map(|at| origin(&at.frame.f_code(), at.lasti as usize / 2));
            fault.at(origins.last())
        })
    }

    /// Turns a fault into an exception, and remembers it in case it comes back.
    pub fn throw(&self, fault: Fault) -> PyBaseExceptionRef {
        let builtin =
            self.vm.builtins.dict().get_item_opt(python_name(&fault.kind), self.vm).ok().flatten();
        let class = builtin
            .and_then(|class| class.downcast::<PyType>().ok())
            .filter(|class| PLAIN_EXCEPTIONS.contains(&&*class.name()))
            .unwrap_or_else(|| self.vm.ctx.exceptions.exception_type.to_owned());
        let exception = self
            .vm
            .invoke_exception(&class, vec![self.text(&fault.message)])
            .unwrap_or_else(|error| error);
        self.world.thrown.replace(Some((exception.clone(), fault)));
        exception
    }
}

/// The exceptions that programs may name. Each is made from a message alone.
pub const PLAIN_EXCEPTIONS: [&str; 13] = [
    "Exception",
    "GameException",
    "ArithmeticError",
    "AssertionError",
    "AttributeError",
    "IndexError",
    "KeyError",
    "LookupError",
    "NotImplementedError",
    "RuntimeError",
    "TypeError",
    "ValueError",
    "ZeroDivisionError",
];
