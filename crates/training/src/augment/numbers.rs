//! Keeps the numbers of a lesson's pieces distinct, so that each has one source in the text.
//!
//! While pieces are joined, a number that the code takes from the text is a *mark*: a number of six
//! digits, which no card has.

use std::ops::Range;

use card::Card;
use grammar::{Form, Node, Passage, Role, link};

use super::piece::Piece;
use crate::syntax::{number, replace, walk};

const FIRST_MARK: u32 = 100_000;
/// More than the tokens of a piece.
const MARKS_PER_COPY: u32 = 1000;
const COPIES: u32 = 900;

pub(super) fn is_mark(word: &str) -> bool {
    word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The piece with marks for its numbers. `card` is any card.
pub(super) fn marked(mut piece: Piece, card: &Card) -> Piece {
    let passage = Passage::new(&Card { text: piece.text.clone(), ..card.clone() }, &[]);
    let has_sentences = !piece.is_one_sentence();
    let in_header = piece.header.len();
    let mut tree = Node::new(Form::Module, "", vec![[piece.header, piece.code].concat()]);
    mend(&mut tree, &passage);
    let mut tree = link(&tree, &passage);
    let mut copied = Vec::new();
    tree.rewrite(&mut |node| match node.form {
        Form::CardClass => (node.form, node.word) = (Form::Class, passage.class_name.clone()),
        Form::Copy(index) => {
            let token = &passage.tokens[usize::from(index)];
            let Some(value) = &token.value else { return };
            // A number stays if `can_use` repeats it, or if it may be another sentence's.
            let is_unsure = has_sentences
                && passage
                    .tokens
                    .iter()
                    .filter(|t| t.role == token.role && t.value == token.value)
                    .count()
                    > 1;
            if token.role == Role::Number
                && !is_unsure
                && !walk(&piece.needs).any(|need| need == value)
            {
                copied.push(usize::from(index));
                *node = number(FIRST_MARK + u32::from(index));
            } else {
                node.clone_from(value);
            }
        }
        _ => {}
    });
    piece.text = passage.text;
    for (index, token) in passage.tokens.iter().enumerate().rev() {
        if copied.contains(&index) {
            piece.text.replace_range(token.span.clone(), &(FIRST_MARK + index as u32).to_string());
        }
    }
    piece.header = tree.fields.remove(0);
    piece.code = piece.header.split_off(in_header);
    piece
}

/// A few programs are off by one from their text. If one number is left over on each side, and the
/// two are neighbours, the text's wins.
fn mend(tree: &mut Node, passage: &Passage) -> Option<()> {
    let linked = link(tree, passage);
    let value = |node: &Node| node.word.parse::<u32>().ok().filter(|_| node.form == Form::Number);
    let is_copied = |index| linked.descendants().any(|node| node.form == Form::Copy(index));
    let spare =
        (0..).zip(&passage.tokens).filter(|(i, t)| t.role == Role::Number && !is_copied(*i));
    let said: Vec<u32> = spare.filter_map(|(_, token)| value(token.value.as_ref()?)).collect();
    let written: Vec<u32> = linked.descendants().filter_map(value).filter(|n| *n > 2).collect();
    let ([said], [written]) = (&said[..], &written[..]) else { return None };
    if said.abs_diff(*written) == 1 {
        replace(std::slice::from_mut(tree), &number(written), &number(said));
    }
    Some(())
}

fn digit_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find(|c: char| c.is_ascii_digit())?;
        from = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
        Some(start..from)
    })
}

pub(super) fn marks(text: &str) -> impl Iterator<Item = &str> {
    digit_runs(text).map(|run| &text[run]).filter(|digits| is_mark(digits))
}

fn renumber(piece: &mut Piece, new: impl Fn(u32) -> u32) {
    let new = |mark: &str| mark.parse().ok().filter(|_| is_mark(mark)).map(|n| new(n).to_string());
    let runs: Vec<_> = digit_runs(&piece.text).collect();
    for run in runs.into_iter().rev() {
        if let Some(digits) = new(&piece.text[run.clone()]) {
            piece.text.replace_range(run, &digits);
        }
    }
    piece.rewrite(&mut |node| {
        if let Some(digits) = new(&node.word) {
            node.word = digits;
        }
    });
}

/// The piece with the marks of the `copy`th copy.
pub(super) fn shifted(piece: &Piece, copy: u32) -> Piece {
    let mut piece = piece.clone();
    renumber(&mut piece, |mark| mark + copy % COPIES * MARKS_PER_COPY);
    piece
}

/// Turns marks into small numbers that the piece does not have yet, from `least` up.
pub(super) fn settle(piece: &mut Piece, least: u32) {
    let said = digit_runs(&piece.text).map(|run| &piece.text[run]);
    let written = piece.nodes().chain(walk(&piece.needs)).map(|node| node.word.as_str());
    let taken: Vec<u32> = said.chain(written).filter_map(|word| word.parse().ok()).collect();
    let free = (least..).filter(|value| !taken.contains(value));
    let old = marks(&piece.text).filter_map(|mark| mark.parse().ok());
    let pairs: Vec<(u32, u32)> = old.zip(free).collect();
    renumber(piece, |mark| pairs.iter().find(|pair| pair.0 == mark).map_or(mark, |pair| pair.1));
}
