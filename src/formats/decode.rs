//! From bytes in any usual encoding to plain lines of text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::syntax::Problem;

pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without a Western domain as a hint, the few accents of a short list are misread.
    let encoding = detector.guess(Some(b"de"), Utf8Detection::Allow);
    encoding.decode(bytes).0.into_owned()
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

/// Refuses what is not text, by name where people are likely to try it.
pub(super) fn check_is_text(text: &str) -> Result<(), Problem> {
    const KINDS: [(&str, &str); 4] = [
        (
            "PK\u{3}\u{4}",
            "a spreadsheet, a document or a zip archive; save it as CSV or plain text",
        ),
        ("%PDF-", "a PDF; copy the list out of it"),
        ("{\\rtf", "rich text; save it as plain text"),
        (
            "\u{1f}",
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
            "this is not text, or it is in UTF-32 or in UTF-16 without a byte-order mark; \
             save it as CSV or plain text in UTF-8",
        ));
    }
    Ok(())
}
