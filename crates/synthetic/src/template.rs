//! The notation of one line of wording or code.

use crate::names::{Guard, Name, Names};

pub(crate) type Template = Vec<Piece>;

#[derive(Debug)]
pub(crate) enum Piece {
    Literal(&'static str),
    /// A name or tribe, which no style may change.
    Proper(&'static str),
    Newline,
    Reference(Reference),
    Choice(Vec<Alternative>),
    Optional(Template),
}

/// `$facet`, `$slot` or `$slot.facet`, and then perhaps `@old=new`.
#[derive(Debug)]
pub(crate) struct Reference {
    pub slot: Option<usize>,
    pub facet: Name,
    /// While this is written, the first name means the second.
    pub alias: Option<(Name, Name)>,
}

#[derive(Debug, Default)]
pub(crate) struct Alternative {
    pub guard: Guard,
    pub is_official: bool,
    pub is_shorthand: bool,
    pub template: Template,
}

pub(crate) struct Parser<'a> {
    pub rest: &'static str,
    /// In code, brackets and bars are Python's.
    pub is_code: bool,
    pub slots: &'a [&'static str],
    pub names: &'a mut Names,
}

impl Parser<'_> {
    /// Reads `a|b|c`, up to a closing brace or the end.
    pub fn alternatives(&mut self) -> Vec<Alternative> {
        let mut alternatives = vec![self.alternative()];
        while self.eat("|") {
            alternatives.push(self.alternative());
        }
        alternatives
    }

    fn alternative(&mut self) -> Alternative {
        let mut guard = Guard::default();
        while self.eat("?") {
            let word = self.take_while(|c| c == '!' || c.is_ascii_alphabetic());
            self.names.require(&mut guard, word);
            self.eat(" ");
        }
        let is_official = !self.is_code && self.eat("^");
        let is_shorthand = !self.is_code && self.eat("~");
        Alternative { guard, is_official, is_shorthand, template: self.template() }
    }

    pub fn template(&mut self) -> Template {
        let marks = if self.is_code { "$" } else { "${}[]|" };
        let mut pieces = Vec::new();
        loop {
            let literal = self.take_while(|c| !marks.contains(c));
            pieces.extend((!literal.is_empty()).then_some(Piece::Literal(literal)));
            if self.eat("$") {
                pieces.push(Piece::Reference(self.reference()));
            } else if self.eat("{") {
                pieces.push(Piece::Choice(self.alternatives()));
                self.expect("}");
            } else if self.eat("[") {
                pieces.push(Piece::Optional(vec![Piece::Choice(self.alternatives())]));
                self.expect("]");
            } else {
                return pieces;
            }
        }
    }

    fn reference(&mut self) -> Reference {
        let is_bracketed = self.eat("(");
        let first = self.name();
        let slot = self.slots.iter().position(|name| *name == first);
        let names_facet = self.rest.strip_prefix('.').is_some_and(|r| r.starts_with(in_name));
        let facet = match slot {
            None => first,
            Some(_) if names_facet && self.eat(".") => self.name(),
            Some(_) if self.is_code => "code",
            Some(_) => "say",
        };
        let alias = self.eat("@").then(|| {
            let old = self.name();
            self.expect("=");
            let new = self.name();
            (self.names.add(old), self.names.add(new))
        });
        if is_bracketed {
            self.expect(")");
        }
        Reference { slot, facet: self.names.add(facet), alias }
    }

    fn name(&mut self) -> &'static str {
        self.take_while(in_name)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'static str {
        let end = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: &str) {
        assert!(self.eat(mark), "a table lacks `{mark}` before `{}`", self.rest);
    }
}

fn in_name(c: char) -> bool {
    c.is_ascii_lowercase() || c == '_'
}
