//! The cards of an example. Each plain one is made for it, and named after its description.

use std::collections::BTreeMap;

use card::example::{Example, ExampleError, Move, Piece, Side, Sort, Zone};
use card::{Card, Kind};
use python_host::{CardKind, Era, Extra, HEROES, Host, Raised, SUBJECT, Setup};
use simulator::catalogue::{self, Entry};

use super::plain;
use crate::subject::Subject;

const DECK_SIZE: usize = 10;

pub struct Cast {
    pub setup: Setup,
    pub extras: Vec<Extra>,
}

impl Cast {
    pub fn new(host: &Host, example: &Example, tested: &Subject) -> Result<Self, Raised> {
        let filler = Piece::default();
        let pieces = placed(example).into_iter().chain([(&filler, Zone::Deck)]);
        let pieces = pieces.map(|(piece, zone)| design(piece, zone));
        let by_name: BTreeMap<String, Piece> = pieces.map(|it| (it.to_string(), it)).collect();
        let is_old = tested.program.era() == Era::Hearthbreaker;
        let mut extras = Vec::new();
        for (name, piece) in &by_name {
            if let Some(source) = is_old.then(|| plain::source(piece, name)).flatten() {
                extras.push(host.extra(name, &source)?);
            } else if let Some(design) = plain::design(piece, name)? {
                extras.push(Extra::declared(&design)?);
            }
        }

        let players = [Side::Friendly, Side::Enemy].map(|side| example.given.player(side));
        let heroes =
            players.map(|player| player.class.map_or(HEROES[0], catalogue::hero).to_owned());
        let decks = players.map(|player| match player.zones.get(&Zone::Deck) {
            Some(deck) => deck.iter().map(|piece| name(piece, Zone::Deck)).collect(),
            None => vec![name(&filler, Zone::Deck); DECK_SIZE],
        });
        Ok(Self { setup: Setup { heroes, decks }, extras })
    }
}

/// Checks what a reader of cards cannot know: that named cards exist, and are where they can be.
pub fn vet(card: &Card) -> Result<(), ExampleError> {
    let own_kind = |zone| match card.kind {
        Kind::Minion => CardKind::Minion,
        Kind::Weapon => CardKind::Weapon,
        Kind::Location => CardKind::Location,
        Kind::Hero => CardKind::Hero,
        Kind::HeroPower => CardKind::Power,
        // Only the text and the program say which spells are Secrets.
        _ if zone == Zone::Secrets => CardKind::Secret,
        _ => CardKind::Spell,
    };
    for (index, example) in card.examples.iter().enumerate() {
        let bad = |cause| ExampleError { number: index + 1, cause };
        for (piece, zone) in placed(example) {
            let unknown = || bad(format!("there is no built-in card named {piece}"));
            let kind = match &piece.sort {
                Sort::This => own_kind(zone),
                Sort::Named(name) => built_in(name).ok_or_else(unknown)?.1,
                _ => continue,
            };
            let home = match kind {
                CardKind::Minion | CardKind::Location => Zone::Minions,
                CardKind::Weapon => Zone::Weapon,
                CardKind::Secret => Zone::Secrets,
                _ => Zone::Hand,
            };
            if ![home, Zone::Hand, Zone::Deck].contains(&zone) {
                let kind = format!("{kind:?}").to_lowercase();
                return Err(bad(format!("{piece} is a {kind}, and does not belong in {zone}")));
            }
        }
    }
    Ok(())
}

/// What a move or a deck calls the card.
pub fn name(piece: &Piece, zone: Zone) -> String {
    match &piece.sort {
        Sort::This => SUBJECT.to_owned(),
        Sort::Named(name) => built_in(name).map_or_else(|| name.clone(), |(name, _)| name),
        _ => design(piece, zone).to_string(),
    }
}

/// What a message calls the playing of a card, as in "after your spell".
pub fn what_is_played(name: &str) -> &'static str {
    match (catalogue::find(name).map(|entry| entry.kind), name.split(' ').next()) {
        (Some(CardKind::Weapon), _) | (None, Some("weapon")) => "weapon is played",
        (Some(CardKind::Minion), _) => "minion is played",
        (Some(_), _) | (None, Some("spell" | "secret")) => "spell",
        (None, Some(word)) if word.contains('/') => "minion is played",
        (None, _) => "new card is played",
    }
}

/// The reference name and the kind of a built-in card, or of one of the pool.
pub fn built_in(name: &str) -> Option<(String, CardKind)> {
    let name = name.replace('’', "'");
    let is_dealt = |entry: &&Entry| !matches!(entry.kind, CardKind::Hero | CardKind::Choice);
    let cards = || catalogue::entries().iter().filter(is_dealt);
    let exact = cards().find(|entry| entry.ref_name.eq_ignore_ascii_case(&name));
    let entry = exact.or_else(|| cards().find(|entry| entry.name.eq_ignore_ascii_case(&name)));
    entry.map(|entry| (entry.ref_name.to_owned(), entry.kind)).or_else(|| {
        let pool = catalogue::pool();
        let spec = pool.iter().find(|spec| spec.ref_name.eq_ignore_ascii_case(&name))?;
        Some((spec.ref_name.to_string(), spec.kind))
    })
}

/// The cards that an example puts in the game, and where.
fn placed(example: &Example) -> Vec<(&Piece, Zone)> {
    let given = example.given.friendly.zones.iter().chain(&example.given.enemy.zones);
    let given = given.map(|(&zone, pieces)| (pieces.as_slice(), zone));
    let moved = example.moves.iter().chain(&example.cannot).map(|action| match action {
        Move::Add { cards, zone, .. } => (cards.as_slice(), *zone),
        _ => (action.pieces(), Zone::Hand),
    });
    let all = given.chain(moved);
    all.flat_map(|(pieces, zone)| pieces.iter().map(move |piece| (piece, zone))).collect()
}

/// The card as it is printed: unhurt, and with nothing left to its place.
fn design(piece: &Piece, zone: Zone) -> Piece {
    let sort = match (&piece.sort, zone) {
        (Sort::Any, Zone::Weapon) => Sort::Weapon,
        (Sort::Any, Zone::Secrets) => Sort::Secret,
        (sort, _) => sort.clone(),
    };
    let (attack, health) = piece.stats.unwrap_or((1, 1));
    let stats = matches!(sort, Sort::Any | Sort::Weapon)
        .then_some((attack, piece.max_health.unwrap_or(health)));
    let mut printed = Piece { sort, stats, max_health: None, ..piece.clone() };
    printed.traits.retain(|_, has| *has);
    printed
}

pub fn index(side: Side) -> usize {
    usize::from(side == Side::Enemy)
}
