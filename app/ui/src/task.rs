//! Work that goes on beside the page's drawing.

use futures::FutureExt;
use futures::future::RemoteHandle;
use leptos::prelude::*;

/// Holds one piece of async work at a time. That ends with the slot's owner, if not before.
#[derive(Clone, Copy, Default)]
pub struct TaskSlot(StoredValue<Option<RemoteHandle<()>>, LocalStorage>);

impl TaskSlot {
    /// Cancels whatever the slot held.
    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        let (task, handle) = work.remote_handle();
        self.0.set_value(Some(handle));
        wasm_bindgen_futures::spawn_local(task);
    }

    pub fn cancel(self) {
        self.0.set_value(None);
    }
}

/// An [`Effect`]. Boxed, they all share one copy of its machinery.
pub fn effect(work: impl FnMut() + 'static) {
    fn erased(work: Box<dyn FnMut()>) {
        Effect::new(work);
    }
    erased(Box::new(work));
}
