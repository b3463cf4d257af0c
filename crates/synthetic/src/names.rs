//! Numbers for the tables' names and flags, so that wording a card compares no strings.

use std::collections::HashMap;

pub(crate) type Name = u16;
/// One bit for each flag.
pub(crate) type Flags = u128;

/// Flags that must be set, and flags that must not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Guard {
    pub set: Flags,
    pub clear: Flags,
}

impl Guard {
    pub fn admits(self, flags: Flags) -> bool {
        flags & self.set == self.set && flags & self.clear == 0
    }

    pub fn apply(self, flags: Flags) -> Flags {
        flags & !self.clear | self.set
    }
}

#[derive(Default)]
pub(crate) struct Names {
    numbers: HashMap<&'static str, Name>,
    pub spellings: Vec<&'static str>,
    flags: Vec<&'static str>,
    /// The flags with a capital, which last for the whole card.
    pub lasting: Flags,
}

impl Names {
    pub fn add(&mut self, name: &'static str) -> Name {
        *self.numbers.entry(name).or_insert_with(|| {
            self.spellings.push(name);
            (self.spellings.len() - 1) as Name
        })
    }

    pub fn get(&self, name: &str) -> Option<Name> {
        self.numbers.get(name).copied()
    }

    pub fn flag(&mut self, name: &'static str) -> Flags {
        let index = self.flags.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.flags.push(name);
            self.flags.len() - 1
        });
        assert!(index < Flags::BITS as usize, "the tables have too many flags");
        if name.starts_with(char::is_uppercase) {
            self.lasting |= 1 << index;
        }
        1 << index
    }

    /// Adds `flag` or `!flag` to a guard.
    pub fn require(&mut self, guard: &mut Guard, word: &'static str) {
        match word.strip_prefix('!') {
            Some(name) => guard.clear |= self.flag(name),
            None => guard.set |= self.flag(word),
        }
    }
}
