//! The frame and what lies behind its window, as SVG. No word of the maker's is written here.

use card::{Class, Fields, Rarity};

use super::emblem::rosette;
use super::look::{self, Palette, Shape};

pub const WIDTH: u32 = 300;
pub const HEIGHT: u32 = 420;
/// The left, top, width and height of the art. Every type's window lies within it.
pub const ART: [u32; 4] = [18, 16, 264, 212];

pub const GOLD: &str = "#ecd08a";
pub const PAPER: &str = "#fbf6e9";
pub const OUTLINE: &str = "#120e16";

const BODY: &str = "M26 8H274Q292 8 292 26V394Q292 412 274 412H26Q8 412 8 394V26Q8 8 26 8Z";
const PANEL: &str = "M21 236H279V378Q279 392 265 392H35Q21 392 21 378Z";
const RULE: &str = "M26 240V376Q26 387 37 387H263Q274 387 274 376V240";
const BANNER: &str = "M3 226L15 207H285L297 226L285 245H15Z";
const PLATE: &str = "M56 393L66 382H234L244 393L234 404H66Z";
const KEYHOLE: &str = "M-3-1A5.5 5.5 0 1 1 3-1L5 10H-5Z";
/// A Legendary's, drawn on each side of the top.
const WING: &str =
    "M0 2L7 9C22 2 44 2 74 3C66 9 58 11 50 11C46 15 38 17 30 16C24 20 16 20 9 18L0 27Z";
const MOST_SIGILS: usize = 4;

/// All that a frame depends on.
#[derive(Clone, PartialEq)]
pub struct Frame {
    pub shape: Shape,
    classes: Vec<Class>,
    rarity: Option<Rarity>,
}

impl Frame {
    pub fn of(fields: &Fields) -> Self {
        let rarity = Rarity::from_label(&fields.rarity);
        Self { shape: Shape::of(fields), classes: look::classes(fields), rarity }
    }

    pub fn palette(&self) -> Palette {
        Palette::of_classes(&self.classes)
    }

    /// What a card with no art shows in its window. `id` is unique in the document.
    pub fn engraving(&self, id: &str, name: &str) -> String {
        let Palette { frame, night, glow } = self.palette();
        let [x, y, width, height] = ART;
        let strands = rosette(id, name, [GOLD, glow, &format!("{glow}40")]);
        let mark = if self.shape == Shape::Secret { KEYHOLE } else { look::sigil(self.classes[0]) };
        format!(
            "<radialGradient id='{id}sky'><stop stop-color='{frame}'/>\
             <stop offset='1' stop-color='{night}'/></radialGradient>\
             <svg x='{x}' y='{y}' width='{width}' height='{height}' viewBox='-1000 -780 2000 1606'>\
             <circle r='1400' fill='{night}'/><circle r='1000' fill='url(#{id}sky)'/>\
             <g fill='none' stroke-width='5'>{strands}</g>\
             <circle r='175' fill='{night}' stroke='{GOLD}' stroke-width='8'/>\
             <path d='{mark}' transform='scale(10)' fill='none' stroke='{GOLD}' stroke-width='1.4'/></svg>"
        )
    }

    /// It leaves the window clear, and defines the paints that the lettering uses.
    pub fn draw(&self, id: &str) -> String {
        let Palette { frame, night, .. } = self.palette();
        let (window, is_secret) = (self.shape.window(), self.shape == Shape::Secret);
        let (paper, edge, ink) =
            if is_secret { (frame, night, GOLD) } else { ("#fffbf0", "#e6d7b4", frame) };
        let last = self.classes.len().max(2) - 1;
        let colours = self.classes.iter().enumerate().map(|(place, &class)| {
            let (offset, colour) = (25 + 50 * place / last, Palette::of_class(class).frame);
            format!("<stop offset='{offset}%' stop-color='{colour}'/>")
        });
        let colours: String = colours.collect();
        let sigil = look::sigil(self.classes[0]);
        let rim = |outline, fill: &str, width| rimmed(id, outline, fill, width);
        let mut svg = format!(
            "<linearGradient id='{id}class'>{colours}</linearGradient>\
             <linearGradient id='{id}gold' x2='.35' y2='1'><stop stop-color='#fff3c8'/>\
             <stop offset='.3' stop-color='#dcb562'/><stop offset='.55' stop-color='#a47830'/>\
             <stop offset='.75' stop-color='#f0d590'/><stop offset='1' stop-color='#9a6f2c'/></linearGradient>\
             <linearGradient id='{id}light' x2='0' y2='1'><stop stop-color='#fff' stop-opacity='.14'/>\
             <stop offset='.45' stop-color='#fff' stop-opacity='0'/><stop offset='.45' stop-opacity='0'/>\
             <stop offset='1' stop-opacity='.4'/></linearGradient>\
             <radialGradient id='{id}paper' r='.75'><stop offset='{}' stop-color='{paper}'/>\
             <stop offset='1' stop-color='{edge}'/></radialGradient>\
             <pattern id='{id}weave' width='10' height='10' patternUnits='userSpaceOnUse'>\
             <path d='M0 5L5 0L10 5L5 10Z' fill='none' stroke='#fff' stroke-opacity='.13' stroke-width='.6'/></pattern>\
             <path d='{window}' fill='none' stroke='#0003' stroke-width='11'/>",
            if is_secret { "0" } else { ".45" },
        );
        for paint in ["class", "weave", "light"] {
            svg +=
                &format!("<path d='{BODY}{window}' fill-rule='evenodd' fill='url(#{id}{paint})'/>");
        }
        svg += &rim(BODY, "none", 3);
        svg += &rim(window, "none", 3);
        svg += &rim(PANEL, &format!("url(#{id}paper)"), 2);
        svg += &format!(
            "<g fill='none' stroke='{ink}'><path d='{RULE}' stroke-opacity='.35' stroke-width='.6'/>\
             <path d='{sigil}' transform='translate(150 315) scale(4.5)' stroke-opacity='.07' stroke-width='1.6'/></g>\
             <path d='M22 245H278V250H22Z' fill='#0002'/>"
        );
        for outline in [BANNER, PLATE] {
            svg += &rim(outline, night, 2);
            svg += &format!("<path d='{outline}' fill='url(#{id}light)' opacity='.6'/>");
        }
        svg + &self.sigils(id) + &self.jewels(id)
    }

    /// A medal for each class, down from the top right corner.
    fn sigils(&self, id: &str) -> String {
        let medal = |(place, &class): (usize, &Class)| {
            let (Palette { night, glow, .. }, sigil) =
                (Palette::of_class(class), look::sigil(class));
            format!(
                "<g transform='translate(274 {})'>{}\
                 <path d='{sigil}' transform='scale(.85)' fill='none' stroke='{glow}' stroke-width='1.8'/></g>",
                26 + 33 * place,
                rimmed(id, "M0-15A15 15 0 0 1 0 15A15 15 0 0 1 0-15Z", night, 2),
            )
        };
        self.classes.iter().enumerate().take(MOST_SIGILS).map(medal).collect()
    }

    /// The rarity's gem under the name, and a Legendary's wings.
    fn jewels(&self, id: &str) -> String {
        let Some(colour) = self.rarity.and_then(look::gem_colour) else { return String::new() };
        let gem = |y: u32| {
            format!(
                "<g transform='translate(150 {y})'>{}<path d='M0-7L-9 0H0Z' fill='#fff9'/>\
                 <path d='M0-7L9 0H0Z' fill='#fff3'/><path d='M0 7L9 0H0Z' fill='#0005'/></g>",
                rimmed(id, "M0-8L10 0L0 8L-10 0Z", colour, 2)
            )
        };
        let wing = |side: i32| {
            format!(
                "<path d='{WING}' transform='translate(150) scale({side} 1)' fill='url(#{id}gold)' stroke='{OUTLINE}'/>"
            )
        };
        match self.rarity {
            Some(Rarity::Legendary) => wing(1) + &wing(-1) + &gem(14) + &gem(248),
            _ => gem(248),
        }
    }
}

/// A shape with a gold rim.
pub fn rimmed(id: &str, outline: &str, fill: &str, width: u32) -> String {
    format!(
        "<path d='{outline}' fill='{fill}' stroke='{OUTLINE}' stroke-width='{}'/>\
         <path d='{outline}' fill='none' stroke='url(#{id}gold)' stroke-width='{width}'/>",
        width + 2
    )
}

/// With what every part of a face takes for granted.
pub fn styled(markup: &str) -> String {
    format!(
        "<g font-weight='normal' text-anchor='middle' stroke-linejoin='round' \
         stroke-linecap='round'>{markup}</g>"
    )
}
