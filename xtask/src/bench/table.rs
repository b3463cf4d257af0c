//! The figures, as a Markdown table for the docs.

use std::fmt;

const HEADER: &str = "| Work | On | Ours | Against | Ratio | Floor |\n|---|---|---|---|---|---|";
const NOT_MEASURED: &str = "not measured";

/// A figure, perhaps beside another, and whether it meets its floor.
#[derive(Default)]
pub struct Row {
    pub work: String,
    /// The processor or the adapter.
    pub on: String,
    pub ours: String,
    pub against: String,
    pub ratio: String,
    pub floor: String,
    pub is_met: bool,
}

impl Row {
    /// The same floor, where this machine cannot measure it. It is neither met nor missed.
    pub fn unmeasured(self, why: &str) -> Self {
        let (Self { work, floor, .. }, ours) = (self, NOT_MEASURED.to_owned());
        Self { work, on: why.to_owned(), ours, floor, is_met: true, ..Self::default() }
    }

    /// A figure with nothing beside it, which may be `limit` at most.
    pub fn at_most(work: &str, on: &str, figure: f64, limit: f64, unit: &str) -> Self {
        Self {
            work: work.to_owned(),
            on: on.to_owned(),
            ours: format!("{} {unit}", rounded(figure)),
            floor: format!("at most {limit} {unit}"),
            is_met: figure <= limit,
            ..Self::default()
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { work, on, ours, against, ratio, floor, is_met } = self;
        let mark = match is_met {
            _ if ours == NOT_MEASURED => NOT_MEASURED,
            true => "met",
            false => "**missed**",
        };
        write!(out, "| {work} | {on} | {ours} | {against} | {ratio} | {floor}: {mark} |")
    }
}

pub fn markdown(rows: &[Row]) -> String {
    rows.iter().fold(HEADER.to_owned(), |table, row| format!("{table}\n{row}"))
}

/// Three significant digits, or the whole number.
pub fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}

/// Not a number if there are no values, which meets no floor.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut sorted: Vec<f64> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    match sorted.len() {
        0 => f64::NAN,
        count => sorted[(count - 1) / 2].midpoint(sorted[count / 2]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_a_missed_floor() {
        let rows = [499.6, 512.3, median([])].map(|kb| Row::at_most("Size", "", kb, 500.0, "KB"));
        let table = markdown(&rows);
        let lines: Vec<&str> = table.lines().skip(2).collect();
        assert_eq!(lines[0], "| Size |  | 500 KB |  |  | at most 500 KB: met |");
        assert!(lines[1..].iter().all(|line| line.ends_with("**missed** |")), "{table}");
    }

    #[test]
    fn takes_medians_and_rounds() {
        assert_eq!([median([9.0, 1.0, 2.0]), median([9.0, 1.0, 2.0, 3.0])], [2.0, 2.5]);
        assert_eq!([1.234, 9.999, 56.78, 1234.5].map(rounded), ["1.23", "10.0", "56.8", "1234"]);
    }
}
