//! Cutting text into cells, and what a cell may hold.

use crate::deck::{Entry, Keyword, Kind, Once};
use crate::formats::read::at_line;
use crate::syntax::{Problem, fold};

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

/// A cell without the apostrophe that keeps a spreadsheet from running it.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell)
}

/// Sets one of [`Entry::FIELDS`] from a cell, as `convert` writes it. `None` if it cannot be read.
pub fn set_field(card: &mut Entry, field: &str, text: &str) -> Option<()> {
    let number = || text.parse::<u32>().ok();
    let flag = || fold(text).parse::<bool>().ok();
    match field {
        "id" => card.id = Some(text.into()),
        "makes" => card.makes = Some(text.into()),
        "repeat" => card.repeat = Some(text.into()),
        "pin" => card.pin = Some(text.into()),
        "traits" => text.split(',').for_each(|word| card.add_trait(word)),
        "text" => card.text = Some(text.replace("\\n", "\n")),
        "copies" => card.copies = Some(number()?),
        "min" => card.min = Some(number()?),
        "max" => card.max = Some(number()?),
        "uses" => card.uses = Some(number()?),
        "spellboard" => card.spellboard = Some(number()?),
        "attack" => card.attack = Some(number()?),
        "health" => card.health = Some(number()?),
        "numbers" => card.numbers = crate::deck::Numbers::parse(text).ok()?,
        "tapped" => card.tapped = Some(flag()?),
        "first" => card.first = Some(flag()?),
        "one_use" => card.one_use = Some(flag()?),
        "kind" => card.kind = Some(Kind::parse(text).ok()?),
        "keywords" => {
            card.keywords = Some(
                text.split(',')
                    .map(|word| Keyword::parse(word).ok())
                    .collect::<Option<_>>()?,
            )
        }
        "effects" => {
            card.effects = Some(text.split(';').map(|effect| effect.trim().into()).collect())
        }
        "once" => {
            card.once = flag().map_or(Some(Once::Group(text.into())), |once| {
                once.then_some(Once::Itself)
            })
        }
        _ => {}
    }
    Some(())
}
