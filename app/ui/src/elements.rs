//! The few elements that boards and their controls are made of. Each `view!` is a type with code
//! of its own, so sharing these keeps the page's module small.

use leptos::prelude::*;

pub fn group(class: impl Into<String>, children: Vec<AnyView>) -> AnyView {
    fn erased(class: String, children: Vec<AnyView>) -> AnyView {
        view! { <div class=class>{children}</div> }.into_any()
    }
    erased(class.into(), children)
}

pub fn text(class: &'static str, text: impl Into<String>) -> AnyView {
    fn erased(class: &'static str, text: String) -> AnyView {
        view! { <span class=class>{text}</span> }.into_any()
    }
    erased(class, text.into())
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// Drawn anew, in the same elements, when a signal that it reads changes.
pub fn live(draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    fn erased(draw: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        draw.into_any()
    }
    erased(Box::new(draw))
}

#[derive(Default)]
pub struct Button {
    pub class: String,
    /// Its name, where its content does not say it.
    pub label: Option<String>,
    pub pressed: Option<bool>,
    /// It keeps the focus, but does nothing.
    pub is_off: bool,
}

impl Button {
    pub fn new(class: &str) -> Self {
        Self { class: class.to_owned(), ..Self::default() }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    pub fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    pub fn off(self, is_off: bool) -> Self {
        Self { is_off, ..self }
    }

    pub fn saying(self, words: impl Into<String>, act: impl Fn() + Send + 'static) -> AnyView {
        self.holding(vec![text("", words)], Box::new(act))
    }

    pub fn holding(self, content: Vec<AnyView>, act: Box<dyn Fn() + Send>) -> AnyView {
        let Self { class, label, pressed, is_off } = self;
        let press = move |_| {
            if !is_off {
                act();
            }
        };
        view! {
            <button
                type="button"
                class=class
                aria-label=label
                aria-pressed=pressed.map(|pressed| if pressed { "true" } else { "false" })
                aria-disabled=is_off.then_some("true")
                on:click=press
            >
                {content}
            </button>
        }
        .into_any()
    }
}
