//! Whether each number stands with the action that the text gives it to.

use super::super::failure::Mismatch;
use super::super::outline::{Call, Outline};
use super::reading::Reading;

/// A name for the amount, the patterns that state it, which of their numbers it is, and the calls
/// that take it.
const AMOUNTS: [(&str, &str, usize, &str); 8] = [
    ("damage", "deal|deals # damage|to ; # damage to", 0, "Damage damage"),
    (
        "healing",
        "restore|restores|heal|heals # health|to ; heal|heals your hero for #",
        0,
        "Heal heal",
    ),
    ("armor", "gain|gains|get|and # armor", 0, "IncreaseArmor increase_armor"),
    ("draw count", "draw|draws # card|cards|STOP|and", 0, "Draw"),
    ("attack bonus", "+|- # attack ; +|- # / +|- _", 0, ATTACK),
    ("health bonus", "+|- # health", 0, HEALTH),
    ("health bonus", "+|- _ / +|- #", 1, HEALTH),
    ("cost change", "cost|costs # mana? less|more", 0, "ManaChange"),
];
const ATTACK: &str = "ChangeAttack change_attack change_temp_attack IncreaseWeaponAttack";
const HEALTH: &str = "ChangeHealth increase_health";

/// With these, a program may rightly write a sum or a part of what the text states.
const ARITHMETIC: &str = "more|extra|additional|another|twice|double|again|times|split|randomly|\
    among|between|spread|missiles|x|further ; _ _ ; _ to|or _";

pub fn check(text: &Reading, outline: &Outline) -> Result<(), Mismatch> {
    let is_literal = !text.has(ARITHMETIC);
    for (name, patterns, place, calls) in AMOUNTS {
        let written: Option<Vec<i64>> = outline.calls_of(calls).map(Call::amount).collect();
        let Some(written @ [first, ..]) = written.as_deref() else { continue };
        let is_cost = calls == "ManaChange";
        for (start, end) in text.find(patterns).filter(|_| is_literal || is_cost) {
            let mut numbers = (start..end).filter_map(|at| Some((at, text.number(at)?)));
            let Some((at, number)) = numbers.nth(place) else { continue };
            let is_less = text.fits(at - 1, "-") || (is_cost && text.fits(end - 1, "less"));
            let stated = if is_less { -number } else { number };
            let is_split = *first == 1 && outline.mentions("randompicker random_choice");
            let is_elsewhere = outline
                .mentions("armor base_attack increasedurability decrease_health")
                || (outline.calls_of("draw").next().is_some() && calls == "Draw");
            let is_written = written.contains(&stated) || written.iter().sum::<i64>() == stated;
            if !(is_written || is_elsewhere || (is_split && name == "damage")) {
                return Err(Mismatch::new(format!("{name} is"), first, stated));
            }
        }
    }
    thresholds(text, outline)
}

/// A count may or may not include the card itself, so only attack and health are judged.
fn thresholds(text: &Reading, outline: &Outline) -> Result<(), Mismatch> {
    for (patterns, shift) in [
        (
            "# or more attack|health ; # attack|health or more ; attack of # or more ; least # attack|health ; opponent has # or more minions|cards",
            -1,
        ),
        (
            "# or less attack|health ; # attack|health or less ; attack of # or less ; most # attack|health",
            0,
        ),
        ("more than # attack|health", 0),
        ("less than # attack|health", -1),
    ] {
        for (start, end) in text.find(patterns) {
            let Some(stated) = (start..end).find_map(|at| text.number(at)) else { continue };
            let cut = stated + shift;
            let near = [cut - 1, cut + 1].into_iter().find(|near| outline.cuts.contains(near));
            let is_wounds = outline.cuts.contains(&(29 - cut));
            if let Some(near) = near.filter(|_| !outline.cuts.contains(&cut) && !is_wounds) {
                return Err(Mismatch::new("limit is", near - shift, stated));
            }
        }
    }
    Ok(())
}
