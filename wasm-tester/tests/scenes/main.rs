//! Scenes of invented cards: their effects show, and each makes an example.

mod parting;
mod telling;

use card::Card;
use card::example::{Example, Move, Side, Stat, Zone};
use messages::{TesterReply, TesterRequest};
use report::scene::{Scene, SceneRequest, Staging};
use report::{TestRequest, Verdict};
use serde_json::{Value, json};
use wasm_tester::{Service, TestUnit};

const TUNING: &str = include_str!("../../../bench/cards/tuning.jsonl");
const PAGE: &str = include_str!("../../../docs/examples.md");

fn card(mut json: Value) -> Card {
    json["class"] = json.get("class").cloned().unwrap_or("Neutral".into());
    serde_json::from_value(json).unwrap()
}

fn invented() -> impl Iterator<Item = (Card, String)> {
    TUNING.lines().map(|line| {
        let row: Value = serde_json::from_str(line).unwrap();
        (card(row["card"].clone()), row["reference"].as_str().unwrap().to_owned())
    })
}

/// One of the documented cards, with its examples and its program.
fn documented(name: &str) -> (Card, String) {
    let blocks: Vec<&str> = PAGE.split("```").skip(1).step_by(2).collect();
    let at = blocks.iter().position(|block| block.starts_with("json") && block.contains(name));
    let body = |index: usize| blocks[index].split_once('\n').unwrap().1;
    (card(serde_json::from_str(body(at.unwrap())).unwrap()), body(at.unwrap() + 1).to_owned())
}

fn scenes(unit: &TestUnit, card: &Card, program: &str, staging: Staging) -> Vec<Scene> {
    let request = SceneRequest { card: card.clone(), program: program.to_owned(), staging };
    unit.scenes(&request).unwrap()
}

/// The card with these examples, which have been stored and read again.
fn with(card: &Card, examples: Vec<Example>) -> Card {
    let json = serde_json::to_string(&Card { examples, ..card.clone() }).unwrap();
    serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error}: {json}"))
}

fn verdict(unit: &mut TestUnit, card: Card, program: &str) -> Verdict {
    let request = TestRequest { card, program: program.to_owned(), reference: None, seed: 0 };
    unit.check(&request).unwrap().verdict
}

/// A 3-Cost card, which is a 2/4 if its type has stats, and its program.
fn declared(kind: &str, abilities: &str) -> (Card, String) {
    let mut json = json!({"name": "Heron", "type": kind, "cost": 3, "text": ""});
    if kind != "Spell" {
        json["attack"] = 2.into();
        json[if kind == "Weapon" { "durability" } else { "health" }] = 4.into();
    }
    let card = card(json);
    let program = card.design(rules::parse(abilities).unwrap()).source("Heron");
    (card, program)
}

fn titles(scenes: &[Scene]) -> Vec<&str> {
    scenes.iter().map(|scene| scene.example.name.as_deref().unwrap()).collect()
}

#[test]
fn accepted_scenes_pass_and_corrected_ones_fail() {
    let mut unit = TestUnit::new(&[]).unwrap();
    for (card, program) in invented().step_by(3) {
        let found = scenes(&unit, &card, &program, Staging::Telling);
        assert!((1..=6).contains(&found.len()), "{}", card.name);
        assert!(found.iter().all(|scene| scene.failure.is_none()));

        let accepted: Vec<Example> = found.into_iter().map(|scene| scene.example).collect();
        let passed = verdict(&mut unit, with(&card, accepted.clone()), &program);
        assert_eq!(passed, Verdict::PassesExamples, "{}", card.name);

        let mut corrected = accepted;
        for (example, turn) in corrected.iter_mut().zip(card.cost..) {
            let player = example.expect.player_mut(Side::ALL[turn as usize % 2]);
            // A minion that is dying, but not yet off the board, has no stats to state.
            let row = player.zones.get_mut(&Zone::Minions).unwrap();
            match row.iter_mut().rev().find_map(|minion| minion.stats.as_mut()) {
                Some((attack, _)) if turn % 3 > 0 => *attack += 40,
                _ => *player.stats.get_mut(&Stat::Armor).unwrap() += 40,
            }
        }
        let corrected = with(&card, corrected);
        for scene in scenes(&unit, &corrected, &program, Staging::Examples) {
            assert!(scene.failure.is_some(), "{}", card.name);
            assert_ne!(scene.replay.expected.as_ref().unwrap(), scene.replay.outcome().unwrap());
        }
        assert_eq!(verdict(&mut unit, corrected, &program), Verdict::Fails, "{}", card.name);
    }
}

#[test]
fn the_first_scene_shows_the_effect() {
    let unit = TestUnit::new(&[]).unwrap();
    let first = |name| {
        let (card, program) = documented(name);
        let scene = scenes(&unit, &card, &program, Staging::Telling).remove(0);
        let steps = scene.replay.steps.len();
        let [before, after] = [steps - 1, steps].map(|at| scene.replay.state(at).unwrap().clone());
        (scene.example, before, after)
    };
    let (example, before, after) = first("Ash Heron");
    assert_eq!(example.moves[0].to_string(), "play this at enemy minion 1");
    assert_eq!(after.enemy.minions[0].health, before.enemy.minions[0].health - 3);
    assert!(!example.random);

    let (example, before, after) = first("Reef Warden");
    assert_eq!(example.moves, [Move::EndTurn]);
    let murloc = before.friendly.minions.iter().position(|it| it.race.is_some()).unwrap();
    assert_eq!(after.friendly.minions[murloc].attack, before.friendly.minions[murloc].attack + 1);

    let (example, before, after) = first("Tripwire");
    assert_eq!(example.name.unwrap(), "The enemy casts a spell");
    assert_eq!((before.friendly.secrets.len(), after.friendly.secrets.len()), (1, 0));

    assert!(first("Hailstone").0.random);
}

#[test]
fn deathrattles_die_and_weapons_swing() {
    let unit = TestUnit::new(&[]).unwrap();
    let (mut dying, mut swinging) = (0, 0);
    for (card, program) in invented() {
        let is_plain = card.text.starts_with("Deathrattle:") && !card.text.contains("If");
        let wanted = match card.kind {
            card::Kind::Minion if is_plain => ("It dies", &mut dying),
            card::Kind::Weapon => ("attacks", &mut swinging),
            _ => continue,
        };
        let found = scenes(&unit, &card, &program, Staging::Telling);
        assert!(titles(&found).iter().any(|title| title.contains(wanted.0)), "{}", card.text);
        *wanted.1 += 1;
    }
    assert!(dying > 0 && swinging > 0);
}

#[test]
fn examples_are_judged_as_a_test_judges_them() {
    let unit = TestUnit::new(&[]).unwrap();
    let (card, program) = documented("Ash Heron");
    let failures = |program: &str| {
        let judged = scenes(&unit, &card, program, Staging::Examples);
        judged.into_iter().map(|scene| Some(scene.failure?.message)).collect::<Vec<_>>()
    };
    assert_eq!(failures(&program), [None, None]);
    let aimed = "after playing it: friendly minion targetable is true, expected false".to_owned();
    assert_eq!(failures(&program.replace("enemy, ", "")), [None, Some(aimed)]);
}

#[test]
fn a_board_is_played_out_whatever_it_expects() {
    let mut unit = TestUnit::new(&[]).unwrap();
    let (card, program) = documented("Ash Heron");
    let script = |action: &str| {
        let given = json!({"friendly": {"minions": "3/3"}, "enemy": {"minions": "6/6 Taunt"}});
        let example = json!({"given": given, "moves": action, "expect": {"enemy": {"health": 1}}});
        serde_json::from_value(example).unwrap()
    };
    let scripts = vec![script("play this at enemy minion 1"), script("play this at enemy hero")];
    let found = scenes(&unit, &with(&card, scripts), &program, Staging::Outcomes);
    assert_eq!(
        found[0].example.expect.enemy.zones[&Zone::Minions][0].to_string(),
        "6/3 of 6 Taunt"
    );
    let accepted = with(&card, vec![found[0].example.clone()]);
    assert_eq!(verdict(&mut unit, accepted, &program), Verdict::PassesExamples);
    assert!(found[1].failure.as_ref().unwrap().message.contains("enemy hero targetable is false"));
    assert_eq!(found[1].replay.steps.last().unwrap().state, None);
}

#[test]
fn the_service_answers_each_kind_of_request() {
    let mut service = Service::new();
    let mut ask = |request: Value| -> TesterReply {
        serde_json::from_str(&service.answer(&request.to_string())).unwrap()
    };
    let (card, program) = documented("Ash Heron");
    let test =
        TestRequest { card: card.clone(), program: program.clone(), reference: None, seed: 0 };
    let bare = ask(json!(test));
    assert!(matches!(&bare, TesterReply::Done { report } if report.verdict.passed()));
    assert_eq!(ask(json!(TesterRequest::Test { request: test.clone().into() })), bare);

    let stage = |program: &str| {
        let (card, program) = (card.clone(), program.to_owned());
        let request = SceneRequest { card, program, staging: Staging::Telling }.into();
        json!(TesterRequest::Scenes { request })
    };
    assert!(matches!(ask(stage(&program)), TesterReply::Scenes { scenes } if !scenes.is_empty()));
    let says =
        |reply, words| matches!(reply, TesterReply::Error { message } if message.contains(words));
    assert!(says(ask(stage("class (")), "the program does not load (SyntaxError"));
    assert!(says(ask(json!({"kind": "dance"})), "unknown variant `dance`"));

    let api_minion = |name: &str, battlecry: &str| {
        format!(
            "class {name}(MinionCard):
    def __init__(self): super().__init__('{name}', 1, 0, 1, battlecry={battlecry})
    def create_minion(self, player): return Minion(1, 1)"
        )
    };
    // Only the library has the card that this program names.
    let summoner = stage(&api_minion("Caller", "Battlecry(Summon(Gnat()), PlayerSelector())"));
    assert!(says(ask(summoner.clone()), "NameError"));
    let programs = vec![api_minion("Gnat", "None")];
    assert_eq!(ask(json!(TesterRequest::Library { programs })), TesterReply::Loaded);
    assert!(matches!(ask(summoner), TesterReply::Scenes { scenes } if !scenes.is_empty()));
}
