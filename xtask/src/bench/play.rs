//! How long whole games keep a visitor waiting.

use anyhow::Result;
use serde::Deserialize;

use super::setup::Bench;
use super::table::Row;
use crate::process;

const FAIR_COST_SECONDS: f64 = 15.0;
const BOT_TURN_MS: f64 = 300.0;

/// What `play-bench.js` prints.
#[derive(Deserialize)]
struct Figures {
    cores: usize,
    cards: usize,
    slowest_fair_cost_ms: f64,
    widest_interval: f64,
    turns: usize,
    slowest_turn_ms: f64,
}

pub fn run(bench: &Bench) -> Result<Vec<Row>> {
    let figures: Figures = process::json(&mut bench.script("tests/browser/play-bench.js")?)?;
    let Figures { cores, cards, turns, .. } = figures;
    let on = format!("Chromium, {cores} cores");
    let fair = format!("A fair cost, from the click, slowest of {cards} gallery cards");
    let turn = format!("The bot's turn, slowest of {turns}");
    Ok(vec![
        Row::at_most(&fair, &on, figures.slowest_fair_cost_ms / 1e3, FAIR_COST_SECONDS, "s"),
        Row::at_most("The widest of their intervals", &on, figures.widest_interval, 1.0, "mana"),
        Row::at_most(&turn, &on, figures.slowest_turn_ms, BOT_TURN_MS, "ms"),
    ])
}
