//! The buttons and banners that these dialogs share.

use leptos::prelude::*;
use ui::elements::{Button, element, live, plain};

use crate::keep::state::{Action, Keep};

/// A dialog's buttons move as cards come and go, so a double click counts once.
pub fn button(class: &str, id: &'static str, label: AnyView, act: Box<dyn Fn() + Send>) -> AnyView {
    Button::new(class).id(id).once().holding(vec![label], act)
}

pub fn action(keep: Keep, id: &'static str, label: &str, act: fn(Keep)) -> AnyView {
    button("small", id, plain(label), Box::new(move || act(keep)))
}

pub fn actions(keep: Keep, actions: &[Action]) -> Vec<AnyView> {
    actions.iter().map(|&(label, act)| action(keep, "", label, act)).collect()
}

/// Notices, which a screen reader speaks as they come.
pub fn announced(keep: Keep, draw: fn(Keep) -> Vec<AnyView>) -> AnyView {
    element("div", "keep-notices").role("log").holding(vec![live(move || draw(keep))])
}

pub fn banner(
    tone: &'static str,
    id: &'static str,
    words: &str,
    mut rest: Vec<AnyView>,
) -> AnyView {
    rest.insert(0, element("p", "").saying(words));
    element("div", "notice").tone(tone).test_id(id).holding(rest)
}
