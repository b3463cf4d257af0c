//! Markup and invisible characters.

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
fn the_games_own_marks_are_removed_and_blanks_for_amounts_stay() {
    for (text, plain) in [
        ("Draw 1 |4(card, cards).", "Draw 1 card."),
        ("Summon 3 1/1 |4(Rat,Rats).", "Summon 3 1/1 Rats."),
        ("Summon @ 1/1\n|4(Rat, Rats).", "Summon @ 1/1 Rats."),
        ("<b>Battlecry:</b>& Hum.&\nNap \\& snore.", "Battlecry: Hum. Nap & snore."),
        ("Hum twice.@ <i>({0} left!)</i>@ <i>(Ready!)</i>", "Hum twice."),
        ("Hum. <i>({0} left!)</i>@Hum. <i>(Ready!)</i>@Hum.", "Hum."),
        ("Summon a{1} {0} Moth. @Summon a Moth.", "Summon a Moth."),
        ("Hum.\n<i>(@)</i>", "Hum."),
        ("Hum.~GAMEPLAY_ASPROXY_OWN_1", "Hum."),
        ("Deal ${0} damage.@Deal ${0} damage, {1} times.", "Deal {0} damage."),
        ("Deal $@ damage. Infuse (@): Gain +@/+@.", "Deal @ damage. Infuse (@): Gain +@/+@."),
        ("Hum. (@ to go!)", "Hum."),
        ("Hum. (Cast @ |4(spell, spells) to nap!)", "Hum. (Cast @ spells to nap!)"),
        ("Nap beside a{1} {0} Silver Hand Recruit.", "Nap beside a Silver Hand Recruit."),
        ("R&D |4(", "R&D |4("),
    ] {
        assert_eq!(plain_text(text), plain);
    }
}
