//! What the network is given and what it answers, as rows of numbers. With these and the weights'
//! tensors another implementation can repeat its work, knowing nothing of the grammar.

use repair::GenerateRequest;
use serde::Serialize;

use crate::engine::{Beam, Choice, Decoding};
use crate::features::{DecoderInput, Word, column};
use crate::search::BeamSearch;
use crate::{Backend, CpuNetwork, Example, Search, SearchError, Vocabulary, Weights, Writer};

type Rows = Vec<Vec<u32>>;

/// A first round's search on the CPU.
#[derive(Debug, Serialize)]
pub struct SearchTrace {
    request: GenerateRequest,
    /// The best program, if any was finished.
    program: Option<String>,
    card: Rows,
    steps: Vec<StepTrace>,
}

#[derive(Debug, Serialize)]
struct StepTrace {
    beams: Rows,
    /// Each beam's row in the step before.
    parents: Vec<usize>,
    /// The row, column and log-probability of each choice that the search was offered.
    scores: Vec<(usize, usize, f32)>,
}

#[derive(Debug, Serialize)]
pub struct ExampleTrace {
    card: Rows,
    test_info: Rows,
    last_program: Vec<[u32; 2]>,
    steps: Rows,
    /// Where each step's right action is among its scores.
    columns: Vec<u32>,
}

impl SearchTrace {
    pub async fn record(
        weights: &Weights,
        card: card::Card,
        search: Search,
    ) -> Result<Self, SearchError> {
        let (writer, network) = (Writer::new(weights, &Backend::cpu()), CpuNetwork::new(weights));
        let request = GenerateRequest::new(card);
        let passage = weights.vocabulary().grammar.passage(&request.card);
        let prompt = weights.vocabulary().prompt(&passage, None);
        let mut steps = Vec::new();
        let recorder = Recorder { engine: network.start(&prompt), steps: &mut steps };
        let mut search = BeamSearch::new(writer.grammar(&passage), &[], search);
        search.run(recorder, &mut |_| {}).await?;
        let program = search.finished.into_iter().next().map(|best| best.code);
        Ok(Self { request, program, card: prompt.card.iter().map(word_row).collect(), steps })
    }
}

impl ExampleTrace {
    pub fn new(Example { prompt, steps, actions }: &Example, vocabulary: &Vocabulary) -> Self {
        Self {
            card: prompt.card.iter().map(word_row).collect(),
            test_info: prompt.test_info.iter().map(word_row).collect(),
            last_program: prompt.last_program.iter().map(|taken| [taken.id, taken.token]).collect(),
            steps: steps.iter().map(step_row).collect(),
            columns: actions.iter().map(|&it| column(it, vocabulary.action_count())).collect(),
        }
    }
}

struct Recorder<'a, D> {
    engine: D,
    steps: &'a mut Vec<StepTrace>,
}

impl<D: Decoding> Decoding for Recorder<'_, D> {
    async fn step(&mut self, beams: &[Beam], most: usize) -> Result<Vec<Vec<Choice>>, SearchError> {
        let choices = self.engine.step(beams, most).await?;
        let scores = choices.iter().enumerate().flat_map(|(row, choices)| {
            choices.iter().map(move |choice| (row, choice.column, choice.log_probability))
        });
        self.steps.push(StepTrace {
            beams: beams.iter().map(|beam| step_row(&beam.step)).collect(),
            parents: beams.iter().map(|beam| beam.parent).collect(),
            scores: scores.collect(),
        });
        Ok(choices)
    }
}

fn word_row(word: &Word) -> Vec<u32> {
    [&[word.id, word.role], &word.spelling[..]].concat()
}

fn step_row(step: &DecoderInput) -> Vec<u32> {
    let [parent, grandparent] = step.parents.map(|step| step as u32);
    let head = [step.previous.id, step.previous.token, step.depth, parent, grandparent];
    [&head[..], &step.definition, &step.path].concat()
}
