//! The test unit behind its JSON messages, for a worker or a process to serve.

use messages::{TesterReply, TesterRequest, TreeMatch};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Error, TestUnit};

/// It sets no limit on time or memory: whoever runs it ends it when a program runs away.
pub struct Service {
    /// A unit that failed to start answers each request with the reason.
    unit: Result<TestUnit, String>,
}

impl Service {
    /// Starts with the built-in collection.
    pub fn new() -> Self {
        Self { unit: TestUnit::new(&[]).map_err(|error| error.to_string()) }
    }

    /// Answers a [`TesterRequest`] with a [`TesterReply`], both as one line of JSON.
    pub fn answer(&mut self, request: &str) -> String {
        let reply = match read_request(request) {
            Ok(request) => self.reply(request),
            Err(error) => TesterReply::Error { message: error.to_string() },
        };
        serde_json::to_string(&reply).expect("replies are plain data")
    }

    pub fn reply(&mut self, request: TesterRequest) -> TesterReply {
        let reply = match (request, &mut self.unit) {
            (TesterRequest::Library { programs }, _) => self.load(&programs),
            (TesterRequest::Compare { reference, program }, _) => Ok(compare(&reference, &program)),
            (_, Err(message)) => return TesterReply::Error { message: message.clone() },
            (TesterRequest::Test { request }, Ok(unit)) => {
                unit.check(&request).map(|report| TesterReply::Done { report })
            }
            (TesterRequest::Scenes { request }, Ok(unit)) => {
                unit.scenes(&request).map(|scenes| TesterReply::Scenes { scenes })
            }
            (TesterRequest::Part { request }, Ok(unit)) => {
                Ok(TesterReply::Parted { parting: unit.part(&request).map(Box::new) })
            }
            (TesterRequest::Declare { program }, Ok(unit)) => Ok(declared(unit.design(&program))),
            (TesterRequest::Menus { program }, Ok(unit)) => {
                unit.menus(&program).map(|menus| TesterReply::Menus { menus })
            }
        };
        reply.unwrap_or_else(|error| TesterReply::Error { message: error.to_string() })
    }

    fn load(&mut self, library: &[String]) -> Result<TesterReply, Error> {
        let unit = TestUnit::new(library)?;
        // Now, so that it counts against no program's time.
        unit.host().warm_up()?;
        self.unit = Ok(unit);
        Ok(TesterReply::Loaded)
    }
}

impl Default for Service {
    fn default() -> Self {
        Self::new()
    }
}

/// The answer to [`TesterRequest::Compare`]. It runs neither program.
pub fn compare(reference: &str, program: &str) -> TesterReply {
    let exact = grammar::same_tree(reference, program);
    let up_to_names = grammar::same_up_to_names(reference, program);
    TesterReply::Compared { trees: TreeMatch { exact, up_to_names } }
}

/// The answer to [`TesterRequest::Declare`].
pub fn declared(design: Result<rules::Design, String>) -> TesterReply {
    let json = |design| serde_json::to_string(&design).map_err(|error| error.to_string());
    TesterReply::Declared { design: design.and_then(json) }
}

/// Reads a [`TesterRequest`], or the bare [`report::TestRequest`] that stands for one.
pub fn read_request(json: &str) -> serde_json::Result<TesterRequest> {
    #[derive(Deserialize)]
    struct Tagged {
        kind: Option<IgnoredAny>,
    }
    match serde_json::from_str::<Tagged>(json)?.kind {
        Some(_) => serde_json::from_str(json),
        None => serde_json::from_str(json).map(|request| TesterRequest::Test { request }),
    }
}
