//! A program as highlighted lines.

use leptos::prelude::*;
use repair::Span;

use crate::highlight;

/// The elements' text is exactly `code`: the style sheet draws the line numbers.
pub fn lines(code: &str, fault: Option<Span>) -> Vec<AnyView> {
    let mut offset = 0;
    let mut lines = Vec::new();
    for line in code.split_inclusive('\n') {
        let mut pieces = Vec::new();
        for token in highlight::tokens(line) {
            let at_fault = fault.is_some_and(|span| (span.start..span.end).contains(&offset));
            offset += token.text.len();
            let class = format!("{}{}", token.class, if at_fault { " at-fault" } else { "" });
            // Programs have long lines, which read best when they wrap after these.
            let may_wrap = matches!(token.text, "(" | "[" | "." | "=").then(|| view! { <wbr /> });
            pieces.push(view! { <span class=class>{token.text.to_owned()}{may_wrap}</span> });
        }
        let indent = format!("--indent: {}ch", line.len() - line.trim_start_matches(' ').len());
        lines.push(view! { <span class="line" style=indent>{pieces}</span> }.into_any());
    }
    lines
}
