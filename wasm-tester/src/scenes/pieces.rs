//! Cards that a program's filters would pick.

use card::example::{Piece, Side, Sort, Zone, traits};
use card::{Class, Keyword, Kind, MAX_NUMBER, Race, School};
use python_host::CardKind;
use rules::{Amount, Core, Design, Filter, Selection, Term};
use simulator::catalogue;

use crate::examples::cast::built_in;
use crate::{clauses, position};

/// Stands for an amount that only a game can tell.
pub const SOME: u32 = 2;

pub fn body(attack: u32, health: u32) -> Piece {
    Piece { stats: Some((attack, health)), ..Piece::default() }
}

pub fn costing(cost: u32, piece: impl Into<Piece>) -> Piece {
    Piece { cost: Some(cost), ..piece.into() }
}

pub fn wounded(attack: u32, health: u32, most: u32) -> Piece {
    Piece { max_health: Some(most), ..body(attack, health) }
}

pub fn having(keyword: Keyword, mut piece: Piece) -> Piece {
    piece.traits.insert(keyword, true);
    piece
}

pub fn weapon() -> Piece {
    Piece { sort: Sort::Weapon, ..body(2, 2) }
}

/// A minion with nothing of note.
pub fn plain() -> Piece {
    costing(2, body(2, 4))
}

/// The plainest such card of the pool. Armor is the easiest effect to see.
pub fn pooled(fits: impl Fn(&Design) -> bool) -> Option<Piece> {
    let pool = catalogue::pool();
    let designs = pool.iter().filter_map(|spec| Some(&spec.design.as_ref()?.design));
    let rank = |design: &&Design| {
        (design.terms().all(|term| term.name() != "Armor"), design.terms().count(), design.cost)
    };
    let plainest = designs.filter(|design| fits(design)).min_by_key(rank)?;
    Some(Sort::Named(plainest.name.clone()).into())
}

/// A card of the pool whose program has this word.
pub fn with_word(word: &str) -> Option<Piece> {
    pooled(|design| design.terms().any(|term| term.name() == word))
}

/// Where a card stands once it is played. A spell stays in the hand.
pub fn home(piece: &Piece) -> Zone {
    let kind = match &piece.sort {
        Sort::Any => CardKind::Minion,
        Sort::Weapon => CardKind::Weapon,
        Sort::Secret => CardKind::Secret,
        Sort::Named(name) => built_in(name).map_or(CardKind::Spell, |(_, kind)| kind),
        _ => CardKind::Spell,
    };
    match kind {
        CardKind::Minion | CardKind::Location => Zone::Minions,
        CardKind::Weapon => Zone::Weapon,
        CardKind::Secret => Zone::Secrets,
        _ => Zone::Hand,
    }
}

/// As much of a piece as an example can state in this zone, if it can be there.
pub fn fitted(piece: &Piece, zone: Zone) -> Option<Piece> {
    let is_unseen = matches!(zone, Zone::Hand | Zone::Deck);
    let bare = Piece::from(piece.sort.clone());
    let printed = Piece { cost: piece.cost, class: piece.class, ..bare.clone() };
    (is_unseen || home(piece) == zone).then(|| match piece.sort {
        Sort::This | Sort::Named(_) => bare,
        Sort::Any => {
            let is_hurt = |most: &u32| !is_unseen && piece.stats.is_some_and(|it| it.1 < *most);
            Piece { max_health: piece.max_health.filter(is_hurt), school: None, ..piece.clone() }
        }
        Sort::Weapon => Piece { stats: piece.stats, ..printed },
        _ => Piece { school: piece.school, ..printed },
    })
}

/// A likely value of an amount.
pub fn number(amount: &Term, design: &Design) -> u32 {
    let is_own = amount.get("of").is_some_and(|of| of.name() == "this");
    let value = match amount.core() {
        Some(Core::Amount(Amount::Sum)) => {
            amount.arguments().iter().map(|part| i64::from(number(part, design))).sum()
        }
        Some(Core::Amount(Amount::CostOf)) if is_own => design.cost,
        Some(Core::Amount(Amount::AttackOf)) if is_own => design.attack,
        Some(Core::Amount(Amount::HealthOf)) if is_own => design.health,
        _ => amount.number().unwrap_or(SOME.into()),
    };
    u32::try_from(value).unwrap_or_default().min(MAX_NUMBER)
}

/// What a list of filters asks for.
pub struct Want<'a> {
    pub side: Option<Side>,
    pub zones: Vec<Zone>,
    pub piece: Piece,
    /// Whether a filter says which type of card it is.
    pub is_typed: bool,
    /// The one character that a selection among the filters names.
    pub who: Option<Character>,
    pub is_hero: bool,
    /// The filters of an event's other party.
    pub on: Option<&'a [Term]>,
    /// A `Recalled`.
    pub past: Option<&'a Term>,
    pub is_yet_to_play: bool,
}

impl<'a> Want<'a> {
    pub fn new(filters: impl IntoIterator<Item = &'a Term>, design: &Design) -> Self {
        let mut want = Self {
            side: None,
            zones: Vec::new(),
            piece: plain(),
            is_typed: false,
            who: None,
            is_hero: false,
            on: None,
            past: None,
            is_yet_to_play: false,
        };
        let rest: Vec<&Term> = filters.into_iter().filter(|it| !want.read(it, design)).collect();
        // No plain card has a Battlecry or a rarity, but the pool has cards that do.
        let kind = match want.piece.sort {
            Sort::Any => Kind::Minion,
            Sort::Weapon => Kind::Weapon,
            _ => Kind::Spell,
        };
        let pick = |filter: &&Term| {
            let fits = |card: &Design| suits(card, filter, design);
            pooled(|card| card.card_type == kind && fits(card)).or_else(|| pooled(fits))
        };
        if let Some(piece) = rest.iter().find_map(pick) {
            (want.piece, want.is_typed) = (piece, true);
        }
        want
    }

    pub fn is_plain(&self) -> bool {
        self.piece == plain()
    }

    /// Returns false for a filter that a plain card cannot be made to meet.
    fn read(&mut self, filter: &'a Term, design: &Design) -> bool {
        let piece = &mut self.piece;
        match filter.core() {
            Some(Core::Side(rules::Side::friendly)) => self.side = Some(Side::Friendly),
            Some(Core::Side(rules::Side::enemy)) => self.side = Some(Side::Enemy),
            Some(Core::Tribe(tribe)) => (piece.race, self.is_typed) = (Some(tribe), true),
            Some(Core::School(school)) => self.school(school),
            Some(Core::Class(class)) => {
                piece.class = Some(class).filter(|it| *it != Class::Neutral)
            }
            Some(Core::Keyword(keyword)) if traits().any(|known| known == keyword) => {
                piece.traits.insert(keyword, true);
            }
            Some(Core::Selection(selection)) => {
                self.who = match selection {
                    Selection::this => Some(Character::This),
                    Selection::my_hero => Some(Character::Hero(Side::Friendly)),
                    Selection::enemy_hero => Some(Character::Hero(Side::Enemy)),
                    Selection::it | Selection::target => Some(Character::Aimed),
                    Selection::Neighbors => Some(Character::First(Side::Friendly)),
                    _ => None,
                };
                filter.all("filters").iter().for_each(|inner| _ = self.read(inner, design));
            }
            Some(Core::Filter(word)) => return self.read_word(word, filter, design),
            _ => return false,
        }
        true
    }

    fn read_word(&mut self, word: Filter, filter: &'a Term, design: &Design) -> bool {
        let amount = filter.get("amount").map_or(SOME, |amount| number(amount, design));
        let piece = &mut self.piece;
        let (attack, health) = piece.stats.unwrap_or((1, 1));
        match word {
            Filter::minion => self.is_typed = true,
            Filter::spell if piece.sort == Sort::Secret => {}
            Filter::spell => (piece.sort, self.is_typed) = (Sort::Spell, true),
            Filter::weapon => (piece.sort, self.is_typed) = (Sort::Weapon, true),
            Filter::secret => (piece.sort, self.is_typed) = (Sort::Secret, true),
            Filter::hero => self.is_hero = true,
            Filter::damaged => piece.max_health = Some((health + 3).min(MAX_NUMBER)),
            Filter::dead => piece.stats = Some((attack, 1)),
            Filter::with_spell_damage => piece.spell_damage = Some(1),
            Filter::with_tribe => piece.race = Some(Race::Beast),
            Filter::with_school => self.school(School::Fire),
            // Both heroes are Mages.
            Filter::my_class | Filter::enemy_class => piece.class = Some(Class::Mage),
            Filter::other_class => piece.class = Some(Class::Rogue),
            Filter::odd_cost => piece.cost = Some(3),
            Filter::Costs | Filter::CostAtLeast | Filter::CostAtMost => piece.cost = Some(amount),
            Filter::AttackIs | Filter::AttackAtLeast | Filter::AttackAtMost => {
                piece.stats = Some((amount, health));
            }
            Filter::HealthIs | Filter::HealthAtLeast | Filter::HealthAtMost => {
                piece.stats = Some((attack, amount.max(1)));
            }
            Filter::Named => match filter.get("name").and_then(Term::text) {
                Some(name) if name == design.name => *piece = Sort::This.into(),
                Some(name) if built_in(name).is_some() => *piece = Sort::Named(name.into()).into(),
                _ => {}
            },
            Filter::SameKind => match design.school {
                Some(school) => self.school(school),
                None => piece.race = design.tribes.first().copied(),
            },
            Filter::Either => {
                return filter.arguments().first().is_none_or(|first| self.read(first, design));
            }
            Filter::in_hand => self.zones.push(Zone::Hand),
            Filter::in_deck => self.zones.push(Zone::Deck),
            Filter::on_board => self.zones.push(Zone::Minions),
            Filter::yet_to_play => self.is_yet_to_play = true,
            Filter::Recalled => self.past = Some(filter),
            Filter::On => self.on = Some(filter.arguments()),
            Filter::other | Filter::Non | Filter::even_cost | Filter::created => {}
            _ => return false,
        }
        true
    }

    fn school(&mut self, school: School) {
        if self.piece.sort == Sort::Any {
            self.piece.sort = Sort::Spell;
        }
        (self.piece.school, self.is_typed) = (Some(school), true);
    }
}

fn suits(card: &Design, filter: &Term, seeker: &Design) -> bool {
    let has = |word| card.abilities.iter().any(|term| clauses::words(term).contains(&word));
    match (filter.core(), filter.name()) {
        (Some(Core::Rarity(rarity)), _) => card.rarity == Some(rarity),
        (_, "with_corrupt") => has("Corrupt"),
        (_, "with_quest") => has("Quest"),
        _ => position::suits(card, filter, seeker),
    }
}

/// A character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Character {
    This,
    Hero(Side),
    /// The left-most minion that is not the card.
    First(Side),
    Last(Side),
    /// Such a minion, which is put on the board for the purpose.
    Like(Side, Piece),
    /// The minion at which the card was played.
    Aimed,
}
