//! `cargo xtask bench`. It ends with a table of figures, and fails if one misses its floor.

mod arena;
mod args;
mod bulk;
mod gpu;
mod pack;
mod peers;
mod play;
mod product;
mod setup;
mod table;
mod tester;

use anyhow::{Result, ensure};
use clap::ValueEnum;

pub use self::args::Args;
use self::args::Benchmark;
use self::setup::Bench;
use self::table::Row;
use crate::steps::Steps;
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace, rust: &Toolchain, args: &Args) -> Result<()> {
    let (dist, binary, pack) = Default::default();
    let bench = Bench { workspace, rust, args, dist, binary, pack };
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
            let found = measure(&bench, benchmark)?;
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

fn measure(bench: &Bench, benchmark: Benchmark) -> Result<Vec<Row>> {
    // The tester's benchmarks print their own figures.
    let no_rows = |()| Vec::new();
    match benchmark {
        Benchmark::Native => peers::native(bench),
        Benchmark::Training => peers::training(bench),
        Benchmark::Wasm => peers::browser(bench, &peers::WASM),
        Benchmark::Webgpu => peers::browser(bench, &peers::WEBGPU),
        Benchmark::Gpu => gpu::run(bench),
        Benchmark::Page => product::page(bench),
        Benchmark::Sets => product::sets(bench),
        Benchmark::Soak => product::soak(bench),
        Benchmark::Play => play::run(bench),
        Benchmark::Replay => tester::replay(bench).map(no_rows),
        Benchmark::Tests => tester::tests(bench).map(no_rows),
        Benchmark::Hazards => tester::hazards(bench).map(no_rows),
        Benchmark::Bot => arena::bot(bench),
        Benchmark::Games => arena::games(bench),
        Benchmark::Fuzz => arena::fuzz(bench),
        Benchmark::FairCost => arena::fair_cost(bench),
        Benchmark::Bulk => bulk::run(bench),
    }
}
