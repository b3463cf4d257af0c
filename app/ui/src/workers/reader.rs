//! The reader worker: a file or pasted text in, cards and messages out.

use card::Entry;
use wasm_bindgen::JsValue;

use super::Fault;
use super::link::{Link, launch};

/// One file being read. Dropping it ends its worker, and frees the file.
pub struct Reader {
    link: Link,
    /// What to send next: the file, and after that `null`.
    request: JsValue,
}

impl Reader {
    /// `source` is a file's `ArrayBuffer`, or pasted text as a string.
    pub async fn open(source: impl Into<JsValue>) -> Result<Self, Fault> {
        Ok(Self { link: launch("reader-worker").await?, request: source.into() })
    }

    /// The next rows, few enough to handle without blocking the page. None at the end.
    pub async fn next_batch(&mut self) -> Result<Option<Vec<Entry>>, Fault> {
        self.link.post(&std::mem::replace(&mut self.request, JsValue::NULL));
        let entries: Vec<Entry> = self.link.receive().await?;
        Ok((!entries.is_empty()).then_some(entries))
    }
}
