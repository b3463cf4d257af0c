//! The few elements that boards, lists and their controls are made of. Each `view!` is a type with
//! code of its own, so sharing these keeps the page's modules small.

use leptos::prelude::*;
use leptos::tachys::html::element::custom;

use crate::controls::is_second_click;

type Attribute = Option<&'static str>;

#[derive(Default)]
pub struct Element {
    tag: &'static str,
    class: Option<String>,
    test_id: Attribute,
    tone: Attribute,
    role: Attribute,
    title: Attribute,
}

/// An empty `class`, as any empty attribute, is left out.
pub fn element(tag: &'static str, class: impl Into<String>) -> Element {
    Element {
        tag,
        class: Some(class.into()).filter(|class| !class.is_empty()),
        ..Element::default()
    }
}

fn given(value: &'static str) -> Attribute {
    Some(value).filter(|value| !value.is_empty())
}

impl Element {
    pub fn test_id(self, id: &'static str) -> Self {
        Self { test_id: given(id), ..self }
    }

    pub fn tone(self, tone: &'static str) -> Self {
        Self { tone: given(tone), ..self }
    }

    pub fn role(self, role: &'static str) -> Self {
        Self { role: given(role), ..self }
    }

    pub fn title(self, title: &'static str) -> Self {
        Self { title: given(title), ..self }
    }

    pub fn saying(self, words: impl Into<String>) -> AnyView {
        self.holding(vec![plain(words)])
    }

    pub fn holding(self, children: Vec<AnyView>) -> AnyView {
        // Only with its tag in upper case is it updated in place, so keeping the focus.
        custom(self.tag.to_ascii_uppercase())
            .attr("class", self.class)
            .attr("data-testid", self.test_id)
            .attr("data-tone", self.tone)
            .attr("role", self.role)
            .attr("title", self.title)
            .child(children)
            .into_any()
    }
}

pub fn group(class: impl Into<String>, children: Vec<AnyView>) -> AnyView {
    element("div", class).holding(children)
}

pub fn text(class: &'static str, words: impl Into<String>) -> AnyView {
    element("span", class).saying(words)
}

/// Words with no element round them.
pub fn plain(words: impl Into<String>) -> AnyView {
    words.into().into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// Drawn anew, in the same elements, when a signal that it reads changes.
pub fn live<V: IntoAny>(draw: impl Fn() -> V + Send + 'static) -> AnyView {
    fn erased(draw: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        draw.into_any()
    }
    erased(Box::new(move || draw().into_any()))
}

#[derive(Default)]
pub struct Button {
    class: String,
    id: Attribute,
    /// Its name, where its content does not say it.
    label: Option<String>,
    pressed: Option<bool>,
    /// It keeps the focus, but does nothing.
    is_off: bool,
    is_once: bool,
}

impl Button {
    pub fn new(class: &str) -> Self {
        Self { class: class.to_owned(), ..Self::default() }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Its test id too.
    pub fn id(self, id: &'static str) -> Self {
        Self { id: given(id), ..self }
    }

    /// A double click counts as one press.
    pub fn once(self) -> Self {
        Self { is_once: true, ..self }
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
        let Self { class, id, label, pressed, is_off, is_once } = self;
        let press = move |event| {
            if !(is_off || is_once && is_second_click(&event)) {
                act();
            }
        };
        view! {
            <button
                type="button"
                class=class
                id=id
                data-testid=id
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
