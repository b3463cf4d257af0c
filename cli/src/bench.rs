//! `codegen-test bench`: the model's speed on each backend, and whether they agree. It needs no
//! file, so that anyone with a GPU can run it from the binary alone.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use card::Card;
use futures::executor::block_on;
use messages::{BackendChoice, BackendInfo};
use model::{Backend, GpuCounts, Search, Writer};
use repair::{Candidate, Feedback, GenerateRequest};
use report::Failure;
use serde::Serialize;

use crate::input::read_cards;
use crate::model_options::read_weights;

const EXAMPLES: &str = include_str!("../../public/examples.json");
const VERSION: u32 = 1;
/// The most by which the backends may differ in a program's score.
const TOLERANCE: f32 = 1e-3;

#[derive(clap::Args)]
pub struct Args {
    /// A file of cards, in place of the gallery's
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// `auto` runs the CPU and any adapter; `gpu` fails if there is none; `cpu` runs only the CPU
    #[arg(long, value_name = "auto|gpu|cpu", default_value = "auto")]
    backend: BackendChoice,
    /// Built-in weights (`default`, `benchmark`), or a file that `train` wrote
    #[arg(long, value_name = "NAME|FILE", default_value = "default")]
    weights: PathBuf,
}

#[derive(Serialize)]
struct Report {
    version: u32,
    cards: usize,
    beam: usize,
    cpu: Timing,
    gpu: Option<GpuReport>,
    parity: Option<Parity>,
}

/// Of a card's first program.
#[derive(Serialize)]
struct Timing {
    median_ms: f64,
    /// In the cards' order.
    ms: Vec<f64>,
}

/// The counts are medians for a card's first program.
#[derive(Serialize)]
struct GpuReport {
    adapter: String,
    software: bool,
    #[serde(flatten)]
    timing: Timing,
    steps: f64,
    dispatches: f64,
    readbacks: f64,
}

/// Over each card's first program and a repair of it.
#[derive(Serialize)]
struct Parity {
    programs: usize,
    same_programs: usize,
    largest_score_difference: f32,
    passed: bool,
}

/// One backend's first programs.
struct Run {
    programs: Vec<Option<Candidate>>,
    timing: Timing,
    counts: Vec<GpuCounts>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let cards: Vec<Card> = match &args.cards {
        Some(file) => read_cards(file)?.collect::<Result<_>>()?,
        None => serde_json::from_str(EXAMPLES).context("the built-in cards")?,
    };
    let weights = read_weights(&args.weights)?;
    let backend = match args.backend {
        BackendChoice::Cpu => None,
        BackendChoice::Gpu => Some(block_on(Backend::open(BackendChoice::Gpu))?),
        BackendChoice::Auto => block_on(Backend::open(BackendChoice::Gpu))
            .inspect_err(|error| eprintln!("only the CPU runs, as {error}"))
            .ok(),
    };

    let requests: Vec<_> = cards.into_iter().map(GenerateRequest::new).collect();
    let cpu = Writer::new(&weights, &Backend::cpu());
    let on_cpu = measure(&cpu, &requests)?;
    let (mut gpu_report, mut parity) = (None, None);
    if let Some(backend) = backend {
        let gpu = block_on(backend.writer(&weights));
        let is_fused = block_on(gpu.gpu_counts()).is_some();
        ensure!(is_fused, "the fused kernels cannot run a network of these sizes");
        let on_gpu = measure(&gpu, &requests)?;
        parity = Some(compare(&requests, [(&cpu, &on_cpu), (&gpu, &on_gpu)])?);
        gpu_report = Some(describe_gpu(&gpu, on_gpu)?);
    }
    let (cards, beam) = (requests.len(), Search::default().beam);
    let report =
        Report { version: VERSION, cards, beam, cpu: on_cpu.timing, gpu: gpu_report, parity };

    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        print(&mut out, &report)?;
    }
    Ok(ExitCode::from(u8::from(report.parity.is_some_and(|parity| !parity.passed))))
}

fn best(writer: &Writer, request: &GenerateRequest) -> Result<Option<Candidate>> {
    Ok(block_on(writer.search(request, Search::default(), &mut |_| {}))?.into_iter().next())
}

fn measure(writer: &Writer, requests: &[GenerateRequest]) -> Result<Run> {
    // Once unmeasured, to fill the caches.
    requests.first().map(|request| best(writer, request)).transpose()?;
    let so_far = || block_on(writer.gpu_counts()).unwrap_or_default();
    let (mut programs, mut ms, mut counts) = (Vec::new(), Vec::new(), Vec::new());
    for request in requests {
        let (before, start) = (so_far(), Instant::now());
        programs.push(best(writer, request)?);
        ms.push(start.elapsed().as_micros() as f64 / 1e3);
        counts.push(so_far() - before);
    }
    Ok(Run { programs, timing: Timing { median_ms: median(ms.clone()), ms }, counts })
}

fn compare(requests: &[GenerateRequest], backends: [(&Writer, &Run); 2]) -> Result<Parity> {
    let [(cpu, on_cpu), (gpu, on_gpu)] = backends;
    let mut pairs: Vec<_> = on_cpu.programs.iter().cloned().zip(on_gpu.programs.clone()).collect();
    // A repair uses all five modules, and its program is unlikely enough to have a telling score.
    for (request, first) in requests.iter().zip(&on_cpu.programs) {
        let Some(Candidate { code, .. }) = first else { continue };
        let failure = Failure::new("AssertionError", "the card does not do what its text says");
        let feedback = Some(Feedback::new(code.clone(), failure));
        let repair = GenerateRequest { feedback, tried: vec![code.clone()], ..request.clone() };
        pairs.push((best(cpu, &repair)?, best(gpu, &repair)?));
    }
    let code = |found: &Option<Candidate>| found.as_ref().map(|found| found.code.clone());
    let same_programs = pairs.iter().filter(|(one, other)| code(one) == code(other)).count();
    let differences =
        pairs.iter().filter_map(|(one, other)| Some(one.as_ref()?.score - other.as_ref()?.score));
    let largest_score_difference = differences.map(f32::abs).fold(0.0, f32::max);
    let passed = same_programs == pairs.len() && largest_score_difference <= TOLERANCE;
    Ok(Parity { programs: pairs.len(), same_programs, largest_score_difference, passed })
}

fn describe_gpu(writer: &Writer, run: Run) -> Result<GpuReport> {
    let (adapter, software) = match writer.backend() {
        BackendInfo::Gpu { adapter, software, .. } => (adapter, software),
        BackendInfo::Cpu { reason } => bail!("there are no figures for the GPU: {reason}"),
    };
    let typical = |count: fn(&GpuCounts) -> usize| {
        median(run.counts.iter().map(|c| count(c) as f64).collect())
    };
    let (steps, dispatches, readbacks) =
        (typical(|c| c.steps), typical(|c| c.dispatches), typical(|c| c.readbacks));
    Ok(GpuReport { adapter, software, timing: run.timing, steps, dispatches, readbacks })
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let at = |index: usize| values.get(index).copied().unwrap_or_default();
    f64::midpoint(at(values.len().saturating_sub(1) / 2), at(values.len() / 2))
}

fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let Report { cards, beam, cpu, .. } = report;
    writeln!(out, "A card's first program, with a beam of {beam}: medians of {cards}")?;
    writeln!(out, "CPU {:9.1} ms  on one thread", cpu.median_ms)?;
    if let Some(GpuReport { adapter, software, timing, steps, dispatches, readbacks }) = &report.gpu
    {
        let kind = if *software { ", a software adapter" } else { "" };
        writeln!(out, "GPU {:9.1} ms  on {adapter}{kind}", timing.median_ms)?;
        writeln!(out, "{:18}{steps} steps, {dispatches} dispatches, {readbacks} readbacks", "")?;
    }
    if let Some(parity) = &report.parity {
        writeln!(
            out,
            "Parity {}: {} of {} programs are the same, and scores differ by {:.0e} at most",
            if parity.passed { "holds" } else { "FAILS" },
            parity.same_programs,
            parity.programs,
            parity.largest_score_difference,
        )?;
    }
    Ok(())
}
