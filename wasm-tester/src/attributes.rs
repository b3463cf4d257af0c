//! The first check: what is printed on the card. Collectibility is not, so it is never judged.

use card::{Card, Class, Kind};
use python_host::{CardKind, Facts};
use report::Failure;
use rules::Design;

use crate::failure::Mismatch;
use crate::subject::Subject;

/// For programs in Hearthbreaker's API, with constants as they spell them.
pub struct Attributes {
    name: String,
    kind: String,
    cost: i64,
    attack: Option<i64>,
    health: Option<i64>,
    durability: Option<i64>,
    class: String,
    tribe: String,
    /// `None` accepts any.
    rarity: Option<String>,
}

impl Attributes {
    pub fn of_program(facts: &Facts) -> Self {
        Self {
            name: facts.name.clone(),
            kind: format!("{:?}Card", facts.kind),
            cost: facts.cost,
            attack: facts.attack,
            health: facts.health,
            durability: facts.durability,
            class: facts.class.to_owned(),
            tribe: facts.tribe.to_owned(),
            rarity: Some(facts.rarity.to_owned()),
        }
    }

    /// What the description asks of a program with these facts.
    pub fn of_card(card: &Card, facts: &Facts) -> Self {
        let class = match card.class {
            // These two belong to no hero that a player can pick, so a card cannot state them.
            Class::Neutral if matches!(facts.class, "DREAM" | "LORD_JARAXXUS") => facts.class,
            Class::Neutral => "ALL",
            class => class.label(),
        };
        // Only the text says which spells are Secrets.
        let is_secret = card.kind == Kind::Spell && facts.kind == CardKind::Secret;
        let kind =
            if is_secret { format!("{:?}", CardKind::Secret) } else { card.kind.to_string() };
        Self {
            name: card.name.clone(),
            kind: format!("{kind}Card"),
            cost: card.cost.into(),
            attack: card.attack.map(i64::from),
            health: card.health.map(i64::from),
            durability: card.durability.map(i64::from),
            class: class.to_uppercase(),
            tribe: card.race.map_or("NONE", |race| race.label()).to_uppercase(),
            rarity: card.rarity.map(|rarity| rarity.label().to_uppercase()),
        }
    }

    pub fn check(&self, tested: &Subject) -> Result<(), Box<Failure>> {
        let actual = Self::of_program(&tested.facts);
        for ((what, part, actual), (_, _, expected)) in actual.rows().into_iter().zip(self.rows()) {
            let Some(expected) = expected else { continue };
            let actual = actual.unwrap_or_else(|| "missing".to_owned());
            Mismatch::unless_equal(format_args!("{what} is"), actual, expected)
                .map_err(|mismatch| mismatch.blame(&tested.outline, part))?;
        }
        Ok(())
    }

    /// Each attribute's name, the parts of a program that state it, and its value.
    fn rows(&self) -> [(&'static str, &'static [&'static str], Option<String>); 9] {
        let shown = |number: Option<i64>| number.map(|number| number.to_string());
        [
            ("type", &["class"], Some(self.kind.clone())),
            ("name", &["name"], Some(format!("{:?}", self.name))),
            ("cost", &["mana"], shown(Some(self.cost))),
            ("class", &["character_class"], Some(self.class.clone())),
            ("rarity", &["rarity"], self.rarity.clone()),
            ("tribe", &["minion_type", "__init__()"], Some(self.tribe.clone())),
            ("attack", &["Minion()", "Weapon()"], shown(self.attack)),
            ("health", &["Minion()"], shown(self.health)),
            ("durability", &["Weapon()"], shown(self.durability)),
        ]
    }
}

/// For a test with a program of the card language on either side.
pub struct Face {
    design: Design,
    /// `None` accepts either.
    is_secret: Option<bool>,
    /// Hearthbreaker's API has no schools, and demands a rarity of a card that shows none.
    is_from_api: bool,
}

impl Face {
    pub fn of_card(card: &Card) -> Self {
        Self { design: card.design(Vec::new()), is_secret: None, is_from_api: false }
    }

    pub fn of_program(facts: &Facts) -> Self {
        let is_secret = Some(facts.kind == CardKind::Secret);
        Self { design: facts.printed(), is_secret, is_from_api: facts.design.is_none() }
    }

    pub fn check(&self, tested: &Subject) -> Result<(), Box<Failure>> {
        let own = Self::of_program(&tested.facts);
        let (actual, expected) = (&own.design, &self.design);
        let same = |what: &str, part: &str, read: &dyn Fn(&Design) -> String| {
            Mismatch::unless_equal(format_args!("{what} is"), read(actual), read(expected))
                .map_err(|mismatch| mismatch.blame(&tested.outline, &[part, "class"]))
        };
        same("type", "class", &|design| design.card_type.to_string())?;
        if let Some(is_secret) = self.is_secret {
            Mismatch::unless_equal("secret is", own.is_secret == Some(true), is_secret)
                .map_err(|mismatch| mismatch.blame(&tested.outline, &["_reveal", "use"]))?;
        }
        same("name", "name", &|design| format!("{:?}", design.name))?;
        same("cost", "cost", &|design| design.cost.to_string())?;
        same("class", "classes", &|design| listed(&design.classes))?;
        if expected.rarity.is_some() && (actual.rarity.is_some() || !self.is_from_api) {
            same("rarity", "rarity", &|design| listed(design.rarity.as_slice()))?;
        }
        same("tribe", "tribes", &|design| listed(&design.tribes))?;
        if !own.is_from_api && !self.is_from_api {
            same("school", "school", &|design| listed(design.school.as_slice()))?;
        }
        expected.card_type.stats().iter().try_for_each(|&stat| {
            same(stat, stat, &|design| match stat {
                "attack" => design.attack.to_string(),
                "armor" => design.armor.to_string(),
                _ => design.health.to_string(),
            })
        })
    }
}

/// In an order that the program's does not affect.
fn listed<T: ToString>(labels: &[T]) -> String {
    let mut labels: Vec<String> = labels.iter().map(T::to_string).collect();
    labels.sort();
    if labels.is_empty() { "none".to_owned() } else { labels.join(" and ") }
}
