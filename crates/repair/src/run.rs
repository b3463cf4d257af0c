//! The loop: a passing program is kept; a failing one goes back to the model with its test info.

use card::Card;
use report::{Report, TestRequest, Verdict};
use serde::{Deserialize, Serialize};

use crate::generator::{Candidate, Feedback, GenerateRequest, Generator};
use crate::policy::{Job, Keep};
use crate::round::Round;

/// The rounds of the paper's protocol.
pub const DEFAULT_ROUNDS: usize = 3;
/// More answers to "Which did you mean?" would not be read.
const MOST_RIVALS: usize = 5;

#[allow(async_fn_in_trait)]
pub trait Tester {
    /// A fault of the tester or the reference. A wrong program is a [`Report`], not an error.
    type Error: std::error::Error;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Self::Error>;
}

/// Progress, for a live display.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Writing { round: usize, repairs: Option<usize> },
    Draft { code: &'a str },
    Testing { code: &'a str },
    Tested(&'a Round),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The best program found, even if it fails. Empty if the model finished none.
    pub code: String,
    pub verdict: Verdict,
    /// The chance that the program is right, from the text alone: examples add nothing to it.
    /// It is 0 if the program failed a test, or if nothing measured speaks for it.
    pub confidence: f32,
    /// If the verdict is unsure, the other programs that failed no test, likeliest first.
    #[serde(skip)]
    pub rivals: Vec<String>,
    pub rounds: Vec<Round>,
}

impl Outcome {
    fn of(rounds: Vec<Round>, keep: Keep) -> Self {
        let best = keep.choose(&rounds);
        let code = best.map(|round| round.code.clone()).unwrap_or_default();
        let verdict = best.map_or(Verdict::Fails, |round| round.report.final_verdict());
        let is_rival = |round: &&Round| {
            [verdict, round.report.verdict] == [Verdict::Unsure; 2] && round.code != code
        };
        let mut rivals: Vec<&Round> = rounds.iter().filter(is_rival).collect();
        rivals.sort_by(|a, b| b.chance().total_cmp(&a.chance()));
        let rivals = rivals.iter().take(MOST_RIVALS).map(|round| round.code.clone()).collect();
        let confidence = best.filter(|_| verdict.is_faultless()).map_or(0.0, Round::chance);
        Self { code, verdict, confidence, rivals, rounds }
    }

    /// The round whose program is the result.
    pub fn kept(&self) -> Option<&Round> {
        self.rounds.iter().find(|round| round.code == self.code)
    }

    /// Drops the failures' replays, which are large, for a caller that holds many outcomes.
    pub fn forget_battles(&mut self) {
        let failures = self.rounds.iter_mut().filter_map(|round| round.report.failure.as_mut());
        failures.for_each(|failure| failure.battle = None);
    }
}

#[derive(Debug, thiserror::Error)]
pub enum RunError<G, T> {
    #[error("the model failed: {0}")]
    Generator(G),
    #[error("the tester failed: {0}")]
    Tester(T),
}

/// Makes the policy's asks in turn and tests their programs, best first and one a round, until one
/// passes or the rounds or the asks run out. Dropping the future cancels the run.
pub async fn run<G: Generator, T: Tester>(
    job: &Job,
    generator: &mut G,
    tester: &mut T,
    on_event: impl FnMut(Event<'_>),
) -> Result<Outcome, RunError<G::Error, T::Error>> {
    run_from(job, None, generator, tester, on_event).await
}

/// As [`run`], but a given `program` takes the place of the first ask. Its round scores 0.
pub async fn run_from<G: Generator, T: Tester>(
    job: &Job,
    program: Option<&str>,
    generator: &mut G,
    tester: &mut T,
    mut on_event: impl FnMut(Event<'_>),
) -> Result<Outcome, RunError<G::Error, T::Error>> {
    let mut rounds: Vec<Round> = Vec::new();
    let mut fed_back = Vec::new();
    let mut request = GenerateRequest::new(job.card.clone());
    if let Some(code) = program {
        on_event(Event::Testing { code });
        let mut report = tester.test(&job.test(code)).await.map_err(RunError::Tester)?;
        let confidence = weigh_given(code, &mut report, &job.card, generator).await;
        request.tried.push(code.to_owned());
        rounds.push(Round {
            round: 1,
            code: code.to_owned(),
            score: 0.0,
            repairs: None,
            confidence,
            report,
        });
        on_event(Event::Tested(&rounds[0]));
        if rounds[0].report.verdict != Verdict::Fails {
            return Ok(Outcome::of(rounds, job.policy.keep));
        }
    }
    let given = rounds.len();
    'search: for ask in job.policy.asks_for(job.rounds).skip(given) {
        if rounds.len() >= job.rounds {
            break;
        }
        // Of the failures that the model has not seen, the nearest miss tells it most.
        let failures = rounds.iter().filter(|round| round.report.verdict == Verdict::Fails);
        let unseen = failures.filter(|round| !fed_back.contains(&round.round));
        let failed = Keep::Furthest.choose(unseen).filter(|_| ask.feedback);
        if ask.feedback && failed.is_none() {
            continue;
        }
        let repairs = failed.map(|round| round.round);
        fed_back.extend(repairs);
        request.feedback = failed.and_then(|round| {
            Some(Feedback::new(round.code.clone(), round.report.failure.clone()?))
        });
        request.wanted = ask.wanted.min(job.rounds - rounds.len());

        on_event(Event::Writing { round: rounds.len() + 1, repairs });
        let candidates = generator
            .generate(&request, &mut |code| on_event(Event::Draft { code }))
            .await
            .map_err(RunError::Generator)?;

        let last_round = rounds.len() + request.wanted;
        let floor = rounds.get(given).zip(ask.margin).map(|(first, margin)| first.score - margin);
        for Candidate { code, score, odds } in candidates {
            if rounds.len() == last_round {
                break;
            }
            if request.tried.contains(&code) || floor.is_some_and(|floor| score < floor) {
                continue;
            }
            on_event(Event::Testing { code: &code });
            let mut report = tester.test(&job.test(&code)).await.map_err(RunError::Tester)?;
            let confidence = odds.and_then(|odds| odds.weigh(&mut report));
            let is_final = match report.verdict {
                Verdict::Fails => false,
                // A later program may fit the text better, or be an answer to offer.
                Verdict::Unsure => confidence.is_none(),
                // A reference can show that the unknown words ask for nothing, as flavour does.
                Verdict::Unsupported if job.reference.is_some() => report.unknown.is_empty(),
                Verdict::Unsupported => rounds.iter().all(|round| round.confidence.is_none()),
                Verdict::MatchesReference | Verdict::PassesExamples | Verdict::PassesChecks => true,
            };
            request.tried.push(code.clone());
            let result =
                Round { round: rounds.len() + 1, code, score, repairs, confidence, report };
            on_event(Event::Tested(&result));
            rounds.push(result);
            if is_final {
                break 'search;
            }
        }
    }
    Ok(Outcome::of(rounds, job.policy.keep))
}

/// Asks the model for a given program's odds, or an unsure one would turn green by being saved and
/// tested again. A verdict that rests on a failure, examples or a reference needs no model.
async fn weigh_given(
    code: &str,
    report: &mut Report,
    card: &Card,
    generator: &mut impl Generator,
) -> Option<f32> {
    let rests_on_text = matches!(report.verdict, Verdict::PassesChecks | Verdict::Unsure);
    report.reading.as_ref().filter(|_| rests_on_text)?;
    let request =
        GenerateRequest { given: Some(code.to_owned()), ..GenerateRequest::new(card.clone()) };
    let Ok(offered) = generator.generate(&request, &mut |_| {}).await else {
        report.verdict = Verdict::Unsure;
        report.doubt.get_or_insert_with(|| "the model could not run, to weigh it".to_owned());
        return None;
    };
    offered.into_iter().find(|candidate| candidate.code == code)?.odds?.weigh(report)
}
