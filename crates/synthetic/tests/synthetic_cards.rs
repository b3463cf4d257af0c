//! The tables give programs that run, and wordings that keep their numbers.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use repair::{TestRequest, Verdict};
use synthetic::Design;
use wasm_tester::TestUnit;

fn designs(count: usize, seed: u64) -> Vec<Design> {
    let mut rng = Pcg32::seed_from_u64(seed);
    (0..count).map(|_| Design::draw(&mut rng)).collect()
}

#[test]
fn a_seed_gives_the_same_cards() {
    let cards = |seed| {
        let mut rng = Pcg32::seed_from_u64(seed);
        let write = |design: &Design| (design.program(), design.worded(&mut rng));
        designs(50, seed).iter().map(write).collect::<Vec<_>>()
    };
    assert_eq!(cards(1), cards(1));
    assert_ne!(cards(1), cards(2));
}

#[test]
fn wordings_are_many_and_free_of_notation() {
    let mut rng = Pcg32::seed_from_u64(0);
    let mut texts = BTreeSet::new();
    for design in designs(3000, 3) {
        assert!(!design.program().contains(['$', '@', '\u{1}']), "{}", design.program());
        for _ in 0..6 {
            let text = design.worded(&mut rng).text;
            assert!(
                !text.contains(['$', '{', '}', '[', ']', '|', '^', '~', '?', '\u{1}']),
                "{text}"
            );
            texts.insert(text);
        }
    }
    assert!(texts.len() > 12_000, "{}", texts.len());
}

#[test]
fn every_wording_names_the_tokens_that_the_program_defines() {
    let mut rng = Pcg32::seed_from_u64(0);
    for design in designs(3000, 6) {
        let (program, text) = (design.program(), design.worded(&mut rng).text);
        let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
        let names = program.split("__init__(\"").skip(1).filter_map(|rest| rest.split('"').next());
        for name in names.filter(|&name| name != "Token" && name != design.official().name) {
            let is_name = |words: &[&str]| grammar::token_name(&words.join(" ")) == name;
            assert!((1..=3).any(|size| words.windows(size).any(is_name)), "{name} in {text}");
        }
    }
}

#[test]
fn no_class_hides_a_name_of_the_api() {
    let globals: BTreeSet<&str> = card_api::global_names().collect();
    for program in designs(3000, 4).iter().map(Design::program) {
        for class in program.lines().filter_map(|line| line.strip_prefix("class ")) {
            assert!(!globals.contains(class.split('(').next().unwrap()), "{program}");
        }
    }
}

/// `SYNTHETIC_DESIGNS` sets how many are tested; with `--nocapture` the failures are printed.
#[test]
fn nearly_all_designs_pass_the_checks() {
    let count = std::env::var("SYNTHETIC_DESIGNS").map_or(100, |count| count.parse().unwrap());
    let mut unit = TestUnit::new(&[]).unwrap();
    let mut passed = 0;
    for design in designs(count, 5) {
        let request = TestRequest {
            card: design.official(),
            program: design.program(),
            reference: None,
            seed: 0,
        };
        let report = unit.check(&request).unwrap();
        passed += usize::from(report.verdict == Verdict::PassesChecks);
        if let Some(failure) = report.failure {
            let (kind, text) = (request.card.kind, request.card.text);
            println!("{}: {} | {kind} | {text}", failure.error_type, failure.message);
        }
    }
    println!("{passed} of {count} pass");
    assert!(passed * 100 >= count * 90, "{passed} of {count}");
}
