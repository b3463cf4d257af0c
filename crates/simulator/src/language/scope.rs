//! What an action knows as it runs.

use super::past::Happening;
use crate::Id;

/// Who is acting, and what the words `it`, `target` and `that_much` mean now.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) this: Id,
    pub(super) player: Id,
    /// Whose hand and deck are meant when no side is given.
    pub(super) actor: Id,
    pub(super) it: Vec<Id>,
    /// Whether an action has said what `it` is, even if that is nothing.
    pub(super) has_acted: bool,
    pub(super) target: Option<Id>,
    /// Whether the player takes its decisions. If not, the dice do.
    pub(super) asks: bool,
    pub(super) cause: Option<Happening>,
    pub(super) that_much: i64,
    pub(super) excess: i64,
    pub(super) reply: Reply,
    /// It needed a target and there was none, so the rest is not done.
    pub(super) is_aimless: bool,
    pub(super) wants_again: bool,
    /// Whether an action has destroyed something.
    pub(super) has_destroyed: bool,
}

impl Scope {
    pub(super) fn new(this: Id, player: Id) -> Self {
        Self {
            this,
            player,
            actor: player,
            it: Vec::new(),
            has_acted: false,
            target: None,
            asks: false,
            cause: None,
            that_much: 0,
            excess: 0,
            reply: Reply::default(),
            is_aimless: false,
            wants_again: false,
            has_destroyed: false,
        }
    }
}

/// What triggers have done to the event that set them off.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reply {
    pub is_stopped: bool,
    pub new_target: Option<Id>,
}
