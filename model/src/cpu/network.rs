//! A network that is ready to run on the CPU, and its passes over whole programs.

use std::sync::Arc;

use matrix::Value;

use super::decoding::CpuDecoding;
use super::pass::{Arithmetic, Noise, Parameters, Pass, Workspace};
use super::rows::Rows;
use super::session::Session;
use crate::description::Sequence;
use crate::features::{Prompt, column};
use crate::{Example, Weights};

/// How far a program's score from the integer kernels may be from the one in floats.
pub const QUANTISED_TOLERANCE: f32 = 2e-3;

#[derive(Clone, Debug)]
pub struct CpuNetwork {
    parameters: Arc<Parameters>,
    session: Arc<Session>,
}

impl CpuNetwork {
    /// Shares the weights' values; it does not copy them.
    pub fn new(weights: &Weights) -> Self {
        Self { parameters: Arc::new(Parameters::new(weights)), session: Arc::default() }
    }

    /// Begins a search. A first round always reads its card, so that timing one twice is fair.
    pub(crate) fn start(&self, prompt: &Prompt) -> CpuDecoding<'_> {
        let is_repair = !prompt.test_info.is_empty() || !prompt.last_program.is_empty();
        let pass = self.session.begin(&self.parameters, prompt, is_repair);
        CpuDecoding::new(&self.parameters.description, &self.session, pass)
    }

    /// Of an example's actions, with the arithmetic of the search.
    pub(crate) fn log_probability(&self, example: &Example) -> f32 {
        let mut pass = self.session.begin(&self.parameters, &example.prompt, true);
        let (loss, ..) = self.follow(&mut pass, std::slice::from_ref(example));
        self.session.end(&mut pass);
        -loss
    }

    /// The summed negative log-probability of the examples' actions, always in floats.
    pub fn loss(&self, examples: &[Example]) -> f32 {
        let mut pass = self.read(examples, Noise::default(), Workspace::default());
        self.follow(&mut pass, examples).0
    }

    /// The loss. Its gradient is added to `gradient`, which is laid out as [`Weights::values`].
    pub fn learn(
        &self,
        examples: &[Example],
        noise: Noise,
        workspace: &mut Workspace,
        gradient: &mut [f32],
    ) -> f32 {
        let mut pass = self.read(examples, noise, std::mem::take(workspace));
        let (loss, scores, columns) = self.follow(&mut pass, examples);
        pass.tape().backward(scores, &columns, gradient);
        // Whoever changes the values next would else have to copy them.
        pass.tape().restart(Arc::default());
        *workspace = pass.workspace;
        loss
    }

    fn read(&self, examples: &[Example], noise: Noise, workspace: Workspace) -> Pass<'_> {
        let prompts: Vec<_> = examples.iter().map(|example| &example.prompt).collect();
        let mut pass = Pass::new(&self.parameters, workspace, Arithmetic::Exact(noise));
        pass.run(Sequence::Card, &Rows::of_texts(prompts.iter().map(|prompt| &prompt.card[..])));
        pass.read_feedback(&prompts);
        pass
    }

    /// The loss, every step's scores, and the column of each step's action.
    fn follow(&self, pass: &mut Pass, examples: &[Example]) -> (f32, Value, Vec<u32>) {
        let scores = pass.score(&Rows::of_programs(examples.iter().map(|it| &it.steps[..])));
        let first_copy = self.parameters.description.actions.height;
        let actions = examples.iter().flat_map(|example| &example.actions);
        let columns: Vec<u32> = actions.map(|&action| column(action, first_copy)).collect();
        let table = pass.tape().get(scores);
        let chosen = |(row, &column): (usize, &u32)| table.row(row)[column as usize];
        (-columns.iter().enumerate().map(chosen).sum::<f32>(), scores, columns)
    }
}
