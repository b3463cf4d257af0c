//! One card's headings and values, from any format, and the card that they make.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use super::heading::{Heading, Rank, Slot, squeezed};
use super::{CARD_VERSION, Cause, Draft, Row, mechanics};
use crate::fields::{excerpt, list, present_value};
use crate::{Card, FieldError, Fields, Kind, Problem, example};

#[derive(Default)]
pub struct Record {
    values: BTreeMap<Slot, Given>,
    examples: Value,
    extra: Map<String, Value>,
    /// The first value that could not be taken in.
    error: Option<FieldError>,
}

struct Given {
    rank: Rank,
    text: String,
    /// Another heading of the same rank says otherwise.
    disputed: bool,
}

impl Record {
    pub fn add(&mut self, key: &str, value: Value) {
        let Some(heading) = Heading::read(key) else { return self.add_extra(key, value) };
        if let Err(problem) = self.fill(heading, value) {
            self.error.get_or_insert(FieldError { field: heading.slot.field(), problem });
        }
    }

    /// Keeps a value that is no part of the card, whatever its key.
    pub fn add_extra(&mut self, key: &str, value: Value) {
        self.extra.insert(key.trim().to_lowercase(), value);
    }

    /// Names the card, unless it names itself.
    pub fn suggest_name(&mut self, name: String) {
        let given = Given { rank: Rank::Loose, text: name, disputed: false };
        self.values.entry(Slot::Name).or_insert(given);
    }

    /// A [`Row::label`]: the place, and the name if there is one.
    pub fn label(&self, place: String) -> String {
        match self.text(Slot::Name).trim() {
            "" => place,
            name => format!("{place}, {:?}", excerpt(name)),
        }
    }

    pub fn into_row(self, line: usize) -> Row {
        let is_unfinished = self.extra.get("unfinished") == Some(&Value::Bool(true));
        let (card, unfinished) = match self.fields(is_unfinished) {
            Err(cause) => (Err(cause), None),
            Ok(fields) => {
                let examples = example::read_all(&self.examples);
                let card = mechanics::validate(&fields, self.text(Slot::Mechanics))
                    .map_err(Cause::from)
                    .and_then(|card| Ok(Card { examples: examples.clone()?, ..card }));
                let examples = examples.ok().filter(|_| is_unfinished);
                (card, examples.map(|examples| Draft { fields, examples }))
            }
        };
        Row { unfinished, extra: self.extra, ..Row::new(line, card) }
    }

    fn fill(&mut self, Heading { slot, rank }: Heading, value: Value) -> Result<(), Problem> {
        if slot == Slot::Examples {
            if !value.is_null() && !self.examples.is_null() && self.examples != value {
                return Err(Problem::Repeated);
            } else if !value.is_null() {
                self.examples = value;
            }
            return Ok(());
        }
        let is_list = matches!(slot, Slot::Classes | Slot::Races | Slot::Mechanics);
        let text = match value {
            Value::Array(items) if is_list || matches!(slot, Slot::Class | Slot::Race) => {
                items.into_iter().map(item).collect::<Result<Vec<_>, _>>()?.join("/")
            }
            value => match scalar(value) {
                Err(_) if rank == Rank::Loose => return Ok(()),
                text => text?,
            },
        };
        match self.values.get_mut(&slot) {
            // An empty `text` still shows that `description` is something else.
            _ if text.is_empty() && rank != Rank::Usual => {}
            Some(given) if is_list => given.text.extend(["/", &text]),
            Some(given) if given.rank > rank => {}
            Some(given) if given.rank == rank && !given.text.is_empty() => {
                given.disputed |=
                    !text.is_empty() && !given.text.trim().eq_ignore_ascii_case(text.trim());
            }
            _ => drop(self.values.insert(slot, Given { rank, text, disputed: false })),
        }
        Ok(())
    }

    fn text(&self, slot: Slot) -> &str {
        self.values.get(&slot).map_or("", |given| &given.text)
    }

    fn fields(&self, is_unfinished: bool) -> Result<Fields, Cause> {
        // A newer version may have other fields, so it is told first.
        let version = self.extra.get("version").and_then(Value::as_u64);
        if let Some(version) = version.filter(|&version| version > CARD_VERSION) {
            return Err(Cause::NewerVersion(version));
        }
        let disputed = self.values.iter().find(|(_, given)| given.disputed);
        let repeated = disputed
            .map(|(slot, _)| FieldError { field: slot.field(), problem: Problem::Repeated });
        if let Some(error) = self.error.clone().or(repeated) {
            return Err(error.into());
        }
        let text = |slot| self.text(slot).to_owned();
        let mut fields = Fields {
            name: text(Slot::Name),
            kind: text(Slot::Kind),
            cost: text(Slot::Cost),
            attack: text(Slot::Attack),
            health: text(Slot::Health),
            durability: text(Slot::Durability),
            class: text(Slot::Class),
            race: text(Slot::Race),
            rarity: text(Slot::Rarity),
            text: text(Slot::Text),
            school: text(Slot::School),
            armor: text(Slot::Armor),
        };
        if !is_unfinished {
            self.tidy(&mut fields);
        }
        Ok(fields)
    }

    /// Puts what other tools write into the words and places that [`Fields::validate`] knows.
    fn tidy(&self, fields: &mut Fields) {
        fields.name = fields.name.nfc().collect();
        // Spreadsheets and word processors have line breaks of their own.
        fields.text = fields.text.replace("\r\n", "\n").replace('\u{b}', "\n").nfc().collect();
        if squeezed(&fields.kind) == "secret" {
            fields.text = mechanics::as_secret(&fields.text);
        }
        let labels = |slot, more: &str| {
            let all = list(self.text(slot)).chain(list(more));
            all.map(|label| usual_label(slot, label)).collect::<Vec<_>>().join("/")
        };
        fields.kind = usual_label(Slot::Kind, &fields.kind).to_owned();
        fields.rarity = usual_label(Slot::Rarity, &fields.rarity).to_owned();
        fields.school = usual_label(Slot::School, &fields.school).to_owned();
        fields.class = labels(Slot::Class, self.text(Slot::Classes));
        fields.race = labels(Slot::Race, self.text(Slot::Races));

        let Fields { cost, attack, health, durability, armor, .. } = fields;
        for field in [cost, attack, health, durability, armor] {
            *field = usual_number(field);
        }

        let or_else = |field: &mut String, other: &str| {
            if present_value(field).is_none() {
                other.clone_into(field);
            }
        };
        if let Some((attack, health)) = self.text(Slot::Stats).split_once('/') {
            or_else(&mut fields.attack, attack);
            or_else(&mut fields.health, health);
        }
        // HearthstoneJSON gives durability as `health`, perhaps beside a `durability` of 0.
        if present_value(&fields.health).is_some() && fields.durability.trim() == "0" {
            fields.durability.clear();
        }
        or_else(&mut fields.durability, &fields.health);
    }
}

/// Whether a value names a type of card.
pub fn is_kind(text: &str) -> bool {
    Kind::from_label(usual_label(Slot::Kind, text)).is_some()
}

fn usual_label(slot: Slot, text: &str) -> &str {
    match (slot, squeezed(text).as_str()) {
        (Slot::Kind, "secret" | "ability") => "Spell",
        (Slot::Kind, "creature") => "Minion",
        // Dream cards belong to no hero, and their programs give them no class.
        (Slot::Class, "all" | "any" | "dream" | "whizbang") => "Neutral",
        (Slot::Class, "dh") => "Demon Hunter",
        (Slot::Class, "dk") => "Death Knight",
        (Slot::Race, "mechanical") => "Mech",
        (Slot::Race, "general" | "blank") => "",
        // These belong to other modes of the game, and no card's text asks for them.
        (Slot::School, "physicalcombat" | "tavern" | "spellcraft" | "upgrade") => "",
        (Slot::School, "lessertrinket" | "greatertrinket" | "general") => "",
        (Slot::Rarity, "basic") => "Free",
        (Slot::Class | Slot::Race | Slot::Rarity, "invalid") => "",
        _ => text.trim(),
    }
}

/// A sheet may show 10 as `1.0E+01`, and some keyboards type it as `１０`.
fn usual_number(text: &str) -> String {
    let text: String = text.nfkc().collect();
    match text.trim().parse::<f64>() {
        Ok(number) if text.contains("E+") => number.to_string(),
        _ => text,
    }
}

/// One of a list. Some card databases write `{"name": "Taunt"}`.
fn item(value: Value) -> Result<String, Problem> {
    scalar(value.get("name").cloned().unwrap_or(value))
}

fn scalar(value: Value) -> Result<String, Problem> {
    match value {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string()),
        Value::Bool(_) => Err(Problem::WrongShape("true or false")),
        Value::Array(_) => Err(Problem::WrongShape("an array")),
        Value::Object(_) => Err(Problem::WrongShape("an object")),
    }
}
