//! The keywords and triggers that the text states are in the program, and no others.

use super::super::claims::TRIGGERS;
use super::super::difference::{flag, keyword_name};
use super::super::failure::Mismatch;
use super::{Checked, Checks};
use crate::host::{CardKind, Facts, Keyword};

/// The keywords that a minion is made with, and the argument that gives each.
pub const INNATE: [(Keyword, &str, &str); 6] = [
    (Keyword::Taunt, "taunt", "True"),
    (Keyword::Charge, "charge", "True"),
    (Keyword::DivineShield, "divine_shield", "True"),
    (Keyword::Stealth, "stealth", "True"),
    (Keyword::Windfury, "windfury", "True"),
    (Keyword::Elusive, "spell_targetable", "False"),
];

/// A trigger or a phrase of the text, and the words of which a program that does it has one.
const EVIDENCE: &[(&str, &str)] = &[
    ("deathrattle", "deathrattle died"),
    ("combo", "combo cards_played"),
    ("choose one", "choices choose_option"),
    ("enrage", "enrage isdamaged enraged"),
    ("inspire", "usedpower used_power"),
    ("at the end of", "turnended turn_ended"),
    ("at the start of", "turnstarted turn_started"),
    ("whenever", "effect bind bind_once aura"),
];

impl Checks<'_> {
    pub(super) fn keywords(&self) -> Checked {
        let (facts, claims) = (&self.tested.facts, &self.claims);
        let blame = |mismatch: Mismatch, part| {
            mismatch.blame(&self.tested.outline, &[part, "Minion()", "Weapon()", "__init__()"])
        };
        // An unknown word may be one more way to say these.
        let is_plain = self.wording.is_plain();
        let may_overload = claims.mentions("overload ol lock locks locked next")
            || (!is_plain && claims.mentions(&facts.overload.to_string()));
        let overload = claims.overload.or((!may_overload).then_some(0));
        Mismatch::unless_equal("overload is", facts.overload, overload.unwrap_or(facts.overload))
            .map_err(|mismatch| mismatch.blame(&self.tested.outline, &["overload", "__init__()"]))?;
        if claims.effect.is_empty() {
            let has_effect = facts.has_battlecry || facts.has_combo || facts.has_choices;
            flag("battlecry", has_effect, false).map_err(|m| blame(m, "battlecry"))?;
            flag("effect", facts.has_effects || facts.has_enrage, false)
                .map_err(|mismatch| blame(mismatch, "effects"))?;
        }
        if facts.kind != CardKind::Minion {
            return Ok(());
        }
        for (keyword, part, _) in INNATE.into_iter().chain([(Keyword::MegaWindfury, "buffs", "")]) {
            let actual = facts.keywords.contains(&keyword);
            let what = format_args!("this minion {}", keyword_name(keyword));
            flag(what, actual, claims.keyword(keyword).unwrap_or(actual))
                .map_err(|mismatch| blame(mismatch, part))?;
        }
        let may_die = claims.mentions(
            "deathrattle rattle drattle dr death die dies dying dead destroyed killed slain leaves",
        ) || (!is_plain && claims.mentions("when after once upon on"));
        if !may_die {
            flag("this minion deathrattle", facts.keywords.contains(&Keyword::Deathrattle), false)
                .map_err(|mismatch| blame(mismatch, "deathrattle"))?;
        }
        let unstated =
            (!claims.mentions("spell spellpower spelldamage spelldmg sd sp")).then_some(0);
        let expected = claims.spell_damage.or(unstated).unwrap_or(facts.spell_damage);
        Mismatch::unless_equal("spell damage is", facts.spell_damage, expected)
            .map_err(|mismatch| blame(mismatch, "spell_damage"))
    }

    /// The triggers and actions that the text states are in the program.
    pub(super) fn evidence(&self) -> Checked {
        let (claims, outline) = (&self.claims, &self.tested.outline);
        // A combo is written with `Battlecry` too, so the word proves nothing.
        let Facts { has_battlecry, has_choices, has_use, .. } = self.tested.facts;
        if claims.triggers.contains(&"battlecry") && !(has_battlecry || has_choices || has_use) {
            return self.lacks("battlecry");
        }
        for &(phrase, words) in EVIDENCE {
            let is_stated = if TRIGGERS.contains(&phrase) {
                claims.triggers.contains(&phrase)
            } else {
                claims.says(phrase)
            };
            if is_stated && !outline.mentions(words) {
                return self.lacks(phrase);
            }
        }
        Ok(())
    }
}
