//! Puts what people and other tools write into the words and places that [`Fields::validate`] knows.

use unicode_normalization::UnicodeNormalization;

use super::heading::{Field, squeezed};
use super::mechanics;
use super::prose::among;
use crate::fields::{list, number, present_value};
use crate::{Fields, Kind, School, plain_text};

/// The game's files give these as races, but no card's text asks for them.
const PEOPLES: &str = "bloodelf celestial centaur dwarf egg faceless furbolg gnoll gnome goblin \
    golem grimtotem gronn halforc harpy highelf human lock nerubian nightelf ogre oldgod orc owlkin \
    pandaren scourge tauren treant troll vulpera worgen";
/// How the types start that belong to other modes, or to a game's own workings.
const OTHER_TYPES: [&str; 5] = ["LETTUCE_", "BATTLEGROUND_", "GAME_MODE_", "MOVE_MINION_", "PET"];

/// `given` has the fields that [`Fields`] has no place for.
pub fn tidy<'a>(fields: &mut Fields, given: impl Fn(Field) -> &'a str) {
    fields.name = fields.name.nfc().collect();
    fields.text = with_line_feeds(&fields.text).nfc().collect();
    let written = std::mem::take(&mut fields.kind);
    let (kind, subtype) = split_kind(&written).unwrap_or((&written, ""));
    fields.kind = usual_label(Field::Kind, kind).to_owned();
    if among("secret", kind.trim()) || among("secret", subtype) {
        fields.text = mechanics::as_secret(&fields.text);
    } else if !subtype.is_empty() {
        or_else(&mut fields.school, subtype);
    }
    // One column may serve for tribes and schools.
    if School::from_label(fields.race.trim()).is_some() {
        or_else(&mut fields.school, &fields.race);
    }
    let labels = |field, lists: &[&str]| {
        let all = lists.iter().flat_map(|text| list(text)).map(|label| usual_label(field, label));
        all.collect::<Vec<_>>().join("/")
    };
    fields.rarity = usual_label(Field::Rarity, &fields.rarity).to_owned();
    fields.school = usual_label(Field::School, &fields.school).to_owned();
    fields.class = labels(Field::Class, &[&fields.class, given(Field::Classes)]);
    fields.race = labels(Field::Race, &[&fields.race, given(Field::Races), subtype]);

    // Stats that a spreadsheet took for a date have no slash, and are shown as a bad attack.
    let stats = given(Field::Stats);
    let (attack, health) = stats.split_once('/').unwrap_or((stats, ""));
    or_else(&mut fields.attack, attack);
    or_else(&mut fields.health, health);
    let Fields { cost, attack, health, durability, armor, .. } = fields;
    for field in [cost, attack, health, durability, armor] {
        *field = usual_number(field);
    }
    // HearthstoneJSON gives durability as `health`, perhaps beside a `durability` of 0.
    if present_value(&fields.health).is_some() && fields.durability.trim() == "0" {
        fields.durability.clear();
    }
    or_else(&mut fields.durability, &fields.health);
}

/// Spreadsheets and word processors have line breaks of their own.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\u{b}'], "\n")
}

/// HearthstoneJSON cuts a text at the game's `@`. What follows is its `collectionText`, which may
/// be a whole copy without blanks, or only the tail.
pub fn whole_text(text: &str, collection: &str) -> String {
    let (head, tail) = (plain_text(text), plain_text(collection));
    let is_copy = head.is_empty()
        || head.split(' ').next() == tail.split(' ').next()
        || (head.contains(['{', '@']) && tail.starts_with(char::is_uppercase));
    match () {
        () if tail.is_empty() => text.to_owned(),
        () if is_copy => collection.to_owned(),
        () => format!("{text}@{collection}"),
    }
}

/// Whether a value names a type of card.
pub fn is_kind(text: &str) -> bool {
    split_kind(text).is_some()
}

/// Whether a value is a number that a card could have.
pub fn is_number(text: &str) -> bool {
    text.len() < 20 && matches!(number(&usual_number(text), 0), Ok(Some(_)))
}

pub fn is_other_type(text: &str) -> bool {
    OTHER_TYPES.iter().any(|start| text.starts_with(start))
}

/// A known type, and the tribe or school after it, as in `Minion - Beast`.
fn split_kind(text: &str) -> Option<(&str, &str)> {
    let is_known =
        |kind: &str| kind.len() < 20 && Kind::from_label(usual_label(Field::Kind, kind)).is_some();
    if is_known(text.trim()) {
        return Some((text, ""));
    }
    let (kind, subtype) = text.split_once(['-', '–', '—', '(', '/', ','])?;
    is_known(kind).then_some((kind, subtype.trim_matches([' ', ')'])))
}

fn or_else(field: &mut String, other: &str) {
    if present_value(field).is_none() && !other.is_empty() {
        other.clone_into(field);
    }
}

pub fn usual_label(field: Field, text: &str) -> &str {
    match (field, squeezed(text).as_str()) {
        (Field::Kind, "secret" | "ability" | "chooseone") => "Spell",
        (Field::Kind, "creature") => "Minion",
        // Dream cards belong to no hero, and their programs give them no class.
        (Field::Class, "all" | "any" | "dream" | "whizbang") => "Neutral",
        (Field::Class, "dh") => "Demon Hunter",
        (Field::Class, "dk") => "Death Knight",
        (Field::Race, "mechanical") => "Mech",
        (Field::Race, "general" | "blank") => "",
        // A maker's own "Orc" is refused, as their texts may ask for it.
        (Field::Race, race) if among(PEOPLES, race) && !text.contains(char::is_lowercase) => "",
        // These belong to other modes of the game, and no card's text asks for them.
        (Field::School, "physicalcombat" | "tavern" | "spellcraft" | "upgrade") => "",
        (Field::School, "lessertrinket" | "greatertrinket" | "general") => "",
        (Field::Rarity, "basic") => "Free",
        (Field::Class | Field::Race | Field::Rarity, "invalid") => "",
        _ => text.trim(),
    }
}

/// A sheet may show 10 as `1.0E+01`, and some keyboards type it as `１０`.
fn usual_number(text: &str) -> String {
    let text: String = text.nfkc().collect();
    match text.trim().parse::<f64>() {
        Ok(number) if text.contains("E+") => number.to_string(),
        _ => text,
    }
}
