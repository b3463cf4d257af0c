//! Where a game keeps its entities.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{Cause, Entity, Fault, Id, Kind, Outcome};

const CHUNK: usize = 128;

type Chunk = Box<[OnceCell<Box<Entity>>; CHUNK]>;
/// The entities of the game that a branch was made from.
pub(crate) type Trunk = Rc<dyn Index<Id, Output = Entity>>;

/// It only grows and never moves an entity, so a reference outlives any later insertion.
pub(crate) struct Store {
    /// Most games need no more than these.
    first: [OnceCell<Box<Entity>>; 2 * CHUNK],
    rest: OnceCell<Box<[OnceCell<Chunk>; CHUNK]>>,
    len: Cell<usize>,
    /// Of a branch: the game whose entities are copied, each when it is first needed.
    trunk: Option<Trunk>,
    pub copies: RefCell<Copies>,
}

impl Store {
    pub fn new() -> Self {
        let store = Self::of_len(0, None);
        for kind in [Kind::Player, Kind::Player, Kind::Game, Kind::Deck, Kind::Deck, Kind::Agent] {
            store.push(kind);
        }
        store
    }

    /// It has no entities yet: they come from the trunk, or through [`Store::copy_in`].
    pub fn like(&self, trunk: Option<Trunk>) -> Self {
        Self::of_len(self.len.get(), trunk)
    }

    fn of_len(len: usize, trunk: Option<Trunk>) -> Self {
        let first = [const { OnceCell::new() }; 2 * CHUNK];
        Self { first, rest: OnceCell::new(), len: len.into(), trunk, copies: RefCell::default() }
    }

    pub fn add(&self, kind: Kind) -> Outcome<Id> {
        if self.len.get() == CHUNK * CHUNK {
            return Err(Fault::new(Cause::TooMany, "too many cards and minions in one game"));
        }
        Ok(self.push(kind))
    }

    fn push(&self, kind: Kind) -> Id {
        let id = Id(self.len.replace(self.len.get() + 1) as u32);
        self.slot(id).get_or_init(|| Box::new(Entity { kind, ..Entity::default() }));
        id
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.len.get() as u32).map(Id)
    }

    fn slot(&self, id: Id) -> &OnceCell<Box<Entity>> {
        self.first.get(id.index()).unwrap_or_else(|| {
            let chunks = self.rest.get_or_init(|| Box::new([const { OnceCell::new() }; CHUNK]));
            let new_chunk = || Box::new([const { OnceCell::new() }; CHUNK]);
            &chunks[id.index() / CHUNK].get_or_init(new_chunk)[id.index() % CHUNK]
        })
    }

    #[inline]
    pub fn get(&self, id: Id) -> &Entity {
        match self.first.get(id.index()).and_then(OnceCell::get) {
            Some(entity) => entity,
            None => self.find(id),
        }
    }

    #[inline(never)]
    fn find(&self, id: Id) -> &Entity {
        match self.slot(id).get() {
            Some(entity) => entity,
            None => self.copy_in(id, &self.trunk.as_ref().expect("an id of this game")[id]),
        }
    }

    pub fn copy_in(&self, id: Id, original: &Entity) -> &Entity {
        self.slot(id).get_or_init(|| original.forked(&mut self.copies.borrow_mut()))
    }
}

/// The copies so far, by the address of their originals.
#[derive(Default)]
pub(crate) struct Copies(pub FxHashMap<*const (), Rc<dyn Any>>);
