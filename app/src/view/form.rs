//! The card: its face, its form, and the buttons that start and stop a run.

use card::{Class, EVERY_RACE, FieldError, Fields, Kind, Race, Rarity, School};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html::Div;
use leptos::prelude::*;
use ui::Start;
use ui::elements::{live, nothing};

use super::gallery::Gallery;
use super::keep::form::set_field;
use super::later::Later;
use super::remarks::{Remarks, follow_unknown_words, marked_text};
use crate::keep::state::Keep;
use crate::state::{State, control_id};

/// Which of a field's labels a control holds. `Mage/Rogue` has a control for each.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    First,
    Rest,
}

/// One control's view of the form.
#[derive(Clone, Copy)]
struct Field {
    /// As [`FieldError::field`] gives it.
    name: &'static str,
    label: &'static str,
    slot: fn(&mut Fields) -> &mut String,
    part: Part,
    state: State,
    error: Memo<Option<FieldError>>,
}

impl Field {
    fn value(self) -> String {
        let mut fields = self.state.fields.get();
        let whole = (self.slot)(&mut fields).as_str();
        let (first, rest) = whole.split_once('/').unwrap_or((whole, ""));
        match self.part {
            Part::Whole => whole,
            Part::First => first,
            Part::Rest => rest,
        }
        .to_owned()
    }

    fn set(self, value: String) {
        let mut fields = self.state.fields.write();
        let whole = (self.slot)(&mut fields);
        let (first, rest) = whole.split_once('/').unwrap_or((whole, ""));
        let (first, rest) = match self.part {
            Part::Whole => return *whole = value,
            Part::First => (value.as_str(), rest),
            Part::Rest => (first, value.as_str()),
        };
        let is_alone = rest.is_empty() || rest == first || !takes_another(first);
        *whole = if is_alone { first.to_owned() } else { format!("{first}/{rest}") };
    }

    /// A select for the first label and, where that allows another, one for the second.
    fn selects(
        self,
        choices: Vec<&'static str>,
        name: &'static str,
        label: &'static str,
    ) -> AnyView {
        let (first, rest) =
            (Self { part: Part::First, ..self }, Self { part: Part::Rest, name, label, ..self });
        let has_rest = Memo::new(move |_| takes_another(&first.value()));
        let others = choices.iter().copied().filter(|choice| takes_another(choice));
        let others: Vec<_> = [""].into_iter().chain(others).collect();
        let second =
            live(move || if has_rest.get() { rest.select(others.clone()) } else { nothing() });
        vec![first.select(choices), second].into_any()
    }

    fn is_invalid(self) -> bool {
        self.error.read().as_ref().is_some_and(|error| error.field == self.name)
    }

    /// Gives a control its id, and ties it to the messages about it.
    fn identify(self, control: AnyView) -> AnyView {
        let remarks = (self.name == "text").then_some("remarks");
        control
            .attr("id", control_id(self.name))
            .attr("data-testid", control_id(self.name))
            .attr("aria-invalid", move || self.is_invalid().then_some("true"))
            .attr("aria-describedby", move || self.is_invalid().then_some("form-error").or(remarks))
            .into_any()
    }

    fn labelled(self, control: AnyView) -> AnyView {
        view! {
            <div class="field" data-field=self.name>
                <label for=control_id(self.name)>{self.label}</label>
                {control}
            </div>
        }
        .into_any()
    }

    fn input(self, mode: &'static str) -> AnyView {
        let input = view! {
            <input
                type="text"
                inputmode=mode
                autocomplete="off"
                spellcheck="false"
                prop:value=move || self.value()
                on:input=move |event| self.set(event_target_value(&event))
            />
        };
        self.labelled(self.identify(input.into_any()))
    }

    fn textarea(self) -> AnyView {
        // The browser's own spelling marks would be taken for the model's.
        let area = view! {
            <textarea
                rows="2"
                spellcheck="false"
                placeholder="What the card does, such as: Battlecry: Draw a card."
                prop:value=move || self.value()
                on:input=move |event| self.set(event_target_value(&event))
            ></textarea>
        };
        let marked = view! {
            <div class="marked-text">
                <div aria-hidden="true">{move || marked_text(self.state)}</div>
                {self.identify(area.into_any())}
            </div>
            <Remarks state=self.state />
        };
        self.labelled(marked.into_any())
    }

    /// An empty value is shown as "None".
    fn select(self, choices: Vec<&'static str>) -> AnyView {
        let value = Memo::new(move |_| self.value());
        let option = move |choice: String| {
            let text = if choice.is_empty() { "None".to_owned() } else { choice.clone() };
            let is_selected = {
                let choice = choice.clone();
                move || *value.read() == choice
            };
            view! { <option value=choice prop:selected=is_selected>{text}</option> }
        };
        let usual = choices.iter().map(|&choice| option(choice.to_owned())).collect_view();
        // An imported card may have any value, such as a third class.
        let other = move || {
            let value = value.get();
            choices.iter().all(|&choice| choice != value).then(|| option(value))
        };
        let select = view! {
            <select on:change=move |event| self.set(event_target_value(&event))>
                {usual}
                {other}
            </select>
        };
        self.labelled(self.identify(select.into_any()))
    }
}

fn takes_another(label: &str) -> bool {
    !["", EVERY_RACE, Class::Neutral.label()].contains(&label)
}

#[component]
pub fn CardPanel(state: State, keep: Keep, later: Later) -> impl IntoView {
    let State { fields, refused, .. } = state;
    let error = Memo::new(move |_| refused.get().then(|| fields.read().validate().err()).flatten());
    let anchor = NodeRef::<Div>::new();
    follow_unknown_words(state);

    let generate = move || {
        if let (true, Some(anchor)) = (state.begin_or_point(Start::Card), anchor.get_untracked()) {
            anchor.scroll_into_view();
        }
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
                {later.face(keep)}
                <Controls state keep error />
                // Hidden on wide screens, where the program is in view without scrolling.
                <div class="scroll-anchor" node_ref=anchor></div>
                <div class="run-buttons">
                    <button type="submit" id="generate" class="primary" data-testid="generate">
                        "Generate"
                    </button>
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
                {later.offers(keep)}
            </form>
            <Gallery state />
        </section>
    }
    .into_any()
}

#[component]
fn Controls(state: State, keep: Keep, error: Memo<Option<FieldError>>) -> impl IntoView {
    let field =
        move |name, label, slot| Field { name, label, slot, part: Part::Whole, state, error };
    let kind = Memo::new(move |_| Kind::from_label(&state.fields.read().kind));
    let only_for = move |kinds: &'static [Kind], control: Box<dyn Fn() -> AnyView + Send>| {
        move || kind.get().is_some_and(|kind| kinds.contains(&kind)).then(&control)
    };
    let number = move |field: Field| Box::new(move || field.input("numeric"));

    // An enchantment cannot be played, so it is listed only once it has been imported.
    let kinds =
        Kind::ALL.iter().filter(|&&kind| kind != Kind::Enchantment).map(|kind| kind.label());
    let classes = Class::ALL.iter().map(|class| class.label());
    let rarities = [""].into_iter().chain(Rarity::ALL.iter().map(|rarity| rarity.label()));
    let school = move || {
        let schools = [""].into_iter().chain(School::ALL.iter().map(|school| school.label()));
        field("school", "School", |f| &mut f.school).select(schools.collect())
    };
    let tribes = move || {
        let races = [""].into_iter().chain(Race::ALL.iter().map(|race| race.label()));
        let races = races.chain([EVERY_RACE]).collect();
        field("race", "Tribe", |f| &mut f.race).selects(races, "second-race", "Second tribe")
    };
    let durability = move |label| number(field("durability", label, |f| &mut f.durability));
    let by_type = vec![
        only_for(
            &[Kind::Minion, Kind::Weapon],
            number(field("attack", "Attack", |f| &mut f.attack)),
        ),
        only_for(&[Kind::Minion], number(field("health", "Health", |f| &mut f.health))),
        only_for(&[Kind::Weapon], durability("Durability")),
        only_for(&[Kind::Location], durability("Uses")),
        only_for(&[Kind::Hero], number(field("armor", "Armor", |f| &mut f.armor))),
        only_for(&[Kind::Spell], Box::new(school)),
    ];
    let class = field("class", "Class", |f| &mut f.class);
    view! {
        <div class="fields">
            {field("name", "Name", |f| &mut f.name).input("text")}
            {field("type", "Type", |f| &mut f.kind).select(kinds.collect())}
            {field("rarity", "Rarity", |f| &mut f.rarity).select(rarities.collect())}
            {field("cost", "Cost", |f| &mut f.cost).input("numeric")}
            {by_type}
            {class.selects(classes.collect(), "second-class", "Second class")}
            {only_for(&[Kind::Minion], Box::new(tribes))}
            {set_field(keep)}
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
    .into_any()
}
