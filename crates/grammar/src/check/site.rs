//! What the API lets come next at one place in a tree.

use card_api::{Kinds, Signature, Takes};

use super::fact::{Fact, Origin, globals_from};
use super::scope::Scope;
use crate::frame::Frame;
use crate::tree::{Form, Symbol, TOKEN_NUMBERS};

/// The most names that may await their binding.
const MAX_PROMISES: usize = 4;

/// The place of a child: `filled` others come before it in `field` of the last of `frames`.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub frames: &'a [Frame],
    pub parent: &'a Frame,
    pub field: usize,
    pub filled: usize,
    pub scope: &'a Scope,
    /// The name of the card's class.
    pub card: &'a str,
}

impl<'a> Site<'a> {
    pub fn symbol(&self) -> Symbol {
        self.parent.form.fields()[self.field].0
    }

    /// The signature that the child is an argument to, if it is known.
    pub fn signature(&self) -> Option<&'static Signature> {
        self.parent.open.signature.filter(|_| self.symbol() == Symbol::Argument)
    }

    /// The parameters that no argument has filled.
    pub fn free_keywords(
        &self,
        signature: &'static Signature,
    ) -> impl Iterator<Item = &'static str> {
        let given = self.parent.open.given;
        let free = signature.slots.iter().enumerate().filter(move |(i, _)| given >> i & 1 == 0);
        free.map(|(_, slot)| slot.parameter.name)
    }

    /// What an expression here must be. Before a constant's dot, what its holder must hold.
    pub fn takes(&self) -> Takes {
        let open = &self.parent.open;
        let kinds = match (self.parent.form, self.symbol()) {
            (Form::Module, _) => Kinds::NOTHING,
            (form, Symbol::Statement) if form.is_class() => Kinds::TEXT,
            (form, _) if form.is_class() => Kinds::TYPE,
            (_, Symbol::Argument) => {
                let Some(signature) = open.signature else { return Takes::ANY };
                let slot = signature.at(self.filled).map(|slot| slot.takes);
                return slot.or(signature.rest).unwrap_or_default();
            }
            (Form::Attribute, _) if open.is_constant => open.takes.value,
            (Form::Keyword, _) => return open.takes,
            (Form::Conditional, _) if self.field != 1 => return open.takes,
            (Form::Binary, _) if open.takes.value.meets(Kinds::LIST) => {
                return Takes { value: open.takes.value | Kinds::NUMBER, ..open.takes };
            }
            (Form::Binary, _) => Kinds::NUMBER | Kinds::TEXT | Kinds::BOOL,
            (Form::Unary, _) if open.takes.value == Kinds::NUMBER => Kinds::NUMBER,
            (Form::List | Form::Tuple | Form::ListComprehension, _) => open.takes.items,
            _ => Kinds::ANY,
        };
        Takes::one(kinds)
    }

    fn is_card_base(&self) -> bool {
        matches!(self.parent.form, Form::CardClass | Form::TokenClass)
            && self.symbol() == Symbol::Argument
    }

    fn accepts(&self, fact: &Fact) -> bool {
        let is_holder = self.parent.open.is_constant;
        self.takes().value.meets(if is_holder { fact.holds } else { fact.gives })
    }

    /// Whether a name here is being bound.
    pub fn binds(&self) -> bool {
        match self.parent.form {
            Form::Assign | Form::For | Form::ForClause => self.field == 0,
            Form::Tuple | Form::List => self.parent.open.is_target,
            _ => false,
        }
    }

    /// The depth of the outermost node that may yet bind a variable used here: a comprehension whose
    /// item this is part of, or a function around the function that this is in.
    pub fn later_binder(&self) -> Option<usize> {
        let parent = self.frames.len() - 1;
        let may_bind = |(depth, frame): (usize, &Frame)| match frame.form {
            Form::ListComprehension | Form::Generator if depth == parent => self.field == 0,
            Form::ListComprehension | Form::Generator => frame.filled == 0,
            Form::Def => self.frames[depth + 1..].iter().any(|inner| inner.form == Form::Def),
            _ => false,
        };
        self.frames.iter().enumerate().position(may_bind)
    }

    /// What a name means here, with the depth of the node that must bind it if nothing has yet.
    pub(super) fn resolve(
        &self,
        form: Form,
        word: &str,
        fact: &Fact,
    ) -> Option<(Fact, Option<usize>)> {
        let binder = match (self.scope.find(word), fact.origin) {
            (Some(binding), _) if binding.is_class => return Some((Fact::helper(form), None)),
            (Some(_), _) => return Some((Fact::variable(form, word), None)),
            (None, Origin::Global) => return Some((*fact, None)),
            (None, _) if word == self.card => return Some((*fact, None)),
            // A base is needed at once.
            (None, Origin::Helper) if self.parent.form.is_class() => return None,
            (None, Origin::Helper) => 0,
            (None, Origin::Variable) => self.later_binder()?,
        };
        (self.scope.promises.len() < MAX_PROMISES).then_some((*fact, Some(binder)))
    }

    /// Whether this node may come here. Its form is known to fit the syntax.
    pub fn admits(&self, form: Form, word: &str, fact: &Fact) -> bool {
        match form {
            _ if self.is_card_base() => {
                self.filled == 0
                    && form == Form::Name
                    && !card_api::required_methods(word).is_empty()
            }
            Form::Name if self.binds() => {
                !matches!(word, "True" | "False" | "None") && fact.holds == Kinds::NOTHING
            }
            Form::Name | Form::Call => {
                self.resolve(form, word, fact).is_some_and(|(fact, _)| self.accepts(&fact))
            }
            Form::Keyword => {
                self.signature().is_none_or(|s| self.free_keywords(s).any(|k| k == word))
            }
            // The tokens come before the card.
            Form::TokenCall => {
                let in_card = self.frames.get(1).is_some_and(|class| class.form == Form::CardClass);
                self.accepts(fact) && (!in_card || token_number(word) <= self.scope.tokens)
            }
            Form::Parameter | Form::DefaultParameter => {
                let own = self.scope.bindings.get(self.parent.open.bindings..).unwrap_or_default();
                own.iter().all(|binding| *binding.name != *word)
            }
            Form::Jump if word != "pass" => {
                let mut body =
                    self.frames.iter().rev().take_while(|frame| !frame.form.opens_scope());
                body.any(|frame| matches!(frame.form, Form::For | Form::While))
            }
            _ if form.fits(Symbol::Expression) => self.accepts(fact),
            _ => self.admits_form(form),
        }
    }

    /// For what is no expression.
    fn admits_form(&self, form: Form) -> bool {
        use Form::*;
        let defines = matches!(form, Class | CardClass | Def | Assign | Import | ImportFrom);
        match (self.parent.form, form) {
            (Module, CardClass) => !self.scope.has_card,
            (Module, TokenClass) => self.scope.tokens < TOKEN_NUMBERS.len(),
            (Module, _) => defines,
            (parent, _) if parent.is_class() => defines || form == Jump,
            (_, Starred) => self.takes().value != Kinds::NOTHING,
            _ => true,
        }
    }

    /// Whether a spelled word that begins with `prefix` can still be admitted.
    pub fn may_spell(&self, form: Form, prefix: &str) -> bool {
        match form {
            _ if self.is_card_base() => {
                let mut classes = globals_from(prefix, form).filter_map(|fact| fact.class);
                classes.any(|class| self.admits(form, class.name, &Fact::default()))
            }
            Form::Name if self.binds() => true,
            Form::Name | Form::Call => {
                let bound = self.scope.bindings.iter().map(|binding| &*binding.name);
                let mut own = bound.chain([self.card]).filter(|name| name.starts_with(prefix));
                let is_variable = !prefix.starts_with(char::is_uppercase);
                own.any(|name| self.admits(form, name, &Fact::new(form, name, false)))
                    || globals_from(prefix, form).any(|fact| self.accepts(fact))
                    || (is_variable
                        && self.later_binder().is_some()
                        && self.admits(form, "_", &Fact::variable(form, "_")))
            }
            Form::Keyword => self
                .signature()
                .is_none_or(|s| self.free_keywords(s).any(|k| k.starts_with(prefix))),
            _ if form.fits(Symbol::Expression) => self.accepts(&Fact::of_form(form)),
            _ => self.admits_form(form),
        }
    }

    /// Whether the list of children may end here.
    pub fn may_end(&self) -> bool {
        let (open, depth) = (&self.parent.open, self.frames.len() - 1);
        let is_last = self.field + 1 == self.parent.form.fields().len();
        if is_last && self.scope.promises.iter().any(|promise| promise.depth == depth) {
            return false;
        }
        match (self.parent.form, self.symbol()) {
            (Form::Module, _) => {
                self.scope.has_class && self.scope.tokens_called <= self.scope.tokens
            }
            (Form::CardClass | Form::TokenClass, Symbol::Argument) => self.filled > 0,
            (form, Symbol::Statement) if form.is_class() => {
                open.given.count_ones() as usize == open.required_methods().len()
            }
            _ => self.signature().is_none_or(|signature| {
                let mut slots = signature.slots.iter().enumerate();
                slots.all(|(index, slot)| !slot.parameter.required || open.given >> index & 1 == 1)
            }),
        }
    }
}

pub(super) fn token_number(word: &str) -> usize {
    TOKEN_NUMBERS.iter().position(|number| *number == word).map_or(usize::MAX, |index| index + 1)
}
