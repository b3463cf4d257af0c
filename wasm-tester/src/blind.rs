//! The test without a reference: attributes, the read-back, battles and examples.

use card::Card;
use python_host::Host;
use report::{Failure, Report, TestRequest, Verdict};
use rules::{Design, Kind, Term};
use wording::Difference;

use crate::attributes::{Attributes, Face};
use crate::director::{BATTLES, direct};
use crate::failure::{self, report};
use crate::position::{Interests, Stock};
use crate::record::Occasion;
use crate::reference::suspects;
use crate::subject::Subject;
use crate::{by_examples, replay};

/// Battles always offer a target that has only these filters.
const USUAL_FILTERS: [&str; 5] = ["minion", "friendly", "enemy", "other", "hero"];
/// A card with one of these may find no way to be paid for.
const OTHER_COSTS: [&str; 3] = ["CostsCorpses", "CostsArmor", "CostsHealth"];

pub fn judge(host: &Host, stock: &Stock, request: &TestRequest, tested: &Subject) -> Report {
    let (card, mut played) = (&request.card, 0);
    let outcome = match &tested.facts.design {
        Some(design) => {
            Face::of_card(card).check(tested).and_then(|()| read_back(card, tested, design))
        }
        None => Attributes::of_card(card, &tested.facts).check(tested),
    };
    let outcome = outcome.and_then(|()| battles(host, stock, request.seed, tested, &mut played));
    by_examples::judge(host, card, tested, report(outcome.map(|()| Verdict::PassesChecks), played))
}

fn read_back(card: &Card, tested: &Subject, design: &Design) -> Result<(), Box<Failure>> {
    // A maker's examples outrank our reading of the text.
    if !card.examples.is_empty() || !design.unknown().is_empty() {
        return Ok(());
    }
    let Some(Difference { message, clause }) = wording::compare(card, &design.abilities) else {
        return Ok(());
    };
    let span = tested.outline.clause(clause.or_else(|| only_effect(design)));
    Err(failure::assertion_at(&message, &tested.outline, span))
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
    played: &mut u32,
) -> Result<(), Box<Failure>> {
    let interests = Interests::new(host, stock, tested);
    let mut was_played = false;
    for number in 0..BATTLES {
        let record = direct(host, tested, &interests, seed, number);
        replay::unless_raised(host, tested, number as usize, &record)?;
        was_played |= record.card_was_played();
        *played += 1;
    }
    // What a program in Hearthbreaker's API waits for cannot be told.
    let design = tested.facts.design.as_deref();
    if was_played || design.is_none_or(|design| design.terms().any(is_picky)) {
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
