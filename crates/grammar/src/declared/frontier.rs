//! The open calls of growing abilities. What may come next follows from their words' parameters, so
//! every finished program binds.

pub(crate) mod automaton;

use rules::{Ability, CardType, Core, Head, Kind, Meaning, Term, Word};

use crate::candidates::Candidates;
use crate::passage::{Passage, Role};
use crate::place::Place;
use crate::rule::{Rule, TermRule};
use crate::vocabulary::{Action, Grammar};

/// Leaves room for the words' definitions, which add levels of their own.
const DEEPEST: usize = rules::MAX_DEPTH / 2;

/// What one rule or copy adds.
pub(crate) enum Piece {
    Call(&'static Word),
    Leaf(Term),
    /// Starts a name or some words.
    Span,
    First(u16),
    /// With all of the span's text.
    Last(u16, String),
    End,
}

#[derive(Clone, Copy, Debug)]
enum Open {
    Abilities,
    /// With the parameter that took the last argument.
    Call(&'static Word, Option<usize>),
    /// With its first token.
    Span(Kind, Option<u16>),
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    open: Open,
    rule: Option<u32>,
    /// How many actions had been applied once it existed.
    step: usize,
    children: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct TermFrontier {
    frames: Vec<Frame>,
    steps: usize,
    /// Whether the card's type rules abilities out.
    is_checked: bool,
}

/// An action as single rules, or its copy.
pub(crate) fn steps_of(action: Action, grammar: &Grammar) -> impl Iterator<Item = Action> {
    let (run, copy) = match action {
        Action::Apply(id) => (grammar.run(id), None),
        Action::Copy(_) => (&[][..], Some(action)),
    };
    run.iter().map(|&id| Action::Apply(id)).chain(copy)
}

impl TermFrontier {
    pub fn new(is_checked: bool) -> Self {
        let root = Frame { open: Open::Abilities, rule: None, step: 0, children: 0 };
        Self { frames: vec![root], steps: 0, is_checked }
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    pub fn after(&self, action: Action, grammar: &Grammar, passage: &Passage) -> Option<Self> {
        let mut steps = steps_of(action, grammar).peekable();
        // Most actions fail at their first rule, before anything is cloned.
        self.piece(*steps.peek()?, grammar, passage)?;
        let mut next = Self { steps: self.steps + 1, ..self.clone() };
        steps.try_for_each(|step| next.take(step, grammar, passage).map(drop))?;
        Some(next)
    }

    /// An action is judged by its first rule.
    pub fn candidates(&self, grammar: &Grammar, passage: &Passage) -> Candidates {
        let is_legal = |action| {
            let first = steps_of(action, grammar).next();
            first.is_some_and(|step| self.piece(step, grammar, passage).is_some())
        };
        let groups = grammar.alike().iter().filter(|group| is_legal(Action::Apply(group[0])));
        let rules = groups.flatten().map(|&id| Action::Apply(id));
        let copies = (0..=u16::MAX).take(passage.tokens.len()).map(Action::Copy);
        Candidates::of(rules.chain(copies.filter(|&copy| is_legal(copy))))
    }

    /// The symbol is the kind of the first parameter that is still open. In place of its siblings, a
    /// call's argument is told that parameter's number, and whether it has an argument already.
    pub fn place(&self) -> Option<Place> {
        let top = self.frames.last()?;
        let (symbol, siblings) = match top.open {
            Open::Abilities => (Kind::Clause as usize, top.children),
            Open::Call(word, last) => {
                let index = word.next_parameter(last, |_| true)?;
                let again = usize::from(last == Some(index));
                (word.parameters[index].kind as usize, 2 * index + again)
            }
            Open::Span(kind, _) => {
                (Kind::ALL.len() + 2 * usize::from(kind == Kind::Words) + top.children, 0)
            }
        };
        let step = |up| self.frames.iter().rev().nth(up).map_or(0, |frame: &Frame| frame.step);
        Some(Place {
            symbol,
            siblings,
            path: self.frames.iter().rev().filter_map(|frame| frame.rule).collect(),
            parent_steps: [step(0), step(1)],
        })
    }

    /// What comes next, for a person.
    pub fn wanted(&self) -> Option<&'static str> {
        Some(match self.frames.last()?.open {
            Open::Abilities => "clause",
            Open::Call(word, last) => {
                match word.parameters[word.next_parameter(last, |_| true)?].kind {
                    Kind::Action => "step",
                    Kind::Amount | Kind::Number => "number",
                    Kind::Boon => "boon",
                    Kind::Condition => "condition",
                    Kind::Filter => "filter",
                    Kind::Name | Kind::BuiltIn => "name",
                    Kind::Selection => "selection",
                    Kind::Words => "quotation",
                    _ => "term",
                }
            }
            Open::Span(_, None) => "first word",
            Open::Span(..) => "last word",
        })
    }

    /// Takes one rule or copy, if it is legal, and closes the calls that can take no more.
    pub fn take(&mut self, step: Action, grammar: &Grammar, passage: &Passage) -> Option<Piece> {
        let (piece, (parameter, kind)) = self.piece(step, grammar, passage)?;
        let top = self.frames.last_mut()?;
        top.children += 1;
        match (&mut top.open, &piece) {
            (Open::Call(_, last), _) => *last = Some(parameter),
            (Open::Span(_, first), Piece::First(index)) => *first = Some(*index),
            _ => {}
        }
        let rule = if let Action::Apply(id) = step { Some(id) } else { None };
        let frame = |open| Frame { open, rule, step: self.steps, children: 0 };
        match piece {
            Piece::Call(word) => self.frames.push(frame(Open::Call(word, None))),
            Piece::Span => self.frames.push(frame(Open::Span(kind, None))),
            Piece::Last(..) | Piece::End => drop(self.frames.pop()),
            Piece::Leaf(_) | Piece::First(_) => {}
        }
        let is_full = |frame: &mut Frame| match frame.open {
            Open::Call(word, last) => word.next_parameter(last, |_| true).is_none(),
            _ => false,
        };
        while self.frames.pop_if(is_full).is_some() {}
        Some(piece)
    }

    /// What a step would add, with the number and the kind of the parameter that would take it.
    fn piece(
        &self,
        step: Action,
        grammar: &Grammar,
        passage: &Passage,
    ) -> Option<(Piece, (usize, Kind))> {
        let open = self.frames.last()?.open;
        let slot = |fits: &dyn Fn(Kind) -> bool| match open {
            Open::Abilities => fits(Kind::Clause).then_some((0, Kind::Clause)),
            Open::Call(word, last) => {
                word.next_parameter(last, fits).map(|index| (index, word.parameters[index].kind))
            }
            Open::Span(..) => None,
        };
        let leaf = |term: Term| slot(&|kind| term.fits(kind)).map(|slot| (Piece::Leaf(term), slot));
        let id = match (step, open) {
            (Action::Apply(id), _) => id,
            (Action::Copy(index), Open::Span(kind, first)) => {
                let text = match kind {
                    Kind::Name => passage.name(first.unwrap_or(index), index)?,
                    _ => passage.words(first.unwrap_or(index), index)?.to_owned(),
                };
                let piece = first.map_or(Piece::First(index), |_| Piece::Last(index, text));
                return Some((piece, (0, kind)));
            }
            (Action::Copy(index), _) => {
                let token = passage.tokens.get(usize::from(index))?;
                let value = &token.value.as_ref()?.word;
                return leaf(match token.role {
                    Role::Number => value.parse::<i64>().ok()?.into(),
                    _ => Head::Word(Word::named(value)?).into(),
                });
            }
        };
        match grammar.rule(id) {
            Rule::End => {
                let may_end = match open {
                    Open::Abilities => true,
                    Open::Call(word, last) => word.missing(last).is_none(),
                    Open::Span(..) => false,
                };
                may_end.then_some((Piece::End, (0, Kind::Clause)))
            }
            Rule::Term(TermRule::Word(_)) => {
                let word = grammar.word(id)?;
                if !word.is_called() {
                    return leaf(Head::Word(word).into());
                }
                let slot = slot(&|kind| word.fits(kind))?;
                (self.depth() < DEEPEST && self.suits(word, passage))
                    .then_some((Piece::Call(word), slot))
            }
            Rule::Term(TermRule::Number(number)) => leaf((*number).into()),
            Rule::Term(TermRule::BuiltIn(name)) => {
                let slot = slot(&Kind::is_text).filter(|(_, kind)| *kind == Kind::BuiltIn)?;
                Some((Piece::Leaf(name.as_str().into()), slot))
            }
            Rule::Term(TermRule::Span) => {
                let slot = slot(&Kind::is_text).filter(|(_, kind)| *kind != Kind::BuiltIn)?;
                (passage.tokens.len() > 1).then_some((Piece::Span, slot))
            }
            _ => None,
        }
    }

    /// Whether a card of this type can have the word here.
    fn suits(&self, word: &Word, passage: &Passage) -> bool {
        use Ability::{Battlecry, BattlecryAndDeathrattle, Deathrattle, Secret};
        let header = passage.header.as_ref().filter(|_| self.is_checked && self.depth() == 1);
        let (Some(header), Meaning::Core(Core::Ability(ability))) = (header, word.meaning) else {
            return true;
        };
        match ability {
            Battlecry | Deathrattle | BattlecryAndDeathrattle => {
                !matches!(header.card_type, CardType::Spell | CardType::HeroPower)
            }
            Secret => header.card_type == CardType::Spell,
            _ => true,
        }
    }
}
