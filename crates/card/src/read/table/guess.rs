//! Tells what columns are from their cells, where their titles do not.

use super::cells::Cell;
use super::header::{Head, Header};
use crate::fields::{list, present_value};
use crate::read::heading::Field;
use crate::read::prose::{is_sentence, reads_as_rules};
use crate::read::tidy::{is_kind, is_number, usual_label};
use crate::text::excerpt;
use crate::{Class, Race, Rarity, School};

/// No wider table is guessed at.
const MOST_COLUMNS: usize = 200;

/// The cells of a column that are filled.
fn column<'a>(rows: &[&'a [Cell]], index: usize) -> Vec<&'a str> {
    rows.iter().filter_map(|row| present_value(&row.get(index)?.text)).collect()
}

fn mostly(cells: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * cells.iter().filter(|cell| test(cell)).count() > cells.len()
}

/// How many cells read as a card's text, if a third do.
fn rules_in(cells: &[&str]) -> usize {
    let count = cells.iter().filter(|cell| reads_as_rules(cell)).count();
    if 3 * count >= cells.len() { count } else { 0 }
}

/// Of the columns that may be the text, takes those headed so that read as rules, or else the one
/// that reads most so.
pub fn text_column(header: &mut Header, rows: &[&[Cell]]) {
    let is_text = |head: &Head| head.field() == Some(Field::Text);
    let heads =
        header.columns.iter().enumerate().take(MOST_COLUMNS).filter(|(_, h)| h.may_be_text());
    let scores: Vec<_> =
        heads.map(|(at, h)| (at, is_text(h), rules_in(&column(rows, at)))).collect();
    let holding = scores.iter().rev().filter(|(.., rules)| *rules > 0);
    let Some(&(best, is_headed, _)) =
        holding.max_by_key(|(_, is_headed, rules)| (is_headed, rules))
    else {
        return;
    };
    for &(index, ..) in scores.iter().filter(|(_, is_headed, rules)| *is_headed && *rules == 0) {
        header.columns[index].take_for(None);
    }
    if !is_headed {
        header.guess = Some(format!("{:?} is taken for the text", excerpt(&header.titles()[best])));
        header.columns[best].take_for(Some(Field::Text));
    }
}

/// For rows that have no known header: their columns, and the index of the first card. None unless
/// they have a type, a name and a cost.
pub fn header(all: &[&[Cell]]) -> Option<(Header, usize)> {
    let is_full = |row: &[Cell]| row.iter().filter(|cell| !cell.is_blank()).count() >= 3;
    let first = all.iter().position(|row| is_full(row) && row.iter().any(Cell::is_number))?;
    let is_card = |row: &&[Cell]| is_full(row) && row.iter().any(|cell| is_kind(&cell.text));
    let rows: Vec<&[Cell]> = all[first..].iter().copied().filter(is_card).collect();
    let mut widths: Vec<_> = rows.iter().map(|row| row.len()).collect();
    widths.sort_unstable();
    let width = *widths.get(widths.len() / 2).filter(|&&width| width <= MOST_COLUMNS)?;

    let above = all[..first].iter().rfind(|row| !row.iter().all(Cell::is_blank));
    let titles = above.filter(|row| is_full(row) && row.len() >= width && !is_card(row));
    let mut header = titles.map(|row| Header::titled(row)).unwrap_or_default();
    if !header.is_written {
        header.columns.resize(width, Head { title: String::new(), heading: None });
    }
    let columns: Vec<_> = (0..header.columns.len()).map(|index| column(&rows, index)).collect();
    assign(&mut header, &columns, rows.len());
    let label = |field: Option<Field>| field.map_or("unread", Field::label);
    let labels = header.fields().map(label).collect::<Vec<_>>().join(", ");
    header.guess =
        Some(format!("there is no known header, so the columns are taken for: {labels}"));
    // A row that has a type is a card, even if its numbers are wrong.
    let first = all.iter().position(is_card).map_or(first, |card| card.min(first));
    [Field::Name, Field::Kind, Field::Cost]
        .iter()
        .all(|&field| header.has(field))
        .then_some((header, first))
}

/// Gives each field that has no column the first free one that suits it.
fn assign(header: &mut Header, columns: &[Vec<&str>], rows: usize) {
    let is_stats =
        |cell: &str| cell.split_once('/').is_some_and(|(a, h)| is_number(a) && is_number(h));
    let is_id = |cell: &str| !cell.contains(char::is_lowercase) && cell.contains(char::is_numeric);
    let labelled = |field, is_known: fn(&str) -> bool| {
        move |cells: &[&str]| {
            mostly(cells, |cell| list(cell).all(|label| is_known(usual_label(field, label))))
        }
    };
    let counts_rows = |cells: &[&str]| {
        let values: Vec<_> = cells.iter().filter_map(|cell| cell.parse::<u32>().ok()).collect();
        let numbers = columns.iter().filter(|cells| mostly(cells, is_number)).count();
        let rises = values.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        numbers > 3 && values.len() == rows && rises
    };
    // A first column of 1, 2, 3 beside three other numbers is no cost.
    let skipped = usize::from(columns.first().is_some_and(|cells| counts_rows(cells)));
    let numbers = |cells: &[&str]| mostly(cells, is_number);
    let is_name = |cell: &str| {
        cell.contains(char::is_alphabetic)
            && !is_id(cell)
            && !cell.ends_with('.')
            && !cell.contains(':')
    };
    type Suits<'a> = &'a dyn Fn(&[&str]) -> bool;
    let steps: [(Field, Suits); 14] = [
        (Field::Kind, &|cells| 2 * cells.len() > rows && mostly(cells, is_kind)),
        (Field::Class, &labelled(Field::Class, |label| Class::from_label(label).is_some())),
        (Field::Rarity, &labelled(Field::Rarity, |label| Rarity::from_label(label).is_some())),
        (Field::Name, &|cells| 2 * cells.len() > rows && mostly(cells, is_name)),
        (Field::Race, &labelled(Field::Race, |label| Race::from_label(label).is_some())),
        (Field::School, &labelled(Field::School, |label| School::from_label(label).is_some())),
        // Spells have a cost too.
        (Field::Cost, &|cells| cells.len() == rows && numbers(cells)),
        (Field::Cost, &numbers),
        (Field::Stats, &|cells| mostly(cells, is_stats)),
        (Field::Attack, &numbers),
        (Field::Health, &numbers),
        (Field::Durability, &|cells| cells.len() < rows && numbers(cells)),
        (Field::Text, &|cells| rules_in(cells) > 0),
        (Field::Text, &|cells| cells.iter().any(|cell| is_sentence(cell))),
    ];
    for (field, suits) in steps {
        let is_given = matches!(field, Field::Attack | Field::Health) && header.has(Field::Stats);
        if !header.has(field) && !is_given {
            let mut free = header.columns.iter_mut().zip(columns).skip(skipped);
            if let Some((head, _)) =
                free.find(|(head, cells)| head.heading.is_none() && suits(cells))
            {
                head.take_for(Some(field));
            }
        }
    }
}
