//! The card: its form, its examples, and the buttons that start and stop a run.

use card::{Class, FieldError, Fields, Kind, Race, Rarity};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html::Div;
use leptos::prelude::*;
use ui::{CardFace, Start};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::state::{State, Work};

/// One control's view of the form.
#[derive(Clone, Copy)]
struct Field {
    /// As [`FieldError::field`] gives it.
    name: &'static str,
    label: &'static str,
    slot: fn(&mut Fields) -> &mut String,
    fields: RwSignal<Fields>,
    error: Memo<Option<FieldError>>,
}

impl Field {
    fn value(self) -> String {
        (self.slot)(&mut self.fields.get()).clone()
    }

    fn set(self, value: String) {
        *(self.slot)(&mut self.fields.write()) = value;
    }

    fn is_invalid(self) -> bool {
        self.error.read().as_ref().is_some_and(|error| error.field == self.name)
    }

    fn labelled(self, control: impl IntoView + 'static) -> AnyView {
        let id = control_id(self.name);
        let control = control
            .into_any()
            .attr("id", id.clone())
            .attr("data-testid", id.clone())
            .attr("aria-invalid", move || self.is_invalid().then_some("true"))
            .attr("aria-describedby", move || self.is_invalid().then_some("form-error"));
        view! {
            <div class="field" data-field=self.name>
                <label for=id>{self.label}</label>
                {control}
            </div>
        }
        .into_any()
    }

    fn input(self, mode: &'static str) -> AnyView {
        self.labelled(view! {
            <input
                type="text"
                inputmode=mode
                autocomplete="off"
                spellcheck="false"
                prop:value=move || self.value()
                on:input=move |event| self.set(event_target_value(&event))
            />
        })
    }

    fn textarea(self) -> AnyView {
        self.labelled(view! {
            <textarea
                rows="3"
                placeholder="What the card does, such as: Battlecry: Draw a card."
                prop:value=move || self.value()
                on:input=move |event| self.set(event_target_value(&event))
            ></textarea>
        })
    }

    /// An empty value is shown as "None".
    fn select(self, values: impl Iterator<Item = &'static str>) -> AnyView {
        let option = move |value: &'static str| {
            view! {
                <option value=value prop:selected=move || self.value() == value>
                    {if value.is_empty() { "None" } else { value }}
                </option>
            }
        };
        self.labelled(view! {
            <select on:change=move |event| self.set(event_target_value(&event))>
                {values.map(option).collect_view()}
            </select>
        })
    }
}

fn control_id(field: &str) -> String {
    format!("card-{field}")
}

#[component]
pub fn CardPanel(state: State) -> impl IntoView {
    let examples = ui::gallery::cards().iter().map(Fields::from).collect();
    let State { fields, refused, .. } = state;
    let error = Memo::new(move |_| refused.get().then(|| fields.read().validate().err()).flatten());
    let anchor = NodeRef::<Div>::new();

    let generate = move || match state.begin(Start::Card) {
        Ok(()) => {
            if let Some(anchor) = anchor.get_untracked() {
                anchor.scroll_into_view();
            }
        }
        Err(error) => focus(&control_id(error.field)),
    };
    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        generate();
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            generate();
        }
    };
    let is_idle = move || !state.runner.run.phase.get().is_running();

    view! {
        <section class="panel card-panel" aria-labelledby="card-heading">
            <header><h2 id="card-heading">"Card"</h2></header>
            <form class="card-form panel-body" novalidate on:submit=on_submit on:keydown=on_key>
                <CardFace fields />
                <Controls fields error />
                // Hidden on wide screens, where the program is in view without scrolling.
                <div class="scroll-anchor" node_ref=anchor></div>
                <div class="run-buttons">
                    <button type="submit" class="primary" data-testid="generate">"Generate"</button>
                    <button
                        type="button"
                        data-testid="stop"
                        aria-disabled=move || is_idle().to_string()
                        on:click=move |_| state.runner.stop()
                    >
                        "Stop"
                    </button>
                    <span class="hint"><kbd>"Ctrl"</kbd>" + "<kbd>"Enter"</kbd></span>
                </div>
                <Examples examples fields state />
            </form>
        </section>
    }
}

#[component]
fn Controls(fields: RwSignal<Fields>, error: Memo<Option<FieldError>>) -> impl IntoView {
    let field = move |name, label, slot| Field { name, label, slot, fields, error };
    let kind = Memo::new(move |_| Kind::from_label(&fields.read().kind));
    let only_for = move |kinds: &'static [Kind], control: Box<dyn Fn() -> AnyView + Send>| {
        move || kind.get().is_some_and(|kind| kinds.contains(&kind)).then(&control)
    };
    let number = move |field: Field| Box::new(move || field.input("numeric"));

    let kinds = Kind::ALL.iter().filter(|kind| kind.is_supported()).map(|kind| kind.label());
    let classes = Class::ALL.iter().filter(|class| class.is_supported()).map(|class| class.label());
    let rarities = Rarity::ALL.iter().map(|rarity| rarity.label());
    let tribe = move || {
        let races = Race::ALL.iter().filter(|race| race.is_supported()).map(|race| race.label());
        field("race", "Tribe", |f| &mut f.race).select([""].into_iter().chain(races))
    };
    view! {
        <div class="fields">
            {field("name", "Name", |f| &mut f.name).input("text")}
            {field("type", "Type", |f| &mut f.kind).select(kinds)}
            {field("class", "Class", |f| &mut f.class).select(classes)}
            {field("cost", "Cost", |f| &mut f.cost).input("numeric")}
            {only_for(
                &[Kind::Minion, Kind::Weapon],
                number(field("attack", "Attack", |f| &mut f.attack)),
            )}
            {only_for(&[Kind::Minion], number(field("health", "Health", |f| &mut f.health)))}
            {only_for(
                &[Kind::Weapon],
                number(field("durability", "Durability", |f| &mut f.durability)),
            )}
            {field("rarity", "Rarity", |f| &mut f.rarity).select([""].into_iter().chain(rarities))}
            {only_for(&[Kind::Minion], Box::new(tribe))}
        </div>
        {field("text", "Text", |f| &mut f.text).textarea()}
        {move || {
            let error = error.get()?;
            Some(view! {
                <p id="form-error" role="alert" data-testid="form-error">
                    {format!("The {error}.")}
                </p>
            })
        }}
    }
}

#[component]
fn Examples(examples: Vec<Fields>, fields: RwSignal<Fields>, state: State) -> impl IntoView {
    let button = move |example: Fields| {
        let (name, cost, class) =
            (example.name.clone(), example.cost.clone(), example.class.clone());
        let example = StoredValue::new(example);
        view! {
            <button
                type="button"
                data-testid="example"
                data-class=class
                data-cost=cost
                aria-pressed=move || (*fields.read() == *example.read_value()).to_string()
                on:click=move |_| state.open(Work { fields: example.get_value(), ..Work::default() })
            >
                {name}
            </button>
        }
    };
    view! {
        <div class="examples" role="group" aria-labelledby="examples-heading">
            <h3 id="examples-heading">"Examples"</h3>
            {examples.into_iter().map(button).collect_view()}
        </div>
    }
}

fn focus(id: &str) {
    if let Some(control) = document().get_element_by_id(id) {
        control.unchecked_into::<HtmlElement>().focus().ok();
    }
}
