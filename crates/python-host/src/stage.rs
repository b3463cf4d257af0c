//! Battles on a board that a user describes: cards made for the occasion, and direct changes.

use std::rc::Rc;

use rules::{Design, LanguageError};
use simulator::{CardSpec, Cause, Fault, Id, Setup, SharedDriver};

use crate::compile::{Compiled, Role, compile};
use crate::program::Program;
use crate::scripts::new_game;
use crate::world::{Dealt, World, with_cx};
use crate::{Battle, Host, Raised};

/// A card that we wrote for one battle. Moves and decks name it, and programs cannot.
pub struct Extra {
    name: Rc<str>,
    body: Body,
}

enum Body {
    Python(Box<Compiled>),
    Declared(Rc<CardSpec>),
}

impl Extra {
    pub fn declared(design: &Design) -> Result<Self, LanguageError> {
        let body = Body::Declared(Rc::new(CardSpec::declared(design)?));
        Ok(Self { name: design.name.as_str().into(), body })
    }
}

impl From<LanguageError> for Raised {
    fn from(error: LanguageError) -> Self {
        Self::new(&super::language::refusal(error), None)
    }
}

impl Host {
    pub fn extra(&self, name: &str, source: &str) -> Result<Extra, Raised> {
        let compiled = self.machine.interpreter.enter(|vm| compile(source, Role::Library, vm))?;
        Ok(Extra { name: name.into(), body: Body::Python(compiled.into()) })
    }

    /// As [`Host::battle`], with more cards to deal.
    pub fn staged_battle(
        &self,
        program: &Program,
        extras: &[Extra],
        setup: &Setup,
        driver: SharedDriver,
    ) -> Result<Battle, Raised> {
        let world = World::new(&self.machine.runtime, Some(program), new_game(driver));
        let battle = Battle { world, machine: self.machine.clone() };
        battle.run(|game| {
            with_cx(|cx| {
                for Extra { name, body } in extras {
                    let dealt = match body {
                        Body::Python(code) => Dealt::Class(cx.run(code, &cx.vm.ctx.new_dict())?),
                        Body::Declared(spec) => Dealt::Spec(spec.clone()),
                    };
                    cx.world.extras.borrow_mut().insert(name.clone(), dealt);
                }
                cx.load_subject()
            })?;
            game.start(setup)
        })?;
        Ok(battle)
    }
}

impl Battle {
    /// Summons a minion that is ready to attack, and lacks some health without being hit.
    pub fn place(
        &mut self,
        side: usize,
        index: usize,
        name: &str,
        wound: i64,
    ) -> Result<(), Raised> {
        self.run(|game| {
            let minion = game.summon(game.deal(name)?, Id::PLAYERS[side], index as i64)?;
            let full = || Fault::new(Cause::NothingAt, "the board has no room for a minion");
            let minion = &game[minion.ok_or_else(full)?];
            minion.exhausted.set(false);
            minion.health.set(minion.health.get() - wound);
            Ok(())
        })
    }

    /// Makes the board as it stands the past: nothing has happened yet, and no card is newly drawn.
    pub fn settle(&mut self) {
        self.world.game.forget_history();
        self.world.game.age_hands();
    }

    /// What the cards in both hands are.
    pub fn held(&self) -> impl Iterator<Item = Rc<CardSpec>> {
        let game = &self.world.game;
        game.sides.iter().flat_map(|side| side.hand.live()).filter_map(|card| game.spec(card).ok())
    }

    pub fn set_corpses(&mut self, side: usize, corpses: i64) {
        self.world.game.sides[side].corpses.set(corpses);
    }

    /// Sets off no trigger.
    pub fn set_hero(&mut self, side: usize, health: i64, armor: i64) {
        let game = &self.world.game;
        let hero = &game[game.sides[side].hero.get()];
        hero.health.set(health);
        hero.armor.set(armor);
    }
}
