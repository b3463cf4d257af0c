//! Granted keywords and stats: the "+2/+2 and Taunt" of "Give a minion +2/+2 and Taunt".

use grammar::{Form, Node};

use super::dice::{Dice, Pool};
use super::numbers::{is_mark, marks};
use super::piece::{GRANT, Piece};
use super::words::{TARGET, shape, words};
use crate::syntax::{argument, is_a, items, list, mentions, method, name, walk};

/// A grant's code is buffs in a declarative card, and statements in a spell.
pub(super) struct Grants(Pool<Piece>);

/// Without capitals, spaces or marks, so that "Divine Shield" is `divine_shield`.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}

/// The status that the text begins by naming, and the bytes that name it.
fn named_status(text: &str) -> Option<(String, usize)> {
    let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
    let statuses = || card_api::classes().iter().filter(|c| c.base == Some("Status"));
    let is_title = |end: &usize| text[..*end].split(' ').all(|w| w.starts_with(char::is_uppercase));
    ends.take(2).filter(is_title).find_map(|end| {
        let said = letters(&text[..end]);
        statuses().any(|status| status.name.eq_ignore_ascii_case(&said)).then_some((said, end))
    })
}

/// Cuts the grants out of a text, and deals `units` among them by their numbers and names.
fn cut(text: &str, units: &[Node]) -> Option<(String, Vec<Piece>)> {
    let mut starts = [0].into_iter().chain(text.match_indices(' ').map(|(at, _)| at + 1));
    let begins =
        |at: &usize| text[*at..].starts_with(['+', '-']) || named_status(&text[*at..]).is_some();
    let start = starts.find(begins)?;
    let end = text[start..].find(" while ").map_or(text.len(), |length| start + length);
    // "Immune while attacking" is an event and its action at once.
    if end < text.len() && mentions(units, "BuffUntil") {
        return None;
    }
    let mut dealt = 0;
    let mut grants = Vec::new();
    for part in text[start..end].split(" and ") {
        let status = named_status(part).map(|(status, _)| status);
        let is_ours = |unit: &&Node| {
            let is_named = |node: &Node| Some(letters(&node.word)) == status;
            unit.descendants()
                .any(|node| is_named(node) || marks(part).any(|mark| mark == node.word))
        };
        let code: Vec<Node> = units.iter().filter(is_ours).cloned().collect();
        let is_stated = |node: &Node| !is_mark(&node.word) || part.contains(&node.word);
        let is_plain =
            !part.contains([',', '.']) && !part.contains(TARGET) && walk(&code).all(is_stated);
        if !is_plain || code.len() != marks(part).count().max(1) {
            return None;
        }
        dealt += code.len();
        grants.push(Piece::new(part, code));
    }
    let is_fixed = !walk(units).any(|node| is_a(node, "Function"));
    (dealt == units.len() && is_fixed)
        .then(|| (format!("{}{GRANT}{}", &text[..start], &text[end..]), grants))
}

/// Takes the grants out of a spell's statements on its target.
pub(super) fn from_statements(piece: &mut Piece) -> Option<Vec<Piece>> {
    let (text, grants) = cut(&piece.text, &piece.code)?;
    (piece.text, piece.code) = (text, vec![name(GRANT)]);
    Some(grants)
}

fn buff(status: &Node) -> Node {
    if is_a(status, "Buff") { status.clone() } else { Node::call("Buff", vec![status.clone()]) }
}

/// Takes the grants out of a piece's one `Give`, or out of its list of like auras or buffs.
pub(super) fn from_tags(piece: &mut Piece) -> Option<Vec<Piece>> {
    let is_bearer = |node: &Node| {
        node.is(Form::Call, "Aura")
            || (node.word == "Buff" && argument(node, "condition").is_some())
    };
    let is_holder = |node: &&Node| {
        node.is(Form::Call, "Give")
            || (node.form == Form::List && node.child(0).is_some_and(is_bearer))
    };
    let holders: Vec<&Node> = piece.nodes().filter(is_holder).collect();
    let ([holder], false) = (&holders[..], piece.mentions("WeaponSelector")) else { return None };
    let (units, hollow): (Vec<Node>, _) = match holder.field(0) {
        [given] if holder.form == Form::Call => {
            (items(given).iter().map(buff).collect(), Node::call("Give", vec![name(GRANT)]))
        }
        all @ [first, ..]
            if holder.form == Form::List
                && all.iter().all(|b| b.field(0).get(1..) == first.field(0).get(1..)) =>
        {
            let mut hollow = first.clone();
            hollow.fields[0][0] = name(GRANT);
            (
                all.iter().filter_map(|bearer| bearer.child(0)).map(buff).collect(),
                list(vec![hollow]),
            )
        }
        _ => return None,
    };
    let (text, grants) = cut(&piece.text, &units)?;
    let holder = (*holder).clone();
    piece.text = text;
    piece.replace(&holder, &hollow);
    Some(grants)
}

impl Grants {
    /// The declarative grants and the spells', each with those of the other that it lacks.
    pub fn learn(mut declared: Vec<Piece>, mut scripted: Vec<Piece>) -> (Self, Self) {
        let added = |grant: &Piece| match &grant.code[..] {
            [call] if call.is(Form::Method, "add_buff") => {
                Some(Piece::new(&grant.text, call.field(1).into()))
            }
            _ => None,
        };
        let carried: Vec<Piece> = scripted.iter().filter_map(added).collect();
        supplement(&mut declared, carried);
        let timed = with_other_durations(&declared);
        supplement(&mut declared, timed);
        let add =
            |grant: &Piece| Piece::new(&grant.text, grant.code.iter().map(add_buff).collect());
        // A spell has a method of its own for each stat.
        let keywords = declared.iter().filter(|grant| named_status(&grant.text).is_some());
        supplement(&mut scripted, keywords.map(add).collect());
        (Self(Pool::with_power(declared, 0.6)), Self(Pool::with_power(scripted, 0.6)))
    }

    /// Puts one or two grants in the place that the piece has for them, if it has one.
    pub fn fill(&self, piece: &mut Piece, dice: &mut Dice) -> Option<()> {
        if !piece.text.contains(GRANT) {
            return Some(());
        }
        let is_timed =
            |grant: &Piece| grant.mentions("BuffUntil") || grant.mentions("change_temp_attack");
        let must_last = piece.mentions("Aura") || piece.mentions("Buff");
        let mut grant = dice.draw_if(&self.0, |grant| !(must_last && is_timed(grant)))?;
        if dice.chance(0.25) {
            let overlaps = |other: &Piece| {
                let has_stats = |grant: &Piece| grant.text.starts_with(['+', '-']);
                other.text == grant.text
                    || (has_stats(other) && has_stats(&grant))
                    || words(&other.text).first() == words(&grant.text).first()
            };
            // A duration after the second would seem to cover both.
            let second = dice.draw_if(&self.0, |other| !is_timed(other) && !overlaps(other))?;
            grant = grant.then(" and ", second)?;
        }
        piece.text = piece.text.replace(GRANT, &grant.text);
        place(&mut piece.code, &grant.code);
        place(&mut piece.header, &grant.code);
        Some(())
    }
}

pub(super) fn add_buff(status: &Node) -> Node {
    method(name(TARGET), "add_buff", vec![buff(status)])
}

fn place(nodes: &mut Vec<Node>, units: &[Node]) {
    let status =
        |unit: &Node| unit.child(0).filter(|_| unit.word == "Buff").unwrap_or(unit).clone();
    let Some(at) = nodes.iter().position(|node| mentions(std::slice::from_ref(node), GRANT)) else {
        return;
    };
    let node = &mut nodes[at];
    let new: Vec<Node> = match (node.word.as_str(), units) {
        (GRANT, _) => units.to_vec(),
        ("Give", [only]) => vec![Node::call("Give", vec![status(only)])],
        ("Give", _) => vec![Node::call("Give", vec![list(units.to_vec())])],
        ("Aura" | "Buff", _) => {
            let rest = &node.field(0)[1..];
            units
                .iter()
                .map(|unit| Node::call(&node.word, [&[status(unit)], rest].concat()))
                .collect()
        }
        _ => return node.fields.iter_mut().for_each(|field| place(field, units)),
    };
    nodes.splice(at..=at, new);
}

/// Adds the grants whose wording is new.
fn supplement(grants: &mut Vec<Piece>, more: Vec<Piece>) {
    for grant in more {
        let wording = shape(&words(&grant.text));
        if !grants.iter().any(|known| shape(&words(&known.text)) == wording) {
            grants.push(grant);
        }
    }
}

/// From "Stealth until your next turn" and "Immune this turn": each keyword with each duration, or none.
fn with_other_durations(grants: &[Piece]) -> Vec<Piece> {
    let mut timed = Vec::new();
    for grant in grants {
        if let [buff] = &grant.code[..]
            && let ([status, until], "BuffUntil") = (buff.field(0), buff.word.as_str())
            && let Some((_, end)) = named_status(&grant.text)
        {
            timed.push((grant.text.split_at(end), status, until));
        }
    }
    let mut crossed = Vec::new();
    for ((keyword, _), status, _) in &timed {
        crossed.push(Piece::new(keyword, vec![buff(status)]));
        for ((_, duration), _, until) in &timed {
            let code = Node::call("BuffUntil", vec![(*status).clone(), (*until).clone()]);
            crossed.push(Piece::new(&format!("{keyword}{duration}"), vec![code]));
        }
    }
    crossed
}
