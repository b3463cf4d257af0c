//! What the checks without a reference make of a text's wording.

use repair::TestRequest;
use serde_json::{Value, json};
use wasm_tester::TestUnit;

fn message(unit: &mut TestUnit, card: &Value, program: &str) -> Option<String> {
    let card = card::read_rows(card.to_string().as_bytes()).next().unwrap().card.unwrap();
    let request = TestRequest { card, program: program.to_owned(), reference: None, seed: 0 };
    unit.check(&request).unwrap().failure.map(|failure| failure.message)
}

/// A 2/5 minion, with more arguments for its card and for its body.
fn minion(text: &str, card: &str, body: &str) -> (Value, String) {
    let program = format!(
        r#"class Moth(MinionCard):
    def __init__(self):
        super().__init__("Moth", 1, CHARACTER_CLASS.ALL, CARD_RARITY.COMMON, False)

    def create_minion(self, player):
        return Minion(3, 4, stealth=True)

class AshHeron(MinionCard):
    def __init__(self):
        super().__init__("Ash Heron", 4, CHARACTER_CLASS.ALL, CARD_RARITY.RARE, {card})

    def create_minion(self, player):
        return Minion(2, 5, {body})
"#
    );
    let start = if text.contains("Moth") { 0 } else { program.find("class AshHeron").unwrap() };
    let card = json!({"name": "Ash Heron", "type": "minion", "cost": 4, "attack": 2, "health": 5, "text": text});
    (card, program[start..].to_owned())
}

/// The program passes, and each edit of it gives its message.
fn assert_edits((card, right): (Value, String), edits: &[[&str; 3]]) {
    let mut unit = TestUnit::new(&[]).unwrap();
    assert_eq!(message(&mut unit, &card, &right), None);
    for [old, new, expected] in edits {
        let told = message(&mut unit, &card, &right.replace(old, new));
        assert_eq!(told.as_deref(), Some(*expected), "{new}");
    }
}

#[test]
#[rustfmt::skip]
fn a_wrong_target_is_told() {
    let battlecry = "battlecry=Battlecry(Damage(3), CharacterSelector(players=EnemyPlayer(), picker=RandomPicker()))";
    assert_edits(minion("bc: 3 dmg to a random enemy", battlecry, ""), &[
        ["CharacterSelector", "MinionSelector", "damage target is random enemy minion, expected random enemy character"],
        ["EnemyPlayer", "BothPlayer", "damage target is random character, expected random enemy character"],
        ["EnemyPlayer", "FriendlyPlayer", "the text says enemy, but the program does not"],
        ["RandomPicker", "UserPicker", "the text says random, but the program does not"],
    ]);
}

#[test]
#[rustfmt::skip]
fn plain_code_is_watched_as_tags_are() {
    let card = json!({"name": "Hail", "type": "spell", "class": "mage", "cost": 2, "text": "Freeze a minion. Your opponent draws a card."});
    let program = r#"class Hail(SpellCard):
    def __init__(self):
        super().__init__("Hail", 2, CHARACTER_CLASS.MAGE, CARD_RARITY.COMMON, target_func=hearthbreaker.targeting.find_minion_spell_target)

    def use(self, player, game):
        super().use(player, game)
        self.target.add_buff(Buff(Frozen()))
        game.other_player.draw()
"#;
    assert_edits((card, program.to_owned()), &[
        ["find_minion", "find_enemy_minion", "freeze target is chosen enemy minion, expected chosen minion"],
        ["find_minion", "find", "freeze target is chosen character, expected chosen minion"],
        ["draw()", "opponent.draw()", "draw target is friendly player, expected enemy player"],
        ["draw()", "draw(); player.hero.increase_armor(1)", "the program has armor, but the text does not"],
        ["self.target.add_buff(Buff(Frozen()))", "pass", "the text says freeze, but the program does not"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_wrong_trigger_condition_or_amount_is_told() {
    let text = "At the end of your turn, if you have a Mech, gain +2/+3.";
    let condition = ", GreaterThan(Count(MinionSelector(IsType(MINION_TYPE.MECH))), value=0)";
    let effects = format!("effects=[Effect(TurnEnded(), ActionTag(Give([Buff(ChangeAttack(2)), Buff(ChangeHealth(3))]), SelfSelector(){condition}))]");
    assert_edits(minion(text, "", &effects), &[
        ["TurnEnded()", "TurnEnded(player=BothPlayer())", "TurnEnded player is both, expected friendly"],
        [condition, "", "the text says a condition, but the program does not"],
        ["MECH", "BEAST", "the text says mech, but the program does not"],
        ["Attack(2)), Buff(ChangeHealth(3", "Attack(3)), Buff(ChangeHealth(2", "attack bonus is 3, expected 2"],
    ]);
    let effects = "effects=[Effect(TurnEnded(), ActionTag(Kill(), MinionSelector(AttackGreaterThan(4), EnemyPlayer())))]";
    assert_edits(minion("end of ur turn: kill all enemy minions with 5+ attack", "", effects), &[
        ["TurnEnded", "TurnStarted", "trigger is TurnStarted, expected TurnEnded"],
        ["Than(4)", "Than(5)", "limit is 6, expected 5"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_wrong_token_is_told() {
    let deathrattle = "deathrattle=Deathrattle(Summon(Moth()), PlayerSelector())";
    assert_edits(minion("Deathrattle: Summon a 3/4 Moth with Stealth.", "", deathrattle), &[
        ["Minion(3, 4", "Minion(4, 3", "token is 4/3, expected 3/4"],
        ["stealth=True", "stealth=True, charge=True", "the program has charge, but the text does not"],
    ]);
}

#[test]
fn an_unknown_word_may_mean_anything() {
    let battlecry = "battlecry=(Battlecry(Draw(), PlayerSelector()), Battlecry(IncreaseArmor(), HeroSelector()))";
    let mut unit = TestUnit::new(&[]).unwrap();
    for (text, passes) in
        [("Battlecry: Draw a card.", false), ("Battlecry: Draw a card and toughen up.", true)]
    {
        let (card, program) = minion(text, battlecry, "");
        assert_eq!(message(&mut unit, &card, &program).is_none(), passes, "{text}");
    }
}

#[test]
fn any_text_is_read_without_a_panic() {
    let mut unit = TestUnit::new(&[]).unwrap();
    for text in [
        "",
        "1/",
        "/ + - \"",
        "2/2",
        "+1/+",
        "give",
        "draw 2",
        "summon a 1/1",
        "İ ½ ٣/٣ 🙂",
        "((",
        "99999999999/1 Zoë",
    ] {
        let (card, program) = minion(text, "", "");
        let told = message(&mut unit, &card, &program);
        assert!(told.is_none_or(|told| told.starts_with("the ")), "{text}");
    }
}

#[test]
fn every_reference_of_the_tuning_cards_passes() {
    let mut unit = TestUnit::new(&[]).unwrap();
    let rejected = include_str!("../../bench/cards/tuning.jsonl").lines().filter_map(|line| {
        let row: Value = serde_json::from_str(line).unwrap();
        let told = message(&mut unit, &row["card"], row["reference"].as_str().unwrap())?;
        Some(format!("{}: {told}", row["card"]["text"]))
    });
    assert_eq!(rejected.collect::<Vec<_>>(), [""; 0]);
}
