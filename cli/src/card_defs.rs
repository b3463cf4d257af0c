//! Reads cards from `CardDefs.xml` in a wheel of HearthSim's `hearthstone-data`. The wheels are
//! pinned by checksum, so this knows only as much of ZIP and XML as they use.

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Context, Result};
use flate2::read::DeflateDecoder;
use serde_json::{Value, json};

const FILE: &[u8] = b"hearthstone_data/CardDefs.xml";
/// The bytes of a ZIP entry's header that come before its name.
const HEADER: usize = 30;

// The game's numbers for its tags.
const NAME: u32 = 185;
const TEXT: u32 = 184;
const COST: u32 = 48;
const ATTACK: u32 = 47;
const HEALTH: u32 = 45;
const DURABILITY: u32 = 187;
const ARMOR: u32 = 292;
const TYPE: u32 = 202;
const CLASS: u32 = 199;
const CLASS_BITS: u32 = 476;
const RARITY: u32 = 203;
const RACE: u32 = 200;
const SCHOOL: u32 = 1635;

const TYPES: [(u32, &str); 5] =
    [(3, "HERO"), (4, "MINION"), (5, "SPELL"), (7, "WEAPON"), (39, "LOCATION")];
// In these, a word's place from 1 is its number.
const CLASSES: &str = "DEATHKNIGHT DRUID HUNTER MAGE PALADIN PRIEST ROGUE SHAMAN WARLOCK WARRIOR DREAM NEUTRAL WHIZBANG DEMONHUNTER";
const RARITIES: &str = "COMMON FREE RARE EPIC LEGENDARY";
const SCHOOLS: &str = "ARCANE FIRE FROST NATURE HOLY SHADOW FEL";
/// A tribe's number as the first, and the tag that gives it as the second.
const RACES: [(&str, u32, Option<u32>); 13] = [
    ("DRAENEI", 2, Some(2525)),
    ("UNDEAD", 11, Some(2534)),
    ("MURLOC", 14, Some(2536)),
    ("DEMON", 15, Some(2537)),
    ("MECHANICAL", 17, Some(2539)),
    ("ELEMENTAL", 18, Some(2540)),
    ("BEAST", 20, Some(2542)),
    ("TOTEM", 21, Some(2543)),
    ("PIRATE", 23, Some(2522)),
    ("DRAGON", 24, Some(2523)),
    ("ALL", 26, None),
    ("QUILBOAR", 43, Some(2546)),
    ("NAGA", 92, Some(2553)),
];

/// The wanted cards, with HearthstoneJSON's keys.
pub fn cards(wheel: &[u8], is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Value>> {
    let is_entry = |entry: &[u8]| entry.starts_with(b"PK\x03\x04") && entry.ends_with(FILE);
    let start =
        wheel.windows(HEADER + FILE.len()).position(is_entry).context("it has no CardDefs.xml")?;
    let extra = u16::from_le_bytes([wheel[start + HEADER - 2], wheel[start + HEADER - 1]]);
    let packed = wheel.get(start + HEADER + FILE.len() + usize::from(extra)..).unwrap_or_default();
    let mut xml = String::new();
    DeflateDecoder::new(packed).read_to_string(&mut xml)?;
    let entities =
        xml.split("<Entity CardID=\"").skip(1).filter_map(|entity| entity.split_once('"'));
    Ok(entities.filter(|(id, _)| is_wanted(id)).map(|(id, entity)| card(id, entity)).collect())
}

fn card(id: &str, entity: &str) -> Value {
    let tags = entity.split("<Tag enumID=\"").skip(1).filter_map(|tag| {
        let (number, rest) = tag.split_once('"')?;
        Some((number.parse().ok()?, rest))
    });
    let tags: BTreeMap<u32, &str> = tags.collect();
    let number = |tag| between(tags.get(&tag)?, "value=\"", "\"")?.parse::<u32>().ok();
    let text = |tag| between(tags.get(&tag)?, "<enUS>", "</enUS>").map(unescape);
    let word =
        |tag, words: &'static str| words.split(' ').nth((number(tag)? as usize).checked_sub(1)?);

    let kind = TYPES.iter().find(|(value, _)| number(TYPE) == Some(*value)).map(|(_, kind)| *kind);
    let stat =
        |kinds: &[&str], value: Option<u32>| kinds.contains(&kind?).then(|| value.unwrap_or(0));
    let bits = number(CLASS_BITS).unwrap_or(0);
    let classes = CLASSES.split(' ').zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1);
    let races = RACES.iter().filter(|(_, first, second)| {
        number(RACE) == Some(*first) || second.and_then(number).is_some()
    });
    let card = json!({
        "id": id, "name": text(NAME), "type": kind, "cost": number(COST).unwrap_or(0),
        "attack": stat(&["MINION", "WEAPON"], number(ATTACK)),
        "health": stat(&["MINION", "WEAPON", "LOCATION"], number(HEALTH).or(number(DURABILITY))),
        "armor": stat(&["HERO"], number(ARMOR)),
        "cardClass": word(CLASS, CLASSES), "classes": classes.map(|(class, _)| class).collect::<Vec<_>>(),
        "rarity": word(RARITY, RARITIES), "spellSchool": word(SCHOOL, SCHOOLS),
        "races": races.map(|(race, ..)| race).collect::<Vec<_>>(), "text": text(TEXT),
    });
    let fields = card.as_object().into_iter().flatten();
    let stated = fields.filter(|(_, value)| !value.is_null() && **value != json!([]));
    stated.map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

fn unescape(text: &str) -> String {
    let marks = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
    marks.iter().fold(text.to_owned(), |text, (mark, letter)| text.replace(mark, letter))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::DeflateEncoder};

    use super::*;

    #[test]
    fn only_the_wanted_cards_are_read() {
        let xml = r#"<CardDefs><Entity CardID="X_1"></Entity><Entity CardID="X_2">
            <Tag enumID="185"><enUS>Bog &amp; Fen</enUS></Tag>
            <Tag enumID="184"><enUS>&lt;b&gt;Taunt&lt;/b&gt;</enUS></Tag>
            <Tag enumID="202" value="4"/><Tag enumID="45" value="3"/><Tag enumID="476" value="12"/>
            <Tag enumID="200" value="20"/><Tag enumID="2534" value="1"/></Entity></CardDefs>"#;
        let header = [&b"PK\x03\x04"[..], &[0; HEADER - 4], FILE].concat();
        let mut wheel = DeflateEncoder::new(header, Compression::fast());
        wheel.write_all(xml.as_bytes()).unwrap();
        let expected = json!({"id": "X_2", "name": "Bog & Fen", "type": "MINION", "cost": 0, "attack": 0, "health": 3,
            "classes": ["HUNTER", "MAGE"], "races": ["UNDEAD", "BEAST"], "text": "<b>Taunt</b>"});
        assert_eq!(cards(&wheel.finish().unwrap(), |id| id == "X_2").unwrap(), [expected]);
        assert!(cards(b"PK", |_| true).is_err());
    }
}
