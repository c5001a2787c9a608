//! The sentences of a game.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Pane, Playback};
use crate::game::view::{StepKind, Watched};
use crate::ui::canvas::{Canvas, size};
use crate::ui::row::Row;
use crate::ui::text::wrap;

/// The log up to the step shown, with earlier turns dimmed.
pub fn draw(canvas: &mut Canvas, area: Rect, watched: &Watched) {
    let ((width, height), theme, now) = (size(area), canvas.theme, &watched.log[watched.shown]);
    let lines = watched.log[..=watched.shown].iter().rev().flat_map(|step| {
        let style = match step.kind {
            _ if step.turn + u32::from(watched.prompt.is_some()) < now.turn => theme.dim,
            StepKind::Turn => [theme.player, theme.rival][step.player % 2].patch(theme.title),
            StepKind::End => theme.good.patch(theme.title),
            StepKind::Loss => theme.bad,
            StepKind::Draw | StepKind::Play | StepKind::Attack => Style::new(),
        };
        let indent = move |(index, line): (usize, String)| {
            Row::new()
                .gap(usize::from(index > 0 || height == 1))
                .text(line, style)
        };
        let lines = if height == 1 {
            vec![step.text.clone()]
        } else {
            wrap(&step.text, width.saturating_sub(1))
        };
        // A sentence that is taller than the log shows its start.
        lines.into_iter().take(height).enumerate().map(indent).rev()
    });
    let mut rows: Vec<Row> = lines.take(height).collect();
    rows.reverse();
    if now.turn == 0
        && now.kind != StepKind::End
        && rows.len() < height
        && canvas.model.focus != Pane::Game
        && watched.prompt.is_none()
    {
        rows.push(canvas.hint(
            Playback::NextTurn,
            &format!("plays a {}", canvas.model.deck().rules.turn_word()),
        ));
    }
    canvas.rows(area, rows);
}
