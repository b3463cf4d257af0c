//! Builds a grammar from training programs and the card API.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use card::Card;
use rustc_hash::FxHashMap;

use crate::link::link;
use crate::passage::Passage;
use crate::rule::{Rule, flatten};
use crate::tree::{Form, Lexicon, Node};
use crate::vocabulary::{Grammar, GrammarError, LONGEST_RUN, Language, Tables};

/// Two actions merge if they meet this often...
const MIN_MEETINGS: f64 = 8.0;
/// ...and one of them is seldom without the other, so that merging hides no real choice.
const MIN_SHARE: f64 = 0.9;
/// Pairs this common merge in any case: both ways on from them are well learned.
const COMMON_MEETINGS: f64 = 60.0;
/// Beyond this many programs, both counts grow with the square root of the corpus.
const SMALL_CORPUS: f64 = 530.0;
/// The cost of the network's output layer grows with the actions.
const MAX_ACTIONS: usize = 2200;
/// Beyond this many rules the rarest words are spelled, which leaves room for merges.
const MAX_RULES: usize = 1700;
/// Stands for a copy or a program's end, across which nothing merges.
pub(crate) const GAP: u32 = u32::MAX;

impl Grammar {
    /// Learns the vocabulary and the merges. Pass training data only.
    pub fn learn(examples: &[(Card, Node)]) -> Result<Self, GrammarError> {
        let known_cards: Vec<String> = card_api::card_names()
            .filter(|name| card_api::global_names().all(|global| global != *name))
            .map(String::from)
            .collect();
        let linked = |(card, tree): &(Card, Node)| link(tree, &Passage::new(card, &known_cards));
        let programs: Vec<Node> = examples.iter().map(linked).collect();
        let rules = choose_rules(&programs);

        let ids: FxHashMap<&Rule, u32> = rules.iter().zip(0..).collect();
        let mut actions = Vec::new();
        for program in &programs {
            let used = flatten(program, &|rule| ids.contains_key(rule));
            actions.extend(used.iter().map(|rule| ids.get(rule).copied().unwrap_or(GAP)));
            actions.push(GAP);
        }
        let scale = (examples.len() as f64 / SMALL_CORPUS).max(1.0).sqrt();
        let mut corpus = Corpus::new(actions, rules.len());
        let mut merges = Vec::new();
        while rules.len() + merges.len() < MAX_ACTIONS
            && let Some(pair) = corpus.best_merge(scale)
        {
            corpus.merge(pair);
            merges.push(pair);
        }
        Self::try_from(Tables { rules, merges, known_cards, language: Language::Hearthbreaker })
    }
}

/// The base rules and the programs' commonest words, sorted.
fn choose_rules(programs: &[Node]) -> Vec<Rule> {
    let mut counts = FxHashMap::<(Form, &str), usize>::default();
    let nodes = programs.iter().flat_map(|program| program.descendants().skip(1));
    for node in nodes.filter(|node| !matches!(node.form, Form::Copy(_))) {
        *counts.entry((node.form, &node.word)).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(word, count)| (Reverse(count), word));
    let mut rules = base_rules();
    for ((form, word), _) in counts {
        if rules.len() < MAX_RULES {
            rules.insert(Rule::Node(form, word.to_owned()));
        }
    }
    rules.into_iter().collect()
}

/// The rules that write any program at all, and the API's names.
fn base_rules() -> BTreeSet<Rule> {
    let node = |form, word: &str| Rule::Node(form, word.to_owned());
    let mut rules = BTreeSet::from([Rule::End]);
    rules.extend((0..=u8::MAX).map(Rule::Byte));
    for &form in Form::GENERATED {
        match form.lexicon() {
            Lexicon::None => rules.extend([node(form, "")]),
            Lexicon::OneOf(words) => rules.extend(words.iter().map(|word| node(form, word))),
            _ => rules.extend([Rule::Spell(form)]),
        }
    }
    for name in card_api::global_names() {
        let parameters = card_api::parameters(name);
        rules.insert(node(if parameters.is_some() { Form::Call } else { Form::Name }, name));
        rules.extend(parameters.into_iter().flatten().map(|p| node(Form::Keyword, p.name)));
    }
    for name in card_api::attribute_names() {
        rules.extend([node(Form::Attribute, name), node(Form::Method, name)]);
    }
    rules.extend(card_api::event_names().map(|name| node(Form::Str, name)));
    rules
}

/// All the programs' actions in a row, with counts that each merge keeps up to date.
pub(crate) struct Corpus {
    actions: Vec<u32>,
    /// For each action, how often it occurs and how many rules it stands for.
    occurrences: Vec<usize>,
    lengths: Vec<usize>,
    meetings: FxHashMap<(u32, u32), usize>,
}

impl Corpus {
    pub fn new(actions: Vec<u32>, rules: usize) -> Self {
        let mut occurrences = vec![0; rules];
        let mut meetings = FxHashMap::default();
        for pair in actions.windows(2).filter(|pair| pair[0] != GAP) {
            occurrences[pair[0] as usize] += 1;
            *meetings.entry((pair[0], pair[1])).or_default() += 1;
        }
        Self { actions, occurrences, lengths: vec![1; rules], meetings }
    }

    /// The commonest pair that meets `least` times, and whose first has the second after it in this
    /// share of its occurrences.
    pub fn surest_merge(&self, least: usize, share: f64) -> Option<(u32, u32)> {
        let pairs = self.meetings.iter().filter(|&(&(first, second), &count)| {
            first != GAP
                && second != GAP
                && count >= least
                && count as f64 >= share * self.occurrences[first as usize] as f64
        });
        pairs.map(|(&pair, &count)| (count, pair)).max().map(|(_, pair)| pair)
    }

    /// The commonest inseparable pair, or else the commonest pair.
    fn best_merge(&self, scale: f64) -> Option<(u32, u32)> {
        let rank = |(&(first, second), &count): (&(u32, u32), &usize)| {
            if first == GAP || second == GAP || (count as f64) < MIN_MEETINGS * scale {
                return None;
            }
            let (a, b) = (first as usize, second as usize);
            let rarer = self.occurrences[a].min(self.occurrences[b]);
            let is_inseparable = count as f64 / rarer as f64 >= MIN_SHARE;
            let is_worthy = is_inseparable || count as f64 >= COMMON_MEETINGS * scale;
            let fits = self.lengths[a] + self.lengths[b] <= LONGEST_RUN;
            (is_worthy && fits).then_some((is_inseparable, count, (first, second)))
        };
        self.meetings.iter().filter_map(rank).max().map(|(.., pair)| pair)
    }

    pub fn merge(&mut self, (first, second): (u32, u32)) {
        let merged = self.lengths.len() as u32;
        self.lengths.push(self.lengths[first as usize] + self.lengths[second as usize]);
        self.occurrences.push(0);
        let (mut read, mut kept) = (0, 0);
        while let Some(&action) = self.actions.get(read) {
            // The row ends in a gap, so every pair has a successor.
            if action == first && self.actions[read + 1] == second {
                let before = if kept == 0 { GAP } else { self.actions[kept - 1] };
                let after = self.actions[read + 2];
                for lost in [(before, first), (first, second), (second, after)] {
                    self.meetings.entry(lost).and_modify(|count| *count = count.saturating_sub(1));
                }
                for gained in [(before, merged), (merged, after)] {
                    *self.meetings.entry(gained).or_default() += 1;
                }
                self.occurrences[first as usize] -= 1;
                self.occurrences[second as usize] -= 1;
                self.occurrences[merged as usize] += 1;
                self.actions[kept] = merged;
                read += 2;
            } else {
                self.actions[kept] = action;
                read += 1;
            }
            kept += 1;
        }
        self.actions.truncate(kept);
    }
}
