//! Whether two programs are the same tree. Sources that do not parse are compared as text.

use crate::{Node, parse, renamed};

/// Layout and the choice of quotes do not count.
pub fn same_tree(reference: &str, program: &str) -> bool {
    same_after(reference, program, |tree| tree)
}

/// The same tree, once variables are renamed consistently.
pub fn same_up_to_names(reference: &str, program: &str) -> bool {
    same_after(reference, program, |tree| renamed(&tree))
}

fn same_after(reference: &str, program: &str, change: fn(Node) -> Node) -> bool {
    match (parse(reference), parse(program)) {
        (Ok(reference), Ok(program)) => change(reference) == change(program),
        _ => reference.trim() == program.trim(),
    }
}
