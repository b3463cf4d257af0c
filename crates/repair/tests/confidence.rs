//! How the loop weighs programs that fail no test.

use std::convert::Infallible;

use card::Fields;
use futures::executor::block_on;
use repair::*;
use report::{Reading, Report, TestRequest, Verdict};

/// Confidence is 1 / (1 - log-probability), near enough, and 0.9 passes.
const CALIBRATION: Calibration = Calibration {
    weights: Signs {
        base: 0.0,
        surprise: -1.0,
        marked: 0.0,
        unread: 0.0,
        unasked: 0.0,
        shared: 0.0,
        verbatim: 0.0,
    },
    threshold: Some(0.9),
};

/// Offers programs with their log-probabilities, whatever it is asked.
struct Offers(&'static [(&'static str, f32)], Calibration);

impl Generator for Offers {
    type Error = Infallible;

    async fn generate(
        &mut self,
        request: &GenerateRequest,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<Candidate>, Infallible> {
        assert_eq!(request.feedback, None, "a doubt is no failure to repair from");
        let candidate = |&(code, score): &(&str, f32)| {
            let odds = Some(Odds { log_probability: score, calibration: self.1 });
            Candidate { code: code.to_owned(), score, odds }
        };
        Ok(self.0.iter().map(candidate).collect())
    }
}

/// A program's first word says what the checks find.
struct ByName;

impl Tester for ByName {
    type Error = Infallible;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Infallible> {
        let verdict = match request.program.split(' ').next().unwrap() {
            "unread" => Verdict::Unsure,
            "unknown" => Verdict::Unsupported,
            "example" => Verdict::PassesExamples,
            _ => Verdict::PassesChecks,
        };
        let (read_back, reading) = (Some("Draw a card.".into()), Some(Reading::default()));
        Ok(Report { verdict, read_back, reading, ..Report::default() })
    }
}

fn play(given: Option<&str>, mut generator: impl Generator) -> Outcome {
    let fields =
        Fields { name: "Gust".into(), kind: "Spell".into(), cost: "1".into(), ..Fields::default() };
    let job = Job::new(fields.validate().unwrap());
    block_on(run_from(&job, given, &mut generator, &mut ByName, |_| {})).unwrap()
}

#[test]
fn a_likely_program_passes_at_once() {
    let outcome = play(None, Offers(&[("clean", -0.01), ("clean too", -0.5)], CALIBRATION));
    assert_eq!((outcome.verdict, outcome.rounds.len()), (Verdict::PassesChecks, 1));
    assert!(outcome.confidence > 0.98 && outcome.rivals.is_empty());
}

#[test]
fn below_the_threshold_the_surest_is_kept_and_the_others_are_its_rivals() {
    let offers = &[("clean", -0.7), ("unknown", -0.8), ("clean too", -0.9), ("unread", -1.0)];
    let outcome = play(None, Offers(offers, CALIBRATION));
    assert_eq!((outcome.verdict, outcome.code.as_str()), (Verdict::Unsure, "clean"));
    assert_eq!(outcome.rivals, ["clean too", "unread"]);
    assert!(outcome.kept().unwrap().report.doubt.is_some());
}

#[test]
fn no_confidence_makes_up_for_unread_words_or_for_weights_that_were_never_measured() {
    assert_eq!(play(None, Offers(&[("unread", 0.0)], CALIBRATION)).verdict, Verdict::Unsure);
    let unmeasured = Offers(&[("clean", 0.0)], Calibration::default());
    assert_eq!(play(None, unmeasured).verdict, Verdict::Unsure);
}

#[test]
fn an_example_outranks_the_confidence() {
    let outcome = play(None, Offers(&[("example", -9.0)], CALIBRATION));
    assert_eq!(outcome.verdict, Verdict::PassesExamples);
}

#[test]
fn an_unsure_program_stays_unsure_when_it_is_tested_again() {
    let outcome = play(Some("clean"), Offers(&[("clean", -0.7)], CALIBRATION));
    assert_eq!((outcome.verdict, outcome.rounds.len()), (Verdict::Unsure, 1));
}

#[test]
fn with_no_model_a_given_program_is_still_tested_but_only_examples_pass_it() {
    struct Broken;
    impl Generator for Broken {
        type Error = std::fmt::Error;

        async fn generate(
            &mut self,
            _: &GenerateRequest,
            _: &mut dyn FnMut(&str),
        ) -> Result<Vec<Candidate>, Self::Error> {
            Err(std::fmt::Error)
        }
    }
    let verdicts = ["clean", "example"].map(|given| play(Some(given), Broken).verdict);
    assert_eq!(verdicts, [Verdict::Unsure, Verdict::PassesExamples]);
}
