//! A list that may change while it is being walked.

use std::{cell::RefCell, fmt, rc::Rc};

use crate::{Cause, Fault, Outcome};

/// It hands out clones, never borrows. An alias of the list has the same items, until either
/// side calls [`List::replace`].
///
/// Most lists stay empty, so the items are allocated only when something needs them.
pub struct List<T>(RefCell<Option<Items<T>>>);

type Items<T> = Rc<RefCell<Vec<T>>>;

impl<T> List<T> {
    fn items(&self) -> Items<T> {
        self.0.borrow_mut().get_or_insert_default().clone()
    }

    pub fn alias(&self) -> Self {
        Self(RefCell::new(Some(self.items())))
    }

    /// What the list has in common with its aliases, if it has any.
    pub(crate) fn identity(&self) -> Option<*const ()> {
        let items = self.0.borrow();
        items.as_ref().filter(|items| Rc::strong_count(items) > 1).map(|it| Rc::as_ptr(it).cast())
    }

    /// `read` must not change this list.
    #[inline]
    pub fn read<R>(&self, read: impl FnOnce(&[T]) -> R) -> R {
        match &*self.0.borrow() {
            Some(items) => read(&items.borrow()),
            None => read(&[]),
        }
    }
}

impl<T: Clone> List<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.read(<[T]>::len)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.read(|items| items.get(index).cloned())
    }

    pub fn last(&self) -> Outcome<T> {
        let last = self.read(|items| items.last().cloned());
        last.ok_or_else(|| Fault::new(Cause::NothingAt, "list index out of range"))
    }

    /// `wanted` must not touch this list.
    #[inline]
    pub fn any(&self, wanted: impl Fn(&T) -> bool) -> bool {
        self.read(|items| items.iter().any(wanted))
    }

    pub fn to_vec(&self) -> Vec<T> {
        self.read(<[T]>::to_vec)
    }

    /// Walks by position, so it sees items that arrive meanwhile and skips one after a removal.
    #[inline]
    pub fn live(&self) -> impl Iterator<Item = T> + use<T> {
        let items = self.0.borrow().clone();
        (0..).map_while(move |index: usize| items.as_ref()?.borrow().get(index).cloned())
    }

    pub fn push(&self, item: T) {
        self.0.borrow_mut().get_or_insert_default().borrow_mut().push(item);
    }

    pub fn insert(&self, index: i64, item: T) {
        let index = self.clamp(index);
        self.items().borrow_mut().insert(index, item);
    }

    /// The items from `index` on.
    pub fn tail(&self, index: i64) -> Vec<T> {
        self.read(|items| items[self.clamp(index)..].to_vec())
    }

    /// Overwrites an item. Returns whether there was one.
    pub fn set(&self, index: i64, item: T) -> bool {
        let index = self.clamp(index);
        self.items().borrow_mut().get_mut(index).map(|slot| *slot = item).is_some()
    }

    /// A negative index counts from the end.
    fn clamp(&self, index: i64) -> usize {
        let len = self.len() as i64;
        (if index < 0 { index + len } else { index }).clamp(0, len) as usize
    }

    /// Takes out the first match. `wanted` must not touch this list.
    pub fn take_first(&self, wanted: impl Fn(&T) -> bool) -> Option<T> {
        let index = self.read(|items| items.iter().position(wanted))?;
        Some(self.items().borrow_mut().remove(index))
    }

    /// Like [`List::take_first`], for an item that has to be there.
    pub fn take(&self, wanted: impl Fn(&T) -> bool) -> Outcome<T> {
        self.take_first(wanted)
            .ok_or_else(|| Fault::new(Cause::NotThere, "list.remove(x): x not in list"))
    }

    /// Changes the items, for every alias.
    pub fn overwrite(&self, items: Vec<T>) {
        if !(items.is_empty() && self.is_empty()) {
            self.items().replace(items);
        }
    }

    /// As [`List::replace`], but it keeps its memory if it has no alias.
    pub fn refill(&self, items: &[T]) {
        if let Some(own) = self.0.borrow_mut().as_mut().and_then(Rc::get_mut) {
            return items.clone_into(own.get_mut());
        }
        self.replace(items.to_vec());
    }

    /// Starts a new list here. Aliases and walks in progress keep the old one.
    pub fn replace(&self, items: Vec<T>) {
        self.0.replace(Self::from(items).0.into_inner());
    }

    /// [`List::replace`] with the items that do not match.
    pub fn discard(&self, unwanted: impl Fn(&T) -> bool) {
        if self.identity().is_none() && !self.any(&unwanted) {
            return;
        }
        self.replace(self.live().filter(|item| !unwanted(item)).collect());
    }

    /// Makes this an alias of `other`.
    pub fn share(&self, other: &Self) {
        self.0.replace(Some(other.items()));
    }
}

impl<T: Clone + PartialEq> List<T> {
    #[inline]
    pub fn position(&self, item: &T) -> Option<usize> {
        self.read(|items| items.iter().position(|other| other == item))
    }

    pub fn remove(&self, item: &T) -> Outcome {
        self.take(|other| other == item).map(drop)
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self(RefCell::new((!items.is_empty()).then(|| Rc::new(RefCell::new(items)))))
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

/// A clone is independent; see [`List::alias`].
impl<T: Clone> Clone for List<T> {
    #[inline]
    fn clone(&self) -> Self {
        match &*self.0.borrow() {
            Some(items) => items.borrow().clone().into(),
            None => Self::default(),
        }
    }
}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.read(|items| items.fmt(f))
    }
}
