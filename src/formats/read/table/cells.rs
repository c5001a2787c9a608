//! A pasted table's cells, trimmed and within a limit.

use crate::deck::grid::{self, Row, close_up, unclosed_quote};
use crate::formats::read::lines::at_line;
use crate::syntax::Problem;

const MOST_CELLS: usize = 200;

fn trimmed(row: &Row) -> Vec<String> {
    let cells = row.cells.iter().take(MOST_CELLS);
    cells.map(|cell| cell.trim().to_owned()).collect()
}

pub fn cells_of(line: &str, delimiter: u8) -> Vec<String> {
    let row = grid::rows(&close_up(line, delimiter), delimiter).next();
    row.as_ref().map(trimmed).unwrap_or_default()
}

/// Each row with the number of its line.
pub fn rows(
    text: &str,
    delimiter: u8,
    first_line: usize,
) -> Result<Vec<(usize, Vec<String>)>, Problem> {
    let text = close_up(text, delimiter);
    let rows: Vec<Row> = grid::rows(&text, delimiter).collect();
    let number = |row: &Row| first_line + row.line - 1;
    if let Some(row) = unclosed_quote(&text, &rows) {
        return Err(at_line(number(row))(Problem::new(
            "a quote is never closed",
        )));
    }
    Ok(rows.iter().map(|row| (number(row), trimmed(row))).collect())
}
