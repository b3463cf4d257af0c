//! Lists the names of both languages for the editor to complete, so that the page need not link
//! their tables.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs, io};

use rules::{CardType, Word};

/// What a program's class may state, besides its stats.
const FIELDS: &str = "name cost classes tribes all_tribes school rarity abilities";

fn main() -> io::Result<()> {
    // xtask needs these to cut the module in two.
    println!("cargo::rustc-link-arg-bins=--emit-relocs");

    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    println!("cargo::rerun-if-changed=build.rs");
    let json = format!(r#"{{"language":{},"hearthbreaker":{}}}"#, language(), hearthbreaker());
    fs::write(Path::new(&folder).join("completions.json"), json)
}

fn language() -> String {
    let word = |word: &Word| {
        let (label, signature, info) = (word.name, word.signature(), wording::english(word));
        let detail = &signature[label.len()..];
        format!(r#"{{"label":{label:?},"detail":{detail:?},"info":{info:?}}}"#)
    };
    let bases = CardType::ALL.iter().map(|card_type| plain(&card_type.base()));
    let stats = CardType::ALL.iter().flat_map(|card_type| card_type.stats()).copied();
    let fields: BTreeSet<_> = FIELDS.split(' ').chain(stats).map(plain).collect();
    format!("{{{}}}", list("", Word::all().iter().map(word).chain(bases).chain(fields)))
}

fn hearthbreaker() -> String {
    let globals = card_api::global_names().map(|name| completion(name, &signature(name)));
    let others = card_api::builtin_names().chain(card_api::card_names()).map(plain);
    let parameters = card_api::classes().iter().flat_map(|class| &class.parameters);
    let keywords: BTreeSet<_> = parameters.map(|it| plain(&format!("{}=", it.name))).collect();

    let mut lists = vec![
        list("", globals.chain(others).chain(keywords)),
        list(".", card_api::attribute_names().filter(|name| !is_constant(name)).map(plain)),
    ];
    for (holder, members) in card_api::CONSTANTS {
        lists.push(list(&format!("{holder}."), members.iter().map(|(name, _)| plain(name))));
    }
    format!("{{{}}}", lists.join(","))
}

fn is_constant(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}

/// As in `(amount, picker?)`, where `?` marks what is optional.
fn signature(name: &str) -> String {
    let Some(parameters) = card_api::parameters(name) else { return String::new() };
    let shown = parameters.iter().map(|it| [it.name, if it.required { "" } else { "?" }].concat());
    format!("({})", shown.collect::<Vec<_>>().join(", "))
}

// The names are ASCII, which Rust quotes as JSON does.
fn completion(label: &str, detail: &str) -> String {
    format!(r#"{{"label":{label:?},"detail":{detail:?}}}"#)
}

fn plain(label: &str) -> String {
    format!(r#"{{"label":{label:?}}}"#)
}

fn list(before: &str, completions: impl Iterator<Item = String>) -> String {
    format!("{before:?}:[{}]", completions.collect::<Vec<_>>().join(","))
}
