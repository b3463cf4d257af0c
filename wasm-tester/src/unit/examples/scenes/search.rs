//! Finds the scenes in which a card's effect shows, by playing each script with the card and with
//! a plain twin of it.

use card::example::{Example, Move, Piece, Sort, traits};
use card::{Card, Keyword, Race};
use repair::replay::Scene;
use rules::{Core, Design, Term};

use super::super::cast::{self, Cast};
use super::super::stage::Stage;
use super::super::{Subject, holds, plain};
use super::effect::Effect;
use super::outcome;
use super::scripts::{Author, EVENTS, Setting, TARGETS};
use crate::host::{CardKind, Host, Raised};

const MOST_SCENES: usize = 4;
/// Throws of the dice in which an effect that needs luck may show.
const THROWS: u64 = 4;

/// A script that can be played to its end.
struct Take {
    script: Example,
    seed: u64,
    /// What the card did in the last step.
    effect: Effect,
    /// Whether it did something in an earlier step.
    has_prelude: bool,
    /// Whether it changes the board just by being there.
    has_aura: bool,
    is_aimed: bool,
}

struct Search<'a> {
    host: &'a Host,
    tested: &'a Subject,
    twin: Subject,
    author: Author<'a>,
}

pub fn telling(host: &Host, card: &Card, tested: &Subject) -> Result<Vec<Scene>, Raised> {
    let twin = Subject::load(host, &twin_source(tested))?;
    let search = Search { host, tested, twin, author: Author::new(card, tested) };
    let mut scenes = Vec::new();
    for take in search.takes() {
        let scene = outcome(host, &take.script, scenes.len() + 1, tested, take.seed)?;
        // The program may be of another type than the card, or raise with other dice.
        let accepted = Card { examples: vec![scene.example.clone()], ..card.clone() };
        if cast::vet(&accepted).is_ok() && holds(host, &scene.example, 1, tested).is_ok() {
            scenes.push(scene);
        }
    }
    Ok(scenes)
}

impl Search<'_> {
    fn takes(&self) -> Vec<Take> {
        let shows = |takes: &[Take]| takes.iter().any(|take| take.effect.shows());
        let mut takes = self.takes_in(Setting::Simple);
        for setting in [Setting::Rich, Setting::Bare] {
            if !shows(&takes) {
                let mut others = self.takes_in(setting);
                others.retain(|take| take.effect.shows() || takes.is_empty());
                takes.extend(others);
            } else if self.author.has_condition && takes.len() < MOST_SCENES {
                // The other side of the condition is as telling.
                let is_new = |take: &Take| takes.iter().all(|known| known.effect != take.effect);
                takes.extend(self.plays(setting, &[]).into_iter().take(1).find(is_new));
            }
        }
        let attacks = |take: &Take| matches!(take.script.moves.last(), Some(Move::Attack { .. }));
        let is_weapon = self.tested.facts.kind == CardKind::Weapon;
        takes.sort_by_key(|take| !take.effect.shows());
        takes.truncate(MOST_SCENES);
        if (is_weapon || !shows(&takes)) && !takes.iter().any(attacks) {
            takes.truncate(MOST_SCENES - 1);
            takes.extend(self.attack());
        }
        takes
    }

    fn takes_in(&self, setting: Setting) -> Vec<Take> {
        let mut takes = self.plays(setting, &[]);
        if self.author.has_combo {
            takes.extend(self.plays(setting, &["play spell"]).into_iter().take(1));
        }
        if self.may_react() {
            takes.extend(self.events(setting));
        }
        takes
    }

    /// Whether the card may do anything after it has been played.
    fn may_react(&self) -> bool {
        let Subject { facts, outline, .. } = self.tested;
        if let Some(design) = &facts.design {
            let lasts = |term: &Term| term.fits(rules::Kind::Ability) && term.name() != "Battlecry";
            return design.terms().any(|term| {
                lasts(term) || term.get("time").is_some() || term.get("turns").is_some()
            });
        }
        let is_body = matches!(facts.kind, CardKind::Minion | CardKind::Weapon);
        let has_tags = facts.has_effects || facts.has_auras || facts.has_enrage || facts.has_buffs;
        !is_body || has_tags || facts.spell_damage != 0 || outline.mentions("deathrattle bind")
    }

    /// The card is played after some other moves: with each option, or else at each side.
    fn plays(&self, setting: Setting, prelude: &[&str]) -> Vec<Take> {
        let mut takes = self.aimed(setting, prelude, None);
        if takes.is_empty() {
            let best = |option| self.aimed(setting, prelude, Some(option)).into_iter().next();
            takes.extend((1..=3).filter_map(best));
        }
        takes
    }

    /// At one character of each side if it takes a target, the better use first.
    fn aimed(&self, setting: Setting, prelude: &[&str], option: Option<usize>) -> Vec<Take> {
        let option = option.map(|option| format!(" option {option}")).unwrap_or_default();
        let play = |(told, target): (&str, &str)| {
            let at = if target.is_empty() { "" } else { " at " };
            let title = match (prelude, setting) {
                ([_, ..], _) => "Played after another card".to_owned(),
                (_, Setting::Simple) if option.is_empty() => format!("Played{at}{told}"),
                (_, Setting::Simple) => format!("Played with{option}"),
                (_, Setting::Rich) => format!("Played{at}{told} on a crowded board"),
                (_, Setting::Bare) => format!("Played{at}{told} on a bare board"),
            };
            let (first, verb): (&[&str], _) = match self.tested.facts.kind {
                CardKind::Location => (&["play this"], "use this"),
                _ => (&[], "play this"),
            };
            let title = if first.is_empty() { title } else { title.replacen("Played", "Used", 1) };
            let action = format!("{verb}{at}{target}{option}");
            let moves = [prelude, first, &[action.as_str()]].concat();
            self.take(self.author.playing(&title, setting, &moves)?)
        };
        let best = |targets: &[(&str, &str)]| {
            let mut playable = targets.iter().copied().filter_map(play);
            let first = playable.next()?;
            let other = (!first.effect.shows()).then(|| playable.find(|take| take.effect.shows()));
            Some(other.flatten().unwrap_or(first))
        };
        if let Some(take) = play(("", "")).filter(|take| !take.is_aimed) {
            return vec![take];
        }
        let mut takes: Vec<Take> = TARGETS.chunks(TARGETS.len() / 2).filter_map(best).collect();
        takes.sort_by_key(|take| std::cmp::Reverse(take.effect.benefit()));
        takes
    }

    /// What sets the card off once it is in play: each effect once for each player.
    fn events(&self, setting: Setting) -> Vec<Take> {
        let listens =
            self.tested.is_declared() && self.tested.outline.mentions("whenever after quest");
        let is_spell = self.tested.facts.kind == CardKind::Spell && !listens;
        let by_enemy = |take: &Take| {
            matches!(take.script.moves[..], [.., Move::EndTurn, Move::EndTurn])
                || take.script.name.as_deref().is_some_and(|title| title.starts_with("The enemy"))
        };
        let mut takes: Vec<Take> = Vec::new();
        for (title, moves) in EVENTS {
            let is_wait = moves.iter().all(|action| *action == "end turn");
            if is_spell && !is_wait {
                continue;
            }
            let script = self.author.in_play(title, setting, moves);
            let Some(take) = script.and_then(|script| self.take(script)) else { continue };
            // Once the two boards differ, so does much that follows, through no effect of the card.
            let is_echo = take.has_prelude && !is_wait;
            let repeats =
                |known: &Take| known.effect == take.effect && by_enemy(known) == by_enemy(&take);
            if take.effect.shows() && !is_echo && !takes.iter().any(repeats) {
                let most = if take.has_aura { 2 } else { MOST_SCENES - 1 };
                takes.push(take);
                if takes.len() >= most {
                    break;
                }
            }
        }
        takes
    }

    /// A fight shows a weapon, and most keywords.
    fn attack(&self) -> Option<Take> {
        let moves = ["play this", "attack enemy minion 1 with this"];
        let title = "It attacks a minion";
        let at_once = self.author.playing(title, Setting::Simple, &moves);
        let later = || self.take(self.author.in_play(title, Setting::Simple, &moves[1..])?);
        at_once.and_then(|script| self.take(script)).or_else(later)
    }

    fn take(&self, script: Example) -> Option<Take> {
        let cast = Cast::new(self.host, &script, self.tested).ok()?;
        let perform = |subject, script: &Example, seed| {
            let mut stage = Stage::new(subject, seed);
            let is_whole = stage.perform(self.host, &cast, script).is_ok();
            (stage, is_whole)
        };
        let (mut stage, is_whole) = perform(self.tested, &script, 0);
        is_whole.then_some(())?;

        let mut unaimed = script.clone();
        for action in &mut unaimed.moves {
            match action {
                Move::Play { card: Piece { sort: Sort::This, .. }, decisions }
                | Move::Use { decisions, .. } => *decisions = Default::default(),
                _ => {}
            }
        }
        let (twin, _) = perform(&self.twin, &unaimed, 0);
        let effect = |stage: &Stage, step: usize| {
            let change = |stage: &Stage| match step <= stage.steps.len() {
                true => Effect::between(stage.after(step - 1), stage.after(step)),
                false => Effect::default(),
            };
            change(stage).less(change(&twin))
        };
        let (last, mut seed) = (script.moves.len(), 0);
        for other in 1..THROWS {
            if stage.has_rolled() && !effect(&stage, last).shows() {
                let (luckier, is_whole) = perform(self.tested, &script, other);
                if is_whole {
                    (stage, seed) = (luckier, other);
                }
            }
        }
        Some(Take {
            effect: effect(&stage, last),
            has_prelude: (1..last).any(|step| effect(&stage, step).shows()),
            has_aura: Effect::between(twin.after(0), stage.after(0)).shows(),
            is_aimed: stage.has_aimed(),
            script,
            seed,
        })
    }
}

/// A card with the tested one's stats and keywords, and no text.
fn twin_source(tested: &Subject) -> String {
    let facts = &tested.facts;
    if let Some(design) = &facts.design {
        let is_shown = |term: &&Term| matches!(term.core(), Some(Core::Keyword(k)) if facts.keywords.contains(&k));
        let mut abilities: Vec<Term> = design.abilities.iter().filter(is_shown).cloned().collect();
        let is_secret = facts.kind == CardKind::Secret;
        let idle = [
            (is_secret, plain::IDLE_SECRET),
            (facts.keywords.contains(&Keyword::Deathrattle), plain::IDLE_DEATHRATTLE),
        ];
        for (_, source) in idle.into_iter().filter(|(has, _)| *has) {
            abilities.extend(rules::parse(source).unwrap_or_default());
        }
        return Design { name: "twin".to_owned(), abilities, ..Design::clone(design) }
            .source("Twin");
    }
    let number = |value: i64| value.clamp(0, card::MAX_NUMBER.into()) as u32;
    let mut piece = Piece::from(match facts.kind {
        CardKind::Minion => Sort::Any,
        CardKind::Weapon => Sort::Weapon,
        CardKind::Secret => Sort::Secret,
        _ => Sort::Spell,
    });
    piece.cost = Some(number(facts.cost));
    piece.stats = facts.attack.map(number).zip(facts.health.or(facts.durability).map(number));
    piece.race = Race::from_label(facts.tribe);
    let traits =
        traits().filter(|has| facts.keywords.contains(has) && *has != Keyword::MegaWindfury);
    piece.traits = traits.map(|keyword| (keyword, true)).collect();
    plain::source(&piece, "twin").unwrap_or_default()
}
