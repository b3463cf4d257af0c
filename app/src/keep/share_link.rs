//! Share links: records in the fragment, which no server sees. docs/sharing.md has the format.

use futures::StreamExt;
use futures::channel::mpsc;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::codec::{self, LinkError};
use super::events::listen;
use super::intake::Intake;
use super::record::{Record, Unreadable};
use super::state::{Keep, Pane, Topic};
use super::tested::Tested;

const VERSION: u32 = 1;

/// What a link holds: a record on each line.
#[derive(Clone, Copy, PartialEq)]
pub enum LinkKind {
    Card,
    Set,
}

impl LinkKind {
    fn mark(self) -> &'static str {
        match self {
            Self::Card => "#card=",
            Self::Set => "#set=",
        }
    }

    /// In bytes, once unpacked.
    fn limit(self) -> usize {
        match self {
            Self::Card => 128 << 10,
            Self::Set => 1 << 20,
        }
    }

    /// No more of a record than such a link carries.
    fn share_of(self, record: &Record, last: Option<Tested>) -> Record {
        let mut shared = Record::from(record.work());
        shared.last = last.map(|last| Tested { verdict: None, read_back: None, ..last });
        if self == Self::Set {
            shared.set = record.set_name().to_owned();
        }
        shared
    }
}

/// Who can open a link to this copy of the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Anyone,
    ThisComputer,
    /// A file, or the desktop app. Its links have no address, and are for pasting into Import.
    Nobody,
}

pub fn reach() -> Reach {
    let host = location().hostname().unwrap_or_default();
    let is_web = location().protocol().is_ok_and(|scheme| scheme.starts_with("http"));
    match host.as_str() {
        // On Windows, a desktop app's own scheme takes this form.
        _ if !is_web || host.ends_with(".localhost") => Reach::Nobody,
        "localhost" | "127.0.0.1" | "[::1]" => Reach::ThisComputer,
        _ => Reach::Anyone,
    }
}

pub async fn write(kind: LinkKind, records: &[Record]) -> Result<String, LinkError> {
    let line = |record: &Record| kind.share_of(record, record.shared()).write();
    let text = records.iter().map(line).collect::<Vec<_>>().join("\n");
    let code = codec::pack(&text, kind.limit()).await?;
    let address = match reach() {
        Reach::Nobody => "codegen-test".to_owned(),
        _ => location().origin().unwrap_or_default() + &location().pathname().unwrap_or_default(),
    };
    Ok(format!("{address}{}{VERSION}.{code}", kind.mark()))
}

pub struct Link<'a> {
    kind: LinkKind,
    /// All that follows the mark.
    payload: &'a str,
}

impl<'a> Link<'a> {
    /// The link in a text, unless that is JSON or a table with a link in it.
    pub fn find(text: &'a str) -> Option<Self> {
        [LinkKind::Card, LinkKind::Set].into_iter().find_map(|kind| {
            let (address, payload) = text.trim().split_once(kind.mark())?;
            (!address.contains(['{', '\n', '\t'])).then_some(Self { kind, payload })
        })
    }

    pub async fn read(&self) -> Result<Vec<Record>, LinkError> {
        let (version, code) = self.payload.split_once('.').ok_or(Unreadable::Damaged)?;
        match version.parse() {
            Ok(VERSION) => {}
            Ok(version) if version > VERSION => return Err(Unreadable::Newer.into()),
            _ => return Err(Unreadable::Damaged.into()),
        }
        let text = codec::unpack(code, self.kind.limit()).await?;
        let read = |line| {
            let sent = Record::read(line)?;
            let mut record = self.kind.share_of(&sent, None);
            sent.last.into_iter().for_each(|last| record.take_shared(last));
            Ok(record)
        };
        match self.kind {
            LinkKind::Card => Ok(vec![read(text.as_str())?]),
            LinkKind::Set => text.split('\n').map(read).collect(),
        }
    }
}

fn fragment() -> String {
    location().hash().unwrap_or_default()
}

impl Keep {
    /// Opens the link in the address, and each that comes there later: once, and one at a time.
    pub fn follow_address(self) {
        let (tell, mut changes) = mpsc::unbounded();
        listen("hashchange", move |_| _ = tell.unbounded_send(()));
        spawn_local(async move {
            let mut seen = String::new();
            loop {
                // The event comes after the change, perhaps when that has been dealt with.
                while seen != fragment() {
                    seen = fragment();
                    self.open_address(&seen).await;
                }
                changes.next().await;
            }
        });
    }

    async fn open_address(self, asked: &str) {
        let Some(link) = Link::find(asked) else { return };
        self.show_workbench();
        match self.open_link(&link).await {
            // Else a reload would turn from the user's later changes back to the link.
            Ok(()) if self.shelf.trouble.read_untracked().is_none() && fragment() == asked => {
                let address = location().href().unwrap_or_default();
                let bare = address.split('#').next();
                window()
                    .history()
                    .and_then(|h| h.replace_state_with_url(&JsValue::NULL, "", bare))
                    .ok();
            }
            Ok(()) => {}
            Err(error) => {
                let advice = match error {
                    LinkError::Unreadable(Unreadable::Newer) => "Reload to update the page, or ask",
                    LinkError::Unreadable(Unreadable::Damaged) => "Ask for the whole link, or",
                    LinkError::TooLarge(_) | LinkError::OldBrowser => "Ask",
                };
                let text = format!(
                    "This link cannot be opened: {error}. Your own cards are untouched. {advice} \
                    for a file."
                );
                self.warn(Topic::Link, text, &[("Import a card", |keep| keep.show(Pane::Import))]);
            }
        }
    }

    /// Adds a link's cards to My cards, unless they are there already, and opens the first.
    pub async fn open_link(self, link: &Link<'_>) -> Result<(), LinkError> {
        let records = link.read().await?;
        let title = records.first().map_or("", Record::title).to_owned();
        let mut intake = Intake::begin(self).await;
        let refusal = records.into_iter().try_for_each(|record| intake.add(record, None)).err();
        self.shelf.flush().await;
        let text = match (link.kind, refusal) {
            (_, Some(full)) => format!("{} The rest were left out: {full}.", intake.tally),
            (LinkKind::Set, None) => intake.tally.to_string(),
            (LinkKind::Card, None) => {
                let is_new = intake.tally.added > 0;
                let news = if is_new { "has been added to" } else { "was already in" };
                format!("The shared card “{title}” {news} My cards.")
            }
        };
        self.tell(Topic::Link, text, &[]);
        if link.kind == LinkKind::Set {
            self.show_imported();
        }
        Ok(())
    }
}
