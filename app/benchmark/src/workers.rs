//! The view's own model and tester, each started when it is first needed.

use evaluation::bad_reference;
use leptos::prelude::*;
use messages::{BackendChoice, BackendInfo};
use repair::RunError;
use report::{Report, TestRequest};
use ui::Fault;
use ui::workers::{Model, Tester};

use crate::data::Data;
use crate::settings::Weights;

pub type Error = RunError<Fault, Fault>;

/// A worker, with what it was started for.
type Slot<Purpose, Worker> = StoredValue<Option<(Purpose, Worker)>, LocalStorage>;

#[derive(Clone, Copy)]
pub struct Workers {
    pub backend: RwSignal<BackendChoice>,
    /// Where the model last ran.
    info: RwSignal<Option<BackendInfo>>,
    model: Slot<(Weights, BackendChoice), Model>,
    tester: Slot<Data, Tester>,
    tester_did_not_start: StoredValue<bool>,
}

impl Workers {
    pub fn new() -> Self {
        Self {
            backend: RwSignal::default(),
            info: RwSignal::default(),
            model: StoredValue::new_local(None),
            tester: StoredValue::new_local(None),
            tester_did_not_start: StoredValue::new(false),
        }
    }

    pub fn model(self, weights: Weights) -> Model {
        let backend = self.backend.get_untracked();
        let on_load = move |loaded: Result<_, _>| self.info.set(loaded.ok());
        obtain(self.model, (weights, backend), || {
            Model::with(weights.file(), true, backend, on_load)
        })
    }

    pub fn tester(self, data: &Data) -> Tester {
        let on_fault = move |_: &Fault| self.tester_did_not_start.set_value(true);
        obtain(self.tester, data.clone(), || Tester::with_library(data.library.clone(), on_fault))
    }

    pub fn judge(self, data: &Data) -> Judge {
        Judge { tester: self.tester(data), did_not_start: self.tester_did_not_start }
    }

    /// Ends both, once nothing is waiting for an answer.
    pub fn free(self) {
        self.model.set_value(None);
        self.tester.set_value(None);
    }

    pub fn backend_name(self) -> Option<String> {
        Some(match self.info.get_untracked()? {
            BackendInfo::Gpu { adapter, .. } => {
                let (api, name) = ui::desktop::api_and_name(&adapter);
                format!("{api} ({name})")
            }
            BackendInfo::Cpu { .. } => "the CPU".to_owned(),
        })
    }

    pub fn may_be_on_gpu(self) -> bool {
        self.backend.get() == BackendChoice::Gpu
            || matches!(*self.info.read(), Some(BackendInfo::Gpu { .. }))
    }
}

/// The slot's worker if it serves the purpose, and otherwise a new one in its place.
fn obtain<P: PartialEq + 'static, W: Clone + 'static>(
    slot: Slot<P, W>,
    purpose: P,
    start: impl FnOnce() -> W,
) -> W {
    let mut slot = slot.write_value();
    slot.take_if(|(old, _)| *old != purpose);
    slot.get_or_insert_with(|| (purpose, start())).1.clone()
}

pub fn explain(error: &Error) -> String {
    let (part, fault) = match error {
        RunError::Generator(fault) => ("model", fault),
        RunError::Tester(fault) => ("tester", fault),
    };
    ui::explain(part, fault)
}

/// A tester that judges as the command line's does.
pub struct Judge {
    tester: Tester,
    did_not_start: StoredValue<bool>,
}

impl repair::Tester for Judge {
    type Error = Fault;

    async fn test(&mut self, request: &TestRequest) -> Result<Report, Fault> {
        self.did_not_start.set_value(false);
        let mut result = self.tester.test(request).await;
        // A busy machine or an earlier program may be to blame, so it takes two workers to convict.
        let failure = result.as_ref().ok().and_then(|report| report.failure.as_ref());
        if failure.is_some_and(report::Failure::may_be_lost_tester) {
            result = self.tester.test(request).await;
        }
        let may_blame_reference = request.reference.is_some() && !self.did_not_start.get_value();
        match result {
            Err(Fault::Reported(cause)) if may_blame_reference => Ok(bad_reference(cause)),
            result => result,
        }
    }
}
