//! How often the test unit is wrong about the benchmark's programs, and about their mutants.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use card::Card;
use python_host::{CardKind, Facts, Keyword};
use report::TestRequest;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Parameter, Stmt};
use ruff_text_size::{Ranged, TextRange};
use serde_json::Value;
use wasm_tester::TestUnit;

use crate::check;

struct Row {
    card: Card,
    program: String,
}

fn folder(variable: &str) -> Option<PathBuf> {
    let folder = std::env::var_os(variable).map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: {variable} is not set");
    }
    folder
}

fn benchmark() -> Option<(Vec<Row>, TestUnit)> {
    let folder = folder("CODEGEN_TEST_DATA")?;
    let read = |name: String| fs::read_to_string(folder.join(name)).unwrap();
    let mut rows = Vec::new();
    for split in ["train", "dev", "test"] {
        let (cards, programs) = (read(format!("{split}_hs.in")), read(format!("{split}_hs.out")));
        for (line, program) in cards.lines().zip(programs.lines()) {
            let card = card::from_benchmark_line(line).unwrap();
            let program = program.replace('§', "\n").replace("\\ ", "");
            rows.push(Row { card, program });
        }
    }
    let library: Vec<String> = rows.iter().map(|row| row.program.clone()).collect();
    Some((rows, TestUnit::new(&library).unwrap()))
}

#[test]
fn every_reference_matches_itself_even_when_renamed_and_reordered() {
    let Some((rows, mut unit)) = benchmark() else { return };
    let outcome = |Row { card, program, .. }: &Row| {
        let reference = Some(program.clone());
        let reworded = Rewording::apply(program);
        assert!(reworded.contains("self_again"));
        [program.clone(), reworded].into_iter().find_map(|program| {
            let (card, reference) = (card.clone(), reference.clone());
            let request = TestRequest { card, program, reference, seed: 0 };
            let fault = match unit.check(&request) {
                Ok(report) => report.failure?.to_string(),
                Err(error) => error.to_string(),
            };
            Some(format!("{}: {fault}", request.card.name))
        })
    };
    assert_eq!(rows.iter().filter_map(outcome).collect::<Vec<_>>(), [""; 0]);
}

/// A program with a card's attributes and keywords but not its effect, if it has one.
fn without_effect(facts: &Facts) -> Option<String> {
    let has = |keyword| facts.keywords.contains(&keyword);
    let on_play = facts.has_battlecry || facts.has_combo || facts.has_choices || facts.has_use;
    let lasting = facts.has_effects || facts.has_auras || facts.has_enrage;
    let Facts { kind, cost, class, rarity, tribe, overload, spell_damage, .. } = facts;
    let innate = [
        (Keyword::Taunt, ", taunt=True"),
        (Keyword::Charge, ", charge=True"),
        (Keyword::DivineShield, ", divine_shield=True"),
        (Keyword::Stealth, ", stealth=True"),
        (Keyword::Windfury, ", windfury=True"),
        (Keyword::Elusive, ", spell_targetable=False"),
    ];
    let innate: String = innate.iter().filter(|row| has(row.0)).map(|row| row.1).collect();
    let more = match kind {
        CardKind::Minion => format!(", overload={overload}, minion_type=MINION_TYPE.{tribe}"),
        CardKind::Secret => String::new(),
        _ => format!(", overload={overload}"),
    };
    let (name, attack) = (&facts.name, facts.attack.unwrap_or(0));
    let health = facts.health.or(facts.durability).unwrap_or(0);
    (on_play || lasting || has(Keyword::Deathrattle) || *kind == CardKind::Secret).then(|| {
        format!(
            "class Idle({kind:?}Card):
    def __init__(self): super().__init__({name:?}, {cost}, CHARACTER_CLASS.{class}, CARD_RARITY.{rarity}{more})
    def create_minion(self, player): return Minion({attack}, {health}, spell_damage={spell_damage}{innate})
    def create_weapon(self, player): return Weapon({attack}, {health})
    def _reveal(self): pass
    def activate(self, player): pass
    def deactivate(self, player): pass
"
        )
    })
}

#[test]
fn a_card_whose_effect_is_removed_fails() {
    let Some((rows, mut unit)) = benchmark() else { return };
    let mut total = 0;
    for row in &rows {
        let facts = unit.host().facts(&unit.host().load(&row.program).unwrap()).unwrap();
        let Some(idle) = without_effect(&facts) else { continue };
        let failure = check(&mut unit, &row.card, &idle, Some(&row.program)).failure;
        let failure = failure.unwrap_or_else(|| panic!("{} passes idle", facts.name));
        assert_eq!(failure.error_type, "AssertionError", "{}: {failure}", facts.name);
        assert!(failure.battle.is_some(), "{}: {failure}", facts.name);
        total += 1;
    }
    eprintln!("all {total} cards without their effect fail");
    assert!(total > 0);
}

/// Edits that keep a program's behaviour: it renames variables, and reverses the order of methods.
#[derive(Default)]
struct Rewording {
    variables: HashSet<String>,
    uses: Vec<(String, TextRange)>,
}

impl Rewording {
    fn apply(source: &str) -> String {
        let parse = |text: &str| ruff_python_parser::parse_module(text).unwrap().into_syntax().body;
        let mut found = Self::default();
        found.visit_body(&parse(source));
        found.uses.retain(|(name, _)| found.variables.contains(name));
        found.uses.sort_by_key(|(_, range)| range.start());
        let mut renamed = source.to_owned();
        for (_, range) in found.uses.iter().rev() {
            renamed.insert_str(range.end().into(), "_again");
        }
        let mut reordered = renamed.clone();
        for class in parse(&renamed).iter().filter_map(Stmt::as_class_def_stmt) {
            let methods = || class.body.iter().filter(|part| part.is_function_def_stmt());
            for (place, method) in methods().rev().zip(methods()) {
                let place = place.start().into()..place.end().into();
                reordered.replace_range::<std::ops::Range<usize>>(place, &renamed[method.range()]);
            }
        }
        reordered
    }
}

impl Visitor<'_> for Rewording {
    fn visit_expr(&mut self, expression: &Expr) {
        if let Expr::Name(name) = expression {
            self.variables.extend(name.ctx.is_store().then(|| name.id.to_string()));
            self.uses.push((name.id.to_string(), name.range));
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_parameter(&mut self, parameter: &Parameter) {
        self.variables.insert(parameter.name.to_string());
        self.uses.push((parameter.name.to_string(), parameter.name.range));
    }
}

/// How many of the mutants that Hearthbreaker tells from their originals fail, and out of how many.
fn caught_mutants() -> Option<(usize, usize)> {
    let (rows, mut unit) = benchmark()?;
    let file = File::open(folder("CODEGEN_TEST_CONFORMANCE")?.join("mutants.jsonl.gz")).unwrap();
    let by_class: HashMap<&str, &Row> =
        (rows.iter()).map(|row| (row.program.split([' ', '(']).nth(1).unwrap(), row)).collect();

    #[derive(serde::Deserialize)]
    struct Mutant {
        id: String,
        original: String,
        source: String,
        verdict: Value,
    }
    let (mut caught, mut total) = (0, 0);
    for line in BufReader::new(flate2::read::GzDecoder::new(file)).lines() {
        let mutant: Mutant = serde_json::from_str(&line.unwrap()).unwrap();
        let original = by_class.get(mutant.original.as_str());
        let Some(row) = original.filter(|_| mutant.verdict["result"] != "same") else { continue };
        let reference = Some(row.program.as_str());
        let passed = check(&mut unit, &row.card, &mutant.source, reference).verdict.passed();
        total += 1;
        caught += usize::from(!passed);
        if passed {
            eprintln!("missed {}", mutant.id);
        }
    }
    eprintln!("caught {caught} of {total} mutants");
    Some((caught, total))
}

#[test]
fn mutants_fail_against_their_reference() {
    let Some((caught, total)) = caught_mutants() else { return };
    assert!(total > 0 && caught * 100 >= total * 97);
}
