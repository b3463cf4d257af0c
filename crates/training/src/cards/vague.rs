//! Texts that leave an amount open, which only an example can settle.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::Pair;
use super::pair::{all, places, rewritten};

const MUCH: [&str; 14] = [
    "some",
    "a lot of",
    "lots of",
    "a bit of",
    "a ton of",
    "tons of",
    "massive",
    "a little",
    "huge",
    "big",
    "plenty of",
    "a bunch of",
    "heavy",
    "extra",
];
const MANY: [&str; 6] = ["some", "a few", "lots of", "several", "a bunch of", "many"];
const AFTERWARDS: [&str; 7] =
    [" a lot", " a bit", " a little", " a ton", " some", " for a lot", ""];
const BUFFS: [&str; 5] = ["a buff", "a big buff", "some stats", "more stats", "a boost"];

/// The card with an amount put vaguely in its text, and drawn afresh in its abilities.
pub(super) fn vague(pair: &Pair, rng: &mut Pcg32) -> Option<Pair> {
    let text = &pair.card.text;
    let numbers: Vec<i64> = all(&pair.abilities).filter_map(rules::Term::number).collect();
    let old = *numbers.choose(rng)?;
    let digits = old.to_string();
    let (at, uses) = (places(text, &digits).next()?, places(text, &digits).count());
    if numbers.iter().filter(|&&number| number == old).count() != uses || !pair.quoted().is_empty()
    {
        return None;
    }
    let (before, after) = (&text[..at], &text[at + digits.len()..]);
    let noun = after.split(|c: char| !c.is_alphabetic()).nth(1).unwrap_or_default().to_lowercase();
    let healed = before.strip_suffix("Restore ").zip(after.strip_prefix(" Health to "));
    let buffed = before.strip_suffix('+').zip(after.strip_prefix(&format!("/+{digits}")));
    let (text, most) = match (uses, noun.as_str(), healed, buffed) {
        (2, .., Some((before, after))) => (format!("{before}{}{after}", BUFFS.choose(rng)?), 8),
        (1, _, Some((before, after)), _) if rng.random() => {
            let (whom, rest) = after.split_at(after.find(['.', ',']).unwrap_or(after.len()));
            (format!("{before}Heal {whom}{}{rest}", AFTERWARDS.choose(rng)?), 12)
        }
        (1, "damage" | "health" | "armor" | "attack", ..) if after.starts_with(' ') => {
            (format!("{}{}{after}", before.trim_end_matches('+'), MUCH.choose(rng)?), 14)
        }
        (1, "cards", ..) => (format!("{before}{}{after}", MANY.choose(rng)?), 5),
        _ => return None,
    };
    let new = rng.random_range(2..=most);
    let abilities = rewritten(&pair.abilities, &mut |term, _| {
        (term.number() == Some(old)).then(|| vec![new.into()])
    });
    Some(Pair::new(&pair.card.name, pair.card.kind, &text, abilities))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_text_loses_its_number_and_the_abilities_get_another() {
        let abilities = rules::parse("Heal(30, my_hero)").unwrap();
        let pair =
            Pair::new("Balm", card::Kind::Spell, "Restore 30 Health to your hero.", abilities);
        for seed in 0..20 {
            let vague = vague(&pair, &mut Pcg32::seed_from_u64(seed)).unwrap();
            assert!(!vague.card.text.contains(char::is_numeric), "{}", vague.card.text);
            assert!(vague.abilities[0].arguments()[0].number().is_some_and(|number| number < 30));
        }
    }
}
