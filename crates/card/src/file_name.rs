//! Names for the files that are made of cards.

use std::collections::HashSet;

const MAX_STEM_CHARS: usize = 48;

/// A file name that every system accepts, made from a user's words: `ember_fox.py`. It is also a
/// name that Python can import.
pub fn file_name(words: &str, extension: &str) -> String {
    let words = words.to_lowercase().replace(['\'', '’'], "");
    let parts = words.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    let stem: String = parts.collect::<Vec<_>>().join("_").chars().take(MAX_STEM_CHARS).collect();
    // Windows keeps these for devices, whatever the extension.
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device);
    let prefix = match stem.chars().next() {
        None => "card",
        Some(first) if is_device || first.is_numeric() => "card_",
        Some(_) => "",
    };
    format!("{prefix}{stem}.{extension}")
}

/// The names given out in one folder.
#[derive(Default)]
pub struct FileNames(HashSet<String>);

impl FileNames {
    /// As [`file_name`], but a second `fox.py` is `fox_2.py`.
    pub fn take(&mut self, words: &str, extension: &str) -> String {
        let first = file_name(words, extension);
        let stem = &first[..first.len() - extension.len() - 1];
        let (mut name, mut copy) = (first.clone(), 1);
        while !self.0.insert(name.clone()) {
            copy += 1;
            name = format!("{stem}_{copy}.{extension}");
        }
        name
    }
}
