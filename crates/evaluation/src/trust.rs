//! Whether a run's verdict and confidence can be believed, once its program has been judged.

use std::fmt;

use repair::Outcome;
use report::Verdict;
use serde::{Deserialize, Serialize};

use crate::metrics::percent;

/// The edges of the bins of confidence. Most programs are near the top, so the bins narrow there.
const EDGES: [f64; 8] = [0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 1.0];
const BAR_WIDTH: usize = 30;

/// What a run said of its program, and the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub verdict: Verdict,
    pub confidence: f32,
    pub is_right: bool,
}

impl Claim {
    pub fn new(outcome: &Outcome, is_right: bool) -> Self {
        Self { verdict: outcome.verdict, confidence: outcome.confidence, is_right }
    }
}

/// So many of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(items: I) -> Self {
        let add =
            |Self { count, of }, counts| Self { count: count + usize::from(counts), of: of + 1 };
        items.into_iter().fold(Self::default(), add)
    }
}

impl Share {
    /// A line of a table.
    pub fn row(self, label: &str) -> String {
        let Self { count, of } = self;
        format!("  {label:<58}{count:>5} of {of:<5}{:>6.1}%", percent(count, of))
    }
}

/// The programs whose confidence is from `from` up to `to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    pub from: f64,
    pub to: f64,
    pub cards: usize,
    pub right: usize,
    pub mean_confidence: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trust {
    pub passes_that_are_right: Share,
    pub right_that_pass: Share,
    pub unsure_that_are_right: Share,
    /// Of the programs that failed no test. Empty bins are left out.
    pub bins: Vec<Bin>,
}

impl Trust {
    pub fn new(claims: &[Claim]) -> Self {
        let right_among = |test: fn(Verdict) -> bool| {
            claims.iter().filter(|claim| test(claim.verdict)).map(|claim| claim.is_right).collect()
        };
        let bin = |edges: &[f64]| {
            let (from, to) = (edges[0], edges[1]);
            let is_inside = |claim: &&Claim| {
                let confidence = f64::from(claim.confidence);
                claim.verdict.is_faultless() && from <= confidence && (confidence < to || to == 1.0)
            };
            let inside: Vec<&Claim> = claims.iter().filter(is_inside).collect();
            let (cards, right) = (inside.len(), inside.iter().filter(|c| c.is_right).count());
            let sum: f64 = inside.iter().map(|claim| f64::from(claim.confidence)).sum();
            (cards > 0).then(|| Bin { from, to, cards, right, mean_confidence: sum / cards as f64 })
        };
        let right = claims.iter().filter(|claim| claim.is_right);
        Self {
            passes_that_are_right: right_among(Verdict::passed),
            right_that_pass: right.map(|claim| claim.verdict.passed()).collect(),
            unsure_that_are_right: right_among(|verdict| verdict == Verdict::Unsure),
            bins: EDGES.windows(2).filter_map(bin).collect(),
        }
    }
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Confidence against accuracy")?;
        for &Bin { from, to, cards, right, .. } in &self.bins {
            let bar = "#".repeat((BAR_WIDTH * right + cards / 2) / cards);
            let share = percent(right, cards);
            writeln!(
                f,
                "  {from:.2} to {to:.2}  {bar:.<BAR_WIDTH$} {share:>3.0}% right of {cards}"
            )?;
        }
        writeln!(f, "What a verdict is worth, from the text alone")?;
        writeln!(f, "{}", self.passes_that_are_right.row("passes whose program is right"))?;
        writeln!(f, "{}", self.right_that_pass.row("right programs that pass"))?;
        writeln!(f, "{}", self.unsure_that_are_right.row("unsure programs that are right"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsure_program_is_no_pass_and_a_failed_one_is_in_no_bin() {
        let claims = [
            (Verdict::PassesChecks, 1.0, true),
            (Verdict::PassesChecks, 0.96, false),
            (Verdict::Unsure, 0.5, true),
            (Verdict::Fails, 0.0, true),
        ];
        let claims =
            claims.map(|(verdict, confidence, is_right)| Claim { verdict, confidence, is_right });
        let trust = Trust::new(&claims);
        assert_eq!(trust.passes_that_are_right, Share { count: 1, of: 2 });
        assert_eq!(trust.right_that_pass, Share { count: 1, of: 3 });
        let bins: Vec<_> = trust.bins.iter().map(|bin| (bin.from, bin.cards, bin.right)).collect();
        assert_eq!(bins, [(0.4, 1, 1), (0.95, 2, 1)]);
    }
}
