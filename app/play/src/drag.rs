//! Dragging a piece to where it should go. It comes to the same as pressing one and then the other.

use arena::{Action, Phase};
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use play_view::table::{Light, Spot};
use web_sys::Element;

use crate::aim::{Aim, Need};
use crate::session::Session;

/// A pointer that moves no further than this has only pressed.
const SLACK_PIXELS: i32 = 10;

#[derive(Clone, Copy)]
pub struct Drag {
    session: Session,
    /// The piece that the pointer went down on, and where.
    hold: StoredValue<Option<(Spot, i32, i32)>>,
    /// From that piece to the pointer, on the table.
    line: RwSignal<Option<[(i32, i32); 2]>>,
    /// The click that follows a drag is no press.
    pub has_dragged: StoredValue<bool>,
}

impl Drag {
    pub fn new(session: Session) -> Self {
        let (hold, line, has_dragged) = Default::default();
        Self { session, hold, line, has_dragged }
    }

    pub fn begin(self, event: &PointerEvent) {
        let spot = Spot::of(&event_target::<Element>(event)).filter(|_| event.button() == 0);
        // A quick player need not wait for their last move to be acted out.
        if spot.is_some() && untrack(|| self.session.phase()) == Some(Phase::YourMove) {
            self.session.table.is_hurried.set_value(true);
        }
        self.hold.set_value(spot.map(|spot| (spot, event.client_x(), event.client_y())));
    }

    pub fn go_on(self, event: &PointerEvent) {
        let Some((spot, x, y)) = self.hold.get_value() else { return };
        let (session, table) = (self.session, self.session.table);
        if self.line.read_untracked().is_none() {
            if (event.client_x() - x).abs().max((event.client_y() - y).abs()) < SLACK_PIXELS {
                return;
            }
            match untrack(|| session.lights()).iter().find(|(lit, _)| *lit == spot) {
                Some((_, Light::Chosen)) => {}
                Some((_, Light::Target)) => return,
                _ if session.can_start(spot) => session.press(spot),
                _ => return,
            }
        }
        let pointer = table.within((event.client_x().into(), event.client_y().into()));
        self.line.set(table.centre(spot).zip(pointer).map(Into::into));
    }

    pub fn cancel(self) {
        self.hold.set_value(None);
        self.line.set(None);
    }

    pub fn end(self, event: &PointerEvent) {
        let line = self.line.get_untracked();
        self.cancel();
        let (Some([_, (x, _)]), Some(aim)) = (line, self.session.aim.get_untracked()) else {
            return;
        };
        self.has_dragged.set_value(true);
        request_animation_frame(move || self.has_dragged.set_value(false));
        let under = document().element_from_point(event.client_x() as f32, event.client_y() as f32);
        match under.and_then(|under| self.goal(&aim, &under, x)) {
            Some(spot) => self.session.press(spot),
            None if matches!(aim.need(), Need::Option(_) | Need::Other) => {}
            None => self.session.aim.set(None),
        }
    }

    /// The spot that a drop on an element stands for.
    fn goal(self, aim: &Aim, under: &Element, x: i32) -> Option<Spot> {
        let is_in = |selector| under.closest(selector).is_ok_and(|found| found.is_some());
        let is_on_field = is_in(".arena") && !is_in(".arena-hand");
        let source = Spot::Piece(aim.source);
        match aim.need() {
            Need::Place(count) if is_on_field => (0..count).map(Spot::Place).min_by_key(|&spot| {
                self.session.table.centre(spot).map_or(i32::MAX, |(left, _)| (left - x).abs())
            }),
            Need::Target(targets) => {
                let target = Spot::of(under)
                    .filter(|it| matches!(it, Spot::Piece(id) if targets.contains(id)));
                // A minion that is dropped on an empty board has yet to be aimed.
                let is_placed = is_on_field && matches!(aim.action(), Some(Action::Play(_)));
                target.or(is_placed.then_some(Spot::Place(0)))
            }
            Need::Nothing(_) if is_on_field => Some(source),
            _ => None,
        }
    }

    /// It lies over the table, with the same corner.
    pub fn arrow(self) -> impl IntoView {
        move || {
            let [(left, top), (x, y)] = self.line.get()?;
            Some(view! {
                <svg class="arena-arrow" aria-hidden="true">
                    <path d=format!("M{left} {top}L{x} {y}") />
                    <circle cx=x cy=y r="14" />
                </svg>
            })
        }
    }
}
