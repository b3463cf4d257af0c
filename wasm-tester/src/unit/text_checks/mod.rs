//! The test without a reference: only what the card's text can tell.

mod keywords;
mod numbers;
mod twins;

use std::collections::BTreeSet;
use std::fmt::Display;

use card::{Card, Kind};
use repair::{Failure, Report, TestRequest, Verdict};

use self::twins::{blank_twin, differs, same_outcome};
use super::attributes::Attributes;
use super::claims::{Claims, Figure};
use super::director::direct;
use super::failure;
use super::position::{Interests, Stock};
use super::record::{Occasion, Record};
use super::reference::suspects;
use super::wording::{Doubt, Fault, Wording};
use super::{BATTLES, Subject, replay, report};
use crate::host::{CardKind, Host};

/// An effect with a rare condition gets this many battles to show itself.
const MOST_BATTLES: u32 = 3 * BATTLES;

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

pub fn judge(host: &Host, stock: &Stock, request: &TestRequest, tested: &Subject) -> Report {
    let claims = Claims::new(&request.card.text);
    let interests = Interests::new(host, stock, tested, &claims.words);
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
            replay::unless_raised(host, tested, index, &record)?;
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

    fn lacks(&self, figure: impl Display) -> Checked {
        let message = format!("the text says {figure}, but the program does not");
        Err(self.fault(&message, suspects(Occasion::Played)))
    }
}
