//! Whom or what a selection means now.

use rules::{Core, Keyword, Selection, Stat, Term};

use super::scope::Scope;
use super::traits::Place;
use crate::{Game, Id, Kind, Outcome};

impl Game {
    /// The selection that is a term's argument.
    pub(super) fn selected(&self, term: &Term, name: &str, scope: &mut Scope) -> Outcome<Vec<Id>> {
        term.get(name).map_or(Ok(Vec::new()), |selection| self.select_by(selection, scope))
    }

    pub(super) fn select_by(&self, term: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        self.spend(1)?;
        let Some(Core::Selection(selection)) = term.core() else { return Ok(Vec::new()) };
        let filters = term.all("filters");
        let count = |scope: &mut Scope| {
            Ok::<_, crate::Fault>(self.number_or(term, "count", 1, scope)?.max(0) as usize)
        };
        Ok(match selection {
            Selection::this => vec![scope.this],
            Selection::it => scope.it.clone(),
            Selection::target => scope.target.into_iter().collect(),
            Selection::subject => scope.cause.map(|cause| cause.subject).into_iter().collect(),
            Selection::other_party => {
                scope.cause.and_then(|cause| cause.other).into_iter().collect()
            }
            Selection::my_hero => vec![self.side(scope.player).hero.get()],
            Selection::enemy_hero => vec![self.side(scope.player.opponent()).hero.get()],
            Selection::All => self.matching(filters, scope)?,
            Selection::Chosen => self.aim(term, scope)?.into_iter().collect(),
            Selection::Random => {
                let count = count(scope)?;
                self.some_of(self.matching(filters, scope)?, count)?
            }
            Selection::Highest | Selection::Lowest => {
                let count = count(scope)?;
                let sign = if selection == Selection::Highest { 1 } else { -1 };
                self.extremes(self.matching(filters, scope)?, term, sign, count)?
            }
            Selection::Leftmost | Selection::Rightmost => {
                let (count, mut all) = (count(scope)?, self.matching(filters, scope)?);
                all.retain(|&id| self[id].kind != Kind::Hero);
                if selection == Selection::Rightmost {
                    all.reverse();
                }
                all.into_iter().take(count).collect()
            }
            Selection::Neighbors => self
                .selected(term, "of", scope)?
                .into_iter()
                .flat_map(|id| self.neighbors(id))
                .collect(),
            Selection::WithNeighbors => {
                let middles = self.selected(term, "of", scope)?.into_iter();
                middles.flat_map(|id| [id].into_iter().chain(self.neighbors(id))).collect()
            }
            Selection::Opposite => self
                .selected(term, "of", scope)?
                .into_iter()
                .flat_map(|id| self.opposite(id))
                .collect(),
            Selection::Both => {
                let mut all = Vec::new();
                for part in term.all("parts") {
                    let found = self.select_by(part, scope)?;
                    all.extend(
                        found.into_iter().filter(|id| !all.contains(id)).collect::<Vec<_>>(),
                    );
                }
                all
            }
            Selection::Distinct => self.distinct(self.selected(term, "of", scope)?),
            Selection::New => self.drawn_from_pool(filters, 1, false, scope)?,
            Selection::Copy => self.copies(term, scope)?,
            Selection::Fresh => {
                let cards = self
                    .selected(term, "of", scope)?
                    .into_iter()
                    .filter(|&id| self[self.face(id)].kind == Kind::Card);
                cards.map(|id| self.fresh(id, scope.player)).collect::<Outcome<_>>()?
            }
            Selection::Token
            | Selection::WeaponToken
            | Selection::SpellToken
            | Selection::PowerToken => {
                vec![self.token(selection, term, scope)?]
            }
            Selection::Card => {
                let name = term.get("name").and_then(Term::text).unwrap_or_default();
                vec![self.made_for(self.deal(name)?, scope.player)]
            }
        })
    }

    /// So many different ones, at random.
    pub(super) fn some_of(&self, mut all: Vec<Id>, count: usize) -> Outcome<Vec<Id>> {
        let mut picked = Vec::new();
        while picked.len() < count && !all.is_empty() {
            picked.push(all.remove(self.pick(all.iter().map(|&id| id.into()))?));
        }
        Ok(picked)
    }

    pub(super) fn distinct(&self, mut all: Vec<Id>) -> Vec<Id> {
        let mut names = std::collections::HashSet::new();
        all.retain(|&id| names.insert(self.name_of(id)));
        all
    }

    /// The dice settle a tie.
    fn extremes(&self, all: Vec<Id>, term: &Term, sign: i64, count: usize) -> Outcome<Vec<Id>> {
        let of = match term.get("stat").and_then(Term::core) {
            Some(Core::Stat(Stat::by_attack)) => Self::attack_of,
            Some(Core::Stat(Stat::by_health)) => Self::health_of,
            _ => Self::cost_of,
        };
        let ranked = all.into_iter().map(|id| Ok((-sign * of(self, id)?, id)));
        let mut ranked = ranked.collect::<Outcome<Vec<_>>>()?;
        ranked.sort_by_key(|(rank, _)| *rank);
        let mut picked = Vec::new();
        for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
            picked.extend(
                self.some_of(tied.iter().map(|(_, id)| *id).collect(), count - picked.len())?,
            );
        }
        Ok(picked)
    }

    /// Of a minion that has gone, those that now stand on either side of its place.
    pub(crate) fn neighbors(&self, id: Id) -> Vec<Id> {
        let Some(side) = self.owner(id).map(|player| self.side(player)) else { return Vec::new() };
        let row = if matches!(self.locate(id), Some((_, Place::Hand))) {
            &side.hand
        } else {
            &side.minions
        };
        let (left, right) = match row.position(&id) {
            Some(at) => (at.checked_sub(1), at + 1),
            None if self[id].kind == Kind::Minion => {
                let at = self.vacated_place(id) as usize;
                (at.checked_sub(1), at)
            }
            None => return Vec::new(),
        };
        let found = left.into_iter().chain([right]).filter_map(|at| row.get(at));
        found
            .filter(|&other| self[other].kind == Kind::Card || !self.is_untouchable(other))
            .collect()
    }

    /// Both rows are centred, so a minion faces one other, or half of each of two.
    fn opposite(&self, id: Id) -> Vec<Id> {
        let Some((player, _)) = self.locate(id) else { return Vec::new() };
        let (ours, theirs) = (&self.side(player).minions, &self.side(player.opponent()).minions);
        let centred = |at: usize, count: usize| 2 * at as i64 - count as i64;
        let Some(own) = ours.position(&id).map(|at| centred(at, ours.len())) else {
            return Vec::new();
        };
        let facing = theirs
            .live()
            .enumerate()
            .filter(|(at, _)| (centred(*at, theirs.len()) - own).abs() <= 1);
        facing.map(|(_, other)| other).filter(|&other| !self.is_untouchable(other)).collect()
    }

    /// What a `Chosen` may be aimed at.
    pub(super) fn aimable(&self, chosen: &Term, scope: &mut Scope) -> Outcome<Vec<Id>> {
        let is_magic = self.is_a_spell(scope.this) || self.is_a_power(scope.this);
        let mut all = self.matching(chosen.all("filters"), scope)?;
        all.retain(|&id| {
            let is_enemy = self.owner(id) != Some(scope.player);
            id != scope.this
                && (self.is_today() || !self[id].dead.on())
                && !(is_enemy && self.is_hidden(id))
                && !(is_magic && self.is_elusive_to(id, scope.player))
        });
        Ok(all)
    }

    pub(crate) fn is_elusive_to(&self, id: Id, player: Id) -> bool {
        self.has(id, Keyword::Elusive)
            || (self.was_given(id, Keyword::ElusiveToEnemy)
                && self[id].player.get() != Some(player))
    }

    pub(super) fn aim(&self, chosen: &Term, scope: &mut Scope) -> Outcome<Option<Id>> {
        if scope.target.is_none() {
            let offered = self.aimable(chosen, scope)?;
            let is_on_board = offered.iter().all(|&id| Kind::CHARACTER.contains(&self[id].kind));
            scope.target = match offered.len() {
                0 => None,
                _ if scope.asks && is_on_board && !self.looking.get() => {
                    Some(self.choose_target(&offered)?)
                }
                _ => Some(self.pick_id(&offered)?),
            };
            scope.is_aimless = scope.target.is_none();
        }
        Ok(scope.target)
    }

    /// Works something out for each target. With nothing else for `it` to mean, it is that target.
    pub(super) fn for_each_of<T>(
        &self,
        targets: &[Id],
        scope: &mut Scope,
        mut work: impl FnMut(&mut Scope) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        let is_free = (scope.it.is_empty() && !scope.has_acted) || scope.it == targets;
        let before = scope.it.clone();
        let each = |&id: &Id| {
            if is_free {
                scope.it = vec![id];
            }
            work(scope)
        };
        let results = targets.iter().map(each).collect();
        scope.it = before;
        results
    }
}
