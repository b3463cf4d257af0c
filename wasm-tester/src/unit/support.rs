//! Why a card cannot pass, whatever its battles show.

use card::{Card, Kind, plain_text};
use repair::{Failure, Report, Verdict};
use rules::Word;

use super::Subject;

/// The keywords that Hearthbreaker's API can express.
const API_KEYWORDS: &str = "Battlecry Charge Combo Deathrattle Elusive Freeze Frozen Immune \
    Inspire Lifesteal Overload Poisonous Secret Silence Stealth Taunt Windfury";
/// After an `@`, these show that it is typed for "at".
const AFTER_AT: [&str; 5] = ["the", "start", "end", "random", "turn"];

pub fn unsupported(message: String) -> Report {
    Report { verdict: Verdict::Unsupported, ..Report::failed(Failure::new("Unsupported", message)) }
}

/// The report of a text that has `{0}` or `@` where an amount belongs.
pub fn unfilled(card: &Card) -> Option<Report> {
    let text = plain_text(&card.text);
    let placeholder = text.match_indices(['{', '@']).find_map(|(at, mark)| {
        let rest = &text[at + 1..];
        if mark == "{" {
            let (number, _) = rest.split_once('}')?;
            return number.parse::<u8>().ok().map(|_| format!("{{{number}}}"));
        }
        let next = rest.split_whitespace().next().unwrap_or_default().to_lowercase();
        let is_word = rest.starts_with(char::is_alphanumeric) || AFTER_AT.contains(&next.as_str());
        (!is_word).then(|| mark.to_owned())
    })?;
    let message = format!("the text has the placeholder {placeholder} where a value belongs");
    Some(Report { unknown: vec![placeholder], ..unsupported(message) })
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
    lacking.extend(later_keywords(&card.text));
    lacking.extend(card.other_classes.iter().map(|class| format!("a second class ({class})")));
    if card.has_every_race() {
        lacking.push("the tribe All".to_owned());
    } else {
        lacking.extend(card.other_races.iter().map(|race| format!("a second tribe ({race})")));
    }
    let message = format!("Hearthbreaker's API lacks {}", lacking.join(", "));
    (!lacking.is_empty()).then(|| unsupported(message))
}

/// The language's keywords that start a clause of the text, and that the API lacks.
fn later_keywords(text: &str) -> Vec<String> {
    let text = plain_text(text);
    let clauses = text.split(['.', ',', ':']);
    let starts = clauses.filter_map(|clause| Word::named(clause.split_whitespace().next()?));
    let is_keyword = |word: &&Word| {
        let is_clause = word.fits(rules::Kind::Clause);
        let rest = word.english.strip_prefix(word.name).filter(|_| is_clause);
        rest.is_some_and(|rest| rest.is_empty() || rest.contains(':') || word.name == "Discover")
    };
    let is_later = |word: &&Word| !API_KEYWORDS.split_whitespace().any(|name| name == word.name);
    let is_plain_english = |word: &&Word| word.name == "While";
    let later = starts.filter(is_keyword).filter(is_later).filter(|word| !is_plain_english(word));
    later.map(|word| word.name.to_owned()).collect()
}

/// Adds what a program of the language says of itself.
pub fn described(tested: &Subject, report: Report) -> Report {
    let Some(design) = &tested.facts.design else { return report };
    let mut unknown: Vec<String> = design.unknown().into_iter().map(str::to_owned).collect();
    unknown.extend(report.unknown.iter().cloned());
    Report { read_back: Some(wording::read_back(design)), unknown, ..report }
}

/// A program that leaves some of the card's words unplayed does not pass.
pub fn unless_unknown(tested: &Subject, report: Report) -> Report {
    if !report.verdict.passed() || report.unknown.is_empty() {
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
    Report { verdict: Verdict::Unsupported, failure: Some(failure), ..report }
}
