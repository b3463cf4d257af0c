//! Abilities as rules and copies: which of the text's tokens each number, label and name is.

use std::cmp::Reverse;

use rules::{Head, Kind, Parameter, Term, Word};

use crate::passage::{Passage, Role, split_words};
use crate::rule::{Rule, TermRule};
use crate::vocabulary::{Action, Grammar, GrammarError};

/// Words such as "a" and "twice" mean numbers up to this, so an equal number elsewhere in the text
/// need not be their source.
const MOST_IMPLIED: i64 = 2;
/// The most tokens in a name: four words, and the marks inside them.
const LONGEST_NAME: u16 = 9;

enum RuleOrCopy {
    Rule(Rule),
    Copy(u16),
}

/// A number or a label, which is copied if the text has it.
struct Value {
    /// Its place among the steps.
    at: usize,
    written: String,
    is_implied: bool,
    is_count: bool,
    /// What stands before and after it in its word's English.
    neighbours: [String; 2],
}

struct Aligner<'a> {
    passage: &'a Passage,
    steps: Vec<RuleOrCopy>,
    values: Vec<Value>,
    /// For each token, whether something has been copied from it.
    used: Vec<bool>,
}

pub(super) fn steps(
    grammar: &Grammar,
    abilities: &[Term],
    passage: &Passage,
) -> Result<Vec<Action>, GrammarError> {
    let used = vec![false; passage.tokens.len()];
    let mut aligner = Aligner { passage, steps: Vec::new(), values: Vec::new(), used };
    for ability in abilities {
        aligner.visit(ability, None)?;
    }
    aligner.steps.push(RuleOrCopy::Rule(Rule::End));
    aligner.copy_values();
    let action = |step| match step {
        RuleOrCopy::Copy(index) => Ok(Action::Copy(index)),
        RuleOrCopy::Rule(rule) => (grammar.rule_id(&rule).map(Action::Apply))
            .ok_or_else(|| GrammarError::MissingRule(format!("{rule:?}"))),
    };
    aligner.steps.into_iter().map(action).collect()
}

impl Aligner<'_> {
    /// Says whether the term was written, as an optional name may not be.
    fn visit(
        &mut self,
        term: &Term,
        place: Option<(&Word, &Parameter)>,
    ) -> Result<bool, GrammarError> {
        match (&term.head, place) {
            (Head::Word(word), _) => {
                if matches!(word.kind, Kind::Tribe | Kind::School | Kind::Filter) {
                    self.may_copy(word.name.to_owned(), false, None);
                }
                self.push(TermRule::Word(word.name.to_owned()));
                let mut last = None;
                for (parameter, argument) in term.bound() {
                    if self.visit(argument, Some((word, parameter)))? {
                        last = word.parameters.iter().position(|known| known == parameter);
                    }
                }
                if word.next_parameter(last, |_| true).is_some() {
                    self.steps.push(RuleOrCopy::Rule(Rule::End));
                }
            }
            (&Head::Number(number), _) => {
                self.may_copy(number.to_string(), number <= MOST_IMPLIED, place);
                self.push(TermRule::Number(number));
            }
            (Head::Text(name), Some((_, Parameter { kind: Kind::BuiltIn, .. }))) => {
                self.push(TermRule::BuiltIn(name.to_string()));
            }
            (Head::Text(text), Some((_, parameter))) => {
                let Some((first, last)) = self.find(text, parameter.kind) else {
                    let is_needed = parameter.is_required();
                    return (!is_needed)
                        .then_some(false)
                        .ok_or_else(|| GrammarError::NotInText(text.to_string()));
                };
                self.used[usize::from(first)..=usize::from(last)].fill(true);
                self.push(TermRule::Span);
                self.steps.extend([first, last].map(RuleOrCopy::Copy));
            }
            _ => return Err(GrammarError::Unreadable),
        }
        Ok(true)
    }

    fn push(&mut self, rule: TermRule) {
        self.steps.push(RuleOrCopy::Rule(Rule::Term(rule)));
    }

    fn may_copy(&mut self, written: String, is_implied: bool, place: Option<(&Word, &Parameter)>) {
        // A hole is `{name}` or `{name:form}`, and may be inside square brackets.
        let around = place.and_then(|(word, parameter)| {
            let (before, hole) = word.english.split_once(&format!("{{{}", parameter.name))?;
            Some((before, hole.split_once('}')?.1))
        });
        let (before, after) = around.unwrap_or_default();
        let (before, after) = (before.trim_end_matches('['), after.trim_start_matches([' ', ']']));
        let neighbours = [
            split_words(before).pop().map(|span| &before[span]),
            split_words(after).into_iter().next().map(|span| &after[span]),
        ];
        self.values.push(Value {
            at: self.steps.len(),
            written,
            is_implied,
            is_count: place
                .is_some_and(|(_, parameter)| matches!(parameter.name, "count" | "times")),
            neighbours: neighbours.map(|word| word.unwrap_or_default().to_lowercase()),
        });
    }

    /// The first and last token of some words or a name: preferably unused ones, then ones that
    /// follow stats, then the first.
    fn find(&self, text: &str, kind: Kind) -> Option<(u16, u16)> {
        let passage = self.passage;
        let text = text.trim_end_matches(['.', ' ']);
        let (count, length) = (u16::try_from(passage.tokens.len()).ok()?, split_words(text).len());
        let more = u16::try_from(length).ok()?.checked_sub(1)?;
        let is_name = kind == Kind::Name;
        let matches = |&(first, last): &(u16, u16)| {
            let is_same = |words: &str| words.eq_ignore_ascii_case(text);
            let stands = passage.words(first, last).is_some_and(is_same);
            match is_name {
                true => passage.name(first, last).is_some_and(|name| stands || is_same(&name)),
                false => stands,
            }
        };
        let follows_stats = |first: usize| first > 2 && passage.tokens[first - 2].word == "/";
        (1..count.saturating_sub(more))
            .map(|first| (first, first + more))
            .filter(|_| !is_name || more < LONGEST_NAME)
            .filter(matches)
            .min_by_key(|&(first, _)| {
                (self.used[usize::from(first)], is_name && !follows_stats(first.into()))
            })
    }

    /// Each value takes a token of its own: first those whose neighbours fit their word's English,
    /// and among equals from left to right. Those left over share one.
    fn copy_values(&mut self) {
        let tokens = &self.passage.tokens;
        let mut pairs = Vec::new();
        for (order, value) in self.values.iter().enumerate() {
            for (index, token) in (0..=u16::MAX).zip(tokens) {
                if token.value.as_ref().is_some_and(|node| node.word == value.written) {
                    pairs.push((Reverse(self.fit(value, index.into())), order, index));
                }
            }
        }
        pairs.sort();
        for may_share in [false, true] {
            for &(Reverse(fit), order, index) in &pairs {
                let value = &self.values[order];
                let is_free = match self.used[usize::from(index)] {
                    true => may_share && (!value.is_implied || (fit > 0 && !value.is_count)),
                    false => true,
                };
                if is_free && matches!(self.steps[value.at], RuleOrCopy::Rule(_)) {
                    self.steps[value.at] = RuleOrCopy::Copy(index);
                    self.used[usize::from(index)] = true;
                }
            }
        }
    }

    fn fit(&self, value: &Value, index: usize) -> i32 {
        let tokens = &self.passage.tokens;
        let word = |at: usize| tokens.get(at).map_or("", |token| &token.word);
        let beside = [word(index - 1), word(index + 1)];
        let agreeing =
            beside.iter().zip(&value.neighbours).filter(|(a, b)| !a.is_empty() && *a == b);
        let is_spelled = tokens[index].role == Role::Number
            && self.passage.written(&tokens[index]).starts_with(char::is_alphabetic);
        let is_stat = beside.contains(&"/") || beside[0] == "+";
        agreeing.count() as i32
            + i32::from(value.is_count) * (i32::from(is_spelled) - i32::from(is_stat))
    }
}
