//! What the form shows of a kept card: its art, its set, and what can be brought back.

use leptos::prelude::*;
use ui::card_face::ArtEditor;
use ui::elements::{group, live, nothing};
use ui::{CardFace, Phase};

use super::banner;
use crate::keep::Keep;
use crate::keep::list::MAX_SET_NAME_CHARS;
use crate::keep::programs::Tested;

/// The parts that come with the second half of the module.
#[derive(Clone, Copy)]
pub struct Extras {
    editor: fn(Keep) -> AnyView,
    offers: fn(Keep) -> AnyView,
}

impl Keep {
    pub(super) fn complete_form(self) {
        self.extras.set(Some(Extras { editor: Self::art_editor, offers: Self::live_offers }));
    }

    pub fn face(self) -> AnyView {
        let fields = self.state.fields;
        live(move || match self.extras.get() {
            Some(extras) => untrack(|| (extras.editor)(self)),
            None => group("art-editor", vec![view! { <CardFace fields /> }.into_any()]),
        })
    }

    pub fn offers(self) -> AnyView {
        live(move || self.extras.get().map_or_else(nothing, |it| untrack(|| (it.offers)(self))))
    }

    fn art_editor(self) -> AnyView {
        let (fields, art) = (self.state.fields, Memo::new(move |_| self.open_art()));
        let on_change = Callback::new(move |art| self.change_art(art));
        let card = Signal::derive(move || self.state.opened.get().to_string());
        view! { <ArtEditor fields art on_change card /> }.into_any()
    }

    pub fn set_field(self) -> AnyView {
        let name = Memo::new(move |_| self.open.read().record.set.clone());
        let rename = move |event| {
            let name = event_target_value(&event);
            self.amend(&|record| record.set.clone_from(&name));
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

    fn live_offers(self) -> AnyView {
        self.announced(|keep| {
            let mut offers = Vec::new();
            if !keep.shed.read().is_empty() {
                let words = "The gallery’s examples were for its own text, and have gone with it.";
                let undo = keep.button("keep-examples", "Keep them", Self::keep_shed_examples);
                offers.push(banner("halted", "shed-notice", words, vec![undo]));
            }
            if keep.fallback().is_some() {
                let back = keep.button("bring-back", "Bring it back", |keep| {
                    keep.fallback().inspect(|kept| keep.test(kept, &keep.on_show()));
                    ui::focus("generate");
                });
                let words = "This card’s last good program is kept.";
                offers.push(banner("halted", "kept-notice", words, vec![back]));
            }
            offers
        })
    }

    fn keep_shed_examples(self) {
        let shed = std::mem::take(&mut *self.shed.write());
        self.state.examples.write().extend(shed);
        ui::focus("card-text");
    }

    /// A kept program, when the run on show has none as good.
    fn fallback(self) -> Option<Tested> {
        let run = self.state.runner.run;
        match run.phase.get() {
            Phase::Ended { verdict, .. } if verdict.is_faultless() => return None,
            phase if phase.is_running() => return None,
            _ => {}
        }
        let (open, shown) = (self.open.read(), run.draft.read());
        let card = &open.record.card;
        let is_other = |kept: &&Tested| kept.program != *shown && kept.program_for(card) != *shown;
        open.record.fallbacks().filter(is_other).min_by_key(|kept| !kept.fits(card)).cloned()
    }
}
