//! Says a term by filling the holes of its wording.

use rules::{CardType, Core, Head, Kind, Side, Term, Time};

use crate::dice::Dice;
use crate::draft::Draft;
use crate::english;
use crate::pattern::Slot;
use crate::phrasebook::{Phrasebook, Wording};
use crate::template::{Article, Form, Piece, Tense};
use crate::terms::{is, is_new, is_other_party, unexpected_place};

pub struct Speaker<'a> {
    pub draft: Draft<'a>,
    pub card_type: CardType,
    pub voice: Voice,
    pub variants: Option<&'static Phrasebook>,
    pub dice: Dice,
    /// How often, in a hundred, the official wording is left.
    pub looseness: usize,
    /// `it` is several things.
    pub is_them: bool,
    /// The subject of the next verb is one thing, and not "you".
    pub is_third: bool,
}

/// What a term's surroundings settle about its wording.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    pub tense: Tense,
    /// Whose hand or deck is meant.
    pub side: Option<Side>,
    /// A count has taken the place of its article.
    pub is_counted: bool,
    pub is_many: bool,
    /// Nothing follows in its clause, so its actions may be sentences of their own.
    pub is_clause: bool,
}

/// A wording while it is being said.
pub struct Filling<'a> {
    pub kind: Kind,
    pub slots: Vec<Slot<'a>>,
    pub stance: Stance,
    /// Amounts that are yet to be explained.
    pub rest: Vec<Rest<'a>>,
    /// The next selection follows a count.
    pub has_count: bool,
    /// Another player is the subject.
    is_theirs: bool,
    is_label: bool,
}

impl<'a> Speaker<'a> {
    pub fn new(card_type: CardType) -> Self {
        Self {
            draft: Draft::default(),
            card_type,
            voice: Voice::Official,
            variants: None,
            dice: Dice(0),
            looseness: 0,
            is_them: false,
            is_third: true,
        }
    }

    pub fn strays(&mut self) -> bool {
        self.dice.below(100) < self.looseness
    }

    pub fn put(&mut self, text: &str) {
        self.draft.put(text);
    }

    pub fn term(&mut self, term: &'a Term) {
        self.term_as(term, Stance::default());
    }

    pub fn term_as(&mut self, term: &'a Term, mut stance: Stance) {
        let word = match &term.head {
            Head::Word(word) => *word,
            Head::Number(number) => return self.put(&number.to_string()),
            Head::Text(text) if stance.is_many => {
                return self.draft.quote(english::plural(text).into());
            }
            Head::Text(text) | Head::Hole(text) => return self.draft.quote((**text).into()),
            Head::Function(_) => return self.put("run a Python function"),
        };
        if word.name == "it" && self.is_them {
            return self.put("them");
        }
        stance.is_many |= word.kind == Kind::Selection && self.is_many(term);
        let wording = self.choose(word, term);
        self.is_them &= word.name != "Each";
        self.fill(wording, stance);
        if word.kind == Kind::Action {
            self.note_touched(term);
        }
    }

    /// Keeps track of whether `it` is "it" or "them".
    fn note_touched(&mut self, action: &Term) {
        let selection = action.arguments().iter().find(|term| is(term, Kind::Selection));
        if action.get("count").is_some_and(|count| count.number() != Some(1)) {
            self.is_them = true;
        } else if let Some(selection) = selection {
            if !matches!(selection.name(), "this" | "my_hero" | "enemy_hero") {
                self.is_them = self.is_many(selection);
            }
        } else if action.word().is_some_and(|w| w.parameters.iter().any(|p| p.name == "filters")) {
            self.is_them = false;
        }
    }

    pub fn is_many(&self, selection: &Term) -> bool {
        match selection.name() {
            "All" | "Both" | "Neighbors" | "WithNeighbors" | "Opposite" | "Distinct" => true,
            "it" => self.is_them,
            "Copy" => selection.get("of").is_some_and(|of| self.is_many(of)),
            _ => selection.get("count").is_some_and(|count| count.number() != Some(1)),
        }
    }

    pub fn fill(&mut self, wording: Wording<'a>, mut stance: Stance) {
        let Wording { kind, template, mut slots } = wording;
        let mut take =
            |wanted: &dyn Fn(&Term) -> bool| slots.iter_mut().find_map(|s| s.take(wanted));
        if template.says_side
            && let Some(Core::Side(side)) = take(&|term| is(term, Kind::Side)).and_then(Term::core)
        {
            stance.side = Some(side);
        }
        let parties: Vec<_> = match kind {
            Kind::Event => std::iter::from_fn(|| take(&is_other_party)).collect(),
            _ => Vec::new(),
        };
        if template.is_history {
            let is_over =
                slots.iter().any(|slot| slot.terms().any(|time| time.name() == "last_turn"));
            stance.tense = if is_over { Tense::Past } else { Tense::Perfect };
        }
        let is_unsaid = |index: usize| template.said >> index & 1 == 0;
        let mut unsaid = slots.iter_mut().enumerate().filter(|(index, _)| is_unsaid(*index));
        let subject =
            unsaid.find_map(|(_, slot)| slot.take(|t| template.is_order && is(t, Kind::Player)));
        if let Some(subject) = subject {
            self.term(subject);
            self.put(" ");
        }
        if kind == Kind::Action {
            self.is_third = subject.is_some();
        }
        let pieces = match &template.pieces[..] {
            [Piece::Text("a"), rest @ ..] if stance.is_counted || stance.is_many => rest,
            pieces => pieces,
        };
        let mut filling = Filling {
            kind,
            slots,
            stance,
            rest: Vec::new(),
            has_count: false,
            is_theirs: subject.is_some(),
            is_label: kind == Kind::Ability || template.source.ends_with(": {do}"),
        };
        self.pieces(pieces, &mut filling);
        self.explain(&mut filling);
        // Only a row's English can lack a hole, and even then the argument is said.
        let unsaid = filling.slots.iter().enumerate().filter(|(index, _)| is_unsaid(*index));
        for term in unsaid.flat_map(|(_, slot)| slot.terms()).chain(parties) {
            self.put(if is(term, Kind::Player) { " for " } else { " " });
            self.term(term);
        }
    }

    fn pieces(&mut self, pieces: &'static [Piece], filling: &mut Filling<'a>) {
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) => self.put(text),
                Piece::Verb(verb) => self.verb(verb, filling.stance.tense),
                Piece::Noun(noun) if filling.stance.is_many => self.put(&english::plural(noun)),
                Piece::Noun(noun) => self.put(noun),
                Piece::Your => self.put(if filling.is_theirs { "their" } else { "your" }),
                Piece::Who => {
                    self.is_third = filling.stance.side.is_some_and(|side| side != Side::friendly);
                    filling.is_theirs = self.is_third;
                    self.put(match filling.stance.side {
                        Some(Side::enemy) => "your opponent",
                        Some(Side::both_sides) => "a player",
                        _ => "you",
                    });
                }
                Piece::Whose => self.put(match filling.stance.side {
                    Some(Side::enemy | Side::both_sides) if filling.is_theirs => "their",
                    Some(Side::enemy) => "your opponent's",
                    Some(Side::both_sides) => "each player's",
                    _ => "your",
                }),
                Piece::Hole(slot, form) => self.hole(*slot, *form, &pieces[index + 1..], filling),
                Piece::Rest => self.explain_equal(filling),
                Piece::Optional(pieces) => {
                    let is_filled = |piece: &Piece| match piece {
                        Piece::Hole(slot, _) => filling.slots[*slot].first().is_some(),
                        _ => false,
                    };
                    if pieces.iter().any(is_filled) {
                        self.pieces(pieces, filling);
                    }
                }
                Piece::Choice(choices) => {
                    let choice = self.dice.below(choices.len());
                    self.pieces(&choices[choice], filling);
                }
            }
        }
    }

    fn verb(&mut self, verb: &str, tense: Tense) {
        let said = match tense {
            Tense::Present => english::present(verb, self.is_third),
            Tense::Perfect if self.draft.ends_with("you ") && !self.strays() => {
                format!("have {}", english::past(verb, true))
            }
            Tense::Past | Tense::Perfect => english::past(verb, false),
            Tense::Never if verb == "be" => "wasn't".to_owned(),
            Tense::Never => format!("didn't {verb}"),
        };
        self.put(&said);
    }

    fn hole(&mut self, index: usize, form: Form, after: &[Piece], filling: &mut Filling<'a>) {
        let slot = filling.slots[index];
        let terms: Vec<&Term> = slot.terms().collect();
        let Stance { is_many, is_clause, .. } = filling.stance;
        match (slot.parameter.kind, form, &terms[..]) {
            (_, Form::Or, _) => self.list(&terms, "or", Self::term),
            (_, Form::Selection, [selection]) => self.term(selection),
            (Kind::Amount, _, [] | [_]) => self.amount(slot, form, after, filling),
            (Kind::Filter, Form::Noun(Article::Counted, noun), _) if is_many => {
                self.noun(&terms, Article::Plural, noun);
            }
            (Kind::Filter, Form::Noun(article, noun), _) => self.noun(&terms, article, noun),
            (Kind::Filter, Form::Is, _) => self.predicate(&terms),
            (Kind::Filter, Form::Plain, _) if slot.parameter.repeats() => {
                self.noun(&terms, Article::A, "character");
            }
            (Kind::Selection, _, [selection]) => {
                let is_counted = std::mem::take(&mut filling.has_count) && is_new(selection);
                let is_plural = form == Form::Plural;
                let is_many = is_plural || (is_counted && is_many);
                let is_counted = is_counted || is_plural;
                self.term_as(selection, Stance { is_counted, is_many, ..Stance::default() });
                self.is_third =
                    !is_many && !self.is_many(selection) && !self.draft.ends_with("you");
                if matches!(after, [Piece::Text(" "), Piece::Verb(_), ..])
                    && selection.name() == "it"
                    && self.draft.unsay("them")
                {
                    self.put("they");
                }
                if form == Form::Own {
                    self.draft.make_owner();
                } else {
                    self.put(unexpected_place(slot.parameter.name, selection));
                }
            }
            (Kind::Action, ..) => self.actions(&terms, is_clause && filling.is_label),
            (Kind::Ability, _, [ability]) => {
                self.term_as(ability, Stance { is_clause, ..Stance::default() });
            }
            (Kind::Boon | Kind::Trait, ..) | (_, Form::Keyword, _) => self.boons(&terms),
            (Kind::Option, ..) => self.options(&terms),
            (Kind::Event, _, [event]) => {
                let tense = if let Form::Tense(tense) = form { tense } else { Tense::Present };
                self.is_third = true;
                self.term_as(event, Stance { tense, ..Stance::default() });
                self.is_them &= tense != Tense::Present;
            }
            (Kind::Time, Form::Game, _)
                if terms.iter().all(|time| time.core() == Some(Core::Time(Time::this_game))) =>
            {
                self.put("this game");
            }
            (Kind::Name | Kind::BuiltIn, _, [name]) => {
                self.term_as(name, Stance { is_many, ..Stance::default() });
                self.is_third = !is_many;
            }
            _ => self.list(&terms, "and", Self::term),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// The read-back.
    Official,
    /// Any of the game's ways to say the same.
    Varied,
    /// As people type.
    Casual,
}

pub enum Rest<'a> {
    Each(&'a Term),
    Equal(&'a Term),
    Letter(&'static str, &'a Term),
    Times(&'a Term),
}
