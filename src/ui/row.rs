//! One line of styled text. Users' words come to the screen only through here, made safe and cut to fit.

use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::syntax::printable;

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub spans: Vec<(String, Style)>,
    pub width: usize,
}

pub fn width_of(text: &str) -> usize {
    printable(text).width()
}

/// The text cut to `width` columns, with an ellipsis if it was longer.
pub fn cut(text: &str, width: usize) -> String {
    let text = printable(text);
    if text.width() <= width {
        return text.into_owned();
    }
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used < width
    };
    text.graphemes(true).take_while(fits).chain((width > 0).then_some("…")).collect()
}

/// Breaks text into lines at spaces, or inside a word that is too long for a line.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let (text, width) = (printable(text), width.max(2));
    let mut lines = vec![String::new()];
    let mut used = 0;
    for word in text.split_inclusive(' ') {
        let mut breaks = used > 0 && used + word.trim_end().width() > width;
        for grapheme in word.graphemes(true) {
            if std::mem::take(&mut breaks) || (grapheme != " " && used + grapheme.width() > width) {
                lines.push(String::new());
                used = 0;
            }
            used += grapheme.width();
            lines.last_mut().into_iter().for_each(|line| line.push_str(grapheme));
        }
    }
    lines.into_iter().map(|line| line.trim_end().to_owned()).collect()
}

impl Row {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn of(text: impl AsRef<str>, style: Style) -> Self {
        Self::new().text(text, style)
    }

    pub fn text(mut self, text: impl AsRef<str>, style: Style) -> Self {
        let text = printable(text.as_ref()).into_owned();
        self.width += text.width();
        self.spans.push((text, style));
        self
    }

    pub fn plain(self, text: impl AsRef<str>) -> Self {
        self.text(text, Style::new())
    }

    pub fn gap(self, columns: usize) -> Self {
        self.plain(" ".repeat(columns))
    }

    /// Pads with spaces up to this column.
    pub fn tab(self, column: usize) -> Self {
        let columns = column.saturating_sub(self.width);
        self.gap(columns)
    }

    /// A column of exactly `width`, filled from the left.
    pub fn left(self, text: impl AsRef<str>, width: usize, style: Style) -> Self {
        let end = self.width + width;
        self.text(cut(text.as_ref(), width), style).tab(end)
    }

    /// A column of at least `width`, filled from the right: a figure is never cut.
    pub fn right(self, text: impl AsRef<str>, width: usize, style: Style) -> Self {
        self.gap(width.saturating_sub(width_of(text.as_ref()))).text(text, style)
    }

    pub fn then(mut self, other: Self) -> Self {
        self.width += other.width;
        self.spans.extend(other.spans);
        self
    }

    /// Adds `other` only if the whole still fits in `width`.
    pub fn then_if_room(self, other: Self, width: usize) -> Self {
        if self.width + other.width <= width { self.then(other) } else { self }
    }

    pub fn cut(self, width: usize) -> Self {
        if self.width <= width {
            return self;
        }
        let mut row = Self::new();
        for (text, style) in self.spans {
            let room = width - row.width;
            if text.width() >= room {
                return row.text(cut(&format!("{text}.."), room), style);
            }
            row = row.text(text, style);
        }
        row
    }

    /// Draws all of the row in `style`, if there is one: how a figure from before an edit is dimmed.
    pub fn restyled(mut self, style: Option<Style>) -> Self {
        self.spans.iter_mut().for_each(|span| span.1 = style.unwrap_or(span.1));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_by_display_width() {
        assert_eq!(
            [cut("稲妻の連鎖", 6), cut("Se\u{301}ance", 4), cut("Opt", 0), cut("\x1b", 9)],
            ["稲妻…", "Se\u{301}a…", "", "\\u{1b}"]
        );
        assert_eq!(Row::new().left("稲妻の連鎖", 6, Style::new()).width, 6);
        assert_eq!(Row::new().plain("ab").plain("cd").plain("ef").cut(4).spans[1].0, "c…");
    }

    #[test]
    fn long_words_are_broken_and_nothing_is_lost() {
        assert_eq!(wrap("a bb /a/long/path cc", 5), ["a bb", "/a/lo", "ng/pa", "th cc"]);
    }
}
