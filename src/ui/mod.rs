//! The screen, as a function of the app: one file a pane.

mod ascii;
mod bars;
mod canvas;
mod charts;
mod costs;
mod dialogs;
mod layout;
mod panes;
mod parts;
mod row;
mod table;
mod text;
mod theme;

use std::any::Any;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};

pub use theme::Theme;

use crate::app::App;
use crate::app::action::Pane;
use crate::app::dialogs::tagging::Tagging;
use canvas::Canvas;
use layout::Layout;

/// The frame, and where the cursor stands if something is being typed.
pub fn draw(app: &App, theme: &Theme, area: Rect) -> (Buffer, Option<Position>) {
    // `Buffer::empty` clones each cell, which is several times slower.
    let content = (0..area.area()).map(|_| Cell::EMPTY).collect();
    let dialog = app.dialog.as_deref();
    let mut canvas = Canvas {
        model: &app.model,
        is_tagging: dialog.is_some_and(|open| (open as &dyn Any).is::<Tagging>()),
        theme,
        buffer: Buffer { area, content },
        cursor: None,
    };
    if theme.base != ratatui::style::Style::new() {
        canvas.buffer.set_style(area, theme.base);
    }
    let layout = Layout::new(&app.model, app.panes.game.autoplay, area);
    bars::header(&mut canvas, layout.header);
    for &(pane, area) in layout.panes.iter().filter(|(_, area)| !area.is_empty()) {
        panes::draw(&mut canvas, &app.panes, pane, area);
    }
    bars::footer(
        &mut canvas,
        layout.footer,
        app.panes.focused(&app.model),
        dialog,
    );
    dialogs::draw(&mut canvas, &layout, dialog);
    if app.model.settings.ascii {
        ascii::flatten(&mut canvas.buffer);
    }
    (
        canvas.buffer,
        canvas.cursor.filter(|&cursor| area.contains(cursor)),
    )
}

pub fn pane_at(app: &App, area: Rect, position: Position) -> Option<Pane> {
    Layout::new(&app.model, app.panes.game.autoplay, area)
        .panes
        .into_iter()
        .find(|(_, area)| area.contains(position))
        .map(|(pane, _)| pane)
}
