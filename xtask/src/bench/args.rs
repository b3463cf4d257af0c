//! The benchmarks, and the options of `cargo xtask bench`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Benchmark {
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
    pub benchmarks: Vec<Benchmark>,
    /// How many cards to time beside a peer [default: 20, and 3 on WebGPU]
    #[arg(long, value_name = "N")]
    pub cards: Option<NonZeroUsize>,
    /// How often to time each, after the warm-up [default: 3, and 1 on WebGPU]
    #[arg(long, value_name = "N")]
    pub passes: Option<NonZeroUsize>,
    /// The weights to time beside a peer, if not the site's
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// A site that is already built, in place of building dist/
    #[arg(long, value_name = "DIR")]
    pub dist: Option<PathBuf>,
    /// How many cards `page` runs before it reads the memory
    #[arg(long, value_name = "N", default_value = "200")]
    pub page_cards: NonZeroUsize,
    /// The smaller of the two runs of `bulk`
    #[arg(long, value_name = "N", default_value = "1000")]
    pub bulk_cards: NonZeroUsize,
    /// The benchmark's folder
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_DATA")]
    pub data: Option<PathBuf>,
    /// The folder of record.py, cards.jsonl.gz and mixed.jsonl.gz
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_CONFORMANCE")]
    pub recordings: Option<PathBuf>,
    /// A checkout of Hearthbreaker, at commit 5c1beee
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_HEARTHBREAKER")]
    pub hearthbreaker: Option<PathBuf>,
    /// The folder of official.jsonl.gz and recorded.jsonl.gz
    #[arg(long, value_name = "DIR", env = "CODEGEN_TEST_REAL_CARDS")]
    pub real_cards: Option<PathBuf>,
}
