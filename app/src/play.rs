//! The workbench's end of the Play view: it loads the programs to play, and takes a move back to
//! be corrected. Only [`Desk`]'s signals are in the form's download.

use card::Card;
use card::example::Example;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use report::scene::{SceneRequest, Staging};
use ui::Start;
use ui::play::{Bench, Briefing, Entrant, Errand, Plea};
use ui::verdict::sentence;
use ui::workers::Tester;
use wasm_bindgen_futures::spawn_local;

use crate::battle::Session;
use crate::keep::{Contender, Keep};
use crate::state::{State, Work};

/// A deck has room for no more.
const MOST_ENTRANTS: usize = 30;
const LOOK_MS: u32 = 30;

#[derive(Clone, Copy, Default)]
pub struct Desk {
    /// A [`Briefing`] and a [`Plea`], as JSON.
    pub briefing: RwSignal<String>,
    pub plea: RwSignal<String>,
    errand: RwSignal<Option<(u32, Errand)>>,
}

impl Desk {
    pub fn send(self, keep: Keep, errand: Errand) {
        self.errand.update(|last| *last = Some((last.as_ref().map_or(1, |it| it.0 + 1), errand)));
        keep.show_play();
    }

    /// Of more than a deck holds, it takes some at random.
    pub fn send_set(self, keep: Keep, tester: Tester, title: String, mut cards: Vec<Contender>) {
        cards.sort_by_cached_key(|_| (js_sys::Math::random() * 1e9) as u32);
        spawn_local(async move {
            let (mut entrants, mut left_out) = (Vec::new(), Vec::new());
            for Contender { name, work, art, .. } in cards {
                match work {
                    Some(_) if entrants.len() == MOST_ENTRANTS => {}
                    Some(work) => match enter(&tester, work, art).await {
                        Ok(entrant) => entrants.push(entrant),
                        Err(_) => left_out.push(name),
                    },
                    None => left_out.push(name),
                }
            }
            self.send(keep, Errand::PlaySet { title, entrants, left_out });
        });
    }
}

/// The workbench's card and the program on show, or why there is none to play.
pub fn work_on_show(state: State) -> Result<(Card, String), Bench> {
    let unfinished = |error| Bench::Unfinished(format!("The card is not finished: its {error}."));
    let (card, run) = (state.card().map_err(unfinished)?, state.runner.run);
    let is_same = |then: &Card| Card { examples: card.examples.clone(), ..then.clone() } == card;
    let lack = match state.runner.trouble.get() {
        _ if run.phase.get().is_running() => return Err(Bench::Busy),
        _ if state.editing.get() => None,
        Some(trouble) if run.chosen.get().is_none() => Some(trouble),
        _ if run.chosen.get().is_none() => Some(format!("{} has no program yet.", card.name)),
        _ if run.card.read().as_ref().is_some_and(is_same) => None,
        _ => Some(format!("{} has changed since its program was written.", card.name)),
    };
    lack.map_or_else(|| Ok((card, state.program())), |why| Err(Bench::Unplayable(why)))
}

/// The error is a sentence.
pub async fn enter(
    tester: &Tester,
    (card, program): (Card, String),
    art: Option<String>,
) -> Result<Entrant, String> {
    let design = tester.declare(&program).await.map_err(|fault| sentence(&fault.to_string()))?;
    Ok(Entrant { card, program, design, art })
}

/// Keeps the view briefed while it is open, and does what it asks.
pub fn serve(keep: Keep, session: Session) {
    let (state, bench) = (session.state, RwSignal::new(Bench::Busy));
    let work = Memo::new(move |_| keep.is_playing().then(|| work_on_show(state)));
    Effect::new(move || {
        let wanted = work.get();
        bench.set(wanted.clone().and_then(Result::err).unwrap_or_default());
        let Some(Ok(own)) = wanted.clone() else { return };
        spawn_local(async move {
            let entered = enter(&state.runner.tester(), own, keep.art_key()).await;
            if work.get_untracked() == wanted {
                bench.set(entered.map_or_else(Bench::Unplayable, |it| Bench::Ready(Box::new(it))));
            }
        });
    });
    Effect::new(move || {
        let sets = if keep.is_playing() { keep.sets() } else { Vec::new() };
        let briefing = Briefing { bench: bench.get(), sets, errand: state.desk.errand.get() };
        state.desk.briefing.set(serde_json::to_string(&briefing).expect("it is plain data"));
    });
    Effect::new(move || {
        let Ok(plea) = serde_json::from_str(&state.desk.plea.get()) else { return };
        untrack(|| match plea {
            Plea::Write => drop(state.begin(Start::Card)),
            Plea::Set(name) => {
                let cards = keep.contenders_in(&name);
                state.desk.send_set(keep, state.runner.tester(), name, cards);
            }
            Plea::Correct(both) => spawn_local(correct(keep, session, both.0, both.1)),
        });
    });
}

/// Opens the card, and the move as a battle of the program that the card has now.
async fn correct(keep: Keep, session: Session, entrant: Entrant, example: Example) {
    let state = session.state;
    if !untrack(|| keep.open_like(&entrant.card)) {
        state.open(Work::from(&entrant.card));
    }
    let (phase, opened) = (state.runner.run.phase, state.opened.get_untracked());
    if !phase.get_untracked().is_running() && session.subject.read_untracked().is_none() {
        state.begin(Start::Test(entrant.program)).ok();
    }
    keep.show_workbench();
    while phase.get_untracked().is_running() {
        TimeoutFuture::new(LOOK_MS).await;
    }
    let Some(subject) = session.subject.get_untracked() else { return };
    let card = Card { examples: vec![example], ..subject.card };
    let request = SceneRequest { card, program: subject.program, staging: Staging::Outcomes };
    let scenes = state.runner.tester().scenes(request).await;
    match scenes.as_deref() {
        _ if state.opened.get_untracked() != opened => return,
        Ok([scene, ..]) if scene.replay.outcome().is_some() => session.correct(scene, None),
        Ok(_) => {
            session.refuse("That move cannot be played again here. Set up a board like it.".into())
        }
        Err(fault) => session.refuse(sentence(&fault.to_string())),
    }
    request_animation_frame(|| {
        document().get_element_by_id("battle-heading").inspect(|it| it.scroll_into_view());
    });
}
