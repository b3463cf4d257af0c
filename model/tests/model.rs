use card::{Card, Fields};
use futures::executor::block_on;
use model::{Backend, Config, Dropout, Precision, Search, Weights, WeightsError, Writer};
use repair::{Candidate, Feedback, GenerateRequest};
use report::Failure;

const SHIPPED: &[u8] = include_bytes!("../../public/benchmark.weights");
/// The most by which the cached and uncached paths may differ in a score.
const TOLERANCE: f32 = 1e-3;

fn card(text: &str) -> Card {
    let [name, kind, cost, attack, health] =
        ["Reef Mender", "Minion", "3", "2", "4"].map(String::from);
    Fields { name, kind, cost, attack, health, text: text.into(), ..Fields::default() }
        .validate()
        .unwrap()
}

fn best(writer: &Writer, request: &GenerateRequest) -> Candidate {
    block_on(writer.search(request, Search::default(), &mut |_| {})).unwrap().remove(0)
}

/// A first round, and a second that uses all five modules.
fn requests(cpu: &Writer) -> [GenerateRequest; 2] {
    let program = best(cpu, &GenerateRequest::new(card("Charge"))).code;
    let first = GenerateRequest::new(card("Taunt. Battlecry: Draw a card."));
    let failure = Failure::new("AssertionError", "the minion lacks taunt");
    [first.clone(), GenerateRequest { feedback: Some(Feedback { program, failure }), ..first }]
}

fn cpu() -> Writer {
    Writer::load(SHIPPED, &Backend::cpu()).unwrap()
}

#[test]
fn the_cached_search_scores_as_one_whole_pass_does() {
    let writer = cpu();
    for request in requests(&writer) {
        let search = Search { wanted: 2, ..Search::default() };
        let mut agreeing = 0;
        for candidate in block_on(writer.search(&request, search, &mut |_| {})).unwrap() {
            let tree = grammar::parse(&candidate.code).unwrap();
            let example = writer
                .vocabulary()
                .example(&request.card, request.feedback.as_ref(), &tree)
                .unwrap();
            let whole = block_on(writer.log_probability(&example)).unwrap();
            let score = whole / (example.action_count() as f32).powf(0.6);
            agreeing += usize::from((score - candidate.score).abs() < TOLERANCE);
        }
        // A runner-up may reach its program by other actions than the encoder would choose.
        assert!(agreeing >= 2, "{agreeing} scores agree");
    }
}

#[test]
fn feedback_reaches_the_scores() {
    let writer = cpu();
    let [_, request] = requests(&writer);
    let feedback = request.feedback.unwrap();
    let tree = grammar::parse(&feedback.program).unwrap();
    let score = |feedback: &Feedback| {
        let example = writer.vocabulary().example(&request.card, Some(feedback), &tree).unwrap();
        block_on(writer.log_probability(&example)).unwrap()
    };
    let failure = Failure::new("NameError", "name 'target' is not defined");
    for other in [
        Feedback { failure, ..feedback.clone() },
        Feedback { program: "not (Python".into(), ..feedback.clone() },
    ] {
        assert!((score(&feedback) - score(&other)).abs() > TOLERANCE);
    }
}

#[test]
fn padding_changes_no_loss_in_any_preset() {
    let writer = cpu();
    let program = |text| best(&writer, &GenerateRequest::new(card(text))).code;
    let examples = ["Taunt", "Deathrattle: Deal 7 damage to the enemy hero."].map(|text| {
        let feedback =
            Feedback { program: program(text), failure: Failure::new("TypeError", text) };
        let tree = grammar::parse(&feedback.program).unwrap();
        writer.vocabulary().example(&card(text), Some(&feedback), &tree).unwrap()
    });
    for config in [Config::TINY, Config::SMALL, Config::PAPER] {
        let backend = Backend::cpu();
        let network =
            Weights::random(config, writer.vocabulary().clone(), 1).network(backend.device());
        let loss =
            |batch| network.loss(batch, &Dropout::off(), backend.device()).into_scalar::<f32>();
        let (together, apart) = (loss(&examples[..]), loss(&examples[..1]) + loss(&examples[1..]));
        assert!((together - apart).abs() < apart * 1e-5, "{together} and {apart}");
    }
}

#[test]
fn tried_programs_are_not_offered_again_and_drafts_stream() {
    let writer = cpu();
    let mut request = GenerateRequest::new(card("Taunt"));
    let mut drafts = Vec::new();
    let mut on_draft = |draft: &str| drafts.push(draft.to_owned());
    let search = writer.search(&request, Search::default(), &mut on_draft);
    let first = block_on(search).unwrap().remove(0).code;
    assert!(first.contains("Minion(2, 4, taunt=True)"), "{first}");
    assert!(drafts.len() > 5 && drafts[0].starts_with("class ReefMender("), "{drafts:?}");
    request.tried.push(first.clone());
    assert_ne!(best(&writer, &request).code, first);
}

#[test]
fn only_cards_that_exist_are_named() {
    let writer = cpu();
    let absent = writer.vocabulary().grammar.benchmark_cards();
    let names_absent = |writer: &Writer| {
        ["Battlecry: Summon a random Murloc.", "Deathrattle: Summon another Grim Patron."]
            .map(|text| GenerateRequest::new(card(text)))
            .iter()
            .flat_map(|r| block_on(writer.search(r, Search::wanting(16, 0), &mut |_| {})).unwrap())
            .any(|found| absent.iter().any(|(_, name)| found.code.contains(&format!("{name}()"))))
    };
    assert!(!names_absent(&writer));
    assert!(names_absent(&writer.clone().with_benchmark_cards()));
}

#[test]
fn weights_round_trip_and_damage_is_named() {
    let weights = Weights::from_bytes(SHIPPED).unwrap();
    assert!(SHIPPED.len().max(include_bytes!("../../public/default.weights").len()) <= 5_000_000);
    assert_eq!(Weights::from_bytes(&weights.to_bytes(Precision::F32).unwrap()).unwrap(), weights);

    let error = |bytes: &[u8]| Weights::from_bytes(bytes).unwrap_err();
    let changed = |at: usize| {
        let mut bytes = SHIPPED.to_vec();
        bytes[at] += 1;
        bytes
    };
    assert_eq!(error(b"<!doctype html>"), WeightsError::NotWeights);
    for version in [1, 9] {
        let bytes = [b"CGTW", &[version][..], &SHIPPED[5..]].concat();
        assert_eq!(error(&bytes), WeightsError::UnknownVersion(version.into()));
    }
    assert_eq!(error(&changed(20)), WeightsError::Corrupt);
    for length in [5, 20, 5000, SHIPPED.len() - 1] {
        assert_eq!(error(&SHIPPED[..length]), WeightsError::Corrupt);
    }
}

#[test]
fn eight_bits_keep_every_value_within_half_a_step() {
    let weights = Weights::from_bytes(SHIPPED).unwrap();
    let bytes = weights.to_bytes(Precision::I8).unwrap();
    assert!(bytes.len() < weights.values().len() * 6 / 5);
    let rounded = Weights::from_bytes(&bytes).unwrap();
    let (mut ours, mut theirs) = (weights.values(), rounded.values());
    for slot in weights.slots() {
        for _ in 0..slot.size() / slot.width() {
            let [row, other] =
                [&mut ours, &mut theirs].map(|v| v.split_off(..slot.width()).unwrap());
            let step = row.iter().fold(0.0, |top, value| value.abs().max(top)) / 127.0;
            assert!(row.iter().zip(other).all(|(a, b)| (a - b).abs() <= 0.501 * step));
        }
    }
}

#[test]
fn a_slip_of_the_finger_changes_no_program() {
    let writer = cpu();
    let [typed, meant] = ["Deathratle: Darw a card.", "Deathrattle: Draw a card."]
        .map(|text| best(&writer, &GenerateRequest::new(card(text))).code);
    assert!(typed == meant && typed.contains("Draw("), "{typed}");
}

#[test]
fn the_widest_search_gives_as_many_distinct_programs_as_are_wanted() {
    let request =
        GenerateRequest { wanted: 12, ..GenerateRequest::new(card("Battlecry: Draw a card.")) };
    let found = block_on(repair::Generator::generate(&mut cpu(), &request, &mut |_| {})).unwrap();
    let forms: std::collections::HashSet<_> =
        found.iter().map(|c| grammar::canonical(&c.code)).collect();
    assert!(found.len() >= 12 && forms.len() == found.len(), "{} of {}", forms.len(), found.len());
}
