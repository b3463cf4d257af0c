//! What the page says of its gallery is true of the shipped weights.

use serde_json::Value;

use crate::desk::Desk;

const GALLERY: &str = include_str!("../../public/examples.json");

#[test]
fn every_card_passes_and_only_the_marked_ones_need_repair() {
    let cards: Vec<Value> = serde_json::from_str(GALLERY).unwrap();
    let run = Desk::new().write("card.json", GALLERY).run("generate --backend cpu --json");
    assert_eq!(run.status, Some(0), "{}{}", run.out, run.err);
    assert_eq!(run.out.lines().count(), cards.len());
    for (card, line) in cards.iter().zip(run.out.lines()) {
        let result: Value = serde_json::from_str(line).unwrap();
        assert!(result["verdict"].as_str().unwrap().starts_with("passes"), "{}", card["name"]);
        let last = result["rounds"].as_array().unwrap().last().unwrap();
        assert_eq!(last["repairs"].is_number(), card["needs_repair"] == true, "{}", card["name"]);
    }
    assert!(cards.len() >= 24 && cards.iter().any(|card| card["needs_repair"] == true));
}
