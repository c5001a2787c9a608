//! From bytes in any usual encoding to plain lines of text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::syntax::Problem;

/// Reads UTF-8, UTF-16 or UTF-32, without the byte-order mark, and anything else as Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let utf32 = |rest: &[u8], unit: fn([u8; 4]) -> u32| {
        let letter =
            |bytes: &[u8; 4]| char::from_u32(unit(*bytes)).unwrap_or(char::REPLACEMENT_CHARACTER);
        rest.as_chunks().0.iter().map(letter).collect()
    };
    match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => return utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => return utf32(rest, u32::from_be_bytes),
        _ => {}
    }
    let (encoding, mark) = encoding_of(bytes);
    if encoding != UTF_8 {
        return encoding
            .decode_without_bom_handling(&bytes[mark..])
            .0
            .into_owned();
    }
    // Line by line, since a file that two programs have edited can hold both encodings.
    let line = |line| match std::str::from_utf8(line) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    };
    bytes[mark..]
        .split_inclusive(|&byte| byte == b'\n')
        .map(line)
        .collect()
}

/// UTF-16 if the first bytes say so, else UTF-8, and the length of the byte-order mark.
pub(super) fn encoding_of(start: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(start).unwrap_or(match start {
        [1..=127, 0, 1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// The same lines with one kind of line end, one kind of space, and nothing invisible.
pub(super) fn tidy(text: &str) -> String {
    // Ctrl-Z ends old DOS files, and NULs pad some downloads.
    let text = text
        .trim_end_matches(['\u{1a}', '\0'])
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n");
    let plain = |letter| match letter {
        '\r' | '\u{2028}' | '\u{2029}' | '\u{85}' => Some('\n'),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        '\n' | '\t' => Some(letter),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    };
    text.chars().filter_map(plain).collect()
}

/// Tidy text without a terminal's colour codes, and with plain digits for full-width ones.
pub(super) fn for_list(text: &str) -> String {
    let text = undo_mojibake(text);
    let mut pieces = text.split("\u{1b}[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix('m')
        {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\u{1b}[", piece]),
        }
    }
    let narrow = |letter| match letter {
        '０'..='９' => char::from_digit(letter as u32 - '０' as u32, 10).unwrap_or(letter),
        _ => letter,
    };
    plain.chars().map(narrow).collect()
}

/// Mends UTF-8 that a spreadsheet opened as Windows-1252 and saved again, as in `PokÃ©mon`.
fn undo_mojibake(text: &str) -> Cow<'_, str> {
    if !text.contains(['Ã', 'â', 'Â', 'ï']) {
        return Cow::Borrowed(text);
    }
    let line = |line: &str| match WINDOWS_1252.encode(line) {
        (bytes, _, false) => std::str::from_utf8(&bytes).map_or_else(|_| line.to_owned(), tidy),
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(line).collect()
}

/// Refuses what is not text, by name where people are likely to try it.
pub(super) fn check_is_text(text: &str) -> Result<(), Problem> {
    const KINDS: [(&str, &str); 5] = [
        (
            "PK\u{3}\u{4}",
            "a spreadsheet, a document or a zip archive; save it as CSV or plain text",
        ),
        (
            "ÐÏ\u{11}à",
            "an Excel or Word file; save it as CSV or plain text",
        ),
        ("%PDF-", "a PDF; copy the list out of it"),
        ("{\\rtf", "rich text; save it as plain text"),
        (
            "\u{1f}‹",
            "compressed; unpack it, or give it to `decklab pool add` if it is a card pool",
        ),
    ];
    if let Some((_, what)) = KINDS.iter().find(|(start, _)| text.starts_with(start)) {
        return Err(Problem::new(format!("this is {what}")));
    }
    let is_odd = |&letter: &char| {
        letter == char::REPLACEMENT_CHARACTER
            || letter.is_control() && !"\n\t\u{1b}".contains(letter)
    };
    let odd = text.chars().filter(is_odd).count();
    if text.contains('\0') || odd > 4 && odd * 20 > text.chars().count() {
        return Err(Problem::new(
            "this is not text, so it is no deck file or list",
        ));
    }
    Ok(())
}
