//! What the readers share: numbered lines, counts and cards known by number.

use crate::deck::{Entry, Zone};
use crate::formats::list::List;
use crate::syntax::Problem;

/// A line that is not blank, without its indentation, and its number from 1.
pub type Line<'a> = (usize, &'a str);

pub fn lines_of(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with("```"))
}

/// The text from a line on, without a closing Markdown fence.
pub fn from_line(text: &str, number: usize) -> String {
    let rest: String = text.split_inclusive('\n').skip(number - 1).collect();
    rest.trim().trim_end_matches("```").to_owned()
}

pub fn at_line(number: usize) -> impl Fn(Problem) -> Problem {
    move |problem| problem.at(format!("line {number}"))
}

/// A count as spreadsheets and people write it: `4`, `4x`, `x4`, `4.0`. One too large saturates.
pub fn parse_count(text: &str) -> Option<u32> {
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

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A card that is known by its number alone, until a pool names it.
pub fn by_id(id: u32, count: u32, zone: Zone) -> Entry {
    Entry {
        id: Some(id.to_string()),
        zone,
        ..Entry::new(id.to_string(), count)
    }
}

/// What follows `start`, in any case.
pub fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_at_checked(start.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(start))
        .map(|(_, rest)| rest)
}

/// The first stray line of a coded list is its title, and any other is reported.
pub fn title_or_warning(list: &mut List, (number, line): Line) {
    if list.title.is_none()
        && list.cards.is_empty()
        && !line.starts_with(|c: char| c.is_ascii_digit())
    {
        list.title = Some(line.to_owned());
    } else {
        list.not_understood(number, line);
    }
}
