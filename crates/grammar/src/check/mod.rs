//! The card API's constraints on a growing tree: signatures, kinds and scopes.

mod fact;
mod open;
mod scope;
mod site;

use std::sync::Arc;

use card_api::{Kinds, Takes};

pub(crate) use self::fact::{Fact, Origin};
pub(crate) use self::open::Open;
pub(crate) use self::scope::Scope;
use self::scope::{Binding, Promise};
pub(crate) use self::site::Site;
use crate::frame::Frame;
use crate::tree::{Form, Symbol};

/// What a node changes when it is added.
pub(crate) struct Entry {
    pub child: Open,
    pub parent: Open,
    /// The new scope, if it differs.
    pub scope: Option<Scope>,
}

impl Site<'_> {
    /// Adds a node that [`Site::admits`].
    pub fn enter(&self, form: Form, word: &str, fact: &Fact, step: usize) -> Entry {
        let is_use = matches!(form, Form::Name | Form::Call) && !self.binds();
        let resolved = is_use.then(|| self.resolve(form, word, fact)).flatten();
        let (fact, binder) = resolved.unwrap_or((*fact, None));
        let mut scope = self.bind(form, word);
        if let Some(depth) = binder
            && self.scope.promises.iter().all(|p| *p.name != *word || p.depth != depth)
        {
            let promises = &mut scope.get_or_insert_with(|| self.scope.clone()).promises;
            promises.push(Promise { name: word.into(), step, depth });
        }

        let mut child = Open {
            takes: self.takes(),
            is_constant: fact.is_constant,
            is_target: self.binds(),
            is_header: form == Form::Method && word == "__init__",
            signature: fact.signature,
            overload: fact.overload,
            bindings: scope.as_ref().unwrap_or(self.scope).bindings.len(),
            ..Open::default()
        };
        if form == Form::Unary {
            child.takes = Takes::one(if word == "not" { Kinds::ANY } else { Kinds::NUMBER });
        } else if fact.is_constant && child.takes.value == Kinds::ANY {
            // Elsewhere the place names the holder, which tells the two `.ALL`s apart.
            child.takes = Takes::one(fact.gives);
        }

        let mut parent = self.parent.open;
        match (self.symbol(), self.signature()) {
            (_, Some(_)) if form == Form::Starred => parent.signature = None,
            (_, Some(signature)) => {
                let index =
                    if form == Form::Keyword { signature.named(word) } else { Some(self.filled) };
                if let Some((index, slot)) = index.and_then(|i| Some((i, signature.slots.get(i)?)))
                {
                    parent.given |= 1 << index;
                    child.takes = if form == Form::Keyword { slot.takes } else { child.takes };
                }
            }
            (Symbol::Argument, None) if self.parent.form.is_class() => {
                parent.base = fact.class.filter(|_| self.filled == 0);
            }
            (Symbol::Statement, _) if form == Form::Def => {
                let index = parent.required_methods().iter().position(|method| *method == word);
                parent.given |= index.map_or(0, |index| 1 << index);
            }
            (Symbol::Expression, _)
                if parent.is_header && form == Form::Call && word == "super" =>
            {
                let class = self.frames.iter().rfind(|frame| frame.form.is_class());
                let base = class.and_then(|class| class.open.base);
                parent.signature = base.and_then(|base| card_api::constructor(base.name));
            }
            (Symbol::Expression, _) => {
                let overload = parent.overload.filter(|(receiver, _)| *receiver == word);
                parent.signature = overload.map(|(_, signature)| signature).or(parent.signature);
            }
            _ => {}
        }
        Entry { child, parent, scope }
    }

    /// The scope after this node, if it defines something.
    fn bind(&self, form: Form, word: &str) -> Option<Scope> {
        let at_top = self.parent.form == Form::Module;
        let changed = |change: &dyn Fn(&mut Scope)| {
            let mut scope = self.scope.clone();
            change(&mut scope);
            scope
        };
        let owner = self.frames.iter().rfind(|frame| frame.form.opens_scope())?;
        let is_import = self.parent.form == Form::ImportFrom;
        let is_bound = match form {
            Form::TokenClass => return Some(changed(&|scope| scope.tokens += 1)),
            Form::TokenCall => {
                let number = site::token_number(word).max(self.scope.tokens_called);
                return Some(changed(&|scope| scope.tokens_called = number));
            }
            Form::CardClass if at_top => {
                return Some(changed(&|scope| (scope.has_class, scope.has_card) = (true, true)));
            }
            // Methods do not see what their class's body binds.
            _ if owner.form.is_class() => false,
            Form::Parameter if is_import => {
                Fact::new(Form::Name, word, false).origin != Origin::Global
            }
            Form::Class | Form::Def | Form::Parameter | Form::DefaultParameter => true,
            Form::Name => self.binds(),
            _ => false,
        };
        is_bound.then(|| {
            changed(&|scope| {
                let is_class = form == Form::Class || is_import;
                scope.has_class |= at_top && form == Form::Class;
                let binding =
                    Binding { name: word.into(), is_class, is_hidden: form == Form::Name };
                scope.bind(binding, owner.step);
            })
        })
    }
}

/// Updates the scope when `closed` is finished, which leaves `top` as the innermost open node.
pub(crate) fn leave(closed: &Frame, top: Option<&Frame>, scope: &mut Arc<Scope>) {
    if closed.form.opens_scope() && scope.bindings.len() > closed.open.bindings {
        Arc::make_mut(scope).bindings.truncate(closed.open.bindings);
    }
    let looping =
        top.filter(|top| matches!(top.form, Form::For | Form::ForClause) && top.field == 2);
    let Some(binder) = (closed.form == Form::Assign).then_some(closed).or(looping) else { return };
    if scope.bindings.iter().skip(binder.open.bindings).any(|binding| binding.is_hidden) {
        let bound = Arc::make_mut(scope).bindings.iter_mut().skip(binder.open.bindings);
        bound.for_each(|binding| binding.is_hidden = false);
    }
}
