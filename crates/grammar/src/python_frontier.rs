//! The open nodes of a growing Python tree, which decide the actions that may come next.

use std::sync::Arc;

use crate::check::Open;
use crate::check::{Fact, Scope, Site, leave};
use crate::frame::Frame;
use crate::parse::MAX_DEPTH;
use crate::passage::Passage;
use crate::place::Place;
use crate::rule::Rule;
use crate::tree::{Form, Symbol};
use crate::vocabulary::{Action, Grammar};

/// The start of a program. By default it follows any program that is well formed.
#[derive(Clone, Debug)]
pub(crate) struct PythonFrontier {
    frames: Vec<Frame>,
    /// The rules of the keyword arguments and default parameters in the open fields.
    named: Vec<u32>,
    steps: usize,
    /// Only with the API's checks. Few actions change it, so frontiers share it.
    scope: Option<Arc<Scope>>,
    /// The word being spelled, and its node's field and place in the parent. Only with the checks.
    spelled: (Vec<u8>, usize, usize),
}

impl Default for PythonFrontier {
    fn default() -> Self {
        let frames = vec![Frame::new(Form::Module, None, 0)];
        Self { frames, named: Vec::new(), steps: 0, scope: None, spelled: (Vec::new(), 0, 0) }
    }
}

impl PythonFrontier {
    /// The start of a program that must also keep to the card API's signatures, kinds and names.
    pub fn checked() -> Self {
        Self { scope: Some(Arc::default()), ..Self::default() }
    }

    pub fn is_complete(&self) -> bool {
        self.frames.is_empty()
    }

    /// The frontier after `action`, or `None` if the action is illegal here.
    pub fn after(&self, action: Action, grammar: &Grammar, passage: &Passage) -> Option<Self> {
        match action {
            Action::Copy(index) => self.copies(index, passage).then(|| {
                let mut next = self.stepped();
                next.frames.last_mut().into_iter().for_each(|top| top.copied = index);
                let copy = Frame::new(Form::Copy(index), None, next.steps);
                next.add(copy, Some(("", &Fact::default())), passage);
                next
            }),
            Action::Apply(id) => {
                // Most actions fail at their first rule, before anything is cloned.
                let (&first, rest) = grammar.run(id).split_first()?;
                let mut next = self.allows(first, grammar, passage).then(|| self.stepped())?;
                next.apply(first, grammar, passage);
                for &id in rest {
                    next.allows(id, grammar, passage).then(|| next.apply(id, grammar, passage))?;
                }
                Some(next)
            }
        }
    }

    /// Where the next action goes, or `None` once the tree is complete.
    pub fn place(&self) -> Option<Place> {
        let top = self.frames.last()?;
        let symbol = match top.spelling {
            true => Place::SYMBOLS - 1,
            // Weights fix the number of kinds, so words take one that no other field has.
            false if top.form.fields()[top.field].0 == Symbol::Word => {
                3 * Symbol::Pair as usize + 1
            }
            false => 3 * top.form.fields()[top.field].0 as usize + top.field,
        };
        let step = |up| self.frames.iter().rev().nth(up).map_or(0, |frame: &Frame| frame.step);
        Some(Place {
            symbol,
            siblings: top.filled,
            path: self.frames.iter().rev().filter_map(|frame| frame.rule).collect(),
            parent_steps: [step(0), step(1)],
        })
    }

    fn stepped(&self) -> Self {
        // Spare room, so that the action's nodes need no second allocation.
        let mut frames = Vec::with_capacity(self.frames.len() + 4);
        frames.extend_from_slice(&self.frames);
        let (named, scope, spelled) =
            (self.named.clone(), self.scope.clone(), self.spelled.clone());
        Self { frames, named, steps: self.steps + 1, scope, spelled }
    }

    pub(crate) fn depth(&self) -> usize {
        self.frames.len()
    }

    pub(crate) fn top(&self) -> Option<&Frame> {
        self.frames.last()
    }

    /// The keyword arguments or default parameters in the field that is being filled.
    pub(crate) fn named(&self) -> &[u32] {
        self.top().and_then(|top| self.named.get(top.named..)).unwrap_or_default()
    }

    /// The place of the next node, or of the one being spelled; `None` without the API's checks.
    pub(crate) fn site<'a>(&'a self, passage: &'a Passage) -> Option<Site<'a>> {
        let (scope, (top, above)) = (self.scope.as_deref()?, self.frames.split_last()?);
        let (frames, field, filled) = match top.spelling {
            true => (above, self.spelled.1, self.spelled.2),
            false => (&self.frames[..], top.field, top.filled),
        };
        Some(Site {
            frames,
            parent: frames.last()?,
            field,
            filled,
            scope,
            card: &passage.class_name,
        })
    }

    /// In Python nothing positional may follow a keyword argument or a default parameter.
    fn takes(&self, top: &Frame, form: Form) -> bool {
        top.symbol().is_some_and(|symbol| form.fits(symbol))
            && (is_named(form) || self.named.len() == top.named)
    }

    pub(crate) fn copies(&self, index: u16, passage: &Passage) -> bool {
        let (Some(top), Some(token)) = (self.top(), passage.tokens.get(usize::from(index))) else {
            return false;
        };
        if top.symbol() == Some(Symbol::Word) {
            return passage.is_name(if top.filled == 0 { index } else { top.copied }, index);
        }
        let form = Form::Copy(index);
        token.value.as_ref().is_some_and(|value| {
            self.takes(top, form)
                && self
                    .site(passage)
                    .is_none_or(|site| site.admits(form, "", &Fact::of_value(value)))
        })
    }

    pub(crate) fn allows(&self, id: u32, grammar: &Grammar, passage: &Passage) -> bool {
        let Some(top) = self.top() else { return false };
        // The margin covers levels that the parser counts and the tree does not have.
        let opens = |form| self.takes(top, form) && self.frames.len() < MAX_DEPTH / 2;
        let rule = grammar.rule(id);
        let is_well_formed = match *rule {
            Rule::End => top.may_end(),
            Rule::Byte(byte) => top.spells(byte),
            Rule::Node(Form::TokenClass, _) => self.frames.len() == 1,
            Rule::Node(form @ Form::TokenName, _) => {
                opens(form)
                    && self.frames.get(1).is_some_and(|class| class.form == Form::TokenClass)
            }
            Rule::Node(form, _) => opens(form) && !self.named().contains(&id),
            Rule::Spell(form) => opens(form),
            Rule::Term(_) => false,
        };
        is_well_formed
            && self.site(passage).is_none_or(|site| match rule {
                Rule::End if top.spelling => {
                    let word = String::from_utf8_lossy(&self.spelled.0);
                    let fact = Fact::new(top.form, &word, false);
                    (top.form != Form::Number || word.parse::<f64>().is_ok())
                        && site.may_spell(top.form, &word)
                        && site.admits(top.form, &word, &fact)
                }
                Rule::End => site.may_end(),
                Rule::Byte(byte) => {
                    let prefix = [&self.spelled.0[..], &[*byte]].concat();
                    site.may_spell(top.form, &String::from_utf8_lossy(&prefix))
                }
                Rule::Node(form, word) => site.admits(*form, word, grammar.fact(id)),
                Rule::Spell(form) => site.may_spell(*form, ""),
                Rule::Term(_) => false,
            })
    }

    /// Applies a rule that [`PythonFrontier::allows`].
    pub(crate) fn apply(&mut self, id: u32, grammar: &Grammar, passage: &Passage) {
        let Some(&top) = self.top() else { return };
        let last = self.frames.len() - 1;
        match grammar.rule(id) {
            Rule::Byte(byte) => {
                self.frames[last].filled += 1;
                self.spelled.0.extend(self.scope.is_some().then_some(byte));
            }
            Rule::End => {
                if top.spelling && self.scope.is_some() {
                    let word = String::from_utf8_lossy(&self.spelled.0).into_owned();
                    self.spelled.0.clear();
                    let fact = Fact::new(top.form, &word, false);
                    self.frames[last].open = self.enter(top.form, &word, &fact, passage);
                }
                self.named.truncate(top.named);
                self.frames[last].advance();
                self.close_finished();
            }
            Rule::Node(form, word) => {
                let child = Frame::new(*form, Some(id), self.steps);
                self.add(child, Some((word, grammar.fact(id))), passage);
            }
            Rule::Spell(form) => {
                (self.spelled.1, self.spelled.2) = (top.field, top.filled);
                let child = Frame { spelling: true, ..Frame::new(*form, Some(id), self.steps) };
                self.add(child, None, passage);
            }
            Rule::Term(_) => {}
        }
    }

    /// Tells the checks of a node, and returns what they will keep of it.
    fn enter(&mut self, form: Form, word: &str, fact: &Fact, passage: &Passage) -> Open {
        let Some(site) = self.site(passage) else { return Open::default() };
        let (entry, parent) = (site.enter(form, word, fact, self.steps), site.frames.len() - 1);
        self.frames[parent].open = entry.parent;
        if let Some(scope) = entry.scope {
            self.scope = Some(Arc::new(scope));
        }
        entry.child
    }

    /// Adds a node, with its word unless that is yet to be spelled.
    fn add(&mut self, mut child: Frame, word: Option<(&str, &Fact)>, passage: &Passage) {
        if let Some((word, fact)) = word {
            child.open = self.enter(child.form, word, fact, passage);
        }
        if let Some(top) = self.frames.last_mut() {
            top.filled += 1;
            if top.form.fields()[top.field].1.is_full(top.filled) {
                top.advance();
            }
        }
        self.named.extend(child.rule.filter(|_| is_named(child.form)));
        self.frames.push(Frame { named: self.named.len(), ..child });
        self.close_finished();
    }

    fn close_finished(&mut self) {
        while let Some(closed) = self.frames.pop_if(|frame| frame.is_finished()) {
            if let Some(scope) = &mut self.scope {
                leave(&closed, self.frames.last(), scope);
            }
        }
    }
}

fn is_named(form: Form) -> bool {
    matches!(form, Form::Keyword | Form::DefaultParameter)
}
