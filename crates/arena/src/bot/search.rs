//! A beam search over the moves of one turn.
//!
//! Most moves gain the same whatever is done before them. So a line remembers what each gained when
//! it was last tried, and tries again only the best, and those that the last move bears on.

use std::rc::Rc;

use simulator::{Game, Id, Outcome};

use super::score::{Aim, Score, WIN, fingerprint, score};
use crate::dice::Dice;
use crate::steer::{Answerer, ChoiceDriver, Questions};
use crate::{Action, Choice};

/// Less than any real difference between two scores.
const SLIGHT: f32 = 0.01;
/// What a gain that is still to be made counts for.
const PATIENCE: f32 = 0.9;
/// Puts a card whose condition failed after the other moves, which may yet bring it about.
const HASTE: f32 = 1.0;
const MOST_MANA: usize = 10;

#[derive(Clone, Copy)]
pub struct Limits {
    /// How many lines are kept, and how many moves one may have.
    width: usize,
    depth: usize,
    /// How many of a line's best actions are tried again, and of an action's best targets.
    breadth: usize,
    tries: usize,
}

impl Limits {
    pub const SINGLE: Self = Self { width: 1, depth: 1, breadth: 1, tries: usize::MAX };
    pub const QUICK: Self = Self { width: 1, depth: 20, breadth: 1, tries: 400 };
    pub const FULL: Self = Self { width: 10, depth: 20, breadth: 8, tries: 2000 };
    pub const LETHAL: Self = Self { width: 6, depth: 20, breadth: 8, tries: 1000 };
}

#[derive(Default)]
pub struct Plan {
    /// The last first, each with the fingerprint of the game that it is meant for.
    pub steps: Vec<(u64, Choice)>,
    pub wins: bool,
}

/// A move, and what it gained when it was last tried.
type Known = (Choice, f32);

struct Line {
    game: Rc<Game>,
    last: Option<(Rc<Line>, Choice)>,
    score: Score,
    /// The score that the turn should end on.
    hope: f32,
    known: Rc<Vec<Known>>,
    /// Its last move brought nothing, so the next has to.
    is_idle: bool,
}

struct Tried {
    choice: Choice,
    game: Rc<Game>,
    score: Score,
}

pub struct Search<'a> {
    steer: &'a ChoiceDriver,
    dice: Dice,
    aim: Aim,
    limits: Limits,
    tries: usize,
}

impl<'a> Search<'a> {
    pub fn new(steer: &'a ChoiceDriver, dice: Dice, aim: Aim, limits: Limits) -> Self {
        Self { steer, dice, aim, limits, tries: 0 }
    }

    pub fn run(mut self, game: &Rc<Game>) -> Outcome<Plan> {
        let (score, known) = (score(game, self.aim)?, Rc::default());
        let root = Line { game: game.clone(), last: None, score, hope: 0.0, known, is_idle: false };
        let mut best = Rc::new(root);
        let mut beam = vec![best.clone()];
        for _ in 0..self.limits.depth {
            if beam.is_empty() || self.tries >= self.limits.tries || best.score.now >= WIN {
                break;
            }
            let mut next = Vec::new();
            for line in &beam {
                self.extend(line, &mut next)?;
            }
            for line in &next {
                if line.score.now > best.score.now + SLIGHT {
                    best = line.clone();
                }
            }
            next.sort_by(|a, b| b.hope.total_cmp(&a.hope));
            // The same moves in another order.
            next.dedup_by(|a, b| {
                (a.hope - b.hope).abs() < SLIGHT && (a.score.now - b.score.now).abs() < SLIGHT
            });
            next.truncate(self.limits.width);
            beam = next;
        }
        let mut plan = Plan { steps: Vec::new(), wins: best.score.now >= WIN };
        // A search that was cut short leaves the rest of the turn to another.
        if beam.is_empty() {
            plan.steps.push((fingerprint(&best.game)?, Action::End.into()));
        }
        let mut line = &best;
        while let Some((before, choice)) = &line.last {
            plan.steps.push((fingerprint(&before.game)?, *choice));
            line = before;
        }
        Ok(plan)
    }

    /// Adds the lines that are one move longer and worth following.
    fn extend(&mut self, line: &Rc<Line>, next: &mut Vec<Rc<Line>>) -> Outcome {
        let best_known = |action| best_gain(&line.known, action).unwrap_or(f32::INFINITY);
        let mut actions: Vec<(Action, f32)> =
            open_actions(&line.game)?.into_iter().map(|it| (it, best_known(it))).collect();
        actions.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut known, mut found) = (Vec::with_capacity(line.known.len() + 8), Vec::new());
        let (mut retried, mut best) = (0, 0.0);
        for (action, gain) in actions {
            if retried >= self.limits.breadth && best > SLIGHT && gain <= best + SLIGHT {
                known.extend(line.known.iter().filter(|(choice, _)| choice.action == action));
                continue;
            }
            retried += usize::from(gain.is_finite());
            let mut tried = self.try_action(line, action, &mut known);
            tried.sort_by(|a, b| {
                (b.score.now + b.score.ready).total_cmp(&(a.score.now + a.score.ready))
            });
            let top = tried.iter().map(|it| it.score.now).fold(f32::MIN, f32::max);
            best = best.max(top - line.score.now);
            let mut kept = 0;
            tried.retain(|it| {
                kept += 1;
                kept <= self.limits.width.min(3) || it.score.now == top
            });
            found.extend(tried);
        }
        let known = Rc::new(known);
        let mana = line.game.side(line.game.current_player()).mana.get();
        let hope_before = hope(&line.game, line.score, &known, mana, self.aim)?;
        for Tried { choice, game, score } in found {
            let hope = hope(&game, score, &known, mana, self.aim)?;
            let is_idle = score.now < line.score.now + SLIGHT && hope < hope_before + SLIGHT;
            let hope = hope - if is_too_soon(&game, choice.action) { HASTE } else { 0.0 };
            if !is_idle || (self.limits.width > 1 && !line.is_idle && score.now > -WIN) {
                let (last, known) = (Some((line.clone(), choice)), known.clone());
                next.push(Rc::new(Line { game, last, score, hope, known, is_idle }));
            }
        }
        Ok(())
    }

    /// The ways to make an action show only once it is tried.
    fn try_action(&mut self, line: &Line, action: Action, known: &mut Vec<Known>) -> Vec<Tried> {
        let mut old: Vec<Known> =
            line.known.iter().filter(|(choice, _)| choice.action == action).copied().collect();
        old.sort_by(|a, b| b.1.total_cmp(&a.1));
        let last_target = line.last.as_ref().and_then(|(_, choice)| choice.target);
        let mut tried = Vec::new();
        let mut starts = vec![old.first().map_or(action.into(), |(choice, _)| *choice)];
        let mut is_first = true;
        while let Some(start) = starts.pop() {
            let Some(met) = self.attempt(line, start, &mut tried) else { continue };
            let start = Choice { option: met.option, target: met.target, ..start };
            if std::mem::take(&mut is_first) {
                let others = met.options.iter().filter(|&&option| Some(option) != met.option);
                starts.extend(others.map(|&it| Choice { option: Some(it), ..action.into() }));
            }
            for &target in met.targets.iter().filter(|&&target| Some(target) != met.target) {
                let choice = Choice { target: Some(target), ..start };
                let is_same =
                    |(it, _): &Known| (it.option, it.target) == (start.option, Some(target));
                match old.iter().position(is_same) {
                    Some(rank) if rank >= self.limits.breadth && last_target != Some(target) => {
                        known.push(old[rank]);
                    }
                    _ => drop(self.attempt(line, choice, &mut tried)),
                }
            }
            if met.positions > 1 && is_positional(&line.game, action) {
                let best = tried.iter().max_by(|a, b| a.score.now.total_cmp(&b.score.now));
                let best = best.map_or(start, |best| best.choice);
                for position in 0..met.positions {
                    self.attempt(line, Choice { position: Some(position), ..best }, &mut tried);
                }
            }
        }
        known.extend(tried.iter().map(|it| (it.choice, it.score.now - line.score.now)));
        tried
    }

    /// A move that faults is one not to make.
    fn attempt(
        &mut self,
        line: &Line,
        choice: Choice,
        tried: &mut Vec<Tried>,
    ) -> Option<Questions> {
        self.tries += 1;
        let (game, met) = self.steer.attempt(&line.game, choice, Answerer::Bot, self.dice).ok()?;
        // Its old target or option is no longer on offer.
        let is_astray = (met.target.is_none() && !met.targets.is_empty())
            || (met.option.is_none() && !met.options.is_empty());
        if is_astray && choice != choice.action.into() {
            return self.attempt(line, choice.action.into(), tried);
        }
        let choice = Choice { option: met.option, target: met.target, ..choice };
        tried.push(Tried { choice, score: score(&game, self.aim).ok()?, game });
        Some(met)
    }
}

fn best_gain(known: &[Known], action: Action) -> Option<f32> {
    known.iter().filter(|(it, _)| it.action == action).map(|(_, gain)| *gain).reduce(f32::max)
}

/// Without ending the turn.
fn open_actions(game: &Game) -> Outcome<Vec<Action>> {
    let mut actions = Action::all(game)?;
    actions.pop();
    Ok(actions)
}

fn is_too_soon(after: &Game, action: Action) -> bool {
    let Action::Play(card) = action else { return false };
    after.with_program(card, |it| it.nature.is_conditional) == Some(true)
        && after.has_worked(card) == Some(false)
}

fn is_positional(game: &Game, action: Action) -> bool {
    let cares = |id: Id| game.with_program(id, |it| it.nature.is_positional).unwrap_or(false);
    matches!(action, Action::Play(card) if cares(card))
}

/// The score, with the attacks to come and the best use of the Mana that is left. A card that was
/// dearer than the `mana` of before has not been tried, and is taken to be worth its Cost.
fn hope(game: &Game, score: Score, known: &[Known], mana: i64, aim: Aim) -> Outcome<f32> {
    let player = game.current_player();
    let side = game.side(player);
    let left = side.mana.get().clamp(0, MOST_MANA as i64) as usize;
    // The most that can be gained for each amount of Mana.
    let mut best = [0.0_f32; MOST_MANA + 1];
    let mut offer = |action, cost: i64| {
        let untried = if aim == Aim::Board && cost > mana { 1.5 * cost as f32 } else { 0.0 };
        let (gain, cost) = (best_gain(known, action).unwrap_or(untried), cost.max(0) as usize);
        if gain > 0.0 && gain < WIN / 2.0 {
            (cost..=left).rev().for_each(|at| best[at] = best[at].max(best[at - cost] + gain));
        }
    };
    for card in side.hand.live() {
        offer(Action::Play(card), game.cost(card)?);
    }
    let power = game.power_of(player)?;
    if !game[power].used.on() {
        offer(Action::Power, game.power_cost(power));
    }
    Ok(score.now + score.ready + PATIENCE * best[left])
}
