//! The reader worker: it reads card files, and writes spreadsheets and zips.

use card::write::Sheet;
use card::{Entry, Mapping, Table};
use js_sys::Array;
use wasm_bindgen::JsValue;

use super::link::{Link, launch};
use crate::fault::Fault;

/// Dropping it ends its worker, and frees the file. A `source` is a file's `ArrayBuffer`, or pasted
/// text as a string.
pub struct Reader(Link);

impl Reader {
    pub async fn start() -> Result<Self, Fault> {
        launch("reader-worker").await.map(Self)
    }

    /// None, unless the source is a spreadsheet.
    pub async fn tables(&self, source: &JsValue) -> Result<Vec<Table>, Fault> {
        self.0.post(&Array::of2(&"tables".into(), source));
        self.0.receive().await
    }

    /// Few enough to handle without blocking the page.
    pub async fn first_rows(
        &self,
        source: &JsValue,
        mapping: &Mapping,
    ) -> Result<Vec<Entry>, Fault> {
        let mapping = serde_json::to_string(mapping).expect("a mapping is plain data");
        self.0.post(&Array::of3(&"read".into(), source, &mapping.into()));
        self.0.receive().await
    }

    /// None at the end.
    pub async fn more_rows(&self) -> Result<Vec<Entry>, Fault> {
        self.0.post(&JsValue::NULL);
        self.0.receive().await
    }

    /// The bytes of a `csv` or `xlsx` file.
    pub async fn write_sheet(&self, format: &str, sheet: &Sheet) -> Result<JsValue, Fault> {
        let sheet = serde_json::to_string(sheet).expect("a sheet is plain data");
        self.write(&Array::of2(&format.into(), &sheet.into())).await
    }

    /// The bytes of a zip of these files, each of which is bytes or a string.
    pub async fn write_zip(&self, files: Vec<(String, JsValue)>) -> Result<JsValue, Fault> {
        let files = files.into_iter().flat_map(|(name, content)| [name.into(), content]);
        self.write(&[JsValue::from("zip")].into_iter().chain(files).collect()).await
    }

    async fn write(&self, request: &Array) -> Result<JsValue, Fault> {
        self.0.post(request);
        let answer = self.0.receive_value().await?;
        answer.as_string().map_or(Ok(answer), |cause| Err(Fault::Reported(cause)))
    }
}
