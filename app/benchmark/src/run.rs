//! One split under one choice of settings, and its trials so far.

use evaluation::{BAD_REFERENCE, Case, Label, Results, Summary, Trial, export};

use crate::settings::Settings;
use crate::source::Data;

/// What is run. It holds its own benchmark, so files that come later cannot change it half way.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub settings: Settings,
    pub data: Data,
}

impl Plan {
    pub fn cases(&self) -> &[Case] {
        self.data.cases(self.settings.split)
    }
}

/// It begins with its first trial.
pub struct Run {
    pub plan: Plan,
    pub label: Label,
    /// For the first so many cases.
    pub trials: Vec<Trial>,
    /// The time that those took.
    pub seconds: f64,
    /// Each backend that wrote some of them.
    pub backends: Vec<String>,
}

impl Run {
    pub fn is_finished(&self) -> bool {
        self.trials.len() == self.plan.cases().len()
    }

    fn cases_done(&self) -> &[Case] {
        &self.plan.cases()[..self.trials.len()]
    }

    /// An unfinished run says that it is, so that its figures are not taken for the split's.
    fn label(&self) -> Label {
        let mut label = self.label.clone();
        if !self.is_finished() {
            let (done, all) = (self.trials.len(), self.plan.cases().len());
            label.card_set += &format!(", first {done} of {all} cards");
        }
        label
    }

    pub fn summary(&self) -> Summary {
        Summary::new(self.label(), self.cases_done(), &self.trials)
    }

    pub fn results(&self) -> Results {
        let split = self.is_finished().then(|| self.plan.settings.split.name().to_owned());
        Results::new(split, self.summary())
    }

    /// What `eval --json` prints.
    pub fn json(&self) -> String {
        serde_json::to_string(&self.results()).expect("results are plain data") + "\n"
    }

    /// What `eval --details` writes.
    pub fn details(&self) -> String {
        let line = |(index, (case, trial))| export::details("model", index, case, trial);
        let lines = self.cases_done().iter().zip(&self.trials).enumerate().map(line);
        lines.map(|line| line.to_string() + "\n").collect()
    }

    pub fn csv(&self) -> String {
        export::csv(&self.label(), self.cases_done(), &self.trials)
    }
}

/// How a card stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Waiting,
    Running,
    /// With its round.
    Passed(usize),
    Failed,
    /// Its own reference does not run, so it counts as failed.
    Unjudged,
}

impl Mark {
    pub fn of(trial: &Trial) -> Self {
        match &trial.last().failure {
            None => Self::Passed(trial.last().round),
            Some(failure) if failure.error_type == BAD_REFERENCE => Self::Unjudged,
            Some(_) => Self::Failed,
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self, Self::Failed | Self::Unjudged)
    }

    /// The style sheet's name for its colour and sign.
    pub fn tone(self) -> &'static str {
        match self {
            Self::Waiting => "halted",
            Self::Running => "busy",
            Self::Passed(_) => "pass",
            Self::Failed => "fail",
            Self::Unjudged => "warn",
        }
    }

    pub fn words(self) -> String {
        match self {
            Self::Waiting => "not run yet".to_owned(),
            Self::Running => "running".to_owned(),
            Self::Passed(round) => format!("passes in round {round}"),
            Self::Failed => "fails".to_owned(),
            Self::Unjudged => "fails, as its reference does not run".to_owned(),
        }
    }
}
