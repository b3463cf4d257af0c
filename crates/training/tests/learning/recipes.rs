use std::convert::Infallible;
use std::path::Path;

use card::{Card, Fields};
use model::{Backend, Config};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use repair::{Failure, Report, TestRequest, Tester, Verdict};
use training::benchmark::Row;
use training::{Designs, Optimiser, Overlap, Plan, Recipe, Trainer};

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
struct Judge(fn(&TestRequest) -> bool, Vec<TestRequest>);

impl Tester for Judge {
    type Error = Infallible;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Infallible> {
        self.1.push(request.clone());
        Ok(match self.0(request) {
            true => Report { verdict: Verdict::PassesChecks, failure: None, battles: 1 },
            false => Report::failed(Failure::new("AssertionError", "it plays otherwise")),
        })
    }
}

fn plan(recipe: Recipe) -> Plan {
    let usual = recipe.plan();
    let designs = usual.designs.min(20);
    Plan { config: Config::TINY, steps: 120, batch: 4, harvest_cards: 6, designs, ..usual }
}

/// Each step's loss and count of failures.
fn train(plan: Plan, judges: &mut [Judge]) -> (Trainer, Vec<(f32, usize)>) {
    let (data, nowhere) = ((&rows()[..], Overlap::default()), Path::new("no such checkpoint"));
    let mut trainer = Trainer::open(data, plan, nowhere, &Backend::cpu(), judges).unwrap();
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
fn every_design_is_tested_and_threads_change_nothing() {
    let plan = Plan { steps: 4, harvest_cards: 0, ..plan(Recipe::Default) };
    let judge = || Judge(|request| request.seed % 4 != 0, Vec::new());
    let (mut one, mut three) = ([judge()], [judge(), judge(), judge()]);
    let (alone, shared) = (train(plan, &mut one).0, train(plan, &mut three).0);
    assert_eq!((one[0].1.len(), alone.design_count()), (20, 15));
    assert!(alone.weights() == shared.weights());
}

#[test]
fn held_out_texts_are_dropped_unless_a_training_card_has_them() {
    let held_out = [card("<b>Battlecry:</b> Deal $3 damage."), card("Taunt")];
    let overlap = Overlap::new(&held_out, &[card("taunt.")]);
    assert!(overlap.contains(&card("battlecry - deal seven DAMAGE")));
    assert!(!overlap.contains(&card("Battlecry: Deal 3 damage to a Murloc.")));
    assert!(!overlap.contains(&card("Taunt")));

    let draws = |overlap, seed| -> Vec<Card> {
        let (designs, rng) =
            (Designs::new(1, 30, &[], overlap, 1), &mut Pcg32::seed_from_u64(seed));
        (0..200).filter_map(|_| Some(designs.draw(rng)?.card)).collect()
    };
    let held_out = draws(Overlap::default(), 1);
    let overlap = || Overlap::new(&held_out, &[]);
    let overlapping = |cards: &[Card]| {
        let overlap = overlap();
        cards.iter().filter(|card| overlap.contains(card)).count()
    };
    let kept = draws(overlap(), 2);
    assert!(overlapping(&draws(Overlap::default(), 2)) > 20);
    assert!(overlapping(&kept) == 0 && kept.len() > 100);
}
