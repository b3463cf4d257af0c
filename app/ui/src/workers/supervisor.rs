//! Keeps one worker ready, and replaces it when it cannot be trusted with another request.

use std::cell::RefCell;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, RemoteHandle, Shared};

use super::link::Link;
use crate::fault::Fault;

type Started = Result<Rc<Link>, Fault>;
type Start = dyn Fn() -> LocalBoxFuture<'static, Started>;

pub struct Supervisor {
    start: Box<Start>,
    /// Dropping it ends the worker, or cancels its start.
    current: RefCell<Shared<RemoteHandle<Started>>>,
}

impl Supervisor {
    pub fn new<F: Future<Output = Result<Link, Fault>> + 'static>(
        start: impl Fn() -> F + 'static,
    ) -> Self {
        let start: Box<Start> =
            Box::new(move || start().map(|link| link.map(Rc::new)).boxed_local());
        Self { current: RefCell::new(spawn(&start)), start }
    }

    /// Starts again if the worker failed to start, or has crashed since.
    pub fn revive(&self) {
        let outcome = self.current.borrow().clone().now_or_never();
        if outcome.is_some_and(|link| link.map_or(true, |link| link.has_crashed())) {
            self.restart();
        }
    }

    /// Waits for the worker, and lends it for one request.
    pub async fn lease(&self) -> Result<Lease<'_>, Fault> {
        self.revive();
        let starting = self.current.borrow().clone();
        Ok(Lease { link: starting.await?, supervisor: self, answered: false })
    }

    /// Waits until the worker has started, or has failed to.
    pub async fn started(&self) {
        let starting = self.current.borrow().clone();
        starting.await.ok();
    }

    /// The worker, if it has started and not crashed.
    pub fn ready(&self) -> Option<Rc<Link>> {
        self.current.borrow().clone().now_or_never()?.ok().filter(|link| !link.has_crashed())
    }

    fn restart(&self) {
        *self.current.borrow_mut() = spawn(&self.start);
    }
}

fn spawn(start: &Start) -> Shared<RemoteHandle<Started>> {
    let (task, handle) = start().remote_handle();
    wasm_bindgen_futures::spawn_local(task);
    handle.shared()
}

/// If dropped before [`Lease::release`], as on Stop, a time-out or a crash, it replaces the worker:
/// a busy worker reads no messages, so it cannot be asked to give up.
pub struct Lease<'a> {
    pub link: Rc<Link>,
    supervisor: &'a Supervisor,
    answered: bool,
}

impl Lease<'_> {
    pub fn release(mut self) {
        self.answered = true;
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if !self.answered {
            self.supervisor.restart();
        }
    }
}
