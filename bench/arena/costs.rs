//! How good a fair cost is, and how soon it comes.

use anyhow::{Context, Result};
use arena::fair::{self, Estimate, Study};
use cpu_time::ProcessTime;
use rules::{CardType, Design};
use serde_json::{Value, json};

/// Each is a card with a hole for a number, and numbers from the smallest.
const SERIES: [(CardType, &str, [i64; 3]); 6] = [
    (CardType::Spell, "Damage(#, Chosen())", [2, 4, 7]),
    (CardType::Spell, "Damage(#, All(enemy, minion))", [1, 2, 4]),
    (CardType::Spell, "Summon(#, Token(2, 2))", [1, 2, 4]),
    (CardType::Spell, "Give(Chosen(minion), Stats(#, #))", [1, 3, 5]),
    (CardType::Minion, "Battlecry(Draw(#))", [0, 1, 3]),
    (CardType::Minion, "Deathrattle(Summon(Token(#, #)))", [1, 3, 5]),
];
const PLAIN: [(i64, i64); 8] = [(1, 2), (2, 3), (3, 3), (3, 5), (5, 5), (6, 6), (7, 7), (8, 8)];

/// With the card's Cost hidden. Returns the CPU time too.
fn estimate(design: &Design, games: Option<u32>) -> Result<(Estimate, f64)> {
    let (design, start) = (Design { cost: 0, ..design.clone() }, ProcessTime::now());
    let mut study = Study::new(0, games);
    while let Some(batch) = study.next_batch() {
        study.record(fair::play(&design, batch)?);
    }
    let estimate = study.estimate().with_context(|| study.fault().unwrap_or_default().to_owned());
    Ok((estimate?, start.elapsed().as_secs_f64()))
}

pub fn order() -> Result<Value> {
    let card = |card_type, (attack, health), abilities: &str| -> Result<f64> {
        let abilities = rules::parse(abilities)?;
        let design = Design { attack, health, abilities, ..Design::new("Card", card_type) };
        let (estimate, seconds) = estimate(&design, None)?;
        let abilities = rules::print(&design.abilities);
        eprintln!(
            "{attack}/{health} {abilities}: {estimate}, {} games, {seconds:.1} s",
            estimate.games
        );
        Ok(estimate.fair_cost)
    };
    let plain = PLAIN.into_iter().map(|stats| card(CardType::Minion, stats, ""));
    let plain = plain.collect::<Result<Vec<_>>>()?;
    let mut series = Vec::new();
    for (card_type, abilities, numbers) in SERIES {
        let stats = if card_type == CardType::Minion { (3, 3) } else { (0, 0) };
        let costs =
            numbers.map(|it| card(card_type, stats, &abilities.replace('#', &it.to_string())));
        series.push(costs.into_iter().collect::<Result<Vec<_>>>()?);
    }
    Ok(json!({"plain": plain, "series": series}))
}

pub fn rank(cards: &[(String, Design)], games: u32) -> Result<Value> {
    let (mut rows, mut seldom) = (Vec::new(), 0);
    for (id, design) in cards {
        let (estimate, seconds) = estimate(design, Some(games)).with_context(|| id.clone())?;
        let Estimate { fair_cost, interval, played, worked, .. } = estimate;
        let (card_type, cost) = (design.card_type, design.cost);
        eprintln!(
            "{id}\t{card_type}\t{cost}\t{fair_cost}\t{interval:?}\t{played}\t{worked}\t{seconds:.1}"
        );
        seldom += u32::from(estimate.seldom_worked);
        rows.push((card_type, [cost as f64, fair_cost, (design.attack + design.health) as f64]));
    }
    let against_printed = |column: usize, only: Option<CardType>| {
        let rows = || rows.iter().filter(|(it, _)| only.is_none_or(|only| *it == only));
        let [printed, other] =
            [0, column].map(|at| ranks(&rows().map(|it| it.1[at]).collect::<Vec<_>>()));
        correlation(&printed, &other)
    };
    Ok(json!({
        "cards": rows.len(), "games": games, "seldom_worked": seldom,
        "spell_count": rows.iter().filter(|(it, _)| *it == CardType::Spell).count(),
        "fair": against_printed(1, None), "stats": against_printed(2, None),
        "spells": against_printed(1, Some(CardType::Spell)),
        "minions": against_printed(1, Some(CardType::Minion)),
        "minions_stats": against_printed(2, Some(CardType::Minion)),
    }))
}

/// Each card until its interval is one mana wide, as the command and the page play it.
pub fn time(cards: &[(String, Design)]) -> Result<Value> {
    let mut rows = Vec::new();
    for (id, design) in cards {
        let (Estimate { interval: [low, high], games, .. }, seconds) = estimate(design, None)?;
        eprintln!("{id}: {low} to {high}, {games} games, {seconds:.1} s");
        rows.push(json!({"cpu_seconds": seconds, "width": high - low, "games": games}));
    }
    Ok(rows.into())
}

/// Ties share the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let count = |test: &dyn Fn(f64) -> bool| values.iter().filter(|&&it| test(it)).count() as f64;
    values.iter().map(|&own| count(&|it| it < own).midpoint(count(&|it| it <= own))).collect()
}

fn correlation(first: &[f64], second: &[f64]) -> f64 {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let product = |a: &[f64], b: &[f64]| {
        let (mean_a, mean_b) = (mean(a), mean(b));
        a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>()
    };
    product(first, second) / (product(first, first) * product(second, second)).sqrt()
}
