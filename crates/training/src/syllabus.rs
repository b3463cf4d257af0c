//! Where a run's lessons come from.

use card::Card;
use grammar::Grammar;
use model::Vocabulary;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::benchmark::Row;
use crate::{Augmenter, Designs, Lesson, Recipe, TrainError};

/// The share of lessons that are synthetic, where there are designs.
const SYNTHETIC_SHARE: f64 = 0.85;
/// Until the first harvest, one train card in so many is kept back. The model then errs on those as
/// it will on cards that are really new.
const KEPT_BACK: usize = 5;
/// For each design, the synthetic lessons that actions and words are learned from.
const GRAMMAR_SAMPLE: f64 = 0.15;
const WORD_SAMPLE: f64 = 2.0;
/// A synthetic word that is rarer than this is most likely a typo.
const LEAST_USES: usize = 5;

/// Which of the train split's cards lessons are made from.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Early,
    KeptBack,
    All,
}

pub(crate) struct Syllabus {
    pub lessons: Vec<Lesson>,
    /// One for each [`Stage`], unless the recipe has no augmentation or the stage no cards.
    augmenters: [Option<Augmenter>; 3],
    pub designs: Designs,
}

impl Syllabus {
    pub fn new(rows: &[Row], recipe: Recipe, designs: Designs) -> Result<Self, TrainError> {
        let lessons: Vec<Lesson> = rows.iter().filter_map(Lesson::from_row).collect();
        if lessons.is_empty() {
            return Err(TrainError::NoLessons);
        }
        let augmenter = |keep: fn(usize) -> bool| {
            let kept = lessons.iter().enumerate().filter(|(index, _)| keep(index % KEPT_BACK));
            let kept = kept.map(|(_, lesson)| lesson.clone());
            (recipe != Recipe::Paper).then(|| Augmenter::new(kept.collect()))?
        };
        let augmenters = [augmenter(|at| at != 0), augmenter(|at| at == 0), augmenter(|_| true)];
        Ok(Self { lessons, augmenters, designs })
    }

    pub fn draw(&self, stage: Stage, rng: &mut Pcg32) -> Lesson {
        let synthetic = rng.random_bool(SYNTHETIC_SHARE).then(|| self.designs.draw(rng));
        synthetic.flatten().unwrap_or_else(|| match &self.augmenters[stage as usize] {
            Some(augmenter) => augmenter.draw(rng),
            None => self.lessons[rng.random_range(0..self.lessons.len())].clone(),
        })
    }

    pub fn vocabulary(&self, seed: u64) -> Result<Vocabulary, TrainError> {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut sample = |share: f64| -> Vec<Lesson> {
            let count = (share * self.designs.count() as f64) as usize;
            (0..count).filter_map(|_| self.designs.draw(&mut rng)).collect()
        };
        let lessons = self.lessons.iter().cloned().chain(sample(GRAMMAR_SAMPLE));
        let grammar = Grammar::learn(&lessons.map(|l| (l.card, l.program)).collect::<Vec<_>>())?;

        let count = (WORD_SAMPLE * self.designs.count() as f64) as usize;
        let synthetic: Vec<Card> =
            (0..count).filter_map(|_| Some(self.designs.draw(&mut rng)?.card)).collect();
        // Every word of the train split is kept.
        let train = self.lessons.iter().flat_map(|lesson| [&lesson.card; LEAST_USES]);
        Ok(Vocabulary::new(grammar, train.chain(&synthetic), LEAST_USES))
    }
}
