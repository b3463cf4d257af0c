//! A card with its abilities, and the edits that keep the two in step.

use card::{Card, Class, Kind, plain_text};
use grammar::Grammar;
use rules::{Parameter, Term, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// Its text has no markup.
    pub card: Card,
    pub abilities: Vec<Term>,
}

/// The word and the parameter that hold a term. A card's own abilities have none.
pub(super) type Holder = Option<(&'static Word, &'static Parameter)>;

impl Pair {
    /// A card with made-up stats, which the model does not read.
    pub fn new(name: &str, kind: Kind, text: &str, abilities: Vec<Term>) -> Self {
        let stat = |value, applies: bool| applies.then_some(value);
        let card = Card {
            name: name.to_owned(),
            kind,
            cost: 2,
            attack: stat(2, matches!(kind, Kind::Minion | Kind::Weapon)),
            health: stat(4, kind == Kind::Minion),
            durability: stat(3, matches!(kind, Kind::Weapon | Kind::Location)),
            armor: stat(5, kind == Kind::Hero),
            class: Class::Neutral,
            race: None,
            rarity: None,
            text: plain_text(text),
            school: None,
            other_classes: Vec::new(),
            other_races: Vec::new(),
            examples: Vec::new(),
        };
        Self { card, abilities }
    }

    /// The whole program.
    pub fn source(&self, grammar: &Grammar) -> String {
        self.card.design(self.abilities.clone()).source(&grammar.passage(&self.card).class_name)
    }

    pub(crate) fn has_unknown(&self) -> bool {
        has(&self.abilities, "Unknown")
    }

    /// The names and the `Unknown` words of its abilities.
    pub(crate) fn quoted(&self) -> Vec<&str> {
        all(&self.abilities).filter_map(Term::text).collect()
    }

    /// Replaces whole words, in the text and wherever the abilities quote it as `Unknown`.
    pub(super) fn replace(&mut self, from: &str, to: &str) {
        self.card.text = replaced(&self.card.text, from, to);
        self.abilities = rewritten(&self.abilities, &mut |term, holder| {
            let words = term.text().filter(|_| holds(holder, rules::Kind::Words))?;
            Some(vec![replaced(words, from, to).as_str().into()])
        });
    }
}

pub(super) fn holds(holder: Holder, kind: rules::Kind) -> bool {
    holder.is_some_and(|(_, parameter)| parameter.kind == kind)
}

/// These terms and all beneath them.
pub(super) fn all(terms: &[Term]) -> impl Iterator<Item = &Term> {
    terms.iter().flat_map(Term::descendants)
}

/// Whether any of the words, which spaces part, is among the terms or beneath them.
pub(super) fn has(terms: &[Term], words: &str) -> bool {
    all(terms).any(|term| words.split(' ').any(|word| word == term.name()))
}

/// The terms, with those for which `change` has others in their place. It is called in preorder. A
/// call that would no longer bind stays as it was.
pub(super) fn rewritten(
    terms: &[Term],
    change: &mut impl FnMut(&Term, Holder) -> Option<Vec<Term>>,
) -> Vec<Term> {
    fn visit(
        term: &Term,
        holder: Holder,
        change: &mut impl FnMut(&Term, Holder) -> Option<Vec<Term>>,
    ) -> Vec<Term> {
        change(term, holder).unwrap_or_else(|| {
            let called = term.word().and_then(|word| {
                let arguments = term.bound().flat_map(|(p, a)| visit(a, Some((word, p)), change));
                Term::call(word, arguments.collect()).ok()
            });
            vec![called.unwrap_or_else(|| term.clone())]
        })
    }
    terms.iter().flat_map(|term| visit(term, None, change)).collect()
}

/// Where the text has these whole words, in any letter case.
pub(super) fn places<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_joined = |a: Option<char>, b: Option<char>| {
        a.zip(b).is_some_and(|(a, b)| a.is_alphanumeric() && b.is_alphanumeric())
    };
    (0..text.len()).filter(move |&at| {
        text.get(at..at + words.len()).is_some_and(|found| found.eq_ignore_ascii_case(words))
            && !words.is_empty()
            && !is_joined(text[..at].chars().next_back(), words.chars().next())
            && !is_joined(words.chars().next_back(), text[at + words.len()..].chars().next())
    })
}

pub(super) fn replaced(text: &str, from: &str, to: &str) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for at in places(text, from) {
        if at >= done {
            out.extend([&text[done..at], to]);
            done = at + from.len();
        }
    }
    out + &text[done..]
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
