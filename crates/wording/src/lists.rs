//! What joins clauses, actions, options and boons. The joints show how far a condition reaches.

use rules::{Kind, Term};

use crate::draft::{CLOSE, OPEN};
use crate::speaker::{Speaker, Stance, Voice};
use crate::terms::{is, is_for_each, is_short};

/// Whether what follows it could be taken for a part of it.
fn is_open(term: &Term) -> bool {
    term.bound().any(|(parameter, argument)| {
        matches!(parameter.kind, Kind::Action | Kind::Option)
            || (parameter.kind == Kind::Ability && is_open(argument))
    })
}

/// Whether a whole sentence after it could be.
fn takes_sentences(clause: &Term) -> bool {
    let is_label = clause.word().is_some_and(|word| word.english.ends_with(": {do}"));
    is_open(clause) && (is_label || is(clause, Kind::Ability))
}

fn is_bare_action(clause: &Term) -> bool {
    let is_label = |english: &str| english.contains(": ") || english.contains(" - ");
    clause.word().is_none_or(|word| {
        word.kind == Kind::Action && word.name != "Unknown" && !is_label(word.english)
    })
}

impl<'a> Speaker<'a> {
    /// The first of `official`, or another that the voice allows.
    pub fn join(&mut self, official: &[&str], casual: &[&str]) {
        let joint = match self.strays() {
            true if self.voice == Voice::Casual && self.dice.below(2) == 0 => {
                self.dice.pick(casual)
            }
            true => self.dice.pick(official),
            false => official[0],
        };
        self.put(joint);
    }

    pub fn list(
        &mut self,
        terms: &[&'a Term],
        joint: &str,
        mut say: impl FnMut(&mut Self, &'a Term),
    ) {
        for (index, term) in terms.iter().enumerate() {
            match (index, terms.len()) {
                (0, _) => {}
                (_, 2) => self.put(&format!(" {joint} ")),
                (_, count) if index + 1 == count => self.put(&format!(", {joint} ")),
                _ => self.put(", "),
            }
            say(self, term);
        }
    }

    /// Marks where each starts and ends.
    pub fn clauses(&mut self, clauses: &'a [Term]) {
        for (index, clause) in clauses.iter().enumerate() {
            match index.checked_sub(1).map(|before| &clauses[before]) {
                None => {}
                Some(last)
                    if is(last, Kind::Keyword)
                        && is_short(last)
                        && is_short(clause)
                        && last.name() != "Elusive" =>
                {
                    self.join(&[", ", " ", ". "], &[" ", " and ", " & ", " + ", "/"]);
                }
                Some(last) if is_short(last) && last.name() != "Elusive" => {
                    self.join(&[". ", " "], &[", ", " ", "; ", " - ", ". also "])
                }
                Some(last) if is_bare_action(clause) && takes_sentences(last) => {
                    self.put(if is(last, Kind::Action) {
                        ". either way, "
                    } else {
                        ". when played, "
                    });
                }
                Some(last) if is_bare_action(last) && is_bare_action(clause) => {
                    self.next_action(last, clause)
                }
                Some(_) => self.join(&[". "], &[". ", ". ", "; ", ". also, ", "! ", ". plus "]),
            }
            self.is_them &= is(clause, Kind::Action) || clause.name() == "Deathrattle";
            self.draft.mark();
            self.term_as(clause, Stance { is_clause: true, ..Stance::default() });
            self.draft.mark();
        }
        if clauses.last().is_some_and(|last| !is_short(last)) {
            self.put(".");
        }
    }

    fn next_action(&mut self, last: &Term, next: &Term) {
        if is_open(last) || is_open(next) || next.name() == "Unknown" || last.name() == "Unknown" {
            return self.put(". ");
        }
        let casual = [
            ", ",
            " then ",
            ", and ",
            ". also ",
            " and then ",
            " and also ",
            "; ",
            " + ",
            " & ",
            ". after that, ",
            " plus ",
        ];
        self.join(&[". ", " and ", " and ", ", then ", ". then "], &casual);
    }

    pub fn actions(&mut self, actions: &[&'a Term], are_sentences: bool) {
        for (index, action) in actions.iter().enumerate() {
            match index.checked_sub(1).map(|before| actions[before]) {
                None => {}
                Some(last) if are_sentences => self.next_action(last, action),
                Some(last) if is_open(last) => self.put("; then "),
                Some(_) if index + 1 < actions.len() => self.put(", "),
                Some(_) => self
                    .join(&[" and ", " and ", ", then "], &[" and also ", " then ", " & ", " + "]),
            }
            self.term(action);
        }
    }

    pub fn options(&mut self, options: &[&'a Term]) {
        for (index, option) in options.iter().enumerate() {
            if index > 0 {
                self.join(&["; or "], &[" or ", ", or ", " OR ", ". or "]);
            }
            self.term(option);
        }
    }

    /// Also a token's traits.
    pub fn boons(&mut self, boons: &[&'a Term]) {
        let (each, gifts): (Vec<&Term>, Vec<_>) = boons.iter().partition(|boon| is_for_each(boon));
        let is_action = |term: &Term| term.fits(Kind::Action) && !is(term, Kind::Boon);
        if gifts.len() > 1
            && gifts.iter().all(|gift| is_action(gift) || is_short(gift))
            && gifts.iter().any(|gift| is_action(gift) && gift.name() != "Unknown")
        {
            self.quoted(&gifts);
        } else {
            self.list(&gifts, "and", Self::boon);
        }
        for boon in each {
            self.draft.space();
            self.term(boon);
        }
    }

    fn boon(&mut self, boon: &'a Term) {
        let english = boon.word().map_or("", |word| word.english);
        let is_sentence = match boon.word().map(|word| word.kind) {
            Some(Kind::Boon) => {
                ["costs ", "loses ", "can't "].iter().any(|verb| english.starts_with(verb))
            }
            Some(Kind::Tribe | Kind::School) => {
                self.put("the ");
                self.term(boon);
                return self.put(" type");
            }
            _ => !is_short(boon) && !matches!(boon.name(), "ImmuneWhileAttacking" | "ForOneTurn"),
        };
        if is_sentence { self.quoted(&[boon]) } else { self.term(boon) }
    }

    fn quoted(&mut self, terms: &[&'a Term]) {
        let is_them = std::mem::take(&mut self.is_them);
        self.put(OPEN);
        for term in terms {
            self.term_as(term, Stance { is_clause: true, ..Stance::default() });
            self.put(". ");
        }
        self.draft.unsay(" ");
        self.put(CLOSE);
        self.is_them = is_them;
    }
}
