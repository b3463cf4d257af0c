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
    candidates.retain(|candidate| !overrules_the_text(&abilities(candidate), passage));
    let confirmed = feedback.failure.confirmed.iter();
    let confirmed = Vec::from_iter(confirmed.filter_map(|at| ability_at(&feedback.program, at)));
    let merit = |candidate: &Candidate| {
        let own = abilities(candidate);
        let changed = confirmed.iter().filter(|old| !own.contains(old)).count();
        let from_text = candidate.odds.map_or(LEAST_FROM_TEXT, |odds| odds.log_probability);
        candidate.score + TEXT_WEIGHT * from_text.max(LEAST_FROM_TEXT)
            - CHANGE_COST * changed as f32
    };
    candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
}

/// Whether a number from the test has taken the place of one that the text states. Either the text
/// or the example is then mistaken, and only the card's maker can say which.
fn overrules_the_text(abilities: &[Term], passage: &Passage) -> bool {
    let numbers = abilities.iter().flat_map(Term::descendants).filter_map(Term::number);
    let numbers: Vec<String> = numbers.map(|number| number.to_string()).collect();
    let (mut uses_tests, mut lacks_texts) = (false, false);
    for token in passage.tokens.iter().filter(|token| token.role == Role::Number) {
        let is_used = token.value.as_ref().is_some_and(|value| numbers.contains(&value.word));
        uses_tests |= token.span.is_empty() && is_used;
        lacks_texts |= !token.span.is_empty() && !is_used;
    }
    uses_tests && lacks_texts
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
