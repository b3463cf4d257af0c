//! What a presenter can set in the address, as in `?showcase&speed=2&idle=60&locked`.

use std::ops::RangeInclusive;

use leptos::prelude::location;
use web_sys::UrlSearchParams;

const SPEEDS: RangeInclusive<u32> = 1..=1000;
const IDLE_SECONDS: RangeInclusive<u32> = 1..=3600;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Divides every pause of the show.
    pub speed: u32,
    /// After this long with no touch or key, a visitor has left.
    pub idle_seconds: u32,
    /// Neither a button nor Escape leads to the workbench.
    pub locked: bool,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{name} must be a whole number from {} to {}, not {found:?}", .range.start(), .range.end())]
pub struct BadSetting {
    name: &'static str,
    range: RangeInclusive<u32>,
    found: String,
}

impl Settings {
    /// A bad value leaves its setting at the default.
    pub fn requested() -> (Self, Vec<BadSetting>) {
        let query =
            location().search().and_then(|query| UrlSearchParams::new_with_str(&query)).ok();
        let get = |name: &str| query.as_ref()?.get(name);
        let mut errors = Vec::new();
        let mut number = |name, range: RangeInclusive<u32>, default| {
            let Some(found) = get(name) else { return default };
            found.parse().ok().filter(|number| range.contains(number)).unwrap_or_else(|| {
                errors.push(BadSetting { name, range, found });
                default
            })
        };
        let (speed, idle_seconds) = (number("speed", SPEEDS, 1), number("idle", IDLE_SECONDS, 45));
        (Self { speed, idle_seconds, locked: get("locked").is_some() }, errors)
    }
}
