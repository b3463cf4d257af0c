//! Actions that may stand in the same places. The card language's frontier judges one for each
//! group, which spares most of a search's work on the grammar.

use std::collections::BTreeMap;

use rules::{Action, Core, Meaning, Word};

use crate::rule::{Rule, TermRule};

/// All that the frontier asks of a rule.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Word { kind: usize, is_called: bool },
    Number,
    BuiltIn,
    Only(u32),
}

/// Groups the actions by the first rules of their runs. `words` has each rule's word.
pub(crate) fn group(rules: &[Rule], words: &[Option<&Word>], runs: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let mut groups = BTreeMap::<_, Vec<u32>>::new();
    for (action, run) in (0..).zip(runs) {
        let likeness = match (&rules[run[0] as usize], words[run[0] as usize]) {
            (Rule::Term(TermRule::Number(_)), _) => Likeness::Number,
            (Rule::Term(TermRule::BuiltIn(_)), _) => Likeness::BuiltIn,
            (_, Some(word)) if !has_places_of_its_own(word) => {
                Likeness::Word { kind: word.kind as usize, is_called: word.is_called() }
            }
            _ => Likeness::Only(run[0]),
        };
        groups.entry(likeness).or_default().push(action);
    }
    groups.into_values().collect()
}

fn has_places_of_its_own(word: &Word) -> bool {
    matches!(word.meaning, Meaning::Core(Core::Ability(_) | Core::Action(Action::Unknown)))
}
