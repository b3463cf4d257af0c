//! Gives variables names that depend only on where they are bound.

use std::collections::BTreeSet;

use crate::tree::{Form, Node};

/// The program with its parameters, local variables and local functions renamed `v0`, `v1`...
/// Classes, methods and attributes keep their names.
pub fn renamed(tree: &Node) -> Node {
    rename(tree, false)
}

pub(crate) fn rename(tree: &Node, classes_too: bool) -> Node {
    let mut renamed = tree.clone();
    // An f-string names variables in text that is kept as written.
    if tree.descendants().any(|node| node.form == Form::Verbatim && node.word.contains('{')) {
        return renamed;
    }
    // A name must stay if an import or a caller's keyword spells it.
    let is_api = |call: &Node| call.form == Form::Call && card_api::class(&call.word).is_some();
    let holders = tree.descendants().filter(|node| !is_api(node));
    let spelled = holders.flat_map(|node| {
        let children = node.fields.iter().flatten();
        children.filter(|child| child.form == Form::Keyword || node.form == Form::ImportFrom)
    });
    let mut kept: BTreeSet<&str> = spelled.map(|node| node.word.as_str()).collect();
    for node in tree.descendants() {
        match node.form {
            Form::Import => kept.extend(node.word.split('.').next()),
            Form::Class if !classes_too => kept.extend([node.word.as_str()]),
            _ => {}
        }
    }
    Renamer { kept, scopes: Vec::new() }.visit(&mut renamed);
    renamed
}

/// The names that a module, class, function or comprehension binds for itself, in order.
pub(crate) fn locals(scope: &Node) -> Vec<String> {
    fn collect<'a>(node: &'a Node, bound: &mut Vec<&'a str>, outer: &mut Vec<&'a str>) {
        for child in node.fields.iter().flatten() {
            match child.form {
                Form::Class | Form::Def => bound.push(&child.word),
                Form::Parameter | Form::DefaultParameter if node.form != Form::ImportFrom => {
                    bound.push(&child.word);
                }
                Form::Nonlocal => outer.push(&child.word),
                Form::Assign | Form::AugAssign | Form::For | Form::ForClause | Form::Delete => {
                    child.field(0).iter().for_each(|target| targets(target, bound));
                }
                _ => {}
            }
            if !child.form.opens_scope() {
                collect(child, bound, outer);
            }
        }
    }
    fn targets<'a>(target: &'a Node, bound: &mut Vec<&'a str>) {
        match target.form {
            Form::Name => bound.push(&target.word),
            Form::Tuple | Form::List | Form::Starred => {
                target.field(0).iter().for_each(|item| targets(item, bound));
            }
            _ => {}
        }
    }
    let (mut bound, mut outer) = (Vec::new(), Vec::new());
    collect(scope, &mut bound, &mut outer);
    let mut seen: BTreeSet<&str> = outer.into_iter().collect();
    bound.into_iter().filter(|name| seen.insert(name)).map(String::from).collect()
}

struct Scope {
    is_class: bool,
    /// Each name, with its number unless it stays.
    names: Vec<(String, Option<usize>)>,
}

struct Renamer<'a> {
    kept: BTreeSet<&'a str>,
    scopes: Vec<Scope>,
}

impl Renamer<'_> {
    fn visit(&mut self, node: &mut Node) {
        use Form::*;
        if matches!(node.form, Name | Call | Class | Def | Parameter | DefaultParameter | Nonlocal)
        {
            self.respell(&mut node.word);
        }
        if !node.form.opens_scope() {
            return node.fields.iter_mut().flatten().for_each(|child| self.visit(child));
        }
        // Bases, defaults and a comprehension's first list belong to the scope outside.
        let mut outside: Vec<Vec<Node>> = outer_fields(node).map(std::mem::take).collect();
        outside.iter_mut().flatten().for_each(|child| self.visit(child));
        self.enter(node);
        node.fields.iter_mut().flatten().for_each(|child| self.visit(child));
        self.scopes.pop();
        outer_fields(node).zip(outside).for_each(|(field, children)| *field = children);
    }

    /// Numbers go on from the enclosing scopes', so sibling scopes do not affect each other.
    fn enter(&mut self, node: &Node) {
        let is_class = node.form == Form::Class;
        let mut numbers = self.scopes.iter().flat_map(|s| &s.names).flat_map(|n| n.1).count()..;
        let number = |name: String| {
            // At top level a name of the API keeps its meaning until it is bound.
            let mut globals = card_api::global_names().chain(card_api::builtin_names());
            let hides = node.form == Form::Module && globals.any(|global| global == name);
            let stays = is_class || hides || self.kept.contains(name.as_str());
            (name, if stays { None } else { numbers.next() })
        };
        let names = locals(node).into_iter().map(number).collect();
        self.scopes.push(Scope { is_class, names });
    }

    fn respell(&self, word: &mut String) {
        // Functions do not see the names of the class around them.
        let visible =
            self.scopes.iter().rev().enumerate().filter(|(up, s)| *up == 0 || !s.is_class);
        let found = visible.flat_map(|(_, scope)| &scope.names).find(|(name, _)| name == word);
        let looks_renamed = matches!(word.as_bytes(), [b'v', b'0'..=b'9', ..]);
        match found {
            Some((_, Some(number))) => *word = format!("v{number}"),
            _ if looks_renamed => word.push('_'),
            _ => {}
        }
    }
}

fn outer_fields(scope: &mut Node) -> impl Iterator<Item = &mut Vec<Node>> {
    let fields: Vec<&mut Vec<Node>> = match (scope.form, &mut scope.fields[..]) {
        (Form::Class, [bases, _]) => vec![bases],
        (Form::Def | Form::Lambda, [parameters, _]) => {
            parameters.iter_mut().flat_map(|parameter| &mut parameter.fields).collect()
        }
        (Form::ListComprehension | Form::Generator, [_, clauses]) => {
            clauses.first_mut().and_then(|clause| clause.fields.get_mut(1)).into_iter().collect()
        }
        _ => Vec::new(),
    };
    fields.into_iter()
}
