//! Card text without its markup.

/// Emphasis and HearthstoneJSON's `[x]`, in angle or square brackets, opening or closing.
const TAGS: [&str; 6] = ["b", "i", "u", "x", "em", "strong"];
/// `_x000D_` is how Excel spells a carriage return.
const BREAKS: [&str; 8] = ["<br>", "<br/>", "<br />", "</br>", "<p>", "</p>", "\\n", "_x000D_"];
#[rustfmt::skip]
const ENTITIES: [(&str, char); 13] = [
    ("nbsp", ' '), ("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''),
    ("lsquo", '‘'), ("rsquo", '’'), ("ldquo", '“'), ("rdquo", '”'),
    ("ndash", '–'), ("mdash", '—'), ("minus", '−'),
];
/// Blanks that the game fills during play with what the words beside them already settle: the `n` of
/// "an", a known token's stats, and whom a class Heralds.
const ADORNMENTS: [(&str, &str); 3] =
    [(" a{1} ", " a "), ("{0} Silver Hand", "Silver Hand"), ("Herald {0}", "Herald")];

/// The text as a player reads it: no tags, entities, `$` or `#` marks, line breaks, invisible
/// characters, curly quotes, marks of plurals, or what the game shows only during play. An `@` or
/// a `{0}` that stands for an amount stays.
pub fn plain_text(text: &str) -> String {
    let text = with_plurals(printed_copy(&unmarked(text)));
    ADORNMENTS.iter().fold(text, |text, (marked, plain)| text.replace(marked, plain))
}

fn unmarked(text: &str) -> String {
    let text = text.split_once("~GAMEPLAY_").map_or(text, |(text, _)| text);
    let text = unescaped(text);
    let mut plain = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some(next) = rest.chars().next() {
        if let Some(after) = after_tag(rest).or(rest.strip_prefix("**")) {
            rest = after;
            continue;
        }
        if let Some(after) = BREAKS.iter().find_map(|mark| after_prefix(rest, mark)) {
            plain.push(' ');
            rest = after;
            continue;
        }
        rest = &rest[next.len_utf8()..];
        match next {
            '$' | '#' if rest.starts_with(|c: char| c.is_ascii_digit() || "@{".contains(c)) => {}
            '\\' if rest.starts_with('&') => {
                plain.push('&');
                rest = &rest[1..];
            }
            // The game marks where an effect starts, as in "Battlecry:& Draw".
            '&' if plain.ends_with(|c: char| !c.is_whitespace()) && starts_with_gap(rest) => {}
            '_' => plain.push(' '),
            '‘' | '’' | 'ʼ' | '´' => plain.push('\''),
            '“' | '”' | '„' => plain.push('"'),
            '‐' | '‑' | '–' | '—' | '−' => plain.push('-'),
            other => plain.push(other),
        }
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn starts_with_gap(text: &str) -> bool {
    match after_tag(text) {
        Some(rest) => rest.starts_with(char::is_whitespace),
        None => text.starts_with(|c: char| c.is_whitespace() || c == '_'),
    }
}

/// After the end of a sentence, `@` starts a reminder or another copy of the text, which the game
/// shows during play. The printed copy is the first that has no blank to fill.
fn printed_copy(text: &str) -> &str {
    let ends_sentence = |at: &usize| text[..*at].trim_end().ends_with(['.', '!', '?', ')', '"']);
    let cuts = text.match_indices('@').map(|(at, _)| at).filter(ends_sentence);
    let mut start = 0;
    let copy = |end| text[std::mem::replace(&mut start, end + 1)..end].trim();
    let mut copies = cuts.chain([text.len()]).map(copy).map(without_counter);
    let first = copies.next().unwrap_or_default();
    let is_whole =
        |copy: &&str| !copy.contains('{') && copy.split(' ').next() == first.split(' ').next();
    [first].into_iter().chain(copies).find(is_whole).unwrap_or(first)
}

/// A tally in brackets after the last sentence, as in "(@)" or "({0} left!)", is shown only in play.
fn without_counter(text: &str) -> &str {
    let Some((sentences, counter)) = text.rsplit_once(" (") else { return text };
    let words = counter.strip_prefix('@').or(counter.strip_prefix("{0}"));
    let is_tally = words.is_some_and(|words| {
        words == ")" || (words.ends_with("!)") && words.split(' ').count() <= 3)
    });
    if is_tally && sentences.ends_with(['.', '!']) { sentences } else { text }
}

/// `|4(card, cards)` follows the last count before it.
fn with_plurals(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, mark)) = rest.split_once("|4(")
        && let Some((forms, after)) = mark.split_once(')')
        && let Some((one, many)) = forms.split_once(',')
    {
        plain.push_str(before);
        let is_count = |word: &&str| word.parse::<u32>().is_ok() || word.starts_with(['@', '{']);
        let count = plain.rsplit([' ', '(']).find(is_count);
        plain.push_str(if count == Some("1") { one } else { many }.trim());
        rest = after;
    }
    plain + rest
}

/// Whether it takes no room and changes no letter: a zero-width space, a soft hyphen, a mark of
/// direction or of byte order.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with its HTML entities as characters, and none that is invisible.
fn unescaped(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (next, after) = entity(rest).unwrap_or((first, &rest[first.len_utf8()..]));
        // Joiners shape emoji and some scripts, so a name keeps them.
        if !is_invisible(next) && !matches!(next, '\u{200c}' | '\u{200d}') {
            plain.push(next);
        }
        rest = after;
    }
    plain
}

/// The entity at the start, and what follows it.
fn entity(text: &str) -> Option<(char, &str)> {
    let text = text.strip_prefix('&')?;
    let end = text.bytes().take(10).position(|byte| byte == b';')?;
    let name = &text[..end];
    let found = match (after_prefix(name, "#x"), name.strip_prefix('#')) {
        (Some(hex), _) => char::from_u32(u32::from_str_radix(hex, 16).ok()?)?,
        (_, Some(decimal)) => char::from_u32(decimal.parse().ok()?)?,
        _ => ENTITIES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?.1,
    };
    (found.is_whitespace() || !found.is_control()).then_some((found, &text[end + 1..]))
}

fn after_tag(text: &str) -> Option<&str> {
    let closer = if text.starts_with('<') { '>' } else { ']' };
    let inside = text.strip_prefix(['<', '['])?;
    let name = inside.strip_prefix('/').unwrap_or(inside);
    TAGS.iter().find_map(|tag| after_prefix(name, tag)?.strip_prefix(closer))
}

/// As `strip_prefix`, in any letter case.
fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The `race` of a minion that has every tribe.
pub const EVERY_RACE: &str = "All";

/// Enough of a bad value to find it by.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
