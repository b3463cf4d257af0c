//! Programs of our own, run without the benchmark.

use python_host::{
    CardKind, HEROES, Host, Keyword, Move, Raised, SUBJECT, SeededDriver, Setup, State,
};

fn minion(card_arguments: &str, minion_arguments: &str) -> String {
    format!(
        r#"class Tinker(MinionCard):
    def __init__(self):
        super().__init__("Tïnker", 3, CHARACTER_CLASS.ALL, CARD_RARITY.RARE{card_arguments})

    def create_minion(self, player):
        return Minion(2, 4{minion_arguments})
"#
    )
}

fn spell(body: &str) -> String {
    format!(
        r#"class Gust(SpellCard):
    def __init__(self):
        super().__init__("Gust", 1, CHARACTER_CLASS.MAGE, CARD_RARITY.COMMON)

    def use(self, player, game):
        super().use(player, game)
        {}
"#,
        body.replace('\n', "\n        ")
    )
}

/// Plays the card beside a 2/3 and against a 4/5 and a 1/1, then makes the further moves.
fn play(host: &Host, source: &str, then: &[Move]) -> Result<State, Raised> {
    let names = |names: &[&str]| names.iter().map(|name| name.to_string()).collect::<Vec<_>>();
    let deck = names(&["Marsh Otter", "Spark", "Hush"]);
    let setup =
        Setup { heroes: [HEROES[0], HEROES[1]].map(String::from), decks: [deck.clone(), deck] };
    let mut battle = host.battle(Some(&host.load(source)?), &setup, SeededDriver::shared(7))?;
    let opening = [
        Move::Summon { side: 0, cards: names(&["Marsh Otter"]) },
        Move::Summon { side: 1, cards: names(&["Hill Drover", "Dust Mote"]) },
        Move::Give { side: 0, cards: names(&[SUBJECT]) },
        Move::Mana { side: 0, mana: 10, max: 10 },
        Move::Play { index: 0 },
    ];
    opening.iter().chain(then).try_for_each(|step| battle.apply(step))?;
    battle.observe()
}

/// The exception's type, and the text that it blames.
fn failure(host: &Host, source: &str, then: &[Move]) -> (String, String) {
    let raised = play(host, source, then).expect_err(source);
    let blamed = raised.span.map(|span| source[span.start..span.end].to_owned());
    (raised.error_type, blamed.unwrap_or_default())
}

#[test]
fn facts_are_read_from_the_card_and_its_minion() {
    let host = Host::new(&[]);
    let source =
        minion(", minion_type=MINION_TYPE.MECH, overload=2", ", taunt=True, spell_damage=1");
    let facts = host.facts(&host.load(&source).unwrap()).unwrap();
    assert_eq!(
        (&*facts.class_name, &*facts.name, facts.kind),
        ("Tinker", "Tïnker", CardKind::Minion)
    );
    assert_eq!((facts.class, facts.rarity, facts.tribe), ("ALL", "RARE", "MECH"));
    assert_eq!((facts.cost, facts.overload, facts.attack, facts.health), (3, 2, Some(2), Some(4)));
    assert_eq!((facts.keywords, facts.spell_damage), (vec![Keyword::Taunt], 1));
}

#[test]
fn tags_summon_tokens_and_fire_on_events() {
    let source = minion(
        ", battlecry=Battlecry(Summon(Whelp(), 2), PlayerSelector())",
        ", effects=[Effect(TurnEnded(), ActionTag(Damage(Count(MinionSelector())), HeroSelector(EnemyPlayer())))]",
    );
    let state = play(&Host::new(&[]), &source, &[Move::End]).unwrap();
    let board: Vec<_> = state.sides[0].minions.iter().map(|minion| &*minion.name).collect();
    assert!(board.windows(3).any(|three| three == ["Whelp", "Tïnker", "Whelp"]), "{board:?}");
    assert_eq!(state.sides[1].health, 27);
}

#[test]
fn a_spell_sees_live_lists_and_binds_callbacks() {
    let source = spell(
        "def reward(minion, killer):
    player.hand.append(copy.copy(minion.card))
player.opponent.bind_once('minion_died', reward)
for minion in game.other_player.minions + player.minions[:]:
    minion.damage(player.effective_spell_damage(1), self)
player.hero.increase_armor(len(player.opponent.minions))",
    );
    let state = play(&Host::new(&[]), &source, &[]).unwrap();
    assert_eq!((state.sides[0].armor, state.sides[1].minions.len()), (2, 1));
    assert_eq!(&*state.sides[0].hand[0].name, "Dust Mote");
}

#[test]
fn a_secret_listens_on_the_opponents_turn() {
    let source = r#"class Toll(SecretCard):
    def __init__(self):
        super().__init__("Toll", 2, CHARACTER_CLASS.HUNTER, CARD_RARITY.EPIC)

    def _reveal(self, attacker, target):
        attacker.bounce()
        super().reveal()

    def activate(self, player):
        player.opponent.bind("character_attack", self._reveal)

    def deactivate(self, player):
        player.opponent.unbind("character_attack", self._reveal)
"#;
    let attack = Move::Attack { attacker: "1m0".parse().unwrap() };
    let state = play(&Host::new(&[]), source, &[Move::End, attack.clone(), attack]).unwrap();
    assert_eq!(state.sides[0].secrets, []);
    let hand: Vec<_> = state.sides[1].hand.iter().map(|card| &*card.name).collect();
    assert_eq!(hand, ["Marsh Otter", "Hill Drover"]);
}

#[test]
fn a_library_supplies_names_and_random_cards() {
    let host = Host::new(&[minion("", "").replace("Tinker", "Gear").replace("Tïnker", "Gear")]);
    let source = spell(
        "Gear().summon(player, game, 0)
CardQuery(conditions=[IsRarity(CARD_RARITY.RARE)]).get_card(player, player, self).summon(player, game, 0)",
    );
    let state = play(&host, &source, &[]).unwrap();
    assert!(state.sides[0].minions[..2].iter().all(|minion| &*minion.name == "Gear"));
    assert_eq!(failure(&Host::new(&[]), &source, &[]), ("NameError".into(), "Gear".into()));
}

#[test]
fn every_name_of_the_table_exists() {
    let host = Host::new(&[]);
    let names: Vec<_> = card_api::global_names().collect();
    let cards = card_api::card_names().map(|name| format!("{name}()"));
    let imports =
        card_api::cards().map(|(module, name)| format!("hearthbreaker.cards.{module}.{name}()"));
    let body =
        format!("[{}]\n[{}]", names.join(","), cards.chain(imports).collect::<Vec<_>>().join(","));
    assert_eq!(play(&host, &spell(&body), &[]).err(), None);
    assert!(python_host::PROPS.iter().all(|name| host.card(name).is_ok()));
}

#[test]
fn wrong_calls_raise_and_name_their_place() {
    let host = Host::new(&[]);
    let check = |source: String, error_type: &str, blamed: &str| {
        assert_eq!(
            failure(&host, &source, &[Move::End]),
            (error_type.into(), blamed.into()),
            "{source}"
        );
    };
    check(minion("", ", lifesteal=True"), "TypeError", "Minion(2, 4, lifesteal=True)");
    check(minion(", battlecry=Battlecry(Draw())", ""), "TypeError", "Battlecry(Draw())");
    check(
        minion(", battlecry=Battlecry(Summon(Whelp), PlayerSelector())", ""),
        "AttributeError",
        "Summon(Whelp)",
    );
    for (error_type, tag) in [
        ("AttributeError", "ActionTag(Draw(), HeroSelector())"),
        ("TypeError", "ActionTag(Taunt(), SelfSelector())"),
    ] {
        check(minion("", &format!(", effects=[Effect(TurnEnded(), {tag})]")), error_type, tag);
    }
    check(spell("player.hero.damage(1)"), "TypeError", "player.hero.damage(1)");
    check(spell("self.target.die(self)"), "AttributeError", "self.target.die");
    check(spell("player.minions[0].charge = True"), "AttributeError", "player.minions[0]");
    check(spell("x = (1,"), "SyntaxError", "        x = (1,");
    check("x = 1".into(), "LookupError", "");
}

#[test]
fn endless_programs_fail_and_the_host_goes_on() {
    let host = Host::new(&[]);
    for (body, error_type) in [
        ("while True: pass", "TimeoutError"),
        ("while True:\n    try:\n        while True: pass\n    except: pass", "TimeoutError"),
        ("try:\n    while True: pass\nexcept: pass", "TimeoutError"),
        ("sum(range(10 ** 12))", "TimeoutError"),
        ("[0 for a in range(9999) for b in range(9999)]", "TimeoutError"),
        ("for card in player.minions: player.minions.append(card)", "TimeoutError"),
        ("f = lambda n: n and f(n - 1) + f(n - 1)\nf(50)", "TimeoutError"),
        ("self.use(player, game)", "RecursionError"),
        ("player.bind('x', lambda: player.trigger('x'))\nplayer.trigger('x')", "RecursionError"),
        ("c = IsMinion()\nwhile True: c = Not(c)", "RecursionError"),
        ("while True: Whelp()", "MemoryError"),
        ("player.hero.damage(10 ** 30, self)", "OverflowError"),
        ("1 << 10 ** 9", "OverflowError"),
        ("n = 3\nwhile True: n *= n", "OverflowError"),
        ("n = 9\nn **= 9 ** 9", "OverflowError"),
        ("10 ** 9 * (0,)", "MemoryError"),
        ("while True: [0] * 10 ** 5", "TimeoutError"),
        ("while True: sum(range(10 ** 5))", "TimeoutError"),
    ] {
        assert_eq!(failure(&host, &spell(body), &[]).0, error_type, "{body}");
    }
    let deep = spell(&format!("x = {}1", "-".repeat(5000)));
    assert_eq!(failure(&host, &deep, &[]).0, "SyntaxError");
    assert_eq!(play(&host, &spell("player.draw()"), &[]).unwrap().sides[0].hand.len(), 1);
}

#[test]
fn guarded_operators_keep_their_meaning() {
    let body = "pair = alias = [1]
alias *= 2
n = 3
n **= 2
n <<= 1
assert (pair, n, 'ab' * 2, -1 * [0]) == ([1, 1], 18, 'abab', [])
assert (2 * 3 ** 2 << 1, 2 ** -1, 1.5 * 2, (-1) ** 10 ** 9, 0 << 10 ** 6) == (36, 0.5, 3, 1, 0)";
    let host = Host::new(&[]);
    assert_eq!(play(&host, &spell(body), &[]).err(), None);
    assert_eq!(failure(&host, &spell("None * 2"), &[]), ("TypeError".into(), "None * 2".into()));
}

#[test]
fn a_battle_leaves_nothing_in_its_program() {
    let host = Host::new(&[]);
    let setup =
        Setup { heroes: [HEROES[0], HEROES[1]].map(String::from), decks: Default::default() };
    for source in [
        spell("assert not hasattr(Gust, 'seen')\ntype(self).seen = True"),
        spell("global len\nlen([])\nlen = None"),
        spell("assert not self.seen\nself.seen.append(1)") + "    seen = []",
        spell("assert not seen\nseen.append(1)") + "seen = []",
        spell("assert not seen\nseen.append(1)").replace("game):", "game, seen=[]):"),
    ] {
        let program = host.load(&source).unwrap();
        for _ in 0..2 {
            let mut battle = host.battle(Some(&program), &setup, SeededDriver::shared(0)).unwrap();
            battle.apply(&Move::Give { side: 0, cards: vec![SUBJECT.to_owned()] }).unwrap();
            battle.apply(&Move::Mana { side: 0, mana: 1, max: 1 }).unwrap();
            assert_eq!(battle.apply(&Move::Play { index: 0 }), Ok(()), "{source}");
        }
    }
}

#[test]
fn a_program_reaches_nothing_outside_its_battle() {
    let host = Host::new(&[]);
    let probe = minion(
        ", battlecry=Battlecry(AddCard(CardQuery(source=CARD_SOURCE.LIST, source_list=spare_part_list)), PlayerSelector())",
        "",
    );
    let before = play(&host, &probe, &[]).unwrap();
    for (body, error_type) in [
        ("import os", "ModuleNotFoundError"),
        ("open('notes.txt')", "NameError"),
        ("eval('1')", "NameError"),
        ("self.__class__", "SyntaxError"),
        ("MinionCard.use = None", "AttributeError"),
        ("CARD_SOURCE.LIST = 0", "AttributeError"),
        ("del copy.copy", "AttributeError"),
        ("Whelp.cost = 0", "AttributeError"),
    ] {
        assert_eq!(failure(&host, &spell(body), &[]).0, error_type, "{body}");
    }
    play(&host, &spell("global Minion\nMinion = None\nspare_part_list.clear()"), &[]).unwrap();
    assert_eq!(play(&host, &probe, &[]).unwrap(), before);
}
