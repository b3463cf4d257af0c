//! The workbench's last panel: a game with the card, and what it should cost.

use card::Card;
use leptos::prelude::*;
use report::Verdict;
use ui::elements::{Button, group, live, nothing, text};
use ui::play::{NewGame, OpenCard};
use wasm_bindgen_futures::spawn_local;

use super::controls::{progress_bar, switch};
use super::plot;
use crate::fair::prices::{Price, SEED, judgement, key};
use crate::keep::state::Keep;
use crate::play::{load, start_game, work_on_show};
use crate::state::State;

const INVITATION: &str = "Play a whole game with it against the bot. Or have the bot play some \
                          hundreds against itself, to find what the card should cost.";

#[component]
pub fn FairPanel(state: State, keep: Keep) -> impl IntoView {
    let prices = state.prices;
    prices.load();
    let work = Memo::new(move |_| work_on_show(state));
    let measurement = Memo::new(move |_| prices.of(&work.read().as_ref().ok()?.1));
    let label = move || {
        let label =
            if measurement.read().is_some() { "Measure again" } else { "Find the fair cost" };
        work.read().is_ok().then_some(label)
    };
    let start = move || {
        if let Ok((card, program)) = work.get() {
            prices.measure(state.runner, vec![(card.name, program)]);
        }
    };
    let body = live(move || match (work.get(), measurement.get()) {
        (Ok(work), Some(Ok(price))) => account(state, keep, work, &price),
        (Ok(_), Some(Err(why))) => {
            view! { <p class="notice" role="alert" data-testid="fair-refusal">{why}</p> }.into_any()
        }
        (Err(OpenCard::Unfinished(why) | OpenCard::Unplayable(why)), _) => {
            text("hint", format!("{why} {INVITATION}"))
        }
        _ => text("hint", INVITATION),
    });
    view! {
        <section class="panel fair-panel" aria-labelledby="fair-heading" data-testid="fair">
            <header>
                <h2 id="fair-heading">"Play and price"</h2>
                <div class="toolbar">
                    {switch(prices, Box::new(label), Box::new(start))}
                    <button
                        type="button"
                        class="small primary"
                        data-testid="play-card"
                        on:click=move |_| start_game(keep, NewGame::OpenCard)
                    >
                        "Play it"
                    </button>
                </div>
            </header>
            <div class="panel-body">{progress_bar(prices)}{body}</div>
        </section>
    }
    .into_any()
}

fn account(state: State, keep: Keep, work: (Card, String), price: &Price) -> AnyView {
    let (estimate, printed) = (&price.estimate, work.0.cost);
    let (tone, word) =
        if price.is_whole { judgement(estimate, printed) } else { ("busy", "so far") };
    let method = format!(
        "From {} games of the bot against itself. At its fair cost, the card wins as often as a plain \
         minion of that cost. The band is the 95% interval.",
        estimate.games
    );
    let rounds = state.runner.run.rounds.read();
    let verdict =
        rounds.iter().find(|round| round.code == work.1).map(|round| round.report.verdict);
    let doubt = match verdict {
        Some(Verdict::Fails) => {
            Some("This program fails a test, so the figure may not be your card’s.")
        }
        Some(Verdict::Unsure) => {
            Some("This program may not be what you meant, and the figure is the program’s.")
        }
        _ => None,
    };
    let caveats = price.caveats.iter().map(String::as_str).chain(doubt);
    let caveats = caveats
        .map(|words| view! { <p class="notice" data-testid="fair-caveat">{words.to_owned()}</p> });
    let witness = estimate.witness.and_then(|trial| serde_json::to_value(trial).ok());
    let story = witness.map_or_else(nothing, |trial| {
        Button::new("small").saying("Watch a game in which it mattered", move || {
            let (work, trial) = (work.clone(), trial.clone());
            spawn_local(async move {
                let key = key(&work.1);
                match load(&state.runner.tester(), work, keep.art_key()).await.map(Box::new) {
                    Ok(playable) => {
                        start_game(keep, NewGame::Watch { playable, seed: SEED, trial })
                    }
                    Err(why) => drop(state.prices.found.write().insert(key, Err(why))),
                }
            });
        })
    });
    let headline = view! {
        <p class="fair-headline" role="status" aria-busy=(!price.is_whole).to_string() data-tone=tone>
            <span data-testid="fair-headline">{estimate.headline(printed.into())}</span>
            " "
            {text("badge", word)}
        </p>
    };
    let words =
        vec![headline.into_any(), caveats.collect_view().into_any(), text("hint", method), story];
    group("fair-account", vec![group("", words), plot::win_rates(estimate, printed)])
}
