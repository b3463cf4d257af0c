//! A card as typed, and the one validation that the page's form and every file reader share.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_NAME_CHARS, MAX_NUMBER, MAX_TEXT_CHARS};
use crate::text::{EVERY_RACE, excerpt, is_invisible};
use crate::{Card, Class, Kind, Race, Rarity, School};

pub(crate) const SAVE_AS_UTF8: &str =
    "save the file as UTF-8 (in Excel, as \"CSV UTF-8\" or as a workbook)";

/// An unchecked card. An empty field, `-1` and `NIL` all mean absent. `class` and `race` may name
/// several, as in `Mage/Rogue`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fields {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub cost: String,
    pub attack: String,
    pub health: String,
    pub durability: String,
    pub class: String,
    pub race: String,
    pub rarity: String,
    pub text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub school: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub armor: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field} {problem}")]
pub struct FieldError {
    /// The field's name in a card file, so `type` for [`Fields::kind`].
    pub field: &'static str,
    pub problem: Problem,
}

/// What is wrong with a field. It reads as the rest of a sentence that starts with the field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("is missing")]
    Missing,
    #[error("has {length} characters, and the limit is {limit}")]
    TooLong { length: usize, limit: usize },
    #[error("holds the control character {0:?}")]
    ControlCharacter(char),
    #[error("holds bytes that are not UTF-8: {SAVE_AS_UTF8}")]
    Undecodable,
    #[error("is in {0}, and only English is read")]
    NotEnglish(&'static str),
    #[error("must be a whole number from {least} to {MAX_NUMBER}, not {found:?}")]
    BadNumber { found: String, least: u32 },
    #[error("must be one of {choices}, not {found:?}")]
    UnknownLabel { found: String, choices: String },
    #[error("must be text or a number, not {0}")]
    WrongShape(&'static str),
    #[error("is given twice, with different values")]
    Repeated,
    #[error("has {0:?}, and the text does not say what that does: write it there, or remove it")]
    NotInText(String),
}

impl Fields {
    /// Checks the fields in order. Those that do not apply to the card's type are dropped.
    pub fn validate(&self) -> Result<Card, FieldError> {
        // These come with a paste, and would make two names of one.
        let name = self.name.replace(is_invisible, "");
        let name = field("name", words(&name, MAX_NAME_CHARS, &[]).and_then(required))?;
        let kind =
            field("type", label(&self.kind, Kind::ALL, Kind::from_label).and_then(required))?;
        let stat = |name, text: &str, least, applies: bool| {
            let read = || field(name, needed_number(text, least));
            applies.then(read).transpose()
        };
        let is_minion = kind == Kind::Minion;
        let is_weapon = kind == Kind::Weapon;
        // An enchantment, a hero's portrait and a passive power have no cost.
        let may_be_free = matches!(kind, Kind::Enchantment | Kind::Hero | Kind::HeroPower);
        let is_free = may_be_free && present_value(&self.cost).is_none();
        let cost = if is_free { 0 } else { field("cost", needed_number(&self.cost, 0))? };
        let attack = stat("attack", &self.attack, 0, is_minion || is_weapon)?;
        // A minion may owe all its Health to its text, or be meant to die at once.
        let least_health = u32::from(present(&self.text).is_none());
        let health = stat("health", &self.health, least_health, is_minion)?;
        let wears_out = is_weapon || kind == Kind::Location;
        let durability = stat("durability", &self.durability, 1, wears_out)?;
        let armor = field("armor", number(if kind == Kind::Hero { &self.armor } else { "" }, 0))?;
        let school = if kind == Kind::Spell { &self.school } else { "" };
        let school = field("school", label(school, School::ALL, School::from_label))?;
        let classes = field("class", labels(&self.class, Class::ALL, Class::from_label))?;
        let mut classes = classes.into_iter().filter(|&class| class != Class::Neutral);
        let mut races = field("race", races(if is_minion { &self.race } else { "" }))?.into_iter();
        Ok(Card {
            name: name.replace(char::is_whitespace, " "),
            kind,
            cost,
            attack,
            health,
            durability,
            school,
            armor,
            class: classes.next().unwrap_or(Class::Neutral),
            other_classes: classes.collect(),
            race: races.next(),
            other_races: races.collect(),
            rarity: field("rarity", label(&self.rarity, Rarity::ALL, Rarity::from_label))?,
            text: field("text", words(&self.text, MAX_TEXT_CHARS, &['\n', '\r', '\t']))?
                .unwrap_or_default(),
            examples: Vec::new(),
        })
    }
}

impl From<&Card> for Fields {
    fn from(card: &Card) -> Self {
        fn shown(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        Self {
            name: card.name.clone(),
            kind: card.kind.to_string(),
            cost: card.cost.to_string(),
            attack: shown(card.attack),
            health: shown(card.health),
            durability: shown(card.durability),
            class: card.classes().map(Class::label).collect::<Vec<_>>().join("/"),
            race: if card.has_every_race() {
                EVERY_RACE.to_owned()
            } else {
                card.races().map(Race::label).collect::<Vec<_>>().join("/")
            },
            rarity: shown(card.rarity),
            text: card.text.clone(),
            school: shown(card.school),
            armor: shown(card.armor),
        }
    }
}

fn field<T>(field: &'static str, value: Result<T, Problem>) -> Result<T, FieldError> {
    value.map_err(|problem| FieldError { field, problem })
}

fn required<T>(value: Option<T>) -> Result<T, Problem> {
    value.ok_or(Problem::Missing)
}

fn present(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !matches!(*text, "" | "-1" | "NIL"))
}

/// As [`present`], where no real value could be spelled like another word for nothing.
pub(crate) fn present_value(text: &str) -> Option<&str> {
    let nothing = ["nil", "null", "none", "-1.0", "n/a", "na", "nan", "#n/a", "\\n", "-", "–", "—"];
    present(text).filter(|text| !nothing.iter().any(|word| text.eq_ignore_ascii_case(word)))
}

pub(crate) fn words(text: &str, limit: usize, allowed: &[char]) -> Result<Option<String>, Problem> {
    let Some(text) = present(text) else { return Ok(None) };
    let length = text.chars().count();
    if length > limit {
        return Err(Problem::TooLong { length, limit });
    }
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Problem::Undecodable);
    }
    match text.chars().find(|c| c.is_control() && !allowed.contains(c)) {
        Some(control) => Err(Problem::ControlCharacter(control)),
        None => Ok(Some(text.to_owned())),
    }
}

pub(crate) fn number(text: &str, least: u32) -> Result<Option<u32>, Problem> {
    let Some(text) = present_value(text) else { return Ok(None) };
    // Tables with gaps export 3 as "3.0". "1.000" could be a thousand, so it is refused.
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    let whole = whole.unwrap_or(text);
    match whole.parse() {
        Ok(value) if (least..=MAX_NUMBER).contains(&value) => Ok(Some(value)),
        _ => Err(Problem::BadNumber { found: excerpt(text), least }),
    }
}

/// `-1` marks a number that does not apply. Where one does, it is a wrong number.
fn needed_number(text: &str, least: u32) -> Result<u32, Problem> {
    number(text, least)?.ok_or_else(|| match text.trim() {
        found if found.starts_with("-1") => Problem::BadNumber { found: found.to_owned(), least },
        _ => Problem::Missing,
    })
}

fn label<T: ToString>(
    text: &str,
    all: &[T],
    read: fn(&str) -> Option<T>,
) -> Result<Option<T>, Problem> {
    let Some(text) = present_value(text) else { return Ok(None) };
    read(text).map(Some).ok_or_else(|| Problem::UnknownLabel {
        found: excerpt(text),
        choices: all.iter().map(T::to_string).collect::<Vec<_>>().join(", "),
    })
}

/// The labels of a list, each once.
fn labels<T: ToString + PartialEq>(
    text: &str,
    all: &[T],
    read: fn(&str) -> Option<T>,
) -> Result<Vec<T>, Problem> {
    let mut found = Vec::new();
    for item in list(text) {
        found.extend(label(item, all, read)?.filter(|value| !found.contains(value)));
    }
    Ok(found)
}

fn races(text: &str) -> Result<Vec<Race>, Problem> {
    if list(text).any(|item| item.eq_ignore_ascii_case(EVERY_RACE)) {
        return Ok(Race::ALL.to_vec());
    }
    labels(text, Race::ALL, Race::from_label)
}

/// The items of `Beast/Mech`, `Beast, Mech` or `['BEAST', 'MECH']`.
pub(crate) fn list(text: &str) -> impl Iterator<Item = &str> {
    let items = present_value(text).unwrap_or_default().split(['/', ',', ';', '|', '&', '\n']);
    let is_wrapping = |c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"' | '\'');
    items.map(move |item| item.trim_matches(is_wrapping)).filter(|item| !item.is_empty())
}
