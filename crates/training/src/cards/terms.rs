//! New abilities that have no text yet: the corpus's with a part swapped, and ones made around a word
//! of the tables, so that the rarest is learned too.

use std::collections::BTreeMap;

use card::Kind as CardType;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg32;
use rules::{Kind, Parameter, Term, Word};

use super::Pair;
use super::pair::{Holder, all, has, rewritten};

pub(super) type Abilities = (CardType, Vec<Term>);

/// The number of a word and the name of its parameter, or a card's type and nothing.
type Slot = (usize, &'static str);

#[derive(Default)]
pub(super) struct Terms {
    /// The abilities of the cards that have no `Unknown`.
    hosts: Vec<Abilities>,
    /// The hosts that have each word, and each kind of word.
    by_word: BTreeMap<usize, Vec<usize>>,
    by_kind: BTreeMap<Kind, Vec<usize>>,
    by_slot: BTreeMap<Slot, Vec<Term>>,
    by_parameter: BTreeMap<(&'static str, Kind), Vec<Term>>,
    built_in: Vec<String>,
}

impl Terms {
    pub fn new(pairs: &[&Pair], built_in: &[String]) -> Self {
        let mut terms = Self { built_in: built_in.to_vec(), ..Self::default() };
        for pair in
            pairs.iter().filter(|p| !p.abilities.is_empty() && !has(&p.abilities, "Unknown"))
        {
            let host = terms.hosts.len();
            terms.hosts.push((pair.card.kind, pair.abilities.clone()));
            rewritten(&pair.abilities, &mut |term, holder| {
                if let Some(word) = term.word() {
                    terms.by_word.entry(word.index).or_default().push(host);
                    terms.by_kind.entry(word.kind).or_default().push(host);
                }
                terms.by_slot.entry(slot(holder, pair.card.kind)).or_default().push(term.clone());
                if let Some((_, Parameter { name, kind, .. })) = holder {
                    terms.by_parameter.entry((name, *kind)).or_default().push(term.clone());
                }
                None
            });
        }
        terms
    }

    pub fn host(&self, rng: &mut Pcg32) -> Option<Abilities> {
        self.hosts.choose(rng).cloned()
    }

    /// With one term swapped for another that a card has in such a place.
    pub fn swapped(&self, (kind, abilities): &Abilities, rng: &mut Pcg32) -> Option<Abilities> {
        let old = all(abilities).filter(|term| term.word().is_some()).choose(rng)?;
        let is_added = rng.random_bool(0.15);
        let swapped = changed(abilities, old, |holder| {
            let new = self.by_slot.get(&slot(holder, *kind))?.choose(rng)?.clone();
            let repeats = holder.is_none_or(|(_, parameter)| parameter.repeats());
            Some(if is_added && repeats { vec![old.clone(), new] } else { vec![new] })
        });
        sound(*kind, swapped)
    }

    /// The same, or with a term or a number lost.
    pub fn mutant(&self, abilities: &Abilities, rng: &mut Pcg32) -> Option<Vec<Term>> {
        let old = all(&abilities.1).choose(rng)?;
        let mutant = match old.number() {
            Some(number) => changed(&abilities.1, old, |_| Some(vec![(number + 1).into()])),
            None if rng.random_bool(0.4) => changed(&abilities.1, old, |_| Some(Vec::new())),
            None => self.swapped(abilities, rng)?.1,
        };
        (mutant != abilities.1).then_some(mutant)
    }

    /// Abilities that have a word or a built-in card, each as often as any other.
    pub fn around_a_word(&self, rng: &mut Pcg32) -> Option<Abilities> {
        if rng.random_bool(0.08) {
            let card =
                Term::named("Card", vec![self.built_in.choose(rng)?.as_str().into()]).ok()?;
            let action = Term::named(["Get", "Get", "Summon", "Shuffle"].choose(rng)?, vec![card]);
            return self.hosted(action.ok()?, rng);
        }
        let word = Word::all().choose(rng).filter(|word| word.name != "Unknown")?;
        let Some(hosts) = self.by_word.get(&word.index).filter(|_| rng.random_bool(0.65)) else {
            return self.hosted(self.call(word, rng)?, rng);
        };
        let host = &self.hosts[*hosts.choose(rng)?];
        let swapped = self.swapped(host, rng).filter(|(_, terms)| has(terms, word.name));
        swapped.or_else(|| Some(host.clone()))
    }

    /// The word with arguments that it, or another word, has been given.
    fn call(&self, word: &'static Word, rng: &mut Pcg32) -> Option<Term> {
        let mut arguments = Vec::new();
        for parameter in &word.parameters {
            if parameter.is_required() || rng.random_bool(0.4) {
                let own = self.by_slot.get(&(word.index, parameter.name));
                let named = self.by_parameter.get(&(parameter.name, parameter.kind));
                let alike = self.by_parameter.iter().filter(|(key, _)| key.1 == parameter.kind);
                let seen = own.or(named).or_else(|| Some(alike.choose(rng)?.1));
                let of_tables = |rng: &mut Pcg32| {
                    let bare =
                        Word::all().iter().filter(|w| w.fits(parameter.kind) && !w.is_called());
                    Term::call(bare.choose(rng)?, Vec::new()).ok()
                };
                let argument = seen.and_then(|seen| seen.choose(rng).cloned());
                arguments.extend(argument.or_else(|| of_tables(rng)));
            }
        }
        Term::call(word, arguments).ok()
    }

    /// Some card's abilities, with this term in the place of one of its kind.
    fn hosted(&self, term: Term, rng: &mut Pcg32) -> Option<Abilities> {
        let kind = term.word()?.kind;
        let (card_type, host) = &self.hosts[*self.by_kind.get(&kind)?.choose(rng)?];
        let old = all(host).filter(|old| old.word().is_some_and(|w| w.kind == kind)).choose(rng)?;
        sound(*card_type, changed(host, old, |_| Some(vec![term.clone()])))
    }
}

fn slot(holder: Holder, kind: CardType) -> Slot {
    holder.map_or((kind as usize, ""), |(word, parameter)| (word.index, parameter.name))
}

/// The abilities with others in the place of `old`, which is one of their own terms.
fn changed(
    abilities: &[Term],
    old: &Term,
    mut new: impl FnMut(Holder) -> Option<Vec<Term>>,
) -> Vec<Term> {
    rewritten(abilities, &mut |term, holder| std::ptr::eq(term, old).then(|| new(holder))?)
}

/// The abilities tidied, unless references would spell their words otherwise: only a card that is
/// being played is aimed, at one thing, and that on the board.
fn sound(kind: CardType, abilities: Vec<Term>) -> Option<Abilities> {
    let aimed = || all(&abilities).filter(|term| term.name() == "Chosen");
    let is_trigger = |term: &&Term| term.fits(Kind::Ability) && term.name() != "Battlecry";
    let is_sound = aimed().count() < 2
        && !aimed().any(|term| has(term.arguments(), "in_hand in_deck Died Played"))
        && !all(&abilities).filter(is_trigger).any(|term| has(term.arguments(), "Chosen"))
        && !all(&abilities).any(|term| term.arguments().windows(2).any(is_repeated));
    is_sound.then(|| (kind, abilities.iter().map(Term::tidied).collect()))
}

fn is_repeated(pair: &[Term]) -> bool {
    pair[0].word().is_some() && pair[0] == pair[1] && !pair[0].fits(Kind::Amount)
}
