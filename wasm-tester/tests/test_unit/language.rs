//! Programs in the card language: loading, verdicts, examples and scenes. The cards are invented.

use card::Card;
use report::scene::{SceneRequest, Staging};
use report::{Failure, Report, TestRequest, Verdict};
use rules::Design;
use serde_json::{Value, json};
use wasm_tester::TestUnit;

pub const API_HERON: &str = r#"class Heron(MinionCard):
    def __init__(self):
        super().__init__("Heron", 2, CHARACTER_CLASS.ALL, CARD_RARITY.COMMON, battlecry=Battlecry(Damage(3), HeroSelector(EnemyPlayer())))

    def create_minion(self, player):
        return Minion(2, 3, taunt=True)
"#;
const HERON: &str = "Taunt, Battlecry(Damage(3, enemy_hero))";

/// A 2-Cost card with these fields. It is a 2/3 minion unless they give a type.
pub fn card(fields: Value) -> Card {
    let mut json = json!({"name": "Heron", "cost": 2, "text": ""});
    if fields.get("type").is_none() {
        json = json!({"name": "Heron", "cost": 2, "type": "Minion", "attack": 2, "health": 3});
    }
    json.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    card::read_rows(json.to_string().as_bytes()).next().unwrap().card.unwrap()
}

fn heron() -> Card {
    card(json!({"text": "Taunt. Battlecry: Deal 3 damage to the enemy hero."}))
}

pub fn program(card: &Card, abilities: &str) -> String {
    card.design(Vec::new()).header("Heron") + &format!("    abilities = [{abilities}]\n")
}

fn request(card: &Card, program: &str, reference: Option<&str>) -> TestRequest {
    let (program, reference) = (program.to_owned(), reference.map(str::to_owned));
    TestRequest { card: card.clone(), program, reference, seed: 0 }
}

pub fn check(card: &Card, program: &str, reference: Option<&str>) -> Report {
    TestUnit::new(&[]).unwrap().check(&request(card, program, reference)).unwrap()
}

#[track_caller]
fn failure(report: Report) -> Failure {
    assert_eq!(report.verdict, Verdict::Fails);
    report.failure.unwrap()
}

/// The example holds for these abilities, and not without them.
#[track_caller]
fn assert_plays(mut fields: Value, abilities: &str, example: Value) {
    fields["examples"] = json!([example]);
    let (card, unit) = (card(fields), TestUnit::new(&[]).unwrap());
    let play = |abilities| unit.check_examples(&request(&card, &program(&card, abilities), None));
    let failure = play(abilities).unwrap().failure.map(|failure| failure.to_string());
    assert_eq!(failure, None, "{abilities}");
    assert_eq!(play("").unwrap().verdict, Verdict::Fails, "without {abilities}");
}

#[test]
fn a_right_program_passes_and_is_read_back() {
    let report = check(&heron(), &program(&heron(), HERON), None);
    assert_eq!((report.verdict, report.failure), (Verdict::PassesChecks, None));
    assert!(report.read_back.unwrap().contains("Deal 3 damage to the enemy hero"));
}

#[test]
fn a_bad_program_is_told_where_and_why() {
    let (card, mut unit) = (heron(), TestUnit::new(&[]).unwrap());
    let right = program(&card, HERON);
    for (old, new, kind, message, fragment) in [
        ("Damage(", "Dammage(", "NameError", "Dammage", "Dammage"),
        ("3, enemy_hero", "3", "TypeError", "is missing its targets", "Damage(3)"),
        ("3, enemy_hero", "Taunt, 3", "TypeError", "cannot take the keyword Taunt", "Damage("),
        ("3, enemy_hero", "amount=3", "TypeError", "no keyword arguments", "Damage("),
        ("3, enemy_hero", "1.5, it", "TypeError", "float is not part", "Damage("),
        ("Taunt,", "enemy_hero,", "TypeError", "is not an ability", "abilities"),
        ("Taunt,", "Get(Card('Nobody')),", "KeyError", "no card named 'Nobody'", "Card("),
        ("abilities", "abilites", "AttributeError", "has no 'abilites'", "abilites"),
        ("    abilities", "    tribes = [Fire]\n    abilities", "TypeError", "not a tribe", "Fire"),
        ("2, 2, 3", "2, -2, 3", "ValueError", "attack: it cannot be negative", "-2"),
        ("2, 2, 3", "2, 2, None", "AttributeError", "must state its health", "None"),
        ("2, 2, 3", "2, 2, 4", "AssertionError", "health is 4, expected 3", "4"),
        ("    abilities", "    while True: pass\n    abilities", "TimeoutError", "steps", "True"),
        (
            "    abilities",
            "    _a = []; _a.append(_a); Draw(_a)\n    abilities",
            "ValueError",
            "deeply",
            "Draw",
        ),
    ] {
        let failure = failure(unit.check(&request(&card, &right.replace(old, new), None)).unwrap());
        let is_told = failure.message.contains(message) && failure.fragment.contains(fragment);
        assert!(failure.error_type == kind && is_told, "{new}: {failure} at {}", failure.fragment);
    }
}

#[test]
fn lists_are_spliced_and_a_function_is_an_action() {
    let example = json!({"moves": ["play this"], "expect": {"friendly": {"armor": 7}}});
    let card = card(json!({"type": "Spell", "examples": [example, example]}));
    let function = "def brace(player, game):\n    player.hero.increase_armor(4)\n\n";
    let source = function.to_owned() + &program(&card, "[Armor(n) for n in (1, 2)], brace");
    let report = check(&card, &source, None);
    assert_eq!((report.verdict, report.failure), (Verdict::PassesExamples, None));
}

#[test]
fn either_language_is_judged_against_either() {
    let card = card(json!({"rarity": "Common"}));
    let declared = program(&card, HERON);
    for reference in [API_HERON, &declared] {
        for tested in [API_HERON, &declared] {
            assert_eq!(check(&card, tested, Some(reference)).failure, None);
            let weak = tested.replace("Damage(3", "Damage(1");
            let failure = failure(check(&card, &weak, Some(reference)));
            assert_eq!(
                failure.message,
                "after playing it: enemy hero health changes by -1, expected -3"
            );
            assert!(
                failure.fragment.contains("Battlecry(Damage(1")
                    && !failure.fragment.contains("Taunt")
            );
        }
    }
}

#[test]
fn the_ability_that_could_cause_a_difference_is_blamed() {
    let card = card(json!({"type": "Spell"}));
    let [right, wrong] = ["Draw(1), Armor(2)", "Draw(1), Armor(5)"].map(|it| program(&card, it));
    assert_eq!(failure(check(&card, &wrong, Some(&right))).fragment, "Armor(5)");
}

#[test]
fn battles_bring_the_tribes_and_schools_that_a_reference_looks_for() {
    let (card, mut unit) = (card(json!({})), TestUnit::new(&[]).unwrap());
    for (right, wrong) in [
        ("Aura(All(friendly, Naga), Attack(1))", "Aura(All(friendly, Undead), Attack(1))"),
        ("After(Casts(Fel), Armor(1))", "After(Casts(Holy), Armor(1))"),
        ("After(UsesLocation(), Armor(1))", "After(UsesLocation(), Armor(2))"),
        ("Tradeable", ""),
    ] {
        let [right, wrong] = [right, wrong].map(|abilities| program(&card, abilities));
        let mut verdict =
            |tested| unit.check(&request(&card, tested, Some(&right))).unwrap().verdict;
        assert_eq!(
            [verdict(&right), verdict(&wrong)],
            [Verdict::MatchesReference, Verdict::Fails],
            "{right}"
        );
    }
}

#[test]
fn a_token_may_have_any_name() {
    let card = card(json!({"type": "Spell"}));
    let summons = |token: &str| program(&card, &format!("Summon(Token({token}))"));
    let verdict = |token| check(&card, &summons(token), Some(&summons("1, 2"))).verdict;
    assert_eq!(
        [verdict("1, 2, 'Gnat'"), verdict("2, 2")],
        [Verdict::MatchesReference, Verdict::Fails]
    );
}

#[test]
fn an_example_outranks_the_wording() {
    let source = program(&heron(), &HERON.replace('3', "5"));
    assert_eq!(
        failure(check(&heron(), &source, None)).fragment,
        "Battlecry(Damage(5, enemy_hero))"
    );
    let example = json!({"moves": ["play this"], "expect": {"enemy": {"health": 25}}});
    let card = card(json!({"text": heron().text, "examples": [example]}));
    assert_eq!(check(&card, &source, None).verdict, Verdict::PassesExamples);
}

#[test]
fn unknown_words_are_named_and_the_rest_still_plays() {
    let example = json!({"moves": ["play this"], "expect": {"friendly": {"armor": 2}}});
    let card = card(json!({"text": "Battlecry: Gain 2 Armor and hum.", "examples": [example]}));
    let source = program(&card, "Battlecry(Armor(2), Unknown('hum'))");
    let report = check(&card, &source, None);
    assert_eq!(
        (report.verdict, &report.unknown[..]),
        (Verdict::Unsupported, &["hum".to_owned()][..])
    );
    assert!(report.failure.unwrap().message.contains("\"hum\""));

    let wrong = check(&card, &source.replace("Armor(2)", "Armor(1)"), None);
    assert_eq!((wrong.verdict, wrong.final_verdict()), (Verdict::Fails, Verdict::Unsupported));
}

#[test]
fn the_api_is_told_what_it_lacks_and_plays_among_newer_cards() {
    for (fields, lacking) in [
        (json!({"type": "Location", "durability": 2}), "Location"),
        (json!({"class": "Death Knight"}), "Death Knight"),
        (json!({"race": "Naga"}), "Naga"),
    ] {
        let report = check(&card(fields), API_HERON, None);
        assert_eq!(report.verdict, Verdict::Unsupported);
        assert!(report.failure.unwrap().message.ends_with(lacking));
    }
    let given = json!({"friendly": {"class": "Demon Hunter", "minions": ["2/2 Naga Rush"]}});
    let expect =
        json!({"enemy": {"health": 27}, "friendly": {"minions": ["2/2 Naga Rush", "this"]}});
    let example =
        json!({"given": given, "moves": ["play spell Fire", "play this"], "expect": expect});
    let card = card(json!({"text": heron().text, "examples": [example]}));
    assert_eq!(check(&card, API_HERON, None).failure, None);
}

#[test]
fn examples_use_locations_and_trade_and_forge() {
    assert_plays(
        json!({"type": "Location", "durability": 2}),
        "Damage(2, Chosen())",
        json!({"moves": ["play this", "use this at enemy hero"],
               "expect": {"enemy": {"health": 28}, "cannot": "use this at enemy hero"}}),
    );
    assert_plays(
        json!({}),
        "Tradeable",
        json!({"moves": ["trade this"], "expect": {"friendly": {"mana": 9, "hand": ["cost 0"]}}}),
    );
    assert_plays(
        json!({}),
        "Forge(Give(this, Stats(2, 2)))",
        json!({"moves": ["forge this", "play this"], "expect": {"friendly": {"minions": ["this 4/5"]}}}),
    );
}

#[test]
fn examples_have_schools_corpses_and_discovers() {
    assert_plays(
        json!({}),
        "After(Casts(Frost), Armor(3))",
        json!({"moves": ["play this", "play spell Fire", "play spell Frost deal 3 cost 2 at enemy hero"],
               "expect": {"friendly": {"armor": 3}, "enemy": {"health": 27}}}),
    );
    assert_plays(
        json!({"type": "Spell"}),
        "SpendCorpses(2, Armor(5))",
        json!({"given": {"friendly": {"corpses": 3}}, "moves": ["play this"],
               "expect": {"friendly": {"armor": 5, "corpses": 1}}}),
    );
    for action in ["play this", "play this option 3"] {
        let example = json!({"moves": [action], "expect": {"friendly": {"hand": 1}}});
        assert_plays(json!({"type": "Spell"}), "Discover(spell)", example);
    }
}

#[test]
fn silence_and_freeze_follow_todays_rules() {
    assert_plays(
        json!({"type": "Spell"}),
        "Give(Chosen(minion), FlipStats)",
        json!({"given": {"enemy": {"minions": ["3/8"]}},
               "moves": ["play this at enemy minion 1", "deal 2 to enemy minion 1", "play [Hush] at enemy minion 1"],
               "expect": {"enemy": {"minions": ["3/6 of 8"]}}}),
    );
    assert_plays(
        json!({}),
        "Battlecry(Freeze(this))",
        json!({"moves": ["play this", "end turn", "end turn"], "expect": {"cannot": "attack enemy hero with this"}}),
    );
}

#[test]
fn lifesteal_and_poison_follow_todays_rules() {
    assert_plays(
        json!({}),
        "Lifesteal",
        json!({"given": {"friendly": {"health": 9, "minions": ["this"]}, "enemy": {"armor": 6}},
               "moves": ["attack enemy hero with this"], "expect": {"friendly": {"health": 11}}}),
    );
    assert_plays(
        json!({"type": "Spell"}),
        "Lifesteal, Damage(3, All(enemy, minion))",
        json!({"given": {"friendly": {"health": 9}, "enemy": {"minions": ["1/6 Divine Shield", "1/6"]}},
               "moves": ["play this"], "expect": {"friendly": {"health": 12}}}),
    );
    assert_plays(
        json!({}),
        "Poisonous, Deathrattle(Damage(1, All(enemy, minion)))",
        json!({"given": {"friendly": {"minions": ["this"]}, "enemy": {"minions": ["1/9", "1/9"]}},
               "moves": ["deal 3 to this"], "expect": {"enemy": {"minions": "none"}}}),
    );
}

#[test]
fn a_full_board_or_hand_follows_todays_rules() {
    let seven = ["0/4"; 7];
    assert_plays(
        json!({"type": "Spell"}),
        "TakeControl(Random(enemy, minion))",
        json!({"given": {"friendly": {"minions": seven}, "enemy": {"minions": ["6/6"]}}, "moves": ["play this"],
               "expect": {"friendly": {"minions": seven}, "enemy": {"minions": "none"}}}),
    );
    for (action, full) in
        [("Summon(Token(2, 2))", json!({"minions": seven})), ("Get(Copy(it))", json!({"hand": 9}))]
    {
        assert_plays(
            json!({"type": "Spell", "text": "Secret: After your opponent plays a minion, act."}),
            &format!("Secret(After(Plays(enemy, minion), {action}))"),
            json!({"given": {"friendly": full}, "moves": ["play this", "add 1/1 to friendly hand", "end turn", "play 3/3"],
                   "expect": {"friendly": {"secrets": 1}}}),
        );
    }
}

#[test]
fn every_type_has_a_scene_that_shows_its_effect() {
    let unit = TestUnit::new(&[]).unwrap();
    for (fields, abilities) in [
        (json!({}), "Deathrattle(Damage(4, enemy_hero)), Unknown('hum')"),
        (json!({"type": "Spell"}), "Damage(4, Chosen(hero))"),
        (
            json!({"type": "Weapon", "attack": 1, "durability": 2}),
            "EndOfTurn(Damage(4, enemy_hero))",
        ),
        (json!({"type": "Location", "durability": 2}), "Damage(4, Chosen(hero))"),
        (json!({"type": "Hero", "armor": 5}), "Battlecry(Damage(4, enemy_hero))"),
        (json!({"type": "Hero Power"}), "Damage(4, Chosen(hero))"),
    ] {
        let card = card(fields);
        let request =
            SceneRequest { program: program(&card, abilities), card, staging: Staging::Telling };
        let scenes = unit.scenes(&request).unwrap();
        let health = scenes.iter().map(|scene| scene.replay.outcome().unwrap().enemy.health);
        assert_eq!(health.min(), Some(21), "{}", request.program);
    }
}

#[test]
fn the_pools_cards_load_as_they_are_printed_and_have_scenes() {
    let mut unit = TestUnit::new(&[]).unwrap();
    let pool = unit.host().pool();
    assert!(pool.len() >= 150);
    for facts in pool {
        let design = Design { name: "Heron".into(), ..facts.printed() };
        let text = wording::read_back(&design);
        let (card, source) =
            (Card { kind: design.card_type, text, ..heron() }, design.source("Heron"));
        let loaded = unit.host().load(&source).and_then(|program| unit.host().facts(&program));
        assert_eq!(loaded.unwrap().printed(), design);
        let report = unit.check(&request(&card, &source, Some(&source))).unwrap();
        assert_eq!(report.failure, None, "{source}");
        let request = SceneRequest { card, program: source, staging: Staging::Telling };
        assert!(!unit.scenes(&request).unwrap().is_empty(), "{}", request.program);
    }
}
