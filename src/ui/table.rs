//! A report's table in a pane: the same cells, fitted to the room that there is.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, take_top};
use super::row::Row;
use super::text::cut;
use crate::app::action::Pane;
use crate::report::{Column, Table};

/// Names are cut to no less than this.
const SHORTEST_NAME: usize = 12;

/// A table as rows, to which a pane may add before it shows them.
pub struct Listing {
    pub heading: Row,
    pub rows: Vec<Row>,
    pub selected: usize,
    /// The columns that the table takes.
    pub width: usize,
}

fn width_of(columns: &[Column], gap: usize) -> usize {
    let width: usize = columns.iter().map(|column| column.width + gap).sum();
    1 + width.saturating_sub(gap)
}

/// Gives up, as needed: the ends of long names, all margins but the first, and columns from the right.
fn fit(columns: &mut Vec<Column>, room: usize) {
    for place in 0..columns.len() {
        let excess = width_of(columns, 1).saturating_sub(room);
        let column = &mut columns[place];
        if column.is_words && column.width > SHORTEST_NAME {
            column.width = column.width.saturating_sub(excess).max(SHORTEST_NAME);
        }
    }
    let first = columns.iter().position(|column| column.margin_width > 0);
    for place in (first.map_or(0, |first| first + 1)..columns.len()).rev() {
        if width_of(columns, 1) > room {
            columns[place].drop_margins();
        }
    }
    while columns.len() > 1 && width_of(columns, 1) > room {
        columns.pop();
    }
}

impl Canvas<'_> {
    /// `selected` may be past the rows, for none. `name` styles the first column of each row.
    pub fn listing(
        &self,
        table: &Table,
        room: usize,
        (pane, selected): (Pane, usize),
        name: impl Fn(usize) -> Style,
    ) -> Listing {
        let mut columns = table.columns();
        fit(&mut columns, room);
        let gap = if width_of(&columns, 2) <= room { 2 } else { 1 };
        let line = |mut row: Row, entry: usize, mut style: Style, rest: Style| {
            let mut start = 1;
            for column in &columns {
                let [value, margin] = &column.entries[entry];
                row = row
                    .tab(start + column.indent(entry))
                    .text(cut(value, column.width), style);
                if !margin.is_empty() {
                    row = row.gap(1).text(margin, self.theme.dim);
                }
                (start, style) = (start + column.width + gap, rest);
            }
            row
        };
        let width = width_of(&columns, gap);
        let row = |row: usize| {
            let (marker, style) = self.marker(pane, row == selected);
            line(marker, row + 1, style.patch(name(row)), Style::new()).tab(width)
        };
        Listing {
            heading: line(Row::new(), 0, self.theme.dim, self.theme.dim),
            rows: (0..table.rows.len()).map(row).collect(),
            selected,
            width,
        }
    }

    /// Draws a listing at the top of the area, and leaves the rest of it.
    pub fn show(&mut self, area: &mut Rect, listing: Listing, stale: Option<Style>) {
        let Listing {
            heading,
            rows,
            selected,
            ..
        } = listing;
        self.head(area, vec![heading]);
        let place = take_top(area, rows.len());
        let selected = if selected < rows.len() { selected } else { 0 };
        self.list(place, selected, rows.len(), |_, row| {
            rows[row].clone().restyled(stale)
        });
    }

    /// Draws a table with nothing added.
    pub fn table(
        &mut self,
        area: &mut Rect,
        table: &Table,
        selection: (Pane, usize),
        stale: Option<Style>,
    ) {
        let listing = self.listing(table, area.width.into(), selection, |_| Style::new());
        self.show(area, listing, stale);
    }

    /// Wraps sentences at the top of the area.
    pub fn tell(&mut self, area: &mut Rect, sentences: &[impl AsRef<str>], style: Style) {
        for sentence in sentences {
            let rows = self.wrapped(sentence.as_ref(), *area, style);
            self.head(area, rows);
        }
    }
}

impl Listing {
    /// Puts something after each row.
    pub fn append(&mut self, after: impl Fn(usize) -> Row) {
        for (index, row) in self.rows.iter_mut().enumerate() {
            *row = std::mem::take(row).then(after(index));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::{Cell, cells};
    use crate::stats::Figure;

    #[test]
    fn names_give_way_first_then_later_margins_then_columns() {
        let mut table = Table::new(["card", "wins", "first"]);
        let wins = Cell::chance(Figure::around(0.5, 0.01));
        table.row(cells!["A name of twenty signs", wins.clone(), wins]);
        let widths = |room| {
            let mut columns = table.columns();
            fit(&mut columns, room);
            columns
                .iter()
                .map(|column| column.width)
                .collect::<Vec<_>>()
        };
        assert_eq!(widths(80), [22, 10, 10]);
        assert_eq!(widths(38), [15, 10, 10]);
        assert_eq!(widths(30), [12, 10, 5]);
        assert_eq!(widths(29), [12, 10]);
    }
}
