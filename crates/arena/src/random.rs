//! Games of random moves, and what must hold after each of them.

use std::rc::Rc;

use simulator::{CardSpec, Cause, Fault, Game, Id, Kind, Outcome};

use crate::dice::Dice;
use crate::steer::Answerer;
use crate::{Action, Choice, Player, Table};

/// Makes random moves until none is left, as Hearthbreaker's `RandomAgent` does.
pub struct RandomPlayer(Dice);

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(&[seed]))
    }
}

impl Player for RandomPlayer {
    fn choose(&mut self, game: &Rc<Game>) -> Outcome<Choice> {
        let actions = Action::all(game)?;
        let at = self.0.below(actions.len().saturating_sub(1));
        Ok(actions.get(at).copied().unwrap_or(Action::End).into())
    }

    fn leaves_it_to_dice(&self) -> bool {
        true
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{problem}, after {after}")]
pub struct Broken {
    /// Of a legal move that failed. `None` for a rule that does not hold.
    pub cause: Option<Cause>,
    problem: String,
    /// The last move, and what was in play before it.
    after: String,
}

/// Plays a whole random game with decks of these cards, or from our pool if there are none.
pub fn checked_game(cards: &[Rc<CardSpec>], seed: u64) -> Result<(), Broken> {
    let failed =
        |fault: Fault, after| Broken { problem: fault.to_string(), cause: Some(fault.kind), after };
    let mut table = Table::with_guests(cards, seed).map_err(|it| failed(it, "the deal".into()))?;
    let (mut player, mut present) = (RandomPlayer::new(seed), Vec::new());
    while !table.is_over() {
        present.clear();
        for side in &table.game.sides {
            present.extend(side.minions.live().chain(side.secrets.live()).chain(side.weapon.get()));
        }
        let choice =
            table.ask(&mut player).map_err(|it| failed(it, "a look at the moves".into()))?;
        let made = table.make(choice, Answerer::Dice);
        let after = || describe(&table.game, choice.action, &present);
        made.map_err(|fault| failed(fault, after()))?;
        check(&table.game).map_err(|rule| Broken {
            cause: None,
            problem: format!("it does not hold that {rule}"),
            after: after(),
        })?;
    }
    Ok(())
}

fn describe(game: &Game, action: Action, present: &[Id]) -> String {
    let name = |&id: &Id| {
        let spec = game.spec(game[id].card.get().unwrap_or(id));
        spec.map(|spec| spec.name.to_string()).unwrap_or_default()
    };
    let by = match action {
        Action::Play(id) | Action::Attack(id) | Action::Use(id) => name(&id),
        _ => String::new(),
    };
    format!("{action:?} {by} among {:?}", present.iter().map(name).collect::<Vec<_>>())
}

/// The first rule that does not hold.
fn check(game: &Game) -> Result<(), &'static str> {
    let must = |holds: bool, rule| if holds { Ok(()) } else { Err(rule) };
    let mut placed = Vec::with_capacity(100);
    let mut is_a_hero_dead = false;
    for player in Id::PLAYERS {
        let side = game.side(player);
        let hero = &game[side.hero.get()];
        is_a_hero_dead |= hero.dead.on();
        must(hero.dead.on() || hero.health.get() > 0, "a living hero has Health")?;
        must(hero.health.get() <= game.max_health(side.hero.get()), "Health has its maximum")?;
        must(hero.armor.get() >= 0, "Armor is not negative")?;
        must(side.minions.len() <= 7, "a board holds seven")?;
        must(side.hand.len() <= 10, "a hand holds ten")?;
        must(side.secrets.len() <= 5, "a player has five Secrets at most")?;
        must((0..=10).contains(&side.max_mana.get()), "a player has 0 to 10 crystals")?;
        must(side.mana.get() >= 0 || game.over.on(), "Mana is not negative")?;
        must(side.corpses.get() >= 0, "Corpses are not negative")?;
        must(side.spell_damage.get() >= 0, "Spell Damage is not negative")?;
        for (id, index) in side.minions.live().zip(0..) {
            let minion = &game[id];
            must(minion.kind == Kind::Minion && minion.born.get() >= 0, "a board holds minions")?;
            must(minion.player.get() == Some(player), "a minion is its side's")?;
            must(minion.index.get() == index, "a minion knows its place")?;
            must(!minion.dead.on() && minion.health.get() > 0, "the dead have left the board")?;
            must(minion.health.get() <= game.max_health(id), "Health has its maximum")?;
        }
        let is_whole = |weapon: Id| game[weapon].durability.get() > 0;
        must(side.weapon.get().is_none_or(is_whole), "a weapon has Durability")?;
        must(!side.hand.any(|&id| game[id].kind != Kind::Card), "a hand holds cards")?;
        let before = placed.len();
        placed.extend(game.undrawn(player));
        must((placed.len() - before) as i64 == side.deck_left.get(), "a deck's count is right")?;
        for list in [&side.hand, &side.minions, &side.secrets, &side.quests] {
            list.read(|ids| placed.extend_from_slice(ids));
        }
    }
    placed.sort_unstable();
    must(placed.is_sorted_by(|a, b| a < b), "nothing is in two places")?;
    must(is_a_hero_dead == game.over.on(), "the game ends with a hero's death")
}
