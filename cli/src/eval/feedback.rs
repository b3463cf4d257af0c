//! `eval --real-cards --control`: what feedback is worth, on real dev cards that have examples.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use card::Card;
use card::example::Example;
use evaluation::Paired;
use evaluation::trust::Share;
use futures::executor::block_on;
use model::{Backend, Config, Writer};
use repair::{DEFAULT_ROUNDS, Job, Outcome, Policy, Protocol};
use report::scene::{PartingRequest, SceneRequest, Staging};
use serde::Serialize;
use serde_json::json;

use super::args::Args;
use super::output::{LineFile, print};
use super::runner::{Judge, Runner};
use crate::dev_cards::{self, DevCard, Source};
use crate::model_options::read_weights;
use crate::progress::card_bar;

/// As many as the page gives a correction.
const MENDING_ROUNDS: usize = 12;

/// A model, and whether it is shown its failures.
#[derive(Clone)]
struct System {
    writer: Writer,
    policy: Policy,
}

/// What came of a run.
#[derive(Clone, Copy, Serialize)]
struct Ending {
    holds_examples: bool,
    is_right: bool,
}

struct Scored {
    /// With feedback, without, and then with each encoder's input withheld.
    endings: Vec<Ending>,
    is_first_right: bool,
    /// With feedback and without, if the first program is wrong and a battle shows that.
    mended: Option<[Ending; 2]>,
    outcome: Outcome,
}

#[derive(Serialize)]
struct Figures {
    version: u32,
    weights: String,
    first_right: Share,
    right: Comparison,
    holds_examples: Comparison,
    right_without_test_info: Share,
    right_without_code: Share,
    /// Of the wrong first programs. One that no battle was found to correct counts as not mended.
    mended: Comparison,
    corrected_battle_holds: Comparison,
}

#[derive(Serialize)]
struct Comparison {
    with_feedback: Share,
    control: Share,
    paired: Paired,
}

impl FromIterator<[bool; 2]> for Comparison {
    fn from_iter<I: IntoIterator<Item = [bool; 2]>>(results: I) -> Self {
        let results = Vec::from_iter(results);
        let [with_feedback, control] = [0, 1].map(|at| results.iter().map(|it| it[at]).collect());
        Self { with_feedback, control, paired: Paired::of(&results) }
    }
}

pub fn run(folder: &Path, args: &Args) -> Result<ExitCode> {
    let mut cards = dev_cards::read(folder)?;
    cards.retain(|card| card.is_settled && card.source != Source::Traps);
    cards.retain(|card| card.is_for_fitting() == args.fitting_half);
    let mut details = LineFile::create(args.details.as_deref())?;
    let weights = read_weights(&args.model.weights)?;
    let (writer, config) = (Writer::new(&weights, &Backend::cpu()), *weights.config());
    let policy = args.policy.clone().unwrap_or_else(|| Protocol::Search.policy());
    let systems = [
        (config, policy.clone()),
        (config, policy.clone().without_feedback()),
        (Config { test_blocks: 0, ..config }, policy.clone()),
        (Config { code_blocks: 0, ..config }, policy),
    ]
    .map(|(config, policy)| System { writer: writer.clone().reading_as(config), policy });

    let bar = card_bar(Some(cards.len()))?;
    let work = |index: usize, systems: &mut [System; 4], judge: &mut Judge| {
        Scorer { dev: &cards[index], judge, known: HashMap::new() }.score(systems)
    };
    let note = |index: usize, scored: &Scored| {
        details.write(&json!({
            "version": evaluation::VERSION, "id": cards[index].id, "endings": scored.endings,
            "mended": scored.mended, "rounds": scored.outcome.rounds,
        }))
    };
    let scored = Runner::new(&[], args.threads()).each(cards.len(), &systems, &bar, work, note)?;
    bar.finish_and_clear();

    let right = |at: usize| scored.iter().map(|it| it.endings[at].is_right).collect();
    let compared = |read: fn(Ending) -> bool| {
        scored.iter().map(|it| [0, 1].map(|at| read(it.endings[at]))).collect()
    };
    let mended = |read: fn(Ending) -> bool| {
        let wrong = scored.iter().filter(|it| !it.is_first_right);
        wrong.map(|it| it.mended.map(|both| both.map(read)).unwrap_or_default()).collect()
    };
    let figures = Figures {
        version: evaluation::VERSION,
        weights: args.model.weights.display().to_string(),
        first_right: scored.iter().map(|it| it.is_first_right).collect(),
        right: compared(|ending| ending.is_right),
        holds_examples: compared(|ending| ending.holds_examples),
        right_without_test_info: right(2),
        right_without_code: right(3),
        mended: mended(|ending| ending.is_right),
        corrected_battle_holds: mended(|ending| ending.holds_examples),
    };
    print(args, &figures, figures.to_string(), None)
}

struct Scorer<'a> {
    dev: &'a DevCard,
    judge: &'a mut Judge,
    /// Whether each program that has been judged is right.
    known: HashMap<String, bool>,
}

impl Scorer<'_> {
    fn score(&mut self, systems: &mut [System]) -> Result<Scored> {
        let card = match self.dev.recorded() {
            Some(card) => card.clone(),
            None => {
                let examples = self.scenes(&self.dev.reference, Vec::new(), Staging::Telling)?;
                self.with(examples)
            }
        };
        let (ending, outcome) = self.run(&card, DEFAULT_ROUNDS, &mut systems[0])?;
        let mut endings = vec![ending; systems.len()];
        // Systems differ only after the first round.
        if outcome.rounds.len() > 1 {
            for (ending, system) in endings.iter_mut().zip(&mut *systems).skip(1) {
                *ending = self.run(&card, DEFAULT_ROUNDS, system)?.0;
            }
        }
        let first = outcome.rounds.first().map_or("", |round| &round.code);
        let is_first_right = self.is_right(first)?;
        let mut mended = None;
        if !is_first_right && let Some(card) = self.corrected(first, &card.examples)? {
            let (with, _) = self.run(&card, MENDING_ROUNDS, &mut systems[0])?;
            mended = Some([with, self.run(&card, MENDING_ROUNDS, &mut systems[1])?.0]);
        }
        Ok(Scored { endings, is_first_right, mended, outcome })
    }

    fn run(
        &mut self,
        card: &Card,
        rounds: usize,
        system: &mut System,
    ) -> Result<(Ending, Outcome)> {
        let job = Job { rounds, policy: system.policy.clone(), ..Job::new(card.clone()) };
        let mut outcome = block_on(repair::run(&job, &mut system.writer, self.judge, |_| {}))?;
        outcome.forget_battles();
        let (holds_examples, is_right) = (outcome.verdict.passed(), self.is_right(&outcome.code)?);
        Ok((Ending { holds_examples, is_right }, outcome))
    }

    fn is_right(&mut self, program: &str) -> Result<bool> {
        if !self.known.contains_key(program) {
            self.known.insert(program.to_owned(), self.dev.is_right(program, self.judge)?);
        }
        Ok(self.known[program])
    }

    /// The card with one example that the wrong program fails: one of that program's own scenes as
    /// the reference ends it, or else one of `others`, or else the shortest battle that parts the two.
    fn corrected(&mut self, wrong: &str, others: &[Example]) -> Result<Option<Card>> {
        let reference = &self.dev.reference;
        let mut examples = Vec::new();
        for shown in self.scenes(wrong, Vec::new(), Staging::Telling).unwrap_or_default() {
            examples.extend(self.scenes(reference, vec![shown], Staging::Outcomes)?);
        }
        for example in examples.into_iter().chain(others.iter().cloned()) {
            let card = self.with(vec![example]);
            if !self.judge.0.check_examples(&Job::new(card.clone()).test(wrong))?.verdict.passed() {
                return Ok(Some(card));
            }
        }
        let programs = vec![reference.clone(), wrong.to_owned()];
        let parting =
            self.judge.0.part(PartingRequest { card: self.dev.card.clone(), programs })?;
        let mut answers = parting.into_iter().flat_map(|parting| parting.answers);
        Ok(answers.find(|it| it.program == *reference).map(|it| self.with(vec![it.scene.example])))
    }

    fn scenes(
        &mut self,
        program: &str,
        given: Vec<Example>,
        staging: Staging,
    ) -> Result<Vec<Example>> {
        let request = SceneRequest { card: self.with(given), program: program.to_owned(), staging };
        let scenes = self.judge.0.scenes(Box::new(request))?.into_iter();
        Ok(scenes.filter(|scene| scene.failure.is_none()).map(|scene| scene.example).collect())
    }

    fn with(&self, examples: Vec<Example>) -> Card {
        Card { examples, ..self.dev.card.clone() }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.first_right.row("first programs that are right"))?;
        write!(f, "Right within {DEFAULT_ROUNDS} programs, with examples\n{}", self.right)?;
        writeln!(f, "{}", self.right_without_test_info.row("with the test info withheld"))?;
        writeln!(f, "{}", self.right_without_code.row("with the last program withheld"))?;
        write!(f, "The examples hold\n{}", self.holds_examples)?;
        writeln!(f, "Wrong first programs, with one corrected battle and {MENDING_ROUNDS} rounds")?;
        write!(f, "Right\n{}The battle holds\n{}", self.mended, self.corrected_battle_holds)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Paired { only_with_feedback: with, only_without_feedback: without, p_value, .. } =
            self.paired;
        writeln!(f, "{}", self.with_feedback.row("with feedback"))?;
        writeln!(f, "{}", self.control.row("the control: next-best programs"))?;
        writeln!(f, "  only with feedback {with}, only without {without}: p = {p_value:.2e}")
    }
}
