//! What the checks remember of a node until it is finished.

use card_api::{Class, Signature, Takes};

/// What the checks know of an unfinished node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Open {
    /// What its own value must be.
    pub(super) takes: Takes,
    pub(super) is_constant: bool,
    pub(super) is_target: bool,
    /// It is a call of `__init__`.
    pub(super) is_header: bool,
    pub(super) signature: Option<&'static Signature>,
    pub(super) overload: Option<(&'static str, &'static Signature)>,
    pub(super) base: Option<&'static Class>,
    /// A bit for each parameter given so far; in a class, for each required method.
    pub(super) given: u32,
    /// How many bindings there were when it opened.
    pub(super) bindings: usize,
}

impl Open {
    pub(super) fn required_methods(&self) -> &'static [&'static str] {
        self.base.map_or(&[], |base| card_api::required_methods(base.name))
    }
}
