//! A program with the cost and stats for which an example was made.

use std::collections::BTreeMap;

use card::example::Printed;
use python_host::Host;
use report::{Failure, Span};

use crate::subject::Subject;

pub struct Restated<'a> {
    original: &'a Subject,
    /// `None` if the program has those numbers already.
    changed: Option<Subject>,
    /// Where each new number ends, and where the old one did.
    ends: Vec<(usize, usize)>,
}

impl<'a> Restated<'a> {
    pub fn new(host: &Host, original: &'a Subject, printed: &BTreeMap<Printed, u32>) -> Self {
        let own = original.printed();
        let differing = printed.iter().filter(|(name, number)| own.get(name) != Some(number));
        let mut edits: Vec<(Span, u32)> = differing
            .filter_map(|(name, &number)| Some((*original.outline.printed.get(name)?, number)))
            .collect();
        edits.sort_by_key(|(span, _)| span.start);
        // As in `attack = health = 2`.
        edits.dedup_by_key(|(span, _)| span.start);

        let old = original.outline.source();
        let (mut source, mut ends, mut done) = (String::new(), Vec::new(), 0);
        for (span, number) in edits {
            source.push_str(old.get(done..span.start).unwrap_or_default());
            source.push_str(&number.to_string());
            ends.push((source.len(), span.end));
            done = span.end;
        }
        let changed = (done > 0).then(|| Subject::load(host, &(source + &old[done..])).ok());
        let changed = changed.flatten().map(|subject| subject.under(original.program.era()));
        Self { original, changed, ends }
    }

    pub fn subject(&self) -> &Subject {
        self.changed.as_ref().unwrap_or(self.original)
    }

    pub fn is_changed(&self) -> bool {
        self.changed.is_some()
    }

    /// Moves a failure's span to where that is in the original program.
    pub fn locate(&self, failure: Failure) -> Failure {
        let back = |offset: usize| match self.ends.iter().rfind(|(new, _)| *new <= offset) {
            Some((new, old)) if self.is_changed() => offset - new + old,
            _ => offset,
        };
        let span = failure.span.map(|span| Span { start: back(span.start), end: back(span.end) });
        Failure { span, ..failure }
    }
}
