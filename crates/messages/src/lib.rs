//! What the page and its workers say to each other, as JSON text.

pub mod inspection;

use card::Card;
use repair::{Candidate, GenerateRequest};
use report::scene::{Parting, PartingRequest, Scene, SceneRequest};
use report::{Report, TestRequest};
use serde::{Deserialize, Serialize};

use crate::inspection::Question;

/// Where the user wants the model to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BackendChoice {
    /// A hardware GPU, for the work at which a trial finds it faster than the CPU.
    #[default]
    Auto,
    /// Any adapter, even a software one. It is an error if there is none.
    Gpu,
    Cpu,
}

#[derive(Debug, thiserror::Error)]
#[error("unknown backend {0:?}: use auto, gpu or cpu")]
pub struct UnknownBackend(String);

impl std::str::FromStr for BackendChoice {
    type Err = UnknownBackend;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "gpu" => Ok(Self::Gpu),
            "cpu" => Ok(Self::Cpu),
            _ => Err(UnknownBackend(text.to_owned())),
        }
    }
}

/// One of the machine's graphics adapters, as a native API offers it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adapter {
    pub name: String,
    /// Such as `Vulkan`.
    pub api: String,
    pub software: bool,
}

impl Adapter {
    const JOINT: &str = " via ";

    /// The name and the API in a [`BackendInfo`]'s `adapter`. A browser's has no API.
    pub fn split(adapter: &str) -> Option<(&str, &str)> {
        adapter.rsplit_once(Self::JOINT)
    }
}

impl std::fmt::Display for Adapter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.name, Self::JOINT, self.api)
    }
}

/// Where the model runs, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BackendInfo {
    Gpu {
        adapter: String,
        software: bool,
        reason: String,
    },
    Cpu {
        reason: String,
        /// Whether there is a GPU, which failed or is slower. It may still take whole sets.
        #[serde(default)]
        gpu_tried: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ModelRequest {
    Load {
        weights_url: String,
        backend: BackendChoice,
    },
    Generate {
        request: Box<GenerateRequest>,
    },
    /// As [`repair::Generator::expect`]. The reply is `Loaded`.
    Expect {
        cards: Vec<Card>,
    },
    /// Times the CPU and any adapter, in a worker that has loaded nothing. The replies are `Answer`s,
    /// each with [`TimingNews`].
    Time {
        weights_url: String,
        cards: Vec<Card>,
    },
    /// Lets programs name the benchmark's cards from now on. The reply is `Loaded`.
    AllowBenchmarkCards,
    /// The reply is an `Answer` with the same `id`.
    Ask {
        id: u32,
        question: Question,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimingNews {
    /// What is being measured.
    Stage(String),
    /// The figures, as text. Nothing follows.
    Report(String),
}

/// `Moved` comes before `Done` if the GPU failed on the way, and the CPU has taken over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ModelReply {
    Loaded {
        backend: BackendInfo,
    },
    Moved {
        backend: BackendInfo,
    },
    Draft {
        code: String,
    },
    Done {
        candidates: Vec<Candidate>,
    },
    /// `json` is a `Result` of what the question asks for, or of a message. It is text, so that a
    /// module links the readers of only those answers that it asks for.
    Answer {
        id: u32,
        json: String,
    },
    Error {
        message: String,
    },
}

/// A bare [`TestRequest`], with no `kind`, stands for `Test`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TesterRequest {
    /// Answered with `Done`.
    Test { request: Box<TestRequest> },
    /// Later requests find these programs in place of the built-in collection. It takes as long
    /// as many tests, and is answered with `Loaded`.
    Library { programs: Vec<String> },
    /// Answered with `Scenes`.
    Scenes { request: Box<SceneRequest> },
    /// Answered with `Parted`.
    Part { request: Box<PartingRequest> },
    /// Answered with `Menus`.
    Menus { program: String },
    /// Answered with `Declared`.
    Declare { program: String },
    /// Answered with `Compared`. It is asked of the tester so that the page needs no parser.
    Compare { reference: String, program: String },
}

/// Whether a program is its reference's syntax tree: the tests of StrAcc and of Acc+.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TreeMatch {
    pub exact: bool,
    pub up_to_names: bool,
}

/// The other things that one part of a clause could be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Menu {
    /// An index into [`report::Reading::clauses`].
    pub clause: usize,
    /// Such as "Who", "When" or "How much (Attack)". It is unique in its clause.
    pub question: String,
    pub choices: Vec<MenuChoice>,
    /// Which of the choices the program has now.
    pub current: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MenuChoice {
    pub label: String,
    /// The whole program, with this choice made.
    pub program: String,
}

/// The answer to a [`TesterRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "a reply lives only until it is sent or read")]
pub enum TesterReply {
    Done {
        report: Report,
    },
    Loaded,
    Scenes {
        scenes: Vec<Scene>,
    },
    /// `None` if the programs play alike.
    Parted {
        parting: Option<Box<Parting>>,
    },
    Menus {
        menus: Vec<Menu>,
    },
    /// The JSON of the program's `rules::Design`, or why whole games cannot play it, as a clause in
    /// lower case. It is text, so that the page need not link the language's tables.
    Declared {
        design: Result<String, String>,
    },
    Compared {
        trees: TreeMatch,
    },
    Error {
        message: String,
    },
}
