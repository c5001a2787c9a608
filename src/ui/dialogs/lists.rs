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
    let mut area = free.centered_horizontally(Constraint::Length(100));
    let (theme, all) = (canvas.theme, sheet.shown());
    let around = 2 + usize::from(sheet.search.is_some());
    let (width, height) = (
        size(area).0.saturating_sub(2),
        size(area).1.saturating_sub(around),
    );
    let (mut rows, mut end) = (Vec::new(), sheet.top);
    while rows.len() < height
        && let Some(paragraph) = all.get(end)
    {
        let (lead, text, column) = match paragraph {
            Paragraph::Heading(heading) => {
                rows.extend((!rows.is_empty()).then(Row::new));
                (Row::new().gap(1).text(heading, theme.title), "", 0)
            }
            Paragraph::Pair(keys, meaning) => {
                let column = (key_column(&all, end) + 4).min(width / 2);
                (
                    Row::new().gap(2).text(keys, theme.key),
                    &meaning[..],
                    column,
                )
            }
            Paragraph::Text(text) => (Row::new(), &text[..], 2),
        };
        let mut lead = Some(lead);
        for line in wrap(text, width.saturating_sub(column + 1)) {
            rows.push(lead.take().unwrap_or_default().tab(column).plain(line));
        }
        end += 1;
    }
    rows.extend(all.is_empty().then(|| canvas.dim(" Nothing matches.")));
    // A short sheet leaves the rest of the screen in sight.
    let lines = if sheet.top == 0 { rows.len() } else { height };
    let mut inside = canvas.popup(
        take_top(&mut area, lines + around),
        &sheet.title,
        Row::new(),
    );
    if let Some(search) = &sheet.search {
        let mut line = take_top(&mut inside, 1);
        canvas.put(take_left(&mut line, 3), 0, Row::of(" /", theme.key));
        canvas.input(line, search, Style::new(), true);
    }
    canvas.rows(inside, rows);
    if end - sheet.top < all.len() {
        let place = format!("{} to {end} of {}", sheet.top + 1, all.len());
        canvas.under(inside, canvas.dim(place));
    }
}

/// The widest keys under the same heading as row `index`.
fn key_column(rows: &[&Paragraph], index: usize) -> usize {
    let keys = |row: &&Paragraph| match row {
        Paragraph::Pair(keys, _) => Some(width_of(keys)),
        _ => None,
    };
    let before = rows[..index].iter().rev().map_while(keys);
    before
        .chain(rows[index..].iter().map_while(keys))
        .max()
        .unwrap_or(0)
}
