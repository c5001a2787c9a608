//! Measuring, cutting and wrapping text by the columns that it takes.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::syntax::printable;

/// Latin letters, punctuation, arrows and box drawing, which is nearly all of a frame: each takes one
/// column and joins no other, so the Unicode tables need not be asked.
fn is_narrow(letter: char) -> bool {
    matches!(letter, ' '..='~' | '®'..='ɏ' | '‐'..='‧' | '‰'..='⁞' | '←'..='⋿' | '─'..='◼' | '★' | '✓')
}

/// The columns of text that is already printable.
pub fn columns(text: &str) -> usize {
    text.chars()
        .try_fold(0, |sum, letter| is_narrow(letter).then_some(sum + 1))
        .unwrap_or_else(|| text.width())
}

/// Each grapheme of printable text, with its columns.
pub fn graphemes(mut text: &str) -> impl Iterator<Item = (&str, usize)> {
    let all_narrow = text.chars().all(is_narrow);
    std::iter::from_fn(move || {
        let grapheme = match all_narrow {
            true => &text[..text.chars().next()?.len_utf8()],
            false => text.graphemes(true).next()?,
        };
        text = &text[grapheme.len()..];
        Some((grapheme, if all_narrow { 1 } else { grapheme.width() }))
    })
}

pub fn width_of(text: &str) -> usize {
    columns(&printable(text))
}

/// The text cut to `width` columns, with an ellipsis if it was longer.
pub fn cut(text: &str, width: usize) -> String {
    let text = printable(text);
    if columns(&text) <= width {
        return text.into_owned();
    }
    let mut used = 0;
    let fitting = |(grapheme, columns)| {
        used += columns;
        (used < width).then_some(grapheme)
    };
    graphemes(&text)
        .map_while(fitting)
        .chain((width > 0).then_some("…"))
        .collect()
}

/// The same for text that ends in what matters most.
pub fn cut_start(text: &str, width: usize) -> String {
    let backwards = |text: &str| text.graphemes(true).rev().collect::<String>();
    backwards(&cut(&backwards(&printable(text)), width))
}

/// Breaks text into lines at spaces, or inside a word that is too long for a line.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let (text, width) = (printable(text), width.max(2));
    let mut lines = vec![String::new()];
    let mut used = 0;
    for word in text.split_inclusive(' ') {
        let mut breaks = used > 0 && used + columns(word.trim_end()) > width;
        for (grapheme, columns) in graphemes(word) {
            if std::mem::take(&mut breaks) || (grapheme != " " && used + columns > width) {
                lines.push(String::new());
                used = 0;
            }
            used += columns;
            lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.push_str(grapheme));
        }
    }
    lines
        .into_iter()
        .map(|line| line.trim_end().to_owned())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_letters_measure_as_the_unicode_tables_say() {
        for letter in ('\0'..='\u{3000}').filter(|&letter| is_narrow(letter)) {
            let text = format!("a{letter}{letter}▸");
            let slow: Vec<_> = text
                .graphemes(true)
                .map(|grapheme| (grapheme, grapheme.width()))
                .collect();
            assert_eq!(
                (graphemes(&text).collect::<Vec<_>>(), columns(&text)),
                (slow, text.width())
            );
        }
    }

    #[test]
    fn text_is_cut_by_display_width() {
        assert_eq!(
            [
                cut("稲妻の連鎖", 6),
                cut("Se\u{301}ance", 4),
                cut("Opt", 0),
                cut("\x1b", 9)
            ],
            ["稲妻…", "Se\u{301}a…", "", "\\u{1b}"]
        );
    }

    #[test]
    fn long_words_are_broken_and_nothing_is_lost() {
        assert_eq!(
            wrap("a bb /a/long/path cc", 5),
            ["a bb", "/a/lo", "ng/pa", "th cc"]
        );
    }
}
