//! The moves of an example. A replay tells any battle in the same ones.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::words::{Parsed, Words, joined};
use super::{Piece, Side, Sort, Zone};

/// A character on the board. Minions count from 1, on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Hero(Side),
    Minion(Side, usize),
    /// The first minion that is the card under test.
    This,
}

/// A card in the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Held {
    /// The card under test, which is first put in the hand unless it is there.
    This,
    /// From 1.
    Card(usize),
}

/// What a player decides during a move. Options and positions count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decisions {
    /// In the order that they are asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
}

/// Those up to `EndTurn` are moves of the player whose turn it is. The others arrange the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Move {
    /// Plays such a card, which is first put in the hand unless one is there.
    Play {
        card: Piece,
        decisions: Decisions,
    },
    /// Plays the card at a place in the hand, from 1.
    PlayHeld {
        number: usize,
        decisions: Decisions,
    },
    Attack {
        attacker: Place,
        decisions: Decisions,
    },
    Power {
        decisions: Decisions,
    },
    /// Uses a Location, which stands among the minions.
    Use {
        location: Place,
        decisions: Decisions,
    },
    Trade {
        card: Held,
    },
    Forge {
        card: Held,
    },
    EndTurn,
    Damage {
        hits: Vec<(u32, Place)>,
    },
    Add {
        cards: Vec<Piece>,
        side: Side,
        zone: Zone,
    },
    Mana {
        side: Side,
        mana: u32,
        max: u32,
    },
    Draw {
        side: Side,
        count: u32,
    },
}

impl Move {
    pub(super) fn read(words: &mut Words) -> Parsed<Self> {
        Ok(if words.eat("play card") {
            let number = ordinal(words, Zone::Hand.capacity())?;
            Self::PlayHeld { number, decisions: Decisions::read(words)? }
        } else if words.eat("play") || words.eat("cast") {
            let card = Piece::read(words)?;
            card.check_given(Zone::Hand).map_err(|cause| format!("has a card that {cause}"))?;
            Self::Play { card, decisions: Decisions::read(words)? }
        } else if words.eat("attack") {
            let targets = words.list(Place::read)?;
            words.require("with")?;
            let decisions = Decisions { targets, ..Decisions::default() };
            Self::Attack { attacker: Place::read(words)?, decisions }
        } else if words.eat("hero power") {
            Self::Power { decisions: Decisions::read(words)? }
        } else if words.eat("use") {
            match Place::read(words)? {
                Place::Hero(_) => return Err("needs a Location, and not a hero".to_owned()),
                location => Self::Use { location, decisions: Decisions::read(words)? },
            }
        } else if words.eat("trade") {
            Self::Trade { card: Held::read(words)? }
        } else if words.eat("forge") {
            Self::Forge { card: Held::read(words)? }
        } else if words.eat("end turn") {
            Self::EndTurn
        } else if words.eat("deal") {
            Self::Damage { hits: words.list(hit)? }
        } else if words.eat("add") {
            Self::read_add(words)?
        } else if words.eat("set") {
            let side = side(words)?;
            words.require("mana")?;
            let mana = words.amount()?;
            let max = if words.eat("of") { words.number(0, 10)? } else { mana.min(10) };
            Self::Mana { side, mana, max }
        } else if words.eat("draw") {
            let count = words.number(1, 10)?;
            words.require("for")?;
            Self::Draw { side: side(words)?, count }
        } else {
            let verbs =
                "play, attack, hero power, use, trade, forge, end turn, deal, add, set or draw";
            return Err(format!("is no move: start with {verbs}"));
        })
    }

    fn read_add(words: &mut Words) -> Parsed<Self> {
        let cards = words.list(Piece::read)?;
        words.require("to")?;
        let side = side(words)?;
        let zone = words.take(|word| Zone::from_label(word).filter(|zone| *zone != Zone::Deck));
        let zone = zone.ok_or_else(|| words.lacks("minions, weapon, secrets or hand"))?;
        for card in &cards {
            card.check_given(zone).map_err(|cause| format!("has a card that {cause}"))?;
        }
        Ok(Self::Add { cards, side, zone })
    }

    /// The cards that it may put in the game.
    pub fn pieces(&self) -> &[Piece] {
        static THIS: [Piece; 1] = [Piece::of(Sort::This)];
        match self {
            Self::Trade { card: Held::This } | Self::Forge { card: Held::This } => &THIS,
            Self::Play { card, .. } => std::slice::from_ref(card),
            Self::Add { cards, .. } => cards,
            _ => &[],
        }
    }

    /// Whether the rules may refuse it to a player.
    pub fn is_players(&self) -> bool {
        self.decisions().is_some() || matches!(self, Self::Trade { .. } | Self::Forge { .. })
    }

    /// `None` for a move in which no player decides anything.
    pub fn decisions(&self) -> Option<&Decisions> {
        match self {
            Self::Play { decisions, .. }
            | Self::PlayHeld { decisions, .. }
            | Self::Attack { decisions, .. }
            | Self::Use { decisions, .. }
            | Self::Power { decisions } => Some(decisions),
            _ => None,
        }
    }

    pub fn decisions_mut(&mut self) -> Option<&mut Decisions> {
        match self {
            Self::Play { decisions, .. }
            | Self::PlayHeld { decisions, .. }
            | Self::Attack { decisions, .. }
            | Self::Use { decisions, .. }
            | Self::Power { decisions } => Some(decisions),
            _ => None,
        }
    }
}

impl Decisions {
    fn read(words: &mut Words) -> Parsed<Self> {
        let mut decisions = Self::default();
        loop {
            if decisions.targets.is_empty() && (words.eat("at") || words.eat("on")) {
                decisions.targets = words.list(Place::read)?;
            } else if decisions.option.is_none() && words.eat("option") {
                decisions.option = Some(ordinal(words, 9)?);
            } else if decisions.position.is_none() && words.eat("position") {
                decisions.position = Some(ordinal(words, Zone::Minions.capacity())?);
            } else {
                return Ok(decisions);
            }
        }
    }
}

impl Held {
    fn read(words: &mut Words) -> Parsed<Self> {
        if words.eat("this card") || words.eat("this") {
            Ok(Self::This)
        } else if words.eat("card") {
            ordinal(words, Zone::Hand.capacity()).map(Self::Card)
        } else {
            Err(words.lacks("this, or card and its number,"))
        }
    }
}

impl Place {
    fn read(words: &mut Words) -> Parsed<Self> {
        if words.eat("this minion") || words.eat("this") {
            return Ok(Self::This);
        }
        let side = side(words)?;
        if words.eat("hero") {
            Ok(Self::Hero(side))
        } else if words.eat("minion") {
            Ok(Self::Minion(side, ordinal(words, Zone::Minions.capacity())?))
        } else {
            Err(words.lacks("hero, or minion and its number,"))
        }
    }
}

fn side(words: &mut Words) -> Parsed<Side> {
    words.take(Side::from_label).ok_or_else(|| words.lacks("friendly or enemy"))
}

fn ordinal(words: &mut Words, most: usize) -> Parsed<usize> {
    words.number(1, most as u32).map(|number| number as usize)
}

fn hit(words: &mut Words) -> Parsed<(u32, Place)> {
    let amount = words.amount()?;
    words.eat("damage");
    words.require("to")?;
    Ok((amount, Place::read(words)?))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play { card, decisions } => write!(f, "play {card}{decisions}"),
            Self::PlayHeld { number, decisions } => write!(f, "play card {number}{decisions}"),
            Self::Attack { attacker, decisions } => {
                write!(f, "attack {} with {attacker}", joined(&decisions.targets, " and "))
            }
            Self::Power { decisions } => write!(f, "hero power{decisions}"),
            Self::Use { location, decisions } => write!(f, "use {location}{decisions}"),
            Self::Trade { card } => write!(f, "trade {card}"),
            Self::Forge { card } => write!(f, "forge {card}"),
            Self::EndTurn => f.write_str("end turn"),
            Self::Damage { hits } => {
                let hits = hits.iter().map(|(amount, victim)| format!("{amount} to {victim}"));
                write!(f, "deal {}", joined(hits, " and "))
            }
            Self::Add { cards, side, zone } => {
                write!(f, "add {} to {side} {zone}", joined(cards, " and "))
            }
            Self::Mana { side, mana, max } => write!(f, "set {side} mana {mana} of {max}"),
            Self::Draw { side, count } => write!(f, "draw {count} for {side}"),
        }
    }
}

/// With a space before each part.
impl fmt::Display for Decisions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.targets.is_empty() {
            write!(f, " at {}", joined(&self.targets, " and "))?;
        }
        self.option.map_or(Ok(()), |option| write!(f, " option {option}"))?;
        self.position.map_or(Ok(()), |position| write!(f, " position {position}"))
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::This => f.write_str("this"),
            Self::Card(number) => write!(f, "card {number}"),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hero(side) => write!(f, "{side} hero"),
            Self::Minion(side, number) => write!(f, "{side} minion {number}"),
            Self::This => f.write_str("this"),
        }
    }
}
