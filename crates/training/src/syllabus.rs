//! Where a run's lessons come from.

use card::Card;
use grammar::Form;
use model::{Example, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use sha2::{Digest, Sha256};

use crate::benchmark::Row;
use crate::mutate::{garbled, mutant};
use crate::{Augmenter, Corpus, Curriculum, Lesson, Pair, Plan, Recipe, TrainError};

/// Until the first harvest, one card in so many is kept back. The model then errs on those as it
/// will on cards that are really new.
const KEPT_BACK: usize = 5;
const REAL_KEPT_BACK: usize = 6;
/// How much of a card's text is garbled in a harvest. With all of it intact the model is seldom wrong.
const GARBLED: [f64; 4] = [0.0, 0.1, 0.2, 0.35];
/// The share of the card language's exercises that are first tested with no reference.
const BLIND_SHARE: f64 = 0.8;

/// What a run learns from, and is measured on.
pub enum Material<'a> {
    /// For programs in Hearthbreaker's API.
    Benchmark { train: &'a [Row], dev: &'a [Row] },
    /// For the `default` recipe.
    Cards(Box<Corpus>),
}

impl Material<'_> {
    /// Tells one run's cards from another's.
    pub(crate) fn digest(&self) -> Vec<u8> {
        let texts: Vec<[String; 2]> = match self {
            Self::Benchmark { train, .. } => {
                train.iter().map(|row| [row.card.text.clone(), row.program.clone()]).collect()
            }
            Self::Cards(corpus) => (corpus.real.iter().chain(&corpus.invented))
                .map(|pair| [pair.card.text.clone(), rules::print(&pair.abilities)])
                .collect(),
        };
        texts.iter().flatten().fold(Sha256::new(), Digest::chain_update).finalize().to_vec()
    }
}

/// Which cards lessons are made from.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Early,
    KeptBack,
    All,
}

/// A card on which to collect failures.
pub(crate) struct Exercise {
    pub card: Card,
    /// The card as the model sees it.
    pub shown: Card,
    pub right: String,
    pub mutant: Option<String>,
    /// Whether it is first tested as a visitor's card is, without a reference.
    pub is_blind: bool,
}

pub(crate) struct Syllabus {
    source: Source,
    /// Each with its program.
    dev: Vec<(Card, String)>,
    /// With those that have no usable program.
    dev_count: usize,
}

enum Source {
    Benchmark(Box<Benchmark>),
    Cards(Box<Cards>),
}

struct Benchmark {
    lessons: Vec<Lesson>,
    /// One for each [`Stage`], unless the recipe has no augmentation or the stage no cards.
    augmenters: [Option<Augmenter>; 3],
}

struct Cards {
    all: Curriculum,
    /// Without the cards that are kept back, if any are.
    early: Option<Curriculum>,
    kept_back: Vec<Pair>,
}

impl Syllabus {
    pub fn new(material: Material, plan: &Plan) -> Result<Self, TrainError> {
        match (material, plan.recipe) {
            (Material::Cards(corpus), Recipe::Default) => {
                let dev = corpus.dev.iter().map(|p| (p.card.clone(), p.source(&corpus.grammar)));
                let (dev, dev_count) = (dev.collect(), corpus.dev.len());
                Ok(Self {
                    source: Source::Cards(Cards::new(*corpus, plan)?.into()),
                    dev,
                    dev_count,
                })
            }
            (Material::Benchmark { train, dev }, _) => {
                let lessons = dev.iter().filter_map(Lesson::from_row);
                Ok(Self {
                    source: Source::Benchmark(Benchmark::new(train, plan.recipe)?.into()),
                    dev: lessons.map(|l| (l.card, grammar::print(&l.program))).collect(),
                    dev_count: dev.len(),
                })
            }
            (_, recipe) => Err(TrainError::WrongMaterial(recipe.name())),
        }
    }

    pub fn dev(&self) -> (&[(Card, String)], usize) {
        (&self.dev, self.dev_count)
    }

    /// The train split's own lessons in Hearthbreaker's API.
    pub fn lessons(&self) -> &[Lesson] {
        match &self.source {
            Source::Benchmark(benchmark) => &benchmark.lessons,
            Source::Cards(_) => &[],
        }
    }

    pub fn vocabulary(&self, seed: u64) -> Result<Vocabulary, TrainError> {
        match &self.source {
            Source::Benchmark(benchmark) => {
                let lessons = benchmark.lessons.iter().cloned().map(|l| (l.card, l.program));
                Ok(Vocabulary::learn(&lessons.collect::<Vec<_>>())?)
            }
            Source::Cards(cards) => cards.all.vocabulary(seed),
        }
    }

    pub fn example(
        &self,
        stage: Stage,
        vocabulary: &Vocabulary,
        rng: &mut Pcg32,
    ) -> Result<Example, TrainError> {
        match &self.source {
            Source::Benchmark(benchmark) => {
                let lesson = benchmark.draw(stage, rng);
                Ok(vocabulary.example(&lesson.card, None, &lesson.program)?)
            }
            Source::Cards(cards) => cards.at(stage).example(vocabulary, rng),
        }
    }

    pub fn exercise(&self, stage: Stage, rng: &mut Pcg32) -> Exercise {
        match &self.source {
            Source::Benchmark(benchmark) => benchmark.exercise(stage, rng),
            Source::Cards(cards) => cards.exercise(stage, rng),
        }
    }
}

impl Benchmark {
    fn new(rows: &[Row], recipe: Recipe) -> Result<Self, TrainError> {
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
        Ok(Self { lessons, augmenters })
    }

    fn draw(&self, stage: Stage, rng: &mut Pcg32) -> Lesson {
        // The shipped weights and saved checkpoints depend on this number's being drawn.
        rng.random::<u64>();
        match &self.augmenters[stage as usize] {
            Some(augmenter) => augmenter.draw(rng),
            None => self.lessons[rng.random_range(0..self.lessons.len())].clone(),
        }
    }

    fn exercise(&self, stage: Stage, rng: &mut Pcg32) -> Exercise {
        let (Lesson { card, program }, donor) = (self.draw(stage, rng), self.draw(Stage::All, rng));
        let share = GARBLED.choose(rng).copied().unwrap_or_default();
        let strings = program.descendants().filter(|node| node.form == Form::Str);
        let names: Vec<&str> = strings.map(|node| node.word.as_str()).collect();
        let shown = garbled(&card, &names, share, rng);
        let mutant = mutant(&program, &donor.program, rng).map(|tree| grammar::print(&tree));
        Exercise { card, shown, right: grammar::print(&program), mutant, is_blind: rng.random() }
    }
}

impl Cards {
    fn new(corpus: Corpus, plan: &Plan) -> Result<Self, TrainError> {
        let (mut early, mut kept_back) = (None, Vec::new());
        if plan.harvest_cards > 0 {
            let mut rest = corpus.clone();
            let mut places = 1..;
            let is_kept = |_: &mut Pair| places.next().is_some_and(|at| at % REAL_KEPT_BACK == 0);
            kept_back = rest.real.extract_if(.., is_kept).collect();
            early = Some(Curriculum::new(rest, plan.seed, plan.designs)?);
        }
        Ok(Self { all: Curriculum::new(corpus, plan.seed, plan.designs)?, early, kept_back })
    }

    fn at(&self, stage: Stage) -> &Curriculum {
        self.early.as_ref().filter(|_| matches!(stage, Stage::Early)).unwrap_or(&self.all)
    }

    fn exercise(&self, stage: Stage, rng: &mut Pcg32) -> Exercise {
        let kept = self.kept_back.choose(rng).filter(|_| matches!(stage, Stage::KeptBack));
        let (pair, share) = match kept.filter(|_| rng.random_bool(0.8)) {
            Some(pair) => (self.all.varied(pair.clone(), rng), 0.0),
            None => (self.all.draw(rng), GARBLED.choose(rng).copied().unwrap_or_default()),
        };
        let grammar = self.all.grammar();
        Exercise {
            shown: garbled(&pair.card, &pair.quoted(), share, rng),
            right: pair.source(grammar),
            mutant: self.all.mutant(&pair, rng).map(|mutant| mutant.source(grammar)),
            is_blind: rng.random_bool(BLIND_SHARE),
            card: pair.card,
        }
    }
}
