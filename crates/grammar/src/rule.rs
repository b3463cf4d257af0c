//! A tree as a sequence of rules, in preorder.

use serde::{Deserialize, Serialize};

use crate::tree::{Form, Node};

/// The smallest step in growing a tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Rule {
    /// Closes a list of children, or a spelled word.
    End,
    /// Adds a node, with its word if it has one.
    Node(Form, String),
    /// Adds a node whose word is not in the vocabulary. Its bytes follow.
    Spell(Form),
    Byte(u8),
    /// Adds a term of the card language.
    Term(TermRule),
}

/// The rules that grow a module. Words are spelled unless `is_known` accepts their rule.
pub(crate) fn flatten(module: &Node, is_known: &impl Fn(&Rule) -> bool) -> Vec<Rule> {
    let mut rules = Vec::new();
    push_children(module, is_known, &mut rules);
    rules
}

fn push_children(node: &Node, is_known: &impl Fn(&Rule) -> bool, rules: &mut Vec<Rule>) {
    for (children, (_, count)) in node.fields.iter().zip(node.form.fields()) {
        for child in children {
            let rule = Rule::Node(child.form, child.word.clone());
            if matches!(child.form, Form::Copy(_)) || is_known(&rule) {
                rules.push(rule);
            } else {
                rules.push(Rule::Spell(child.form));
                rules.extend(child.word.bytes().map(Rule::Byte));
                rules.push(Rule::End);
            }
            push_children(child, is_known, rules);
        }
        if !count.is_full(children.len()) {
            rules.push(Rule::End);
        }
    }
}

/// The module that these rules grow, as far as they go.
pub(crate) fn rebuild(rules: impl Iterator<Item = Rule>) -> Node {
    grow(Form::Module, String::new(), &mut rules.fuse())
}

fn grow(form: Form, word: String, rules: &mut impl Iterator<Item = Rule>) -> Node {
    let mut fields = Vec::new();
    for (_, count) in form.fields() {
        let mut children = Vec::new();
        while !count.is_full(children.len()) {
            match rules.next() {
                Some(Rule::Node(form, word)) => children.push(grow(form, word, rules)),
                Some(Rule::Spell(form)) => {
                    let bytes = rules.by_ref().map_while(|rule| match rule {
                        Rule::Byte(byte) => Some(byte),
                        _ => None,
                    });
                    let word = String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned();
                    children.push(grow(form, word, rules));
                }
                _ => break,
            }
        }
        fields.push(children);
    }
    Node::new(form, word, fields)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum TermRule {
    Word(String),
    Number(i64),
    BuiltIn(String),
    /// A name or some words. Copies of their first and last token follow.
    Span,
}
