//! A program action by action, with all that the network made of each step. The CPU engine takes the
//! steps again after the search, so ordinary decoding pays nothing for this.

mod describe;

use grammar::{Action, Frontier, Outline, Passage};
use messages::inspection::{Choice, InspectRequest, Inspection, Subject, TreeNode, WrittenAction};
use repair::GenerateRequest;

use crate::engine::{self, Beam, Decoding, SearchError};
use crate::features::{Prompt, column};
use crate::search::{BeamSearch, Found};
use crate::{Search, Writer};

/// How many of a step's likeliest actions are listed.
const CHOICES: usize = 6;

#[derive(Debug, thiserror::Error)]
pub enum InspectError {
    #[error("the model finished no program")]
    Unfinished,
    #[error("the model cannot write this program")]
    Unwritable,
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl Writer {
    pub async fn inspect(&self, asked: &InspectRequest) -> Result<Inspection, InspectError> {
        let InspectRequest { request, subject } = asked;
        let grammar = &self.vocabulary.grammar;
        let passage = self.passage(request);
        let prompt = self.prompt(&passage, request);
        let (actions, score) = self.find(request, subject, &passage, &prompt).await?;

        let mut decoding = self.cpu.start(&prompt);
        let (mut frontier, mut outline) =
            (Frontier::checked(grammar), Outline::new(grammar, &passage));
        let mut steps = Vec::with_capacity(actions.len());
        for (index, &action) in actions.iter().enumerate() {
            let previous = actions[..index].last().copied();
            let beam = self.grammar(&passage).beam(0, previous, &frontier);
            let (beam, (node, wants)) =
                beam.zip(outline.wants()).ok_or(InspectError::Unwritable)?;
            let seen = decoding.watch(&beam);

            // The mask lets through a few actions that the frontier then refuses.
            let mut legal = beam.best(&seen.scores, seen.scores.len());
            let after = |column| frontier.after(self.vocabulary.action(column)?, grammar, &passage);
            legal.retain(|choice| after(choice.column).is_some());
            let ours = column(action, self.vocabulary.action_count()) as usize;
            let rank = legal.iter().position(|choice| choice.column == ours);
            let (rank, next) = rank.zip(after(ours)).ok_or(InspectError::Unwritable)?;

            let listed = legal.iter().enumerate().filter(|(at, _)| *at < CHOICES || *at == rank);
            let choice = |(_, &engine::Choice { column, log_probability })| {
                let words = describe::action(
                    &outline,
                    self.vocabulary.action(column)?,
                    &passage,
                    request.card.kind,
                )?;
                Some(Choice { action: column as u32, words, log_probability })
            };
            let choices = listed.map(choice).collect::<Option<_>>();
            let mut illegal = seen.scores.clone();
            legal.iter().for_each(|choice| illegal[choice.column] = f32::NEG_INFINITY);
            let copies = &seen.scores[self.vocabulary.action_count()..];
            steps.push(WrittenAction {
                node,
                wants: wants.to_owned(),
                choices: choices.ok_or(InspectError::Unwritable)?,
                taken: rank.min(CHOICES),
                legal: legal.len(),
                ruled_out: probability(&illegal),
                gate: probability(copies),
                pointer: normalised(copies),
                card_attention: seen.card,
                test_attention: mean(&seen.test_info),
                code_attention: mean(&seen.last_program),
                code: grammar.source(&actions[..=index], &passage),
            });
            frontier = next;
            outline.take(action).ok_or(InspectError::Unwritable)?;
        }

        let node = |node: &grammar::OutlineNode| {
            let grammar::OutlineNode { parent, statement, born, named, closed, .. } = *node;
            TreeNode {
                label: node.label(),
                parent,
                statement,
                born,
                named,
                closed,
                copied: node.copied(),
            }
        };
        let mut inspection = Inspection {
            card: describe::card(&request.card, &passage, &self.vocabulary),
            test_info: Vec::new(),
            last_program: Vec::new(),
            tree: outline.nodes().iter().map(node).collect(),
            steps,
            score,
        };
        if let Some(feedback) = &request.feedback {
            inspection.test_info = describe::test_info(feedback, &self.vocabulary);
            inspection.test_info.truncate(prompt.test_info.len());
            inspection.last_program = describe::program(feedback, &passage, &self.vocabulary);
            inspection.last_program.truncate(prompt.last_program.len());
        }
        Ok(inspection)
    }

    /// The subject's actions, and its score if the search finds it. A program's source does not
    /// say which actions wrote it, such as which of two equal numbers was copied.
    async fn find(
        &self,
        request: &GenerateRequest,
        subject: &Subject,
        passage: &Passage,
        prompt: &Prompt,
    ) -> Result<(Vec<Action>, Option<f32>), InspectError> {
        let search = async |size, columns| {
            let decoding = Forced { engine: self.cpu.start(prompt), columns };
            let mut search = BeamSearch::new(self.grammar(passage), &request.tried, size);
            search.run(decoding, &mut |_| {}).await.map(|()| search.finished)
        };
        let scored = |found: Found| (found.actions, Some(found.score));
        let usual = Search::wanting(request.wanted, request.tried.len());
        let program = match subject {
            Subject::Best(columns) => {
                let best = search(usual, columns).await?.into_iter().next();
                return best.map(scored).ok_or(InspectError::Unfinished);
            }
            Subject::Program(program) => program,
        };
        for size in [usual, Search::wanting(Search::WIDEST_BEAM / 4, request.tried.len())] {
            let mut found = search(size, &[]).await?.into_iter();
            if let Some(found) = found.find(|found| found.code == *program) {
                return Ok(scored(found));
            }
        }
        let actions = self.vocabulary.actions(program, passage);
        Ok((actions.ok_or(InspectError::Unwritable)?, None))
    }
}

/// An engine whose first steps have one choice each.
struct Forced<'a, D> {
    engine: D,
    columns: &'a [u32],
}

impl<D: Decoding> Decoding for Forced<'_, D> {
    async fn step(
        &mut self,
        beams: &[Beam],
        most: usize,
    ) -> Result<Vec<Vec<engine::Choice>>, SearchError> {
        let Some(&column) = self.columns.split_off_first() else {
            return self.engine.step(beams, most).await;
        };
        let only =
            |(word, bits): (u32, &u32)| bits & u32::from(word == column / 32) << (column % 32);
        let narrowed =
            |beam: &Beam| Beam { allowed: (0..).zip(&beam.allowed).map(only).collect(), ..*beam };
        self.engine.step(&beams.iter().map(narrowed).collect::<Vec<_>>(), most).await
    }
}

fn probability(log_probabilities: &[f32]) -> f32 {
    log_probabilities.iter().map(|score| score.exp()).sum::<f32>().min(1.0)
}

/// A softmax, as the probabilities themselves may all round to zero.
fn normalised(scores: &[f32]) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let weights = scores.iter().map(|score| (score - best).exp());
    let sum: f32 = weights.clone().sum();
    weights.map(|weight| weight / sum).collect()
}

fn mean(heads: &[Vec<f32>]) -> Vec<f32> {
    let of = |key| heads.iter().map(|head| head[key]).sum::<f32>() / heads.len() as f32;
    (0..heads.first().map_or(0, Vec::len)).map(of).collect()
}
