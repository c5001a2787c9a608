//! Cutting a spreadsheet's text into rows of cells.

use std::ops::Range;

pub const DELIMITERS: [u8; 4] = *b"\t;,|";

pub struct Row {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// As a spreadsheet numbers it, where a cell of several lines is still in one row.
    pub number: usize,
    /// Its bytes, without the line end.
    pub span: Range<usize>,
    pub cells: Vec<String>,
}

/// A quote counts only at the very start of a cell, but people put a space after the delimiter.
pub fn close_up(text: &str, delimiter: u8) -> String {
    let delimiter = char::from(delimiter);
    let spaced = format!("{delimiter} \"");
    if text.contains(&format!("{spaced}\"")) {
        text.into()
    } else {
        text.replace(&spaced, &format!("{delimiter}\""))
    }
}

/// Every row but the empty lines.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    const LINE_ENDS: [char; 2] = ['\r', '\n'];
    let line_ends = |text: &str| text.matches(LINE_ENDS).count() - text.matches("\r\n").count();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let (mut end, mut line, mut number) = (0, 1, 1);
    std::iter::from_fn(move || {
        let mut record = csv::StringRecord::new();
        reader
            .read_record(&mut record)
            .ok()
            .filter(|is_read| *is_read)?;
        let read = text.get(end..reader.position().byte() as usize)?;
        let own = read.trim_start_matches(LINE_ENDS);
        let gap = &read[..read.len() - own.len()];
        let own = own.trim_end_matches(LINE_ENDS);
        let start = end + gap.len();
        (end, number) = (start + own.len(), number + line_ends(gap));
        let first_line = line + line_ends(gap);
        line = first_line + line_ends(own);
        Some(Row {
            line: first_line,
            number,
            span: start..end,
            cells: record.iter().map(From::from).collect(),
        })
    })
}

/// The row that a quote which is never closed has swallowed the rest from.
pub fn unclosed_quote<'a>(text: &str, rows: &'a [Row]) -> Option<&'a Row> {
    let has_stray_quote = text.matches('"').count() % 2 == 1;
    let is_long = |row: &&Row| row.cells.iter().any(|cell| cell.contains(['\r', '\n']));
    rows.iter().filter(|_| has_stray_quote).find(is_long)
}
