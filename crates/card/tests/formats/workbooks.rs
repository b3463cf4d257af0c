//! `.xlsx` and `.ods`, written here with no more than they must have.

use std::io::{Cursor, Write};

use card::{Class, FileProblem};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::tables::SHEET;
use crate::{CLEAN, cards, remarks, rows, summary};

fn archive(files: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet's name, and what is inside its `worksheet`.
fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut files, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (name, content) in sheets {
        listed += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &format!(
            r#"<Relationship Id="{name}" Type="{kind}/worksheet" Target="worksheets/{name}.xml"/>"#
        );
        files.push((
            format!("xl/worksheets/{name}.xml"),
            format!("<worksheet>{content}</worksheet>"),
        ));
    }
    let root =
        format!(r#"<Relationship Id="a" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>"#);
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>"#),
        ),
    ]);
    archive(&files)
}

fn xlsx_rows(table: &str, more: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(number) => format!("<c><v>{number:.1}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, text.trim_matches('"')),
    };
    let row = |row: &str| format!("<row>{}</row>", row.split('¦').map(cell).collect::<String>());
    format!("<sheetData>{}{more}</sheetData>", table.lines().map(row).collect::<String>())
}

fn ods(rows: &str) -> Vec<u8> {
    archive(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest/>".into()),
        ("content.xml".into(), format!(r#"<table:table table:name="Set">{rows}</table:table>"#)),
    ])
}

fn ods_rows(table: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(number) => {
            format!(r#"<table:table-cell office:value-type="float" office:value="{number}"/>"#)
        }
        Err(_) if text.is_empty() => "<table:table-cell/>".to_owned(),
        Err(_) => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>"#,
            text.trim_matches('"')
        ),
    };
    let row = |row: &str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            row.split('¦').map(cell).collect::<String>()
        )
    };
    table.lines().map(row).collect()
}

fn problem(file: Vec<u8>) -> card::Cause {
    rows(file).next().unwrap().card.unwrap_err()
}

#[test]
fn a_workbook_gives_the_same_cards() {
    let sheet = format!("My set\n\n{}", SHEET.replace("\nGust", "\n\nGust"));
    assert_eq!(cards(xlsx(&[("Set", xlsx_rows(&sheet, ""))])), cards(CLEAN));
    // LibreOffice writes the empty rest of a sheet.
    let rest = r#"<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>"#;
    assert_eq!(cards(ods(&(ods_rows(&sheet) + rest))), cards(CLEAN));
}

#[test]
fn every_sheet_is_read_or_named() {
    let file = xlsx(&[
        ("Ideas", xlsx_rows("More foxes", "")),
        (
            "Spells",
            xlsx_rows("Name¦Type¦Cost¦Text\nFog¦Spell¦1¦¦A note of mine.\nHail¦Spell¦2.5", ""),
        ),
        ("Bare", xlsx_rows("Yak¦Minion¦4¦3¦6", "")),
    ]);
    let bad =
        r#"3: cost must be a whole number from 0 to 999, not "2.5" (row 3 of "Spells", "Hail")"#;
    assert_eq!(summary(&file), ["2: Fog", bad, "1: Yak"]);
    let said = remarks(file);
    assert!(said[0].contains("\"Ideas\"") && said[1].contains("\"Column 5\""), "{said:?}");
}

#[test]
fn a_merged_cell_counts_for_each_of_its_rows() {
    let sheet = "Class¦Name¦Type¦Cost\nMage¦Fog¦Spell¦1\n¦Hail¦Spell¦1\n¦Gust¦Spell¦1";
    let merged = xlsx_rows(sheet, "") + r#"<mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#;
    let spanned =
        ods_rows(sheet).replace("><text:p>Mage", r#" table:number-rows-spanned="2"><text:p>Mage"#);
    for file in [xlsx(&[("Set", merged)]), ods(&spanned)] {
        let classes: Vec<_> = cards(file).iter().map(|card| card.class).collect();
        assert_eq!(classes, [Class::Mage, Class::Mage, Class::Neutral]);
    }
}

#[test]
fn a_far_cell_does_not_fill_the_memory() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let read = summary(xlsx(&[("Set", xlsx_rows(SHEET, far))]));
    assert!(read.len() == 4 && read[3].starts_with("1048576: name is missing"), "{read:?}");
    let gap = r#"<table:table-row table:number-rows-repeated="1000000"/>"#;
    assert_eq!(
        problem(ods(&(ods_rows(SHEET) + gap + &ods_rows("1")))),
        FileProblem::TooManyCells.into()
    );
}

#[test]
fn a_workbook_that_unpacks_to_too_much_is_refused_whatever_it_declares() {
    let mut file = archive(&[("xl/workbook.xml".into(), " ".repeat(65 << 20))]);
    assert_eq!(problem(file.clone()), FileProblem::WorkbookTooLarge.into());
    let declared = (65_u32 << 20).to_le_bytes();
    while let Some(at) = file.windows(4).position(|bytes| bytes == declared) {
        file[at..at + 4].copy_from_slice(&9_u32.to_le_bytes());
    }
    let cause = problem(file).to_string();
    assert!(cause.contains("unpacks to over 64 MB") || cause.contains("damaged"), "{cause}");
}

#[test]
fn another_archive_is_told_from_a_workbook() {
    let cause = problem(archive(&[("cards.csv".into(), String::new())])).to_string();
    assert!(cause.starts_with("it is a ZIP archive that is no .xlsx"), "{cause}");
}
