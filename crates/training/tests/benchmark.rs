use grammar::{Frontier, Grammar, parse, print};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use training::benchmark::Benchmark;
use training::{Augmenter, Lesson};

fn benchmark() -> Option<Benchmark> {
    let folder = std::env::var_os("CODEGEN_TEST_DATA");
    if folder.is_none() {
        eprintln!("skipped: set CODEGEN_TEST_DATA to the benchmark's folder");
    }
    folder.map(|folder| Benchmark::load(folder.as_ref()).unwrap())
}

fn learn(benchmark: &Benchmark) -> (Vec<Lesson>, Grammar) {
    let lessons: Vec<Lesson> = benchmark.train.iter().filter_map(Lesson::from_row).collect();
    let pairs: Vec<_> = lessons.iter().map(|l| (l.card.clone(), l.program.clone())).collect();
    (lessons, Grammar::learn(&pairs).unwrap())
}

/// The number of actions, all of which are legal and give the program back.
fn round_trip(grammar: &Grammar, Lesson { card, program }: &Lesson) -> usize {
    let passage = grammar.passage(card);
    let actions = grammar.encode(program, &passage).unwrap();
    let follow = |frontier: Frontier, &action| frontier.after(action, grammar, &passage);
    let end = actions.iter().try_fold(Frontier::new(grammar), follow);
    assert!(end.is_some_and(|frontier| frontier.is_complete()), "{}", print(program));
    let source = print(&grammar.decode(&actions, &passage));
    assert_eq!(parse(&source).as_ref(), Ok(program), "{source}");
    actions.len()
}

#[test]
fn all_665_programs_round_trip_in_few_actions() {
    let Some(benchmark) = benchmark() else { return };
    let (_, grammar) = learn(&benchmark);
    let as_written = benchmark
        .rows()
        .map(|row| Lesson { card: row.card.clone(), program: parse(&row.program).unwrap() });
    let mut lengths: Vec<usize> = as_written.map(|lesson| round_trip(&grammar, &lesson)).collect();
    lengths.sort();
    println!("{} actions; median program {}", grammar.action_count(), lengths[332]);
    assert_eq!(lengths.len(), 665);
    assert!(lengths[332] <= 40);
}

#[test]
fn mispaired_rows_are_not_learned() {
    let Some(benchmark) = benchmark() else { return };
    for row in [68, 128, 129, 145, 157, 250, 332, 339, 401, 481, 483, 532] {
        assert_eq!(Lesson::from_row(&benchmark.train[row]), None, "row {row}");
    }
    assert!(learn(&benchmark).0.len() >= 495);
}

#[test]
fn recombined_lessons_are_many_and_can_be_written() {
    let Some(benchmark) = benchmark() else { return };
    let (lessons, grammar) = learn(&benchmark);
    let augmenter = Augmenter::new(lessons.clone()).unwrap();
    let mut rng = Pcg32::seed_from_u64(3);
    let drawn: Vec<Lesson> = (0..1000).map(|_| augmenter.draw(&mut rng)).collect();
    assert!(drawn.iter().all(|lesson| round_trip(&grammar, lesson) > 0));
    let is_new = |lesson: &&Lesson| lessons.iter().all(|old| old.card.text != lesson.card.text);
    assert!(drawn.iter().filter(is_new).count() > 400);
}
