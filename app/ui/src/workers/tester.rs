//! The tester worker, as a [`repair::Tester`].

use std::pin::pin;
use std::rc::Rc;

use futures::future::{Either, select};
use gloo::timers::future::TimeoutFuture;
use repair::messages::TesterReply;
use repair::{Failure, Report, TestRequest};

use super::Fault;
use super::link::launch;
use super::supervisor::Supervisor;

/// A backstop for a long operation that counts no steps. It is some hundred times what a test takes,
/// and starts only once the worker is ready.
const TIME_LIMIT_SECONDS: f64 = 2.5;

#[derive(Clone)]
pub struct Tester(Rc<Supervisor>);

impl Tester {
    /// Starts loading. `on_fault` hears of each worker that fails to start.
    pub fn start(on_fault: impl Fn(&Fault) + Copy + 'static) -> Self {
        Self(Rc::new(Supervisor::new(move || async move {
            launch("tester-worker").await.inspect_err(on_fault)
        })))
    }

    pub fn revive(&self) {
        self.0.revive();
    }
}

impl repair::Tester for Tester {
    type Error = Fault;

    /// A program that hangs or crashes the worker fails its test, and the next gets a new worker.
    async fn test(&mut self, request: &TestRequest) -> Result<Report, Fault> {
        let lease = self.0.lease().await?;
        lease.link.send(request);
        let deadline = TimeoutFuture::new((TIME_LIMIT_SECONDS * 1000.0) as u32);
        let reply = match select(pin!(lease.link.receive()), deadline).await {
            Either::Left((reply, _)) => Some(reply),
            Either::Right(_) => None,
        };
        match reply {
            Some(Ok(TesterReply::Done { report })) => {
                lease.release();
                Ok(report)
            }
            Some(Ok(TesterReply::Error { message })) => Err(Fault::Reported(message)),
            Some(Err(Fault::Crashed(cause))) => {
                let message = format!("the program crashed the tester ({cause})");
                Ok(Report::failed(Failure::new("SystemError", message)))
            }
            Some(Err(fault)) => Err(fault),
            None => {
                let message = format!("the program did not finish in {TIME_LIMIT_SECONDS} s");
                Ok(Report::failed(Failure::new("TimeoutError", message)))
            }
        }
    }
}
