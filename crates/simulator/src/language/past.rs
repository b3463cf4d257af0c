//! The list of a game's happenings. It is long, so copies of a game share its older part.

use std::cell::RefCell;
use std::rc::Rc;

use rules::Event;

use crate::Id;

/// As many as a move adds, as a rule.
const ROOM: usize = 24;

#[derive(Clone, Default)]
pub(crate) struct Past {
    older: RefCell<Rc<Vec<Happening>>>,
    recent: RefCell<Vec<Happening>>,
}

impl Past {
    pub fn len(&self) -> usize {
        self.older.borrow().len() + self.recent.borrow().len()
    }

    pub fn get(&self, index: usize) -> Option<Happening> {
        let older = self.older.borrow();
        match index.checked_sub(older.len()) {
            Some(index) => self.recent.borrow().get(index).copied(),
            None => Some(older[index]),
        }
    }

    /// Oldest first. It sees those that are added meanwhile.
    pub fn since(&self, start: usize) -> impl Iterator<Item = Happening> {
        (start..).map_while(|index| self.get(index))
    }

    #[inline]
    pub fn push(&self, happening: Happening) {
        let mut recent = self.recent.borrow_mut();
        if recent.len() == recent.capacity() {
            recent.reserve(ROOM);
        }
        recent.push(happening);
    }

    /// Call it before a copy is made. Unless another copy is alive, that one then shares it all.
    pub fn prepare_to_share(&self) {
        if let Some(older) = Rc::get_mut(&mut self.older.borrow_mut()) {
            older.append(&mut self.recent.borrow_mut());
        }
    }

    pub fn clear(&self) {
        self.older.take();
        self.recent.take();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Happening {
    pub event: Event,
    /// What it is about. For what a player does with no card, their hero.
    pub subject: Id,
    /// Whose the subject was.
    pub player: Id,
    pub other: Option<Id>,
    pub amount: i64,
    /// From 0, counting both players' turns.
    pub turn: i64,
}
