//! The bot, the engine's whole games and the fair cost, natively. `bench/arena` measures them.

use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::setup::{Bench, folder};
use super::table::{Row, median, rounded};

const ON: &str = "1 thread";
const BOT_GAMES: &str = "400";
/// The two engines take turns, as the machine's speed drifts. These are the games of one turn.
const TURNS: usize = 5;
const OUR_GAMES: &str = "3000";
const THEIR_GAMES: &str = "100";
const FUZZED_GAMES: &str = "100000";
const RANKED_CARDS: &str = "200";
const GAMES_PER_RANKED_CARD: &str = "136";
const TIMED_CARDS: &str = "20";

fn figures(command: &mut Command) -> Result<Value> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed ({})", output.status);
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn measure(bench: &Bench, arguments: &[&dyn AsRef<OsStr>]) -> Result<Value> {
    figures(bench.example("arena_speed").args(arguments))
}

/// Not a number if it is absent, which meets no floor.
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn row(work: String, ours: String, floor: &str, is_met: bool) -> Row {
    Row { work, on: ON.to_owned(), ours, floor: floor.to_owned(), is_met, ..Row::default() }
}

pub fn bot(bench: &Bench) -> Result<Vec<Row>> {
    let rates = measure(bench, &[&"bot", &BOT_GAMES])?;
    let against = |key, whom, floor: f64| {
        let (work, rate) =
            (format!("The bot against {whom}, {BOT_GAMES} games"), number(&rates[key]));
        row(work, format!("{rate:.1}%"), &format!("at least {floor}%"), rate >= floor)
    };
    Ok(vec![
        against("random", "random moves", 98.0),
        against("single", "the best single move", 60.0),
    ])
}

pub fn games(bench: &Bench) -> Result<Vec<Row>> {
    let checkout = folder(&bench.args.hearthbreaker, "--hearthbreaker")?;
    let script = bench.workspace.root.join("bench").join("arena").join("hearthbreaker_games.py");
    let mut peer = Command::new("python3");
    peer.args(["-B", "-W", "ignore"]).arg(script).arg(checkout).arg(THEIR_GAMES);
    let milliseconds = |run: Value| 1e3 * number(&run["cpu_seconds"]) / number(&run["games"]);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..TURNS {
        ours.push(milliseconds(measure(bench, &[&"random", &OUR_GAMES])?));
        theirs.push(milliseconds(figures(&mut peer)?));
    }
    let (ours, theirs) = (median(ours), median(theirs));
    let (work, is_met) = ("A whole game of random moves".to_owned(), theirs / ours >= 30.0);
    Ok(vec![Row {
        against: format!("Hearthbreaker: {} ms", rounded(theirs)),
        ratio: format!("{}× as fast", rounded(theirs / ours)),
        ..row(work, format!("{} ms", rounded(ours)), "30× as fast", is_met)
    }])
}

pub fn fuzz(bench: &Bench) -> Result<Vec<Row>> {
    let cards = folder(&bench.args.real_cards, "--real-cards")?;
    let run = measure(bench, &[&"fuzz", &cards, &FUZZED_GAMES])?;
    let work = format!("{FUZZED_GAMES} random games with {} references", run["references"]);
    let ours =
        format!("{} broke a rule; {} were stopped as endless", run["broken"], run["endless"]);
    Ok(vec![row(work, ours, "no panic, hang or broken rule", run["broken"] == 0)])
}

pub fn fair_cost(bench: &Bench) -> Result<Vec<Row>> {
    let cards = folder(&bench.args.real_cards, "--real-cards")?;
    let mut rows =
        ranks(&measure(bench, &[&"rank", &cards, &RANKED_CARDS, &GAMES_PER_RANKED_CARD])?);
    rows.extend(order(&measure(bench, &[&"order"])?));
    let runs = measure(bench, &[&"time", &cards, &TIMED_CARDS])?;
    // One that never got so narrow has taken too long.
    let seconds = |run: &Value| match number(&run["width"]) {
        width if width < 1.05 => number(&run["cpu_seconds"]) / 2.0,
        _ => f64::INFINITY,
    };
    let seconds: Vec<f64> = runs.as_array().into_iter().flatten().map(seconds).collect();
    let slowest = seconds.iter().copied().fold(f64::NAN, f64::max);
    let work = format!("A fair cost to within one mana, the slowest of {TIMED_CARDS} cards");
    rows.push(Row {
        against: format!("The median: {} s", rounded(median(seconds))),
        ..Row::at_most(&work, "2 cores, as half the CPU time", slowest, 5.0, "s")
    });
    Ok(rows)
}

fn ranks(run: &Value) -> Vec<Row> {
    let [fair, stats, spells] = ["fair", "stats", "spells"].map(|key| number(&run[key]));
    let work = format!("Rank correlation of fair and printed cost, {} real cards", run["cards"]);
    let all = row(
        work,
        format!("{fair:.2}"),
        "at least 0.75, and above that",
        fair >= 0.75 && fair > stats,
    );
    let work = format!("The same for the {} spells among them", run["spell_count"]);
    vec![
        Row { against: format!("Attack plus Health: {stats:.2}"), ..all },
        row(work, format!("{spells:.2}"), "at least 0.6", spells >= 0.6),
    ]
}

fn order(run: &Value) -> Vec<Row> {
    let in_order = |work: &str, lists: &[Value]| {
        let costs = |list: &Value| list.as_array().into_iter().flatten().map(number).collect();
        let lists: Vec<Vec<f64>> = lists.iter().map(costs).collect();
        let is_met = !lists.is_empty() && lists.iter().all(|it| it.is_sorted_by(|a, b| a < b));
        let shown =
            |list: &Vec<f64>| list.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
        row(
            work.to_owned(),
            lists.iter().map(shown).collect::<Vec<_>>().join("; "),
            "in order",
            is_met,
        )
    };
    vec![
        in_order("Plain minions from 1/2 to 8/8", std::slice::from_ref(&run["plain"])),
        in_order(
            "Cards against themselves with larger numbers",
            run["series"].as_array().map_or(&[], Vec::as_slice),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_out_of_order() {
        let run = serde_json::json!({"plain": [1.0, 2.5], "series": [[1.0, 2.0], [3.0, 3.0]]});
        assert_eq!(order(&run).iter().map(|row| row.is_met).collect::<Vec<_>>(), [true, false]);
    }
}
