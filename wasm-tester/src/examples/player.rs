//! Takes the decisions that an example's move states, and notices when the game asks for others.

use card::example::Decisions;
use python_host::{Address, Candidate, Driver, SeededDriver};

use crate::failure::Mismatch;

/// Why a move did not go as the example states it.
pub struct Refusal {
    pub mismatch: Mismatch,
    /// The rules forbid the move, which is what `cannot` expects.
    pub is_illegal: bool,
}

/// How closely a move's stated decisions are kept to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// As an example is judged: the game must ask for just those that are stated.
    Exact,
    /// One that is not asked for is dropped, and one that is not stated is made.
    Following,
    /// Likewise, and a forbidden one gives way to the nearest that is allowed.
    Free,
}

pub struct Player {
    strictness: Strictness,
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
    /// The targets that were taken, as they stood before the move.
    taken: Vec<Address>,
    option: Option<usize>,
    was_offered_options: bool,
    /// Where the played minion landed, which moves those to its right.
    landed: Option<usize>,
    refusal: Option<Refusal>,
}

impl Player {
    pub fn new(seed: u64, strictness: Strictness) -> Self {
        Self { strictness, dice: SeededDriver::new(seed), has_rolled: false, plan: Plan::default() }
    }

    /// The targets and the option of the latest move.
    pub fn taken(&self) -> (&[Address], Option<usize>) {
        (&self.plan.taken, self.plan.option)
    }

    /// `targets` are the addresses of the decisions' targets before the move.
    pub fn begin(&mut self, side: usize, decisions: Decisions, targets: Vec<Address>) {
        self.plan = Plan { side, decisions, targets, ..Plan::default() };
    }

    /// Whether the move asked for just the decisions that were stated. One that raised may not
    /// have come to them all.
    pub fn end(&mut self, is_complete: bool) -> Result<(), Refusal> {
        let (plan, is_complete) =
            (&mut self.plan, is_complete && self.strictness == Strictness::Exact);
        if is_complete && plan.taken.len() < plan.targets.len() {
            plan.refuse(Mismatch::new("target count is", plan.taken.len(), plan.targets.len()));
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
        let stated = plan.targets.get(plan.taken.len()).or(plan.targets.last()).copied();
        // A battlecry is aimed once its minion has landed.
        let (own, landed) = (plan.side, plan.landed);
        let shifted = |address, by: isize| match (address, landed) {
            (Address::Minion { side, index }, Some(at)) if side == own && index >= at => {
                Address::Minion { side, index: index.saturating_add_signed(by) }
            }
            _ => address,
        };
        let wanted = stated.map(|address| shifted(address, 1));
        let found = wanted.and_then(|wanted| offered.iter().position(|&target| target == wanted));
        let index = found.unwrap_or_else(|| match (wanted, self.strictness) {
            (Some(wanted), Strictness::Exact | Strictness::Following) => {
                let what = format!("{} targetable is", character(wanted));
                plan.refuse(Mismatch::new(what, false, true));
                0
            }
            (None, Strictness::Exact) => {
                if offered.len() > 1 {
                    plan.leave_open(Mismatch::new("target count is", 1, 0));
                }
                0
            }
            _ => {
                let side = wanted.and_then(Address::side).or(Some(1 - own));
                let distance = |&index: &usize| {
                    (offered[index].side() != side, matches!(offered[index], Address::Hero { .. }))
                };
                (0..offered.len()).min_by_key(distance).unwrap_or_default()
            }
        });
        plan.taken.push(offered.get(index).map_or(Address::Elsewhere, |&it| shifted(it, -1)));
        index
    }

    /// The dice pick, unless the move states an option that no Choose One has taken.
    fn choose_card(&mut self, offered: &[Candidate]) -> usize {
        let plan = &mut self.plan;
        let is_open = !plan.was_offered_options && self.strictness == Strictness::Exact;
        let Some(option) = plan.decisions.option.filter(|_| is_open) else {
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
        let stated = plan.decisions.option;
        let allowed = stated.filter(|option| legal.contains(&(option - 1)));
        match (stated, self.strictness) {
            (Some(option), Strictness::Exact | Strictness::Following) if allowed.is_none() => {
                plan.refuse(Mismatch::new("option count is", count, option.max(count + 1)));
            }
            (None, Strictness::Exact) if count > 1 => {
                plan.leave_open(Mismatch::new("option count is", count, 0));
            }
            _ => {}
        }
        *plan.option.insert(allowed.unwrap_or(legal[0] + 1)) - 1
    }
}
