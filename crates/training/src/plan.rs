//! The settings of a run, and those that made the shipped weights.

use model::Config;
use serde::{Deserialize, Serialize};

use crate::Optimiser;

/// What a run learns from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recipe {
    /// The train split, and what is mechanically induced from it.
    #[default]
    Benchmark,
    /// Real and invented cards in the card language, and recombinations of them.
    Default,
    /// The train split as it is, and then each round's failures on it.
    Paper,
}

/// The settings that decide a run's result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    #[serde(default)]
    pub recipe: Recipe,
    pub config: Config,
    pub steps: usize,
    pub batch: usize,
    #[serde(default)]
    pub optimiser: Optimiser,
    pub learning_rate: f32,
    pub dropout: f32,
    /// The cards written and tested in each harvest of failures.
    pub harvest_cards: usize,
    /// How many different recombined designs there are.
    #[serde(default)]
    pub designs: usize,
    pub seed: u64,
}

impl Recipe {
    pub fn name(self) -> &'static str {
        match self {
            Self::Benchmark => "benchmark",
            Self::Default => "default",
            Self::Paper => "paper",
        }
    }

    pub fn plan(self) -> Plan {
        let benchmark = Plan {
            recipe: self,
            config: Config::SMALL,
            steps: 2500,
            batch: 32,
            optimiser: Optimiser::Muon,
            learning_rate: 0.003,
            dropout: 0.1,
            harvest_cards: 1000,
            designs: 0,
            seed: 1,
        };
        match self {
            Self::Benchmark => benchmark,
            Self::Default => Plan {
                config: Config::WIDE,
                steps: 5500,
                batch: 128,
                dropout: 0.15,
                learning_rate: 0.004,
                harvest_cards: 5000,
                designs: 1_000_000,
                ..benchmark
            },
            Self::Paper => Plan { optimiser: Optimiser::Adafactor, dropout: 0.15, ..benchmark },
        }
    }

    /// The shares of the run after which failures are collected.
    pub(crate) fn harvests(self) -> &'static [f64] {
        match self {
            Self::Benchmark => &[0.15, 0.3, 0.5, 0.7],
            Self::Default => &[0.15, 0.3, 0.45, 0.65],
            Self::Paper => &[0.7, 0.85],
        }
    }

    /// The share of a batch that is repairs, once there are failures.
    pub(crate) fn repair_share(self) -> f64 {
        match self {
            Self::Benchmark => 0.25,
            Self::Default => 0.27,
            // One network serves every round, so it must not forget the first.
            Self::Paper => 0.5,
        }
    }
}
