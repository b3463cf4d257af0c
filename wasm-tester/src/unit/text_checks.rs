//! The test without a reference: only what the card's text can tell.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::fmt::Display;

use card::{Card, Kind};
use repair::{Failure, Report, TestRequest, Verdict};

use super::attributes::Attributes;
use super::claims::{Claims, Figure, TRIGGERS};
use super::difference::{flag, keyword_name};
use super::director::direct;
use super::failure::{self, Mismatch};
use super::position::{HERO_HEALTH, Interests, MAX_HAND, MAX_MINIONS};
use super::record::{Occasion, Record, Seen, Step, Table};
use super::reference::suspects;
use super::wording::{Doubt, Fault, Wording};
use super::{BATTLES, Subject, replay, report};
use crate::host::{CardKind, Facts, Host, Keyword, Program, State};

/// An effect with a rare condition gets this many battles to show itself.
const MOST_BATTLES: u32 = 3 * BATTLES;

/// The keywords that a minion is made with, and the argument that gives each.
const INNATE: [(Keyword, &str, &str); 6] = [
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

/// Text without one of these is flavour, and asks for no effect.
const RULE_WORDS: &str = "add attack battlecry cost costs damage deal deathrattle destroy discard \
    draw equip freeze gain give heal health lifesteal poisonous restore return silence summon \
    transform whenever control copy counter damages secret shuffle swap trigger put adjacent immune";
/// These may only spell out a keyword, as in "enemies must attack this first".
const KEYWORD_WORDS: [&str; 4] = ["attack", "damage", "deal", "immune"];
/// Nor is a sentence with "have" and one of these, which states an aura.
const AURA_WORDS: [&str; 4] = ["your", "other", "adjacent", "enemy"];

/// The parts of a program that may hold its effect, likeliest first.
const EFFECT: &[&str] = &[
    "battlecry",
    "combo",
    "choices",
    "_reveal",
    "use",
    "effects",
    "deathrattle",
    "auras",
    "enrage",
    "buffs",
    "Minion()",
    "Weapon()",
];

type Checked = Result<(), Box<Failure>>;

pub fn judge(host: &Host, props: &[Facts], request: &TestRequest, tested: &Subject) -> Report {
    let claims = Claims::new(&request.card.text);
    let interests = Interests::new(host, props, tested, &claims.words);
    let (card, seed) = (&request.card, request.seed);
    let wording = Wording::new(card);
    let mut checks =
        Checks { host, card, claims, wording, tested, interests, seed, records: Vec::new() };
    let outcome = checks.all();
    report(outcome.map(|()| Verdict::PassesChecks), checks.records.len() as u32)
}

struct Checks<'a> {
    host: &'a Host,
    card: &'a Card,
    claims: Claims,
    wording: Wording,
    tested: &'a Subject,
    interests: Interests,
    seed: u64,
    records: Vec<Record>,
}

impl Checks<'_> {
    fn all(&mut self) -> Checked {
        let is_secret = self.card.kind == Kind::Spell
            && self
                .claims
                .is_secret()
                .filter(|&must| must || self.wording.is_plain())
                .unwrap_or(self.tested.facts.kind == CardKind::Secret);
        Attributes::of_card(self.card, is_secret, &self.tested.facts).check(self.tested)?;
        self.keywords()?;
        self.evidence()?;
        let is_in_sight = !self.tested.outline.delegates();
        if is_in_sight {
            self.amounts()?;
        }

        (0..BATTLES as usize).try_for_each(|index| self.battle(index).map(drop))?;
        if is_in_sight {
            self.wording.check_source(self.tested).map_err(|fault| self.tell(fault))?;
        }
        let is_shown = self.wording.is_sure_to_show();
        let is_bare = self
            .tested
            .outline
            .calls
            .iter()
            .all(|call| ["super", "use", "reveal"].contains(&&*call.name));
        let blank = || self.host.load(&blank_twin(&self.tested.facts)).ok();
        let is_idle = match ((is_shown || is_bare) && self.wants_effect()).then(blank).flatten() {
            Some(blank) => {
                !self.any_battle(|host, record| differs(host, record, &blank, same_outcome))?
            }
            None => false,
        };
        // Battles hold few minions with a given keyword or name.
        let outline = &self.tested.outline;
        let is_picky = outline.mentions("filter_func")
            && outline.mentions("frozen divine_shield stealth taunt deathrattle name ref_name");
        if !is_picky && !self.records.iter().any(Record::card_was_played) {
            return Err(self.fault("the card can never be played", suspects(Occasion::InHand)));
        }
        if is_idle && !is_picky {
            return Err(self.fault("the effect changes nothing", suspects(Occasion::Played)));
        }
        if !is_in_sight {
            return Ok(());
        }
        self.stats()?;
        self.tokens()?;
        self.targets()?;
        if is_shown && !is_picky { self.numbers_matter() } else { Ok(()) }
    }

    fn tokens(&self) -> Checked {
        if !self.claims.figures().iter().any(|figure| matches!(figure, Figure::Stats(..))) {
            return Ok(());
        }
        let own = self.tested.facts.ref_name.as_str();
        let made = self.bodies().map(|(name, _)| name).filter(|&name| name != own);
        let made = Vec::from_iter(made.collect::<BTreeSet<_>>());
        self.wording.check_tokens(self.host, self.tested, &made).map_err(|fault| self.tell(fault))
    }

    fn targets(&mut self) -> Checked {
        let mut outcome = self.wording.check_targets(self.tested, &self.records);
        if matches!(outcome, Err(Doubt::FallsShort(_))) {
            self.any_battle(|_, _| false)?;
            outcome = self.wording.check_targets(self.tested, &self.records);
        }
        outcome.map_err(|(Doubt::Strays(mismatch) | Doubt::FallsShort(mismatch))| {
            mismatch.blame(&self.tested.outline, EFFECT)
        })
    }

    fn tell(&self, fault: Fault) -> Box<Failure> {
        match fault {
            Fault::Lacks(what) => {
                self.fault(&format!("the text says {what}, but the program does not"), EFFECT)
            }
            Fault::Adds(what) => {
                self.fault(&format!("the program has {what}, but the text does not"), EFFECT)
            }
            Fault::Differs(mismatch) => mismatch.blame(&self.tested.outline, EFFECT),
        }
    }

    /// Plays the next battle, unless this one has been played.
    fn battle(&mut self, index: usize) -> Result<&Record, Box<Failure>> {
        if index == self.records.len() {
            let (host, tested) = (self.host, self.tested);
            let record = direct(host, tested, &self.interests, self.seed, index as u32);
            if let Some(raised) = &record.raised {
                let (saw, fatal) =
                    (record.steps.iter().map(|step| &step.seen), record.fatal.as_ref());
                let battle = replay::of_battle(host, tested, (index, &record), saw, fatal, None);
                let failure = failure::raised(raised, tested.outline.source());
                return Err(Box::new(failure.in_battle(battle)));
            }
            self.records.push(record);
        }
        Ok(&self.records[index])
    }

    fn any_battle(&mut self, shows: impl Fn(&Host, &Record) -> bool) -> Result<bool, Box<Failure>> {
        for index in 0..MOST_BATTLES as usize {
            if shows(self.host, self.battle(index)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fault(&self, message: &str, suspects: &[&str]) -> Box<Failure> {
        failure::assertion(message, &self.tested.outline, suspects)
    }

    fn keywords(&self) -> Checked {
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
    fn evidence(&self) -> Checked {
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

    /// Whether the program could give this number. 0 and 1 are often defaults, and so unwritten.
    fn has_number(&self, number: i64) -> bool {
        number < 2 || self.tested.outline.numbers.contains(&number)
    }

    /// The literals by which the program may state an amount, or `None` if it need not write it.
    fn spellings(&self, value: i64, is_bound: bool, is_mana: bool) -> Option<Vec<i64>> {
        let Subject { facts, outline, .. } = self.tested;
        let is_implied = value < 2
            || outline.repeats(value)
            || [facts.overload, facts.spell_damage].contains(&value)
            || (is_mana && value == facts.cost);
        // A hero's health may be written as the damage that it has taken.
        let is_near = |number: &i64| match is_bound {
            true => (number - value).abs() <= 2 || (HERO_HEALTH - number - value).abs() <= 1,
            false => *number == value,
        };
        (!is_implied).then(|| outline.numbers.iter().copied().filter(is_near).collect())
    }

    fn lacks(&self, figure: impl Display) -> Checked {
        let message = format!("the text says {figure}, but the program does not");
        Err(self.fault(&message, suspects(Occasion::Played)))
    }

    fn amounts(&self) -> Checked {
        // The numbers may be those of a card that it hands out.
        if self.tested.outline.borrows_a_card() && self.tested.outline.mentions("addcard put_back")
        {
            return Ok(());
        }
        for figure in self.claims.figures() {
            let Figure::Amount { value, is_bound, is_mana } = figure else { continue };
            if self.spellings(value, is_bound, is_mana).is_some_and(|written| written.is_empty()) {
                return self.lacks(value);
            }
            if value == 1 && !is_bound && self.replaces_one() {
                return self.lacks(value);
            }
        }
        Ok(())
    }

    /// A 1 may go unwritten, but not while the program has a number that nothing accounts for.
    fn replaces_one(&self) -> bool {
        let Subject { facts, outline, .. } = self.tested;
        let mut known =
            vec![0, MAX_MINIONS as i64, MAX_HAND as i64, facts.overload, facts.spell_damage];
        for figure in self.claims.figures() {
            match figure {
                Figure::Amount { value, is_bound: true, .. } => {
                    known.extend((value - 2..=value + 1).flat_map(|n| [n, HERO_HEALTH - n]))
                }
                Figure::Amount { value, .. } => known.push(value),
                Figure::Stats(attack, health) => known.extend([attack, health]),
            }
        }
        let has_stray = outline.numbers.iter().any(|number| !known.contains(number));
        let has_number_words = self.claims.mentions("twice double both pair couple");
        has_stray && !outline.numbers.contains(&1) && outline.tokens.is_empty() && !has_number_words
    }

    /// Stats such as "2/3" are in the program, or belong to something that appeared in a battle.
    fn stats(&self) -> Checked {
        for figure in self.claims.figures() {
            let Figure::Stats(attack, health) = figure else { continue };
            let is_written = self.has_number(attack) && self.has_number(health);
            if !is_written && !self.appeared(attack, health) {
                return self.lacks(format_args!("{attack}/{health}"));
            }
        }
        Ok(())
    }

    fn appeared(&self, attack: i64, health: i64) -> bool {
        self.bodies().any(|(_, stats)| stats == (attack, health))
    }

    /// The name and stats of each minion and weapon that was not dealt out, at every step.
    fn bodies(&self) -> impl Iterator<Item = (&str, (i64, i64))> {
        let sides = || {
            let steps = self.records.iter().flat_map(|record| &record.steps);
            steps.flat_map(|step| &step.seen.state.sides)
        };
        let minions = sides().flat_map(|side| &side.minions);
        let weapons = sides().flat_map(|side| &side.weapon);
        (minions.map(|minion| (&*minion.name, (minion.attack, minion.max_health))))
            .chain(weapons.map(|weapon| (&*weapon.name, (weapon.attack, weapon.durability))))
            .filter(|(name, _)| !crate::host::PROPS.contains(name))
    }

    /// A number that is written but idle, as in a branch never taken, does not do what the text says.
    fn numbers_matter(&mut self) -> Checked {
        let mut proven = BTreeSet::new();
        for figure in self.claims.figures() {
            let (shown, needed) = match figure {
                Figure::Amount { value, is_bound, is_mana } => {
                    (value.to_string(), Vec::from_iter(self.spellings(value, is_bound, is_mana)))
                }
                Figure::Stats(attack, health) if self.appeared(attack, health) => continue,
                Figure::Stats(attack, health) => {
                    let written = [attack, health].into_iter().filter(|&number| number >= 2);
                    (format!("{attack}/{health}"), written.map(|number| vec![number]).collect())
                }
            };
            for written in needed.into_iter().filter(|written| proven.insert(written.clone())) {
                if !self.matters(&written)? {
                    return self.lacks(shown);
                }
            }
        }
        Ok(())
    }

    /// Whether some battle goes otherwise with a lower or a higher number in place of these.
    fn matters(&mut self, written: &[i64]) -> Result<bool, Box<Failure>> {
        let (host, outline) = (self.host, &self.tested.outline);
        let twins = [0, written.iter().sum::<i64>() + 5].map(|other| {
            LazyCell::new(move || host.load(&outline.with_number(written, other)).ok())
        });
        let is_same = |a: &Seen, b: &Seen| a.state == b.state && a.asked == b.asked;
        self.any_battle(|host, record| {
            let tells = |twin: &Program| differs(host, record, twin, is_same);
            twins.iter().any(|twin| twin.as_ref().is_none_or(tells))
        })
    }

    fn wants_effect(&self) -> bool {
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
fn differs(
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

fn same_outcome(a: &Seen, b: &Seen) -> bool {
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
fn blank_twin(facts: &Facts) -> String {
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
