//! One split under one choice of settings, and its trials so far.

use std::hash::{DefaultHasher, Hash, Hasher};

use evaluation::{
    BAD_REFERENCE, Case, Control, Label, Paired, Results, Summary, Training, Trial, export,
};
use leptos::prelude::document;
use messages::inspection::{About, Provenance};
use repair::Policy;
use serde::{Deserialize, Serialize};

use crate::data::Data;
use crate::settings::{Choice, Settings};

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

/// How a run was made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Conditions {
    /// When it began, which tells it from other runs of the same settings.
    pub began: u64,
    /// The site's [`build`].
    pub build: String,
    pub about: About,
    pub policy: Policy,
    /// The time that its trials took.
    pub seconds: f64,
    /// Each backend that wrote some of them.
    pub backends: Vec<String>,
}

/// It begins with its first trial.
pub struct Run {
    pub plan: Plan,
    pub conditions: Conditions,
    /// For the first so many cases.
    pub trials: Vec<Trial>,
    /// For the same cases: the same budget, with no feedback.
    pub control: Vec<Trial>,
}

impl Run {
    pub fn is_finished(&self) -> bool {
        self.trials.len() == self.plan.cases().len()
    }

    /// Another version's model or rules may differ, so such a run cannot be taken further.
    pub fn is_of_another_version(&self) -> bool {
        self.conditions.build != build()
    }

    fn cases_done(&self) -> &[Case] {
        &self.plan.cases()[..self.trials.len()]
    }

    /// How its cards differ from a whole published split, so that its figures are not taken for one's.
    fn qualifiers(&self) -> impl Iterator<Item = String> {
        let (done, all) = (self.trials.len(), self.plan.cases().len());
        let own = (!self.plan.data.is_published).then(|| "own files".to_owned());
        own.into_iter().chain((done < all).then(|| format!("first {done} of {all} cards")))
    }

    /// As in `dev-benchmark-paper-first-3-of-66-cards`.
    pub fn file_stem(&self) -> String {
        let stem = self.plan.settings.name();
        self.qualifiers().fold(stem, |stem, words| format!("{stem}-{}", words.replace(' ', "-")))
    }

    fn label(&self) -> Label {
        let (settings, Conditions { about, policy, .. }) = (self.plan.settings, &self.conditions);
        let training =
            |Provenance { recipe, steps, batch, seed }| Training { recipe, steps, batch, seed };
        let split = settings.split.card_set();
        Label {
            weights: settings.weights.name().to_owned(),
            training: about.provenance.clone().map(training),
            missing_encoders: Label::encoders_missing(about.test_blocks, about.code_blocks),
            protocol: settings.protocol,
            policy: policy.clone(),
            card_set: self.qualifiers().fold(split, |set, words| format!("{set}, {words}")),
        }
    }

    pub fn summary(&self) -> Summary {
        Summary::new(self.label(), self.cases_done(), &self.trials)
    }

    pub fn control(&self) -> Control {
        let label =
            Label { policy: self.conditions.policy.clone().without_feedback(), ..self.label() };
        let summary = Summary::new(label, self.cases_done(), &self.control);
        Control { summary, paired: Paired::new(&self.trials, &self.control) }
    }

    pub fn results(&self) -> Results {
        let is_whole = self.qualifiers().next().is_none();
        let split = is_whole.then(|| self.plan.settings.split.name().to_owned());
        let mut results = Results::new(split, self.summary());
        results.control = Some(self.control());
        results
    }

    /// What `eval --control --json` prints.
    pub fn json(&self) -> String {
        serde_json::to_string(&self.results()).expect("results are plain data") + "\n"
    }

    /// What `eval --control --details` writes.
    pub fn details(&self) -> String {
        export::json_lines(&self.label(), self.cases_done(), &self.trials, &self.control)
    }

    pub fn csv(&self) -> String {
        export::csv(&self.label(), self.cases_done(), &self.trials, &self.control)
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

/// Tells this version of the site from others.
pub fn build() -> String {
    thread_local!(static BUILD: String = {
        let manifest = document().get_element_by_id("site-manifest");
        let mut hasher = DefaultHasher::new();
        manifest.and_then(|manifest| manifest.text_content()).hash(&mut hasher);
        hasher.finish().to_string()
    });
    BUILD.with(String::clone)
}
