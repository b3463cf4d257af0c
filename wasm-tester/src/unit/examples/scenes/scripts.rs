//! The boards and moves that may set a card off, in the words of examples.

use card::example::{Example, Move, Piece, Side, Sort, Stat, Zone};
use card::{Card, Class, MAX_NUMBER, Race};
use serde_json::{Value, json};

use super::super::super::claims::Claims;
use super::super::Subject;
use crate::host::{CardKind, Keyword};

/// What may happen to a card that is in play, the most usual causes of an effect first. `KIN` is the
/// card's tribe of interest, `HURT` damages it, and `SLAY` kills it.
pub const EVENTS: &[(&str, &[&str])] = &[
    ("It is damaged", &["HURT"]),
    ("It dies", &["SLAY"]),
    ("Your turn ends", &["end turn"]),
    ("Your next turn starts", &["end turn", "end turn"]),
    ("You cast a spell", &["play spell deal 1 cost 2 at enemy minion 1"]),
    ("You play a minion", &["play 2/2 KIN cost 2"]),
    ("You use your hero power", &["hero power at enemy minion 1"]),
    ("It attacks a minion", &["attack enemy minion 1 with this"]),
    ("It attacks the enemy hero", &["attack enemy hero with this"]),
    ("You heal a minion", &["play spell restore 2 at friendly minion 1"]),
    ("You heal your hero", &["play spell restore 2 at friendly hero"]),
    ("You equip a weapon", &["play 2/2 weapon cost 2"]),
    ("You play a secret", &["play secret cost 2"]),
    ("You gain Armor", &["hero power"]),
    ("You draw a card", &["draw 1 for friendly"]),
    ("You cast a spell on it", &["play spell restore 2 at this"]),
    ("Your hero is damaged", &["deal 2 to friendly hero"]),
    ("A friendly minion is damaged", &["deal 1 to friendly minion 1"]),
    ("A friendly minion dies", &["deal 9 to friendly minion 1"]),
    ("An enemy minion dies", &["deal 9 to enemy minion 1"]),
    ("Your hero attacks", &["play 2/2 weapon", "attack enemy hero with friendly hero"]),
    ("Your hero is attacked", &["end turn", "attack friendly hero with enemy minion 1"]),
    ("Your minion is attacked", &["end turn", "attack friendly minion 2 with enemy minion 1"]),
    ("The enemy casts a spell", &["end turn", "play spell deal 1 cost 2 at friendly minion 1"]),
    ("The enemy plays a minion", &["end turn", "play 5/5 KIN cost 5"]),
    ("The enemy uses their hero power", &["end turn", "hero power at friendly hero"]),
    ("Your hero takes lethal damage", &["end turn", "play spell deal 30 at friendly hero"]),
];

pub const TARGETS: &[(&str, &str)] = &[
    ("an enemy minion", "enemy minion 1"),
    ("an enemy minion", "enemy minion 2"),
    ("an enemy minion", "enemy minion 3"),
    ("the enemy hero", "enemy hero"),
    ("a friendly minion", "friendly minion 1"),
    ("a friendly minion", "friendly minion 2"),
    ("a friendly minion", "friendly minion 3"),
    ("your hero", "friendly hero"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// Small enough to take in at a glance.
    Simple,
    /// Meets most conditions of the kind "if you have".
    Rich,
    /// Meets those of the kind "if you have no", and of low Health.
    Bare,
}

/// Writes scripts for one card: examples that expect nothing yet.
pub struct Author<'a> {
    tested: &'a Subject,
    kin: &'static str,
    pub has_condition: bool,
    pub has_combo: bool,
}

impl<'a> Author<'a> {
    pub fn new(card: &Card, tested: &'a Subject) -> Self {
        let words = Claims::new(&card.text).words;
        let says = |word: &str| words.iter().any(|said| said.trim_end_matches('s') == word);
        let is_known = |tribe: &&str| {
            tested.is_declared()
                || card_api::constant("MINION_TYPE", &tribe.to_uppercase()).is_some()
        };
        let tribes = || Race::ALL.iter().map(|race| race.label()).filter(is_known);
        let kin = tribes().find(|tribe| says(&tribe.to_lowercase())).or_else(|| {
            let is_own = |tribe: &str| {
                !tested.is_declared() && tribe.eq_ignore_ascii_case(tested.facts.tribe)
            };
            tribes().find(|tribe| !is_own(tribe) && tested.outline.mentions(&tribe.to_lowercase()))
        });
        let has_combo = says("combo")
            || tested.facts.has_combo
            || (tested.is_declared() && tested.outline.mentions("combo"));
        Self { tested, kin: kin.unwrap_or_default(), has_condition: says("if"), has_combo }
    }

    fn board(&self, setting: Setting) -> Value {
        match setting {
            Setting::Simple => json!({
                "friendly": {"health": 20, "minions": ["3/3 of 7 KIN", "1/2"],
                             "hand": ["4/4 KIN cost 4"]},
                "enemy": {"health": 25, "minions": ["4/7", "2/2 of 3 KIN"], "hand": ["3/3 cost 3"]},
            }),
            Setting::Rich => json!({
                "friendly": {"health": 12, "armor": 3, "max_mana": 8, "weapon": "3/2",
                             "secrets": "secret cost 1",
                             "minions": ["3/3 of 7 KIN", "1/2 Divine Shield", "6/6 Spell Damage +1"],
                             "hand": ["4/4 Dragon cost 4", "spell cost 3", "2/2 KIN cost 3"]},
                "enemy": {"health": 12, "armor": 3, "max_mana": 8, "weapon": "2/2",
                          "secrets": "secret cost 1",
                          "minions": ["7/5 of 7 KIN Taunt", "1/1 Stealth", "2/4 Frozen",
                                      "3/3 Deathrattle"],
                          "hand": ["3/3 cost 3", "spell cost 2", "1/1 cost 1"]},
            }),
            Setting::Bare => json!({"enemy": {"minions": "4/7"}}),
        }
    }

    /// The card starts in the hand, and the moves play it.
    pub fn playing(&self, title: &str, setting: Setting, moves: &[&str]) -> Option<Example> {
        self.write(title, setting, moves, None)
    }

    /// The card is in play when the moves begin. A minion or a weapon has had no battlecry.
    pub fn in_play(&self, title: &str, setting: Setting, moves: &[&str]) -> Option<Example> {
        let facts = &self.tested.facts;
        let slay =
            format!("deal {} to this", facts.health.unwrap_or(1).clamp(1, MAX_NUMBER.into()));
        let (home, mut all) = match facts.kind {
            CardKind::Minion => (Some(Zone::Minions), Vec::new()),
            CardKind::Weapon => (Some(Zone::Weapon), Vec::new()),
            _ => (None, vec!["play this"]),
        };
        for &action in moves {
            let blow = match action {
                "HURT" if facts.health == Some(1) => return None,
                "HURT" => "deal 1 to this",
                "SLAY" => &slay,
                _ => {
                    all.push(action);
                    continue;
                }
            };
            if home != Some(Zone::Minions) {
                return None;
            }
            if facts.keywords.contains(&Keyword::DivineShield) {
                all.push("deal 1 to this");
            }
            all.push(blow);
        }
        self.write(title, setting, &all, home)
    }

    fn write(
        &self,
        title: &str,
        setting: Setting,
        moves: &[&str],
        home: Option<Zone>,
    ) -> Option<Example> {
        // The format wants the card used and something expected. Both are taken out again.
        let script = json!({"name": title, "given": self.board(setting), "moves": moves,
                            "expect": {"cannot": "play this"}});
        let script = script.to_string().replace("KIN", self.kin);
        let mut script = Example { cannot: None, ..serde_json::from_str(&script).ok()? };

        let own = &mut script.given.friendly;
        own.class = moves.contains(&"hero power").then_some(Class::Warrior);
        if let Some(zone) = home {
            let pieces = own.zones.entry(zone).or_default();
            pieces.truncate(zone.capacity() - 1);
            pieces.push(Sort::This.into());
        }
        let cost = u32::try_from(self.tested.facts.cost).unwrap_or_default().min(MAX_NUMBER);
        if cost > 8 {
            own.stats.insert(Stat::Mana, cost.max(10));
        }
        // A card that is not in the hand would take a step to get there.
        let mut turn = Side::Friendly;
        for action in &script.moves {
            match action {
                Move::EndTurn => turn = turn.other(),
                Move::Play { card, .. } => {
                    let hand = script.given.player_mut(turn).zones.entry(Zone::Hand);
                    hand.or_default().push(Piece::clone(card));
                }
                _ => {}
            }
        }
        Some(script)
    }
}
