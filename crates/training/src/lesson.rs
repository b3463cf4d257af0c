//! A card with its program as a tree, and the places in that tree that training edits.

use card::{Card, Kind, plain_text};
use grammar::{Form, Node, Passage, link};

use crate::benchmark::Row;
use crate::tidy::tidy;

/// Keywords that a text and a program spell alike.
pub(crate) const FLAGS: [&str; 4] = ["taunt", "charge", "stealth", "windfury"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// Its text has no markup.
    pub card: Card,
    pub program: Node,
}

impl Lesson {
    /// The row in tidy form, unless its description and program disagree, as they do in a few rows
    /// that pair two cards of one name.
    pub fn from_row(row: &Row) -> Option<Self> {
        let card = Card { text: plain_text(&row.card.text), ..row.card.clone() };
        let passage = Passage::new(&card, &[]);
        let program = tidy(grammar::parse(&row.program).ok()?, &passage);
        let lesson = Self { card, program };
        lesson.agrees(&passage).then_some(lesson)
    }

    fn agrees(&self, passage: &Passage) -> bool {
        let linked = link(&self.program, passage);
        let is_copied = |index| linked.descendants().any(|node| node.form == Form::Copy(index));
        let mut attributes = (0..).zip(&passage.tokens).filter(|(_, t)| t.span.is_empty());
        let has_race = self.header().iter().any(|node| node.is(Form::Keyword, "minion_type"));
        let is_blank = self.is_declarative() && self.effects().next().is_none();
        let text = self.card.text.to_lowercase();
        let is_unstated = |flag: &&str| {
            !text.contains(*flag) && self.effects().any(|(_, effect)| effect.word == *flag)
        };
        // Text without an effect is only flavour, unless it names a keyword.
        let is_flavour = !FLAGS.iter().any(|flag| text.contains(flag));
        matches!(self.card.kind, Kind::Minion | Kind::Spell | Kind::Weapon)
            && !FLAGS.iter().any(is_unstated)
            && attributes.all(|(index, token)| token.value.is_none() || is_copied(index))
            && has_race == self.card.race.is_some()
            && (self.card.kind != Kind::Minion
                || if is_blank { is_flavour } else { !text.is_empty() })
    }

    /// The class that the program extends, such as `SpellCard`.
    pub(crate) fn base(&self) -> &str {
        self.program.child(0).and_then(|class| class.child(0)).map_or("", |base| &base.word)
    }

    pub(crate) fn methods(&self) -> &[Node] {
        self.program.child(0).map_or(&[], |class| class.field(1))
    }

    /// The statements of a method.
    pub(crate) fn body(&self, method: &str) -> &[Node] {
        let found = self.methods().iter().find(|node| node.is(Form::Def, method));
        found.map_or(&[], |def| def.field(1))
    }

    /// The arguments of `super().__init__`.
    pub(crate) fn header(&self) -> &[Node] {
        self.body("__init__").last().map_or(&[], |call| call.field(1))
    }

    /// The call that builds the minion or the weapon.
    pub(crate) fn maker(&self) -> Option<&Node> {
        match (self.body("create_minion"), self.body("create_weapon")) {
            ([only], []) | ([], [only]) => only.child(0).filter(|call| call.form == Form::Call),
            _ => None,
        }
    }

    /// Whether this is a minion or weapon whose keyword arguments say everything.
    pub(crate) fn is_declarative(&self) -> bool {
        self.methods().len() == 2 && self.body("__init__").len() == 1 && self.maker().is_some()
    }

    /// The keyword arguments that the text describes, and where each stands.
    pub(crate) fn effects(&self) -> impl Iterator<Item = (Site, &Node)> {
        let header = self.header().iter().map(|node| (Site::Header, node));
        let maker = self.maker().into_iter().flat_map(|call| call.field(0));
        let all = header.chain(maker.map(|node| (Site::Maker, node)));
        all.filter(|(_, node)| node.form == Form::Keyword && node.word != "minion_type")
    }

    pub(crate) fn methods_mut(&mut self) -> Option<&mut Vec<Node>> {
        self.program.fields.first_mut()?.first_mut()?.fields.get_mut(1)
    }

    pub(crate) fn body_mut(&mut self, method: &str) -> Option<&mut Vec<Node>> {
        let methods = self.methods_mut()?;
        methods.iter_mut().find(|node| node.is(Form::Def, method))?.fields.get_mut(1)
    }

    pub(crate) fn arguments_mut(&mut self, site: Site) -> Option<&mut Vec<Node>> {
        let call = match (site, self.card.kind) {
            (Site::Header, _) => self.body_mut("__init__")?.last_mut()?,
            (Site::Maker, kind) => {
                let method = if kind == Kind::Weapon { "create_weapon" } else { "create_minion" };
                self.body_mut(method)?.last_mut()?.fields.first_mut()?.first_mut()?
            }
        };
        call.fields.last_mut()
    }
}

/// The two calls that take a card's effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Header,
    Maker,
}
