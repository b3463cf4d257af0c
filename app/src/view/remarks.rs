//! What the model makes of the card, said as it is typed.

use card::MAX_TEXT_CHARS;
use futures::FutureExt;
use futures::future::RemoteHandle;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use messages::inspection::UnknownWord;
use wasm_bindgen_futures::spawn_local;

use crate::state::{State, UnknownWords};

/// A pause in typing, so that a word is not marked before it is finished.
const PAUSE_MS: u32 = 400;
const MOST_WORDS_NAMED: usize = 8;

/// Keeps `state.unknown` up with the form.
pub fn follow_unknown_words(state: State) {
    let text = Memo::new(move |_| state.fields.read().text.clone());
    // The effect keeps the handle until it next runs, and dropping that cancels the question.
    Effect::new(move |_: Option<RemoteHandle<()>>| {
        state.runner.model_status.track();
        let text = text.get();
        let ask = async move {
            TimeoutFuture::new(PAUSE_MS).await;
            if let Some(words) = state.runner.unknown_words(&text).await {
                state.unknown.set(UnknownWords { text, words });
            }
        };
        let (task, handle) = ask.remote_handle();
        spawn_local(task);
        handle
    });
}

/// The form's text, with a `mark` on each unknown word that is still where it was found.
pub fn marked_text(state: State) -> Vec<AnyView> {
    let (text, unknown) = (&state.fields.read().text, state.unknown.read());
    let mut pieces = Vec::new();
    let mut done = 0;
    for &UnknownWord { start, end, .. } in &unknown.words {
        let (Some(before), Some(word)) = (text.get(done..start), text.get(start..end)) else {
            break;
        };
        if unknown.text.get(start..end) == Some(word) {
            pieces.extend((!before.is_empty()).then(|| before.to_owned().into_any()));
            pieces.push(
                view! { <mark data-testid="unknown-word">{word.to_owned()}</mark> }.into_any(),
            );
            done = end;
        }
    }
    pieces.push(text[done..].to_owned().into_any());
    pieces
}

pub fn unknown_words_remark(unknown: &UnknownWords) -> Option<String> {
    let mut named = Vec::new();
    for UnknownWord { start, end, read_as } in &unknown.words {
        let word = unknown.text.get(*start..*end)?;
        let name = match read_as {
            Some(known) => format!("“{word}” (read as “{known}”)"),
            None => format!("“{word}”"),
        };
        if !named.contains(&name) {
            named.push(name);
        }
    }
    let more = named.len().saturating_sub(MOST_WORDS_NAMED);
    named.truncate(MOST_WORDS_NAMED);
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    (!named.is_empty()).then(|| format!("The model does not know {}{more}.", named.join(", ")))
}

#[component]
pub fn Remarks(state: State) -> impl IntoView {
    let remark = |id: &'static str, tone: &'static str, text: Memo<Option<String>>| {
        move || {
            let text = text.get()?;
            Some(view! { <p class="notice" data-tone=tone data-testid=id>{text}</p> })
        }
    };
    let unknown = Memo::new(move |_| unknown_words_remark(&state.unknown.read()));
    let excess = Memo::new(move |_| {
        let length = state.fields.read().text.trim().chars().count();
        (length > MAX_TEXT_CHARS && !state.refused.get()).then(|| {
            format!("The text has {length} characters, and the limit is {MAX_TEXT_CHARS}.")
        })
    });
    // They change too often to be announced, and so only describe the field.
    view! {
        <div id="remarks" class="remarks">
            {[remark("unknown-words", "warn", unknown), remark("too-long", "fail", excess)]}
        </div>
    }
    .into_any()
}
