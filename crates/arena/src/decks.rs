//! Decks from our pool.

use std::rc::Rc;

use rules::{Ability, CardType, Class, Core, Design, Filter, Keyword, Selection, Term};
use simulator::{CardKind, CardSpec, catalogue};

use crate::Error;
use crate::dice::Dice;

pub const DECK_SIZE: usize = 30;
/// A deck's Costs. 1 stands for 0 too, and 7 for all above.
const CURVE: [i64; DECK_SIZE] =
    [2, 3, 1, 4, 2, 3, 5, 1, 6, 2, 4, 3, 7, 2, 1, 5, 3, 4, 2, 6, 1, 3, 7, 2, 4, 5, 3, 1, 2, 4];
const MOST_COPIES: usize = 2;
/// How much likelier than a Neutral card are one of the class, and one that a guest asks for.
const CLASS_WEIGHT: usize = 3;
const WANTED_WEIGHT: usize = 8;

pub type Card = Rc<CardSpec>;

pub fn card(design: &Design) -> Result<Card, Error> {
    let name = design.name.clone();
    if design.has_function() {
        return Err(Error::Function(name));
    }
    CardSpec::declared(design).map(Rc::new).map_err(|cause| Error::Language { name, cause })
}

/// One of these, or any class if there are none.
pub fn class_among(classes: &[Class], dice: &mut Dice) -> Class {
    let own: Vec<Class> = classes.iter().copied().filter(|&it| it != Class::Neutral).collect();
    let classes = if own.is_empty() { &Class::ALL[1..] } else { &own };
    classes[dice.below(classes.len())]
}

/// The kinds of card that some guests' programs speak of, so that a deck can give them a chance.
#[derive(Default)]
pub struct Wants(Vec<Core>);

impl Wants {
    pub fn of<'a>(guests: impl IntoIterator<Item = &'a Card>) -> Self {
        let mut wants = Self::default();
        for declared in guests.into_iter().filter_map(|card| card.design.as_ref()) {
            declared.design.abilities.iter().flat_map(Term::lowered).for_each(|it| wants.note(&it));
        }
        wants
    }

    fn note(&mut self, term: &Term) {
        let is_made = matches!(
            term.core(),
            Some(Core::Selection(Selection::New) | Core::Action(rules::Action::Discover))
        );
        for (parameter, part) in term.bound().filter(|_| !is_made) {
            self.0.extend(part.core().filter(|_| parameter.name == "filters"));
            self.note(part);
        }
        if term.core() == Some(Core::Keyword(Keyword::Magnetic)) {
            self.0.push(Core::Tribe(rules::Race::Mech));
        }
    }

    fn includes(&self, card: &CardSpec, design: &Design) -> bool {
        let has = |core| design.abilities.iter().any(|term| term.core() == Some(core));
        self.0.iter().any(|&wanted| match wanted {
            Core::Tribe(tribe) => design.tribes.contains(&tribe),
            Core::School(school) => design.school == Some(school),
            Core::Keyword(_) => has(wanted),
            Core::Filter(Filter::spell) => design.card_type == CardType::Spell,
            Core::Filter(Filter::weapon) => design.card_type == CardType::Weapon,
            Core::Filter(Filter::location) => design.card_type == CardType::Location,
            Core::Filter(Filter::secret) => card.kind == CardKind::Secret,
            Core::Filter(Filter::with_overload) => card.overload > 0,
            Core::Filter(Filter::with_battlecry) => has(Core::Ability(Ability::Battlecry)),
            Core::Filter(Filter::with_deathrattle) => has(Core::Ability(Ability::Deathrattle)),
            _ => false,
        })
    }
}

/// So many cards of the class or of none, at most a deck's worth, in no random order.
pub fn fill(class: Class, count: usize, wants: &Wants, dice: &mut Dice) -> Vec<Card> {
    let pool = catalogue::pool();
    // For each Cost, the cards with their weights and the copies left.
    let mut shelves: [Vec<(&Card, usize, usize)>; 7] = Default::default();
    for card in pool.iter() {
        let Some(design) = card.design.as_ref().map(|declared| &declared.design) else { continue };
        let weight = match design.classes.contains(&class) {
            true => CLASS_WEIGHT,
            false if design.classes.is_empty() => 1,
            false => continue,
        };
        let weight = weight * if wants.includes(card, design) { WANTED_WEIGHT } else { 1 };
        shelves[card.cost.clamp(1, 7) as usize - 1].push((card, weight, MOST_COPIES));
    }
    let take = |&cost: &i64| {
        let shelf = &mut shelves[cost as usize - 1];
        let mut roll = dice.below(shelf.iter().map(|(_, weight, _)| weight).sum());
        let (card, weight, left) = shelf
            .iter_mut()
            .find(|(_, weight, _)| roll.checked_sub(*weight).map(|rest| roll = rest).is_none())?;
        *left -= 1;
        *weight *= usize::from(*left > 0);
        Some(Rc::clone(card))
    };
    CURVE.iter().take(count).filter_map(take).collect()
}
