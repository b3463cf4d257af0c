//! A stretch of a card's text together with the code that it stands for.

use grammar::{Form, Node};

use crate::lesson::{FLAGS, Lesson, Site};
use crate::syntax::{conjuncts, mentions, replace, walk};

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
