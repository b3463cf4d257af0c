//! A baseline that learns nothing: the programs of the most similar training cards, with the new
//! card's values put in. It is only ever scored beside the model, and never answers a user.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::sync::Arc;

use card::Card;
use grammar::{Form, Node, Passage, Role, Token};
use repair::{Candidate, GenerateRequest, Generator};

use crate::Case;

/// A card's words and pairs of words, with numbers and tribes hidden.
type Terms = BTreeSet<String>;

struct Entry {
    card: Card,
    passage: Passage,
    terms: Terms,
    /// Its program, pointing at the passage for whatever the card says.
    linked: Node,
}

#[derive(Clone)]
pub struct Retrieval {
    entries: Arc<[Entry]>,
    /// How many entries have each term.
    frequencies: Arc<BTreeMap<String, usize>>,
}

impl Retrieval {
    /// A reference that the grammar cannot read is left out.
    pub fn new(training: &[Case]) -> Self {
        let entry = |case: &Case| {
            let passage = Passage::new(&case.card, &[]);
            let linked = grammar::link(&grammar::parse(&case.reference).ok()?, &passage);
            Some(Entry { card: case.card.clone(), terms: terms(&passage), passage, linked })
        };
        let entries: Arc<[Entry]> = training.iter().filter_map(entry).collect();
        let mut frequencies = BTreeMap::new();
        for term in entries.iter().flat_map(|entry| &entry.terms) {
            *frequencies.entry(term.clone()).or_default() += 1;
        }
        Self { entries, frequencies: frequencies.into() }
    }

    /// The Jaccard index, with rare terms counting for more.
    fn similarity(&self, a: &Terms, b: &Terms) -> f32 {
        let weight = |term: &String| {
            let frequency = self.frequencies.get(term).copied().unwrap_or(0);
            ((self.entries.len() + 2) as f32 / (frequency + 1) as f32).ln()
        };
        a.intersection(b).map(weight).sum::<f32>() / a.union(b).map(weight).sum::<f32>()
    }
}

impl Generator for Retrieval {
    type Error = Infallible;

    /// It has no use for feedback. A training card is never its own neighbour.
    async fn generate(
        &mut self,
        request: &GenerateRequest,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Infallible> {
        let (card, passage) = (&request.card, Passage::new(&request.card, &[]));
        let wanted = terms(&passage);
        let peers = self.entries.iter().filter(|e| e.card.kind == card.kind && e.card != *card);
        let mut ranked: Vec<_> = peers.map(|e| (self.similarity(&wanted, &e.terms), e)).collect();
        let is_alike = |entry: &Entry| entry.card.rarity.is_some() == card.rarity.is_some();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(is_alike(b.1).cmp(&is_alike(a.1))));

        let mut seen: BTreeSet<String> = request.tried.iter().cloned().collect();
        let candidates = ranked
            .into_iter()
            .map(|(score, entry)| Candidate { code: adapt(entry, &passage), score, odds: None })
            .filter(|candidate| seen.insert(candidate.code.clone()));
        Ok(candidates.take(request.wanted).collect())
    }
}

fn in_text(passage: &Passage) -> impl Iterator<Item = &Token> {
    passage.tokens.iter().filter(|token| !token.span.is_empty())
}

/// Never empty, as the text's two ends make a pair.
fn terms(passage: &Passage) -> Terms {
    let words = in_text(passage).filter_map(|token| match token.role {
        Role::Number => Some("<number>"),
        Role::Tribe => Some("<tribe>"),
        _ => token.word.starts_with(char::is_alphabetic).then_some(token.word.as_str()),
    });
    let words: Vec<&str> = ["<start>"].into_iter().chain(words).chain(["<end>"]).collect();
    let pairs = words.windows(2).map(|pair| pair.join(" "));
    words[1..words.len() - 1].iter().map(|&word| word.to_owned()).chain(pairs).collect()
}

/// The entry's program for another card, whose second number stands for the entry's second, and so
/// on for every role. What the other card lacks stays as it was.
fn adapt(entry: &Entry, passage: &Passage) -> String {
    let mut blend = entry.passage.clone();
    blend.class_name.clone_from(&passage.class_name);
    for (index, token) in blend.tokens.iter_mut().enumerate() {
        let earlier = entry.passage.tokens[..index].iter().filter(|t| t.role == token.role).count();
        if let Some(other) = passage.tokens.iter().filter(|t| t.role == token.role).nth(earlier) {
            token.value.clone_from(&other.value);
        }
    }
    let mut tree = grammar::unlink(&entry.linked, &blend);
    let class = tree.fields.iter_mut().flatten().find(|n| n.is(Form::Class, &passage.class_name));
    if let Some(call) = class.and_then(constructor_call) {
        restate(call, passage);
    }
    grammar::print(&tree)
}

/// The `super().__init__(...)` nearest the top of a class.
fn constructor_call(class: &mut Node) -> Option<&mut Node> {
    let constructor = class.fields.iter_mut().flatten().find(|n| n.is(Form::Def, "__init__"))?;
    constructor.fields.iter_mut().flatten().find(|node| node.is(Form::Method, "__init__"))
}

/// Gives a constructor the card's attributes, even those that the neighbour did not have.
fn restate(call: &mut Node, passage: &Passage) {
    let Some(arguments) = call.fields.last_mut() else { return };
    let value = |role| passage.tokens.iter().find(|token| token.role == role)?.value.clone();
    let roles = [Role::Name, Role::Cost, Role::Class, Role::Rarity];
    for (argument, role) in arguments.iter_mut().zip(roles) {
        if let Some(value) = value(role).filter(|_| argument.form != Form::Keyword) {
            *argument = value;
        }
    }
    arguments.retain(|argument| {
        let is_tribe = argument.child(0).is_some_and(|holder| holder.is(Form::Name, "MINION_TYPE"));
        let is_named = |name| argument.is(Form::Keyword, name);
        !(is_tribe || is_named("minion_type") || is_named("ref_name"))
    });
    let keywords = arguments.iter().position(|argument| argument.form == Form::Keyword);
    if let Some(tribe) = value(Role::Race) {
        arguments.insert(keywords.unwrap_or(arguments.len()), Node::keyword("minion_type", tribe));
    }
}
