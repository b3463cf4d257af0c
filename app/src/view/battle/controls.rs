//! The fields from which a board and its moves are set.

use std::ops::RangeInclusive;

use leptos::ev::Event;
use leptos::prelude::*;
use ui::elements::{Button, group, text};
use web_sys::HtmlSelectElement;

use crate::battle::session::Session;

pub type Setter<T> = std::sync::Arc<dyn Fn(T) + Send + Sync>;

/// A number to type or to step. One that is out of range is refused with a message.
pub fn number(
    session: Session,
    label: &'static str,
    value: u32,
    range: RangeInclusive<u32>,
    set: Setter<u32>,
) -> AnyView {
    let (least, most) = range.clone().into_inner();
    let step = |sign: &str, name: &str, to: Option<u32>| {
        let (to, set) = (to.filter(|to| range.contains(to)), set.clone());
        let button = Button::new("small").label(format!("{name} {label}")).off(to.is_none());
        button.saying(sign, move || to.into_iter().for_each(&*set))
    };
    let [less, more] =
        [step("−", "Less", value.checked_sub(1)), step("+", "More", value.checked_add(1))];
    let typed = move |event: Event| match event_target_value(&event).trim() {
        "" => {}
        typed => match typed.parse().ok().filter(|number| range.contains(number)) {
            Some(number) => set(number),
            None => {
                session.refuse(format!("{label} must be a whole number from {least} to {most}."))
            }
        },
    };
    // What was refused gives way to the number that stands.
    let restore = move |event: Event| {
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&value.to_string());
    };
    let input = view! {
        <input
            inputmode="numeric"
            aria-label=label
            prop:value=value.to_string()
            on:input=typed
            on:change=restore
        />
    };
    group("field", vec![text("label", label), group("number", vec![less, input.into_any(), more])])
}

pub fn choice(label: &str, options: Vec<String>, chosen: usize, set: Setter<usize>) -> AnyView {
    let option = |(index, words): (usize, String)| {
        view! { <option prop:selected=index == chosen>{words}</option> }.into_any()
    };
    let options: Vec<AnyView> = options.into_iter().enumerate().map(option).collect();
    let choose = move |event: Event| {
        let index = event_target::<HtmlSelectElement>(&event).selected_index();
        usize::try_from(index).into_iter().for_each(&*set);
    };
    let select = view! { <select aria-label=label.to_owned() on:change=choose>{options}</select> };
    group("field wide", vec![text("label", label), select.into_any()])
}
