//! Actions and the encoders' inputs, in words.

use std::mem::discriminant;

use card::{Card, Kind};
use grammar::{Action, Change, Outline, Passage, Role};
use messages::inspection::Phrase::{self, Code, Plain};
use messages::inspection::Token;
use repair::Feedback;

use crate::Vocabulary;
use crate::feedback::{self, Entry};

/// A merged action may add a whole method, which is cut to so many characters.
const LONGEST_SOURCE: usize = 90;
const LONGEST_TOKEN: usize = 26;

/// What an action would do to the tree.
pub fn action(
    before: &Outline,
    action: Action,
    passage: &Passage,
    kind: Kind,
) -> Option<Vec<Phrase>> {
    let mut after = before.clone();
    let changes = outermost(&mut after, action)?;
    let label = |node: usize| Code(after.nodes()[node].label());
    let plain = |words: &str| Plain(words.to_owned());
    let spelling = after.wants().filter(|(_, wants)| *wants == "letter").map(|(node, _)| node);
    let clause = |run: &[Change]| match (action, run[run.len() - 1]) {
        (Action::Copy(index), Change::Added(node)) => {
            let source = match passage.tokens[usize::from(index)].role {
                role if is_text(role) => format!("from word {}", text_place(passage, index.into())),
                role => format!("from the {}", part(role, kind)),
            };
            vec![plain("copy"), label(node), Plain(source)]
        }
        (_, Change::Added(node)) => {
            let verb = if spelling == Some(node) { "start to spell" } else { "add" };
            vec![plain(verb), Code(cut(&written(&after, run, ", "), LONGEST_SOURCE))]
        }
        (_, Change::Letter(..)) => vec![plain("write"), Code(written(&after, run, ""))],
        (_, Change::Ended(0, _)) => vec![plain("finish the program")],
        (_, Change::Ended(node, _)) if after.nodes()[node].closed != usize::MAX => {
            vec![plain("close"), label(node)]
        }
        (_, Change::Ended(node, wants)) => vec![Plain(format!("end the {wants}s of")), label(node)],
    };
    let runs = changes.chunk_by(|a, b| discriminant(a) == discriminant(b));
    Some(runs.map(clause).collect::<Vec<_>>().join(&plain("then")))
}

/// Takes an action, and gives what it did to the older nodes. The rest shows in the new ones' source.
fn outermost(outline: &mut Outline, action: Action) -> Option<Vec<Change>> {
    let older = outline.nodes().len();
    let mut changes = outline.take(action)?;
    changes.retain(|change| match *change {
        Change::Added(node) => outline.nodes()[node].parent < Some(older),
        Change::Letter(node, _) | Change::Ended(node, _) => node < older,
    });
    Some(changes)
}

fn written(outline: &Outline, changes: &[Change], separator: &str) -> String {
    let pieces = changes.iter().filter_map(|change| match *change {
        Change::Added(node) => Some(outline.source(node)),
        Change::Letter(_, byte) => Some(byte.escape_ascii().to_string()),
        Change::Ended(..) => None,
    });
    pieces.collect::<Vec<_>>().join(separator)
}

fn cut(text: &str, longest: usize) -> String {
    text.char_indices()
        .nth(longest)
        .map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn card(card: &Card, passage: &Passage, vocabulary: &Vocabulary) -> Vec<Token> {
    const ATTRIBUTES: [Role; 8] = {
        use Role::*;
        [Kind, Name, Cost, Class, Rarity, Race, Attack, Health]
    };
    let token = |(index, token): (usize, &grammar::Token)| {
        let text = match (token.role, &token.value) {
            (Role::Kind, _) => card.kind.label(),
            (Role::Class, _) => card.class.label(),
            (Role::Rarity, _) => card.rarity.map_or("", |rarity| rarity.label()),
            (Role::Race, _) => card.race.map_or("", |race| race.label()),
            (role, Some(value)) if !is_text(role) || token.span.is_empty() => &value.word,
            _ => &passage.text[token.span.clone()],
        };
        if token.role == Role::Number && token.span.is_empty() {
            return known(text, "test");
        }
        // An absent attribute is known only by its place.
        let attribute = ATTRIBUTES.get(index).filter(|_| token.span.is_empty());
        let role = attribute.copied().unwrap_or(token.role);
        let unknown = token.role.is_plain() && !vocabulary.words.knows(&token.word);
        let read_as = vocabulary
            .words
            .correction(&token.word, vocabulary.grammar.language())
            .filter(|_| unknown);
        Token { unknown, read_as, ..known(text, part(role, card.kind)) }
    };
    passage.tokens.iter().enumerate().map(token).collect()
}

pub fn test_info(feedback: &Feedback, vocabulary: &Vocabulary) -> Vec<Token> {
    let words = feedback::words(&feedback.failure, vocabulary.reads_details);
    words.iter().map(|(text, part)| known(text, part.name())).collect()
}

/// What each action added, and the marks between them.
pub fn program(feedback: &Feedback, passage: &Passage, vocabulary: &Vocabulary) -> Vec<Token> {
    let mut outline = Outline::new(&vocabulary.grammar, passage);
    let token = |entry| match entry {
        Entry::Start => known("start", "action"),
        Entry::Blamed => known("at fault:", "action"),
        Entry::Confirmed => known("confirmed:", "action"),
        Entry::Action(action) => {
            let changes = outermost(&mut outline, action).unwrap_or_default();
            let text = cut(&written(&outline, &changes, ", "), LONGEST_TOKEN);
            known(if text.is_empty() { "end" } else { &text }, "action")
        }
    };
    vocabulary.last_program(feedback, passage).into_iter().map(token).collect()
}

fn known(text: &str, part: &str) -> Token {
    Token { text: text.to_owned(), part: part.to_owned(), unknown: false, read_as: None }
}

fn is_text(role: Role) -> bool {
    role.is_plain() || matches!(role, Role::Number | Role::Tribe | Role::Mention | Role::Label)
}

/// Counts from 1 and skips punctuation, so that two equal numbers can be told apart.
fn text_place(passage: &Passage, index: usize) -> usize {
    let is_word = |token: &&grammar::Token| {
        passage.text[token.span.clone()].starts_with(char::is_alphanumeric)
    };
    passage.tokens[..=index].iter().filter(is_word).count()
}

fn part(role: Role, kind: Kind) -> &'static str {
    match role {
        Role::Kind => "type",
        Role::Name => "name",
        Role::Cost => "cost",
        Role::Class => "class",
        Role::Rarity => "rarity",
        Role::Race => "tribe",
        Role::Attack => "attack",
        Role::Health if kind == Kind::Weapon => "durability",
        Role::Health => "health",
        _ => "text",
    }
}
