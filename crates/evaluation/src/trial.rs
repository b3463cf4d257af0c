//! One card under one protocol: the search, and then the reference's judgement of what it kept.

use messages::TreeMatch;
use repair::{Generator, Job, Outcome, Policy, Protocol, Round, RunError, Tester};
use report::{Failure, Report, TestRequest, Verdict};
use serde::{Deserialize, Serialize};

use crate::Case;
use crate::metrics::{Likeness, same_tree, same_up_to_names};

/// The type of failure that a card gets when its own reference is at fault.
pub const BAD_REFERENCE: &str = "BadReference";

/// A reference that cannot be played confirms nothing, so its card counts as failed.
pub fn bad_reference(cause: String) -> Report {
    Report { verdict: Verdict::Unsupported, ..Report::failed(Failure::new(BAD_REFERENCE, cause)) }
}

/// A kept program, and whether it plays like the reference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judged {
    /// The round that wrote it, or 0 if the model finished no program.
    pub round: usize,
    pub code: String,
    /// Absent if it is right.
    pub failure: Option<Failure>,
    /// Whether it failed only in the fresh battles.
    pub is_overturned: bool,
}

impl Judged {
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    /// The test that gave its failure. A trial keeps no replays, and running this again gives one.
    pub fn failed_test(&self, case: &Case, protocol: Protocol) -> TestRequest {
        let job = protocol.job(case.card.clone(), Some(&case.reference));
        final_test(&job, &self.code, &case.reference, self.is_overturned)
    }

    fn nothing() -> Self {
        let failure = Some(Failure::new("NoProgram", "the model finished no program"));
        Self { round: 0, code: String::new(), failure, is_overturned: false }
    }

    /// A right program passes the job's battles, and fresh ones that gave the model no feedback.
    async fn new<T: Tester>(
        kept: &Round,
        job: &Job,
        reference: &str,
        tester: &mut T,
    ) -> Result<Self, T::Error> {
        let test = |is_fresh| final_test(job, &kept.code, reference, is_fresh);
        let mut report = match job.reference {
            Some(_) => kept.report.clone(),
            None => tester.test(&test(false)).await?,
        };
        let mut is_overturned = false;
        if report.verdict.passed() {
            report = tester.test(&test(true)).await?;
            is_overturned = !report.verdict.passed();
        }
        let failure = (!report.verdict.passed())
            .then(|| Failure { battle: None, ..report.failure.unwrap_or_default() });
        Ok(Self { round: kept.round, code: kept.code.clone(), failure, is_overturned })
    }
}

/// A test against the reference, even for a blind job: in the job's battles, or in fresh ones.
fn final_test(job: &Job, program: &str, reference: &str, is_fresh: bool) -> TestRequest {
    let seed = if is_fresh { !job.seed } else { job.seed };
    TestRequest { reference: Some(reference.to_owned()), seed, ..job.test(program) }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// The search as it saw itself. Under `blind`, its verdicts are those of the checks.
    pub outcome: Outcome,
    /// What it would have kept had it stopped after 0, 1, 2... rounds. Each is measured here, so
    /// that a summary is quick enough for the page to make anew after every card.
    kept: Vec<(Judged, Likeness)>,
}

impl Trial {
    pub async fn run<G: Generator, T: Tester>(
        case: &Case,
        protocol: Protocol,
        policy: &Policy,
        generator: &mut G,
        tester: &mut T,
    ) -> Result<Self, RunError<G::Error, T::Error>> {
        let compare = async |program: &str| {
            let exact = same_tree(&case.reference, program);
            Ok(TreeMatch { exact, up_to_names: same_up_to_names(&case.reference, program) })
        };
        Self::run_with(case, protocol, policy, generator, tester, compare).await
    }

    /// For a caller that has no parser of its own: `compare` holds a program against the reference.
    pub async fn run_with<G: Generator, T: Tester>(
        case: &Case,
        protocol: Protocol,
        policy: &Policy,
        generator: &mut G,
        tester: &mut T,
        compare: impl AsyncFn(&str) -> Result<TreeMatch, T::Error>,
    ) -> Result<Self, RunError<G::Error, T::Error>> {
        let job = protocol.job(case.card.clone(), Some(&case.reference));
        let job = Job { rounds: policy.budget(), policy: policy.clone(), ..job };
        let mut outcome = repair::run(&job, generator, tester, |_| {}).await?;
        outcome.forget_battles();

        let measured = |judged: Judged, trees| {
            let likeness = Likeness::new(&case.reference, &judged.code, trees);
            (judged, likeness)
        };
        let mut kept = vec![measured(Judged::nothing(), TreeMatch::default())];
        for rounds in 1..=outcome.rounds.len() {
            let last = &kept[rounds - 1];
            kept.push(match policy.keep.choose(&outcome.rounds[..rounds]) {
                Some(best) if best.round != last.0.round => {
                    let judged = Judged::new(best, &job, &case.reference, tester).await;
                    let judged = judged.map_err(RunError::Tester)?;
                    measured(judged, compare(&best.code).await.map_err(RunError::Tester)?)
                }
                _ => last.clone(),
            });
        }
        Ok(Self { outcome, kept })
    }

    /// The program kept after so many rounds.
    pub fn after(&self, rounds: usize) -> &Judged {
        &self.measured_after(rounds).0
    }

    pub(crate) fn measured_after(&self, rounds: usize) -> &(Judged, Likeness) {
        &self.kept[rounds.min(self.kept.len() - 1)]
    }

    pub fn last(&self) -> &Judged {
        self.after(usize::MAX)
    }

    /// Whether the card was still unsolved, as far as the search knew, when this round came.
    pub fn enters(&self, round: usize) -> bool {
        self.outcome.rounds.len() >= round || self.outcome.verdict == Verdict::Fails
    }
}
