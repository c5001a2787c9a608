//! Telling a name from a sentence.

use crate::formats::read::lines::is_digits;

/// The words in lower case that a name would have in capitals.
pub fn plain_words(text: &str) -> usize {
    const SMALL: [&str; 12] = [
        "of", "the", "to", "in", "and", "a", "an", "from", "for", "with", "on", "at",
    ];
    text.split(' ')
        .filter(|word| word.starts_with(char::is_lowercase) && !SMALL.contains(word))
        .count()
}

/// A sentence, as against a name, which has capitals or at least few words.
pub fn is_prose(text: &str) -> bool {
    let plain = plain_words(text);
    plain > 6 && !text.contains('/') || plain > 1 && text.ends_with(['.', '?'])
}

/// Stricter, since without a count nothing else says that the line is a card.
pub fn is_bare_name(text: &str) -> bool {
    let plain = plain_words(text);
    let is_numbered = text
        .split_once(['.', ')', ','])
        .is_some_and(|(start, _)| is_digits(start));
    let is_sentence =
        plain > 4 || text.ends_with(['.', '?', '。']) && (plain > 0 || !text.is_ascii());
    !is_sentence
        && !is_numbered
        && text.contains(char::is_alphabetic)
        && text.starts_with(|c: char| {
            c.is_alphanumeric() || "\"'“+".contains(c) || text.starts_with("- ")
        })
        && !text.contains(|c: char| c.is_control() && c != '\t' || "=;{}<>|\\@$%^_~`".contains(c))
        && !text.contains("://")
        && (!text.contains(',') || text.contains(", "))
}
