//! A node that still lacks children, and the syntax of what it may get next.

use crate::check::Open;
use crate::tree::{Form, Lexicon, Symbol};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub form: Form,
    /// The rule that made it; the module has none.
    pub rule: Option<u32>,
    /// How many actions had been applied once it existed.
    pub step: usize,
    pub spelling: bool,
    pub field: usize,
    /// The children in `field` so far, or the bytes while spelling.
    pub filled: usize,
    /// Where its keyword arguments or default parameters begin in the frontier's list of them.
    pub named: usize,
    /// The token that it last copied: in a described token's name, the first word.
    pub copied: u16,
    pub open: Open,
}

impl Frame {
    pub fn new(form: Form, rule: Option<u32>, step: usize) -> Self {
        let open = Open::default();
        Self { form, rule, step, spelling: false, field: 0, filled: 0, named: 0, copied: 0, open }
    }

    /// The kind of child that it expects, unless it is spelling.
    pub fn symbol(&self) -> Option<Symbol> {
        self.form.fields().get(self.field).filter(|_| !self.spelling).map(|(symbol, _)| *symbol)
    }

    pub fn is_finished(&self) -> bool {
        !self.spelling && self.field == self.form.fields().len()
    }

    /// Moves on to the next field, or from the spelled word to the first.
    pub fn advance(&mut self) {
        self.field += usize::from(!self.spelling);
        self.spelling = false;
        self.filled = 0;
    }

    pub fn may_end(&self) -> bool {
        match self.spelling {
            true => self.filled > 0 || self.form == Form::Str,
            false => self.form.fields()[self.field].1.may_end(self.filled),
        }
    }

    pub fn spells(&self, byte: u8) -> bool {
        let inside = self.filled > 0;
        let identifier = byte.is_ascii_alphabetic()
            || byte == b'_'
            || !byte.is_ascii()
            || (inside && byte.is_ascii_digit());
        match self.form.lexicon() {
            _ if !self.spelling => false,
            Lexicon::Identifier => identifier,
            Lexicon::DottedName => identifier || (inside && byte == b'.'),
            Lexicon::Number if inside => byte.is_ascii_alphanumeric() || b"._+-".contains(&byte),
            Lexicon::Number => byte.is_ascii_digit() || byte == b'.',
            Lexicon::Text => true,
            Lexicon::None | Lexicon::OneOf(_) => false,
        }
    }
}
