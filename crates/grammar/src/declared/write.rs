//! Between actions, abilities and a program's source.

use rules::{Term, Word};

use super::{Piece, TermFrontier, steps_of};
use crate::passage::Passage;
use crate::vocabulary::{Action, Grammar};

const OPENING: &str = "\n    abilities = [";

/// What some actions have written.
pub(super) struct Draft {
    pub abilities: Vec<Term>,
    /// The unfinished calls, outermost first, each with its arguments so far.
    open: Vec<(&'static Word, Vec<Term>)>,
}

impl Draft {
    pub fn of(grammar: &Grammar, actions: &[Action], passage: &Passage) -> Self {
        let mut draft = Self { abilities: Vec::new(), open: Vec::new() };
        let mut frontier = TermFrontier::new(false);
        for step in actions.iter().flat_map(|&action| steps_of(action, grammar)) {
            match frontier.take(step, grammar, passage) {
                Some(Piece::Call(word)) => draft.open.push((word, Vec::new())),
                Some(Piece::Leaf(term)) => draft.add(term),
                Some(Piece::Last(_, text)) => draft.add(text.as_str().into()),
                Some(Piece::Span | Piece::First(_) | Piece::End) => {}
                None => break,
            }
            // The frontier's first frame is the list of abilities.
            while draft.open.len() >= frontier.depth()
                && let Some((word, arguments)) = draft.open.pop()
            {
                Term::call(word, arguments).into_iter().for_each(|term| draft.add(term));
            }
        }
        draft
    }

    fn add(&mut self, term: Term) {
        match self.open.last_mut() {
            Some((_, arguments)) => arguments.push(term),
            None => self.abilities.push(term.tidied()),
        }
    }
}

/// The whole program, with `...` where the next action goes in an unfinished call.
pub(crate) fn source(grammar: &Grammar, actions: &[Action], passage: &Passage) -> String {
    let Some(mut design) = passage.header.clone() else { return String::new() };
    let Draft { abilities, open } = Draft::of(grammar, actions, passage);
    design.abilities = abilities;
    let source = design.source(&passage.class_name);
    if open.is_empty() {
        return source;
    }
    let call = |(word, arguments): &(&Word, Vec<Term>)| {
        let comma = if arguments.is_empty() { "" } else { ", " };
        format!("{}({}{comma}", word.name, rules::print(arguments))
    };
    let calls: String = open.iter().map(call).collect();
    let before = source.trim_end().trim_end_matches(']').trim_end();
    format!("{before}\n        {calls}...{},\n    ]\n", ")".repeat(open.len()))
}

/// The abilities of a program that is laid out as the model's are: they come last, and are only
/// the language's words, numbers and strings.
pub fn abilities_of(source: &str) -> Option<Vec<Term>> {
    let (_, list) = source.split_once(OPENING).filter(|_| rules::is_declaration(source))?;
    rules::parse(list.trim_end().strip_suffix(']')?).ok()
}

/// Such a program with its abilities tidied, and on one line.
pub(crate) fn canonical(source: &str) -> Option<String> {
    let tidied: Vec<Term> = abilities_of(source)?.iter().map(Term::tidied).collect();
    Some(format!("{}{OPENING}{}]\n", source.split_once(OPENING)?.0, rules::print(&tidied)))
}
