//! A card's art: an engraved rosette that its name determines.

use std::f64::consts::TAU;
use std::hash::{DefaultHasher, Hash, Hasher};

use leptos::prelude::*;

/// Each band's radius and the height of its waves, from the centre outwards.
const BANDS: [(f64, f64); 3] = [(17.0, 11.0), (46.0, 17.0), (92.0, 25.0)];
const STRANDS: u32 = 7;
const POINTS: u32 = 240;

#[component]
pub fn Emblem(name: Memo<String>) -> impl IntoView {
    let bands =
        (0..BANDS.len()).map(|band| view! { <path d=move || outline(&name.read(), band) /> });
    view! {
        <svg class="emblem" viewBox="-100 -70 200 140" preserveAspectRatio="xMidYMid slice">
            {bands.collect_view()}
        </svg>
    }
}

/// Strands of one wave round a circle, each a little further in phase than the last.
fn outline(name: &str, band: usize) -> String {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    let bytes = hasher.finish().to_le_bytes();
    let fraction = |index: usize| f64::from(bytes[index]) / 255.0;
    let petals = f64::from(3 + bytes[0] % 6);
    let waves = petals * if band == 0 { 1.0 } else { f64::from(1 + bytes[band] % 2) };
    let (radius, height) = BANDS[band];
    let swell = (fraction(3 + band) - 0.5) * 0.5 * radius;
    let spread = 0.45 + 0.55 * fraction(7);

    let mut path = String::new();
    for strand in 0..STRANDS {
        let phase =
            TAU * spread * (f64::from(strand) - f64::from(STRANDS / 2)) / f64::from(STRANDS);
        for point in 0..POINTS {
            let angle = TAU * f64::from(point) / f64::from(POINTS);
            let reach =
                radius + swell * (petals * angle).cos() + height * (waves * angle + phase).cos();
            let verb = if point == 0 { 'M' } else { 'L' };
            path += &format!("{verb}{:.1} {:.1}", reach * angle.sin(), -reach * angle.cos());
        }
        path.push('Z');
    }
    path
}
