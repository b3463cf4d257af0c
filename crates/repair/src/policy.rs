//! The protocols: which programs a run asks for, how many it may test, and which it keeps.

use card::Card;
use report::{TestRequest, Verdict};
use serde::{Deserialize, Serialize};

use crate::round::Round;

const PAPER: [Ask; 3] = [Ask::fresh(1), Ask::repair(1), Ask::repair(1)];

/// It starts small, so that an easy card stays quick.
const SEARCH: [Ask; 5] =
    [Ask::fresh(1), Ask::repair(3), Ask::fresh(12), Ask::repair(8), Ask::repair(8)];

/// The further down a search goes, the likelier it is that what fails no check has only slipped past
/// them. Hence the margins, and the smaller budget.
const BLIND: [Ask; 4] = [
    Ask::fresh(1),
    Ask::repair(2),
    Ask::fresh(5).within(BLIND_MARGIN),
    Ask::repair(4).within(BLIND_MARGIN),
];
/// In log-probability. On real dev cards, a right program is seldom further behind the first.
const BLIND_MARGIN: f32 = 5.0;
/// A check can be wrong too, and then the likeliest program is the best guess.
const BLIND_KEEP: Keep = Keep::Earliest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    /// Three rounds, and one program executed in each.
    Paper,
    /// Up to 32 programs, tested against the reference's battles.
    Search,
    /// A search with only the checks that need no reference.
    Blind,
}

#[derive(Debug, thiserror::Error)]
#[error("unknown protocol {0:?}: use paper, search or blind")]
pub struct UnknownProtocol(String);

impl Protocol {
    pub const ALL: [Self; 3] = [Self::Paper, Self::Search, Self::Blind];

    pub fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Search => "search",
            Self::Blind => "blind",
        }
    }

    pub fn policy(self) -> Policy {
        let (asks, keep) = match self {
            Self::Paper => (&PAPER[..], Keep::Furthest),
            Self::Search => (&SEARCH[..], Keep::Furthest),
            Self::Blind => (&BLIND[..], BLIND_KEEP),
        };
        Policy { asks: asks.to_vec(), keep }
    }

    /// A blind job is not given the reference, so nothing in its run can depend on it.
    pub fn job(self, card: Card, reference: Option<&str>) -> Job {
        // Examples judge as a reference does, so a deeper search is safe with them.
        let policy =
            if self == Self::Blind && !card.examples.is_empty() { Self::Search } else { self }
                .policy();
        let reference = reference.filter(|_| self != Self::Blind).map(str::to_owned);
        Job { card, reference, rounds: self.policy().budget(), seed: 0, policy }
    }
}

impl std::fmt::Display for Protocol {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for Protocol {
    type Err = UnknownProtocol;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|protocol| protocol.name() == text);
        named.ok_or_else(|| UnknownProtocol(text.to_owned()))
    }
}

/// One call of the model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ask {
    /// The most programs to test from it.
    pub wanted: usize,
    /// Whether the model is shown a failure. If not, it offers its next best for the card alone.
    #[serde(default)]
    pub feedback: bool,
    /// A program whose score is further than this below the first program's is not tested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub margin: Option<f32>,
}

impl Ask {
    pub const fn fresh(wanted: usize) -> Self {
        Self { wanted, feedback: false, margin: None }
    }

    pub const fn repair(wanted: usize) -> Self {
        Self { wanted, feedback: true, margin: None }
    }

    pub const fn within(self, margin: f32) -> Self {
        Self { margin: Some(margin), ..self }
    }
}

/// Which program is the result when none passes. One that ran always beats one that raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Earliest,
    /// The earliest of those that played the most battles.
    Furthest,
}

impl Keep {
    /// The passing round; else the surest that failed no test; else the one that lacks only unknown
    /// words; else the best failure.
    pub fn choose<'a>(self, rounds: impl IntoIterator<Item = &'a Round>) -> Option<&'a Round> {
        rounds.into_iter().min_by_key(|round| {
            let report = &round.report;
            let ran = report.failure.as_ref().is_none_or(|f| f.error_type == "AssertionError");
            let battles = if self == Self::Furthest { report.battles } else { 0 };
            std::cmp::Reverse((
                report.verdict.passed(),
                report.verdict.is_faultless(),
                // Positive floats are in the order of their bits.
                round.chance().to_bits(),
                report.verdict != Verdict::Fails,
                ran,
                battles,
            ))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    pub asks: Vec<Ask>,
    pub keep: Keep,
}

impl Policy {
    /// The most programs that its asks can test.
    pub fn budget(&self) -> usize {
        self.asks.iter().fold(0, |sum, ask| sum.saturating_add(ask.wanted))
    }

    /// The control: the same budget, spent on the next-best programs of round one.
    pub fn without_feedback(mut self) -> Self {
        for ask in &mut self.asks {
            ask.feedback = false;
        }
        self
    }

    /// Its asks, with the last repeated as often as a larger budget allows.
    pub(crate) fn asks_for(&self, budget: usize) -> impl Iterator<Item = Ask> {
        let extra = budget.saturating_sub(self.budget());
        let repeats =
            move |&last: &Ask| std::iter::repeat_n(last, extra.div_ceil(last.wanted.max(1)));
        self.asks.iter().copied().chain(self.asks.last().into_iter().flat_map(repeats))
    }
}

#[derive(Clone, Debug)]
pub struct Job {
    pub card: Card,
    pub reference: Option<String>,
    /// The most programs to test.
    pub rounds: usize,
    pub seed: u64,
    pub policy: Policy,
}

impl Job {
    /// A blind search. [`Protocol::job`] makes the others.
    pub fn new(card: Card) -> Self {
        Protocol::Blind.job(card, None)
    }

    /// The request that tests a program for this job.
    pub fn test(&self, program: &str) -> TestRequest {
        let (card, reference) = (self.card.clone(), self.reference.clone());
        TestRequest { card, program: program.to_owned(), reference, seed: self.seed }
    }
}
