//! The `default` recipe, on a few cards of our own.

use std::collections::BTreeSet;
use std::path::Path;

use card::{Card, Kind};
use evaluation::real::{is_dev, wording};
use futures::executor::block_on;
use messages::inspection::{InspectRequest, Subject};
use model::{Backend, Config, Precision, Search, Writer};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use repair::{Feedback, GenerateRequest};
use report::Failure;
use training::{Corpus, Curriculum, Material, Overlap, Pair, Plan, Recipe, References, Trainer};

use crate::recipes::Judge;

#[rustfmt::skip]
const HEADS: [(&str, &str); 4] = [
    ("Battlecry:", "Battlecry"), ("Deathrattle:", "Deathrattle"), ("Inspire:", "Inspire"),
    ("Frenzy:", "Frenzy"),
];
#[rustfmt::skip]
const BODIES: [(&str, &str); 6] = [
    ("Gain 19 Armor.", "Armor(19)"), ("Gain 3 Corpses.", "GainCorpses(3)"),
    ("Gain 2 Mana Crystals.", "GainCrystals(2)"), ("Draw 6 cards.", "Draw(6)"),
    ("Summon a 4/9 Gnat.", r#"Summon(Token(4, 9, "Gnat"))"#),
    ("Order a very large pizza.", r#"Unknown("Order a ... pizza")"#),
];

fn card(text: &str) -> Card {
    Pair::new("Eel", Kind::Minion, text, Vec::new()).card
}

/// Each head with each body, but for the last head with the first body.
pub fn corpus(held_out: &[Card]) -> Corpus {
    let mut references = References::default();
    for (head, word) in HEADS {
        for (body, actions) in BODIES.into_iter().skip(usize::from(word == "Frenzy")) {
            let (text, abilities) = (format!("{head} {body}"), format!("{word}({actions})"));
            references.others.push((text.clone(), card(&text), abilities));
        }
    }
    references.others.push(("LOST".into(), card("Taunt"), r#"Unknown("no such words")"#.into()));
    references.invented =
        vec!["minion\trush\tRush".into(), "power\tarmor up by 2\tArmor(2)".into()];
    let mut texts = (1..).map(|length| format!("Battlecry: Sing {}.", "la".repeat(length)));
    let dev = card(&texts.find(|text| is_dev(&card(text))).unwrap());
    let dev = Card { name: "Lark".into(), ..dev };
    let abilities = r#"Battlecry(Unknown("Sing"))"#;
    references.others.push(("TWIN".into(), dev.clone(), abilities.into()));
    let reprint = Card { text: "Taunt".into(), ..dev.clone() };
    references.others.push(("REPRINT".into(), reprint, "Taunt".into()));
    references.divided.push(("DEV".into(), dev, Some(abilities.into())));
    Corpus::new(references, held_out, &["The Coin".into()]).unwrap()
}

fn draws(corpus: Corpus, designs: usize) -> Vec<Pair> {
    let (curriculum, rng) =
        (Curriculum::new(corpus, 1, designs).unwrap(), &mut Pcg32::seed_from_u64(1));
    (0..3000).map(|_| curriculum.draw(rng)).collect()
}

#[test]
fn references_are_linked_parted_and_counted() {
    let corpus = corpus(&[card("RUSH!")]);
    assert_eq!((corpus.real.len(), corpus.invented.len(), corpus.dev.len()), (23, 1, 1));
    assert_eq!(
        corpus.skipped,
        [r#"LOST: the card's text does not have the words "no such words""#]
    );
    assert_eq!(
        rules::print(&corpus.real[5].abilities),
        r#"Battlecry(Unknown("Order a very large pizza"))"#
    );
    assert!(draws(corpus, 1000).iter().all(|pair| !pair.card.text.contains("Sing")));
}

#[test]
fn a_head_meets_a_new_body_unless_a_held_out_card_is_so_worded() {
    let new = card("Frenzy: Gain 19 Armor.");
    let is_new = |pair: &&Pair| wording(&pair.card.text) == wording(&new.text);
    let all = draws(corpus(&[]), 1000);
    let found = all.iter().find(|pair| pair.card.text == new.text).unwrap();
    assert_eq!(rules::print(&found.abilities), "Frenzy(Armor(19))");
    assert_eq!(draws(corpus(std::slice::from_ref(&new)), 1000).iter().find(is_new), None);

    let overlap = Overlap::new(&[new, card("Taunt")], &[card("taunt.")]);
    assert!(
        overlap.contains(&card("frenzy - gain seven ARMOR")) && !overlap.contains(&card("Taunt"))
    );
}

#[test]
fn fewer_designs_give_fewer_programs() {
    let words = |designs| {
        let terms = draws(corpus(&[]), designs).into_iter().flat_map(|pair| pair.abilities);
        let names = |term: rules::Term| term.descendants().map(|t| t.name()).collect::<Vec<_>>();
        terms.flat_map(names).collect::<BTreeSet<_>>().len()
    };
    assert!(words(5) < 30 && words(100_000) > 50, "{} {}", words(5), words(100_000));
}

fn train(steps: usize, judges: &mut [Judge]) -> Trainer {
    let plan = Plan {
        config: Config::TINY,
        steps,
        batch: 8,
        learning_rate: 0.02,
        dropout: 0.0,
        harvest_cards: 6,
        designs: 50,
        ..Recipe::Default.plan()
    };
    let (material, nowhere) =
        (Material::Cards(corpus(&[]).into()), Path::new("no such checkpoint"));
    let mut trainer =
        Trainer::open(material, plan, nowhere, &Backend::cpu(), judges.len()).unwrap();
    for _ in 0..steps {
        trainer.step(judges).unwrap();
    }
    trainer
}

#[test]
fn threads_change_nothing() {
    let judge = || Judge(|_| false, Vec::new());
    assert!(
        train(8, &mut [judge()]).weights() == train(8, &mut [judge(), judge(), judge()]).weights()
    );
}

#[test]
fn a_tiny_network_learns_to_write_repair_and_show_the_card_language() {
    let mut judges = [Judge(|_| false, Vec::new())];
    let mut trainer = train(500, &mut judges);
    let point = trainer.measure(0.0, 0).unwrap();
    assert!(point.dev_cards == 1 && point.dev_exact.is_some() && point.failures > 0);
    assert!(judges[0].1.iter().all(|request| rules::is_declaration(&request.program)));

    let bytes = trainer.weights().to_bytes(Precision::I8).unwrap();
    assert_eq!(&bytes[..5], b"CGTW\x03");
    let writer = Writer::load(&bytes, &Backend::cpu()).unwrap();
    let first = GenerateRequest::new(card("Deathrattle: Draw 412 cards."));
    let best = block_on(writer.search(&first, Search::default(), &mut |_| {})).unwrap().remove(0);
    assert_eq!(rules::print(&grammar::abilities_of(&best.code).unwrap()), "Deathrattle(Draw(412))");
    assert_eq!(writer.unknown_words("Twinspell. Drav 2 Murlocs").len(), 1);

    let feedback = Feedback::new(best.code.clone(), Failure::new("AssertionError", "it is wrong"));
    let request = GenerateRequest { feedback: Some(feedback), ..first };
    let asked = InspectRequest { request, subject: Subject::Program(best.code.clone()) };
    let inspection = block_on(writer.inspect(&asked)).unwrap();
    assert_eq!(inspection.steps.last().unwrap().code, best.code);
    let labels: Vec<&str> = inspection.tree.iter().map(|node| node.label.as_str()).collect();
    assert_eq!(labels, ["abilities", "Deathrattle()", "Draw()", "412"]);
    assert_eq!(inspection.last_program.len(), inspection.steps.len() + 1);
}
