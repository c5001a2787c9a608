//! Hearthstone's deck codes: base64 of unsigned LEB128 numbers.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

/// By their number in a code, from 1.
pub const FORMATS: [&str; 4] = ["wild", "standard", "classic", "twist"];
/// A sideboard card's tag, before the id of the card that owns the sideboard.
pub const OWNER_TAG: &str = "owner-";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    /// 0 in the main deck.
    pub owner: u32,
    pub id: u32,
    pub count: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    pub format: u32,
    pub heroes: Vec<u32>,
    pub main: Vec<Row>,
    pub side: Vec<Row>,
}

/// Base64 with or without its padding, which chat programs drop.
pub fn unbase64(text: &str) -> Option<Vec<u8>> {
    STANDARD_NO_PAD
        .decode(
            text.trim_end_matches('=')
                .replace('-', "+")
                .replace('_', "/"),
        )
        .ok()
}

impl Code {
    /// `None` if the code is cut off or altered.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = unbase64(text)?;
        let bytes = &mut bytes.iter();
        if (number(bytes)?, number(bytes)?) != (0, VERSION) {
            return None;
        }
        let format = number(bytes)?;
        let heroes = (0..number(bytes)?)
            .map(|_| number(bytes))
            .collect::<Option<_>>()?;
        let main = rows(bytes, false)?;
        let side = match bytes.next() {
            None | Some(0) => Vec::new(),
            // Some writers leave off the last group when it is empty.
            Some(1) => rows(&mut [bytes.as_slice(), &[0]].concat().iter(), true)?,
            Some(_) => return None,
        };
        Some(Self {
            format,
            heroes,
            main,
            side,
        })
    }

    pub fn to_text(&self) -> String {
        let mut numbers = vec![0, VERSION, self.format, self.heroes.len() as u32];
        numbers.extend(&self.heroes);
        push_rows(&mut numbers, &self.main, false);
        numbers.push(u32::from(!self.side.is_empty()));
        if !self.side.is_empty() {
            push_rows(&mut numbers, &self.side, true);
        }
        let mut bytes = Vec::new();
        for mut number in numbers {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
        STANDARD.encode(bytes)
    }
}

fn number(bytes: &mut std::slice::Iter<u8>) -> Option<u32> {
    let mut value = 0u64;
    for (place, byte) in bytes.take(5).enumerate() {
        value |= u64::from(byte & 0x7f) << (7 * place);
        if byte & 0x80 == 0 {
            return value.try_into().ok();
        }
    }
    None
}

/// Three groups: single copies, pairs, and cards with a count of their own.
fn rows(bytes: &mut std::slice::Iter<u8>, owned: bool) -> Option<Vec<Row>> {
    let mut rows = Vec::new();
    for copies in [Some(1), Some(2), None] {
        for _ in 0..number(bytes)? {
            let (id, count) = (number(bytes)?, copies.or_else(|| number(bytes))?);
            rows.push(Row {
                id,
                count,
                owner: if owned { number(bytes)? } else { 0 },
            });
        }
    }
    Some(rows)
}

fn push_rows(numbers: &mut Vec<u32>, rows: &[Row], owned: bool) {
    for copies in 1..=3 {
        let mut group: Vec<&Row> = rows
            .iter()
            .filter(|row| row.count.min(3) == copies)
            .collect();
        group.sort();
        numbers.push(group.len() as u32);
        for row in group {
            numbers.push(row.id);
            numbers.extend((copies == 3).then_some(row.count));
            numbers.extend(owned.then_some(row.owner));
        }
    }
}
