//! What the form shows of a kept card: its art, its set, and what can be brought back.

use leptos::prelude::*;
use ui::Phase;
use ui::card_face::ArtEditor;

use super::parts::{action, announced, banner};
use crate::keep::list::MAX_SET_NAME_CHARS;
use crate::keep::state::Keep;
use crate::keep::tested::Tested;

pub fn art_editor(keep: Keep) -> AnyView {
    let (fields, art) = (keep.state.fields, Memo::new(move |_| keep.open_art()));
    let on_change = Callback::new(move |art| keep.change_art(art));
    let card = Signal::derive(move || keep.state.opened.get().to_string());
    view! { <ArtEditor fields art on_change card /> }.into_any()
}

pub fn set_field(keep: Keep) -> AnyView {
    let name = Memo::new(move |_| keep.open.read().record.set.clone());
    let rename = move |event| {
        let name = event_target_value(&event);
        keep.amend(&|record| record.set.clone_from(&name));
    };
    view! {
        <div class="field" data-field="set">
            <label for="card-set">"Set"</label>
            <input
                id="card-set"
                data-testid="card-set"
                list="set-names"
                autocomplete="off"
                placeholder="None"
                maxlength=MAX_SET_NAME_CHARS
                prop:value=name
                on:input=rename
            />
        </div>
    }
    .into_any()
}

pub fn offers(keep: Keep) -> AnyView {
    announced(keep, |keep| {
        let mut offers = Vec::new();
        if !keep.dropped_examples.read().is_empty() {
            let words = "The gallery’s examples were for its own text, and have gone with it.";
            let undo = action(keep, "keep-examples", "Keep them", keep_dropped_examples);
            offers.push(banner("halted", "shed-notice", words, vec![undo]));
        }
        if fallback(keep).is_some() {
            let back = action(keep, "bring-back", "Bring it back", |keep| {
                fallback(keep).inspect(|kept| keep.test(kept, &keep.on_show()));
                ui::focus("generate");
            });
            let words = "This card’s last good program is kept.";
            offers.push(banner("halted", "kept-notice", words, vec![back]));
        }
        offers
    })
}

fn keep_dropped_examples(keep: Keep) {
    let dropped = std::mem::take(&mut *keep.dropped_examples.write());
    keep.state.examples.write().extend(dropped);
    ui::focus("card-text");
}

/// A kept program, when the run on show has none as good.
fn fallback(keep: Keep) -> Option<Tested> {
    let run = keep.state.runner.run;
    match run.phase.get() {
        Phase::Ended { verdict, .. } if verdict.is_faultless() => return None,
        phase if phase.is_running() => return None,
        _ => {}
    }
    let (open, shown) = (keep.open.read(), run.draft.read());
    let card = &open.record.card;
    let is_other = |kept: &&Tested| kept.program != *shown && kept.program_for(card) != *shown;
    open.record.fallbacks().filter(is_other).min_by_key(|kept| !kept.fits(card)).cloned()
}
