//! One card's headings and values, from any format, and the card that they make.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::heading::{Field, Heading, Rank};
use super::prose::{Odds, among, is_ours, is_sentence, odds, reads_as_rules};
use super::row::{Draft, Row};
use super::tidy::{is_other_type, tidy, whole_text};
use super::{Cause, mechanics};
use crate::limits::CARD_VERSION;
use crate::text::excerpt;
use crate::{Card, FieldError, Fields, Problem, example};

#[derive(Default)]
pub struct Record {
    values: BTreeMap<Field, Given>,
    collection_text: String,
    /// Whether there is a place for the text, even if it is empty.
    has_text_heading: bool,
    examples: Value,
    extra: Map<String, Value>,
    columns: Vec<(String, String)>,
    /// The first value that could not be taken in.
    error: Option<FieldError>,
    pub remarks: Vec<String>,
    /// Whether its maker has said what each column is, so that none is in doubt.
    pub is_mapped: bool,
}

struct Given {
    rank: Rank,
    text: String,
    /// Another heading of the same rank says otherwise.
    disputed: bool,
}

/// Whether the page saved the card that has these other keys.
pub fn is_saved(extra: &Map<String, Value>) -> bool {
    extra.get("version").is_some_and(Value::is_u64)
}

impl Record {
    /// A value with no heading is kept as one of its maker's own columns.
    pub fn add(&mut self, key: &str, heading: Option<Heading>, value: Value) {
        let Some(heading) = heading else {
            let own = scalar(&value).ok().filter(|_| !is_ours(key));
            self.columns.extend(own.map(|text| (key.to_owned(), text)));
            return self.add_extra(key, value);
        };
        self.has_text_heading |= heading.field == Field::Text;
        if let Err(problem) = self.fill(heading, value) {
            self.refuse(heading.field, problem);
        }
    }

    /// Keeps a value that is no part of the card, whatever its key.
    pub fn add_extra(&mut self, key: &str, value: Value) {
        if !value.is_null() {
            self.extra.insert(key.trim().to_lowercase(), value);
        }
    }

    pub fn refuse(&mut self, field: Field, problem: Problem) {
        self.error.get_or_insert(FieldError { field: field.key(), problem });
    }

    /// Names the card, unless it names itself.
    pub fn suggest_name(&mut self, name: String) {
        let given = Given { rank: Rank::Loose, text: name, disputed: false };
        self.values.entry(Field::Name).or_insert(given);
    }

    pub fn into_row(mut self, line: usize) -> Row {
        let is_unfinished = self.extra.get("unfinished") == Some(&Value::Bool(true));
        let saved = self.extra.get("columns").and_then(|v| serde_json::from_value(v.clone()).ok());
        if is_saved(&self.extra) || is_unfinished {
            self.columns = saved.unwrap_or_default();
            self.is_mapped = true;
        }
        let (card, unfinished) = match self.fields(is_unfinished) {
            Err(cause) => (Err(cause), None),
            Ok(fields) => {
                let examples = example::read_all(&self.examples);
                let card = mechanics::validate(&fields, self.text(Field::Mechanics))
                    .map_err(Cause::from)
                    .and_then(|card| Ok(Card { examples: examples.clone()?, ..card }));
                let examples = examples.ok().filter(|_| is_unfinished);
                (card, examples.map(|examples| Draft { fields, examples }))
            }
        };
        let name = excerpt(self.text(Field::Name).trim());
        let Self { extra, columns, mut remarks, is_mapped, .. } = self;
        // A reference is what `eval` compares with.
        let is_prose =
            |(key, text): &&(String, String)| is_sentence(text) && !among("reference", key);
        let unread = columns.iter().filter(|_| !is_mapped && card.is_ok()).filter(is_prose);
        remarks
            .extend(unread.map(|(key, _)| format!("{:?} is not read as card text", excerpt(key))));
        Row { unfinished, extra, columns, name, remarks, ..Row::new(line, card) }
    }

    fn fill(&mut self, Heading { field, rank }: Heading, value: Value) -> Result<(), Problem> {
        if field == Field::Examples {
            if !value.is_null() && !self.examples.is_null() && self.examples != value {
                return Err(Problem::Repeated);
            } else if !value.is_null() {
                self.examples = value;
            }
            return Ok(());
        }
        let text = match &value {
            Value::Array(items)
                if field.is_list() || matches!(field, Field::Class | Field::Race) =>
            {
                items.iter().map(item).collect::<Result<Vec<_>, _>>()?.join("/")
            }
            // Abilities may be listed.
            Value::Array(items) if field == Field::Text && items.iter().all(Value::is_string) => {
                items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
            }
            value => match scalar(value) {
                Err(_) if rank == Rank::Loose && field != Field::Text => return Ok(()),
                text => text?,
            },
        };
        let is_same = |given: &Given| given.text.trim().eq_ignore_ascii_case(text.trim());
        match self.values.get_mut(&field) {
            _ if text.trim().is_empty() && field != Field::Name => {}
            _ if rank == Rank::Preferred => self.collection_text = text,
            Some(given) if is_same(given) => {}
            Some(given) if field.is_list() => given.text.extend(["/", &text]),
            Some(given) if given.rank > rank => {}
            Some(given) if (field, rank) == (Field::Text, Rank::Loose) => {
                let is_ended = given.text.trim_end().ends_with(['.', '!', '"', ')', ':', ',']);
                given.text.extend([if is_ended { "\n" } else { ".\n" }, &text]);
            }
            Some(given) if given.rank == rank && !given.text.is_empty() => {
                given.disputed |= !text.is_empty();
            }
            _ => drop(self.values.insert(field, Given { rank, text, disputed: false })),
        }
        Ok(())
    }

    fn text(&self, field: Field) -> &str {
        self.values.get(&field).map_or("", |given| &given.text)
    }

    fn fields(&self, is_unfinished: bool) -> Result<Fields, Cause> {
        // A newer version may have other fields, so it is told first.
        let version = self.extra.get("version").and_then(Value::as_u64);
        if let Some(version) = version.filter(|&version| version > CARD_VERSION) {
            return Err(Cause::NewerVersion(version));
        } else if !self.is_playable() {
            return Err(Cause::NotPlayable);
        }
        let disputed = self.values.iter().find(|(_, given)| given.disputed);
        let repeated = disputed
            .map(|(field, _)| FieldError { field: field.key(), problem: Problem::Repeated });
        if let Some(error) = self.error.clone().or(repeated) {
            return Err(error.into());
        }
        let text = |field| self.text(field).to_owned();
        let mut fields = Fields {
            name: text(Field::Name),
            kind: text(Field::Kind),
            cost: text(Field::Cost),
            attack: text(Field::Attack),
            health: text(Field::Health),
            durability: text(Field::Durability),
            class: text(Field::Class),
            race: text(Field::Race),
            rarity: text(Field::Rarity),
            text: text(Field::Text),
            school: text(Field::School),
            armor: text(Field::Armor),
        };
        if is_unfinished {
            return Ok(fields);
        }
        if !self.collection_text.is_empty() {
            fields.text = whole_text(&fields.text, &self.collection_text);
        }
        // What the page saved always comes back.
        if !is_saved(&self.extra) {
            self.check_reading(&fields.text)?;
        }
        tidy(&mut fields, |field| self.text(field));
        Ok(fields)
    }

    /// In the game's own files, a card is listed among much else.
    fn is_playable(&self) -> bool {
        let (kind, set) = (self.text(Field::Kind), self.extra.get("set"));
        let is_minor = kind == "ENCHANTMENT" || set.is_some_and(|set| set == "HERO_SKINS");
        !(is_other_type(kind)
            || (self.extra.contains_key("dbfid") && (is_minor || kind.is_empty())))
    }

    /// Refuses a card that would be read as something other than its maker wrote.
    fn check_reading(&self, text: &str) -> Result<(), Cause> {
        let values = self.values.iter().map(|(field, given)| (field.key(), given.text.as_str()));
        let kept = self.columns.iter().flat_map(|(key, text)| [key.as_str(), text]);
        let kept = kept.chain(self.extra.values().filter_map(Value::as_str)).map(|t| ("it", t));
        let is_garbled = |(_, text): &(_, &str)| text.contains(char::REPLACEMENT_CHARACTER);
        if let Some((field, _)) = values.chain(kept).find(is_garbled) {
            return Err(FieldError { field, problem: Problem::Undecodable }.into());
        }
        let holds_text = |(key, cell): &&(String, String)| match odds(key) {
            Odds::Never => false,
            Odds::Seldom => !self.has_text_heading && reads_as_rules(cell),
            Odds::Maybe => reads_as_rules(cell) || (!self.has_text_heading && is_sentence(cell)),
        };
        let suspects = if text.is_empty() && !self.is_mapped { &self.columns[..] } else { &[] };
        suspects
            .iter()
            .find(holds_text)
            .map_or(Ok(()), |(key, _)| Err(Cause::UnreadText(excerpt(key))))
    }
}

/// One of a list. Some card databases write `{"name": "Taunt"}`.
fn item(value: &Value) -> Result<String, Problem> {
    scalar(value.get("name").unwrap_or(value))
}

fn scalar(value: &Value) -> Result<String, Problem> {
    match value {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        Value::Bool(_) => Err(Problem::WrongShape("true or false")),
        Value::Array(_) => Err(Problem::WrongShape("an array")),
        Value::Object(_) => Err(Problem::WrongShape("an object")),
    }
}
