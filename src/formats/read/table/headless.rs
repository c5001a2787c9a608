//! Cells with no row of column names: a count and a name, in either order.

use super::cells::rows;
use crate::deck::cells::unguarded;
use crate::deck::grid::DELIMITERS;
use crate::formats::List;
use crate::formats::read::lines::{at_line, lines_of, parse_count};
use crate::syntax::Problem;

/// If most lines are such cells, the same lines as they would be typed, for the text reader.
pub fn without_header(list: &mut List, text: &str) -> Result<Option<String>, Problem> {
    let fits = |&delimiter: &u8| {
        let cells = |line| {
            str::split(line, char::from(delimiter)).map(|cell| cell.trim().trim_matches('"'))
        };
        let has_count = |line| {
            let counts = |cell: &str| parse_count(cell).is_some();
            // Forge ends `4 Name|SET|1` with a number, and Archidekt's lines hold commas.
            let is_typed = cells(line)
                .next()
                .and_then(|cell| cell.split_once(' '))
                .is_some_and(|(word, _)| counts(word));
            !is_typed
                && cells(line).any(counts)
                && cells(line).any(|cell| cell.contains(char::is_alphabetic))
        };
        let lines = || lines_of(text).filter(|(_, line)| line.contains(char::is_alphanumeric));
        lines().filter(|(_, line)| has_count(line)).count() * 2 >= lines().count().max(1)
    };
    let Some(delimiter) = DELIMITERS.into_iter().find(fits) else {
        return Ok(None);
    };
    let (mut typed, mut lines, mut has_warned) = (String::new(), 1, false);
    for (number, cells) in rows(text, delimiter, 1)? {
        typed.push_str(&"\n".repeat(number.saturating_sub(lines)));
        lines = number;
        let filled = cells
            .iter()
            .map(|cell| unguarded(cell))
            .filter(|cell| !cell.is_empty());
        let (counts, words): (Vec<&str>, Vec<&str>) =
            filled.partition(|cell| parse_count(cell).is_some());
        let line = match (&counts[..], &words[..]) {
            ([], _) => words.join(", "),
            ([count], [name, more @ ..]) => {
                // Only commas can be part of a name.
                let name = if delimiter == b',' && text.contains(&words.join(", ")) {
                    words.join(", ")
                } else {
                    name.to_string()
                };
                if more.last().is_some_and(|last| !name.ends_with(last))
                    && !std::mem::replace(&mut has_warned, true)
                {
                    list.warn_at(
                        number,
                        &more.join(", "),
                        "is left out: more columns need a first row that calls one of them `name`",
                    );
                }
                format!("{} {name}", parse_count(count).unwrap_or(0))
            }
            ([count], []) => count.to_string(),
            _ => {
                let cause =
                    "more than one cell could be the count; add a first row such as `Count,Name`";
                return Err(at_line(number)(Problem::new(cause)));
            }
        };
        typed.push_str(&line.replace('\n', " "));
    }
    Ok(Some(typed))
}
