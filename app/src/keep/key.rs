//! The names under which cards and their art are stored.

use js_sys::{Date, Math};

/// Other pages may share the origin.
pub const CARD_PREFIX: &str = "codegen-test:card:";
pub const ART_PREFIX: &str = "codegen-test:art:";
/// The hexadecimal digits of the time that begins an id.
const TIME_DIGITS: usize = 12;

/// Where one revision of a card is stored: the prefix, the card's id, a colon and the revision.
/// Later cards have greater keys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub String);

impl Key {
    pub fn new() -> Self {
        Self::in_set(Date::now(), 0)
    }

    /// Of the cards that were added at one time, the first has the greatest key.
    pub fn in_set(time: f64, index: usize) -> Self {
        let (time, rank) = (time as u64, 0xffff_usize.saturating_sub(index));
        Self(format!("{CARD_PREFIX}{time:0TIME_DIGITS$x}{rank:04x}{}:", random())).revised()
    }

    pub fn revised(&self) -> Self {
        Self(format!("{}:{}", self.card(), random()))
    }

    /// The part that a card's revisions share.
    pub fn card(&self) -> &str {
        self.0.rsplit_once(':').map_or(&self.0, |(card, _)| card)
    }
}

pub fn new_art_key() -> String {
    format!("{ART_PREFIX}{:0TIME_DIGITS$x}{}", Date::now() as u64, random())
}

/// How many milliseconds ago the art under this key was made.
pub fn age_of_art(key: &str) -> Option<f64> {
    let time = key.strip_prefix(ART_PREFIX)?.get(..TIME_DIGITS)?;
    Some(Date::now() - u64::from_str_radix(time, 16).ok()? as f64)
}

fn random() -> String {
    format!("{:010x}", (Math::random() * (1_u64 << 40) as f64) as u64)
}
