//! Puts the parts that a meaning's rules contribute into the card's class.

use card::{Card, Class, Kind};

use crate::derive::Node;
use crate::render;

/// A part, the keyword that it is passed by, and the brackets that hold several.
/// A `?` says that one alone needs none.
const CARD_ARGUMENTS: [(&str, &str, &str); 8] = [
    ("target_func", "target_func", ""),
    ("filter_func", "filter_func", ""),
    ("battlecry", "battlecry", "()?"),
    ("choices", "choices", "[]"),
    ("combo", "combo", ""),
    ("overload", "overload", ""),
    ("card_effects", "effects", "[]"),
    ("card_buffs", "buffs", "[]"),
];
const BODY_ARGUMENTS: [(&str, &str, &str); 12] = [
    ("deathrattle", "deathrattle", "[]?"),
    ("taunt", "taunt", ""),
    ("charge", "charge", ""),
    ("spell_damage", "spell_damage", ""),
    ("divine_shield", "divine_shield", ""),
    ("stealth", "stealth", ""),
    ("windfury", "windfury", ""),
    ("spell_targetable", "spell_targetable", ""),
    ("effects", "effects", "[]"),
    ("auras", "auras", "[]"),
    ("buffs", "buffs", "[]"),
    ("enrage", "enrage", "[]"),
];

struct Parts(Vec<(&'static str, String)>);

impl Parts {
    fn joined(&self, name: &str, separator: &str) -> String {
        let named = self.0.iter().filter(|part| part.0 == name);
        named.map(|part| part.1.as_str()).collect::<Vec<_>>().join(separator)
    }

    fn arguments(&self, table: &[(&str, &str, &str)]) -> String {
        let argument = |&(part, keyword, brackets): &(&str, &str, &str)| {
            let value = self.joined(part, ", ");
            if value.is_empty() {
                value
            } else if brackets.is_empty() || (brackets.ends_with('?') && !has_several(&value)) {
                format!(", {keyword}={value}")
            } else {
                format!(", {keyword}={}{value}{}", &brackets[..1], &brackets[1..2])
            }
        };
        table.iter().map(argument).collect()
    }
}

pub(crate) fn write(card: &Card, meaning: &Node) -> String {
    let parts = Parts(render::parts(meaning));
    let class = if card.class == Class::Neutral { "All" } else { card.class.label() };
    let rarity = card.rarity.map_or("Common", |rarity| rarity.label());
    let race = card.race.map(|race| format!(", minion_type=MINION_TYPE.{}", upper(race.label())));
    let init = format!(
        "def __init__(self):\n    super().__init__(\"{}\", {}, CHARACTER_CLASS.{}, CARD_RARITY.{}{}{})",
        card.name,
        card.cost,
        upper(class),
        upper(rarity),
        race.unwrap_or_default(),
        parts.arguments(&CARD_ARGUMENTS),
    );
    let methods = [init, creator(card, &parts), parts.joined("methods", "\n"), can_use(&parts)];
    tidy(&format!(
        "{}\nclass {}({}):\n{}",
        parts.joined("classes", "\n"),
        card.name.replace(' ', ""),
        render::code(meaning, "base"),
        indented(&methods.join("\n")),
    ))
}

fn creator(card: &Card, parts: &Parts) -> String {
    let (Some(attack), Some(health)) = (card.attack, card.health.or(card.durability)) else {
        return String::new();
    };
    let name = if card.kind == Kind::Weapon { "weapon" } else { "minion" };
    let made = format!("{}({attack}, {health}{})", card.kind, parts.arguments(&BODY_ARGUMENTS));
    let body = match parts.joined("hooks", "\n") {
        hooks if hooks.is_empty() => format!("return {made}"),
        hooks => format!("{name} = {made}\n{hooks}\nreturn {name}"),
    };
    format!("def create_{name}(self, player):\n{}", indented(&body))
}

fn can_use(parts: &Parts) -> String {
    match parts.joined("needs", " and ") {
        needs if needs.is_empty() => needs,
        needs => format!(
            "def can_use(self, player, game):\n    return super().can_use(player, game) and {needs}"
        ),
    }
}

fn upper(label: &str) -> String {
    label.to_uppercase()
}

fn indented(code: &str) -> String {
    code.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

/// Whether there is a comma outside all brackets.
fn has_several(code: &str) -> bool {
    let mut depth = 0;
    code.chars().any(|c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        c == ',' && depth == 0
    })
}

/// Evens out the commas and blank lines that empty facets leave.
fn tidy(code: &str) -> String {
    let mut out = String::new();
    for line in code.lines().filter(|line| !line.trim().is_empty()) {
        if line.starts_with("class ") && !out.is_empty() {
            out.push_str("\n\n");
        } else if line.starts_with("    def ") && !line.contains("__init__") {
            out.push('\n');
        }
        let items: Vec<&str> = line.split(',').enumerate().map(trim_later).collect();
        let items: Vec<&str> = items.into_iter().filter(|item| !item.is_empty()).collect();
        out.push_str(
            &items
                .join(", ")
                .replace(", )", ")")
                .replace(" )", ")")
                .replace("( ", "(")
                .replace("(, ", "("),
        );
        out.push('\n');
    }
    out
}

fn trim_later((place, item): (usize, &str)) -> &str {
    if place == 0 { item.trim_end() } else { item.trim() }
}
