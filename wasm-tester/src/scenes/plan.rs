//! The plan of a scene. It names cards by what they are and not by where they stand, so that any
//! part can be added or left out.

use card::example::{Board, Example, Move, Piece, Side, Sort, Stat, Zone};
use card::{Class, MAX_NUMBER};
use python_host::CardKind;

use super::pieces::{Character, fitted};
use crate::subject::Subject;

const DECK_SIZE: usize = 10;
/// Room is left for what the card adds.
const MOST_MINIONS: usize = 6;
const MOST_HELD: usize = 9;

/// Turns are ended as needed, and an intent that cannot be done is skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Side, Piece, Option<Character>),
    /// The owner plays the right-most card in the hand.
    PlayNewest,
    Attack(Character, Character),
    Power(Side, Option<Character>),
    Use(Character, Option<Character>),
    Trade(Piece),
    Forge(Piece),
    Hurt(Character, u32),
    Kill(Character),
    Draw(Side),
    EndTurn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Put(Side, Zone, Piece),
    Set(Side, Stat, u32),
    Class(Side, Class),
    /// The owner's deck has only the cards that are put there.
    ShortDeck,
    /// The card starts in play, if it is a minion or a weapon.
    InPlay,
    /// The card starts on top of the deck.
    InDeck,
    /// The card is not at an end of the hand.
    Amid,
    /// How the card is played.
    Aim(Character),
    Option(usize),
    Position(usize),
    /// Before and after it is played.
    Before(Intent),
    After(Intent),
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// What is there for the look of it.
    pub scenery: Vec<Item>,
    /// Where two disagree, the later holds.
    pub items: Vec<Item>,
    pub seed: u64,
}

/// The last item of a kind, as the pattern binds it.
macro_rules! last {
    ($plan:expr, $pattern:pat => $value:expr) => {
        $plan.items.iter().rev().find_map(|item| match item {
            $pattern => Some($value),
            _ => None,
        })
    };
}

impl Plan {
    pub fn aim(&self) -> Character {
        last!(self, Item::Aim(mark) => mark.clone()).unwrap_or(Character::First(Side::Enemy))
    }

    pub fn option(&self) -> Option<usize> {
        last!(self, Item::Option(option) => *option)
    }

    pub fn position(&self) -> Option<usize> {
        last!(self, Item::Position(position) => *position)
    }

    /// Where the card starts.
    pub fn home(&self, tested: &Subject) -> Zone {
        match tested.facts.kind {
            _ if self.items.contains(&Item::InDeck) => Zone::Deck,
            CardKind::Minion if self.items.contains(&Item::InPlay) => Zone::Minions,
            CardKind::Weapon if self.items.contains(&Item::InPlay) => Zone::Weapon,
            _ => Zone::Hand,
        }
    }

    pub fn intents(&self, tested: &Subject) -> Vec<Intent> {
        let (mut intents, mut after) = (Vec::new(), Vec::new());
        for item in &self.items {
            match item {
                Item::Before(intent) => intents.push(intent.clone()),
                Item::After(intent) => after.push(intent.clone()),
                _ => {}
            }
        }
        let (home, aim) = (self.home(tested), Some(self.aim()));
        intents.extend((home == Zone::Deck).then_some(Intent::Draw(Side::Friendly)));
        if matches!(home, Zone::Hand | Zone::Deck) {
            intents.push(Intent::Play(Side::Friendly, Sort::This.into(), aim.clone()));
        }
        match tested.facts.kind {
            CardKind::Location => intents.push(Intent::Use(Character::This, aim)),
            CardKind::Power => intents.push(Intent::Power(Side::Friendly, aim)),
            _ => {}
        }
        intents.extend(after);
        intents
    }

    /// The board, with moves that only name every card that the intents may bring in.
    pub fn opening(&self, tested: &Subject, intents: &[Intent]) -> Example {
        let mut given = Board::default();
        let is_short = self.items.contains(&Item::ShortDeck);
        let is_shown = |item: &&Item| !(is_short && matches!(item, Item::Put(_, Zone::Deck, _)));
        for item in self.scenery.iter().filter(is_shown).chain(&self.items) {
            match *item {
                Item::Put(side, zone, ref piece) => put(&mut given, side, zone, piece),
                Item::Set(side, stat, number) => {
                    let most = match stat {
                        Stat::Health => 30,
                        Stat::MaxMana => 10,
                        _ => MAX_NUMBER,
                    };
                    let number = number.clamp(u32::from(stat == Stat::Health), most);
                    given.player_mut(side).stats.insert(stat, number);
                }
                Item::Class(side, class) => given.player_mut(side).class = Some(class),
                _ => {}
            }
        }
        let moves = supply(&mut given, intents);
        self.seat(&mut given, tested);
        for &side in Side::ALL {
            let zones = &mut given.player_mut(side).zones;
            if is_short && side == Side::Friendly {
                zones.entry(Zone::Deck).or_default();
            } else if let Some(deck) = zones.get_mut(&Zone::Deck) {
                deck.resize(deck.len().max(DECK_SIZE), Piece::default());
            }
        }
        Example { given, moves, ..Example::default() }
    }

    /// Puts the card itself where it starts.
    fn seat(&self, given: &mut Board, tested: &Subject) {
        let (home, own) = (self.home(tested), &mut given.friendly);
        let pieces = own.zones.entry(home).or_default();
        pieces.truncate(home.capacity() - 1);
        let place = match home {
            Zone::Deck => 0,
            Zone::Minions => self.position().map_or(pieces.len(), |position| position - 1),
            Zone::Hand if self.items.contains(&Item::Amid) && pieces.len() < MOST_HELD => {
                pieces.resize(pieces.len().max(2), Piece::default());
                1
            }
            _ => pieces.len(),
        };
        pieces.insert(place.min(pieces.len()), Sort::This.into());
        let cost = u32::try_from(tested.facts.cost).unwrap_or_default().min(MAX_NUMBER);
        if cost > 10 && home == Zone::Hand {
            own.stats.entry(Stat::Mana).or_insert(cost);
        }
    }
}

fn put(given: &mut Board, side: Side, zone: Zone, piece: &Piece) {
    let Some(piece) = fitted(piece, zone) else { return };
    let pieces = given.player_mut(side).zones.entry(zone).or_default();
    let room = match zone {
        Zone::Minions if side == Side::Friendly => MOST_MINIONS,
        Zone::Hand => MOST_HELD,
        _ => zone.capacity(),
    };
    match zone {
        Zone::Weapon => *pieces = vec![piece],
        _ if pieces.len() == room => {}
        Zone::Deck => pieces.insert(0, piece),
        Zone::Secrets if pieces.contains(&piece) => {}
        _ => pieces.push(piece),
    }
}

/// Gives each side what the intents call for, as adding it later would take a move.
fn supply(given: &mut Board, intents: &[Intent]) -> Vec<Move> {
    let mut wanted: Vec<(Side, Zone, &Piece)> = Vec::new();
    for intent in intents {
        let marks = match intent {
            Intent::Play(side, piece, at) => {
                wanted.push((*side, Zone::Hand, piece));
                [at.as_ref(), None]
            }
            Intent::Trade(piece) | Intent::Forge(piece) => {
                wanted.push((Side::Friendly, Zone::Hand, piece));
                [None, None]
            }
            Intent::Attack(attacker, target) => [Some(attacker), Some(target)],
            Intent::Use(location, at) => [Some(location), at.as_ref()],
            Intent::Power(_, at) => [at.as_ref(), None],
            Intent::Hurt(mark, _) | Intent::Kill(mark) => [Some(mark), None],
            Intent::PlayNewest | Intent::Draw(_) | Intent::EndTurn => [None, None],
        };
        for mark in marks.into_iter().flatten() {
            if let Character::Like(side, piece) = mark {
                let need = (*side, Zone::Minions, piece);
                let is_used_up = matches!(intent, Intent::Kill(_));
                wanted.extend((is_used_up || !wanted.contains(&need)).then_some(need));
            }
        }
    }
    wanted.retain(|(_, _, piece)| piece.sort != Sort::This);
    let mut moves = Vec::new();
    for (index, need @ &(side, zone, piece)) in wanted.iter().enumerate() {
        let Some(fit) = fitted(piece, zone) else { continue };
        let there = given.player(side).zones.get(&zone).into_iter().flatten();
        let earlier = wanted[..index].iter().filter(|other| *other == need).count();
        if there.filter(|other| **other == fit).count() <= earlier {
            put(given, side, zone, piece);
        }
        moves.push(Move::Add { cards: vec![fit], side, zone });
    }
    moves
}
