//! One spelling for each class, method and statement.

use grammar::{Form, Node};

use crate::syntax::{is_a, mentions, method, name, number, path, replace, walk};

/// A secret binds its event before it reads that event's arguments.
const METHOD_ORDER: [&str; 8] = [
    "__init__",
    "create_minion",
    "create_weapon",
    "use",
    "can_use",
    "activate",
    "deactivate",
    "_reveal",
];
/// Methods that move no minion on or off the board.
const QUIET: [&str; 4] = ["add_buff", "change_attack", "change_temp_attack", "increase_health"];

/// Expects the node's children tidy.
pub(super) fn tidy(node: &mut Node) {
    match node.form {
        Form::Class => tidy_class(node),
        Form::Def => tidy_method(node),
        Form::Method => {
            shorten_card_path(node);
            shorten_buff(node);
        }
        Form::For => tidy_loop(node),
        Form::Keyword if node.word == "filter_func" => name_target(node),
        Form::Comparison if node.child(0).is_some_and(is_tribe) => match node.word.as_str() {
            "is" => node.word = "==".into(),
            "is not" => node.word = "!=".into(),
            _ => {}
        },
        _ => {}
    }
}

fn is_tribe(node: &Node) -> bool {
    node.form == Form::Attribute && node.child(0).is_some_and(|holder| holder.word == "MINION_TYPE")
}

fn tidy_class(class: &mut Node) {
    let [bases, methods] = &mut class.fields[..] else { return };
    if methods.iter().all(|method| method.form == Form::Def) {
        let rank = |def: &Node| METHOD_ORDER.iter().position(|known| *known == def.word);
        methods.sort_by_key(|def| rank(def).unwrap_or(usize::MAX));
    }
    if *bases != [name("SecretCard")] {
        return;
    }
    let only_inherits = |def: &Node| matches!(def.field(1), [call] if call.is(Form::Method, "use"));
    methods.retain(|def| !(def.word == "use" && only_inherits(def)));
    for def in methods {
        let [_, body] = &mut def.fields[..] else { continue };
        if ["__init__", "activate", "deactivate"].contains(&def.word.as_str()) && body.len() > 1 {
            // A secret knows its owner already, and listens only on the opponent's turn.
            let owner = [path("self.player")];
            let sets_owner = |s: &Node| s.form == Form::Assign && s.field(0) == owner;
            if !body.iter().all(sets_owner) {
                body.retain(|statement| !sets_owner(statement));
            }
        }
        if ["activate", "deactivate"].contains(&def.word.as_str()) {
            replace_now(body, &path("player.game.current_player"), &path("player.opponent"));
        }
    }
}

fn is_in_scope(word: &str) -> bool {
    card_api::card_names().any(|name| name == word)
}

fn tidy_method(method: &mut Node) {
    let [parameters, body] = &mut method.fields[..] else { return };
    let needless = |s: &Node| {
        let is_known = |name: &Node| is_in_scope(&name.word) || name.word == "spare_part_list";
        s.form == Form::ImportFrom && s.field(0).iter().all(is_known)
    };
    body.retain(|statement| !needless(statement));
    // Defining a function or a class does nothing yet, so the inherited call can come first.
    let defined = body.iter().take_while(|s| matches!(s.form, Form::Def | Form::Class)).count();
    if body
        .get(defined)
        .is_some_and(|call| call.is(Form::Method, "use") && mentions(call.field(0), "super"))
    {
        body[..=defined].rotate_right(1);
    }
    let whole = body.clone();
    inline_summoned(body, &whole);
    let rebinds_player = walk(body).any(|node| {
        matches!(node.form, Form::For | Form::ForClause | Form::Assign)
            && node.field(0).contains(&name("player"))
    });
    match (method.word.as_str(), &mut parameters[..]) {
        ("create_minion" | "create_weapon", [_, owner]) if !mentions(body, "player") => {
            let old = name(&std::mem::replace(&mut owner.word, "player".into()));
            replace(body, &old, &name("player"));
        }
        // A card is used on its owner's turn.
        ("use" | "can_use", [_, player, game])
            if player.word == "player" && game.word == "game" && !rebinds_player =>
        {
            replace_now(body, &path("player.game"), &name("game"));
            replace_now(body, &path("game.current_player"), &name("player"));
            replace_now(body, &path("player.opponent"), &path("game.other_player"));
        }
        _ => {}
    }
}

/// Replaces outside inner functions, which may run on another turn.
fn replace_now(nodes: &mut [Node], old: &Node, new: &Node) {
    for node in nodes {
        if node == old {
            node.clone_from(new);
        } else if !matches!(node.form, Form::Def | Form::Lambda) {
            node.fields.iter_mut().for_each(|field| replace_now(field, old, new));
        }
    }
}

/// `wolf = Wolf()` and `wolf.summon(...)` become `Wolf().summon(...)`.
fn inline_summoned(block: &mut Vec<Node>, whole: &[Node]) {
    block.dedup_by(|summon, assign| {
        let ([variable], [card]) = (assign.field(0), assign.field(1)) else { return false };
        let fits = assign.form == Form::Assign
            && variable.form == Form::Name
            && summon.is(Form::Method, "summon")
            && summon.child(0) == Some(variable)
            && walk(whole).filter(|node| *node == variable).count() == 2;
        if fits {
            *assign = method(card.clone(), "summon", summon.field(1).to_vec());
        }
        fits
    });
    for statement in block.iter_mut().filter(|s| matches!(s.form, Form::For | Form::If)) {
        statement.fields.iter_mut().for_each(|inner| inline_summoned(inner, whole));
    }
}

/// `hearthbreaker.cards.….Wolf()` becomes `Wolf()`, which the model can copy from the text.
fn shorten_card_path(call: &mut Node) {
    if mentions(call.field(0), "hearthbreaker") && is_in_scope(&call.word) {
        *call = Node::call(&call.word, call.field(1).to_vec());
    }
}

/// `x.add_buff(Buff(ChangeAttack(2)))` becomes `x.change_attack(2)`, and likewise for Health.
fn shorten_buff(call: &mut Node) {
    if call.word == "add_buff"
        && let [buff] = call.field(1)
        && buff.is(Form::Call, "Buff")
        && let [status] = buff.field(0)
        && is_a(status, "Status")
        && let [amount] = status.field(0)
        && amount.form == Form::Number
    {
        let word = match status.word.as_str() {
            "ChangeAttack" => "change_attack",
            "ChangeHealth" => "increase_health",
            _ => return,
        };
        (call.word, call.fields[1]) = (word.into(), vec![amount.clone()]);
    }
}

fn tidy_loop(each: &mut Node) {
    let [target, over, body] = &mut each.fields[..] else { return };
    let ([target], [over]) = (&mut target[..], &mut over[..]) else { return };
    let counts_up = |items: &[Node]| (0..).zip(items).all(|(at, item)| *item == number(at));
    if over.is(Form::Call, "range") && over.field(0).len() == 1 {
        over.fields[0].insert(0, number(0));
    } else if over.form == Form::List && counts_up(over.field(0)) {
        *over = Node::call("range", vec![number(0), number(over.field(0).len())]);
    } else if over.is(Form::Attribute, "minions")
        && walk(body).all(|node| node.form != Form::Method || QUIET.contains(&node.word.as_str()))
    {
        *over = method(name("copy"), "copy", vec![over.clone()]);
    }
    // A loop variable that is never read is called `i`.
    if target.form == Form::Name && !walk(body).any(|node| node == target || *node == name("i")) {
        *target = name("i");
    }
}

/// A filter's parameter is called `target`.
fn name_target(filter: &mut Node) {
    if let Some(lambda) = filter.fields.iter_mut().flatten().find(|f| f.form == Form::Lambda)
        && let [parameters, body] = &mut lambda.fields[..]
        && let [parameter] = &mut parameters[..]
        && !walk(body).any(|node| node.word == "target" || node.form == Form::Lambda)
    {
        let old = name(&std::mem::replace(&mut parameter.word, "target".into()));
        replace(body, &old, &name("target"));
    }
}
