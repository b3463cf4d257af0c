//! Spreadsheets, saved as CSV or TSV or copied as cells.

mod cells;
mod header;

use self::cells::{Cell, Quoting, Splitter};
use self::header::Header;
use super::lines::{Line, Lines, is_remark};
use super::{Format, Row};

const SEPARATORS: [u8; 4] = *b"\t,;|";
/// A row that has not ended within so many lines, or bytes, has lost a quote.
const MOST_LINES: usize = 200;
const MOST_BYTES: usize = 256 << 10;

struct Table {
    splitter: Splitter,
    /// None above the first header, where lines are a title or notes.
    header: Option<Header>,
    /// How many line breaks were inside cells, so that a row's number is its line's less this.
    inner_breaks: usize,
}

/// The header shows the separator, so Excel's `sep=` line is one more title.
pub(super) fn recognise(line: &str) -> Option<Box<dyn Format>> {
    let line = &line[..line.floor_char_boundary(MOST_BYTES)];
    let mut splitters = SEPARATORS.into_iter().map(Splitter::new);
    let splitter =
        splitters.find_map(|mut splitter| Header::read(&splitter.split(line)).map(|_| splitter))?;
    Some(Box::new(Table { splitter, header: None, inner_breaks: 0 }))
}

impl Format for Table {
    fn next_row(&mut self, lines: &mut Lines) -> Option<Row> {
        loop {
            let line = lines.next_filled()?;
            if self.header.is_none() && !self.is_header(&line) {
                continue;
            }
            let number = line.number - self.inner_breaks;
            let cells = self.read_cells(&line, lines);
            // A later header may have other columns.
            if let Some(header) = Header::read(&cells) {
                self.header = Some(header);
            } else if !self.is_filler(&cells, lines)
                && let Some(header) = &self.header
            {
                let record = header.record(&cells);
                let label = Some(record.label(format!("row {number}")));
                let row = match header.check(&cells, self.splitter.separator) {
                    Ok(()) => record.into_row(line.number),
                    Err(problem) => Row::new(line.number, Err(problem.into())),
                };
                return Some(Row { label, ..row });
            }
        }
    }
}

impl Table {
    /// The cells of the row that starts on this line. If a quote is never closed the row is that
    /// line alone, and takes no other row with it.
    fn read_cells(&mut self, first: &Line, lines: &mut Lines) -> Vec<Cell> {
        let alone = self.splitter.split(&first.text);
        let (mut text, mut more) = (first.text.clone(), Vec::new());
        let mut is_open = has(&alone, Quoting::Unclosed);
        while is_open && more.len() < MOST_LINES && text.len() < MOST_BYTES {
            let Some(line) = lines.next() else { break };
            let starts_row = self.starts_row(&line);
            text.extend(["\n", &line.text]);
            more.push(line);
            let cells = self.splitter.split(&text);
            if starts_row || has(&cells, Quoting::Stray) {
                break;
            }
            is_open = has(&cells, Quoting::Unclosed);
            if !is_open {
                self.inner_breaks += more.len();
                return cells;
            }
        }
        lines.put_back(more);
        self.as_copied(&first.text, &alone).unwrap_or(alone)
    }

    /// Whether a line is a row of its own, and not the end of a cell and those that follow it.
    fn starts_row(&mut self, line: &Line) -> bool {
        let cells = self.splitter.split(&line.text);
        let closes_quote =
            cells.first().is_some_and(|c| c.quoting == Quoting::Bare && c.text.ends_with('"'));
        !closes_quote && self.header.as_ref().is_some_and(|header| header.fits(&cells))
    }

    /// Tab-separated cells often have no quoting, so that a quote which makes no sense is text.
    /// One left open in the last cell may rather be the end of a file that was cut short.
    fn as_copied(&self, line: &str, cells: &[Cell]) -> Option<Vec<Cell>> {
        let bare = self.splitter.split_bare(line);
        let is_odd = has(cells, Quoting::Stray)
            || (has(cells, Quoting::Unclosed) && cells.len() < bare.len());
        let fits = self.header.as_ref()?.width() == bare.len();
        (self.splitter.separator == '\t' && is_odd && fits).then_some(bare)
    }

    /// Whether a row is empty, a rule, a comment or the title of the next header. Any other lone
    /// cell gets a message, as it may be the rest of a text that had a line break and no quotes.
    fn is_filler(&mut self, cells: &[Cell], lines: &mut Lines) -> bool {
        let mut filled = cells.iter().filter(|cell| !is_blank(cell));
        let Some(first) = filled.next() else { return true };
        if self.header.as_ref().is_some_and(|header| header.fits(cells)) {
            return false;
        }
        let is_alone = filled.next().is_none();
        let has_number = cells.iter().any(|cell| cell.text.parse::<u32>().is_ok());
        (is_remark(&first.text) && !has_number) || (is_alone && self.header_follows(lines))
    }

    fn header_follows(&mut self, lines: &mut Lines) -> bool {
        let next = lines.find(|line| !self.splitter.split(&line.text).iter().all(is_blank));
        let is_header = next.as_ref().is_some_and(|line| self.is_header(line));
        lines.put_back(next.into_iter().collect());
        is_header
    }

    fn is_header(&mut self, line: &Line) -> bool {
        Header::read(&self.splitter.split(&line.text)).is_some()
    }
}

fn has(cells: &[Cell], quoting: Quoting) -> bool {
    cells.iter().any(|cell| cell.quoting == quoting)
}

/// Empty, or part of the rule under a Markdown table's header.
fn is_blank(cell: &Cell) -> bool {
    cell.text.chars().all(|c| matches!(c, '-' | ':' | '\u{1a}'))
}
