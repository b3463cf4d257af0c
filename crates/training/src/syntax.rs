//! Small questions about, and edits of, syntax trees.

use grammar::{Form, Node};

pub(crate) fn name(word: &str) -> Node {
    Node::leaf(Form::Name, word)
}

pub(crate) fn number(value: impl ToString) -> Node {
    Node::leaf(Form::Number, value.to_string())
}

/// A dotted name, such as `game.other_player`.
pub(crate) fn path(dotted: &str) -> Node {
    match dotted.rsplit_once('.') {
        Some((owner, word)) => Node::new(Form::Attribute, word, vec![vec![path(owner)]]),
        None => name(dotted),
    }
}

pub(crate) fn method(receiver: Node, word: &str, arguments: Vec<Node>) -> Node {
    Node::new(Form::Method, word, vec![vec![receiver], arguments])
}

pub(crate) fn list(items: Vec<Node>) -> Node {
    Node::new(Form::List, "", vec![items])
}

pub(crate) fn branch(test: Node, then: Vec<Node>, otherwise: Vec<Node>) -> Node {
    Node::new(Form::If, "", vec![vec![test], then, otherwise])
}

/// The items of a list or a tuple; anything else is its own only item.
pub(crate) fn items(node: &Node) -> &[Node] {
    match node.form {
        Form::List | Form::Tuple => node.field(0),
        _ => std::slice::from_ref(node),
    }
}

/// The operands of `a and b and c`.
pub(crate) fn conjuncts(test: &Node) -> Vec<Node> {
    if test.is(Form::Boolean, "and") { test.fields.concat() } else { vec![test.clone()] }
}

pub(crate) fn conjunction(mut tests: Vec<Node>) -> Option<Node> {
    if tests.len() < 2 {
        return tests.pop();
    }
    let rest = tests.split_off(1);
    Some(Node::new(Form::Boolean, "and", vec![tests, rest]))
}

/// Every node in these trees, parents first.
pub(crate) fn walk(nodes: &[Node]) -> impl Iterator<Item = &Node> {
    nodes.iter().flat_map(Node::descendants)
}

pub(crate) fn mentions(nodes: &[Node], word: &str) -> bool {
    let within = |node: &Node| node.fields.iter().any(|field| mentions(field, word));
    nodes.iter().any(|node| node.word == word || within(node))
}

pub(crate) fn replace(nodes: &mut [Node], old: &Node, new: &Node) {
    for node in nodes {
        if node == old {
            node.clone_from(new);
        } else {
            node.fields.iter_mut().for_each(|field| replace(field, old, new));
        }
    }
}

/// The value of a call's keyword argument.
pub(crate) fn argument<'a>(call: &'a Node, keyword: &str) -> Option<&'a Node> {
    call.fields.last()?.iter().find(|node| node.is(Form::Keyword, keyword))?.child(0)
}

/// Sets a call's keyword argument, or with `None` removes it.
pub(crate) fn set_argument(call: &mut Node, keyword: &str, value: Option<Node>) {
    if let Some(arguments) = call.fields.last_mut() {
        arguments.retain(|node| !node.is(Form::Keyword, keyword));
        arguments.extend(value.map(|value| Node::keyword(keyword, value)));
    }
}

/// Whether this calls a class of the card API that is `base` or descends from it.
pub(crate) fn is_a(node: &Node, base: &str) -> bool {
    node.form == Form::Call
        && card_api::class(&node.word).is_some_and(|class| class.lineage().any(|c| c.name == base))
}
