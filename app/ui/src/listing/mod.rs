//! A program as highlighted lines: whole, in part, or as changed from another.

mod reading;

use leptos::prelude::*;
use report::Span;

pub use self::reading::{Pointer, read_back};
use crate::highlight::{self, Token};

/// The most lines that an excerpt shows.
const EXCERPT_LINES: usize = 6;

/// The elements' text is exactly `code`: the style sheet draws the line numbers.
pub fn lines(code: &str, fault: Option<Span>) -> Vec<AnyView> {
    lit_lines(code, fault, None)
}

/// As [`lines`], with a clause's code lit.
pub fn lit_lines(code: &str, fault: Option<Span>, lit: Option<Span>) -> Vec<AnyView> {
    let mut all = rows(code, fault);
    for (row, same) in all.iter_mut().zip(rows(code, lit)) {
        row.lit = same.tokens.into_iter().map(|(_, is_lit)| is_lit).collect();
    }
    all.iter().map(|row| row.view(0)).collect()
}

/// The lines on which a fault lies, if any.
pub fn excerpt(code: &str, fault: Span) -> Option<AnyView> {
    let mut rows = rows(code, Some(fault));
    rows.retain(|row| row.tokens.iter().any(|token| token.1));
    rows.truncate(EXCERPT_LINES);
    (!rows.is_empty()).then(|| block("excerpt", &rows))
}

/// The lines that differ, each run of them after one that does not, with the changed tokens marked.
pub fn diff(before: &str, after: &str) -> AnyView {
    let split = |code| str::lines(code).collect::<Vec<_>>();
    let (before, after) = (split(before), split(after));
    let mut rows = Vec::new();
    let (mut context, mut removed, mut added) = (None, Vec::new(), Vec::new());
    for step in diff::slice(&before, &after).into_iter().chain([diff::Result::Both(&"", &"")]) {
        match step {
            diff::Result::Left(line) => removed.push(Row::new(Role::Removed, line)),
            diff::Result::Right(line) => added.push(Row::new(Role::Added, line)),
            diff::Result::Both(line, _) => {
                if !(removed.is_empty() && added.is_empty()) {
                    mark_changes(&mut removed, &mut added);
                    rows.extend(context);
                    rows.append(&mut removed);
                    rows.append(&mut added);
                }
                context = (!line.is_empty()).then(|| Row::new(Role::Context, line));
            }
        }
    }
    block("diff", &rows)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Numbered(usize),
    Context,
    Removed,
    Added,
}

struct Row<'a> {
    role: Role,
    indent: usize,
    /// Each with whether it is marked: as at fault, or in a diff as changed.
    tokens: Vec<(Token<'a>, bool)>,
    /// Whether each is lit.
    lit: Vec<bool>,
}

impl<'a> Row<'a> {
    fn new(role: Role, line: &'a str) -> Self {
        let indent = line.len() - line.trim_start_matches(' ').len();
        let tokens = highlight::tokens(line).into_iter().map(|token| (token, false)).collect();
        Self { role, indent, tokens, lit: Vec::new() }
    }

    /// Without the first `dedent` spaces.
    fn view(&self, dedent: usize) -> AnyView {
        let dedent = dedent.min(self.indent);
        let mark = if matches!(self.role, Role::Numbered(_)) { " at-fault" } else { " changed" };
        let piece = |(index, (token, is_marked)): (usize, &(Token, bool))| {
            let lit = if self.lit.get(index) == Some(&true) { " lit" } else { "" };
            let class = format!("{}{}{lit}", token.class, if *is_marked { mark } else { "" });
            let text = token.text[if index == 0 { dedent } else { 0 }..].to_owned();
            // Programs have long lines, which read best when they wrap after these.
            let may_wrap = matches!(token.text, "(" | "[" | "." | "=").then(|| view! { <wbr /> });
            // Leptos draws an empty text as a space.
            view! { <span class=class>{(!text.is_empty()).then_some(text)}{may_wrap}</span> }
        };
        let (tag, label) = match self.role {
            Role::Numbered(number) => ("span", number.to_string()),
            Role::Context => ("span", String::new()),
            Role::Removed => ("del", "−".to_owned()),
            Role::Added => ("ins", "+".to_owned()),
        };
        leptos::html::custom(tag)
            .attr("class", "line")
            .attr("data-label", label)
            .attr("style", format!("--indent: {}ch", self.indent - dedent))
            .child(self.tokens.iter().enumerate().map(piece).collect_view())
            .into_any()
    }
}

fn rows(code: &str, fault: Option<Span>) -> Vec<Row<'_>> {
    // A syntax error's span may be empty, and may lie at the very end.
    let fault = fault.map_or(0..0, |span| {
        let start = span.start.min(code.trim_end().len().saturating_sub(1));
        start..span.end.max(start + 1)
    });
    let mut offset = 0;
    let row = |(index, line)| {
        let mut row = Row::new(Role::Numbered(index + 1), line);
        for (place, (token, is_marked)) in row.tokens.iter_mut().enumerate() {
            let end = offset + token.text.len();
            let is_margin = place == 0 && row.indent > 0 && offset > fault.start;
            *is_marked = offset < fault.end && fault.start < end && !is_margin;
            offset = end;
        }
        row
    };
    code.split_inclusive('\n').enumerate().map(row).collect()
}

/// Compares whole runs of lines and not their spaces, as a longer call is laid out afresh.
fn mark_changes<'a>(removed: &mut [Row<'a>], added: &mut [Row<'a>]) {
    fn words<'a, 'r>(rows: &'r mut [Row<'a>]) -> (Vec<&'a str>, Vec<&'r mut bool>) {
        let tokens = rows.iter_mut().flat_map(|row| &mut row.tokens);
        let words = tokens.filter(|(token, _)| !token.text.trim().is_empty());
        words.map(|(token, is_marked)| (token.text, is_marked)).unzip()
    }
    let ((old, old_marks), (new, new_marks)) = (words(removed), words(added));
    let (mut old_marks, mut new_marks) = (old_marks.into_iter(), new_marks.into_iter());
    for step in diff::slice(&old, &new) {
        let changed = match step {
            diff::Result::Left(_) => old_marks.next(),
            diff::Result::Right(_) => new_marks.next(),
            diff::Result::Both(..) => {
                old_marks.next();
                new_marks.next();
                None
            }
        };
        if let Some(is_marked) = changed {
            *is_marked = true;
        }
    }
}

fn block(class: &'static str, rows: &[Row]) -> AnyView {
    let has_text = |row: &&Row| row.tokens.iter().any(|(token, _)| !token.text.trim().is_empty());
    let dedent = rows.iter().filter(has_text).map(|row| row.indent).min().unwrap_or(0);
    let lines = rows.iter().map(|row| row.view(dedent)).collect_view();
    view! { <pre class=class data-testid=class>{lines}</pre> }.into_any()
}
