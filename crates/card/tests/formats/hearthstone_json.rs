//! Cards of our own, written as HearthstoneJSON writes the game's.

use card::{Card, Fields, Race};
use serde_json::{Value, json};

use crate::{cards, remarks, summary};

/// A plain minion, with these keys added or replaced.
fn file(changes: Value) -> String {
    let mut card = json!({"id": "OWN_001", "dbfId": 1, "name": "Moth", "type": "MINION", "cost": 2,
        "attack": 1, "health": 3, "cardClass": "NEUTRAL", "rarity": "FREE", "collectible": true,
        "flavor": "It likes lamps.", "referencedTags": ["RUSH"], "playRequirements": {"A": 0}});
    card.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!([card]).to_string()
}

fn card(changes: Value) -> Card {
    cards(file(changes)).remove(0)
}

#[test]
fn its_keys_and_values_are_understood() {
    let mech =
        card(json!({"race": "MECHANICAL", "races": ["MECHANICAL"], "playerClass": "Neutral",
        "text": "Draw {0}.@Draw.", "collectionText": "Draw a card."}));
    assert_eq!((mech.race, mech.text.as_str()), (Some(Race::Mech), "Draw a card."));
    for durability in [json!(null), json!(0), json!(3)] {
        let weapon = card(json!({"type": "WEAPON", "durability": durability}));
        assert_eq!((weapon.durability, weapon.health), (Some(3), None));
    }
}

#[test]
fn every_type_class_tribe_and_school_is_kept_wherever_the_card_goes() {
    for (changes, field, value) in [
        (json!({"cardClass": "DEMONHUNTER"}), "class", "Demon Hunter"),
        (json!({"classes": ["MAGE", "ROGUE"]}), "class", "Mage/Rogue"),
        (json!({"race": "BEAST", "races": ["UNDEAD", "BEAST"]}), "race", "Beast/Undead"),
        (json!({"race": "Beast, Mech"}), "race", "Beast/Mech"),
        (json!({"race": "ALL", "races": ["ALL"]}), "race", "All"),
        (json!({"mechanics": ["RUSH", "TRIGGER_VISUAL"]}), "text", "Rush."),
        (json!({"mechanics": ["MODULAR"]}), "text", "Magnetic."),
        (json!({"type": "SPELL", "mechanics": ["LIFESTEAL", "TAUNT"]}), "text", "Lifesteal."),
        (json!({"type": "SPELL", "spellSchool": "FEL"}), "school", "Fel"),
        (json!({"type": "LOCATION"}), "durability", "3"),
        (json!({"type": "HERO", "armor": 5}), "armor", "5"),
        (json!({"type": "HERO_POWER"}), "type", "Hero Power"),
        (json!({"type": "ENCHANTMENT", "cost": null, "dbfId": null}), "cost", "0"),
        (json!({"health": 0, "text": "Deathrattle: Hum."}), "health", "0"),
    ] {
        let card = card(changes);
        assert_eq!(json!(Fields::from(&card))[field], value);
        assert_eq!(Fields::from(&card).validate().as_ref(), Ok(&card));
        assert_eq!(cards(serde_json::to_vec(&card).unwrap()), [card]);
    }
}

#[test]
fn a_mechanic_that_is_only_listed_is_written_in_the_text() {
    let text =
        |mechanics: Value, text: &str| card(json!({"mechanics": mechanics, "text": text})).text;
    assert_eq!(
        text(json!(["TAUNT", "DIVINE_SHIELD"]), "<b>Taunt</b>"),
        "Divine Shield. <b>Taunt</b>"
    );
    assert_eq!(text(json!([{"name": "Charge"}]), ""), "Charge.");
    let written = "[x]<b>Spell_Damage +1</b>\n<b>Rush</b>";
    assert_eq!(text(json!(["SPELLPOWER", "RUSH", "AURA", "ImmuneToSpellpower"]), written), written);
    assert_eq!(card(json!({"type": "Secret", "text": "Draw."})).text, "Secret: Draw.");
    for mechanic in ["DEATHRATTLE", "Flying"] {
        let rows = summary(file(json!({"mechanics": [mechanic], "text": "Draw a card."})));
        assert!(rows[0].starts_with(&format!("1: mechanics has {mechanic:?}, and")), "{rows:?}");
    }
}

#[test]
fn a_text_that_was_cut_at_a_counter_is_put_together() {
    for (text, collection, plain) in [
        ("Hum twice.\n<i>(", " to go!)</i>", "Hum twice."),
        ("Hum twice.", "<i>({0} left!)</i>", "Hum twice."),
        ("Deal $", " damage.", "Deal @ damage."),
        ("Draw @ |4(card, cards).", "Draw 1 |4(card, cards).", "Draw 1 card."),
    ] {
        let card = card(json!({"text": text, "collectionText": collection}));
        assert_eq!(card::plain_text(&card.text), plain);
    }
}

#[test]
fn what_is_no_card_is_counted_and_left_out() {
    let changes = ["LETTUCE_ABILITY", "BATTLEGROUND_SPELL", "PET", "ENCHANTMENT"]
        .map(|kind| json!({"type": kind}));
    let others =
        [json!({"type": "HERO", "set": "HERO_SKINS"}), json!({"races": ["ORC", "MECHANICAL"]})];
    let all = changes.into_iter().chain(others).map(file).collect::<Vec<_>>().join("\n");
    assert_eq!(cards(&all).iter().map(|card| card.race).collect::<Vec<_>>(), [Some(Race::Mech)]);
    assert!(remarks(all).last().unwrap().ends_with("are left out: 5"));
}

#[test]
fn english_is_taken_from_all_languages() {
    let moth = card(
        json!({"name": {"deDE": "Motte", "enUS": "Moth"}, "text": {"frFR": "Ruée", "enUS": "Rush"}}),
    );
    assert_eq!((moth.name.as_str(), moth.text.as_str()), ("Moth", "Rush"));
    let rows = summary(file(json!({"name": {"plPL": "Ćma"}})));
    assert_eq!(rows, ["1: text is in Polish, and only English is read"]);
}
