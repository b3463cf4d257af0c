//! A program's battle. A trial keeps none, as they are large, so the tester plays it again.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use repair::Tester;
use report::replay::Replay;
use report::scene::{SceneRequest, Staging};
use report::{Failure, TestRequest};
use ui::Fault;
use ui::board::Replayer;
use wasm_bindgen_futures::spawn_local;

use crate::data::Data;
use crate::state::State;

/// Cards that are leafed past more quickly than this get no battle, so that none queue up.
const SETTLING_MS: u32 = 200;

type Played = Option<(Replay, Option<Failure>)>;

/// The battle in which a test failed, or else a scene of the program at work.
#[component]
pub fn Battle(state: State, data: Data, request: TestRequest, has_failed: bool) -> impl IntoView {
    let played = RwSignal::new(None::<Result<Played, Fault>>);
    let test = StoredValue::new((data, request));
    let play = move || {
        let (data, request) = test.get_value();
        played.set(None);
        spawn_local(async move {
            TimeoutFuture::new(SETTLING_MS).await;
            if played.is_disposed() {
                return;
            }
            // From here it runs to its end, as cancelling would cost the worker.
            let result = match has_failed {
                true => failed_battle(state, &data, &request).await,
                false => scene(state, &data, request).await,
            };
            played.try_set(Some(result));
        });
    };
    play();
    let hint = |text: &'static str| view! { <p class="hint">{text}</p> }.into_any();
    let body = move || match played.get() {
        None => hint("Playing it again…"),
        Some(Ok(None)) if has_failed => hint("There is none: the test failed outside its battles."),
        Some(Ok(None)) => hint("The tester has no scene for this card."),
        Some(Ok(Some((replay, Some(failure))))) => view! { <Replayer replay failure /> }.into_any(),
        Some(Ok(Some((replay, None)))) => view! { <Replayer replay /> }.into_any(),
        Some(Err(fault)) => view! {
            <div class="notice" role="alert">
                <p>{ui::explain("tester", &fault)}</p>
                <button type="button" on:click=move |_| play()>"Try again"</button>
            </div>
        }
        .into_any(),
    };
    view! {
        <section data-testid="bench-battle">
            <h4>{if has_failed { "The battle in which it failed" } else { "The program at work" }}</h4>
            {body}
        </section>
    }
}

async fn failed_battle(state: State, data: &Data, request: &TestRequest) -> Result<Played, Fault> {
    let failure = state.workers.judge(data).test(request).await?.failure;
    Ok(failure.and_then(|mut failure| Some((*failure.battle.take()?, Some(failure)))))
}

async fn scene(state: State, data: &Data, test: TestRequest) -> Result<Played, Fault> {
    let request =
        SceneRequest { card: test.card, program: test.program, staging: Staging::Telling };
    let scenes = state.workers.tester(data).scenes(request).await?;
    Ok(scenes.into_iter().next().map(|scene| (scene.replay, scene.failure)))
}
