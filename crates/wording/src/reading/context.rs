//! What a sense's surroundings settle, which no phrase can: whether it goes without saying.

use rules::{Kind, Term};

use super::pair::Pair;
use super::senses::{Item, Sense};
use super::words::{Token, is_akin};

/// A number before one of these does not count what comes after it.
const AFTER_COUNT: [&str; 9] = ["to", "for", "on", "among", "and", "then", "all", "each", "every"];

pub fn settle(pair: &Pair, said: &mut Vec<Item>, done: &mut Vec<Item>) {
    own_name(pair, said);
    pronouns(said);
    participles(&pair.words, said);
    chance(pair, said, done);
    made(said, done);
    counted(&pair.words, said);
    counted(&pair.program, done);
    said_twice(said);
    said_twice(done);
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

/// "It" may be the card itself, unless something else was named last.
fn pronouns(said: &mut [Item]) {
    let mut is_this = true;
    for item in said.iter_mut().filter(|item| !item.is_optional) {
        if item.is("it") && is_this {
            item.sense = Sense::Known("it/this");
        }
        is_this = item.is("this") || (is_this && !item.is_in("@nouns"));
    }
}

/// "For each minion destroyed" only points back at what was done.
fn participles(words: &[Token], said: &mut [Item]) {
    for phrase in said.chunk_by_mut(|a, b| a.phrase == b.phrase) {
        let [before @ .., last] = phrase else { continue };
        let Some(each) = before.iter().rposition(|item| item.is("each")) else { continue };
        let is_past =
            ["ed", "drawn", "spent"].iter().any(|end| words[last.words.start].word.ends_with(end));
        last.is_optional |=
            is_past && last.is_in("@verbs") && !before[each..].iter().any(|item| item.is("you"));
    }
}

/// "Random" goes without saying where the player could not have chosen.
fn chance(pair: &Pair, said: &mut [Item], done: &mut [Item]) {
    let abilities = pair.design.abilities.iter().zip(&pair.clauses);
    let open: Vec<_> = abilities.filter(|(clause, _)| could_be_aimed(clause)).collect();
    for item in done.iter_mut().filter(|item| item.is("random")) {
        let at = pair.program[item.words.start].span.start;
        item.is_optional |= !open.iter().any(|(_, span)| span.contains(&at));
    }
    let is_picked = |term: &Term| matches!(term.name(), "Chosen" | "All");
    let is_random = |term: &Term| matches!(term.name(), "Random" | "New" | "Recruit" | "Draw");
    if pair.design.terms().any(is_random) && !pair.design.terms().any(is_picked) {
        said.iter_mut().filter(|item| item.is("random")).for_each(|item| item.is_optional = true);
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

/// "Summon a Wolf with Rush" needs no "it" for what the read-back gives it next.
fn made(said: &[Item], done: &mut [Item]) {
    if said.iter().any(|item| !item.is_optional && item.is("this") && !item.is("it")) {
        return;
    }
    let is_made = |item: &Item| !item.is_optional && item.is_in("@verbs");
    let first = done.iter().position(is_made).unwrap_or(done.len());
    let is_gift = |item: &&mut Item| item.is("given");
    done[first..].iter_mut().filter(is_gift).for_each(|item| item.is_optional = true);
}

/// "One of your minions" and "3 minions" are not all of them.
fn counted(words: &[Token], items: &mut [Item]) {
    let mut count = None;
    for item in items {
        if item.is("some") {
            count = Some(item.words.end);
        }
        let between = count.and_then(|count| words.get(count..item.words.end));
        let ends_count = |word: &Token| word.starts_sentence || AFTER_COUNT.contains(&&*word.word);
        if item.is("many")
            && between.is_some_and(|words| words.len() <= 6 && !words.iter().any(ends_count))
        {
            item.is_optional = true;
        }
    }
}

/// "Deal 2 damage" and "heal for 2 Health" each say one thing twice.
fn said_twice(items: &mut Vec<Item>) {
    let mut said = Vec::<Item>::new();
    items.retain_mut(|item| {
        said.retain(|other| other.phrase == item.phrase);
        let is_echo = said.iter().any(|other| other.sense == item.sense);
        item.is_optional |= !is_echo && said.iter().any(|other| other.agrees(item));
        if !item.is_optional && item.is_in("@echoed") {
            said.push(item.clone());
        }
        item.is_optional || !is_echo
    });
}
