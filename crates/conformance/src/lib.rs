//! Replays games recorded from Hearthbreaker.
//!
//! A game matches if every step asks for the same rolls and decisions, offers the same targets in
//! the same order, and leads to the same state. Where Hearthbreaker raised, the same step must
//! raise the same type of exception.

mod recording;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use python_host::{Address, Battle, Driver, Host, Program, Raised, State};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::recording::Recording;
use crate::recording::{Decision, Game, RecordedMove, Subject};

/// How the games of one [`Recording`] went.
#[derive(Debug, Serialize, Deserialize)]
pub struct Replayed {
    pub games: usize,
    pub matching: usize,
    /// The first difference in each game that has one. A program that Hearthbreaker could not load
    /// has no games, and one line here if it fares otherwise on ours.
    pub differences: Vec<String>,
}

impl Replayed {
    /// Every game is a mismatch, for one cause.
    pub fn failed(recording: &Recording, cause: &str) -> Self {
        Self::each(recording, |_| Err(cause.to_owned()))
    }

    fn each(recording: &Recording, play: impl Fn(&Game) -> Result<(), String>) -> Self {
        let tell = |game: &Game| {
            let difference = play(game).err()?;
            Some(format!("{}game {}: {difference}", prefix(recording), game.number))
        };
        let differences: Vec<_> = recording.games.iter().filter_map(tell).collect();
        let games = recording.games.len();
        Self { games, matching: games - differences.len(), differences }
    }
}

fn prefix(recording: &Recording) -> String {
    recording.name.as_ref().map_or_else(String::new, |name| format!("{name}: "))
}

/// The host's library must be the benchmark that the games were recorded with.
pub fn replay(host: &Host, recording: &Recording) -> Replayed {
    let program = match &recording.subject {
        Subject::None => Ok(None),
        Subject::Named(class_name) => host.load_from_library(class_name).map(Some),
        Subject::Source(source, _) => host.load(source).map(Some),
    };
    let mut replayed = match &program {
        Ok(program) => Replayed::each(recording, |game| play(host, program.as_ref(), game)),
        Err(raised) => Replayed::failed(recording, &format!("the program does not load: {raised}")),
    };
    if let Subject::Source(_, Some(expected)) = &recording.subject
        && let Err(difference) = raises(program, expected)
    {
        replayed.differences.push(format!("{}loading: {difference}", prefix(recording)));
    }
    replayed
}

fn play(host: &Host, program: Option<&Program>, game: &Game) -> Result<(), String> {
    let script = Rc::new(RefCell::new(Script::default()));
    let battle = host.battle(program, &game.setup, script.clone());
    let mut battle = battle.map_err(|raised| format!("set-up: {raised}"))?;
    for (index, step) in game.steps.iter().enumerate() {
        let (step, expected) = step.as_ref().map_err(|cause| format!("step {index}: {cause}"))?;
        let state = take(&mut battle, &script, step);
        // The recorder looks at costs and attacks between steps, and files any rolls that this
        // takes under the step before.
        if battle.looked_at_random() {
            script.borrow_mut().rolls.clear();
        }
        let outcome = script.borrow_mut().finish(state).and_then(|state| compare(&state, expected));
        outcome.map_err(|difference| at(index, step, &difference))?;
    }
    match &game.cut {
        None => Ok(()),
        Some((expected, Some(step))) => raises(take(&mut battle, &script, step), expected)
            .map_err(|difference| at(game.steps.len(), step, &difference)),
        Some((expected, None)) => Err(format!("{expected} was recorded, outside any step")),
    }
}

fn at(index: usize, step: &RecordedMove, difference: &str) -> String {
    format!("step {index} ({}): {difference}", json!(step.action)["op"].as_str().unwrap_or("?"))
}

fn take(
    battle: &mut Battle,
    script: &RefCell<Script>,
    step: &RecordedMove,
) -> Result<State, Raised> {
    script.borrow_mut().start(step);
    battle.apply(&step.action)?;
    battle.observe().map(State::of_2015)
}

fn raises<T>(outcome: Result<T, Raised>, expected: &str) -> Result<(), String> {
    match outcome {
        Err(raised) if raised.error_type == expected => Ok(()),
        Err(raised) => Err(format!("raised {raised}, recorded {expected}")),
        Ok(_) => Err(format!("raised nothing, recorded {expected}")),
    }
}

fn compare(actual: &State, expected: &State) -> Result<(), String> {
    if actual == expected {
        return Ok(());
    }
    first_difference("state", &json!(actual), &json!(expected)).map_or(Ok(()), Err)
}

fn first_difference(path: &str, actual: &Value, expected: &Value) -> Option<String> {
    match (actual, expected) {
        _ if actual == expected => None,
        // Recordings have one name for the two Imps.
        _ if actual == "Imp (warlock)" && expected == "Imp" => None,
        (Value::Object(fields), Value::Object(_)) => fields.iter().find_map(|(key, value)| {
            first_difference(&format!("{path}.{key}"), value, &expected[key])
        }),
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            items.iter().zip(others).enumerate().find_map(|(index, (item, other))| {
                first_difference(&format!("{path}[{index}]"), item, other)
            })
        }
        _ => Some(format!("{path} is {}, recorded {}", brief(actual), brief(expected))),
    }
}

/// A list of cards or minions goes by their names.
fn brief(value: &Value) -> Value {
    let name = |item: &Value| item.get("name").unwrap_or(item).clone();
    value.as_array().map_or_else(|| value.clone(), |items| items.iter().map(name).collect())
}

/// Answers from the recording, and notes the first question that the recording was not asked.
#[derive(Default)]
struct Script {
    rolls: VecDeque<(i64, i64, i64)>,
    decisions: VecDeque<Decision>,
    mismatch: Option<String>,
}

impl Script {
    fn start(&mut self, step: &RecordedMove) {
        self.rolls.extend(&step.rolls);
        self.decisions.extend(step.decisions.iter().cloned());
    }

    /// A wrong question comes first, as the answer made up for it may be what raised.
    fn finish(&mut self, state: Result<State, Raised>) -> Result<State, String> {
        self.mismatch.take().map_or(Ok(()), Err)?;
        let state = state.map_err(|raised| format!("raised {raised}"))?;
        let unused = self.rolls.front().map(|roll| json!(roll));
        match unused.or_else(|| self.decisions.front().map(|decision| json!(decision))) {
            Some(unused) => Err(format!("the recorded {unused} was never asked for")),
            None => Ok(state),
        }
    }

    fn differ(&mut self, asked: &str, recorded: Option<impl Serialize>) {
        let recorded = recorded.map_or_else(|| "none".to_owned(), |it| json!(it).to_string());
        self.mismatch.get_or_insert(format!("asked for {asked}, recorded {recorded}"));
    }
}

impl Driver for Script {
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        match self.rolls.pop_front() {
            Some((from, to, value)) if (from, to) == (low, high) => return value,
            other => self.differ(&format!("a roll from {low} to {high}"), other),
        }
        low
    }

    fn choose_target(&mut self, offered: &[Address]) -> usize {
        match self.decisions.pop_front() {
            Some(Decision::Target(_, chosen, among)) if among == offered => {
                return offered.iter().position(|&target| target == chosen).unwrap_or(usize::MAX);
            }
            other => self.differ(&format!("a target among {}", json!(offered)), other),
        }
        0
    }

    fn choose_position(&mut self, _: usize) -> usize {
        match self.decisions.pop_front() {
            Some(Decision::Position(_, index)) => return index,
            other => self.differ("a position", other),
        }
        0
    }

    fn choose_option(&mut self, legal: &[usize]) -> usize {
        match self.decisions.pop_front() {
            Some(Decision::Option(_, index, among)) if among == legal => return index,
            other => self.differ(&format!("an option among {legal:?}"), other),
        }
        legal[0]
    }
}
