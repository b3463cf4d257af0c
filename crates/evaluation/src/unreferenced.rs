//! Scores for cards that have no reference program: by their examples, or only by their verdicts.

use std::fmt;

use serde::Serialize;

use crate::metrics::percent;

/// The most programs that a search with the examples may test.
pub const ROUNDS_WITH_EXAMPLES: usize = 32;

/// How one card fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Whether the kept program holds the examples, without seeing them and with.
    Judged { from_text: bool, with_examples: bool, is_unsupported: bool },
    /// It has no examples, so only the run's verdict is known.
    Unjudged(report::Verdict),
    /// It was not read as a card.
    Refused,
    /// Its text does not settle its behaviour, or its examples do not show its effect.
    LeftOut,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub by_examples: ByExamples,
    pub by_verdict: ByVerdict,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ByExamples {
    pub cards: usize,
    pub from_text: usize,
    pub with_examples: usize,
    /// From the text alone, whether or not the examples hold.
    pub unsupported: usize,
    pub left_out: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ByVerdict {
    pub cards: usize,
    pub refused: usize,
    pub unsupported: usize,
    pub fails: usize,
    pub unsure: usize,
    pub passes_checks: usize,
}

impl Tally {
    pub fn add(&mut self, fate: Fate) {
        let Self { by_examples, by_verdict } = self;
        match fate {
            Fate::Judged { from_text, with_examples, is_unsupported } => {
                by_examples.cards += 1;
                by_examples.from_text += usize::from(from_text);
                by_examples.with_examples += usize::from(with_examples);
                by_examples.unsupported += usize::from(is_unsupported);
            }
            Fate::LeftOut => by_examples.left_out += 1,
            Fate::Refused | Fate::Unjudged(_) => {
                by_verdict.cards += 1;
                *match fate {
                    Fate::Unjudged(report::Verdict::Unsupported) => &mut by_verdict.unsupported,
                    Fate::Unjudged(report::Verdict::Fails) => &mut by_verdict.fails,
                    Fate::Unjudged(report::Verdict::Unsure) => &mut by_verdict.unsure,
                    Fate::Unjudged(_) => &mut by_verdict.passes_checks,
                    _ => &mut by_verdict.refused,
                } += 1;
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |label: &str, count, cards| {
            format!("  {label:<44}{count:>5} of {cards}  {:>5.1}%", percent(count, cards))
        };
        let ByExamples { cards, from_text, with_examples, unsupported, left_out } =
            self.by_examples;
        if cards > 0 {
            let given = format!("with the examples given, up to {ROUNDS_WITH_EXAMPLES} rounds");
            writeln!(f, "Judged by their examples")?;
            writeln!(f, "{}", row("from the text alone", from_text, cards))?;
            writeln!(f, "{}", row(&given, with_examples, cards))?;
            writeln!(f, "{}", row("called unsupported from the text alone", unsupported, cards))?;
        }
        if left_out > 0 {
            writeln!(f, "Left out, as not self_contained or not shows_effect: {left_out}")?;
        }
        let ByVerdict { cards, refused, unsupported, fails, unsure, passes_checks } =
            self.by_verdict;
        if cards > 0 {
            writeln!(f, "With neither a reference nor examples")?;
            writeln!(f, "{}", row("refused as bad input", refused, cards))?;
            writeln!(f, "{}", row("unsupported", unsupported, cards))?;
            writeln!(f, "{}", row("fail the checks", fails, cards))?;
            writeln!(f, "{}", row("unsure", unsure, cards))?;
            writeln!(f, "{}", row("pass the checks, behaviour unconfirmed", passes_checks, cards))?;
        }
        Ok(())
    }
}
