//! Whether `generate` scales: its time and memory for many cards, and for ten times as many.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::setup::Bench;
use super::table::{Row, rounded};

const FACTOR: usize = 10;
const TIME_LIMIT: f64 = 11.0;
const MEMORY_LIMIT: f64 = 1.2;
/// Cards between two readings of the memory.
const READING_INTERVAL: usize = 20;

struct Run {
    seconds: f64,
    first_result_seconds: f64,
    megabytes: f64,
}

pub fn run(bench: &Bench) -> Result<Vec<Row>> {
    let examples = fs::read(bench.workspace.root.join("public").join("examples.json"))?;
    let examples: Vec<Value> = serde_json::from_slice(&examples)?;
    let few = bench.args.bulk_cards.get();
    let many = few * FACTOR;
    let (small, large) = (generate(bench, &examples, few)?, generate(bench, &examples, many)?);
    let row = |what: &str, large: f64, small: f64, unit: &str, limit: f64| Row {
        work: format!("{many} cards through `generate`: {what}"),
        on: "native CPU".to_owned(),
        ours: format!("{} {unit}", rounded(large)),
        against: format!("{few} cards: {} {unit}", rounded(small)),
        ratio: format!("{}×", rounded(large / small)),
        floor: format!("at most {limit}×"),
        is_met: large / small <= limit,
    };
    let streamed = large.first_result_seconds;
    Ok(vec![
        row("time", large.seconds, small.seconds, "s", TIME_LIMIT),
        row("peak memory", large.megabytes, small.megabytes, "MB", MEMORY_LIMIT),
        Row::at_most("The first of their results", "native CPU", streamed, 2.0, "s"),
    ])
}

/// The examples in turn, each with a name and a cost of its own, so that no two cards are the same.
fn cards(examples: &[Value], count: usize) -> String {
    let card = |(index, example): (usize, &Value)| {
        let letters: String =
            (0..4).map(|at| char::from(b'a' + (index / 26usize.pow(at) % 26) as u8)).collect();
        let mut card = example.clone();
        card["name"] = format!("{} K{letters}", example["name"].as_str().unwrap_or("Card")).into();
        card["cost"] = (1 + index % 10).into();
        format!("{card}\n")
    };
    examples.iter().cycle().take(count).enumerate().map(card).collect()
}

fn generate(bench: &Bench, examples: &[Value], count: usize) -> Result<Run> {
    let file = bench.scratch()?.join("bulk.jsonl");
    fs::write(&file, cards(examples, count))?;
    let mut command = std::process::Command::new(bench.binary()?);
    command.arg("generate").arg(file).args(["--json", "--backend", "cpu", "--rounds", "1"]);
    eprintln!("generate: {count} cards");

    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().context("cannot start codegen-test")?;
    let (mut results, mut first_result_seconds, mut kibibytes) = (0, f64::NAN, 0);
    for line in BufReader::new(child.stdout.take().context("there is no pipe")?).lines() {
        line?;
        if results == 0 {
            first_result_seconds = start.elapsed().as_secs_f64();
        }
        if results % READING_INTERVAL == 0 {
            kibibytes = kibibytes.max(peak_kibibytes(&child.id().to_string()));
        }
        results += 1;
    }
    let status = child.wait()?;
    // 1 says only that some program failed its test.
    ensure!(matches!(status.code(), Some(0 | 1)), "generate failed ({status})");
    ensure!(results == count, "generate gave {results} results for {count} cards");
    ensure!(kibibytes > 0, "cannot read the memory in use, which needs Linux");
    let megabytes = kibibytes as f64 * 1024.0 / 1e6;
    Ok(Run { seconds: start.elapsed().as_secs_f64(), first_result_seconds, megabytes })
}

/// The peak resident memory of a process and its descendants, which are the test units.
fn peak_kibibytes(process: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let field = |text: &str, name: &str| {
        let line = text.lines().find_map(|line| line.strip_prefix(name))?;
        line.split_whitespace().next().map(str::to_owned)
    };
    let own = field(&status, "VmHWM:").and_then(|size| size.parse().ok()).unwrap_or(0);
    let others = fs::read_dir("/proc").into_iter().flatten().flatten();
    let children = others.filter(|other| {
        let status = fs::read_to_string(other.path().join("status")).unwrap_or_default();
        field(&status, "PPid:").is_some_and(|parent| parent == process)
    });
    own + children.map(|child| peak_kibibytes(&child.file_name().to_string_lossy())).sum::<u64>()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_cards_are_the_same() {
        let cards = cards(&[serde_json::json!({"name": "Rime Ward"})], 10_000);
        assert_eq!(cards.lines().collect::<HashSet<_>>().len(), 10_000);
    }
}
