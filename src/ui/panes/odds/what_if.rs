//! What one more and one fewer of the selected card do to each chance.

use ratatui::layout::Rect;

use crate::app::panes::odds::{self, Line, NEIGHBOURS};
use crate::lab::odds::Neighbour;

use crate::ui::canvas::Canvas;
use crate::ui::row::Row;

fn gain(
    canvas: &Canvas,
    line: Line,
    pick: fn(&crate::lab::odds::Neighbours) -> &Option<Neighbour>,
) -> String {
    let neighbour = canvas
        .model
        .slot(NEIGHBOURS)
        .latest()
        .and_then(|neighbours| pick(neighbours).as_ref());
    match neighbour
        .and_then(|neighbour| *neighbour.gains.get(line.place(canvas.model.deck()))?)
        .map(|gain| (gain.value * 100.0, gain.may_be_luck()))
    {
        None if canvas.model.slot(NEIGHBOURS).progress().is_some() => "…".into(),
        None => "-".into(),
        Some((_, true)) => "~0".into(),
        Some((gain, _)) if gain.abs() < 0.05 => "0".into(),
        Some((gain, _)) if gain.abs() < 9.95 => format!("{gain:+.1}"),
        Some((gain, _)) => format!("{gain:+.0}"),
    }
}

pub fn gains(canvas: &Canvas, line: Line) -> Row {
    let text = format!(
        "{:>6}{:>5}",
        gain(canvas, line, |both| &both.more),
        gain(canvas, line, |both| &both.fewer)
    );
    Row::new()
        .plain(text)
        .restyled(canvas.staleness(canvas.model.slot(NEIGHBOURS)))
}

/// What one more and one fewer of the selected card do, and where the copy finds room.
pub fn what_if(canvas: &Canvas, line: Line, has_columns: bool, area: Rect) -> Option<Vec<Row>> {
    let (model, slot) = (canvas.model, canvas.model.slot(NEIGHBOURS));
    odds::tuned_card(model)?;
    let neighbour = slot
        .latest()?
        .more
        .as_ref()
        .or(slot.latest()?.fewer.as_ref());
    let room = neighbour
        .and_then(|neighbour| model.deck().cards.get(neighbour.swapped_with?))
        .map_or("deck grows".into(), |card| {
            format!("in place of {}", card.name())
        });
    let rows = if has_columns {
        let text = format!("+1, -1: the selected card, {room}");
        match area.height >= 12 {
            true => canvas.wrapped(&text, area, canvas.theme.dim),
            false => vec![canvas.dim(format!(" {text}"))],
        }
    } else {
        let row = canvas
            .dim(" One more copy ")
            .plain(gain(canvas, line, |both| &both.more))
            .text(", one fewer ", canvas.theme.dim)
            .plain(gain(canvas, line, |both| &both.fewer));
        vec![row.then_if_room(canvas.dim(format!(" ({room})")), area.width.into())]
    };
    let stale = canvas.staleness(slot);
    Some(rows.into_iter().map(|row| row.restyled(stale)).collect())
}
