//! How the cards of one import or link join My cards.

use std::collections::BTreeMap;

use card::{Field, Fields};
use js_sys::Date;
use leptos::prelude::*;
use ui::card_face::Art;

use super::importing::Tally;
use super::key::Key;
use super::record::Record;
use super::shelf::{Entry, Progress, place_of};
use super::state::Keep;

/// An import fills My cards no further.
pub const MAX_CARDS: usize = 5000;

#[derive(Debug, thiserror::Error)]
#[error("My cards holds at most {MAX_CARDS} cards")]
pub struct Full;

pub struct Intake {
    keep: Keep,
    began: f64,
    /// The cards that were there before, by [`name_of`], less those that a row has been matched to:
    /// a set may hold one card twice.
    earlier: BTreeMap<String, Vec<Entry>>,
    room: usize,
    pub tally: Tally,
}

fn name_of(record: &Record) -> String {
    record.card.name.trim().to_lowercase()
}

impl Intake {
    pub async fn begin(keep: Keep) -> Self {
        // It waits its turn behind the first reading of storage.
        keep.shelf.flush().await;
        keep.shelf.entries.write().iter_mut().for_each(|entry| entry.imported = false);
        let cards = untrack(|| keep.shelf.cards());
        let room = MAX_CARDS.saturating_sub(cards.len());
        let mut earlier: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for entry in cards {
            earlier.entry(name_of(&entry.record)).or_default().push(entry);
        }
        Self { keep, began: Date::now(), earlier, room, tally: Tally::default() }
    }

    /// Adds a card, unless it is there already. Then it gains only what it lacks.
    pub fn add(&mut self, mut record: Record, art: Option<Art>) -> Result<(), Full> {
        let shelf = self.keep.shelf;
        let is_same = |known: &Record| {
            known.is_like(&record) && ["", known.set_name()].contains(&record.set_name())
        };
        let Some(known) = self.claim(&record, &is_same) else {
            self.room = self.room.checked_sub(1).ok_or(Full)?;
            record.art = art.map(|art| shelf.add_art(art));
            let key = Key::in_set(self.began, self.tally.added);
            shelf.insert(Entry::new(key.clone(), record, Progress::Due));
            self.tally.added += 1;
            self.welcome(&key);
            return Ok(());
        };
        let mut merged = (*known.record).clone();
        merged.art = merged.art.or_else(|| Some(shelf.add_art(art?)));
        if let (None, Some(last)) = (merged.shared(), record.last) {
            merged.take_shared(last);
        }
        if merged.columns.is_empty() {
            merged.columns = record.columns;
        }
        self.tally.known += 1;
        self.replace(&known, merged);
        Ok(())
    }

    /// Lets a sheet's row replace the card of its name in its set. The card keeps whatever the
    /// sheet has no column for, and the version that it replaces goes to the bin.
    pub fn update(&mut self, row: Record, given: &[Field]) -> Result<(), Full> {
        let is_in_set = |known: &Record| known.set_name() == row.set_name();
        let has_text = |known: &Record| is_in_set(known) && known.card.text == row.card.text;
        let known = self.claim(&row, &has_text).or_else(|| self.claim(&row, &is_in_set));
        let Some(known) = known else { return self.add(row, None) };
        let (before, mut work) = (&*known.record, row.work());
        keep_unlisted(&mut work.fields, &before.card, given);
        if work.fields.validate().is_ok_and(|card| Ok(card) == before.card.validate()) {
            work.fields = before.card.clone();
        }
        if work.examples.is_empty() {
            work.examples = before.examples.clone();
        }
        work.edit = work.edit.or_else(|| before.program.clone());
        let mut merged = before.clone();
        merged.set_work(work);
        if !row.columns.is_empty() {
            merged.columns = row.columns;
        }
        if !merged.has_work_of(before) {
            let mut replaced = before.clone();
            replaced.deleted = Some(self.began as u64);
            let key = Key::in_set(self.began, self.tally.updated);
            self.keep.shelf.insert(Entry::new(key, replaced, Progress::Due));
        }
        *if merged == *before { &mut self.tally.known } else { &mut self.tally.updated } += 1;
        self.replace(&known, merged);
        Ok(())
    }

    /// The first earlier card of this name that passes the test, as it now is.
    fn claim(&mut self, record: &Record, test: &dyn Fn(&Record) -> bool) -> Option<Entry> {
        let namesakes = self.earlier.get_mut(&name_of(record))?;
        let entry = namesakes.remove(namesakes.iter().position(|entry| test(&entry.record))?);
        self.keep.shelf.latest(&entry.key).filter(|entry| !entry.is_in_bin())
    }

    fn replace(&self, known: &Entry, merged: Record) {
        match merged == *known.record {
            true => self.welcome(&known.key),
            false => self.welcome(&self.keep.shelf.revise(&known.key, merged)),
        }
    }

    /// Marks a card as part of this import, and opens the first.
    fn welcome(&self, key: &Key) {
        self.keep.shelf.entries.update(|entries| {
            if let Ok(place) = place_of(key, entries) {
                entries[place].imported = true;
            }
        });
        if self.tally.cards() == 1 {
            self.keep.open(key);
        }
    }
}

/// Takes from `before` the fields that a card may lack, and that the sheet has no column for.
fn keep_unlisted(fields: &mut Fields, before: &Fields, given: &[Field]) {
    let slots: [(&[Field], &mut String, &String); 5] = [
        (&[Field::Class, Field::Classes], &mut fields.class, &before.class),
        (&[Field::Race, Field::Races], &mut fields.race, &before.race),
        (&[Field::Rarity], &mut fields.rarity, &before.rarity),
        (&[Field::School], &mut fields.school, &before.school),
        (&[Field::Text, Field::Mechanics], &mut fields.text, &before.text),
    ];
    for (columns, slot, old) in slots {
        if !old.is_empty() && !columns.iter().any(|column| given.contains(column)) {
            slot.clone_from(old);
        }
    }
}
