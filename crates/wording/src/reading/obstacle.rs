//! Texts that no program can be right for.

use std::fmt;

use card::Card;

use super::table::TABLE;
use super::words::{Token, tokens};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// With the language that it looks like, if any.
    NotEnglish(Option<&'static str>),
    /// Such as `{0}` or `@`.
    Placeholder(String),
}

impl Obstacle {
    /// The part of the text that is at fault, unless all of it is.
    pub fn words(&self) -> Option<&str> {
        match self {
            Self::NotEnglish(_) => None,
            Self::Placeholder(mark) => Some(mark),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotEnglish(None) => f.write_str("the text is not English"),
            Self::NotEnglish(Some(language)) => {
                write!(f, "the text is not English (it looks {language})")
            }
            Self::Placeholder(mark) => {
                write!(f, "the text has the placeholder {mark} where a value belongs")
            }
        }
    }
}

/// After an `@`, these show that it is typed for "at".
const AFTER_AT: [&str; 11] =
    ["the", "start", "end", "beginning", "random", "turn", "eot", "sot", "least", "most", "all"];
/// The game fills in these tokens' stats too, but their names settle them.
const BUILT_IN: [&str; 2] = ["Silver Hand Recruit", "Jade Golem"];
/// English words that other languages have too, and so are no sign of it.
const SHARED: &str = "a al all also am an as attack charge combo die do e elemental has i in is mana me \
    murloc murlocs n naga no o of on pirate pirates plus secret so to totem u w was x";
const LANGUAGES: &str = include_str!("../../tables/languages.txt");

/// Why the card cannot pass, whatever its program.
pub fn obstacle(card: &Card) -> Option<Obstacle> {
    let text = card::plain_text(&card.text);
    other_script(&text).or_else(|| other_language(&text, &card.name)).or_else(|| placeholder(&text))
}

fn placeholder(text: &str) -> Option<Obstacle> {
    let mark = text.match_indices(['{', '@']).find_map(|(at, mark)| {
        let rest = &text[at + 1..];
        if mark == "@" {
            let next = rest.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
            let is_at = AFTER_AT.contains(&&*next.unwrap_or_default().to_lowercase());
            let is_word = rest.starts_with(char::is_alphanumeric);
            return (!is_at && !is_word).then(|| mark.to_owned());
        }
        let (name, after) = rest.split_once('}')?;
        let is_name = name.len() > 1 && name.chars().all(|c| c.is_ascii_lowercase());
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit() || " {}/".contains(c));
        let is_settled = BUILT_IN.iter().any(|token| after.starts_with(token));
        ((is_name || name.parse::<u8>().is_ok()) && !is_settled).then(|| format!("{{{name}}}"))
    })?;
    Some(Obstacle::Placeholder(mark))
}

fn other_script(text: &str) -> Option<Obstacle> {
    let letters = || text.chars().filter(|letter| letter.is_alphabetic());
    let is_latin = |letter: &char| matches!(letter, '\0'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}');
    // A sign of the scripts after Thai is a syllable or more.
    let weight = |letter: char| if letter > '\u{2e80}' { 3 } else { 1 };
    let others: usize = letters().filter(|letter| !is_latin(letter)).map(weight).sum();
    let scripts = [
        ('\u{3040}'..='\u{30ff}', "Japanese"),
        ('\u{ac00}'..='\u{d7af}', "Korean"),
        ('\u{4e00}'..='\u{9fff}', "Chinese"),
        ('\u{e00}'..='\u{e7f}', "Thai"),
        ('\u{400}'..='\u{4ff}', "Russian"),
        ('\u{370}'..='\u{3ff}', "Greek"),
    ];
    let script = scripts.into_iter().find(|(range, _)| letters().any(|c| range.contains(&c)));
    let is_other = others > letters().filter(is_latin).count();
    is_other.then(|| Obstacle::NotEnglish(script.map(|(_, language)| language)))
}

fn other_language(text: &str, name: &str) -> Option<Obstacle> {
    let has = |list: &str, word: &str| list.split(' ').any(|other| other == word);
    let words = telling_words(text, name);
    let words: Vec<_> =
        words.iter().map(String::as_str).filter(|word| !has(SHARED, word)).collect();
    let languages = || {
        LANGUAGES
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.split_once(": "))
    };
    let is_foreign = |word: &str| !word.is_ascii() || languages().any(|(_, list)| has(list, word));
    let foreign = words.iter().filter(|word| is_foreign(word)).count();
    let english =
        words.iter().filter(|word| !is_foreign(word) && TABLE.spelling(word).is_some()).count();
    let is_unsayable = |word: &&&str| {
        !word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            || (word.contains('q') && !word.contains("qu"))
    };
    let is_noise = english == 0
        && words.len() >= 3
        && 2 * words.iter().filter(is_unsayable).count() >= words.len();
    let opens_foreign = words.first().is_some_and(|word| is_foreign(word));
    if foreign + usize::from(opens_foreign) <= english && !is_noise {
        return None;
    }
    let votes =
        languages().map(|(name, list)| (words.iter().filter(|word| has(list, word)).count(), name));
    let mut votes: Vec<_> = votes.collect();
    votes.sort_unstable();
    Some(Obstacle::NotEnglish(match votes[..] {
        [.., (second, _), (most, language)] if most > second => Some(language),
        _ => None,
    }))
}

/// The text's words but for names, which may be in any language: the card's, and its tokens'.
fn telling_words(text: &str, name: &str) -> Vec<String> {
    let (name, mut follows_stats) = (tokens(name), false);
    let is_telling = |token: &Token| {
        let (before, word) = (&text[..token.span.start], &text[token.span.clone()]);
        let is_capital = word.starts_with(char::is_uppercase) && !token.starts_phrase;
        follows_stats = if token.number.is_some() {
            before.ends_with('/')
        } else {
            follows_stats && is_capital
        };
        let is_own =
            name.iter().any(|own| own.word == token.word) && word.starts_with(char::is_uppercase);
        word.starts_with(char::is_alphabetic) && !follows_stats && !is_own
    };
    tokens(text).into_iter().filter(is_telling).map(|token| token.word).collect()
}
