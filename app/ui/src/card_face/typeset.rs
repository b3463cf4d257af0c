//! Fits text into a box. SVG cannot wrap lines, and fonts differ, so the browser measures each word.

use card::Keyword;
use wasm_bindgen::prelude::*;

pub const SERIF: &str = "'Iowan Old Style', 'Palatino Linotype', serif";
/// The size at which text is measured.
const EM: u32 = 100;
/// Longer words may be broken between any two letters.
const LONGEST_WORD: usize = 18;

/// What a card prints in bold besides a [`Keyword`].
const BOLD: &str = "Battlecry,Choose One,Combo,Corpse,Corrupt,Discover,Dredge,Enrage,Finale,Forge,\
    Freeze,Frenzy,Honorable Kill,Infuse,Inspire,Kindred,Manathirst,Outcast,Overheal,Overkill,\
    Overload,Quest,Quickdraw,Recruit,Reward,Secret,Silence,Spell Damage,Spellburst";

#[wasm_bindgen]
extern "C" {
    type Canvas;
    #[wasm_bindgen(method, js_name = getContext)]
    fn context(this: &Canvas, kind: &str) -> Option<Ruler>;

    type Ruler;
    #[wasm_bindgen(method, setter)]
    fn set_font(this: &Ruler, font: &str);
    #[wasm_bindgen(method, js_name = measureText)]
    fn measure(this: &Ruler, text: &str) -> Metrics;

    type Metrics;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Metrics) -> f64;
}

thread_local! {
    /// For plain text, and for bold.
    static RULERS: [Option<Ruler>; 2] = ["normal", "bold"].map(|weight| {
        let canvas = leptos::prelude::document().create_element("canvas").ok()?;
        let ruler = canvas.unchecked_into::<Canvas>().context("2d")?;
        ruler.set_font(&format!("{weight} {EM}px {SERIF}"));
        Some(ruler)
    });
}

/// A stretch of text that stays on one line, with the space after it.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub bold: bool,
    width: u32,
}

impl<'a> Piece<'a> {
    fn new(text: &'a str, bold: bool) -> Self {
        let width = RULERS.with(|rulers| match &rulers[usize::from(bold)] {
            Some(ruler) => ruler.measure(text).width().ceil() as u32,
            None => text.chars().count() as u32 * EM * 3 / 5,
        });
        Self { text, bold, width }
    }
}

pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub largest_size: u32,
}

pub struct Block<'a> {
    pub size: u32,
    /// Joined, they are exactly the text.
    pub lines: Vec<Vec<Piece<'a>>>,
}

impl Block<'_> {
    pub fn leading(&self) -> u32 {
        self.size * 6 / 5
    }
}

/// The text in the largest type that fits. Keywords are bold, or else everything is.
pub fn fit<'a>(text: &'a str, all_bold: bool, frame: &Frame) -> Block<'a> {
    let pieces = pieces(text, all_bold);
    let widest = pieces.iter().map(|piece| piece.width).max().unwrap_or(0);
    let mut size = frame.largest_size;
    loop {
        let mut room = frame.width * EM / size;
        let mut block = Block { size, lines: wrap(&pieces, room) };
        let count = block.lines.len();
        if size == 1 || (widest <= room && count as u32 * block.leading() <= frame.height) {
            // The narrowest measure that needs no more lines leaves no word alone on the last.
            while count > 1 && room > widest + EM && wrap(&pieces, room - EM).len() == count {
                room -= EM;
            }
            block.lines = wrap(&pieces, room);
            return block;
        }
        size -= 1;
    }
}

fn pieces(text: &str, all_bold: bool) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let (mut start, mut bold_until) = (0, 0);
    for word in text.split_inclusive(' ') {
        let rest = &text[start..];
        if let Some(keyword) = keyword_at(rest) {
            bold_until = start + keyword.len();
        }
        let bold = all_bold || start < bold_until;
        if word.chars().count() > LONGEST_WORD {
            pieces.extend(word.split_inclusive(|_| true).map(|letter| Piece::new(letter, bold)));
        } else {
            pieces.push(Piece::new(word, bold));
        }
        start += word.len();
    }
    pieces
}

fn keyword_at(text: &str) -> Option<&'static str> {
    // Some labels are whole sentences, which stay plain.
    let is_name = |label: &str| label.split(' ').all(|word| word.starts_with(char::is_uppercase));
    let named = Keyword::ALL.iter().filter(|&&keyword| keyword != Keyword::Dead);
    let mut keywords = named.map(|keyword| keyword.label()).chain(BOLD.split(','));
    keywords.find(|keyword| text.starts_with(keyword) && is_name(keyword))
}

fn wrap<'a>(pieces: &[Piece<'a>], room: u32) -> Vec<Vec<Piece<'a>>> {
    let mut lines: Vec<Vec<Piece>> = Vec::new();
    let mut used = 0;
    for &piece in pieces {
        used += piece.width;
        match lines.last_mut() {
            Some(line) if used <= room => line.push(piece),
            _ => {
                lines.push(vec![piece]);
                used = piece.width;
            }
        }
    }
    lines
}
