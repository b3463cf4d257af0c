//! Whether a card's effect has worked in this game.

use rules::{Ability, Action, Core, Term};

use crate::{Game, Id};

/// A part of working that a card's abilities may have.
#[derive(Clone, Copy)]
pub(super) enum Feat {
    /// An action or an aura touched something, or was one that touches nothing.
    Acted = 1,
    ConditionHeld = 2,
    Triggered = 4,
}

/// The feats that a clause calls for, outside its tokens and the abilities that it gives away.
fn needs(term: &Term) -> u8 {
    use Ability::{After, Aura, Has, Quest, Upgrade, Whenever, While};
    let own = match term.core() {
        Some(Core::Action(Action::Unknown)) => 0,
        Some(Core::Action(Action::If)) if term.get("otherwise").is_some() => 0,
        Some(Core::Action(Action::If | Action::SpendCorpses) | Core::Ability(While)) => {
            Feat::ConditionHeld as u8
        }
        Some(Core::Ability(Whenever | After | Quest | Upgrade)) => Feat::Triggered as u8,
        Some(Core::Action(_) | Core::Ability(Aura | Has)) => Feat::Acted as u8,
        _ => 0,
    };
    let parts = ["do", "abilities", "trigger", "options", "otherwise"];
    parts.into_iter().flat_map(|part| term.all(part)).fold(own, |all, part| all | needs(part))
}

impl Game {
    /// Credits the card of `id`.
    pub(super) fn credit(&self, id: Id, feat: Feat) {
        let feats = &self[self.face(id)].marks.feats.0;
        feats.set(feats.get() | feat as u8);
    }

    /// Whether a card has acted, a condition of its has held and a trigger of its has been set off,
    /// as far as it has such things. `None` for a card that has none.
    pub fn has_worked(&self, card: Id) -> Option<bool> {
        let needed = self.declared(card)?.clauses.iter().fold(0, |all, term| all | needs(term));
        (needed != 0).then(|| self[card].marks.feats.0.get() & needed == needed)
    }
}
