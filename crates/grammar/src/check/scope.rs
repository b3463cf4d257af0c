//! The names that a growing program has bound, and those that it has used in advance.

use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub name: Arc<str>,
    pub is_class: bool,
    /// The value that it is being given is not finished, and cannot use it.
    pub is_hidden: bool,
}

/// A name used before it is bound, as in `[m for m in minions]`.
#[derive(Clone, Debug)]
pub(super) struct Promise {
    pub name: Arc<str>,
    /// The step that used it.
    pub step: usize,
    /// The depth of the node that cannot end until it is bound.
    pub depth: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// Outermost first.
    pub bindings: Vec<Binding>,
    pub(super) promises: Vec<Promise>,
    /// Whether the top level has a class that is no token, and whether it has the card's.
    pub(super) has_class: bool,
    pub(super) has_card: bool,
    /// How many described tokens it defines, and the highest number among those that it calls.
    pub(super) tokens: usize,
    pub(super) tokens_called: usize,
}

impl Scope {
    pub(super) fn find(&self, name: &str) -> Option<&Binding> {
        self.bindings.iter().rfind(|binding| !binding.is_hidden && *binding.name == *name)
    }

    /// Binds a name in a scope that was opened at step `since`.
    pub(super) fn bind(&mut self, binding: Binding, since: usize) {
        self.promises.retain(|promise| promise.step < since || promise.name != binding.name);
        self.bindings.push(binding);
    }
}
