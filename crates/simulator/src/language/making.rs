//! New cards: declared ones, tokens, copies, and random ones from the pool.

use std::rc::Rc;

use rules::{Ability, CardType, Core, Design, Event, Filter, LanguageError, Race, Selection, Term};

use super::change::Span;
use super::declared::Declared;
use super::filters::{names, names_a_place};
use super::scope::Scope;
use super::summary::AbilitySummary;
use super::traits::Place;
use super::{Change, Grant};
use crate::{Body, CardKind, CardSpec, Fault, Game, Id, Kind, Outcome, catalogue};

/// How many cards Discover and Dredge offer.
pub(super) const OFFERED: usize = 3;

impl CardSpec {
    /// A card of the language. It needs no host, unless it has Python functions as actions.
    pub fn declared(design: &Design) -> Result<Self, LanguageError> {
        let lowered = design.abilities.iter().map(|term| term.lowered().map(Rc::new));
        let clauses: Vec<Rc<Term>> = lowered.collect::<Result<_, _>>()?;
        let with = |ability| {
            clauses.iter().filter(move |term| term.core() == Some(Core::Ability(ability)))
        };
        let kind = match design.card_type {
            CardType::Minion => CardKind::Minion,
            CardType::Spell if with(Ability::Secret).next().is_some() => CardKind::Secret,
            CardType::Spell | CardType::Enchantment => CardKind::Spell,
            CardType::Weapon => CardKind::Weapon,
            CardType::Hero => CardKind::Hero,
            CardType::Location => CardKind::Location,
            CardType::HeroPower => CardKind::Power,
        };
        let mut nature = super::Nature::default();
        clauses.iter().for_each(|clause| nature.note(clause));
        let print = |(term, place): (&Rc<Term>, i64)| {
            let change = match term.core() {
                Some(Core::Keyword(keyword)) => Change::Keyword(keyword),
                _ => Change::Clause(term.clone()),
            };
            Grant { change, span: Span::default(), memory: [].into(), serial: -place }
        };
        let printed: Vec<Grant> = clauses.iter().zip(0..).map(print).collect();
        let summary = printed.iter().map(|grant| AbilitySummary::of(&grant.change, Some(kind)));
        let summary = summary.fold(AbilitySummary::default(), AbilitySummary::and);
        let overloads = with(Ability::Overload).filter_map(|term| term.get("amount")?.number());
        Ok(Self {
            kind,
            name: design.name.as_str().into(),
            ref_name: design.name.as_str().into(),
            type_name: design.card_type.base().into(),
            cost: design.cost,
            class: design.classes.first().map_or(0, |&class| catalogue::class_number(class)),
            rarity: catalogue::rarity_number(design.rarity.unwrap_or(rules::Rarity::Common)),
            tribe: design
                .tribes
                .iter()
                .find_map(|&tribe| catalogue::tribe_number(tribe))
                .unwrap_or(0),
            collectible: true,
            overload: overloads.fold(0, i64::saturating_add),
            design: Some(Rc::new(Declared {
                design: design.clone(),
                clauses,
                printed,
                summary,
                nature,
            })),
            ..Self::default()
        })
    }
}

impl Game {
    /// Gives a card just what is printed on it.
    pub(crate) fn print_clauses(&self, card: Id) {
        let marks = &self[card].marks;
        let Some(declared) = self.declared(card) else { return marks.grants.replace(Vec::new()) };
        self.ledger.in_use.set(true);
        marks.grants.refill(&declared.printed);
        match self.sample.get() == Some(card) {
            true => marks.summary.set(declared.summary),
            false => self.enrol(card, declared.summary),
        }
    }

    pub(crate) fn declared_body(&self, card: Id) -> Option<Body> {
        let Design { attack, health, .. } = self.declared(card)?.design;
        Some(Body { attack, health, ..Body::default() })
    }

    pub(super) fn made_for(&self, card: Id, player: Id) -> Id {
        self[card].marks.created.set(true);
        self[card].player.set(Some(player));
        card
    }

    /// A new card like that of a card or a body, with nothing that it was given.
    pub(super) fn fresh(&self, id: Id, player: Id) -> Outcome<Id> {
        Ok(self.made_for(self.card_like(self.face(id))?, player))
    }

    pub(super) fn token(
        &self,
        selection: Selection,
        term: &Term,
        scope: &mut Scope,
    ) -> Outcome<Id> {
        let name = term.get("name").and_then(Term::text);
        let (attack, health) =
            (self.number(term, "attack", scope)?, self.number(term, "health", scope)?);
        let by_stats = if self.is_today() { ((attack + health) / 2).clamp(1, 10) } else { 1 };
        let (card_type, unnamed, cost) = match selection {
            Selection::Token => (CardType::Minion, "Token", by_stats),
            Selection::WeaponToken => (CardType::Weapon, "Weapon", by_stats),
            Selection::SpellToken => {
                (CardType::Spell, "Spell", self.number_or(term, "cost", 1, scope)?)
            }
            _ => (CardType::HeroPower, "Hero Power", self.number_or(term, "cost", 2, scope)?),
        };
        let mut design =
            Design { cost, attack, health, ..Design::new(name.unwrap_or(unnamed), card_type) };
        // A built-in token keeps its Cost, class and tribe. A nameless one may be a form of its maker.
        let known_as = name.map_or_else(|| self.name_of(scope.this), Rc::from);
        let built_in = catalogue::token(&known_as, (attack, health)).map(catalogue::Entry::spec);
        if let Some(known) = &built_in {
            design.cost = known.cost;
            design.classes.extend(catalogue::class(known.class));
            design.tribes.extend(catalogue::tribe(known.tribe));
        }
        let in_name = design.name.split(' ').filter_map(|word| {
            Race::ALL.iter().copied().find(|tribe| tribe.label().eq_ignore_ascii_case(word))
        });
        design.tribes.extend(in_name.filter(|_| card_type == CardType::Minion && self.is_today()));
        for described in term.all("traits") {
            match described.core() {
                Some(Core::Tribe(tribe)) => design.tribes.push(tribe),
                Some(Core::School(school)) => design.school = Some(school),
                _ => design.abilities.push(described.clone()),
            }
        }
        design.tribes.sort();
        design.tribes.dedup();
        let mut spec =
            CardSpec::declared(&design).map_err(|error| Fault::wrong_type(error.to_string()))?;
        spec.ref_name = match built_in {
            Some(known) => known.ref_name,
            // States tell the card under test by its name.
            None if spec.name == self.name_of(scope.this) => {
                format!("{} (token)", spec.name).into()
            }
            None => spec.ref_name,
        };
        let card = self.made_for(self.new_card(spec)?, scope.player);
        // Its abilities may speak of what its maker touched.
        self[card].marks.remembered.replace(scope.it.clone());
        Ok(card)
    }

    pub(super) fn copies(&self, term: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let originals = self.selected(term, "of", scope)?;
        let changes = self.changes(term.all("boons"), scope)?;
        let copy = |original: Id| {
            let card = self.copy_of(original, scope.player)?;
            changes.iter().try_for_each(|change| self.change(card, change.clone())).map(|()| card)
        };
        originals
            .into_iter()
            .filter(|&id| self[self.face(id)].kind == Kind::Card)
            .map(copy)
            .collect()
    }

    fn copy_of(&self, original: Id, player: Id) -> Outcome<Id> {
        let (own, card) = (&self[original], self.fresh(original, player)?);
        match own.kind {
            Kind::Card if !own.marks.spent.get() => self.copy_grants(original, card),
            Kind::Minion if self.is_in_play(original) && !own.dead.on() => {
                self[card].marks.likeness.set(Some(original));
            }
            _ => {}
        }
        Ok(card)
    }

    /// What random effects draw on.
    pub(crate) fn collection(&self) -> Outcome<Rc<[Rc<CardSpec>]>> {
        if self.is_today() { Ok(catalogue::pool()) } else { self.scripts.collection() }
    }

    /// So many different cards that fit. `is_for_class` prefers the player's own and Neutral ones.
    pub(super) fn drawn_from_pool(
        &self,
        filters: &[Term],
        count: usize,
        is_for_class: bool,
        scope: &mut Scope,
    ) -> Outcome<Vec<Id>> {
        let sample = self.sample.get().map_or_else(|| self.store.add(Kind::Card), Ok)?;
        self.sample.set(Some(sample));
        self[sample].player.set(Some(scope.player));
        let own = self.classes_of(self.side(scope.player).hero.get());
        let (mut fitting, mut at_home) = (Vec::new(), Vec::new());
        let pool = self.collection()?;
        self.spend(pool.len() as i64)?;
        for spec in pool.iter().filter(|spec| may_fit(filters, spec)) {
            self.imprint(sample, spec.clone());
            if self.fits_all(filters, sample, scope)? {
                let is_at_home = || {
                    let classes = self.classes_of(sample);
                    classes.is_empty() || classes.iter().any(|class| own.contains(class))
                };
                at_home.extend((is_for_class && is_at_home()).then_some(spec));
                fitting.push(spec);
            }
        }
        let mut open = if at_home.is_empty() { fitting } else { at_home };
        let mut cards = Vec::new();
        while cards.len() < count && !open.is_empty() {
            let candidates: Vec<_> = open.iter().map(|spec| spec.candidate()).collect();
            let spec = open.remove(self.pick_candidate(&candidates)?);
            let card = match spec.design {
                Some(_) => self.new_card(spec.clone())?,
                None => self.deal(&spec.ref_name)?,
            };
            cards.push(self.made_for(card, scope.player));
        }
        Ok(cards)
    }

    pub(super) fn discover(&self, filters: &[Term], scope: &mut Scope) -> Outcome<Vec<Id>> {
        let player = scope.player;
        let is_placed = names_a_place(filters) || super::filters::side_among(filters).is_some();
        let offered = match is_placed {
            true => self.some_of(self.distinct(self.matching(filters, scope)?), OFFERED)?,
            false => self.drawn_from_pool(filters, OFFERED, true, scope)?,
        };
        let Some(picked) = self.choose_card(&offered, scope.asks)? else { return Ok(Vec::new()) };
        let card = match self.locate(picked) {
            Some((owner, Place::Deck))
                if owner == player && names(filters, rules::Filter::in_deck) =>
            {
                self.take_out(picked)?;
                self.receive_drawn(player, picked)?;
                picked
            }
            _ => {
                let card = if is_placed { self.copy_of(picked, player)? } else { picked };
                self.add_to_hand(card, player)?;
                card
            }
        };
        self.happen(self.happening(Event::Discovers, card))?;
        Ok(vec![card])
    }
}

/// Rules most of the pool out by what is printed, which is far quicker than the whole test.
fn may_fit(filters: &[Term], spec: &CardSpec) -> bool {
    let Some(design) = spec.design.as_ref().map(|declared| &declared.design) else { return true };
    filters.iter().all(|filter| match filter.core() {
        Some(Core::Tribe(tribe)) => design.tribes.contains(&tribe),
        Some(Core::Filter(Filter::minion)) => spec.kind == CardKind::Minion,
        Some(Core::Filter(Filter::spell)) => {
            matches!(spec.kind, CardKind::Spell | CardKind::Secret)
        }
        Some(Core::Filter(Filter::Costs)) => {
            filter.get("amount").and_then(Term::number).is_none_or(|cost| cost == spec.cost)
        }
        _ => true,
    })
}
