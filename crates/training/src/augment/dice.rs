//! Random choices among pieces.

use std::collections::BTreeMap;

use rand::RngExt;
use rand_pcg::Pcg32;

use super::numbers;
use super::piece::Piece;
use super::words::{shape, words};

/// Things to draw from. A wording that occurs `n` times is drawn in proportion to a power of `n`
/// below 1, which favours the rare.
pub(super) struct Pool<T> {
    members: Vec<T>,
    /// The running sum of the members' weights.
    totals: Vec<f64>,
}

impl<T: AsRef<Piece>> Pool<T> {
    pub fn new(found: Vec<T>) -> Self {
        Self::with_power(found, 0.5)
    }

    /// Code that a wording has only once is dropped as a slip, if the wording has other code twice.
    pub fn with_power(found: Vec<T>, power: f64) -> Self {
        let mut wordings: BTreeMap<String, BTreeMap<String, Vec<T>>> = BTreeMap::new();
        for member in found {
            let piece = member.as_ref();
            let readings = wordings.entry(shape(&words(&piece.text))).or_default();
            readings.entry(piece.outline()).or_default().push(member);
        }
        let groups = wordings.into_values().map(|readings| {
            let least = readings.values().map(Vec::len).max().unwrap_or(0).min(2);
            readings.into_values().filter(|same| same.len() >= least).flatten().collect()
        });
        Self::of_groups(groups, power)
    }
}

impl<T> Pool<T> {
    pub fn of_groups(groups: impl Iterator<Item = Vec<T>>, power: f64) -> Self {
        let (mut members, mut totals, mut total) = (Vec::new(), Vec::new(), 0.0);
        for group in groups {
            let weight = (group.len() as f64).powf(power - 1.0);
            for member in group {
                total += weight;
                totals.push(total);
                members.push(member);
            }
        }
        Self { members, totals }
    }

    pub fn members(&self) -> &[T] {
        &self.members
    }

    pub fn pick(&self, dice: &mut Dice) -> Option<&T> {
        let at = dice.rng.random::<f64>() * self.totals.last()?;
        self.members.get(self.totals.partition_point(|total| *total < at))
    }

    /// A member that fits, unless those are too rare.
    pub fn find(&self, dice: &mut Dice, fits: impl Fn(&T) -> bool) -> Option<&T> {
        (0..32).find_map(|_| self.pick(dice).filter(|member| fits(member)))
    }
}

/// The random choices behind one lesson.
pub(super) struct Dice<'a> {
    pub rng: &'a mut Pcg32,
    /// The pieces copied so far.
    copies: u32,
}

impl<'a> Dice<'a> {
    pub fn new(rng: &'a mut Pcg32) -> Self {
        Self { rng, copies: 0 }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.random_range(0..bound.max(1))
    }

    pub fn one_of<'t, T>(&mut self, options: &'t [T]) -> Option<&'t T> {
        options.get(self.below(options.len()))
    }

    /// A copy whose numbers differ from those of every other copy.
    pub fn copy(&mut self, piece: &Piece) -> Piece {
        self.copies += 1;
        numbers::shifted(piece, self.copies)
    }

    pub fn draw(&mut self, pool: &Pool<Piece>) -> Option<Piece> {
        pool.pick(self).map(|piece| self.copy(piece))
    }

    pub fn draw_if(&mut self, pool: &Pool<Piece>, fits: impl Fn(&Piece) -> bool) -> Option<Piece> {
        pool.find(self, fits).map(|piece| self.copy(piece))
    }
}
