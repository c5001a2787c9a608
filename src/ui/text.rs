//! Measuring, cutting and wrapping users' text by the columns that it takes once it is made safe.

use textwrap::{Options, WordSplitter};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::syntax::printable;

pub fn width_of(text: &str) -> usize {
    printable(text).width()
}

/// The text cut to `width` columns, with an ellipsis if it was longer.
pub fn cut(text: &str, width: usize) -> String {
    match (printable(text), width.checked_sub(1)) {
        (text, _) if text.width() <= width => text.into_owned(),
        (text, Some(room)) => format!("{}…", text.unicode_truncate(room).0),
        (_, None) => String::new(),
    }
}

/// The same for text that ends in what matters most.
pub fn cut_start(text: &str, width: usize) -> String {
    match printable(text) {
        text if text.width() <= width => text.into_owned(),
        text => format!(
            "…{}",
            text.unicode_truncate_start(width.saturating_sub(1)).0
        ),
    }
}

/// Breaks text into lines at spaces, or inside a word that is too long for a line.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width.max(2)).word_splitter(WordSplitter::NoHyphenation);
    let text = printable(text);
    textwrap::wrap(&text, options)
        .into_iter()
        .map(Into::into)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
