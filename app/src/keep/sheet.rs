//! Cards as a spreadsheet: their fields, the maker's own columns, and what became of each.

use card::write::{Cell, Sheet};
use card::{Field, Fields};

use super::record::Record;

/// A heading, and a cell for each card.
type Column = (String, Vec<String>);

/// A field's column, and whether it is there even if no card fills it.
type Printed = (Field, fn(&Fields) -> &String, bool);

const PRINTED: [Printed; 12] = [
    (Field::Name, |card| &card.name, true),
    (Field::Kind, |card| &card.kind, true),
    (Field::Cost, |card| &card.cost, true),
    (Field::Attack, |card| &card.attack, true),
    (Field::Health, |card| &card.health, true),
    (Field::Durability, |card| &card.durability, false),
    (Field::Armor, |card| &card.armor, false),
    (Field::Class, |card| &card.class, true),
    (Field::Race, |card| &card.race, false),
    (Field::School, |card| &card.school, false),
    (Field::Rarity, |card| &card.rarity, false),
    (Field::Text, |card| &card.text, true),
];

pub fn of(records: &[Record]) -> Sheet {
    let columns = [printed(records), own(records), results(records)].concat();
    let header = columns.iter().map(|(title, _)| Cell::Text(title.clone())).collect();
    let row = |index| columns.iter().map(|(_, cells): &Column| cell(&cells[index])).collect();
    [header].into_iter().chain((0..records.len()).map(row)).collect()
}

/// A number only if it reads back as it was written, as `007` would not.
fn cell(text: &String) -> Cell {
    match text.parse::<f64>() {
        Ok(number) if number.abs() < 1e15 && number.to_string() == *text => Cell::Number(number),
        _ => Cell::Text(text.clone()),
    }
}

fn is_filled(cells: &[String]) -> bool {
    cells.iter().any(|cell| !cell.is_empty())
}

fn printed(records: &[Record]) -> Vec<Column> {
    let tidy =
        |card: &Fields| card.validate().map_or_else(|_| card.clone(), |it| Fields::from(&it));
    let cards: Vec<Fields> = records.iter().map(|record| tidy(&record.card)).collect();
    let column = |(field, value, is_always): Printed| {
        let cells: Vec<String> = cards.iter().map(|card| value(card).clone()).collect();
        (is_always || is_filled(&cells)).then(|| (field.label().to_owned(), cells))
    };
    PRINTED.into_iter().filter_map(column).collect()
}

/// In the order first met. Two of one heading stay two.
fn own(records: &[Record]) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for (row, record) in records.iter().enumerate() {
        for (title, cell) in &record.columns {
            let free = columns.iter().position(|(its, cells)| its == title && cells.len() <= row);
            let place = free.unwrap_or(columns.len());
            columns.extend(free.is_none().then(|| (title.clone(), Vec::new())));
            columns[place].1.resize(row, String::new());
            columns[place].1.push(cell.clone());
        }
    }
    columns.iter_mut().for_each(|(_, cells)| cells.resize(records.len(), String::new()));
    columns
}

fn results(records: &[Record]) -> Vec<Column> {
    let column = |title: &str, value: fn(&Record) -> Option<String>| -> Column {
        (title.to_owned(), records.iter().map(|it| value(it).unwrap_or_default()).collect())
    };
    let mut columns = vec![
        column("Read-back", |record| record.current()?.read_back),
        column("Verdict", |record| Some(record.standing().badge().1.to_owned())),
        column("Generated program", |record| {
            let mut programs = record.last.iter().chain(&record.generated);
            let latest = programs.find(|it| !it.is_edit && it.fits(&record.card))?;
            Some(latest.program_for(&record.card))
        }),
    ];
    // Under this heading it is read back as the maker's edit.
    let edits = column("Program", |record| record.edit().cloned());
    columns.extend(is_filled(&edits.1).then_some(edits));
    columns
}
