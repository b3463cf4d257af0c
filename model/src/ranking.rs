//! The order in which repairs in the card language are offered.

use grammar::{Passage, Role};
use repair::{Candidate, Feedback};
use rules::Term;

use crate::feedback::ability_at;

/// So many more repairs are written than are wanted, as the likeliest may be passed over.
pub(crate) const SPARE_REPAIRS: usize = 3;
/// How far, in log-probability, a program falls behind for each confirmed ability that it changes.
const CHANGE_COST: f32 = 4.0;
/// How much a program's log-probability given the card alone counts, beside that given the failure
/// too. It counts no further down than the least, as a repair may rightly go beyond the text.
const TEXT_WEIGHT: f32 = 0.6;
const LEAST_FROM_TEXT: f32 = -8.0;

/// Puts first the repairs that fit both the failure and the text, and keep what was right. `passage`
/// is the one that they were written from.
pub(crate) fn rank(candidates: &mut Vec<Candidate>, feedback: &Feedback, passage: &Passage) {
    let abilities = |it: &Candidate| grammar::abilities_of(&it.code).unwrap_or_default();
    // With a number from the test in place of one that the text states, either the text or the
    // example is mistaken, and only the card's maker can say which.
    candidates.retain(|candidate| {
        let Numbers { from_test, lacks_stated } = Numbers::of(&abilities(candidate), passage);
        !(from_test && lacks_stated)
    });
    let confirmed = feedback.failure.confirmed.iter();
    let confirmed = Vec::from_iter(confirmed.filter_map(|at| ability_at(&feedback.program, at)));
    let from_text = |it: &Candidate| {
        it.odds.map_or(LEAST_FROM_TEXT, |odds| odds.log_probability.max(LEAST_FROM_TEXT))
    };
    let best_from_text = candidates.iter().map(from_text).fold(LEAST_FROM_TEXT, f32::max);
    let merit = |candidate: &Candidate| {
        let own = abilities(candidate);
        let changed = confirmed.iter().filter(|old| !own.contains(old)).count();
        // The text alone cannot vouch for a number that it leaves open.
        let is_told = Numbers::of(&own, passage).from_test;
        let from_text = if is_told { best_from_text } else { from_text(candidate) };
        candidate.score + TEXT_WEIGHT * from_text - CHANGE_COST * changed as f32
    };
    candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
}

/// How a program's numbers stand to its passage's.
#[derive(Default)]
struct Numbers {
    /// It has one that only the test gave.
    from_test: bool,
    /// It lacks one that the text states.
    lacks_stated: bool,
}

impl Numbers {
    fn of(abilities: &[Term], passage: &Passage) -> Self {
        let own = abilities.iter().flat_map(Term::descendants).filter_map(Term::number);
        let own: Vec<String> = own.map(|number| number.to_string()).collect();
        let mut numbers = Self::default();
        for token in passage.tokens.iter().filter(|token| token.role == Role::Number) {
            let is_used = token.value.as_ref().is_some_and(|value| own.contains(&value.word));
            numbers.from_test |= token.span.is_empty() && is_used;
            numbers.lacks_stated |= !token.span.is_empty() && !is_used;
        }
        numbers
    }
}

#[cfg(test)]
mod tests {
    use card::Fields;
    use grammar::Grammar;
    use report::{Failure, Span};

    use super::*;

    #[test]
    fn a_repair_keeps_what_is_confirmed_and_the_numbers_that_the_text_states() {
        let program = |list| format!("class Balm(SpellType):\n    abilities = [{list}]\n");
        let [name, kind, cost, text] =
            ["Balm", "Spell", "1", "Draw a card. Gain 5 Armor."].map(String::from);
        let card = Fields { name, kind, cost, text, ..Fields::default() }.validate().unwrap();
        let mut passage = Grammar::of_cards(&[]).unwrap().passage(&card);
        passage.add_number(6, String::new());
        let failed = program("Draw(1)");
        let start = failed.find("Draw").unwrap();
        let confirmed = vec![Span { start, end: start + "Draw(1)".len() }];
        let feedback = Feedback::new(failed, Failure { confirmed, ..Failure::default() });

        let written =
            [("Draw(1), Armor(6)", -0.5), ("Armor(5)", -1.0), ("Draw(1), Armor(5)", -3.0)];
        let mut candidates = Vec::from(written.map(|(list, score)| Candidate {
            code: program(list),
            score,
            odds: None,
        }));
        rank(&mut candidates, &feedback, &passage);
        assert_eq!(Vec::from_iter(candidates.iter().map(|it| it.score)), [-3.0, -1.0]);
    }
}
