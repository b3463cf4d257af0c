//! The card, drawn from the form as it stands, valid or not. It is one SVG that needs no style sheet
//! and has no ids, so it can be saved as it is, and a page can hold any number of them.

mod emblem;
mod look;
mod typeset;

use card::{Fields, MAX_NAME_CHARS, MAX_NUMBER, MAX_TEXT_CHARS, plain_text};
use leptos::prelude::*;

pub use self::look::{Palette, Shape};
use self::typeset::{Frame, Piece, SERIF};

const SANS: &str = "system-ui, sans-serif";
const GOLD: &str = "#ecd08a";
const PAPER: &str = "#fbf6e9";
const INK: &str = "#24212b";

const BODY: &str = "M28 8H272Q292 8 292 28V392Q292 412 272 412H28Q8 412 8 392V28Q8 8 28 8Z";
const TRIM: &str = "M30 15H270Q285 15 285 30V390Q285 405 270 405H30Q15 405 15 390V30Q15 15 30 15Z";
const RIBBON: &str = "M2 196H298L290 217L298 238H2L10 217Z";
const TEXT_BOX: &str = "M26 248H274V384Q274 394 264 394H36Q26 394 26 384Z";
const GEM: &str = "M150 234L159 244L150 254L141 244Z";
const KEYHOLE: &str = "M144 115A12 12 0 1 1 156 115L161 138H139Z";
const NAME: Frame = Frame { width: 262, height: 36, largest_size: 25 };
const TEXT: Frame = Frame { width: 224, height: 106, largest_size: 21 };

/// A number in a corner: its centre, its outline around that, and its colour.
struct Stat(u32, u32, &'static str, &'static str);

const COST: Stat = Stat(33, 35, "M0 -32L28 -16V16L0 32L-28 16V-16Z", "#3a47b8");
const ATTACK: Stat = Stat(33, 387, "M0 -31L31 0L0 31L-31 0Z", "#9c6206");
const HEALTH: Stat = Stat(267, 387, "M0 -27A27 27 0 0 1 0 27A27 27 0 0 1 0 -27Z", "#b72f29");
const DURABILITY: Stat =
    Stat(267, 387, "M-25 -25H25V4C25 18 10 26 0 30C-10 26 -25 18 -25 4Z", "#556070");
const ARMOR: Stat = Stat(267, 387, "M0 -30L26 -20V6L0 30L-26 6V-20Z", "#556070");

#[component]
pub fn CardFace(#[prop(into)] fields: Signal<Fields>) -> impl IntoView {
    // Apart from the rest, so that typing the text does not engrave the art again.
    let art = Memo::new(move |_| {
        let fields = fields.read();
        (fields.name.clone(), Palette::of(&fields), Shape::of(&fields))
    });
    let backdrop = move || art.with(|(name, palette, shape)| backdrop(name, *palette, *shape));
    // It only repeats what stands beside it, so screen readers skip it.
    view! {
        <svg
            class="face"
            viewBox="0 0 300 420"
            font-weight="normal"
            text-anchor="middle"
            stroke-linejoin="round"
            aria-hidden="true"
            data-testid="card-face"
            data-shape=move || art.read().2.label()
        >
            {backdrop}
            {move || lettering(&fields.read())}
        </svg>
    }
    .into_any()
}

fn backdrop(name: &str, Palette { frame, night, glow }: Palette, shape: Shape) -> Vec<AnyView> {
    let halo = |radius: u32| view! { <circle r=radius fill=glow fill-opacity="0.05" /> };
    let art = view! {
        <svg x="20" y="18" width="260" height="194" viewBox="-1000 -746 2000 1492" fill="none">
            {[720, 520, 340, 180].map(halo)}
            <g stroke-width="6">{emblem::rosette(name, [GOLD, glow, frame])}</g>
        </svg>
    };
    let is_secret = shape == Shape::Secret;
    let mut parts = vec![
        path(BODY, night, "none"),
        art.into_any(),
        path(&format!("{BODY}{}", shape.window()), frame, night),
        path(shape.window(), "none", GOLD),
        path(TRIM, "none", "#ecd08a55"),
        path(TEXT_BOX, if is_secret { night } else { PAPER }, GOLD),
        path(RIBBON, night, GOLD),
    ];
    parts.extend(is_secret.then(|| path(KEYHOLE, GOLD, night)));
    parts
}

fn lettering(fields: &Fields) -> Vec<AnyView> {
    let (shape, palette) = (Shape::of(fields), Palette::of(fields));
    let (ink, tint) =
        if shape == Shape::Secret { (PAPER, palette.glow) } else { (INK, palette.frame) };
    let kind = match shape {
        Shape::Minion if !fields.race.is_empty() => &fields.race,
        Shape::Secret => shape.label(),
        _ => &fields.kind,
    };
    let school = if matches!(shape, Shape::Spell | Shape::Secret) { &fields.school } else { "" };
    let kind = format!("{school} {kind}");
    let caption = format!("{} · {}", fields.class, kind.trim()).to_ascii_uppercase();
    let caption = caption.trim_matches([' ', '·']);
    // Two classes and two tribes must still fit between the stats.
    let caption_size = (250 / caption.len().max(1) as u32).clamp(5, 11);
    let mut parts = vec![
        paragraph(within(&fields.name, MAX_NAME_CHARS), true, &NAME, 217, PAPER),
        paragraph(within(&plain_text(&fields.text), MAX_TEXT_CHARS), false, &TEXT, 311, ink),
        label(caption, 150, 384, caption_size, tint),
        stat(&COST, &fields.cost),
    ];
    parts.extend(look::gem_colour(fields).map(|colour| path(GEM, colour, PAPER)));
    let attack = || stat(&ATTACK, &fields.attack);
    match shape {
        Shape::Minion => parts.extend([stat(&HEALTH, &fields.health), attack()]),
        Shape::Weapon => parts.extend([stat(&DURABILITY, &fields.durability), attack()]),
        Shape::Location => parts.push(stat(&DURABILITY, &fields.durability)),
        Shape::Hero if !fields.armor.trim().is_empty() => parts.push(stat(&ARMOR, &fields.armor)),
        Shape::Spell | Shape::Secret | Shape::Hero | Shape::HeroPower => {}
    }
    parts
}

/// The form refuses what is over its limit, so the card shows no part of it.
fn within(text: &str, limit: usize) -> &str {
    if text.trim().chars().count() > limit { "(too long)" } else { text.trim() }
}

fn path(outline: &str, fill: &'static str, stroke: &'static str) -> AnyView {
    let outline = outline.to_owned();
    view! { <path d=outline fill=fill fill-rule="evenodd" stroke=stroke stroke-width="1.5" /> }
        .into_any()
}

fn label(text: &str, x: u32, y: u32, size: u32, fill: &'static str) -> AnyView {
    view! {
        <text x=x y=y font-family=SANS font-size=size font-weight="bold" fill=fill>
            {text.to_owned()}
        </text>
    }
    .into_any()
}

fn stat(&Stat(x, y, outline, colour): &Stat, value: &str) -> AnyView {
    let number = value.trim().parse::<u32>().ok().filter(|&number| number <= MAX_NUMBER);
    let shown = number.map_or("?".to_owned(), |number| number.to_string());
    let size = 39 - 6 * shown.len() as u32;
    view! {
        <g transform=format!("translate({x} {y})")>
            {vec![path(outline, colour, PAPER), label(&shown, 0, size * 7 / 20, size, "#fff")]}
        </g>
    }
    .into_any()
}

fn paragraph(text: &str, bold: bool, frame: &Frame, middle: u32, fill: &'static str) -> AnyView {
    let block = typeset::fit(text, bold, frame);
    let (size, leading) = (block.size, block.leading());
    let top = (middle + size * 9 / 10).saturating_sub(block.lines.len() as u32 * leading / 2);
    let run = |pieces: &[Piece]| {
        let text: String = pieces.iter().map(|piece| piece.text).collect();
        view! { <tspan font-weight=pieces[0].bold.then_some("bold")>{text}</tspan> }
    };
    let lines = block.lines.iter().zip(0..).map(|(line, index)| {
        let runs = line.chunk_by(|a, b| a.bold == b.bold).map(run).collect_view();
        view! { <text x="150" y=top + index * leading>{runs}</text> }
    });
    view! { <g font-family=SERIF font-size=size fill=fill>{lines.collect_view()}</g> }.into_any()
}
