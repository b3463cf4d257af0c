//! The figures of `cargo xtask bench arena`. Each part prints one line of JSON, and its details on
//! standard error. Times are CPU time, on one thread.

mod cards;
mod costs;

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use arena::{Action, Bot, Effort, Player, RandomPlayer, Table};
use cpu_time::ProcessTime;
use serde_json::{Value, json};
use simulator::{CardSpec, Cause};

const USAGE: &str = "bot GAMES | random GAMES | fuzz REAL_CARDS GAMES [FIRST] | order | \
    rank REAL_CARDS CARDS GAMES [FIRST] | time REAL_CARDS CARDS";
/// A game that takes this long has hung, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(60);

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let word = |at: usize| words.get(at).map(String::as_str).context(USAGE);
    let number = |at: usize| word(at)?.parse::<u32>().context(USAGE);
    let first = |at: usize| if at < words.len() { number(at) } else { Ok(0) };
    let real = || cards::real(Path::new(word(1)?));
    let figures = match word(0)? {
        "bot" => bot(number(1)?)?,
        "random" => random(number(1)?)?,
        "fuzz" => fuzz(cards::all_references(&real()?)?, first(3)?, number(2)?)?,
        "order" => costs::order()?,
        "rank" => costs::rank(&cards::sample(real()?, first(4)?, number(2)?), number(3)?)?,
        "time" => costs::time(&cards::sample(real()?, 0, number(2)?))?,
        _ => bail!(USAGE),
    };
    println!("{figures}");
    Ok(())
}

/// The match's bot against each opponent, with every deal played from both seats.
fn bot(games: u32) -> Result<Value> {
    let mut turns = Vec::new();
    let random = win_rate(games, RandomPlayer::new, &mut turns)?;
    let single = win_rate(games, |seed| Bot::new(Effort::Single, seed), &mut turns)?;
    turns.sort_by(f64::total_cmp);
    Ok(json!({
        "random": random, "single": single,
        "median_turn_ms": turns.get(turns.len() / 2), "longest_turn_ms": turns.last(),
    }))
}

/// In percent. Adds the milliseconds of each of the bot's turns to `turns`.
fn win_rate<Opponent: Player>(
    games: u32,
    opponent: fn(u64) -> Opponent,
    turns: &mut Vec<f64>,
) -> Result<f64, arena::Error> {
    let mut wins = 0;
    for game in 0..u64::from(games) {
        let (seed, seat) = (game / 2, (game % 2) as usize);
        let mut table = Table::of_pool(seed)?;
        let (mut bot, mut other) = (Bot::new(Effort::Full, seed), opponent(seed));
        while !table.is_over() {
            if table.seat_to_move() != seat {
                table.step(&mut other)?;
                continue;
            }
            let start = ProcessTime::now();
            while !table.is_over() && table.step(&mut bot)?.action != Action::End {}
            turns.push(start.elapsed().as_secs_f64() * 1e3);
        }
        wins += u32::from(table.winner() == Some(seat));
    }
    Ok(100.0 * f64::from(wins) / f64::from(games))
}

/// From building the decks to a hero's death.
fn random(games: u32) -> Result<Value, arena::Error> {
    let (start, mut moves) = (ProcessTime::now(), 0);
    for seed in 0..games.into() {
        let (mut table, mut player) = (Table::of_pool(seed)?, RandomPlayer::new(seed));
        while !table.is_over() {
            table.step(&mut player)?;
            moves += 1;
        }
    }
    Ok(json!({"games": games, "moves": moves, "cpu_seconds": start.elapsed().as_secs_f64()}))
}

/// A panic ends the run. A game that the engine stops as endless is counted apart: its cards say so.
fn fuzz(designs: Vec<rules::Design>, first: u32, games: u32) -> Result<Value> {
    let (begun, seeds) = mpsc::channel();
    let references = designs.len();
    let player = std::thread::Builder::new().stack_size(8 << 20).spawn(move || -> Result<_> {
        let specs = designs.iter().map(|design| Ok(CardSpec::declared(design)?.into()));
        let specs = specs.collect::<Result<Vec<_>>>()?;
        let (mut broken, mut endless) = (0, 0);
        for seed in first..first + games {
            begun.send(seed)?;
            let Err(wrong) = arena::checked_game(&specs, seed.into()) else { continue };
            eprintln!("seed {seed}: {wrong}");
            match wrong.cause {
                Some(Cause::OutOfSteps | Cause::TooDeep | Cause::TooMany) => endless += 1,
                _ => broken += 1,
            }
        }
        Ok((broken, endless))
    })?;
    let mut seed = first;
    loop {
        match seeds.recv_timeout(PATIENCE) {
            Ok(next) => seed = next,
            Err(RecvTimeoutError::Timeout) => bail!("the game of seed {seed} hangs"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let Ok(counts) = player.join() else { bail!("the game of seed {seed} panicked") };
    let (broken, endless) = counts?;
    Ok(json!({"games": games, "references": references, "broken": broken, "endless": endless}))
}
