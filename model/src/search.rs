//! Beam search under the grammar.

use std::collections::HashSet;

use grammar::{Action, Frontier, Language, Passage, canonical};

use crate::engine::{Beam, Choice, Decoding, SearchError};
use crate::features::Vocabulary;

/// In Hearthbreaker's API, a program's score is its log-probability over its length to this power, as
/// in TreeGen. The card language's programs are short, and their score is their log-probability.
const LENGTH_POWER: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    pub beam: usize,
    /// The search ends once this many finished programs outscore every unfinished one.
    pub wanted: usize,
    pub max_actions: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self { beam: 5, wanted: 1, max_actions: Self::LONGEST }
    }
}

impl Search {
    pub const WIDEST_BEAM: usize = 32;
    pub(crate) const LONGEST: usize = 240;
    /// Each beam offers this many more actions than could all be kept, as some will prove illegal.
    pub(crate) const SPARE_CHOICES: usize = 8;

    /// A search that is wide enough to find `wanted` programs besides so many that were tried.
    pub fn wanting(wanted: usize, tried: usize) -> Self {
        let default = Self::default();
        let beam =
            wanted.saturating_mul(2).saturating_add(tried).clamp(default.beam, Self::WIDEST_BEAM);
        Self { beam, wanted, ..default }
    }

    /// How many of its likeliest actions each beam offers.
    pub(crate) fn choices(self) -> usize {
        self.beam + Self::SPARE_CHOICES
    }
}

/// The grammar as it applies to one card.
#[derive(Clone, Copy)]
pub(crate) struct CardGrammar<'a> {
    pub vocabulary: &'a Vocabulary,
    /// Actions that name a card which the tester lacks, each with that name.
    pub withheld: &'a [(u32, String)],
    pub passage: &'a Passage,
}

impl CardGrammar<'_> {
    /// What an engine is asked of an unfinished program.
    pub fn beam(self, parent: usize, last: Option<Action>, frontier: &Frontier) -> Option<Beam> {
        let step = self.vocabulary.step(last, &frontier.place()?, self.passage);
        Some(Beam { parent, step, allowed: self.allowed(frontier) })
    }

    /// The columns that may come next, as in [`Beam::allowed`].
    fn allowed(self, frontier: &Frontier) -> Vec<u32> {
        let Self { vocabulary, withheld, passage } = self;
        let first_token = vocabulary.action_count();
        let candidates = frontier.candidates(&vocabulary.grammar, passage);
        let mut bits = candidates.into_bits(first_token, first_token + passage.tokens.len());
        // A card may always name itself.
        for (action, _) in withheld.iter().filter(|(_, name)| *name != passage.class_name) {
            bits[*action as usize / 32] &= !(1 << (action % 32));
        }
        bits
    }
}

#[derive(Clone)]
struct Hypothesis {
    actions: Vec<Action>,
    frontier: Frontier,
    log_probability: f32,
    /// Its parent's place in the last step's beam.
    parent: usize,
}

/// One of the beam's programs with one more action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extension {
    /// Its place in the beam.
    pub parent: usize,
    pub column: usize,
    /// Of the whole program.
    pub log_probability: f32,
}

/// A program, and the actions that wrote it.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub code: String,
    pub score: f32,
    pub log_probability: f32,
    pub actions: Vec<Action>,
}

/// A search in progress, for programs that differ in more than form from each other and from those
/// tried.
#[derive(Clone)]
pub(crate) struct BeamSearch<'a> {
    pub grammar: CardGrammar<'a>,
    pub size: Search,
    /// The steps taken so far.
    pub steps: usize,
    /// Best first.
    pub finished: Vec<Found>,
    /// Likewise.
    beam: Vec<Hypothesis>,
    seen: HashSet<String>,
}

impl<'a> BeamSearch<'a> {
    pub fn new(grammar: CardGrammar<'a>, tried: &[String], size: Search) -> Self {
        let frontier = Frontier::checked(&grammar.vocabulary.grammar);
        let start = Hypothesis { actions: Vec::new(), frontier, log_probability: 0.0, parent: 0 };
        let size = Search { beam: size.beam.clamp(1, Search::WIDEST_BEAM), ..size };
        let seen = tried.iter().map(|code| canonical(code)).collect();
        Self { grammar, size, steps: 0, finished: Vec::new(), beam: vec![start], seen }
    }

    /// Takes it to its end. `on_draft` receives the best unfinished program as it grows.
    pub async fn run(
        &mut self,
        mut decoding: impl Decoding,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<(), SearchError> {
        while !self.is_over() {
            self.choose(&decoding.step(&self.questions(), self.size.choices()).await?);
            self.draft().inspect(|code| on_draft(code));
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        let Some(best) = self.beam.first() else { return true };
        let ahead = self.finished.iter().filter(|found| found.score >= self.score(best)).count();
        self.steps >= self.size.max_actions || (self.steps > 0 && ahead >= self.size.wanted)
    }

    /// How many programs are unfinished.
    pub fn width(&self) -> usize {
        self.beam.len()
    }

    /// Its programs so far, finished or not, best first.
    pub fn programs(&self) -> Vec<Found> {
        let unfinished = self.beam.iter().map(|hypothesis| self.found(hypothesis));
        let mut programs: Vec<_> = self.finished.iter().cloned().chain(unfinished).collect();
        programs.sort_by(|a, b| b.score.total_cmp(&a.score));
        programs
    }

    /// The best unfinished program, while the search goes on.
    pub fn draft(&self) -> Option<String> {
        self.beam.first().filter(|_| !self.is_over()).map(|best| self.source(best))
    }

    pub fn questions(&self) -> Vec<Beam> {
        let question =
            |h: &Hypothesis| self.grammar.beam(h.parent, h.actions.last().copied(), &h.frontier);
        self.beam.iter().filter_map(question).collect()
    }

    /// Takes a step with the likeliest of these answers to [`Self::questions`] that are legal.
    /// `gpu/wgsl/advance.wgsl` does the same.
    pub fn choose(&mut self, choices: &[Vec<Choice>]) {
        let mut extensions = Vec::new();
        for (parent, (hypothesis, choices)) in self.beam.iter().zip(choices).enumerate() {
            extensions.extend(choices.iter().map(|choice| Extension {
                parent,
                column: choice.column,
                log_probability: hypothesis.log_probability + choice.log_probability,
            }));
        }
        extensions.sort_by(|a, b| b.log_probability.total_cmp(&a.log_probability));
        self.advance(&extensions);
    }

    /// Takes a step with these extensions, in order, until the beam is full. Returns how many it
    /// took, as it passes over those that are illegal.
    pub fn advance(&mut self, extensions: &[Extension]) -> usize {
        let (mut next, mut taken) = (Vec::new(), 0);
        for &extension in extensions {
            let Some(hypothesis) = self.extended(extension) else { continue };
            taken += 1;
            if hypothesis.frontier.is_complete() {
                self.finish(&hypothesis);
            } else {
                next.push(hypothesis);
            }
            if next.len() >= self.size.beam {
                break;
            }
        }
        self.beam = next;
        self.steps += 1;
        taken
    }

    fn extended(&self, extension: Extension) -> Option<Hypothesis> {
        let Extension { parent, column, log_probability } = extension;
        let CardGrammar { vocabulary, passage, .. } = self.grammar;
        let (from, action) = (self.beam.get(parent)?, vocabulary.action(column)?);
        let frontier = from.frontier.after(action, &vocabulary.grammar, passage)?;
        let actions = [&from.actions[..], &[action]].concat();
        Some(Hypothesis { actions, frontier, log_probability, parent })
    }

    fn finish(&mut self, hypothesis: &Hypothesis) {
        let found = self.found(hypothesis);
        if self.seen.insert(canonical(&found.code)) {
            let place = self.finished.partition_point(|other| other.score >= found.score);
            self.finished.insert(place, found);
        }
    }

    fn found(&self, hypothesis: &Hypothesis) -> Found {
        let (code, score) = (self.source(hypothesis), self.score(hypothesis));
        let Hypothesis { log_probability, actions, .. } = hypothesis;
        Found { code, score, log_probability: *log_probability, actions: actions.clone() }
    }

    fn source(&self, hypothesis: &Hypothesis) -> String {
        self.grammar.vocabulary.grammar.source(&hypothesis.actions, self.grammar.passage)
    }

    fn score(&self, hypothesis: &Hypothesis) -> f32 {
        match self.grammar.vocabulary.grammar.language() {
            Language::Hearthbreaker => {
                hypothesis.log_probability / (hypothesis.actions.len() as f32).powf(LENGTH_POWER)
            }
            Language::Cards => hypothesis.log_probability,
        }
    }
}
