//! Cards, test info and actions as the numbers that the network embeds.

use std::ops::Range;

use card::Card;
use grammar::{Action, Frontier, Grammar, GrammarError, Node, Passage, Place, Role};
use repair::Feedback;
use report::Failure;
use serde::{Deserialize, Serialize};

use crate::Config;
use crate::feedback::{self, Entry, Part};
use crate::words::{UNKNOWN_WORD, Words};

/// The characters of a word that the gate sees.
pub(crate) const SPELLING: usize = 10;
pub(crate) const CHARACTERS: usize = 128;
/// The labels of an action's definition, and of a tree path.
pub(crate) const DEFINITION: usize = 6;
pub(crate) const PATH: usize = 10;
pub(crate) const ROLES: usize = 16;
pub(crate) const DEPTHS: usize = 16;
/// Test info shares this many embeddings by hash, as its words are not known before training.
pub(crate) const TEST_BUCKETS: usize = 512;
pub(crate) const SIBLINGS: usize = 8;
/// Where each kind of label begins. Label 0 is padding.
pub(crate) const ROLE_LABELS: usize = 1;
pub(crate) const SIBLING_LABELS: usize = ROLE_LABELS + ROLES;
pub(crate) const SYMBOL_LABELS: usize = SIBLING_LABELS + SIBLINGS;
pub(crate) const RULE_LABELS: usize = SYMBOL_LABELS + Place::SYMBOLS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Word {
    pub id: u32,
    /// A [`Role`] in a card; in test info, which part the word is from.
    pub role: u32,
    pub spelling: [u32; SPELLING],
}

/// An action that has been taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taken {
    pub id: u32,
    /// The card's token that it copied, or 0.
    pub token: u32,
}

/// All that the network is told before it chooses one action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DecoderInput {
    pub previous: Taken,
    pub definition: [u32; DEFINITION],
    pub depth: u32,
    pub parents: [usize; 2],
    pub path: [u32; PATH],
}

/// What the encoders read. The test info and the last program are empty in the first round.
#[derive(Clone, Debug)]
pub(crate) struct Prompt {
    pub card: Vec<Word>,
    pub test_info: Vec<Word>,
    pub last_program: Vec<Taken>,
}

impl Prompt {
    /// Leaves out what a network of these sizes has no encoder for.
    pub fn limit_to(&mut self, config: &Config) {
        self.test_info.retain(|_| config.test_blocks > 0);
        self.last_program.retain(|_| config.code_blocks > 0);
    }
}

/// A prompt and the actions that answer it.
#[derive(Clone, Debug)]
pub struct Example {
    pub(crate) prompt: Prompt,
    pub(crate) steps: Vec<DecoderInput>,
    pub(crate) actions: Vec<Action>,
}

impl Example {
    pub fn action_count(&self) -> usize {
        self.actions.len()
    }

    /// Without the feedback that a network of these sizes has no encoder for.
    pub fn limited_to(mut self, config: &Config) -> Self {
        self.prompt.limit_to(config);
        self
    }

    /// Makes the card's words unknown where `forget` says so, which leaves only their spelling.
    pub fn forget_words(&mut self, mut forget: impl FnMut() -> bool) {
        let is_text = |role| is_plain(role) || role == Role::Mention as u32;
        for word in self.prompt.card.iter_mut().filter(|word| is_text(word.role) && forget()) {
            word.id = UNKNOWN_WORD;
        }
    }

    /// Hides the card's words altogether where `hide` says so.
    pub fn hide_words(&mut self, mut hide: impl FnMut() -> bool) {
        for word in self.prompt.card.iter_mut().filter(|w| is_plain(w.role) && hide()) {
            (word.id, word.spelling) = (UNKNOWN_WORD, [0; SPELLING]);
        }
    }
}

/// The actions that a model can write and the words that it knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary {
    pub grammar: Grammar,
    #[serde(flatten)]
    pub(crate) words: Words,
    /// Whether a repair reads the move, every difference and the marks on the last program, and
    /// may copy an expected number. Weights of version 2 never learned to.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) reads_details: bool,
}

impl Vocabulary {
    /// Pass training data only.
    pub fn learn(examples: &[(Card, Node)]) -> Result<Self, GrammarError> {
        Ok(Self::new(Grammar::learn(examples)?, examples.iter().map(|(card, _)| card), 1))
    }

    /// With the words that these cards use at least `least` times.
    pub fn new<'a>(grammar: Grammar, cards: impl Iterator<Item = &'a Card>, least: usize) -> Self {
        let tokens = cards.flat_map(|card| grammar.passage(card).tokens);
        let numbers = feedback::number_words().flat_map(|word| std::iter::repeat_n(word, least));
        let words = Words::learn(tokens.map(|token| token.word).chain(numbers), least);
        Self { grammar, words, reads_details: true }
    }

    /// The card's tokens, and in a repair the numbers that its test adds to them.
    pub fn passage(&self, card: &Card, feedback: Option<&Feedback>) -> Passage {
        let mut passage = self.grammar.passage(card);
        if let Some(feedback) = feedback.filter(|_| self.reads_details) {
            feedback::add_numbers(&mut passage, feedback, &self.grammar);
        }
        passage
    }

    /// The lesson "given this card and this feedback, write this program".
    pub fn example(
        &self,
        card: &Card,
        feedback: Option<&Feedback>,
        program: &Node,
    ) -> Result<Example, GrammarError> {
        let passage = self.passage(card, feedback);
        self.example_of(&passage, feedback, self.grammar.encode(program, &passage)?)
    }

    /// The same, for a program of the grammar's own language.
    pub fn example_from_source(
        &self,
        card: &Card,
        feedback: Option<&Feedback>,
        source: &str,
    ) -> Result<Example, GrammarError> {
        let passage = self.passage(card, feedback);
        self.example_of(&passage, feedback, self.grammar.actions(source, &passage)?)
    }

    /// The same, for a program that is already actions.
    pub fn example_of(
        &self,
        passage: &Passage,
        feedback: Option<&Feedback>,
        actions: Vec<Action>,
    ) -> Result<Example, GrammarError> {
        let mut steps = Vec::with_capacity(actions.len());
        let mut frontier = Frontier::new(&self.grammar);
        let mut previous = None;
        for &action in &actions {
            let illegal = || GrammarError::MissingRule(format!("{action:?} at its place"));
            steps.push(self.step(previous, &frontier.place().ok_or_else(illegal)?, passage));
            frontier = frontier.after(action, &self.grammar, passage).ok_or_else(illegal)?;
            previous = Some(action);
        }
        Ok(Example { prompt: self.prompt(passage, feedback), steps, actions })
    }

    pub(crate) fn word_count(&self) -> usize {
        self.words.count()
    }

    /// The grammar's actions, then "start" and "copy".
    pub(crate) fn action_count(&self) -> usize {
        self.grammar.action_count() + 2
    }

    /// The action at a place among the scores.
    pub(crate) fn action(&self, column: usize) -> Option<Action> {
        Some(match column.checked_sub(self.action_count()) {
            Some(token) => Action::Copy(u16::try_from(token).ok()?),
            None => Action::Apply(column as u32),
        })
    }

    pub(crate) fn label_count(&self) -> usize {
        rule_label(self.grammar.rule_count() as u32) as usize
    }

    pub(crate) fn prompt(&self, passage: &Passage, feedback: Option<&Feedback>) -> Prompt {
        let card = passage.tokens.iter().map(|token| Word {
            id: self.words.id(&token.word, self.grammar.language()),
            role: token.role as u32,
            spelling: spelling(&token.word),
        });
        let Some(feedback) = feedback else {
            return Prompt { card: card.collect(), test_info: vec![], last_program: vec![] };
        };
        let start = self.taken(None);
        let taken = |entry| match entry {
            Entry::Start | Entry::Blamed => start,
            // No program copies the card's type, so this stands for nothing else.
            Entry::Confirmed => self.taken(Some(Action::Copy(0))),
            Entry::Action(action) => self.taken(Some(action)),
        };
        Prompt {
            card: card.collect(),
            test_info: self.test_info(&feedback.failure, passage),
            last_program: self.last_program(feedback, passage).into_iter().map(taken).collect(),
        }
    }

    pub(crate) fn last_program(&self, feedback: &Feedback, passage: &Passage) -> Vec<Entry> {
        feedback::last_program(feedback, (&self.grammar, passage), self.reads_details)
    }

    /// A word's role is its part, and whether the card has it too: the only way to tell the card's
    /// own numbers.
    fn test_info(&self, failure: &Failure, card: &Passage) -> Vec<Word> {
        let parts = 1 + if self.reads_details { Part::Other } else { Part::Fragment } as u32;
        let is_on_card = |text: &str| {
            let mut tokens = card.tokens.iter().filter(|token| !token.span.is_empty());
            tokens.any(|t| t.word == text || t.value.as_ref().is_some_and(|it| it.word == text))
        };
        let word = |(text, part): (String, Part)| {
            let text = text.to_lowercase();
            // FNV-1a, spelled out because trained weights depend on it never changing.
            let fold = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
            let id = text.bytes().fold(2_166_136_261, fold) % TEST_BUCKETS as u32;
            let role = part as u32 + parts * u32::from(is_on_card(&text));
            Word { id, role, spelling: spelling(&text) }
        };
        feedback::words(failure, self.reads_details).into_iter().map(word).collect()
    }

    pub(crate) fn actions(&self, program: &str, passage: &Passage) -> Option<Vec<Action>> {
        self.grammar.actions(program, passage).ok()
    }

    /// `gpu/wgsl/advance.wgsl` does the same.
    pub(crate) fn step(
        &self,
        previous: Option<Action>,
        place: &Place,
        passage: &Passage,
    ) -> DecoderInput {
        let definition = match previous {
            None => [0; DEFINITION],
            Some(Action::Apply(id)) => padded(self.grammar.run(id).iter().map(|&r| rule_label(r))),
            Some(Action::Copy(index)) => {
                let token = passage.tokens.get(usize::from(index));
                padded(token.map(|token| ROLE_LABELS as u32 + token.role as u32))
            }
        };
        let siblings = SIBLING_LABELS + place.siblings.min(SIBLINGS - 1);
        let symbol = SYMBOL_LABELS + place.symbol;
        let ancestors = place.path.iter().map(|&rule| rule_label(rule));
        DecoderInput {
            previous: self.taken(previous),
            definition,
            depth: place.path.len().min(DEPTHS - 1) as u32,
            parents: place.parent_steps,
            path: padded([symbol as u32, siblings as u32].into_iter().chain(ancestors)),
        }
    }

    fn taken(&self, action: Option<Action>) -> Taken {
        let start = self.grammar.action_count() as u32;
        match action {
            None => Taken { id: start, token: 0 },
            Some(Action::Copy(index)) => Taken { id: start + 1, token: index.into() },
            Some(Action::Apply(id)) => Taken { id, token: 0 },
        }
    }
}

/// An action's place among the scores.
pub(crate) fn column(action: Action, first_copy: usize) -> u32 {
    match action {
        Action::Apply(id) => id,
        Action::Copy(token) => first_copy as u32 + u32::from(token),
    }
}

/// Equations 1 and 2: a row of sines and cosines for each position.
pub(crate) fn sinusoids(positions: Range<usize>, width: usize) -> Vec<f32> {
    let rate = |pair: usize| 10_000f32.powf(-((2 * pair) as f32) / width as f32);
    let rates: Vec<f32> = (0..width.div_ceil(2)).map(rate).collect();
    let row = |position: usize| {
        let pair = move |rate: &f32| <[f32; 2]>::from((position as f32 * rate).sin_cos());
        rates.iter().flat_map(pair).take(width)
    };
    positions.flat_map(row).collect()
}

fn is_plain(role: u32) -> bool {
    [Role::Word, Role::Capital, Role::Own].iter().any(|&plain| plain as u32 == role)
}

fn rule_label(rule: u32) -> u32 {
    RULE_LABELS as u32 + rule
}

fn padded<const N: usize>(ids: impl IntoIterator<Item = u32>) -> [u32; N] {
    let mut ids = ids.into_iter();
    std::array::from_fn(|_| ids.next().unwrap_or(0))
}

fn spelling(word: &str) -> [u32; SPELLING] {
    padded(word.chars().map(|c| u32::from(c).min(CHARACTERS as u32 - 1)))
}
