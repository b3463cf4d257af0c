//! The native GPU, from `codegen-test bench`.

use std::process::Command;

use anyhow::Result;
use serde::Deserialize;

use super::setup::Bench;
use super::table::{Row, rounded};
use crate::process;

const MOST_READBACKS: f64 = 3.0;
/// These two are for hardware.
const CARD_LIMIT_MS: f64 = 30.0;
const SET_FLOOR: f64 = 10.0;

#[derive(Deserialize)]
struct Timing {
    cards: usize,
    gpu: Gpu,
    parity: Parity,
}

#[derive(Deserialize)]
struct Gpu {
    adapter: String,
    software: bool,
    median_ms: f64,
    dispatches: f64,
    readbacks: f64,
    set: Set,
}

#[derive(Deserialize)]
struct Set {
    cpu_ms: f64,
    gpu_ms: f64,
}

#[derive(Deserialize)]
struct Parity {
    passed: bool,
}

pub fn run(bench: &Bench) -> Result<Vec<Row>> {
    let mut command = Command::new(bench.binary()?);
    command.args(["bench", "--json", "--backend", "gpu", "--weights"]).arg(bench.weights()?);
    Ok(rows(process::json(&mut command)?))
}

fn rows(Timing { cards, gpu, parity }: Timing) -> Vec<Row> {
    let Gpu { adapter, software, median_ms, dispatches, readbacks, set } = gpu;
    let on = if software { format!("{adapter}, a software adapter") } else { adapter };
    let first = Row {
        work: format!("First program, native GPU, median of {cards}"),
        on: on.clone(),
        ours: format!("{} ms ({dispatches:.0} dispatches)", rounded(median_ms)),
        floor: "the CPU's results".to_owned(),
        is_met: parity.passed,
        ..Row::default()
    };
    let readbacks = Row::at_most("Readbacks a card, median", &on, readbacks, MOST_READBACKS, "");
    let card = Row::at_most("A card on a real GPU", &on, median_ms, CARD_LIMIT_MS, "ms");
    let ratio = set.cpu_ms / set.gpu_ms;
    let set = Row {
        work: "1,000 cards on a real GPU".to_owned(),
        ours: format!("{} ms", rounded(set.gpu_ms)),
        against: format!("one CPU core: {} ms", rounded(set.cpu_ms)),
        ratio: format!("{}× as fast", rounded(ratio)),
        floor: format!("{SET_FLOOR}× as fast"),
        is_met: ratio >= SET_FLOOR,
        on,
    };
    let real = |row: Row| if software { row.unmeasured("there is no real GPU") } else { row };
    vec![first, readbacks, real(card), real(set)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_software_adapter_meets_no_floor_of_a_real_gpu() {
        let marks = |software: bool| {
            let timing = serde_json::json!({
                "cards": 1, "parity": {"passed": true},
                "gpu": {"adapter": "a", "software": software, "median_ms": 20, "dispatches": 9,
                        "readbacks": 4, "set": {"cpu_ms": 900, "gpu_ms": 100}},
            });
            let rows = rows(serde_json::from_value(timing).unwrap());
            let mark = |row: &Row| row.to_string().rsplit(": ").next().unwrap().replace(" |", "");
            rows.iter().map(mark).collect::<Vec<_>>()
        };
        assert_eq!(marks(false), ["met", "**missed**", "met", "**missed**"]);
        assert_eq!(marks(true), ["met", "**missed**", "not measured", "not measured"]);
    }
}
