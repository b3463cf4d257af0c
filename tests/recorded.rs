//! Our references in the card language, against recorded battles and the benchmark's programs.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use evaluation::benchmark::{Benchmark, Split};
use evaluation::real;
use serde_json::Value;
use wasm_tester::TestUnit;

/// In percent, of the recorded cards that are self-contained.
const RECORDED_FLOOR: usize = 92;
/// Of the 599 cards of the train and dev splits.
const BENCHMARK_FLOOR: usize = 512;

/// In percent, of the official and recorded references that have no `Unknown`.
const SCENES_FLOOR: usize = 90;

fn folder(variable: &str) -> Option<PathBuf> {
    let folder = env::var_os(variable).map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: {variable} is not set");
    }
    folder
}

fn table(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/training/references").join(name)
}

/// The report on each reference of a table.
fn reports(name: &str, arguments: &[&OsStr]) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_codegen-test"));
    command.args(["test", "--json", "--references"]).arg(table(name)).args(arguments);
    let output = command.output().unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_references_hold_the_recorded_battles() {
    let Some(folder) = folder("CODEGEN_TEST_REAL_CARDS") else { return };
    let file = folder.join("recorded.jsonl.gz");
    let reports = reports("recorded.txt", &[file.as_ref(), "--only".as_ref(), "examples".as_ref()]);
    assert_eq!(reports.len(), real::read(&file).unwrap().len(), "each card has a reference");

    let settled: Vec<_> = reports.iter().filter(|line| line["self_contained"] == true).collect();
    let failing = settled.iter().filter(|line| line["verdict"] != "passes_examples");
    let failing: BTreeSet<&str> = failing.map(|line| line["id"].as_str().unwrap()).collect();
    let (passed, all) = (settled.len() - failing.len(), settled.len());
    eprintln!("{passed} of {all} self-contained cards hold all their battles");
    assert!(100 * passed >= RECORDED_FLOOR * all, "only {passed} of {all}");

    let listed = fs::read_to_string(table("recorded-failures.txt")).unwrap();
    let listed = real::read_table(&listed).unwrap();
    assert!(listed.values().all(|cause| !cause.is_empty()), "each failure has a cause");
    let listed: BTreeSet<&str> = listed.into_keys().collect();
    let [unlisted, mended] = [&failing - &listed, &listed - &failing];
    assert!(
        unlisted.is_empty() && mended.is_empty(),
        "unlisted: {unlisted:?}; passing now: {mended:?}"
    );
}

/// It takes every eighth reference, or with `CODEGEN_TEST_EVERY_SCENE` set, all of them.
#[test]
fn the_scenes_show_every_ability_acting() {
    let Some(folder) = folder("CODEGEN_TEST_REAL_CARDS") else { return };
    let stride = if env::var_os("CODEGEN_TEST_EVERY_SCENE").is_some() { 1 } else { 8 };
    let (unit, mut shown, mut all) = (TestUnit::new(&[]).unwrap(), 0, 0);
    for name in ["official", "recorded"] {
        let references = fs::read_to_string(table(&format!("{name}.txt"))).unwrap();
        let references = real::read_table(&references).unwrap();
        let rows = real::read(&folder.join(format!("{name}.jsonl.gz"))).unwrap();
        let designs = rows.into_iter().filter_map(|row| {
            let (abilities, card) = (references.get(row.id.as_str())?, row.card.ok()?);
            let design = card.design(rules::parse(abilities).unwrap());
            design.unknown().is_empty().then_some((card, design))
        });
        for (card, design) in designs.step_by(stride) {
            let is_shown = unit.shows_every_ability(&card, &design.source("Reference")).unwrap();
            (shown, all) = (shown + usize::from(is_shown), all + 1);
        }
    }
    eprintln!("in {shown} of {all} references, the scenes show every ability acting");
    assert!(all > 0 && 100 * shown >= SCENES_FLOOR * all, "only {shown} of {all}");
}

#[test]
fn the_references_play_as_the_benchmarks_programs_do() {
    let Some(folder) = folder("CODEGEN_TEST_DATA") else { return };
    let reports = reports("benchmark.txt", &["--data".as_ref(), folder.as_ref()]);
    let benchmark = Benchmark::load(&folder).unwrap();
    let cards = benchmark.split(Split::Train).len() + benchmark.split(Split::Dev).len();
    assert_eq!(reports.len(), cards, "each card has a reference");
    let passed = reports.iter().filter(|line| line["verdict"] == "matches_reference").count();
    eprintln!("{passed} of {cards} references match the benchmark's programs");
    assert!(passed >= BENCHMARK_FLOOR, "only {passed} of {cards}");
}
