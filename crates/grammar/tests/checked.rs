use card::{Card, Class, Kind};
use grammar::{Action, Form, Frontier, Grammar, Node, Passage, parse, print};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const HEADER: &str = r#""Ash Rain", 2, CHARACTER_CLASS.MAGE, CARD_RARITY.RARE"#;

/// Statements that keep to the API.
const RIGHT: &[&str] = &[
    "Give([Buff(ChangeAttack(-2)), BuffUntil(Taunt(), TurnEnded(player=EnemyPlayer()))])",
    "Give(Charge()), Summon(CardQuery(conditions=[IsType(MINION_TYPE.ALL)]), 2), Summon(Whelp())",
    "MinionSelector(And(IsMinion(), Not(IsDamaged())), picker=RandomPicker()), MinionSelector(None)",
    "Damage(Count(SelfSelector()), multiplier=-1), GreaterThan(2, value=len(player.minions) + 1)",
    "Minion(1, 2, [Deathrattle(Draw(), PlayerSelector())] * 2, True, effects=None)",
    "IsType(hearthbreaker.constants.MINION_TYPE.BEAST if game else MINION_TYPE.MECH)",
    "self.target.damage(player.effective_spell_damage(2), self); player.draw(); player.deck.draw(game)",
    "for a, b in zip(game.players, [m.card for p in game.players for m in p.minions]):\n   a.heal(b, None)\n   break",
    "unseen = sorted(player.hand, key=lambda c: c.mana); unseen[0].summon(player, game, 0)",
    "def first(): return second\n  second = 2\n  player.bind_once('turn_ended', first)",
    "class Attack(ChoiceCard):\n   def __init__(self): super().__init__('A', 0, CHARACTER_CLASS.ALL, CARD_RARITY.FREE)\n  Choice(Attack(), Draw(), PlayerSelector())",
    "player.hand.append(AshRain()); Minion(*player.hand)",
];

const WRONG: &[&str] = &[
    "Minion(1, 2, lifesteal=True)",
    "Minion(1, 2, overload=1)",
    "Minion(1, 2, attack=1)",
    "Minion(1)",
    "Taunt(1)",
    "Whelp(2)",
    "GreaterThan(1, 1, 1)",
    "Battlecry(Draw(), IsMinion())",
    "PlayerSelector(2)",
    "PlayerSelector(player)",
    "Minion(1, 2, effects=[Buff(Taunt())])",
    "Minion(1, 2, buffs=Buff(Taunt()))",
    "Give([Taunt()])",
    "Damage(-Count(SelfSelector()))",
    "Summon(Whelp)",
    "Selector()",
    "IsType(MINION_TYPE.RARE)",
    "IsType(CHARACTER_CLASS.ALL)",
    "x = MINION_TYPE.ELEMENTAL",
    "self.target.damage(2)",
    "player.draw(2)",
    "Whelp().summon(2, game, 0)",
    "player.bind(2, self.use)",
    "minion.die(self)",
    "Lifesteal()",
    "x = x + 1",
    "for m in m.minions: pass",
    "[m for n in player.minions]",
    "[m for m in player.minions], m",
    "f = lambda m: m; m",
    "def inner(): return nowhere",
    "break",
];

fn card() -> Card {
    Card {
        armor: None,
        school: None,
        name: "Ash Rain".into(),
        kind: Kind::Spell,
        cost: 2,
        attack: None,
        health: None,
        durability: None,
        class: Class::Mage,
        race: None,
        other_classes: Vec::new(),
        other_races: Vec::new(),
        examples: Vec::new(),
        rarity: Some(card::Rarity::Rare),
        text: "Deal 2 damage to a Beast. Summon a Whelp and a 1/2 ash rat.".into(),
    }
}

fn class(name: &str, base: &str, extra: &str) -> String {
    format!("class {name}({base}):\n def __init__(self):\n  super().__init__({HEADER}{extra})\n")
}

fn spell(body: &str) -> String {
    format!("{} def use(self, player, game):\n  {body}\n", class("AshRain", "SpellCard", ""))
}

fn learn(programs: impl Iterator<Item = String>) -> (Grammar, Passage) {
    let examples: Vec<_> = programs.map(|source| (card(), parse(&source).unwrap())).collect();
    let grammar = Grammar::learn(&examples).unwrap();
    let passage = grammar.passage(&card());
    (grammar, passage)
}

/// Whether the checks pass a program. Its syntax must pass, and each legal action be a candidate.
fn is_legal((grammar, passage): &(Grammar, Passage), source: &str) -> bool {
    let actions = grammar.encode(&parse(source).unwrap(), passage).unwrap();
    let follow = |frontier: Frontier, &action: &Action| {
        let next = frontier.after(action, grammar, passage)?;
        assert!(frontier.candidates(grammar, passage).contains(action), "{source}");
        Some(next)
    };
    assert!(actions.iter().try_fold(Frontier::new(grammar), follow).is_some(), "{source}");
    actions.iter().try_fold(Frontier::checked(grammar), follow).is_some_and(|end| end.is_complete())
}

#[test]
fn calls_and_names_are_checked_whether_spelled_or_learned() {
    let learned = RIGHT.iter().chain(WRONG).filter(|body| !body.contains("Lifesteal"));
    for grammar in [learn([spell("pass")].into_iter()), learn(learned.map(|body| spell(body)))] {
        for (bodies, expected) in [(RIGHT, true), (WRONG, false)] {
            for body in bodies {
                assert_eq!(is_legal(&grammar, &spell(body)), expected, "{body}");
            }
        }
    }
}

#[test]
fn classes_are_checked_by_their_base_and_may_come_later() {
    let helper = class("Hail", "ChoiceCard", "");
    let grammar = learn([spell("Hail()") + &helper].into_iter());
    let rat = class("AshRat", "MinionCard", "").replace("Ash Rain", "Ash Rat");
    let maker = " def create_minion(self, player):\n  return Minion(1, 2)\n";
    for (source, expected) in [
        (spell("Hail()") + &helper, true),
        (spell("Hail()"), false),
        (class("AshRain", "SpellCard", ", overload=2"), true),
        (class("AshRain", "SpellCard", ", battlecry=None"), false),
        (class("AshRain", "MinionCard", ", battlecry=None") + maker, true),
        (class("AshRain", "MinionCard", ""), false),
        (class("AshRain", "Taunt", ""), false),
        (format!("{rat}{maker}{}", spell("Summon(AshRat())")), true),
        (format!("{rat}{maker}{}", spell("Draw(AshRat())")), false),
        ("import copy".into(), false),
    ] {
        assert_eq!(is_legal(&grammar, &source), expected, "{source}");
    }
}

/// Python's own rules for binding arguments and finding names, applied to a finished tree.
fn assert_binds(tree: &Node) {
    let source = print(tree);
    let is_binder = |node: &&Node| !matches!(node.form, Form::Name | Form::Call | Form::Keyword);
    let targets = tree
        .descendants()
        .filter(|node| matches!(node.form, Form::Assign | Form::For | Form::ForClause));
    let targets = targets.flat_map(|node| node.field(0)).flat_map(Node::descendants);
    let own: Vec<&str> =
        tree.descendants().filter(is_binder).chain(targets).map(|n| &*n.word).collect();
    let uses = tree.descendants().filter(|node| matches!(node.form, Form::Name | Form::Call));
    for node in uses.filter(|node| !own.contains(&&*node.word)) {
        let globals = card_api::global_names().chain(card_api::card_names());
        let mut globals = globals.chain(card_api::builtin_names()).chain(["True", "False", "None"]);
        assert!(globals.any(|name| name == node.word), "{} in {source}", node.word);
        let arguments = node.field(0);
        let Some(parameters) = card_api::parameters(&node.word) else { continue };
        if node.form == Form::Name || arguments.iter().any(|a| a.form == Form::Starred) {
            continue;
        }
        let mut free: Vec<_> = parameters.iter().collect();
        for argument in arguments {
            let index = match argument.form {
                Form::Keyword => free.iter().position(|p| p.name == argument.word),
                _ => free.first().filter(|p| !p.keyword_only).map(|_| 0),
            };
            free.remove(index.unwrap_or_else(|| panic!("{} in {source}", node.word)));
        }
        assert!(free.iter().all(|p| !p.required), "{} in {source}", node.word);
    }
}

#[test]
fn random_walks_bind_their_calls_and_stay_among_the_candidates() {
    let (grammar, passage) = learn(RIGHT.iter().cycle().take(120).map(|body| spell(body)));
    let mut rng = Pcg32::seed_from_u64(11);
    let mut finished = 0;
    for _ in 0..80 {
        // A walk leaves a right program at some point, and closes a list whenever it may.
        let tree = parse(&spell(RIGHT.choose(&mut rng).unwrap())).unwrap();
        let mut actions = grammar.encode(&tree, &passage).unwrap();
        actions.truncate(rng.random_range(0..actions.len()));
        let follow =
            |frontier: Frontier, action: &Action| frontier.after(*action, &grammar, &passage);
        let mut frontier = actions.iter().try_fold(Frontier::checked(&grammar), follow).unwrap();
        for step in 0..40 {
            let legal = frontier.legal_actions(&grammar, &passage);
            let candidates = frontier.candidates(&grammar, &passage);
            assert!(legal.iter().all(|&action| candidates.contains(action)));
            let is_worded = |action: &&Action| {
                let place = follow(frontier.clone(), action).unwrap().place();
                place.is_none_or(|place| place.symbol != grammar::Place::SYMBOLS - 1)
            };
            let closing = legal.first().filter(|first| **first == Action::Apply(0) && step > 2);
            let drawn = (0..20).filter_map(|_| legal.choose(&mut rng)).find(is_worded);
            let Some(&action) = closing.or(drawn) else { break };
            frontier = frontier.after(action, &grammar, &passage).unwrap();
            actions.push(action);
        }
        if frontier.is_complete() {
            finished += 1;
            assert_binds(&parse(&print(&grammar.decode(&actions, &passage))).unwrap());
        }
    }
    assert!(finished > 15, "only {finished} walks finished");
}
