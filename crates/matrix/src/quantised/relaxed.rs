//! The integer kernel in a browser that has relaxed SIMD, whose dot product of bytes is a single
//! instruction on recent processors. An input goes through it as two bytes, so nothing is lost.

use js_sys::{Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;

use super::kernel::{Chunk, Kernel, TILE};

/// From `relaxed/module.rs`.
const MODULE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/module.wasm"));

#[wasm_bindgen]
extern "C" {
    type Exports;

    #[wasm_bindgen(method)]
    fn probe(this: &Exports, weight: i32, input: i32) -> i32;

    #[wasm_bindgen(method)]
    fn sum(
        this: &Exports,
        counts: *const i8,
        chunks: *mut Chunk,
        sums: *mut i32,
        rows: usize,
        depth: usize,
        panels: usize,
        flip: u16,
    );
}

thread_local! {
    static EXPORTS: Option<Exports> = instantiate().ok();
}

/// An error if the browser lacks relaxed SIMD.
fn instantiate() -> Result<Exports, JsValue> {
    let module = WebAssembly::Module::new(&Uint8Array::from(MODULE))?;
    let (imports, environment) = (Object::new(), Object::new());
    Reflect::set(&environment, &"memory".into(), &wasm_bindgen::memory())?;
    Reflect::set(&imports, &"env".into(), &environment)?;
    Ok(WebAssembly::Instance::new(&module, &imports)?.exports().unchecked_into())
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Relaxed {
    /// Whether the dot product takes its second bytes as signed, as ARM does, or not, as x86 does.
    /// The standard lets a browser do either, but holds it to its choice.
    is_signed: bool,
}

impl Relaxed {
    /// `None` too where the products saturate. That is a processor without the instruction, on
    /// which plain SIMD is quicker.
    pub fn detect() -> Option<Self> {
        match EXPORTS.with(|exports| Some(exports.as_ref()?.probe(127, 0xFF)))? {
            sum if sum == -4 * 127 => Some(Self { is_signed: true }),
            sum if sum == 4 * 127 * 255 => Some(Self { is_signed: false }),
            _ => None,
        }
    }
}

impl Kernel for Relaxed {
    const COLUMNS: usize = 4;
    const GROUP: usize = 4;

    /// Flipping a top bit gives an input's two bytes the same signedness, and moves it by this.
    fn shift(self) -> i32 {
        if self.is_signed { -0x80 } else { 0x8000 }
    }

    fn sum(self, counts: &[i8], chunks: &mut [Chunk], sums: &mut [i32], rows: usize) {
        let (depth, panels) = (chunks.len() / rows, sums.len() / rows / Self::COLUMNS);
        // The module checks no bounds.
        assert!(rows <= TILE && counts.len() == 32 * depth * panels);
        let (counts, chunks, sums) = (counts.as_ptr(), chunks.as_mut_ptr(), sums.as_mut_ptr());
        let flip = self.shift().unsigned_abs() as u16;
        EXPORTS.with(|exports| {
            let exports = exports.as_ref().expect("it was detected");
            exports.sum(counts, chunks, sums, rows, depth, panels, flip);
        });
    }
}
