//! The rules in which today's game differs most from Hearthbreaker's. docs/rules.md gives their order.

mod combat;
mod deaths;
pub(crate) mod harm;

use crate::Game;

/// Whose rules a game is played by. It is the one switch for all of Hearthbreaker's quirks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Era {
    #[default]
    Hearthbreaker,
    Today,
}

impl Game {
    /// Call it before [`Game::start`].
    pub fn set_era(&self, era: Era) {
        self.ledger.era.set(era);
    }

    pub fn era(&self) -> Era {
        self.ledger.era.get()
    }

    #[inline]
    pub(crate) fn is_today(&self) -> bool {
        self.era() == Era::Today
    }
}
