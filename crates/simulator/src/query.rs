//! Finding a card for an action.

use crate::{
    Cause, Fault, Game, Id, Kind, Lookup, Outcome, Value,
    tag::{Query, Source},
};

impl Game {
    /// Finds a card for `player`. Filters see `target` as their source, and selectors `actor`.
    pub fn query(
        &self,
        query: &Query,
        target: Value,
        player: Id,
        actor: Value,
    ) -> Outcome<Option<Id>> {
        self.spend(1)?;
        let whose = |own| if own { player } else { player.opponent() };
        let attached = |card| self.attach(card, player).map(|()| Some(card));
        let pool = match &query.source {
            Source::Named(name) => return attached(self.card_named(name, Lookup::Latest)?),
            Source::LastPlayed => {
                let last = self.need(self.last_card.get(), Kind::CARD, "attach")?;
                return attached(self.card_like(last)?);
            }
            Source::CardOf(selector) => {
                let first = self.select(selector, actor, actor)?.first().copied();
                let first =
                    first.ok_or_else(|| Fault::new(Cause::NothingAt, "no minion was selected"))?;
                return attached(self.card_of(first, "attach")?);
            }
            Source::LastDrawn => {
                let card = self.side(player).hand.last()?;
                if !query.copy {
                    self.take_from_hand(player, card)?;
                }
                return Ok(Some(card));
            }
            Source::Collection => {
                return self.query_collection(query, target)?.map_or(Ok(None), attached);
            }
            Source::AnyNamed(names) => {
                let cards = names.iter().map(|name| self.find_card(name, Lookup::Original));
                cards.filter_map(Result::transpose).collect::<Outcome<_>>()?
            }
            Source::Hand { own } => self.side(whose(*own)).hand.to_vec(),
            Source::Deck { own } => self.undrawn(whose(*own)).collect(),
            Source::Secrets { own: false } => self.side(player.opponent()).secrets.to_vec(),
            // Hearthbreaker asks each of one's own secrets for a card, which none has.
            Source::Secrets { own: true } => match self.side(player).secrets.get(0) {
                Some(secret) => return Err(self.lacks(secret.into(), "card")),
                None => Vec::new(),
            },
            Source::List(cards) => cards.0.clone(),
            Source::Nowhere => Vec::new(),
            Source::BadArgument(bad_argument) => return bad_argument.raise(),
        };
        let mut fitting = Vec::new();
        for card in pool {
            if self.fits(query, target, card)? {
                fitting.push(card);
            }
        }
        let card = match fitting[..] {
            [] => return Ok(None),
            [only] => only,
            _ => self.pick_id(&fitting)?,
        };
        self.attach(card, player)?;
        if query.copy {
            return self.copy_card(card).map(Some);
        }
        match query.source {
            Source::Hand { own } => self.take_from_hand(whose(own), card)?,
            Source::Deck { own } => {
                self[card].drawn.set(true);
                self[card].player.set(Some(whose(own)));
                self.side(whose(own)).deck_left.add(-1);
            }
            Source::Secrets { own } => {
                if whose(own) == self.other_player() {
                    self.set_secret(card, whose(own), false)?;
                }
                self.side(whose(own)).secrets.remove(&card)?;
            }
            _ => {}
        }
        Ok(Some(card))
    }

    fn take_from_hand(&self, player: Id, card: Id) -> Outcome {
        self.side(player).hand.remove(&card)?;
        self.detach(card)
    }

    fn fits(&self, query: &Query, target: Value, card: Id) -> Outcome<bool> {
        for filter in &query.filters {
            if !self.holds(filter, target, &[card.into()])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Only the chosen card is made: one stand-in is tested as each of the others.
    fn query_collection(&self, query: &Query, target: Value) -> Outcome<Option<Id>> {
        let sample = self.sample.get().map_or_else(|| self.store.add(Kind::Card), Ok)?;
        self.sample.set(Some(sample));
        let mut fitting = Vec::new();
        for spec in self.collection()?.iter() {
            self.imprint(sample, spec.clone());
            if self.fits(query, target, sample)? {
                fitting.push(spec.clone());
            }
        }
        let index = match fitting.len() {
            0 => return Ok(None),
            1 => 0,
            _ => self
                .pick_candidate(&fitting.iter().map(|spec| spec.candidate()).collect::<Vec<_>>())?,
        };
        self.deal(&fitting[index].ref_name).map(Some)
    }
}
