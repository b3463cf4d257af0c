//! Whether, in the battles, the program acted on those whom the text names.

use std::collections::{BTreeMap, BTreeSet};

use super::super::failure::Mismatch;
use super::super::outline::Outline;
use super::super::record::{Occasion, Record};
use super::clauses::{
    Clauses, FOE_HERO, FOE_MINION, FOES, HEROES, ITSELF, MINIONS, OWN, OWN_HERO, OWN_MINION, Pick,
    Reach, Whom,
};
use super::notions::{act_name, hints, places};
use super::reading::Reading;
use crate::host::{Act, Address, Deed};

/// It takes so many battles to tell how a target is picked, and that someone is never reached.
const ENOUGH_FOR_PICK: usize = 3;
const ENOUGH_FOR_REACH: usize = 6;

pub enum Doubt {
    /// It acted on someone whom the text does not name.
    Strays(Mismatch),
    /// It has not yet acted on all whom the text names, though more battles may show it doing so.
    FallsShort(Mismatch),
}

/// All that one place in the program did.
struct Site {
    act: Act,
    /// `None` if the battles do not tell.
    pick: Option<Pick>,
    reach: Reach,
    battles: usize,
    /// Whether it only ever acted as the card was played, when its owner can choose a target.
    is_on_play: bool,
}

struct Sighting<'a> {
    deed: &'a Deed,
    battle: usize,
    owner: usize,
    is_on_play: bool,
}

pub fn check(
    text: &Reading,
    clauses: &Clauses,
    outline: &Outline,
    records: &[Record],
) -> Result<(), Doubt> {
    let sites = sites(records);
    let may_be_random = !text.is_plain || text.has("random|randomly|split|chance");
    for &(act, whom) in &clauses.all {
        let sites: Vec<&Site> = sites.iter().filter(|site| site.act == act).collect();
        // An effect that was handed to a minion acts on its holder, whoever was picked to hold it.
        if outline.mentions("add_effect giveeffect")
            && sites.iter().any(|site| site.reach == ITSELF)
        {
            continue;
        }
        let named = || clauses.all.iter().filter(|clause| clause.0 == act).map(|clause| clause.1);
        let mismatch = |reach, pick| {
            let (actual, expected) =
                (describe(act, reach, pick), describe(act, whom.reach, Some(whom.pick)));
            Mismatch::new(format!("{} target is", act_name(act)), actual, expected)
        };
        let is_all_said = text.is_plain
            && !text.has("instead|also|too|\"|adjacent")
            && text.find(hints(act_name(act))).all(|(start, _)| {
                // Hints that serve other phrases too are no sign of one more clause.
                clauses.is_understood[start]
                    || text.fits(start, "hero|hand|into|_") && !text.fits(start + 1, "to")
            });
        let is_stray = |site: &&&Site| !named().any(|whom| site.fits(whom, may_be_random));
        let fitting = || sites.iter().filter(|site| site.fits(whom, may_be_random));
        let reached = fitting().fold(0, |reach, site| reach | site.reach);
        let is_met = reached != 0 && required(act, whom) & !reached == 0;
        if let Some(stray) = sites.iter().find(is_stray).filter(|_| is_all_said)
            && (!is_met || named().count() == 1)
        {
            let reach = stray.reach | if stray.pick == Some(Pick::All) { reached } else { 0 };
            return Err(Doubt::Strays(mismatch(reach, stray.pick)));
        }
        let seen = || sites.iter().filter(|site| site.battles >= ENOUGH_FOR_REACH);
        // Another clause may be all that was seen, while this one waits for its condition.
        let is_certain = (is_all_said && named().count() == 1)
            || (text.is_plain && !text.has("if|combo|while|unless|WHEN|secret|\""))
            || places(act, outline) == Some(seen().count());

        if let Some(site) = seen().min_by_key(|site| !site.fits(whom, may_be_random))
            && is_certain
            && !is_met
        {
            let reach = if reached == 0 { site.reach } else { reached };
            return Err(Doubt::FallsShort(mismatch(reach, site.pick)));
        }
    }
    Ok(())
}

/// Those whom the act must reach in some battle.
fn required(act: Act, whom: Whom) -> Reach {
    let suits_heroes = matches!(act, Act::Damage | Act::Heal | Act::Freeze);
    match whom.reach {
        _ if whom.is_narrowed => 0,
        ITSELF => ITSELF,
        reach if suits_heroes || reach & MINIONS == 0 => reach & !ITSELF,
        // One cannot take control of one's own.
        reach if act == Act::Steal => reach & FOE_MINION,
        reach => reach & MINIONS & !ITSELF,
    }
}

impl Site {
    fn fits(&self, whom: Whom, may_be_random: bool) -> bool {
        let pick_fits = match (self.pick, whom.pick) {
            (None, _) => true,
            (Some(Pick::Random), Pick::Chosen) => may_be_random || !self.is_on_play,
            // "A minion with 5 or more Attack" may stand for any such minion.
            (Some(Pick::All), Pick::Chosen) if whom.is_narrowed && whom.reach & HEROES == 0 => true,
            // As in "freeze a minion when it attacks".
            (Some(Pick::All), Pick::Chosen) => !self.is_on_play && self.reach & MINIONS != 0,
            (Some(Pick::Random), Pick::All) => may_be_random && whom.reach & MINIONS & !ITSELF != 0,
            (Some(actual), stated) => actual == stated,
        };
        // Plain code does not show which minion is its own.
        let allowed = if whom.reach == ITSELF && self.pick.is_none() { OWN } else { whom.reach };
        pick_fits && self.reach & !allowed == 0
    }

    fn new(act: Act, seen: &[Sighting]) -> Self {
        let battles = seen.iter().map(|one| one.battle).collect::<BTreeSet<_>>().len();
        let is_on_play = seen.iter().all(|one| one.is_on_play);
        let pools = |pool: fn(&Deed) -> Option<&[Address]>| {
            seen.iter().try_fold(0, |reach, one| {
                Some(pool(one.deed)?.iter().fold(reach, |reach, &at| reach | kind(at, one.owner)))
            })
        };
        let hit = seen.iter().fold(0, |reach, one| {
            reach | if one.deed.is_on_itself { ITSELF } else { kind(one.deed.target, one.owner) }
        });
        let chosen = pools(|deed| deed.chosen_from.as_deref());
        let drawn = pools(|deed| deed.drawn_from.as_deref());
        let (pick, reach) = match (chosen, drawn) {
            (None, None) => (Some(Pick::All), hit),
            // It may only have happened to hit what something else picked.
            _ if battles < ENOUGH_FOR_PICK || hit == ITSELF => (None, hit),
            (Some(pool), _) if is_on_play => (Some(Pick::Chosen), pool),
            (Some(_), None) => (None, hit),
            (_, Some(pool)) => (Some(Pick::Random), pool),
        };
        Self { act, pick, reach, battles, is_on_play }
    }
}

fn sites(records: &[Record]) -> Vec<Site> {
    let mut sightings: BTreeMap<_, Vec<Sighting>> = BTreeMap::new();
    for (battle, record) in records.iter().enumerate() {
        for step in &record.steps {
            let (owner, is_on_play) = (record.owner, step.occasion == Occasion::Played);
            // An effect that the enemy holds has the sides the other way round.
            let counts = |deed: &&Deed| {
                deed.actor_side.is_none_or(|side| side == owner)
                    && (deed.is_on_itself || deed.target != Address::Elsewhere)
            };
            for deed in step.seen.deeds.iter().filter(counts) {
                let place = (deed.origin.start, deed.origin.end, deed.act);
                sightings.entry(place).or_default().push(Sighting {
                    deed,
                    battle,
                    owner,
                    is_on_play,
                });
            }
        }
    }
    sightings.iter().map(|(&(.., act), seen)| Site::new(act, seen)).collect()
}

fn kind(address: Address, owner: usize) -> Reach {
    match address {
        Address::Hero { side } if side == owner => OWN_HERO,
        Address::Hero { .. } => FOE_HERO,
        Address::Minion { side, .. } if side == owner => OWN_MINION,
        Address::Minion { .. } => FOE_MINION,
        Address::Elsewhere => 0,
    }
}

/// Such as "random enemy minion" or "all characters".
fn describe(act: Act, reach: Reach, pick: Option<Pick>) -> String {
    if reach == ITSELF {
        return "this minion".to_owned();
    }
    let side = match (reach & OWN != 0, reach & FOES != 0) {
        (true, false) => "friendly ",
        (false, true) => "enemy ",
        _ => "",
    };
    let noun = match (reach & HEROES != 0, reach & MINIONS != 0) {
        _ if matches!(act, Act::Draw | Act::Summon) => "player",
        (true, false) => "hero",
        (false, true) => "minion",
        _ => "character",
    };
    match pick {
        Some(Pick::Chosen) => format!("chosen {side}{noun}"),
        Some(Pick::Random) => format!("random {side}{noun}"),
        Some(Pick::All) if reach & MINIONS != 0 || side.is_empty() => format!("every {side}{noun}"),
        _ => format!("{side}{noun}"),
    }
}
