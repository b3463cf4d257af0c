//! The figures of a run. These structures are the JSON that `eval` prints.

use std::collections::BTreeMap;

use repair::{DEFAULT_ROUNDS, Policy, Protocol};
use serde::Serialize;

use crate::metrics::{self, Overlap, percent};
use crate::published::Published;
use crate::trust::{Claim, Trust};
use crate::{Case, Score, Trial};

/// The version of the JSON form.
pub const VERSION: u32 = 1;
const JUDGE: &str = "our battles against the reference";

/// What a model's training was given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Training {
    pub recipe: String,
    pub steps: usize,
    pub batch: usize,
    pub seed: u64,
}

/// What a figure is a figure of.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Label {
    pub weights: String,
    pub training: Option<Training>,
    /// Those of the paper's two new encoders that the weights lack.
    pub missing_encoders: Vec<&'static str>,
    pub protocol: Protocol,
    pub policy: Policy,
    /// A split of the benchmark, or a file.
    pub card_set: String,
}

impl Label {
    /// Names those of the two encoders that have no blocks, for `missing_encoders`.
    pub fn encoders_missing(test_blocks: usize, code_blocks: usize) -> Vec<&'static str> {
        let encoders = [("Test-Info", test_blocks), ("Code", code_blocks)];
        encoders.into_iter().filter_map(|(name, blocks)| (blocks == 0).then_some(name)).collect()
    }
}

/// One row of the paper's Tables II and III. All but `passed` are in percent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figures {
    pub str_acc: f64,
    pub acc_plus: f64,
    /// Corpus BLEU-4.
    pub bleu: f64,
    /// The mean of smoothed sentence BLEU-4.
    pub sentence_bleu: f64,
    pub rouge_l: f64,
    pub passed: usize,
    pub test_acc: f64,
    pub test_acc_interval: [f64; 2],
}

impl Figures {
    /// Of the programs kept after so many rounds.
    fn new(trials: &[Trial], rounds: usize) -> Self {
        let (mut exact, mut renamed, mut passed) = (0, 0, 0);
        let (mut corpus, mut sentence_bleu, mut rouge_l) = (Overlap::default(), 0.0, 0.0);
        for (judged, likeness) in trials.iter().map(|trial| trial.measured_after(rounds)) {
            exact += usize::from(likeness.trees.exact);
            renamed += usize::from(likeness.trees.up_to_names);
            passed += usize::from(judged.passed());
            corpus.add(likeness.overlap);
            sentence_bleu += likeness.overlap.smoothed_bleu();
            rouge_l += likeness.rouge_l;
        }
        let cards = trials.len();
        Self {
            str_acc: percent(exact, cards),
            acc_plus: percent(renamed, cards),
            bleu: corpus.bleu(),
            sentence_bleu: sentence_bleu / cards.max(1) as f64,
            rouge_l: rouge_l / cards.max(1) as f64,
            passed,
            test_acc: percent(passed, cards),
            test_acc_interval: metrics::wilson(passed, cards),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Group {
    pub cards: usize,
    pub passed: usize,
}

/// How far a blind search's own verdicts can be trusted: the cards that got each, and how many of
/// them the reference passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Checks {
    pub accepted: Group,
    pub rejected: Group,
}

/// One system's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub label: Label,
    pub judge: &'static str,
    #[serde(flatten)]
    pub score: Score,
    /// Programs that passed in their round but not in fresh battles. The score leaves them out.
    pub failed_fresh_battles: usize,
    pub programs_tested: usize,
    /// Of the final programs.
    pub figures: Figures,
    /// Of the programs kept after 1, 2 and 3 rounds.
    pub figures_after_round: Vec<Figures>,
    /// For every round of the budget.
    pub passed_after_round: Vec<usize>,
    /// The cards that enter rounds 1, 2 and 3.
    pub samples_in_round: Vec<usize>,
    /// The judge's word on each first program: `OK`, or its error's type.
    pub error_types: BTreeMap<String, usize>,
    pub by_kind: BTreeMap<String, Group>,
    /// Under `casual` and `formal`.
    pub by_wording: BTreeMap<String, Group>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checks: Option<Checks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trust: Option<Trust>,
}

impl Summary {
    /// `trials` has one for each case.
    pub fn new(label: Label, cases: &[Case], trials: &[Trial]) -> Self {
        let budget = label.policy.budget();
        let count = |test: &dyn Fn(&Trial) -> bool| trials.iter().filter(|t| test(t)).count();
        let figures = |rounds| Figures::new(trials, rounds);
        let group = |key: fn(&Case) -> Option<&str>| {
            let mut groups: BTreeMap<String, Group> = BTreeMap::new();
            for (case, trial) in cases.iter().zip(trials) {
                let Some(key) = key(case) else { continue };
                let group = groups.entry(key.to_owned()).or_default();
                group.cards += 1;
                group.passed += usize::from(trial.last().passed());
            }
            groups
        };
        let checked = |accepted| Group {
            cards: count(&|t| t.outcome.verdict.passed() == accepted),
            passed: count(&|t| t.outcome.verdict.passed() == accepted && t.last().passed()),
        };

        let (mut score, mut error_types) = (Score::new(budget), BTreeMap::new());
        for trial in trials {
            score.record(trial.last().passed().then(|| trial.last().round - 1));
            let first = trial.after(1).failure.as_ref().map_or("OK", |f| &f.error_type);
            *error_types.entry(first.to_owned()).or_default() += 1;
        }
        Self {
            judge: JUDGE,
            score,
            failed_fresh_battles: count(&|t| t.last().is_overturned),
            programs_tested: trials.iter().map(|t| t.outcome.rounds.len()).sum(),
            figures: figures(budget),
            figures_after_round: (1..=DEFAULT_ROUNDS).map(figures).collect(),
            passed_after_round: (1..=budget).map(|n| count(&|t| t.after(n).passed())).collect(),
            samples_in_round: (1..=DEFAULT_ROUNDS).map(|n| count(&|t| t.enters(n))).collect(),
            error_types,
            by_kind: group(|case| case.kind.as_deref()),
            by_wording: group(|case| Some(if case.casual? { "casual" } else { "formal" })),
            checks: (label.protocol == Protocol::Blind)
                .then(|| Checks { accepted: checked(true), rejected: checked(false) }),
            trust: (label.protocol == Protocol::Blind).then(|| {
                let claim = |trial: &Trial| Claim::new(&trial.outcome, trial.last().passed());
                Trust::new(&trials.iter().map(claim).collect::<Vec<_>>())
            }),
            label,
        }
    }
}

/// The rounds of a budget that a table shows.
pub fn shown_rounds(budget: usize) -> impl Iterator<Item = usize> {
    (1..=budget).filter(move |&n| n <= DEFAULT_ROUNDS || n.is_power_of_two() || n == budget)
}

/// The same cards with feedback and without, compared one by one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Paired {
    pub both: usize,
    pub only_with_feedback: usize,
    pub only_without_feedback: usize,
    pub neither: usize,
    /// Of the exact two-sided sign test.
    pub p_value: f64,
}

impl Paired {
    pub fn new(with: &[Trial], without: &[Trial]) -> Self {
        let results = with.iter().zip(without).map(|(a, b)| [a, b].map(|t| t.last().passed()));
        Self::of(&results.collect::<Vec<_>>())
    }

    /// Of whether each card came out right, with feedback and without.
    pub fn of(results: &[[bool; 2]]) -> Self {
        let count = |wanted| results.iter().filter(|&&result| result == wanted).count();
        let (wins, losses) = (count([true, false]), count([false, true]));
        Self {
            both: count([true, true]),
            only_with_feedback: wins,
            only_without_feedback: losses,
            neither: count([false, false]),
            p_value: metrics::sign_test(wins, losses),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Control {
    #[serde(flatten)]
    pub summary: Summary,
    pub paired: Paired,
}

/// All that one `eval` found. It prints as the paper's tables.
#[derive(Clone, Debug, Serialize)]
pub struct Results {
    version: u32,
    /// Absent for a file of cards.
    pub split: Option<String>,
    #[serde(flatten)]
    pub model: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control: Option<Control>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Summary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ablations: Vec<Summary>,
    /// Only where the cards are the benchmark's and the protocol is the paper's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) published: Option<&'static Published>,
}

impl Results {
    pub fn new(split: Option<String>, model: Summary) -> Self {
        let is_comparable = split.is_some() && model.label.protocol == Protocol::Paper;
        let published = is_comparable.then_some(&crate::published::PAPER);
        let ablations = Vec::new();
        Self { version: VERSION, split, model, control: None, baseline: None, ablations, published }
    }
}
