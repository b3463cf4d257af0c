//! A whole program: what is printed on the card, and its abilities.

use std::fmt::Write;

use crate::print::{INDENT, lines, quoted};
use crate::{Action, CardType, Class, Core, Race, Rarity, School, Term};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    pub name: String,
    pub card_type: CardType,
    pub cost: i64,
    pub attack: i64,
    /// Or a weapon's or a Location's durability.
    pub health: i64,
    pub armor: i64,
    /// None for a Neutral card.
    pub classes: Vec<Class>,
    pub tribes: Vec<Race>,
    pub school: Option<School>,
    pub rarity: Option<Rarity>,
    pub abilities: Vec<Term>,
}

impl CardType {
    /// The class that a program of this type extends, such as `MinionType`.
    pub fn base(self) -> String {
        format!("{}Type", self.name())
    }

    /// The numbers that such a program states besides its cost.
    pub fn stats(self) -> &'static [&'static str] {
        match self {
            Self::Minion => &["attack", "health"],
            Self::Weapon => &["attack", "durability"],
            Self::Location => &["durability"],
            Self::Hero => &["armor"],
            Self::Spell | Self::HeroPower | Self::Enchantment => &[],
        }
    }
}

/// Whether a program is in the card language, and so not in Hearthbreaker's API: some class of it
/// extends one of the language's bases.
pub fn is_declaration(source: &str) -> bool {
    let bases = source.lines().filter_map(|line| {
        let (_, bases) = line.strip_prefix("class ")?.split_once('(')?;
        bases.split([')', ',']).next().map(str::trim)
    });
    bases.into_iter().any(|base| CardType::ALL.iter().any(|known| known.base() == base))
}

impl Design {
    /// A Neutral card that costs nothing and does nothing.
    pub fn new(name: &str, card_type: CardType) -> Self {
        Self {
            name: name.to_owned(),
            card_type,
            cost: 0,
            attack: 0,
            health: 0,
            armor: 0,
            classes: Vec::new(),
            tribes: Vec::new(),
            school: None,
            rarity: None,
            abilities: Vec::new(),
        }
    }

    /// Every term of its abilities.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.abilities.iter().flat_map(Term::descendants)
    }

    /// The words of the card that the program says it cannot play.
    pub fn unknown(&self) -> Vec<&str> {
        let unknown = self.terms().filter(|t| t.core() == Some(Core::Action(Action::Unknown)));
        unknown.filter_map(|term| term.get("words")?.text()).collect()
    }

    /// The program up to its abilities, as a class of the name `class`.
    pub fn header(&self, class: &str) -> String {
        let stats = self.card_type.stats();
        let value = |stat: &&str| match *stat {
            "attack" => format!(", {}", self.attack),
            "armor" => format!(", {}", self.armor),
            _ => format!(", {}", self.health),
        };
        let mut out = format!(
            "class {class}({}):\n    {} = {}, {}{}\n",
            self.card_type.base(),
            [&["name", "cost"], stats].concat().join(", "),
            quoted(&self.name),
            self.cost,
            stats.iter().map(value).collect::<String>(),
        );
        let list =
            |names: Vec<&str>| (!names.is_empty()).then(|| format!("[{}]", names.join(", ")));
        let tribes = match self.tribes.len() == Race::ALL.len() {
            true => Some("all_tribes".to_owned()),
            false => list(self.tribes.iter().map(|tribe| tribe.name()).collect()),
        };
        let labels = [
            ("classes", list(self.classes.iter().map(|class| class.name()).collect())),
            ("tribes", tribes),
            ("school", self.school.map(|school| school.name().to_owned())),
            ("rarity", self.rarity.map(|rarity| rarity.name().to_owned())),
        ];
        for (name, value) in labels.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            let _ = writeln!(out, "    {name} = {value}");
        }
        out
    }

    /// The whole program.
    pub fn source(&self, class: &str) -> String {
        let mut out = self.header(class);
        if self.abilities.is_empty() {
            return out + "    abilities = []\n";
        }
        out.push_str("    abilities = [\n");
        lines(&self.abilities, 2 * INDENT, &mut out);
        out + "    ]\n"
    }
}
