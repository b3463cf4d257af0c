//! Sheets and archives that we write.

use std::io::{Cursor, read_to_string};

use card::file_name;
use card::write::{Sheet, csv, zip};
use serde_json::json;

use crate::entries;

#[test]
fn a_csv_runs_no_formula_and_reads_back_as_it_was() {
    let formulas = ["=1+1", "+2 Attack", "-", "@me", "\tx", "\rx", "'=1"];
    let others = ["'Tis", " a, \"b\"\r\n\r\nÉ;\n", ""];
    for note in formulas.into_iter().chain(others) {
        let rows = json!([
            ["Name", "Type", "Cost", "Text", "Note"],
            ["=Fog", "Spell", 3, "+1 Armor", note]
        ]);
        let file = csv(&serde_json::from_value::<Sheet>(rows).unwrap());
        let text = str::from_utf8(&file).unwrap();
        assert!(text.starts_with('\u{feff}') && text.contains(r#""'=Fog","Spell",3,"'+1 Armor","#));
        assert_eq!(text.contains(&format!(",\"'{note}\"")), formulas.contains(&note));
        let entry = entries(file, Vec::new()).pop().unwrap();
        assert_eq!((&*entry.fields.name, &*entry.fields.text), ("=Fog", "+1 Armor"));
        assert_eq!(entry.columns, [("Note".to_owned(), note.to_owned())]);
    }
}

#[test]
fn an_archive_has_every_file_under_a_safe_name_of_its_own() {
    let files = ["Fox.py", "fox.py", "../Fox.png"].map(|name| (name.to_owned(), name.into()));
    let mut archive = zip::ZipArchive::new(Cursor::new(zip(files).unwrap())).unwrap();
    for (name, content) in [("fox.py", "Fox.py"), ("fox_2.py", "fox.py"), ("fox.png", "../Fox.png")]
    {
        assert_eq!(read_to_string(archive.by_name(name).unwrap()).unwrap(), content);
    }
}

#[test]
fn a_file_s_name_suits_every_system_and_python() {
    let names = ["Zoë's Fox/Hound", "CON", "7 Seas", "?!"].map(|words| file_name(words, "py"));
    assert_eq!(names, ["zoës_fox_hound.py", "card_con.py", "card_7_seas.py", "card.py"]);
}
