//! Cards of our own, as Blizzard's API, MetaStone and Spellsource write theirs.

use serde_json::{Value, json};

use crate::{cards, remarks, summary};

#[track_caller]
fn assert_same(theirs: Value, ours: Value) {
    assert_eq!(cards(theirs.to_string()), cards(ours.to_string()));
}

#[test]
fn blizzard_s_numbers_are_labels() {
    let moth = json!({"id": 1, "name": "Moth", "cardTypeId": 4, "manaCost": 2, "attack": 1, "health": 3,
        "classId": 12, "multiClassIds": [4, 14], "minionTypeId": 20.0, "multiTypeIds": [11], "rarityId": 5,
        "text": "", "flavorText": "Draw 2 moths to a lamp.", "keywordIds": []});
    let fog = json!({"name": {"de_DE": "Nebel", "en_US": "Fog"}, "cardTypeId": 5, "manaCost": 1, "classId": 8,
        "spellSchoolId": 3, "rarityId": null, "text": {"en_US": "Echo"}});
    let pin =
        json!({"name": "Pin", "cardTypeId": "7", "manaCost": 1, "attack": 1, "durability": 2});
    assert_same(
        json!({"cards": [moth, fog, pin], "cardCount": 3, "page": 1}),
        json!([{"name": "Moth", "type": "Minion", "cost": 2, "stats": "1/3", "class": "Mage/Demon Hunter",
                "race": "Beast/Undead", "rarity": "Legendary"},
            {"name": "Fog", "type": "Spell", "cost": 1, "class": "Shaman", "school": "Frost", "text": "Echo"},
            {"name": "Pin", "type": "Weapon", "cost": 1, "stats": "1/2"}]),
    );
}

#[test]
fn metastone_s_keys_are_fields() {
    assert_same(
        json!([{"name": "Moth", "baseManaCost": 2, "type": "MINION", "baseAttack": 1, "baseHp": 3,
                "heroClass": "ANY", "race": "BEAST", "attributes": {"TAUNT": true}, "fileFormatVersion": 1},
            {"name": "Pin", "baseManaCost": 1, "type": "WEAPON", "damage": 1, "durability": 2, "heroClass": "ROGUE"}]),
        json!([{"name": "Moth", "type": "Minion", "cost": 2, "stats": "1/3", "race": "Beast", "text": "Taunt."},
            {"name": "Pin", "type": "Weapon", "cost": 1, "stats": "1/2", "class": "Rogue"}]),
    );
    let mute =
        json!({"name": "Fog", "baseManaCost": 1, "type": "SPELL", "spell": {"class": "HumSpell"}});
    assert!(summary(mute.to_string())[0].contains("the text does not say what that does"));
}

#[test]
fn spellsource_s_own_words_are_put_back_or_named() {
    let moth = json!({"name": "Moth", "baseManaCost": 2, "type": "MINION", "baseAttack": 1, "baseHp": 3,
        "heroClass": "MAUVE", "race": "SPRITE", "description": "Guard. Opener: Summon a 1/1 Dash.",
        "attributes": {"TAUNT": true}, "battlecry": {"spell": {"class": "HumSpell"}}});
    assert_eq!(remarks(moth.to_string()).len(), 2);
    let text = "Taunt. Battlecry: Summon a 1/1 Dash.";
    assert_same(
        moth,
        json!({"name": "Moth", "type": "Minion", "cost": 2, "stats": "1/3", "text": text}),
    );
}
