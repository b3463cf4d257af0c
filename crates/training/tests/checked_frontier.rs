use grammar::{Frontier, Grammar};
use training::Lesson;
use training::benchmark::read_split;

#[test]
fn the_api_checks_pass_the_train_and_dev_programs() {
    let Some(folder) = std::env::var_os("CODEGEN_TEST_DATA") else {
        return eprintln!("skipped: set CODEGEN_TEST_DATA to the benchmark's folder");
    };
    let [train, dev] = ["train", "dev"].map(|split| {
        let rows = read_split(folder.as_ref(), split).unwrap();
        let lessons = rows.iter().filter_map(Lesson::from_row);
        lessons.map(|lesson| (lesson.card, lesson.program)).collect::<Vec<_>>()
    });
    let grammar = Grammar::learn(&train).unwrap();
    let mut refused = Vec::new();
    for (card, program) in train.iter().chain(&dev) {
        let passage = grammar.passage(card);
        let follow = |frontier: Frontier, action| {
            let next = frontier.after(action, &grammar, &passage)?;
            assert!(frontier.candidates(&grammar, &passage).contains(action), "{}", card.name);
            Some(next)
        };
        let actions = grammar.encode(program, &passage).unwrap();
        if actions.into_iter().try_fold(Frontier::checked(&grammar), follow).is_none() {
            refused.push(card.name.as_str());
        }
    }
    assert!(refused.is_empty(), "{refused:?}");
}
