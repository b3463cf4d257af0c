//! A change to stats, keywords or abilities, and how long it lasts.

use std::rc::Rc;

use rules::{Keyword, Term};

use crate::tag::Amount::Fixed;
use crate::tag::Status;
use crate::{Id, Kind};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Attack(i64),
    Health(i64),
    SetAttack(i64),
    SetHealth(i64),
    HealthLeft(i64),
    DoubleAttack,
    DoubleHealth,
    FlipStats,
    LeastHealth(i64),
    Cost {
        by: i64,
        least: i64,
    },
    SetCost(i64),
    Keyword(Keyword),
    Without(Keyword),
    /// An ability, or an action that is done when the card is played.
    Clause(Rc<Term>),
    /// On a hero: changes for the next cards played that fit a selection.
    Pending {
        selection: Rc<Term>,
        changes: Rc<[Change]>,
        uses: i64,
    },
    /// On a hero: an `InTurns` or an `AtTurnEnd` of this card.
    Due(Id, Rc<Term>),
    /// When it ends, the minion changes sides.
    Borrowed,
}

impl Change {
    /// The buff that says the same on a body of this kind.
    pub(super) fn status(&self, kind: Kind) -> Option<Status> {
        let (is_minion, is_character) = (kind == Kind::Minion, Kind::CHARACTER.contains(&kind));
        Some(match *self {
            _ if !Kind::BODY.contains(&kind) => return None,
            Self::Attack(attack) => Status::AddAttack(Fixed(attack)),
            Self::SetAttack(attack) => Status::SetAttack(Fixed(attack)),
            Self::DoubleAttack => Status::DoubleAttack,
            Self::Health(health) if is_character => Status::AddHealth(Fixed(health)),
            Self::LeastHealth(health) => Status::MinimumHealth(health),
            Self::Keyword(keyword) => match keyword {
                Keyword::Windfury => Status::AttacksPerTurn(2),
                Keyword::MegaWindfury => Status::AttacksPerTurn(4),
                Keyword::CantAttack => Status::MayAttack(false),
                Keyword::Stealth if is_character => Status::STEALTH,
                Keyword::DivineShield if is_character => Status::DIVINE_SHIELD,
                Keyword::Frozen if is_character => Status::FROZEN,
                Keyword::Immune if is_character => Status::Counter("immune"),
                Keyword::Taunt if is_minion => Status::TAUNT,
                Keyword::Charge if is_minion => Status::Charge,
                Keyword::Elusive if is_minion => Status::Elusive,
                Keyword::AttackEqualsHealth if is_minion => Status::AttackIsHealth,
                _ => return None,
            },
            _ => return None,
        })
    }

    pub(super) fn is_about_cost(&self) -> bool {
        use Keyword::{CostsArmor, CostsCorpses, CostsHealth};
        matches!(
            self,
            Self::Cost { .. }
                | Self::SetCost(_)
                | Self::Keyword(CostsHealth | CostsArmor | CostsCorpses)
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Expiry {
    #[default]
    Never,
    StartOfTurn(i64),
    EndOfTurn(i64),
    WhileInPlay(Id),
    /// On a Hero Power: once it has been used.
    Used,
}

/// From which turn a change holds, and until when.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub from: i64,
    pub until: Expiry,
}

#[derive(Clone, Debug)]
pub(crate) struct Grant {
    pub change: Change,
    pub span: Span,
    /// What `it` was when this was given.
    pub memory: Rc<[Id]>,
    /// Zero or less for what is printed on the card.
    pub serial: i64,
}
