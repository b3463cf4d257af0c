//! What an entity has been given: changes to its stats, keywords and abilities.
//!
//! A card only keeps the list, and its body gets each change when it is made. On a body, whatever
//! Hearthbreaker's buffs can say is such a buff, so that cards of both languages see it.

use rules::Keyword;

use super::change::{Change, Expiry, Grant, Span};
use crate::tag::{Buff, Status};
use crate::{Game, Id, Kind, Number, Outcome, Value};

impl Game {
    /// A change for good.
    pub(crate) fn change(&self, id: Id, change: Change) -> Outcome {
        self.bestow(id, change, Span::default(), &[])
    }

    pub(super) fn bestow(&self, id: Id, change: Change, span: Span, memory: &[Id]) -> Outcome {
        self.spend(1 + self[id].marks.grants.len() as i64 / 8)?;
        let own = &self[id];
        let is_body = Kind::BODY.contains(&own.kind);
        let change = match change {
            Change::Without(keyword) => {
                // One that is lost for a time is kept as a grant, to be given back.
                let is_lent = span.until != Expiry::Never && self.has(id, keyword);
                self.take_keyword(id, keyword)?;
                if !is_lent {
                    return Ok(());
                }
                change
            }
            Change::FlipStats => {
                let (attack, health) = (self.attack_of(id)?, self.health_of(id)?);
                self.bestow(id, Change::SetAttack(health), span, memory)?;
                return self.bestow(id, Change::SetHealth(attack), span, memory);
            }
            Change::DoubleHealth => Change::Health(self.health_of(id)?),
            other => other,
        };
        let mut is_kept = !is_body || span.until != Expiry::Never;
        match (&change, change.status(own.kind)) {
            (_, Some(status)) => self.add_buff(id, Buff::new(status))?,
            (Change::Health(health), _) if own.kind == Kind::Weapon => own.durability.add(*health),
            (Change::SetHealth(health), _) if is_body => {
                return self.reset_health(id, *health, span);
            }
            (Change::HealthLeft(health), _) if is_body => {
                own.health.set(self.max_health(id).min(*health))
            }
            _ => is_kept = true,
        }
        if is_kept {
            self.ledger.serials.add(1);
            let serial = self.ledger.serials.get();
            self.keep_grant(id, Grant { change, span, memory: memory.into(), serial });
        }
        self.perish_if_spent(id)
    }

    fn reset_health(&self, id: Id, health: i64, span: Span) -> Outcome {
        let own = &self[id];
        let health = Number::bound(health + own.marks.aura_health.get());
        match own.kind {
            Kind::Weapon => own.durability.set(health),
            Kind::Hero if self.is_today() => {
                own.base_health.add((health - self.max_health(id)).max(0));
                own.health.set(health);
            }
            _ if span.until == Expiry::Never => self.set_health(id, health)?,
            _ => {
                self.bestow(id, Change::Health(health - self.max_health(id)), span, &[])?;
                own.health.set(self.max_health(id));
            }
        }
        self.perish_if_spent(id)
    }

    /// Ends what is in play with no Health or Durability left.
    pub(crate) fn perish_if_spent(&self, id: Id) -> Outcome {
        let own = &self[id];
        match own.kind {
            _ if own.dead.on() || !self.is_in_play(id) => Ok(()),
            Kind::Weapon if own.durability.get() <= 0 => self.destroy_weapon(id),
            Kind::Minion | Kind::Hero if own.health.get() <= 0 => self.kill(id, Value::None),
            _ => Ok(()),
        }
    }

    pub(crate) fn take_keyword(&self, id: Id, keyword: Keyword) -> Outcome {
        let (own, change) = (&self[id], Change::Keyword(keyword));
        own.marks.grants.discard(|grant| grant.change == change);
        if let Some(status) = change.status(own.kind) {
            while self.take_buff(id, &status)? {}
        }
        match keyword {
            Keyword::Frozen => own.frozen.set(0),
            Keyword::DivineShield => own.divine_shield.set(0),
            _ => {}
        }
        Ok(())
    }

    fn take_buff(&self, id: Id, status: &Status) -> Outcome<bool> {
        let found = self[id].buffs.take_first(|buff| buff.is(status));
        found.map_or(Ok(false), |buff| self.stop_buff(&buff).map(|()| true))
    }

    /// Takes away the grants whose time is up.
    pub(super) fn expire(&self, id: Id, is_up: impl Fn(Expiry) -> bool) -> Outcome {
        let grants = &self[id].marks.grants;
        while let Some(grant) = grants.take_first(|grant| is_up(grant.span.until)) {
            if let Some(status) = grant.change.status(self[id].kind) {
                self.take_buff(id, &status)?;
            } else if let Change::Without(keyword) = grant.change {
                self.change(id, Change::Keyword(keyword))?;
            } else if grant.change == Change::Borrowed && self.is_in_play(id) {
                return self.hand_over(id, self.controller(id)?.opponent()).map(drop);
            }
        }
        Ok(())
    }

    /// A body that has just been attached takes on the grants of the card that it was made from.
    pub(crate) fn inherit(&self, body: Id) -> Outcome {
        let grants = self[body].marks.heritage.take();
        for grant in grants.iter().cloned() {
            match grant.change {
                _ if self.take_as_tags(body, &grant, &grants)? => {}

                Change::Clause(_) => self.keep_grant(body, grant),
                change => self.bestow(body, change, grant.span, &grant.memory)?,
            }
        }
        Ok(())
    }

    /// Leaves to a new body what its card has been given, and with `printed` what the card says.
    pub(crate) fn bequeath(&self, card: Id, body: Id, printed: bool) {
        let marks = &self[card].marks;
        let passed_on =
            |grant: &Grant| (printed || grant.serial > 0) && !grant.change.is_about_cost();
        self[body].marks.heritage.replace(marks.grants.live().filter(passed_on).collect());
        self[body].marks.created.set(marks.created.get());
    }

    /// A copy of a minion or a card has what the original was given.
    pub(crate) fn copy_grants(&self, original: Id, copy: Id) {
        let (old, new) = (&self[original].marks, &self[copy].marks);
        new.grants.replace(Vec::new());
        let lasting = old.grants.live().filter(|grant| grant.change != Change::Borrowed);
        lasting.for_each(|grant| self.keep_grant(copy, grant));
        new.remembered.replace(old.remembered.to_vec());
        new.upgraded.set(old.upgraded.get());
        new.is_location.set(old.is_location.get());
        new.wait.set(old.wait.get());
    }
}
