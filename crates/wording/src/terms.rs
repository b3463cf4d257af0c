//! What a term is, as far as its English depends on that.

use rules::{Boon, Core, Filter, Kind, Term};

pub fn is(term: &Term, kind: Kind) -> bool {
    term.word().is_some_and(|word| word.kind == kind)
}

/// `On` and `By`, which follow an event's verb.
pub fn is_other_party(term: &Term) -> bool {
    term.core() == Some(Core::Filter(Filter::On)) || term.name() == "By"
}

pub fn is_for_each(term: &Term) -> bool {
    term.core() == Some(Core::Boon(Boon::ForEach))
}

/// A card that is made, of which there can be any number.
pub fn is_new(term: &Term) -> bool {
    term.word().is_some_and(|word| word.english.starts_with("a "))
}

/// A keyword that is a name, and not a sentence.
pub fn is_short(term: &Term) -> bool {
    let is_name =
        |english: &str| english.split(' ').all(|word| word.starts_with(char::is_uppercase));
    matches!(term.name(), "SpellDamage" | "Overload")
        || term.word().is_some_and(|word| word.kind == Kind::Keyword && is_name(word.english))
}

/// Whether a filter's English goes after the noun.
pub fn follows_noun(english: &str) -> bool {
    let starts = "by costing except from in not of on that where with without {you}";
    starts.split(' ').any(|start| english.split(' ').next() == Some(start))
}

/// "A random Beast" is a new one where cards are wanted, and one in play where targets are. These
/// words mark the opposite.
pub fn unexpected_place(parameter: &str, selection: &Term) -> &'static str {
    let is_elsewhere = |filter: &Term| {
        is(filter, Kind::Selection)
            || matches!(
                filter.name(),
                "in_hand" | "in_deck" | "Died" | "Played" | "Discarded" | "Recalled"
            )
    };
    match (parameter, selection.name()) {
        ("targets", "New") => " from outside the game",
        ("cards" | "into", "Random") if !selection.arguments().iter().any(is_elsewhere) => {
            " in play"
        }
        _ => "",
    }
}
