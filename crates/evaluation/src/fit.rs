//! Fits a [`Calibration`] to programs that have been judged.

use repair::{Calibration, Signs};

const STEPS: usize = 20_000;
const RATE: f32 = 0.1;
/// Keeps the weights finite where a sign parts the right from the wrong without error.
const DECAY: f32 = 1e-3;

/// A program that failed no test.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub signs: Signs,
    /// Whether the checks would let it pass, given enough confidence.
    pub may_pass: bool,
    pub is_right: bool,
}

/// `cards` has each card's samples in the order in which a search meets them. The threshold is the
/// lowest at which `precision` of the passes are right, and there is none if no threshold gets there.
pub fn fit(cards: &[Vec<Sample>], precision: f64) -> Calibration {
    let samples: Vec<&Sample> = cards.iter().flatten().collect();
    let mut calibration = Calibration { weights: Signs::default(), threshold: None };
    for _ in 0..STEPS {
        let mut weights = calibration.weights.to_array().map(|w| w * (1.0 - RATE * DECAY));
        for sample in &samples {
            let error = f32::from(sample.is_right) - calibration.confidence(sample.signs);
            for (weight, sign) in weights.iter_mut().zip(sample.signs.to_array()) {
                *weight += RATE * error * sign / samples.len() as f32;
            }
        }
        calibration.weights = Signs::from_array(weights);
    }

    let confidence = |sample: &Sample| calibration.confidence(sample.signs);
    let is_enough = |&least: &f32| {
        let passes = |sample: &&Sample| sample.may_pass && confidence(sample) >= least;
        let passed: Vec<_> = cards.iter().filter_map(|card| card.iter().find(passes)).collect();
        let right = passed.iter().filter(|sample| sample.is_right).count();
        right > 0 && right as f64 >= precision * passed.len() as f64
    };
    // However well the others do, a program that is likelier wrong than right is no pass.
    let thresholds = samples.iter().map(|sample| confidence(sample).max(0.5));
    Calibration { threshold: thresholds.filter(is_enough).min_by(f32::total_cmp), ..calibration }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(surprise: f32, is_right: bool) -> Vec<Sample> {
        let signs = Signs { base: 1.0, surprise, ..Signs::default() };
        vec![Sample { signs, may_pass: true, is_right }]
    }

    #[test]
    fn the_threshold_lets_through_only_the_kind_that_is_right_often_enough() {
        let likely = (0..20).map(|n| card(-4.0, n > 0));
        let cards: Vec<_> = likely.chain((0..20).map(|n| card(0.0, n > 7))).collect();
        let fitted = fit(&cards, 0.92);
        let [high, low] = [0, 20].map(|index| fitted.confidence(cards[index][0].signs));
        assert!((high - 0.95).abs() < 0.02 && (low - 0.6).abs() < 0.02, "{high} {low}");
        assert_eq!(fitted.threshold, Some(high));
        assert_eq!(fit(&cards, 0.99).threshold, None);
    }
}
