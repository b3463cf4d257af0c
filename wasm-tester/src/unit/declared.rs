//! The test of a program in the card language, without a reference: attributes, battles, wording.

use repair::{Failure, Report, TestRequest, Verdict};
use rules::{Design, Kind, Term};
use wording::Difference;

use super::attributes::Printed;
use super::director::direct;
use super::position::{Interests, Stock};
use super::record::Occasion;
use super::reference::suspects;
use super::{BATTLES, Subject, examples, failure, replay, report, support};
use crate::host::Host;

/// Battles always offer a target that has only these filters.
const USUAL_FILTERS: [&str; 5] = ["minion", "friendly", "enemy", "other", "hero"];
/// A card with one of these may find no way to be paid for.
const OTHER_COSTS: [&str; 3] = ["CostsCorpses", "CostsArmor", "CostsHealth"];

pub fn judge(
    host: &Host,
    stock: &Stock,
    request: &TestRequest,
    tested: &Subject,
    design: &Design,
) -> Report {
    let card = &request.card;
    if let Err(failure) = Printed::of_card(card).check(tested) {
        return report(Err(failure), 0);
    }
    // A maker's examples outrank our reading of the text.
    match card.examples.is_empty().then(|| wording::compare(card, &design.abilities)).flatten() {
        // No other program would fare better.
        Some(Difference { message, .. }) if message.ends_with("seem to be English") => {
            return support::unsupported(message);
        }
        Some(Difference { message, clause }) if design.unknown().is_empty() => {
            let span = tested.outline.clause(clause.or_else(|| only_effect(design)));
            return report(Err(failure::assertion_at(&message, &tested.outline, span)), 0);
        }
        _ => {}
    }
    let mut played = 0;
    let outcome = battles(host, stock, request.seed, tested, design, &mut played);
    let report = report(outcome.map(|()| Verdict::PassesChecks), played);
    examples::judge(host, card, tested, report)
}

/// Which ability is not a keyword, if just one is.
fn only_effect(design: &Design) -> Option<usize> {
    let is_effect = |&index: &usize| !design.abilities[index].fits(Kind::Keyword);
    let mut effects = (0..design.abilities.len()).filter(is_effect);
    effects.next().filter(|_| effects.next().is_none())
}

fn battles(
    host: &Host,
    stock: &Stock,
    seed: u64,
    tested: &Subject,
    design: &Design,
    played: &mut u32,
) -> Result<(), Box<Failure>> {
    let interests = Interests::new(host, stock, tested, &[]);
    let mut was_played = false;
    for number in 0..BATTLES {
        let record = direct(host, tested, &interests, seed, number);
        replay::unless_raised(host, tested, number as usize, &record)?;
        was_played |= record.card_was_played();
        *played += 1;
    }
    if was_played || design.terms().any(is_picky) {
        return Ok(());
    }
    Err(failure::assertion(
        "the card can never be played",
        &tested.outline,
        suspects(Occasion::InHand),
    ))
}

/// Whether the battles may well give it no chance to be played.
fn is_picky(term: &Term) -> bool {
    let is_rare = |filter: &Term| !USUAL_FILTERS.contains(&filter.name());
    (term.name() == "Chosen" && term.arguments().iter().any(is_rare))
        || OTHER_COSTS.contains(&term.name())
}
