//! The rules in which today's game differs most from Hearthbreaker's. docs/rules.md gives their order.

mod combat;
mod deaths;
pub(crate) mod harm;

use crate::Game;
use crate::kind::Era;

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
