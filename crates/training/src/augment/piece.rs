//! A stretch of a card's text together with the code that it stands for.

use std::collections::BTreeMap;

use grammar::{Form, Node};
use rand::RngExt;
use rand_pcg::Pcg32;

use super::numbers;
use super::words::{shape, words};
use crate::lesson::{FLAGS, Lesson, Site};
use crate::syntax::{conjuncts, mentions, replace, walk};

/// Stands where a target was, in text and code alike.
pub(super) const TARGET: &str = "◇";
/// Stands where a granted keyword or stat was.
pub(super) const GRANT: &str = "□";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Piece {
    /// Without a final full stop.
    pub text: String,
    /// Statements, tags, or keyword arguments of the minion or weapon.
    pub code: Vec<Node>,
    /// Keyword arguments of the card.
    pub header: Vec<Node>,
    /// What `can_use` must test.
    pub needs: Vec<Node>,
}

impl Piece {
    pub fn new(text: &str, code: Vec<Node>) -> Self {
        Self { text: trim(text).to_owned(), code, ..Self::default() }
    }

    /// All that a lesson's text stands for, if it is declarative or a spell with a plain `use`.
    pub fn of(lesson: &Lesson) -> Option<Self> {
        let mut piece = Self::new(&lesson.card.text, Vec::new());
        for (site, effect) in lesson.effects() {
            match site {
                Site::Header => piece.header.push(effect.clone()),
                Site::Maker => piece.code.push(effect.clone()),
            }
        }
        if lesson.is_declarative() {
            return Some(piece);
        }
        let (first, body) = lesson.body("use").split_first()?;
        let is_plain = lesson.base() == "SpellCard"
            && first.is(Form::Method, "use")
            && !mentions(body, "choose_option");
        piece.code = body.to_vec();
        if let [test] = lesson.body("can_use") {
            piece.needs = conjuncts(test.child(0)?).split_off(1);
        }
        is_plain.then_some(piece)
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        walk(&self.header).chain(walk(&self.code))
    }

    pub fn mentions(&self, word: &str) -> bool {
        mentions(&self.code, word) || mentions(&self.header, word)
    }

    pub fn rewrite(&mut self, edit: &mut impl FnMut(&mut Node)) {
        self.header.iter_mut().chain(&mut self.code).for_each(|node| node.rewrite(edit));
    }

    pub fn replace(&mut self, old: &Node, new: &Node) {
        replace(&mut self.code, old, new);
        replace(&mut self.header, old, new);
    }

    pub fn is_one_sentence(&self) -> bool {
        !self.text.contains(". ")
    }

    /// Whether the text names each keyword that the code has. A few train rows fail this.
    pub fn is_faithful(&self) -> bool {
        let text = self.text.to_lowercase();
        let used = |flag: &str| self.nodes().any(|node| node.word.eq_ignore_ascii_case(flag));
        FLAGS.iter().all(|flag| text.contains(flag) || !used(flag))
    }

    /// This piece and then another. Two values for one keyword fit only if both are lists.
    pub fn then(mut self, link: &str, next: Self) -> Option<Self> {
        self.text = if self.text.is_empty() { next.text } else { self.text + link + &next.text };
        merge(&mut self.header, next.header)?;
        merge(&mut self.code, next.code)?;
        for need in next.needs {
            if !self.needs.contains(&need) {
                self.needs.push(need);
            }
        }
        Some(self)
    }

    /// The code as the model tells it from other code: without the numbers and tribes it copies.
    pub fn outline(&self) -> String {
        self.nodes().chain(walk(&self.needs)).map(outline).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn outline(node: &Node) -> &str {
    let is_tribe = node.child(0).is_some_and(|holder| holder.word == "MINION_TYPE");
    if node.form == Form::Number || (is_tribe && node.form == Form::Attribute) {
        "#"
    } else {
        &node.word
    }
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches([' ', '.', ','])
}

fn merge(into: &mut Vec<Node>, more: Vec<Node>) -> Option<()> {
    fn items(keyword: &mut Node) -> Option<&mut Vec<Node>> {
        let value = keyword.fields.first_mut()?.first_mut()?;
        if value.form == Form::List { value.fields.first_mut() } else { None }
    }
    for mut node in more {
        let is_same = |old: &&mut Node| node.form == Form::Keyword && old.is(node.form, &node.word);
        match into.iter_mut().find(is_same) {
            Some(same) => items(same)?.append(items(&mut node)?),
            None => into.push(node),
        }
    }
    Some(())
}

impl AsRef<Piece> for Piece {
    fn as_ref(&self) -> &Piece {
        self
    }
}

/// Things to draw from. A wording that occurs `n` times is drawn in proportion to a power of `n`
/// below 1, which favours the rare.
pub(super) struct Pool<T> {
    members: Vec<T>,
    /// The running sum of the members' weights.
    totals: Vec<f64>,
}

impl<T: AsRef<Piece>> Pool<T> {
    pub fn new(found: Vec<T>) -> Self {
        Self::with_power(found, 0.5)
    }

    /// Code that a wording has only once is dropped as a slip, if the wording has other code twice.
    pub fn with_power(found: Vec<T>, power: f64) -> Self {
        let mut wordings: BTreeMap<String, BTreeMap<String, Vec<T>>> = BTreeMap::new();
        for member in found {
            let piece = member.as_ref();
            let readings = wordings.entry(shape(&words(&piece.text))).or_default();
            readings.entry(piece.outline()).or_default().push(member);
        }
        let groups = wordings.into_values().map(|readings| {
            let least = readings.values().map(Vec::len).max().unwrap_or(0).min(2);
            readings.into_values().filter(|same| same.len() >= least).flatten().collect()
        });
        Self::of_groups(groups, power)
    }
}

impl<T> Pool<T> {
    pub fn of_groups(groups: impl Iterator<Item = Vec<T>>, power: f64) -> Self {
        let (mut members, mut totals, mut total) = (Vec::new(), Vec::new(), 0.0);
        for group in groups {
            let weight = (group.len() as f64).powf(power - 1.0);
            for member in group {
                total += weight;
                totals.push(total);
                members.push(member);
            }
        }
        Self { members, totals }
    }

    pub fn members(&self) -> &[T] {
        &self.members
    }

    pub fn pick(&self, dice: &mut Dice) -> Option<&T> {
        let at = dice.rng.random::<f64>() * self.totals.last()?;
        self.members.get(self.totals.partition_point(|total| *total < at))
    }

    /// A member that fits, unless those are too rare.
    pub fn find(&self, dice: &mut Dice, fits: impl Fn(&T) -> bool) -> Option<&T> {
        (0..32).find_map(|_| self.pick(dice).filter(|member| fits(member)))
    }
}

/// The random choices behind one lesson.
pub(super) struct Dice<'a> {
    pub rng: &'a mut Pcg32,
    /// The pieces copied so far.
    copies: u32,
}

impl<'a> Dice<'a> {
    pub fn new(rng: &'a mut Pcg32) -> Self {
        Self { rng, copies: 0 }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.random_range(0..bound.max(1))
    }

    pub fn one_of<'t, T>(&mut self, options: &'t [T]) -> Option<&'t T> {
        options.get(self.below(options.len()))
    }

    /// A copy whose numbers differ from those of every other copy.
    pub fn copy(&mut self, piece: &Piece) -> Piece {
        self.copies += 1;
        numbers::shifted(piece, self.copies)
    }

    pub fn draw(&mut self, pool: &Pool<Piece>) -> Option<Piece> {
        pool.pick(self).map(|piece| self.copy(piece))
    }

    pub fn draw_if(&mut self, pool: &Pool<Piece>, fits: impl Fn(&Piece) -> bool) -> Option<Piece> {
        pool.find(self, fits).map(|piece| self.copy(piece))
    }
}
