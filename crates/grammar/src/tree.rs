//! The syntax tree, and the table that says what each kind of node holds.

use serde::{Deserialize, Serialize};

/// A kind of node. Weights files store these names, so a variant is never renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Form {
    Module,
    Class,
    /// A class that is named after the card. Only in linked trees.
    CardClass,
    /// A top-level class for a token that the text describes. It holds copies of the first and last
    /// word of the token's name, or none if the text gives no name. Only in linked trees.
    TokenClass,
    Def,
    Return,
    Assign,
    AugAssign,
    For,
    While,
    If,
    /// `pass`, `break` or `continue`.
    Jump,
    Import,
    ImportFrom,
    Nonlocal,
    Delete,
    Raise,
    Assert,

    /// A variable, or `True`, `False` or `None`.
    Name,
    Number,
    Str,
    /// Bytes, an f-string or `...`, kept as written.
    Verbatim,
    /// What the card's token at this index stands for. Only in linked trees.
    Copy(u16),
    /// The name of the enclosing [`Form::TokenClass`], as a string. Only in linked trees.
    TokenName,
    /// A call of the program's first, second or third [`Form::TokenClass`]. Only in linked trees.
    TokenCall,
    Attribute,
    /// `word(arguments)`.
    Call,
    /// `receiver.word(arguments)`.
    Method,
    /// A call of any other expression.
    Apply,
    Binary,
    Boolean,
    Unary,
    Compare,
    Conditional,
    Lambda,
    Subscript,
    List,
    Tuple,
    Set,
    Dict,
    ListComprehension,
    Generator,

    Keyword,
    Starred,
    Parameter,
    DefaultParameter,
    Comparison,
    Pair,
    Slice,
    ForClause,
}

/// What may fill a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Statement,
    Expression,
    Target,
    Argument,
    Element,
    Index,
    Parameter,
    Comparison,
    Pair,
    Clause,
    /// A word of the card's text.
    Word,
}

impl Symbol {
    pub const ALL: [Self; 11] = {
        use Symbol::*;
        [
            Statement, Expression, Target, Argument, Element, Index, Parameter, Comparison, Pair,
            Clause, Word,
        ]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    One,
    Optional,
    Any,
    AtLeastOne,
    NoneOrTwo,
}

impl Count {
    /// Whether an end mark may follow this many children.
    pub fn may_end(self, children: usize) -> bool {
        match self {
            Self::Optional | Self::Any => true,
            Self::One | Self::AtLeastOne => children > 0,
            Self::NoneOrTwo => children == 0,
        }
    }

    /// Whether a field with this many children takes no more, and so needs no end mark.
    pub fn is_full(self, children: usize) -> bool {
        match self {
            Self::One | Self::Optional => children > 0,
            Self::NoneOrTwo => children > 1,
            Self::Any | Self::AtLeastOne => false,
        }
    }
}

/// The kind of word that a node carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexicon {
    None,
    OneOf(&'static [&'static str]),
    Identifier,
    DottedName,
    Number,
    Text,
}

const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "//", "%", "**", "@", "<<", ">>", "&", "|", "^"];
const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">=", "is", "is not", "in", "not in"];
/// The words of [`Form::TokenCall`].
pub(crate) const TOKEN_NUMBERS: &[&str] = &["1", "2", "3"];

impl Form {
    /// Every form that a rule can make.
    #[rustfmt::skip]
    pub(crate) const GENERATED: &[Self] = {
        use Form::*;
        &[
            Class, CardClass, Def, Return, Assign, AugAssign, For, While, If, Jump, Import,
            ImportFrom, Nonlocal, Delete, Raise, Assert, Name, Number, Str, Verbatim, Attribute,
            Call, Method, Apply, Binary, Boolean, Unary, Compare, Conditional, Lambda, Subscript,
            List, Tuple, Set, Dict, ListComprehension, Generator, Keyword, Starred, Parameter,
            DefaultParameter, Comparison, Pair, Slice, ForClause, TokenClass, TokenName, TokenCall,
        ]
    };

    pub(crate) fn fields(self) -> &'static [(Symbol, Count)] {
        use {Count::*, Form::*};
        const EXPRESSION: (Symbol, Count) = (Symbol::Expression, One);
        const MAYBE: (Symbol, Count) = (Symbol::Expression, Optional);
        const TARGET: (Symbol, Count) = (Symbol::Target, One);
        const BLOCK: (Symbol, Count) = (Symbol::Statement, AtLeastOne);
        const ARGUMENTS: (Symbol, Count) = (Symbol::Argument, Any);
        const PARAMETERS: (Symbol, Count) = (Symbol::Parameter, Any);
        match self {
            Module => &[BLOCK],
            Class | CardClass => &[ARGUMENTS, BLOCK],
            TokenClass => &[(Symbol::Word, NoneOrTwo), ARGUMENTS, BLOCK],
            TokenName | TokenCall => &[],
            Def => &[PARAMETERS, BLOCK],
            Return | Raise => &[MAYBE],
            Assign => &[(Symbol::Target, AtLeastOne), EXPRESSION],
            AugAssign => &[TARGET, EXPRESSION],
            For => &[TARGET, EXPRESSION, BLOCK],
            While => &[EXPRESSION, BLOCK],
            If => &[EXPRESSION, BLOCK, (Symbol::Statement, Any)],
            ImportFrom => &[(Symbol::Parameter, AtLeastOne)],
            Delete => &[(Symbol::Target, AtLeastOne)],
            Assert => &[EXPRESSION, MAYBE],
            Jump | Import | Nonlocal | Name | Number | Str | Verbatim | Copy(_) | Parameter => &[],
            Attribute | Unary | Keyword | Starred | DefaultParameter | Comparison => &[EXPRESSION],
            Call => &[ARGUMENTS],
            Method | Apply => &[EXPRESSION, ARGUMENTS],
            Binary | Pair => &[EXPRESSION, EXPRESSION],
            Boolean => &[EXPRESSION, (Symbol::Expression, AtLeastOne)],
            Compare => &[EXPRESSION, (Symbol::Comparison, AtLeastOne)],
            Conditional => &[EXPRESSION, EXPRESSION, EXPRESSION],
            Lambda => &[PARAMETERS, EXPRESSION],
            Subscript => &[EXPRESSION, (Symbol::Index, One)],
            List | Tuple => &[(Symbol::Element, Any)],
            Set => &[(Symbol::Element, AtLeastOne)],
            Dict => &[(Symbol::Pair, Any)],
            ListComprehension | Generator => &[EXPRESSION, (Symbol::Clause, AtLeastOne)],
            Slice => &[MAYBE, MAYBE, MAYBE],
            ForClause => &[TARGET, EXPRESSION, (Symbol::Expression, Any)],
        }
    }

    pub(crate) fn lexicon(self) -> Lexicon {
        use Form::*;
        match self {
            Class | Def | Nonlocal | Name | Attribute | Call | Method | Keyword | Parameter
            | DefaultParameter => Lexicon::Identifier,
            Import | ImportFrom => Lexicon::DottedName,
            Number => Lexicon::Number,
            Str | Verbatim => Lexicon::Text,
            AugAssign | Binary => Lexicon::OneOf(ARITHMETIC),
            Comparison => Lexicon::OneOf(COMPARISONS),
            Boolean => Lexicon::OneOf(&["and", "or"]),
            Unary => Lexicon::OneOf(&["not", "-", "+", "~"]),
            Jump => Lexicon::OneOf(&["pass", "break", "continue"]),
            TokenCall => Lexicon::OneOf(TOKEN_NUMBERS),
            _ => Lexicon::None,
        }
    }

    pub(crate) fn is_class(self) -> bool {
        matches!(self, Self::Class | Self::CardClass | Self::TokenClass)
    }

    pub(crate) fn opens_scope(self) -> bool {
        use Form::*;
        self.is_class() || matches!(self, Module | Def | Lambda | ListComprehension | Generator)
    }

    pub(crate) fn fits(self, symbol: Symbol) -> bool {
        use Form::*;
        // These ranges follow the order in which `Form` is declared.
        let statement = (Class..=Assert).contains(&self);
        let expression = (Name..=Generator).contains(&self);
        match symbol {
            Symbol::Statement => statement || expression,
            Symbol::Expression => expression,
            Symbol::Target => matches!(self, Name | Attribute | Subscript | Tuple | List),
            Symbol::Argument => expression || matches!(self, Keyword | Starred),
            Symbol::Element => expression || self == Starred,
            Symbol::Index => expression || self == Slice,
            Symbol::Parameter => matches!(self, Parameter | DefaultParameter),
            Symbol::Comparison => self == Comparison,
            Symbol::Pair => self == Pair,
            Symbol::Clause => self == ForClause,
            Symbol::Word => matches!(self, Copy(_)),
        }
    }
}

/// A node of a Python syntax tree. In an unfinished tree, fields may lack their children.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub form: Form,
    /// Its identifier, operator or literal, if the form has one.
    pub word: String,
    pub fields: Vec<Vec<Node>>,
}

impl Node {
    pub fn new(form: Form, word: impl Into<String>, fields: Vec<Vec<Node>>) -> Self {
        Self { form, word: word.into(), fields }
    }

    pub fn leaf(form: Form, word: impl Into<String>) -> Self {
        Self::new(form, word, Vec::new())
    }

    pub fn call(name: &str, arguments: Vec<Node>) -> Self {
        Self::new(Form::Call, name, vec![arguments])
    }

    pub fn keyword(name: &str, value: Node) -> Self {
        Self::new(Form::Keyword, name, vec![vec![value]])
    }

    /// A constant such as `MINION_TYPE.BEAST`, from its holder and its label on a card.
    pub fn constant(holder: &str, label: &str) -> Self {
        let member = label.to_uppercase().replace(' ', "_");
        Self::new(Form::Attribute, member, vec![vec![Self::leaf(Form::Name, holder)]])
    }

    pub fn is(&self, form: Form, word: &str) -> bool {
        self.form == form && self.word == word
    }

    pub fn field(&self, index: usize) -> &[Node] {
        self.fields.get(index).map_or(&[], Vec::as_slice)
    }

    /// The first child in a field.
    pub fn child(&self, field: usize) -> Option<&Node> {
        self.field(field).first()
    }

    /// This node and all beneath it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            stack.extend(node.fields.iter().flatten().rev());
            Some(node)
        })
    }

    /// Applies `edit` to every node, children first.
    pub fn rewrite(&mut self, edit: &mut impl FnMut(&mut Node)) {
        for child in self.fields.iter_mut().flatten() {
            child.rewrite(edit);
        }
        edit(self);
    }
}
