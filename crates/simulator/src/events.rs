//! Listening for events, and firing them. Listeners run at once, oldest first.

use std::rc::Rc;

use crate::listener::{Binding, Listener, Watch};
use crate::tag::{Effect, Event};
use crate::{Fault, Game, Id, Kind, List, Outcome, Signal, Value};

const BINDABLE: &[Kind] =
    &[Kind::Player, Kind::Minion, Kind::Hero, Kind::Weapon, Kind::Card, Kind::Game];

impl Game {
    pub fn bind(&self, source: Id, event: Signal, listener: Listener, once: bool) {
        self[source].bindings.push(Binding { event, listener, once });
    }

    pub fn unbind(&self, source: Id, event: &Signal, listener: &Listener) {
        let bindings = &self[source].bindings;
        let kept = bindings.live().filter(|b| b.event != *event || !b.listener.is(listener));
        bindings.overwrite(kept.collect());
    }

    #[inline]
    pub fn trigger(&self, source: Id, event: Signal, arguments: &[Value]) -> Outcome {
        let bindings = &self[source].bindings;
        self.spend(bindings.len() as i64 / 8)?;
        if bindings.is_empty() { Ok(()) } else { self.notify_all(bindings, event, arguments) }
    }

    fn notify_all(&self, bindings: &List<Binding>, event: Signal, arguments: &[Value]) -> Outcome {
        let due: Vec<_> = bindings.live().filter(|binding| binding.event == event).collect();
        for binding in due {
            if binding.once {
                bindings
                    .take(|b| b.once && b.event == event && b.listener.is(&binding.listener))?;
            }
            self.nested(|| self.notify(&binding.listener, arguments))?;
        }
        Ok(())
    }

    /// Fires an event on the player of `about`.
    pub(crate) fn announce(&self, about: Id, event: Signal, arguments: &[Value]) -> Outcome {
        self.trigger(self.controller(about)?, event, arguments)
    }

    pub(crate) fn listen(&self, event: &Rc<Event>, holder: Value, listener: Listener) -> Outcome {
        for source in self.event_sources(event, holder)? {
            if event.is_filtered() {
                let watch = Watch { event: event.clone(), holder, listener: listener.clone() };
                self.watches.borrow_mut().insert(Rc::as_ptr(event), watch);
            }
            self.bind(source, event.name.clone(), Event::route(event, &listener), false);
        }
        Ok(())
    }

    pub(crate) fn unlisten(
        &self,
        event: &Rc<Event>,
        holder: Value,
        listener: &Listener,
    ) -> Outcome {
        for source in self.event_sources(event, holder)? {
            self.unbind(source, &event.name, &Event::route(event, listener));
        }
        Ok(())
    }

    fn event_sources(&self, event: &Event, holder: Value) -> Outcome<Vec<Id>> {
        match &event.players {
            Some(players) => self.players(players, self.controller(holder)?),
            None => Ok(vec![self.need(holder, BINDABLE, "bind")?]),
        }
    }

    fn notify(&self, listener: &Listener, arguments: &[Value]) -> Outcome {
        match listener {
            Listener::Script(callback) => self.scripts.call(*callback, arguments),
            Listener::Effect(effect) => self.run_effect(effect, arguments),
            Listener::SpendEffect(player, effect) => {
                self.stop_effect(effect)?;
                self[*player].effects.take(|other| Rc::ptr_eq(other, effect))?;
                self.unlisten(&effect.event, self.side(*player).hero.get().into(), listener)
            }
            Listener::EndBuff(buff) => {
                let owner = self.need(buff.holder.0.owner.get(), Kind::OBJECT, "remove_buff")?;
                self.remove_buff(owner, buff)
            }
            Listener::EndAura(aura) => {
                self.withdraw_aura(self.controller(aura.holder.0.owner.get())?, aura)
            }
            Listener::Filtered(event) => {
                let watch = self.watches.borrow().get(&Rc::as_ptr(event)).cloned();
                match watch {
                    Some(watch) if self.lets_through(&watch, arguments)? => {
                        self.notify(&watch.listener, arguments)
                    }
                    _ => Ok(()),
                }
            }
            Listener::Death { minion, killer, deathrattles } => {
                self.resolve_death(*minion, *killer, deathrattles)
            }
            Listener::ActivateSecret(secret) => {
                let player = arguments.first().copied().unwrap_or_default();
                self.set_secret(*secret, self.need(player, Kind::PLAYER, "bind")?, true)
            }
        }
    }

    fn lets_through(&self, watch: &Watch, arguments: &[Value]) -> Outcome<bool> {
        if watch.event.spells_only {
            let [card, _] = arguments else {
                return Err(Fault::wrong_type(
                    "card_played takes a card and its place in the hand",
                ));
            };
            if !self.is_spell(*card)? {
                return Ok(false);
            }
        }
        let origin = match &watch.listener {
            Listener::Effect(effect) => effect.holder.0.origin,
            _ => None,
        };
        self.passes(&watch.event.filter, watch.holder, arguments).map_err(|fault| fault.at(origin))
    }

    fn run_effect(&self, effect: &Effect, arguments: &[Value]) -> Outcome {
        let argument = |index: usize| arguments.get(index).copied().unwrap_or_default();
        let owner = self.need(effect.holder.0.owner.get(), Kind::OBJECT, "player")?;
        let tags = effect.tags.borrow().clone();
        for tag in tags {
            if !self.run_tag(&tag, owner, argument(0), argument(1))? {
                break;
            }
        }
        Ok(())
    }
}

impl Event {
    fn is_filtered(&self) -> bool {
        self.filter.is_some() || self.spells_only
    }

    fn route(event: &Rc<Self>, listener: &Listener) -> Listener {
        if event.is_filtered() { Listener::Filtered(event.clone()) } else { listener.clone() }
    }
}
