//! A program as a file that runs on Hearthbreaker. The tester puts the API's names in scope, where
//! Hearthbreaker needs each imported.

use crate::ALIASES;
use crate::tables::{CARDS, CLASSES, sections};
use crate::words::{Line, lines};

/// Two lines, because Python takes an encoding from a comment in the first two, and a card's name
/// could spell one.
const PREAMBLE: &str = "\
# A card for Hearthbreaker, exported from CodeGen-Test.
# Import this file before hearthbreaker.engine, which then lists the card with its own.
";

/// The names that the tables of classes and cards lack, or have twice.
const OTHERS: &str = "\
[cards.spells.druid]
Moonfire
[cards.spells.neutral]
spare_part_list
[constants]
CARD_RARITY CHARACTER_CLASS MINION_TYPE
[game_objects]
GameException
[tags.base]
CARD_SOURCE
";

/// The module that a name in a program's scope comes from, if it is one of Hearthbreaker's.
pub fn module_of(name: &str) -> Option<String> {
    let name = Some(name).filter(|name| !name.is_empty())?;
    let find = |table, names: fn(&str) -> &str| {
        let lists = |line| names(line).split([' ', '!', '=']).any(|listed| listed == name);
        sections(table).find(|&(module, line)| module != "powers" && lists(line)).map(|row| row.0)
    };
    let class_names: fn(&str) -> &str = |line| line.split(['>', ':']).nth(1).unwrap_or_default();
    let module = find(OTHERS, |line| line).or_else(|| find(CLASSES, class_names));
    let card = || Some(format!("hearthbreaker.cards.{}", find(CARDS, |line| line)?));
    module.map(|module| format!("hearthbreaker.{module}")).or_else(card)
}

/// `program` beneath the imports that it lacks, and a comment that holds `about`.
pub fn export(program: &str, about: &str) -> String {
    // An exported file may be edited and exported again.
    let earlier = program.strip_prefix(PREAMBLE).and_then(|rest| rest.split_once("\n\n"));
    let program = with_tags_unhidden(earlier.map_or(program, |(_, rest)| rest));
    let mut file = format!("{PREAMBLE}#\n");
    for line in about.split(ends_comment).map(str::trim).filter(|line| !line.is_empty()) {
        file += &format!("# {line}\n");
    }
    let imports = imports(&program);
    if !imports.is_empty() {
        file += &format!("\n{imports}\n");
    }
    file + "\n" + program.trim_matches(['\n', '\r']) + "\n"
}

/// Whatever Python or an editor takes for the end of a line, or that reorders one.
fn ends_comment(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One statement for each module, in order.
fn imports(program: &str) -> String {
    let mut wanted: Vec<(String, String)> = Vec::new();
    let lines = lines(program);
    let free = free_names(&lines).into_iter();
    for import in free.filter_map(|path| import_for(path, program, &lines)) {
        if let Err(place) = wanted.binary_search(&import) {
            wanted.insert(place, import);
        }
    }
    let statement = |group: &[(String, String)]| {
        let names: Vec<_> = group.iter().map(|(_, name)| name.as_str()).collect();
        match group[0].0.as_str() {
            "" => format!("import {}\n", names.join("\nimport ")),
            module => format!("from {module} import {}\n", names.join(", ")),
        }
    };
    wanted.chunk_by(|a, b| a.0 == b.0).map(statement).collect()
}

/// The module to import from, which is empty for a plain `import`, and what to import.
fn import_for(path: &str, program: &str, lines: &[Line]) -> Option<(String, String)> {
    let name = head(path);
    if let Some((_, real)) = ALIASES.iter().find(|(alias, _)| *alias == name) {
        return Some((module_of(real)?, format!("{real} as {name}")));
    }
    let words = || lines.iter().flat_map(|line| &line.words);
    let module = match name {
        "copy" => String::new(),
        "hearthbreaker" => {
            // `tags` is the one package that does not load its own modules.
            let depth = if path.starts_with("hearthbreaker.tags.") { 3 } else { 2 };
            return Some((
                String::new(),
                path.split('.').take(depth).collect::<Vec<_>>().join("."),
            ));
        }
        // An event, but for the druid's option of that name.
        "Attack" if words().zip(words().skip(1)).any(|pair| pair == (&"Choice", &name)) => {
            "hearthbreaker.cards.minions.druid".to_owned()
        }
        _ => module_of(name).or_else(|| {
            // What is only ever written `Name()` is defined nowhere, so it is one of the game's
            // cards, which the tester knows from the benchmark.
            let is_made = |word: &&str| program[end_of(word, program)..].starts_with("()");
            let is_builtin = name.ends_with("Error") || name.ends_with("Exception");
            let is_class = name.starts_with(|c: char| c.is_ascii_uppercase()) && name == path;
            let is_card = is_class && !is_builtin && words().filter(|w| **w == name).all(is_made);
            is_card.then(|| "hearthbreaker.cards".to_owned())
        })?,
    };
    Some((module, name.to_owned()))
}

/// Where a slice of the program ends in it.
fn end_of(word: &str, program: &str) -> usize {
    word.as_ptr().addr() - program.as_ptr().addr() + word.len()
}

fn head(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}

/// The dotted names that the program reads, but for those that it defines or imports. One that is
/// merely assigned counts as free: to import it does no harm.
fn free_names<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    let outermost = lines.iter().filter(|line| line.indent == 0);
    let mut bound: Vec<_> = outermost.flat_map(Line::binds).map(|name| (0, name)).collect();
    // The indent of each open block, and whether it is a class, whose names its methods do not see.
    let mut blocks: Vec<(usize, bool)> = Vec::new();
    let mut free = Vec::new();
    for line in lines {
        bound.retain(|&(indent, _)| indent <= line.indent);
        blocks.retain(|&(indent, _)| indent < line.indent);
        if blocks.last().is_some_and(|&(_, is_class)| !is_class) {
            bound.extend(line.binds().into_iter().map(|name| (line.indent, name)));
        }
        if let ["class" | "def", ..] = line.words[..] {
            blocks.push((line.indent, line.words[0] == "class"));
        }
        let is_bound = |path: &str| {
            let covers = |rest: &str| rest.is_empty() || rest.starts_with('.');
            // Importing the package alone loads none of its modules.
            let mut names = bound.iter().filter(|(_, name)| *name != "hearthbreaker");
            names.any(|(_, name)| path.strip_prefix(name).is_some_and(covers))
        };
        free.extend(line.reads().iter().filter(|path| !is_bound(path)));
    }
    free
}

/// A card called Heal may use the action `Heal`, as the tester lets the tag win. Python would find
/// the card, so its class is renamed.
fn with_tags_unhidden(program: &str) -> String {
    let lines = lines(program);
    let mut renamed = program.to_owned();
    for block in lines.chunk_by(|_, next| next.indent > 0).rev() {
        let ["class", name, ..] = block[0].words[..] else { continue };
        let is_tag = module_of(name).is_some_and(|module| module.starts_with("hearthbreaker.tags"));
        if is_tag && block.iter().flat_map(Line::reads).any(|path| head(path) == name) {
            renamed.insert_str(end_of(name, program), "Card");
        }
    }
    renamed
}
