//! Keeping the tester's scenes in step with the round on show.

use std::cell::Cell;
use std::rc::Rc;

use card::Card;
use card::example::Example;
use leptos::prelude::*;
use report::scene::{PartingRequest, SceneRequest, Staging};
use ui::effect;
use ui::verdict::sentence;
use wasm_bindgen_futures::spawn_local;

use super::script::flaw;
use super::session::{Question, Scenes, Session, ShownRound};

impl Session {
    pub(super) fn keep_asking(self) {
        self.ask_to_part();
        self.ask(Staging::Telling, self.scenes, Box::new(|| Some(Vec::new())));
        let examples = move || Some(self.state.examples.get()).filter(|all| !all.is_empty());
        self.ask(Staging::Examples, self.example_scenes, Box::new(examples));
        let script = move || self.script.get().map(|script| vec![script]);
        self.ask(Staging::Outcomes, self.script_scenes, Box::new(script));
    }

    fn ask_to_part(self) {
        effect(move || {
            let Some(round) = self.round.get().filter(|it| !it.rivals.is_empty()) else {
                return self.question.set(Question::Absent);
            };
            self.question.set(Question::Coming);
            let programs = [&round.program].into_iter().chain(&round.rivals).cloned().collect();
            let request = PartingRequest { card: round.card.clone(), programs };
            let tester = self.state.runner.tester();
            spawn_local(async move {
                // Without a question, the scenes can still be accepted or corrected.
                let parting = tester.part(request).await.ok().flatten();
                if self.round.get_untracked() == Some(round) {
                    self.question.set(parting.map_or(Question::Absent, Question::Open));
                }
            });
        });
    }

    /// Keeps `answer` in step with the round and with the `examples` to stage.
    fn ask(
        self,
        staging: Staging,
        answer: RwSignal<Scenes>,
        examples: Box<dyn Fn() -> Option<Vec<Example>>>,
    ) {
        let latest = Rc::new(Cell::new(0_u32));
        effect(move || {
            let (latest, number) = (latest.clone(), latest.get() + 1);
            latest.set(number);
            let Some((round, examples)) = self.round.get().zip(examples()) else {
                return answer.set(None);
            };
            if let Some(reason) = obstacle(&round).or_else(|| flaw(examples.first()?)) {
                return answer.set(Some(Err(reason)));
            }
            // A board that is being set up would flicker.
            if staging != Staging::Outcomes {
                answer.set(None);
            }
            let card = Card { examples, ..round.card };
            let request = SceneRequest { card, program: round.program, staging };
            let tester = self.state.runner.tester();
            spawn_local(async move {
                let scenes = tester.scenes(request).await;
                if latest.get() == number {
                    answer.set(Some(scenes.map_err(|fault| sentence(&fault.to_string()))));
                }
            });
        });
    }
}

/// Why a program is not to be played again.
fn obstacle(round: &ShownRound) -> Option<String> {
    let error = round.failure.as_ref().filter(|failure| failure.battle.is_none())?;
    let runs_away = error.may_be_lost_tester() || error.error_type == "MemoryError";
    runs_away.then(|| "There is no battle to show, as the program runs away.".to_owned())
}
