//! When an effect is done, and for how long: its trigger, its event and its time.

use rules::{CardType, Kind, Parameter, Term, Word};

use super::offer::{Offer, Question, Site, terms};
use crate::terms::{is, is_other_party};

/// Ways into the menu of events, from a trigger that has none.
const USUAL: &str = "Whenever(Casts(), Again), Whenever(Dies(friendly, minion), Again), After(Attacks(my_hero), Again)";
const ON_MINIONS: &str = "Whenever(Damaged(this), Again), After(Attacks(this), Again)";
/// These take only actions too, but say no time.
const NO_TRIGGERS: [&str; 3] = ["Instead", "Option", "Else"];

pub fn offers(site: Site) -> Vec<Offer> {
    let offer = |parameter: &'static Parameter| match parameter.kind {
        Kind::Event => events(site, parameter),
        Kind::Time => Some(times(site, parameter)),
        _ => None,
    };
    triggers(site).into_iter().chain(site.parameters().filter_map(offer)).collect()
}

/// Whether what it holds is done as the card is played.
pub fn is_on_play(term: &Term) -> bool {
    match term.name() {
        "Battlecry" => true,
        "NextTurn" | "InTurns" | "AtTurnEnd" | "Lasting" => false,
        _ => !term.fits(Kind::Ability),
    }
}

/// A word that needs nothing but its actions, such as `Deathrattle` or `Combo`.
fn is_trigger(word: &Word) -> bool {
    let mut needed = word.parameters.iter().filter(|p| p.is_required() || p.repeats());
    needed.next().is_some_and(|p| p.kind == Kind::Action)
        && needed.next().is_none()
        && !NO_TRIGGERS.contains(&word.name)
}

fn triggers(site: Site) -> Option<Offer> {
    let word = site.term.word()?;
    let has_event = matches!(word.name, "Whenever" | "After");
    let is_bare = !has_event && !is_trigger(word);
    let is_free =
        site.is_clause && word.name != "Unknown" && (!is_bare || word.kind == Kind::Action);
    if !is_free && !has_event {
        return None;
    }
    let actions = if is_bare { std::slice::from_ref(site.term) } else { site.term.all("do") };
    let stays = matches!(site.card_type, CardType::Minion | CardType::Weapon);
    // Each is a trigger with one action, which only holds the place of the real ones.
    let mut shapes = Vec::new();
    let shape = |word: &'static Word, first: Option<&Term>| {
        let blank = Term::named("Unknown", vec!["…".into()]).ok();
        Term::call(word, first.cloned().into_iter().chain(blank).collect()).ok()
    };
    if has_event {
        let words = ["Whenever", "After"].into_iter().filter_map(Word::named);
        shapes.extend(words.filter_map(|word| shape(word, site.term.get("event"))));
    }
    if is_free {
        let is_offered = |word: &&Word| is_trigger(word) && (word.kind == Kind::Ability) == stays;
        shapes.extend(Word::all().iter().filter(is_offered).filter_map(|word| shape(word, None)));
        let usual = [(USUAL, stays), (ON_MINIONS, site.card_type == CardType::Minion)];
        let usual = usual.into_iter().filter(|(_, suits)| *suits && !has_event);
        let usual: Vec<_> =
            usual.flat_map(|(source, _)| rules::parse(source).unwrap_or_default()).collect();
        shapes.extend(usual.iter().filter_map(|usual| shape(usual.word()?, usual.get("event"))));
    }
    let choice = |shape: Term| {
        let (_, first) = shape.arguments().split_last()?;
        let moved = actions
            .iter()
            .map(|action| if is_on_play(&shape) { action.clone() } else { unaimed(action) });
        Some((
            site.label(&shape),
            Term::call(shape.word()?, first.iter().cloned().chain(moved).collect()).ok()?,
        ))
    };
    let on_play = "when played".to_owned();
    let bare = match actions {
        [action] if is_free && !stays => Some((on_play.clone(), action.clone())),
        _ => None,
    };
    let first = site.term.arguments().first().filter(|first| !first.fits(Kind::Action));
    let own = if is_bare { on_play } else { site.label(&shape(word, first)?) };
    let others = bare.into_iter().chain(shapes.into_iter().filter_map(choice));
    Some(Offer::new(Question::When, "trigger", (own, site.term.clone()), others))
}

/// Nobody aims what is not done on play, so its target becomes a random one.
fn unaimed(term: &Term) -> Term {
    let Some(word) = term.word() else { return term.clone() };
    let name = match word.name {
        "Chosen" => "Random",
        "target" => "it",
        name => name,
    };
    Term::named(name, term.arguments().iter().map(unaimed).collect())
        .unwrap_or_else(|_| term.clone())
}

/// What else a player does, or what else befalls the same characters.
fn events(site: Site, parameter: &Parameter) -> Option<Offer> {
    let own = site.term.get(parameter.name)?;
    let befalls = |word: &Word| word.english.starts_with('{');
    let is_befalling = befalls(own.word()?);
    let is_kept =
        |filter: &&Term| is(filter, Kind::Side) || (is_befalling && !is_other_party(filter));
    let kept: Vec<_> = own.arguments().iter().filter(is_kept).cloned().collect();
    let is_offered = |word: &&Word| word.kind == Kind::Event && befalls(word) == is_befalling;
    let events = Word::all()
        .iter()
        .filter(is_offered)
        .filter_map(|word| Term::call(word, kept.clone()).ok());
    let subjects = ["this", "my_hero", "friendly, minion", "enemy, minion", "minion"];
    let subjects = if is_befalling {
        &subjects[usize::from(site.card_type != CardType::Minion)..]
    } else {
        &["", "enemy", "both_sides"]
    };
    let for_other = |subject: &&str| {
        let rest = own.arguments().iter().filter(|filter| !is_kept(filter)).cloned();
        Term::call(own.word()?, terms(subject).into_iter().chain(rest).collect()).ok()
    };
    let choice = |event: Term| Some((site.label(&event), site.with(parameter, Some(event))?));
    let others = subjects.iter().filter_map(for_other).chain(events).filter_map(choice);
    Some(Offer::new(Question::When, "event", (site.label(own), site.term.clone()), others))
}

fn times(site: Site, parameter: &Parameter) -> Offer {
    let is_past = !site.term.fits(Kind::Action);
    let label = |time: Option<&Term>| match time {
        Some(time) if !is_past || time.name() != "this_game" => site.label(time),
        _ if is_past => "this game".to_owned(),
        _ => "permanently".to_owned(),
    };
    let is_offered = |word: &&Word| match word.name {
        "this_turn" => true,
        "this_game" => parameter.is_required(),
        "while_alive" => !is_past && site.card_type == CardType::Minion,
        _ => word.kind == Kind::Time && word.note.starts_with("Of the past") == is_past,
    };
    let time = |word: &'static Word| {
        Term::call(word, word.parameters.iter().map(|_| 2.into()).collect()).ok()
    };
    let times = Word::all().iter().filter(is_offered).map(time);
    let choice = |time: Option<Term>| Some((label(time.as_ref()), site.with(parameter, time)?));
    let own = (label(site.term.get(parameter.name)), site.term.clone());
    let topic = if is_past { "period" } else { "duration" };
    Offer::new(Question::When, topic, own, [None].into_iter().chain(times).filter_map(choice))
}
