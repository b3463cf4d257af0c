//! A growing tree as a person would read it: labelled nodes, and what each action did to them.

use crate::declared::{Piece, TermFrontier, steps_of};
use crate::frame::Frame;
use crate::passage::Passage;
use crate::python_frontier::PythonFrontier;
use crate::rule::Rule;
use crate::tree::{Form, Node, Symbol};
use crate::vocabulary::{Action, Grammar, Language};

/// Stands where the tree is still open.
const HOLE: &str = "…";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineNode {
    form: Form,
    word: Vec<u8>,
    /// Which of its parent's fields it is in.
    field: usize,
    pub parent: Option<usize>,
    pub statement: bool,
    /// How many actions had been taken once it existed, once its word was whole, and once it closed.
    pub born: usize,
    pub named: usize,
    pub closed: usize,
}

/// What one rule did. Nodes are given by their place in [`Outline::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added(usize),
    Letter(usize, u8),
    /// Ended a node's word, or its list of children of this kind.
    Ended(usize, &'static str),
}

/// Follows legal actions, and keeps every node that they make.
#[derive(Clone)]
pub struct Outline<'a> {
    grammar: &'a Grammar,
    passage: &'a Passage,
    frontier: PythonFrontier,
    /// Takes the place of `frontier` in the card language.
    terms: Option<TermFrontier>,
    nodes: Vec<OutlineNode>,
    /// The node of each of the frontier's frames.
    open: Vec<usize>,
    steps: usize,
}

impl<'a> Outline<'a> {
    pub fn new(grammar: &'a Grammar, passage: &'a Passage) -> Self {
        let (frontier, nodes, open) = Default::default();
        let terms = (grammar.language() == Language::Cards).then(|| TermFrontier::new(false));
        let mut outline = Self { grammar, passage, frontier, terms, nodes, open, steps: 0 };
        match outline.terms {
            Some(_) => outline.add(Form::Verbatim, "abilities"),
            None => outline.add(Form::Module, ""),
        };
        outline
    }

    /// In preorder.
    pub fn nodes(&self) -> &[OutlineNode] {
        &self.nodes
    }

    /// The node that the next action expands and the kind of child that it takes, while there is one.
    pub fn wants(&self) -> Option<(usize, &'static str)> {
        let wanted = match &self.terms {
            Some(terms) => terms.wanted()?,
            None => wanted(self.frontier.top()?),
        };
        Some((*self.open.last()?, wanted))
    }

    /// A node and all beneath it as one line of Python, with a hole where the next action goes.
    pub fn source(&self, node: usize) -> String {
        if self.terms.is_some() {
            return self.term_source(node);
        }
        let module = Node::new(Form::Module, "", vec![vec![self.subtree(node)]]);
        let lines = crate::print(&module).replace("...", HOLE);
        let line = lines.split_whitespace().collect::<Vec<_>>().join(" ");
        // The printer breaks long calls after their brackets.
        line.replace("( ", "(").replace(" )", ")").replace("[ ", "[").replace(" ]", "]")
    }

    fn term_source(&self, at: usize) -> String {
        let children = (0..self.nodes.len()).filter(|&child| self.nodes[child].parent == Some(at));
        let mut arguments: Vec<String> = children.map(|child| self.term_source(child)).collect();
        arguments.extend((self.open.last() == Some(&at)).then(|| HOLE.to_owned()));
        let word = String::from_utf8_lossy(&self.nodes[at].word);
        match self.nodes[at].form {
            Form::Call => format!("{word}({})", arguments.join(", ")),
            _ if at == 0 => format!("[{}]", arguments.join(", ")),
            _ => word.into_owned(),
        }
    }

    fn subtree(&self, at: usize) -> Node {
        let node = &self.nodes[at];
        let mut fields = vec![Vec::new(); node.form.fields().len()];
        for (index, child) in self.nodes.iter().enumerate().filter(|(_, n)| n.parent == Some(at)) {
            fields[child.field].push(self.subtree(index));
        }
        let mut word = String::from_utf8_lossy(&node.word).into_owned();
        match self.frontier.top().filter(|_| self.open.last() == Some(&at)) {
            Some(top) if top.spelling => word.push_str(HOLE),
            Some(top) => fields[top.field].push(Node::leaf(Form::Verbatim, HOLE)),
            None => {}
        }
        match node.form {
            Form::TokenClass => Node::new(Form::Class, "Token", fields.split_off(1)),
            Form::TokenName | Form::TokenCall => Node::leaf(Form::Verbatim, node.label()),
            form => Node::new(form, word, fields),
        }
    }

    /// Takes an action, unless it is not well formed here.
    pub fn take(&mut self, action: Action) -> Option<Vec<Change>> {
        if let Some(terms) = &self.terms {
            terms.after(action, self.grammar, self.passage)?;
            self.steps += 1;
            return steps_of(action, self.grammar).map(|step| self.grow(step)).collect();
        }
        let after = self.frontier.after(action, self.grammar, self.passage)?;
        self.steps += 1;
        match action {
            Action::Apply(id) => self.grammar.run(id).iter().map(|&id| self.apply(id)).collect(),
            Action::Copy(index) => {
                let token = &self.passage.tokens[usize::from(index)];
                let word = match &token.value {
                    Some(value) if self.frontier.top()?.symbol() != Some(Symbol::Word) => {
                        crate::print::flat(value)
                    }
                    _ => self.passage.written(token).to_owned(),
                };
                let node = self.add(Form::Copy(index), &word);
                self.frontier = after;
                self.close();
                Some(vec![Change::Added(node)])
            }
        }
    }

    /// Takes one rule or copy of the card language.
    fn grow(&mut self, step: Action) -> Option<Change> {
        let (node, wants) = self.wants()?;
        let piece = self.terms.as_mut()?.take(step, self.grammar, self.passage)?;
        let (form, word) = match (piece, step) {
            (Piece::End, _) => {
                self.close();
                return Some(Change::Ended(node, wants));
            }
            (Piece::Call(word), _) => (Form::Call, word.name.to_owned()),
            (Piece::Span, _) => (Form::Verbatim, format!("<{wants}>")),
            (Piece::Leaf(term), Action::Copy(index)) => (Form::Copy(index), term.to_string()),
            (Piece::Leaf(term), _) => (Form::Verbatim, term.to_string()),
            (Piece::First(index) | Piece::Last(index, _), _) => {
                let token = &self.passage.tokens[usize::from(index)];
                (Form::Copy(index), self.passage.written(token).to_owned())
            }
        };
        let added = self.add(form, &word);
        self.nodes[added].statement = node == 0;
        self.close();
        Some(Change::Added(added))
    }

    fn apply(&mut self, id: u32) -> Option<Change> {
        let (node, wants) = self.wants()?;
        let change = match self.grammar.rule(id) {
            Rule::Node(Form::CardClass, _) => {
                Change::Added(self.add(Form::Class, &self.passage.class_name))
            }
            Rule::Node(form, word) => Change::Added(self.add(*form, word)),
            Rule::Spell(form) => Change::Added(self.add(*form, "")),
            Rule::Byte(byte) => {
                self.nodes[node].word.push(*byte);
                self.nodes[node].named = self.steps;
                Change::Letter(node, *byte)
            }
            Rule::End => Change::Ended(node, wants),
            Rule::Term(_) => return None,
        };
        self.frontier.apply(id, self.grammar, self.passage);
        self.close();
        Some(change)
    }

    fn add(&mut self, form: Form, word: &str) -> usize {
        let (parent, born) = (self.open.last().copied(), self.steps);
        self.open.push(self.nodes.len());
        let (word, field) = (word.into(), self.frontier.top().map_or(0, |top| top.field));
        let statement = self.frontier.top().and_then(Frame::symbol) == Some(Symbol::Statement);
        self.nodes.push(OutlineNode {
            form,
            word,
            field,
            parent,
            statement,
            born,
            named: born,
            closed: usize::MAX,
        });
        self.nodes.len() - 1
    }

    fn close(&mut self) {
        let depth = self.terms.as_ref().map_or(self.frontier.depth(), TermFrontier::depth);
        for node in self.open.drain(depth..) {
            self.nodes[node].closed = self.steps;
        }
    }
}

impl OutlineNode {
    /// The card's token that it copies.
    pub fn copied(&self) -> Option<usize> {
        match self.form {
            Form::Copy(index) => Some(index.into()),
            _ => None,
        }
    }

    /// The node as Python has it, without its children.
    pub fn label(&self) -> String {
        use Form::*;
        let word = String::from_utf8_lossy(&self.word);
        let (before, after) = match self.form {
            Str => return crate::print::flat(&Node::leaf(Str, word)),
            Module => ("module", ""),
            Class | CardClass => ("class ", ""),
            TokenClass => ("class of a token", ""),
            TokenName => ("<token's name>", ""),
            TokenCall => ("<token ", ">()"),
            Def => ("def ", ""),
            Return => ("return", ""),
            Assign => ("assign", ""),
            AugAssign | Keyword | DefaultParameter => ("", "="),
            For | ForClause => ("for", ""),
            While => ("while", ""),
            If => ("if", ""),
            Import => ("import ", ""),
            ImportFrom => ("from ", ""),
            Nonlocal => ("nonlocal ", ""),
            Delete => ("del", ""),
            Raise => ("raise", ""),
            Assert => ("assert", ""),
            Attribute => (".", ""),
            Call => ("", "()"),
            Method => (".", "()"),
            Apply => ("call", ""),
            Compare => ("comparison", ""),
            Conditional => ("if else", ""),
            Lambda => ("lambda", ""),
            Subscript => ("item of", ""),
            List => ("list", ""),
            Tuple => ("tuple", ""),
            Set => ("set", ""),
            Dict => ("dict", ""),
            ListComprehension => ("comprehension", ""),
            Generator => ("generator", ""),
            Starred => ("*", ""),
            Pair => ("pair", ""),
            Slice => ("slice", ""),
            Jump | Name | Number | Verbatim | Copy(_) | Binary | Boolean | Unary | Parameter
            | Comparison => ("", ""),
        };
        format!("{before}{word}{after}")
    }
}

fn wanted(frame: &Frame) -> &'static str {
    match frame.symbol() {
        None => "letter",
        Some(Symbol::Argument) if frame.form.is_class() => "base",
        Some(Symbol::Argument) => "argument",
        Some(Symbol::Statement) => "statement",
        Some(Symbol::Expression) => "value",
        Some(Symbol::Target) => "target",
        Some(Symbol::Element) => "element",
        Some(Symbol::Index) => "subscript",
        Some(Symbol::Parameter) => "parameter",
        Some(Symbol::Comparison) => "comparison",
        Some(Symbol::Pair) => "pair",
        Some(Symbol::Clause) => "clause",
        Some(Symbol::Word) => "name word",
    }
}
