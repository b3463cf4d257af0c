//! Reads abilities from our own tables and references, which are only names, calls, numbers and
//! strings. A user's program is Python, and is run.

use crate::{Head, Kind, LanguageError, MAX_DEPTH, Term, Word};

/// Reads what stands between the brackets of `abilities = [...]`.
pub fn parse(abilities: &str) -> Result<Vec<Term>, LanguageError> {
    let mut reader = Reader { rest: abilities, is_definition: false };
    let clauses = reader.list(0)?;
    if !reader.rest.trim().is_empty() {
        return Err(reader.expected("a comma"));
    }
    match clauses.iter().find(|clause| !clause.fits(Kind::Clause)) {
        Some(other) => Err(LanguageError::NoClause(other.describe())),
        None => Ok(clauses),
    }
}

/// Its arguments are bound only once its holes are filled.
pub(crate) fn definition(source: &str) -> Result<Term, LanguageError> {
    Reader { rest: source, is_definition: true }.term(0)
}

struct Reader<'a> {
    rest: &'a str,
    is_definition: bool,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    fn expected(&self, wanted: &'static str) -> LanguageError {
        LanguageError::Syntax { wanted, found: self.rest.chars().take(24).collect() }
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Term>, LanguageError> {
        let mut terms = Vec::new();
        while !matches!(self.rest.trim_start().chars().next(), None | Some(')')) {
            terms.push(self.term(depth)?);
            if !self.eat(',') {
                break;
            }
        }
        Ok(terms)
    }

    fn term(&mut self, depth: usize) -> Result<Term, LanguageError> {
        if depth > MAX_DEPTH {
            return Err(LanguageError::TooLarge);
        }
        if let Some(quote) = ['"', '\''].into_iter().find(|&quote| self.eat(quote)) {
            let text = self.string(quote)?;
            return Ok(text.as_str().into());
        }
        let is_hole = self.is_definition && self.eat('$');
        let name = self.take(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_hole {
            return Ok(Head::Hole(name.into()).into());
        }
        if let Ok(number) = name.parse::<i64>() {
            return Ok(number.into());
        }
        let word = Word::named(name).ok_or_else(|| match name {
            "" => self.expected("a name, a number or a string"),
            _ => LanguageError::NoSuchWord(name.to_owned()),
        })?;
        if !word.is_called() {
            return Ok(Head::Word(word).into());
        }
        if !self.eat('(') {
            return Err(self.expected("("));
        }
        let arguments = self.list(depth + 1)?;
        if !self.eat(')') {
            return Err(self.expected(")"));
        }
        if self.is_definition {
            let mut term = Term::from(Head::Word(word));
            term.arguments = arguments;
            return Ok(term);
        }
        Term::call(word, arguments)
    }

    fn string(&mut self, quote: char) -> Result<String, LanguageError> {
        let (mut text, mut letters) = (String::new(), self.rest.chars());
        loop {
            match letters.next() {
                Some('\\') => text.extend(letters.next()),
                Some(letter) if letter == quote => break,
                Some(letter) => text.push(letter),
                None => return Err(self.expected("a closing quote")),
            }
        }
        self.rest = letters.as_str();
        Ok(text)
    }
}
