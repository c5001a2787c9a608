//! A game that is played by hand: the table, and under it the legal moves beside the log.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{log, table};
use crate::app::action::{GameAction, Pane, Playback};
use crate::app::panes::game::{COACH, Chair, REVIEW, is_reviewed};
use crate::app::snapshot::Snapshot;
use crate::game::view::{Prompt, Watched};
use crate::lab::seat::Advice;
use crate::report::{Cell, play};
use crate::ui::canvas::{Canvas, size, take_bottom, take_left, take_top};
use crate::ui::row::Row;
use crate::ui::text::width_of;

/// The columns of a figure of the coach.
const CHANCE: usize = 13;

pub fn draw(
    canvas: &mut Canvas,
    chair: &Chair,
    watched: &Watched,
    decks: &[&Snapshot],
    inside: Rect,
) {
    let (mut area, (width, height)) = (inside, size(inside));
    let is_now = watched.shown + 1 == watched.log.len();
    let prompt = watched.prompt.as_ref().filter(|_| is_now);
    let option = prompt.and_then(|prompt| prompt.options.get(chair.cursor));
    let mut shown = watched.table.clone();
    if let Some(option) = option.filter(|option| !option.lit.is_empty()) {
        shown.light(&option.lit);
    }
    // The moves get their rows first: without them there is no game.
    let rows = table::wanted_rows(&shown).min(height.saturating_sub((height / 2).min(8)));
    let mut top = take_top(&mut area, rows);
    take_left(&mut top, 1);
    table::draw(canvas, top, &shown, decks);

    let rule = take_top(&mut area, 1);
    canvas.put(rule, 0, Row::of("─".repeat(width), canvas.theme.border));
    let share = if width >= 70 {
        (width * if chair.is_coached { 66 } else { 58 } / 100).min(64)
    } else {
        width
    };
    let moves = take_left(&mut area, share);
    let divider = take_left(&mut area, 2);
    canvas.rows(divider, vec![Row::of("│", canvas.theme.border); height]);
    log::draw(canvas, area, watched);

    let title = match prompt {
        Some(prompt) => options(canvas, chair, prompt, moves),
        None if is_reviewed(canvas.model, watched) => review(canvas, decks[0], moves),
        None => idle(canvas, watched, is_now, moves),
    };
    canvas.label(rule, 0, title.cut(width.saturating_sub(2)));
    if let Some(option) = option {
        canvas.under(inside, Row::new().plain(&option.text));
    }
}

/// Draws the list, and gives its title.
fn options(canvas: &mut Canvas, chair: &Chair, prompt: &Prompt, mut area: Rect) -> Row {
    let (slot, rows) = (canvas.model.slot(COACH), prompt.options.len());
    let advice = slot
        .fresh()
        .filter(|advice| chair.is_coached && advice.chances.len() == rows);
    let mut title = Row::of(&prompt.question, canvas.theme.title);
    if let Some(advice) = advice {
        title = title.text(
            format!(" · the chance of {}", advice.stake),
            canvas.theme.dim,
        );
    } else if let Some(problem) = slot
        .problem()
        .filter(|_| chair.is_coached && !slot.is_stale())
    {
        let why = canvas
            .dim(format!(" {}; ", problem.cause))
            .then(canvas.hint(GameAction::Aim, "aims"));
        canvas.put(take_bottom(&mut area, 1), 0, why);
    }
    let width = usize::from(area.width).saturating_sub(2 + CHANCE * usize::from(chair.is_coached));
    canvas.list(area, chair.cursor, rows, |canvas, row| {
        let option = &prompt.options[row];
        let (marker, style) = canvas.marker(Pane::Game, row == chair.cursor);
        // The table shows the details too, so they give way first.
        let fits = width_of(&option.entry.words) + width_of(&option.detail) < width;
        let detail = if fits { option.detail.as_str() } else { "" };
        let line = marker
            .left(&option.entry.words, width - width_of(detail), style)
            .text(detail, canvas.theme.dim);
        line.then(
            advice
                .map(|advice| chance(canvas, advice, row))
                .unwrap_or_default(),
        )
    });
    title
}

fn chance(canvas: &Canvas, advice: &Advice, row: usize) -> Row {
    let chance = advice.chances[row];
    if chance.is_too_wide() {
        return Row::new();
    }
    let (mark, style) = match advice.is_best(row) {
        true => ("★", canvas.theme.good.patch(canvas.theme.title)),
        false => ("", Style::new()),
    };
    let cell = Cell::chance(chance);
    let value = Row::new().right(format!("{mark}{}", cell.value()), 7, style);
    value.gap(1).text(cell.margin(), canvas.theme.dim)
}

fn review(canvas: &mut Canvas, deck: &Snapshot, area: Rect) -> Row {
    let slot = canvas.model.slot(REVIEW);
    let rows = match (slot.fresh(), slot.problem()) {
        (Some(review), _) => {
            let lines = play::review_lines(deck, review);
            lines
                .iter()
                .flat_map(|line| canvas.wrapped(line, area, Style::new()))
                .collect()
        }
        (_, Some(problem)) if !slot.is_stale() => {
            let mut rows = canvas.wrapped(
                &format!("No review: {}.", problem.cause),
                area,
                canvas.theme.dim,
            );
            rows.push(
                Row::new()
                    .gap(1)
                    .then(canvas.hint(GameAction::Aim, "chooses one")),
            );
            rows
        }
        _ => vec![
            canvas
                .dim(" Weighing your moves…")
                .then(canvas.progress(slot)),
        ],
    };
    canvas.rows(area, rows);
    Row::of("The moves that cost the most", canvas.theme.title)
}

fn idle(canvas: &mut Canvas, watched: &Watched, is_now: bool, area: Rect) -> Row {
    let back = (Playback::PreviousTurn.into(), "takes your last move back");
    let (title, why, key) = match &watched.misfit {
        _ if !is_now => (
            "Looking back",
            "This is an earlier step.",
            (GameAction::TypeValue.into(), "returns to the game"),
        ),
        Some(misfit) => ("The file no longer fits", misfit.as_str(), back),
        None => ("Game over", watched.log[watched.shown].text.as_str(), back),
    };
    canvas.advice(area, why, &[key]);
    Row::of(title, canvas.theme.title)
}
