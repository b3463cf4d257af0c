//! A list of mechanics beside the text. The model and the tests read only the text, so a keyword
//! that is only in the list is written at its start.

use super::heading::squeezed;
use crate::fields::{list, present_value};
use crate::text::excerpt;
use crate::{Card, FieldError, Fields, Keyword, Kind, Problem, plain_text};

/// Keywords that mean nothing without an effect or a number.
const PARTIAL: &str = "Battlecry, Choose, Combo, Deathrattle, Finale, Frenzy, Honorable Kill, \
    Inspire, Manathirst, Outcast, Overkill, Overload, Quickdraw, Spell Damage, Spellburst";
/// Tags that only sum up the text.
const SUMMARIES: &str =
    "Aura, Counter, Dormant, Enrage, Freeze, Frozen, Immune, Morph, Silence, Summoned";

/// The card, with all of its `mechanics` in its text.
pub fn validate(fields: &Fields, mechanics: &str) -> Result<Card, FieldError> {
    let card = fields.validate()?;
    if mechanics.is_empty() || card.kind == Kind::Enchantment {
        return Ok(card);
    }
    let text = spaced(&plain_text(&card.text));
    let is_written = |keyword: &str| text.contains(&spaced(keyword));
    let (mut keywords, mut unexplained, mut body) = (Vec::new(), None, card.text.clone());
    for given in list(mechanics).filter_map(present_value) {
        let name = usual_name(given);
        let among = |names: &'static str| names.split(", ").find(|known| squeezed(known) == name);
        if among(SUMMARIES).is_some() {
            continue;
        }
        if let Some(keyword) = whole_keyword(&name) {
            let is_new = suits(keyword, card.kind) && !is_written(keyword.label());
            keywords.extend(is_new.then_some(keyword.label()));
        } else if name == "secret" && card.kind == Kind::Spell {
            body = as_secret(&body);
        } else if let Some(keyword) = among(PARTIAL) {
            unexplained = unexplained.or((!is_written(keyword)).then_some(given));
        } else if !is_engine_tag(given) && !is_written(given) {
            unexplained = unexplained.or(Some(given));
        }
    }
    keywords.sort_unstable();
    keywords.dedup();
    let text = keywords.iter().map(|keyword| format!("{keyword}. ")).collect::<String>() + &body;
    let card = Fields { text, ..fields.clone() }.validate()?;
    match unexplained {
        Some(name) => {
            Err(FieldError { field: "mechanics", problem: Problem::NotInText(excerpt(name)) })
        }
        None => Ok(card),
    }
}

/// A keyword that says all there is to say.
fn whole_keyword(name: &str) -> Option<Keyword> {
    let mut written = Keyword::ALL.iter().copied().filter(|keyword| keyword.is_written());
    written.find(|keyword| squeezed(keyword.label()) == name)
}

/// A spell that is tagged Taunt gives Taunt, and does not have it.
fn suits(keyword: Keyword, kind: Kind) -> bool {
    matches!(kind, Kind::Minion | Kind::Weapon)
        || keyword == Keyword::Lifesteal
        || !(keyword.is_shown() || keyword == Keyword::CantAttack)
}

/// The text of a card that is known to be a secret.
pub fn as_secret(text: &str) -> String {
    if spaced(&plain_text(text)).contains(" secret ") {
        text.to_owned()
    } else {
        format!("Secret: {text}")
    }
}

fn usual_name(mechanic: &str) -> String {
    let name = squeezed(mechanic);
    match name.as_str() {
        "modular" => "magnetic".to_owned(),
        "spellpower" => "spelldamage".to_owned(),
        "chooseone" => "choose".to_owned(),
        _ => name,
    }
}

/// Whether it is spelled as the game's inner tags are: `TRIGGER_VISUAL`, `ImmuneToSpellpower`.
fn is_engine_tag(name: &str) -> bool {
    !name.contains(' ') && name.chars().skip(1).any(char::is_uppercase)
}

/// The words in lower case, with a space on each side of each.
fn spaced(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
}
