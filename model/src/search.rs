//! Beam search under the grammar.

use std::collections::HashSet;

use grammar::{Action, Frontier, Language, Passage, canonical};
use repair::{Candidate, GenerateRequest};

use crate::Writer;
use crate::engine::{Beam, Choice, Decoding, SearchError};

/// In Hearthbreaker's API, a program's score is its log-probability over its length to this power, as
/// in TreeGen. The card language's programs are short, and their score is their log-probability.
const LENGTH_POWER: f32 = 0.6;
/// Each beam offers this many more actions than could all be kept, as some will prove illegal.
const SPARE_CHOICES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    pub beam: usize,
    /// The search ends once this many finished programs outscore every unfinished one.
    pub wanted: usize,
    pub max_actions: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self { beam: 5, wanted: 1, max_actions: 240 }
    }
}

impl Search {
    pub const WIDEST_BEAM: usize = 32;

    /// A search that is wide enough to find `wanted` programs besides so many that were tried.
    pub fn wanting(wanted: usize, tried: usize) -> Self {
        let default = Self::default();
        let beam =
            wanted.saturating_mul(2).saturating_add(tried).clamp(default.beam, Self::WIDEST_BEAM);
        Self { beam, wanted, ..default }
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

impl Hypothesis {
    fn score(&self, language: Language) -> f32 {
        match language {
            Language::Hearthbreaker => {
                self.log_probability / (self.actions.len() as f32).powf(LENGTH_POWER)
            }
            Language::Cards => self.log_probability,
        }
    }
}

/// A finished program, and the actions that wrote it.
pub(crate) struct Found {
    pub candidate: Candidate,
    pub actions: Vec<Action>,
}

impl Writer {
    /// Programs that differ in more than form from each other and from those tried, best first.
    pub(crate) async fn drive(
        &self,
        mut decoding: impl Decoding,
        request: &GenerateRequest,
        passage: &Passage,
        search: Search,
        on_draft: &mut dyn FnMut(&str),
    ) -> Result<Vec<Found>, SearchError> {
        let (grammar, language) = (&self.vocabulary.grammar, self.vocabulary.grammar.language());
        let source = |h: &Hypothesis| grammar.source(&h.actions, passage);
        let mut seen: HashSet<String> = request.tried.iter().map(|code| canonical(code)).collect();

        let frontier = Frontier::checked(grammar);
        let mut beam =
            vec![Hypothesis { actions: Vec::new(), frontier, log_probability: 0.0, parent: 0 }];
        let mut finished: Vec<Found> = Vec::new();
        for _ in 0..search.max_actions {
            let question = |h: &Hypothesis| {
                self.beam(h.parent, h.actions.last().copied(), &h.frontier, passage)
            };
            let questions: Vec<Beam> = beam.iter().filter_map(question).collect();
            let choices = decoding.step(&questions, search.beam + SPARE_CHOICES).await?;

            let mut next = Vec::new();
            for hypothesis in self.extensions(&beam, &choices, passage) {
                if !hypothesis.frontier.is_complete() {
                    next.push(hypothesis);
                } else if let code = source(&hypothesis)
                    && seen.insert(canonical(&code))
                {
                    let score = hypothesis.score(language);
                    let odds = match request.feedback {
                        None => self.odds_at(hypothesis.log_probability),
                        Some(_) => self.odds(&request.card, &code),
                    };
                    let candidate = Candidate { code, score, odds };
                    finished.push(Found { candidate, actions: hypothesis.actions });
                }
                if next.len() >= search.beam {
                    break;
                }
            }
            beam = next;
            finished.sort_by(|a, b| b.candidate.score.total_cmp(&a.candidate.score));

            let Some(best) = beam.first() else { break };
            let ahead = finished
                .iter()
                .filter(|found| found.candidate.score >= best.score(language))
                .count();
            if ahead >= search.wanted {
                break;
            }
            on_draft(&source(best));
        }
        Ok(finished)
    }

    /// What an engine is asked of an unfinished program.
    pub(crate) fn beam(
        &self,
        parent: usize,
        previous: Option<Action>,
        frontier: &Frontier,
        passage: &Passage,
    ) -> Option<Beam> {
        let step = self.vocabulary.step(previous, &frontier.place()?, passage);
        Some(Beam { parent, step, allowed: self.allowed(frontier, passage) })
    }

    pub(crate) fn action(&self, column: usize) -> Option<Action> {
        Some(match column.checked_sub(self.vocabulary.action_count()) {
            Some(token) => Action::Copy(u16::try_from(token).ok()?),
            None => Action::Apply(column as u32),
        })
    }

    /// The columns that may come next, as in [`Beam::allowed`].
    fn allowed(&self, frontier: &Frontier, passage: &Passage) -> Vec<u32> {
        let first_token = self.vocabulary.action_count();
        let candidates = frontier.candidates(&self.vocabulary.grammar, passage);
        let mut bits = candidates.into_bits(first_token, first_token + passage.tokens.len());
        // A card may always name itself.
        for (action, _) in self.withheld.iter().filter(|(_, name)| *name != passage.class_name) {
            bits[*action as usize / 32] &= !(1 << (action % 32));
        }
        bits
    }

    /// The legal next steps of the beam among these choices, likeliest first.
    fn extensions<'a>(
        &'a self,
        beam: &'a [Hypothesis],
        choices: &[Vec<Choice>],
        passage: &'a Passage,
    ) -> impl Iterator<Item = Hypothesis> + 'a {
        let mut cells = Vec::new();
        for (parent, (hypothesis, choices)) in beam.iter().zip(choices).enumerate() {
            let cell =
                |c: &Choice| (hypothesis.log_probability + c.log_probability, parent, c.column);
            cells.extend(choices.iter().map(cell));
        }
        cells.sort_by(|a, b| b.0.total_cmp(&a.0));
        cells.into_iter().filter_map(move |(log_probability, parent, column)| {
            let action = self.action(column)?;
            let frontier =
                beam[parent].frontier.after(action, &self.vocabulary.grammar, passage)?;
            let actions = [&beam[parent].actions[..], &[action]].concat();
            Some(Hypothesis { actions, frontier, log_probability, parent })
        })
    }
}
