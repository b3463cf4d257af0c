//! What kind of thing a term is, and where it may stand.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Ability,
    Action,
    Amount,
    /// What `Give` gives.
    Boon,
    Condition,
    Event,
    Filter,
    Keyword,
    Player,
    Selection,
    Side,
    Stat,
    Time,
    Tribe,
    School,
    Option,
    Else,
    Number,
    /// A token's name, in the singular.
    Name,
    /// Words of the card's text, as they stand.
    Words,
    /// The name of a built-in card.
    BuiltIn,
    /// Only wanted, never had: an entry of a card's `abilities`.
    Clause,
    /// Likewise: what describes a token.
    Trait,
}

impl Kind {
    #[rustfmt::skip]
    pub const ALL: [Self; 23] = {
        use Kind::*;
        [
            Ability, Action, Amount, Boon, Condition, Event, Filter, Keyword, Player, Selection,
            Side, Stat, Time, Tribe, School, Option, Else, Number, Name, Words, BuiltIn, Clause, Trait,
        ]
    };

    /// Whether a term of kind `given` may stand where this one is wanted.
    pub fn takes(self, given: Self) -> bool {
        use Kind::*;
        self == given
            || match self {
                Amount => given == Number,
                Ability => given == Keyword,
                Boon => matches!(given, Ability | Keyword),
                Clause => matches!(given, Ability | Keyword | Action),
                Trait => matches!(given, Ability | Keyword | Action | Tribe | School),
                Filter => matches!(given, Side | Keyword | Tribe | School | Selection),
                _ => false,
            }
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Name | Self::Words | Self::BuiltIn)
    }

    /// As messages and the manual call it.
    pub fn label(self) -> String {
        match self {
            Self::BuiltIn => "built-in card's name".to_owned(),
            Self::Else | Self::Option => format!("{self:?}"),
            _ => format!("{self:?}").to_lowercase(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Any,
    AtLeastOne,
}

/// Arguments go to parameters by their kind, so an optional one is simply left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    pub count: Count,
}

impl Parameter {
    /// From a table's `name:Kind`, which `?`, `*` or `+` may follow.
    pub(crate) fn read(text: &'static str) -> Option<Self> {
        let (name, rest) = text.split_once(':')?;
        let kind = rest.trim_end_matches(['?', '*', '+']);
        let count = match &rest[kind.len()..] {
            "?" => Count::Optional,
            "*" => Count::Any,
            "+" => Count::AtLeastOne,
            _ => Count::One,
        };
        let kind = Kind::ALL.into_iter().find(|known| format!("{known:?}") == kind)?;
        Some(Self { name, kind, count })
    }

    pub fn is_required(&self) -> bool {
        matches!(self.count, Count::One | Count::AtLeastOne)
    }

    pub fn repeats(&self) -> bool {
        matches!(self.count, Count::Any | Count::AtLeastOne)
    }
}
