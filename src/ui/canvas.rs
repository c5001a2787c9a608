//! What every pane draws with: frames, rows, lists and the states of a job.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};

use super::row::Row;
use super::text::wrap;
use super::theme::Theme;
use crate::app::Model;
use crate::app::action::{Action, Pane};
use crate::app::jobs::Slot;

pub struct Canvas<'a> {
    pub model: &'a Model,
    /// Quick tagging is under way, so tags matter more than costs.
    pub is_tagging: bool,
    pub theme: &'a Theme,
    pub buffer: Buffer,
    pub cursor: Option<Position>,
}

/// The rows of a list to show so that `selected` is among them. It moves half a screen at a time,
/// so that most moves repaint two rows and not all.
pub fn window(selected: usize, rows: usize, height: usize) -> Range<usize> {
    let stride = (height / 2).max(1);
    let wanted = (selected + 1 + usize::from(height > 3)).saturating_sub(height);
    let start = (wanted.div_ceil(stride) * stride).min(rows.saturating_sub(height));
    start..rows.min(start + height)
}

/// Cuts `rows` off the top of an area.
pub fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let top = Rect {
        height: area.height.min(rows.try_into().unwrap_or(u16::MAX)),
        ..*area
    };
    (area.y, area.height) = (area.y + top.height, area.height - top.height);
    top
}

pub fn take_bottom(area: &mut Rect, rows: usize) -> Rect {
    let mut bottom = *area;
    *area = take_top(&mut bottom, usize::from(area.height).saturating_sub(rows));
    bottom
}

pub fn take_left(area: &mut Rect, columns: usize) -> Rect {
    let left = Rect {
        width: area.width.min(columns.try_into().unwrap_or(u16::MAX)),
        ..*area
    };
    (area.x, area.width) = (area.x + left.width, area.width - left.width);
    left
}

pub fn size(area: Rect) -> (usize, usize) {
    (area.width.into(), area.height.into())
}

impl Canvas<'_> {
    /// Draws a row on line `line` of the area, if it has one.
    pub fn put(&mut self, area: Rect, line: usize, row: Row) {
        let area = area.intersection(self.buffer.area);
        if line >= area.height.into() || area.width == 0 {
            return;
        }
        let (mut x, y) = (area.x, area.y + line as u16);
        for (text, style) in row.cut(area.width.into()).spans() {
            let room = usize::from(area.right() - x);
            x = self.buffer.set_stringn(x, y, text, room, style).0;
        }
    }

    pub fn rows(&mut self, area: Rect, rows: impl IntoIterator<Item = Row>) {
        for (line, row) in (0..area.height.into()).zip(rows) {
            self.put(area, line, row);
        }
    }

    /// Draws rows at the top of the area and leaves the rest of it.
    pub fn head(&mut self, area: &mut Rect, rows: Vec<Row>) {
        let top = take_top(area, rows.len());
        self.rows(top, rows);
    }

    pub fn foot(&mut self, area: &mut Rect, rows: Vec<Row>) {
        let bottom = take_bottom(area, rows.len());
        self.rows(bottom, rows);
    }

    /// Draws the part of a list that holds `selected`, with a thumb on the border if there is more.
    pub fn list(
        &mut self,
        area: Rect,
        selected: usize,
        rows: usize,
        row: impl Fn(&Self, usize) -> Row,
    ) {
        let shown = window(selected, rows, area.height.into());
        let drawn: Vec<Row> = shown.clone().map(|index| row(self, index)).collect();
        self.rows(area, drawn);
        self.thumb(area, shown, rows);
    }

    pub fn thumb(&mut self, area: Rect, shown: Range<usize>, rows: usize) {
        let height = usize::from(area.height);
        if rows > height && height > 0 {
            let length = (height * height / rows).max(1);
            let start = (shown.start * (height - length))
                .div_ceil(rows - height)
                .min(height - length);
            for line in start..start + length {
                if let Some(cell) = self
                    .buffer
                    .cell_mut((area.right(), area.y + line as u16))
                    .filter(|cell| cell.symbol() == "│")
                {
                    cell.set_symbol("┃");
                }
            }
        }
    }

    /// Draws a pane's border and titles, and gives the area inside.
    pub fn pane(&mut self, area: Rect, pane: Pane, title: &str, note: Row) -> Rect {
        let focused = self.model.focus == pane;
        let (border, name) = if focused {
            (self.theme.focus, self.theme.focus.patch(self.theme.title))
        } else {
            (self.theme.border, self.theme.title)
        };
        // The focus has a sign of its own besides its colour.
        self.frame(
            area,
            border,
            Row::of(
                if focused {
                    format!("▸ {title}")
                } else {
                    title.to_owned()
                },
                name,
            ),
            note,
        )
    }

    pub fn frame(&mut self, area: Rect, border: Style, title: Row, note: Row) -> Rect {
        let inside = Block::bordered().inner(area).intersection(area);
        let block = Block::bordered().border_type(BorderType::Rounded);
        block.border_style(border).render(area, &mut self.buffer);
        let title = title.cut(usize::from(inside.width).saturating_sub(2));
        let room = usize::from(inside.width).saturating_sub(title.width + 5);
        let top = Rect {
            y: area.y,
            height: area.height.min(1),
            ..inside
        };
        self.label(top, 0, title);
        let note = note.cut(room);
        self.label(
            top,
            usize::from(top.width).saturating_sub(note.width + 2),
            note,
        );
        inside
    }

    /// Writes on a border, with a space at each side.
    pub fn label(&mut self, mut line: Rect, column: usize, label: Row) {
        if label.width > 0 {
            take_left(&mut line, column);
            let label = Row::new().gap(1).then(label).gap(1);
            let place = take_left(&mut line, label.width);
            self.clear(place);
            self.put(place, 0, label);
        }
    }

    /// Writes on the bottom border of the pane whose inside is `inside`.
    pub fn under(&mut self, inside: Rect, label: Row) {
        let line = Rect {
            y: inside.bottom(),
            height: 1,
            ..inside
        }
        .intersection(self.buffer.area);
        self.label(
            line,
            0,
            label.cut(usize::from(line.width).saturating_sub(2)),
        );
    }

    pub fn clear(&mut self, area: Rect) {
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position].reset();
            self.buffer[position].set_style(self.theme.base);
        }
    }

    pub fn wrapped(&self, text: &str, area: Rect, style: Style) -> Vec<Row> {
        wrap(text, usize::from(area.width).saturating_sub(1))
            .into_iter()
            .map(|line| Row::new().gap(1).text(line, style))
            .collect()
    }

    /// What an empty pane shows: why it is empty, and what to press.
    pub fn advice(&mut self, mut area: Rect, why: &str, keys: &[(Action, &str)]) {
        let why = self.wrapped(why, area, Style::new());
        self.head(&mut area, why);
        let rows: Vec<Row> = keys
            .iter()
            .filter(|(action, _)| self.model.applies(*action))
            .map(|&(action, does)| Row::new().gap(1).then(self.hint(action, does)))
            .collect();
        self.rows(area, rows);
    }

    pub fn hint(&self, action: impl Into<Action>, does: &str) -> Row {
        Row::of(self.model.key(action), self.theme.key)
            .gap(1)
            .text(does, self.theme.dim)
    }

    pub fn dim(&self, text: impl AsRef<str>) -> Row {
        Row::of(text, self.theme.dim)
    }

    /// The start of a row that can be selected, and the style for its name.
    pub fn marker(&self, pane: Pane, selected: bool) -> (Row, Style) {
        match (selected, self.model.focus == pane) {
            (true, true) => (Row::of("▸", self.theme.selected), self.theme.selected),
            (true, false) => (self.dim("›"), Style::new()),
            (false, _) => (Row::new().gap(1), Style::new()),
        }
    }

    /// The style that dims a slot's figures while they answer an earlier deck.
    pub fn staleness<T: 'static>(&self, slot: Slot<T>) -> Option<Style> {
        slot.is_stale().then_some(self.theme.dim)
    }

    /// A slot's answer; without one, the area says why.
    pub fn answer<'s, T: 'static>(&mut self, area: Rect, slot: Slot<'s, T>) -> Option<&'s T> {
        match (slot.latest(), slot.problem(), slot.progress()) {
            (Some(answer), ..) => return Some(answer),
            (_, Some(problem), _) => self.rows(
                area,
                self.wrapped(&problem.headline(), area, self.theme.warning),
            ),
            (.., Some(_)) => self.put(area, 0, self.dim(" Working…").then(self.progress(slot))),
            _ => self.put(
                area,
                0,
                self.dim(" Stopped. A change to a card starts it again."),
            ),
        }
        None
    }

    /// How far a job is, while it runs and is worth mentioning.
    pub fn progress<T: 'static>(&self, slot: Slot<T>) -> Row {
        slot.progress()
            .filter(|&done| done > 0.0)
            .map(|done| {
                Row::of(
                    format!(" {:.0}% done", (done * 100.0).floor()),
                    self.theme.warning,
                )
            })
            .unwrap_or_default()
    }

    /// The names of a pane's pages, the present one marked; only that one if room is short.
    pub fn tabs(&self, names: &[&str], present: usize, width: usize) -> Row {
        let tab = |(index, name): (usize, &&str)| {
            if index == present {
                Row::of(format!("[{name}]"), self.theme.title)
            } else {
                self.dim(format!(" {name} "))
            }
        };
        let all = names
            .iter()
            .enumerate()
            .map(tab)
            .fold(Row::new(), Row::then);
        if all.width + 2 <= width {
            all
        } else {
            self.dim("‹ ").text(names[present], self.theme.title).text(
                format!(" {}/{} ›", present + 1, names.len()),
                self.theme.dim,
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_always_holds_the_selection() {
        for (rows, height) in (1..30).flat_map(|rows| (1..12).map(move |height| (rows, height))) {
            for selected in 0..rows {
                let shown = window(selected, rows, height);
                assert!(
                    shown.contains(&selected) && shown.len() == rows.min(height),
                    "{selected} of {rows} in {height}"
                );
            }
        }
    }
}
