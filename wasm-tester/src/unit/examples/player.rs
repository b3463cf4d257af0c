//! Takes the decisions that an example's move states, and notices when the game asks for others.

use card::example::Decisions;

use super::super::failure::Mismatch;
use crate::host::{Address, Candidate, Driver, SeededDriver};

/// Why a move did not go as the example states it.
pub struct Refusal {
    pub mismatch: Mismatch,
    /// The rules forbid the move, which is what `cannot` expects.
    pub is_illegal: bool,
}

pub struct Player {
    dice: SeededDriver,
    pub has_rolled: bool,
    plan: Plan,
}

#[derive(Default)]
struct Plan {
    /// The active side.
    side: usize,
    decisions: Decisions,
    targets: Vec<Address>,
    targets_asked: usize,
    was_offered_options: bool,
    /// Where the played minion landed, which moves those to its right.
    landed: Option<usize>,
    refusal: Option<Refusal>,
}

impl Player {
    pub fn new(seed: u64) -> Self {
        Self { dice: SeededDriver::new(seed), has_rolled: false, plan: Plan::default() }
    }

    /// Whether the latest move asked for a target.
    pub fn has_aimed(&self) -> bool {
        self.plan.targets_asked > 0
    }

    /// `targets` are the addresses of the decisions' targets before the move.
    pub fn begin(&mut self, side: usize, decisions: Decisions, targets: Vec<Address>) {
        self.plan = Plan { side, decisions, targets, ..Plan::default() };
    }

    /// Whether the move asked for just the decisions that were stated. One that raised may not
    /// have come to them all.
    pub fn end(&mut self, is_complete: bool) -> Result<(), Refusal> {
        let plan = &mut self.plan;
        if is_complete && plan.targets_asked < plan.targets.len() {
            plan.refuse(Mismatch::new("target count is", plan.targets_asked, plan.targets.len()));
        }
        if let Some(option) =
            plan.decisions.option.filter(|_| is_complete && !plan.was_offered_options)
        {
            plan.refuse(Mismatch::new("option count is", 0, option.max(2)));
        }
        plan.refusal.take().map_or(Ok(()), Err)
    }
}

impl Plan {
    fn refuse(&mut self, mismatch: Mismatch) {
        self.refusal.get_or_insert(Refusal { mismatch, is_illegal: true });
    }

    fn leave_open(&mut self, mismatch: Mismatch) {
        self.refusal.get_or_insert(Refusal { mismatch, is_illegal: false });
    }
}

pub fn character(address: Address) -> String {
    let who = if address.side() == Some(0) { "friendly" } else { "enemy" };
    format!("{who} {}", if matches!(address, Address::Hero { .. }) { "hero" } else { "minion" })
}

impl Driver for Player {
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        self.has_rolled |= low < high;
        self.dice.roll(low, high)
    }

    fn choose_target(&mut self, offered: &[Address]) -> usize {
        let plan = &mut self.plan;
        let stated = plan.targets.get(plan.targets_asked).or(plan.targets.last()).copied();
        plan.targets_asked += 1;
        let wanted = match (stated, plan.landed) {
            (Some(Address::Minion { side, index }), Some(at)) if side == plan.side => {
                Address::Minion { side, index: index + usize::from(index >= at) }
            }
            (Some(address), _) => address,
            (None, _) => {
                if offered.len() > 1 {
                    plan.leave_open(Mismatch::new("target count is", 1, 0));
                }
                return 0;
            }
        };
        offered.iter().position(|&target| target == wanted).unwrap_or_else(|| {
            plan.refuse(Mismatch::new(format!("{} targetable is", character(wanted)), false, true));
            0
        })
    }

    /// The dice pick, unless the move states an option that no Choose One has taken.
    fn choose_card(&mut self, offered: &[Candidate]) -> usize {
        let plan = &mut self.plan;
        let Some(option) = plan.decisions.option.filter(|_| !plan.was_offered_options) else {
            return self.pick(offered);
        };
        plan.was_offered_options = true;
        if option > offered.len() {
            plan.refuse(Mismatch::new("option count is", offered.len(), option));
            return 0;
        }
        option - 1
    }

    fn choose_position(&mut self, minions: usize) -> usize {
        let stated = self.plan.decisions.position;
        *self.plan.landed.insert(stated.map_or(minions, |position| minions.min(position - 1)))
    }

    fn choose_option(&mut self, legal: &[usize]) -> usize {
        let (plan, count) = (&mut self.plan, legal.len());
        plan.was_offered_options = true;
        match plan.decisions.option {
            Some(option) if legal.contains(&(option - 1)) => return option - 1,
            Some(option) => {
                plan.refuse(Mismatch::new("option count is", count, option.max(count + 1)));
            }
            None if count > 1 => plan.leave_open(Mismatch::new("option count is", count, 0)),
            None => {}
        }
        legal[0]
    }
}
