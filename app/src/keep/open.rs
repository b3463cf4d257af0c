//! The card in the form: turning to it, and saving what is done to it.

use card::{Card, Fields};
use leptos::prelude::*;
use ui::{Phase, Start};

use super::journal;
use super::key::Key;
use super::record::Record;
use super::shelf::{Entry, Progress};
use super::state::{Keep, Open, Topic};
use super::tested::Tested;
use crate::state::Work;

impl Keep {
    /// From the journal alone, so that the form need not wait for IndexedDB.
    pub fn return_to_place(self) {
        let Some((key, text)) = journal::place() else { return };
        if let (Some(key), Ok(record)) = (&key, Record::read(&text)) {
            if self.shelf.latest(key).is_none() {
                self.shelf.insert(Entry::new(key.clone(), record, Progress::Stored));
            }
        } else if let Ok(record) = Record::read(&text) {
            self.turn_to(None, &record);
            self.test_again(&record);
        }
        let entry = key.and_then(|key| self.shelf.latest(&key));
        entry.filter(|entry| !entry.is_in_bin()).inspect(|entry| self.reopen(entry));
    }

    /// Once storage has been read: another tab may have revised or deleted that card since.
    pub fn settle_place(self) {
        let Some(key) = self.open_key() else { return };
        match self.shelf.latest(&key) {
            Some(entry) if entry.key == key => self.compare_with_other_tabs(),
            Some(entry) if entry.is_in_bin() => self.open_another(),
            Some(_) => self.follow_revision(),
            None => self.note(None, self.on_show()),
        }
    }

    /// Puts the version that has replaced the open card in the form.
    pub fn follow_revision(self) {
        let Some(key) = self.open_key() else { return };
        let Some(entry) = self.shelf.latest(&key).filter(|entry| entry.key != key) else { return };
        let (mine, theirs) = (self.on_show(), &*entry.record);
        match mine.has_work_of(theirs) && mine.last == theirs.last {
            true => self.note(Some(entry.key), theirs.clone()),
            false => self.open(&entry.key),
        }
    }

    pub fn open_key(self) -> Option<Key> {
        self.open.read_untracked().key.clone()
    }

    /// Puts one of My cards in the form.
    pub fn open(self, key: &Key) {
        self.stop_batch();
        self.shelf.latest(key).inspect(|entry| self.reopen(entry));
    }

    /// The first of My cards, or else of the gallery.
    pub fn open_another(self) {
        match self.shelf.cards().first() {
            Some(next) => self.open(&next.key),
            None => {
                self.state.open(ui::gallery::cards().first().map(Work::from).unwrap_or_default())
            }
        }
    }

    fn reopen(self, entry: &Entry) {
        self.turn_to(Some(entry.key.clone()), &entry.record);
        self.test_again(&entry.record);
    }

    pub fn turn_to(self, key: Option<Key>, record: &Record) {
        self.state.open(record.work());
        self.note(key, record.clone());
    }

    /// No stored verdict is shown as if it were live.
    fn test_again(self, record: &Record) {
        let mut programs = record.last.iter().chain(&record.generated);
        if let Some(last) = programs.find(|last| !last.program.is_empty()) {
            self.test(last, record);
            // An edit may be later than that program, and must not seem lost.
            self.state.editing.set(record.program.is_some());
        }
    }

    /// A program of the card as it once was is tested as such, and so is shown as outdated.
    pub fn test(self, kept: &Tested, record: &Record) {
        if kept.fits(&record.card) && record.card.validate().is_ok() {
            let is_the_edit = record.program.as_ref() == Some(&kept.program);
            let program =
                if is_the_edit { kept.program.clone() } else { kept.program_for(&record.card) };
            self.state.begin(Start::Test(program)).ok();
        } else if let Some(Ok(then)) = kept.card.as_ref().map(Fields::validate) {
            self.state.run_is_of_edit.set(record.program.as_ref() == Some(&kept.program));
            self.state.editing.set(false);
            let then = Card { examples: record.examples.clone(), ..then };
            self.state.runner.begin(then, Start::Test(kept.program.clone()));
        }
    }

    /// Remembers what is open, for the next change and the next visit.
    pub fn note(self, key: Option<Key>, record: Record) {
        let turn = self.state.opened.get_untracked();
        if turn != self.open.read_untracked().turn {
            self.dropped_examples.set(Vec::new());
            for topic in [Topic::OtherTab, Topic::Link, Topic::Export] {
                self.dismiss(topic);
            }
        }
        journal::mark_place(key.as_ref(), &record.write());
        self.open.set(Open { key, record, turn });
    }

    /// The open card's record, with the form as it stands.
    pub fn on_show(self) -> Record {
        let (work, turn) = (self.state.work(), self.state.opened.get());
        let open = self.open.read_untracked();
        if open.turn != turn {
            return work.into();
        }
        let mut record = open.record.clone();
        record.set_work(work);
        record
    }

    pub fn save_changes(self) {
        let (mut now, phase) = (self.on_show(), self.state.runner.run.phase.get());
        let is_discarded = self.state.discarded.read().is_some();
        let is_same_turn = self.open.read_untracked().turn == self.state.opened.get();
        // That run was of the edit, and has gone with it.
        let has_lost_run = is_discarded
            && phase == Phase::Idle
            && now.last.as_ref().is_some_and(|last| last.is_edit);
        untrack(|| {
            if let Some(result) = self.result(&now) {
                now.take_result(result);
            } else if has_lost_run {
                now.last = now.generated.clone();
                self.test_again(&now);
            }
            if is_same_turn { self.save_revision(now) } else { self.note(None, now) }
        });
    }

    fn save_revision(self, mut now: Record) {
        let before = self.open.read().record.clone();
        if now == before {
            return;
        }
        self.drop_gallery_examples(&before, &mut now);
        // A result alone makes no copy of a gallery card, or of one that another tab has taken.
        let key = self.open_key();
        let is_listed = key.as_ref().is_some_and(|key| self.shelf.get(key).is_some());
        if now.has_work_of(&before) && !is_listed {
            self.note(key, now)
        } else {
            self.keep_open(now)
        }
    }

    /// How the run on show ended, if it has.
    fn result(self, now: &Record) -> Option<Tested> {
        let run = self.state.runner.run;
        let Phase::Ended { verdict, .. } = run.phase.get() else { return None };
        let (card, program, start) = (run.card.get()?, run.draft.get(), run.start.get());
        let rounds = run.rounds.read();
        let round = rounds.iter().rfind(|round| round.code == program);
        let fields = Fields::from(&card);
        let mut edits = now.last.iter().chain(&now.passing_edit).filter(|kept| kept.is_edit);
        let is_edit = start != Start::Card
            && (now.program.as_ref() == Some(&program)
                || self.state.run_is_of_edit.get() && matches!(start, Start::Test(_))
                || edits.any(|kept| kept.program_for(&fields) == program));
        // It was taken when the run ended, and says nothing of the examples as they now are.
        let is_taken = now.last.as_ref().is_some_and(|last| last.program == program);
        let holds = card.examples == now.examples;
        (holds || !is_taken).then(|| Tested {
            verdict: Some(verdict).filter(|verdict| holds || !verdict.is_faultless()),
            read_back: round.and_then(|round| round.report.read_back.clone()),
            card: Some(fields),
            is_edit,
            program,
        })
    }

    /// A gallery card's examples are about its text, and would fail any other.
    fn drop_gallery_examples(self, before: &Record, now: &mut Record) {
        let (old, new) = (&before.card, &now.card);
        if now.examples.is_empty() || old.text == new.text && old.kind == new.kind {
            return;
        }
        let cards = ui::gallery::cards();
        let is_ours = |example: &mut _| {
            cards.iter().any(|card| card.text == old.text && card.examples.contains(example))
        };
        let dropped: Vec<_> = now.examples.extract_if(.., is_ours).collect();
        if !dropped.is_empty() {
            now.forget_verdict();
            self.state.examples.set(now.examples.clone());
            self.dropped_examples.set(dropped);
        }
    }

    /// Changes what the form does not hold: the open card's set or art.
    pub fn amend(self, change: &dyn Fn(&mut Record)) {
        self.save_changes();
        let mut record = self.on_show();
        change(&mut record);
        self.keep_open(record);
    }

    pub fn keep_open(self, record: Record) {
        let old = self.open_key();
        let rival = old.as_ref().and_then(|old| self.shelf.rival(old));
        if rival.is_some_and(|rival| !rival.is_in_bin()) {
            self.tell_of_both_versions();
        } else if old.as_ref().is_some_and(|old| self.shelf.get(old).is_none()) {
            self.dismiss(Topic::OtherTab);
        }
        self.note(Some(self.shelf.put(old.as_ref(), record.clone())), record);
    }
}
