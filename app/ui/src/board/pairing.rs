//! Which card of one state is which of another. States give cards no identity.

use report::replay::{HandCard, Minion};

/// A card's index in each of two rows. It is in one of them at least.
pub type Pair = (Option<usize>, Option<usize>);

pub fn minions(old: &[Minion], new: &[Minion]) -> Vec<Pair> {
    align(old.len(), new.len(), &|a, b| {
        let (a, b) = (&old[a], &new[b]);
        let stats = u32::from(a.attack == b.attack) + u32::from(a.health == b.health);
        // An example can expect a minion of which it knows only the stats.
        match a.name == b.name {
            true => 4 + stats,
            false if a.name == "minion" || b.name == "minion" => stats,
            false => 0,
        }
    })
}

/// For two outcomes of one move: rows of one length are compared place by place, as tests do.
pub fn outcomes(a: &[Minion], b: &[Minion]) -> Vec<Pair> {
    match a.len() == b.len() {
        true => (0..a.len()).map(|index| (Some(index), Some(index))).collect(),
        false => minions(a, b),
    }
}

pub fn hand(old: &[HandCard], new: &[HandCard]) -> Vec<Pair> {
    align(old.len(), new.len(), &|a, b| u32::from(old[a].name == new[b].name))
}

/// The pairing in order whose `likeness` adds up to most. Cards with none are not paired.
fn align(old: usize, new: usize, likeness: &dyn Fn(usize, usize) -> u32) -> Vec<Pair> {
    let at = |a: usize, b: usize| a * (new + 1) + b;
    let mut best = vec![0; at(old, new) + 1];
    for a in (0..old).rev() {
        for b in (0..new).rev() {
            let paired = likeness(a, b) + best[at(a + 1, b + 1)];
            best[at(a, b)] = paired.max(best[at(a + 1, b)]).max(best[at(a, b + 1)]);
        }
    }
    let (mut a, mut b, mut pairs) = (0, 0, Vec::new());
    while a < old || b < new {
        let score = if a < old && b < new { likeness(a, b) } else { 0 };
        let pair = if score > 0 && best[at(a, b)] == score + best[at(a + 1, b + 1)] {
            (Some(a), Some(b))
        } else if a < old && best[at(a, b)] == best[at(a + 1, b)] {
            (Some(a), None)
        } else {
            (None, Some(b))
        };
        (a, b) = (a + usize::from(pair.0.is_some()), b + usize::from(pair.1.is_some()));
        pairs.push(pair);
    }
    pairs
}
