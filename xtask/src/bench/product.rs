//! The figures that have no peer, from the programs that measure them.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

use super::setup::Bench;
use super::table::Row;
use crate::package::showcase;
use crate::process;

#[derive(Deserialize)]
struct Page {
    cards: usize,
    limits: HashMap<String, f64>,
    #[serde(flatten)]
    figures: Value,
}

impl Page {
    fn row(&self, name: &str, work: &str, on: &str, unit: &str, scale: f64) -> Result<Row> {
        let found = self.figures[name].as_f64().zip(self.limits.get(name));
        let (figure, limit) = found.with_context(|| format!("the page's figures lack {name}"))?;
        Ok(Row::at_most(work, on, figure / scale, limit / scale, unit))
    }
}

pub fn page(bench: &Bench) -> Result<Vec<Row>> {
    let mut script = bench.script("tests/browser/page-bench.js")?;
    let page: Page = process::json(script.arg(bench.args.page_cards.to_string()))?;
    let cards = page.cards;
    let cpu = "CPU in Chromium";
    let growth = format!("Its growth over the last {} of them", cards - cards / 2);
    [
        page.row("click_to_verdict_ms", "Click to verdict, median gallery card", cpu, "ms", 1.0),
        page.row("longest_block_ms", "The page's longest block while a card runs", cpu, "ms", 1.0),
        page.row("memory_mb", &format!("The tab's memory after {cards} cards"), cpu, "MB", 1.0),
        page.row("memory_growth_mb", &growth, cpu, "MB", 1.0),
        page.row("form_gzip_bytes", "Download before the form is usable, gzipped", "", "KB", 1e3),
        page.row("verdict_gzip_bytes", "All that a first verdict needs, gzipped", "", "MB", 1e6),
    ]
    .into_iter()
    .collect()
}

pub fn sets(bench: &Bench) -> Result<Vec<Row>> {
    let sets: Page = process::json(&mut bench.script("tests/browser/sets-bench.js")?)?;
    let (cards, on) = (sets.cards, "Chromium");
    [
        sets.row("import_ms", "Importing a sheet of 5,000 cards", on, "s", 1e3),
        sets.row("open_ms", &format!("Opening a set of {cards} cards with art"), on, "s", 1e3),
        sets.row("slow_frame_ms", "A frame while it scrolls, 95th percentile", on, "ms", 1.0),
    ]
    .into_iter()
    .collect()
}

pub fn soak(bench: &Bench) -> Result<Vec<Row>> {
    let mut script = bench.script("tests/browser/soak.js")?;
    let soak: Page = process::json(script.arg(showcase::write(bench.workspace)?))?;
    let (cards, on) = (soak.cards, "`showcase.html` in Chromium");
    [
        soak.row("not_passed", &format!("Of {cards} cards, those that did not pass"), on, "", 1.0),
        soak.row("errors", "Uncaught errors", on, "", 1.0),
        soak.row("longest_wait_ms", "The longest wait for a verdict", on, "s", 1e3),
        soak.row("memory_mb", "The tab's memory at the end", on, "MB", 1.0),
        soak.row("memory_growth_mb", "Its growth over the second half", on, "MB", 1.0),
    ]
    .into_iter()
    .collect()
}
