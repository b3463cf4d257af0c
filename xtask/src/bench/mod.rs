//! `cargo xtask bench`. It ends with a table of figures, and fails if one misses its floor.

mod arena;
mod bulk;
mod peers;
mod play;
mod product;
mod table;
mod tester;

use std::cell::OnceCell;
use std::num::NonZeroUsize;
use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use self::table::Row;
use crate::checks::Steps;
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;
use crate::{process, site, tools};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Benchmark {
    /// A card's first program on the native CPU, beside PyTorch
    Native,
    /// A training step, beside PyTorch
    Training,
    /// A card's first program on the CPU in Chromium, beside ONNX Runtime Web
    Wasm,
    /// The same on WebGPU
    Webgpu,
    /// The same on the native GPU, and whether it agrees with the CPU
    Gpu,
    /// The page: click to verdict, its longest block, its memory and its size
    Page,
    /// Importing 5,000 cards in the page, and opening and scrolling 500 with art
    Sets,
    /// 500 cards in the single-file showcase, with its workers killed on the way
    Soak,
    /// A fair cost and the bot's turn, in Chromium
    Play,
    /// Recorded games, on the simulator and on Hearthbreaker
    Replay,
    /// A full test of one program, natively and in Chromium
    Tests,
    /// How soon endless and greedy programs fail
    Hazards,
    /// The bot against random moves, and against the best single move
    Bot,
    /// Whole games of random moves, on the simulator and on Hearthbreaker
    Games,
    /// 100,000 random games with every reference, and the rules that must hold in them
    Fuzz,
    /// The fair cost: against real cards' printed costs, its order, and its speed
    FairCost,
    /// 10,000 cards through `generate`, against 1,000. Long, so run only when named
    Bulk,
}

#[derive(clap::Args)]
pub struct Args {
    /// Those to run, if not all
    benchmarks: Vec<Benchmark>,
    /// How many cards to time beside a peer [default: 20, and 3 on WebGPU]
    #[arg(long, value_name = "N")]
    cards: Option<NonZeroUsize>,
    /// How often to time each, after the warm-up [default: 3, and 1 on WebGPU]
    #[arg(long, value_name = "N")]
    passes: Option<NonZeroUsize>,
    /// The weights to time beside a peer, if not the site's
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// A site that is already built, in place of building dist/
    #[arg(long, value_name = "DIR")]
    dist: Option<PathBuf>,
    /// How many cards `page` runs before it reads the memory
    #[arg(long, value_name = "N", default_value = "200")]
    page_cards: NonZeroUsize,
    /// The smaller of the two runs of `bulk`
    #[arg(long, value_name = "N", default_value = "1000")]
    bulk_cards: NonZeroUsize,
    /// The benchmark's folder
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_DATA")]
    data: Option<PathBuf>,
    /// The folder of record.py, cards.jsonl.gz and mixed.jsonl.gz
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_CONFORMANCE")]
    recordings: Option<PathBuf>,
    /// A checkout of Hearthbreaker, at commit 5c1beee
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_HEARTHBREAKER")]
    hearthbreaker: Option<PathBuf>,
    /// The folder of official.jsonl.gz and recorded.jsonl.gz
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_REAL_CARDS")]
    real_cards: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, rust: &Toolchain, args: &Args) -> Result<()> {
    let (dist, binary, pack, onnx) = Default::default();
    let bench = Bench { workspace, rust, args, dist, binary, pack, onnx };
    let mut chosen = args.benchmarks.clone();
    if chosen.is_empty() {
        chosen.extend(Benchmark::value_variants().iter().filter(|&&it| it != Benchmark::Bulk));
        if args.hearthbreaker.is_none() {
            eprintln!("note: skipping `replay` and `games`, which need --hearthbreaker DIR");
            chosen.retain(|it| ![Benchmark::Replay, Benchmark::Games].contains(it));
        }
        if args.real_cards.is_none() {
            eprintln!("note: skipping `fuzz` and `fair-cost`, which need --real-cards DIR");
            chosen.retain(|it| ![Benchmark::Fuzz, Benchmark::FairCost].contains(it));
        }
    }
    let (mut steps, mut rows) = (Steps::default(), Vec::new());
    for benchmark in chosen {
        steps.run(&format!("{benchmark:?}"), || {
            let found = bench.run(benchmark)?;
            // Now too, as a long run may be cut short.
            found.iter().for_each(|row| eprintln!("{row}"));
            let is_met = found.iter().all(|row| row.is_met);
            rows.extend(found);
            ensure!(is_met, "a floor was missed");
            Ok(())
        });
    }
    if !rows.is_empty() {
        println!("\n{}", table::markdown(&rows));
    }
    steps.finish()
}

/// The cells hold what is made once, by the first benchmark that needs it.
struct Bench<'a> {
    workspace: &'a Workspace,
    rust: &'a Toolchain,
    args: &'a Args,
    dist: OnceCell<PathBuf>,
    binary: OnceCell<PathBuf>,
    pack: OnceCell<peers::Pack>,
    onnx: OnceCell<()>,
}

impl Bench<'_> {
    fn run(&self, benchmark: Benchmark) -> Result<Vec<Row>> {
        // The tester's benchmarks print their own figures.
        let no_rows = |()| Vec::new();
        match benchmark {
            Benchmark::Native => peers::native(self),
            Benchmark::Training => peers::training(self),
            Benchmark::Wasm => peers::browser(self, &peers::WASM),
            Benchmark::Webgpu => peers::browser(self, &peers::WEBGPU),
            Benchmark::Gpu => product::native_gpu(self),
            Benchmark::Page => product::page(self),
            Benchmark::Sets => product::sets(self),
            Benchmark::Soak => product::soak(self),
            Benchmark::Play => play::run(self),
            Benchmark::Replay => tester::replay(self).map(no_rows),
            Benchmark::Tests => tester::tests(self).map(no_rows),
            Benchmark::Hazards => tester::hazards(self).map(no_rows),
            Benchmark::Bot => arena::bot(self),
            Benchmark::Games => arena::games(self),
            Benchmark::Fuzz => arena::fuzz(self),
            Benchmark::FairCost => arena::fair_cost(self),
            Benchmark::Bulk => bulk::run(self),
        }
    }

    fn dist(&self) -> Result<&PathBuf> {
        once(&self.dist, || match self.args.dist {
            Some(_) => folder(&self.args.dist, "--dist"),
            None => site::build(self.workspace, self.rust).map(|()| self.workspace.dist()),
        })
    }

    fn binary(&self) -> Result<&PathBuf> {
        once(&self.binary, || {
            process::run(self.rust.cargo().args(["build", "--release", "--bin", "codegen-test"]))?;
            Ok(self.workspace.binary())
        })
    }

    fn weights(&self) -> Result<PathBuf> {
        let shipped = self.workspace.root.join("public").join("default.weights");
        Ok(path::absolute(self.args.weights.as_ref().unwrap_or(&shipped))?)
    }

    /// One of the Rust programs in `bench/`.
    fn example(&self, name: &str) -> Command {
        let mut cargo = self.rust.cargo();
        cargo.args(["run", "--release", "--example", name, "--"]);
        cargo
    }

    /// A script that drives the site in Chromium, by its path from the root.
    fn script(&self, path: &str) -> Result<Command> {
        let mut node = tools::Node::obtain(self.workspace)?.node();
        node.current_dir(&self.workspace.root).arg(path);
        node.env("CHROMIUM", tools::CHROMIUM.obtain()?).env("CODEGEN_TEST_DIST", self.dist()?);
        Ok(node)
    }

    /// A folder for what the benchmarks hand to one another.
    fn scratch(&self) -> Result<PathBuf> {
        let folder = self.workspace.target.join("bench");
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        Ok(folder)
    }
}

fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

/// Absolute, as the commands run in other folders.
fn folder(given: &Option<PathBuf>, option: &str) -> Result<PathBuf> {
    let folder = given.as_ref().with_context(|| format!("this benchmark needs {option} DIR"))?;
    ensure!(folder.is_dir(), "{option}: {} is not a folder", folder.display());
    Ok(path::absolute(folder)?)
}
