//! How far a program that failed no test may be trusted. With no reference nothing proves it right,
//! so a pass is a claim about a chance, which `codegen-test calibrate` fits on real cards.

use std::collections::HashSet;

use report::{Report, Span, Verdict};
use serde::{Deserialize, Serialize};

/// Keeps the logarithm finite for a program of which the model is certain.
const LEAST_SURPRISE: f32 = 0.002;

/// What speaks for or against a program. A [`Calibration`] has a weight for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signs {
    /// Always 1.
    pub base: f32,
    /// The logarithm of minus the program's log-probability, which spreads out those near certainty.
    pub surprise: f32,
    /// 1 if any word of either text is left over.
    pub marked: f32,
    /// Grows with the words of the text that the program does not account for.
    pub unread: f32,
    /// Likewise with the words of the read-back that the text did not ask for.
    pub unasked: f32,
    /// The share of the two texts' words that both have.
    pub shared: f32,
    /// 1 if they have the same words in the same order.
    pub verbatim: f32,
}

impl Signs {
    pub const COUNT: usize = 7;

    /// `None` for a program that has no read-back.
    pub fn of(log_probability: f32, report: &Report) -> Option<Self> {
        let (reading, read_back) = (report.reading.as_ref()?, report.read_back.as_ref()?);
        let marked = |text: &str, spans: &[Span]| {
            let parts = spans.iter().filter_map(|span| text.get(span.start..span.end));
            (parts.map(|part| words(part).len().max(1)).sum::<usize>() as f32).ln_1p()
        };
        let (asked, said) = (words(&reading.text), words(read_back));
        let [ours, theirs]: [HashSet<_>; 2] = [&asked, &said].map(HashSet::from_iter);
        let (both, either) = (ours.intersection(&theirs).count(), ours.union(&theirs).count());
        Some(Self {
            base: 1.0,
            surprise: (LEAST_SURPRISE - log_probability.min(0.0)).ln(),
            marked: f32::from(!reading.unread.is_empty() || !reading.unasked.is_empty()),
            unread: marked(&reading.text, &reading.unread),
            unasked: marked(read_back, &reading.unasked),
            shared: if either == 0 { 1.0 } else { both as f32 / either as f32 },
            verbatim: f32::from(asked == said),
        })
    }

    pub fn to_array(self) -> [f32; Self::COUNT] {
        let Self { base, surprise, marked, unread, unasked, shared, verbatim } = self;
        [base, surprise, marked, unread, unasked, shared, verbatim]
    }

    pub fn from_array(signs: [f32; Self::COUNT]) -> Self {
        let [base, surprise, marked, unread, unasked, shared, verbatim] = signs;
        Self { base, surprise, marked, unread, unasked, shared, verbatim }
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// A logistic model of whether a program is right. It is stored with the weights that it fits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub weights: Signs,
    /// The least confidence that passes. With none, nothing does.
    pub threshold: Option<f32>,
}

impl Default for Calibration {
    /// For weights that have not been measured: about the model's own probability, and no pass.
    fn default() -> Self {
        Self { weights: Signs { surprise: -1.0, ..Signs::default() }, threshold: None }
    }
}

impl Calibration {
    pub fn confidence(&self, signs: Signs) -> f32 {
        let terms = self.weights.to_array().into_iter().zip(signs.to_array());
        1.0 / (1.0 + (-terms.map(|(weight, sign)| weight * sign).sum::<f32>()).exp())
    }
}

/// What the model knows of a program's chances, before any test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// Given the card alone, even for a repair, so that a program's confidence is its own.
    pub log_probability: f32,
    pub calibration: Calibration,
}

impl Odds {
    /// The confidence in a program that failed no test. Where only the checks speak for it, this
    /// also settles its verdict. Words that are unaccounted for are never passed over.
    pub(crate) fn weigh(&self, report: &mut Report) -> Option<f32> {
        let signs = Signs::of(self.log_probability, report)?;
        let confidence = self.calibration.confidence(signs);
        let doubt = match self.calibration.threshold {
            None => Some("these weights have not been calibrated, so no pass can be claimed"),
            Some(least) => (confidence < least).then_some("the model is not sure of this reading"),
        };
        if report.verdict == Verdict::PassesChecks && doubt.is_some() {
            (report.verdict, report.doubt) = (Verdict::Unsure, doubt.map(str::to_owned));
        }
        report.verdict.is_faultless().then_some(confidence)
    }
}
