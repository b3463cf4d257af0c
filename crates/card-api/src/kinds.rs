//! The kinds of value that arguments have.

use std::ops::BitOr;

use crate::Class;

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u32);

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident $word:literal $bit:literal,)+) => {
        impl Kinds {
            $($(#[$doc])* pub const $name: Self = Self(1 << $bit);)+

            /// A kind by its word in `signatures.txt`.
            pub(crate) fn named(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$name),)+
                    "any" => Some(Self::ANY),
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    NONE "None" 0,
    BOOL "bool" 1,
    NUMBER "number" 2,
    TEXT "text" 3,
    LIST "list" 4,
    TUPLE "tuple" 5,
    CALLABLE "callable" 6,
    /// A class itself.
    TYPE "type" 7,
    /// The game, a player, a character, a weapon, a module: whatever has no kind of its own.
    OBJECT "object" 8,
    CARD "Card" 9,
    QUERY "CardQuery" 10,
    ACTION "Action" 11,
    STATUS "Status" 12,
    CONDITION "Condition" 13,
    SELECTOR "Selector" 14,
    /// A tag such as `EnemyPlayer()`, and not a player of the game.
    PLAYER "Player" 15,
    PICKER "Picker" 16,
    FUNCTION "Function" 17,
    EVENT "Event" 18,
    ACTION_TAG "ActionTag" 19,
    DEATHRATTLE "Deathrattle" 20,
    CHOICE "Choice" 21,
    BUFF "Buff" 22,
    AURA "Aura" 23,
    EFFECT "Effect" 24,
    /// One of `CARD_RARITY`. The next three are likewise.
    RARITY "CARD_RARITY" 25,
    SOURCE "CARD_SOURCE" 26,
    CLASS "CHARACTER_CLASS" 27,
    TRIBE "MINION_TYPE" 28,
}

impl Kinds {
    pub const COUNT: usize = 29;
    pub const NOTHING: Self = Self(0);
    pub const ANY: Self = Self((1 << Self::COUNT) - 1);

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The number of each kind in the set, below [`Kinds::COUNT`].
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        (0..Self::COUNT).filter(move |number| self.0 >> number & 1 == 1)
    }

    /// The kind of a holder's constants; nothing, if this name is no holder.
    pub fn held_by(holder: &str) -> Self {
        let is_holder = crate::CONSTANTS.iter().any(|(name, _)| *name == holder);
        Self::named(holder).filter(|_| is_holder).unwrap_or_default()
    }

    /// What calling a class makes; nothing, if it is abstract.
    pub fn made_by(class: &'static Class) -> Self {
        let kinds = class.lineage().filter_map(|class| Self::named(class.name));
        if class.is_abstract {
            Self::NOTHING
        } else {
            kinds.reduce(BitOr::bitor).unwrap_or(Self::OBJECT)
        }
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What may be given for a parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Takes {
    pub value: Kinds,
    /// What its items may be, if the value is a list or a tuple.
    pub items: Kinds,
}

impl Takes {
    pub const ANY: Self = Self::one(Kinds::ANY);

    /// Any list or tuple among these kinds may hold anything.
    pub const fn one(value: Kinds) -> Self {
        Self { value, items: Kinds::ANY }
    }
}
