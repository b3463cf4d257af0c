//! Whether a card should play unlike a twin of it, and whether it does.

use super::super::record::{Record, Seen, Step, Table};
use super::Checks;
use super::keywords::INNATE;
use crate::host::{CardKind, Facts, Host, Keyword, Program, State};

/// Text without one of these is flavour, and asks for no effect.
const RULE_WORDS: &str = "add attack battlecry cost costs damage deal deathrattle destroy discard \
    draw equip freeze gain give heal health lifesteal poisonous restore return silence summon \
    transform whenever control copy counter damages secret shuffle swap trigger put adjacent immune";
/// These may only spell out a keyword, as in "enemies must attack this first".
const KEYWORD_WORDS: [&str; 4] = ["attack", "damage", "deal", "immune"];
/// Nor is a sentence with "have" and one of these, which states an aura.
const AURA_WORDS: [&str; 4] = ["your", "other", "adjacent", "enemy"];

impl Checks<'_> {
    pub(super) fn wants_effect(&self) -> bool {
        let is_aura = |sentence: &Vec<String>| {
            let has = |word: &str| sentence.iter().any(|said| said == word);
            has("have") && AURA_WORDS.into_iter().any(has)
        };
        let facts = &self.tested.facts;
        let may_spell_out = facts.spell_damage != 0 || !facts.keywords.is_empty();
        let is_rule = |word: &&str| !(may_spell_out && KEYWORD_WORDS.contains(word));
        let has_rule =
            RULE_WORDS.split_whitespace().filter(is_rule).any(|word| self.claims.says(word));
        (has_rule || self.claims.effect.iter().any(is_aura)) && !self.claims.says("spell damage")
    }
}

/// Whether the battle goes otherwise with a twin in the card's place.
pub(super) fn differs(
    host: &Host,
    record: &Record,
    twin: &Program,
    is_same: fn(&Seen, &Seen) -> bool,
) -> bool {
    let Ok(mut table) = Table::new(host, twin, &record.setup, record.seed) else { return true };
    let agrees = |step: &Step| {
        table.step(&step.action, &step.aim).is_ok_and(|seen| is_same(&seen, &step.seen))
    };
    !record.steps.iter().all(agrees)
}

pub(super) fn same_outcome(a: &Seen, b: &Seen) -> bool {
    a.state == b.state || outcome(a.state.clone()) == outcome(b.state.clone())
}

/// A state without the signs that a card only promises an effect.
fn outcome(mut state: State) -> State {
    for side in &mut state.sides {
        side.hand.iter_mut().for_each(|card| card.playable = false);
        for minion in &mut side.minions {
            minion.keywords.retain(|keyword| *keyword != Keyword::Deathrattle);
        }
    }
    state
}

/// A program for a card with the same attributes and keywords, and no effect.
pub(super) fn blank_twin(facts: &Facts) -> String {
    // A JSON string is a Python string too.
    let name = serde_json::Value::from(facts.ref_name.as_str());
    let Facts { kind, cost, tribe, overload, spell_damage, .. } = facts;
    let [attack, health, durability] =
        [facts.attack, facts.health, facts.durability].map(Option::unwrap_or_default);
    let innate = INNATE.iter().filter(|(keyword, ..)| facts.keywords.contains(keyword));
    let keywords: String = innate.map(|(_, name, value)| format!(", {name}={value}")).collect();
    let arguments = match kind {
        CardKind::Minion => format!(", minion_type=MINION_TYPE.{tribe}, overload={overload}"),
        CardKind::Secret => String::new(),
        _ => format!(", overload={overload}"),
    };
    format!(
        "class Blank({kind:?}Card):
    def __init__(self): super().__init__({name}, {cost}, 0, 1{arguments})
    def create_minion(self, player): return Minion({attack}, {health}, spell_damage={spell_damage}{keywords})
    def create_weapon(self, player): return Weapon({attack}, {durability})
    def _reveal(self): pass
    def activate(self, player): pass
    def deactivate(self, player): pass
"
    )
}
