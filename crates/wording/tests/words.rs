//! `docs/words.md` is made from the tables.

use std::fmt::Write;

use rules::{Kind, Meaning, Word};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/words.md");
const INTRODUCTION: &str = "# The words of the card language

Every word of [the language](language.md), by kind. `name?` is an optional parameter, and `*name`
takes several arguments. A word with a definition means exactly that, with `$name` for its arguments.

This page is made from the tables in `crates/rules`. After changing them, rewrite it:

```sh
UPDATE_WORDS=1 cargo test --release --test words
```
";

#[rustfmt::skip]
const SECTIONS: [(&str, &[Kind], &str); 14] = [
    ("Abilities", &[Kind::Ability], "What a card has. Each may also be given, as a boon."),
    ("Keywords", &[Kind::Keyword], "Each is an ability, a boon and a filter."),
    ("Actions", &[Kind::Action, Kind::Option, Kind::Else], "What a card does."),
    ("Players", &[Kind::Player], "Who does an action, or for whom it is done. By default, you."),
    ("Boons", &[Kind::Boon], "What `Give`, `Aura` and `Has` give."),
    ("Selections", &[Kind::Selection], "Whom or what an action is done to. Each is also a filter."),
    ("Filters", &[Kind::Side, Kind::Filter], "They pick from the characters on the board, unless one names another place. Hands, decks and played cards are yours unless a side is given."),
    ("Tribes", &[Kind::Tribe], "Each is a filter, and may describe a token."),
    ("Schools", &[Kind::School], "Likewise."),
    ("Stats", &[Kind::Stat], "What `Highest`, `Lowest` and `Swap` go by."),
    ("Amounts", &[Kind::Amount], "A number is an amount too."),
    ("Conditions", &[Kind::Condition], "For `If` and `While`."),
    ("Events", &[Kind::Event], "Filters test what the event is about, which becomes `it`. An event that starts with \"you\" is yours unless a side is given."),
    ("Times", &[Kind::Time], "How long a boon lasts, or which part of the past counts."),
];

fn row(word: &Word) -> String {
    let definition = match word.meaning {
        Meaning::Defined(definition) => format!("`{definition}`"),
        Meaning::Core(_) => String::new(),
    };
    let meaning = format!("{} {definition}", word.note);
    format!("| `{}` | {} | {} |\n", word.signature(), wording::english(word), meaning.trim())
}

fn reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (title, kinds, about) in SECTIONS {
        let says_itself = |word: &&Word| {
            rules::letters(word.name) == rules::letters(word.english)
                && word.note.is_empty()
                && matches!(word.meaning, Meaning::Core(_))
        };
        let words = Word::all().iter().filter(|word| kinds.contains(&word.kind));
        let (plain, others): (Vec<_>, Vec<_>) = words.partition(says_itself);
        writeln!(page, "\n## {title}\n\n{about}").unwrap();
        if !plain.is_empty() {
            let names: Vec<_> = plain.iter().map(|word| format!("`{}`", word.name)).collect();
            writeln!(page, "\n{}", names.join(", ")).unwrap();
        }
        if !others.is_empty() {
            page.push_str("\n| Word | English | Note and definition |\n|---|---|---|\n");
            page.extend(others.into_iter().map(row));
        }
    }
    page
}

#[test]
fn the_reference_is_up_to_date() {
    let page = reference();
    for word in Word::all() {
        assert!(page.contains(&format!("`{}`", word.signature())), "{} has no section", word.name);
    }
    if std::env::var_os("UPDATE_WORDS").is_some() {
        std::fs::write(PATH, &page).unwrap();
    }
    let stored = std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(stored == page, "docs/words.md is stale: run this test with UPDATE_WORDS=1");
}
