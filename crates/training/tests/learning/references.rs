//! The references of the repository. Those of real cards need their texts, which are not in it.

use std::path::{Path, PathBuf};

use grammar::Grammar;
use training::benchmark::read_split;
use training::{Corpus, References};

/// Any name that a reference gives to `Card`. The tester's own tests check that they are built in.
fn named_cards(references: &References) -> Vec<String> {
    let recorded = references.divided.iter().filter_map(|(.., abilities)| abilities.as_ref());
    let lines =
        recorded.chain(references.others.iter().map(|other| &other.2)).chain(&references.invented);
    let calls = lines.flat_map(|line| line.split("Card(\"").skip(1));
    calls.filter_map(|call| Some(call.split_once('"')?.0.to_owned())).collect()
}

#[test]
fn the_references_link_and_round_trip() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("references");
    let folders = ["CODEGEN_TEST_DATA", "CODEGEN_TEST_REAL_CARDS"].map(std::env::var_os);
    let references = match folders.map(|folder| folder.map(PathBuf::from)) {
        [Some(data), Some(real)] => {
            References::read(&folder, &real, &read_split(&data, "train").unwrap()).unwrap()
        }
        _ => {
            eprintln!(
                "only the invented cards: CODEGEN_TEST_DATA or CODEGEN_TEST_REAL_CARDS is unset"
            );
            References::of_invented(&folder).unwrap()
        }
    };
    let built_in = named_cards(&references);
    let corpus = Corpus::new(references, [], &built_in).unwrap();
    // A few quote words that only the game shows, or name a card by something that is no word.
    assert!(corpus.skipped.len() <= 10, "{:#?}", corpus.skipped);

    let (grammar, mut lengths) = (Grammar::of_cards(&built_in).unwrap(), Vec::new());
    for pair in corpus.real.iter().chain(&corpus.invented).chain(&corpus.dev) {
        let (passage, source) = (grammar.passage(&pair.card), pair.source(&grammar));
        let actions = grammar.actions(&source, &passage).unwrap();
        assert_eq!(grammar.source(&actions, &passage), source);
        lengths.push(actions.len());
    }
    lengths.sort();
    eprintln!(
        "{} references, of a median of {} actions",
        lengths.len(),
        lengths[lengths.len() / 2]
    );
}
