//! One card through the real loop, with nobody there to press "Try again".

use card::Card;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use messages::BackendChoice;
use repair::Round;
use report::replay::Replay;
use report::scene::{SceneRequest, Staging};
use report::{Failure, Verdict};
use ui::{ModelStatus, Phase, Runner, Start};

const LOOK_MS: u32 = 20;
/// A worker that the browser kills says nothing, so silence is the only sign. This doubles at each
/// attempt, so that a slow machine still finishes.
const FIRST_PATIENCE_MS: u32 = 5_000;
const LONGEST_PATIENCE_MS: u32 = 160_000;
const RETRY_PAUSE_MS: u32 = 1_000;

pub struct Finished {
    pub rounds: Vec<Round>,
    /// The round that the verdict is of.
    pub best: Option<usize>,
    pub verdict: Verdict,
    pub seconds: f64,
}

/// Tries until there is a verdict. Each attempt replaces any worker that failed the last.
pub async fn run(runner: Runner, card: &Card) -> Finished {
    let (mut patience, mut has_excused) = (FIRST_PATIENCE_MS, false);
    loop {
        runner.begin(card.clone(), Start::Card);
        match wait(runner, patience).await {
            // A tester that was killed looks like a program that hung, so that is tried once more,
            // even if a killed model has already cost an attempt.
            Some(finished) if !has_excused && lost_tester(&finished.rounds) => has_excused = true,
            Some(finished) => return finished,
            None => patience = LONGEST_PATIENCE_MS.min(patience * 2),
        }
        let has_failed = runner.model_status.get_untracked() == ModelStatus::Failed;
        if has_failed && runner.choice.get_untracked() == BackendChoice::Gpu {
            runner.use_backend(BackendChoice::Auto);
        }
        TimeoutFuture::new(RETRY_PAUSE_MS).await;
    }
}

/// A short battle that shows what the program does. The show goes on without one.
pub async fn scene(runner: Runner, card: &Card, program: &str) -> Option<Replay> {
    let request =
        SceneRequest { card: card.clone(), program: program.to_owned(), staging: Staging::Telling };
    let scenes = runner.tester().scenes(request).await.ok()?;
    scenes.into_iter().find(|scene| scene.failure.is_none()).map(|scene| scene.replay)
}

async fn wait(runner: Runner, patience: u32) -> Option<Finished> {
    let run = runner.run;
    let progress = move || (run.phase.get_untracked(), run.draft.get_untracked());
    let (mut last, mut silence) = (progress(), 0);
    while silence < patience {
        TimeoutFuture::new(LOOK_MS).await;
        let now = progress();
        if let Phase::Ended { verdict, seconds } = now.0 {
            let (rounds, best) = (run.rounds.get_untracked(), run.chosen.get_untracked());
            return Some(Finished { rounds, best, verdict, seconds });
        }
        if !now.0.is_running() {
            break;
        }
        let is_loading = runner.model_status.get_untracked() == ModelStatus::Loading;
        silence = if now == last && !is_loading { silence + LOOK_MS } else { 0 };
        last = now;
    }
    None
}

fn lost_tester(rounds: &[Round]) -> bool {
    let mut failures = rounds.iter().filter_map(|round| round.report.failure.as_ref());
    failures.any(Failure::may_be_lost_tester)
}
