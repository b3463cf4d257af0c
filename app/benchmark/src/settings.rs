//! What the visitor chooses before a run.

use evaluation::benchmark::Split;
use repair::Protocol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub split: Split,
    pub weights: Weights,
    pub protocol: Protocol,
}

impl Settings {
    /// Those under which the paper's figures were taken.
    pub const PAPER: Self =
        Self { split: Split::Test, weights: Weights::Benchmark, protocol: Protocol::Paper };

    /// As in `dev-benchmark-paper`.
    pub fn name(self) -> String {
        format!("{}-{}-{}", self.split.name(), self.weights.name(), self.protocol)
    }

    pub fn named(name: &str) -> Option<Self> {
        fn choice<C: Choice>(name: Option<&str>) -> Option<C> {
            C::OPTIONS.iter().copied().find(|option| Some(option.name()) == name)
        }
        let mut parts = name.split('-');
        let (split, weights) = (choice(parts.next())?, choice(parts.next())?);
        Some(Self { split, weights, protocol: choice(parts.next())? })
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { split: Split::Dev, ..Self::PAPER }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    Benchmark,
    Default,
}

impl Weights {
    pub fn file(self) -> &'static str {
        match self {
            Self::Benchmark => "benchmark.weights",
            Self::Default => "default.weights",
        }
    }
}

/// One of the settings.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    const TITLE: &str;
    const OPTIONS: &[Self];

    /// As the command line spells it.
    fn name(self) -> &'static str;
    fn meaning(self) -> String;
}

impl Choice for Split {
    const TITLE: &str = "Split";
    const OPTIONS: &[Self] = &Self::ALL;

    fn name(self) -> &'static str {
        Split::name(self)
    }

    fn meaning(self) -> String {
        match self {
            Self::Train => "What the model learned from. A long run.",
            Self::Dev => "Not learned from, but used in designing the model.",
            Self::Test => "Held out altogether. The paper reports these cards.",
        }
        .to_owned()
    }
}

impl Choice for Weights {
    const TITLE: &str = "Weights";
    const OPTIONS: &[Self] = &[Self::Benchmark, Self::Default];

    fn name(self) -> &'static str {
        match self {
            Self::Benchmark => "benchmark",
            Self::Default => "default",
        }
    }

    fn meaning(self) -> String {
        match self {
            Self::Benchmark => "Learned from the train split alone, like the paper’s.",
            Self::Default => "The workbench’s, which also saw real and invented cards.",
        }
        .to_owned()
    }
}

impl Choice for Protocol {
    const TITLE: &str = "Protocol";
    const OPTIONS: &[Self] = &Self::ALL;

    fn name(self) -> &'static str {
        Protocol::name(self)
    }

    fn meaning(self) -> String {
        let budget = self.policy().budget();
        match self {
            Self::Paper => "A program and two repairs, against the reference.".into(),
            Self::Search => format!("Up to {budget} programs, against the reference."),
            Self::Blind => {
                format!("Up to {budget} programs. The reference judges only afterwards.")
            }
        }
    }
}
