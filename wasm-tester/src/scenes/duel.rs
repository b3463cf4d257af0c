//! Plays a plan with two programs side by side, until an example could tell them apart.

use card::Keyword;
use card::example::{Board, Example, Piece, Zone};
use python_host::{Host, State};

use super::bout::{Bout, End, expectation};
use super::plan::Plan;
use crate::examples::cast::Cast;
use crate::examples::player::{Refusal, Strictness};
use crate::examples::stage::{Stage, Stop};
use crate::subject::Subject;

#[derive(Clone, Copy)]
pub struct Duel<'a> {
    pub host: &'a Host,
    /// The moves are chosen among those that it allows.
    pub lead: &'a Subject,
    /// Without one, the whole plan is played.
    pub rival: Option<&'a Subject>,
    /// That the card merely shows this keyword does not count.
    pub unmarked: Option<Keyword>,
}

/// A plan as it was played.
#[derive(Clone)]
pub struct Playthrough {
    /// It expects nothing yet.
    pub script: Example,
    pub seed: u64,
    pub has_rolled: bool,
    /// Roughly, what the card's owner gained by it.
    pub gain: i64,
}

impl Playthrough {
    /// Its moves, and then its pieces and numbers.
    pub fn size(&self) -> (usize, usize) {
        let Board { friendly, enemy, .. } = &self.script.given;
        let stated = self.script.pieces().filter(|piece| **piece != Piece::default()).count();
        (self.script.moves.len(), stated + friendly.stats.len() + enemy.stats.len())
    }
}

impl Duel<'_> {
    /// The plan up to the first move after which the two differ, if there is one.
    pub fn play(&self, plan: &Plan) -> Option<Playthrough> {
        let intents = plan.intents(self.lead);
        let opening = plan.opening(self.lead, &intents);
        let cast = &Cast::new(self.host, &opening, self.lead).ok()?;
        let open = |subject, strictness| {
            let mut stage = Stage::new(subject, plan.seed, strictness);
            let battle = stage.open(self.host, cast, &opening.given).ok()?;
            Some((stage, battle))
        };
        let rival = match self.rival {
            Some(rival) => Some(open(rival, Strictness::Following)?),
            None => None,
        };
        let lead = open(self.lead, Strictness::Free)?;
        let mut bout = Bout { plan, cast, unmarked: self.unmarked, lead, rival, aimed: None };
        // Whichever move came first would seem to be the cause.
        if matches!(plan.home(self.lead), Zone::Minions | Zone::Weapon) && bout.differ() {
            return None;
        }
        let stage = match intents.iter().try_for_each(|intent| bout.enact(intent)) {
            Err(End::Parted) => &bout.lead.0,
            Ok(()) if self.rival.is_none() && !bout.lead.0.steps.is_empty() => &bout.lead.0,
            _ => return None,
        };
        let moves = stage.steps.iter().map(|step| step.action.clone()).collect();
        let gain = worth(stage.state()).wrapping_sub(worth(stage.after(0)));
        let has_rolled = stage.has_rolled() || bout.rival.iter().any(|(it, _)| it.has_rolled());
        Some(Playthrough {
            script: Example { moves, ..opening },
            seed: plan.seed,
            has_rolled,
            gain,
        })
    }
}

/// How a program plays a script that may be another's: with the targets and options that it asks
/// for, up to a move that it forbids, and expecting what came of it. `None` if it cannot be played.
pub fn follow(host: &Host, script: &Example, subject: &Subject, seed: u64) -> Option<Example> {
    let cast = Cast::new(host, script, subject).ok()?;
    let mut stage = Stage::new(subject, seed, Strictness::Following);
    let mut battle = stage.open(host, &cast, &script.given).ok()?;
    let mut all = script.moves.iter().chain(&script.cannot);
    let cannot = match all.try_for_each(|action| stage.step(&mut battle, action)) {
        Ok(()) => None,
        Err(Stop::Unplayed(Refusal { is_illegal: true, .. }, ..)) => stage.attempt.take(),
        Err(_) => return None,
    };
    let moves = stage.steps.iter().map(|step| step.action.clone()).collect();
    Some(Example { moves, expect: expectation(&stage, &cast), cannot, ..script.clone() })
}

/// A program may set any number, so the sums wrap.
fn worth(state: &State) -> i64 {
    let [own, other] = state.sides.each_ref().map(|side| {
        let keywords = side.minions.iter().flat_map(|minion| &minion.keywords);
        let keywords = keywords.map(|keyword| match keyword {
            Keyword::CanAttack => 0,
            Keyword::Frozen | Keyword::Dormant => -1,
            _ => 1,
        });
        let stats = side.minions.iter().flat_map(|minion| [minion.attack, minion.health]);
        stats.chain(keywords).chain([side.health, side.armor]).fold(0, i64::wrapping_add)
    });
    own.wrapping_sub(other)
}
