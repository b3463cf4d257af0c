//! A move while it is being put together: a piece, then its option, its place and its target.

use arena::{Action, Choice, Id, Legal, Offer, View};
use play_view::table::{Light, Spot};

#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    pub source: Id,
    /// What the piece is for. A card that is too dear may only be traded or forged.
    legal: Option<Legal>,
    /// Trading and forging.
    pub others: Vec<Action>,
    option: Option<usize>,
    position: Option<usize>,
}

/// What a move lacks.
pub enum Need<'a> {
    Option(&'a [Offer]),
    /// One of so many.
    Place(usize),
    Target(&'a [Id]),
    /// Only the player's word.
    Nothing(Choice),
    /// It can only be one of the others.
    Other,
}

fn source(view: &View, action: Action) -> Option<Id> {
    match action {
        Action::Play(id)
        | Action::Attack(id)
        | Action::Use(id)
        | Action::Trade(id)
        | Action::Forge(id) => Some(id),
        Action::Power => Some(view.friendly.power.id),
        Action::End => None,
    }
}

/// Where a move can begin.
pub fn starts(view: &View) -> Vec<(Spot, Light)> {
    let sources = view.moves.iter().filter_map(|legal| source(view, legal.action));
    sources.map(|id| (Spot::Piece(id), Light::Ready)).collect()
}

impl Aim {
    /// `None` if the piece can do nothing now.
    pub fn at(view: &View, id: Id) -> Option<Self> {
        let (others, own): (Vec<_>, Vec<_>) = (view.moves.iter())
            .filter(|legal| source(view, legal.action) == Some(id))
            .partition(|legal| matches!(legal.action, Action::Trade(_) | Action::Forge(_)));
        (own.len() + others.len() > 0).then(|| Self {
            source: id,
            legal: own.first().copied().cloned(),
            others: others.iter().map(|legal| legal.action).collect(),
            option: None,
            position: None,
        })
    }

    pub fn action(&self) -> Option<Action> {
        Some(self.legal.as_ref()?.action)
    }

    fn targets(&self) -> &[Id] {
        let Some(legal) = &self.legal else { return &[] };
        let offer = legal.options.iter().find(|offer| Some(offer.option) == self.option);
        offer.map_or(&legal.targets, |offer| &offer.targets)
    }

    fn choice(&self, target: Option<Id>) -> Option<Choice> {
        Some(Choice {
            action: self.action()?,
            option: self.option,
            target,
            position: self.position,
        })
    }

    pub fn need(&self) -> Need<'_> {
        let (Some(legal), Some(choice)) = (&self.legal, self.choice(None)) else {
            return Need::Other;
        };
        if self.option.is_none() && !legal.options.is_empty() {
            Need::Option(&legal.options)
        } else if self.position.is_none()
            && legal.positions > usize::from(!self.targets().is_empty())
        {
            Need::Place(legal.positions)
        } else if self.targets().is_empty() {
            Need::Nothing(choice)
        } else {
            Need::Target(self.targets())
        }
    }

    pub fn lights(&self) -> Vec<(Spot, Light)> {
        let next: Vec<_> = match self.need() {
            Need::Place(count) => (0..count).map(Spot::Place).collect(),
            Need::Target(targets) => targets.iter().copied().map(Spot::Piece).collect(),
            Need::Option(_) | Need::Nothing(_) | Need::Other => Vec::new(),
        };
        let next = next.into_iter().map(|spot| (spot, Light::Target));
        next.chain([(Spot::Piece(self.source), Light::Chosen)]).collect()
    }

    pub fn with_option(self, option: usize) -> Aiming {
        Self { option: Some(option), ..self }.settled()
    }

    /// A second press on a piece is the word to use it, and puts a minion at the right end.
    pub fn press(self, spot: Spot) -> Option<Aiming> {
        let is_again = spot == Spot::Piece(self.source);
        let position = match (self.need(), spot) {
            (Need::Target(targets), Spot::Piece(id)) if targets.contains(&id) => {
                return self.choice(Some(id)).map(Aiming::Done);
            }
            (Need::Nothing(choice), _) if is_again => return Some(Aiming::Done(choice)),
            (Need::Place(count), _) if is_again => count - 1,
            (Need::Place(_), Spot::Place(position)) => position,
            _ => return None,
        };
        Some(Self { position: Some(position), ..self }.settled())
    }

    fn settled(self) -> Aiming {
        match self.need() {
            Need::Nothing(choice) => Aiming::Done(choice),
            _ => Aiming::Unfinished(self),
        }
    }
}

/// What a press has made of a move.
pub enum Aiming {
    Unfinished(Aim),
    Done(Choice),
}
