//! Judges a program by its card's examples, and finds what they say of each ability by playing them
//! again without it.

use card::Card;
use card::example::Example;
use python_host::Host;
use report::{Failure, Report, Span, Verdict};

use crate::difference::Comparison;
use crate::examples::cast::Cast;
use crate::examples::restated::Restated;
use crate::examples::stage::Stop;
use crate::examples::{decide, holds};
use crate::failure::{self, Mismatch};
use crate::subject::Subject;

/// Far more than a card has, and few enough to play in good time.
const MOST_ABILITIES: usize = 8;
const MOST_EXAMPLES: usize = 8;

/// Goes on from the report of the other tests, if the program has failed none.
pub fn judge(host: &Host, card: &Card, tested: &Subject, mut report: Report) -> Report {
    if !report.verdict.is_faultless() {
        return report;
    }
    for (index, example) in card.examples.iter().enumerate() {
        if let Err(failure) = holds(host, example, index + 1, tested) {
            let failure = appraised(host, card, example, tested, *failure);
            return Report { battles: report.battles, ..Report::failed(failure) };
        }
        report.battles += 1;
        if report.verdict != Verdict::MatchesReference {
            (report.verdict, report.doubt) = (Verdict::PassesExamples, None);
        }
    }
    report
}

/// The failure of one of the card's examples, blamed on an ability that had a part in what went
/// wrong, if any had. Those that had none, and that a passing example needs, are confirmed.
fn appraised(
    host: &Host,
    card: &Card,
    failed: &Example,
    tested: &Subject,
    failure: Failure,
) -> Failure {
    let Some(design) = tested.plain_design().filter(|_| tested.outline.lists_clauses()) else {
        return failure;
    };
    let count = design.abilities.len();
    let own = (2..=MOST_ABILITIES).contains(&count).then(|| misses(host, failed, tested));
    let Some(own) = own.flatten() else { return failure };
    let passes = |example, subject: &Subject| misses(host, example, subject) == Some(Vec::new());
    let others = card.examples.iter().filter(|&example| example != failed).take(MOST_EXAMPLES);
    let passing: Vec<&Example> = others.filter(|example| passes(example, tested)).collect();

    let (mut involved, mut confirmed): (Vec<Span>, Vec<Span>) = Default::default();
    for index in 0..count {
        let mut rest = design.clone();
        rest.abilities.remove(index);
        let Ok(rest) = Subject::load(host, &rest.source("Rest")) else { continue };
        let span = tested.outline.clause(Some(index));
        let theirs = misses(host, failed, &rest).unwrap_or_default();
        if own.iter().any(|miss| !theirs.contains(miss)) {
            involved.extend(span);
        } else if passing.iter().any(|example| !passes(example, &rest)) {
            confirmed.extend(span);
        }
    }
    // Where none had a part, the one that should have is still the best guess.
    let span = failure.span.filter(|span| involved.contains(span));
    let span = span.or(involved.first().copied()).or(failure.span);
    confirmed.retain(|&clause| Some(clause) != span);
    let fragment = failure::fragment(tested.outline.source(), span);
    Failure { span, fragment, confirmed, ..failure }
}

/// All that is not as the example states. `None` if the program raises.
fn misses(host: &Host, example: &Example, subject: &Subject) -> Option<Vec<Mismatch>> {
    let cast = Cast::new(host, example, subject).ok()?;
    let restated = Restated::new(host, subject, &example.expect.printed);
    let tested = restated.subject();
    match decide(host, &cast, example, tested) {
        (_, Ok(())) => Some(Vec::new()),
        (_, Err(Stop::Raised(_))) => None,
        (_, Err(Stop::Unplayed(refusal, ..))) => Some(vec![refusal.mismatch]),
        (stage, Err(Stop::Differs(outcome))) => {
            let comparison =
                Comparison { owner: 0, before: stage.after(0), tested, reference: tested };
            Some(comparison.states(stage.state(), &outcome.expected))
        }
    }
}
