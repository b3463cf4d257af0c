//! The gallery: a few cards at hand, and all of them in a dialog.

use card::Fields;
use gloo::events::EventListener;
use leptos::prelude::*;
use ui::{CardFace, Dialog, Palette, Shape, gallery, icon};

use super::method::REPAIR;
use crate::state::{State, Work};

const REPAIR_MEANS: &str = "The model’s first program fails, and it repairs it.";
/// Besides the first card of each type, this many that need repair are at hand.
const REPAIRS_AT_HAND: usize = 3;

#[derive(Clone)]
struct GalleryCard {
    work: Work,
    shape: Shape,
    needs_repair: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    Only(Shape),
    NeedsRepair,
}

impl Filter {
    fn admits(self, exhibit: &GalleryCard) -> bool {
        match self {
            Self::All => true,
            Self::Only(shape) => exhibit.shape == shape,
            Self::NeedsRepair => exhibit.needs_repair,
        }
    }

    fn label(self) -> String {
        match self {
            Self::All => "All".to_owned(),
            Self::Only(Shape::Hero) => "Heroes".to_owned(),
            Self::Only(shape) => format!("{}s", shape.label()),
            Self::NeedsRepair => "Need repair".to_owned(),
        }
    }
}

#[component]
pub fn Gallery(state: State) -> impl IntoView {
    let exhibit = |gallery::Entry { card, needs_repair }| {
        let work = Work::from(&card);
        GalleryCard { shape: Shape::of(&work.fields), work, needs_repair }
    };
    let exhibits: Vec<_> = gallery::entries().into_iter().map(exhibit).collect();
    let firsts = Shape::ALL.into_iter().filter_map(|shape| {
        exhibits.iter().find(|exhibit| exhibit.shape == shape && !exhibit.needs_repair)
    });
    let repairs = exhibits.iter().filter(|exhibit| exhibit.needs_repair).take(REPAIRS_AT_HAND);
    let chips = firsts.chain(repairs).map(|exhibit| chip(state, exhibit.clone())).collect_view();
    let browse = format!("All {} cards", exhibits.len());
    let exhibits = StoredValue::new(exhibits);
    let open = RwSignal::new(false);
    // Back may lead to another view, where this dialog would be unseen and still modal.
    EventListener::new(&window(), "popstate", move |_| open.set(false)).forget();
    view! {
        <div class="shelf" role="group" aria-labelledby="shelf-heading">
            <h3 id="shelf-heading">"Or try one of ours"</h3>
            {chips}
            <button
                type="button"
                class="browse"
                data-testid="gallery"
                aria-haspopup="dialog"
                on:click=move |_| open.set(true)
            >
                {browse}
            </button>
        </div>
        <Dialog open title="Gallery" class="gallery"><Exhibition state open exhibits /></Dialog>
    }
    .into_any()
}

fn chip(state: State, GalleryCard { work, needs_repair, .. }: GalleryCard) -> impl IntoView {
    let Fields { name, cost, .. } = work.fields.clone();
    let colour = format!("--frame: {}", Palette::of(&work.fields).frame);
    let fields = work.fields.clone();
    view! {
        <button
            type="button"
            data-testid="example"
            data-cost=cost
            style=colour
            title=needs_repair.then_some(REPAIR_MEANS)
            aria-pressed=move || (*state.fields.read() == fields).to_string()
            on:click=move |_| state.open(work.clone())
        >
            {name}
            {needs_repair.then(|| icon(REPAIR))}
        </button>
    }
}

#[component]
fn Exhibition(
    state: State,
    open: RwSignal<bool>,
    exhibits: StoredValue<Vec<GalleryCard>>,
) -> impl IntoView {
    let chosen = RwSignal::new(Filter::All);
    let button = move |filter: Filter| {
        view! {
            <button
                type="button"
                data-testid="gallery-filter"
                aria-pressed=move || (chosen.get() == filter).to_string()
                on:click=move |_| chosen.set(filter)
            >
                {filter.label()}
            </button>
        }
    };
    let filters = [Filter::All].into_iter().chain(Shape::ALL.map(Filter::Only));
    let filters = filters.chain([Filter::NeedsRepair]).map(button).collect_view();
    let tile = move |exhibit: GalleryCard| {
        let (fields, examples) = (exhibit.work.fields.clone(), exhibit.work.examples.len());
        let words = format!("{}, {}. {}", fields.name, exhibit.shape.label(), fields.text);
        let repair = exhibit.needs_repair.then(|| {
            view! { <span class="badge" data-tone="warn">{icon(REPAIR)}" needs repair"</span> }
        });
        let examples = (examples > 0)
            .then(|| view! { <span class="badge">{ui::count(examples, "example")}</span> });
        let work = exhibit.work.clone();
        let choose = move |_| {
            state.open(work.clone());
            open.set(false);
            // After the dialog has given the focus back.
            request_animation_frame(|| ui::focus("generate"));
        };
        view! {
            <li hidden=move || !chosen.get().admits(&exhibit)>
                <button type="button" data-testid="gallery-card" on:click=choose>
                    <span class="picture"><CardFace fields lazy=true /></span>
                    <span class="sr-only">{words}</span>
                    {repair}
                    {examples}
                </button>
            </li>
        }
    };
    view! {
        <div class="toolbar">
            <div class="segmented" role="group" aria-label="Cards to show">{filters}</div>
            <p class="hint">{icon(REPAIR)}" "{REPAIR_MEANS}</p>
        </div>
        <ul>{exhibits.get_value().into_iter().map(tile).collect_view()}</ul>
    }
    .into_any()
}
