//! Which cards the My cards dialog lists.

use card::Fields;

use super::record::Record;

#[derive(Clone, Default, PartialEq)]
pub enum Scope {
    #[default]
    All,
    Set(String),
    /// The cards of the latest import.
    Imported,
    Bin,
}

#[derive(Clone, Default)]
pub struct List {
    pub scope: Scope,
    pub search: String,
    /// Faces, and not rows.
    pub is_wall: bool,
    /// When each deletion from this list was made. Its cards keep their places, so that no other
    /// card's bin comes under the pointer.
    pub deletions: Vec<u64>,
    /// How the import went that opened the list.
    pub news: String,
    /// The user is being asked whether to empty the bin.
    pub is_emptying: bool,
}

/// Whether some word of `text` begins the phrase, which is in lower case.
fn mentions(text: &str, phrase: &str) -> bool {
    let text = text.to_lowercase();
    // From here on are the scripts that put no space between words.
    let is_in_word = |c: char| c.is_alphanumeric() && c < '\u{2e80}';
    text.match_indices(phrase).any(|(at, _)| !text[..at].ends_with(is_in_word))
}

pub fn answers(record: &Record, search: &str) -> bool {
    let Fields { name, kind, class, race, rarity, school, text, .. } = &record.card;
    search.is_empty()
        || [name, kind, class, race, rarity, school].iter().any(|field| mentions(field, search))
        || [&card::plain_text(text), text].iter().any(|text| mentions(text, search))
}
