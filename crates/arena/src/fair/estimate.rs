//! From win rates to a fair cost, and how sure it is.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{MOST_COST, Tally, Trial};

/// The fair costs that are weighed reach this far beyond each end of the ladder, in these steps.
const MARGIN: f64 = 3.0;
const STEP: f64 = 0.05;
/// What one mana may be worth in win rate. It differs between cards, and is weighed as well.
const SLOPES: [f64; 10] = [0.02, 0.026, 0.034, 0.044, 0.057, 0.074, 0.096, 0.125, 0.16, 0.21];
/// Further from the fair cost than about this, the win rate levels off.
const REACH: f64 = 3.0;
/// However little the curve is trusted, a win rate has at least this share of its lead, on its side.
const LEAST_SHARE: f64 = 0.2;
/// The variance of a pair's share of wins that is assumed until some pairs have been seen.
const USUAL_VARIANCE: f64 = 0.1;
const ASSUMED_PAIRS: f64 = 6.0;
/// Intervals hold 95%.
const TAIL: f64 = 0.025;
const Z: f64 = 1.96;
/// An effect that worked for a smaller share of the copies drawn has seldom worked.
const SELDOM: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Beyond {
    /// For nothing it is still worse than a free 1/1.
    Below,
    /// For 10 it is still better than a 10/11.
    Above,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// From 0 to 10, to a tenth, as are the ends of its 95% interval.
    pub fair_cost: f64,
    pub interval: [f64; 2],
    /// If it probably lies off the ladder, where `fair_cost` is only the ladder's end.
    pub beyond: Option<Beyond>,
    pub games: u32,
    /// The games that were left out, because a move in their pair could not be finished.
    pub broken: u32,
    pub win_rates: Vec<Rate>,
    /// Of the copies drawn at Costs near the fair one: the share that was played, and the share that
    /// was played and whose effect worked.
    pub played: f64,
    pub worked: f64,
    /// The figure then says little about the effect.
    pub seldom_worked: bool,
    /// A game in which it mattered, for [`super::story`].
    pub witness: Option<Trial>,
}

/// Against the plain minion of a Cost, when the card has that Cost too. A draw is half a win.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rate {
    pub cost: i64,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub games: u32,
}

/// The win rate at a tally's Cost, and its variance.
fn measured(tally: &Tally) -> (f64, f64) {
    let count = f64::from(tally.count());
    let shares =
        || (0..).zip(tally.pairs).map(|(it, pairs)| (f64::from(it) / 4.0, f64::from(pairs)));
    let mean = shares().map(|(share, pairs)| share * pairs).sum::<f64>() / count;
    let squares: f64 = shares().map(|(share, pairs)| (share - mean).powi(2) * pairs).sum();
    (mean, (squares + ASSUMED_PAIRS * USUAL_VARIANCE) / (count + ASSUMED_PAIRS) / count)
}

/// How likely each fair cost is.
pub(super) struct Belief(Vec<f64>);

impl Belief {
    /// The win rate is taken to fall through one half at the fair cost. That curve is trusted less
    /// the further a Cost is from there, so that distant Costs say little more than on which side it is.
    pub fn new(tallies: &[Tally]) -> Self {
        let played = tallies.iter().filter(|tally| tally.count() > 0);
        let rates: Vec<_> = played.map(|tally| (tally.cost as f64, measured(tally))).collect();
        let likelihood = |step: usize| {
            let shape = |&(cost, (rate, variance)): &(f64, (f64, f64))| {
                let gap = Self::cost_at(step) - cost;
                (
                    REACH * (gap / REACH).tanh(),
                    (0.1 + 0.15 * gap.abs()).min(0.6),
                    rate - 0.5,
                    variance,
                )
            };
            let shapes: Vec<_> = rates.iter().map(shape).collect();
            let with_slope = |slope: &f64| {
                let (mut squares, mut spread) = (0.0, 1.0);
                for (gap, doubt, lead, variance) in &shapes {
                    let total = variance + (slope * gap * doubt).powi(2);
                    let shortfall =
                        (LEAST_SHARE * slope * gap.abs() - lead * gap.signum()).max(0.0);
                    squares += f64::max(
                        (lead - slope * gap).powi(2) / total,
                        shortfall.powi(2) / variance,
                    );
                    spread *= total / variance;
                }
                -0.5 * (squares + f64::ln(spread))
            };
            SLOPES.each_ref().map(with_slope)
        };
        let steps = ((MOST_COST as f64 + 2.0 * MARGIN) / STEP).round() as usize;
        let logs: Vec<_> = (0..=steps).map(likelihood).collect();
        let top = logs.iter().flatten().copied().fold(f64::MIN, f64::max);
        Self(logs.iter().map(|logs| logs.iter().map(|log| (log - top).exp()).sum()).collect())
    }

    fn cost_at(step: usize) -> f64 {
        step as f64 * STEP - MARGIN
    }

    /// It may lie off the ladder.
    fn quantile(&self, share: f64) -> f64 {
        let mut left = share * self.0.iter().sum::<f64>();
        let step = self.0.iter().position(|weight| {
            left -= weight;
            left <= 0.0
        });
        Self::cost_at(step.unwrap_or(self.0.len() - 1))
    }

    fn on_ladder(&self, share: f64) -> f64 {
        (self.quantile(share).clamp(0.0, MOST_COST as f64) * 10.0).round() / 10.0
    }

    pub fn width(&self) -> f64 {
        ((self.on_ladder(1.0 - TAIL) - self.on_ladder(TAIL)) * 10.0).round() / 10.0
    }

    /// Spread as the belief is, on the Costs to either side.
    pub fn costs_to_try(&self, count: usize) -> Vec<i64> {
        let cost = |index: usize| {
            let cost = self.quantile((index as f64 + 0.5) / count as f64);
            let aside = if index.is_multiple_of(2) { -0.5 } else { 0.5 };
            ((cost + aside).round() as i64).clamp(0, MOST_COST)
        };
        (0..count).map(cost).collect()
    }
}

impl Estimate {
    pub(super) fn new(tallies: &[Tally]) -> Self {
        let belief = Belief::new(tallies);
        let fair_cost = belief.on_ladder(0.5);
        let played: Vec<&Tally> = tallies.iter().filter(|tally| tally.count() > 0).collect();
        let rate = |tally: &&Tally| {
            let ((win_rate, variance), games) = (measured(tally), 2 * tally.count());
            let interval =
                [-Z, Z].map(|z| rounded((win_rate + z * variance.sqrt()).clamp(0.0, 1.0)));
            Rate { cost: tally.cost, win_rate: rounded(win_rate), interval, games }
        };
        let distance = |tally: &Tally| (tally.cost as f64 - fair_cost).abs();
        let nearest = played.iter().map(|it| distance(it)).fold(f64::MAX, f64::min);
        let near = || played.iter().filter(|tally| distance(tally) <= nearest + 1.0);
        let share = |part: fn(&Tally) -> u32| {
            let held: u32 = near().map(|tally| tally.held).sum();
            rounded(f64::from(near().map(|it| part(it)).sum::<u32>()) / f64::from(held.max(1)))
        };
        let worked = share(|tally| tally.worked);
        let witness = near().filter_map(|tally| tally.witness).min();
        let witness = witness.or_else(|| played.iter().filter_map(|tally| tally.witness).min());
        Self {
            fair_cost,
            interval: [TAIL, 1.0 - TAIL].map(|share| belief.on_ladder(share)),
            beyond: match belief.quantile(0.5) {
                cost if cost < -0.25 => Some(Beyond::Below),
                cost if cost > MOST_COST as f64 + 0.25 => Some(Beyond::Above),
                _ => None,
            },
            games: played.iter().map(|tally| 2 * tally.count()).sum(),
            broken: tallies.iter().map(|tally| 2 * tally.broken).sum(),
            win_rates: played.iter().map(rate).collect(),
            played: share(|tally| tally.played),
            worked,
            seldom_worked: worked < SELDOM,
            witness: witness.map(|(_, trial)| trial),
        }
    }

    /// Such as "Plays like a 4 (3.5 to 4.5); you priced it 2".
    pub fn headline(&self, printed: i64) -> String {
        format!("{self}; you priced it {printed}")
    }

    /// What its maker should know before trusting it, each as a sentence.
    pub fn caveats(&self, design: &rules::Design) -> Vec<String> {
        let percent = |share: f64| (share * 100.0).round();
        let unknown = design.unknown().into_iter().map(|words| {
            format!("\"{words}\" was not played: the program cannot say it, so the figure leaves it out.")
        });
        let seldom = self.seldom_worked.then(|| match self.played < SELDOM {
            true => format!(
                "The bot played only {}% of the copies that it drew, so the figure says little about the effect.",
                percent(self.played)
            ),
            false => format!(
                "The effect worked for only {}% of the copies drawn, so the figure says little about it.",
                percent(self.worked)
            ),
        });
        let broken = (self.broken > 0).then(|| {
            format!("{} games were left out, as a move could not be finished.", self.broken)
        });
        unknown.chain(seldom).chain(broken).collect()
    }
}

fn rounded(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([low, high], cost) = (self.interval, self.fair_cost.round());
        match self.beyond {
            Some(Beyond::Below) if high > 0.0 => {
                write!(f, "Plays like less than a 0 (at most {high})")
            }
            Some(Beyond::Below) => write!(f, "Plays like less than a 0"),
            Some(Beyond::Above) if low < MOST_COST as f64 => {
                write!(f, "Plays like more than a {MOST_COST} (at least {low})")
            }
            Some(Beyond::Above) => write!(f, "Plays like more than a {MOST_COST}"),
            None if cost == 8.0 => write!(f, "Plays like an 8 ({low} to {high})"),
            None => write!(f, "Plays like a {cost} ({low} to {high})"),
        }
    }
}
