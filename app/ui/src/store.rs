//! What the page and its views keep on the device: strings or bytes by key, in IndexedDB.
//!
//! A key starts with its owner's name, as `benchmark:run:3` does. Work begins when a function is
//! called, is done in the order of the calls, and ends even if its future is dropped.

use futures::channel::oneshot;
use futures::future::LocalBoxFuture;
use futures::{FutureExt, StreamExt};
use idb::{
    Database, DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, Query, Request,
    TransactionMode,
};
use js_sys::Array;
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

const DATABASE: &str = "codegen-test";
const TABLE: &str = "entries";

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    #[error("This browser does not let the page store anything")]
    Disabled,
    #[error("This browser’s storage for the page is full")]
    Full,
    #[error("This browser’s storage for the page has failed")]
    Failed,
}

pub type Pending<T> = LocalBoxFuture<'static, Result<T, StoreError>>;

/// A key, and its new value or none.
pub type Change = (String, Option<JsValue>);

pub fn get_text(key: &str) -> Pending<Option<String>> {
    get(&[key.to_owned()]).map(|values| Ok(values?[0].as_string())).boxed_local()
}

pub fn put_text(key: &str, text: &str) -> Pending<()> {
    apply(vec![(key.to_owned(), Some(text.into()))])
}

/// The value of each key, which is `undefined` if it has none.
pub fn get(keys: &[String]) -> Pending<Vec<JsValue>> {
    let keys = keys.to_vec();
    let ask = move |table: &ObjectStore| {
        keys.iter().map(|key| Ok(table.get(JsValue::from(key))?.into())).collect()
    };
    transact(TransactionMode::ReadOnly, Box::new(ask))
}

/// The keys that start with `prefix`, in order.
pub fn keys(prefix: &str) -> Pending<Vec<String>> {
    let (first, last) = (prefix.into(), format!("{prefix}\u{ffff}").into());
    let ask = move |table: &ObjectStore| {
        let range = Query::KeyRange(KeyRange::bound(&first, &last, None, None)?);
        Ok(vec![table.get_all_keys(Some(range), None)?.into()])
    };
    let names = |list: &JsValue| Array::from(list).iter().filter_map(|it| it.as_string()).collect();
    let answers = transact(TransactionMode::ReadOnly, Box::new(ask));
    answers.map(move |answers| Ok(names(&answers?[0]))).boxed_local()
}

/// Makes all the changes, or none.
pub fn apply(changes: Vec<Change>) -> Pending<()> {
    let ask = move |table: &ObjectStore| {
        for (key, value) in changes {
            match value {
                Some(value) => drop(table.put(&value, Some(&key.into()))?),
                None => drop(table.delete(JsValue::from(key))?),
            }
        }
        Ok(Vec::new())
    };
    transact(TransactionMode::ReadWrite, Box::new(ask)).map(|done| done.map(drop)).boxed_local()
}

/// Asks the browser not to clear the store of its own accord, and tells whether it agreed. Firefox
/// puts the question to the user.
pub async fn persist() -> bool {
    let storage = window().navigator().storage();
    // Only a secure page has it.
    match (!storage.is_undefined()).then(|| storage.persist()) {
        Some(Ok(answer)) => JsFuture::from(answer).await.is_ok_and(|agreed| agreed.is_truthy()),
        _ => false,
    }
}

/// Makes a transaction's requests, and gives those whose results are wanted.
type Ask = Box<dyn FnOnce(&ObjectStore) -> Result<Vec<JsValue>, idb::Error>>;

fn transact(mode: TransactionMode, ask: Ask) -> Pending<Vec<JsValue>> {
    let (tell, answer) = oneshot::channel();
    spawn_local(async move {
        // A connection is never kept, as a browser may close one at any time.
        let work = async {
            let database = open().await.or(Err(StoreError::Disabled))?;
            let results = run(&database, mode, ask).await;
            database.close();
            results
        };
        tell.send(work.await).ok();
    });
    answer.map(|answer| answer.unwrap_or(Err(StoreError::Failed))).boxed_local()
}

async fn open() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open(DATABASE, None)?;
    request.on_upgrade_needed(|event| {
        let create = |new: Database| new.create_object_store(TABLE, ObjectStoreParams::new());
        event.database().and_then(create).ok();
    });
    request.await
}

async fn run(
    database: &Database,
    mode: TransactionMode,
    ask: Ask,
) -> Result<Vec<JsValue>, StoreError> {
    let mut transaction = database.transaction(&[TABLE], mode).or(Err(StoreError::Failed))?;
    let Ok(requests) = transaction.object_store(TABLE).and_then(|table| ask(&table)) else {
        transaction.abort().ok();
        return Err(StoreError::Failed);
    };
    // The library's own future ends at the first error, before the abort that says why.
    let (on_complete, mut ending) = futures::channel::mpsc::unbounded();
    let on_abort = on_complete.clone();
    transaction.on_complete(move |_| _ = on_complete.unbounded_send(true));
    transaction.on_abort(move |_| _ = on_abort.unbounded_send(false));
    if ending.next().await != Some(true) {
        let is_full = transaction.error().is_some_and(|error| error.name() == "QuotaExceededError");
        return Err(if is_full { StoreError::Full } else { StoreError::Failed });
    }
    let result = |request| idb::request::GetStoreRequest::try_from(request)?.result();
    requests.into_iter().map(result).collect::<Result<_, _>>().or(Err(StoreError::Failed))
}
