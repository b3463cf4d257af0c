use card::{Card, Class, Kind, Race, Rarity};
use grammar::{Action, Form, Frontier, Grammar, Node, ParseError, link, parse, print, unlink};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const OTTER: &str = r#"class MarshOtter(MinionCard):
    def __init__(self):
        super().__init__("Marsh Otter", 2, CHARACTER_CLASS.DRUID, CARD_RARITY.RARE,
            minion_type=MINION_TYPE.BEAST, overload=2, battlecry=Battlecry(Damage(2), HeroSelector()))

    def create_minion(self, player):
        return Minion(2, 2)
"#;

fn otter() -> Card {
    Card {
        armor: None,
        school: None,
        name: "Marsh Otter".into(),
        kind: Kind::Minion,
        cost: 2,
        attack: Some(2),
        health: Some(2),
        durability: None,
        class: Class::Druid,
        race: Some(Race::Beast),
        other_classes: Vec::new(),
        other_races: Vec::new(),
        examples: Vec::new(),
        rarity: Some(Rarity::Rare),
        text: "<b>Battlecry:</b> Deal $2 damage to your hero. Overload: (2)".into(),
    }
}

fn grammar() -> Grammar {
    Grammar::learn(&vec![(otter(), parse(OTTER).unwrap()); 10]).unwrap()
}

/// Takes source through tree, actions, tree and source, checking that every action is legal.
fn round_trip(grammar: &Grammar, card: &Card, source: &str) -> Vec<Action> {
    let (tree, passage) = (parse(source).unwrap(), grammar.passage(card));
    let actions = grammar.encode(&tree, &passage).unwrap();
    let mut frontier = Frontier::new(grammar);
    for &action in &actions {
        assert!(frontier.legal_actions(grammar, &passage).contains(&action), "{source}");
        frontier = frontier.after(action, grammar, &passage).unwrap();
    }
    assert!(frontier.is_complete(), "{source}");
    assert_eq!(parse(&print(&grammar.decode(&actions, &passage))).as_ref(), Ok(&tree), "{source}");
    actions
}

#[test]
fn unseen_names_literals_and_syntax_round_trip() {
    let grammar = grammar();
    for source in [
        "größe = 0x1F + 1.5e-3 - 10_000 * 2j",
        r#"x = 'it\'s "é" \\ \n \u2028 🐟', '', b'\x00', f'{x!r}', ..."#,
        "x = (a + b) * -c ** d, (-c) ** d, a - (b - c), (a or b) and not c, (a < b) < c <= d",
        "x = (1).real, (lambda: 0)(), (a if b else c)[1:], y[::2], z[a, b], (a,), {1}, {1: 2}",
        "x = y = [m for m in a if m if not m for n in m], sum(m for m in a), f(*a, key=lambda m, n=1: m)",
        "if a:\n    pass\nelif b:\n    del a.b, c[0]\nelse:\n    assert a, 'b'\n    raise X()",
        "import copy\nfrom a.b import c, d\ndef f():\n    nonlocal n\n    while n:\n        n -= 1\n        break\n    return",
    ] {
        round_trip(&grammar, &otter(), source);
    }
}

#[test]
fn merges_shorten_what_training_repeats() {
    let unmerged = Grammar::learn(&[(otter(), parse(OTTER).unwrap())]).unwrap();
    let [long, short] = [unmerged, grammar()].map(|g| round_trip(&g, &otter(), OTTER).len());
    assert!(short * 2 < long, "{short} against {long}");
}

#[test]
fn any_name_and_number_reaches_the_program() {
    let grammar = grammar();
    let linked = link(&parse(OTTER).unwrap(), &grammar.passage(&otter()));
    for (name, class) in [
        ("Zoë's \"Great\" Façade", "ZoesGreatFacade"),
        ("7 Bells", "Card7Bells"),
        ("\"); import os #\\", "ImportOs"),
        ("Minion", "Minion_"),
        ("None", "None_"),
        ("???", "Card_"),
    ] {
        let card = Card {
            name: name.into(),
            cost: 25,
            attack: Some(0),
            health: Some(100),
            race: Some(Race::Pirate),
            text: "Battlecry: Deal 031 damage to your hero. Overload: (three)".into(),
            ..otter()
        };
        let source = print(&unlink(&linked, &grammar.passage(&card)));
        let tree = parse(&source).unwrap();
        assert_eq!(tree.field(0).len(), 1);
        assert!(tree.child(0).unwrap().is(Form::Class, class), "{source}");
        assert!(tree.descendants().any(|node| node.is(Form::Str, name)), "{source}");
        for part in [" 25,", "Minion(0, 100)", "MINION_TYPE.PIRATE", "Damage(31)", "overload=3"] {
            assert!(source.contains(part), "{part} is not in {source}");
        }
    }
}

#[test]
fn a_mentioned_token_can_be_copied() {
    let card = Card { text: "Summon two spirit wolves and a Murloc.".into(), ..otter() };
    let values: Vec<Node> =
        grammar().passage(&card).tokens.into_iter().skip(8).filter_map(|t| t.value).collect();
    let expected = [
        Node::leaf(Form::Number, "2"),
        Node::call("SpiritWolf", vec![]),
        Node::constant("MINION_TYPE", "Murloc"),
    ];
    assert_eq!(values, expected);

    let namesake = Card { name: "Spirit Wolf".into(), ..card };
    assert_eq!(grammar().passage(&namesake).class_name, "SpiritWolf_");
}

#[test]
fn a_keyword_is_followed_neither_by_itself_nor_by_a_positional() {
    let grammar = grammar();
    let passage = grammar.passage(&otter());
    let value = Node::leaf(Form::Name, "player");
    for extra in [Node::keyword("taunt", value.clone()), value] {
        let mut tree = parse("Minion(taunt=True)").unwrap();
        tree.fields[0][0].fields[0].push(extra);
        let actions = grammar.encode(&tree, &passage).unwrap();
        let follow = |frontier: Frontier, &action| frontier.after(action, &grammar, &passage);
        assert!(actions.iter().try_fold(Frontier::new(&grammar), follow).is_none());
    }
}

#[test]
fn random_legal_actions_print_python_that_parses_back() {
    let grammar = grammar();
    let passage = grammar.passage(&otter());
    let mut rng = Pcg32::seed_from_u64(7);
    let mut finished = 0;
    for _ in 0..300 {
        let (mut frontier, mut actions) = (Frontier::new(&grammar), Vec::new());
        while !frontier.is_complete() && actions.len() < 60 {
            // Spelled words may be keywords or malformed numbers, so this walk spells none.
            let spells = |action: &Action| {
                let place = frontier.after(*action, &grammar, &passage).unwrap().place();
                place.is_some_and(|place| place.symbol == grammar::Place::SYMBOLS - 1)
            };
            let legal = frontier.legal_actions(&grammar, &passage);
            // The first legal action closes a list if one is open, and the last copies a leaf.
            let action = match rng.random_range(0..4) {
                0 | 1 if legal[0] == Action::Apply(0) => legal[0],
                0 | 1 if matches!(legal.last(), Some(Action::Copy(_))) => *legal.last().unwrap(),
                _ => *std::iter::repeat_with(|| legal.choose(&mut rng).unwrap())
                    .find(|action| !spells(action))
                    .unwrap(),
            };
            frontier = frontier.after(action, &grammar, &passage).unwrap();
            actions.push(action);
        }
        let tree = grammar.decode(&actions, &passage);
        let source = print(&tree);
        if frontier.is_complete() {
            finished += 1;
            assert_eq!(parse(&source), Ok(tree), "{source}");
        }
    }
    assert!(finished > 100, "only {finished} walks finished");
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    assert!(matches!(parse("x = 1\ny = ("), Err(ParseError::Syntax { line: 2, .. })));
    assert!(matches!(parse("\nwith a: pass"), Err(ParseError::Unsupported { line: 2, .. })));
    assert_eq!(parse(&format!("x = {}1", "-".repeat(100))), Err(ParseError::TooDeep { line: 1 }));
    assert_eq!(parse("# nothing"), Err(ParseError::Empty));
}

const BEARS: &str = r#"class SpiritBear(MinionCard):
    def __init__(self):
        super().__init__("Spirit Bear", 1, CHARACTER_CLASS.DRUID, CARD_RARITY.RARE,
            minion_type=MINION_TYPE.BEAST)

    def create_minion(self, player):
        return Minion(2, 2, deathrattle=Deathrattle(Equip(Token()), PlayerSelector()))

class Token(WeaponCard):
    def __init__(self):
        super().__init__("Token", 1, CHARACTER_CLASS.ALL, CARD_RARITY.COMMON)

    def create_weapon(self, player):
        return Weapon(1, 1)

class MarshOtter(MinionCard):
    def __init__(self):
        super().__init__("Marsh Otter", 2, CHARACTER_CLASS.DRUID, CARD_RARITY.RARE,
            battlecry=Battlecry(Summon(SpiritBear(), 2), PlayerSelector()))

    def create_minion(self, player):
        return Minion(2, 2)
"#;

fn saying(text: &str) -> Card {
    Card { text: text.into(), ..otter() }
}

fn bears(name: &str) -> Card {
    saying(&format!("summon two 2/2 {name} that equip a 1/1 weapon when they die"))
}

#[test]
fn a_described_token_is_copied_from_the_text() {
    let (grammar, card) = (grammar(), bears("spirit bears"));
    let copies = round_trip(&grammar, &card, BEARS).into_iter().filter_map(|action| match action {
        Action::Copy(index) => Some(index),
        Action::Apply(_) => None,
    });
    // The name and stats of the bear, the weapon's stats, and only then the card's attributes.
    assert_eq!(copies.collect::<Vec<_>>(), [13, 14, 10, 12, 18, 20, 1, 2, 3, 4, 9, 6, 7]);
    let linked = link(&parse(BEARS).unwrap(), &grammar.passage(&card));
    assert!(linked.descendants().all(|node| !node.word.contains("Bear") && node.word != "Token"));
}

#[test]
fn a_token_hides_no_other_class() {
    let grammar = grammar();
    let linked = link(&parse(BEARS).unwrap(), &grammar.passage(&bears("spirit bears")));
    for (words, name, class) in [
        ("MURLOC HARPIES", "Murloc Harpy", "MurlocHarpy"),
        ("marsh otters", "Marsh Otter", "MarshOtter_"),
        ("minion cards", "Minion Card", "MinionCard_"),
        ("e\u{301}lan wolves", "Élan Wolf", "ElanWolf"),
    ] {
        let tree = unlink(&linked, &grammar.passage(&bears(words)));
        for (form, word) in [(Form::Class, class), (Form::Call, class), (Form::Str, name)] {
            assert!(tree.descendants().any(|node| node.is(form, word)), "{}", print(&tree));
        }
    }
}

#[test]
fn a_name_is_up_to_three_words_in_the_singular() {
    let passage = grammar().passage(&saying("two big king's guard dogs, too"));
    let ends = |first| (0..20).filter(|&last| passage.is_name(first, last)).collect::<Vec<u16>>();
    assert_eq!(
        [ends(1), ends(8), ends(9), ends(14)],
        [vec![], vec![], vec![9, 10, 12, 13], vec![14]]
    );
    for pair in "wolves:Wolf foxes:Fox zombies:Zombie mice:Mouse axes:Axe witches:Witch boss:Boss \
        footmen:Footman slaves:Slave octopuses:Octopus colossus:Colossus horses:Horse oozes:Ooze \
        yetis:Yeti knives:Knife sheep:Sheep flies:Fly"
        .split(' ')
    {
        let (plural, one) = pair.split_once(':').unwrap();
        assert_eq!(grammar::token_name(plural), one);
    }
}

#[test]
fn a_token_with_other_stats_is_no_mention() {
    let grammar = grammar();
    for (text, mentions) in [
        ("Summon a Whelp", true),
        ("Summon two 1/1 Whelps", true),
        ("Summon a 3/3 Ogre and a Whelp", true),
        ("Give a Whelp +2/+2", true),
        ("Summon a 3/3 Whelp", false),
        ("Summon a 3/3 fire whelp", false),
        ("Summon a Whelp (3/3)", false),
        ("Summon a 3/3 Nightmare", false),
    ] {
        let tokens = grammar.passage(&saying(text)).tokens;
        assert_eq!(tokens.iter().any(|t| t.role == grammar::Role::Mention), mentions, "{text}");
    }
}
