//! The win split of the open match, wherever it is shown.

use ratatui::style::Style;

use crate::app::common::split::SPLIT;
use crate::lab::duel::{Verdict, WinRate};
use crate::report::Cell;
use crate::report::duel::dissent;
use crate::ui::canvas::Canvas;
use crate::ui::charts::thousands;
use crate::ui::row::Row;
use crate::ui::text::cut;

pub fn verdict(canvas: &Canvas, rate: &WinRate, words: &str) -> Row {
    match rate.verdict() {
        _ if rate.dissent().is_some() => {
            Row::of(format!("? {words}{}", dissent(rate)), canvas.theme.warning)
        }
        Verdict::Balanced => Row::of(format!("✓ {words}"), canvas.theme.good),
        Verdict::Favours(_) => Row::of(format!("✗ {words}"), canvas.theme.bad),
        Verdict::Unplayed(_) | Verdict::TooFewGames => {
            Row::of(format!("? {words}"), canvas.theme.warning)
        }
        _ if words.is_empty() => Row::of("!", canvas.theme.warning),
        flaw if words == flaw.short() => Row::of(format!("✓ but {words}"), canvas.theme.warning),
        Verdict::SeatDecides | Verdict::MostlyDrawn => {
            Row::of(format!("✓ {words}"), canvas.theme.warning)
        }
    }
}

/// A rate with its margin, in columns that line up from row to row.
pub fn figure(canvas: &Canvas, rate: &WinRate) -> Row {
    Row::new()
        .right(Cell::chance(rate.overall).value(), 6, canvas.theme.title)
        .gap(1)
        .left(Cell::chance(rate.overall).margin(), 5, canvas.theme.dim)
}

/// The rates going first and second, under [`SEAT_HEADINGS`].
pub fn seat_columns(rate: &WinRate) -> Row {
    Row::new().plain(format!(
        "{:>7}{:>7}",
        Cell::chance(rate.first).value(),
        Cell::chance(rate.second).value()
    ))
}

pub const SEAT_HEADINGS: &str = "  first second";

pub fn seats(canvas: &Canvas, rate: &WinRate) -> Row {
    canvas
        .dim("first ")
        .plain(Cell::chance(rate.first).value())
        .text(" second ", canvas.theme.dim)
        .plain(Cell::chance(rate.second).value())
}

fn with_split(canvas: &Canvas, rows: impl FnOnce(Row, &WinRate, Row) -> Vec<Row>) -> Vec<Row> {
    let slot = canvas.model.slot(SPLIT);
    let Some(split) = slot.latest() else {
        return vec![canvas.dim(" Playing the match…")];
    };
    let names = [split.names[0].as_str(), split.names[1].as_str()];
    let wins = Row::new()
        .gap(1)
        .text(cut(names[0], 12), canvas.theme.player)
        .gap(1)
        .text(Cell::chance(split.rate.overall).value(), canvas.theme.title);
    let wins = wins.text(
        format!(" {} ", Cell::chance(split.rate.overall).margin()),
        canvas.theme.dim,
    );
    let verdict = verdict(canvas, &split.rate, &split.rate.verdict().words(names));
    rows(wins, &split.rate, verdict)
        .into_iter()
        .map(|row| row.restyled(canvas.staleness(slot)))
        .collect()
}

/// One row, or with `roomy` two and a bar.
pub fn lines(canvas: &Canvas, width: usize, roomy: bool) -> Vec<Row> {
    with_split(canvas, |wins, rate, words| {
        let games = canvas
            .dim(format!("  {} games", thousands(rate.games)))
            .then(canvas.progress(canvas.model.slot(SPLIT)));
        if !roomy {
            let row = wins.then(seats(canvas, rate)).gap(1);
            let words = if row.width + words.width <= width {
                words
            } else {
                verdict(canvas, rate, rate.verdict().short())
            };
            return vec![row.then(words).then_if_room(games, width)];
        }
        let seats = seats(canvas, rate);
        // The bar's length must not follow the figures' widths, or it would jump as they change.
        let cells = width.saturating_sub(wins.width.max(25) + 27).min(50);
        let bar = if cells >= 10 {
            canvas.band(rate.overall.value, cells).gap(1)
        } else {
            Row::new()
        };
        vec![
            wins.then(bar).then(seats),
            Row::new().gap(1).then(words).then_if_room(games, width),
        ]
    })
}

/// Two short rows, for the card designer.
pub fn brief(canvas: &Canvas) -> Vec<Row> {
    with_split(canvas, |wins, rate, _| {
        vec![
            wins.then(verdict(canvas, rate, rate.verdict().short())),
            Row::new().gap(1).then(seats(canvas, rate)),
        ]
    })
}

/// A win rate as a cell of a grid. Brackets mark a balanced one, so that colour is not the only sign.
pub fn cell(canvas: &Canvas, rate: &WinRate, selected: bool, width: usize) -> Row {
    let number = format!("{:.0}", (rate.overall.value * 100.0).clamp(1.0, 99.0));
    let (text, style) = match rate.overall.value {
        _ if rate.balanced => (
            format!("[{number}]"),
            canvas.theme.good.patch(canvas.theme.title),
        ),
        0.5.. => (format!(" {number} "), canvas.theme.player),
        _ => (format!(" {number} "), canvas.theme.rival),
    };
    Row::new().right(
        text,
        width,
        if selected {
            style.patch(Style::new().reversed())
        } else {
            style
        },
    )
}
