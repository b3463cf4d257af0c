use std::convert::Infallible;

use card::Fields;
use futures::executor::block_on;
use repair::*;
use report::replay::{Opening, Origin, Replay, Start};
use report::{Failure, Report, TestRequest, Verdict};

/// Offers the same programs every round, and keeps what it was asked.
struct Offers(&'static [&'static str], Vec<GenerateRequest>);

impl Generator for Offers {
    type Error = Infallible;

    async fn generate(
        &mut self,
        request: &GenerateRequest,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Infallible> {
        self.1.push(request.clone());
        Ok(self
            .0
            .iter()
            .map(|code| Candidate { code: code.to_string(), score: 0.0, odds: None })
            .collect())
    }
}

/// A program is "OK", "Unsupported", or the name of its error and perhaps a number.
struct ByName;

impl Tester for ByName {
    type Error = Infallible;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Infallible> {
        let failure = Failure::new(request.program.split(' ').next().unwrap(), "no");
        let failed = Report::failed(failure.in_battle(battle()));
        let passed = Report { verdict: Verdict::PassesChecks, battles: 1, ..Report::default() };
        Ok(match request.program.as_str() {
            "OK" => passed,
            "Unsupported" => Report { verdict: Verdict::Unsupported, ..failed },
            "Unsupported Unknown" => {
                Report { verdict: Verdict::Unsupported, unknown: vec!["hum".into()], ..failed }
            }
            "AssertionError Unknown" => Report { unknown: vec!["hum".into()], ..failed },
            _ => failed,
        })
    }
}

fn battle() -> Replay {
    let start = Start { hero: "Rexxar".into(), deck: Vec::new() };
    let opening = Opening {
        card: "Gust".into(),
        printed: Default::default(),
        friendly: start.clone(),
        enemy: start,
        state: None,
    };
    Replay { version: 1, origin: Origin::Battle(1), opening, steps: Vec::new(), expected: None }
}

fn job() -> Job {
    job_under(Protocol::Paper)
}

fn job_under(protocol: Protocol) -> Job {
    let fields =
        Fields { name: "Gust".into(), kind: "Spell".into(), cost: "1".into(), ..Fields::default() };
    protocol.job(fields.validate().unwrap(), Some("the reference"))
}

fn play(programs: &'static [&'static str]) -> (Outcome, Vec<GenerateRequest>) {
    let mut generator = Offers(programs, Vec::new());
    (block_on(run(&job(), &mut generator, &mut ByName, |_| {})).unwrap(), generator.1)
}

#[test]
fn a_failure_goes_back_to_the_model_and_a_pass_is_kept() {
    let (outcome, asked) = play(&["NameError", "OK", "TypeError"]);
    assert_eq!((outcome.code.as_str(), outcome.verdict), ("OK", Verdict::PassesChecks));
    let failure = Failure::new("NameError", "no");
    let feedback: Vec<_> = asked.into_iter().map(|request| request.feedback).collect();
    assert_eq!(feedback, [None, Some(Feedback { program: "NameError".into(), failure })]);
}

#[test]
fn the_battle_stays_in_the_report_and_does_not_go_to_the_model() {
    let (outcome, asked) = play(&["NameError", "OK"]);
    assert_eq!(outcome.rounds[0].report.failure.as_ref().unwrap().battle, Some(battle().into()));
    assert_eq!(asked[1].feedback.as_ref().unwrap().failure.battle, None);
}

#[test]
fn three_rounds_end_with_the_first_program_that_ran() {
    let (outcome, _) = play(&["NameError", "AssertionError 1", "AssertionError 2", "OK"]);
    assert_eq!((outcome.code.as_str(), outcome.verdict), ("AssertionError 1", Verdict::Fails));
    assert_eq!(outcome.rounds.len(), 3);
}

#[test]
fn no_program_is_tested_twice() {
    assert_eq!(play(&["NameError"]).0.rounds.len(), 1);
    assert_eq!(play(&[]).0.verdict, Verdict::Fails);
}

#[test]
fn an_unsupported_card_is_not_repaired() {
    let (outcome, asked) = play(&["Unsupported", "OK"]);
    assert_eq!((outcome.verdict, asked.len()), (Verdict::Unsupported, 1));
}

#[test]
fn a_failing_program_with_unknown_words_is_repaired_and_unsupported_if_it_is_kept() {
    let kept = |programs| {
        let (outcome, _) = play(programs);
        (outcome.code, outcome.verdict)
    };
    let unknown = "AssertionError Unknown";
    assert_eq!(kept(&["AssertionError Unknown", "OK"]), ("OK".into(), Verdict::PassesChecks));
    assert_eq!(
        kept(&["AssertionError Unknown", "NameError"]),
        (unknown.into(), Verdict::Unsupported)
    );
    assert_eq!(
        kept(&["AssertionError", "Unsupported"]),
        ("Unsupported".into(), Verdict::Unsupported)
    );
}

/// Has no end of programs, named by their numbers, each scoring `step` less than the one before.
/// It repeats old ones, and offers more than is wanted.
struct Endless {
    step: f32,
    asked: Vec<GenerateRequest>,
}

impl Generator for Endless {
    type Error = Infallible;

    async fn generate(
        &mut self,
        request: &GenerateRequest,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Infallible> {
        self.asked.push(request.clone());
        let candidate =
            |n: u8| Candidate { code: n.to_string(), score: -self.step * f32::from(n), odds: None };
        Ok((0..100).flat_map(|n| [candidate(n), candidate(n)]).collect())
    }
}

/// Fails every program but `right`. Program 2 lasts the most battles.
struct Counting {
    right: &'static str,
    tested: Vec<TestRequest>,
}

impl Tester for Counting {
    type Error = Infallible;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Infallible> {
        self.tested.push(request.clone());
        let battles = u32::from(request.program == "2");
        Ok(if request.program == self.right {
            Report { verdict: Verdict::PassesChecks, battles, ..Report::default() }
        } else {
            Report { battles, ..Report::failed(Failure::new("AssertionError", "no")) }
        })
    }
}

fn search(
    job: &Job,
    step: f32,
    right: &'static str,
) -> (Outcome, Vec<GenerateRequest>, Vec<TestRequest>) {
    let mut generator = Endless { step, asked: Vec::new() };
    let mut tester = Counting { right, tested: Vec::new() };
    let outcome = block_on(run(job, &mut generator, &mut tester, |_| {})).unwrap();
    (outcome, generator.asked, tester.tested)
}

#[test]
fn each_protocol_spends_its_budget_on_distinct_programs_best_first() {
    let budgets = Protocol::ALL.map(|protocol| protocol.policy().budget());
    assert!(budgets[..2] == [3, 32] && budgets[2] <= 32);
    for (protocol, budget) in Protocol::ALL.into_iter().zip(budgets) {
        for rounds in [budget, 1, 2, 5, 50] {
            let (outcome, asked, tested) = search(&Job { rounds, ..job_under(protocol) }, 0.0, "");
            let programs: Vec<_> = tested.into_iter().map(|test| test.program).collect();
            assert_eq!(programs, (0..rounds).map(|n| n.to_string()).collect::<Vec<_>>());
            assert!(outcome.rounds.iter().map(|round| round.round).eq(1..=rounds));
            assert_eq!(asked.iter().map(|request| request.wanted).sum::<usize>(), rounds);
        }
    }
}

#[test]
fn an_easy_card_costs_one_program() {
    for protocol in Protocol::ALL {
        let (_, asked, tested) = search(&job_under(protocol), 0.0, "0");
        assert_eq!((asked.len(), asked[0].wanted, tested.len()), (1, 1, 1));
    }
}

#[test]
fn a_blind_search_never_sees_the_reference() {
    for protocol in Protocol::ALL {
        let (_, _, tested) = search(&job_under(protocol), 0.0, "");
        let is_blind = protocol == Protocol::Blind;
        assert!(tested.iter().all(|test| test.reference.is_none() == is_blind));
    }
}

fn job_of(asks: &[Ask], keep: Keep) -> Job {
    let policy = Policy { asks: asks.to_vec(), keep };
    Job { rounds: policy.budget(), policy, ..job() }
}

#[test]
fn the_nearest_miss_that_the_model_has_not_seen_is_fed_back() {
    let job =
        job_of(&[Ask::fresh(4), Ask::repair(1), Ask::fresh(1), Ask::repair(1)], Keep::Furthest);
    let (outcome, asked, _) = search(&job, 0.0, "");
    let shown: Vec<_> = asked.iter().map(|r| Some(r.feedback.as_ref()?.program.as_str())).collect();
    assert_eq!(shown, [None, Some("2"), None, Some("0")]);
    let repairs: Vec<_> = outcome.rounds.iter().map(|round| round.repairs).collect();
    assert_eq!(repairs, [None, None, None, None, Some(3), None, Some(1)]);
}

#[test]
fn a_far_less_likely_program_is_not_tested_and_the_verdict_says_so() {
    let asks = [Ask::fresh(1), Ask::fresh(9).within(3.5)];
    for (keep, kept) in [(Keep::Earliest, "0"), (Keep::Furthest, "2")] {
        let (outcome, _, tested) = search(&job_of(&asks, keep), 1.0, "4");
        assert_eq!((outcome.code.as_str(), outcome.verdict), (kept, Verdict::Fails));
        assert_eq!(tested.len(), 4);
    }
}

#[test]
fn the_control_has_the_same_budget_and_no_feedback() {
    for protocol in Protocol::ALL {
        let job = Job { policy: protocol.policy().without_feedback(), ..job_under(protocol) };
        let (_, asked, tested) = search(&job, 0.0, "");
        assert_eq!(tested.len(), protocol.policy().budget());
        assert!(asked.iter().all(|request| request.feedback.is_none()));
    }
}

#[test]
fn with_a_reference_the_search_goes_past_unknown_words() {
    let (job, mut offers) =
        (job_under(Protocol::Search), Offers(&["Unsupported Unknown", "OK"], Vec::new()));
    let outcome = block_on(run(&job, &mut offers, &mut ByName, |_| {})).unwrap();
    assert_eq!((outcome.code.as_str(), outcome.rounds.len()), ("OK", 2));
}
