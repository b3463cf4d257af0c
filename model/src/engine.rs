//! What the search asks of whatever runs the network.

use crate::features::DecoderInput;

/// Added to a score to rule it out. Finite, as an infinite literal breaks some shaders.
pub(crate) const MASKED: f32 = -1.0e4;

#[derive(Debug, thiserror::Error)]
#[error("the device did not return its scores: {0}")]
pub struct SearchError(pub(crate) String);

/// One unfinished program, about to take a step.
pub(crate) struct Beam {
    /// The place, in the last step's beams, of the one that it grew from; 0 in the first step.
    pub parent: usize,
    pub step: DecoderInput,
    /// Bit `c % 32` of word `c / 32` is set if column `c` may be chosen.
    pub allowed: Vec<u32>,
}

/// A possible next action. The columns are the vocabulary's actions, then the card's tokens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub column: usize,
    /// From a softmax over all columns, allowed or not.
    pub log_probability: f32,
}

/// An engine that has read a prompt, and keeps the keys and values of the steps so far.
pub(crate) trait Decoding {
    /// For each beam its likeliest allowed choices, best first, and `most` of them at most.
    async fn step(&mut self, beams: &[Beam], most: usize) -> Result<Vec<Vec<Choice>>, SearchError>;
}

impl Beam {
    /// The likeliest allowed columns of this beam's scores.
    pub fn best(&self, scores: &[f32], most: usize) -> Vec<Choice> {
        let mut best: Vec<Choice> = Vec::with_capacity(most + 1);
        let mut floor = f32::MIN;
        for (word, &bits) in self.allowed.iter().enumerate() {
            let mut bits = bits;
            while bits != 0 {
                let column = 32 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let Some(&log_probability) = scores.get(column).filter(|&&it| it > floor) else {
                    continue;
                };
                let at = best.partition_point(|other| other.log_probability >= log_probability);
                best.insert(at, Choice { column, log_probability });
                best.truncate(most);
                floor = best.get(most - 1).map_or(floor, |last| last.log_probability);
            }
        }
        best
    }
}
