//! The frontier's rules as tables, for a device that cannot run it. A frontier is a stack of frames,
//! each in one of these states. A rule or a copy moves the top frame to another state and may open
//! a frame above it, and then all [`Automaton::FULL`] frames are taken off the top.

use rules::{CardType, Design, Kind, Word};

use super::{DEEPEST, Frame, Open, Piece, TermFrontier};
use crate::passage::{Passage, Role, Token};
use crate::vocabulary::{Action, Grammar, Language};

/// What a rule or a copy does in some state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// The top frame's next state, or 0 if the move is illegal.
    pub next: u16,
    /// The state of the frame that it opens, or 0.
    pub opens: u16,
}

/// How one of a card's tokens may be copied.
#[derive(Clone, Copy, Debug)]
pub struct TokenMoves {
    pub role: Role,
    /// The column of [`Automaton::moves`] for copying its value.
    pub column: Option<usize>,
    /// A name, and then a quotation, that starts here ends before this token. It ends on a token that
    /// could start one too. 0 if none starts here.
    pub span_ends: [usize; 2],
}

/// The checked frontier of a grammar of the card language.
#[derive(Clone, Debug)]
pub struct Automaton {
    /// A row for each state. Its columns are the rules, and then a copied value of each kind.
    pub moves: Vec<Move>,
    /// Each state's [`crate::Place::symbol`] and siblings. The root counts its own siblings.
    pub places: Vec<[usize; 2]>,
    rules: usize,
}

impl Automaton {
    /// The state of a frame that takes nothing more.
    pub const FULL: usize = 1;
    /// Four states, which want a name's first and last token, and then a quotation's. One opens only
    /// if the card has a text.
    pub const SPANS: usize = 2;
    /// The list of abilities has a state for each card type. The calls' states follow.
    pub const ROOTS: usize = Self::SPANS + 4;
    /// A call opens only on fewer frames than these.
    pub const DEEPEST: usize = DEEPEST;

    /// `None` for Hearthbreaker's API, whose frontier remembers too much.
    pub fn new(grammar: &Grammar) -> Option<Self> {
        (grammar.language() == Language::Cards).then_some(())?;
        let states = States::new(grammar);
        let mut automaton =
            Self { moves: Vec::new(), places: Vec::new(), rules: grammar.rule_count() };
        automaton.moves.resize(Self::SPANS * automaton.columns(), Move::default());
        automaton.places.resize(Self::SPANS, [0; 2]);
        for (state, &(open, card_type)) in (Self::SPANS..).zip(&states.opens) {
            let children = usize::from(matches!(open, Open::Span(_, Some(_))));
            let frames = vec![Frame { open, rule: None, step: 0, children }];
            let frontier = TermFrontier { frames, steps: 0, is_checked: card_type.is_some() };
            let passage = passage_with_text(card_type.unwrap_or(CardType::Minion));
            let after = |parameter: usize| match open {
                Open::Call(word, last) => {
                    let first = state - last.map_or(0, |last| last + 1);
                    let is_full = word.next_parameter(Some(parameter), |_| true).is_none();
                    if is_full { Self::FULL } else { first + parameter + 1 }
                }
                _ => state,
            };
            let by_rule = (0..automaton.rules as u32).map(|rule| {
                let (piece, (parameter, kind)) =
                    frontier.piece(Action::Apply(rule), grammar, &passage)?;
                Some(match piece {
                    Piece::End => (Self::FULL, 0),
                    Piece::Call(_) => (after(parameter), states.of_rule[rule as usize]),
                    Piece::Span => {
                        (after(parameter), Self::SPANS + 2 * usize::from(kind == Kind::Words))
                    }
                    _ => (after(parameter), 0),
                })
            });
            let by_copy = Kind::ALL.map(|given| {
                let parameter = match open {
                    Open::Abilities => Kind::Clause.takes(given).then_some(0),
                    Open::Call(word, last) => word.next_parameter(last, |kind| kind.takes(given)),
                    Open::Span(..) => None,
                };
                parameter.map(|parameter| (after(parameter), 0))
            });
            let packed = |(next, opens)| Move { next: next as u16, opens: opens as u16 };
            let row = by_rule.chain(by_copy).map(|found| found.map(packed).unwrap_or_default());
            automaton.moves.extend(row);
            let place = frontier.place().map(|place| [place.symbol, place.siblings]);
            automaton.places.push(place.unwrap_or_default());
        }
        Some(automaton)
    }

    /// The length of a row of [`Self::moves`].
    pub fn columns(&self) -> usize {
        self.rules + Kind::ALL.len()
    }

    /// The state in which a card's program starts.
    pub fn root(passage: &Passage) -> usize {
        let card_type = passage.header.as_ref().map(|header| header.card_type);
        Self::ROOTS + CardType::ALL.iter().position(|&it| Some(it) == card_type).unwrap_or(0)
    }

    pub fn tokens(&self, passage: &Passage) -> Vec<TokenMoves> {
        let count = passage.tokens.len() as u16;
        let is_span = |is_name: bool, first, last| {
            passage.words(first, last).is_some() && (!is_name || passage.is_name(first, last))
        };
        let [names, quotations] = [true, false].map(|is_name| {
            let edges: Vec<u16> = (0..count).filter(|&at| is_span(is_name, at, at)).collect();
            let mut ends = vec![0; usize::from(count)];
            for (index, &first) in edges.iter().enumerate() {
                let lasts = edges[index..].iter().take_while(|&&it| is_span(is_name, first, it));
                ends[usize::from(first)] = lasts.last().map_or(0, |&last| usize::from(last) + 1);
            }
            ends
        });
        let moves = |(index, token): (usize, &Token)| TokenMoves {
            role: token.role,
            column: copied_kind(token).map(|kind| self.rules + kind as usize),
            span_ends: [names[index], quotations[index]],
        };
        passage.tokens.iter().enumerate().map(moves).collect()
    }
}

/// The frames that the states from [`Automaton::SPANS`] on stand for.
struct States {
    /// A root has its card's type.
    opens: Vec<(Open, Option<CardType>)>,
    /// The state of the call that each rule opens. One follows for each of the word's parameters.
    of_rule: Vec<usize>,
}

impl States {
    fn new(grammar: &Grammar) -> Self {
        let spans = [Kind::Name, Kind::Words].map(|kind| [None, Some(0)].map(|at| (kind, at)));
        let spans = spans.into_iter().flatten().map(|(kind, at)| (Open::Span(kind, at), None));
        let roots = CardType::ALL.iter().map(|&card_type| (Open::Abilities, Some(card_type)));
        let mut states = Self { opens: spans.chain(roots).collect(), of_rule: Vec::new() };
        for rule in 0..grammar.rule_count() as u32 {
            states.of_rule.push(Automaton::SPANS + states.opens.len());
            if let Some(word) = grammar.word(rule).filter(|word| word.is_called()) {
                let lasts = [None].into_iter().chain((0..word.parameters.len()).map(Some));
                states.opens.extend(lasts.map(|last| (Open::Call(word, last), None)));
            }
        }
        states
    }
}

fn copied_kind(token: &Token) -> Option<Kind> {
    let value = &token.value.as_ref()?.word;
    match token.role {
        Role::Number => value.parse::<i64>().ok().map(|_| Kind::Number),
        _ => Word::named(value).map(|word| word.kind),
    }
}

/// All that a rule asks of a card is its type, and whether it has a text.
fn passage_with_text(card_type: CardType) -> Passage {
    let token = Token { role: Role::Word, word: String::new(), value: None, span: 0..0 };
    let header = Design::new("", card_type);
    let (text, class_name) = Default::default();
    Passage { tokens: vec![token; 2], text, class_name, header: Some(header) }
}
