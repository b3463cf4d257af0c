//! The loop at a glance, shown where the program will be.

use leptos::prelude::*;
use repair::Protocol;

const CODE: &str = "M8 7L3 12L8 17M16 7L21 12L16 17M13.5 5L10.5 19";
const FLASK: &str = "M9 3H15M10 3V9L4.5 19Q4 21 6 21H18Q20 21 19.5 19L14 9V3M7 15H17";
pub const REPAIR: &str = "M4 4V10H10M4.5 10A8 8 0 1 1 5 16";
const TICK: &str = "M4 13L9.5 18.5L20 6";

pub fn method() -> AnyView {
    let step = |outline, title: &'static str, text: &str| {
        let (class, text) = (title.to_ascii_lowercase(), text.to_owned());
        view! { <li class=class>{ui::icon(outline)}<h3>{title}</h3><p>{text}</p></li> }
    };
    let rounds = Protocol::Blind.policy().budget();
    let again = format!("A failure goes back to the model, for up to {rounds} rounds.");
    let steps = [
        step(CODE, "Write", "The model turns the card into Python."),
        step(FLASK, "Test", "A simulator plays the card in battles."),
        step(REPAIR, "Repair", &again),
        step(TICK, "Pass", "The verdict says how much is known."),
    ];
    view! { <ol class="method" data-testid="method">{steps}</ol> }.into_any()
}
