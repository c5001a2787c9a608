//! Cutting text into cells.

use crate::formats::read::lines::at_line;
use crate::syntax::Problem;

pub const DELIMITERS: [u8; 4] = *b"\t;,|";
const MOST_CELLS: usize = 200;

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

fn trimmed(record: &csv::StringRecord) -> Vec<String> {
    record
        .iter()
        .take(MOST_CELLS)
        .map(|cell| cell.trim().to_owned())
        .collect()
}

/// A quote counts only at the very start of a cell, but people put a space after the delimiter.
fn close_up(text: &str, delimiter: u8) -> String {
    let delimiter = char::from(delimiter);
    let spaced = format!("{delimiter} \"");
    if text.contains(&format!("{spaced}\"")) {
        text.into()
    } else {
        text.replace(&spaced, &format!("{delimiter}\""))
    }
}

pub fn cells_of(line: &str, delimiter: u8) -> Vec<String> {
    let record = reader(&close_up(line, delimiter), delimiter)
        .into_records()
        .next()
        .and_then(Result::ok);
    record.as_ref().map(trimmed).unwrap_or_default()
}

/// Each row with the number of its line.
pub fn rows(
    text: &str,
    delimiter: u8,
    first_line: usize,
) -> Result<Vec<(usize, Vec<String>)>, Problem> {
    let text = close_up(text, delimiter);
    let has_stray_quote = text.matches('"').count() % 2 == 1;
    let mut rows = Vec::new();
    for record in reader(&text, delimiter).into_records().flatten() {
        // A record's position is that of any empty lines before it.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let number = first_line + line - 1
            + text
                .bytes()
                .skip(byte)
                .take_while(|&byte| byte == b'\n')
                .count();
        if has_stray_quote && record.iter().any(|cell| cell.contains('\n')) {
            return Err(at_line(number)(Problem::new("a quote is never closed")));
        }
        rows.push((number, trimmed(&record)));
    }
    Ok(rows)
}
