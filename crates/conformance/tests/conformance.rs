//! The host against the benchmark's programs, and against games recorded from Hearthbreaker.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::{env, path::PathBuf};

use conformance::{Recording, replay};
use flate2::read::GzDecoder;
use python_host::{HEROES, Host, Move, PROPS, Raised, SUBJECT, SeededDriver, Setup};
use serde_json::Value;

fn folder(variable: &str) -> Option<PathBuf> {
    let folder = env::var_os(variable).map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: {variable} is not set");
    }
    folder
}

/// All 665 programs.
fn benchmark() -> Option<Vec<String>> {
    let folder = folder("CODEGEN_TEST_DATA")?;
    let splits = ["train", "dev", "test"]
        .map(|split| fs::read_to_string(folder.join(format!("{split}_hs.out"))).unwrap());
    let lines = splits.iter().flat_map(|split| split.lines());
    Some(lines.map(|line| line.replace('§', "\n").replace("\\ ", "")).collect())
}

fn recordings() -> Option<(Vec<String>, PathBuf)> {
    Some((benchmark()?, folder("CODEGEN_TEST_CONFORMANCE")?))
}

fn class_name(source: &str) -> &str {
    source.split_once("class ").and_then(|(_, rest)| rest.split_once('(')).unwrap().0
}

/// Plays the card if it can be played, and then two more turns. Returns whether it was played.
fn play_once(host: &Host, source: &str) -> Result<bool, Raised> {
    let program = host.load(source)?;
    host.facts(&program)?;
    let names = |names: &[&str]| names.iter().map(|name| name.to_string()).collect::<Vec<_>>();
    let setup = Setup {
        heroes: [HEROES[0], HEROES[1]].map(String::from),
        decks: [names(PROPS), names(PROPS)],
    };
    let mut battle = host.battle(Some(&program), &setup, SeededDriver::shared(1))?;
    for side in 0..2 {
        let cards = names(&["Hill Drover", "Quarry Colossus", "Cellar Fiend", "Marsh Otter"]);
        battle.apply(&Move::Summon { side, cards })?;
        battle.apply(&Move::Equip { side, cards: names(&["Woodcutter's Axe"]) })?;
    }
    battle.apply(&Move::Damage { hits: vec![("1m0".parse().unwrap(), 1)] })?;
    battle.apply(&Move::Give { side: 0, cards: names(&[SUBJECT]) })?;
    battle.apply(&Move::Mana { side: 0, mana: 20, max: 10 })?;
    let play = Move::Play { index: 0 };
    if !battle.legal_moves()?.contains(&play) {
        return Ok(false);
    }
    for step in [play, Move::End, Move::End] {
        battle.apply(&step)?;
        battle.observe()?;
    }
    Ok(true)
}

#[test]
fn reference_programs_load_and_play() {
    let Some(sources) = benchmark() else { return };
    let host = Host::new(&sources);
    let plays = |source: &&String| match play_once(&host, source) {
        Ok(true) => true,
        other => {
            eprintln!("{}: {other:?}", class_name(source));
            false
        }
    };
    let played = sources.iter().filter(plays).count();
    eprintln!("reference programs: {played} of {} load and play", sources.len());
    assert_eq!((played, sources.len()), (665, 665));
}

/// `known` games may differ, for the reasons in docs/simulator.md.
fn assert_games_match(file: &str, games: usize, known: usize) {
    let Some((sources, folder)) = recordings() else { return };
    let host = Host::new(&sources);
    let (mut matching, mut differences) = (0, Vec::new());
    for line in BufReader::new(GzDecoder::new(File::open(folder.join(file)).unwrap())).lines() {
        let replayed = replay(&host, &Recording::parse(&line.unwrap()).unwrap());
        matching += replayed.matching;
        differences.extend(replayed.differences);
    }
    assert!(differences.len() <= known && matching + known >= games, "{differences:#?}");
}

#[test]
fn games_of_each_card_replay() {
    assert_games_match("cards.jsonl.gz", 5096, 0);
}

#[test]
fn mixed_games_replay() {
    assert_games_match("mixed.jsonl.gz", 300, 0);
}

#[test]
fn wrong_programs_go_wrong_in_the_same_way() {
    assert_games_match("mutants.jsonl.gz", 4032, 8);
}

/// Programs import cards by module, so a card must be where Hearthbreaker has it, and only there.
#[test]
fn every_card_is_in_its_own_module() {
    let Some((sources, folder)) = recordings() else { return };
    let host = Host::new(&sources);
    let api: Value = serde_json::from_slice(&fs::read(folder.join("api.json")).unwrap()).unwrap();
    let imports = |module: &str, name: &str| {
        host.load(&format!("from {module} import {name} as Base\nclass Twin(Base): pass")).is_ok()
    };
    let names = api["names"].as_object().unwrap();
    let cards: Vec<_> = names.iter().filter(|(_, entry)| entry["kind"] == "card").collect();
    let misplaced = cards.iter().filter(|(name, entry)| {
        let module = entry["module"].as_str().unwrap();
        let wrong = if module.ends_with("rogue") { "mage" } else { "rogue" };
        !imports(module, name)
            || imports(&format!("{}.{wrong}", module.rsplit_once('.').unwrap().0), name)
    });
    assert_eq!(misplaced.map(|(name, _)| name.as_str()).collect::<Vec<_>>(), [""; 0]);
    assert!(cards.len() > 600);
}
