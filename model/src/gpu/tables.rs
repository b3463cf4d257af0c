//! The card language's grammar, as `wgsl/grammar.wgsl` reads it.

use grammar::{Automaton, Grammar, Move};

use crate::features::{SIBLING_LABELS, SIBLINGS, SYMBOL_LABELS, Vocabulary};

/// Three tables: where each action's rules are, the labels of each state's place, and its moves.
#[derive(Debug, Default)]
pub(super) struct GrammarTables {
    pub words: Vec<u32>,
    pub places: usize,
    pub moves: usize,
    pub columns: usize,
}

impl GrammarTables {
    pub fn new(vocabulary: &Vocabulary, automaton: &Automaton) -> Self {
        let mut words = runs(&vocabulary.grammar, vocabulary.action_count());
        let places = words.len();
        for &[symbol, siblings] in &automaton.places {
            let labels = [SYMBOL_LABELS + symbol, SIBLING_LABELS + siblings.min(SIBLINGS - 1)];
            words.extend(labels.map(|label| label as u32));
        }
        let moves = words.len();
        let packed = |&Move { next, opens }: &Move| u32::from(next) | u32::from(opens) << 16;
        words.extend(automaton.moves.iter().map(packed));
        Self { words, places, moves, columns: automaton.columns() }
    }
}

/// The address of each action's rules and of their end, and then the rules.
fn runs(grammar: &Grammar, actions: usize) -> Vec<u32> {
    let mut words = vec![0; actions + 1];
    for action in 0..actions {
        words[action] = words.len() as u32;
        words.extend(grammar.run(action as u32));
    }
    words[actions] = words.len() as u32;
    words
}
