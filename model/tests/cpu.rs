//! The CPU's shortcuts against the long way round.

use card::{Card, Fields};
use futures::executor::block_on;
use model::{Backend, QUANTISED_TOLERANCE, Search, Weights, Writer};
use repair::{Candidate, Feedback, GenerateRequest};
use report::Failure;

const SHIPPED: &[u8] = include_bytes!("../../public/default.weights");

fn card(text: &str) -> Card {
    let [name, kind, cost, attack, health] =
        ["Reef Mender", "Minion", "3", "2", "4"].map(String::from);
    Fields { name, kind, cost, attack, health, text: text.into(), ..Fields::default() }
        .validate()
        .unwrap()
}

fn repair(text: &str) -> GenerateRequest {
    let card = card(text);
    let program = card.design(rules::parse("Rush").unwrap()).source("ReefMender");
    let failure = Failure::new("AssertionError", "the minion lacks taunt");
    GenerateRequest {
        feedback: Some(Feedback::new(program, failure)),
        ..GenerateRequest::new(card)
    }
}

fn search(writer: &Writer, request: &GenerateRequest) -> Vec<Candidate> {
    block_on(writer.search(request, Search::wanting(2, 0), &mut |_| {})).unwrap()
}

#[test]
fn integers_write_what_floats_write() {
    let weights = Weights::from_bytes(SHIPPED).unwrap();
    let [integers, floats] =
        [weights.clone(), weights.in_f32()].map(|weights| Writer::new(&weights, &Backend::cpu()));
    let text = "Taunt. Battlecry: Deal 2 damage to a random enemy minion.";
    for request in [GenerateRequest::new(card(text)), repair(text)] {
        let (ours, exact) = (search(&integers, &request), search(&floats, &request));
        assert_ne!(ours, exact, "they would agree to the last bit only if both were in floats");
        for (ours, exact) in ours[..2].iter().zip(&exact) {
            assert_eq!(ours.code, exact.code);
            assert!((ours.score - exact.score).abs() < QUANTISED_TOLERANCE, "{ours:?}, {exact:?}");
        }
    }
}

#[test]
fn a_repair_is_the_same_whatever_was_read_before_it() {
    let load = || Writer::load(SHIPPED, &Backend::cpu()).unwrap();
    let (request, used) = (repair("Taunt. Deathrattle: Draw 2 cards."), load());
    for text in ["Taunt. Deathrattle: Draw 2 cards.", "Taunt. Deathrattle: Draw 3 cards."] {
        search(&used, &GenerateRequest::new(card(text)));
    }
    assert_eq!(search(&used, &request), search(&load(), &request));
}
