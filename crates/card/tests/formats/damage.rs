//! Files that are damaged, endless or slow to come.

use std::io::{self, Cursor, Read};

use card::{Entry, FileProblem, MAX_FILE_BYTES, read_rows, read_stream};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::sets::wrapped_forms;
use crate::tables::SHEET;
use crate::{CLEAN, saved_forms};

#[rustfmt::skip]
const SCRAPS: [&str; 20] = [
    "\"", "\"\"", ",", ";", "\t", "\n", "\r", "{", "}", "[", "]", ":", "\\", "é", "\u{feff}", "\0",
    "&#x", "NAME_END", "\"examples\": [{", "\nname,type\n",
];

#[test]
fn a_damaged_file_is_read_to_its_end_and_gives_only_valid_cards() {
    let mut samples = wrapped_forms();
    samples.extend([CLEAN.to_owned(), SHEET.replace('¦', ","), SHEET.replace('¦', "\t")]);
    samples.extend(["|", ";", ", "].map(|separator| SHEET.replace('¦', separator)));
    let files: Vec<_> = samples.iter().flat_map(|text| saved_forms(text)).collect();
    let mut rng = Pcg64::seed_from_u64(6);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..20_000 {
        let mut file = files.choose(&mut rng).unwrap().clone();
        for _ in 0..rng.random_range(1..6) {
            let start = rng.random_range(0..=file.len());
            let end = file.len().min(start + rng.random_range(0..12));
            match rng.random_range(0..10) {
                0 => file.truncate(start),
                1 => file.insert(start, rng.random()),
                _ => drop(file.splice(start..end, SCRAPS.choose(&mut rng).unwrap().bytes())),
            }
        }
        let rows: Vec<_> = read_stream(Cursor::new(file.clone())).take(100).collect();
        assert!((1..100).contains(&rows.len()), "{:?}", String::from_utf8_lossy(&file));
        for entry in rows.into_iter().map(Entry::from) {
            if entry.problem.is_some() {
                refused += 1;
            } else {
                card::plain_text(&entry.fields.validate().unwrap().text);
                read += 1;
            }
        }
    }
    assert!(read > 5_000 && refused > 5_000, "{read} read, {refused} refused");
}

#[test]
fn deep_nesting_is_refused() {
    for opener in ["[", "{\"a\":", "[{\"cards\":"] {
        let rows: Vec<_> = read_rows(opener.repeat(20_000).as_bytes()).collect();
        assert!(!rows.is_empty() && rows.iter().all(|row| row.card.is_err()));
    }
}

/// The same bytes for ever, a few at a time.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().take(5).zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}

#[test]
fn rows_come_from_a_stream_that_never_ends() {
    for text in [format!("{CLEAN}\n"), SHEET.replace('¦', ",")] {
        for file in saved_forms(&text) {
            let rows = read_stream(Endless(file.into_iter().cycle()));
            assert!(rows.take(30).all(|row| row.card.is_ok()));
        }
    }
}

#[test]
fn a_line_over_the_limit_ends_the_file_with_a_message() {
    let file = Cursor::new(format!("{CLEAN}\n")).chain(io::repeat(b'a').take(MAX_FILE_BYTES + 1));
    let rows: Vec<_> = read_stream(file).map(|row| (row.line, row.card.err())).collect();
    assert_eq!(rows[2..], [(3, None), (4, Some(FileProblem::TooLarge.into()))]);
}
