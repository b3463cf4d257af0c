//! Python source ↔ tree ↔ actions, and the actions that may come next.
//!
//! [`parse`] and [`print`] go between source and a [`Node`] tree. [`link`] replaces what the card
//! itself says by pointers into its [`Passage`]. A [`Grammar`] turns that tree into [`Action`]s and
//! back, and a [`Frontier`] follows a tree as it grows.
//!
//! That is for Hearthbreaker's API. A grammar of the card [`Language`] writes a card's abilities as
//! terms instead, and the rest of the program comes from the card.

mod alike;
mod candidates;
mod canonical;
mod check;
mod compare;
mod declared;
mod frame;
mod frontier;
mod index;
mod learn;
mod link;
mod naming;
mod outline;
mod parse;
mod passage;
mod place;
mod print;
mod python_frontier;
mod rename;
mod rule;
mod source;
mod tree;
mod typed;
mod vocabulary;

pub use candidates::Candidates;
pub use canonical::canonical;
pub use compare::{same_tree, same_up_to_names};
pub use declared::{Automaton, Move, TokenMoves, abilities_of};
pub use frontier::Frontier;
pub use link::{link, unlink};
pub use naming::token_name;
pub use outline::{Change, Outline, OutlineNode};
pub use parse::{MAX_DEPTH, ParseError, parse};
pub use passage::{Passage, Role, Token, split_words};
pub use place::Place;
pub use print::print;
pub use rename::renamed;
pub use tree::{Form, Node};
pub use vocabulary::{Action, Grammar, GrammarError, Language};
