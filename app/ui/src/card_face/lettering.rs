//! The card's words and numbers, as SVG. All that the maker typed passes through [`escaped`].

use card::{Fields, MAX_NAME_CHARS, MAX_NUMBER, MAX_TEXT_CHARS, plain_text};

use super::frame::{OUTLINE, PAPER, rimmed};
use super::look::{Palette, Shape};
use super::ruler::SERIF;
use super::typeset::{self, Room};
use super::words::{self, Word};

const INK: &str = "#24212b";
const NAME: Room = Room { width: 256, height: 34, largest_size: 24 };
const TEXT: Room = Room { width: 230, height: 110, largest_size: 18 };
const CAPTION: Room = Room { width: 166, height: 20, largest_size: 11 };

/// A number in a corner: its centre, its outline around that, and its colour.
struct Stat(u32, u32, &'static str, &'static str);

const COST: Stat = Stat(32, 34, "M0-30L26-15V15L0 30L-26 15V-15Z", "#2f4fd0");
const ATTACK: Stat = Stat(31, 389, "M0-28L28 0L0 28L-28 0Z", "#c07a08");
const HEALTH: Stat = Stat(269, 390, "M0-24A24 24 0 0 1 0 24A24 24 0 0 1 0-24Z", "#c42a26");
const DURABILITY: Stat =
    Stat(269, 390, "M-22-22H22V4C22 16 9 23 0 27C-9 23-22 16-22 4Z", "#5d6b7e");
const ARMOR: Stat = Stat(269, 390, "M0-26L23-18V6L0 27L-23 6V-18Z", "#5d6b7e");

/// It goes over the frame of the same `id`.
pub fn draw(id: &str, fields: &Fields) -> String {
    let shape = Shape::of(fields);
    let ink = if shape == Shape::Secret { PAPER } else { INK };
    // The form refuses what is over its limit, so the card shows no part of it.
    let too_long =
        |text: &str, limit| (text.trim().chars().count() > limit).then_some("(too long)");
    let name = too_long(&fields.name, MAX_NAME_CHARS).unwrap_or(&fields.name);
    let text = too_long(&plain_text(&fields.text), MAX_TEXT_CHARS).unwrap_or(&fields.text);
    let mut svg = paragraph(&words::of_name(name), &NAME, 225, PAPER)
        + &paragraph(&words::of_text(text), &TEXT, 314, ink)
        + &paragraph(&words::of_name(&caption(fields)), &CAPTION, 393, Palette::of(fields).glow);

    let (attack, durability) = ((&ATTACK, &fields.attack), (&DURABILITY, &fields.durability));
    let mut stats = vec![(&COST, &fields.cost)];
    match shape {
        Shape::Minion => stats.extend([(&HEALTH, &fields.health), attack]),
        Shape::Weapon => stats.extend([durability, attack]),
        Shape::Location => stats.push(durability),
        Shape::Hero if !fields.armor.trim().is_empty() => stats.push((&ARMOR, &fields.armor)),
        Shape::Spell | Shape::Secret | Shape::Hero | Shape::HeroPower => {}
    }
    svg.extend(stats.into_iter().map(|(corner, value)| stat(id, corner, value)));
    svg
}

/// As in `MAGE · FROST SPELL` and `DRUID · BEAST`.
fn caption(fields: &Fields) -> String {
    let shape = Shape::of(fields);
    let kind = match shape {
        Shape::Minion if !fields.race.is_empty() => &fields.race,
        Shape::Secret => shape.label(),
        _ => &fields.kind,
    };
    let school = if matches!(shape, Shape::Spell | Shape::Secret) { &fields.school } else { "" };
    let caption = format!("{} · {}", fields.class, format!("{school} {kind}").trim());
    caption.trim_matches([' ', '·']).to_ascii_uppercase()
}

fn stat(id: &str, &Stat(x, y, outline, colour): &Stat, value: &str) -> String {
    let number = value.trim().parse::<u32>().ok().filter(|&number| number <= MAX_NUMBER);
    let shown = number.map_or("?".to_owned(), |number| number.to_string());
    let size = 38 - 7 * shown.len();
    format!(
        "<g transform='translate({x} {y})'>{}<path d='{outline}' fill='url(#{id}light)'/>\
         <path d='{outline}' transform='scale(.84)' fill='none' stroke='#fff5' stroke-width='.8'/>\
         <text y='{}' font-family='system-ui, sans-serif' font-size='{size}' font-weight='bold' \
         fill='#fff' stroke='{OUTLINE}' stroke-width='3' paint-order='stroke'>{shown}</text></g>",
        rimmed(id, outline, colour, 3),
        size * 7 / 20,
    )
}

fn paragraph(words: &[Word], room: &Room, middle: u32, fill: &str) -> String {
    let block = typeset::fit(words, room);
    let (size, leading) = (block.size, block.leading());
    let top = (middle + size * 19 / 20).saturating_sub(block.lines.len() as u32 * leading / 2);
    let mut svg = format!("<g font-family=\"{SERIF}\" font-size='{size}' fill='{fill}'>");
    for (line, index) in block.lines.iter().zip(0..) {
        svg += &format!("<text x='150' y='{}'>", top + index * leading);
        for run in line.chunk_by(|a, b| a.is_bold == b.is_bold) {
            svg += if run[0].is_bold { "<tspan font-weight='bold'>" } else { "<tspan>" };
            svg.extend(run.iter().map(|word| escaped(&word.text)));
            svg += "</tspan>";
        }
        svg += "</text>";
    }
    svg + "</g>"
}

/// Text for an element's content, less the characters that XML cannot hold.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        match letter {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => safe.push(' '),
            _ => safe.push(letter),
        }
    }
    safe
}
