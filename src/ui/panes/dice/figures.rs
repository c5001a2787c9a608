//! The figures that the Dice pane's pages share.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::Pane;
use crate::app::panes::dice::EXACT;
use crate::game::view::Face;
use crate::report::dice::{dead_table, exact_lines, payment_table};
use crate::ui::canvas::Canvas;
use crate::ui::costs::abbreviation;
use crate::ui::row::Row;

/// `3 ill, 6 nat`
pub fn dice_row(canvas: &Canvas, dice: &[u32]) -> Row {
    let mut row = Row::new();
    for (kind, count) in dice.iter().enumerate().filter(|(_, count)| **count > 0) {
        let name = abbreviation(&canvas.model.deck().rules, kind, Face::Class);
        let comma = if row.width > 0 { ", " } else { "" };
        row = row
            .plain(format!("{comma}{count} "))
            .text(name, canvas.theme.die(kind));
    }
    row
}

/// The exact figures behind the headline, as far as there is room.
pub fn details(canvas: &mut Canvas, mut area: Rect) {
    let slot = canvas.model.slot(EXACT);
    let Some(exact) = slot.latest() else { return };
    let (stale, unselected) = (canvas.staleness(slot), (Pane::Dice, usize::MAX));
    if area.height >= 3 {
        canvas.table(&mut area, &payment_table(exact), unselected, stale);
    }
    canvas.tell(
        &mut area,
        &exact_lines(exact),
        stale.unwrap_or(Style::new()),
    );
    if let Some(table) = dead_table(canvas.model.deck(), exact).filter(|_| area.height >= 2) {
        canvas.table(&mut area, &table, unselected, stale);
    }
}
