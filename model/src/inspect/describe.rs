//! Actions and the encoders' inputs, in words.

use card::{Card, Kind};
use grammar::{Action, Change, Outline, Passage, Role};
use repair::Feedback;
use repair::inspection::Phrase::{self, Code, Plain};
use repair::inspection::Token;

use crate::Vocabulary;
use crate::features::test_words;

/// A merged action may add dozens of nodes. So many are named.
const NAMED_NODES: usize = 5;

/// What an action would do to the tree.
pub fn action(
    before: &Outline,
    action: Action,
    passage: &Passage,
    kind: Kind,
) -> Option<Vec<Phrase>> {
    let mut after = before.clone();
    let changes = after.take(action)?;
    let label = |node: usize| Code(after.nodes()[node].label());
    if let (Action::Copy(index), [Change::Added(node)]) = (action, &changes[..]) {
        let source = match passage.tokens[usize::from(index)].role {
            role if is_text(role) => format!("from word {}", text_place(passage, index.into())),
            role => format!("from the {}", part(role, kind)),
        };
        return Some(vec![Plain("copy".into()), label(*node), Plain(source)]);
    }

    // Ends between a run's first and last node only shape the nodes, and go without saying.
    let is_end = |change: &&Change| matches!(change, Change::Ended(..));
    let (leading, rest) = changes.split_at(changes.iter().take_while(is_end).count());
    let (middle, trailing) =
        rest.split_at(rest.len() - rest.iter().rev().take_while(is_end).count());
    let ending = |ends: &[Change]| match *ends.last()? {
        Change::Ended(0, _) => Some(vec![Plain("finish the program".into())]),
        Change::Ended(node, _) if after.nodes()[node].closed != usize::MAX => {
            Some(vec![Plain("close".into()), label(node)])
        }
        Change::Ended(node, wants) => {
            Some(vec![Plain(format!("end the {wants}s of")), label(node)])
        }
        _ => None,
    };

    let mut clauses: Vec<Vec<Phrase>> = ending(leading).into_iter().collect();
    let middle: Vec<&Change> = middle.iter().filter(|change| !is_end(change)).collect();
    for run in middle.chunk_by(|a, b| std::mem::discriminant(*a) == std::mem::discriminant(*b)) {
        let (mut nodes, mut letters) = (Vec::new(), Vec::new());
        for change in run {
            match **change {
                Change::Added(node) => nodes.push(label(node)),
                Change::Letter(byte) => letters.push(byte),
                Change::Spelling(kind) => clauses.push(vec![Plain(format!("spell out a {kind}"))]),
                Change::Ended(..) => {}
            }
        }
        if nodes.len() > NAMED_NODES + 1 {
            let more = nodes.drain(NAMED_NODES..).count();
            nodes.push(Plain(format!("and {more} more")));
        }
        if !nodes.is_empty() {
            clauses.push([vec![Plain("add".into())], nodes].concat());
        } else if !letters.is_empty() {
            clauses.push(vec![Plain("write".into()), Code(letters.escape_ascii().to_string())]);
        }
    }
    clauses.extend(ending(trailing));
    Some(clauses.join(&Plain("then".into())))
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
            (role, Some(value)) if !is_text(role) => &value.word,
            _ => &passage.text[token.span.clone()],
        };
        // An absent attribute is known only by its place.
        let role = ATTRIBUTES.get(index).copied().unwrap_or(token.role);
        let unknown = token.role == Role::Word && !vocabulary.words.knows(&token.word);
        let read_as = vocabulary.words.correction(&token.word).filter(|_| unknown);
        Token { unknown, read_as, ..known(text, part(role, card.kind)) }
    };
    passage.tokens.iter().enumerate().map(token).collect()
}

pub fn test_info(feedback: &Feedback, vocabulary: &Vocabulary) -> Vec<Token> {
    let words = test_words(&feedback.failure, vocabulary.reads_closely);
    words.map(|(text, part)| known(text, ["error", "message", "fragment"][part as usize])).collect()
}

/// A start mark, and then each action by the first nodes that it added.
pub fn program(feedback: &Feedback, passage: &Passage, vocabulary: &Vocabulary) -> Vec<Token> {
    let mut outline = Outline::new(&vocabulary.grammar, passage);
    let token = |action| {
        let changes = outline.take(action).unwrap_or_default();
        let added = changes.iter().filter_map(|change| match *change {
            Change::Added(node) => Some(outline.nodes()[node].label()),
            Change::Spelling(_) => Some("spell".to_owned()),
            Change::Letter(byte) => Some(byte.escape_ascii().to_string()),
            Change::Ended(..) => None,
        });
        let text = match &added.collect::<Vec<_>>()[..] {
            [] => "end".to_owned(),
            [first, second, _, ..] => format!("{first} {second} …"),
            few => few.join(" "),
        };
        known(&text, "action")
    };
    let actions = vocabulary.actions(&feedback.program, passage).unwrap_or_default();
    [known("start", "action")].into_iter().chain(actions.into_iter().map(token)).collect()
}

fn known(text: &str, part: &str) -> Token {
    Token { text: text.to_owned(), part: part.to_owned(), unknown: false, read_as: None }
}

fn is_text(role: Role) -> bool {
    matches!(role, Role::Word | Role::Number | Role::Tribe | Role::Mention)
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
