//! Where on a line its count stands.

use crate::formats::read::lines::{Line, parse_count};

const TIMES: [char; 3] = ['x', 'X', '×'];

/// Where most lines of a list have their counts, which settles lines that could be read two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counts {
    #[default]
    First,
    /// The same, mostly with no sign of times, so that the `X` of `2 X Speed` is the name's.
    Bare,
    /// `7 Colored Fish x2`
    Last,
    /// `(3) Name (red)`. Without a colour after most names, such a number could be a cost.
    Bracketed,
}

impl Counts {
    pub fn of(lines: &[Line]) -> Self {
        let tally = |has: &dyn Fn(&str) -> bool| {
            let texts = lines.iter().map(|(_, line)| without_bullet(line));
            texts.filter(|text| has(text)).count()
        };
        let last = tally(&|text| trailing_count(text).is_some());
        let first = tally(&|text| leading_count(text).is_some() && trailing_count(text).is_none());
        let bracketed = tally(&|text| bracketed_count(text).is_some() && text.ends_with(')'));
        if bracketed > first.max(last) {
            Self::Bracketed
        } else if last > first {
            Self::Last
        } else if 2 * tally(&|text| before_x(text).is_some()) < first {
            Self::Bare
        } else {
            Self::First
        }
    }

    /// The count that a line starts with, and the rest of the line.
    pub fn leading(self, text: &str) -> Option<(u32, &str)> {
        match self {
            Self::Last if trailing_count(text).is_some() => None,
            Self::Bracketed => bracketed_count(text).or_else(|| leading_count(text)),
            Self::Bare => before_x(text)
                .filter(|(_, name)| name.starts_with('X'))
                .or_else(|| leading_count(text)),
            _ => leading_count(text),
        }
    }
}

pub fn without_bullet(line: &str) -> &str {
    let mut bullets = ["* ", "- ", "• "].iter();
    bullets
        .find_map(|bullet| line.strip_prefix(bullet))
        .unwrap_or(line)
}

/// The count and the rest of `2 x Name` or `2 X Name`.
fn before_x(text: &str) -> Option<(u32, &str)> {
    let (count, rest) = text.split_once(' ')?;
    let is_x = rest.starts_with("x ") || rest.starts_with("X ");
    Some((parse_count(count)?, rest)).filter(|_| is_x)
}

fn bracketed_count(text: &str) -> Option<(u32, &str)> {
    let (count, name) = text.strip_prefix(['(', '['])?.split_once([')', ']'])?;
    Some((parse_count(count)?, name.trim_start()))
}

/// `4 Name`, `4x Name`, `4 x Name`, `4xOP01-016`, `x4 Name`, `4 - Name`.
pub fn leading_count(text: &str) -> Option<(u32, &str)> {
    let unsigned = text.strip_prefix(['x', '×']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = parse_count(&unsigned[..unsigned.len() - rest.len()])?;
    let starts_apart = |text: &&str| text.starts_with(char::is_whitespace);
    let name = match rest.strip_prefix(TIMES) {
        Some(name) if !name.starts_with(char::is_lowercase) || name.contains('-') => name,
        _ => {
            let name = Some(rest.strip_prefix([',', ';', ':']).unwrap_or(rest))
                .filter(starts_apart)?
                .trim_start();
            name.strip_prefix(['x', 'X', '×', '-', '–'])
                .filter(starts_apart)
                .unwrap_or(name)
        }
    };
    Some((count, name.trim_start()))
}

/// `Name x4`, `Name x 4`, `Name (x4)`, `Name 4x`.
pub fn trailing_count(text: &str) -> Option<(&str, u32)> {
    let (name, last) = text.rsplit_once([' ', '\t'])?;
    let last = last.trim_matches(['(', ')']);
    let name = match name.strip_suffix(['x', '×']) {
        Some(name) if name.ends_with(' ') => name,
        _ if last.contains(TIMES) => name,
        _ => return None,
    };
    Some((
        name.trim_end_matches([' ', '\t', '-', ',', ':']),
        parse_count(last)?,
    ))
}
