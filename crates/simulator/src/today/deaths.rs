//! The check for deaths.

use crate::{Game, Id, Kind, Outcome, Side};

impl Game {
    /// At the end of a move. It includes what arrived with no Health or Durability, and got none.
    pub(crate) fn clear_the_spent(&self) -> Outcome {
        self.resolve_deaths()?;
        let spent = |side: &Side| {
            let is_spent = |id: &Id| self[*id].health.get() <= 0 && !self[*id].dead.on();
            let minion = side.minions.read(|all| all.iter().copied().find(is_spent));
            minion.or(side.weapon.get().filter(|&id| self[id].durability.get() <= 0))
        };
        while let Some(id) = self.sides.iter().find_map(spent) {
            self.spend(1)?;
            self.perish_if_spent(id)?;
            self.resolve_deaths()?;
        }
        Ok(())
    }

    /// All of the dead leave the board before the first Deathrattle, and each keeps its place.
    pub(crate) fn bury(&self, dying: &[Id]) -> Outcome {
        let is_laid_out = |&&id: &&Id| self[id].kind == Kind::Minion && self.is_in_play(id);
        let dead: Vec<Id> = dying.iter().filter(is_laid_out).copied().collect();
        for &id in &dead {
            let row = self.side(self.controller(id)?).minions.live();
            let survivor = row.skip_while(|&other| other != id).find(|other| !dead.contains(other));
            self[id].marks.right_neighbor.set(survivor);
            self.take_likeness(id)?;
        }
        dead.into_iter().try_for_each(|id| self.remove_from_board(id))
    }
}
