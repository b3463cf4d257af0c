//! Why a card cannot pass, whatever its battles show.

use card::{Card, Kind};
use report::{Failure, Report, Verdict};

use crate::subject::Subject;

fn unsupported(message: String) -> Report {
    Report { verdict: Verdict::Unsupported, ..Report::failed(Failure::new("Unsupported", message)) }
}

/// The report of a text for which no program can be right.
pub fn obstacle(card: &Card) -> Option<Report> {
    let obstacle = wording::obstacle(card)?;
    let unknown = obstacle.words().map(str::to_owned).into_iter().collect();
    Some(Report { unknown, ..unsupported(obstacle.to_string()) })
}

/// The report of a card that no program in Hearthbreaker's API can be.
pub fn beyond_the_api(card: &Card) -> Option<Report> {
    let lacks = |holder, label: &str| card_api::constant(holder, &label.to_uppercase()).is_none();
    let mut lacking = Vec::new();
    if !matches!(card.kind, Kind::Minion | Kind::Spell | Kind::Weapon) {
        lacking.push(card.kind.to_string());
    }
    if card.class != card::Class::Neutral && lacks("CHARACTER_CLASS", card.class.label()) {
        lacking.push(card.class.to_string());
    }
    lacking
        .extend(card.race.filter(|race| lacks("MINION_TYPE", race.label())).map(|r| r.to_string()));
    lacking.extend(card.other_classes.iter().map(|class| format!("a second class ({class})")));
    if card.has_every_race() {
        lacking.push("the tribe All".to_owned());
    } else {
        lacking.extend(card.other_races.iter().map(|race| format!("a second tribe ({race})")));
    }
    let message = format!("Hearthbreaker's API lacks {}", lacking.join(", "));
    (!lacking.is_empty()).then(|| unsupported(message))
}

/// A program that leaves some of the card's words unplayed does not pass.
pub fn unless_unknown(tested: &Subject, report: Report) -> Report {
    if !report.verdict.is_faultless() || report.unknown.is_empty() {
        return report;
    }
    let quoted: Vec<String> = report.unknown.iter().map(|words| format!("\"{words}\"")).collect();
    let message = format!("the card language cannot say {}", quoted.join(", "));
    let design = tested.facts.design.as_deref();
    let is_unknown = |term: &rules::Term| term.descendants().any(|part| part.name() == "Unknown");
    let clause = design.and_then(|design| design.abilities.iter().position(is_unknown));
    let outline = &tested.outline;
    let failure =
        super::failure::located("Unsupported", &message, outline.source(), outline.clause(clause));
    Report { verdict: Verdict::Unsupported, failure: Some(failure), doubt: None, ..report }
}
