//! Tree to Python source.

use std::fmt::Write;

use crate::tree::{Form, Node};

const WIDTH: usize = 80;
const INDENT: usize = 4;
/// Stands where an unfinished tree has no child yet.
const HOLE: &str = "...";

// Python's operator precedence, loosest first.
const LOOSEST: u8 = 0;
const OR: u8 = 2;
const NOT: u8 = 4;
const COMPARE: u8 = 5;
const SIGN: u8 = 12;
const ATOM: u8 = 14;

/// Prints a module, finished or not.
pub fn print(module: &Node) -> String {
    let mut out = String::new();
    block(&mut out, module.field(0), 0);
    out
}

fn block(out: &mut String, statements: &[Node], indent: usize) {
    if statements.is_empty() {
        line(out, indent, HOLE);
    }
    let defines = |node: &Node| matches!(node.form, Form::Class | Form::Def);
    for (index, node) in statements.iter().enumerate() {
        if index > 0 && (defines(node) || defines(&statements[index - 1])) {
            out.push('\n');
        }
        statement(out, node, indent);
    }
}

fn line(out: &mut String, indent: usize, text: &str) {
    let _ = writeln!(out, "{:indent$}{text}", "");
}

fn statement(out: &mut String, node: &Node, indent: usize) {
    let word = &node.word;
    let part = |field| operand(node, field, LOOSEST);
    let ending_in = |lead: String, field| match node.child(field) {
        Some(value) => format!("{lead}{}", wrapped(value, indent, indent + lead.len())),
        None => lead + HOLE,
    };
    let (head, body) = match node.form {
        Form::Class if node.field(0).is_empty() => (format!("class {word}:"), Some(1)),
        Form::Class => (format!("class {word}({}):", list(node.field(0))), Some(1)),
        Form::Def => (format!("def {word}({}):", list(node.field(0))), Some(1)),
        Form::For => (format!("for {} in {}:", part(0), part(1)), Some(2)),
        Form::While => (format!("while {}:", part(0)), Some(1)),
        Form::If => return branch(out, node, indent, "if"),
        Form::Return if node.field(0).is_empty() => ("return".into(), None),
        Form::Return => (ending_in("return ".into(), 0), None),
        Form::Raise => (format!("raise {}", list(node.field(0))).trim_end().into(), None),
        Form::Assign => (ending_in(joined(node.field(0), " = ", LOOSEST) + " = ", 1), None),
        Form::AugAssign => (ending_in(format!("{} {word}= ", part(0)), 1), None),
        Form::Jump => (word.clone(), None),
        Form::Import => (format!("import {word}"), None),
        Form::ImportFrom => (format!("from {word} import {}", list(node.field(0))), None),
        Form::Nonlocal => (format!("nonlocal {word}"), None),
        Form::Delete => (format!("del {}", list(node.field(0))), None),
        Form::Assert => (format!("assert {}", list(&node.fields.concat())), None),
        _ => (wrapped(node, indent, indent), None),
    };
    line(out, indent, &head);
    if let Some(field) = body {
        block(out, node.field(field), indent + INDENT);
    }
}

fn branch(out: &mut String, node: &Node, indent: usize, keyword: &str) {
    line(out, indent, &format!("{keyword} {}:", operand(node, 0, LOOSEST)));
    block(out, node.field(1), indent + INDENT);
    match node.field(2) {
        [] => {}
        [only] if only.form == Form::If => branch(out, only, indent, "elif"),
        otherwise => {
            line(out, indent, "else:");
            block(out, otherwise, indent + INDENT);
        }
    }
}

/// An expression that starts at `column`. One too long for its line is broken at its commas.
fn wrapped(node: &Node, indent: usize, column: usize) -> String {
    let whole = flat(node);
    if column + whole.chars().count() < WIDTH {
        return whole;
    }
    if let (Form::Keyword, Some(value)) = (node.form, node.child(0)) {
        return format!("{}={}", node.word, wrapped(value, indent, column + node.word.len() + 1));
    }
    let Some((open, items, close)) = bracketed(node).filter(|parts| !parts.1.is_empty()) else {
        return whole;
    };
    // Short arguments share a line; an argument with brackets of its own gets a line to itself.
    let inner = indent + INDENT;
    let mut lines: Vec<String> = Vec::new();
    let mut shareable = false;
    for item in items {
        let text = wrapped(item, inner, inner);
        let simple = item.form != Form::Keyword && bracketed(item).is_none();
        match lines.last_mut() {
            Some(last) if simple && shareable && inner + last.len() + text.len() + 2 < WIDTH => {
                *last = format!("{last}, {text}");
            }
            _ => lines.push(text),
        }
        shareable = simple;
    }
    let body = lines.join(&format!(",\n{:inner$}", ""));
    format!("{open}\n{:inner$}{body}\n{:indent$}{close}", "", "")
}

/// The opening, items and closing of a call or a collection.
fn bracketed(node: &Node) -> Option<(String, &[Node], &'static str)> {
    Some(match node.form {
        Form::Call => (format!("{}(", node.word), node.field(0), ")"),
        Form::Method => (format!("{}.{}(", receiver(node), node.word), node.field(1), ")"),
        Form::Apply => (format!("{}(", receiver(node)), node.field(1), ")"),
        Form::List => ("[".into(), node.field(0), "]"),
        Form::Set | Form::Dict => ("{".into(), node.field(0), "}"),
        Form::Tuple if node.field(0).len() == 1 => ("(".into(), node.field(0), ",)"),
        Form::Tuple => ("(".into(), node.field(0), ")"),
        _ => return None,
    })
}

pub(crate) fn flat(node: &Node) -> String {
    if let Some((open, items, close)) = bracketed(node) {
        return format!("{open}{}{close}", list(items));
    }
    let word = &node.word;
    let level = precedence(node);
    let part = |field, level| operand(node, field, level);
    let rest = |separator, level| joined(node.field(1), separator, level);
    match node.form {
        Form::Str => quoted(word),
        Form::Attribute => format!("{}.{word}", receiver(node)),
        Form::Binary if word == "**" => format!("{} ** {}", part(0, ATOM), part(1, SIGN)),
        Form::Binary => format!("{} {word} {}", part(0, level), part(1, level + 1)),
        Form::Boolean => {
            format!("{} {word} {}", part(0, level + 1), rest(&format!(" {word} "), level + 1))
        }
        Form::Unary if word == "not" => format!("not {}", part(0, level)),
        Form::Unary => format!("{word}{}", part(0, level)),
        Form::Compare => format!("{} {}", part(0, COMPARE + 1), rest(" ", LOOSEST)),
        Form::Comparison => format!("{word} {}", part(0, COMPARE + 1)),
        Form::Conditional => format!("{} if {} else {}", part(0, OR), part(1, OR), part(2, level)),
        Form::Lambda if node.field(0).is_empty() => format!("lambda: {}", part(1, LOOSEST)),
        Form::Lambda => format!("lambda {}: {}", list(node.field(0)), part(1, LOOSEST)),
        Form::Subscript => format!("{}[{}]", receiver(node), part(1, LOOSEST)),
        Form::Slice => {
            let parts = if node.field(2).is_empty() { 2 } else { 3 };
            (0..parts).map(|i| joined(node.field(i), "", OR)).collect::<Vec<_>>().join(":")
        }
        Form::ListComprehension => format!("[{} {}]", part(0, LOOSEST), rest(" ", LOOSEST)),
        Form::Generator => format!("({} {})", part(0, LOOSEST), rest(" ", LOOSEST)),
        Form::ForClause => {
            let head = format!("for {} in {}", part(0, LOOSEST), part(1, OR));
            node.field(2).iter().fold(head, |text, test| text + " if " + &at_level(test, OR))
        }
        Form::Keyword | Form::DefaultParameter => format!("{word}={}", part(0, LOOSEST)),
        Form::Starred => format!("*{}", part(0, ATOM)),
        Form::Pair => format!("{}: {}", part(0, OR), part(1, LOOSEST)),
        _ => word.clone(),
    }
}

fn precedence(node: &Node) -> u8 {
    match (node.form, node.word.as_str()) {
        (Form::Lambda, _) => LOOSEST,
        (Form::Conditional, _) => 1,
        (Form::Boolean, "or") => OR,
        (Form::Boolean, _) => 3,
        (Form::Unary, "not") => NOT,
        (Form::Compare, _) => COMPARE,
        (Form::Binary, "|") => 6,
        (Form::Binary, "^") => 7,
        (Form::Binary, "&") => 8,
        (Form::Binary, "<<" | ">>") => 9,
        (Form::Binary, "+" | "-") => 10,
        (Form::Binary, "**") => 13,
        (Form::Binary, _) => 11,
        (Form::Unary, _) => SIGN,
        _ => ATOM,
    }
}

/// Brackets a node that binds more loosely than its place needs.
fn at_level(node: &Node, level: u8) -> String {
    if precedence(node) < level { format!("({})", flat(node)) } else { flat(node) }
}

fn operand(node: &Node, field: usize, level: u8) -> String {
    node.child(field).map_or(HOLE.into(), |child| at_level(child, level))
}

/// What stands before a dot or a bracket. `1.real` would read as a number, hence `(1).real`.
fn receiver(node: &Node) -> String {
    let number = node.child(0).is_some_and(|child| child.form == Form::Number);
    operand(node, 0, ATOM + u8::from(number))
}

fn joined(nodes: &[Node], separator: &str, level: u8) -> String {
    nodes.iter().map(|node| at_level(node, level)).collect::<Vec<_>>().join(separator)
}

fn list(nodes: &[Node]) -> String {
    joined(nodes, ", ", LOOSEST)
}

/// A string literal that holds exactly `text`, whatever is in it.
fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            '\n' => literal.push_str("\\n"),
            // The separators are line breaks to editors; the rest are invisible or reorder text.
            c if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{feff}') => {
                let _ = write!(literal, "\\u{:04x}", u32::from(c));
            }
            c => literal.push(c),
        }
    }
    literal + "\""
}
