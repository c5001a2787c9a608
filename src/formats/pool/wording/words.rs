//! Cutting a text into words and signs. A card's text and a table's wordings are cut alike.

use std::ops::Range;

/// Stands for the end of a line, and for the card's own name.
pub const LINE_END: &str = "¶";
pub const ITSELF: &str = "~";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// In lower case, with plain quotes and minus signs.
    pub key: String,
    /// Where it stands in the text.
    pub span: Range<usize>,
}

/// The words of a card's text, each line ended, with [`ITSELF`] for any of its `names`.
pub fn of_card(text: &str, names: &[&str]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut at = 0;
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_name = |name: &&&str| {
            let after = rest.strip_prefix(**name).filter(|_| !name.is_empty());
            after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        let (key, length) = match names.iter().find(is_name) {
            Some(name) => (ITSELF.into(), name.len()),
            None if letter == '\n' => (LINE_END.into(), 1),
            None if letter.is_whitespace() => {
                at += letter.len_utf8();
                continue;
            }
            None => {
                let length = first_length(rest);
                (key(&rest[..length]), length)
            }
        };
        let span = at..at + length;
        words.push(Word { key, span });
        at += length;
    }
    words.push(Word {
        key: LINE_END.into(),
        span: at..at,
    });
    words
}

/// The bytes of the word, the symbol in braces or the sign that a text starts with.
pub fn first_length(text: &str) -> usize {
    let in_word = |letter: char| letter.is_alphanumeric() || "'’-−+/".contains(letter);
    let sign = text.chars().next().map_or(0, char::len_utf8);
    match text.find(|letter| !in_word(letter)) {
        None => text.len(),
        Some(0) if text.starts_with('{') => text.find('}').map_or(sign, |end| end + 1),
        Some(0) => sign,
        Some(length) => length,
    }
}

pub fn key(word: &str) -> String {
    let plain = |letter| match letter {
        '’' => '\'',
        '“' | '”' => '"',
        '−' => '-',
        other => other,
    };
    word.chars()
        .flat_map(char::to_lowercase)
        .map(plain)
        .collect()
}
