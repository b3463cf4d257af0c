//! Where a run's lessons come from.

use card::Card;
use card::example::Example as Battle;
use grammar::Form;
use model::{Example, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use sha2::{Digest, Sha256};

use crate::benchmark::Row;
use crate::mutate::{garbled, mutant};
use crate::{Augmenter, Corpus, Curriculum, Lesson, Pair, Plan, Recipe, TrainError};

/// Until the first harvest, one card of the train split in so many is kept back. The model then errs
/// on those as it will on cards that are really new.
const KEPT_BACK: usize = 5;
/// The card language's cards are dealt into so many heaps, and so many of those are kept back until
/// each harvest.
const HEAPS: usize = 8;
const HEAPS_KEPT_BACK: [usize; 3] = [4, 2, 1];
/// Of a harvest's cards, the share that were kept back, if any were.
const KEPT_BACK_SHARE: f64 = 0.85;
/// Of the others, the share whose text leaves an amount open.
const VAGUE_SHARE: f64 = 0.3;
/// How much of a known card's text is garbled in a harvest. With all of it the model is seldom wrong.
const GARBLED: [f64; 4] = [0.0, 0.1, 0.2, 0.35];
/// The shares of the exercises that are first tested against their text, and that have examples.
const BLIND_SHARE: f64 = 0.3;
const EXAMPLES_SHARE: f64 = 0.92;
/// The benchmark is judged by its references, and its API's scenes are slow to find.
const EXAMPLES_SHARE_IN_THE_API: f64 = 0.15;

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

/// Which of the train split's cards lessons are made from.
#[derive(Clone, Copy)]
enum Stage {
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
    /// Whether it is first tested against its text, as a visitor's card is.
    pub is_blind: bool,
    /// Whether it is then tested by examples: these, or if there are none the right program's.
    pub has_examples: bool,
    pub examples: Vec<Battle>,
}

impl Exercise {
    /// One that is tested only beside the right program.
    pub fn new(card: Card, right: String) -> Self {
        let (mutant, is_blind, has_examples, examples) = Default::default();
        Self { shown: card.clone(), card, right, mutant, is_blind, has_examples, examples }
    }

    /// As if the card's maker had meant another program than the text says.
    pub fn with_other_answer(self, right: String) -> Self {
        Self { shown: self.shown, has_examples: self.has_examples, ..Self::new(self.card, right) }
    }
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
    /// Until each of the first harvests: the lessons, and the cards that they leave out.
    early: Vec<(Curriculum, Vec<Pair>)>,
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

    /// A lesson for the time before the harvest of this number, or for when nothing is kept back.
    pub fn example(
        &self,
        harvest: Option<usize>,
        vocabulary: &Vocabulary,
        rng: &mut Pcg32,
    ) -> Result<Example, TrainError> {
        match &self.source {
            Source::Benchmark(benchmark) => {
                let stage = if harvest == Some(0) { Stage::Early } else { Stage::All };
                let lesson = benchmark.draw(stage, rng);
                Ok(vocabulary.example(&lesson.card, None, &lesson.program)?)
            }
            Source::Cards(cards) => {
                let early = harvest.and_then(|number| cards.early.get(number));
                early.map_or(&cards.all, |(lessons, _)| lessons).example(vocabulary, rng)
            }
        }
    }

    /// For the harvest of this number, from 0.
    pub fn exercise(&self, harvest: usize, rng: &mut Pcg32) -> Exercise {
        match &self.source {
            Source::Benchmark(benchmark) => {
                benchmark.exercise(if harvest == 0 { Stage::KeptBack } else { Stage::All }, rng)
            }
            Source::Cards(cards) => cards.exercise(harvest, rng),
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
        Exercise {
            shown,
            mutant,
            is_blind: rng.random_bool(BLIND_SHARE),
            has_examples: rng.random_bool(EXAMPLES_SHARE_IN_THE_API),
            ..Exercise::new(card, grammar::print(&program))
        }
    }
}

impl Cards {
    fn new(corpus: Corpus, plan: &Plan) -> Result<Self, TrainError> {
        let without = |heaps: usize| {
            let (mut rest, mut kept_back) = (corpus.clone(), Vec::new());
            for pairs in [&mut rest.real, &mut rest.invented] {
                let mut places = (0..HEAPS).rev().cycle();
                kept_back.extend(pairs.extract_if(.., |_| places.next() < Some(heaps)));
            }
            // Examples cannot tell where an `Unknown` belongs.
            kept_back.retain(|pair| !pair.has_unknown());
            Ok((Curriculum::new(rest, plan.seed, plan.designs)?, kept_back))
        };
        let stages = HEAPS_KEPT_BACK.into_iter().filter(|_| plan.harvest_cards > 0);
        let early = stages.map(without).collect::<Result<_, TrainError>>()?;
        Ok(Self { all: Curriculum::new(corpus, plan.seed, plan.designs)?, early })
    }

    fn exercise(&self, harvest: usize, rng: &mut Pcg32) -> Exercise {
        let (mut is_blind, mut examples) = (rng.random_bool(BLIND_SHARE), Vec::new());
        let kept = self.early.get(harvest).and_then(|(_, kept_back)| kept_back.choose(rng));
        let (pair, share) = if let Some(pair) = kept.filter(|_| rng.random_bool(KEPT_BACK_SHARE)) {
            match self.all.recorded(&pair.card.text).filter(|it| it.kind == pair.card.kind) {
                Some(recorded) => {
                    let mut card = recorded.clone();
                    examples = std::mem::take(&mut card.examples);
                    (Pair { card, ..pair.clone() }, 0.0)
                }
                None => (self.all.varied(pair.clone(), rng), 0.0),
            }
        } else if let Some(pair) =
            rng.random_bool(VAGUE_SHARE).then(|| self.all.vague(rng)).flatten()
        {
            is_blind = false;
            (pair, 0.0)
        } else {
            (self.all.draw(rng), GARBLED.choose(rng).copied().unwrap_or_default())
        };
        let grammar = self.all.grammar();
        Exercise {
            shown: garbled(&pair.card, &pair.quoted(), share, rng),
            right: pair.source(grammar),
            mutant: self.all.mutant(&pair, rng).map(|mutant| mutant.source(grammar)),
            is_blind,
            has_examples: rng.random_bool(EXAMPLES_SHARE),
            examples,
            card: pair.card,
        }
    }
}
