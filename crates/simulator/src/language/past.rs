//! The list of a game's happenings. It is long, so copies of a game share its older part.

use std::{cell::RefCell, rc::Rc};

use super::Happening;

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

    pub fn push(&self, happening: Happening) {
        let (mut older, mut recent) = (self.older.borrow_mut(), self.recent.borrow_mut());
        match Rc::get_mut(&mut older) {
            Some(older) => {
                older.append(&mut recent);
                older.push(happening);
            }
            None => {
                let wanted = if recent.len() == recent.capacity() { ROOM } else { 1 };
                recent.reserve(wanted);
                recent.push(happening);
            }
        }
    }

    pub fn clear(&self) {
        self.older.take();
        self.recent.take();
    }
}
