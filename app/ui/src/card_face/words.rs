//! A card's text as words: which are bold, and where a line must end.

use card::plain_text;

/// The language's keywords, a line each. `build.rs` takes them from its tables.
const KEYWORDS: &str = include_str!(concat!(env!("OUT_DIR"), "/keywords.txt"));
const ENDINGS: [&str; 4] = ["", "s", "d", "ed"];
const LINE_BREAKS: [&str; 4] = ["\n", "\\n", "<br", "</p>"];
/// In a text, what is longer than this is no word, and may be broken anywhere.
const LONGEST_WORD: usize = 32;

/// What stays on one line, with the space after it.
pub struct Word {
    pub text: String,
    pub is_bold: bool,
    pub ends_line: bool,
}

/// All bold, and never broken inside a word.
pub fn of_name(name: &str) -> Vec<Word> {
    let word = |text: &str| Word { text: text.to_owned(), is_bold: true, ends_line: false };
    name.trim().split_inclusive(may_break_after).map(word).collect()
}

/// Joined, they are exactly the [`plain_text`].
pub fn of_text(marked: &str) -> Vec<Word> {
    let (text, own) = (plain_text(marked), marked_bold(marked));
    let breaks = line_breaks(marked, &text);
    // The game's own texts have this mark where their lines were broken only to fit.
    let is_fitted = marked.trim_start().starts_with("[x]");
    let mut words = Vec::new();
    let (mut start, mut bold_until, mut is_all_bold) = (0, 0, true);
    for word in text.split_inclusive(may_break_after) {
        let rest = text[start..].trim_start_matches(['"', '\'', '(']);
        let keywords = KEYWORDS.lines().chain(own.iter().map(String::as_str));
        let length = keywords.filter_map(|keyword| spelled(keyword, rest)).max();
        let opens_sentence = start == 0 || breaks.contains(&start) || text[..start].ends_with(". ");
        if let Some(length) = length.or_else(|| heading(rest).filter(|_| opens_sentence)) {
            bold_until = bold_until.max(text.len() - rest.len() + length);
        }
        let is_bold = start < bold_until;
        start += word.len();
        is_all_bold &= is_bold || !word.contains(char::is_alphabetic);

        let is_broken = breaks.contains(&start);
        let goes_on = word.ends_with(": ") || word.ends_with(", ");
        let is_cut =
            !word.ends_with(". ") && (is_fitted || text[start..].starts_with(char::is_lowercase));
        let ends_line = is_broken && !goes_on && (is_all_bold || !is_cut);
        is_all_bold |= ends_line;

        let is_long = word.chars().count() > LONGEST_WORD;
        let parts = word.split_inclusive(|_| is_long);
        words.extend(parts.map(|part| Word { text: part.to_owned(), is_bold, ends_line: false }));
        if let Some(last) = words.last_mut() {
            last.ends_line = ends_line;
        }
    }
    words
}

/// Chinese and Japanese have no spaces.
fn may_break_after(letter: char) -> bool {
    matches!(letter, ' ' | '\u{3000}'..='\u{9fff}')
}

/// Where in the plain text each of the maker's lines begins.
fn line_breaks(marked: &str, plain: &str) -> Vec<usize> {
    let places = LINE_BREAKS.iter().flat_map(|mark| marked.match_indices(mark));
    let before = places.take(64).map(|(at, _)| plain_text(&marked[..at]) + " ");
    before.filter(|before| plain.starts_with(before)).map(|before| before.len()).collect()
}

/// The phrases that the maker put between `<b>` and `</b>`, or between `**`.
fn marked_bold(marked: &str) -> Vec<String> {
    let marked = marked.replace("<b>", "**").replace("</b>", "**");
    let phrase = |text| plain_text(text).trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
    marked.split("**").skip(1).step_by(2).map(phrase).filter(|text| !text.is_empty()).collect()
}

/// The length of `keyword`, if the text begins with it, or with a form such as "Battlecries".
fn spelled(keyword: &str, text: &str) -> Option<usize> {
    let form = |stem: &str, ending: &str| {
        let (head, rest) = text.split_at_checked(stem.len())?;
        let rest = rest.strip_prefix(ending).filter(|_| head.eq_ignore_ascii_case(stem))?;
        (!rest.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(stem.len())
    };
    let plural = || form(keyword.strip_suffix('y')?, "ies");
    ENDINGS.iter().find_map(|ending| form(keyword, ending)).or_else(plural)
}

/// The length of a keyword of the maker's own: one or two capitalised words before a colon.
fn heading(text: &str) -> Option<usize> {
    let (head, _) = text.split_once(':')?;
    let is_name =
        |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_alphabetic);
    (head.split(' ').count() <= 2 && head.split(' ').all(is_name)).then_some(head.len())
}
