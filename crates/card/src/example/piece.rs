//! A card in an example, such as `2/3 Beast Taunt`, `this` or `[Sheep]`.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Zone;
use super::words::{Parsed, Words, joined};
use crate::{Class, EVERY_RACE, Keyword, MAX_NAME_CHARS, MAX_NUMBER, Race, School};

/// To put in a game, it describes a plain card. To expect, it says only what must be so.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Piece {
    pub sort: Sort,
    /// Attack, and health or durability.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_health: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    /// Its tribes after the first. The tribe All is every tribe.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_races: Vec<Race>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub school: Option<School>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spell_damage: Option<u32>,
    /// Whether it has each of these, which are among [`traits`].
    #[serde(skip_serializing_if = "BTreeMap::is_empty", with = "by_label")]
    pub traits: BTreeMap<Keyword, bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// Whatever suits its place: a weapon or a secret in theirs, and elsewhere a minion.
    #[default]
    Any,
    /// The card under test.
    This,
    Named(String),
    Weapon,
    Secret,
    /// A spell that does nothing.
    Spell,
    DamageSpell(u32),
    HealingSpell(u32),
}

/// The keywords that an example can give to a minion, or expect of one.
pub fn traits() -> impl Iterator<Item = Keyword> {
    let is_state = |keyword: &Keyword| matches!(keyword, Keyword::CanAttack | Keyword::Dead);
    Keyword::ALL.iter().copied().filter(move |keyword| keyword.is_shown() && !is_state(keyword))
}

/// Stored replays name a trait as a card prints it.
mod by_label {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::Keyword;

    type Traits = BTreeMap<Keyword, bool>;

    pub fn serialize<S: Serializer>(traits: &Traits, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(traits.iter().map(|(keyword, has)| (keyword.label(), has)))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Traits, D::Error> {
        let read = |(label, has): (String, bool)| {
            let keyword = super::traits().find(|keyword| keyword.label() == label);
            Ok((keyword.ok_or_else(|| de::Error::custom(format!("no keyword {label:?}")))?, has))
        };
        BTreeMap::deserialize(from)?.into_iter().map(read).collect()
    }
}

impl From<Sort> for Piece {
    fn from(sort: Sort) -> Self {
        Self::of(sort)
    }
}

impl Piece {
    pub(super) const fn of(sort: Sort) -> Self {
        Self {
            sort,
            stats: None,
            max_health: None,
            cost: None,
            race: None,
            other_races: Vec::new(),
            class: None,
            school: None,
            spell_damage: None,
            traits: BTreeMap::new(),
        }
    }

    pub fn races(&self) -> impl Iterator<Item = Race> + '_ {
        self.race.iter().chain(&self.other_races).copied()
    }

    pub fn set_races(&mut self, races: impl IntoIterator<Item = Race>) {
        let mut races = races.into_iter();
        self.race = races.next();
        self.other_races = races.collect();
    }

    /// Reads words, in any order, for as long as they describe a card.
    pub(super) fn read(words: &mut Words) -> Parsed<Self> {
        let mut piece = Self::default();
        if !piece.read_word(words)? {
            return Err(words.lacks("a card, such as this, 2/3 Taunt or spell,"));
        }
        while piece.read_word(words)? {}
        let health = piece.stats.map(|(_, health)| health);
        if piece.max_health.is_some_and(|most| health.is_none_or(|health| health > most)) {
            return Err("needs its health and then its full health, as in 2/3 of 5".to_owned());
        }
        Ok(piece)
    }

    fn read_word(&mut self, words: &mut Words) -> Parsed<bool> {
        if let Some(sort) = Sort::read(words)? {
            if std::mem::replace(&mut self.sort, sort) != Sort::Any {
                return Err("names two cards".to_owned());
            }
        } else if words.peek().starts_with(|c: char| c.is_ascii_digit()) {
            let attack = words.amount()?;
            words.require("/")?;
            once(&mut self.stats, (attack, words.number(1, MAX_NUMBER)?), "stats")?;
        } else if words.eat("of") {
            once(&mut self.max_health, words.amount()?, "full healths")?;
        } else if words.eat("cost") {
            once(&mut self.cost, words.amount()?, "costs")?;
        } else if words.eat("spell damage") {
            once(&mut self.spell_damage, words.amount()?, "spell damages")?;
        } else if self.sort == Sort::Spell && words.eat("deal") {
            self.sort = Sort::DamageSpell(words.amount()?);
        } else if self.sort == Sort::Spell && words.eat("restore") {
            self.sort = Sort::HealingSpell(words.amount()?);
        } else if let Some(school) = words.take(School::from_label) {
            once(&mut self.school, school, "schools")?;
        } else if let Some(class) = read_class(words) {
            // Before the tribes, as "Demon Hunter" starts with one.
            once(&mut self.class, class, "classes")?;
        } else if words.eat(EVERY_RACE) {
            self.set_races(Race::ALL.iter().copied());
        } else if let Some(race) = words.take(Race::from_label) {
            if self.races().any(|known| known == race) {
                return Err(format!("has the tribe {race} twice"));
            }
            self.other_races.extend(self.race.is_some().then_some(race));
            self.race.get_or_insert(race);
        } else if !words.eat("minion") {
            let has = !(words.eat("no") || words.eat("not"));
            match traits().find(|known| words.eat(known.label())) {
                Some(known) if self.traits.insert(known, has) != Some(!has) => {}
                Some(known) => return Err(format!("both has and lacks {known}")),
                None if has => return Ok(false),
                None => return Err(words.lacks("a keyword")),
            }
        }
        Ok(true)
    }

    /// Checks that it can be made, and put in this zone.
    pub(super) fn check_given(&self, zone: Zone) -> Parsed<()> {
        let is_unseen = matches!(zone, Zone::Hand | Zone::Deck);
        let bare = Self::from(self.sort.clone());
        let printed = Self { cost: self.cost, class: self.class, ..bare.clone() };
        let spell = Self { school: self.school, ..printed.clone() };
        let allowed = match (&self.sort, zone) {
            (Sort::This | Sort::Named(_), _) => bare,
            (Sort::Any | Sort::Weapon, Zone::Weapon) | (Sort::Weapon, Zone::Hand | Zone::Deck) => {
                Self { stats: self.stats, ..printed }
            }
            (Sort::Any | Sort::Secret, Zone::Secrets) => spell,
            (Sort::Any, _) => {
                let max_health = self.max_health.filter(|_| !is_unseen);
                Self { max_health, school: None, ..self.clone() }
            }
            _ if is_unseen => spell,
            _ => return Err(format!("does not belong in {zone}")),
        };
        self.within(&allowed)
    }

    /// Checks that all it says can be seen in this zone.
    pub(super) fn check_expected(&self, zone: Zone) -> Parsed<()> {
        let sort = match (&self.sort, zone) {
            (_, Zone::Deck) => Sort::Any,
            (Sort::This | Sort::Named(_), _)
            | (Sort::Weapon, Zone::Weapon)
            | (Sort::Secret, Zone::Secrets) => self.sort.clone(),
            _ => Sort::Any,
        };
        self.within(&match zone {
            Zone::Minions => Self {
                sort,
                cost: None,
                spell_damage: None,
                class: None,
                school: None,
                ..self.clone()
            },
            Zone::Weapon => Self { stats: self.stats, ..sort.into() },
            Zone::Hand => Self { cost: self.cost, ..sort.into() },
            Zone::Secrets | Zone::Deck => sort.into(),
        })
    }

    fn within(&self, allowed: &Self) -> Parsed<()> {
        if self == allowed { Ok(()) } else { Err(format!("can only be \"{allowed}\" here")) }
    }
}

fn read_class(words: &mut Words) -> Option<Class> {
    let spaced = Class::ALL.iter().copied().find(|class| words.eat(class.label()));
    spaced.or_else(|| words.take(Class::from_label))
}

fn once<T>(slot: &mut Option<T>, value: T, what: &str) -> Parsed<()> {
    slot.replace(value).map_or(Ok(()), |_| Err(format!("has two {what}")))
}

impl Sort {
    fn read(words: &mut Words) -> Parsed<Option<Self>> {
        let name = words.take(|word| word.strip_prefix('[')?.strip_suffix(']')).map(str::trim);
        Ok(Some(match name {
            Some(name) if name.chars().count() > MAX_NAME_CHARS || name.is_empty() => {
                return Err(format!("needs a name of 1 to {MAX_NAME_CHARS} characters"));
            }
            Some(name) if name.contains(char::is_control) => {
                return Err("has a control character in a name".to_owned());
            }
            Some(name) => Self::Named(name.to_owned()),
            None if words.eat("this card") || words.eat("this") => Self::This,
            None if words.eat("any") => Self::Any,
            None if words.eat("weapon") => Self::Weapon,
            None if words.eat("secret") => Self::Secret,
            None if !words.sees("spell damage") && words.eat("spell") => Self::Spell,
            None => return Ok(None),
        }))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sort = match &self.sort {
            Sort::Any => (*self == Self::default()).then(|| "any".to_owned()),
            Sort::This => Some("this".to_owned()),
            Sort::Named(name) => Some(format!("[{name}]")),
            Sort::Weapon => Some("weapon".to_owned()),
            Sort::Secret => Some("secret".to_owned()),
            Sort::Spell | Sort::DamageSpell(_) | Sort::HealingSpell(_) => Some("spell".to_owned()),
        };
        let effect = match self.sort {
            Sort::DamageSpell(amount) => Some(format!("deal {amount}")),
            Sort::HealingSpell(amount) => Some(format!("restore {amount}")),
            _ => None,
        };
        let races = match self.races().count() {
            0 => None,
            count if count == Race::ALL.len() => Some(EVERY_RACE.to_owned()),
            _ => Some(joined(self.races(), " ")),
        };
        let head = [
            sort,
            self.school.map(|school| school.to_string()),
            effect,
            self.stats.map(|(attack, health)| format!("{attack}/{health}")),
            self.max_health.map(|most| format!("of {most}")),
            // The other way round, a Hunter's Demon would be a Demon Hunter.
            self.class.map(|class| class.to_string()),
            races,
            self.spell_damage.map(|amount| format!("Spell Damage +{amount}")),
            self.cost.map(|cost| format!("cost {cost}")),
        ];
        let traits = self
            .traits
            .iter()
            .map(|(name, has)| format!("{}{name}", if *has { "" } else { "no " }));
        f.write_str(&joined(head.into_iter().flatten().chain(traits), " "))
    }
}
