//! Writes each number as the text has it. The model sees no digits, so a number that it cannot copy
//! is one that it must guess.

use grammar::{Form, Node, Passage, Role};

use crate::syntax::{name, number};

/// Calls whose amount is 1 unless it is given.
const AMOUNTS: [&str; 4] = ["Damage", "Heal", "IncreaseArmor", "IncreaseWeaponAttack"];

pub(super) fn follow_text(node: &mut Node, passage: &Passage) {
    let is_counted = |arguments: &[Node]| matches!(arguments, [only] if only.word == "Count");
    match (node.form, node.word.as_str()) {
        (Form::Def, _) => roll_up_repeats(node, passage),
        (Form::Call, word) if word.ends_with("GreaterThan") => state_bound(node, passage),
        (Form::Call, word) if AMOUNTS.contains(&word) && node.field(0).is_empty() => {
            node.fields[0].extend(states(passage, 1).then(|| number(1)));
        }
        (Form::Call, "ChangeAttack" | "ChangeHealth") if is_counted(node.field(0)) => {
            node.fields[0].extend(states(passage, 1).then(|| number(1)));
        }
        _ => {}
    }
}

fn states(passage: &Passage, value: usize) -> bool {
    let value = Some(number(value));
    passage.tokens.iter().any(|token| token.role == Role::Number && token.value == value)
}

/// For "7 or more" and "at least 7", `GreaterThan(6)` becomes `GreaterThan(7 - 1)`.
fn state_bound(call: &mut Node, passage: &Passage) {
    let word = |index: usize| passage.tokens.get(index).map_or("", |token| token.word.as_str());
    let is_least = |least: &Node| {
        passage.tokens.iter().enumerate().any(|(at, token)| {
            token.role == Role::Number
                && token.value.as_ref() == Some(least)
                && (word(at - 1) == "least" || [word(at + 1), word(at + 2)] == ["or", "more"])
        })
    };
    for argument in call.fields.iter_mut().flatten() {
        let bound = match argument.form {
            Form::Keyword => &mut argument.fields[0][0],
            _ => argument,
        };
        if bound.form == Form::Number
            && let Ok(value) = bound.word.parse::<u32>()
            && let least = number(u64::from(value) + 1)
            && is_least(&least)
        {
            *bound = Node::new(Form::Binary, "-", vec![vec![least], vec![number(1)]]);
        }
    }
}

/// A statement that is repeated as often as the text says becomes a loop over that number.
fn roll_up_repeats(def: &mut Node, passage: &Passage) {
    let rolled = def.field(1).chunk_by(|a, b| a == b).flat_map(|run| {
        if run.len() == 1 || !states(passage, run.len()) {
            return run.to_vec();
        }
        let range = Node::call("range", vec![number(0), number(run.len())]);
        vec![Node::new(Form::For, "", vec![vec![name("i")], vec![range], run[..1].to_vec()])]
    });
    def.fields[1] = rolled.collect();
}
