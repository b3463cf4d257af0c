//! One spelling for a meaning, so that references agree and a search's programs differ in play.

use crate::{Amount, Core, Filter, Kind, Term, Time};

impl Term {
    /// With its filters in the order of English, and without what is said twice or by default.
    #[must_use]
    pub fn tidied(&self) -> Self {
        let Some(word) = self.word() else { return self.clone() };
        let mut bound: Vec<_> = self.bound().map(|(p, argument)| (p, argument.tidied())).collect();
        let is_list =
            |kind, repeats: bool| kind == Kind::Filter && repeats && word.name != "Either";
        let has = |kind| bound.iter().any(|(p, a)| is_list(p.kind, p.repeats()) && a.fits(kind));
        let (has_tribe, has_school) = (has(Kind::Tribe), has(Kind::School));
        let is_history = word.kind == Kind::Filter
            || matches!(self.core(), Some(Core::Amount(Amount::Tally | Amount::Total)));
        bound.retain(|(parameter, argument)| match argument.core() {
            Some(Core::Filter(Filter::minion)) => !has_tribe,
            Some(Core::Filter(Filter::spell)) => !has_school && word.name != "Casts",
            Some(Core::Time(Time::this_game)) => !is_history || parameter.is_required(),
            _ => {
                let is_default = parameter.name == "count" && !parameter.is_required();
                !(is_default && argument.number() == Some(1))
            }
        });
        for run in bound.chunk_by_mut(|a, b| a.0.name == b.0.name) {
            if is_list(run[0].0.kind, run[0].0.repeats()) {
                run.sort_by_key(|(_, filter)| rank(filter));
            }
        }
        let arguments = bound.into_iter().map(|(_, argument)| argument).collect();
        Self::call(word, arguments).unwrap_or_else(|_| self.clone())
    }
}

/// "another / friendly / damaged / Taunt / Beast / minion / with 5 or more Attack / in your deck".
fn rank(filter: &Term) -> usize {
    let Some(word) = filter.word() else { return 0 };
    match (word.kind, word.name) {
        (Kind::Selection, _) => 0,
        (_, "other") => 1,
        (Kind::Side, _) => 2,
        (Kind::Tribe | Kind::School, _) => 4,
        (_, "minion" | "spell" | "weapon" | "secret" | "location" | "hero" | "hero_power") => 5,
        (_, "in_hand" | "in_deck" | "Died" | "Played" | "Discarded" | "Recalled") => 7,
        (_, "On" | "By") => 8,
        (_, name) if name.contains("AtLeast") || name.contains("AtMost") => 6,
        _ => 3,
    }
}
