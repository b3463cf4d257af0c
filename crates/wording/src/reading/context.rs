//! What a sense's surroundings settle, which no phrase can: whether it goes without saying.

use rules::{Kind, Term};

use super::Pair;
use super::senses::{Item, Sense, is_listed};
use super::words::is_akin;

pub fn settle(pair: &Pair, said: &mut [Item], done: &mut [Item]) {
    own_name(pair, said);
    pronouns(said);
    chance(pair, said, done);
    said_twice(said);
    said_twice(done);
}

fn is(item: &Item, name: &'static str) -> bool {
    item.sense.agrees(Sense::Known(name))
}

/// A card may call itself by its name.
fn own_name(pair: &Pair, said: &mut [Item]) {
    let is_token = |word: &str| pair.program.iter().any(|token| is_akin(&token.word, word));
    for item in said {
        if let Sense::Word(word) = item.sense
            && pair.name.iter().any(|name| is_akin(&name.word, word))
            && !is_token(word)
        {
            (item.sense, item.is_optional) = (Sense::Known("this"), true);
        }
    }
}

/// Until something else has been named, "it" is the card itself.
fn pronouns(said: &mut [Item]) {
    for item in said {
        if is_listed("@nouns", item.sense) && !item.is_optional {
            return;
        }
        if is(item, "it") {
            item.sense = Sense::Known("it/this");
        }
    }
}

/// "Random" goes without saying where the player could not have chosen.
fn chance(pair: &Pair, said: &mut [Item], done: &mut [Item]) {
    let abilities = pair.design.abilities.iter().zip(&pair.clauses);
    let open: Vec<_> = abilities.filter(|(clause, _)| could_be_aimed(clause)).collect();
    for item in done.iter_mut().filter(|item| is(item, "random")) {
        let at = pair.program[item.words.start].span.start;
        item.is_optional |= !open.iter().any(|(_, span)| span.contains(&at));
    }
    let is_picked = |term: &Term| matches!(term.name(), "Chosen" | "All");
    let is_random = |term: &Term| matches!(term.name(), "Random" | "New" | "Recruit" | "Draw");
    if pair.design.terms().any(is_random) && !pair.design.terms().any(is_picked) {
        said.iter_mut().filter(|item| is(item, "random")).for_each(|item| item.is_optional = true);
    }
}

/// Whether it is done on play, to something random on the board.
fn could_be_aimed(term: &Term) -> bool {
    let is_elsewhere = |filter: &Term| {
        matches!(
            filter.name(),
            "in_hand" | "in_deck" | "Died" | "Played" | "Discarded" | "Recalled" | "secret"
        )
    };
    match term.name() {
        "Random" => !term.arguments().iter().any(is_elsewhere),
        "OneOf" => true,
        name if term.fits(Kind::Ability) && name != "Battlecry" => false,
        _ => term.arguments().iter().any(could_be_aimed),
    }
}

/// "Deal 2 damage" and "heal for 2 Health" each say one thing twice.
fn said_twice(items: &mut [Item]) {
    for place in 1..items.len() {
        let (before, rest) = items.split_at_mut(place);
        let item = &mut rest[0];
        let mut near = before.iter().rev().take_while(|other| other.phrase == item.phrase);
        item.is_optional |= is_listed("@echoed", item.sense)
            && near.any(|other| !other.is_optional && other.sense.agrees(item.sense));
    }
}
