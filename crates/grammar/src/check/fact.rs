//! What the API says of one rule, worked out once for each grammar.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use card_api::{Class, Kinds, Signature};
use rustc_hash::FxHashSet;

use crate::tree::{Form, Node};

/// Members that may hold or return a tag. The API's others do not.
const TAG_MEMBERS: [&str; 6] =
    ["deathrattle", "copy", "deepcopy", "random_choice", "random_draw", "choose_option"];

/// Where a name comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It is always in scope, or it is no name.
    #[default]
    Global,
    /// A class that the program must define, sooner or later.
    Helper,
    Variable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fact {
    /// What its value may be, if it is an expression.
    pub gives: Kinds,
    /// The constants that it holds, as `MINION_TYPE` does.
    pub holds: Kinds,
    /// It is a member of a holder, as `.BEAST` is.
    pub is_constant: bool,
    pub origin: Origin,
    pub signature: Option<&'static Signature>,
    /// A receiver on which this method has another signature.
    pub overload: Option<(&'static str, &'static Signature)>,
    /// The class that it names.
    pub class: Option<&'static Class>,
}

static NO_PARAMETERS: Signature = Signature { slots: Vec::new(), rest: None };
static MEMBERS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| card_api::attribute_names().collect());

/// Each name that is always in scope, with its facts as a value and as a call.
static GLOBALS: LazyLock<BTreeMap<&str, [Fact; 2]>> = LazyLock::new(|| {
    let plain = |kinds| [Fact::giving(kinds), Fact::default()];
    let mut globals = BTreeMap::from([
        ("True", plain(Kinds::BOOL)),
        ("False", plain(Kinds::BOOL)),
        ("None", plain(Kinds::NONE)),
    ]);
    globals.extend(card_api::card_names().map(|name| (name, card())));
    for name in card_api::builtin_names() {
        let gives = match name {
            "len" => Kinds::NUMBER,
            "super" | "range" => Kinds::OBJECT,
            _ => data(),
        };
        let call = Fact { signature: card_api::builtin(name), ..Fact::giving(gives) };
        globals.insert(name, [Fact::giving(Kinds::CALLABLE | Kinds::TYPE), call]);
    }
    for name in card_api::global_names() {
        let facts = match (card_api::class(name), Kinds::held_by(name)) {
            (Some(class), _) => [
                Fact { class: Some(class), ..Fact::giving(Kinds::TYPE) },
                Fact {
                    signature: card_api::constructor(name),
                    ..Fact::giving(Kinds::made_by(class))
                },
            ],
            _ if name == "spare_part_list" => plain(Kinds::LIST),
            (None, Kinds::NOTHING) => plain(Kinds::OBJECT),
            (None, holds) => [Fact { holds, ..Fact::default() }, Fact::default()],
        };
        globals.insert(name, facts);
    }
    // `Attack` is an event, and also a choice.
    for (_, name) in card_api::cards() {
        globals.entry(name).and_modify(|[_, call]| call.gives = call.gives | Kinds::CARD);
    }
    globals
});

fn card() -> [Fact; 2] {
    let call = Fact { signature: Some(&NO_PARAMETERS), ..Fact::giving(Kinds::CARD) };
    [Fact::giving(Kinds::TYPE), call]
}

/// Every kind but the tags.
fn data() -> Kinds {
    let plain =
        Kinds::NONE | Kinds::BOOL | Kinds::NUMBER | Kinds::TEXT | Kinds::LIST | Kinds::TUPLE;
    let constants = Kinds::RARITY | Kinds::SOURCE | Kinds::CLASS | Kinds::TRIBE;
    plain | constants | Kinds::CALLABLE | Kinds::TYPE | Kinds::OBJECT | Kinds::CARD
}

impl Fact {
    fn giving(gives: Kinds) -> Self {
        Self { gives, ..Self::default() }
    }

    /// `is_library_card` says that a capitalised name, if not the API's, is a card of the benchmark.
    pub fn new(form: Form, word: &str, is_library_card: bool) -> Self {
        let is_call = usize::from(form == Form::Call);
        match form {
            Form::Name | Form::Call => match GLOBALS.get(word) {
                Some(facts) => facts[is_call],
                None if !word.starts_with(char::is_uppercase) => Self::variable(form, word),
                None if is_library_card => card()[is_call],
                None => Self::helper(form),
            },
            Form::Attribute | Form::Method => Self::member(form, word),
            Form::Unary if word == "not" => Self::giving(Kinds::BOOL),
            _ => Self::of_form(form),
        }
    }

    /// What is known of a node before its word is.
    pub fn of_form(form: Form) -> Self {
        let holds = if form == Form::Attribute { Kinds::ANY } else { Kinds::NOTHING };
        let gives = match form {
            Form::Number | Form::Unary => Kinds::NUMBER,
            Form::Str | Form::Verbatim | Form::TokenName => Kinds::TEXT,
            Form::TokenCall => Kinds::CARD,
            Form::Binary => Kinds::NUMBER | Kinds::TEXT | Kinds::LIST,
            Form::Compare => Kinds::BOOL,
            Form::Boolean => data(),
            Form::Lambda => Kinds::CALLABLE,
            Form::List | Form::ListComprehension => Kinds::LIST,
            Form::Tuple => Kinds::TUPLE,
            Form::Set | Form::Dict | Form::Generator => Kinds::OBJECT,
            _ => Kinds::ANY,
        };
        Self { holds, ..Self::giving(gives) }
    }

    /// What pointing at a token with this value writes.
    pub fn of_value(value: &Node) -> Self {
        match (value.form, value.child(0)) {
            (Form::Attribute, Some(holder)) => Self::giving(Kinds::held_by(&holder.word)),
            (Form::Call, _) => Self::giving(Kinds::CARD),
            (form, _) => Self::of_form(form),
        }
    }

    pub fn variable(form: Form, word: &str) -> Self {
        let gives = match (form, word) {
            (Form::Call, "self" | "player" | "game") => Kinds::NOTHING,
            (_, "self") => Kinds::OBJECT | Kinds::CARD,
            (_, "player" | "game") => Kinds::OBJECT,
            _ => Kinds::ANY,
        };
        Self { origin: Origin::Variable, ..Self::giving(gives) }
    }

    pub fn helper(form: Form) -> Self {
        let gives = if form == Form::Call { Kinds::CARD | Kinds::OBJECT } else { Kinds::TYPE };
        Self { origin: Origin::Helper, ..Self::giving(gives) }
    }

    fn member(form: Form, word: &str) -> Self {
        let holders = card_api::CONSTANTS.iter().map(|(holder, _)| *holder);
        let holders = holders.filter(|holder| card_api::constant(holder, word).is_some());
        let constant = holders.map(Kinds::held_by).reduce(|a, b| a | b);
        let is_data = MEMBERS.contains(word) && !TAG_MEMBERS.contains(&word);
        let plain = Self::giving(if is_data { data() } else { Kinds::ANY });
        match (form, constant, Kinds::held_by(word)) {
            (Form::Method, None, Kinds::NOTHING) => Self {
                signature: card_api::method(word),
                overload: card_api::overloads(word).pop(),
                ..plain
            },
            (Form::Method, ..) => Self::default(),
            (_, Some(gives), _) => Self { is_constant: true, ..Self::giving(gives) },
            (_, None, Kinds::NOTHING) => plain,
            (_, None, holds) => Self { holds, ..Self::default() },
        }
    }
}

/// The facts of the global names that begin with `prefix`, as values or as calls.
pub(super) fn globals_from(prefix: &str, form: Form) -> impl Iterator<Item = &'static Fact> {
    let from = (std::ops::Bound::Included(prefix), std::ops::Bound::Unbounded);
    let names = GLOBALS.range::<str, _>(from).take_while(move |(name, _)| name.starts_with(prefix));
    names.map(move |(_, facts)| &facts[usize::from(form == Form::Call)])
}
