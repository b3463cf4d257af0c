//! Draws the wall's faces a few to a frame. A whole row at once would make the scrolling stutter.

use std::cell::RefCell;
use std::collections::VecDeque;

use leptos::prelude::*;

const FACES_A_FRAME: usize = 2;

thread_local!(static WAITING: RefCell<VecDeque<RwSignal<bool>>> = RefCell::default());

/// Sets `is_due` in its turn, unless its face has left the wall by then.
pub fn enqueue(is_due: RwSignal<bool>) {
    if WAITING.with_borrow(VecDeque::is_empty) {
        request_animation_frame(draw_some);
    }
    WAITING.with_borrow_mut(|waiting| waiting.push_back(is_due));
}

fn draw_some() {
    let waiting = std::iter::from_fn(|| WAITING.with_borrow_mut(VecDeque::pop_front));
    let due = waiting.filter(|is_due| !is_due.is_disposed()).take(FACES_A_FRAME);
    due.for_each(|is_due| is_due.set(true));
    if !WAITING.with_borrow(VecDeque::is_empty) {
        request_animation_frame(draw_some);
    }
}
