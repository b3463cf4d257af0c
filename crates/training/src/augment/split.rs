//! Cuts a card into clauses, and gives each clause its share of the code.

use std::collections::{BTreeMap, BTreeSet};

use grammar::{Form, Node};

use super::piece::{Piece, outline, trim};
use super::words::{DETERMINERS, conditional, first_word, opening, points_back, shape, words};
use crate::syntax::walk;

/// What joins two clauses.
pub(super) const LINKS: [&str; 3] = [". ", " and ", ", then "];

pub(super) struct Splitter {
    /// How well a word of code and a word of text predict each other, from 0 to 1.
    affinity: BTreeMap<String, BTreeMap<String, f32>>,
    /// Words that begin a spell, or what follows a trigger.
    verbs: BTreeSet<String>,
    /// The cards with one keyword argument, such as Taunt: their words and code.
    simple: BTreeSet<(Vec<String>, Vec<String>)>,
}

fn masked(text: &str) -> Vec<String> {
    shape(&words(text)).split(' ').map(String::from).collect()
}

fn masked_code(node: &Node) -> Vec<String> {
    node.descendants().map(|node| outline(node).to_owned()).collect()
}

fn keywords(piece: &Piece) -> impl Iterator<Item = &Node> {
    piece.header.iter().chain(&piece.code).filter(|node| node.form == Form::Keyword)
}

impl Splitter {
    pub fn new(cards: &[Piece]) -> Self {
        let mut meetings = BTreeMap::<&str, BTreeMap<String, f32>>::new();
        let (mut said, mut written) = (BTreeMap::new(), BTreeMap::new());
        let (mut verbs, mut simple) = (BTreeSet::new(), BTreeSet::new());
        for card in cards {
            let text: BTreeSet<String> = words(&card.text).into_iter().collect();
            let code = card.nodes().chain(walk(&card.needs)).map(|node| node.word.as_str());
            text.iter().for_each(|word| *said.entry(word.clone()).or_insert(0.0) += 1.0);
            for name in code.collect::<BTreeSet<_>>() {
                *written.entry(name).or_insert(0.0) += 1.0;
                let row = meetings.entry(name).or_default();
                text.iter().for_each(|word| *row.entry(word.clone()).or_default() += 1.0);
            }
            if card.code.iter().any(|node| node.form != Form::Keyword) {
                verbs.extend(card.text.split(LINKS[0]).map(first_word));
            } else if let [only] = keywords(card).collect::<Vec<_>>()[..] {
                verbs.extend(opening(&card.text).map(|(_, action)| first_word(action)));
                simple.insert((masked(&card.text), masked_code(only)));
            }
        }
        verbs.retain(|verb| {
            !verb.is_empty() && !DETERMINERS.contains(&verb.as_str()) && !points_back(verb)
        });
        let dice = |(name, mut row): (&str, BTreeMap<String, f32>)| {
            row.iter_mut().for_each(|(word, both)| *both *= 2.0 / (said[word] + written[name]));
            (name.to_owned(), row)
        };
        Self { affinity: meetings.into_iter().map(dice).collect(), verbs, simple }
    }

    pub fn is_command(&self, text: &str) -> bool {
        self.verbs.contains(&first_word(text))
    }

    /// The card without those leading and trailing parts that are whole cards elsewhere.
    pub fn peel(&self, mut card: Piece) -> Piece {
        while card.header.len() + card.code.len() > 1 {
            let Some((keyword, rest)) = self.outer_part(&card) else { break };
            card.header.retain(|node| *node != keyword);
            card.code.retain(|node| *node != keyword);
            card.text = rest;
        }
        card
    }

    fn outer_part(&self, card: &Piece) -> Option<(Node, String)> {
        let text = &card.text;
        let is_known =
            |part, keyword| self.simple.contains(&(masked(trim(part)), masked_code(keyword)));
        text.match_indices(' ').find_map(|(at, _)| {
            let (front, back) = text.split_at(at);
            keywords(card).find_map(|keyword| {
                let rest = match (is_known(front, keyword), front.ends_with('.')) {
                    (true, _) => back,
                    (_, true) if is_known(back, keyword) => front,
                    _ => return None,
                };
                Some((keyword.clone(), trim(rest).to_owned()))
            })
        })
    }

    fn score(&self, text: &str, code: &[Node]) -> f32 {
        let text = words(text);
        let best = |name: &str| {
            let row = self.affinity.get(name)?;
            text.iter().filter_map(|word| row.get(word).copied()).reduce(f32::max)
        };
        let unit = |unit: &Node| {
            let names: BTreeSet<&str> = unit.descendants().map(|node| node.word.as_str()).collect();
            names.into_iter().filter_map(best).map(|affinity| affinity * affinity).sum::<f32>()
        };
        code.iter().map(unit).sum()
    }

    /// Where to cut `code` between two texts, and whether the first text has the second part.
    pub fn cut(&self, first: &str, second: &str, code: &[Node]) -> Option<(usize, bool)> {
        let fit = |&(at, is_crossed): &(usize, bool)| {
            let (front, back) = if is_crossed { (second, first) } else { (first, second) };
            self.score(front, &code[..at]) + self.score(back, &code[at..])
        };
        let places = (1..code.len()).filter(|at| !depends(&code[*at..], &code[..*at]));
        let cuts = places.flat_map(|at| [(at, true), (at, false)]);
        cuts.max_by(|a, b| fit(a).total_cmp(&fit(b)))
    }

    /// The piece's clauses, as far as its code falls apart in the same order.
    pub fn clauses(&self, piece: Piece) -> Vec<Piece> {
        match self.halves(&piece) {
            Some((first, rest)) => [vec![first], self.clauses(rest)].concat(),
            None => vec![piece],
        }
    }

    fn halves(&self, piece: &Piece) -> Option<(Piece, Piece)> {
        let text = &piece.text;
        let joints = LINKS.iter().flat_map(|link| text.match_indices(link));
        let (at, link) = joints
            .filter(|(at, link)| *link == LINKS[0] || self.is_command(&text[at + link.len()..]))
            .min()?;
        let (front, back) = (&text[..at], &text[at + link.len()..]);
        let (mut cut, false) = self.cut(front, back, &piece.code)? else { return None };
        // A conditional sentence has its `if` and nothing more.
        let last = piece.code.len() - 1;
        if conditional(back).is_some()
            && piece.code[last].form == Form::If
            && !depends(&piece.code[last..], &piece.code[..last])
        {
            cut = last;
        }
        let (head, tail) = piece.code.split_at(cut);
        let first = Piece { text: front.to_owned(), code: head.into(), ..piece.clone() };
        Some((first, Piece::new(back, tail.into())))
    }
}

/// Whether `tail` reads a variable that `head` sets.
fn depends(tail: &[Node], head: &[Node]) -> bool {
    let sets = |node: &Node, variable| {
        matches!(node.form, Form::Assign | Form::For) && node.field(0).contains(variable)
    };
    let assigned =
        walk(head).filter(|node| node.form == Form::Assign).flat_map(|node| node.field(0));
    let mut variables = assigned.filter(|target| target.form == Form::Name);
    variables.any(|variable| {
        walk(tail).take_while(|node| !sets(node, variable)).any(|node| node == variable)
    })
}
