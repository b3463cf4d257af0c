//! The workbench's end of the Play view: it loads the programs to play, and takes a move back to
//! be corrected.

use card::Card;
use card::example::Example;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use report::scene::{SceneRequest, Staging};
use ui::Start;
use ui::play::{NewGame, OpenCard, PlayRequest, Playable, WorkbenchStatus};
use ui::verdict::sentence;
use ui::workers::Tester;
use wasm_bindgen_futures::spawn_local;

use crate::battle::session::Session;
use crate::keep::games::KeptCard;
use crate::keep::state::Keep;
use crate::state::{State, Work};

/// A deck has room for no more.
const MOST_CARDS: usize = 30;
const LOOK_MS: u32 = 30;

/// Turns to the Play view, which begins this game.
pub fn start_game(keep: Keep, game: NewGame) {
    let numbered = |last: &mut Option<_>| {
        *last = Some((last.take().map_or(1, |(number, _)| number + 1), game))
    };
    keep.state.play_link.new_game.update(numbered);
    keep.show_play();
}

/// Of more than a deck holds, it takes some at random.
pub fn play_set(keep: Keep, title: String, mut cards: Vec<KeptCard>) {
    cards.sort_by_cached_key(|_| (js_sys::Math::random() * 1e9) as u32);
    let tester = keep.state.runner.tester();
    spawn_local(async move {
        let (mut playables, mut left_out) = (Vec::new(), Vec::new());
        for KeptCard { name, work, art, .. } in cards {
            match work {
                Some(_) if playables.len() == MOST_CARDS => {}
                Some(work) => match load(&tester, work, art).await {
                    Ok(playable) => playables.push(playable),
                    Err(_) => left_out.push(name),
                },
                None => left_out.push(name),
            }
        }
        start_game(keep, NewGame::Set { title, playables, left_out });
    });
}

/// The workbench's card and the program on show, or why there is none to play.
pub fn work_on_show(state: State) -> Result<(Card, String), OpenCard> {
    let unfinished =
        |error| OpenCard::Unfinished(format!("The card is not finished: its {error}."));
    let (card, run) = (state.card().map_err(unfinished)?, state.runner.run);
    let is_same = |then: &Card| Card { examples: card.examples.clone(), ..then.clone() } == card;
    let lack = match state.runner.trouble.get() {
        _ if run.phase.get().is_running() => return Err(OpenCard::Busy),
        _ if state.editing.get() => None,
        Some(trouble) if run.chosen.get().is_none() => Some(trouble),
        _ if run.chosen.get().is_none() => Some(format!("{} has no program yet.", card.name)),
        _ if run.card.read().as_ref().is_some_and(is_same) => None,
        _ => Some(format!("{} has changed since its program was written.", card.name)),
    };
    lack.map_or_else(|| Ok((card, state.program())), |why| Err(OpenCard::Unplayable(why)))
}

/// The error is a sentence.
pub async fn load(
    tester: &Tester,
    (card, program): (Card, String),
    art: Option<String>,
) -> Result<Playable, String> {
    let design = tester.declare(&program).await.map_err(|fault| sentence(&fault.to_string()))?;
    Ok(Playable { card, program, design, art })
}

/// Keeps the view informed while it is open, and does what it asks.
pub fn serve(keep: Keep, session: Session) {
    let (state, open_card) = (session.state, RwSignal::new(OpenCard::Busy));
    let work = Memo::new(move |_| keep.is_playing().then(|| work_on_show(state)));
    Effect::new(move || {
        let wanted = work.get();
        open_card.set(wanted.clone().and_then(Result::err).unwrap_or_default());
        let Some(Ok(own)) = wanted.clone() else { return };
        spawn_local(async move {
            let loaded = load(&state.runner.tester(), own, keep.art_key()).await;
            if work.get_untracked() == wanted {
                open_card.set(
                    loaded.map_or_else(OpenCard::Unplayable, |it| OpenCard::Ready(Box::new(it))),
                );
            }
        });
    });
    Effect::new(move || {
        let sets = if keep.is_playing() { keep.sets() } else { Vec::new() };
        let status = WorkbenchStatus {
            open_card: open_card.get(),
            sets,
            new_game: state.play_link.new_game.get(),
        };
        state.play_link.for_play.set(serde_json::to_string(&status).expect("it is plain data"));
    });
    Effect::new(move || {
        let Ok(request) = serde_json::from_str(&state.play_link.from_play.get()) else { return };
        untrack(|| match request {
            PlayRequest::Write => drop(state.begin(Start::Card)),
            PlayRequest::Set(name) => {
                let cards = keep.set_for_games(&name);
                play_set(keep, name, cards);
            }
            PlayRequest::Correct(both) => spawn_local(correct(keep, session, both.0, both.1)),
        });
    });
}

/// Opens the card, and the move as a battle of the program that the card has now.
async fn correct(keep: Keep, session: Session, playable: Playable, example: Example) {
    let state = session.state;
    if !untrack(|| keep.open_like(&playable.card)) {
        state.open(Work::from(&playable.card));
    }
    let (phase, opened) = (state.runner.run.phase, state.opened.get_untracked());
    if !phase.get_untracked().is_running() && session.round.read_untracked().is_none() {
        state.begin(Start::Test(playable.program)).ok();
    }
    keep.show_workbench();
    while phase.get_untracked().is_running() {
        TimeoutFuture::new(LOOK_MS).await;
    }
    let Some(round) = session.round.get_untracked() else { return };
    let card = Card { examples: vec![example], ..round.card };
    let request = SceneRequest { card, program: round.program, staging: Staging::Outcomes };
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
