//! How good a position is for the player whose turn it is. A point is about one point of a
//! minion's stats.

use rules::Keyword;
use simulator::{Game, Glance, Id, Outcome};

use crate::dice::Dice;

pub const WIN: f32 = 1e6;
/// Stats beyond this are all the same, so that no board is worth a win.
const HUGE: i64 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Board,
    /// Only the enemy hero counts, and the Taunts before it.
    Lethal,
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    /// If the turn ended now.
    pub now: f32,
    /// What the attacks that have not been made should add.
    pub ready: f32,
}

/// One side of the board, summed up.
#[derive(Default)]
struct Force {
    worth: f32,
    life: f32,
    /// The damage that it could deal on its next turn, and now.
    threat: f32,
    ready: f32,
    /// The Health of its Taunts.
    guard: f32,
}

fn size(number: i64) -> f32 {
    number.clamp(0, HUGE) as f32
}

fn minion_worth(seen: &Glance) -> f32 {
    let (mut attack, health) = (size(seen.attack - seen.passing_attack), size(seen.health));
    if seen.is_location {
        return 2.0 * health.min(6.0);
    }
    if seen.has(Keyword::CantAttack) {
        attack *= 0.3;
    }
    let bonuses = [
        (Keyword::Taunt, 0.3 + 0.1 * health),
        (Keyword::DivineShield, 0.8 + 0.6 * attack),
        (Keyword::Poisonous, 2.5),
        (Keyword::Lifesteal, 0.3 * attack),
        (Keyword::Stealth, 0.15 * attack),
        (Keyword::Elusive, 0.5),
        (Keyword::Reborn, 1.0 + 0.7 * attack),
        (Keyword::Cleave, 0.4 * attack),
        (Keyword::Frozen, -0.4 * attack),
    ];
    let keywords: f32 = bonuses.iter().filter(|(it, _)| seen.has(*it)).map(|(_, by)| by).sum();
    let body = if attack > 0.0 { 1.0 + 0.85 * health } else { 0.5 + 0.4 * health };
    let worth = body
        + attack * (0.75 + 0.35 * size(seen.attacks).min(4.0))
        + keywords
        + 2.0 * size(seen.abilities).min(3.0)
        + 1.2 * size(seen.deathrattles).min(3.0);
    match () {
        () if seen.is_doomed => 0.4 * worth,
        () if seen.has(Keyword::Dormant) => 0.7 * worth,
        () => worth,
    }
}

/// The damage that a character can still deal this turn.
fn ready(game: &Game, id: Id, seen: &Glance, is_rested: bool) -> f32 {
    let is_held = seen.has(Keyword::Frozen) || seen.has(Keyword::CantAttack);
    let left = size(seen.attacks - game[id].attacks_performed.get());
    if is_rested && !is_held { size(seen.attack) * left } else { 0.0 }
}

fn force(game: &Game, player: Id) -> Outcome<Force> {
    let side = game.side(player);
    let hero = side.hero.get();
    let seen = game.glance(hero)?;
    let mut force = Force {
        life: (seen.health + game[hero].armor.get()) as f32,
        ready: ready(game, hero, &seen, true),
        worth: 3.5 * size(seen.abilities).min(5.0)
            + if seen.has(Keyword::Immune) { 1.0 } else { 0.0 }
            - if seen.is_doomed { 6.0 } else { 0.0 },
        ..Force::default()
    };
    for id in side.minions.live() {
        let seen = game.glance(id)?;
        force.worth += minion_worth(&seen) * if seen.is_borrowed { -1.0 } else { 1.0 };
        if seen.is_location || seen.has(Keyword::Dormant) {
            continue;
        }
        let is_rested =
            !game[id].exhausted.on() || seen.has(Keyword::Charge) || seen.has(Keyword::Rush);
        force.ready += ready(game, id, &seen, is_rested);
        if !seen.has(Keyword::Frozen) && !seen.has(Keyword::CantAttack) && !seen.is_borrowed {
            force.threat += size(seen.attack - seen.passing_attack) * size(seen.attacks);
        }
        if seen.has(Keyword::Taunt) {
            force.guard +=
                size(seen.health) + if seen.has(Keyword::DivineShield) { 2.0 } else { 0.0 };
        }
    }
    if let Some(weapon) = side.weapon.get() {
        let seen = game.glance(weapon)?;
        // Later swings count for less, so that one is worth making.
        let swings = size(seen.health).sqrt();
        force.worth += 0.8 * size(seen.attack) * swings + 1.5 * size(seen.abilities).min(2.0) + 1.0;
        force.threat += size(seen.attack);
    }
    let power = game.power_of(player)?;
    force.worth += 4.0 * size((side.secrets.len() + side.quests.len()) as i64)
        + if game[power].card.get().is_some() { 4.0 } else { 0.0 }
        + 8.0 * size(side.max_mana.get()).powf(0.7)
        - 0.8 * size(side.upcoming_overload.get())
        + 0.1 * size(side.corpses.get()).min(10.0)
        // The last cards of a deck are those that keep Fatigue away.
        + 0.8 * size(side.deck_left.get()).min(4.0);
    Ok(force)
}

/// What keeping a card is worth, and so the least that playing it must gain.
fn card_worth(game: &Game, card: Id) -> Outcome<f32> {
    let printed = game[card].mana.get();
    let program = game
        .with_program(card, |it| (it.nature, it.design.attack.saturating_add(it.design.health)));
    // No board shows what such a card does.
    if program.is_some_and(|(nature, _)| nature.changes_decks) {
        return Ok(-0.3);
    }
    let mut worth = 1.3 + 0.25 * size(printed).min(8.0);
    if game.is_altered(card) {
        let seen = game.glance(card)?;
        let added =
            program.map_or(0, |(_, stats)| (seen.attack + seen.health).saturating_sub(stats));
        // Less than each is worth once it is played, or the card would be kept for ever.
        worth += 0.3 * (printed - game.cost(card)?).clamp(-4, 4) as f32;
        worth += 0.5 * added.clamp(-4, HUGE) as f32;
        if seen.has(Keyword::Temporary) {
            worth = 0.0;
        }
    }
    Ok(worth)
}

/// Each point counts for more as fewer are left, and so does what the other side is about to deal.
fn safety(own: &Force, other: &Force, fear: f32) -> f32 {
    let left = own.life - (other.threat - own.guard).max(0.0);
    2.8 * own.life.clamp(0.0, 1e4).sqrt() + 1.2 * left.clamp(0.0, 1e4).sqrt()
        - if left <= 0.0 { fear } else { 0.0 }
}

pub fn score(game: &Game, aim: Aim) -> Outcome<Score> {
    let (player, enemy) = (game.current_player(), game.other_player());
    if game.over.on() {
        let is_alive = !game[game.side(player).hero.get()].dead.on();
        return Ok(Score { now: if is_alive { WIN } else { -WIN }, ready: 0.0 });
    }
    let (ours, theirs) = (force(game, player)?, force(game, enemy)?);
    if aim == Aim::Lethal {
        return Ok(Score { now: -theirs.life - 1.05 * theirs.guard, ready: 0.95 * ours.ready });
    }
    let side = game.side(player);
    let mut now = ours.worth - theirs.worth + safety(&ours, &theirs, 15.0)
        - safety(&theirs, &ours, 3.0)
        - 2.0 * game.side(enemy).hand.len() as f32
        + 20.0 * size(side.extra_turns.get())
        // A full hand burns the next card.
        - 2.5 * side.hand.len().saturating_sub(8) as f32;
    for card in side.hand.live() {
        now += card_worth(game, card)?;
    }
    Ok(Score { now, ready: 0.35 * ours.ready })
}

/// Whether the attacks that are ready, and `reach` damage for each Mana, would kill the enemy.
pub fn is_within_reach(game: &Game, reach: f32) -> Outcome<bool> {
    let (ours, theirs) = (force(game, game.current_player())?, force(game, game.other_player())?);
    let mana = game.side(game.current_player()).mana.get() as f32;
    Ok(theirs.life <= ours.ready + reach * mana)
}

/// Differs between positions that call for different plans. It reads nothing that is hidden.
pub fn fingerprint(game: &Game) -> Outcome<u64> {
    let own = game.side(game.current_player());
    let mut sum = Dice::new(&[game.turn() as u64, own.mana.get() as u64]).next();
    let mut add = |a: i64, b: i64| sum = Dice::new(&[sum ^ a as u64, b as u64]).next();
    for card in own.hand.live() {
        add(card.index() as i64, game.cost(card)?);
    }
    for side in &game.sides {
        for id in side.minions.live().chain([side.hero.get()]) {
            add(id.index() as i64, game[id].health.get() * 64 + game.attack_value(id)?);
        }
        add(side.secrets.len() as i64, game[side.hero.get()].armor.get());
    }
    Ok(sum)
}
