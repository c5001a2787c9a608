//! What the Odds pane's figures assume, and what undermines them.

use crate::app::action::{Action, DeckAction, Pane};
use crate::app::common::figures::{FIGURES, PLAYED};
use crate::app::panes::odds::{OddsPane, Page};
use crate::deck::Seat;
use crate::lab::odds::{mulligan_in_words, not_read_note};
use crate::report::Cell;
use crate::stats::Figure;
use crate::syntax::plural;
use crate::ui::canvas::Canvas;
use crate::ui::row::Row;

/// The questions whose played figures lead. Each has a second row.
pub fn played_rows(canvas: &Canvas) -> usize {
    let played = canvas.model.slot(PLAYED).latest();
    played.map_or(0, |played| played.answers.len())
}

/// The turn, the seat, the mulligan and the method, as far as there is room.
pub fn assumptions(canvas: &Canvas, pane: &OddsPane, width: usize) -> Row {
    let (model, rules) = (canvas.model, &canvas.model.deck().rules);
    if pane.page == Page::Calculator {
        return canvas.dim("no deck · no mulligan · exact");
    }
    let answers = model
        .slot(FIGURES)
        .latest()
        .into_iter()
        .flat_map(|figures| &figures.answers);
    let sampled = answers
        .filter_map(|(_, answer)| answer.as_ref().ok())
        .any(|answer| answer.figure.sampled);
    let turn = if model.turn == 0 {
        "opener".into()
    } else {
        format!("{} {}", rules.turn_word(), model.turn)
    };
    let seat = rules.refill.is_none().then_some(model.seat.name());
    let (long, method) = (
        mulligan_in_words(model.deck()),
        match (played_rows(canvas) > 0, sampled) {
            (true, _) => "played",
            (_, true) => "sampled",
            _ => "exact",
        },
    );
    let takes_any = model
        .slot(FIGURES)
        .latest()
        .and_then(|figures| figures.mulligans.as_ref())
        .is_some_and(|all| all.taken.value > 0.0 || all.forced.is_some());
    let brief = if takes_any { "mull." } else { "no mull." };
    let joined = |seat: Option<&str>, mulligan: &str, joint: &str| {
        [Some(turn.as_str()), seat, Some(mulligan), Some(method)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(joint)
    };
    let ordinal = seat.map(|_| {
        if model.seat == Seat::First {
            "1st"
        } else {
            "2nd"
        }
    });
    let forms = [joined(seat, &long, " · "), joined(ordinal, brief, " · ")];
    canvas.dim(
        forms
            .into_iter()
            .find(|form| form.chars().count() <= width)
            .unwrap_or_else(|| joined(ordinal, brief, " ")),
    )
}

fn warning(canvas: &Canvas, text: String, key: Row) -> Row {
    Row::of(format!(" {text} "), canvas.theme.warning).then(key)
}

pub fn untyped(canvas: &Canvas) -> Option<Row> {
    let cards = Some(canvas.model.deck().faults().untyped).filter(|&cards| cards > 0)?;
    let text = format!("{} without a type.", plural(cards, "card"));
    Some(warning(
        canvas,
        text,
        canvas.hint(Action::FetchPool, "fetches"),
    ))
}

pub fn not_read(canvas: &Canvas) -> Option<Row> {
    let note = not_read_note(canvas.model.deck()).filter(|_| played_rows(canvas) > 0)?;
    let key = canvas.hint(DeckAction::Text, "lists");
    Some(warning(canvas, format!("{note}."), key))
}

/// What undermines every figure here.
pub fn warnings(canvas: &Canvas, has_spare_row: bool) -> Vec<Row> {
    let (model, deck) = (canvas.model, canvas.model.deck());
    let untagged = deck
        .rules
        .must_hold
        .first()
        .filter(|tag| deck.main().all(|(_, card)| !card.has_tag(tag)));
    let basics = untagged.map(|tag| {
        warning(
            canvas,
            format!("Which cards are `{tag}`?"),
            canvas.hint(DeckAction::QuickTag, "tags"),
        )
    });
    let mulligans = model
        .slot(FIGURES)
        .latest()
        .and_then(|figures| figures.mulligans.as_ref());
    let taken = mulligans
        .map(|mulligans| mulligans.forced.map_or(mulligans.taken, Figure::exact))
        .filter(|taken| taken.value > 0.0);
    let roomy = has_spare_row || canvas.buffer.area.height >= 30 || model.focus == Pane::Odds;
    let taken = taken.filter(|_| roomy).map(|taken| {
        canvas
            .dim(" Mulligans in ")
            .plain(Cell::chance(taken).to_string())
            .text(" of games", canvas.theme.dim)
    });
    basics
        .into_iter()
        .chain(untyped(canvas))
        .chain(not_read(canvas))
        .chain(taken)
        .collect()
}
