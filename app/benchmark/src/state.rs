//! What the view knows, and the actions that change it.

use evaluation::benchmark::Split;
use evaluation::{Summary, Trial};
use leptos::prelude::*;
use messages::BackendChoice;
use messages::inspection::Question;
use repair::RunError;
use ui::TaskSlot;
use ui::views::Workbench;
use wasm_bindgen_futures::spawn_local;

use crate::data::Data;
use crate::memory::{self, Memory};
use crate::run::{Conditions, Mark, Plan, Run};
use crate::settings::Settings;
use crate::source::Source;
use crate::workers::{Error, Workers, explain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Idle,
    Loading,
    Running,
}

#[derive(Clone, Copy)]
pub struct State {
    pub workbench: Workbench,
    pub source: Source,
    pub memory: Memory,
    pub workers: Workers,
    pub settings: RwSignal<Settings>,
    pub phase: RwSignal<Phase>,
    /// What interrupted the run, in words for the visitor.
    pub trouble: RwSignal<Option<String>>,
    /// The benchmark that a new run would use.
    pub data: Memo<Option<Data>>,
    /// The run on show, begun or not.
    pub plan: Memo<Option<Plan>>,
    /// One for each choice of settings that has been tried, so that changing them loses nothing.
    runs: RwSignal<Vec<Run>>,
    /// The plan being carried out. Dropping its handle stops it.
    active: RwSignal<Option<Plan>>,
    task: TaskSlot,
}

impl State {
    pub fn new(workbench: Workbench) -> Self {
        let memory = Memory::default();
        let source = Source::new(memory);
        let settings = RwSignal::new(Settings::default());
        let (runs, active) = (RwSignal::new(Vec::<Run>::new()), RwSignal::new(None));
        let data = Memo::new(move |_| source.data());
        let plan = Memo::new(move |_| {
            let settings = settings.get();
            let runs = runs.read();
            let begun = runs.iter().map(|run| &run.plan).find(|plan| plan.settings == settings);
            active.get().or_else(|| begun.cloned()).or_else(|| {
                Some(Plan { settings, data: data.get().filter(|data| data.has(settings.split))? })
            })
        });
        let state = Self {
            workbench,
            source,
            memory,
            workers: Workers::new(),
            settings,
            phase: RwSignal::new(Phase::Idle),
            trouble: RwSignal::new(None),
            data,
            plan,
            runs,
            active,
            task: TaskSlot::default(),
        };
        state.watch();
        spawn_local(state.recall());
        state
    }

    /// Nothing can be run before the source opens, so no new run meets an old one.
    async fn recall(self) {
        let (runs, settings) = (memory::runs().await, memory::settings().await);
        self.runs.set(runs);
        if let Some(settings) = settings {
            self.settings.set(settings);
        }
        self.source.open().await;
    }

    fn watch(self) {
        let context = self.workbench.context;
        let backend = Memo::new(move |_| context.read().backend);
        Effect::watch(move || backend.get(), move |&choice, _, _| self.use_backend(choice), true);
        Effect::new(move || {
            if !context.read().shown && !self.is_busy() {
                self.workers.free();
            }
        });
        // Files may come that lack the chosen split.
        Effect::new(move || {
            let splits = [Split::Dev, Split::Test, Split::Train];
            let split = splits.into_iter().find(|&split| self.can_choose(split));
            if let Some(split) = split.filter(|_| !self.can_choose(self.settings.get().split)) {
                self.settings.write().split = split;
            }
        });
    }

    pub fn is_busy(self) -> bool {
        self.phase.get() != Phase::Idle
    }

    /// Whether it can be run, or has results to show.
    pub fn can_choose(self, split: Split) -> bool {
        let is_its = |plan: &Plan| plan.settings.split == split;
        self.data.read().as_ref().is_some_and(|data| data.has(split))
            || self.active.read().as_ref().is_some_and(is_its)
            || self.runs.read().iter().any(|run| is_its(&run.plan))
    }

    /// Reads the run on show, if it has begun.
    pub fn with_run<T>(self, read: impl FnOnce(&Run) -> T) -> Option<T> {
        let plan = self.plan.get()?;
        self.runs.read().iter().find(|run| run.plan == plan).map(read)
    }

    pub fn done(self) -> usize {
        self.with_run(|run| run.trials.len()).unwrap_or(0)
    }

    pub fn summary(self) -> Option<Summary> {
        self.with_run(Run::summary)
    }

    /// One for each card of the plan.
    pub fn marks(self) -> Vec<Mark> {
        let marks = self.with_run(|run| run.trials.iter().map(Mark::of).collect());
        let mut marks: Vec<Mark> = marks.unwrap_or_default();
        marks.extend((self.phase.get() == Phase::Running).then_some(Mark::Running));
        marks.resize(self.plan.read().as_ref().map_or(0, |plan| plan.cases().len()), Mark::Waiting);
        marks
    }

    /// Starts the run on show, or goes on from its first card without a result.
    pub fn resume(self) {
        let Some(plan) = self.plan.get_untracked() else { return };
        self.task.start(self.drive(plan.clone(), untrack(|| self.done())));
        self.trouble.set(None);
        self.memory.keep_settings(plan.settings);
        self.active.set(Some(plan));
        self.phase.set(Phase::Loading);
    }

    /// Whether the benchmark as it now is has the chosen split.
    pub fn can_restart(self) -> bool {
        self.data.read().as_ref().is_some_and(|data| data.has(self.settings.get().split))
    }

    /// Discards the results on show, and runs again on the benchmark as it now is.
    pub fn restart(self) {
        self.stop();
        let settings = self.settings.get_untracked();
        self.runs.write().retain(|run| run.plan.settings != settings);
        self.resume();
    }

    pub fn stop(self) {
        self.task.cancel();
        self.active.set(None);
        self.phase.set(Phase::Idle);
    }

    /// A run in progress, or an interrupted one, goes on there.
    pub fn use_backend(self, choice: BackendChoice) {
        self.workers.backend.set(choice);
        if untrack(|| self.is_busy() || self.trouble.read().is_some()) {
            self.resume();
        }
    }

    pub fn choose(self, settings: Settings) {
        self.trouble.set(None);
        self.settings.set(settings);
        self.memory.keep_settings(settings);
    }

    async fn drive(self, plan: Plan, done: usize) {
        if let Err(error) = self.run_cases(&plan, done).await {
            self.trouble.set(Some(explain(&error)));
        }
        self.stop();
    }

    async fn run_cases(self, plan: &Plan, done: usize) -> Result<(), Error> {
        let Settings { weights, protocol, .. } = plan.settings;
        let (mut model, mut judge) = (self.workers.model(weights), self.workers.judge(&plan.data));
        let about = model.ask(Question::About).await.map_err(RunError::Generator)?;
        let (policy, unaided) = (protocol.policy(), protocol.policy().without_feedback());
        let conditions = Conditions {
            began: js_sys::Date::now() as u64,
            build: crate::run::build(),
            about,
            policy: policy.clone(),
            seconds: 0.0,
            backends: Vec::new(),
        };
        let tester = self.workers.tester(&plan.data);
        self.phase.set(Phase::Running);
        model.expect_later(plan.cases().iter().skip(done).map(|it| it.card.clone()).collect());
        for case in plan.cases().iter().skip(done) {
            let began = js_sys::Date::now();
            let compare = async |program: &str| tester.compare(&case.reference, program).await;
            let trial =
                Trial::run_with(case, protocol, &policy, &mut model, &mut judge, &compare).await?;
            // Feedback plays no part where the first program passes.
            let control = match trial.outcome.rounds.len() == 1 && trial.outcome.verdict.passed() {
                true => trial.clone(),
                false => {
                    Trial::run_with(case, protocol, &unaided, &mut model, &mut judge, &compare)
                        .await?
                }
            };
            self.record(
                plan,
                &conditions,
                [trial, control],
                (js_sys::Date::now() - began) / 1000.0,
            );
        }
        Ok(())
    }

    fn record(
        self,
        plan: &Plan,
        conditions: &Conditions,
        [trial, control]: [Trial; 2],
        seconds: f64,
    ) {
        let mut runs = self.runs.write();
        let index = runs.iter().position(|run| run.plan == *plan).unwrap_or_else(|| {
            let (plan, conditions) = (plan.clone(), conditions.clone());
            runs.push(Run { plan, conditions, trials: Vec::new(), control: Vec::new() });
            runs.len() - 1
        });
        let run = &mut runs[index];
        run.trials.push(trial);
        run.control.push(control);
        let Conditions { seconds: total, backends, .. } = &mut run.conditions;
        *total += seconds;
        let backend = self.workers.backend_name().filter(|name| !backends.contains(name));
        backends.extend(backend);
        self.memory.keep_trial(run);
    }
}
