//! Sets of a grammar's actions, by what they may stand for.

use card_api::Kinds;
use rustc_hash::FxHashMap;

use crate::check::{Fact, Origin, Site};
use crate::rule::Rule;
use crate::tree::{Form, Symbol};

/// A set of small numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits(pub Vec<u32>);

impl Bits {
    pub fn insert(&mut self, number: usize) {
        if self.0.len() <= number / 32 {
            self.0.resize(number / 32 + 1, 0);
        }
        self.0[number / 32] |= 1 << (number % 32);
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.get(number / 32).is_some_and(|word| word >> (number % 32) & 1 == 1)
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn keep(&mut self, other: &Self) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}

/// A grammar's actions by their first rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Index {
    pub by_symbol: [Bits; Symbol::ALL.len()],
    /// The expressions that need no variable, by what they give or hold.
    pub by_kind: [Bits; Kinds::COUNT],
    pub of_any_kind: Bits,
    /// Names and calls by their word, and keywords by theirs.
    pub by_name: FxHashMap<String, Vec<u32>>,
    pub by_keyword: FxHashMap<String, Vec<u32>>,
    pub variables: Bits,
    pub keywords: Bits,
    /// Statements, clauses and the like, and all that are spelled.
    pub others: Bits,
    pub bytes: Bits,
    /// Entry `n` has the actions that begin with `n + 1` ends, sorted by the next rule.
    pub after_ends: Vec<Vec<(Option<u32>, u32)>>,
    pub end: Option<u32>,
}

impl Index {
    pub fn new(rules: &[Rule], facts: &[Fact], runs: &[Vec<u32>]) -> Self {
        let mut index = Self::default();
        for (action, run) in (0..).zip(runs) {
            let ends = run.iter().take_while(|&&id| rules[id as usize] == Rule::End).count();
            if ends == 0 {
                index.insert(action, &rules[run[0] as usize], &facts[run[0] as usize]);
                continue;
            }
            index.end = Some(run[0]);
            index.after_ends.resize(index.after_ends.len().max(ends), Vec::new());
            index.after_ends[ends - 1].push((run.get(ends).copied(), action));
        }
        index.after_ends.iter_mut().for_each(|group| group.sort());
        index
    }

    pub fn insert(&mut self, action: u32, rule: &Rule, fact: &Fact) {
        let bit = action as usize;
        let (Rule::Node(form, _) | Rule::Spell(form)) = *rule else {
            return self.bytes.insert(bit);
        };
        for symbol in Symbol::ALL.into_iter().filter(|&symbol| form.fits(symbol)) {
            self.by_symbol[symbol as usize].insert(bit);
        }
        let Rule::Node(_, word) = rule else { return self.others.insert(bit) };
        if matches!(form, Form::Name | Form::Call) {
            self.by_name.entry(word.clone()).or_default().push(action);
        }
        if form == Form::Keyword {
            self.by_keyword.entry(word.clone()).or_default().push(action);
            self.keywords.insert(bit);
        } else if !form.fits(Symbol::Expression) {
            self.others.insert(bit);
        } else if fact.origin == Origin::Variable {
            self.variables.insert(bit);
        } else {
            self.of_any_kind.insert(bit);
            (fact.gives | fact.holds).numbers().for_each(|kind| self.by_kind[kind].insert(bit));
        }
    }

    /// The actions that the API may admit at a site, whatever the syntax says.
    pub fn admitted(&self, site: &Site, is_positional: bool) -> Bits {
        let mut bits = self.others.clone();
        let mut add_word = |words: &FxHashMap<String, Vec<u32>>, word: &str| {
            words.get(word).into_iter().flatten().for_each(|&action| bits.insert(action as usize));
        };
        let kinds = if is_positional { site.takes().value } else { Kinds::NOTHING };
        let signature = site.signature();
        for keyword in signature.into_iter().flat_map(|signature| site.free_keywords(signature)) {
            add_word(&self.by_keyword, keyword);
        }
        if kinds != Kinds::NOTHING {
            site.scope.bindings.iter().for_each(|binding| add_word(&self.by_name, &binding.name));
            if site.binds() || site.later_binder().is_some() {
                bits.add(&self.variables);
            }
        }
        if signature.is_none() {
            bits.add(&self.keywords);
        }
        match kinds {
            Kinds::ANY => bits.add(&self.of_any_kind),
            _ => kinds.numbers().for_each(|kind| bits.add(&self.by_kind[kind])),
        }
        bits
    }
}
