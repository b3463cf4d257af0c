use std::convert::Infallible;
use std::path::Path;

use card::example::Example;
use card::{Card, Fields};
use model::{Backend, Config};
use repair::Tester;
use report::{Failure, Report, TestRequest, Verdict};
use sha2::{Digest, Sha256};
use training::benchmark::Row;
use training::{Examiner, Material, Optimiser, Plan, Recipe, Trainer};

fn card(text: &str) -> Card {
    let [name, kind, cost, attack, health, rarity] =
        ["Eel", "Minion", "3", "2", "4", "Rare"].map(String::from);
    let fields = Fields { name, kind, cost, attack, health, rarity, ..Fields::default() };
    Fields { text: text.into(), ..fields }.validate().unwrap()
}

fn rows() -> Vec<Row> {
    let row = |(text, arguments): (&str, &str)| Row {
        card: card(text),
        program: format!(
            "class Eel(MinionCard):\n    def __init__(self):\n        \
             super().__init__('Eel', 3, CHARACTER_CLASS.ALL, CARD_RARITY.RARE)\n\n    \
             def create_minion(self, player):\n        return Minion(2, 4, {arguments})\n"
        ),
    };
    [
        ("Taunt", "taunt=True"),
        ("Charge", "charge=True"),
        ("Stealth", "stealth=True"),
        ("Deathrattle: Gain 9 Armor.", "deathrattle=Deathrattle(IncreaseArmor(9), HeroSelector())"),
        ("Deathrattle: Draw 6 cards.", "deathrattle=Deathrattle(Draw(6), PlayerSelector())"),
    ]
    .map(row)
    .into()
}

/// Passes the requests that its function accepts, and keeps them all.
pub struct Judge(pub fn(&TestRequest) -> bool, pub Vec<TestRequest>);

impl Tester for Judge {
    type Error = Infallible;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Infallible> {
        self.1.push(request.clone());
        Ok(match self.0(request) {
            true => Report { verdict: Verdict::PassesChecks, battles: 1, ..Report::default() },
            false => Report::failed(Failure::new("AssertionError", "it plays otherwise")),
        })
    }
}

impl Examiner for Judge {
    fn examples(&mut self, _: &Card, _: &str) -> Result<Vec<Example>, Infallible> {
        Ok(vec![Example::default()])
    }

    fn test_examples(&mut self, request: &TestRequest) -> Result<Report, Infallible> {
        futures::executor::block_on(self.test(request))
    }
}

fn plan(recipe: Recipe) -> Plan {
    Plan { config: Config::TINY, steps: 120, batch: 4, harvest_cards: 6, ..recipe.plan() }
}

/// Each step's loss and count of failures.
fn train(plan: Plan, judges: &mut [Judge]) -> (Trainer, Vec<(f32, usize)>) {
    let (rows, nowhere) = (rows(), Path::new("no such checkpoint"));
    let material = Material::Benchmark { train: &rows, dev: &[] };
    let mut trainer =
        Trainer::open(material, plan, nowhere, &Backend::cpu(), judges.len()).unwrap();
    let steps = (0..plan.steps).map(|_| trainer.step(judges).unwrap());
    let curve = steps.map(|progress| (progress.loss, progress.repairs)).collect();
    (trainer, curve)
}

#[test]
fn every_optimiser_lowers_the_loss() {
    for optimiser in [Optimiser::AdamW, Optimiser::Muon, Optimiser::Adafactor] {
        let plan = Plan { optimiser, learning_rate: 0.02, harvest_cards: 0, ..plan(Recipe::Paper) };
        let (_, curve) = train(plan, &mut [Judge(|_| true, Vec::new())]);
        assert!(curve[119].0 < curve[0].0 / 2.0, "{optimiser:?}: {curve:?}");
    }
}

#[test]
fn failures_are_collected_with_and_without_a_reference() {
    let mut judges = [Judge(|_| false, Vec::new())];
    let (_, curve) = train(Plan { learning_rate: 0.02, ..plan(Recipe::Benchmark) }, &mut judges);
    assert!(curve[0].1 == 0 && curve[40].1 > 0 && curve[119].1 > curve[40].1, "{curve:?}");
    let tested = &judges[0].1;
    assert!(tested.iter().any(|request| request.reference.is_none()));
    assert!(tested.iter().any(|request| request.reference.is_some()));
    assert!(tested.iter().all(|request| request.reference.as_ref() != Some(&request.program)));
}

#[test]
fn the_papers_recipe_keeps_only_the_last_rounds_failures() {
    let mut judges = [Judge(|request| request.card.text == "Taunt", Vec::new())];
    let plan = Plan { optimiser: Optimiser::AdamW, learning_rate: 0.02, ..plan(Recipe::Paper) };
    let (_, curve) = train(plan, &mut judges);
    // Five cards in round one, and in round two the four that failed.
    assert_eq!((judges[0].1.len(), curve[90].1, curve[119].1), (9, 4, 4));
}

#[test]
fn a_default_run_that_was_begun_in_hearthbreakers_api_goes_on() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("begun.checkpoint");
    let plan = Plan { steps: 1, harvest_cards: 0, ..plan(Recipe::Benchmark) };
    let mut judges = [Judge(|_| true, Vec::new())];
    let begun = train(plan, &mut judges).0;
    begun.save_checkpoint(&path).unwrap();
    assert_eq!(Trainer::plan_in_hearthbreakers_api(&path).unwrap(), None);
    // Spaces keep the record's length. Its checksum ends the file.
    let mut bytes = std::fs::read(&path).unwrap();
    let at = bytes.windows(11).position(|name| name == br#""benchmark""#).unwrap();
    bytes[at..at + 11].copy_from_slice(br#""default"  "#);
    let length = u64::from_le_bytes(bytes[8..16].try_into().unwrap()) as usize;
    let checksum = Sha256::digest(&bytes[16..16 + length]);
    bytes.splice(bytes.len() - checksum.len().., checksum);
    std::fs::write(&path, bytes).unwrap();

    let plan = Trainer::plan_in_hearthbreakers_api(&path).unwrap().unwrap();
    let material = Material::Benchmark { train: &rows(), dev: &[] };
    let mut resumed = Trainer::open(material, plan, &path, &Backend::cpu(), 1).unwrap();
    assert_eq!((plan.recipe, resumed.weights()), (Recipe::Default, begun.weights()));
    assert_eq!(resumed.step(&mut judges).unwrap().step, 2);
}
