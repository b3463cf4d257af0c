//! A player's deck and hand, and the bonuses on its spells.

use rules::Keyword;

use crate::{Fault, Game, Id, Number, Outcome, Signal, Value, board::HAND_SIZE};

pub(crate) const MAX_MANA: i64 = 10;

impl Game {
    pub fn draw(&self, player: Id) -> Outcome {
        self.draw_top(player).map(drop)
    }

    /// The card, unless the deck was empty.
    pub(crate) fn draw_top(&self, player: Id) -> Outcome<Option<Id>> {
        self.spend(1)?;
        let side = self.side(player);
        if side.deck_left.get() <= 0 {
            side.fatigue.add(1);
            self.trigger(side.hero.get(), Signal::FatigueDamage, &[side.fatigue.get().into()])?;
            self.damage(side.hero.get(), side.fatigue.get(), Value::None)?;
            return self.announce_death(side.hero.get()).map(|()| None);
        }
        let card = self.take_top_card(player)?;
        self.receive_drawn(player, card).map(|()| Some(card))
    }

    pub(crate) fn receive_drawn(&self, player: Id, card: Id) -> Outcome {
        let side = self.side(player);
        if side.hand.len() >= HAND_SIZE {
            return self.trigger(player, Signal::CardDestroyed, &[card.into()]);
        }
        side.hand.push(card);
        self.attach(card, player)?;
        self.trigger(player, Signal::CardDrawn, &[card.into()])?;
        self.trigger(card, Signal::Drawn, &[])?;
        self.after_drawing(player, card)
    }

    /// The cards still in the deck of a player, top first.
    pub fn undrawn(&self, player: Id) -> impl Iterator<Item = Id> {
        self.side(player).deck.live().filter(|&card| !self[card].drawn.on())
    }

    pub fn take_top_card(&self, player: Id) -> Outcome<Id> {
        let left = &self.side(player).deck_left;
        let card = self.undrawn(player).next().filter(|_| left.get() > 0);
        let card = card.ok_or_else(|| Fault::illegal("the deck has no card left to draw"))?;
        self[card].drawn.set(true);
        left.add(-1);
        Ok(card)
    }

    /// A card that came from this deck regains its place. Any other goes last.
    pub fn put_in_deck(&self, player: Id, card: Value) -> Outcome {
        let Value::Entity(card) = card else {
            return Err(Fault::wrong_type("only a card can be put in a deck"));
        };
        let side = self.side(player);
        self.spend(1 + side.deck.len() as i64 / 8)?;
        match side.deck.position(&card) {
            Some(_) if !self[card].drawn.on() => {
                return Err(Fault::illegal("that card is in the deck already"));
            }
            Some(_) => {}
            None => side.deck.push(card),
        }
        self[card].drawn.set(false);
        side.deck_left.add(1);
        Ok(())
    }

    pub fn put_back(&self, player: Id, card: Id) -> Outcome {
        self.detach(card)?;
        self.put_in_deck(player, card.into())?;
        self.trigger(player, Signal::CardPutBack, &[card.into()])
    }

    /// Discards a random card, if there is one.
    pub fn discard(&self, player: Id) -> Outcome {
        let hand = &self.side(player).hand;
        if hand.is_empty() {
            return Ok(());
        }
        let card = self.pick_id(&hand.to_vec())?;
        hand.remove(&card)?;
        self.detach(card)?;
        self.announce_discard(player, card)
    }

    pub fn spell_damage(&self, player: Id, base: i64) -> i64 {
        let side = self.side(player);
        let damage = Number::bound((base + side.spell_damage.get()) * side.spell_multiplier.get());
        Number::bound(damage << u32::from(self.has_rule(player, Keyword::DoubleSpells)))
    }

    /// Negative while the player's healing does damage.
    pub fn healing(&self, player: Id, base: i64) -> i64 {
        let side = self.side(player);
        if side.heal_does_damage.on() || self.has_rule(player, Keyword::HealingHurts) {
            return -self.spell_damage(player, base);
        }
        let doubled = base << u32::from(self.has_rule(player, Keyword::DoubleSpells));
        self.plain_healing(player, Number::bound(doubled * side.heal_multiplier.get()))
    }

    /// Healing that is no spell's. Negative likewise.
    pub(crate) fn plain_healing(&self, player: Id, base: i64) -> i64 {
        if self.side(player).heal_does_damage.on() || self.has_rule(player, Keyword::HealingHurts) {
            return -base;
        }
        Number::bound(base << u32::from(self.has_rule(player, Keyword::DoubleHealing)))
    }
}
