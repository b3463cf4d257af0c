use card::Fields;
use model::{Backend, Config, Vocabulary, Weights};
use repair::Feedback;
use report::Failure;
use training::{Differentiator, Part};

/// Two parts of unequal examples, the second with feedback.
fn batch(config: Config) -> (Weights, Vec<Part>) {
    let pairs = [
        ("Taunt", "class A(MinionCard):\n    x = Minion(2, 4, taunt=True)"),
        ("Deal 7 damage to a Murloc, twice over", "for i in range(0, 2):\n    m.damage(7, self)"),
        ("", "pass"),
    ]
    .map(|(text, source)| {
        let [name, kind, cost, attack, health] = ["Eel", "Minion", "3", "2", "4"].map(String::from);
        let fields =
            Fields { name, kind, cost, attack, health, text: text.into(), ..Fields::default() };
        (fields.validate().unwrap(), grammar::parse(source).unwrap())
    });
    let vocabulary = Vocabulary::learn(&pairs).unwrap();
    let part = |has_feedback: bool| {
        let examples = pairs.iter().map(|(card, tree)| {
            let failure = Failure::new("TypeError", card.text.clone());
            let feedback = has_feedback.then(|| Feedback::new(grammar::print(tree), failure));
            vocabulary.example(card, feedback.as_ref(), tree).unwrap().limited_to(&config)
        });
        Part { examples: examples.collect(), dropout_seed: 7 }
    };
    let parts = vec![part(false), part(true)];
    (Weights::random(config, vocabulary, 1), parts)
}

#[test]
fn the_cpu_engine_finds_burns_loss_and_gradient() {
    // Widths that fill no vector exactly, and each ablation.
    let odd = Config { width: 21, heads: 3, hidden: 300, ast_blocks: 2, ..Config::TINY };
    let ablated = |test_blocks, code_blocks| Config { test_blocks, code_blocks, ..Config::TINY };
    for config in [odd, Config::SMALL, ablated(0, 1), ablated(1, 0), ablated(0, 0)] {
        let (weights, parts) = batch(config);
        let mut ours = Differentiator::new(&Backend::cpu(), 0.0, 2);
        let mut burns = Differentiator::reference(&Backend::cpu(), 0.0, 1);
        let (loss, gradient) = ours.gradient(&weights, &parts);
        let (expected_loss, expected) = burns.gradient(&weights, &parts);
        assert!((loss - expected_loss).abs() < 1e-4 * loss, "{loss} and {expected_loss}");
        let mut start = 0;
        for slot in weights.slots() {
            let range = start..start + slot.size();
            let size = expected[range.clone()].iter().fold(1e-2, |top, g| g.abs().max(top));
            let gap = range.fold(0.0, |top, at| (gradient[at] - expected[at]).abs().max(top));
            assert!(gap < 1e-3 * size, "{} is off by {gap} in {size}", slot.name);
            start += slot.size();
        }
    }
}

#[test]
fn with_dropout_the_gradient_is_still_the_slope_of_the_loss() {
    let (weights, parts) = batch(Config::TINY);
    let mut engine = Differentiator::new(&Backend::cpu(), 0.3, 1);
    let (loss, gradient) = engine.gradient(&weights, &parts);
    let gradient = gradient.to_vec();
    let slope = gradient.iter().map(|g| g * g).sum::<f32>().sqrt();
    let [ahead, behind] = [0.005, -0.005].map(|distance| {
        let mut moved = weights.clone();
        moved.values_mut().iter_mut().zip(&gradient).for_each(|(v, g)| *v += distance * g / slope);
        engine.gradient(&moved, &parts).0
    });
    assert!(((ahead - behind) / 0.01 / slope - 1.0).abs() < 0.01, "{ahead} {behind} {slope}");
    assert_ne!(loss, Differentiator::new(&Backend::cpu(), 0.0, 1).gradient(&weights, &parts).0);
}
