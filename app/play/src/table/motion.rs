//! The telling of a move: what it does is acted out on the table as it was, which then changes.
//! For one who prefers stillness nothing moves, but the cards and numbers still show in turn.

use arena::{Happened, Id, What};
use arena_worker::Frame;
use card::example::Side;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::spot::Spot;
use super::state::Table;

const READING_MS: u32 = 1_300;
const STRIKE_MS: u32 = 200;
const OUTCOME_MS: u32 = 380;
/// Between the moves of a player whom one only watches.
const BREATH_MS: u32 = 450;
/// As long as `.arena-float` lasts in the style sheet.
const FLOAT_MS: u32 = 1_100;

#[wasm_bindgen]
extern "C" {
    type Animated;
    #[wasm_bindgen(method)]
    fn animate(this: &Animated, keyframes: &JsValue, milliseconds: u32);
}

fn animate(element: &Element, keyframes: &str, ms: u32) {
    if let (Ok(keyframes), false) = (js_sys::JSON::parse(keyframes), ui::prefers_stillness()) {
        element.unchecked_ref::<Animated>().animate(&keyframes, ms);
    }
}

impl Table {
    /// A move that `is_watched`, and so was not the viewer's own, is told more slowly.
    pub async fn perform(self, Frame { happened, view }: Frame, is_watched: bool) {
        self.log.write().extend_from_slice(&happened);
        let mut floats = Vec::new();
        for it in &happened {
            if self.is_hurried.get_value() {
                break;
            }
            let is_news = is_watched || it.what == What::Revealed;
            if let Some(card) = it.card.as_deref().filter(|_| is_news) {
                self.spotlight.set(Some(card.clone()));
                self.inspected.set(Some(card.clone()));
                self.pause(READING_MS).await;
                self.spotlight.set(None);
            }
            if self.strike(it).is_some() {
                self.pause(STRIKE_MS).await;
            }
            self.mark(it, &mut floats);
        }
        if !floats.is_empty() {
            self.pause(OUTCOME_MS).await;
        }
        self.show(view);
        if happened.iter().any(|it| it.what == What::TurnStarted && it.side == Side::Friendly)
            && !self.is_hurried.get_value()
        {
            self.overlay("arena-banner", "Your turn", "", FLOAT_MS);
        } else if is_watched {
            self.pause(BREATH_MS).await;
        }
    }

    /// The middle of a spot, in pixels from the table's corner.
    pub fn centre(self, spot: Spot) -> Option<(i32, i32)> {
        let place = spot.element(self)?.get_bounding_client_rect();
        self.within((place.x() + place.width() / 2.0, place.y() + place.height() / 2.0))
    }

    /// A point of the window, likewise.
    pub fn within(self, (x, y): (f64, f64)) -> Option<(i32, i32)> {
        let table = self.element.get_untracked()?.get_bounding_client_rect();
        Some(((x - table.x()) as i32, (y - table.y()) as i32))
    }

    /// An attacker lunges, and anything else that is aimed sends a bolt from its hero.
    fn strike(self, it: &Happened) -> Option<()> {
        let (x, y) = self.centre(Spot::Piece(it.other.as_ref()?.id))?;
        let ms = STRIKE_MS / self.speed;
        match it.what {
            What::Attacked => {
                let attacker = Spot::Piece(it.subject.id);
                let (left, top) = self.centre(attacker)?;
                let (across, down) = ((x - left) * 4 / 5, (y - top) * 4 / 5);
                let keyframes = format!(
                    r#"{{"translate":["0 0","{across}px {down}px","0 0"],"zIndex":[5,5],"easing":["ease-in","ease-out"]}}"#
                );
                animate(&attacker.element(self)?, &keyframes, 2 * ms);
            }
            What::Played | What::UsedPower | What::UsedLocation => {
                let view = self.view.get_untracked()?;
                let seat = if it.side == Side::Enemy { &view.enemy } else { &view.friendly };
                let (left, top) = self.centre(Spot::Piece(seat.hero.id))?;
                let bolt =
                    self.overlay("arena-bolt", "", &format!("left:{x}px;top:{y}px"), STRIKE_MS)?;
                animate(
                    &bolt,
                    &format!(r#"{{"translate":["{}px {}px","0 0"]}}"#, left - x, top - y),
                    ms,
                );
            }
            _ => return None,
        }
        Some(())
    }

    /// Shows an outcome on its piece. `marked` has the pieces that the move has marked so far.
    fn mark(self, it: &Happened, marked: &mut Vec<Id>) -> Option<()> {
        let (id, amount) = (it.subject.id, it.amount);
        let (element, (x, y)) = (Spot::Piece(id).element(self)?, self.centre(Spot::Piece(id))?);
        let (class, words) = match it.what {
            What::Damaged => ("harm", format!("−{amount}")),
            What::Healed => ("help", format!("+{amount}")),
            What::GainedArmor => ("steel", format!("+{amount}")),
            What::GainedStats => ("help", "▲".to_owned()),
            What::LostShield => ("steel", "Shield".to_owned()),
            What::Froze => ("steel", "Frozen".to_owned()),
            What::Died => {
                let keyframes = r#"{"opacity":[1,1,0,0],"scale":[1,1.05,0.6,0.6]}"#;
                animate(&element, keyframes, OUTCOME_MS * 3 / 2 / self.speed);
                marked.push(id);
                return Some(());
            }
            _ => return None,
        };
        if it.what == What::Damaged {
            animate(
                &element,
                r#"{"rotate":["0deg","-7deg","6deg","-3deg","0deg"]}"#,
                300 / self.speed,
            );
        }
        let earlier = marked.iter().filter(|it| **it == id).count().min(3);
        let style = format!("left:{x}px;top:{y}px;--earlier:{earlier}");
        self.overlay(&format!("arena-float {class}"), &words, &style, FLOAT_MS);
        marked.push(id);
        Some(())
    }

    /// Lays words over the table for a while. The log has said the same.
    fn overlay(self, class: &str, words: &str, style: &str, ms: u32) -> Option<Element> {
        let element = document().create_element("span").ok()?;
        for (name, value) in [("class", class), ("style", style), ("aria-hidden", "true")] {
            element.set_attribute(name, value).ok()?;
        }
        element.set_text_content(Some(words));
        self.element.get_untracked()?.append_child(&element).ok()?;
        let passing = element.clone();
        Timeout::new(ms / self.speed, move || passing.remove()).forget();
        Some(element)
    }
}
