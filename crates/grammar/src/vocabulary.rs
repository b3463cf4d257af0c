//! The numbered actions that a model chooses among.

use rules::Word;
use rustc_hash::FxHashMap as HashMap;
use serde::{Deserialize, Serialize};

use crate::check::Fact;
use crate::index::Index;
use crate::link::{link_with, unlink};
use crate::passage::Passage;
use crate::rule::{Rule, TermRule, flatten, rebuild};
use crate::tree::{Form, Node};

/// One step of the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Applies one rule, or a merged run of rules.
    Apply(u32),
    /// Writes the value of the passage's token at this index.
    Copy(u16),
}

/// What a grammar writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// Any Python, with Hearthbreaker's API.
    #[default]
    Hearthbreaker,
    Cards,
}

impl Language {
    fn is_hearthbreaker(&self) -> bool {
        *self == Self::Hearthbreaker
    }
}

/// The longest run of rules that one action may stand for.
pub(crate) const LONGEST_RUN: usize = 256;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GrammarError {
    #[error("merge {0} of the grammar is invalid")]
    BadMerge(usize),
    #[error("the grammar has no rule for {0}")]
    MissingRule(String),
    #[error("the card's text does not have the words {0:?}")]
    NotInText(String),
    #[error("the program is not in the grammar's language")]
    Unreadable,
}

/// A grammar as a weights file stores it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tables {
    pub rules: Vec<Rule>,
    /// Action `rules.len() + i` is the two actions of merge `i`, one after the other.
    pub merges: Vec<(u32, u32)>,
    pub known_cards: Vec<String>,
    #[serde(default, skip_serializing_if = "Language::is_hearthbreaker")]
    pub language: Language,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Tables", into = "Tables")]
pub struct Grammar {
    tables: Tables,
    rule_ids: HashMap<Rule, u32>,
    merge_ids: HashMap<(u32, u32), u32>,
    /// The rules of each action.
    runs: Vec<Vec<u32>>,
    /// One for each rule.
    facts: Vec<Fact>,
    /// Likewise. A word that this release lacks has none, and is never written.
    words: Vec<Option<&'static Word>>,
    alike: Vec<Vec<u32>>,
    index: Index,
}

impl TryFrom<Tables> for Grammar {
    type Error = GrammarError;

    fn try_from(tables: Tables) -> Result<Self, GrammarError> {
        let rule_ids: HashMap<Rule, u32> = tables.rules.iter().cloned().zip(0..).collect();
        let mut runs: Vec<Vec<u32>> = (0..tables.rules.len() as u32).map(|id| vec![id]).collect();
        let mut merge_ids = HashMap::default();
        for (index, &(first, second)) in tables.merges.iter().enumerate() {
            let run = match (runs.get(first as usize), runs.get(second as usize)) {
                (Some(a), Some(b)) if a.len() + b.len() <= LONGEST_RUN => [&a[..], b].concat(),
                _ => return Err(GrammarError::BadMerge(index)),
            };
            merge_ids.insert((first, second), runs.len() as u32);
            runs.push(run);
        }
        let fact = |rule: &Rule| match rule {
            Rule::Node(form, word) => {
                let is_defined = rule_ids.contains_key(&Rule::Node(Form::Class, word.clone()));
                Fact::new(*form, word, !is_defined)
            }
            _ => Fact::default(),
        };
        let facts: Vec<Fact> = tables.rules.iter().map(fact).collect();
        let index = Index::new(&tables.rules, &facts, &runs);
        let word = |rule: &Rule| match rule {
            Rule::Term(TermRule::Word(name)) => Word::named(name),
            _ => None,
        };
        let words: Vec<_> = tables.rules.iter().map(word).collect();
        let alike = crate::alike::group(&tables.rules, &words, &runs);
        Ok(Self { tables, rule_ids, merge_ids, runs, facts, words, alike, index })
    }
}

impl From<Grammar> for Tables {
    fn from(grammar: Grammar) -> Self {
        grammar.tables
    }
}

impl Grammar {
    pub fn language(&self) -> Language {
        self.tables.language
    }

    /// How many [`Action::Apply`] there are. Single rules come first, and share their numbers.
    pub fn action_count(&self) -> usize {
        self.runs.len()
    }

    pub fn rule_count(&self) -> usize {
        self.tables.rules.len()
    }

    /// The rules that an action applies, in order. Empty if there is no such action.
    pub fn run(&self, action: u32) -> &[u32] {
        self.runs.get(action as usize).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn rule(&self, id: u32) -> &Rule {
        &self.tables.rules[id as usize]
    }

    pub(crate) fn rule_id(&self, rule: &Rule) -> Option<u32> {
        self.rule_ids.get(rule).copied()
    }

    pub(crate) fn word(&self, id: u32) -> Option<&'static Word> {
        self.words[id as usize]
    }

    /// The actions, in groups whose first rules are legal in the same places.
    pub(crate) fn alike(&self) -> &[Vec<u32>] {
        &self.alike
    }

    pub(crate) fn fact(&self, id: u32) -> &Fact {
        &self.facts[id as usize]
    }

    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    /// The actions that name a card which only the benchmark has, each with that name. These are the
    /// capitalised calls of neither the API, a built-in card, nor a class that a program may define.
    pub fn benchmark_cards(&self) -> Vec<(u32, String)> {
        let is_known = |name: &str| {
            self.rule_ids.contains_key(&Rule::Node(Form::Class, name.to_owned()))
                || self.tables.known_cards.iter().any(|known| known == name)
                || card_api::global_names().any(|global| global == name)
        };
        let named = |id: &u32| match self.rule(*id) {
            Rule::Node(Form::Call, name) if name.starts_with(char::is_uppercase) => Some(name),
            _ => None,
        };
        let runs = (0..).zip(&self.runs);
        let names = runs.flat_map(|(id, run)| run.iter().filter_map(named).map(move |n| (id, n)));
        names.filter(|(_, name)| !is_known(name)).map(|(id, name)| (id, name.clone())).collect()
    }

    pub(crate) fn known_cards(&self) -> &[String] {
        &self.tables.known_cards
    }

    /// The actions that write a Python `tree` for this card.
    pub fn encode(&self, tree: &Node, passage: &Passage) -> Result<Vec<Action>, GrammarError> {
        // Older weights have no rules for described tokens, and spell them.
        let names_tokens = self.rule_ids.contains_key(&Rule::Node(Form::TokenClass, String::new()));
        let linked = link_with(tree, passage, names_tokens);
        let rules = flatten(&linked, &|rule| self.rule_ids.contains_key(rule));
        let action = |rule: Rule| match (self.rule_ids.get(&rule), rule) {
            (_, Rule::Node(Form::Copy(index), _)) => Ok(Action::Copy(index)),
            (Some(&id), _) => Ok(Action::Apply(id)),
            (None, rule) => Err(GrammarError::MissingRule(format!("{rule:?}"))),
        };
        Ok(self.merged(rules.into_iter().map(action).collect::<Result<_, _>>()?))
    }

    /// Merges apply in the order in which they were learned.
    pub(crate) fn merged(&self, mut actions: Vec<Action>) -> Vec<Action> {
        while let Some((id, pair)) =
            pairs(&actions).filter_map(|pair| Some((*self.merge_ids.get(&pair)?, pair))).min()
        {
            merge(&mut actions, pair, id);
        }
        actions
    }

    /// The Python tree that legal actions write. It has holes if they stop early.
    pub fn decode(&self, actions: &[Action], passage: &Passage) -> Node {
        let rules = actions.iter().flat_map(|&action| match action {
            Action::Apply(id) => self.run(id).iter().map(|&id| self.rule(id).clone()).collect(),
            Action::Copy(index) => vec![Rule::Node(Form::Copy(index), String::new())],
        });
        unlink(&rebuild(rules), passage)
    }
}

/// The neighbours that could merge.
fn pairs(actions: &[Action]) -> impl Iterator<Item = (u32, u32)> {
    actions.windows(2).filter_map(|pair| match *pair {
        [Action::Apply(first), Action::Apply(second)] => Some((first, second)),
        _ => None,
    })
}

fn merge(actions: &mut Vec<Action>, (first, second): (u32, u32), merged: u32) {
    actions.dedup_by(|next, kept| {
        let matched = (*kept, *next) == (Action::Apply(first), Action::Apply(second));
        if matched {
            *kept = Action::Apply(merged);
        }
        matched
    });
}
