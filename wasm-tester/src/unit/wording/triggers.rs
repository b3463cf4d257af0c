//! When an effect happens, and on whose account.

use super::super::Subject;
use super::super::failure::Mismatch;
use super::super::outline::Call;
use super::Fault;
use super::reading::Reading;
use crate::host::CardKind;

struct Trigger {
    /// The events that fit, the usual one first, and other signs of it in a program.
    events: &'static str,
    signs: &'static str,
    /// Patterns by whose event it is: friendly, enemy, both, and unsaid.
    said: [&'static str; 4],
}

const SIDES: [&str; 3] = ["friendly", "enemy", "both"];

const TRIGGERS: [Trigger; 10] = [
    Trigger {
        events: "TurnEnded",
        signs: "turn_ended change_temp_attack",
        said: [
            "end of your turn ; end of each of your turns",
            "end of your|the FOE turn",
            "end of each|every players? turn",
            "end of the? turn ; eot",
        ],
    },
    Trigger {
        events: "TurnStarted",
        signs: "turn_started",
        said: [
            "start of your turn ; start of each of your turns",
            "start of your|the FOE turn",
            "start of each|every players? turn",
            "start of the? turn",
        ],
    },
    Trigger {
        events: "SpellCast CardUsed CardPlayed",
        signs: "card_played card_used spelltargeted",
        said: [
            "WHEN you cast|play a spell",
            "WHEN your|the FOE casts|plays a spell",
            "WHEN a|any|either player casts a spell",
            "",
        ],
    },
    Trigger {
        events: "MinionDied",
        signs: "minion_died",
        said: [
            "WHEN a|another friendly minion|TRIBE dies ; WHEN one of your other? minions|TRIBES dies",
            "WHEN an enemy minion|TRIBE dies",
            "WHEN a|any minion dies",
            "",
        ],
    },
    Trigger {
        events: "MinionSummoned MinionPlaced AfterAdded CardPlayed CardUsed",
        signs: "minion_played minion_summoned minion_placed after_added card_played",
        said: [
            "WHEN you summon|play a|another minion|TRIBE",
            "WHEN your|the FOE summons|plays a minion|TRIBE",
            "WHEN a|any minion|TRIBE is summoned",
            "",
        ],
    },
    Trigger {
        events: "CardPlayed CardUsed",
        signs: "card_played card_used",
        said: ["WHEN you play a card", "WHEN your|the FOE plays a card", "", ""],
    },
    Trigger {
        events: "CardDrawn",
        signs: "card_drawn",
        said: ["WHEN you draw a card", "WHEN your|the FOE draws a card", "", ""],
    },
    Trigger {
        events: "Damaged CharacterDamaged",
        signs: "damaged character_damaged pre_damage",
        said: [
            "WHEN a friendly minion takes damage",
            "WHEN an enemy minion takes damage",
            "WHEN a|any minion takes damage",
            "WHEN this|it minion? takes|survives damage",
        ],
    },
    Trigger {
        events: "Attack CharacterAttack AttackCompleted",
        signs: "character_attack",
        said: ["", "", "", "WHEN this|it minion? attacks ; WHEN your hero attacks"],
    },
    Trigger {
        events: "UsedPower",
        signs: "used_power",
        said: ["WHEN you use your hero power ; inspire :", "", "", ""],
    },
];

const ON_PLAY: &str =
    ". battlecry :|, ; . on play STOP ; . when played STOP ; . when you play this STOP";
const ON_DEATH: &str =
    ". deathrattle :|, ; . on|upon death ; when this minion? dies ; . when it dies";
/// A sentence that starts so does not happen when the card is played.
const LATER: &str =
    "deathrattle|inspire|enrage : ; whenever ; at the start|end of ; when this minion? dies";

pub fn check(text: &Reading, tested: &Subject) -> Result<(), Fault> {
    let Subject { facts, outline, .. } = tested;
    let is_body = matches!(facts.kind, CardKind::Minion | CardKind::Weapon);
    let on_play = facts.has_battlecry || facts.has_choices || facts.has_combo || facts.has_use;
    if is_body && !on_play && text.has(ON_PLAY) {
        return Err(Fault::Lacks("battlecry"));
    }
    // Otherwise the trigger may be a token's.
    if outline.borrows_a_card() && (on_play || !is_body) {
        return Ok(());
    }
    if text.has(ON_DEATH) && !outline.mentions("deathrattle died") {
        return Err(Fault::Lacks("deathrattle"));
    }
    if facts.has_battlecry && happens_only_later(text) {
        return Err(Fault::Adds("battlecry"));
    }
    // An effect that is given away counts sides from its new holder.
    let has_own_sides = is_body && !outline.mentions("giveeffect add_effect");
    TRIGGERS.iter().try_for_each(|trigger| trigger.check(text, tested, has_own_sides))
}

fn happens_only_later(text: &Reading) -> bool {
    let mut starts = text.find(".").map(|(_, end)| end).filter(|&start| {
        !text.word(start).is_empty() && text.read(start, ". ; KEYWORD shield? .").is_none()
    });
    text.is_plain
        && !text.has("battlecry|play|played|summoned|combo|choose|battlefield|board")
        && starts.all(|start| text.read(start, LATER).is_some())
}

impl Trigger {
    fn check(&self, text: &Reading, tested: &Subject, has_own_sides: bool) -> Result<(), Fault> {
        let outline = &tested.outline;
        let fitting = |event: &&Call| self.events.split(' ').any(|name| name == event.name);
        let usual = self.events.split(' ').next().unwrap_or_default();
        for (side, patterns) in self.said.iter().enumerate() {
            for (_, end) in text.find(patterns).filter(|&(at, _)| !text.follows(at, 2, "until")) {
                if outline.calls_of(self.events).next().is_none() && !outline.mentions(self.signs) {
                    let actual = outline.events.first().map_or("missing", |event| &event.name);
                    return Err(Mismatch::new("trigger is", actual, usual).into());
                }
                let sides: Vec<_> = outline.events.iter().filter(fitting).map(side_of).collect();
                let goes_on = text.read(end, "and|or your|the|each|their ; on|for|under|during|of");
                let (Some(&expected), Some(&Some(actual)), None, true) =
                    (SIDES.get(side), sides.first(), goes_on, has_own_sides)
                else {
                    continue;
                };
                let has = |side| sides.contains(&Some(side));
                let is_met =
                    has(expected) || (expected == "both" && has("friendly") && has("enemy"));
                if !is_met && !sides.contains(&None) {
                    return Err(
                        Mismatch::new(format!("{usual} player is"), actual, expected).into()
                    );
                }
            }
        }
        Ok(())
    }
}

/// `None` where it depends on the turn, or the event has no side.
fn side_of(event: &Call) -> Option<&'static str> {
    let players = event.source.matches("Player()").count();
    let last = ["FriendlyPlayer())", "EnemyPlayer())", "BothPlayer())"]
        .iter()
        .position(|end| event.source.ends_with(end));
    match players {
        _ if event.name == "Damaged" => None,
        0 => Some(SIDES[0]),
        _ => Some(SIDES[last?]),
    }
}
