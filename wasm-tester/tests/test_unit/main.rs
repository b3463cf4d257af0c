//! The test unit's verdicts and messages.

mod error_rates;
mod language;
mod reading;

use card::Card;
use card::example::Side;
use report::replay::Origin;
use report::{Failure, Report, TestRequest, Verdict};
use serde_json::{Value, json};
use wasm_tester::{Error, TestUnit};

const HERON: &str = r#"class AshHeron(MinionCard):
    def __init__(self):
        super().__init__("Ash Heron", 4, CHARACTER_CLASS.ALL, CARD_RARITY.RARE, battlecry=Battlecry(Damage(3), MinionSelector(players=EnemyPlayer(), picker=UserPicker())))

    def create_minion(self, player):
        return Minion(2, 5, taunt=True, deathrattle=Deathrattle(Draw(2), PlayerSelector()))
"#;

const HAIL: &str = r#"class Hail(SpellCard):
    def __init__(self):
        super().__init__("Hail", 2, CHARACTER_CLASS.MAGE, CARD_RARITY.COMMON)

    def use(self, player, game):
        super().use(player, game)
        targets = [player.opponent.hero] + player.opponent.minions
        game.random_choice(targets).damage(player.effective_spell_damage(4), self)
"#;

fn card(fields: &Value) -> Card {
    card::read_rows(fields.to_string().as_bytes()).next().unwrap().card.unwrap()
}

fn heron() -> Card {
    let text =
        "<b>Taunt</b>\nBattlecry: Deal 3 damage to an enemy minion. Deathrattle: Draw 2 cards.";
    card(
        &json!({"name": "Ash Heron", "type": "minion", "cost": 4, "attack": 2, "health": 5, "text": text}),
    )
}

fn hail() -> Card {
    let text = "Deal $4 damage to a random enemy.";
    card(&json!({"name": "Hail", "type": "spell", "class": "mage", "cost": 2, "text": text}))
}

fn check(unit: &mut TestUnit, card: &Card, program: &str, reference: Option<&str>) -> Report {
    let (program, reference) = (program.to_owned(), reference.map(str::to_owned));
    let request = TestRequest { card: card.clone(), program, reference, seed: 0 };
    unit.check(&request).unwrap_or_else(|error| panic!("{}: {error}", card.name))
}

/// Each row is an edit of the heron, the failure it gives, and the start of the fragment.
fn assert_failures(reference: Option<&str>, rows: &[[&str; 4]]) {
    let mut unit = TestUnit::new(&[]).unwrap();
    assert!(check(&mut unit, &heron(), HERON, reference).verdict.is_faultless());
    for &[old, new, message, fragment] in rows {
        let program = HERON.replace(old, new);
        let failure = check(&mut unit, &heron(), &program, reference).failure.expect(new);
        assert_eq!(failure.to_string(), message);
        assert!(failure.fragment.starts_with(fragment), "{failure}: {}", failure.fragment);
        let span = failure.span.unwrap();
        assert_eq!(program[span.start..span.end], failure.fragment);
    }
}

#[test]
#[rustfmt::skip]
fn a_difference_from_the_reference_is_told_and_located() {
    assert_failures(Some(HERON), &[
        ["\", 4,", "\", 3,", "AssertionError: cost is 3, expected 4", "3"],
        ["Ash Heron", "Ash Egret", "AssertionError: name is \"Ash Egret\", expected \"Ash Heron\"", "\"Ash Egret"],
        ["ALL", "MAGE", "AssertionError: class is MAGE, expected ALL", "CHARACTER_CLASS.MAGE"],
        ["RARE,", "RARE, minion_type=MINION_TYPE.BEAST,", "AssertionError: tribe is BEAST, expected NONE", "minion_type="],
        ["Minion(2", "Minion(1", "AssertionError: attack is 1, expected 2", "Minion(1"],
        ["RARE", "EPIC", "AssertionError: rarity is EPIC, expected RARE", "CARD_RARITY.EPIC"],
        ["Damage(3)", "Damage(2)", "AssertionError: after playing it: enemy minion health changes by -2, expected -3", "battlecry="],
        ["EnemyPlayer", "BothPlayer", "AssertionError: after playing it: friendly minion targetable is true, expected false", "battlecry="],
        ["Draw(2)", "Draw()", "AssertionError: after it dies: friendly hand size changes by 1, expected 2", "deathrattle="],
        ["Draw(2)", "Drew(2)", "NameError: name 'Drew' is not defined", "Drew"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_difference_from_the_card_is_told_and_located() {
    assert_failures(None, &[
        ["Minion(2, 5", "Minion(2, 6", "AssertionError: health is 6, expected 5", "Minion(2, 6"],
        ["\", 4,", "\", 3,", "AssertionError: cost is 3, expected 4", "3"],
    ]);
}

#[test]
fn with_neither_reference_nor_example_the_api_is_unsure() {
    let mut unit = TestUnit::new(&[]).unwrap();
    for program in [HERON, &HERON.replace("Draw(2)", "Draw(5)")] {
        let report = check(&mut unit, &heron(), program, None);
        assert_eq!((report.verdict, report.failure, report.battles), (Verdict::Unsure, None, 16));
        assert!(report.doubt.unwrap().contains("no example or reference"));
    }
}

#[test]
fn an_effect_that_fires_when_it_must_not_fails() {
    let with = |event: &str| {
        let effect = format!("effects=[Effect({event}, ActionTag(Heal(1), HeroSelector()))]");
        HERON.replace("taunt=True", &effect)
    };
    let mut unit = TestUnit::new(&[]).unwrap();
    for (right, eager, occasion) in [
        ("TurnEnded()", "TurnEnded(player=BothPlayer())", "after enemy turn ends"),
        ("MinionSummoned(IsType(MINION_TYPE.MECH))", "MinionSummoned()", "after "),
    ] {
        let failure = check(&mut unit, &heron(), &with(eager), Some(&with(right))).failure.unwrap();
        assert!(failure.message.starts_with(occasion), "{failure}");
        assert!(failure.message.ends_with("hero health changes by 1, expected 0"), "{failure}");
    }
}

#[test]
fn every_kind_of_test_info_comes_out_at_its_line() {
    let mut unit = TestUnit::new(&[]).unwrap();
    for (line, error_type, in_battle) in [
        ("player.draw(", "SyntaxError", false),
        ("  player.draw()", "IndentationError", false),
        ("if player:\n        pass", "IndentationError", false),
        ("if player:\n            pass\n          pass", "IndentationError", false),
        ("plyer.draw()", "NameError", true),
        ("player.draw(1, 2, 3)", "TypeError", true),
        ("player.hero.fly()", "AttributeError", true),
        ("assert not player, 'no'", "AssertionError", true),
        ("1 // 0", "ZeroDivisionError", true),
        ("player.minions[9]", "IndexError", true),
        ("while True: pass", "TimeoutError", true),
        ("again = lambda: again(); again()", "RecursionError", true),
    ] {
        for reference in [None, Some(HAIL)] {
            let program = format!("{HAIL}        {line}\n");
            let failure = check(&mut unit, &hail(), &program, reference).failure.expect(line);
            assert_eq!(failure.error_type, error_type, "{line}: {failure}");
            // A bracket left open is noticed only at the end of the file.
            assert!(failure.span.is_none_or(|span| span.start >= HAIL.len()), "{line}");
            assert!(failure.span.is_some() || error_type == "SyntaxError", "{line}");
            assert_eq!(failure.battle.is_some(), in_battle, "{line}");
            if let Some(last) = failure.battle.as_ref().and_then(|battle| battle.steps.last()) {
                assert_eq!((last.action.to_string().as_str(), &last.state), ("play this", &None));
            }
        }
    }
}

#[test]
fn a_failure_carries_its_battle_and_nothing_of_the_references_source() {
    let reference = format!("# a private remark\n{HERON}");
    let wrong = HERON.replace("Draw(2)", "Draw()");
    let report = check(&mut TestUnit::new(&[]).unwrap(), &heron(), &wrong, Some(&reference));
    let text = serde_json::to_string(&report).unwrap();
    assert!(!text.contains("private") && !text.contains("Draw(2)"));
    assert_eq!(serde_json::from_str::<Report>(&text).unwrap(), report);

    let battle = report.failure.unwrap().battle.unwrap();
    assert_eq!(battle.origin, Origin::Battle(report.battles as usize + 1));
    assert_eq!(
        battle.opening.state.unwrap().friendly.deck,
        battle.opening.friendly.deck.len() as i64
    );
    let moves: Vec<String> = battle.steps.iter().map(|step| step.action.to_string()).collect();
    assert!(moves.iter().any(|text| text.starts_with("play this at enemy minion ")), "{moves:?}");
    let (actual, expected) = (battle.steps.last().unwrap().state.as_ref(), battle.expected);
    assert_eq!(actual.unwrap().friendly.hand.len() + 1, expected.unwrap().friendly.hand.len());
}

#[test]
fn a_failure_stored_without_a_battle_still_loads() {
    let stored = json!({"error_type": "NameError", "message": "no", "fragment": "", "span": null,
        "expected": null, "actual": null});
    let failure: Failure = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(serde_json::to_value(failure).unwrap(), stored);
}

#[test]
fn a_replay_can_be_made_into_an_example() {
    let wrong = HERON.replace("Damage(3)", "Damage(2)");
    let mut unit = TestUnit::new(&[]).unwrap();
    let failure = check(&mut unit, &heron(), &wrong, Some(HERON)).failure.unwrap();
    let battle = failure.battle.unwrap();
    assert_eq!(battle.opening.state.unwrap().turn, Side::Friendly);
    let moves = battle.steps.iter().map(|step| step.action.to_string());
    let moves: Vec<String> = moves.collect();
    let minions = battle.expected.unwrap().enemy.minions.into_iter();
    let minions: Vec<String> = minions.map(|m| format!("{}/{}", m.attack, m.health)).collect();
    let card = with_example(&json!({"moves": moves, "expect": {"enemy": {"minions": minions}}}));
    assert_eq!(check(&mut unit, &card, HERON, None).verdict, Verdict::PassesExamples);
    let again = check(&mut unit, &card, &wrong, Some(&wrong)).failure.unwrap();
    assert_eq!(again.message, failure.message);
}

fn with_example(example: &Value) -> Card {
    Card { examples: vec![serde_json::from_value(example.clone()).unwrap()], ..heron() }
}

#[test]
#[rustfmt::skip]
fn a_failed_example_is_worded_as_a_battle_is() {
    let mut unit = TestUnit::new(&[]).unwrap();
    let given = json!({"friendly": {"mana": 5, "hand": 1},
        "enemy": {"minions": ["4/5 Deathrattle", "1/1 Stealth Frozen Immune"], "secrets": 1, "weapon": "3/2"}});
    let play = "play this at enemy minion 1";
    for (moves, expect, message) in [
        (json!([play]), json!({"enemy": {"minions": ["4/1", "any"]}}), "after playing it: enemy minion health changes by -3, expected -4"),
        (json!([play, "end turn"]), json!({"enemy": {"minions": ["4/1", "any"]}}), "after playing it: enemy minion health changes by -3, expected -4"),
        (json!([play]), json!({"enemy": {"minions": 1}}), "after playing it: enemy minion count changes by 0, expected -1"),
        (json!([play]), json!({"enemy": {"minions": ["any", "no Frozen"]}}), "after playing it: enemy minion frozen is true, expected false"),
        (json!([play]), json!({"friendly": {"minions": "this no Taunt"}}), "after playing it: this minion taunt is true, expected false"),
        (json!([play, "deal 9 to this"]), json!({"friendly": {"hand": 4}}), "after it dies: friendly hand size changes by 2, expected 3"),
        (json!([play, "end turn", "attack this with enemy hero"]), json!({"enemy": {"weapon": "3/2"}}), "after enemy hero attacks: enemy weapon durability changes by -1, expected 0"),
        (json!([play, "end turn"]), json!({"cannot": "attack this with enemy minion 1"}), "after enemy minion attacks: friendly minion targetable is true, expected false"),
        (json!([play, "attack enemy hero with this"]), json!({"enemy": {"health": 28}}), "after playing it: this minion can attack is false, expected true"),
        (json!([play, play]), json!({"enemy": {"health": 30}}), "after your hand grows: this card playable is false, expected true"),
        (json!(["play this at enemy minion 2"]), json!({"enemy": {"health": 30}}), "after playing it: enemy minion targetable is false, expected true"),
        (json!(["play this at enemy minion 3"]), json!({"enemy": {"health": 30}}), "before playing it: enemy minion count is 2, expected 3"),
        (json!(["add 1/1 to enemy minions", "play this"]), json!({"enemy": {"health": 30}}), "after playing it: target count is 1, expected 0"),
        (json!([format!("{play} option 1")]), json!({"enemy": {"health": 30}}), "after playing it: option count is 0, expected 2"),
    ] {
        let card = with_example(&json!({"given": given, "moves": moves, "expect": expect}));
        let failure = check(&mut unit, &card, HERON, None).failure.expect(message);
        assert_eq!(failure.to_string(), format!("AssertionError: {message}"));
        assert_eq!(failure.battle.unwrap().origin, Origin::Example(1));
    }
}

#[test]
fn an_example_holds_whatever_the_dice_unless_it_is_random() {
    let mut unit = TestUnit::new(&[]).unwrap();
    let mut verdict = |random, health| {
        let example = json!({"random": random, "given": {"enemy": {"minions": 3}},
            "moves": "play this", "expect": {"enemy": {"health": health}}});
        let card = Card { examples: with_example(&example).examples, ..hail() };
        check(&mut unit, &card, HAIL, Some(HAIL)).verdict
    };
    let verdicts = [verdict(false, 30), verdict(true, 26), verdict(true, 25)];
    assert_eq!(verdicts, [Verdict::Fails, Verdict::MatchesReference, Verdict::Fails]);
}

#[test]
fn other_logic_with_the_same_behaviour_matches() {
    let reordered = HAIL
        .replace(
            "[player.opponent.hero] + player.opponent.minions",
            "game.other_player.minions[::-1] + [game.other_player.hero]",
        )
        .replace("targets", "foes")
        .replace("COMMON)", "COMMON, False)");
    let report = check(&mut TestUnit::new(&[]).unwrap(), &hail(), &reordered, Some(HAIL));
    assert_eq!((report.failure, report.verdict), (None, Verdict::MatchesReference));
}

#[test]
fn a_report_does_not_depend_on_earlier_tests() {
    let wrong = HAIL.replace("player.effective_spell_damage(4)", "4");
    let mut unit = TestUnit::new(&[]).unwrap();
    let first = check(&mut unit, &hail(), &wrong, Some(HAIL));
    assert_eq!(first.verdict, Verdict::Fails);
    assert_eq!(check(&mut unit, &hail(), &wrong, Some(HAIL)), first);
    check(&mut unit, &heron(), HERON, Some(HERON));
    assert_eq!(check(&mut unit, &hail(), &wrong, Some(HAIL)), first);
}

#[test]
fn a_broken_reference_is_an_error_and_not_a_verdict() {
    let reference = Some(HAIL.replace("targets)", "tragets)"));
    let request = TestRequest { card: hail(), program: HAIL.into(), reference, seed: 0 };
    assert!(matches!(TestUnit::new(&[]).unwrap().check(&request), Err(Error::Reference(_))));
}
