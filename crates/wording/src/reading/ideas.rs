//! The table of things that a text can plainly say, and finding them among its words.

use std::sync::LazyLock;

use super::words::{Token, is_slip};

type Phrase = Vec<&'static str>;

pub struct Idea {
    pub label: &'static str,
    plain: Vec<Phrase>,
    /// What else may say it in a text. None if a text may leave it unsaid.
    pub in_text: Option<Vec<Phrase>>,
    /// Likewise in a read-back.
    pub in_program: Option<Vec<Phrase>>,
    /// It is an effect, so saying it twice is doing it twice.
    pub is_counted: bool,
}

pub static IDEAS: LazyLock<Vec<Idea>> = LazyLock::new(|| {
    let lines =
        include_str!("../../tables/ideas.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(Idea::read).collect()
});

fn phrases(list: &'static str) -> Vec<Phrase> {
    let phrases = list.split(',').map(|phrase| phrase.split_whitespace().collect::<Phrase>());
    phrases.filter(|phrase| !phrase.is_empty()).collect()
}

fn is_word(pattern: &str, token: &Token) -> bool {
    match pattern.strip_suffix('*') {
        Some(stem) => token.word.starts_with(stem),
        None => pattern == token.word || (pattern == "#" && token.number.is_some()),
    }
}

fn starts(tokens: &[Token], phrase: &Phrase, is_word: impl Fn(&str, &Token) -> bool) -> bool {
    tokens.len() >= phrase.len()
        && phrase.iter().zip(tokens).all(|(word, token)| is_word(word, token))
}

impl Idea {
    fn read(line: &'static str) -> Option<Self> {
        let (label, rest) = line.split_once(": ")?;
        let mut columns = rest.split('|');
        let plain = phrases(columns.next()?);
        let mut others =
            || Some(columns.next().unwrap_or("")).filter(|c| c.trim() != "-").map(phrases);
        let (in_text, in_program) = (others(), others());
        let is_counted = label.starts_with('+');
        Some(Self { label: label.trim_start_matches('+'), plain, in_text, in_program, is_counted })
    }

    /// The places where it may be meant. `slips` marks the words that may be misspelt.
    pub fn hints(&self, others: &[Phrase], tokens: &[Token], slips: &[bool]) -> Vec<usize> {
        let is_hint = |&start: &usize| {
            let is_near = |word: &str, token: &Token| {
                let stem = word.trim_end_matches('*');
                is_word(word, token)
                    || (slips.get(start) == Some(&true)
                        && (is_slip(stem, &token.word)
                            || is_slip(stem, token.word.trim_end_matches(['s', 'e']))))
            };
            self.plain.iter().chain(others).any(|phrase| starts(&tokens[start..], phrase, is_near))
        };
        (0..tokens.len()).filter(is_hint).collect()
    }
}

/// Each idea that is plainly said, in order. The longest phrase wins, and uses up its words.
pub fn plain(tokens: &[Token]) -> Vec<&'static Idea> {
    let (mut found, mut rest) = (Vec::new(), tokens);
    while let [first, ..] = rest {
        let all = IDEAS.iter().flat_map(|idea| idea.plain.iter().map(move |phrase| (idea, phrase)));
        let here = all
            .filter(|(_, phrase)| !first.is_aside && starts(rest, phrase, is_word))
            .filter(|(_, phrase)| rest[1..phrase.len()].iter().all(|t| !t.starts_phrase));
        let here: Vec<_> = here.collect();
        let longest = here.iter().map(|(_, phrase)| phrase.len()).max().unwrap_or(1);
        found.extend(
            here.iter().filter(|(_, phrase)| phrase.len() == longest).map(|(idea, _)| *idea),
        );
        rest = &rest[longest..];
    }
    found
}

/// Whether the table has this word anywhere.
pub fn is_known(token: &Token) -> bool {
    let lists =
        IDEAS.iter().flat_map(|idea| idea.plain.iter().chain(idea.in_text.iter().flatten()));
    lists.flatten().any(|word| is_word(word, token))
}
