//! Terms as Python.

use std::fmt::{self, Write};

use crate::{Head, Term};

const WIDTH: usize = 72;
pub(crate) const INDENT: usize = 4;

/// On one line, as [`crate::parse`] reads them.
pub fn print(terms: &[Term]) -> String {
    terms.iter().map(Term::to_string).collect::<Vec<_>>().join(", ")
}

/// A Python string that holds exactly this text.
pub(crate) fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for letter in text.chars() {
        let _ = match letter {
            '"' | '\\' => write!(out, "\\{letter}"),
            _ if letter.is_control() => write!(out, "\\u{:04x}", u32::from(letter)),
            _ => write!(out, "{letter}"),
        };
    }
    out + "\""
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.head {
            Head::Word(word) if word.is_called() => {
                write!(f, "{}({})", word.name, print(&self.arguments))
            }
            Head::Word(word) => f.write_str(word.name),
            Head::Number(number) => write!(f, "{number}"),
            Head::Text(text) => f.write_str(&quoted(text)),
            Head::Function(number) => write!(f, "function{number}"),
            Head::Hole(name) => write!(f, "${name}"),
        }
    }
}

/// A line for each term, and for each argument of one that is too long for its line.
pub(crate) fn lines(terms: &[Term], indent: usize, out: &mut String) {
    for term in terms {
        let flat = term.to_string();
        if indent + flat.len() < WIDTH || term.arguments.iter().all(|a| a.arguments.is_empty()) {
            let _ = writeln!(out, "{:indent$}{flat},", "");
        } else {
            let _ = writeln!(out, "{:indent$}{}(", "", term.word().map_or("", |word| word.name));
            lines(&term.arguments, indent + INDENT, out);
            let _ = writeln!(out, "{:indent$}),", "");
        }
    }
}
