//! The shortest battle in which some programs for one card do not all play alike.

use card::Card;
use card::example::{Board, Example, Side, Zone};
use python_host::Host;
use report::scene::{Answer, Parting, Scene};

use super::cues::Need;
use super::duel::{Duel, Playthrough, follow};
use super::outcome::{is_sound, outcome};
use super::plan::{Item, Plan};
use super::search::{Hints, plans, shrink};
use super::{needs, titles};
use crate::examples::holds;
use crate::subject::Subject;

/// How many plans are tried, over all the pairs of programs.
const TRIES: usize = 600;
const TRIES_A_PAIR: usize = 240;
/// Each plain card of Hearthbreaker's API must be compiled, so its plans are slow to play.
const TRIES_IN_THE_API: usize = 90;
/// Throws of the dice in which two programs must agree to count as one answer.
const THROWS: u64 = 6;

/// `programs` are likeliest first.
pub fn part(host: &Host, card: &Card, programs: &[Subject]) -> Option<Parting> {
    let (first, rivals) = programs.split_first()?;
    let all = if programs.iter().all(Subject::is_declared) { TRIES } else { TRIES_IN_THE_API };
    let tries = TRIES_A_PAIR.min(all / rivals.len().max(1));
    let mut found: Vec<_> =
        rivals.iter().filter_map(|it| shortest(host, [first, it], tries)).collect();
    found.sort_by_key(|(_, take)| take.size());
    found.iter().find_map(|(plan, take)| {
        let answers = answers(host, card, programs, plan, take);
        (answers.len() > 1).then_some(Parting { answers })
    })
}

fn shortest(host: &Host, pair: [&Subject; 2], tries: usize) -> Option<(Plan, Playthrough)> {
    // What only one of the two needs is likeliest to part them.
    let [first, second] = pair.map(needs::of_program);
    let apart = |these: &[Need], those: &[Need]| -> Vec<Need> {
        these.iter().filter(|need| !those.contains(need)).cloned().collect()
    };
    let others = [apart(&first, &second), apart(&second, &first)].concat();
    let hints = [&first, &second].map(|own| Hints { own, others: &others, ..Hints::default() });

    // Each leads in turn, as either may allow a move that the other forbids.
    let duel =
        |lead: usize| Duel { host, lead: pair[lead], rival: Some(pair[1 - lead]), unmarked: None };
    let play =
        |lead, plan: &Plan| duel(lead).play(plan).filter(|take| is_no_luck(host, pair, take));
    let turns = plans(hints[0]).zip(plans(hints[1])).flat_map(|(a, b)| [(0, a), (1, b)]);
    let found = turns.take(tries).filter_map(|(lead, plan)| Some((lead, play(lead, &plan)?, plan)));
    let mut best: Option<(Plan, Playthrough)> = None;
    for (lead, take, mut plan) in found.take(2) {
        plan.items.splice(0..0, std::mem::take(&mut plan.scenery));
        // The card need not be played, if it can as well start in play.
        let placed =
            Plan { items: [plan.items.clone(), vec![Item::InPlay]].concat(), ..plan.clone() };
        let start = match play(lead, &placed).filter(|other| other.size() < take.size()) {
            Some(shorter) => (placed, shorter),
            None => (plan, take),
        };
        let (plan, take) = shrink(start, |plan| play(lead, plan));
        if best.as_ref().is_none_or(|(_, best)| take.size() < best.size()) {
            best = Some((plan, take));
        }
        if best.as_ref().is_some_and(|(_, best)| best.size().0 == 1) {
            break;
        }
    }
    best
}

/// Two programs that spend their dice in another order may part in one throw, and yet play alike.
fn is_no_luck(host: &Host, pair: [&Subject; 2], take: &Playthrough) -> bool {
    if !take.has_rolled {
        return true;
    }
    let [first, second] = pair.map(|subject| endings(host, subject, take));
    let covers = |these: &[Example], those: &[Example]| {
        those.iter().all(|that| these.iter().any(|this| this.expect == that.expect))
    };
    let forbids = |endings: &[Example]| endings.iter().any(|ending| ending.cannot.is_some());
    !covers(&first, &second) || !covers(&second, &first) || forbids(&first) != forbids(&second)
}

/// How a program ends the take, in each throw of the dice. It has none if it raises.
fn endings(host: &Host, subject: &Subject, take: &Playthrough) -> Vec<Example> {
    let throw = |number| follow(host, &take.script, subject, take.seed + number);
    (0..THROWS).map(throw).collect::<Option<_>>().unwrap_or_default()
}

fn answers(
    host: &Host,
    card: &Card,
    programs: &[Subject],
    plan: &Plan,
    take: &Playthrough,
) -> Vec<Answer> {
    let mut distinct: Vec<(&Subject, Vec<Example>)> = Vec::new();
    for subject in programs {
        let own = endings(host, subject, take);
        if !own.is_empty() && distinct.iter().all(|(_, known)| *known != own) {
            distinct.push((subject, own));
        }
    }
    let name = Some(titles::title(&take.script, plan, false, &[]));
    let mut chosen: Vec<(&Subject, Scene)> = Vec::new();
    for (subject, own) in &distinct {
        let passes = |scene: &Scene, subject| holds(host, &scene.example, 1, subject).is_ok();
        if chosen.iter().any(|(_, scene)| passes(scene, subject)) {
            continue;
        }
        // An outcome that no other program came to is the likeliest to be this one's alone.
        let others = || distinct.iter().filter(|(other, _)| !std::ptr::eq(*other, *subject));
        let others = || others().flat_map(|(_, endings)| endings);
        let shared = |ending: &Example| others().filter(|it| it.expect == ending.expect).count();
        let Some((ending, throw)) = own.iter().zip(0..).min_by_key(|(it, _)| shared(it)) else {
            continue;
        };
        let script = Example { name: name.clone(), ..ending.clone() };
        let Ok(mut scene) = outcome(host, &script, 1, subject, take.seed + throw) else { continue };
        others().for_each(|other| sharpen(&mut scene, &other.expect));
        let is_own = chosen.iter().all(|(other, _)| !passes(&scene, other));
        if is_own && is_sound(host, card, &scene, subject) {
            chosen.push((subject, scene));
        }
    }
    let answer = |(subject, scene): (&Subject, Scene)| Answer {
        program: subject.outline.source().to_owned(),
        read_back: subject.facts.design.as_deref().map(wording::read_back).unwrap_or_default(),
        scene,
    };
    chosen.into_iter().map(answer).collect()
}

/// An example checks only what it states, so it must deny what only another outcome has.
fn sharpen(scene: &mut Scene, other: &Board) {
    for &side in Side::ALL {
        let own = scene.example.expect.player_mut(side).zones.get_mut(&Zone::Minions);
        let Some((own, other)) = own.zip(other.player(side).zones.get(&Zone::Minions)) else {
            continue;
        };
        for (own, other) in own.iter_mut().zip(other) {
            for &keyword in other.traits.keys() {
                own.traits.entry(keyword).or_insert(false);
            }
            if other.max_health.is_some() && own.max_health.is_none() {
                own.max_health = own.stats.map(|(_, health)| health);
            }
        }
    }
}
