//! How much a card, and a file of cards, may hold.

pub const MAX_NAME_CHARS: usize = 80;

pub const MAX_TEXT_CHARS: usize = 400;

/// The largest cost, attack, health or durability.
pub const MAX_NUMBER: u32 = 999;

/// The most that is read in one piece: a line, an unpacked workbook, or JSON that is not one card a
/// line.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The newest `version` that a saved card may have.
pub const CARD_VERSION: u64 = 1;

/// The most filled lines of title and notes before a format shows.
pub(crate) const LONGEST_PREAMBLE: usize = 100;
