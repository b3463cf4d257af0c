//! What stands in for art: an engraved rosette that the card's name determines.

use std::f64::consts::TAU;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Each band's radius and the height of its waves, from the centre outwards.
const BANDS: [(f64, f64); 3] = [(270.0, 70.0), (530.0, 170.0), (950.0, 250.0)];
const STRANDS: u32 = 6;
/// Enough to stay smooth when the card fills a screen.
const POINTS: u32 = 300;

/// About 2,400 units wide, around the origin. `inks` are the bands' colours.
pub fn rosette(id: &str, name: &str, inks: [&str; 3]) -> String {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    let bytes = hasher.finish().to_le_bytes();
    let petals = u32::from(3 + bytes[0] % 6);

    let mut svg = String::new();
    for (band, (radius, height)) in BANDS.into_iter().enumerate() {
        let waves = petals * if band == 0 { 1 } else { u32::from(1 + bytes[band] % 2) };
        let twist = f64::from(bytes[3 + band]) / 255.0 * 2.4 - 0.9;
        let (outline, ink) = (wave(radius, height, f64::from(waves), twist), inks[band]);
        svg += &format!("<defs><path id='{id}r{band}' d='{outline}' stroke='{ink}'/></defs>");
        // The strands fan out over part of one wave, and evenly about the upright.
        let fan = if band == 2 { 360 } else { 70 + u32::from(bytes[5 + band]) * 2 / 3 };
        let step = fan.div_ceil(waves * STRANDS) as i32;
        for strand in 0..STRANDS as i32 {
            let turn = step * (2 * strand + 1 - STRANDS as i32) / 2;
            svg += &format!("<use href='#{id}r{band}' transform='rotate({turn})'/>");
        }
    }
    svg
}

/// One wave round a circle. With enough `twist`, its crests curl into loops.
fn wave(radius: f64, height: f64, waves: f64, twist: f64) -> String {
    let mut path = String::from("M");
    for point in 0..POINTS {
        let along = TAU * f64::from(point) / f64::from(POINTS);
        let reach = radius + height * (waves * along).cos();
        let angle = along + twist * (waves * along).sin() / waves;
        path += &format!("{} {} ", (reach * angle.sin()) as i32, (-reach * angle.cos()) as i32);
    }
    path + "Z"
}
