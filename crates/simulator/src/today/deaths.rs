//! The check for deaths.

use crate::{Game, Id, Kind, Outcome};

impl Game {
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
