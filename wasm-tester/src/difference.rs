//! The visible differences between two programs' battles, in the words of the card's owner.
//!
//! Causes are compared before their consequences, and numbers are told as changes during the
//! step, which is how a card's text states them.

use std::fmt::{Arguments, Display};

use card::Race;
use python_host::{Address, HandCard, Keyword, MinionState, SideState, State};
use simulator::catalogue;

use crate::dice::Questions;
use crate::failure::Mismatch;
use crate::subject::Subject;

/// Hearthbreaker's API plays these as effects, and so cannot show them.
const UNSHOWN: [Keyword; 2] = [Keyword::Lifesteal, Keyword::Poisonous];

type Agreement = Result<(), Mismatch>;

pub struct Comparison<'a> {
    pub owner: usize,
    /// The state before the step, on which both programs agreed.
    pub before: &'a State,
    pub tested: &'a Subject,
    pub reference: &'a Subject,
}

/// One side before the step, after it, and as it should be after it.
struct Side<'a> {
    /// `friendly` or `enemy`.
    who: &'static str,
    before: &'a SideState,
    actual: &'a SideState,
    expected: &'a SideState,
}

impl Side<'_> {
    fn number(&self, what: &str, read: fn(&SideState) -> i64) -> Agreement {
        let before = Some(read(self.before));
        change(format_args!("{} {what}", self.who), before, read(self.actual), read(self.expected))
    }

    fn flag(&self, what: &str, read: fn(&SideState) -> bool) -> Agreement {
        flag(format_args!("{} {what}", self.who), read(self.actual), read(self.expected))
    }
}

impl Comparison<'_> {
    pub fn questions(&self, actual: &Questions, expected: &Questions) -> Agreement {
        if actual == expected {
            return Ok(());
        }
        let options = |asked: &Questions| asked.options.iter().map(Vec::len).sum::<usize>();
        Mismatch::unless_equal("option count is", options(actual), options(expected))?;
        Mismatch::unless_equal("target count is", actual.targets.len(), expected.targets.len())?;
        for (actual, expected) in actual.targets.iter().zip(&expected.targets) {
            for target in expected.iter().chain(actual) {
                let what = format_args!("{} targetable", self.character(*target));
                flag(what, actual.contains(target), expected.contains(target))?;
            }
        }
        flag("same choices offered", false, true)
    }

    pub fn states(&self, actual: &State, expected: &State) -> Vec<Mismatch> {
        if actual == expected {
            return Vec::new();
        }
        let sides = [1 - self.owner, self.owner].map(|side| Side {
            who: self.who(side),
            before: &self.before.sides[side],
            actual: &actual.sides[side],
            expected: &expected.sides[side],
        });
        let aspects = [Self::board, Self::hero, Self::cards, Self::resources, Self::moves];
        let mut checks = Vec::new();
        for aspect in aspects {
            checks.extend(sides.iter().flat_map(|side| aspect(self, side)));
        }
        checks.push(flag("game over", actual.over, expected.over));
        checks.push(flag("your turn", actual.turn == self.owner, expected.turn == self.owner));
        checks.into_iter().filter_map(Result::err).collect()
    }

    fn board(&self, side: &Side) -> Vec<Agreement> {
        let minions = || pairs(&side.actual.minions, &side.expected.minions);
        let mut checks = vec![side.number("minion count", |side| side.minions.len() as i64)];
        checks.extend(minions().map(|(actual, expected)| {
            self.name(format_args!("{} minion", side.who), &actual.name, &expected.name)
        }));
        checks.extend(minions().flat_map(|(actual, expected)| self.minion(side, actual, expected)));
        checks
    }

    fn minion(&self, side: &Side, actual: &MinionState, expected: &MinionState) -> Vec<Agreement> {
        let is_subject = *expected.name == *self.reference.facts.ref_name;
        let who = format_args!("{} minion", if is_subject { "this" } else { side.who });
        // Minions have no identity in a state, so only a unique name finds one's past.
        let before = only(&side.before.minions, &expected.name)
            .filter(|_| only(&side.expected.minions, &expected.name).is_some());
        let number = |what: &str, read: fn(&MinionState) -> i64| {
            change(format_args!("{who} {what}"), before.map(read), read(actual), read(expected))
        };
        // A difference in its Health follows from one in its maximum.
        let health = number("max health", |minion| minion.max_health)
            .and_then(|()| number("health", |minion| minion.health));
        let mut checks = vec![health, number("attack", |minion| minion.attack)];
        let keywords = expected.keywords.iter().chain(&actual.keywords);
        let is_unshown =
            |keyword: &Keyword| self.is_across_languages() && UNSHOWN.contains(keyword);
        for keyword in
            keywords.filter(|&keyword| *keyword != Keyword::CanAttack && !is_unshown(keyword))
        {
            let has = |minion: &MinionState| minion.keywords.contains(keyword);
            let what = format_args!("{who} {}", keyword_name(*keyword));
            checks.push(flag(what, has(actual), has(expected)));
        }
        let is_judged = |tribe: &&Race| {
            !self.is_across_languages()
                || card_api::constant("MINION_TYPE", &tribe.label().to_uppercase()).is_some()
        };
        let tribes = |minion: &MinionState| spelled(Race::ALL.iter().filter(is_judged), minion);
        checks.extend([
            flag(format_args!("{who} location"), actual.location, expected.location),
            Mismatch::unless_equal(
                format_args!("{who} tribe is"),
                tribes(actual),
                tribes(expected),
            ),
        ]);
        checks
    }

    fn hero(&self, side: &Side) -> Vec<Agreement> {
        let Side { who, actual, expected, .. } = side;
        let mut checks = vec![
            side.number("hero max health", |side| side.max_health),
            side.number("hero health", |side| side.health),
            side.number("hero armor", |side| side.armor),
            side.flag("weapon equipped", |side| side.weapon.is_some()),
        ];
        if let (Some(actual), Some(expected)) = (&actual.weapon, &expected.weapon) {
            let before = side.before.weapon.as_ref().filter(|old| old.name == expected.name);
            let (attack, uses) = before.map(|old| (old.attack, old.durability)).unzip();
            let durability = format_args!("{who} weapon durability");
            checks.extend([
                change(format_args!("{who} weapon attack"), attack, actual.attack, expected.attack),
                change(durability, uses, actual.durability, expected.durability),
                self.name(format_args!("{who} weapon"), &actual.name, &expected.name),
            ]);
        }
        let (power, other) = (&actual.power, &expected.power);
        checks.extend([
            side.number("hero attack", |side| side.attack),
            side.flag("hero frozen", |side| side.frozen),
            side.flag("hero immune", |side| side.immune),
            match self.tested.is_declared() || self.reference.is_declared() {
                true => self.name(format_args!("{who} hero power"), power, other),
                false => Mismatch::unless_equal(format_args!("{who} hero power is"), power, other),
            },
        ]);
        checks
    }

    fn cards(&self, side: &Side) -> Vec<Agreement> {
        let who = side.who;
        let mut checks = vec![
            side.number("secret count", |side| side.secrets.len() as i64),
            side.number("quest count", |side| side.quests.len() as i64),
            side.number("hand size", |side| side.hand.len() as i64),
            side.number("deck size", |side| side.deck),
            side.number("fatigue", |side| side.fatigue),
        ];
        for (actual, expected) in pairs(&side.actual.secrets, &side.expected.secrets) {
            checks.push(self.name(format_args!("{who} secret"), actual, expected));
        }
        for (actual, expected) in pairs(&side.actual.hand, &side.expected.hand) {
            checks.push(self.name(format_args!("{who} card"), &actual.name, &expected.name));
            if self.is_priced_apart(actual, expected) {
                continue;
            }
            let before = side.before.hand.iter().find(|old| old.name == expected.name);
            let what = format_args!("{} card cost", self.holder(side, &expected.name));
            checks.push(change(what, before.map(|old| old.cost), actual.cost, expected.cost));
        }
        checks
    }

    fn resources(&self, side: &Side) -> Vec<Agreement> {
        // An example, whose reference is the program itself, may state Corpses in either language.
        let has_corpses = self.reference.is_declared() || std::ptr::eq(self.tested, self.reference);
        vec![
            side.number("spell damage", |side| side.spell_damage),
            side.number("overload", |side| side.overload),
            side.number("locked mana", |side| side.locked),
            if has_corpses { side.number("corpses", |side| side.corpses) } else { Ok(()) },
            side.number("max mana", |side| side.max_mana),
            side.number("mana", |side| side.mana),
        ]
    }

    fn moves(&self, side: &Side) -> Vec<Agreement> {
        let mut checks = Vec::new();
        for (actual, expected) in pairs(&side.actual.minions, &side.expected.minions) {
            let ready = |minion: &MinionState| minion.keywords.contains(&Keyword::CanAttack);
            let what = format_args!("{} minion can attack", self.holder(side, &expected.name));
            checks.push(flag(what, ready(actual), ready(expected)));
        }
        for (actual, expected) in pairs(&side.actual.hand, &side.expected.hand) {
            let holder = self.holder(side, &expected.name);
            let card = |what: &str, read: fn(&HandCard) -> bool| {
                flag(format_args!("{holder} card {what}"), read(actual), read(expected))
            };
            if !self.is_priced_apart(actual, expected) {
                checks.push(card("playable", |card| card.playable));
            }
            checks.push(card("tradeable", |card| card.tradeable));
            checks.push(card("forgeable", |card| card.forgeable));
        }
        checks.push(side.flag("hero can attack", |side| side.can_attack));
        checks.push(side.flag("hero power usable", |side| side.can_power));
        checks
    }

    fn is_across_languages(&self) -> bool {
        self.tested.is_declared() != self.reference.is_declared()
    }

    /// A text seldom gives a token's cost: the language works one out, and the API must state one.
    fn is_priced_apart(&self, actual: &HandCard, expected: &HandCard) -> bool {
        let (declared, card) = if self.tested.is_declared() {
            (self.tested, actual)
        } else {
            (self.reference, expected)
        };
        self.is_across_languages() && actual.cost != expected.cost && is_token(declared, &card.name)
    }

    pub fn prices_a_token_apart(&self, actual: &State, expected: &State) -> bool {
        let sides = actual.sides.iter().zip(&expected.sides);
        let mut cards = sides.flat_map(|(actual, expected)| actual.hand.iter().zip(&expected.hand));
        cards.any(|(actual, expected)| self.is_priced_apart(actual, expected))
    }

    /// A program names its own cards as it likes; they are judged by how they play.
    fn name(&self, what: Arguments, actual: &str, expected: &str) -> Agreement {
        let (tested, reference) = (self.tested, self.reference);
        let is_alike = actual == expected
            || (actual == tested.facts.ref_name && expected == reference.facts.ref_name)
            || is_token(tested, actual)
            || is_token(reference, expected);
        if is_alike {
            return Ok(());
        }
        let told = |name: &str, subject: &Subject| match name {
            _ if name == subject.facts.ref_name => "this card".to_owned(),
            _ if python_host::PROPS.contains(&name) => "another card".to_owned(),
            _ => name.to_owned(),
        };
        let (actual, expected) = (told(actual, tested), told(expected, reference));
        let expected = if actual == expected { "a different one" } else { &expected };
        Err(Mismatch::new(format!("{what} is"), actual, expected))
    }

    fn who(&self, side: usize) -> &'static str {
        if side == self.owner { "friendly" } else { "enemy" }
    }

    fn holder(&self, side: &Side, card: &str) -> &'static str {
        if card == self.reference.facts.ref_name { "this" } else { side.who }
    }

    fn character(&self, address: Address) -> String {
        match address {
            Address::Hero { side } => format!("{} hero", self.who(side)),
            Address::Minion { side, .. } => format!("{} minion", self.who(side)),
            Address::Elsewhere => "something off the board".to_owned(),
        }
    }
}

fn is_token(subject: &Subject, name: &str) -> bool {
    let is_strange = || {
        name != subject.facts.ref_name
            && catalogue::find(name).is_none()
            && catalogue::declared(name).is_none()
    };
    // The engine marks a token that has its card's name.
    let written = name.strip_suffix(" (token)").filter(|_| subject.is_declared()).unwrap_or(name);
    subject.outline.tokens.contains(written) || (subject.outline.has_nameless_token && is_strange())
}

/// Which of these tribes a minion has, as Hearthbreaker's constants spell them.
fn spelled<'a>(tribes: impl Iterator<Item = &'a Race>, minion: &MinionState) -> String {
    let had = tribes.filter(|tribe| minion.tribes.contains(tribe));
    let labels: Vec<_> = had.map(|tribe| tribe.label().to_uppercase()).collect();
    if labels.is_empty() { "NONE".to_owned() } else { labels.join(" and ") }
}

/// With one too many or too few, there is no telling which is which.
fn pairs<'a, T>(actual: &'a [T], expected: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    actual.iter().zip(expected).filter(|_| actual.len() == expected.len())
}

fn only<'a>(minions: &'a [MinionState], name: &str) -> Option<&'a MinionState> {
    let mut named = minions.iter().filter(|minion| *minion.name == *name);
    named.next().filter(|_| named.next().is_none())
}

fn change(what: Arguments, before: Option<i64>, actual: i64, expected: i64) -> Agreement {
    let Some(before) = before else {
        return Mismatch::unless_equal(format_args!("{what} is"), actual, expected);
    };
    let delta = |after| i128::from(after) - i128::from(before);
    Mismatch::unless_equal(format_args!("{what} changes by"), delta(actual), delta(expected))
}

pub fn flag(what: impl Display, actual: bool, expected: bool) -> Agreement {
    Mismatch::unless_equal(format_args!("{what} is"), actual, expected)
}

/// As messages and replays spell it.
pub fn keyword_name(keyword: Keyword) -> String {
    keyword.label().to_lowercase().replace('-', " ")
}
