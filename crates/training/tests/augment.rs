//! Tidying and recombining, on a handful of cards of our own.

use card::Kind;
use grammar::{Form, print};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use training::benchmark::Row;
use training::{Augmenter, Lesson};

fn lesson(kind: &str, text: &str, header: &str, methods: &str) -> Lesson {
    let stat = (kind == "Minion").then_some(40);
    let card = serde_json::json!({
        "name": "Moss Warden", "type": kind, "cost": 30, "attack": stat, "health": stat,
        "class": "Druid", "rarity": "Rare", "text": text,
    });
    let program = format!(
        "class MossWarden({kind}Card):\n def __init__(self):\n  super().__init__('Moss Warden', 30, \
         CHARACTER_CLASS.DRUID, CARD_RARITY.RARE, {header})\n{methods}"
    );
    Lesson::from_row(&Row { card: serde_json::from_value(card).unwrap(), program }).unwrap()
}

fn minion(text: &str, header: &str, maker: &str) -> Lesson {
    let method = format!(" def create_minion(self, p):\n  return Minion(40, 40, {maker})");
    lesson("Minion", text, header, &method)
}

fn spell(text: &str, header: &str, body: &str) -> Lesson {
    let method = format!(" def use(self, player, game):\n  super().use(player, game)\n  {body}");
    lesson("Spell", text, header, &method)
}

/// The program without white space.
fn source(lesson: &Lesson) -> String {
    print(&lesson.program).split_whitespace().collect()
}

fn cards() -> Vec<Lesson> {
    let chosen = "target_func=hearthbreaker.targeting.find_minion_spell_target";
    let battlecry = |text, tag| minion(text, &format!("battlecry=Battlecry({tag})"), "");
    vec![
        battlecry(
            "Battlecry: Silence a minion.",
            "Silence(), MinionSelector(players=BothPlayer(), picker=UserPicker())",
        ),
        battlecry(
            "Battlecry: Give a friendly minion Stealth.",
            "Give(Stealth()), MinionSelector(picker=UserPicker())",
        ),
        battlecry(
            "Battlecry: Give a random friendly minion +6 Health.",
            "Give(ChangeHealth(6)), MinionSelector(picker=RandomPicker())",
        ),
        battlecry(
            "Battlecry: Destroy all enemy minions.",
            "Kill(), MinionSelector(None, EnemyPlayer())",
        ),
        battlecry(
            "Battlecry: Deal 9 damage to all enemy minions.",
            "Damage(9), MinionSelector(None, EnemyPlayer())",
        ),
        minion(
            "Deathrattle: Deal 6 damage to a random enemy minion.",
            "",
            "deathrattle=Deathrattle(Damage(6), MinionSelector(None, EnemyPlayer(), RandomPicker()))",
        ),
        minion(
            "Inspire: Draw 6 cards.",
            "",
            "effects=[Effect(UsedPower(), ActionTag(Draw(6), PlayerSelector()))]",
        ),
        minion("Taunt", "", "taunt=True"),
        spell("Give a minion +6 Attack.", chosen, "self.target.change_attack(6)"),
        spell(
            "Destroy a minion. Gain 9 Armor.",
            chosen,
            "self.target.die(self)\n  player.hero.increase_armor(9)",
        ),
        spell(
            "Silence all enemy minions.",
            "",
            "for each in game.other_player.minions:\n   each.silence()",
        ),
    ]
}

fn draws(seed: u64, count: usize) -> Vec<Lesson> {
    let augmenter = Augmenter::new(cards()).unwrap();
    let mut rng = Pcg32::seed_from_u64(seed);
    (0..count).map(|_| augmenter.draw(&mut rng)).collect()
}

#[test]
fn parts_of_different_cards_come_together_with_the_right_code() {
    let drawn = draws(1, 4000);
    let cases = [
        (Kind::Minion, "deathrattle: silence", "Deathrattle(Silence(),"),
        (
            Kind::Minion,
            "destroy a random enemy minion.",
            "(players=EnemyPlayer(),picker=RandomPicker())",
        ),
        (Kind::Spell, "destroy all enemy minions.", "each.die(self)"),
        (Kind::Spell, "give a minion stealth", "self.target.add_buff(Buff(Stealth()))"),
    ];
    for (kind, text, code) in cases {
        let says = |l: &&Lesson| l.card.kind == kind && l.card.text.to_lowercase().contains(text);
        let made: Vec<_> = drawn.iter().filter(says).collect();
        assert!(!made.is_empty(), "never made: {text}");
        for lesson in made {
            // Two actions on one target share a list.
            let source = source(lesson).replace("([Silence()", "(Silence()");
            assert!(source.contains(code), "{text}\n{}", print(&lesson.program));
        }
    }
}

#[test]
fn every_number_of_an_effect_is_in_the_text_once() {
    for lesson in draws(2, 1500) {
        let text = &lesson.card.text;
        let numbers = lesson.program.descendants().filter(|node| node.form == Form::Number);
        for number in numbers.filter(|node| !["30", "40"].contains(&node.word.as_str())) {
            let said = text.split(|c: char| !c.is_ascii_digit()).filter(|n| *n == number.word);
            assert_eq!(said.count(), 1, "{text}\n{}", print(&lesson.program));
        }
        assert_eq!(grammar::parse(&print(&lesson.program)), Ok(lesson.program));
    }
}

#[test]
fn the_seed_decides_the_draws() {
    assert_eq!(draws(3, 50), draws(3, 50));
    assert_ne!(draws(3, 50), draws(4, 50));
}

#[test]
fn one_lesson_is_enough_and_none_is_refused() {
    assert!(Augmenter::new(Vec::new()).is_none());
    for card in cards() {
        let augmenter = Augmenter::new(vec![card.clone()]).unwrap();
        let mut rng = Pcg32::seed_from_u64(5);
        assert!((0..40).all(|_| augmenter.draw(&mut rng).card.kind == card.card.kind));
    }
}

#[test]
fn spellings_of_one_behaviour_become_one() {
    let text = "Inspire: Gain +3/+4.";
    let gift = |status| format!("Effect(UsedPower(), [ActionTag(Give({status}), SelfSelector())])");
    let apart = format!("effects=[{}, {}]", gift("ChangeHealth(4)"), gift("Buff(ChangeAttack(3))"));
    let joined = format!("effects=[{}]", gift("[Buff(ChangeAttack(3)), Buff(ChangeHealth(4))]"));
    assert_eq!(minion(text, "", &apart), minion(text, "", &joined));

    let text = "Summon three 1/1 Wisps.";
    let long = "for n in [0, 1, 2]:\n   wisp = Wisp()\n   wisp.summon(game.current_player, player.game, 0)";
    let short = "for i in range(3):\n   Wisp().summon(player, game, 0)";
    assert_eq!(spell(text, "", long), spell(text, "", short));
}

#[test]
fn a_bound_is_written_with_the_number_in_the_text() {
    let tag = "battlecry=Battlecry(Kill(), MinionSelector(AttackGreaterThan(8)))";
    let tidied = |text| source(&minion(text, tag, ""));
    assert!(tidied("Battlecry: Destroy your minions with 9 or more Attack.").contains("Than(9-1)"));
    assert!(tidied("Battlecry: Destroy your minions with over 8 Attack.").contains("Than(8)"));
}

#[test]
fn code_that_may_run_on_another_turn_keeps_its_player() {
    let body = "player.bind('turn_started', lambda p: game.current_player.draw())";
    assert!(source(&spell("Players draw more.", "", body)).contains("game.current_player.draw()"));
}
