//! Filters as a noun phrase: "another damaged friendly Beast with 5 or more Attack".

use rules::{Core, Filter, Kind, Side, Term};

use crate::english;
use crate::phrasebook::Wording;
use crate::speaker::{Speaker, Stance};
use crate::template::Article;
use crate::terms::{follows_noun, is, is_short};

/// In the order of English.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Other,
    State,
    Side,
    Adjective,
    Noun,
    Zone,
    After,
    Among,
}

fn is_noun(filter: &Term) -> bool {
    use Filter::*;
    match filter.core() {
        Some(Core::Filter(Either)) => filter.arguments().iter().all(is_noun),
        Some(Core::Filter(word)) => {
            matches!(word, minion | spell | weapon | secret | location | hero | hero_power | Named)
        }
        _ => is(filter, Kind::Tribe),
    }
}

impl<'a> Speaker<'a> {
    fn place(&mut self, filter: &'a Term) -> (Place, &'a Term, Option<Wording<'a>>) {
        let Some(word) = filter.word() else { return (Place::After, filter, None) };
        let place = match (word.kind, word.name) {
            (Kind::Selection, _) => Place::Among,
            (Kind::Side, _) => Place::Side,
            (_, "other") => Place::Other,
            (_, "damaged" | "undamaged" | "Frozen") => Place::State,
            (_, "on_board") => Place::Zone,
            (Kind::Keyword, _) if is_short(filter) && !self.strays() => Place::Adjective,
            (Kind::Keyword, _) => Place::After,
            _ if is_noun(filter) => Place::Noun,
            (_, "Either") => {
                let parts = filter.arguments().iter().map(|part| self.place(part).0);
                if parts.max() < Some(Place::Zone) { Place::Adjective } else { Place::After }
            }
            _ => {
                let wording = self.choose(word, filter);

                let place = match follows_noun(wording.template.source) {
                    true if word.name.starts_with("in_") => Place::Zone,
                    true => Place::After,
                    false => Place::Adjective,
                };
                return (place, filter, Some(wording));
            }
        };
        (place, filter, None)
    }

    /// `noun` stands in where no filter is one.
    pub fn noun(&mut self, filters: &[&'a Term], article: Article, noun: &str) {
        if let [selection] = filters
            && is(selection, Kind::Selection)
        {
            self.term(selection);
            self.is_third = !self.is_many(selection) && !self.draft.ends_with("you");
            return;
        }
        let mut parts: Vec<_> = filters.iter().map(|filter| self.place(filter)).collect();
        parts.sort_by_key(|part| part.0);
        let has = |name: &str| filters.iter().any(|filter| filter.name() == name);
        let is_owned =
            parts.iter().any(|part| part.2.as_ref().is_some_and(|w| w.template.says_side));
        let nouns = parts.iter().filter(|part| part.0 == Place::Noun).count();
        let noun = match noun {
            _ if filters.iter().any(|filter| is(filter, Kind::School)) => "spell",
            "character" | "card" if has("Died") => "minion",
            "character" if is_owned || has("Recalled") => "card",
            "character" if has("Legendary") || has("with_deathrattle") => "minion",
            "character" if has("enemy") => "enemy",
            _ => noun,
        };
        let (is_many, mut side) = (article == Article::Plural, None);
        if let Some(index) = parts.iter().position(|part| part.0 == Place::Side)
            && (is_owned || (nouns == 0 && noun == "enemy"))
            && let Some(Core::Side(owner)) = parts.remove(index).1.core()
        {
            side = Some::<Side>(owner);
        }
        self.put(if article == Article::A { "a" } else { "" });
        let after = parts.split_off(parts.partition_point(|part| part.0 <= Place::Noun));
        let count = parts.len();
        for (index, (place, filter, wording)) in parts.into_iter().enumerate() {
            self.draft.space();
            match wording {
                Some(wording) => self.fill(wording, Stance::default()),
                None if place == Place::Noun => self.head(filter, is_many && index + 1 == count),
                None if filter.name() == "Stealth" => self.put("Stealthed"),
                None => self.term(filter),
            }
        }
        if nouns == 0 {
            self.draft.space();
            self.put(&if is_many { english::plural(noun) } else { noun.to_owned() });
        }
        let mut last = Place::Noun;
        for (place, filter, wording) in after {
            self.is_third = !is_many;
            self.put(match place {
                Place::Among => " among ",
                _ if place == last && place == Place::Zone => " and ",
                _ if is(filter, Kind::Keyword) => " with ",
                _ if filter.name() == "Either" => " either ",
                _ => " ",
            });
            match wording {
                Some(wording) => self.fill(wording, Stance { side, ..Stance::default() }),
                None if is(filter, Kind::Keyword) => self.boons(&[filter]),
                None => self.term(filter),
            }
            last = place;
        }
        self.is_third = !is_many;
    }

    fn head(&mut self, noun: &'a Term, is_many: bool) {
        match (noun.name(), noun.word()) {
            ("Either", _) => {
                let parts: Vec<_> = noun.arguments().iter().collect();
                let joint = if is_many { "and" } else { "or" };
                self.list(&parts, joint, |speaker, part| speaker.head(part, is_many));
            }
            (_, Some(word)) if is_many && !word.is_called() => {
                self.put(&english::plural(word.english))
            }
            _ => self.term_as(noun, Stance { is_many, ..Stance::default() }),
        }
    }

    /// What follows "is": "damaged", "a Beast".
    pub fn predicate(&mut self, filters: &[&'a Term]) {
        let is_state = |filter: &&'a Term| {
            matches!(
                filter.name(),
                "damaged" | "undamaged" | "Frozen" | "dead" | "alive" | "friendly"
            ) || filter.name().starts_with("in_")
        };
        if filters.iter().all(is_state) {
            self.list(filters, "and", Self::term);
        } else {
            let article = if self.is_third { Article::A } else { Article::Plural };
            let is_enemy = filters.iter().any(|filter| filter.name() == "enemy");
            self.noun(filters, article, if is_enemy { "character" } else { "card" });
        }
    }
}
