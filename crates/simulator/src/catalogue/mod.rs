//! The cards that exist without a host: heroes, tokens, and our own props and pool.

mod behaviour;
mod labels;
mod names;
mod pool;

use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use self::labels::{CLASSES, RARITIES, TRIBES};
use crate::tag::{Buff, Status};
use crate::{Body, CardKind, CardSpec, Power};

pub(crate) use labels::{class, class_number, rarity_number, tribe, tribe_number};
pub use names::{HEROES, PROPS};
pub use pool::{declared, hero, pool};

pub use crate::spec::Entry;

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let rows =
        include_str!("cards.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    let mut entries: Vec<_> =
        rows.map(|row| Entry::parse(row).expect("a row of cards.txt")).collect();
    entries.sort_by_key(|entry| entry.ref_name);
    entries.iter_mut().enumerate().for_each(|(index, entry)| entry.index = index);
    entries
});

pub fn entries() -> &'static [Entry] {
    &ENTRIES
}

pub fn find(ref_name: &str) -> Option<&'static Entry> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Entry>> =
        LazyLock::new(|| ENTRIES.iter().map(|entry| (entry.ref_name, entry)).collect());
    BY_NAME.get(ref_name).copied()
}

/// The cards that random effects choose from, sorted by name. They are the collectible ones of a
/// host's library, with those built-in ones that it lacks; or, without a library, the props.
pub fn collection(library: Vec<Rc<CardSpec>>) -> Rc<[Rc<CardSpec>]> {
    let wanted = |entry: &&Entry| match library.is_empty() {
        true => entry.is_prop(),
        false => entry.collectible && library.iter().all(|spec| *spec.ref_name != *entry.ref_name),
    };
    let mut cards: Vec<_> =
        ENTRIES.iter().filter(wanted).map(|entry| Rc::new(entry.spec())).collect();
    cards.extend(library.into_iter().filter(|spec| spec.collectible));
    cards.sort_by(|a, b| (&a.name, &a.ref_name).cmp(&(&b.name, &b.ref_name)));
    cards.into()
}

/// The built-in token of this name and these stats.
pub(crate) fn token(name: &str, stats: (i64, i64)) -> Option<&'static Entry> {
    let is_body = |entry: &&Entry| matches!(entry.kind, CardKind::Minion | CardKind::Weapon);
    ENTRIES.iter().filter(is_body).find(|entry| entry.name == name && entry.stats() == stats)
}

fn keyword(word: &str) -> Option<Status> {
    Some(match word {
        "taunt" => Status::TAUNT,
        "stealth" => Status::STEALTH,
        "divine_shield" => Status::DIVINE_SHIELD,
        "charge" => Status::Charge,
        "elusive" => Status::Elusive,
        "windfury" => Status::AttacksPerTurn(2),
        "mega_windfury" => Status::AttacksPerTurn(4),
        "spell_damage" => Status::SpellDamage(1),
        _ => return None,
    })
}

impl Entry {
    fn parse(row: &'static str) -> Option<Self> {
        let (key, rest) = row.split_once(" | ")?;
        let (names, words) = rest.split_once(" | ")?;
        let (name, ref_name) = names.split_once(" = ").unwrap_or((names, names));
        let mut entry = Self { key, name, ref_name, rarity: 2, ..Self::default() };
        for word in words.split(' ') {
            entry.read(word)?;
        }
        Some(entry)
    }

    fn read(&mut self, word: &'static str) -> Option<()> {
        let value_in =
            |list: &str| list.split(' ').position(|other| other == word).map(|at| at as i64);
        match word.split_once(['=', '/']).unwrap_or((word, "")) {
            ("minion", _) => self.kind = CardKind::Minion,
            ("spell", _) => self.kind = CardKind::Spell,
            ("secret", _) => self.kind = CardKind::Secret,
            ("weapon", _) => self.kind = CardKind::Weapon,
            ("hero", _) => self.kind = CardKind::Hero,
            ("choice", _) => self.kind = CardKind::Choice,
            ("collectible", _) => self.collectible = true,
            ("cost", cost) => self.cost = cost.parse().ok()?,
            ("overload", overload) => self.overload = overload.parse().ok()?,
            ("power", name) => self.power = Some(Power::named(name)?),
            _ if keyword(word).is_some() => self.keywords.push(word),
            _ if value_in(CLASSES).is_some() => self.class = value_in(CLASSES)?,
            _ if value_in(RARITIES).is_some() => self.rarity = value_in(RARITIES)?,
            _ if value_in(TRIBES).is_some() => self.tribe = value_in(TRIBES)?,
            (attack, health) => {
                (self.attack, self.health) = (attack.parse().ok()?, health.parse().ok()?)
            }
        }
        Some(())
    }

    pub(crate) fn stats(&self) -> (i64, i64) {
        (self.attack, self.health)
    }

    pub fn is_prop(&self) -> bool {
        self.key == "-"
    }

    /// The name of its class: its key without a suffix, or a prop's name in one word.
    pub fn type_name(&self) -> String {
        match self.key.split_once('@') {
            _ if self.is_prop() => self.name.replace(|c: char| !c.is_alphanumeric(), ""),
            Some((name, _)) => name.to_owned(),
            None => self.key.to_owned(),
        }
    }

    pub fn spec(&'static self) -> CardSpec {
        thread_local! {
            static PRINTED: Vec<CardSpec> = ENTRIES.iter().map(Entry::printed).collect();
        }
        // Tags have state, so each card gets its own.
        let mut spec = PRINTED.with(|all| all[self.index].clone());
        behaviour::complete_card(self.ref_name, &mut spec);
        spec
    }

    fn printed(&'static self) -> CardSpec {
        CardSpec {
            kind: self.kind,
            name: self.name.into(),
            ref_name: self.ref_name.into(),
            type_name: self.type_name().into(),
            cost: self.cost,
            class: self.class,
            rarity: self.rarity,
            tribe: self.tribe,
            collectible: self.collectible || self.is_prop(),
            overload: self.overload,
            hero: self.power.map(|power| (self.health, power)),
            entry: Some(self),
            ..CardSpec::default()
        }
    }

    pub fn body(&self) -> Body {
        let statuses = self.keywords.iter().filter_map(|word| keyword(word));
        let buffs = statuses.map(|status| Rc::new(Buff::new(status))).collect();
        let mut body = Body { attack: self.attack, health: self.health, buffs, ..Body::default() };
        behaviour::complete_body(self.ref_name, &mut body);
        body
    }
}
