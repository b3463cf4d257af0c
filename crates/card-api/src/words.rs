//! The names in Python source, line by line. A parser would weigh more than the rest of the page,
//! and would refuse a program that is half written.

/// A logical line, with at least one word.
pub struct Line<'a> {
    pub indent: usize,
    /// Its keywords and dotted names, outside strings and comments.
    pub words: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// The names that it defines or imports.
    pub fn binds(&self) -> Vec<&'a str> {
        let imported = match &self.words[..] {
            ["class" | "def", name, ..] => return vec![name],
            ["import", names @ ..] | ["from", _, "import", names @ ..] => names,
            _ => return Vec::new(),
        };
        let is_renamed = |index: usize| imported.get(index + 1) == Some(&"as");
        (0..imported.len()).filter(|&index| !is_renamed(index)).map(|i| imported[i]).collect()
    }

    pub fn reads(&self) -> &[&'a str] {
        match &self.words[..] {
            ["import" | "from", ..] => &[],
            ["class" | "def", _, rest @ ..] => rest,
            all => all,
        }
    }
}

pub fn lines(source: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut line = Line { indent: indent(source), words: Vec::new() };
    let (mut rest, mut depth) = (source, 0_usize);
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        match next {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '\\' => length = rest.find('\n').map_or(length, |end| end + 1),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '\n' | ';' if depth == 0 => {
                let indent = if next == ';' { line.indent } else { indent(&rest[1..]) };
                lines.push(std::mem::replace(&mut line, Line { indent, words: Vec::new() }));
            }
            '"' | '\'' => {
                length = string_length(rest);
                if source[..source.len() - rest.len()].ends_with(['f', 'F']) {
                    line.words.extend(formatted_words(&rest[..length]));
                }
            }
            _ if is_in_word(next) => {
                length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
                line.words.push(&rest[..length]);
            }
            _ => {}
        }
        rest = &rest[length..];
    }
    lines.push(line);
    lines.retain(|line| !line.words.is_empty());
    lines
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || !c.is_ascii()
}

fn indent(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

/// The bytes of the literal that `text` starts with. One that is never closed ends with its line.
fn string_length(text: &str) -> usize {
    let is_long = text.starts_with("\"\"\"") || text.starts_with("'''");
    let quote = &text[..if is_long { 3 } else { 1 }];
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((index, c)) = characters.next() {
        match c {
            '\\' => drop(characters.next()),
            '\n' if !is_long => return index,
            _ if text[index..].starts_with(quote) => return index + quote.len(),
            _ => {}
        }
    }
    text.len()
}

/// The words between an f-string's braces.
fn formatted_words(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal.split('{').skip(1).filter_map(|part| part.split('}').next());
    fields.flat_map(|field| field.split(|c| !is_in_word(c))).filter(|word| !word.is_empty())
}
