//! What every dialog is drawn with: a frame over the panes, and a text field.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use tui_input::Input;
use unicode_truncate::UnicodeTruncateStr;

use crate::syntax::printable;
use crate::ui::canvas::Canvas;
use crate::ui::row::Row;
use crate::ui::text::width_of;

impl Canvas<'_> {
    /// Clears an area, frames it, and gives the inside.
    pub fn popup(&mut self, area: Rect, title: &str, note: Row) -> Rect {
        self.clear(area);
        // A wide character just outside would spill over the border.
        for y in (area.y..area.bottom()).filter(|_| area.x > 0) {
            if let Some(cell) = self
                .buffer
                .cell_mut((area.x - 1, y))
                .filter(|cell| width_of(cell.symbol()) > 1)
            {
                cell.set_char(' ');
            }
        }
        self.frame(
            area,
            self.theme.focus,
            Row::of(title, self.theme.focus.patch(self.theme.title)),
            note,
        )
    }

    /// Draws a text field on the area's first line, and gives the columns that are scrolled out of it.
    pub fn input(&mut self, area: Rect, input: &Input, style: Style, focused: bool) -> usize {
        let before: String = input.value().chars().take(input.cursor()).collect();
        let cursor = if focused { width_of(&before) } else { 0 };
        let excess = (cursor + 2).saturating_sub(area.width.into());
        let text = printable(input.value());
        let width = width_of(&text);
        let (shown, kept) = text.unicode_truncate_start(width.saturating_sub(excess));
        let hidden = width.saturating_sub(kept);
        self.put(area, 0, Row::of(shown, style));
        if focused && !area.is_empty() {
            let column = cursor.saturating_sub(hidden).min(area.width.into());
            self.cursor = Some(Position::new(area.x + column as u16, area.y));
        }
        hidden
    }
}

/// Lays items side by side, on as many rows as they need.
pub fn flow(items: impl IntoIterator<Item = Row>, width: usize) -> Vec<Row> {
    items
        .into_iter()
        .fold(Vec::new(), |mut rows: Vec<Row>, item| {
            let row = rows
                .pop_if(|row| row.width + 3 + item.width <= width)
                .map_or_else(|| Row::new().gap(1), |row| row.gap(3));
            rows.push(row.then(item));
            rows
        })
}

pub fn inside_width(area: Rect) -> Rect {
    Rect {
        width: area.width.saturating_sub(2),
        ..area
    }
}
