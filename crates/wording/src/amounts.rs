//! Amounts. One that is no number leaves a stand-in, and is explained later in its phrase: "gain 2
//! Armor for each ...", "deal damage equal to ...", "an X/Y Golem (X is ...)".

use rules::{Kind, Term};

use crate::english;
use crate::pattern::Slot;
use crate::speaker::{Filling, Rest, Speaker, Stance};
use crate::template::{Form, Piece};
use crate::terms::is_new;

fn is_literal(amount: &Term) -> bool {
    amount.number().is_some()
        || (amount.name() == "Between" && amount.arguments().iter().all(|a| a.number().is_some()))
}

impl<'a> Speaker<'a> {
    pub fn amount(
        &mut self,
        slot: Slot<'a>,
        form: Form,
        after: &[Piece],
        filling: &mut Filling<'a>,
    ) {
        let is_count = slot.parameter.name == "count";
        let Some(amount) = slot.first() else {
            return self.put(if matches!(form, Form::A | Form::Word) { "a" } else { "" });
        };
        let of_kind = |kind| filling.slots.iter().filter(move |s| s.parameter.kind == kind);
        let counted = of_kind(Kind::Selection).find_map(|slot| slot.first());
        if is_count && counted.is_some_and(|cards| !is_new(cards)) && form != Form::Times {
            return filling.rest.push(Rest::Times(amount));
        }
        let amounts = of_kind(Kind::Amount).flat_map(|slot| slot.terms());
        let is_alone = amounts.filter(|amount| !is_literal(amount)).count() == 1;
        let is_inline =
            matches!(filling.kind, Kind::Amount | Kind::Condition | Kind::Filter | Kind::Time);
        let has_unit =
            (is_count || matches!(after, [Piece::Text(" "), ..])) && !self.draft.ends_with("/");
        // "two 1-Cost minions", as digits would run together.
        let is_digit =
            |term: &Term| matches!(term.name(), "Token" | "Costs" | "AttackIs" | "HealthIs");
        let mut others = filling.slots.iter().flat_map(|slot| slot.terms());
        let form = if form == Form::A && others.any(is_digit) { Form::Word } else { form };
        let mut number = amount.number();
        match (form, self.per(amount)) {
            (Form::Each, _) => return self.say_each(amount),
            (Form::Times, _) => return self.times(amount),
            _ if let Some(number) = number => self.number(number, form, has_unit),
            _ if is_literal(amount) => self.term(amount),
            _ if form == Form::Whole || is_inline => {
                let is_nested = filling.kind == Kind::Amount
                    && amount.bound().any(|(parameter, _)| parameter.kind == Kind::Amount);
                self.put(if is_nested { "(" } else { "" });
                self.term(amount);
                self.put(if is_nested { ")" } else { "" });
            }
            (_, Some((factor, each))) if is_alone => {
                number = Some(factor);
                self.number(factor, form, has_unit);
                filling.rest.push(Rest::Each(each));
            }
            _ if has_unit
                && is_alone
                && !self.draft.ends_with("-")
                && !self.draft.ends_with("/+") =>
            {
                self.draft.unsay("+");
                match amount.name() {
                    "that_much" if is_count => self.put("that many"),
                    "that_much" => self.term(amount),
                    _ => filling.rest.push(Rest::Equal(amount)),
                }
            }
            _ if matches!(filling.rest[..], [Rest::Letter(_, x)] if x.to_string() == amount.to_string()) => {
                self.put("X")
            }
            _ => {
                let letter = ["X", "Y", "Z"][filling.rest.len().min(2)];
                self.put(letter);
                filling.rest.push(Rest::Letter(letter, amount));
            }
        }
        filling.has_count |= is_count;
        if is_count || filling.kind != Kind::Selection {
            filling.stance.is_many = number != Some(1);
        }
    }

    /// The amount as so much for each of something.
    fn per(&self, amount: &'a Term) -> Option<(i64, &'a Term)> {
        let (factor, each) = match amount.arguments() {
            [factor, each] if amount.name() == "Times" => (factor.number()?, each),
            _ if matches!(amount.name(), "Count" | "Tally" | "Kinds") => (1, amount),
            _ => return None,
        };
        self.each(each).map(|_| (factor, each))
    }

    fn say_each(&mut self, amount: &'a Term) {
        let variant = amount.word().and_then(|word| self.variant(word, amount, true));
        match variant.or_else(|| self.each(amount)) {
            Some(wording) => self.fill(wording, Stance::default()),
            None => self.term(amount),
        }
    }

    fn number(&mut self, number: i64, form: Form, has_unit: bool) {
        let is_count = matches!(form, Form::A | Form::Word);
        let is_swapped = has_unit
            && self.draft.ends_with(" ")
            && self.strays()
            && self.dice.below(if is_count { 2 } else { 8 }) == 0;
        match english::number_word(number) {
            _ if is_count && number == 1 && !(is_swapped && self.dice.below(2) == 0) => {
                self.put("a")
            }
            Some(word) if (form == Form::Word) != is_swapped => self.put(word),
            _ => self.put(&number.to_string()),
        }
    }

    fn times(&mut self, amount: &'a Term) {
        match (amount.number(), self.per(amount)) {
            (Some(1), _) => self.put("once"),
            (Some(2), _) if !self.strays() => self.put("twice"),
            (Some(number), _) => {
                self.number(number, Form::Word, true);
                self.put(" times");
            }
            (_, Some((1, each))) => {
                self.put("once for each ");
                self.say_each(each);
            }
            _ => {
                self.put(if is_literal(amount) { "" } else { "as many times as " });
                self.term(amount);
                self.put(if is_literal(amount) { " times" } else { "" });
            }
        }
    }

    pub fn explain_equal(&mut self, filling: &mut Filling<'a>) {
        if matches!(filling.rest[..], [Rest::Equal(_)]) {
            self.explain(filling);
        }
    }

    pub fn explain(&mut self, filling: &mut Filling<'a>) {
        for rest in std::mem::take(&mut filling.rest) {
            match rest {
                Rest::Each(amount) => {
                    self.join(&[" for each "], &[" for every ", " per "]);
                    self.say_each(amount);
                }
                Rest::Equal(amount) => {
                    self.put(" equal to ");
                    self.term(amount);
                }
                Rest::Letter(letter, amount) => {
                    self.put(&format!(" ({letter} is "));
                    self.term(amount);
                    self.put(")");
                }
                Rest::Times(amount) => {
                    self.put(" ");
                    self.times(amount);
                }
            }
        }
    }
}
