//! What holds for every well-typed program, tried on random ones.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rules::{CardType, Kind, Term, Word};
use wording::Voice;

const WORDS: &str = "a  oDD (3) it is your_words";

struct Maker {
    rng: Pcg64,
    /// Each number is new, and too large to be spelt out.
    last_number: i64,
}

impl Maker {
    fn term(&mut self, kind: Kind, depth: usize) -> Term {
        match kind {
            Kind::Words => return WORDS.into(),
            Kind::Name | Kind::BuiltIn => return "Zorb".into(),
            Kind::Amount if depth > 0 && self.rng.random_bool(0.4) => {}
            Kind::Amount | Kind::Number => {
                self.last_number += 1;
                return self.last_number.into();
            }
            _ => {}
        }
        let is_shallow = |word: &&Word| !word.parameters.iter().any(|p| p.is_required());
        let mut words: Vec<_> = Word::all().iter().filter(|word| word.fits(kind)).collect();
        if depth == 0 && words.iter().any(is_shallow) {
            words.retain(is_shallow);
        }
        let word = words[self.rng.random_range(0..words.len())];
        self.call(word, depth).unwrap_or_else(|| self.term(kind, depth))
    }

    fn call(&mut self, word: &'static Word, depth: usize) -> Option<Term> {
        let mut arguments = Vec::new();
        for parameter in &word.parameters {
            let least = usize::from(parameter.is_required());
            let most = if depth == 0 { least } else { 1 + usize::from(parameter.repeats()) };
            for _ in 0..self.rng.random_range(least..=most) {
                arguments.push(self.term(parameter.kind, depth.saturating_sub(1)));
            }
        }
        Term::call(word, arguments).ok()
    }
}

#[test]
fn every_voice_keeps_numbers_names_and_unknown_words() {
    let mut maker = Maker { rng: Pcg64::seed_from_u64(7), last_number: 0 };
    for round in 0..3000 {
        maker.last_number = 100;
        let abilities: Vec<_> =
            (0..=round % 2).map(|_| maker.term(Kind::Clause, 1 + round % 4)).collect();
        let card_type = CardType::ALL[round % CardType::ALL.len()];
        for voice in [Voice::Official, Voice::Varied, Voice::Casual] {
            let text = wording::say(&abilities, card_type, voice, &mut maker.rng);
            let context = format!("{} reads {text:?}", rules::print(&abilities));
            for term in abilities.iter().flat_map(Term::descendants) {
                let kept = term.number().map(|n| n.to_string()).or(term.text().map(str::to_owned));
                assert!(kept.is_none_or(|kept| text.contains(&kept)), "{term} in {context}");
            }
            let ours = text.replace(WORDS, "x");
            assert!(
                !ours.contains(|c: char| c.is_control() || "{}[]<>|$*_".contains(c)),
                "{context}"
            );
            assert!(!ours.is_empty() && !ours.contains("  ") && !ours.contains(" ."), "{context}");
        }
    }
}

#[test]
fn a_seed_settles_the_wording_and_seeds_differ() {
    let abilities = rules::parse("Battlecry(Damage(7, Random(enemy, Naga)), Draw(2))").unwrap();
    for voice in [Voice::Varied, Voice::Casual] {
        let say = |seed| {
            wording::say(&abilities, CardType::Minion, voice, &mut Pcg64::seed_from_u64(seed))
        };
        assert_eq!(say(1), say(1));
        assert!((0..100).map(say).collect::<std::collections::HashSet<_>>().len() > 10);
    }
}
