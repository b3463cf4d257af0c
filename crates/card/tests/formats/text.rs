//! Markup, invisible characters and the words that name what the simulator lacks.

use card::{Card, plain_text};
use serde_json::json;

use crate::cards;

fn spell(name: &str, text: &str) -> Card {
    cards(json!({"name": name, "type": "Spell", "cost": 1, "text": text}).to_string()).remove(0)
}

#[test]
fn markup_is_read_as_the_clean_text() {
    let clean = "Combo: Deal 3 damage & summon a Café's \"Moth\" - twice.";
    for text in [
        "[x]<b>Combo:</b> Deal $3 damage &\nsummon_a Café’s “Moth” – twice.",
        "[B]Combo[/B]: Deal\u{a0}#3 damage &amp; summon<br />a Cafe\u{301}&#39;s &quot;Moth&#x22; - twice.",
        "**Combo:** De\u{200b}al 3 dam\u{ad}age & summon\\na\u{b}Café&rsquo;s \"Moth\"&nbsp;- twice.\u{feff}",
        "&lt;b&gt;Combo:&lt;/b&gt; <em>Deal</em> 3 damage &_x000D_\r\nsummon a Café's \"Moth\" - twice.",
    ] {
        assert_eq!(plain_text(&spell("Fog", text).text), clean);
    }
    let literal = "<script> a < b &c; $ # [Moth] &#x0;";
    assert_eq!(plain_text(literal), literal);
}

#[test]
fn names_that_look_alike_are_alike() {
    assert_eq!(spell("\u{feff}Cafe\u{301}\u{a0}Fo\u{200b}g ", "").name, "Café Fog");
}

#[test]
fn modern_mechanics_are_named_and_their_everyday_words_are_not() {
    for (text, lacking) in [
        ("Summon a 2/2 Rush Wolf.", &["Rush"][..]),
        ("Ru\u{200b}sh", &["Rush"]),
        ("Give Elementals +1/+1.", &["Elemental"]),
        ("Draw 2 Undead.", &["Undead"]),
        ("Draw a Frost spell.", &["Spell School"]),
        ("Destroy an enemy location.", &["Location"]),
        ("Cards you Discovered cost (1) less.", &["Discover"]),
        ("Rewind. Give a minion a Dark Gift.", &["Dark Gift", "Rewind"]),
        ("Summon two Water Elementals.", &[]),
        ("Shatter a frozen minion.", &[]),
        ("shatter their weapon. it is venomous", &[]),
        ("Mara’s Quest deals 2 damage.", &[]),
    ] {
        assert_eq!(spell("Mara’s Quest", text).unsupported(), lacking, "{text}");
    }
}
