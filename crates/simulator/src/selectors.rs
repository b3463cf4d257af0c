//! Finding targets, and computing amounts from them.

use crate::{
    Cause, Fault, Game, Id, Kind, Number, Outcome, Value,
    tag::{Amount, Filter, Function, Picker, Players, Selector, Zone},
};

impl Game {
    /// For both players, the opponent comes first.
    pub(crate) fn players(&self, players: &Players, own: Id) -> Outcome<Vec<Id>> {
        Ok(match players {
            Players::Friendly => vec![own],
            Players::Enemy => vec![own.opponent()],
            Players::Both => vec![own.opponent(), own],
            Players::Side(side) => vec![Id::PLAYERS[side % 2]],
            Players::Current => vec![self.current_player()],
            Players::Other => vec![self.other_player()],
            Players::BadArgument(bad_argument) => return bad_argument.raise(),
        })
    }

    fn belongs(&self, players: &Players, source: Value, subject: Value) -> Outcome<bool> {
        let wanted = match players {
            Players::Both => return Ok(true),
            Players::Friendly => self.player_of(source)?,
            _ => self.players(players, self.controller(source)?)?.pop(),
        };
        Ok(self.player_of(subject)? == wanted)
    }

    /// Everything that the selector covers, before its picker has had a say.
    pub(crate) fn select(
        &self,
        selector: &Selector,
        source: Value,
        about: Value,
    ) -> Outcome<Vec<Value>> {
        self.spend(1)?;
        let (zone, players) = match selector {
            Selector::Among { zone, players, .. } => (*zone, players),
            Selector::Source => return Ok(vec![source]),
            Selector::Target(filter) => {
                return Ok(self
                    .passes(filter, source, &[about])?
                    .then_some(about)
                    .into_iter()
                    .collect());
            }
            Selector::Born(arrivals) => return self.select_born(arrivals, about),
            Selector::BadArgument(bad_argument) => return bad_argument.raise(),
        };
        let own = match source {
            Value::Entity(id) if zone == Zone::Heroes && self[id].kind == Kind::Player => id,
            _ => self.controller(source)?,
        };
        if zone == Zone::LastDrawn && self.side(own).fatigue.get() > 0 {
            return Ok(Vec::new());
        }
        let players = self.players(players, own)?;
        let mut found = Vec::new();
        for &player in &players {
            let side = self.side(player);
            match zone {
                Zone::Minions | Zone::Characters => found.extend(side.minions.live()),
                Zone::Hand => found.extend(side.hand.live()),
                Zone::DeadMinions => found.extend(side.dead_this_turn.live()),
                Zone::Heroes => found.push(side.hero.get()),
                Zone::Weapons => found.extend(side.weapon.get()),
                Zone::LastDrawn => found.push(side.hand.last()?),
                Zone::Players => found.push(player),
            }
        }
        if zone == Zone::Characters {
            found.extend(players.iter().map(|&player| self.side(player).hero.get()));
        }
        let unfiltered =
            matches!(zone, Zone::Heroes | Zone::Weapons | Zone::LastDrawn | Zone::Players);
        let mut selected = Vec::with_capacity(found.len());
        for subject in found.into_iter().map(Value::from) {
            if unfiltered || self.matches(selector, source, subject)? {
                selected.push(subject);
            }
        }
        Ok(selected)
    }

    fn select_born(&self, arrivals: &[i64], about: Value) -> Outcome<Vec<Value>> {
        let mut found = Vec::new();
        for &born in arrivals {
            self.need_game(about)?;
            let minions = self.sides.iter().flat_map(|side| side.minions.live());
            found.extend(minions.filter(|&id| self[id].born.get() == born).map(Value::from));
        }
        Ok(found)
    }

    /// Whether the selector covers `subject`, wherever that is.
    pub(crate) fn matches(
        &self,
        selector: &Selector,
        source: Value,
        subject: Value,
    ) -> Outcome<bool> {
        match selector {
            Selector::Among { zone: Zone::LastDrawn, .. } => {
                Ok(self.select(selector, source, subject)?.contains(&subject))
            }
            Selector::Among { zone, players, filter, .. } => {
                self.is_among(*zone, players, filter, source, subject)
            }
            Selector::Source => Ok(source == subject),
            Selector::Target(_) => Ok(false),
            Selector::Born(arrivals) => {
                let own = &self[self.need(subject, Kind::OBJECT, "is_character")?];
                Ok(Kind::CHARACTER.contains(&own.kind) && arrivals.contains(&own.born.get()))
            }
            Selector::BadArgument(bad_argument) => bad_argument.raise(),
        }
    }

    /// The order of the tests decides which wrong subjects fail and which are merely passed over:
    /// without a filter, a minion selector asks a minion's card whether it is dead.
    fn is_among(
        &self,
        zone: Zone,
        players: &Players,
        filter: &Filter,
        source: Value,
        subject: Value,
    ) -> Outcome<bool> {
        let is_card = || self.is_kind(subject, Kind::Card, "is_card");
        let alive = || Ok(!self[self.need(subject, Kind::CHARACTER, "dead")?].dead.on());
        let belongs = || self.belongs(players, source, subject);
        let in_zone = match zone {
            Zone::Players => return Ok(Value::from(self.player_of(source)?) == subject),
            Zone::Minions if filter.is_none() => {
                return Ok(self.is_minion(subject)? && belongs()? && alive()?);
            }
            Zone::Minions => !is_card()? && self.is_minion(subject)? && alive()?,
            Zone::DeadMinions => (filter.is_none() || !is_card()?) && self.is_minion(subject)?,
            Zone::Characters => !is_card()? && alive()?,
            Zone::Heroes => self.is_kind(subject, Kind::Hero, "is_hero")?,
            Zone::Weapons => self.is_weapon(subject)?,
            Zone::Hand | Zone::LastDrawn => is_card()?,
        };
        Ok(in_zone && belongs()? && self.passes(filter, source, &[subject])?)
    }

    /// Visits the picked targets. Each random pick is made after the visit to the one before.
    pub(crate) fn for_each_target(
        &self,
        selector: &Selector,
        source: Value,
        about: Value,
        visit: &mut dyn FnMut(Value) -> Outcome,
    ) -> Outcome {
        let mut targets = self.select(selector, source, about)?;
        let picker = match selector {
            Selector::Among { picker, .. } => picker,
            _ => &Picker::All,
        };
        match picker {
            Picker::All => targets.into_iter().try_for_each(visit),
            Picker::User => self.aim_battlecry(source, &targets)?.map_or(Ok(()), visit),
            Picker::Random(count) => {
                for _ in 0..*count {
                    if targets.is_empty() {
                        break;
                    }
                    self.spend(1)?;
                    visit(targets[self.pick(targets.iter().copied())?])?;
                    targets.retain(|target| {
                        !matches!(*target, Value::Entity(id) if self[id].kind == Kind::Minion && self[id].dead.on())
                    });
                }
                Ok(())
            }
            Picker::BadArgument(bad_argument) => bad_argument.raise(),
        }
    }

    pub(crate) fn picked(
        &self,
        selector: &Selector,
        source: Value,
        about: Value,
    ) -> Outcome<Vec<Value>> {
        let mut picked = Vec::new();
        self.for_each_target(selector, source, about, &mut |target| {
            picked.push(target);
            Ok(())
        })?;
        Ok(picked)
    }

    /// A card asks once. Its later tags get the same target, whatever they select.
    fn aim_battlecry(&self, source: Value, targets: &[Value]) -> Outcome<Option<Value>> {
        let aim = &self[self.card_of(source, "current_target")?].current_target;
        if aim.get().is_truthy() {
            return Ok(Some(aim.get()));
        }
        let mut visible = Vec::new();
        for &target in targets {
            let id = self.need(target, Kind::CHARACTER, "stealth")?;
            if self[id].player.get() == self.player_of(source)? || !self[id].stealth.on() {
                visible.push(id);
            }
        }
        if visible.is_empty() {
            return Ok(None);
        }
        aim.set(self.choose_target(&visible)?.into());
        Ok(Some(aim.get()))
    }

    pub(crate) fn amount(
        &self,
        amount: &Amount,
        source: Value,
        arguments: &[Value],
    ) -> Outcome<i64> {
        match amount {
            Amount::Fixed(number) => Ok(*number),
            Amount::Computed(function, factor) => {
                let value = self.nested(|| self.compute(function, source, arguments))?;
                Ok(Number::bound(Number::bound(value) * factor))
            }
        }
    }

    fn compute(&self, function: &Function, source: Value, arguments: &[Value]) -> Outcome<i64> {
        match function {
            Function::Count(selector) => {
                Ok(self.select(selector, source, Value::None)?.len() as i64)
            }
            Function::Attribute(name, selector) => {
                let targets = self.select(selector, source, Value::None)?;
                targets.into_iter().map(|target| self.attribute(target, name)).sum()
            }
            Function::Shortfall(goal, amount) => {
                Ok((goal - self.amount(amount, source, arguments)?).max(0))
            }
            Function::Random(low, high) => {
                self.controller(source)?;
                self.roll(*low, *high)
            }
            Function::EventValue => match arguments.first() {
                Some(Value::Number(number)) => Ok(*number),
                Some(_) => Err(Fault::wrong_type("this event's value is not a number")),
                None => Err(Fault::new(Cause::NothingAt, "there is no event to take a value from")),
            },
            Function::BadArgument(bad_argument) => bad_argument.raise(),
        }
    }

    pub(crate) fn attribute(&self, holder: Value, name: &str) -> Outcome<i64> {
        match name {
            "damage" => Ok(self.missing_health(self.need(
                holder,
                Kind::CHARACTER,
                "calculate_max_health",
            )?)),
            "mana" => Ok(self[self.card_of(holder, "mana")?].mana.get()),
            "attack" => self.attack_value(self.need(holder, Kind::BODY, "calculate_attack")?),
            _ => Ok(self.field(holder, name)?.get()),
        }
    }
}
