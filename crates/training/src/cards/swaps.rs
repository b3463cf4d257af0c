//! Swaps of a keyword, a label, a name or a target, in a text and in its abilities alike.

use std::collections::{BTreeMap, BTreeSet};

use card::Kind as CardType;
use grammar::token_name;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg32;
use rules::{Class, Head, Kind, School, Term, Word};

use super::Pair;
use super::pair::{all, capitalised, has, holds, places, rewritten};
use super::parts::Parts;

const KEYWORDS: &str =
    "Taunt Rush Charge Lifesteal DivineShield Windfury Stealth Poisonous Reborn Elusive";
const ONSETS: &str =
    "b br c ch cr d dr f fl g gl gr h j k l m n p pl qu r s sh sk sn st t th tr v w z";
const VOWELS: &str = "a e i o u a e o ai ee oo ou y";
const CODAS: &str = "b ck d g k l ll m n nd ng p r rk rn t er ling let on a o";
/// What follows "this" where it stands for the card.
const AFTER_THIS: &str = "is attacks takes dies deals survives has gains kills";

/// Words that name a selection.
struct Phrase {
    text: String,
    selection: Term,
}

pub(super) struct Swaps {
    /// Token names whose plural is regular.
    names: Vec<String>,
    /// By the selection's word.
    phrases: BTreeMap<&'static str, Vec<Phrase>>,
}

impl Swaps {
    pub fn new(pairs: &[&Pair], parts: &Parts) -> Self {
        let names = pairs.iter().flat_map(|pair| all(&pair.abilities)).filter_map(name_of);
        let names: BTreeSet<&str> = names.filter(|name| is_regular(name)).collect();
        let mut phrases = BTreeMap::<_, Vec<Phrase>>::new();
        for phrase in parts.bodies.iter().filter_map(|b| phrase(&b.piece.text, &b.piece.terms)) {
            let alike = phrases.entry(phrase.selection.name()).or_default();
            if alike.iter().all(|other| other.text != phrase.text) {
                alike.push(phrase);
            }
        }
        Self { names: names.into_iter().map(String::from).collect(), phrases }
    }

    /// Another token's name, or one that no card has.
    pub fn name(&self, rng: &mut Pcg32) -> String {
        let known = self.names.choose(rng).cloned().unwrap_or_else(|| nonsense(rng));
        match rng.random_range(0..10) {
            0..3 => known,
            3..5 if known.split(' ').count() < 3 => format!("{} {known}", nonsense(rng)),
            5..7 => format!("{} {}", nonsense(rng), nonsense(rng)),
            _ => nonsense(rng),
        }
    }

    /// Swaps what a program only copies, so that the model learns to point and not to remember.
    pub fn rename(&self, pair: &mut Pair, rng: &mut Pcg32) {
        let old = all(&pair.abilities).filter_map(name_of).choose(rng).map(String::from);
        if let Some(old) = old.filter(|_| rng.random_bool(0.5)) {
            let (new, plural) = (self.name(rng), format!("{old}s"));
            let said =
                places(&pair.card.text, &old).chain(places(&pair.card.text, &plural)).count();
            if said == 1 && is_regular(&new) {
                match places(&pair.card.text, &old).count() {
                    0 => pair.replace(&plural, &format!("{new}s")),
                    _ => pair.replace(&old, &new),
                }
                pair.abilities = rewritten(&pair.abilities, &mut |term, holder| {
                    let is_old = holds(holder, Kind::Name) && term.text() == Some(&old);
                    is_old.then(|| vec![new.as_str().into()])
                });
            }
        }

        // A set's own machinery is as unknown under any other name.
        let unknown = all(&pair.abilities).filter_map(|term| term.get("words")?.text());
        let words = unknown.flat_map(|words| words.split([' ', ':', '.', ',']));
        let coined = words.filter(|word| word.starts_with(char::is_uppercase) && !is_english(word));
        if let Some(old) = coined.choose(rng).map(String::from).filter(|_| rng.random_bool(0.4))
            && places(&pair.card.text, &old).count() == 1
        {
            pair.replace(&old, &nonsense(rng));
        }

        if pair.card.kind != CardType::Spell && rng.random_bool(0.06) {
            let name = self.name(rng);
            for noun in ["this minion", "this weapon"] {
                pair.replace(noun, &name);
            }
            for verb in AFTER_THIS.split(' ') {
                pair.replace(&format!("this {verb}"), &format!("{name} {verb}"));
            }
            if places(&pair.card.text, &pair.card.name).next().is_none() {
                pair.card.name = name;
            }
        }
    }

    /// Swaps a keyword, a school or a class for another.
    pub fn relabel(&self, pair: &mut Pair, rng: &mut Pcg32) -> Option<()> {
        let groups: [Vec<&str>; 3] = [
            KEYWORDS.split(' ').collect(),
            School::ALL.iter().map(|school| school.name()).collect(),
            Class::ALL.iter().skip(1).map(|class| class.name()).collect(),
        ];
        let group_of = |word: &Word| groups.iter().find(|group| group.contains(&word.name));
        let words = all(&pair.abilities).filter_map(Term::word);
        let (old, group) = words.filter_map(|word| Some((word, group_of(word)?))).choose(rng)?;
        let new = Word::named(group.choose(rng)?).filter(|new| !has(&pair.abilities, new.name))?;
        let meant = all(&pair.abilities).filter(|term| term.word() == Some(old)).count();
        (places(&pair.card.text, old.english).count() == meant).then(|| {
            pair.replace(old.english, new.english);
            pair.abilities = rewritten(&pair.abilities, &mut |term, _| {
                (term.word() == Some(old)).then(|| vec![Head::Word(new).into()])
            });
        })
    }

    /// Swaps "a friendly Beast" or "a 1/1 Wolf" for another card's words of that sort.
    pub fn retarget(&self, pair: &mut Pair, rng: &mut Pcg32) -> Option<()> {
        let is_single =
            |term: &&Term| all(&pair.abilities).filter(|other| other == term).count() == 1;
        let selections = all(&pair.abilities).filter(|term| self.phrases.contains_key(term.name()));
        let selection = selections.filter(is_single).choose(rng)?;
        let said = self.phrases[selection.name()].iter().filter(|phrase| {
            phrase.selection == *selection && places(&pair.card.text, &phrase.text).count() == 1
        });
        let old = said.max_by_key(|phrase| phrase.text.len())?;
        let sorts: &[&str] = match selection.name() {
            "Chosen" => &["Chosen", "Chosen", "Random"],
            "New" | "Token" => &["New", "Token"],
            own => &[own],
        };
        let new = self.phrases.get(*sorts.choose(rng)?)?.choose(rng)?;
        pair.replace(&old.text, &new.text);
        pair.card.text = capitalised(&pair.card.text);
        pair.abilities = rewritten(&pair.abilities, &mut |term, _| {
            (*term == old.selection).then(|| vec![new.selection.clone()])
        });
        Some(())
    }
}

/// The words of an action that name its only selection.
fn phrase(text: &str, terms: &[Term]) -> Option<Phrase> {
    let [action] = terms else { return None };
    let (verb, object) = text.split_once(' ')?;
    let (text, selection) = match (action.name(), action.arguments()) {
        ("Damage", [amount, to]) if amount.number().is_some() => {
            (text.split_once("damage to ")?.1, to)
        }
        ("Heal", [amount, to]) if amount.number().is_some() => {
            (text.split_once("Health to ")?.1, to)
        }
        ("Get", [cards]) if verb.eq_ignore_ascii_case("add") => {
            (object.strip_suffix(" to your hand")?, cards)
        }
        (name, [only]) if verb.eq_ignore_ascii_case(name) => (object, only),
        _ => return None,
    };
    let is_elsewhere = has(terms, "it this in_hand in_deck weapon secret Died Played Unknown");
    let is_said = match selection.name() {
        "Random" | "New" => text.contains("random"),
        "All" | "Chosen" | "Token" => true,
        _ => false,
    };
    (is_said && !is_elsewhere && !text.contains(['.', ',', '"']) && !text.contains(" and "))
        .then(|| Phrase { text: text.to_owned(), selection: selection.clone() })
}

/// The name of a token that the text describes.
fn name_of(term: &Term) -> Option<&str> {
    term.get("name").filter(|_| term.name().ends_with("Token"))?.text()
}

fn is_regular(name: &str) -> bool {
    token_name(&format!("{name}s")).eq_ignore_ascii_case(name)
}

/// Whether a word of the language says it.
fn is_english(word: &str) -> bool {
    let word = word.trim_end_matches('s');
    Word::all().iter().any(|known| places(known.english, word).next().is_some())
}

/// A word that could be a name.
fn nonsense(rng: &mut Pcg32) -> String {
    let syllables = rng.random_range(1..=2);
    let sounds = [ONSETS, VOWELS].into_iter().cycle().take(2 * syllables).chain([CODAS]);
    capitalised(&sounds.filter_map(|list| list.split(' ').choose(rng)).collect::<String>())
}
