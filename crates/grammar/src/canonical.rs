//! One spelling for programs that differ only in form.

use std::collections::BTreeSet;

use card_api::{Kinds, Signature, Slot};

use crate::rename::{locals, rename};
use crate::tree::{Form, Node};
use crate::{parse, print};

/// Statuses of which none reads or overrides another, given a plain number or no argument.
const INDEPENDENT: [&str; 8] = [
    "ChangeAttack",
    "ChangeHealth",
    "Charge",
    "DivineShield",
    "NoSpellTarget",
    "Stealth",
    "Taunt",
    "Windfury",
];

/// A key that is equal for programs that differ only in form, and unequal for programs that can play
/// differently. Source that does not parse is its own key.
pub fn canonical(source: &str) -> String {
    if let Some(key) = crate::declared::canonical(source) {
        return key;
    }
    let Ok(tree) = parse(source) else { return source.to_owned() };
    // Renaming comes first, as it keeps a parameter whose name is written as a keyword.
    let mut tree = rename(&tree, true);
    let scopes = tree.descendants().filter(|node| node.form.opens_scope());
    let strings = tree.descendants().filter(|node| node.form == Form::Str);
    let classes = tree.field(0).iter().filter(|node| node.form == Form::Class);
    let program = Program {
        bound: scopes.flat_map(locals).collect(),
        classes: classes.map(|node| node.word.clone()).collect(),
        strings: strings.map(|node| node.word.clone()).collect(),
    };
    program.visit(&mut tree, "");
    print(&tree)
}

struct Program {
    /// The names that it binds anywhere, and which therefore may not be the API's.
    bound: BTreeSet<String>,
    /// Those at top level.
    classes: BTreeSet<String>,
    strings: Vec<String>,
}

impl Program {
    /// `base` is the base of the enclosing class.
    fn visit(&self, node: &mut Node, base: &str) {
        let own_base = (node.form == Form::Class).then(|| match node.field(0) {
            [only] if only.form == Form::Name => only.word.clone(),
            _ => String::new(),
        });
        let base = own_base.as_deref().unwrap_or(base);
        node.fields.iter_mut().flatten().for_each(|child| self.visit(child, base));

        let is_header = node.is(Form::Method, "__init__")
            && node.child(0).is_some_and(|receiver| *receiver == Node::call("super", Vec::new()));
        let callee = match node.form {
            Form::Call => node.word.as_str(),
            Form::Method if is_header => base,
            _ => return,
        };
        if self.bound.contains(callee) {
            return;
        }
        let bound = match (callee, node.field(0)) {
            ("range", [start, stop]) if start.is(Form::Number, "0") && is_plain(stop) => {
                Some(vec![stop.clone()])
            }
            _ => card_api::constructor(callee)
                .and_then(|signature| self.by_keyword(node.fields.last()?, signature)),
        };
        if let (Some(arguments), Some(field)) = (bound, node.fields.last_mut()) {
            *field = arguments;
        }
    }

    /// The arguments that matter, all by keyword; `None` if the call does not fit its signature.
    fn by_keyword(&self, arguments: &[Node], signature: &Signature) -> Option<Vec<Node>> {
        let mut given: Vec<(usize, Node)> = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let (index, value) = match argument.form {
                Form::Keyword => (signature.named(&argument.word)?, argument.child(0)?),
                Form::Starred => return None,
                _ => signature.at(position).map(|_| (position, argument))?,
            };
            if given.iter().any(|(other, _)| *other == index) {
                return None;
            }
            given.push((index, value.clone()));
        }
        // A name is a card's key unless it has a ref_name, so either matters once it recurs.
        let is_unique = |(index, value): &(usize, Node)| {
            !matches!(signature.slots[*index].parameter.name, "name" | "ref_name")
                || (value.form == Form::Str
                    && self.strings.iter().filter(|text| **text == value.word).count() == 1)
        };
        let is_unreferenced = given.iter().all(is_unique);
        given.retain(|(index, value)| {
            let slot = &signature.slots[*index];
            let is_unseen = match slot.parameter.name {
                "collectible" => matches!(value.word.as_str(), "True" | "False"),
                "ref_name" => is_unreferenced,
                _ => false,
            };
            slot.parameter.required || !(is_unseen || self.is_default(value, slot))
        });
        // Arguments are evaluated as written, which shows if one of them acts on the game.
        if given.iter().all(|(_, value)| self.is_pure(value)) {
            given.sort_by_key(|(index, _)| *index);
        }
        let picks =
            given.iter().any(|(index, _)| signature.slots[*index].parameter.name == "picker");
        let keyword = |(index, value): (usize, Node)| {
            let slot = &signature.slots[index];
            let mut value = self.as_list(value, slot);
            if slot.parameter.name == "buffs" && value.form == Form::List && !picks {
                self.order_buffs(&mut value.fields[0]);
            }
            Node::keyword(slot.parameter.name, value)
        };
        Some(given.into_iter().map(keyword).collect())
    }

    fn is_default(&self, value: &Node, slot: &Slot) -> bool {
        let Some(default) = slot.default else { return false };
        let is_empty_list = value.form == Form::List && value.field(0).is_empty();
        let lists = slot.takes.value == Kinds::LIST | Kinds::NONE;
        let is_api = value.descendants().all(|node| {
            !matches!(node.form, Form::Name | Form::Call) || !self.bound.contains(&node.word)
        });
        // Only a value as small as a default is worth printing.
        let is_equal = || {
            let module = Node::new(Form::Module, "", vec![vec![value.clone()]]);
            value.descendants().nth(4).is_none() && print(&module).trim_end() == default
        };
        (is_empty_list && lists) || (is_api && is_equal())
    }

    /// What a call of one of the API's classes makes.
    fn kinds(&self, value: &Node) -> Kinds {
        let is_api = value.form == Form::Call && !self.bound.contains(&value.word);
        card_api::class(&value.word).filter(|_| is_api).map_or(Kinds::NOTHING, Kinds::made_by)
    }

    /// Whether evaluating this surely changes nothing.
    fn is_pure(&self, value: &Node) -> bool {
        let may_act = match value.form {
            Form::Lambda if value.field(0).iter().all(|p| p.form == Form::Parameter) => {
                return true;
            }
            Form::Method | Form::Apply => true,
            Form::Call if self.bound.contains(&value.word) => !self.classes.contains(&value.word),
            Form::Call => value.word.starts_with(char::is_lowercase),
            _ => false,
        };
        !may_act && value.fields.iter().flatten().all(|child| self.is_pure(child))
    }

    /// Writes one tag as a list of one, where the slot takes either.
    fn as_list(&self, mut value: Node, slot: &Slot) -> Node {
        let takes = slot.takes;
        let is_listed = takes.value.meets(Kinds::LIST);
        let mut kinds = self.kinds(&value);
        if !kinds.meets(takes.value) || !takes.value.meets(Kinds::LIST | Kinds::TUPLE) {
            return value;
        }
        if kinds == Kinds::STATUS && takes.items == Kinds::BUFF {
            (value, kinds) =
                (Node::call("Buff", vec![Node::keyword("status", value)]), Kinds::BUFF);
        }
        let form = if is_listed { Form::List } else { Form::Tuple };
        if kinds.meets(takes.items) { Node::new(form, "", vec![vec![value]]) } else { value }
    }

    /// Sorts buffs by their statuses, if those are all different and independent.
    fn order_buffs(&self, buffs: &mut [Node]) {
        let rank = |buff: &Node| {
            let mut arguments =
                buff.field(0).iter().filter(|node| !node.is(Form::Keyword, "until"));
            let status = arguments.next()?.child(0).filter(|_| arguments.next().is_none())?;
            let is_fixed = |amount: &Node| amount.child(0).is_some_and(|n| n.form == Form::Number);
            let is_plain = self.kinds(buff) == Kinds::BUFF
                && self.kinds(status) == Kinds::STATUS
                && status.field(0).iter().all(is_fixed)
                && self.is_pure(buff);
            INDEPENDENT.iter().position(|name| is_plain && *name == status.word)
        };
        let ranks: Option<BTreeSet<usize>> = buffs.iter().map(rank).collect();
        if ranks.is_some_and(|ranks| ranks.len() == buffs.len()) {
            buffs.sort_by_key(rank);
        }
    }
}

fn is_plain(argument: &Node) -> bool {
    !matches!(argument.form, Form::Keyword | Form::Starred)
}
