use card::{Card, Fields};
use futures::executor::block_on;
use messages::inspection::{
    About, InspectRequest, Inspection, Phrase, Question, Subject, WrittenAction,
};
use messages::{ModelReply, ModelRequest};
use model::{Backend, Config, InspectError, Search, Weights, Writer};
use repair::{Candidate, Feedback, GenerateRequest};
use report::Failure;

const SHIPPED: &[u8] = include_bytes!("../../public/default.weights");
const TEXTS: [&str; 4] = [
    "",
    "Battlecry: Deal 2 damage to all enemy minions. Draw 2 cards.",
    "Deathrattle: Summon two 2/3 spirit wolf cubs.",
    "Whenever you cast a spell, give a random friendly Beast +1/+1.",
];

fn writer() -> Writer {
    Writer::load(SHIPPED, &Backend::cpu()).unwrap()
}

fn request(text: &str) -> GenerateRequest {
    let [name, kind, cost, attack, health] =
        ["Reef Mender", "Minion", "3", "2", "4"].map(String::from);
    let fields =
        Fields { name, kind, cost, attack, health, text: text.into(), ..Fields::default() };
    let card: Card = fields.validate().unwrap();
    GenerateRequest::new(card)
}

fn repair(writer: &Writer) -> GenerateRequest {
    let program = search(writer, &request("Charge")).remove(0).code;
    let failure = Failure::new("AssertionError", "the minion lacks taunt (got 0)");
    let tried = vec![program.clone()];
    GenerateRequest { feedback: Some(Feedback { program, failure }), tried, ..request("Taunt") }
}

fn search(writer: &Writer, request: &GenerateRequest) -> Vec<Candidate> {
    let search = Search::wanting(request.wanted, request.tried.len());
    block_on(writer.search(request, search, &mut |_| {})).unwrap()
}

fn inspect(
    writer: &Writer,
    request: &GenerateRequest,
    subject: Subject,
) -> Result<Inspection, InspectError> {
    block_on(writer.inspect(&InspectRequest { request: request.clone(), subject }))
}

fn best(writer: &Writer, request: &GenerateRequest) -> Inspection {
    inspect(writer, request, Subject::Best(Vec::new())).unwrap()
}

fn code(inspection: &Inspection) -> &str {
    &inspection.steps.last().unwrap().code
}

fn assert_close(ours: f32, theirs: f32) {
    assert!((ours - theirs).abs() < 1e-3, "{ours} is not {theirs}");
}

fn assert_adds_up(inspection: &Inspection, score: f32) {
    let sum: f32 = inspection.steps.iter().map(|s| s.choices[s.taken].log_probability).sum();
    assert_close(sum, score);
}

#[test]
fn the_steps_write_the_searchs_program_and_add_up_to_its_score() {
    let writer = writer();
    for request in TEXTS.map(request).into_iter().chain([repair(&writer)]) {
        let found = search(&writer, &GenerateRequest { wanted: 3, ..request.clone() });
        for Candidate { code: program, score, .. } in found.into_iter().take(3) {
            let inspection = inspect(&writer, &request, Subject::Program(program.clone())).unwrap();
            assert_eq!(code(&inspection), program);
            assert_adds_up(&inspection, score);
            assert_close(inspection.score.unwrap(), score);
        }
        assert_eq!(code(&best(&writer, &request)), search(&writer, &request)[0].code);
    }
}

#[test]
fn every_distribution_sums_to_one_over_what_was_read() {
    let writer = writer();
    for request in [request(TEXTS[1]), repair(&writer)] {
        let inspection = best(&writer, &request);
        assert_eq!(inspection.test_info.is_empty(), request.feedback.is_none());
        assert_eq!(inspection.last_program.is_empty(), request.feedback.is_none());
        for step in &inspection.steps {
            assert_eq!(step.card_attention.len(), 2 * Config::BASE.heads);
            let over_card = step.card_attention.iter().chain([&step.pointer]);
            for (weights, tokens) in over_card.map(|weights| (weights, &inspection.card)).chain([
                (&step.test_attention, &inspection.test_info),
                (&step.code_attention, &inspection.last_program),
            ]) {
                assert_eq!(weights.len(), tokens.len());
                assert_close(weights.iter().sum(), if tokens.is_empty() { 0.0 } else { 1.0 });
            }
            let listed: f32 = step.choices.iter().map(|choice| choice.log_probability.exp()).sum();
            assert!(listed + step.ruled_out < 1.001);
            if step.legal == step.choices.len() {
                assert_close(listed + step.ruled_out, 1.0);
            }
        }
    }
}

#[test]
fn the_pointer_rests_on_the_number_that_it_copies() {
    let inspection = best(&writer(), &request("Battlecry: Deal 7 damage."));
    let seven = inspection.tree.iter().find(|node| node.label == "7").unwrap();
    let (token, step) = (seven.copied.unwrap(), &inspection.steps[seven.born - 1]);
    assert_eq!(inspection.card[token].text, "7");
    assert_eq!(inspection.tree[step.node].label, "Damage()");
    assert_close(step.gate * step.pointer[token], step.choices[step.taken].log_probability.exp());
    let words = |step: &WrittenAction| {
        let phrases = step.choices[step.taken].words.iter();
        phrases
            .map(|(Phrase::Plain(it) | Phrase::Code(it))| it.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(words(step), "copy 7 from word 3");
    let opening = words(&inspection.steps[seven.born - 2]);
    assert!(opening.starts_with("add ") && opening.contains("Damage(…)"), "{opening}");
}

#[test]
fn each_step_expands_an_open_node_and_the_last_closes_them_all() {
    let writer = writer();
    for text in TEXTS {
        let Inspection { tree, steps, .. } = best(&writer, &request(text));
        for (taken, step) in steps.iter().enumerate() {
            let deepest_open = tree.iter().rposition(|n| (n.born..n.closed).contains(&taken));
            assert_eq!(deepest_open, Some(step.node));
            assert!(step.choices.iter().all(|choice| !choice.words.is_empty()));
        }
        assert_eq!(tree.iter().map(|node| node.closed).max(), Some(steps.len()));
    }
}

#[test]
fn another_action_may_be_chosen_if_it_is_legal() {
    let (writer, request) = (writer(), request("Battlecry: Deal 7 damage."));
    let first = best(&writer, &request);
    let at = first.tree.iter().find(|node| node.label == "7").unwrap().born - 1;
    let actions = |it: &Inspection| -> Vec<u32> {
        it.steps[..=at].iter().map(|step| step.choices[step.taken].action).collect()
    };
    let mut chosen = actions(&first);
    chosen[at] = first.steps[at].choices[1].action;
    let other = inspect(&writer, &request, Subject::Best(chosen.clone())).unwrap();
    assert_eq!(actions(&other), chosen);
    assert!(grammar::parse(code(&other)).is_ok() && other.score < first.score);
    assert_adds_up(&other, other.score.unwrap());

    for illegal in [chosen[at], u32::MAX] {
        let refused = inspect(&writer, &request, Subject::Best(vec![illegal]));
        assert!(matches!(refused, Err(InspectError::Unfinished)));
    }
    for program in ["not (Python", "Lifesteal()\n"] {
        let refused = inspect(&writer, &request, Subject::Program(program.into()));
        assert!(matches!(refused, Err(InspectError::Unwritable)));
    }
}

#[test]
fn unknown_words_are_found_in_the_text_as_typed() {
    let writer = writer();
    let unknown = |text: &'static str| -> Vec<(&str, Option<String>)> {
        let words = writer.unknown_words(text).into_iter();
        words.map(|word| (&text[word.start..word.end], word.read_as)).collect()
    };
    assert_eq!(
        unknown("[x]<b>Battlecrzy:</b>\\nZorkle\u{a0}“a”_minion, cafe\u{301}s qu<b>uxy</b>."),
        [
            ("Battlecrzy", Some("battlecry".into())),
            ("Zorkle", None),
            ("cafe\u{301}s", None),
            ("qu<b>uxy", None)
        ]
    );
    for copied in [
        "",
        "Deal $917 damage to seven Murlocs.",
        "Summon two 2/3 zorkle quuxy cubs.",
        "Summon a zorkle quuxy (2/3).",
        "Summon a Silver Hand Recruit.",
    ] {
        assert_eq!(unknown(copied), []);
    }
}

#[test]
fn requests_are_answered_with_the_weights_own_sizes() {
    let mut writer = writer();
    let asked = ModelRequest::Ask { id: 7, question: Question::About };
    let ModelReply::Answer { id: 7, json } = block_on(writer.answer(asked, &mut |_| {})) else {
        panic!("not its answer")
    };
    let about: About = serde_json::from_str::<Result<_, String>>(&json).unwrap().unwrap();
    assert_eq!(about.parameters, Weights::from_bytes(SHIPPED).unwrap().values().len());
    assert_eq!(about.nl_blocks, Config::BASE.nl_blocks);
}
