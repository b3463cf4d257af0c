//! A [`Design`] as plain data, so that it can pass from the process that ran its program to another.
//!
//! A term is a number, a text, or `{"word": ..., "of": [...]}`. Reading checks it as the language does.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{CardType, Class, Design, Head, Race, Rarity, School, Term};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Design")]
struct Fields {
    name: String,
    #[serde(rename = "type")]
    card_type: CardType,
    cost: i64,
    attack: i64,
    health: i64,
    armor: i64,
    classes: Vec<Class>,
    tribes: Vec<Race>,
    school: Option<School>,
    rarity: Option<Rarity>,
    abilities: Vec<Term>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Node<Terms> {
    Number(i64),
    Text(String),
    Call { word: String, of: Terms },
}

impl Design {
    /// Whether one of its actions is a Python function, which only its host can play.
    pub fn has_function(&self) -> bool {
        self.terms().any(|term| matches!(term.head, Head::Function(_)))
    }
}

/// It fails for a design that [has a function](Design::has_function).
impl Serialize for Design {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Fields::serialize(self, to)
    }
}

impl<'a> Deserialize<'a> for Design {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        Fields::deserialize(from)
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let node = match &self.head {
            Head::Number(number) => Node::Number(*number),
            Head::Text(text) => Node::Text(text.to_string()),
            Head::Word(word) => Node::Call { word: word.name.to_owned(), of: self.arguments() },
            Head::Function(_) | Head::Hole(_) => {
                return Err(ser::Error::custom("a Python function is not data"));
            }
        };
        node.serialize(to)
    }
}

impl<'a> Deserialize<'a> for Term {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        match Node::<Vec<Self>>::deserialize(from)? {
            Node::Number(number) => Ok(number.into()),
            Node::Text(text) => Ok(text.as_str().into()),
            Node::Call { word, of } => Self::named(&word, of).map_err(de::Error::custom),
        }
    }
}
