//! The screen, as a function of the app: one file a pane.

mod ascii;
mod bars;
mod canvas;
mod charts;
mod costs;
mod dialogs;
mod layout;
mod panes;
mod row;
mod text;
mod theme;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};

pub use theme::Theme;

use crate::app::App;
use crate::app::action::Pane;
use canvas::Canvas;
use layout::Layout;

/// The frame, and where the cursor stands if something is being typed.
pub fn draw(app: &App, theme: &Theme, area: Rect) -> (Buffer, Option<Position>) {
    // `Buffer::empty` clones each cell, which is several times slower.
    let content = (0..area.area()).map(|_| Cell::EMPTY).collect();
    let mut canvas = Canvas {
        app,
        theme,
        buffer: Buffer { area, content },
        cursor: None,
    };
    if theme.base != ratatui::style::Style::new() {
        canvas.buffer.set_style(area, theme.base);
    }
    let layout = Layout::new(app, area);
    bars::header(&mut canvas, layout.header);
    layout
        .panes
        .iter()
        .filter(|(_, area)| !area.is_empty())
        .for_each(|&(pane, area)| panes::draw(&mut canvas, pane, area));
    bars::footer(&mut canvas, layout.footer);
    dialogs::draw(&mut canvas, &layout);
    if app.settings.ascii {
        ascii::flatten(&mut canvas.buffer);
    }
    (
        canvas.buffer,
        canvas.cursor.filter(|&cursor| area.contains(cursor)),
    )
}

pub fn pane_at(app: &App, area: Rect, position: Position) -> Option<Pane> {
    Layout::new(app, area)
        .panes
        .into_iter()
        .find(|(_, area)| area.contains(position))
        .map(|(pane, _)| pane)
}
