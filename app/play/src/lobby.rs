//! Before a game: what to play with, and why a card cannot be played.

use card::{Class, Fields};
use leptos::prelude::*;
use ui::CardFace;
use ui::elements::{Button, group, live, nothing, text};
use ui::play::{OpenCard, PlayRequest};
use ui::views::ViewRequest;

use crate::game::Options;
use crate::session::Session;

pub fn view(session: Session) -> AnyView {
    let card = Memo::new(move |_| session.workbench.context.read().card.as_ref().map(Fields::from));
    let face = move || card.get().map(|fields| view! { <CardFace fields /> });
    let options = session.options;
    view! {
        <div class="intro">
            <hgroup>
                <h2>"Play your card "<em>"against the bot."</em></h2>
                <p>"A whole game, with the rest of both decks filled from our own cards."</p>
            </hgroup>
        </div>
        <div class="panel panel-body lobby" data-testid="play-lobby">
            {face}
            <div class="lobby-choices">
                <div role="status" data-testid="play-bench">{live(move || open_card(session))}</div>
                {live(move || sets(session))}
                <div class="lobby-options">
                    {classes("Your class", "The card’s, or any", options, |it| &mut it.class)}
                    {classes("The bot’s class", "Any", options, |it| &mut it.enemy_class)}
                    {first_turn(options)}
                </div>
                <label>
                    <input
                        type="checkbox"
                        data-testid="play-in-hand"
                        prop:checked=move || !options.get().is_shuffled_in
                        on:change=move |event| options.write().is_shuffled_in = !event_target_checked(&event)
                    />
                    " Start with my card in my hand"
                </label>
                {live(move || match &*session.game.read() {
                    Some(game) => Button::new("").saying(format!("Back to the game with {}", game.title()), move || session.resume()),
                    None => nothing(),
                })}
            </div>
        </div>
    }
    .into_any()
}

fn open_card(session: Session) -> AnyView {
    let leave = || {
        Button::new("")
            .saying("Open the workbench", move || session.workbench.ask(&ViewRequest::Close))
    };
    let write = move || {
        session.is_awaited.set(true);
        session.request(&PlayRequest::Write);
    };
    let (words, buttons) = match session.status.get().open_card {
        OpenCard::Busy => ("Getting the card’s program ready…".to_owned(), Vec::new()),
        OpenCard::Unfinished(why) => (why, vec![leave()]),
        OpenCard::Unplayable(why) => {
            (why, vec![Button::new("primary").saying("Have the model write one", write), leave()])
        }
        OpenCard::Ready(playable) => {
            let words = format!("Play {}", playable.card.name);
            let deal = move || session.deal(None, vec![(*playable).clone()]);
            (String::new(), vec![Button::new("primary").saying(words, deal)])
        }
    };
    group("lobby-bench", vec![text("", words), group("toolbar", buttons)])
}

fn sets(session: Session) -> AnyView {
    let button = |(name, size): (String, usize)| {
        let words = format!("{name} ({})", ui::count(size, "card"));
        Button::new("small").saying(words, move || session.request(&PlayRequest::Set(name.clone())))
    };
    let mut sets: Vec<_> = session.status.get().sets.into_iter().map(button).collect();
    if sets.is_empty() {
        return nothing();
    }
    sets.insert(0, text("hint", "Or play a whole set:"));
    group("toolbar lobby-sets", sets)
}

fn classes(
    label: &'static str,
    any: &'static str,
    options: RwSignal<Options>,
    slot: fn(&mut Options) -> &mut Option<Class>,
) -> AnyView {
    let classes = Class::ALL.iter().copied().filter(|class| *class != Class::Neutral);
    let choices = [(None, any)].into_iter().chain(classes.map(|it| (Some(it), it.label())));
    select(label, choices.collect(), options, slot)
}

fn first_turn(options: RwSignal<Options>) -> AnyView {
    let choices = vec![(None, "Toss a coin"), (Some(true), "You"), (Some(false), "The bot")];
    select("First turn", choices, options, |it| &mut it.goes_first)
}

fn select<T: Copy + PartialEq + Send + 'static>(
    label: &'static str,
    choices: Vec<(T, &'static str)>,
    options: RwSignal<Options>,
    slot: fn(&mut Options) -> &mut T,
) -> AnyView {
    let now = *slot(&mut options.get_untracked());
    let option = |&(value, words): &(T, &'static str)| view! { <option selected=value == now>{words}</option> };
    let listed = choices.iter().map(option).collect_view();
    let choose = move |event| {
        let chosen = event_target_value(&event);
        if let Some((value, _)) = choices.iter().find(|(_, words)| *words == chosen) {
            *slot(&mut options.write()) = *value;
        }
    };
    view! { <label>{label}<select on:change=choose>{listed}</select></label> }.into_any()
}
