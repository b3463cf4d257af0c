//! How an outcome differs from the one that was expected, in sentences.

use card::example::{Side, Zone};
use report::replay::{Minion, Player, State};

use super::names::{is_plain, keyword, title, tribes, whose};
use super::pairing;
use super::spot::Spot;
use crate::words::{capitalised, count};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// As in "Your hero should have 25 Health, not 30."
    pub sentence: String,
    /// Where it shows on the actual board, and on the expected one.
    pub actual: Option<Spot>,
    pub expected: Option<Spot>,
}

type Number = (&'static str, fn(&Player) -> i64);

const HERO: [Number; 4] = [
    ("Health", |player| player.health.max(0)),
    ("full Health", |player| player.max_health),
    ("Armor", |player| player.armor),
    ("Attack", |player| player.attack),
];
const PLAYER: [Number; 9] = [
    ("mana", |player| player.mana),
    ("Mana Crystals", |player| player.max_mana),
    ("Overload", |player| player.overload),
    ("locked mana", |player| player.locked),
    ("Spell Damage", |player| player.spell_damage),
    ("cards in the deck", |player| player.deck),
    ("Corpses", |player| player.corpses),
    ("Quests", |player| player.quests.len() as i64),
    ("fatigue", |player| player.fatigue),
];

/// What changes nothing on the board, such as which cards can be played, is left out.
pub fn differences(actual: &State, expected: &State) -> Vec<Difference> {
    let mut found = Vec::new();
    for side in [Side::Enemy, Side::Friendly] {
        let (actual, expected) = (actual.player(side), expected.player(side));
        let mut half = Half { side, actual, expected, found: &mut found };
        half.minions();
        half.hero();
        half.cards();
    }
    found
}

/// One side of the two boards.
struct Half<'a> {
    side: Side,
    actual: &'a Player,
    expected: &'a Player,
    found: &'a mut Vec<Difference>,
}

impl Half<'_> {
    fn say(&mut self, (actual, expected): (Option<Spot>, Option<Spot>), who: &str, should: &str) {
        let sentence = format!("{} should {should}.", capitalised(who));
        self.found.push(Difference { sentence, actual, expected });
    }

    fn number(&mut self, at: (Option<Spot>, Option<Spot>), who: &str, what: &str, is: [i64; 2]) {
        if is[0] != is[1] {
            self.say(at, who, &format!("have {} {what}, not {}", is[1], is[0]));
        }
    }

    fn at(&self, zone: Zone, (a, b): pairing::Pair) -> (Option<Spot>, Option<Spot>) {
        let spot = |index| Spot::Card(self.side, zone, index);
        (a.map(spot), b.map(spot))
    }

    fn owner(&self) -> &'static str {
        if self.side == Side::Friendly { "you" } else { "the enemy" }
    }

    fn minions(&mut self) {
        let (actual, expected) = (&self.actual.minions, &self.expected.minions);
        for pair in pairing::outcomes(actual, expected) {
            self.minion(pair);
        }
    }

    fn minion(&mut self, pair: pairing::Pair) {
        let (actual, expected) = (&self.actual.minions, &self.expected.minions);
        let at = self.at(Zone::Minions, pair);
        let Some(index) = pair.0 else {
            let Minion { attack, health, .. } = &expected[pair.1.unwrap_or_default()];
            self.say(at, self.owner(), &format!("have another minion, a {attack}/{health}"));
            return;
        };
        let is = &actual[index];
        let who = match is_plain(&is.name) {
            true => format!("{} {}/{}", whose(self.side), is.attack, is.health),
            false => format!("{} {}", whose(self.side), title(&is.name)),
        };
        let Some(wanted) = pair.1.map(|index| &expected[index]) else {
            self.say(at, &who, "not be on the board");
            return;
        };
        let earlier = self.found.len();
        self.number(at, &who, "Attack", [is.attack, wanted.attack]);
        self.number(
            at,
            &who,
            if is.location { "uses" } else { "Health" },
            [is.health, wanted.health],
        );
        // What an example leaves unsaid of a minion without a name is not known.
        let is_known = wanted.name != "minion" || is.name == wanted.name;
        if is_known && is.health == wanted.health {
            self.number(at, &who, "full Health", [is.max_health, wanted.max_health]);
        }
        let directions = [Some((wanted, is, "")), is_known.then_some((is, wanted, "not "))];
        for (has, lacks, not) in directions.into_iter().flatten() {
            for name in has.keywords.iter().filter(|name| !lacks.keywords.contains(name)) {
                let should = match name.as_str() {
                    "can attack" => "be able to attack".to_owned(),
                    "frozen" | "immune" | "elusive" | "dead" | "dormant" | "poisonous" => {
                        format!("be {}", keyword(name))
                    }
                    _ => format!("have {}", keyword(name)),
                };
                self.say(at, &who, &format!("{not}{should}"));
            }
        }
        if tribes(is) != tribes(wanted) && (is_known || wanted.race.is_some()) {
            let tribe = wanted.race.map(|_| format!("be a {}", tribes(wanted)));
            self.say(at, &who, tribe.as_deref().unwrap_or("have no tribe"));
        }
        // A program names its own tokens, so a name alone is seldom the fault.
        if self.found.len() == earlier && is.name != wanted.name && !is_plain(&wanted.name) {
            self.say(at, &who, &format!("be {}", title(&wanted.name)));
        }
    }

    fn hero(&mut self) {
        let (actual, expected) = (self.actual, self.expected);
        let at = (Some(Spot::Hero(self.side)), Some(Spot::Hero(self.side)));
        let hero = format!("{} hero", whose(self.side));
        for (who, numbers) in [(hero.as_str(), &HERO[..]), (self.owner(), &PLAYER[..])] {
            for (what, read) in numbers {
                self.number(at, who, what, [read(actual), read(expected)]);
            }
        }
        let flags = [
            ("Frozen", actual.frozen, expected.frozen),
            ("Immune", actual.immune, expected.immune),
        ];
        for (what, _, wanted) in flags.into_iter().filter(|(_, is, wanted)| is != wanted) {
            self.say(at, &hero, &format!("{}be {what}", if wanted { "" } else { "not " }));
        }
        let at = self.at(Zone::Weapon, (Some(0), Some(0)));
        match (&actual.weapon, &expected.weapon) {
            (Some(is), Some(wanted)) => {
                let who = format!("{} weapon", whose(self.side));
                self.number(at, &who, "Attack", [is.attack, wanted.attack]);
                self.number(at, &who, "Durability", [is.durability, wanted.durability]);
            }
            (None, Some(wanted)) => {
                let should = format!("have a {}/{} weapon", wanted.attack, wanted.durability);
                self.say(at, self.owner(), &should);
            }
            (Some(_), None) => self.say(at, self.owner(), "have no weapon"),
            (None, None) => {}
        }
    }

    fn cards(&mut self) {
        let (actual, expected) = (self.actual, self.expected);
        let zones = [
            (Zone::Hand, "card", " in hand", actual.hand.len(), expected.hand.len()),
            (Zone::Secrets, "secret", "", actual.secrets.len(), expected.secrets.len()),
        ];
        for (zone, noun, place, is, wanted) in zones.into_iter().filter(|zone| zone.3 != zone.4) {
            let last = Some(is.max(wanted) - 1);
            let should = format!("have {}{place}, not {is}", count(wanted, noun));
            self.say(self.at(zone, (last, last)), self.owner(), &should);
        }
        if actual.hand.len() == expected.hand.len() {
            for (index, (is, wanted)) in actual.hand.iter().zip(&expected.hand).enumerate() {
                if is.cost != wanted.cost {
                    let who = format!("card {} in {} hand", index + 1, whose(self.side));
                    let should = format!("cost {}, not {}", wanted.cost, is.cost);
                    self.say(self.at(Zone::Hand, (Some(index), Some(index))), &who, &should);
                }
            }
        }
    }
}
