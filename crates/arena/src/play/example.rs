//! A move of a match as an example, for its maker to correct.
//!
//! An example knows only the card under test and plain cards. So every other card becomes a plain
//! one with its stats, keywords and labels, and the card itself has lost its buffs.

use std::collections::BTreeMap;

use card::MAX_NUMBER;
use card::example::{
    self, Board, Decisions, Example, Move, Place, Printed, Side, Sort, Stat, Zone,
};
use rules::{CardType, Design, Keyword};
use simulator::{Id, Outcome};

use super::{Decision, Held, Match, Piece, Seat};
use crate::{Action, Choice, Error};

impl Match {
    /// The move at `step` as an example for the set-up's card at `maker`: the board before, the move,
    /// and what it led to. With no step, the last move in which that card had a part, or else the
    /// last. `None` if the card was nowhere in sight, or an example cannot say the move.
    pub fn example(&self, maker: usize, step: Option<usize>) -> Result<Option<Example>, Error> {
        let decisions = &self.record.decisions;
        let is_about = |it: &&super::Happened| {
            it.what != super::What::Drew
                && [Some(&it.subject), it.other.as_ref()]
                    .iter()
                    .flatten()
                    .any(|it| it.maker == Some(maker))
        };
        let last = self.log.iter().rfind(is_about).or(self.log.last()).map(|it| it.step);
        let Some(step) = step.or(last).filter(|&step| step < decisions.len()) else {
            return Ok(None);
        };
        let is_answer = |&at: &usize| matches!(decisions[at], Decision::Answer(_));
        let start = (0..=step).rfind(|at| !is_answer(at)).unwrap_or(0);
        let end = (start + 1..decisions.len()).find(|at| !is_answer(at)).unwrap_or(decisions.len());
        let Decision::Move(choice) = decisions[start] else { return Ok(None) };
        let (before, after) = (Self::at(&self.record, start)?, Self::at(&self.record, end)?);
        let writer = ExampleWriter { maker, before: before.seats()?, after: after.seats()? };
        let played =
            after.log.iter().filter(|it| it.step >= start).find_map(|it| it.card.as_deref());
        let side = if before.is_bots_turn() { Side::Enemy } else { Side::Friendly };
        let deck = before.own_deck(&writer.after[0].hand)?;
        let mut example = writer.tell(choice, side, played, &deck).filter(Example::uses_the_card);
        let card = self.record.setup.cards.get(maker).filter(|_| self.record.setup.trial.is_none());
        if let (Some(example), Some(card)) = (&mut example, card) {
            example.expect.printed = printed(card);
        }
        Ok(example)
    }

    fn seats(&self) -> Outcome<[Seat; 2]> {
        let player = self.seating.player();
        Ok([self.viewer().seat(player)?, self.viewer().seat(player.opponent())?])
    }

    /// Those that the move drew are on top. The order of the rest stays hidden.
    fn own_deck(&self, later_hand: &[Held]) -> Outcome<Vec<Piece>> {
        let mut deck: Vec<Id> = self.table.game.undrawn(self.seating.player()).collect();
        deck.sort_by_key(|&id| {
            (later_hand.iter().position(|it| it.id == id).unwrap_or(usize::MAX), id)
        });
        deck.into_iter().take(Zone::Deck.capacity()).map(|id| self.viewer().piece(id)).collect()
    }
}

/// The friendly seat is first.
struct ExampleWriter {
    maker: usize,
    before: [Seat; 2],
    after: [Seat; 2],
}

const SIDES: [Side; 2] = [Side::Friendly, Side::Enemy];

fn number(value: i64) -> u32 {
    value.clamp(0, MAX_NUMBER.into()) as u32
}

fn stats(piece: &Piece) -> Option<(u32, u32)> {
    Some((number(piece.attack), number(piece.health).max(1)))
}

impl ExampleWriter {
    fn tell(
        &self,
        choice: Choice,
        side: Side,
        played: Option<&Piece>,
        deck: &[Piece],
    ) -> Option<Example> {
        let mut moves = Vec::new();
        let wounds =
            self.before.iter().flat_map(|seat| &seat.minions).filter(|it| self.is_this(it));
        let wounds = wounds.filter_map(|it| {
            let lost = it.printed[2] - it.health;
            (lost > 0 && it.card_type == CardType::Minion)
                .then_some((number(lost), self.place(it.id)?))
        });
        moves.extend(wounds.map(|hit| Move::Damage { hits: vec![hit] }));
        if side == Side::Enemy {
            let (mana, max) = (number(self.before[1].mana), number(self.before[1].max_mana));
            moves.extend([Move::EndTurn, Move::Mana { side, mana, max }]);
        }
        moves.push(self.action(choice, side, played)?);
        let [mut friendly, enemy] = self.before.each_ref().map(|seat| self.given(seat));
        friendly
            .zones
            .insert(Zone::Deck, deck.iter().map(|it| self.plain(it, Zone::Deck)).collect());
        let given = Board { friendly, enemy, ..Board::default() };
        let [friendly, enemy] = self.after.each_ref().map(|seat| self.expected(seat));
        Some(Example {
            given,
            moves,
            expect: Board { friendly, enemy, ..Board::default() },
            ..Example::default()
        })
    }

    fn is_this(&self, piece: &Piece) -> bool {
        piece.maker == Some(self.maker)
    }

    fn place(&self, id: Id) -> Option<Place> {
        self.before.iter().zip(SIDES).find_map(|(seat, side)| {
            let minion = seat.minions.iter().position(|minion| minion.id == id);
            minion
                .map(|at| Place::Minion(side, at + 1))
                .or((seat.hero.id == id).then_some(Place::Hero(side)))
        })
    }

    fn action(&self, choice: Choice, side: Side, played: Option<&Piece>) -> Option<Move> {
        let decisions = Decisions {
            targets: choice.target.and_then(|id| self.place(id)).into_iter().collect(),
            option: choice.option.map(|option| option + 1),
            position: choice.position.map(|position| position + 1),
        };
        let seat = &self.before[usize::from(side == Side::Enemy)];
        let pieces = seat.hand.iter().filter_map(|held| held.card.as_ref()).chain(&seat.minions);
        let find = |id| pieces.clone().find(|piece| piece.id == id);
        let is_this = |id| find(id).is_some_and(|piece| self.is_this(piece));
        let number = |id| seat.hand.iter().position(|held| held.id == id).map(|at| at + 1);
        Some(match choice.action {
            Action::Play(id) if is_this(id) => Move::PlayHeld { number: number(id)?, decisions },
            // A plain card asks for nothing but its place.
            Action::Play(id) => {
                let decisions = Decisions { position: decisions.position, ..Decisions::default() };
                match (find(id), played) {
                    (Some(_), _) => Move::PlayHeld { number: number(id)?, decisions },
                    (_, Some(card)) => Move::Play { card: self.plain(card, Zone::Hand), decisions },
                    _ => Move::Play { card: Sort::Secret.into(), decisions },
                }
            }
            Action::Attack(id) => Move::Attack { attacker: self.place(id)?, decisions },
            Action::Power => Move::Power { decisions },
            Action::Use(id) if is_this(id) => Move::Use { location: self.place(id)?, decisions },
            Action::Trade(id) if is_this(id) => {
                Move::Trade { card: example::Held::Card(number(id)?) }
            }
            Action::Forge(id) if is_this(id) => {
                Move::Forge { card: example::Held::Card(number(id)?) }
            }
            Action::End => Move::EndTurn,
            Action::Use(_) | Action::Trade(_) | Action::Forge(_) => return None,
        })
    }

    fn plain(&self, piece: &Piece, zone: Zone) -> example::Piece {
        if self.is_this(piece) {
            return Sort::This.into();
        }
        let cost = Some(number(piece.cost)).filter(|_| zone != Zone::Secrets);
        let printed =
            example::Piece { cost, class: piece.classes.first().copied(), ..Default::default() };
        match piece.card_type {
            _ if zone == Zone::Secrets => Sort::Secret.into(),
            CardType::Weapon => {
                example::Piece { sort: Sort::Weapon, stats: stats(piece), ..printed }
            }
            CardType::Minion => example::Piece { cost, class: printed.class, ..body(piece, zone) },
            CardType::Location if zone == Zone::Minions => {
                let traits = [(Keyword::Dormant, true)].into();
                example::Piece { stats: stats(piece), traits, ..printed }
            }
            _ => example::Piece { sort: Sort::Spell, school: piece.school, ..printed },
        }
    }

    fn given(&self, seat: &Seat) -> example::Player {
        let mut stats = numbers(seat);
        stats.insert(Stat::Health, number(seat.hero.health).clamp(1, 30));
        stats.insert(Stat::MaxMana, number(seat.max_mana).min(10));
        stats.extend((seat.corpses > 0).then_some((Stat::Corpses, number(seat.corpses))));
        let held = |cards: &[Held], zone| {
            let plain = |held: &Held| held.card.as_ref().map(|card| self.plain(card, zone));
            (zone, cards.iter().map(|held| plain(held).unwrap_or_default()).collect())
        };
        let zones = [
            (Zone::Minions, seat.minions.iter().map(|it| self.plain(it, Zone::Minions)).collect()),
            (Zone::Weapon, seat.weapon.iter().map(|it| self.plain(it, Zone::Weapon)).collect()),
            held(&seat.hand, Zone::Hand),
            held(&seat.secrets, Zone::Secrets),
        ];
        let zones = zones.into_iter().filter(|(_, pieces): &(_, Vec<_>)| !pieces.is_empty());
        example::Player { class: Some(seat.class), stats, zones: zones.collect() }
    }

    fn expected(&self, seat: &Seat) -> example::Player {
        let sort = |piece: &Piece| if self.is_this(piece) { Sort::This } else { Sort::Any };
        let minion = |it: &Piece| example::Piece { sort: sort(it), ..body(it, Zone::Minions) };
        let weapon = |it: &Piece| example::Piece { stats: stats(it), ..sort(it).into() };
        let zones = [
            (Zone::Minions, seat.minions.iter().map(minion).collect()),
            (Zone::Weapon, seat.weapon.iter().map(weapon).collect()),
            (Zone::Hand, vec![example::Piece::default(); seat.hand.len()]),
            (Zone::Secrets, vec![example::Piece::default(); seat.secrets.len()]),
        ];
        example::Player { class: None, stats: numbers(seat), zones: zones.into() }
    }
}

/// With these, the example outlasts a change to the card's numbers.
fn printed(card: &Design) -> BTreeMap<Printed, u32> {
    let stat = |&name: &&str| match name {
        "attack" => (Printed::Attack, card.attack),
        "health" => (Printed::Health, card.health),
        "armor" => (Printed::Armor, card.armor),
        _ => (Printed::Durability, card.health),
    };
    let stats = card.card_type.stats().iter().map(stat).chain([(Printed::Cost, card.cost)]);
    stats.map(|(stat, value)| (stat, number(value))).collect()
}

fn numbers(seat: &Seat) -> BTreeMap<Stat, u32> {
    let hero = &seat.hero;
    let numbers = [(Stat::Health, hero.health), (Stat::Armor, hero.armor), (Stat::Mana, seat.mana)];
    numbers.into_iter().map(|(stat, value)| (stat, number(value))).collect()
}

fn body(minion: &Piece, zone: Zone) -> example::Piece {
    let is_hurt = zone == Zone::Minions && number(minion.max_health) > number(minion.health).max(1);
    let traits = example::traits().filter(|keyword| minion.keywords.contains(keyword));
    let mut piece = example::Piece {
        stats: stats(minion),
        max_health: is_hurt.then(|| number(minion.max_health)),
        traits: traits.map(|keyword| (keyword, true)).collect(),
        ..example::Piece::default()
    };
    piece.set_races(minion.tribes.iter().copied());
    piece
}
