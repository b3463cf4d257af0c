//! One line of a file of recorded games.

use python_host::{
    Address, HandCard, Keyword, MinionState, Move, Setup, SideState, State, WeaponState,
};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

type Parsed<T> = serde_json::Result<T>;

/// One game, or a program with its games.
pub struct Recording {
    /// What messages call it.
    pub name: Option<String>,
    pub(super) subject: Subject,
    pub(super) games: Vec<Game>,
}

pub(super) enum Subject {
    None,
    /// A program of the library, by its class name.
    Named(String),
    /// With the exception that loading it raised, if it did.
    Source(String, Option<String>),
}

pub(super) struct Game {
    pub number: usize,
    pub setup: Setup,
    /// A step is `Err` if it holds a value that no game of ours can, such as half a point of health.
    pub steps: Vec<Result<(RecordedMove, State), String>>,
    /// The type of the exception that cut the game short, and the step that raised it.
    pub cut: Option<(String, Option<RecordedMove>)>,
}

#[derive(Deserialize)]
pub(super) struct RecordedMove {
    #[serde(flatten)]
    pub action: Move,
    /// Each is the lowest value, the highest, and the outcome.
    #[serde(default)]
    pub rolls: Vec<(i64, i64, i64)>,
    #[serde(default)]
    pub decisions: Vec<Decision>,
}

/// Each has its kind, what was chosen, and what was on offer.
#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged, expecting = "a decision is a target, a position or an option")]
pub(super) enum Decision {
    Target(String, Address, Vec<Address>),
    Option(String, usize, Vec<usize>),
    Position(String, usize),
}

#[derive(Deserialize)]
struct RawGame {
    number: Option<usize>,
    heroes: [String; 2],
    decks: [Vec<String>; 2],
    steps: Vec<Map<String, Value>>,
    error: Option<RawError>,
}

#[derive(Deserialize)]
struct RawError {
    r#type: String,
    during: Value,
}

impl Recording {
    pub fn parse(line: &str) -> Parsed<Self> {
        let mut row: Map<String, Value> = serde_json::from_str(line)?;
        let Some(games) = row.remove("games") else {
            let name: Option<String> = read(&row.remove("program").unwrap_or_default())?;
            let subject = name.clone().map_or(Subject::None, Subject::Named);
            let game = Game::new(serde_json::from_value(row.into())?, 0)?;
            return Ok(Self { name, subject, games: vec![game] });
        };
        let source = row.get("source").ok_or_else(|| serde_json::Error::missing_field("source"))?;
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let refusal = row.get("verdict").filter(|verdict| verdict["step"] == "load");
        let games = serde_json::from_value::<Vec<RawGame>>(games)?.into_iter().zip(0..);
        Ok(Self {
            name: row.get("id").map(text),
            subject: Subject::Source(read(source)?, refusal.map(|verdict| text(&verdict["type"]))),
            games: games.map(|(game, index)| Game::new(game, index)).collect::<Parsed<_>>()?,
        })
    }
}

impl Game {
    fn new(raw: RawGame, index: usize) -> Parsed<Self> {
        let (mut state, mut steps) = (State::default(), Vec::new());
        for mut fields in raw.steps {
            let Some(Value::Object(changes)) = fields.remove("state") else {
                return Err(serde_json::Error::missing_field("state"));
            };
            let fields = Value::from(fields);
            let step = match RecordedMove::deserialize(&fields) {
                Err(error) if !has_foreign_number(&fields) => return Err(error),
                step => step.map_err(|_| format!("the simulator cannot take the step {fields}")),
            };
            steps.push(step.and_then(|step| {
                for (key, value) in &changes {
                    change(&mut state, key, value)
                        .map_err(|_| format!("the simulator cannot make {key} {value}"))?;
                }
                Ok((step, state.clone()))
            }));
        }
        Ok(Self {
            number: raw.number.unwrap_or(index),
            setup: Setup { heroes: raw.heroes, decks: raw.decks },
            steps,
            cut: raw.error.map(|error| (error.r#type, read(&error.during).ok())),
        })
    }
}

fn has_foreign_number(value: &Value) -> bool {
    match value {
        Value::Number(number) => !number.is_i64(),
        Value::Array(items) => items.iter().any(has_foreign_number),
        Value::Object(fields) => fields.values().any(has_foreign_number),
        _ => false,
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Parsed<T> {
    T::deserialize(value)
}

/// To Python, `True` is 1 and `2.0` is 2.
fn number(value: &Value) -> Parsed<i64> {
    let whole = value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    whole.or(value.as_bool().map(i64::from)).map_or_else(|| read(value), Ok)
}

/// A recording writes 0 for an empty list.
fn list<T>(value: &Value, item: impl Fn(&Value) -> Parsed<T>) -> Parsed<Vec<T>> {
    match value.as_array() {
        Some(items) => items.iter().map(item).collect(),
        None => number(value).map(|_| Vec::new()),
    }
}

/// A step records only the keys that it changed.
fn change(state: &mut State, key: &str, value: &Value) -> Parsed<()> {
    match key.split_once('.').unwrap_or(("", key)) {
        ("", "turn") => state.turn = read(value)?,
        ("", "over") => state.over = number(value)? != 0,
        ("0", field) => change_side(&mut state.sides[0], field, value)?,
        ("1", field) => change_side(&mut state.sides[1], field, value)?,
        _ => return Err(serde_json::Error::unknown_field(key, &[])),
    }
    Ok(())
}

fn change_side(side: &mut SideState, field: &str, value: &Value) -> Parsed<()> {
    match field {
        "health" => side.health = number(value)?,
        "max_health" => side.max_health = number(value)?,
        "armor" => side.armor = number(value)?,
        "attack" => side.attack = number(value)?,
        "frozen" => side.frozen = number(value)? != 0,
        "immune" => side.immune = number(value)? != 0,
        "can_attack" => side.can_attack = number(value)? != 0,
        "power" => side.power = read(value)?,
        "can_power" => side.can_power = number(value)? != 0,
        "mana" => side.mana = number(value)?,
        "max_mana" => side.max_mana = number(value)?,
        "overload" => side.overload = number(value)?,
        "locked" => side.locked = number(value)?,
        "spell_damage" => side.spell_damage = number(value)?,
        "deck" => side.deck = number(value)?,
        "fatigue" => side.fatigue = number(value)?,
        "secrets" => side.secrets = list(value, read)?,
        "weapon" => side.weapon = value.is_array().then(|| weapon(value)).transpose()?,
        "hand" => side.hand = list(value, hand_card)?,
        "minions" => side.minions = list(value, minion)?,
        _ => return Err(serde_json::Error::unknown_field(field, &[])),
    }
    Ok(())
}

fn weapon(row: &Value) -> Parsed<WeaponState> {
    Ok(WeaponState { name: read(&row[0])?, attack: number(&row[1])?, durability: number(&row[2])? })
}

fn hand_card(row: &Value) -> Parsed<HandCard> {
    Ok(HandCard {
        name: read(&row[0])?,
        cost: number(&row[1])?,
        playable: number(&row[2])? != 0,
        ..HandCard::default()
    })
}

fn minion(row: &Value) -> Parsed<MinionState> {
    let words = <&str>::deserialize(&row[4])?.split_whitespace();
    Ok(MinionState {
        name: read(&row[0])?,
        attack: number(&row[1])?,
        health: number(&row[2])?,
        max_health: number(&row[3])?,
        keywords: words.map(|word| read::<Keyword>(&word.into())).collect::<Parsed<_>>()?,
        tribe: row.get(5).map_or(Ok(0), number)?,
        ..MinionState::default()
    })
}
