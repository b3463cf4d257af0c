//! The grammar of the card language. The model writes only a card's abilities, term by term in
//! preorder, and points at the text for its numbers, labels, names and `Unknown` words.

mod align;
mod frontier;
mod passage;
mod write;

use std::collections::BTreeSet;

use card::Card;
use rules::{Term, Word};

pub use self::frontier::automaton::{Automaton, Move, TokenMoves};
pub(crate) use self::frontier::{Piece, TermFrontier, steps_of};
pub(crate) use self::passage::{passage, text_tokens};
pub use self::write::abilities_of;
pub(crate) use self::write::{canonical, source};
use crate::learn::{Corpus, GAP};
use crate::passage::Passage;
use crate::rule::{Rule, TermRule};
use crate::vocabulary::{Action, Grammar, GrammarError, Language, Tables};

/// The numbers that a text may mean without writing them, as in "a", "twice" and "always".
const LITERALS: [i64; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 20, 50, 100];
/// Two actions merge if they meet this often, and the first is hardly ever followed by another. A
/// wider merge would make the model decide several things at once.
const LEAST_MEETINGS: usize = 30;
const LEAST_SHARE: f64 = 0.99;

impl Grammar {
    /// A rule for every word of the tables and every built-in card, and no merges.
    pub fn of_cards(built_in: &[String]) -> Result<Self, GrammarError> {
        let known_cards: BTreeSet<&String> = built_in.iter().collect();
        let terms = (Word::all().iter().map(|word| TermRule::Word(word.name.to_owned())))
            .chain(LITERALS.map(TermRule::Number))
            .chain(known_cards.iter().map(|&name| TermRule::BuiltIn(name.clone())))
            .chain([TermRule::Span]);
        Self::try_from(Tables {
            rules: [Rule::End].into_iter().chain(terms.map(Rule::Term)).collect(),
            merges: Vec::new(),
            known_cards: known_cards.into_iter().cloned().collect(),
            language: Language::Cards,
        })
    }

    /// A grammar of the card language, with the merges that these programs call for.
    pub fn with_merges<'a>(
        &self,
        examples: impl Iterator<Item = (&'a Card, &'a [Term])>,
    ) -> Result<Self, GrammarError> {
        let mut row = Vec::new();
        for (card, abilities) in examples {
            let steps = align::steps(self, abilities, &self.passage(card)).unwrap_or_default();
            row.extend(steps.into_iter().map(|step| match step {
                Action::Apply(id) => id,
                Action::Copy(_) => GAP,
            }));
            row.push(GAP);
        }
        let (mut corpus, mut merges) = (Corpus::new(row, self.rule_count()), Vec::new());
        while let Some(pair) = corpus.surest_merge(LEAST_MEETINGS, LEAST_SHARE) {
            corpus.merge(pair);
            merges.push(pair);
        }
        Self::try_from(Tables { merges, ..self.clone().into() })
    }

    /// The actions that write these abilities for this card. A token's name that the text lacks is
    /// left out.
    pub fn encode_abilities(
        &self,
        abilities: &[Term],
        passage: &Passage,
    ) -> Result<Vec<Action>, GrammarError> {
        Ok(self.merged(align::steps(self, abilities, passage)?))
    }

    /// The numbers of a program in the card language that can only be written by pointing at them.
    pub fn unwritable_numbers(&self, source: &str) -> Vec<u64> {
        let abilities = abilities_of(source).unwrap_or_default();
        let numbers = abilities.iter().flat_map(Term::descendants).filter_map(Term::number);
        let has_rule =
            |&number: &i64| self.rule_id(&Rule::Term(TermRule::Number(number))).is_some();
        numbers.filter(|number| !has_rule(number)).filter_map(|it| it.try_into().ok()).collect()
    }

    /// The abilities that legal actions have finished, tidied.
    pub fn abilities(&self, actions: &[Action], passage: &Passage) -> Vec<Term> {
        write::Draft::of(self, actions, passage).abilities
    }
}
