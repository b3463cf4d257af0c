//! Finding what fits a list of filters.

use rules::{Class, Core, Filter, Keyword, Side, Term};

use super::scope::Scope;
use super::traits::Place;
use crate::{CardKind, Game, Id, Kind, Outcome, catalogue};

pub(super) fn side_among(filters: &[Term]) -> Option<Side> {
    filters.iter().find_map(|filter| match filter.core() {
        Some(Core::Side(side)) => Some(side),
        _ => None,
    })
}

pub(super) fn is_on(side: Side, owner: Id, player: Id) -> bool {
    match side {
        Side::friendly => owner == player,
        Side::enemy => owner != player,
        Side::both_sides => true,
    }
}

/// Whether a filter, or one of its alternatives, is this one.
pub(super) fn names(filters: &[Term], wanted: Filter) -> bool {
    filters.iter().any(|filter| match filter.core() {
        Some(Core::Filter(Filter::Either)) => names(filter.all("filters"), wanted),
        core => core == Some(Core::Filter(wanted)),
    })
}

/// Whether the filters say where to look.
pub(super) fn names_a_place(filters: &[Term]) -> bool {
    use Filter::{Recalled, in_deck, in_hand, on_board};
    [in_hand, in_deck, on_board, Recalled].into_iter().any(|zone| names(filters, zone))
        || filters.iter().any(|filter| matches!(filter.core(), Some(Core::Selection(_))))
}

impl Game {
    /// From the left, from the top of a deck, or from the oldest.
    pub(super) fn matching(&self, filters: &[Term], scope: &mut Scope) -> Outcome<Vec<Id>> {
        let is_source = |filter: &&Term| {
            matches!(filter.core(), Some(Core::Selection(_) | Core::Filter(Filter::Recalled)))
        };
        let source = filters.iter().find(is_source);
        let is_recalled = source.is_some_and(|term| term.get("event").is_some());
        let candidates = match source {
            Some(term) if is_recalled => {
                let past = self.recall(term, side_among(filters), scope)?;
                past.iter().map(|happening| self.face(happening.subject)).collect()
            }
            Some(selection) => self.select_by(selection, scope)?,
            None => self.candidates(filters, scope),
        };
        self.spend(candidates.len() as i64)?;
        let is_settled = |filter: &Term| match filter.core() {
            _ if source.is_some_and(|source| std::ptr::eq(source, filter)) => true,
            Some(Core::Side(_)) => is_recalled,
            Some(Core::Filter(Filter::in_hand | Filter::in_deck | Filter::on_board)) => {
                source.is_none()
            }
            _ => false,
        };
        let mut found = Vec::with_capacity(candidates.len());
        'candidates: for id in candidates {
            for filter in filters.iter().filter(|filter| !is_settled(filter)) {
                if !self.fits_filter(filter, id, scope)? {
                    continue 'candidates;
                }
            }
            found.push(id);
        }
        Ok(found)
    }

    fn candidates(&self, filters: &[Term], scope: &Scope) -> Vec<Id> {
        let has = |filter| names(filters, filter);
        let is_placed = has(Filter::in_hand) || has(Filter::in_deck) || has(Filter::yet_to_play);
        let is_school = |filter: &Term| matches!(filter.core(), Some(Core::School(_)));
        let is_spell = has(Filter::spell) || filters.iter().any(is_school);
        let is_power = has(Filter::hero_power);
        let in_hand = has(Filter::in_hand)
            || (!is_power && has(Filter::yet_to_play))
            || (is_spell && !is_placed);
        let in_play = has(Filter::on_board) || !(is_placed || is_spell);
        let sees_the_dead = self.is_old_spell(scope);
        let mut found = Vec::with_capacity(16);
        for player in [scope.player, scope.player.opponent()] {
            let side = self.side(player);
            let is_meant = side_among(filters).is_some() || player == scope.actor;
            if in_hand && is_meant {
                found.extend(side.hand.live());
            }
            if has(Filter::in_deck) && is_meant {
                found.extend(self.undrawn(player));
            }
            found.extend(self[side.hero.get()].partner.get().filter(|_| is_power && is_meant));
            if in_play && (is_meant || !is_placed) {
                let wants_sleepers =
                    filters.iter().any(|f| f.core() == Some(Core::Keyword(Keyword::Dormant)));
                let stands = |&id: &Id| match self[id].marks.is_location.get() {
                    true => has(Filter::location),
                    false => wants_sleepers || !self.is_untouchable(id),
                };
                // The placeholder of a minion that is being played has never arrived.
                let is_alive =
                    |&id: &Id| (sees_the_dead || !self[id].dead.on()) && self[id].born.get() >= 0;
                found.extend(side.minions.live().filter(stands).filter(is_alive));
                let is_seen = |&id: &Id| self.is_today() || sees_the_dead || !self[id].dead.on();
                found.extend(Some(side.hero.get()).filter(|_| !is_placed).filter(is_seen));
                found.extend(side.weapon.get().filter(|_| has(Filter::weapon)));
                found.extend(side.secrets.live().filter(|_| has(Filter::secret)));
                found.extend(side.quests.live().filter(|_| has(Filter::with_quest)));
            }
        }
        found
    }

    pub(super) fn fits_all(&self, filters: &[Term], id: Id, scope: &mut Scope) -> Outcome<bool> {
        for filter in filters {
            if !self.fits_filter(filter, id, scope)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn fits_filter(&self, term: &Term, id: Id, scope: &mut Scope) -> Outcome<bool> {
        Ok(match term.core() {
            Some(Core::Filter(filter)) => self.passes_filter(filter, term, id, scope)?,
            Some(Core::Side(side)) => {
                self.owner(id).is_some_and(|owner| is_on(side, owner, scope.player))
            }
            Some(Core::Keyword(keyword)) => self.has(id, keyword),
            Some(Core::Tribe(tribe)) => {
                let is_printed = self.with_program(id, |it| it.design.tribes.contains(&tribe));
                self[id].kind != Kind::Hero
                    && is_printed.unwrap_or_else(|| self.tribes_of(id).contains(&tribe))
            }
            Some(Core::School(school)) => self.school_of(id) == Some(school),
            Some(Core::Class(Class::Neutral)) => self.classes_of(id).is_empty(),
            Some(Core::Class(class)) => self.classes_of(id).contains(&class),
            Some(Core::Rarity(rarity)) => {
                self[self.face(id)].rarity.get() == catalogue::rarity_number(rarity)
            }
            _ => self.select_by(term, scope)?.contains(&id),
        })
    }

    fn passes_filter(
        &self,
        filter: Filter,
        term: &Term,
        id: Id,
        scope: &mut Scope,
    ) -> Outcome<bool> {
        let (own, player) = (&self[id], scope.player);
        let spec = |has: fn(&crate::CardSpec) -> bool| {
            self.read_spec(self.face(id).into(), |spec| has(spec)).unwrap_or(false)
        };
        let shares_class = |player: Id| {
            let theirs = self.classes_of(self.side(player).hero.get());
            self.classes_of(id).iter().any(|class| theirs.contains(class))
        };
        let is_at = |place| self.locate(id).is_some_and(|(_, at)| at == place);
        let mut against = |of: fn(&Self, Id) -> Outcome<i64>| -> Outcome<std::cmp::Ordering> {
            Ok(of(self, id)?.cmp(&self.number(term, "amount", scope)?))
        };
        Ok(match filter {
            Filter::other => {
                id != scope.this && !(self.is_a_spell(scope.this) && scope.target == Some(id))
            }
            Filter::minion => self.is_a(id, CardKind::Minion),
            Filter::spell => self.is_a_spell(id),
            Filter::weapon => self.is_a(id, CardKind::Weapon),
            Filter::secret => self.is_a(id, CardKind::Secret),
            Filter::location => self.is_a(id, CardKind::Location),
            Filter::hero => self.is_a(id, CardKind::Hero),
            Filter::hero_power => self.is_a_power(id),
            Filter::damaged => Kind::CHARACTER.contains(&own.kind) && self.missing_health(id) > 0,
            Filter::dead => own.dead.on(),
            Filter::with_battlecry => {
                spec(|spec| !spec.battlecries.is_empty())
                    || self.says(id, "Battlecry")
                    || self.says(id, "BattlecryAndDeathrattle")
            }
            Filter::with_deathrattle => self.has_deathrattle(id),
            Filter::with_combo => spec(|spec| spec.combo.is_some()) || self.says(id, "Combo"),
            Filter::with_overload => self[self.face(id)].overload.on(),
            Filter::with_spell_damage => {
                let gives = |buff: &std::rc::Rc<crate::tag::Buff>| {
                    matches!(*buff.status.borrow(), crate::tag::Status::SpellDamage(_))
                };
                self.says(id, "SpellDamage") || own.buffs.any(gives)
            }
            Filter::with_choose_one => {
                spec(|spec| !spec.choices.is_empty()) || self.says(id, "ChooseOne")
            }
            Filter::with_discover => self.says(id, "Discover"),
            Filter::with_outcast => self.says(id, "Outcast"),
            Filter::with_corrupt => self.says(id, "Corrupt"),
            Filter::with_inspire => self.says(id, "Inspire"),
            Filter::with_quest => self.says(id, "Quest"),
            Filter::with_tribe => !self.tribes_of(id).is_empty(),
            Filter::with_school => self.school_of(id).is_some(),
            Filter::my_class => shares_class(player),
            Filter::enemy_class => shares_class(player.opponent()),
            Filter::other_class => !self.classes_of(id).is_empty() && !shares_class(player),
            Filter::odd_cost => self.cost_of(id)? % 2 == 1,
            Filter::even_cost => self.cost_of(id)? % 2 == 0,
            Filter::created => own.marks.created.get(),
            Filter::Costs => against(Self::cost_of)?.is_eq(),
            Filter::CostAtLeast => against(Self::cost_of)?.is_ge(),
            Filter::CostAtMost => against(Self::cost_of)?.is_le(),
            Filter::AttackIs => against(Self::attack_of)?.is_eq(),
            Filter::AttackAtLeast => against(Self::attack_of)?.is_ge(),
            Filter::AttackAtMost => against(Self::attack_of)?.is_le(),
            Filter::HealthIs => against(Self::health_of)?.is_eq(),
            Filter::HealthAtLeast => against(Self::health_of)?.is_ge(),
            Filter::HealthAtMost => against(Self::health_of)?.is_le(),
            Filter::Named => {
                // A "Libram of Hope" is a Libram.
                let wanted = term.get("name").and_then(Term::text).unwrap_or_default();
                format!(" {} ", self.name_of(id))
                    .to_lowercase()
                    .contains(&format!(" {wanted} ").to_lowercase())
            }
            Filter::SameName => self
                .selected(term, "of", scope)?
                .iter()
                .any(|&of| self.name_of(of) == self.name_of(id)),
            Filter::SameKind => self.selected(term, "of", scope)?.iter().any(|&of| {
                self.tribes_of(of).iter().any(|tribe| self.tribes_of(id).contains(tribe))
                    || self.school_of(of).is_some_and(|school| self.school_of(id) == Some(school))
            }),
            Filter::Non => !self.fits_all(term.all("filter"), id, scope)?,
            Filter::Either => {
                let mut fits = false;
                for alternative in term.all("filters") {
                    fits = fits || self.fits_filter(alternative, id, scope)?;
                }
                fits
            }
            Filter::in_hand => is_at(Place::Hand),
            Filter::in_deck => is_at(Place::Deck),
            Filter::on_board => is_at(Place::Play),
            Filter::yet_to_play => true,
            Filter::Recalled => {
                let past = self.recall(term, Some(Side::both_sides), scope)?;
                past.iter().any(|happening| self.face(happening.subject) == self.face(id))
            }
            // Outside an event, the target of the card that was played.
            Filter::On => match self[self.face(id)].target.get() {
                Some(crate::Value::Entity(aimed)) => {
                    self.fits_all(term.all("filters"), aimed, scope)?
                }
                _ => false,
            },
        })
    }
}
