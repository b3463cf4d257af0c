//! What a mouse, fingers and keys mean over the art.

use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

/// The events that [`Pointers::read`] understands.
pub const EVENTS: &str = "pointerdown pointermove pointerup pointercancel wheel keydown keyup blur";
/// A key's move, as a share of the window, and its zoom.
const STEP: f64 = 0.04;
const ZOOM_STEP: f64 = 1.1;

#[wasm_bindgen]
extern "C" {
    /// A pointer, wheel or key event.
    type Input;
    #[wasm_bindgen(method, getter = pointerId)]
    fn pointer(this: &Input) -> i32;
    #[wasm_bindgen(method, getter)]
    fn button(this: &Input) -> i32;
    #[wasm_bindgen(method, getter = clientX)]
    fn x(this: &Input) -> f64;
    #[wasm_bindgen(method, getter = clientY)]
    fn y(this: &Input) -> f64;
    #[wasm_bindgen(method, getter = deltaY)]
    fn wheel(this: &Input) -> f64;
    #[wasm_bindgen(method, getter)]
    fn key(this: &Input) -> String;
    #[wasm_bindgen(method, getter = ctrlKey)]
    fn ctrl(this: &Input) -> bool;
    #[wasm_bindgen(method, getter = metaKey)]
    fn meta(this: &Input) -> bool;
    #[wasm_bindgen(method, getter = altKey)]
    fn alt(this: &Input) -> bool;
}

pub enum Gesture {
    /// Right and down, as shares of the window, and a factor of zoom.
    Move(f64, f64, f64),
    End,
}

/// Each pointer that is down, and where it last was.
#[derive(Default)]
pub struct Pointers(Vec<(i32, [f64; 2])>);

impl Pointers {
    pub fn read(&mut self, event: &Event, stage: &Element) -> Option<Gesture> {
        let input: &Input = event.unchecked_ref();
        match event.type_().as_str() {
            "pointerdown" if input.button() == 0 => {
                stage.set_pointer_capture(input.pointer()).ok()?;
                self.0.push((input.pointer(), [input.x(), input.y()]));
                None
            }
            "pointermove" => self.drag(input, stage),
            "pointerup" | "pointercancel" => {
                self.0.retain(|&(pointer, _)| pointer != input.pointer());
                self.0.is_empty().then_some(Gesture::End)
            }
            // Otherwise the wheel scrolls the page. A pinch on a touchpad comes with Ctrl.
            "wheel" if input.ctrl() || stage.matches(":focus") == Ok(true) => {
                Some(Gesture::Move(0.0, 0.0, 1.0 - input.wheel().clamp(-20.0, 20.0) / 200.0))
            }
            "keydown" if !(input.ctrl() || input.meta() || input.alt()) => key(&input.key()),
            "keyup" | "blur" => Some(Gesture::End),
            _ => None,
        }
    }

    fn drag(&mut self, input: &Input, stage: &Element) -> Option<Gesture> {
        let moving = self.0.iter().position(|&(pointer, _)| pointer == input.pointer())?;
        let spread = |pointers: &Self| match pointers.0[..] {
            [(_, [a, b]), (_, [c, d])] => ((a - c) * (a - c) + (b - d) * (b - d)).sqrt().max(1.0),
            _ => 1.0,
        };
        let before = spread(self);
        let [x, y] = std::mem::replace(&mut self.0[moving].1, [input.x(), input.y()]);
        let (size, fingers) = (stage.get_bounding_client_rect(), self.0.len() as f64);
        let (right, down) = ((input.x() - x) / size.width(), (input.y() - y) / size.height());
        Some(Gesture::Move(right / fingers, down / fingers, spread(self) / before))
    }
}

fn key(name: &str) -> Option<Gesture> {
    let (right, down, factor) = match name {
        "ArrowLeft" => (-STEP, 0.0, 1.0),
        "ArrowRight" => (STEP, 0.0, 1.0),
        "ArrowUp" => (0.0, -STEP, 1.0),
        "ArrowDown" => (0.0, STEP, 1.0),
        "+" | "=" => (0.0, 0.0, ZOOM_STEP),
        "-" => (0.0, 0.0, ZOOM_STEP.recip()),
        _ => return None,
    };
    Some(Gesture::Move(right, down, factor))
}
