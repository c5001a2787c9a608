//! Dialogs and notices, drawn over the panes.

mod form;
mod lists;

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use tui_input::Input;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{Canvas, take_bottom, take_left};
use super::layout::Layout;
use super::row::Row;
use super::text::width_of;
use crate::app::action::Action;
use crate::app::dialogs::{Confirm, Dialog};
use crate::app::panes::deck;
use crate::app::{Notice, Tone};
use crate::syntax::fold;

pub fn draw(canvas: &mut Canvas, layout: &Layout) {
    let mut free = layout.body;
    match &canvas.app.dialog {
        Some(Dialog::Form(dialog)) => form::draw(canvas, &mut free, layout, dialog),
        Some(Dialog::Picker(picker)) => lists::picker(canvas, free, picker),
        Some(Dialog::Sheet(sheet)) => lists::sheet(canvas, free, sheet),
        Some(Dialog::Confirm(dialog)) => confirm(canvas, &mut free, dialog),
        Some(Dialog::Tagging(tags)) => tagging(canvas, &mut free, tags),
        Some(Dialog::Find(input)) => {
            let mut line = layout.footer;
            canvas.put(
                take_left(&mut line, 7),
                0,
                Row::of(" find:", canvas.theme.key),
            );
            canvas.input(line, input, Style::new(), true);
        }
        None => {}
    }
    if let Some(message) = &canvas.app.notice {
        notice(canvas, free, message);
    }
}

impl Canvas<'_> {
    /// Clears an area, frames it, and gives the inside.
    fn popup(&mut self, area: Rect, title: &str, note: Row) -> Rect {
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

    /// Draws a text field on the area's first line.
    fn input(&mut self, area: Rect, input: &Input, style: Style, focused: bool) {
        let before: String = input.value().chars().take(input.cursor()).collect();
        let cursor = if focused { width_of(&before) } else { 0 };
        let excess = (cursor + 2).saturating_sub(area.width.into());
        let mut hidden = 0;
        let scrolls_out = |grapheme: &&str| {
            hidden < excess && {
                hidden += width_of(grapheme);
                true
            }
        };
        let shown: String = input
            .value()
            .graphemes(true)
            .skip_while(scrolls_out)
            .collect();
        self.put(area, 0, Row::of(shown, style));
        if focused && !area.is_empty() {
            self.cursor = Some(Position::new(
                area.x + cursor.saturating_sub(hidden).min(area.width.into()) as u16,
                area.y,
            ));
        }
    }
}

/// Lays items side by side, on as many rows as they need.
fn flow(items: impl IntoIterator<Item = Row>, width: usize) -> Vec<Row> {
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

fn inside_width(area: Rect) -> Rect {
    Rect {
        width: area.width.saturating_sub(2),
        ..area
    }
}

fn strip(canvas: &mut Canvas, free: &mut Rect, title: &str, note: Row, rows: Vec<Row>) {
    let inside = canvas.popup(take_bottom(free, rows.len() + 2), title, note);
    canvas.rows(inside, rows);
}

fn confirm(canvas: &mut Canvas, free: &mut Rect, Confirm { question, answers }: &Confirm) {
    let mut rows = canvas.wrapped(question, inside_width(*free), canvas.theme.warning);
    let answers = answers.iter().map(|(key, does, _)| {
        Row::of(key.to_string(), canvas.theme.key)
            .gap(1)
            .plain(does)
    });
    rows.extend(flow(answers, inside_width(*free).width.into()));
    strip(canvas, free, "Choose", Row::new(), rows);
}

fn tagging(canvas: &mut Canvas, free: &mut Rect, tags: &[String]) {
    let (deck, theme) = (canvas.app.deck(), canvas.theme);
    let card = deck::selected(canvas.app).map(|card| &deck.cards[card]);
    let choice = |(digit, tag): (usize, &String)| {
        let key = fold(tag);
        let total: u32 = deck
            .main()
            .filter(|(_, card)| card.has_tag(&key))
            .map(|(_, card)| card.count)
            .sum();
        let (tick, style) = if card.is_some_and(|card| card.has_tag(&key)) {
            ("✓", theme.good)
        } else {
            (" ", Style::new())
        };
        Row::of((digit + 1).to_string(), theme.key)
            .text(format!("{tick}{tag}"), style)
            .text(format!(" ({total})"), theme.dim)
    };
    let rows = flow(
        tags.iter().enumerate().map(choice),
        inside_width(*free).width.into(),
    );
    strip(
        canvas,
        free,
        "Quick tags",
        Row::new().plain(card.map_or("", |card| card.name())),
        rows,
    );
}

/// A short notice lies on the bottom border, where it hides nothing; a long one gets a frame.
fn notice(canvas: &mut Canvas, mut free: Rect, notice: &Notice) {
    const MOST_ROWS: usize = 7;
    let (title, style) = match notice.tone {
        Tone::Plain => ("Note", Style::new()),
        Tone::Warning => ("Note", canvas.theme.warning),
        Tone::Error => ("Error", canvas.theme.bad),
    };
    let mut rows: Vec<Row> = notice
        .lines
        .iter()
        .flat_map(|line| canvas.wrapped(line, inside_width(free), style))
        .collect();
    if rows.len() == 1 && notice.tone != Tone::Error && rows[0].width + 4 <= free.width.into() {
        let line = take_bottom(&mut free, 1);
        return canvas.label(
            line,
            1,
            Row::of(&notice.lines[0], style.patch(canvas.theme.title)),
        );
    }
    let note = if rows.len() > MOST_ROWS {
        canvas.hint(Action::Notes, "shows all")
    } else {
        Row::new()
    };
    rows.truncate(MOST_ROWS);
    strip(canvas, &mut free, title, note, rows);
}
