//! What a match starts from.

use rules::{Class, Design, Rarity};
use serde::{Deserialize, Serialize};
use simulator::Id;

use crate::decks::{self, Card, DECK_SIZE, Wants};
use crate::dice::Dice;
use crate::fair::{Trial, trial::Ladder};
use crate::table::{Deal, OPENING_HANDS};
use crate::{Error, Table};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The maker's. The deck has two of each while there is room, but one of a Legendary, and is
    /// filled from our pool. Of more than 30, it has the first and 29 at random.
    pub cards: Vec<Design>,
    pub seed: u64,
    /// Whether the opening hand has the first card, and as many of the others as fit.
    pub in_opening_hand: bool,
    /// By default that of the first card that has one. The seed settles whatever is left open.
    pub class: Option<Class>,
    pub enemy_class: Option<Class>,
    pub goes_first: Option<bool>,
    /// For a game that the fair cost played. It then settles all but the card and the seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<Trial>,
}

/// Who sits where, with what.
pub(super) struct Seating {
    /// The player's.
    pub seat: usize,
    pub classes: [Class; 2],
    /// One for each of the set-up's cards.
    pub cards: Vec<Card>,
    pub crystals: i64,
}

impl Seating {
    pub fn player(&self) -> Id {
        Id::PLAYERS[self.seat]
    }
}

impl Setup {
    pub fn new(cards: Vec<Design>, seed: u64) -> Self {
        let (class, enemy_class, goes_first, trial) = Default::default();
        Self { cards, seed, in_opening_hand: true, class, enemy_class, goes_first, trial }
    }

    pub(super) fn deal(&self) -> Result<(Seating, Table), Error> {
        if let (Some(trial), [design]) = (self.trial, &self.cards[..]) {
            let ladder = Ladder::new(design, trial.cost, self.seed)?;
            let (seat, (class, table)) = (trial.seat(), ladder.deal(trial)?);
            let (cards, crystals) = (vec![ladder.card.clone()], ladder.crystals());
            return Ok((Seating { seat, classes: [class; 2], cards, crystals }, table));
        }
        let cards: Vec<Card> = self.cards.iter().map(decks::card).collect::<Result<_, _>>()?;
        let dice = &mut Dice::new(&[self.seed]);
        let seat = self.goes_first.map_or(dice.below(2), |is_first| usize::from(!is_first));
        let printed = self.cards.iter().map(|it| &it.classes[..]).find(|it| !it.is_empty());
        let stated = self.class.as_ref().map(std::slice::from_ref);
        let class = decks::class_among(stated.or(printed).unwrap_or_default(), dice);
        let enemy = decks::class_among(self.enemy_class.as_slice(), dice);
        let theirs = decks::fill(enemy, DECK_SIZE, &Wants::default(), dice);
        let mut deals =
            [self.own_deal(&cards, class, seat, dice), Deal::shuffled(enemy, theirs, dice)];
        deals.rotate_left(seat);
        let classes = [deals[0].class, deals[1].class];
        Ok((Seating { seat, classes, cards, crystals: 1 }, Table::new(&deals, self.seed)?))
    }

    fn own_deal(&self, cards: &[Card], class: Class, seat: usize, dice: &mut Dice) -> Deal {
        let mut chosen: Vec<usize> = (0..cards.len()).collect();
        dice.shuffle(chosen.get_mut(1..).unwrap_or_default());
        let twice = chosen.iter().filter(|&&at| self.cards[at].rarity != Some(Rarity::Legendary));
        let guests = chosen.iter().chain(twice).take(DECK_SIZE);
        let mut deck: Vec<Card> = guests.map(|&at| cards[at].clone()).collect();
        deck.extend(decks::fill(class, DECK_SIZE - deck.len(), &Wants::of(&deck), dice));
        let mut deal = Deal::shuffled(class, deck, dice);
        let held = if self.in_opening_hand { cards.len().min(OPENING_HANDS[seat]) } else { 0 };
        deal.order.sort_by_key(|&at| at.min(held));
        deal
    }
}
