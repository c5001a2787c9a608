//! The Game pane: one game, step by step.

mod cards;
mod chair;
mod log;
mod table;

use ratatui::layout::Rect;

use crate::app::action::{Action, Pane, Playback};
use crate::app::common::split::SPLIT;
use crate::app::panes::game::{self, GAME, GamePane};
use crate::game::kept::Mode;
use crate::game::view::StepKind;
use crate::ui::canvas::{Canvas, size, take_bottom, take_left};
use crate::ui::parts::split;
use crate::ui::row::Row;

pub fn draw(canvas: &mut Canvas, pane: &GamePane, area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(GAME));
    let decks = game::decks(model);
    let is_live_duel = decks.len() == 2 && game::is_live(model);
    let mut inside = canvas.pane(area, Pane::Game, "Game", note(canvas, pane));
    if let Some(watched) = slot.latest().filter(|_| game::needs_room(model)) {
        return chair::draw(canvas, &pane.chair, watched, &decks, inside);
    }
    if model.focus == Pane::Game || (is_live_duel && inside.height >= 12) {
        canvas.under(inside, knobs(canvas, pane, inside.width.into()));
    }
    if is_live_duel && model.slot(SPLIT).problem().is_none() {
        let rows = split::lines(canvas, inside.width.into(), inside.height >= 12);
        canvas.head(&mut inside, rows);
    }
    let Some(watched) = canvas.answer(inside, slot) else {
        return;
    };
    let (width, height) = size(inside);
    let has_room_beside =
        height >= 4 || (height >= 2 && width >= 100) || (height == 3 && decks.len() == 1);
    if has_room_beside && width >= 70 {
        let table = take_left(&mut inside, width - (width * 34 / 100).min(60));
        let rule = take_left(&mut inside, 2);
        canvas.rows(rule, vec![Row::of("│", canvas.theme.border); height]);
        log::draw(canvas, inside, watched);
        inside = table;
    } else if height > watched.table.players.len() {
        log::draw(
            canvas,
            take_bottom(&mut inside, (height / 4).max(1)),
            watched,
        );
    }
    take_left(&mut inside, 1);
    table::draw(canvas, inside, &watched.table, &decks);
}

fn note(canvas: &Canvas, pane: &GamePane) -> Row {
    let model = canvas.model;
    let mut parts = Vec::new();
    parts.extend(
        model
            .replay
            .as_ref()
            .map(|replay| format!("replay: {}", replay.label)),
    );
    parts.extend(model.sitting().map(|game| match game.mode {
        _ if !game.script.is_seated => "replay".into(),
        Mode::Duel { bots, .. } => format!("you against {}", bots[1].name()),
        Mode::Solitaire { .. } => "by hand".into(),
    }));
    if let Some(watched) = model.slot(GAME).latest() {
        parts.extend(
            watched
                .misfit
                .as_ref()
                .map(|_| "does not fit to its end".into()),
        );
        let step = &watched.log[watched.shown];
        parts.push(match step.turn {
            _ if step.kind == StepKind::End => "game over".into(),
            0 => "the deal".into(),
            turn => format!("{} {turn}", game::decks(model)[0].rules.turn_word()),
        });
    }
    parts.push(format!("seed {}", game::seed(model)));
    let playing = if pane.autoplay {
        Row::of("▶ ", canvas.theme.good)
    } else {
        Row::new()
    };
    playing.text(parts.join(" · "), canvas.theme.dim)
}

/// The values that `+` and `-` change in place, starting late enough for the selected one to show.
fn knobs(canvas: &Canvas, pane: &GamePane, width: usize) -> Row {
    let model = canvas.model;
    if !game::is_live(model) {
        return canvas
            .hint(Action::Cancel, "leaves the replay")
            .gap(2)
            .then(canvas.hint(Playback::Autoplay, "plays it"));
    }
    let (rules, selected) = (&model.deck().rules, pane.row(model));
    let knobs = game::knobs(model)
        .iter()
        .map(|knob| (knob.label, knob.value(rules)));
    let mut all = Vec::new();
    for (label, value) in knobs.chain([("speed", format!("{}/s", pane.speed()))]) {
        let is_selected = all.len() == selected && model.focus == Pane::Game;
        let (marker, style) = canvas.marker(Pane::Game, is_selected);
        let label = marker.text(label, if is_selected { style } else { canvas.theme.dim });
        all.push(
            label
                .gap(1)
                .text(value, style)
                .gap(usize::from(width >= 90)),
        );
    }
    let fits = all.iter().map(|knob| knob.width).sum::<usize>() + 2 <= width;
    let start = if fits { 0 } else { selected.saturating_sub(1) };
    all.into_iter().skip(start).fold(Row::new(), Row::then)
}
