//! A card as the card language's model reads it: its type, and its text.

use std::ops::Range;

use card::{Card, Class, Race, School};
use rules::{CardType, Word};

use crate::naming::singular;
use crate::passage::{Passage, Role, Token, class_name, normal_text, number, split_words};
use crate::tree::{Form, Node};

pub(crate) fn passage(card: &Card, built_in: &[String]) -> Passage {
    let text = normal_text(&card.text);
    let word = card.kind.label().to_lowercase();
    let mut tokens = vec![Token { role: Role::Kind, word, value: None, span: 0..0 }];
    tokens.extend(text_tokens(&text, &card.name, built_in));
    let mut class_name = class_name(&card.name, &[]);
    if Word::named(&class_name).is_some() || CardType::ALL.iter().any(|t| t.base() == class_name) {
        class_name.push('_');
    }
    Passage { tokens, text, class_name, header: Some(card.design(Vec::new())) }
}

pub(crate) fn text_tokens(text: &str, name: &str, built_in: &[String]) -> Vec<Token> {
    // A final full stop carries no meaning, and people often leave it out.
    let spans = split_words(text.trim_end_matches(['.', ' ']));
    let mut own_until = 0;
    let token = |span: Range<usize>| {
        let rest = &text[span.start..];
        let word = text[span.clone()].to_lowercase();
        if begins_with(rest, name) {
            own_until = span.start + name.len();
        }
        let one = singular(&word);
        let named = |name: &str| Some(Node::leaf(Form::Name, name));
        let school = || School::ALL.iter().find(|s| s.label().eq_ignore_ascii_case(&word));
        let class = || Class::ALL.iter().find(|class| begins_with(rest, class.label()));
        let race = || Race::ALL.iter().find(|race| race.label().eq_ignore_ascii_case(&one));
        let is_mention =
            |known: &String| begins_with(rest, known.strip_prefix("The ").unwrap_or(known));
        // Numbers and tribes show only their grammar, so what is learned of one holds for all.
        let (role, word, value) = if let Some(digits) = number(&word) {
            let shown = match digits.as_str() {
                "1" => "#1",
                _ if word.starts_with(char::is_alphabetic) => "#word",
                _ => "",
            };
            (Role::Number, shown.to_owned(), Some(Node::leaf(Form::Number, digits)))
        } else if let Some(class) = class() {
            (Role::Label, word, named(class.name()))
        } else if let Some(race) = race() {
            let shown = if one == word { "#tribe" } else { "#tribes" };
            (Role::Tribe, shown.to_owned(), named(race.name()))
        } else if let Some(school) = school() {
            (Role::Label, word, named(school.name()))
        } else if span.start < own_until {
            (Role::Own, word, None)
        } else if built_in.iter().any(is_mention) {
            (Role::Mention, word, None)
        } else if rest.starts_with(char::is_uppercase) {
            (Role::Capital, word, None)
        } else {
            (Role::Word, word, None)
        };
        Token { role, word, value, span }
    };
    spans.into_iter().map(token).collect()
}

/// Whether the text starts with these whole words or their plural, in any letter case.
fn begins_with(text: &str, words: &str) -> bool {
    let initial = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
    initial(text) == initial(words)
        && text.split_at_checked(words.len()).is_some_and(|(head, rest)| {
            head.eq_ignore_ascii_case(words)
                && !words.is_empty()
                && !rest.strip_prefix(['s', 'S']).unwrap_or(rest).starts_with(char::is_alphabetic)
        })
}

impl Passage {
    /// The text from one token to another, as it stands.
    pub(crate) fn words(&self, first: u16, last: u16) -> Option<&str> {
        let tokens = self.tokens.get(usize::from(first)..=usize::from(last))?;
        let (first, last) = (&tokens.first()?.span, &tokens.last()?.span);
        (!first.is_empty() && !last.is_empty()).then(|| &self.text[first.start..last.end])
    }

    /// Those words as a name: singular, and with capitals unless they have their own.
    pub(crate) fn name(&self, first: u16, last: u16) -> Option<String> {
        let words = self.words(first, last).filter(|_| self.is_name(first, last))?;
        let name = crate::token_name(words);
        if !words.starts_with(char::is_uppercase) || !words.contains(char::is_lowercase) {
            return Some(name);
        }
        let last_word = words.rfind(' ').map_or(0, |space| space + 1);
        let own = words.char_indices().map(Some).chain(std::iter::repeat(None));
        let cased = |(letter, own): (char, Option<(usize, char)>)| match own {
            Some((at, own)) if at != last_word && own.eq_ignore_ascii_case(&letter) => own,
            _ => letter,
        };
        Some(name.chars().zip(own).map(cased).collect())
    }
}
