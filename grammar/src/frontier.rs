//! The open nodes of a growing tree, which decide the actions that may come next.

use crate::parse::MAX_DEPTH;
use crate::passage::Passage;
use crate::rule::Rule;
use crate::tree::{Form, Lexicon, Symbol};
use crate::vocabulary::{Action, Grammar};

/// A node that still lacks children.
#[derive(Clone, Debug)]
struct Frame {
    form: Form,
    /// The rule that made it; the module has none.
    rule: Option<u32>,
    /// How many actions had been applied once it existed.
    step: usize,
    spelling: bool,
    field: usize,
    /// The children in `field` so far, or the bytes while spelling.
    filled: usize,
    /// The keyword arguments or default parameters in `field` so far.
    named: Vec<u32>,
    /// The token at which a described token's name starts.
    first_word: u16,
}

/// Where the next action goes: what the model is told of the tree's shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The kind of child expected, below [`Place::SYMBOLS`].
    pub symbol: usize,
    /// How many siblings come before it.
    pub siblings: usize,
    /// The rules of its ancestors, nearest first.
    pub path: Vec<u32>,
    /// The steps that made its parent and grandparent, from 1; 0 is the start.
    pub parent_steps: [usize; 2],
}

impl Place {
    /// A kind for each symbol in each of a node's three fields, and one for spelling.
    pub const SYMBOLS: usize = 3 * (Symbol::Clause as usize + 1) + 1;
}

#[derive(Clone, Debug)]
pub struct Frontier {
    frames: Vec<Frame>,
    steps: usize,
}

impl Default for Frontier {
    fn default() -> Self {
        Self { frames: vec![Frame::new(Form::Module, None, 0)], steps: 0 }
    }
}

impl Frontier {
    pub fn is_complete(&self) -> bool {
        self.frames.is_empty()
    }

    /// The frontier after `action`, or `None` if the action is illegal here.
    pub fn after(&self, action: Action, grammar: &Grammar, passage: &Passage) -> Option<Self> {
        let top = self.frames.last()?;
        let started = || Self { frames: self.frames.clone(), steps: self.steps + 1 };
        match action {
            Action::Copy(index) => {
                let token = passage.tokens.get(usize::from(index))?;
                let fits = match (top.form, top.field, top.filled) {
                    (Form::TokenClass, 0, 0) => passage.is_name(index, index),
                    (Form::TokenClass, 0, _) => passage.is_name(top.first_word, index),
                    _ => token.value.is_some(),
                };
                (fits && top.takes(Form::Copy(index))).then(|| {
                    let mut next = started();
                    next.frames.last_mut().into_iter().for_each(|top| top.first_word = index);
                    next.add(Frame::new(Form::Copy(index), None, next.steps));
                    next
                })
            }
            Action::Apply(id) => {
                let run = grammar.run(id);
                // Most actions fail at their first rule, before anything is cloned.
                run.first().filter(|&&first| top.allows(first, grammar.rule(first)))?;
                let mut next = started();
                run.iter().all(|&id| next.apply(id, grammar.rule(id))).then_some(next)
            }
        }
    }

    /// Every action that may come next.
    pub fn legal_actions(&self, grammar: &Grammar, passage: &Passage) -> Vec<Action> {
        let rules = (0..grammar.action_count() as u32).map(Action::Apply);
        let copies = (0..=u16::MAX).take(passage.tokens.len()).map(Action::Copy);
        rules
            .chain(copies)
            .filter(|&action| self.after(action, grammar, passage).is_some())
            .collect()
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

    fn apply(&mut self, id: u32, rule: &Rule) -> bool {
        // The margin covers levels that the parser counts and the tree does not have.
        let has_room = self.frames.len() < MAX_DEPTH / 2;
        let is_placed = match rule {
            Rule::Node(Form::TokenClass, _) => self.frames.len() == 1,
            Rule::Node(Form::TokenName, _) => {
                self.frames.get(1).is_some_and(|class| class.form == Form::TokenClass)
            }
            _ => true,
        };
        let Some(top) = self.frames.last_mut().filter(|top| is_placed && top.allows(id, rule))
        else {
            return false;
        };
        match *rule {
            Rule::Byte(_) => top.filled += 1,
            Rule::End => {
                top.advance();
                self.close_finished();
            }
            Rule::Node(..) | Rule::Spell(_) if !has_room => return false,
            Rule::Node(form, _) | Rule::Spell(form) => {
                if is_named(form) {
                    top.named.push(id);
                }
                let spelling = matches!(rule, Rule::Spell(_));
                self.add(Frame { spelling, ..Frame::new(form, Some(id), self.steps) });
            }
        }
        true
    }

    fn add(&mut self, child: Frame) {
        if let Some(top) = self.frames.last_mut() {
            top.filled += 1;
            if top.form.fields()[top.field].1.is_full(top.filled) {
                top.advance();
            }
        }
        self.frames.push(child);
        self.close_finished();
    }

    fn close_finished(&mut self) {
        while self.frames.pop_if(|f| !f.spelling && f.field == f.form.fields().len()).is_some() {}
    }
}

impl Frame {
    fn new(form: Form, rule: Option<u32>, step: usize) -> Self {
        Self {
            form,
            rule,
            step,
            spelling: false,
            field: 0,
            filled: 0,
            named: Vec::new(),
            first_word: 0,
        }
    }

    /// Moves on to the next field, or from the spelled word to the first.
    fn advance(&mut self) {
        self.field += usize::from(!self.spelling);
        self.spelling = false;
        self.filled = 0;
        self.named.clear();
    }

    fn allows(&self, id: u32, rule: &Rule) -> bool {
        match *rule {
            Rule::End if self.spelling => self.filled > 0 || self.form == Form::Str,
            Rule::End => self.form.fields()[self.field].1.may_end(self.filled),
            Rule::Byte(byte) => self.spelling && self.spells(byte),
            Rule::Node(form, _) => self.takes(form) && !self.named.contains(&id),
            Rule::Spell(form) => self.takes(form),
        }
    }

    /// In Python nothing positional may follow a keyword argument or a default parameter.
    fn takes(&self, form: Form) -> bool {
        !self.spelling
            && form.fits(self.form.fields()[self.field].0)
            && (self.named.is_empty() || is_named(form))
    }

    fn spells(&self, byte: u8) -> bool {
        let inside = self.filled > 0;
        let identifier = byte.is_ascii_alphabetic()
            || byte == b'_'
            || !byte.is_ascii()
            || (inside && byte.is_ascii_digit());
        match self.form.lexicon() {
            Lexicon::Identifier => identifier,
            Lexicon::DottedName => identifier || (inside && byte == b'.'),
            Lexicon::Number if inside => byte.is_ascii_alphanumeric() || b"._+-".contains(&byte),
            Lexicon::Number => byte.is_ascii_digit() || byte == b'.',
            Lexicon::Text => true,
            Lexicon::None | Lexicon::OneOf(_) => false,
        }
    }
}

fn is_named(form: Form) -> bool {
    matches!(form, Form::Keyword | Form::DefaultParameter)
}
