//! What a card does in a step: how the step's changes differ from those with a plain twin.

use crate::host::{Keyword, MinionState, SideState, State};

const MEASURES: usize = 18;
/// The first so many measures are better for a side the higher they are.
const GOODS: usize = 9;
const MANA: usize = 10;

/// A number for each measure of each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect([[i64; MEASURES]; 2]);

impl Effect {
    pub fn between(before: &State, after: &State) -> Self {
        let mut start = Self::of(before);
        let end = Self::of(after);
        if before.turn != after.turn {
            // How much a new turn refills depends only on what was spent.
            (start.0[0][MANA], start.0[1][MANA]) = (end.0[0][MANA], end.0[1][MANA]);
        }
        end.less(start)
    }

    fn of(state: &State) -> Self {
        Self([measure(&state.sides[0]), measure(&state.sides[1])])
    }

    pub fn less(mut self, other: Self) -> Self {
        for (own, other) in self.0.iter_mut().flatten().zip(other.0.iter().flatten()) {
            *own = own.wrapping_sub(*other);
        }
        self
    }

    pub fn shows(self) -> bool {
        self != Self::default()
    }

    /// Roughly, how much it helps the card's owner.
    pub fn benefit(self) -> i64 {
        let [own, other] = self.0.map(|side| total(side[..GOODS].iter().copied()));
        own.wrapping_sub(other)
    }
}

fn measure(side: &SideState) -> [i64; MEASURES] {
    let minions = |read: fn(&MinionState) -> i64| total(side.minions.iter().map(read));
    let weapon = side.weapon.as_ref();
    [
        side.health,
        side.armor,
        side.attack,
        weapon.map_or(0, |weapon| weapon.attack),
        weapon.map_or(0, |weapon| weapon.durability),
        side.minions.len() as i64,
        minions(|minion| minion.attack),
        minions(|minion| minion.health),
        minions(|minion| {
            let worth = |keyword: &Keyword| match keyword {
                Keyword::CanAttack => 0,
                Keyword::Frozen => -1,
                _ => 1,
            };
            minion.keywords.iter().map(worth).sum()
        }),
        i64::from(side.frozen) - i64::from(side.immune),
        side.mana,
        side.max_mana,
        side.locked,
        side.deck,
        side.quests.len() as i64,
        side.secrets.len() as i64,
        side.hand.len() as i64,
        total(side.hand.iter().map(|card| card.cost)),
    ]
}

/// A program may set any number.
fn total(numbers: impl Iterator<Item = i64>) -> i64 {
    numbers.fold(0, i64::wrapping_add)
}
