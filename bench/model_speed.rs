//! The product's side of the native benchmarks of the model. Each part times our work, prints a line
//! of JSON, and leaves in a folder, the pack, what a peer needs to do the same work.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use card::Card;
use clap::Parser;
use futures::executor::block_on;
use grammar::{Grammar, Language};
use model::{Backend, Example, ExampleTrace, Search, SearchTrace, Weights, Writer};
use repair::{Feedback, GenerateRequest};
use report::Failure;
use serde::Serialize;
use serde_json::{Value, json};
use training::benchmark::read_split;
use training::{Corpus, Differentiator, Lesson, Moments, Optimiser, Part, References, Update};

const PACK_VERSION: u32 = 1;
/// The weights file as it was given, which the model's worker loads too.
const WEIGHTS: &str = "measured.weights";

/// As in training, a batch has four parts, and one of them has feedback.
const PARTS: usize = 4;
const PART_SIZE: usize = 8;
const BATCHES: usize = 12;
const DROPOUT: f32 = 0.1;
const LEARNING_RATE: f32 = 1e-4;

#[derive(Parser)]
enum Job {
    /// Times each card's first program, and exports the network and the searches
    Search {
        pack: PathBuf,
        weights: PathBuf,
        /// Files of cards, read in turn until there are enough
        files: Vec<PathBuf>,
        #[arg(long)]
        cards: usize,
        #[arg(long)]
        passes: usize,
    },
    /// Times training steps on the pack's network, and exports their batches
    Train {
        pack: PathBuf,
        data: PathBuf,
        #[arg(long)]
        threads: usize,
    },
}

fn main() -> Result<()> {
    let ms = match Job::parse() {
        Job::Search { pack, weights, files, cards, passes } => {
            let loaded = load(&weights)?;
            fs::write(pack.join(WEIGHTS), read(&weights)?)?;
            search(&pack, &loaded, &read_cards(&files, cards)?, passes)?
        }
        Job::Train { pack, data, threads } => train(&pack, &data, threads)?,
    };
    println!("{}", json!({ "name": "codegen-test", "ms": ms }));
    Ok(())
}

fn search(pack: &Path, weights: &Weights, cards: &[Card], passes: usize) -> Result<Vec<f64>> {
    export(pack, "network", json!({ "config": weights.config(), "tensors": weights.slots() }))?;
    let values: Vec<u8> = weights.values().iter().flat_map(|value| value.to_le_bytes()).collect();
    fs::write(pack.join("network.f32"), values)?;
    // What a writer does for a first round. It is recorded in floats, which the peers must match.
    let (search, exact) = (Search::wanting(1, 0), weights.clone().in_f32());
    let record = |card: &Card| block_on(SearchTrace::record(&exact, card.clone(), search));
    export(pack, "searches", cards.iter().map(record).collect::<Result<Vec<_>, _>>()?)?;

    let writer = Writer::new(weights, &Backend::cpu());
    let median_ms = |card: &Card| {
        let request = GenerateRequest::new(card.clone());
        // The warm-up.
        block_on(writer.search(&request, search, &mut |_| {}))?;
        let mut times = Vec::new();
        for _ in 0..passes.max(1) {
            let start = Instant::now();
            block_on(writer.search(&request, search, &mut |_| {}))?;
            times.push(ms_since(start));
        }
        times.sort_by(f64::total_cmp);
        Ok(times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]))
    };
    cards.iter().map(median_ms).collect()
}

fn train(pack: &Path, data: &Path, threads: usize) -> Result<Vec<f64>> {
    let mut weights = load(&pack.join(WEIGHTS))?;
    let batches = batches(&weights, data)?;
    let mut exact = Differentiator::new(&Backend::cpu(), 0.0, threads);
    let (loss, gradient) = exact.gradient(&weights, &batches[0]);
    let norm = gradient.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    let trace = |parts: &Vec<Part>| -> Vec<_> {
        examples(parts).map(|example| ExampleTrace::new(example, weights.vocabulary())).collect()
    };
    let traces: Vec<_> = batches.iter().map(trace).collect();
    let training =
        json!({ "dropout": DROPOUT, "batches": traces, "loss": loss, "gradient_norm": norm });
    export(pack, "training", training)?;

    let mut differentiator = Differentiator::new(&Backend::cpu(), DROPOUT, threads);
    let mut moments = Moments::new(weights.values().len());
    let mut step_ms = |(parts, step): (&Vec<Part>, usize)| {
        let start = Instant::now();
        let scale = 1.0 / examples(parts).map(Example::action_count).sum::<usize>() as f32;
        let (_, gradient) = differentiator.gradient(&weights, parts);
        let (optimiser, rate) = (Optimiser::AdamW, LEARNING_RATE);
        moments.step(&mut weights, gradient, Update { optimiser, scale, rate, step, threads });
        ms_since(start)
    };
    // The warm-up.
    step_ms((&batches[0], 1));
    Ok(batches.iter().zip(2..).map(step_ms).collect())
}

/// Cards with their programs in the grammar's language: the train split, or the invented cards.
fn lessons(grammar: &Grammar, data: &Path) -> Result<Vec<(Card, String)>> {
    if grammar.language() == Language::Cards {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/training/references");
        let pairs = Corpus::new(References::of_invented(&folder)?, [], &[])?.invented;
        return Ok(pairs.iter().map(|pair| (pair.card.clone(), pair.source(grammar))).collect());
    }
    let rows = read_split(data, "train")?;
    Ok(rows
        .iter()
        .filter_map(Lesson::from_row)
        .map(|l| (l.card, grammar::print(&l.program)))
        .collect())
}

/// In a fixed order that mixes the kinds of card.
fn batches(weights: &Weights, data: &Path) -> Result<Vec<Vec<Part>>> {
    let vocabulary = weights.vocabulary();
    let lessons = lessons(&vocabulary.grammar, data)?;
    let mixed = (0..BATCHES).flat_map(|first| lessons.iter().skip(first).step_by(BATCHES));
    let mut made = 0;
    // Twice over, as the weights' grammar may lack some of its programs.
    let mut examples = mixed.clone().chain(mixed).filter_map(|(card, program)| {
        // Only the size of feedback matters here, so a program stands for its own failed attempt.
        let failure = Failure {
            fragment: program.lines().last()?.to_owned(),
            ..Failure::new("AssertionError", "the enemy minion's health is 3, but should be 1")
        };
        let feedback = Feedback::new(program.clone(), failure);
        let feedback = (made % (PARTS * PART_SIZE) < PART_SIZE).then_some(&feedback);
        let example = vocabulary.example_from_source(card, feedback, program).ok()?;
        made += 1;
        Some(example.limited_to(weights.config()))
    });
    let batch = |index: usize| {
        let mut batch: Vec<Example> = examples.by_ref().take(PARTS * PART_SIZE).collect();
        ensure!(batch.len() == PARTS * PART_SIZE, "these weights can write too few train cards");
        batch[PART_SIZE..].sort_by_key(|example| std::cmp::Reverse(example.action_count()));
        let part = |(examples, seed): (&[Example], usize)| Part {
            examples: examples.to_vec(),
            dropout_seed: seed as u64,
        };
        Ok(batch.chunks(PART_SIZE).zip(index * PARTS..).map(part).collect())
    };
    (0..BATCHES).map(batch).collect()
}

fn examples(parts: &[Part]) -> impl Iterator<Item = &Example> {
    parts.iter().flat_map(|part| &part.examples)
}

/// A file is an array of cards, or lines that each have a `card`.
fn read_cards(files: &[PathBuf], count: usize) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    for file in files {
        for value in serde_json::Deserializer::from_slice(&read(file)?).into_iter::<Value>() {
            let mut value = value.with_context(|| file.display().to_string())?;
            match value.get_mut("card") {
                Some(card) => cards.push(serde_json::from_value(card.take())?),
                None => cards.extend(serde_json::from_value::<Vec<Card>>(value)?),
            }
        }
    }
    cards.truncate(count);
    ensure!(cards.len() == count, "there are only {} cards", cards.len());
    Ok(cards)
}

fn load(file: &Path) -> Result<Weights> {
    Weights::from_bytes(&read(file)?).with_context(|| file.display().to_string())
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

fn export(pack: &Path, name: &str, content: impl Serialize) -> Result<()> {
    let file = pack.join(format!("{name}.json"));
    let bytes = serde_json::to_vec(&json!({ "version": PACK_VERSION, "content": content }))?;
    fs::write(&file, bytes).with_context(|| format!("cannot write {}", file.display()))
}

fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}
