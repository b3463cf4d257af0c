//! The tester worker, as a [`repair::Tester`].

use std::cell::Cell;
use std::rc::Rc;

use futures::lock::Mutex;
use messages::{Menu, TesterReply, TesterRequest, TreeMatch};
use report::scene::{Parting, PartingRequest, Scene, SceneRequest};
use report::{Failure, Report, TestRequest};
use rules::Design;
use serde::Serialize;

use super::link::{Link, launch, within};
use super::supervisor::Supervisor;
use crate::fault::Fault;

const WORKER: &str = "tester-worker";
/// A backstop for a long operation that counts no steps. It is some hundred times what a test takes,
/// and starts only once the worker is ready.
const TIME_LIMIT_SECONDS: f64 = 2.5;
/// Looking for scenes takes as many battles as several tests.
const SCENES_SECONDS: f64 = 10.0;
/// Each program leaves a few kilobytes that no collection frees, and a booth runs all day.
const ANSWERS_PER_WORKER: u32 = 500;

/// Its clones share one worker, and their requests take turns.
#[derive(Clone)]
pub struct Tester {
    supervisor: Rc<Supervisor>,
    turn: Rc<Mutex<()>>,
    answers: Rc<Cell<u32>>,
}

impl Tester {
    /// Starts loading. `on_fault` hears of each worker that fails to start.
    pub fn start(on_fault: impl Fn(&Fault) + Copy + 'static) -> Self {
        // Not by `with_library`, which would put the reading of every reply in the form's download.
        Self::over(Supervisor::new(
            move || async move { launch(WORKER).await.inspect_err(on_fault) },
        ))
    }

    /// Like [`Self::start`], with the benchmark's programs in place of the built-in collection.
    /// Each worker, and so each replacement, loads them before it counts as ready.
    pub fn with_library(programs: Vec<String>, on_fault: impl Fn(&Fault) + Copy + 'static) -> Self {
        let library = (!programs.is_empty()).then(|| Rc::new(TesterRequest::Library { programs }));
        let supervisor = Supervisor::new(move || {
            let library = library.clone();
            async move { prepare(library.as_deref()).await.inspect_err(on_fault) }
        });
        Self::over(supervisor)
    }

    fn over(supervisor: Supervisor) -> Self {
        Self { supervisor: Rc::new(supervisor), turn: Rc::default(), answers: Rc::default() }
    }

    /// Waits until the worker has started, or has failed to.
    pub async fn started(&self) {
        self.supervisor.started().await;
    }

    pub fn revive(&self) {
        self.supervisor.revive();
    }

    /// Dropping the future before its answer replaces the worker, so let it finish.
    pub async fn scenes(&self, request: SceneRequest) -> Result<Vec<Scene>, Fault> {
        let request = TesterRequest::Scenes { request: Box::new(request) };
        match self.inquire(&request, SCENES_SECONDS).await? {
            TesterReply::Scenes { scenes } => Ok(scenes),
            _ => Err(Fault::Garbled),
        }
    }

    /// `None` if the programs play alike.
    pub async fn part(&self, request: PartingRequest) -> Result<Option<Parting>, Fault> {
        let request = TesterRequest::Part { request: Box::new(request) };
        match self.inquire(&request, SCENES_SECONDS).await? {
            TesterReply::Parted { parting } => Ok(parting.map(|parting| *parting)),
            _ => Err(Fault::Garbled),
        }
    }

    pub async fn menus(&self, program: &str) -> Result<Vec<Menu>, Fault> {
        let request = TesterRequest::Menus { program: program.to_owned() };
        match self.inquire(&request, SCENES_SECONDS).await? {
            TesterReply::Menus { menus } => Ok(menus),
            _ => Err(Fault::Garbled),
        }
    }

    /// A program as data, for whole games. `Fault::Reported` says why they cannot play it.
    pub async fn declare(&self, program: &str) -> Result<Design, Fault> {
        let request = TesterRequest::Declare { program: program.to_owned() };
        match self.inquire(&request, TIME_LIMIT_SECONDS).await? {
            TesterReply::Declared { design } => {
                serde_json::from_str(&design.map_err(Fault::Reported)?).or(Err(Fault::Garbled))
            }
            _ => Err(Fault::Garbled),
        }
    }

    pub async fn compare(&self, reference: &str, program: &str) -> Result<TreeMatch, Fault> {
        let (reference, program) = (reference.to_owned(), program.to_owned());
        let request = TesterRequest::Compare { reference, program };
        match self.inquire(&request, TIME_LIMIT_SECONDS).await? {
            TesterReply::Compared { trees } => Ok(trees),
            _ => Err(Fault::Garbled),
        }
    }

    /// For a request that is no test, and so has no use for a failure.
    async fn inquire(&self, request: &TesterRequest, seconds: f64) -> Result<TesterReply, Fault> {
        self.ask(request, seconds).await?.map_err(|failure| Fault::Reported(failure.message))
    }

    /// The reply, or how the program hung or crashed the worker, which is then replaced.
    async fn ask(
        &self,
        request: &impl Serialize,
        seconds: f64,
    ) -> Result<Result<TesterReply, Failure>, Fault> {
        let _turn = self.turn.lock().await;
        let lease = self.supervisor.lease().await?;
        lease.link.send(request);
        let reply = within((seconds * 1000.0) as u32, lease.link.receive()).await;
        match reply {
            Some(Ok(reply)) => {
                self.answers.set((self.answers.get() + 1) % ANSWERS_PER_WORKER);
                if self.answers.get() > 0 {
                    lease.release();
                }
                reported(reply).map(Ok)
            }
            Some(Err(Fault::Crashed(cause))) => {
                let message = format!("the program crashed the tester ({cause})");
                Ok(Err(Failure::new("SystemError", message)))
            }
            Some(Err(fault)) => Err(fault),
            None => {
                let message = format!("the program did not finish in {seconds} s");
                Ok(Err(Failure::new("TimeoutError", message)))
            }
        }
    }
}

async fn prepare(library: Option<&TesterRequest>) -> Result<Link, Fault> {
    let link = launch(WORKER).await?;
    if let Some(library) = library {
        link.send(library);
        reported(link.receive().await?)?;
    }
    Ok(link)
}

fn reported(reply: TesterReply) -> Result<TesterReply, Fault> {
    match reply {
        TesterReply::Error { message } => Err(Fault::Reported(message)),
        reply => Ok(reply),
    }
}

impl repair::Tester for Tester {
    type Error = Fault;

    /// A program that hangs or crashes the worker fails its test, and the next gets a new worker.
    async fn test(&mut self, request: &TestRequest) -> Result<Report, Fault> {
        match self.ask(request, TIME_LIMIT_SECONDS).await? {
            Ok(TesterReply::Done { report }) => Ok(report),
            Ok(_) => Err(Fault::Garbled),
            Err(failure) => Ok(Report::failed(failure)),
        }
    }
}
