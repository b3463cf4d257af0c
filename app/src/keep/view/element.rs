//! Elements that are all of one type. `view!` compiles code for each shape of markup, and the page
//! waits for every byte of this module.

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use leptos::tachys::html::element::custom;

type Attribute = Option<&'static str>;

#[derive(Default)]
pub struct Element {
    tag: &'static str,
    class: Attribute,
    test_id: Attribute,
    tone: Attribute,
    role: Attribute,
    title: Attribute,
}

/// An empty `class`, as any empty attribute, is left out.
pub fn element(tag: &'static str, class: &'static str) -> Element {
    Element { tag, class: given(class), ..Element::default() }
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

    pub fn saying(self, words: &str) -> AnyView {
        self.holding(vec![text(words)])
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

pub fn text(words: &str) -> AnyView {
    words.to_owned().into_any()
}

/// It takes no second click of a double one, which was meant for whatever stood here before.
pub fn button(
    class: &'static str,
    id: &'static str,
    label: AnyView,
    act: Box<dyn Fn()>,
) -> AnyView {
    let id = given(id);
    let press = move |event: MouseEvent| {
        if event.detail() < 2 {
            act();
        }
    };
    view! { <button type="button" class=class id=id data-testid=id on:click=press>{label}</button> }
        .into_any()
}

/// Views that are drawn again whenever a signal that they read changes.
pub fn live(draw: Box<dyn Fn() -> Vec<AnyView> + Send>) -> AnyView {
    draw.into_any()
}
