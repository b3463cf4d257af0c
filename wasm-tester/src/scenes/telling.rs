//! A few scenes in which each ability is seen acting, and each condition both met and missed.

use card::example::{Example, Move, Side};
use card::{Card, Keyword};
use python_host::{CardKind, Host};
use report::scene::Scene;
use rules::Design;

use super::bout::unmarked;
use super::cues::{self, Need, after};
use super::duel::{Duel, Playthrough, follow};
use super::goals::{self, Goal, Purpose};
use super::outcome::{is_sound, outcome};
use super::pieces::Character;
use super::plan::{Intent, Item, Plan};
use super::search::{Hints, plans, riches, scenery, shrink, ways};
use super::{needs, titles};
use crate::subject::Subject;

const MOST_SCENES: usize = 6;
/// Far more than a card has, and few enough to look into in good time.
const MOST_GOALS: usize = 48;
/// How many plans are tried for one goal, and in vain for all of a program's.
const TRIES: usize = 160;
const WASTED_TRIES: usize = 480;
/// Each plain card of Hearthbreaker's API must be compiled, so its plans are slow to play.
const TRIES_WITH_A_TWIN: usize = 60;
/// These show as a move that is not allowed.
const FORBIDDING: [Keyword; 4] = [
    Keyword::CantAttack,
    Keyword::CantAttackHeroes,
    Keyword::CantBeAttacked,
    Keyword::ElusiveToEnemy,
];

struct Director<'a> {
    host: &'a Host,
    card: &'a Card,
    tested: &'a Subject,
    /// Each with the seed of its dice.
    scenes: Vec<(Scene, u64)>,
    tries_left: usize,
}

pub fn telling(host: &Host, card: &Card, tested: &Subject) -> Vec<Scene> {
    direct(host, card, tested).scenes.into_iter().map(|(scene, _)| scene).collect()
}

/// The scenes' own measure: whether each ability changes how one of them ends, both when it is
/// removed and when only one of its actions is. It is false for a program that cannot be taken apart.
pub fn shows_every_ability(host: &Host, card: &Card, tested: &Subject) -> bool {
    let Some(design) = tested.plain_design() else { return false };
    let director = direct(host, card, tested);
    let is_shown = |goal: &Goal| {
        director.rival(&goal.source(design)).is_some_and(|rival| director.shows(&rival, None))
    };
    let goals = goals::goals(design);
    let acts = |goal: &&Goal| matches!(goal.purpose, Purpose::Acts | Purpose::Keyword);
    (0..design.abilities.len()).all(|ability| {
        let mut own = goals.iter().filter(|goal| goal.ability == ability).filter(acts);
        is_shown(&Goal::removing(ability)) && own.any(is_shown)
    })
}

fn direct<'a>(host: &'a Host, card: &'a Card, tested: &'a Subject) -> Director<'a> {
    let scenes = Vec::new();
    let mut director = Director { host, card, tested, scenes, tries_left: WASTED_TRIES };
    match tested.plain_design() {
        Some(design) => goals::goals(design)
            .iter()
            .take(MOST_GOALS)
            .for_each(|goal| director.pursue(goal, design)),
        None => director.tell_from_twin(),
    }
    director.round_off();
    director
}

impl Director<'_> {
    fn rival(&self, source: &str) -> Option<Subject> {
        Subject::load(self.host, source).ok()
    }

    /// Whether the rival would end one of the scenes otherwise.
    fn shows(&self, rival: &Subject, keyword: Option<Keyword>) -> bool {
        self.scenes.iter().any(|(Scene { example, .. }, seed)| {
            let [own, other] = [self.tested, rival].map(|subject| {
                let played = follow(self.host, example, subject, *seed)?;
                Some((unmarked(played.expect, keyword), played.cannot.is_some()))
            });
            own != other
        })
    }

    fn pursue(&mut self, goal: &Goal, design: &Design) {
        if self.scenes.len() == MOST_SCENES {
            return;
        }
        let Ok(ability) = design.abilities[goal.ability].lowered() else { return };
        let Some(rival) = self.rival(&goal.source(design)) else { return };
        let (own, keyword) = (needs::of_ability(&ability, design), goals::keyword(&ability));
        // A keyword with no cue can only be seen as a mark, on a card that has been played.
        let has_cue = keyword.is_none() || !own.is_empty();
        let unmarked = goal.mark(&ability).filter(|_| has_cue);
        if self.shows(&rival, unmarked) {
            return;
        }
        let hints = Hints {
            own: &own,
            others: &needs::of_program(self.tested),
            fixed: &Vec::from_iter(goal.option.map(Item::Option)),
            is_lasting: has_cue && goals::is_lasting(&ability),
            is_missed: goal.purpose == Purpose::Missed,
        };
        let mut duel = Duel { host: self.host, lead: self.tested, rival: Some(&rival), unmarked };
        if keyword.is_some_and(|keyword| FORBIDDING.contains(&keyword)) {
            (duel.lead, duel.rival) = (&rival, Some(self.tested));
        }
        if goal.purpose != Purpose::Keyword {
            self.search(duel, hints, TRIES);
        } else if !self.search(duel, hints, ways(&own)) && !self.shows(&rival, None) {
            self.search(Duel { unmarked: None, ..duel }, Hints::default(), 1);
        }
    }

    fn tell_from_twin(&mut self) {
        let Some(twin) = self.rival(&goals::twin(self.tested)) else { return };
        let duel = Duel { host: self.host, lead: self.tested, rival: Some(&twin), unmarked: None };
        let kin = needs::of_program(self.tested);
        let hints = Hints { own: &kin, ..Hints::default() };
        let events: Vec<Need> = [cues::sequels()].into_iter().chain(kin.clone()).collect();
        let stays = matches!(self.tested.facts.kind, CardKind::Minion | CardKind::Weapon);
        for fixed in [&[][..], &riches()] {
            let hints = Hints { fixed, ..hints };
            let is_told = self.search(duel, hints, 1);
            let in_play = Hints { own: &events, is_lasting: true, ..hints };
            if (stays && self.search(duel, in_play, ways(&events))) || is_told {
                break;
            }
        }
        if self.scenes.is_empty() {
            self.search(duel, hints, TRIES_WITH_A_TWIN);
        }
    }

    /// A card with no other scene is at least played, and a weapon always strikes.
    fn round_off(&mut self) {
        let duel = Duel { host: self.host, lead: self.tested, rival: None, unmarked: None };
        let has_fight = (self.scenes.iter().flat_map(|(scene, _)| &scene.example.moves))
            .any(|action| matches!(action, Move::Attack { .. }));
        let strike = after([Intent::Attack(Character::This, Character::First(Side::Enemy))]);
        let fights = match self.tested.facts.kind {
            CardKind::Weapon => !has_fight && self.scenes.len() < MOST_SCENES,
            kind => kind == CardKind::Minion && self.scenes.is_empty(),
        };
        let played = self.scenes.is_empty().then(Vec::new);
        for items in played.into_iter().chain(fights.then(|| [vec![Item::InPlay], strike].concat()))
        {
            let plan = Plan { scenery: scenery(), items, seed: 0 };
            if let Some(take) = duel.play(&plan) {
                self.keep(&plan, &take, false);
            }
        }
    }

    /// Returns whether a scene was found.
    fn search(&mut self, duel: Duel, hints: Hints, tries: usize) -> bool {
        // The likeliest plans are tried whatever has been spent.
        let tries = tries.min(self.tries_left.max(ways(hints.own)));
        let found = plans(hints).take(tries).filter_map(|plan| Some((duel.play(&plan)?, plan)));
        for (take, plan) in found.take(3) {
            let (plan, take) = aim_well(duel, shrink((plan, take), |plan| duel.play(plan)));
            if self.keep(&plan, &take, hints.is_missed) {
                return true;
            }
        }
        self.tries_left = self.tries_left.saturating_sub(tries);
        false
    }

    fn keep(&mut self, plan: &Plan, take: &Playthrough, is_missed: bool) -> bool {
        let Some(script) = follow(self.host, &take.script, self.tested, take.seed) else {
            return false;
        };
        let known = || self.scenes.iter().map(|(scene, _)| &scene.example);
        let is_same = |other: &Example| {
            (&other.given, &other.moves, &other.cannot)
                == (&script.given, &script.moves, &script.cannot)
        };
        if known().any(is_same) {
            return false;
        }
        let taken: Vec<&str> = known().filter_map(|example| example.name.as_deref()).collect();
        let name = Some(titles::title(&script, plan, is_missed, &taken));
        let (script, number) = (Example { name, ..script }, self.scenes.len() + 1);
        let scene = outcome(self.host, &script, number, self.tested, take.seed).ok();
        let scene = scene.filter(|scene| is_sound(self.host, self.card, scene, self.tested));
        scene.map(|scene| self.scenes.push((scene, take.seed))).is_some()
    }
}

/// Aims the card at the other side, if its owner gains more by that.
fn aim_well(duel: Duel, (plan, take): (Plan, Playthrough)) -> (Plan, Playthrough) {
    let mirrored = match plan.aim() {
        Character::First(side) => Character::First(side.other()),
        Character::Last(side) => Character::Last(side.other()),
        Character::Hero(side) => Character::Hero(side.other()),
        Character::Like(side, piece) => Character::Like(side.other(), piece),
        mark => mark,
    };
    let mut other = plan.clone();
    other.items.push(Item::Aim(mirrored));
    let is_better = |it: &Playthrough| it.gain > take.gain && it.size() <= take.size();
    match duel.play(&other).filter(is_better) {
        Some(better) => (other, better),
        None => (plan, take),
    }
}
