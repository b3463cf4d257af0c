use card::{Card, Fields};
use grammar::{
    Action, Frontier, Grammar, GrammarError, Language, Outline, Place, abilities_of, canonical,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

#[rustfmt::skip]
const CARDS: [(&str, &str); 7] = [
    ("", ""),
    ("Rush. Battlecry: Draw a card and deal 1 damage.", "Rush, Battlecry(Draw(1), Damage(1, Chosen()))"),
    ("Deathrattle: Summon two 2/2 Dire Salt Marsh Wolves with Taunt.",
     r#"Deathrattle(Summon(2, Token(2, 2, "Dire Salt Marsh Wolf", Taunt)))"#),
    ("Battlecry: Give your Nagas +17/+17.", "Battlecry(Give(All(friendly, Naga), Stats(17, 17)))"),
    ("Battlecry: Get a Coin and a random Fel Demon Hunter spell.",
     r#"Battlecry(Get(Card("The Coin")), Get(New(DemonHunter, Fel)))"#),
    ("Battlecry: Deal 2 damage twice, then say \"é, boo\" aloud!",
     r#"Battlecry(Repeat(2, Damage(2, Chosen())), Unknown("say \"é, boo\" aloud"))"#),
    ("Deathrattle: Summon a 1/3 Tick-o-Tock.", r#"Deathrattle(Summon(Token(1, 3, "Tick-o-Tock")))"#),
];

fn card(kind: &str, text: &str) -> Card {
    let [name, kind, cost, attack, health] = ["Rush", kind, "3", "2", "4"].map(String::from);
    Fields { name, kind, cost, attack, health, text: text.into(), ..Fields::default() }
        .validate()
        .unwrap()
}

fn grammar() -> Grammar {
    let lessons = CARDS.map(|(text, code)| (card("Minion", text), rules::parse(code).unwrap()));
    let often = lessons.iter().cycle().take(500).map(|(card, terms)| (card, &terms[..]));
    Grammar::of_cards(&["The Coin".into()]).unwrap().with_merges(often).unwrap()
}

fn encoded(grammar: &Grammar, card: &Card, abilities: &str) -> Result<Vec<Action>, GrammarError> {
    grammar.encode_abilities(&rules::parse(abilities).unwrap(), &grammar.passage(card))
}

fn is_legal(kind: &str, abilities: &str) -> bool {
    let (grammar, card) = (grammar(), card(kind, "Anything"));
    let passage = grammar.passage(&card);
    let follow = |frontier: Frontier, action| frontier.after(action, &grammar, &passage);
    let actions = encoded(&grammar, &card, abilities).unwrap();
    actions
        .into_iter()
        .try_fold(Frontier::checked(&grammar), follow)
        .is_some_and(|f| f.is_complete())
}

#[test]
fn abilities_round_trip_under_the_cards_own_header() {
    let grammar = grammar();
    assert!(grammar.language() == Language::Cards && grammar.action_count() > grammar.rule_count());
    for (text, abilities) in CARDS {
        let card = card("Minion", text);
        let (passage, actions) =
            (grammar.passage(&card), encoded(&grammar, &card, abilities).unwrap());
        let source = grammar.source(&actions, &passage);
        assert_eq!(source, card.design(rules::parse(abilities).unwrap()).source("Rush_"));
        assert_eq!(grammar.actions(&source, &passage), Ok(actions));
    }
}

#[test]
fn each_number_and_label_is_copied_from_its_own_token() {
    let copied = |(text, abilities): (&str, &str)| -> Vec<usize> {
        let (grammar, card) = (grammar(), card("Minion", text));
        let passage = grammar.passage(&card);
        let start = |action| match action {
            Action::Copy(index) => Some(passage.tokens[usize::from(index)].span.start),
            Action::Apply(_) => None,
        };
        encoded(&grammar, &card, abilities).unwrap().into_iter().filter_map(start).collect()
    };
    let starts = |index: usize, words: &[&str]| -> Vec<usize> {
        words.iter().map(|word| CARDS[index].0.find(word).unwrap()).collect()
    };
    assert_eq!(copied(CARDS[1]), starts(1, &["1 damage"]));
    assert_eq!(copied(CARDS[2]), starts(2, &["two", "2/", "2 ", "Dire", "Wolves"]));
    assert_eq!(copied(CARDS[3]), starts(3, &["Nagas", "17/", "17."]));
    assert_eq!(copied(CARDS[4]), starts(4, &["Demon", "Fel"]));
    assert_eq!(copied(CARDS[5]), starts(5, &["2", "say", "aloud"]));
}

#[test]
fn what_the_text_lacks_is_an_error_unless_it_is_only_a_name() {
    let (grammar, card) = (grammar(), card("Spell", "Summon a 1/1."));
    assert_eq!(
        encoded(&grammar, &card, r#"Unknown("boo")"#),
        Err(GrammarError::NotInText("boo".into()))
    );
    assert!(matches!(encoded(&grammar, &card, "Armor(77)"), Err(GrammarError::MissingRule(_))));
    let nameless = encoded(&grammar, &card, "Summon(Token(1, 1))").unwrap();
    assert_eq!(encoded(&grammar, &card, r#"Summon(Token(1, 1, "Gnat"))"#), Ok(nameless));
}

#[test]
fn a_cards_type_rules_out_only_its_own_abilities() {
    let secret = "Secret(Whenever(Casts(enemy), Counter))";
    assert!(is_legal("Spell", secret) && !is_legal("Minion", secret));
    assert!(is_legal("Minion", "Battlecry(Draw(1))") && !is_legal("Spell", "Battlecry(Draw(1))"));
    assert!(is_legal("Spell", "Give(Chosen(minion), Deathrattle(Draw(1)))"));
}

#[test]
fn any_legal_actions_print_and_every_finished_program_binds() {
    let (grammar, rng, mut finished) = (grammar(), &mut Pcg32::seed_from_u64(1), 0);
    for (text, _) in CARDS.iter().cycle().take(140) {
        let passage = grammar.passage(&card("Minion", text));
        let (mut frontier, mut actions) = (Frontier::checked(&grammar), Vec::new());
        let mut outline = Outline::new(&grammar, &passage);
        while let Some(place) = frontier.place().filter(|_| actions.len() < 40) {
            assert!(place.symbol < Place::SYMBOLS && outline.wants().is_some());
            let legal = frontier.legal_actions(&grammar, &passage);
            let candidates = frontier.candidates(&grammar, &passage);
            assert!(legal.iter().all(|&action| candidates.contains(action)));
            // The first action is an end, wherever one is legal.
            let end = legal.first().filter(|_| !actions.is_empty() && rng.random_bool(0.6));
            let Some(&action) = end.or_else(|| legal.choose(rng)) else { break };
            frontier = frontier.after(action, &grammar, &passage).unwrap();
            outline.take(action).unwrap();
            actions.push(action);
            let draft = grammar.source(&actions, &passage);
            assert!(grammar::parse(&draft).is_ok(), "{draft}");
        }
        if frontier.is_complete() {
            let abilities = abilities_of(&grammar.source(&actions, &passage)).unwrap();
            assert_eq!(
                abilities.len(),
                outline.nodes()[1..].iter().filter(|n| n.statement).count()
            );
            assert!(outline.wants().is_none());
            finished += 1;
        }
    }
    assert!(finished > 50, "{finished}");
}

#[test]
fn a_draft_has_a_hole_where_the_next_action_goes() {
    let (grammar, card) = (Grammar::of_cards(&[]).unwrap(), card("Minion", CARDS[1].0));
    let (passage, actions) =
        (grammar.passage(&card), encoded(&grammar, &card, CARDS[1].1).unwrap());
    let draft = grammar.source(&actions[..7], &passage);
    assert!(
        draft.ends_with("Rush,\n        Battlecry(Draw(1), Damage(1, ...)),\n    ]\n"),
        "{draft}"
    );
    let mut outline = Outline::new(&grammar, &passage);
    assert!(actions[..7].iter().all(|&action| outline.take(action).is_some()));
    assert_eq!(outline.source(0), "[Rush, Battlecry(Draw(1), Damage(1, …))]");
    assert_eq!(outline.wants().unwrap().1, "selection");
}

#[test]
fn programs_that_tidy_alike_have_one_key() {
    let key = |abilities| {
        canonical(&card("Spell", "").design(rules::parse(abilities).unwrap()).source("Bolt"))
    };
    assert_eq!(
        key("Destroy(Random(1, minion, Beast, enemy))"),
        key("Destroy(Random(enemy, Beast))")
    );
    assert_ne!(key("Destroy(Random(Beast))"), key("Destroy(Random(enemy, Beast))"));
}
