//! Examples in a card's JSON. A misspelt key would silently check nothing, so each must be known.

use std::collections::{BTreeMap, BTreeSet};

use rules::letters;
use serde_json::{Map, Value, json};

use super::words::{Parsed, Words, joined};
use super::{
    Board, Example, ExampleError, MAX_EXAMPLES, MAX_MOVES, Move, Piece, Player, Printed, Side,
    Stat, VERSION, Zone,
};
use crate::fields::{number, words};
use crate::text::excerpt;
use crate::{Class, MAX_NAME_CHARS, MAX_NUMBER};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Given,
    Expect,
}

/// Reads a card's `examples` field.
pub fn read_all(value: &Value) -> Result<Vec<Example>, ExampleError> {
    let read = |(index, value): (usize, &Value)| {
        let example = match index {
            MAX_EXAMPLES.. => Err(format!("a card can carry at most {MAX_EXAMPLES} examples")),
            _ => Example::read(value),
        };
        example.map_err(|cause| ExampleError { number: index + 1, cause })
    };
    items(value).iter().enumerate().map(read).collect()
}

impl Example {
    fn read(value: &Value) -> Parsed<Self> {
        let members = members(value)?;
        // A newer version may have other keys, so it is told first.
        if let Some((_, version)) = members.iter().find(|(key, _)| letters(key) == "version") {
            let version = within("version", whole(version, 1, MAX_NUMBER))?;
            if version > VERSION {
                return Err(format!("it has version {version}, and the newest known is {VERSION}"));
            }
        }
        let mut example = Self::default();
        for (key, value) in members {
            match letters(key).as_str() {
                "version" => {}
                "name" => {
                    let name = words(within("name", text(value))?, MAX_NAME_CHARS, &[]);
                    example.name = name.map_err(|problem| format!("name {problem}"))?;
                }
                "random" => example.random = within("random", truth(value))?,
                "moves" => example.moves = moves(value)?,
                "given" => within("given", example.read_board(value, Part::Given))?,
                "expect" => within("expect", example.read_board(value, Part::Expect))?,
                _ => return Err(unknown(key, "given, moves, expect, name, random, version")),
            }
        }
        let is_silent = |&side| *example.expect.player(side) == Player::default();
        if Side::ALL.iter().all(is_silent) && example.cannot.is_none() {
            return Err("it expects nothing: add \"expect\"".to_owned());
        }
        if !example.uses_the_card() {
            return Err("it never uses the card: add a move such as \"play this\"".to_owned());
        }
        Ok(example)
    }

    fn read_board(&mut self, value: &Value, part: Part) -> Parsed<()> {
        let board = if part == Part::Given { &mut self.given } else { &mut self.expect };
        for (key, value) in members(value)? {
            match (Side::from_label(key), part) {
                (Some(Side::Friendly), _) => board.friendly = within(key, player(value, part))?,
                (Some(Side::Enemy), _) => board.enemy = within(key, player(value, part))?,
                (None, Part::Expect) if letters(key) == "cannot" => {
                    self.cannot = Some(within(key, refused_move(value))?);
                }
                (None, Part::Expect) if letters(key) == "printed" => {
                    board.printed = within(key, printed(value))?;
                }
                (None, Part::Expect) => {
                    return Err(unknown(key, "friendly, enemy, cannot, printed"));
                }
                (None, Part::Given) => return Err(unknown(key, "friendly, enemy")),
            }
        }
        Ok(())
    }
}

fn moves(value: &Value) -> Parsed<Vec<Move>> {
    if items(value).len() > MAX_MOVES {
        return Err(format!("it has more than {MAX_MOVES} moves"));
    }
    let read = |(index, value)| {
        let read = text(value).and_then(|text| Words::all(text, Move::read));
        within(&format!("move {}", index + 1), read)
    };
    items(value).iter().enumerate().map(read).collect()
}

fn printed(value: &Value) -> Parsed<BTreeMap<Printed, u32>> {
    let read = |(key, value)| {
        let known = Printed::from_label(key);
        let known = known.ok_or_else(|| unknown(key, &joined(Printed::ALL, ", ")))?;
        Ok((known, within(key, whole(value, 0, MAX_NUMBER))?))
    };
    members(value)?.into_iter().map(read).collect()
}

fn refused_move(value: &Value) -> Parsed<Move> {
    let refused = Words::all(text(value)?, Move::read)?;
    let wanted = "must be a play, attack, hero power, use, trade or forge";
    refused.is_players().then_some(refused).ok_or_else(|| wanted.to_owned())
}

fn player(value: &Value, part: Part) -> Parsed<Player> {
    let stats: &[Stat] = match part {
        Part::Given => &[Stat::Health, Stat::Armor, Stat::Mana, Stat::MaxMana, Stat::Corpses],
        Part::Expect => Stat::ALL,
    };
    let mut player = Player::default();
    for (key, value) in members(value)? {
        if let Some(zone) = Zone::from_label(key) {
            player.zones.insert(zone, within(key, pieces(value, zone, part))?);
        } else if let Some(stat) = Stat::from_label(key).filter(|stat| stats.contains(stat)) {
            let number = match (stat, part) {
                (Stat::Frozen, _) => truth(value).map(u32::from),
                (Stat::Health, Part::Given) => whole(value, 1, 30),
                (Stat::MaxMana, _) => whole(value, 0, 10),
                _ => whole(value, 0, MAX_NUMBER),
            };
            player.stats.insert(stat, within(key, number)?);
        } else if part == Part::Given && letters(key) == "class" {
            player.class = Some(within(key, class(value))?);
        } else {
            let class = if part == Part::Given { ", class" } else { "" };
            let known = format!("{}, {}{class}", joined(Zone::ALL, ", "), joined(stats, ", "));
            return Err(unknown(key, &known));
        }
    }
    Ok(player)
}

fn class(value: &Value) -> Parsed<Class> {
    let has_hero = |class: &Class| *class != Class::Neutral;
    Class::from_label(text(value)?).filter(has_hero).ok_or_else(|| {
        let classes = joined(Class::ALL.iter().copied().filter(has_hero), ", ");
        format!("must be one of {classes}, not {}", shown(value))
    })
}

/// A list of cards, one card, "none", or how many there are.
fn pieces(value: &Value, zone: Zone, part: Part) -> Parsed<Vec<Piece>> {
    let most = zone.capacity();
    if value.is_number() || value.as_str().is_some_and(|text| text.trim().parse::<f64>().is_ok()) {
        return Ok(vec![Piece::default(); whole(value, 0, most as u32)? as usize]);
    }
    if value.as_str().is_some_and(|text| letters(text) == "none") {
        return Ok(Vec::new());
    }
    if items(value).len() > most {
        return Err(format!("has {} cards, and holds at most {most}", items(value).len()));
    }
    let read = |words: &mut Words| {
        let piece = Piece::read(words)?;
        match part {
            Part::Given => piece.check_given(zone)?,
            Part::Expect => piece.check_expected(zone)?,
        }
        Ok(piece)
    };
    items(value).iter().map(|value| Words::all(text(value)?, read)).collect()
}

/// The members that are not null.
fn members(value: &Value) -> Parsed<Vec<(&str, &Value)>> {
    let object = value.as_object().ok_or_else(|| format!("{} is not an object", shown(value)))?;
    let mut seen = BTreeSet::new();
    let present = object.iter().filter(|(_, value)| !value.is_null());
    let distinct = present.map(|(key, value)| match seen.insert(letters(key)) {
        true => Ok((key.as_str(), value)),
        false => Err(format!("{:?} is given twice", excerpt(key))),
    });
    distinct.collect()
}

/// A list's items. Anything else is a list of one.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::String(text) if text.trim().is_empty() => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

fn text(value: &Value) -> Parsed<&str> {
    value.as_str().ok_or_else(|| format!("must be text, not {}", shown(value)))
}

fn truth(value: &Value) -> Parsed<bool> {
    let spelled = || value.as_str()?.trim().to_lowercase().parse().ok();
    let truth = value.as_bool().or_else(spelled);
    truth.ok_or_else(|| format!("must be true or false, not {}", shown(value)))
}

fn whole(value: &Value, least: u32, most: u32) -> Parsed<u32> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let whole = number(&text, least).ok().flatten().filter(|&number| number <= most);
    let bad = || format!("must be a whole number from {least} to {most}, not {}", shown(value));
    whole.ok_or_else(bad)
}

fn within<T>(part: &str, value: Parsed<T>) -> Parsed<T> {
    value.map_err(|cause| format!("{part}: {cause}"))
}

fn unknown(key: &str, known: &str) -> String {
    format!("the key {:?} is not one of {known}", excerpt(key))
}

fn shown(value: &Value) -> String {
    excerpt(&value.to_string())
}

impl TryFrom<Value> for Example {
    type Error = String;

    fn try_from(value: Value) -> Parsed<Self> {
        Self::read(&value)
    }
}

impl From<Example> for Value {
    fn from(example: Example) -> Self {
        let mut expect = board_json(&example.expect);
        expect.extend(example.cannot.map(|refused| ("cannot".into(), refused.to_string().into())));
        let mut version = 1;
        if !example.expect.printed.is_empty() {
            expect.insert("printed".into(), json!(example.expect.printed));
            version = VERSION;
        }
        let moves: Vec<String> = example.moves.iter().map(Move::to_string).collect();
        let given = board_json(&example.given);
        let mut value =
            json!({"version": version, "given": given, "moves": moves, "expect": expect});
        if let Some(name) = example.name {
            value["name"] = name.into();
        }
        if example.random {
            value["random"] = true.into();
        }
        value
    }
}

fn board_json(board: &Board) -> Map<String, Value> {
    let stated = Side::ALL.iter().filter(|&&side| *board.player(side) != Player::default());
    stated.map(|&side| (side.to_string(), player_json(board.player(side)))).collect()
}

fn player_json(player: &Player) -> Value {
    let class = player.class.map(|class| ("class", class.label().into()));
    let stats = player.stats.iter().map(|(&stat, &number)| match stat {
        Stat::Frozen => (stat.label(), Value::from(number > 0)),
        _ => (stat.label(), number.into()),
    });
    let zones = player.zones.iter().map(|(zone, pieces)| {
        let is_count = !pieces.is_empty() && pieces.iter().all(|piece| *piece == Piece::default());
        let list = || pieces.iter().map(Piece::to_string).collect();
        (zone.label(), if is_count { pieces.len().into() } else { list() })
    });
    class.into_iter().chain(stats).chain(zones).collect()
}
