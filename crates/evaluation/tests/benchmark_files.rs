//! The benchmark's files, as people hand them over.

use evaluation::benchmark::{Benchmark, FILES, Row, Shelf, Split};

const CARDS: &str = "\
Moss Warden NAME_END 3 ATK_END 5 DEF_END 4 COST_END -1 DUR_END Minion TYPE_END Neutral \
PLAYER_CLS_END NIL RACE_END Common RARITY_END <b>Taunt</b>
Zoë's Spark NAME_END -1 ATK_END -1 DEF_END 1 COST_END -1 DUR_END Spell TYPE_END Mage \
PLAYER_CLS_END NIL RACE_END Rare RARITY_END Deal $2 damage.
";
const PROGRAMS: &str = "\
class MossWarden(MinionCard):§    name = \"Moss Warden\"§
class ZoeSSpark(SpellCard):§    name = \"Zoë's Spark\"§
";

/// The dev split that these files give, or every message about them.
fn dev_split(files: &[(&str, &[u8])]) -> Result<Vec<Row>, String> {
    let mut shelf = Shelf::default();
    for (name, bytes) in files {
        shelf.add(name, bytes).map_err(|error| error.to_string())?;
    }
    match shelf.assemble() {
        (benchmark, problems) if problems.is_empty() => Ok(benchmark.dev),
        (_, problems) => Err(problems.iter().map(ToString::to_string).collect()),
    }
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

#[test]
fn encodings_line_ends_names_and_order_make_no_difference() {
    let clean = dev_split(&[("dev_hs.in", CARDS.as_bytes()), ("dev_hs.out", PROGRAMS.as_bytes())]);
    let clean = clean.unwrap();
    assert_eq!(clean[1].card.name, "Zoë's Spark");
    assert_eq!(clean[1].program, "class ZoeSSpark(SpellCard):\n    name = \"Zoë's Spark\"\n");

    let forms: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.replace('\n', "\r").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\n \n").into(),
        |text| text.trim_end().into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for form in forms {
        let rows = dev_split(&[("DEV_HS (1).out.txt", &form(PROGRAMS)), ("dev.in", &form(CARDS))]);
        assert_eq!(rows.as_ref(), Ok(&clean));
    }
}

#[test]
fn a_wrong_file_is_named_with_its_cause() {
    let one_program = PROGRAMS.lines().next().unwrap();
    let reversed = PROGRAMS.lines().rev().collect::<Vec<_>>().join("\n");
    let cases = [
        ("holiday.png", "", "holiday.png is not one of the benchmark's files"),
        ("dev_hs.out", "\n", "dev_hs.out is empty"),
        ("dev_hs.out", "%PDF-1.7", "dev_hs.out is not a text file"),
        ("dev_hs.out", "<html>", "dev_hs.out holds no programs"),
        ("dev_hs.out", CARDS, "dev_hs.out holds cards"),
        ("dev_hs.in", PROGRAMS, "dev_hs.in holds programs"),
        ("dev_hs.in", &format!("{CARDS}\nMoss NAME_END"), "dev_hs.in:4: "),
        ("dev_hs.out", one_program, "dev_hs.out do not have equally many lines: 2 and 1"),
        ("dev_hs.out", &reversed, "dev_hs.in and dev_hs.out do not belong together"),
        ("test_hs.out", PROGRAMS, "dev_hs.in needs dev_hs.out beside it"),
        ("test_hs.out", PROGRAMS, "test_hs.out needs test_hs.in beside it"),
        ("dev_hs.out", &PROGRAMS.repeat(501), "dev_hs.out has more than 1000 lines"),
        ("dev_hs.out", &format!("{PROGRAMS}{}", "(".repeat(300)), "out:3: the program is nested"),
        ("dev_hs.out", &format!("{PROGRAMS}{}", "1+".repeat(300)), "out:3: the program is nested"),
        ("dev_hs.out", &"(".repeat(10_001), "dev_hs.out:1: the line has more than 10000 bytes"),
    ];
    for (name, text, expected) in cases {
        let rows = dev_split(&[("dev_hs.in", CARDS.as_bytes()), (name, text.as_bytes())]);
        let message = rows.unwrap_err();
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
    }
}

#[test]
fn a_refused_file_leaves_the_earlier_one_in_place() {
    let mut shelf = Shelf::default();
    shelf.add("dev_hs.in", CARDS.as_bytes()).unwrap();
    shelf.add("dev_hs.out", PROGRAMS.as_bytes()).unwrap();
    assert!(shelf.add("dev_hs.in", b"damaged").is_err());
    assert_eq!(shelf.assemble().0.cases(Split::Dev).len(), 2);
    assert!(!shelf.is_published());
}

#[test]
fn the_published_files_are_known_even_when_saved_on_windows() {
    let Some(folder) = std::env::var_os("CODEGEN_TEST_DATA").map(std::path::PathBuf::from) else {
        return eprintln!("skipped: set CODEGEN_TEST_DATA to the benchmark's folder");
    };
    let mut shelf = Shelf::default();
    for (name, _) in FILES {
        assert!(!shelf.is_published());
        let text = std::fs::read_to_string(folder.join(name)).unwrap().replace('\n', "\r\n");
        shelf.add(name, &utf16(&text, u16::to_le_bytes)).unwrap();
    }
    assert!(shelf.is_published());
    // Not `assert_eq`, which would print the test split.
    assert!(shelf.assemble().0.rows().eq(Benchmark::load(&folder).unwrap().rows()));
}
