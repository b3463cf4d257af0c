//! The model beside its peers: PyTorch natively, and ONNX Runtime Web in Chromium.

use std::num::NonZeroUsize;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::pack::{Gpu, Pack, Timing};
use super::setup::{Bench, folder, once};
use super::table::{Row, median, rounded};
use crate::{process, tools};

const NATIVE: &str = "model_speed";
const CARD_FILES: [&str; 2] = ["public/examples.json", "bench/cards/tuning.jsonl"];
const CARDS: usize = 20;
const PASSES: usize = 3;
const TRAINING_THREADS: &str = "2";
/// How far a peer's log-probability may be from ours.
const SCORE_TOLERANCE: f64 = 2e-3;
/// The same when the peer rounds its activations to eight bits: enough to tell a wrong network.
const ROUNDED_SCORE_TOLERANCE: f64 = 2.0;
/// How far its loss and its gradient's norm may be, as a share of one plus ours.
const TRAINING_TOLERANCE: f64 = 1e-3;

/// One of ONNX Runtime's execution providers, and the backend of ours that it is timed against.
pub struct Provider {
    name: &'static str,
    /// The peer is timed in each, and its quickest counts. The first is in floats, and must agree
    /// with us.
    precisions: &'static [&'static str],
    work: &'static str,
    floor: f64,
    cards: usize,
    passes: usize,
}

pub const WASM: Provider = Provider {
    name: "wasm",
    precisions: &["f32", "i8"],
    work: "First program, CPU in Chromium",
    floor: 2.5,
    cards: CARDS,
    passes: PASSES,
};

/// On a software adapter the peer takes many seconds for each card.
pub const WEBGPU: Provider = Provider {
    name: "webgpu",
    precisions: &["f32"],
    work: "First program, WebGPU in Chromium",
    floor: 15.0,
    cards: 3,
    passes: 1,
};

#[derive(Deserialize)]
struct InBrowser {
    browser: String,
    ours: Timing,
    /// One for each precision.
    peers: Vec<Timing>,
}

pub fn native(bench: &Bench) -> Result<Vec<Row>> {
    let pack = pack(bench)?;
    let passes = chosen(bench.args.passes, PASSES);
    let peer = process::json(pytorch(bench, "search")?.args(["--passes", &passes]))?;
    agrees(&peer, "log-probabilities", SCORE_TOLERANCE)?;
    Ok(vec![compare("First program, native CPU", "1 thread", &pack.ours, &peer, 4.0)?])
}

pub fn training(bench: &Bench) -> Result<Vec<Row>> {
    let (data, threads) = (folder(&bench.args.data, "--data")?, ["--threads", TRAINING_THREADS]);
    let mut native = bench.example(NATIVE);
    let ours =
        process::json(native.arg("train").args([&pack(bench)?.folder, &data]).args(threads))?;
    let peer = process::json(pytorch(bench, "train")?.args(threads))?;
    agrees(&peer, "loss and gradient norm", TRAINING_TOLERANCE)?;
    let on = format!("{TRAINING_THREADS} threads");
    let row = compare("A training step", &on, &ours, &peer, 1.0 / 1.5)?;
    Ok(vec![Row { floor: "within 1.5 times its time".to_owned(), ..row }])
}

pub fn browser(bench: &Bench, provider: &Provider) -> Result<Vec<Row>> {
    for precision in provider.precisions {
        let options = ["--provider", provider.name, "--precision", precision];
        process::run(pytorch(bench, "export")?.args(options))?;
    }
    let runtime = tools::Node::obtain(bench.workspace)?.onnx_runtime()?;
    let mut script = bench.script("bench/browser/first-program.mjs")?;
    script.arg(provider.name).args([&pack(bench)?.folder, &runtime]);
    script.arg(chosen(bench.args.cards, provider.cards));
    script.arg(chosen(bench.args.passes, provider.passes)).args(provider.precisions);
    let InBrowser { browser, ours, peers } = process::json(&mut script)?;
    eprintln!("in {browser}");
    let peer = quickest(&peers)?;
    let [adapter, peers] = [&ours, peer].map(|side| side.gpu.as_ref().map(|gpu| &gpu.adapter[..]));
    ensure!(adapter == peers, "the adapters differ: {adapter:?} and {peers:?}");
    Ok(vec![compare(provider.work, adapter.unwrap_or("1 thread"), &ours, peer, provider.floor)?])
}

fn pack<'a>(bench: &'a Bench) -> Result<&'a Pack> {
    once(&bench.pack, || {
        let folder = bench.scratch()?;
        let mut native = bench.example(NATIVE);
        native.arg("search").args([&folder, &bench.weights()?]).args(CARD_FILES);
        native.args(["--cards", &chosen(bench.args.cards, CARDS)]);
        native.args(["--passes", &chosen(bench.args.passes, PASSES)]);
        Ok(Pack { ours: process::json(&mut native)?, folder })
    })
}

/// Of the peer's precisions, of which the first is in floats.
fn quickest(peers: &[Timing]) -> Result<&Timing> {
    let (floats, rounded) = peers.split_first().context("the peer did not run")?;
    agrees(floats, "log-probabilities", SCORE_TOLERANCE)?;
    for peer in rounded {
        agrees(peer, "log-probabilities", ROUNDED_SCORE_TOLERANCE)?;
    }
    let ms = |peer: &Timing| median(peer.ms.iter().copied());
    Ok(rounded.iter().fold(floats, |best, peer| if ms(peer) < ms(best) { peer } else { best }))
}

fn pytorch(bench: &Bench, job: &str) -> Result<Command> {
    let mut python = Command::new(tools::pytorch()?);
    python.current_dir(bench.workspace.root.join("bench"));
    python.args(["-W", "ignore", "-m", "pytorch", job]).arg(&pack(bench)?.folder);
    Ok(python)
}

fn chosen(given: Option<NonZeroUsize>, default: usize) -> String {
    given.map_or(default, NonZeroUsize::get).to_string()
}

fn agrees(peer: &Timing, on: &str, tolerance: f64) -> Result<()> {
    let Timing { name, difference, .. } = peer;
    ensure!(
        *difference <= tolerance,
        "{name} differs from us in its {on} by {difference:.1e}, and the tolerance is {tolerance:e}"
    );
    eprintln!("{name} agrees with us on its {on}, to within {difference:.1e}");
    Ok(())
}

fn compare(work: &str, on: &str, ours: &Timing, peer: &Timing, floor: f64) -> Result<Row> {
    ensure!(ours.ms.len() == peer.ms.len(), "the two sides did different work");
    let [our_ms, peer_ms] = [ours, peer].map(|side| median(side.ms.iter().copied()));
    let cell = |side: &Timing, ms| {
        let counts = side.gpu.as_ref().map(|Gpu { dispatches, readbacks, .. }| {
            format!(" ({dispatches:.0} dispatches, {readbacks:.0} readbacks)")
        });
        format!("{} ms{}", rounded(ms), counts.unwrap_or_default())
    };
    let ratio = peer_ms / our_ms;
    Ok(Row {
        work: format!("{work}, median of {}", ours.ms.len()),
        on: on.to_owned(),
        ours: cell(ours, our_ms),
        against: format!("{}: {}", peer.name, cell(peer, peer_ms)),
        ratio: format!("{}× as fast", rounded(ratio)),
        floor: format!("{floor}× as fast"),
        is_met: ratio >= floor,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(json: &str) -> Timing {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn compares_medians_of_the_same_work() {
        let ours = timing(r#"{"name": "a", "ms": [10, 20, 90]}"#);
        let peer = timing(
            r#"{"name": "b", "ms": [30, 50, 60],
                "gpu": {"adapter": "c", "dispatches": 700, "readbacks": 8}}"#,
        );
        let row = compare("Work", "c", &ours, &peer, 2.0).unwrap();
        assert_eq!(row.against, "b: 50.0 ms (700 dispatches, 8 readbacks)");
        assert!(row.is_met && row.ratio.starts_with("2.50"));
        assert!(!compare("Work", "c", &ours, &peer, 5.0).unwrap().is_met);
        assert!(compare("Work", "c", &ours, &timing(r#"{"name": "b", "ms": [1]}"#), 1.0).is_err());
    }

    #[test]
    fn the_peer_counts_at_its_quickest_precision() {
        let peers = |rounded_ms: u32| {
            let rounded = format!(r#"{{"name": "i8", "ms": [{rounded_ms}], "difference": 0.3}}"#);
            [timing(r#"{"name": "f32", "ms": [10]}"#), timing(&rounded)]
        };
        assert_eq!(quickest(&peers(9)).unwrap().name, "i8");
        assert_eq!(quickest(&peers(11)).unwrap().name, "f32");
        assert!(quickest(&peers(9)[1..]).is_err());
    }

    #[test]
    fn refuses_a_peer_whose_results_differ() {
        let peer = timing(r#"{"name": "b", "ms": [], "difference": 0.1}"#);
        assert!(agrees(&peer, "scores", 0.2).is_ok());
        assert!(agrees(&peer, "scores", SCORE_TOLERANCE).is_err());
    }
}
