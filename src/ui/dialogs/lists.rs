//! The picker and the help.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;

use crate::app::widgets::{Item, Paragraph, Picker, Sheet};
use crate::ui::canvas::{Canvas, size, take_left, take_top};
use crate::ui::row::Row;
use crate::ui::text::{cut, width_of, wrap};

pub fn picker(canvas: &mut Canvas, free: Rect, picker: &Picker) {
    let items: Vec<&Item> = picker.shown().collect();
    let has_details =
        items.iter().any(|item| !item.detail.is_empty()) || !picker.input.value().is_empty();
    let area = free.centered_horizontally(Constraint::Length(if has_details { 96 } else { 44 }));
    let area = Rect {
        height: area.height.min(items.len().clamp(1, 18) as u16 + 3),
        ..area
    };
    let mut inside = canvas.popup(area, &picker.title, Row::new());
    let mut line = take_top(&mut inside, 1);
    canvas.put(take_left(&mut line, 3), 0, Row::of(" ›", canvas.theme.key));
    canvas.input(line, &picker.input, Style::new(), true);
    if items.is_empty() {
        canvas.put(inside, 0, canvas.dim(" Nothing listed matches."));
    }
    let width = usize::from(inside.width).saturating_sub(2);
    let widest = |text: fn(&Item) -> &str| {
        items
            .iter()
            .map(|item| width_of(text(item)))
            .max()
            .unwrap_or(0)
    };
    let notes = widest(|item| &item.note).min(14);
    let labels = (widest(|item| &item.label) + 2)
        .min(if widest(|item| &item.detail) > 0 {
            width / 2
        } else {
            width
        })
        .min(width.saturating_sub(notes));
    canvas.list(inside, picker.selected, items.len(), |canvas, index| {
        let (item, theme) = (items[index], canvas.theme);
        let (marker, style) = if index == picker.selected {
            ("▸", theme.selected)
        } else {
            (" ", Style::new())
        };
        let row = Row::of(marker, style)
            .left(&item.label, labels, style)
            .left(
                &item.detail,
                width.saturating_sub(labels + notes + 1),
                theme.dim,
            );
        row.gap(1).right(cut(&item.note, notes), notes, theme.key)
    });
}

pub fn sheet(canvas: &mut Canvas, free: Rect, sheet: &Sheet) {
    let inside = canvas.popup(
        free.centered_horizontally(Constraint::Length(100)),
        &sheet.title,
        Row::new(),
    );
    let ((width, height), theme) = (size(inside), canvas.theme);
    let mut rows = Vec::new();
    let mut shown = 0;
    for (index, row) in sheet.rows.iter().enumerate().skip(sheet.top) {
        if rows.len() >= height {
            break;
        }
        shown += 1;
        match row {
            Paragraph::Heading(heading) => {
                rows.extend((!rows.is_empty()).then(Row::new));
                rows.push(Row::new().gap(1).text(heading, theme.title));
            }
            Paragraph::Pair(keys, meaning) => {
                let column = (key_column(sheet, index) + 4).min(width / 2);
                let lead = std::iter::once(Row::new().gap(2).text(keys, theme.key))
                    .chain(std::iter::repeat_with(Row::new));
                rows.extend(
                    lead.zip(wrap(meaning, width - column))
                        .map(|(lead, line)| lead.tab(column).plain(line)),
                );
            }
            Paragraph::Text(text) => rows.extend(
                wrap(text, width.saturating_sub(2))
                    .into_iter()
                    .map(|line| Row::new().gap(2).plain(line)),
            ),
        }
    }
    canvas.rows(inside, rows);
    if shown < sheet.rows.len() {
        canvas.under(
            inside,
            canvas.dim(format!(
                "{} to {} of {}",
                sheet.top + 1,
                sheet.top + shown,
                sheet.rows.len()
            )),
        );
    }
}

/// The widest keys under the same heading as row `index`.
fn key_column(sheet: &Sheet, index: usize) -> usize {
    let keys = |row: &Paragraph| {
        if let Paragraph::Pair(keys, _) = row {
            Some(width_of(keys))
        } else {
            None
        }
    };
    sheet.rows[..index]
        .iter()
        .rev()
        .map_while(keys)
        .chain(sheet.rows[index..].iter().map_while(keys))
        .max()
        .unwrap_or(0)
}
