//! Whom an effect is for: its targets, their kind, and its player.

use rules::{CardType, Kind, Parameter, Term, Word};

use super::offer::{Offer, Question, Site, spliced, terms, topic};
use crate::terms::is;

/// The parameters that name something already in the game.
const TARGETS: [&str; 6] = ["targets", "attackers", "defenders", "source", "first", "second"];
/// The actions that are as much for heroes as for minions.
const FOR_HEROES: [&str; 7] =
    ["Damage", "DamageFrom", "Split", "Heal", "SplitHeal", "FullHeal", "Freeze"];
const PICKS: [&str; 5] = ["Chosen", "Random", "All", "Leftmost", "Rightmost"];
/// The words that pick among cards, and so may ask for any type.
const OF_CARDS: [&str; 8] =
    ["Draw", "Discover", "New", "Holding", "Next", "Plays", "Draws", "Discards"];

pub fn offers(site: Site) -> Vec<Offer> {
    let offer = |parameter: &'static Parameter| match parameter.kind {
        Kind::Selection if TARGETS.contains(&parameter.name) => targets(site, parameter),
        Kind::Filter if parameter.repeats() && site.term.name() != "Either" => kinds(site),
        Kind::Player if site.term.fits(Kind::Action) => Some(players(site, parameter)),
        _ => None,
    };
    site.parameters().filter_map(offer).collect()
}

fn targets(site: Site, parameter: &Parameter) -> Option<Offer> {
    let own = site.term.get(parameter.name)?;
    let others = match own.name() {
        "my_weapon" | "enemy_weapon" => terms("my_weapon, enemy_weapon, All(weapon)"),
        "my_power" | "enemy_power" => terms("my_power, enemy_power"),
        "Next" | "Top" | "Bottom" | "Last" => sides(own.word()?, own, &["", "enemy"]),
        _ => picks(site, own),
    };
    let choice = |other: Term| Some((site.label(&other), site.with(parameter, Some(other))?));
    let own = (site.label(own), site.term.clone());
    Some(Offer::new(Question::Who, &topic(site.term), own, others.into_iter().filter_map(choice)))
}

/// `word` with the arguments of `own`, for each side.
fn sides(word: &'static Word, own: &Term, sides: &[&str]) -> Vec<Term> {
    let count = own.get("count").filter(|_| own.word() == Some(word));
    let kept = || own.all("filters").iter().filter(|filter| !is(filter, Kind::Side));
    let with = |side: &&str| {
        let arguments = count.into_iter().chain(kept()).cloned().chain(terms(side)).collect();
        Some(Term::call(word, arguments).ok()?.tidied())
    };
    sides.iter().filter_map(with).collect()
}

/// Each way to pick, on each side. Filters such as a tribe are kept.
fn picks(site: Site, own: &Term) -> Vec<Term> {
    let action = site.term.name();
    let has =
        |names: &[&str]| own.all("filters").iter().any(|filter| names.contains(&filter.name()));
    let is_held = has(&["in_hand", "in_deck"]);
    let is_steady = matches!(action, "Aura" | "Split" | "SplitHeal" | "Each");
    let is_allowed = |pick: &&str| match *pick {
        "Chosen" => site.is_aimed && !is_steady && !is_held && !has(&["secret", "weapon"]),
        "Random" => !is_steady,
        _ => *pick == "All" || !is_steady || action == "Aura",
    };
    let words = || PICKS.into_iter().filter(is_allowed).filter_map(Word::named);
    if is_held || has(&["secret", "weapon", "location"]) {
        let owners: &[&str] = if is_held { &["", "enemy"] } else { &["friendly", "enemy"] };
        return words().flat_map(|word| sides(word, own, owners)).collect();
    }
    let is_plain =
        |filter: &Term| is(filter, Kind::Side) || matches!(filter.name(), "minion" | "hero");
    let is_narrow = !own.all("filters").iter().all(is_plain);
    let is_for_heroes = FOR_HEROES.contains(&action);
    let mut found = Vec::new();
    if is_for_heroes || own.name().ends_with("_hero") {
        found.extend(terms("enemy_hero, my_hero, All(hero)"));
    }
    match site.card_type {
        CardType::Minion => found.extend(terms("this, Neighbors(this)")),
        CardType::Weapon if !is_for_heroes => found.extend(terms("this")),
        _ => {}
    }
    let like = match (is_narrow, is_for_heroes) {
        (true, _) => vec![own.clone()],
        (_, true) => terms("All(), All(minion)"),
        _ => terms("All(minion)"),
    };
    for word in words() {
        let is_end = word.name.ends_with("most");
        for like in like.iter().filter(|_| !(is_end && is_for_heroes && site.is_aimed)) {
            if !is_end || !like.arguments().is_empty() {
                found.extend(sides(word, like, &["", "enemy", "friendly"][usize::from(is_end)..]));
            }
        }
    }
    if !is_narrow && site.card_type == CardType::Minion {
        found.extend(terms("All(other, friendly, minion)"));
    }
    found
}

/// Another tribe, school or type of card.
fn kinds(site: Site) -> Option<Offer> {
    let arguments = site.term.arguments();
    let is_type = |word: &Word| matches!(word.name, "minion" | "spell" | "weapon" | "secret");
    let is_kind = |word: &Word| is_type(word) || matches!(word.kind, Kind::Tribe | Kind::School);
    let place = arguments.iter().position(|filter| filter.word().is_some_and(is_kind));
    let is_held = arguments.iter().any(|filter| matches!(filter.name(), "in_hand" | "in_deck"));
    let is_of_cards = is_held || OF_CARDS.contains(&site.term.name());
    let own = place.map(|place| &arguments[place]);
    let is_offered = |word: &&'static Word| match own {
        _ if is_of_cards => is_kind(word),
        Some(own) if own.name() == "minion" || is(own, Kind::Tribe) => {
            word.name == "minion" || word.kind == Kind::Tribe
        }
        Some(own) if own.name() == "spell" || is(own, Kind::School) => {
            word.name == "spell" || word.kind == Kind::School
        }
        _ => site.term.name() == "Casts" && word.kind == Kind::School,
    };
    if arguments.iter().any(|filter| is(filter, Kind::Selection) || filter.name() == "Either") {
        return None;
    }
    let end = arguments
        .iter()
        .rposition(|argument| !is(argument, Kind::Player))
        .map_or(0, |last| last + 1);
    let places = place.map_or(end..end, |place| place..place + 1);
    let choice = |word: &'static Word| {
        let filter = Term::call(word, Vec::new()).ok()?;
        Some((site.label(&filter), spliced(site.term, places.clone(), Some(filter))?.tidied()))
    };
    let any = "any".to_owned();
    let without = (is_of_cards || own.is_none()).then(|| spliced(site.term, places.clone(), None));
    let others = Word::all().iter().filter(is_offered).filter_map(choice);
    let others = without.flatten().map(|term| (any.clone(), term)).into_iter().chain(others);
    let own = (own.map_or(any, |own| site.label(own)), site.term.clone());
    Some(Offer::new(Question::Who, "kind", own, others))
}

fn players(site: Site, parameter: &Parameter) -> Offer {
    let label =
        |player: Option<&Term>| player.map_or("you".to_owned(), |player| site.label(player));
    let words =
        Word::all().iter().filter(|word| word.kind == Kind::Player && word.name != "its_owner");
    let players = words.map(|word| Term::call(word, Vec::new()).ok());
    let choice =
        |player: Option<Term>| Some((label(player.as_ref()), site.with(parameter, player)?));
    let own = (label(site.term.get(parameter.name)), site.term.clone());
    Offer::new(Question::Who, "player", own, [None].into_iter().chain(players).filter_map(choice))
}
