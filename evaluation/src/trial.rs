//! One card under one protocol: the search, and then the reference's judgement of what it kept.

use repair::{
    Failure, Generator, Job, Outcome, Policy, Protocol, Round, RunError, TestRequest, Tester,
    Verdict,
};

use crate::Case;

/// A kept program, and whether it plays like the reference.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        let test = TestRequest { reference: Some(reference.to_owned()), ..job.test(&kept.code) };
        let mut report = match job.reference {
            Some(_) => kept.report.clone(),
            None => tester.test(&test).await?,
        };
        let mut is_overturned = false;
        if report.verdict.passed() {
            report = tester.test(&TestRequest { seed: !job.seed, ..test }).await?;
            is_overturned = !report.verdict.passed();
        }
        let failure = (!report.verdict.passed())
            .then(|| Failure { battle: None, ..report.failure.unwrap_or_default() });
        Ok(Self { round: kept.round, code: kept.code.clone(), failure, is_overturned })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The search as it saw itself. Under `blind`, its verdicts are those of the checks.
    pub outcome: Outcome,
    /// What it would have kept had it stopped after 0, 1, 2... rounds.
    kept: Vec<Judged>,
}

impl Trial {
    pub async fn run<G: Generator, T: Tester>(
        case: &Case,
        protocol: Protocol,
        policy: &Policy,
        generator: &mut G,
        tester: &mut T,
    ) -> Result<Self, RunError<G::Error, T::Error>> {
        let job = protocol.job(case.card.clone(), Some(&case.reference));
        let job = Job { rounds: policy.budget(), policy: policy.clone(), ..job };
        let mut outcome = repair::run(&job, generator, tester, |_| {}).await?;
        // Replays are large, and a run holds the trials of hundreds of cards.
        for failure in outcome.rounds.iter_mut().filter_map(|round| round.report.failure.as_mut()) {
            failure.battle = None;
        }

        let mut kept = vec![Judged::nothing()];
        for rounds in 1..=outcome.rounds.len() {
            let last = &kept[rounds - 1];
            kept.push(match policy.keep.choose(&outcome.rounds[..rounds]) {
                Some(best) if best.round != last.round => {
                    let judged = Judged::new(best, &job, &case.reference, tester).await;
                    judged.map_err(RunError::Tester)?
                }
                _ => last.clone(),
            });
        }
        Ok(Self { outcome, kept })
    }

    /// The program kept after so many rounds.
    pub fn after(&self, rounds: usize) -> &Judged {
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
