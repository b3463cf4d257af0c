//! A text as somebody in a hurry would type it.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rules::Kind;

use super::Pair;
use super::pair::{holds, places, replaced, rewritten};

const SMALL_WORDS: [&str; 3] = ["a", "an", "the"];
/// Words, and what people write for them.
#[rustfmt::skip]
const OTHER_WORDS: [(&str, &[&str]); 36] = [
    ("damage", &["dmg"]), ("health", &["hp", "life"]), ("armor", &["armour"]),
    ("your opponent", &["the opponent", "the enemy", "opponent", "your enemy"]),
    ("friendly", &["allied", "ally"]), ("and", &["&"]), ("whenever", &["when", "each time", "every time"]),
    ("this minion", &["this", "this card"]), ("minion", &["creature", "unit"]),
    ("minions", &["creatures", "units"]), ("summon", &["spawn"]), ("give", &["grant"]),
    ("restore", &["heal"]), ("deal", &["deals", "do"]), ("gain", &["gains"]),
    ("battlecry:", &["when played,", "on play:", "battle cry:"]),
    ("deathrattle:", &["when this dies,", "on death:", "death rattle:"]),
    ("at the end of your turn", &["at end of turn", "end of turn", "at the end of your turns"]),
    ("at the start of your turn", &["at the beginning of your turn", "start of turn"]),
    ("you're", &["you are", "youre"]), ("can't", &["cannot", "cant"]), ("you've", &["you have", "you"]),
    ("two", &["2"]), ("three", &["3"]), ("a card", &["1 card", "one card"]),
    ("neighbors", &["neighbours"]), ("weapon", &["item", "equipment"]), ("weapons", &["items"]),
    ("get", &["receive", "obtain"]), ("draw a card", &["draw"]), ("in play", &["on the board"]),
    ("until your next turn", &["for one round", "for a round"]), ("in the battlefield", &["on the board"]),
    ("for the rest of the game", &["this game"]), ("friendly characters", &["allies"]),
    ("at the start of your turn", &["at the start of your turns", "at the start of each of your turns"]),
];

/// One writer's habits.
struct Habits {
    colon: &'static str,
    stop: &'static str,
    drops_commas: bool,
    drops_brackets: bool,
    /// The shares of the words that are left out, misspelled, and put another way.
    dropped: f64,
    misspelled: f64,
    reworded: f64,
}

/// Names stay as they are, and `Unknown` words change in the text and the abilities alike.
pub(super) fn retype(pair: &mut Pair, rng: &mut Pcg32) {
    let mut share = |chance, share| if rng.random_bool(chance) { share } else { 0.0 };
    let habits = Habits {
        dropped: share(0.25, 0.6),
        misspelled: share(0.3, 0.12),
        reworded: share(0.6, 0.35),
        colon: [":", ":", ":", ":", "", " -", ","].choose(rng).unwrap_or(&":"),
        stop: [".", ".", ".", ".", ".", "", ","].choose(rng).unwrap_or(&"."),
        drops_commas: rng.random_bool(0.3),
        drops_brackets: rng.random_bool(0.5),
    };
    if habits.reworded > 0.0 && !pair.has_unknown() && rng.random_bool(habits.reworded) {
        receive(&mut pair.card.text);
    }
    let (old, mut text, mut done) = (&pair.card.text, String::new(), 0);
    let abilities = rewritten(&pair.abilities, &mut |term, holder| {
        let (quoted, is_words) = (term.text()?, holds(holder, Kind::Words));
        let plural = format!("{quoted}s");
        let found = [quoted, &plural].into_iter().find_map(|words| {
            places(old, words).find(|&at| at >= done).map(|at| at..at + words.len())
        })?;
        text += &habits.typed(&old[done..found.start], rng);
        done = found.end;
        let typed = is_words.then(|| habits.typed(&old[found.clone()], rng).trim().to_owned());
        text += typed.as_deref().unwrap_or(&old[found]);
        Some(vec![typed?.as_str().into()])
    });
    text += &habits.typed(&old[done..], rng);
    pair.card.text = match rng.random_range(0..40) {
        0 => text.to_ascii_uppercase(),
        1..24 => text.to_ascii_lowercase(),
        _ => text,
    };
    pair.abilities = abilities;
}

/// "Add a Coin to your hand" becomes "receive a Coin".
fn receive(text: &mut String) {
    if ["add", " to your hand"].iter().all(|words| places(text, words).count() == 1) {
        *text = replaced(&replaced(text, "add", "receive"), " to your hand", "");
    }
}

impl Habits {
    fn typed(&self, text: &str, rng: &mut Pcg32) -> String {
        let mut text = text.to_owned();
        for (words, others) in OTHER_WORDS.iter().filter(|_| self.reworded > 0.0) {
            if rng.random_bool(self.reworded) {
                text = replaced(&text, words, others.choose(rng).unwrap_or(words));
            }
        }
        if self.drops_commas {
            text = text.replace(',', "");
        }
        for cost in
            (0..=10).filter(|_| self.drops_brackets && text.contains('(')).collect::<Vec<_>>()
        {
            text = text.replace(&format!("({cost})"), &cost.to_string());
        }
        let text = text.replace(':', self.colon).replace(". ", &format!("{} ", self.stop));
        let words = text.split(' ').filter_map(|word| {
            if SMALL_WORDS.contains(&word) && rng.random_bool(self.dropped) {
                return None;
            }
            let is_long = word.len() > 4 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
            let slips = is_long && rng.random_bool(self.misspelled);
            Some(if slips { misspelled(word, rng) } else { word.to_owned() })
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

fn misspelled(word: &str, rng: &mut Pcg32) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    let at = rng.random_range(1..letters.len() - 1);
    match rng.random_range(0..4) {
        0 => letters.swap(at, at + 1),
        1 => drop(letters.remove(at)),
        2 => letters.insert(at, letters[at]),
        _ => letters[at] = rng.random_range('a'..='z'),
    }
    letters.into_iter().collect()
}

/// What people write for the cards' own words.
pub(super) fn other_words<'a>() -> impl Iterator<Item = &'a str> {
    OTHER_WORDS.iter().flat_map(|(_, others)| others.iter().copied())
}
