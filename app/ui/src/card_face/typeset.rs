//! Fits words into a box, as SVG cannot wrap lines.

use super::ruler::{self, EM};
use super::words::Word;

pub struct Room {
    pub width: u32,
    pub height: u32,
    pub largest_size: u32,
}

pub struct Block<'a> {
    pub size: u32,
    pub lines: Vec<&'a [Word]>,
}

impl Block<'_> {
    pub fn leading(&self) -> u32 {
        (self.size * 6 + 1) / 5
    }
}

/// The words in the largest type that fits.
pub fn fit<'a>(words: &'a [Word], room: &Room) -> Block<'a> {
    let widths: Vec<u32> =
        words.iter().map(|word| ruler::width(&word.text, word.is_bold)).collect();
    let widest = widths.iter().copied().max().unwrap_or(0);
    let wrap = |measure| wrap(words, &widths, measure);
    let mut size = room.largest_size;
    loop {
        let mut measure = room.width * EM / size;
        let block = Block { size, lines: wrap(measure) };
        let count = block.lines.len();
        if size == 1 || (widest <= measure && count as u32 * block.leading() <= room.height) {
            // The narrowest measure that needs no more lines leaves no word alone on the last.
            while count > 1 && measure > widest + EM && wrap(measure - EM).len() == count {
                measure -= EM;
            }
            return Block { size, lines: wrap(measure) };
        }
        size -= 1;
    }
}

fn wrap<'a>(words: &'a [Word], widths: &[u32], measure: u32) -> Vec<&'a [Word]> {
    let (mut lines, mut start, mut used) = (Vec::new(), 0, 0);
    for (index, width) in widths.iter().enumerate() {
        // "Battlecry:" stays with the word after it.
        let next = widths.get(index + 1).filter(|_| words[index].text.ends_with(": "));
        let needed = width + next.unwrap_or(&0);
        if index > start && (used + needed > measure || words[index - 1].ends_line) {
            lines.push(&words[start..index]);
            (start, used) = (index, 0);
        }
        used += width;
    }
    lines.extend((start < words.len()).then(|| &words[start..]));
    lines
}
