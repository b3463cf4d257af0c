//! Which program is on show and at which step, and the work of getting it from the model.

use std::sync::Arc;

use card::Card;
use leptos::prelude::*;
use messages::BackendChoice;
use messages::inspection::{About, InspectRequest, Inspection, Question, Subject};
use messages::inspection::{Choice, WrittenAction};
use repair::{Feedback, GenerateRequest, Job, Round};
use ui::TaskSlot;
use ui::store::StoreError;
use ui::views::{Context, Workbench};
use ui::workers::{Model, Tester};

use crate::memory::Memory;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Inspecting,
    Testing,
    Ready,
    Failed(String),
}

/// What to ask of the model, and where the player then stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// Plays from this step.
    Play(usize),
    /// Stays where it is, so that the effect of an edit can be seen.
    Refresh,
    /// Runs the loop first, and plays the round that it keeps.
    Test,
}

/// The workbench's card and rounds, when the view last took them up.
type Work = (Option<Card>, Vec<Round>);

#[derive(Clone, Copy)]
pub struct State {
    pub shown: Memo<bool>,
    pub card: RwSignal<Card>,
    pub rounds: RwSignal<Vec<Round>>,
    /// The place in `rounds` of the program on show. With none, it is the card's likeliest.
    pub round: RwSignal<Option<usize>>,
    /// The actions up to and including the last that the visitor chose.
    pub forced: RwSignal<Vec<u32>>,
    pub status: RwSignal<Status>,
    pub about: RwSignal<Option<About>>,
    pub inspection: RwSignal<Option<Arc<Inspection>>>,
    /// How many of its actions have been taken.
    pub at: RwSignal<usize>,
    pub playing: RwSignal<bool>,
    /// Which of the decoder's heads is shown. With none, their mean is.
    pub head: RwSignal<Option<usize>>,
    /// Why the card and rounds will not outlive a reload.
    pub unstored: RwSignal<Option<StoreError>>,
    followed: StoredValue<Option<Work>>,
    /// The task that is not done yet, and its future, which stops if it is dropped.
    task: StoredValue<Option<Task>>,
    work: TaskSlot,
    model: StoredValue<Option<Model>, LocalStorage>,
}

impl State {
    pub fn new(workbench: Workbench) -> Self {
        let state = Self {
            shown: Memo::new(move |_| workbench.context.read().shown),
            card: RwSignal::new(ui::gallery::cards().swap_remove(0)),
            rounds: RwSignal::default(),
            round: RwSignal::default(),
            forced: RwSignal::default(),
            status: RwSignal::new(Status::Inspecting),
            about: RwSignal::default(),
            inspection: RwSignal::default(),
            at: RwSignal::default(),
            playing: RwSignal::default(),
            head: RwSignal::default(),
            unstored: RwSignal::default(),
            followed: StoredValue::new(None),
            task: StoredValue::new(Some(Task::Play(0))),
            work: TaskSlot::default(),
            model: StoredValue::new_local(None),
        };
        let recalled = RwSignal::new(None);
        wasm_bindgen_futures::spawn_local(
            async move { recalled.set(Some(Memory::recall().await)) },
        );
        Effect::new(move || {
            let context = workbench.context.get();
            let has_recalled = recalled.read().is_some();
            untrack(|| match context.shown && has_recalled {
                true => state.follow(context, recalled),
                false => state.rest(),
            });
        });
        Effect::new(move || {
            let (card, rounds, round) = (state.card.get(), state.rounds.get(), state.round.get());
            if let Some((followed, _)) = state.followed.get_value() {
                let kept = Memory { followed, card, rounds, round }.keep();
                wasm_bindgen_futures::spawn_local(
                    async move { state.unstored.set(kept.await.err()) },
                );
            }
        });
        state
    }

    /// What was picked here stays, even over a reload, unless the workbench has moved on since.
    fn follow(
        self,
        Context { card, rounds, .. }: Context,
        recalled: RwSignal<Option<Option<Memory>>>,
    ) {
        let has_moved_on =
            self.followed.read_value().as_ref().is_none_or(|(earlier, its_rounds)| {
                *earlier != card || (*its_rounds != rounds && rounds.iter().any(is_written))
            });
        if !has_moved_on {
            return self.retry();
        }
        self.followed.set_value(Some((card.clone(), rounds.clone())));
        // The workbench may be a moment in finding its own card again, so the memory waits for it.
        let is_its =
            |memory: &mut Memory| memory.followed == card && !rounds.iter().any(is_written);
        let memory = recalled.write_untracked().as_mut().and_then(|memory| memory.take_if(is_its));
        let has_more =
            |memory: &Memory| Some(&memory.card) != card.as_ref() || !memory.rounds.is_empty();
        match (memory.filter(has_more), card) {
            (Some(Memory { card, rounds, round, .. }), _) => {
                self.open(card, rounds, Task::Play(0));
                self.round.set(round);
            }
            (None, Some(card)) => self.open_run(card, rounds),
            (None, None) => self.retry(),
        }
    }

    /// Opens the workbench's card. Where the model's rounds are not known they are run again, as
    /// its likeliest program may be one that failed.
    pub fn open_run(self, card: Card, rounds: Vec<Round>) {
        let task = if rounds.iter().any(is_written) { Task::Play(0) } else { Task::Test };
        self.open(card, rounds, task);
    }

    pub fn open(self, card: Card, rounds: Vec<Round>, task: Task) {
        self.card.set(card);
        self.set_rounds(rounds);
        self.start(task);
    }

    pub fn pick_round(self, place: usize) {
        self.round.set(Some(place));
        self.forced.set(Vec::new());
        self.start(Task::Play(0));
    }

    /// Takes `action` in place of the model's at the current step.
    pub fn overrule(self, inspection: &Inspection, action: u32) {
        let at = self.at.get_untracked();
        let earlier = inspection.steps.iter().take(at).map(|step| step.choices[step.taken].action);
        self.forced.set(earlier.chain([action]).collect());
        self.start(Task::Play(at));
    }

    pub fn undo_choices(self) {
        let last = self.forced.read_untracked().len().saturating_sub(1);
        self.forced.set(Vec::new());
        self.at.set(last);
        self.start(Task::Refresh);
    }

    pub fn retry(self) {
        if let Some(task) = self.task.get_value() {
            self.start(task);
        }
    }

    pub fn step_count(self) -> usize {
        self.inspection.read_untracked().as_ref().map_or(0, |inspection| inspection.steps.len())
    }

    /// Pauses there.
    pub fn go_to(self, step: usize) {
        self.playing.set(false);
        self.at.set(step.min(self.step_count()));
    }

    fn set_rounds(self, rounds: Vec<Round>) {
        let keep = Job::new(self.card.get_untracked()).policy.keep;
        let kept = keep.choose(rounds.iter().filter(|round| is_written(round)));
        self.round.set(kept.and_then(|kept| rounds.iter().position(|it| it.round == kept.round)));
        self.rounds.set(rounds);
        self.forced.set(Vec::new());
    }

    /// Hidden, it keeps no worker.
    fn rest(self) {
        self.playing.set(false);
        self.work.cancel();
        self.model.set_value(None);
    }

    pub fn start(self, task: Task) {
        self.task.set_value(Some(task));
        self.playing.set(false);
        if !self.shown.get_untracked() {
            return;
        }
        self.status.set(if task == Task::Test { Status::Testing } else { Status::Inspecting });
        self.work.start(async move {
            let status = self.perform(task).await.map_or_else(Status::Failed, |()| Status::Ready);
            if status == Status::Ready {
                self.task.set_value(None);
            } else if self.forced.read_untracked().is_empty() {
                // It would be taken for the program that was asked for.
                self.inspection.set(None);
            }
            self.status.set(status);
        });
    }

    async fn perform(self, task: Task) -> Result<(), String> {
        // Inspecting is the CPU engine's work, whatever the page's backend.
        let start = || Model::start(BackendChoice::Cpu, |_| {});
        let mut model = self.model.write_value().get_or_insert_with(start).clone();
        if self.about.read_untracked().is_none() {
            let about = model.ask(Question::About).await;
            self.about.set(Some(about.map_err(|fault| ui::explain("model", &fault))?));
        }
        if task == Task::Test {
            let job = Job::new(self.card.get_untracked());
            let outcome = repair::run(&job, &mut model, &mut Tester::start(|_| {}), |_| {}).await;
            self.set_rounds(
                outcome.map_err(|fault| format!("The test stopped, as {fault}."))?.rounds,
            );
        }
        let answer = model.ask(Question::Inspect(Box::new(self.request()))).await;
        let inspection: Inspection =
            answer.map_err(|fault| format!("There is no program to show: {fault}."))?;

        let at = self.at.get_untracked();
        let at = match task {
            Task::Play(step) => step,
            Task::Test => 0,
            Task::Refresh if at == self.step_count() => usize::MAX,
            Task::Refresh => at,
        };
        self.inspection.set(Some(Arc::new(inspection)));
        self.go_to(at);
        self.playing.set(task != Task::Refresh && !ui::prefers_stillness());
        Ok(())
    }

    /// The request that the round answered.
    fn request(self) -> InspectRequest {
        let (rounds, forced) = (self.rounds.read_untracked(), self.forced.get_untracked());
        let place = self.round.get_untracked();
        let round = place.and_then(|place| rounds.get(place));
        let failed =
            round.and_then(|round| rounds.iter().find(|it| Some(it.round) == round.repairs));
        let request = GenerateRequest {
            feedback: failed
                .and_then(|it| Some(Feedback::new(it.code.clone(), it.report.failure.clone()?))),
            tried: rounds.iter().take(place.unwrap_or(0)).map(|it| it.code.clone()).collect(),
            ..GenerateRequest::new(self.card.get_untracked())
        };
        let subject = match round {
            Some(round) if forced.is_empty() => Subject::Program(round.code.clone()),
            _ => Subject::Best(forced),
        };
        InspectRequest { request, subject }
    }
}

/// Whether the model wrote it. A program that the visitor gave has no score.
pub fn is_written(round: &Round) -> bool {
    round.score != 0.0
}

pub fn taken(step: &WrittenAction) -> &Choice {
    &step.choices[step.taken]
}
