//! Plans to try, from the likeliest to the wildest, and cutting one down to what it needs.

use card::Keyword;
use card::example::Side::{self, Enemy, Friendly};
use card::example::{Piece, Sort, Stat, Zone};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::cues::{self, Need, after};
use super::duel::Playthrough;
use super::pieces::{Character, body, costing, having, plain, weapon, wounded};
use super::plan::Item::{self, Aim, Before, Put, Set};
use super::plan::{Intent, Plan};
use crate::dice::stream;

/// What a search has to go on.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// What the part in question needs.
    pub own: &'a [Need],
    /// What the rest of the program does.
    pub others: &'a [Need],
    /// In every plan.
    pub fixed: &'a [Item],
    /// The part does its work once the card is in play, so the card may as well start there.
    pub is_lasting: bool,
    /// A condition is to be missed, so the first plans leave out what would meet it.
    pub is_missed: bool,
}

/// A board that is small enough to take in at a glance, and on which most effects show.
pub fn scenery() -> Vec<Item> {
    vec![
        Set(Friendly, Stat::Health, 20),
        Put(Friendly, Zone::Minions, wounded(3, 3, 7)),
        Put(Friendly, Zone::Minions, body(1, 2)),
        Put(Friendly, Zone::Hand, costing(4, body(4, 4))),
        Set(Enemy, Stat::Health, 25),
        Put(Enemy, Zone::Minions, body(4, 7)),
        Put(Enemy, Zone::Minions, wounded(2, 2, 3)),
        Put(Enemy, Zone::Hand, costing(3, body(3, 3))),
    ]
}

/// What a program may turn on though its words do not say so.
fn extras() -> Need {
    let for_each = |&side: &Side| {
        [
            Put(side, Zone::Weapon, weapon()),
            Put(side, Zone::Secrets, costing(1, Sort::Secret)),
            Put(side, Zone::Hand, costing(3, Sort::DamageSpell(2))),
            Put(side, Zone::Hand, costing(3, weapon())),
            Put(side, Zone::Deck, costing(3, Sort::DamageSpell(2))),
            Put(side, Zone::Deck, costing(5, body(5, 5))),
            Put(side, Zone::Minions, costing(7, body(7, 12))),
            Put(side, Zone::Minions, costing(1, body(1, 1))),
            Put(side, Zone::Minions, having(Keyword::Taunt, plain())),
            Put(side, Zone::Minions, Piece { spell_damage: Some(1), ..plain() }),
            Set(side, Stat::Health, 10),
            Set(side, Stat::Armor, 4),
            Set(side, Stat::MaxMana, 7),
            Before(Intent::Kill(Character::Like(side, plain()))),
        ]
    };
    let mut all: Need = Side::ALL.iter().flat_map(for_each).map(|item| vec![item]).collect();
    all.extend([
        vec![Before(Intent::Play(Friendly, Sort::Spell.into(), None))],
        vec![Item::Position(2)],
        vec![Item::Amid],
        after([Intent::Hurt(Character::This, 1)]),
    ]);
    all
}

/// Meets most conditions of the kind "if you have".
pub fn riches() -> Vec<Item> {
    let of = |side| {
        [
            Put(side, Zone::Weapon, weapon()),
            Put(side, Zone::Secrets, costing(1, Sort::Secret)),
            Put(side, Zone::Hand, costing(3, Sort::Spell)),
            Put(side, Zone::Minions, having(Keyword::Taunt, body(7, 7))),
            Set(side, Stat::Health, 12),
            Set(side, Stat::Armor, 3),
            Set(side, Stat::MaxMana, 8),
        ]
    };
    [of(Friendly), of(Enemy)].concat()
}

fn aims() -> Vec<Item> {
    let of = |side| [Character::First(side), Character::Last(side), Character::Hero(side)];
    let sized = [body(1, 1), body(7, 12)].map(|piece| Character::Like(Enemy, piece));
    of(Enemy).into_iter().chain(of(Friendly)).chain(sized).map(Aim).collect()
}

/// How many plans it takes to try each way to meet each need.
pub fn ways(needs: &[Need]) -> usize {
    needs.iter().map(Vec::len).max().unwrap_or(1)
}

/// An endless series that depends only on the hints. First come the ways to meet the needs; then
/// those with one change to the board, the aim or the sequel; and then mixtures of everything.
pub fn plans(hints: Hints<'_>) -> impl Iterator<Item = Plan> {
    let (sequels, extras, aims) = (cues::sequels(), extras(), aims());
    let deck = |side| Put(side, Zone::Deck, costing(3, body(2, 3)));
    let rest = hints.others.iter().flat_map(|need| need[0].clone()).collect();
    let mut changes: Need = vec![rest, vec![deck(Friendly), deck(Enemy)]];
    changes.extend(aims.iter().map(|aim| vec![aim.clone()]));
    changes.extend(sequels.iter().cloned());
    let guided = ways(hints.own);
    let mut rng = stream(0, 0);
    (0..).map(move |number: usize| {
        let mut plan = Plan { scenery: scenery(), items: Vec::new(), seed: number as u64 };
        let items = &mut plan.items;
        if number <= guided + changes.len() {
            items.extend(hints.is_lasting.then_some(Item::InPlay));
            items.extend(hints.own.iter().flat_map(|need| need[number % need.len()].clone()));
            if hints.is_missed && number < guided {
                items.retain(|item| !matches!(item, Put(..) | Before(_) | Item::ShortDeck));
            }
            match number.checked_sub(guided + 1) {
                Some(change) => items.extend(changes[change].iter().cloned()),
                None if number == guided => plan.scenery.clear(),
                None => {}
            }
        } else {
            let chance = if hints.is_lasting { 0.6 } else { 0.1 };
            items.extend(rng.random_bool(chance).then_some(Item::InPlay));
            items.extend(aims.choose(&mut rng).cloned());
            let count = rng.random_range(0..6);
            items.extend(extras.sample(&mut rng, count).flatten().cloned());
            let own = if hints.is_missed { 0.6 } else { 0.85 };
            for (needs, chance) in [(hints.others, 0.4), (hints.own, own)] {
                for need in needs {
                    let way = need.choose(&mut rng).filter(|_| rng.random_bool(chance));
                    items.extend(way.into_iter().flatten().cloned());
                }
            }
            let count = rng.random_range(0..4);
            items.extend(sequels.sample(&mut rng, count).flatten().cloned());
            items.push(Item::Option(rng.random_range(1..=3)));
            let kept = *[1.0, 1.0, 0.6, 0.2].choose(&mut rng).unwrap_or(&1.0);
            plan.scenery.retain(|_| rng.random_bool(kept));
        }
        plan.items.extend(hints.fixed.iter().cloned());
        plan
    })
}

/// Leaves out each item without which `play` still gives a take, and no longer a one.
pub fn shrink(
    (mut plan, mut take): (Plan, Playthrough),
    mut play: impl FnMut(&Plan) -> Option<Playthrough>,
) -> (Plan, Playthrough) {
    let mut stride = plan.items.len().div_ceil(4).max(1);
    loop {
        let mut end = plan.items.len();
        while end > 0 {
            let start = end.saturating_sub(stride);
            let mut less = plan.clone();
            less.items.drain(start..end);
            if let Some(shorter) = play(&less).filter(|other| other.size() <= take.size()) {
                (plan, take) = (less, shorter);
            }
            end = start;
        }
        if stride == 1 {
            return (plan, take);
        }
        stride = stride.div_ceil(3);
    }
}
