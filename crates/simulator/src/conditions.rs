//! Testing conditions.

use crate::{
    CardKind, Fault, Game, Id, Kind, Outcome, Stat, Value,
    tag::{AttackTest, Condition, Filter},
};

fn too_few_arguments() -> Fault {
    Fault::wrong_type("the condition needs an argument that this event does not give")
}

impl Game {
    pub(crate) fn passes(
        &self,
        filter: &Filter,
        source: Value,
        arguments: &[Value],
    ) -> Outcome<bool> {
        filter.as_ref().map_or(Ok(true), |condition| self.holds(condition, source, arguments))
    }

    pub(crate) fn holds(
        &self,
        condition: &Condition,
        source: Value,
        arguments: &[Value],
    ) -> Outcome<bool> {
        self.nested(|| self.evaluate(condition, source, arguments))
    }

    fn evaluate(&self, condition: &Condition, source: Value, arguments: &[Value]) -> Outcome<bool> {
        let subject = || arguments.first().copied().ok_or_else(too_few_arguments);
        let subject_as = |kinds, attribute| self.need(subject()?, kinds, attribute);
        let player = || self.controller(source);
        let number = |name| Ok(self.field(subject()?, name)?.get());
        Ok(match condition {
            Condition::Not(inner) => !self.holds(inner, source, arguments)?,
            Condition::All(parts) => {
                for part in parts {
                    if !self.holds(part, source, arguments)? {
                        return Ok(false);
                    }
                }
                true
            }
            Condition::OfSecond(inner) => {
                self.holds(inner, source, arguments.get(1..).unwrap_or_default())?
            }
            Condition::Every(selector, inner) => {
                if arguments.len() > 1 {
                    return Err(Fault::wrong_type(
                        "this event gives the selector too many arguments",
                    ));
                }
                let mut all = true;
                for target in self.select(selector, source, subject().unwrap_or_default())? {
                    all &= self.holds(inner, source, &[&[target], arguments].concat())?;
                }
                all
            }
            Condition::Matches(selector) => self.matches(selector, source, subject()?)?,
            Condition::Exceeds(amount, limit) => self.amount(amount, source, arguments)? > *limit,
            Condition::OneIn(odds) => player().and_then(|_| self.roll(0, odds - 1))? == 0,
            Condition::HasSecret => !self.side(player()?).secrets.is_empty(),
            Condition::MinionCount(count) => self.right_edge(player()?) == *count,
            Condition::EnemyMinionsOver(count) => self.right_edge(player()?.opponent()) > *count,
            Condition::InGraveyard(name) => {
                player()?;
                self.sides.iter().any(|side| side.graveyard.position(name).is_some())
            }
            Condition::IsSource => subject()? == source,
            Condition::IsNotSource => subject()? != source,
            Condition::IsNotSourceCard => {
                subject()? != self[self.need(source, Kind::BODY, "card")?].card.get().into()
            }
            Condition::IsNotCurrentTarget => subject()? != self.current_target(source)?,
            Condition::IsMinion => self.is_minion(subject()?)?,
            Condition::IsSpell => self.is_spell(subject()?)?,
            Condition::IsWeapon => self.is_weapon(subject()?)?,
            Condition::IsHero => self.is_kind(subject()?, Kind::Hero, "is_hero")?,
            Condition::IsSecret => {
                self.card_kind(subject_as(Kind::OBJECT, "is_secret")?) == Some(CardKind::Secret)
            }
            Condition::IsDamaged => {
                self.missing_health(subject_as(Kind::CHARACTER, "health")?) != 0
            }
            Condition::OwnersTurn => self.controller(subject()?)? == self.current_player(),
            Condition::HasOverload if arguments.len() != 2 => return Err(too_few_arguments()),
            Condition::HasOverload => number("overload")? > 0,
            Condition::HasBattlecry => {
                self.is_minion(subject()?)?
                    && !self.spec(subject_as(Kind::CARD, "battlecry")?)?.battlecries.is_empty()
            }
            Condition::HasDeathrattle => {
                !self[subject_as(Kind::MINION, "deathrattle")?].deathrattles.is_empty()
            }
            Condition::HasField(name) => self.has_field(subject()?, name)?,
            Condition::Named(name) => self.spec(self.as_card(subject()?, "name")?)?.name == *name,
            Condition::Costs(cost) => number("mana")? == self.amount(cost, source, &[])?,
            Condition::Class(class) => {
                number("character_class")? == self.amount(class, source, &arguments[1..])?
            }
            Condition::Rarity(rarity) => {
                self[self.as_card(subject()?, "rarity")?].rarity.get() == *rarity
            }
            Condition::Tribe { tribe, include_source } => {
                let subject = subject()?;
                self.is_minion(subject)?
                    && (*include_source
                        || subject != source
                        || self.is_kind(subject, Kind::Card, "is_card")?)
                    && self[self.as_card(subject, "minion_type")?].tribe.get() == *tribe
            }
            Condition::Attack { test, limit, include_source } => {
                (*include_source || subject()? != source)
                    && self.test_attack(
                        *test,
                        subject_as(Kind::BODY, "calculate_attack")?,
                        *limit,
                    )?
            }
            // Hearthbreaker checks the side only for the left neighbour.
            Condition::NextToSource => {
                let allied = self.player_of(subject()?)? == self.player_of(source)?;
                let offset = number("index")? - self.field(source, "index")?.get();
                offset == 1 || (allied && offset == -1)
            }
            Condition::NextToCurrentTarget => {
                let (subject, target) = (subject()?, self.current_target(source)?);
                target.is_truthy()
                    && self.player_of(target)? == self.player_of(subject)?
                    && (self.field(target, "index")?.get() - number("index")?).abs() == 1
            }
            Condition::BadArgument(bad_argument) => return bad_argument.raise(),
        })
    }

    pub(crate) fn current_target(&self, holder: Value) -> Outcome<Value> {
        let holder =
            self.need(holder, &[Kind::Minion, Kind::Hero, Kind::Card], "current_target")?;
        Ok(self[holder].current_target.get())
    }

    /// A card itself, or the card that something came from.
    fn as_card(&self, value: Value, attribute: &str) -> Outcome<Id> {
        let id = self.need(value, Kind::OBJECT, "is_card")?;
        if self[id].kind == Kind::Card { Ok(id) } else { self.card_of(id, attribute) }
    }

    fn has_field(&self, holder: Value, name: &str) -> Outcome<bool> {
        match name {
            // In Hearthbreaker these are methods, and a method always counts as true.
            "charge" => self.need(holder, Kind::MINION, name).map(|_| true),
            "windfury" => self.need(holder, Kind::CHARACTER, name).map(|_| true),
            "deathrattle" => {
                Ok(!self[self.need(holder, Kind::MINION, name)?].deathrattles.is_empty())
            }
            _ => Ok(self.field(holder, name)?.on()),
        }
    }

    fn test_attack(&self, test: AttackTest, id: Id, limit: i64) -> Outcome<bool> {
        Ok(match test {
            AttackTest::AtMost => self.attack_value(id)? <= limit,
            AttackTest::Over => self.attack_value(id)? > limit,
            AttackTest::PrintedEquals => {
                let card = self.card_of(id, "calculate_stat")?;
                self.stat(card, Stat::Attack, self[id].base_attack.get())? == limit
            }
        })
    }
}
