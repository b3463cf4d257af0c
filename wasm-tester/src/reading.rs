//! What a program of the language says of itself, beside the card's text and its own source.

use std::ops::Range;

use card::Card;
use messages::{Menu, MenuChoice};
use report::{Clause, Reading, Report, Span, Verdict};

use crate::subject::Subject;

/// Adds the read-back, and how it lines up. A pass that rests on nothing else needs it to be whole.
pub fn read(card: &Card, tested: &Subject, mut report: Report) -> Report {
    let doubt = match &tested.facts.design {
        None => Some(NO_READ_BACK.to_owned()),
        Some(design) => {
            let account = wording::account(card, design);
            let has_function = tested.plain_design().is_none();
            let doubt = has_function.then(|| FUNCTION.to_owned()).or_else(|| unmatched(&account));
            let clause = |(index, said)| {
                let code = tested.outline.clause(Some(index)).unwrap_or(Span { start: 0, end: 0 });
                Clause { said: span(said), code }
            };
            report.reading = Some(Reading {
                unread: account.unread.iter().map(span).collect(),
                unasked: account.unasked.iter().map(span).collect(),
                clauses: account.clauses.iter().enumerate().map(clause).collect(),
                text: account.text,
            });
            report.read_back = Some(account.read_back);
            report.unknown.splice(0..0, design.unknown().into_iter().map(str::to_owned));
            doubt
        }
    };
    if report.verdict == Verdict::PassesChecks && doubt.is_some() {
        (report.verdict, report.doubt) = (Verdict::Unsure, doubt);
    }
    report
}

const NO_READ_BACK: &str = "a program in Hearthbreaker's API cannot be read back, and the card \
    has no example or reference to test it by";
const FUNCTION: &str = "its Python function cannot be read back, and the card has no example or \
    reference to test it by";

fn unmatched(account: &wording::Account) -> Option<String> {
    let quote = |lead: &str, text: &str, parts: &[Range<usize>]| {
        let words = parts.iter().filter_map(|part| text.get(part.clone()));
        let words: Vec<String> = words.map(|words| format!("\"{words}\"")).collect();
        (!words.is_empty()).then(|| format!("{lead} {}", words.join(", ")))
    };
    let doubts = [
        quote("nothing in the program accounts for", &account.text, &account.unread),
        quote("the text does not ask for", &account.read_back, &account.unasked),
    ];
    doubts.into_iter().flatten().reduce(|first, second| format!("{first}, and {second}"))
}

fn span(range: &Range<usize>) -> Span {
    Span { start: range.start, end: range.end }
}

/// Each choice is the whole source, in which only what it changes is written anew.
pub fn menus(tested: &Subject) -> Vec<Menu> {
    let Some(design) = tested.plain_design() else { return Vec::new() };
    let (outline, old) = (&tested.outline, &design.abilities);
    let rewritten = |new: &[rules::Term]| {
        let mut source = outline.source().to_owned();
        let mut write = |clause, text: String| {
            let span = outline.clause(clause)?;
            source.replace_range(span.start..span.end, &text);
            Some(())
        };
        if outline.lists_clauses() && new.len() == old.len() {
            let mut changed = (0..new.len()).rev().filter(|&index| new[index] != old[index]);
            changed.try_for_each(|index| write(Some(index), new[index].to_string()))?;
        } else if new != old {
            outline.has_part("abilities").then_some(())?;
            write(None, format!("[{}]", rules::print(new)))?;
        }
        Some(source)
    };
    let menu = |menu: wording::Menu| {
        let choice = |choice: wording::Choice| {
            Some(MenuChoice { program: rewritten(&choice.abilities)?, label: choice.label })
        };
        let choices = menu.choices.into_iter().map(choice).collect::<Option<_>>()?;
        Some(Menu { clause: menu.clause, question: menu.title, choices, current: menu.current })
    };
    wording::menus(design).into_iter().filter_map(menu).collect()
}
