//! Real cards, which the repository does not hold.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use card::{plain_text, read_rows};
use flate2::read::GzDecoder;

#[test]
fn no_real_card_or_recorded_example_is_refused() {
    let Some(folder) = std::env::var_os("CODEGEN_TEST_REAL_CARDS").map(PathBuf::from) else {
        return eprintln!("skipped: CODEGEN_TEST_REAL_CARDS does not name the real cards' folder");
    };
    for name in ["official", "recorded", "community"] {
        let file = File::open(folder.join(format!("{name}.jsonl.gz"))).unwrap();
        let mut lines = String::new();
        GzDecoder::new(file).read_to_string(&mut lines).unwrap();
        let mut count = 0;
        for row in read_rows(lines.as_bytes()) {
            let card = row.card.unwrap_or_else(|cause| panic!("{name}:{}: {cause}", row.line));
            assert_eq!(card.examples.is_empty(), name != "recorded", "{name}:{}", row.line);
            let text = plain_text(&card.text);
            for mark in ["<", "[x]", "|4", "$", "#", "~", "\\", ":&", ",&", ".@", "{0} left!"] {
                assert!(!text.contains(mark), "{name}:{}: {text}", row.line);
            }
            count += 1;
        }
        assert_eq!(count, lines.lines().count(), "{name}");
    }
}
