//! The visitor's form. A booth may have no keyboard, so a whole card can be made by touch.

use card::{Fields, Kind, MAX_NUMBER};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html::{Div, Textarea};
use leptos::prelude::*;

use crate::booth::Booth;
use crate::fit::keep_fitted;

const KEYWORDS: [&str; 5] = ["Taunt.", "Rush.", "Lifesteal.", "Reborn.", "Divine Shield."];
const TRIGGERS: [&str; 4] =
    ["Battlecry:", "Deathrattle:", "Spellburst:", "At the end of your turn,"];
const EFFECTS: [&str; 6] = [
    "Discover a spell.",
    "Draw a card.",
    "Gain 4 Armor.",
    "Deal 2 damage to all enemies.",
    "Give your minions +1/+1.",
    "Summon a 2/2 Fox.",
];

type Slot = fn(&mut Fields) -> &mut String;

#[component]
pub fn VisitorForm(booth: Booth) -> impl IntoView {
    let fields = booth.fields;
    let kind = Memo::new(move |_| Kind::from_label(&fields.read().kind));
    let refusal = RwSignal::new(None);
    let text = NodeRef::<Textarea>::new();
    text.on_load(|text| drop(text.focus()));
    let frame = NodeRef::<Div>::new();
    keep_fitted(frame, || {});

    let answer = move || {
        if let Err(error) = booth.answer() {
            refusal.set(Some(format!("The {error}.")));
        }
    };
    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        answer();
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            event.prevent_default();
            answer();
        }
    };
    let kind_button = move |choice: Kind| {
        view! {
            <button
                type="button"
                aria-pressed=move || (kind.get() == Some(choice)).to_string()
                on:click=move |_| fields.write().kind = choice.label().into()
            >
                {choice.label()}
            </button>
        }
    };
    let steppers = move || {
        let cost: (_, Slot, _) = ("Cost", |f| &mut f.cost, 0);
        let attack: (_, Slot, _) = ("Attack", |f| &mut f.attack, 0);
        let numbers = match kind.get() {
            Some(Kind::Minion) => vec![cost, attack, ("Health", |f| &mut f.health, 1)],
            Some(Kind::Weapon) => vec![cost, attack, ("Durability", |f| &mut f.durability, 1)],
            Some(Kind::Location) => vec![cost, ("Uses", |f| &mut f.durability, 1)],
            _ => vec![cost],
        };
        let stepper = |(label, slot, least)| view! { <Stepper label number=slot least fields /> };
        numbers.into_iter().map(stepper).collect_view()
    };
    let phrases = move || {
        let openings = match kind.get() {
            Some(Kind::Minion) => [&KEYWORDS[..], &TRIGGERS].concat(),
            Some(Kind::Weapon) => TRIGGERS.to_vec(),
            _ => Vec::new(),
        };
        let button = move |phrase: &'static str| {
            let add = move |_| {
                let text = &mut fields.write().text;
                *text = format!("{} {phrase}", text.trim_end()).trim_start().to_owned();
            };
            view! { <button type="button" data-testid="booth-phrase" on:click=add>{phrase}</button> }
        };
        openings.into_iter().chain(EFFECTS).map(button).collect_view()
    };
    view! {
        <form class="booth-form" autocomplete="off" novalidate on:submit=on_submit>
            <div class="booth-fields" node_ref=frame>
                <div class="booth-row">
                    <input
                        aria-label="Name"
                        data-testid="booth-name"
                        spellcheck="false"
                        prop:value=move || fields.read().name.clone()
                        on:input=move |event| fields.write().name = event_target_value(&event)
                    />
                    <div class="booth-row" role="group" aria-label="Type">
                        {[Kind::Minion, Kind::Spell, Kind::Weapon, Kind::Location].map(kind_button)}
                    </div>
                </div>
                <div class="booth-row">{steppers}</div>
                <textarea
                    rows="2"
                    aria-label="What the card does"
                    placeholder="What does your card do? Type it, or touch the phrases."
                    data-testid="booth-text"
                    spellcheck="false"
                    node_ref=text
                    prop:value=move || fields.read().text.clone()
                    on:input=move |event| fields.write().text = event_target_value(&event)
                    on:keydown=on_key
                ></textarea>
                <div class="booth-phrases" role="group" aria-label="Phrases to add">{phrases}</div>
            </div>
            <p class="booth-refusal" role="alert" data-testid="booth-refusal">{refusal}</p>
            <div class="booth-row">
                <button type="submit" class="primary" data-testid="booth-generate">
                    "Write its program"
                </button>
                <button type="button" on:click=move |_| fields.write().text.clear()>
                    "Clear the text"
                </button>
            </div>
        </form>
    }
}

#[component]
fn Stepper(
    label: &'static str,
    number: Slot,
    least: u32,
    fields: RwSignal<Fields>,
) -> impl IntoView {
    let add = move |change: i32| {
        let mut fields = fields.write();
        let text = number(&mut fields);
        let value = text.parse().unwrap_or(least).saturating_add_signed(change);
        *text = value.clamp(least, MAX_NUMBER).to_string();
    };
    view! {
        <div class="booth-stepper" role="group" aria-label=label>
            <button type="button" aria-label=format!("Less {label}") on:click=move |_| add(-1)>"−"</button>
            <output>{label}" "<b>{move || number(&mut fields.get()).clone()}</b></output>
            <button type="button" aria-label=format!("More {label}") on:click=move |_| add(1)>"+"</button>
        </div>
    }
}
