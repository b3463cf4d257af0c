//! Taking out of a copy of a game all that one player cannot know.

use std::rc::Rc;

use rules::{CardType, Design};

use crate::{CardKind, CardSpec, Game, Id, Outcome};

thread_local! {
    /// A middling minion for any unseen card, and a Secret that waits for nothing.
    static STAND_INS: [Rc<CardSpec>; 2] = {
        let design = Design { cost: 3, attack: 3, health: 3, ..Design::new("?", CardType::Minion) };
        let minion = CardSpec::declared(&design).unwrap_or_default();
        let secret = CardSpec { kind: CardKind::Secret, ..minion.clone() };
        [Rc::new(minion), Rc::new(secret)]
    };
}

impl Game {
    /// Makes stand-ins of the opponent's hand, deck and Secrets, and shuffles the player's deck
    /// with this game's dice. The outcome does not depend on what they were, or on the old order.
    pub fn hide_from(&self, player: Id) -> Outcome {
        let theirs = self.side(player.opponent());
        let [card, secret] = STAND_INS.with(Clone::clone);
        let unseen =
            theirs.hand.live().chain(self.undrawn(player.opponent())).map(|id| (id, &card));
        for (id, spec) in unseen.chain(theirs.secrets.live().map(|id| (id, &secret))) {
            self.imprint(id, spec.clone());
        }
        for player in Id::PLAYERS {
            let mut deck: Vec<Id> = self.undrawn(player).collect();
            deck.sort_unstable();
            self.side(player).deck.replace(deck);
        }
        self.shuffle_deck(player)?;
        self.budgeted(|| self.refresh())
    }

    pub fn shuffle_deck(&self, player: Id) -> Outcome {
        let mut deck: Vec<Id> = self.undrawn(player).collect();
        for last in (1..deck.len()).rev() {
            deck.swap(last, self.roll(0, last as i64)? as usize);
        }
        self.side(player).deck.replace(deck);
        Ok(())
    }
}
