//! One line of styled text. Users' words come to the screen only through here, made safe and cut to fit.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::text::{cut, width_of};
use crate::syntax::printable;

#[derive(Clone, Debug, Default)]
pub struct Row {
    text: String,
    /// Where each run of one style ends in the text.
    runs: Vec<(usize, Style)>,
    pub width: usize,
}

impl Row {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn of(text: impl AsRef<str>, style: Style) -> Self {
        Self::new().text(text, style)
    }

    pub fn text(mut self, text: impl AsRef<str>, style: Style) -> Self {
        self.push(text.as_ref(), style);
        self
    }

    fn push(&mut self, text: &str, style: Style) {
        let text = printable(text);
        self.text.push_str(&text);
        self.width += text.width();
        self.runs.push((self.text.len(), style));
    }

    pub fn spans(&self) -> impl Iterator<Item = (&str, Style)> {
        let mut start = 0;
        self.runs
            .iter()
            .map(move |&(end, style)| (&self.text[std::mem::replace(&mut start, end)..end], style))
    }

    /// For a widget of ratatui's to draw.
    pub fn line(&self) -> Line<'static> {
        self.spans()
            .map(|(text, style)| Span::styled(text.to_owned(), style))
            .collect()
    }

    pub fn plain(self, text: impl AsRef<str>) -> Self {
        self.text(text, Style::new())
    }

    pub fn gap(mut self, columns: usize) -> Self {
        if columns > 0 {
            self.text.extend(std::iter::repeat_n(' ', columns));
            self.width += columns;
            self.runs.push((self.text.len(), Style::new()));
        }
        self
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
        self.gap(width.saturating_sub(width_of(text.as_ref())))
            .text(text, style)
    }

    pub fn then(mut self, other: Self) -> Self {
        self.width += other.width;
        self.runs.extend(
            other
                .runs
                .iter()
                .map(|&(end, style)| (self.text.len() + end, style)),
        );
        self.text.push_str(&other.text);
        self
    }

    /// Adds `other` only if the whole still fits in `width`.
    pub fn then_if_room(self, other: Self, width: usize) -> Self {
        if self.width + other.width <= width {
            self.then(other)
        } else {
            self
        }
    }

    pub fn cut(self, width: usize) -> Self {
        if self.width <= width {
            return self;
        }
        let mut row = Self::new();
        for (text, style) in self.spans() {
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
        for (_, own) in &mut self.runs {
            *own = style.unwrap_or(*own);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_cut_by_display_width() {
        assert_eq!(Row::new().left("稲妻の連鎖", 6, Style::new()).width, 6);
        let row = Row::new()
            .plain("ab")
            .then(Row::of("cd", Style::new().bold()).plain("ef"))
            .cut(4);
        assert_eq!(
            row.spans().collect::<Vec<_>>(),
            [("ab", Style::new()), ("c…", Style::new().bold())]
        );
    }
}
