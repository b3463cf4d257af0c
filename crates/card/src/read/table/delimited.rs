//! Lines of text as rows of cells.

use super::cells::{Cell, Quoting, SheetRow, Splitter};
use super::guess;
use super::header::Header;
use crate::read::FileProblem;
use crate::read::lines::{Line, Lines};

const SEPARATORS: [u8; 4] = *b"\t,;|";
/// The longest row that has line breaks in its cells.
const MOST_BYTES: usize = 1 << 20;
/// The most cells of a row that have line breaks. The row is split again for each.
const MOST_TALL_CELLS: usize = 50;

pub struct Delimited {
    pub lines: Lines,
    splitter: Splitter,
    /// How many line breaks were inside cells, so that a row's number is its line's less this.
    inner_breaks: usize,
}

impl Delimited {
    /// The separator, if the line is a header. So Excel's `sep=` line is one more title.
    pub fn recognise(line: &str) -> Option<u8> {
        let line = &line[..line.floor_char_boundary(MOST_BYTES)];
        let is_header = |&mark: &u8| {
            line.contains(char::from(mark))
                && Header::read(&Splitter::new(mark).split(line)).is_some()
        };
        SEPARATORS.into_iter().find(is_header)
    }

    /// `seen` are the first lines. None if they are not like cards.
    pub fn without_header(mut lines: Lines, mut seen: Vec<Line>) -> Option<(Header, Self)> {
        let is_used = |&mark: &u8| seen.iter().any(|line| line.text.contains(char::from(mark)));
        let (separator, header, start) =
            SEPARATORS.into_iter().filter(is_used).find_map(|separator| {
                let mut trial = Self::new(Lines::new(std::io::empty()), separator);
                trial.lines.put_back(seen.clone());
                let strips: Vec<_> =
                    std::iter::from_fn(|| trial.next_strip(&Header::default())).collect();
                let rows: Vec<_> = strips.iter().map(|strip| &strip.cells[..]).collect();
                let (header, first) = guess::header(&rows)?;
                Some((separator, header, strips[first].line))
            })?;
        seen.retain(|line| line.number >= start);
        lines.put_back(seen);
        Some((header, Self::new(lines, separator)))
    }

    pub fn new(lines: Lines, separator: u8) -> Self {
        Self { lines, splitter: Splitter::new(separator), inner_breaks: 0 }
    }

    pub fn separator(&self) -> char {
        self.splitter.separator
    }

    /// If a quote is never closed the row is its line alone, and takes no other row with it.
    pub fn next_strip(&mut self, header: &Header) -> Option<SheetRow> {
        let first = self.lines.next_filled()?;
        let (line, number) = (first.number, first.number - self.inner_breaks);
        let alone = self.splitter.split(&first.text);
        let (mut text, mut more, mut tall_cells) = (first.text.clone(), Vec::new(), 0);
        while has(&alone, Quoting::Unclosed) && tall_cells < MOST_TALL_CELLS {
            let Some(next) = self.lines.next() else { break };
            let starts_row = self.starts_row(&next, header);
            let ends_cell = next.text.replace("\"\"", "").contains('"');
            text.extend([next.after, &next.text]);
            more.push(next);
            if text.len() > MOST_BYTES {
                self.lines.stop(line, FileProblem::EndlessCell(line));
                return None;
            } else if starts_row {
                break;
            } else if ends_cell {
                let cells = self.splitter.split(&text);
                if has(&cells, Quoting::Stray) {
                    break;
                } else if !has(&cells, Quoting::Unclosed) {
                    self.inner_breaks += more.len();
                    return Some(SheetRow { line, number, cells });
                }
                tall_cells += 1;
            }
        }
        self.lines.put_back(more);
        Some(SheetRow {
            line,
            number,
            cells: self.as_copied(&first.text, &alone, header).unwrap_or(alone),
        })
    }

    /// Whether a line is a row of its own, and not the end of a cell and those that follow it.
    fn starts_row(&mut self, line: &Line, header: &Header) -> bool {
        let cells = self.splitter.split(&line.text);
        let closes_quote =
            cells.first().is_some_and(|c| c.quoting == Quoting::Bare && c.text.ends_with('"'));
        !closes_quote && header.fits(&cells) && cells.iter().any(Cell::is_number)
    }

    /// Tab-separated cells often have no quoting, so that a quote which makes no sense is text.
    /// One left open in the last cell may rather be the end of a file that was cut short.
    fn as_copied(&self, line: &str, cells: &[Cell], header: &Header) -> Option<Vec<Cell>> {
        let bare = (self.separator() == '\t').then(|| self.splitter.split_bare(line))?;
        let is_odd = has(cells, Quoting::Stray)
            || (has(cells, Quoting::Unclosed) && cells.len() < bare.len());
        (is_odd && header.columns.len() == bare.len()).then_some(bare)
    }
}

fn has(cells: &[Cell], quoting: Quoting) -> bool {
    cells.iter().any(|cell| cell.quoting == quoting)
}
