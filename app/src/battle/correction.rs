//! An outcome as the user corrects it, and the example that comes of that.

use card::example::{Board, Example, Piece, Player, Side, Sort, Stat, Zone};
use report::replay::{Opening, State};
use report::scene::Scene;
use ui::board::{Difference, differences};

use super::sketch::sketch;
use super::words;

#[derive(Clone)]
pub struct Correction {
    pub scene: Scene,
    /// What happened, and what should. Their cards keep their names until the example is made.
    actual: Board,
    pub wanted: Board,
}

impl Correction {
    /// `None` if the program raised before there was a board.
    pub fn new(scene: &Scene) -> Option<Self> {
        let replay = &scene.replay;
        let actual = named(replay.outcome()?, &replay.opening);
        let wanted = replay.expected.as_ref().map(|state| named(state, &replay.opening));
        Some(Self {
            scene: scene.clone(),
            wanted: wanted.unwrap_or_else(|| actual.clone()),
            actual,
        })
    }

    pub fn draw(&self, board: &Board) -> State {
        let mut state = sketch(board, &self.scene.replay.opening.card, None);
        // An example does not tell a Location from a minion.
        let seen = self.scene.replay.outcome().into_iter().flat_map(|it| [&it.friendly, &it.enemy]);
        for location in seen.flat_map(|player| &player.minions).filter(|it| it.location) {
            let drawn = state.friendly.minions.iter_mut().chain(&mut state.enemy.minions);
            drawn.filter(|it| it.name == location.name).for_each(|it| it.location = true);
        }
        state
    }

    pub fn differences(&self) -> Vec<Difference> {
        differences(&self.draw(&self.actual), &self.draw(&self.wanted))
    }

    /// Expects the whole board, but for what follows from the corrections in ways that the user
    /// has not said: a card more in the hand may be one fewer in the deck.
    pub fn example(&self) -> Example {
        let reached_end = self.scene.replay.steps.last().is_none_or(|step| step.state.is_some());
        let mut expect = Board { printed: self.actual.printed.clone(), ..Board::default() };
        for &side in Side::ALL {
            let (actual, wanted) = (self.actual.player(side), self.wanted.player(side));
            let keeps_zone = |zone| actual.zones.get(&zone) == wanted.zones.get(&zone);
            let keeps_stat = |stat| actual.stats.get(&stat) == wanted.stats.get(&stat);
            let own = expect.player_mut(side);
            for (&stat, &value) in &wanted.stats {
                let follows = match stat {
                    Stat::Attack => !keeps_zone(Zone::Weapon),
                    Stat::SpellDamage => !keeps_zone(Zone::Minions),
                    Stat::Mana => !keeps_stat(Stat::MaxMana),
                    Stat::Corpses => {
                        let given = &self.scene.example.given.player(side).stats;
                        !given.contains_key(&stat) || !keeps_zone(Zone::Minions)
                    }
                    _ => false,
                };
                if !keeps_stat(stat) || (reached_end && !follows) {
                    own.stats.insert(stat, value);
                }
            }
            for (&zone, pieces) in &wanted.zones {
                let follows = zone == Zone::Deck && !keeps_zone(Zone::Hand);
                if !keeps_zone(zone) || (reached_end && !follows) {
                    own.zones.insert(zone, pieces.clone());
                }
            }
            let held = |player: &Player| player.zones.get(&Zone::Hand).map(Vec::len);
            for piece in own.zones.values_mut().flatten() {
                if piece.sort != Sort::This {
                    piece.sort = Sort::Any;
                }
                piece.cost = piece.cost.filter(|_| held(actual) == held(wanted));
            }
        }
        let first = self.differences().first().map(|found| words::name(&found.sentence));
        let known = &self.scene.example;
        Example { name: first.or_else(|| known.name.clone()), expect, ..known.clone() }
    }
}

fn named(state: &State, opening: &Opening) -> Board {
    let mut board = state.expectation(opening);
    for &side in Side::ALL {
        let own = state.player(side);
        let corpses = u32::try_from(own.corpses).unwrap_or_default();
        board.player_mut(side).stats.insert(Stat::Corpses, corpses.min(card::MAX_NUMBER));
        for (zone, pieces) in &mut board.player_mut(side).zones {
            for (index, piece) in pieces.iter_mut().enumerate() {
                let name = match zone {
                    Zone::Minions => own.minions.get(index).map(|minion| &minion.name),
                    Zone::Weapon => own.weapon.as_ref().map(|weapon| &weapon.name),
                    Zone::Hand => own.hand.get(index).map(|held| &held.name),
                    Zone::Secrets | Zone::Deck => None,
                };
                if let (Some(name), Piece { sort: sort @ Sort::Any, .. }) = (name, piece) {
                    *sort = Sort::Named(name.clone());
                }
            }
        }
    }
    board
}
