use std::convert::Infallible;

use evaluation::metrics::*;
use evaluation::plot::{self, Log, PlotError};
use evaluation::*;
use futures::executor::block_on;
use repair::{Candidate, GenerateRequest, Generator, Policy, Protocol, Tester};
use report::{Failure, Report, TestRequest, Verdict};
use serde_json::{Value, json};

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.005, "{found} is not {expected}");
}

fn overlap(reference: &str, program: &str) -> Overlap {
    Overlap::new(&tokens(reference), &tokens(program))
}

#[test]
fn tokens_are_words_humps_and_marks() {
    let found = tokens("GiveAura(max_HP=12, 'é x\")\n");
    assert_eq!(found.join(" "), "Give Aura ( max_HP = 12 , ` é x ` )");
}

#[test]
fn bleu_agrees_with_worked_examples() {
    assert_near(overlap("a b c d e", "a b c d e").bleu(), 100.0);
    // The fourth root of 4/5 × 3/4 × 2/3 × 1/2.
    assert_near(overlap("a b c d e", "a b c d x").bleu(), 66.874);
    // All match, but it is short: e to the power of 1 − 6/4.
    assert_near(overlap("a b c d e f", "a b c d").bleu(), 60.653);
    // A repeat matches only as often as the reference has it: 2/4, then ½/3, ¼/2 and ⅛/1.
    let repeats = overlap("a b a c", "a a a a");
    assert_eq!(repeats.bleu(), 0.0);
    assert_near(repeats.smoothed_bleu(), 18.996);
    assert_eq!(overlap("a b", "x y").smoothed_bleu(), 0.0);
    assert_eq!(overlap("a b", "").smoothed_bleu(), 0.0);

    // A corpus pools its counts: 6/9 × 3/7 × 2/5 × 1/3.
    let mut corpus = overlap("a b c d e", "a b c d x");
    corpus.add(repeats);
    assert_near(corpus.bleu(), 44.179);
}

#[test]
fn rouge_agrees_with_worked_examples() {
    let rouge = |reference, program| rouge_l(&tokens(reference), &tokens(program));
    assert_near(rouge("a b c d", "a x c d"), 75.0);
    // Precision 1 and recall ½: 2.44 × ½ / (½ + 1.44).
    assert_near(rouge("a b c d", "b d"), 62.887);
    assert_near(rouge("a b c d", "d c b a"), 25.0);
    assert_eq!((rouge("a", ""), rouge("", "")), (0.0, 0.0));
}

#[test]
fn intervals_and_the_sign_test_agree_with_worked_examples() {
    for (passed, cards, expected) in [(81, 263, [25.53, 36.62]), (0, 20, [0.0, 16.11])] {
        wilson(passed, cards).into_iter().zip(expected).for_each(|(a, b)| assert_near(a, b));
    }
    assert_near(wilson(20, 20)[1], 100.0);
    // Twice (1 + 10 + 45) / 1024.
    assert_near(100.0 * sign_test(8, 2), 10.9375);
    assert_eq!((sign_test(0, 0), sign_test(2, 8)), (1.0, sign_test(8, 2)));
    assert_near(sign_test(2000, 2000), 1.0);
}

#[test]
fn exact_match_ignores_layout_and_acc_plus_ignores_names_too() {
    let reference = "def f(game):\n    for m in game.minions:\n        m.say('hi', game)\n";
    let compare =
        |program: &str| (same_tree(reference, program), same_up_to_names(reference, program));
    assert_eq!(compare(&reference.replace("('hi', ", "(\n\"hi\",")), (true, true));
    assert_eq!(compare(&reference.replace(" m ", " x ").replace(" m.", " x.")), (false, true));
    assert_eq!(compare(&reference.replace(" m.", " game.")), (false, false));
    assert_eq!(compare(&reference.replace("say", "shout")), (false, false));
    assert_eq!((compare(""), compare("def (")), ((false, false), (false, false)));
}

fn read_card(card: Value) -> card::Card {
    card::read_rows(card.to_string().as_bytes()).next().unwrap().card.unwrap()
}

fn case(card: Value, reference: &str) -> Case {
    Case::new(read_card(card), reference.to_owned())
}

/// A card whose text lists the programs that [`Script`] offers: before the bar, and with feedback
/// after it.
fn scripted(programs: &str) -> Case {
    case(json!({"name": "Gust", "type": "Spell", "cost": 1, "text": programs}), "right")
}

struct Script;

impl Generator for Script {
    type Error = Infallible;

    async fn generate(
        &mut self,
        request: &GenerateRequest,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Infallible> {
        let mut lists = request.card.text.split('|');
        let programs = lists.nth(usize::from(request.feedback.is_some())).unwrap_or_default();
        let candidate = |code: &str| Candidate { code: code.to_owned(), score: 0.0, odds: None };
        Ok(programs.split_whitespace().map(candidate).collect())
    }
}

/// The reference passes `right` and `shy`, and `lucky` for one seed. The checks pass `right` and
/// `sly`. Any other program is named after its error.
#[derive(Default)]
struct ByName(Vec<TestRequest>);

impl Tester for ByName {
    type Error = Infallible;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Infallible> {
        self.0.push(request.clone());
        let verdict = match (request.program.as_str(), &request.reference) {
            ("right" | "shy", Some(_)) => Verdict::MatchesReference,
            ("lucky", Some(_)) if request.seed == 0 => Verdict::MatchesReference,
            ("right" | "sly", None) => Verdict::PassesChecks,
            (name, _) => {
                let error = if name.ends_with("Error") { name } else { "AssertionError" };
                return Ok(Report::failed(Failure::new(error, "no")));
            }
        };
        Ok(Report { verdict, failure: None, battles: 16, ..Report::default() })
    }
}

fn score(cases: &[Case], protocol: Protocol, policy: Policy) -> (Summary, Vec<Trial>) {
    let run = |case| {
        block_on(Trial::run(case, protocol, &policy, &mut Script, &mut ByName::default())).unwrap()
    };
    let trials: Vec<Trial> = cases.iter().map(run).collect();
    let (weights, card_set) = ("w<1>".to_owned(), "dev split".to_owned());
    let label = Label {
        weights,
        training: None,
        missing_encoders: vec!["Code"],
        protocol,
        policy,
        card_set,
    };
    (Summary::new(label, cases, &trials), trials)
}

fn results() -> Results {
    let cases = [
        "right",
        "NameError a b | right",
        "a b c | NameError right",
        "a right | b c",
        "lucky | right",
        "",
    ]
    .map(scripted);
    let policy = Protocol::Paper.policy();
    let (model, with) = score(&cases, Protocol::Paper, policy.clone());
    let (summary, without) = score(&cases, Protocol::Paper, policy.without_feedback());
    let mut results = Results::new(Some("dev".to_owned()), model);
    results.control = Some(Control { summary, paired: Paired::new(&with, &without) });
    results
}

#[test]
fn the_tables_count_by_round_and_pair_the_control() {
    let json = serde_json::to_value(results()).unwrap();
    for (pointer, expected) in [
        ("/cards", json!(6)),
        ("/passed", json!(3)),
        ("/passed_in_round", json!([1, 1, 1])),
        ("/passed_after_round", json!([1, 2, 3])),
        ("/samples_in_round", json!([6, 4, 3])),
        ("/failed_fresh_battles", json!(1)),
        ("/error_types", json!({"OK": 1, "AssertionError": 3, "NameError": 1, "NoProgram": 1})),
        ("/figures/str_acc", json!(50.0)),
        ("/figures_after_round/1/passed", json!(2)),
        ("/control/passed_after_round", json!([1, 2, 2])),
        ("/control/paired/only_with_feedback", json!(2)),
        ("/control/paired/only_without_feedback", json!(1)),
        ("/control/protocol", json!("paper")),
        ("/published/systems/10/test_acc", json!(43.9)),
    ] {
        assert_eq!(json.pointer(pointer), Some(&expected), "{pointer}");
    }

    let text = results().to_string();
    let label = "weights w<1>, protocol paper, dev split (6 cards), judged by our battles";
    assert_eq!(text.matches(label).count(), 5, "{text}");
    assert!(text.contains("right only with feedback: 2; only without: 1;"), "{text}");
    assert!(text.ends_with("3 of 6 cards pass\n"), "{text}");
}

#[test]
fn unequal_training_budgets_are_pointed_out() {
    let training = |steps| Some(Training { recipe: "quick".into(), steps, batch: 8, seed: 1 });
    for (steps, is_unfair) in [(100, false), (200, true)] {
        let mut results = results();
        results.ablations.push(results.model.clone());
        results.model.label.training = training(100);
        results.ablations[0].label.training = training(steps);
        let text = results.to_string();
        assert!(text.contains(&format!("{steps} steps of 8 cards, seed 1; no Code Encoder")));
        assert_eq!(text.contains("budgets differ"), is_unfair);
    }
}

fn tests_of(programs: &str, protocol: Protocol) -> Vec<TestRequest> {
    let (case, mut tester) = (scripted(programs), ByName::default());
    block_on(Trial::run(&case, protocol, &protocol.policy(), &mut Script, &mut tester)).unwrap();
    tester.0
}

#[test]
fn the_paper_protocol_executes_three_programs_in_all() {
    let programs = |script| -> Vec<_> {
        tests_of(script, Protocol::Paper).into_iter().map(|test| test.program).collect()
    };
    assert_eq!(programs("a right | b c right"), ["a", "b", "c"]);
    assert_eq!(programs("a | b lucky right"), ["a", "b", "lucky", "lucky"]);
}

#[test]
fn a_failed_test_can_be_made_again() {
    for (script, protocol) in [("lucky", Protocol::Paper), ("sly", Protocol::Blind)] {
        let cases = [scripted(script)];
        let (_, trials) = score(&cases, protocol, protocol.policy());
        let again = trials[0].last().failed_test(&cases[0], protocol);
        assert_eq!(tests_of(script, protocol).last(), Some(&again));
    }
}

#[test]
fn a_spreadsheet_gets_no_formula() {
    let mut cases = ["right", "@a"].map(scripted);
    cases[0].card.name = r#"=1+1,"x""#.to_owned();
    let (summary, trials) = score(&cases, Protocol::Paper, Protocol::Paper.policy());
    let table = export::csv(&summary.label, &cases, &trials, &trials);
    let rows: Vec<_> = table.split_terminator("\r\n").collect();
    assert!(rows[0].starts_with("\u{feff}index,name,passed,kept_round,"));
    assert!(rows[1].starts_with(r#"0,"'=1+1,""x""",true,1,1,false,"","",true,"#), "{table}");
    assert!(rows[2].ends_with(r#""dev split","w<1>",paper,"'@a","right",false"#), "{table}");
}

#[test]
fn a_blind_search_is_over_before_the_reference_judges_it() {
    let tests = tests_of("a | sly right", Protocol::Blind);
    let seen: Vec<_> = tests.iter().map(|t| (t.program.as_str(), t.reference.is_some())).collect();
    assert_eq!(seen, [("a", false), ("sly", false), ("a", true), ("sly", true)]);

    let mut cases = ["a | sly right", "shy | a", "a | right"].map(scripted);
    (cases[0].casual, cases[1].casual, cases[2].kind) =
        (Some(true), Some(true), Some("new".into()));
    let (summary, _) = score(&cases, Protocol::Blind, Protocol::Blind.policy());
    let group = |cards, passed| Group { cards, passed };
    assert_eq!(summary.checks, Some(Checks { accepted: group(2, 1), rejected: group(1, 1) }));
    assert_eq!((summary.by_wording["casual"], summary.by_kind["new"]), (group(2, 1), group(1, 1)));
    assert_eq!(summary.score.passed_in_round[..2], [1, 1]);
}

#[test]
fn a_bad_note_of_a_case_is_named() {
    let card = read_card(json!({"name": "Gust", "type": "Spell", "cost": 1}));
    let read = |notes: Value| Case::with_notes(card.clone(), notes.as_object().unwrap());
    let good = read(json!({"reference": "x", "casual": "TRUE", "id": 1}));
    assert_eq!(good.unwrap().casual, Some(true));
    for (notes, cause) in [
        (json!({"reference": " "}), "reference is empty"),
        (json!({"reference": "x", "casual": "yes"}), "expected a boolean"),
        (json!({}), "missing field `reference`"),
    ] {
        assert!(read(notes).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn the_baseline_adapts_the_nearest_card_but_never_the_card_itself() {
    let minion = |name: &str, stats: [u32; 3], race: Option<&str>, text: &str, effect: &str| {
        let [cost, attack, health] = stats;
        let tribe = race.map(|r| format!(", minion_type=MINION_TYPE.{}", r.to_uppercase()));
        let program = format!(
            "class {name}(MinionCard):\n    def __init__(self):\n        super().__init__(\"{name}\", \
             {cost}, CHARACTER_CLASS.ALL, CARD_RARITY.RARE{}, battlecry={effect})\n\n    \
             def create_minion(self, player):\n        return Minion({attack}, {health})\n",
            tribe.unwrap_or_default()
        );
        let card = json!({"name": name, "type": "Minion", "cost": cost, "attack": attack,
            "health": health, "race": race, "rarity": "Rare", "text": text});
        case(card, &program)
    };
    let known = [
        minion("Nurse", [1, 1, 1], None, "Battlecry: Restore 2 Health.", "Heal(2)"),
        minion("Spark", [2, 2, 2], Some("Mech"), "Battlecry: Deal 2 damage.", "Damage(2)"),
    ];
    let best = |case: &Case| {
        let request = GenerateRequest::new(case.card.clone());
        block_on(Retrieval::new(&known).generate(&request, &mut |_| {})).unwrap().remove(0).code
    };
    for new in [
        minion("Ogre", [7, 5, 6], None, "battlecry: deal 9 damage", "Damage(9)"),
        minion("Toad", [3, 2, 4], Some("Beast"), "Battlecry: Restore 8 Health.", "Heal(8)"),
    ] {
        assert!(same_tree(&new.reference, &best(&new)), "{}", best(&new));
    }
    assert!(best(&known[0]).contains("Damage(2)"));
}

#[test]
fn the_plot_of_rounds_has_a_labelled_line_for_each_system() {
    let json = serde_json::to_string(&results()).unwrap();
    let svg = plot::rounds(&json).unwrap();
    for text in ["w&lt;1&gt;, protocol paper", "With feedback", "Without feedback", "The paper"] {
        assert!(svg.contains(text), "{text}");
    }
    assert_eq!(svg.matches("<circle").count(), 9);
    assert!(!svg.contains("<rect"), "a background would not suit every page");

    let newer = json.replace("\"version\":1", "\"version\":2");
    assert_eq!(plot::rounds(&newer), Err(PlotError::Newer(2)));
    assert!(matches!(plot::rounds("{\"version\":1}"), Err(PlotError::NotResults(_))));
}

#[test]
fn a_training_curve_drops_the_steps_that_a_resumed_run_took_again() {
    let line = |step: u32| {
        format!(r#"{{"version":1,"step":{step},"loss":1.5,"dev_likely":0,"dev_cards":0}}"#)
    };
    let points = |log: String| {
        let svg = plot::training(&[("run".to_owned(), Log::read(&log).unwrap())]).unwrap();
        svg.matches("<circle").count()
    };
    assert_eq!(points([10, 20, 30, 20, 30, 40].map(line).join("\n")), 2 * 4);
    assert_eq!(points(line(0)), 2);
    assert_eq!(points(line(0).replace("1.5", "null")), 1);

    let error = |log: &str| Log::read(log).err();
    assert_eq!(error("\n"), Some(PlotError::Empty));
    assert_eq!(error(r#"{"version":9}"#), Some(PlotError::Newer(9)));
    assert!(matches!(error(&(line(1) + "\n{")), Some(PlotError::NotLog { line: 2, .. })));
}
