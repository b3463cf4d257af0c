//! A card as the model reads it: tokens, some of which can be copied into the program.

use std::ops::Range;

use card::{Card, Class, Kind, Race, plain_text};
use rules::Design;
use unicode_normalization::UnicodeNormalization;

use crate::naming::singular;
use crate::tree::{Form, Node};

const NUMBER_WORDS: [&str; 9] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// The most tokens that one card's name spans in another's text.
const LONGEST_MENTION: usize = 5;
/// The most words in the name of a token that the text describes.
pub(crate) const LONGEST_NAME: usize = 3;
/// Words that part stats from a name which follows them.
pub(crate) const JOINING_WORDS: [&str; 14] = [
    "a", "an", "and", "or", "with", "to", "for", "of", "the", "then", "into", "your", "that", "if",
];
/// Words that tie stats to the name before them.
const STATS_LEADS: [&str; 8] = ["(", "with", "that", "which", "is", "are", "has", "stats"];

/// What a token is. The model embeds the position of a variant, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Kind,
    Name,
    Cost,
    Class,
    Rarity,
    Race,
    Attack,
    /// Or a weapon's durability.
    Health,
    /// An attribute that this card lacks.
    Absent,
    Word,
    Number,
    Tribe,
    /// The first word of another card's name.
    Mention,
    /// This and those below are only in the card language's passages. A word with a capital letter.
    Capital,
    /// A spell school or a class.
    Label,
    /// A word of the card's own name.
    Own,
}

impl Role {
    /// Whether it is a word of the text that stands for no value.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Word | Self::Capital | Self::Own)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub role: Role,
    /// In lower case. Empty for attributes, numbers and tribes: the model can only point at those,
    /// so it treats a cost of 25 just as it treats a cost of 2.
    pub word: String,
    /// What pointing at this token writes.
    pub value: Option<Node>,
    /// Its bytes in [`Passage::text`]; empty for an attribute, and for a number from a test.
    pub span: Range<usize>,
}

/// A token for each attribute, always in the same order, and then the text's. The card language
/// reads no attribute but the type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub tokens: Vec<Token>,
    /// The card's text without markup, in Unicode's composed form (NFC).
    pub text: String,
    pub class_name: String,
    /// In the card language, all of the program but its abilities.
    pub(crate) header: Option<Design>,
}

impl Passage {
    /// `known_cards` are the class names of the cards that the text may mention.
    pub fn new(card: &Card, known_cards: &[String]) -> Self {
        let text = normal_text(&card.text);
        let mut tokens = attribute_tokens(card);
        tokens.extend(text_tokens(&text, known_cards));
        Self { class_name: class_name(&card.name, &tokens), tokens, text, header: None }
    }

    /// Whether the tokens from `first` to `last` may be the name of a token that the text describes:
    /// up to three words, or four in the card language, which may have apostrophes and hyphens inside.
    pub fn is_name(&self, first: u16, last: u16) -> bool {
        let is_word = |token: &Token| {
            token.role != Role::Number && self.written(token).starts_with(char::is_alphabetic)
        };
        let tokens = self.tokens.get(usize::from(first)..=usize::from(last)).unwrap_or_default();
        let (mut words, longest) = (1, LONGEST_NAME + usize::from(self.header.is_some()));
        let continues = |pair: &[Token]| {
            let apart = pair[0].span.end < pair[1].span.start;
            words += usize::from(apart);
            let joins = |token: &Token| !apart && matches!(self.written(token), "'" | "-");
            words <= longest && pair.iter().all(|token| is_word(token) || joins(token))
        };
        tokens.first().is_some_and(is_word)
            && tokens.last().is_some_and(is_word)
            && tokens.windows(2).all(continues)
    }

    /// Adds a number from outside the text for the pointer to copy, unless the text has it.
    pub fn add_number(&mut self, number: u64, word: String) {
        let value = Some(Node::leaf(Form::Number, number.to_string()));
        if !self.tokens.iter().any(|token| token.role == Role::Number && token.value == value) {
            self.tokens.push(Token { role: Role::Number, word, value, span: 0..0 });
        }
    }

    /// A token as the text has it.
    pub(crate) fn written(&self, token: &Token) -> &str {
        self.text.get(token.span.clone()).unwrap_or_default()
    }
}

pub(crate) fn normal_text(typed: &str) -> String {
    plain_text(typed).nfc().collect()
}

/// The spans of runs of letters, runs of digits and single marks.
pub fn split_words(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (start, c) in text.char_indices() {
        let continues = (c.is_alphabetic() && previous.is_alphabetic())
            || (c.is_ascii_digit() && previous.is_ascii_digit());
        match spans.last_mut() {
            Some(span) if continues => span.end = start + c.len_utf8(),
            _ if c.is_whitespace() => {}
            _ => spans.push(start..start + c.len_utf8()),
        }
        previous = c;
    }
    spans
}

fn tribe(race: Race) -> Node {
    Node::constant("MINION_TYPE", race.label())
}

fn attribute_tokens(card: &Card) -> Vec<Token> {
    let number = |value: u32| Node::leaf(Form::Number, value.to_string());
    let class = if card.class == Class::Neutral { "All" } else { card.class.label() };
    let health = if card.kind == Kind::Weapon { card.durability } else { card.health };
    let values = [
        (Role::Name, Some(Node::leaf(Form::Str, &card.name))),
        (Role::Cost, Some(number(card.cost))),
        (Role::Class, Some(Node::constant("CHARACTER_CLASS", class))),
        (Role::Rarity, card.rarity.map(|rarity| Node::constant("CARD_RARITY", rarity.label()))),
        (Role::Race, card.race.map(tribe)),
        (Role::Attack, card.attack.map(number)),
        (Role::Health, health.map(number)),
    ];
    let word = card.kind.label().to_lowercase();
    let mut tokens = vec![Token { role: Role::Kind, word, value: None, span: 0..0 }];
    tokens.extend(values.map(|(role, value)| Token {
        role: if value.is_some() { role } else { Role::Absent },
        word: String::new(),
        value,
        span: 0..0,
    }));
    tokens
}

pub(crate) fn text_tokens(text: &str, known_cards: &[String]) -> Vec<Token> {
    // A final full stop carries no meaning, and people often leave it out.
    let spans = split_words(text.trim_end_matches(['.', ' ']));
    let words: Vec<String> = spans.iter().map(|span| text[span.clone()].to_lowercase()).collect();
    let token = |(index, span): (usize, Range<usize>)| {
        let word = &words[index];
        let (role, value) = if let Some(digits) = number(word) {
            (Role::Number, Some(Node::leaf(Form::Number, digits)))
        } else if let Some(name) = mention(&words, index, known_cards) {
            (Role::Mention, Some(Node::call(name, Vec::new())))
        } else if let Some(race) = Race::from_label(&singular(word)) {
            (Role::Tribe, Some(tribe(race)))
        } else {
            (Role::Word, None)
        };
        let hidden = matches!(role, Role::Number | Role::Tribe);
        Token { role, word: if hidden { String::new() } else { word.clone() }, value, span }
    };
    spans.into_iter().enumerate().map(token).collect()
}

/// The word as a Python integer, which may not start with a zero.
pub(crate) fn number(word: &str) -> Option<String> {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        let digits = word.trim_start_matches('0');
        return Some(if digits.is_empty() { "0" } else { digits }.to_owned());
    }
    NUMBER_WORDS.iter().position(|known| *known == word).map(|index| (index + 2).to_string())
}

/// The longest known card whose name begins at `words[start]`, unless the text gives it other stats.
fn mention<'a>(words: &[String], start: usize, known_cards: &'a [String]) -> Option<&'a str> {
    let initial = words[start].bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_uppercase();
    let known_cards: Vec<_> =
        known_cards.iter().filter(|name| name.as_bytes().first() == Some(&initial)).collect();
    (start + 1..=words.len().min(start + LONGEST_MENTION)).rev().find_map(|end| {
        let letters = words[start..end].concat().replace(['\'', '-'], "");
        let one = singular(&letters);
        let matches =
            |name: &&String| name.eq_ignore_ascii_case(&letters) || name.eq_ignore_ascii_case(&one);
        // "Murloc" alone is the tribe, though a token has that name too.
        known_cards
            .iter()
            .copied()
            .find(matches)
            .map(String::as_str)
            .filter(|n| Race::from_label(n).is_none())
            .filter(|n| {
                given_stats(words, start..end).is_none_or(|s| card_api::stats(n) == Some(s))
            })
    })
}

/// The attack and health that the text gives to the name at `words[name]`: "2/3 fire whelps",
/// "a whelp (2/3)" or "a whelp with 2/3".
pub(crate) fn given_stats(words: &[String], name: Range<usize>) -> Option<(u32, u32)> {
    let stats_at = |start: usize| match words.get(start..start + 3)? {
        [attack, slash, health] if slash == "/" => attack.parse().ok().zip(health.parse().ok()),
        _ => None,
    };
    let is_adjective = |word: &&String| {
        word.starts_with(char::is_alphabetic) && !JOINING_WORDS.contains(&word.as_str())
    };
    let adjectives = words[..name.start].iter().rev().take(2).take_while(is_adjective).count();
    let is_lead = |word: &&String| STATS_LEADS.contains(&word.as_str());
    let leads = words[name.end..].iter().take(3).take_while(is_lead).count();
    let before = (name.start - adjectives).checked_sub(3).and_then(stats_at);
    before.or_else(|| stats_at(name.end + leads))
}

/// An ASCII identifier that hides no name which the program may need.
pub(crate) fn class_name(name: &str, tokens: &[Token]) -> String {
    let ascii = deunicode::deunicode(name).replace('\'', "");
    let mut class = String::new();
    for word in ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        class.push_str(&word[..1].to_ascii_uppercase());
        class.push_str(&word[1..]);
    }
    if !class.starts_with(|c: char| c.is_ascii_alphabetic()) {
        class.insert_str(0, "Card");
    }
    let reserved = ["True", "False", "None"].contains(&class.as_str());
    let mentioned = tokens.iter().flat_map(|t| &t.value).any(|value| value.is(Form::Call, &class));
    if reserved || mentioned || card_api::global_names().any(|global| global == class) {
        class.push('_');
    }
    class
}
