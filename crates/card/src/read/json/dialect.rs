//! Other programs' cards, in the keys and values that a record knows.

use serde_json::Value;

use crate::fields::present_value;
use crate::read::heading::{Field, squeezed};
use crate::read::record::Record;
use crate::read::tidy::usual_label;
use crate::text::excerpt;
use crate::{Class, EVERY_RACE, Problem, Race, Rarity, plain_text};

/// The game's numbers for labels. Unknown tribes and schools are those that no text asks for.
type Numbers = &'static [(u64, &'static str)];
#[rustfmt::skip]
const TYPES: Numbers = &[
    (3, "HERO"), (4, "MINION"), (5, "SPELL"), (6, "ENCHANTMENT"), (7, "WEAPON"), (10, "HERO_POWER"),
    (23, "LETTUCE_ABILITY"), (39, "LOCATION"), (40, "BATTLEGROUND_QUEST_REWARD"),
    (42, "BATTLEGROUND_SPELL"), (43, "BATTLEGROUND_ANOMALY"), (44, "BATTLEGROUND_TRINKET"),
];
#[rustfmt::skip]
const CLASSES: Numbers = &[
    (1, "Death Knight"), (2, "Druid"), (3, "Hunter"), (4, "Mage"), (5, "Paladin"), (6, "Priest"),
    (7, "Rogue"), (8, "Shaman"), (9, "Warlock"), (10, "Warrior"), (11, "Neutral"), (12, "Neutral"),
    (13, "Neutral"), (14, "Demon Hunter"),
];
#[rustfmt::skip]
const RACES: Numbers = &[
    (2, "Draenei"), (11, "Undead"), (14, "Murloc"), (15, "Demon"), (17, "Mech"), (18, "Elemental"),
    (20, "Beast"), (21, "Totem"), (23, "Pirate"), (24, "Dragon"), (26, "All"), (43, "Quilboar"),
    (92, "Naga"),
];
const RARITIES: Numbers = &[(1, "Common"), (2, "Free"), (3, "Rare"), (4, "Epic"), (5, "Legendary")];
#[rustfmt::skip]
const SCHOOLS: Numbers = &[
    (1, "Arcane"), (2, "Fire"), (3, "Frost"), (4, "Nature"), (5, "Holy"), (6, "Shadow"), (7, "Fel"),
];

#[rustfmt::skip]
const LOCALES: [(&str, &str); 13] = [
    ("en", "English"), ("de", "German"), ("es", "Spanish"), ("fr", "French"), ("it", "Italian"),
    ("ja", "Japanese"), ("ko", "Korean"), ("pl", "Polish"), ("pt", "Portuguese"), ("ru", "Russian"),
    ("th", "Thai"), ("zh", "Chinese"), ("uk", "Ukrainian"),
];

/// Spellsource's words for keywords, each after the key or attribute that shows it is meant.
#[rustfmt::skip]
const RENAMED: [(&str, &str, &str); 11] = [
    ("battlecry", "Opener", "Battlecry"), ("deathrattle", "Aftermath", "Deathrattle"),
    ("TAUNT", "Guard", "Taunt"), ("RUSH", "Dash", "Rush"), ("CHARGE", "Blitz", "Charge"),
    ("DIVINE_SHIELD", "Dodge", "Divine Shield"), ("STEALTH", "Hidden", "Stealth"),
    ("POISONOUS", "Toxic", "Poisonous"), ("LIFESTEAL", "Lifedrain", "Lifesteal"),
    ("WINDFURY", "Extra Strike", "Windfury"), ("SPELL_DAMAGE", "Spellpower", "Spell Damage"),
];

pub fn translate(card: &mut Members, record: &mut Record) {
    for (key, value) in card.iter_mut() {
        if let Some((language, text)) = in_one_language(value) {
            if language != "English" && matches!(key.as_str(), "name" | "text") {
                record.refuse(Field::Text, Problem::NotEnglish(language));
            }
            *value = text;
        }
    }
    if get(card, "cardTypeId").is_some() {
        from_blizzard(card);
    } else if ["baseManaCost", "fileFormatVersion"].iter().any(|key| get(card, key).is_some()) {
        from_metastone(card, record);
    }
}

fn get<'a>(card: &'a Members, wanted: &str) -> Option<&'a Value> {
    card.iter().find(|(key, _)| key == wanted).map(|(_, value)| value)
}

/// Of a value that is given by locale, such as `enUS` or `en_US`: the English, or else the first.
fn in_one_language(value: &Value) -> Option<(&'static str, Value)> {
    let language = |key: &str| {
        let code = key.get(..2).filter(|_| matches!(key.len(), 2 | 4 | 5))?;
        let is_locale = key[2..].chars().all(|c| c.is_ascii_uppercase() || matches!(c, '_' | '-'));
        LOCALES.iter().find(|(known, _)| is_locale && *known == code).map(|(_, name)| *name)
    };
    let texts = value.as_object()?.iter().filter(|(_, text)| text.is_string());
    let texts = texts.filter_map(|(key, text)| Some((language(key)?, key, text)));
    let best =
        texts.min_by_key(|(language, key, _)| (*language != "English", !key.ends_with("US")));
    best.map(|(language, _, text)| (language, text.clone()))
}

fn from_blizzard(card: &mut Members) {
    for (key, value) in card.iter_mut() {
        let (name, numbers) = match key.as_str() {
            "cardTypeId" => ("type", TYPES),
            "classId" => ("class", CLASSES),
            "multiClassIds" => ("classes", CLASSES),
            "minionTypeId" => ("race", RACES),
            "multiTypeIds" => ("races", RACES),
            "rarityId" => ("rarity", RARITIES),
            "spellSchoolId" => ("spellSchool", SCHOOLS),
            _ => continue,
        };
        let is_id = |value: &Value, id: u64| {
            value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()) == Some(id as f64)
        };
        let label = |number: &Value| match numbers.iter().find(|(id, _)| is_id(number, *id)) {
            Some((_, label)) => Value::from(*label),
            None if numbers == RACES || numbers == SCHOOLS => Value::Null,
            None => number.clone(),
        };
        *value =
            value.as_array().map_or_else(|| label(value), |all| all.iter().map(label).collect());
        name.clone_into(key);
    }
}

/// Spellsource's cards are MetaStone's, with classes, tribes and keywords of its own.
fn from_metastone(card: &mut Members, record: &mut Record) {
    let attributes = get(card, "attributes").cloned().unwrap_or_default();
    let has = |key: &str| {
        get(card, key).or(attributes.get(key)).is_some_and(|v| *v != false && !v.is_null())
    };
    let mut text = get(card, "description").and_then(Value::as_str).unwrap_or_default().to_owned();
    let mut mechanics = Vec::new();
    for (_, theirs, ours) in RENAMED.iter().filter(|(key, ..)| has(key)) {
        if !squeezed(&text).contains(&squeezed(ours)) {
            text = text.replacen(theirs, ours, 1);
        }
        // A card with no text still does what its keys say.
        mechanics.extend(plain_text(&text).is_empty().then_some(*ours));
    }
    mechanics
        .extend(["spell", "trigger", "aura"].into_iter().filter(|key| text.is_empty() && has(key)));
    let is_weapon = get(card, "type").is_some_and(|kind| kind == "WEAPON");
    for (key, value) in card.iter_mut() {
        let (field, is_known): (_, fn(&str) -> bool) = match key.as_str() {
            "heroClass" => (Field::Class, |label| Class::from_label(label).is_some()),
            "race" => (Field::Race, |label| {
                let is_race = |race| {
                    Race::from_label(race).is_some() || race.eq_ignore_ascii_case(EVERY_RACE)
                };
                label.split('&').all(is_race)
            }),
            "rarity" => (Field::Rarity, |label| Rarity::from_label(label).is_some()),
            _ => {
                match key.as_str() {
                    "damage" if is_weapon => "attack".clone_into(key),
                    "description" => *value = text.as_str().into(),
                    "heroClasses" => keep_known_classes(value),
                    "type" if matches!(value.as_str(), Some("CLASS" | "FORMAT" | "GROUP")) => {
                        *value = "GAME_MODE_PART".into();
                    }
                    _ => {}
                }
                continue;
            }
        };
        let label = value.as_str().and_then(present_value).map(|label| usual_label(field, label));
        if let Some(label) = label.filter(|label| !label.is_empty() && !is_known(label)) {
            let (field, label) = (field.key(), excerpt(label));
            record
                .remarks
                .push(format!("the {field} {label:?} is not the game's, and is left off"));
            *key = format!("own {field}");
        }
    }
    card.push(("mechanics".to_owned(), mechanics.into()));
}

fn keep_known_classes(classes: &mut Value) {
    if let Value::Array(classes) = classes {
        classes.retain(|class| class.as_str().and_then(Class::from_label).is_some());
    }
}

pub type Members = Vec<(String, Value)>;
