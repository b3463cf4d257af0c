//! One spelling for each declarative effect.

use grammar::{Form, Node};

use crate::syntax::{argument, is_a, list, mentions, name, set_argument};

/// Arguments that say what the default says, wherever they stand.
const DEFAULTS: [(&str, &str); 3] =
    [("players", "FriendlyPlayer"), ("player", "FriendlyPlayer"), ("picker", "AllPicker")];

/// Expects arguments in order, and the node's children tidy.
pub(super) fn tidy(node: &mut Node) {
    match (node.form, node.word.as_str()) {
        (Form::Keyword, "battlecry" | "deathrattle") => unwrap_single(node, 0),
        (Form::Call, "Effect") => unwrap_single(node, 1),
        (Form::Call, "ActionTag" | "Battlecry" | "Deathrattle" | "GiveAura") => {
            unwrap_single(node, 0);
        }
        (Form::Call, "Give") => unwrap_single_buff(node),
        (Form::Call, _) if is_a(node, "Selector") || is_a(node, "Event") => drop_defaults(node),
        (Form::List, _) => {
            node.fields.iter_mut().for_each(|items| items.dedup_by(merge_gifts));
            attack_before_health(node);
        }
        _ => {}
    }
}

/// `[x]` becomes `x`, where the API takes either.
fn unwrap_single(holder: &mut Node, index: usize) {
    if let Some(value) = holder.fields.first_mut().and_then(|values| values.get_mut(index))
        && value.form == Form::List
        && let [only] = value.field(0)
    {
        *value = only.clone();
    }
}

/// `Give([Buff(x)])` and `Give(Buff(x))` become `Give(x)`.
fn unwrap_single_buff(give: &mut Node) {
    let Some(argument) = give.fields.iter_mut().flatten().next() else { return };
    while let [only] = argument.field(0)
        && (argument.form == Form::List || argument.is(Form::Call, "Buff"))
    {
        *argument = only.clone();
    }
}

fn drop_defaults(call: &mut Node) {
    let is = |call: &Node, keyword, class| {
        argument(call, keyword).is_some_and(|value| value.is(Form::Call, class))
    };
    for (keyword, class) in DEFAULTS {
        if is(call, keyword, class) {
            set_argument(call, keyword, None);
        }
    }
    // The default condition leaves out the card itself, which is not among its enemies.
    if is(call, "players", "EnemyPlayer") && argument(call, "condition") == Some(&name("None")) {
        set_argument(call, "condition", None);
    }
}

/// The event and the status of `Effect(event, ActionTag(Give(status), SelfSelector()))`.
fn gift(effect: &Node) -> Option<(&Node, &Node)> {
    let [event, tag] = effect.field(0) else { return None };
    let [give, selector] = tag.field(0) else { return None };
    let [status] = give.field(0) else { return None };
    let is_gift = effect.word == "Effect" && give.word == "Give" && selector.word == "SelfSelector";
    let may_differ = ["OneIn", "SelfSelector", "include_self", "MinionIsTarget"];
    let is_steady = !may_differ.iter().any(|word| mentions(event.field(0), word));
    (is_gift && is_steady && is_a(status, "Status")).then_some((event, status))
}

/// Two effects that each give the card a status on one event become one.
fn merge_gifts(next: &mut Node, kept: &mut Node) -> bool {
    let (Some((event, first)), Some((other, second))) = (gift(kept), gift(next)) else {
        return false;
    };
    if event != other {
        return false;
    }
    let buffs = [first, second].map(|status| Node::call("Buff", vec![status.clone()]));
    let mut buffs = list(buffs.into());
    attack_before_health(&mut buffs);
    kept.fields[0][1].fields[0][0] = Node::call("Give", vec![buffs]);
    true
}

/// Follows the order of "+1/+2", so that equal numbers are linked to the right halves.
fn attack_before_health(list: &mut Node) {
    let changes = |item: &Node, what| {
        matches!(item.word.as_str(), "Buff" | "Aura")
            && item.child(0).is_some_and(|status| status.is(Form::Call, what))
    };
    if let Some([first, second, ..]) = list.fields.first_mut().map(Vec::as_mut_slice)
        && changes(first, "ChangeHealth")
        && changes(second, "ChangeAttack")
        // An amount that is read from the buffed minion would depend on the order.
        && ![&first, &second].iter().any(|item| mentions(item.field(0)[0].field(0), "SelfSelector"))
    {
        std::mem::swap(first, second);
    }
}
