//! Lists the words that a card prints in bold. They come from the language's tables, which are too
//! large to put in the form's download.

use std::collections::BTreeSet;
use std::path::Path;

use rules::{Keyword, Kind, Word};

fn main() -> std::io::Result<()> {
    // Some labels are whole sentences, which stay plain.
    let is_name = |label: &&str| label.split(' ').all(|word| word.starts_with(char::is_uppercase));
    let labels = Keyword::ALL.iter().filter(|keyword| keyword.is_written()).map(|k| k.label());
    let effects = Word::all().iter().filter(|w| matches!(w.kind, Kind::Ability | Kind::Action));
    let openings = effects.flat_map(|word| word.english.split(". ")).filter_map(opening);
    let keywords: BTreeSet<&str> = labels.filter(is_name).chain(openings).collect();
    let folder = std::env::var_os("OUT_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-changed=build.rs");
    std::fs::write(Path::new(&folder).join("keywords.txt"), Vec::from_iter(keywords).join("\n"))
}

/// The tables' English begins with a capital only where it begins with a keyword: "Dormant" of
/// "Dormant for {turns} turn(s)".
fn opening(english: &str) -> Option<&str> {
    let english = english
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(']'))
        .map_or(english, |(_, rest)| rest);
    let mut words = english.split(|c: char| !c.is_alphabetic() && c != ' ').next()?.trim();
    while let Some((rest, last)) = words.rsplit_once(' ')
        && last.starts_with(char::is_lowercase)
    {
        words = rest;
    }
    words.starts_with(char::is_uppercase).then_some(words)
}
