//! The messages above the workbench, each with a way on.

use leptos::prelude::*;
use ui::elements::plain;

use super::parts::{actions, announced, banner, button};
use crate::keep::state::{Keep, Notice};

pub fn notices(keep: Keep) -> AnyView {
    announced(keep, |keep| {
        let notices = keep.notices.read();
        notices.iter().filter(|_| keep.is_shown()).map(|it| notice(keep, it)).collect()
    })
}

fn notice(keep: Keep, notice: &Notice) -> AnyView {
    let topic = notice.topic;
    let dismiss = Box::new(move || {
        keep.dismiss(topic);
        ui::focus("my-cards");
    });
    let mut buttons = actions(keep, notice.actions);
    buttons.push(button("small quiet", "", plain("Dismiss"), dismiss));
    banner(if notice.is_warning { "warn" } else { "busy" }, topic.test_id(), &notice.text, buttons)
}
