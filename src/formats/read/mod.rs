//! Telling a list's format from its content.

mod hearthstone;
mod json;
mod table;
mod text;
mod xml;
mod yugioh;

use super::List;
use crate::deck::{Entry, MAX_CARDS, MAX_ENTRIES, Zone};
use crate::syntax::Problem;

/// How far down a header, a root or a brace is looked for, past any title.
const TOP_LINES: usize = 12;
/// A line for each card that a deck may hold, and as many again twice over.
const MOST_LINES: usize = 3 * MAX_CARDS as usize;

/// A line that is not blank, without its indentation, and its number from 1.
type Line<'a> = (usize, &'a str);

pub fn list(label: &str, text: &str, game: Option<&str>) -> Result<List, Problem> {
    let mut list = List::new(label, game);
    let lines = lines_of(text).take(MOST_LINES + 1).collect::<Vec<_>>();
    let top = &lines[..lines.len().min(TOP_LINES)];
    if let Some(start) = xml::start(top) {
        xml::read(&mut list, &from_line(text, start), start)?;
    } else if let Some(start) = json::start(top) {
        json::read(&mut list, &from_line(text, start), start)?;
    } else if lines.len() > MOST_LINES {
        return Err(Problem::new(format!(
            "too many lines: the limit for a deck is {MAX_CARDS} cards in {MAX_ENTRIES} entries"
        )));
    } else if yugioh::is_link(&lines) {
        yugioh::read_link(&mut list, &lines)?;
    } else if yugioh::is_ydk(&lines) {
        yugioh::read_ydk(&mut list, &lines)?;
    } else if hearthstone::has_code(&lines) {
        hearthstone::read(&mut list, &lines)?;
    } else if let Some(header) = table::Header::find(top)? {
        table::read(&mut list, text, top, &header)?;
    } else if let Some(typed) = table::without_header(&mut list, text)? {
        text::read(&mut list, &lines_of(&typed).collect::<Vec<_>>())?;
        list.format = "spreadsheet cells";
    } else {
        text::read(&mut list, &lines)?;
    }
    if list.cards.is_empty() {
        return Err(no_cards(&list, &lines));
    }
    list.settle();
    Ok(list)
}

fn lines_of(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with("```"))
}

/// The text from a line on, without a closing Markdown fence.
fn from_line(text: &str, number: usize) -> String {
    let rest: String = text.split_inclusive('\n').skip(number - 1).collect();
    rest.trim().trim_end_matches("```").to_owned()
}

fn no_cards(list: &List, lines: &[Line]) -> Problem {
    Problem::new(match (lines, list.first_warning()) {
        ([], _) => "no cards: it is empty".into(),
        ([(_, line)], _) if line.starts_with("http") => {
            "decklab does not open links; export the deck from the site and open or paste that"
                .into()
        }
        (_, Some(warning)) => {
            format!("no cards found ({warning}); a list has lines such as `4 Opt`")
        }
        (_, None) => "no cards found; a list has lines such as `4 Opt`".into(),
    })
}

fn at_line(number: usize) -> impl Fn(Problem) -> Problem {
    move |problem| problem.at(format!("line {number}"))
}

/// A count as spreadsheets and people write it: `4`, `4x`, `x4`, `4.0`. One too large saturates.
fn parse_count(text: &str) -> Option<u32> {
    let text = text.trim().trim_matches(['x', 'X', '×', '\'']).trim();
    if text.contains("E+") {
        return text
            .parse::<f64>()
            .ok()
            .filter(|count| *count >= 0.0 && count.fract() == 0.0)
            .map(|count| count as u32);
    }
    // `1,000` and `1.000` could be one or a thousand, so three zeros are not accepted.
    let digits = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    is_digits(digits).then(|| digits.parse().unwrap_or(u32::MAX))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A card that is known by its number alone, until a pool names it.
fn by_id(id: u32, count: u32, zone: Zone) -> Entry {
    Entry {
        id: Some(id.to_string()),
        zone,
        ..Entry::new(id.to_string(), count)
    }
}

/// What follows `start`, in any case.
fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_at_checked(start.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(start))
        .map(|(_, rest)| rest)
}

/// The first stray line of a coded list is its title, and any other is reported.
fn title_or_warning(list: &mut List, (number, line): Line) {
    if list.title.is_none()
        && list.cards.is_empty()
        && !line.starts_with(|c: char| c.is_ascii_digit())
    {
        list.title = Some(line.to_owned());
    } else {
        list.not_understood(number, line);
    }
}
