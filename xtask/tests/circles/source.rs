//! The paths that a Rust file names. It reads tokens, and so sees into macros too.

use std::collections::BTreeMap;

type Path = Vec<String>;

#[derive(Default)]
pub struct Source {
    /// What each `use` brings in, by the name that it gives.
    imports: BTreeMap<String, Path>,
    /// The paths in its code, and those of its private imports.
    pub paths: Vec<Path>,
}

impl Source {
    /// Its tests are left out.
    pub fn new(text: &str) -> Self {
        let tokens = tokens(text.split("\n#[cfg(test)]\nmod tests {").next().unwrap_or(text));
        let (mut source, mut rest, mut before) = (Self::default(), &tokens[..], "");
        while let [first, ..] = *rest {
            let length = match rest {
                ["use", ..] => rest.iter().position(|&token| token == ";").unwrap_or(rest.len()),
                _ => 1 + 2 * rest[1..].chunks(2).take_while(|pair| pair[0] == "::").count(),
            };
            let (taken, after) = rest.split_at(length.min(rest.len()));
            if first == "use" {
                source.read_use(&taken[1..], !["pub", ")"].contains(&before));
            } else if ![".", "mod", "fn"].contains(&before) {
                source.paths.push(taken.iter().step_by(2).map(|&name| name.to_owned()).collect());
            }
            (rest, before) = (after, first);
        }
        source
    }

    pub fn import(&self, name: &str) -> Option<&Path> {
        // What begins with its own name is another crate, or a child.
        self.imports.get(name).filter(|path| path[0] != name)
    }

    fn read_use(&mut self, tree: &[&str], is_private: bool) {
        let (mut path, mut groups, mut name) = (Path::new(), vec![0], None);
        let mut tokens = tree.iter().chain(&[","]);
        while let Some(&token) = tokens.next() {
            match token {
                "::" => {}
                "{" => groups.push(path.len()),
                "as" => name = tokens.next().map(|&alias| alias.to_owned()),
                "self" if !path.is_empty() => name = path.last().cloned(),
                "," | "}" => {
                    if let Some(name) = name.take() {
                        self.imports.insert(name, path.clone());
                        self.paths.extend(is_private.then(|| path.clone()));
                    }
                    groups.truncate(groups.len() - usize::from(token == "}"));
                    path.truncate(groups[groups.len() - 1]);
                }
                _ => {
                    path.push(token.to_owned());
                    name = Some(token.to_owned());
                }
            }
        }
    }
}

/// Words, `::` and single marks, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = skipped(text).unwrap_or_else(|| {
            let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
            let length = if text.starts_with("::") { 2 } else { word.max(first.len_utf8()) };
            tokens.extend((!first.is_whitespace()).then_some(&text[..length]));
            length
        });
        text = &text[length..];
    }
    tokens
}

/// The length of the comment or the literal that a text begins with.
fn skipped(text: &str) -> Option<usize> {
    let through = |from: usize, end: &str| Some(from + text[from..].find(end)? + end.len());
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'r', b'"', ..] => through(2, "\""),
        [b'r', b'#', b'"', ..] => through(3, "\"#"),
        [b'\'', b'\\', ..] => through(3, "'"),
        [b'\'', _, b'\'', ..] => Some(3),
        [b'"', rest @ ..] => {
            let mut is_escaped = false;
            let end = rest.iter().position(|&byte| {
                let ends = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                ends
            });
            Some(end? + 2)
        }
        _ => None,
    }
}
