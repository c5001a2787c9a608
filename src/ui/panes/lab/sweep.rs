//! The win rate against a variable, with the balanced band drawn; or against two, as a heat map.

use ratatui::layout::Rect;

use crate::app::action::Pane;
use crate::app::panes::lab::{
    LabPane,
    sweep::{self, SWEEP},
};
use crate::lab::design::{Point, Sweep};
use crate::ui::parts::split::{self, cell};

use crate::app::common::knobs::short;
use crate::report::design::{no_verdict, ranges_in_words};
use crate::ui::canvas::{Canvas, size, take_top, window};
use crate::ui::row::Row;
use crate::ui::text::cut_start;

const CELL: usize = 5;

pub fn draw(canvas: &mut Canvas, pane: &LabPane, mut area: Rect) {
    let slot = canvas.model.slot(SWEEP);
    let Some(result) = canvas.answer(area, slot) else {
        return;
    };
    let selected = pane.point(result);
    let names: Vec<String> = result
        .axes
        .iter()
        .zip([" across", " down"])
        .map(|(axis, way)| match result.axes.len() {
            1 => axis.variable.to_string(),
            _ => format!(
                "{}{way}",
                cut_start(
                    &axis.variable.to_string(),
                    (size(area).0 / 2).saturating_sub(8)
                )
            ),
        })
        .collect();
    canvas.head(
        &mut area,
        vec![
            Row::new()
                .gap(1)
                .text(names.join(", "), canvas.theme.title)
                .then(canvas.progress(slot)),
        ],
    );
    if result.axes.len() > 1 {
        heat_map(canvas, area, result, selected)
    } else {
        bars(canvas, area, result, selected)
    }
}

fn bars(canvas: &mut Canvas, mut area: Rect, result: &Sweep, selected: usize) {
    let ranges = Sweep::balanced_ranges(&result.points);
    let words = ranges_in_words(&result.axes[0].variable.to_string(), &ranges);
    let (words, style) = match no_verdict(result.points.iter().map(|point| &point.rate)) {
        Some(why) => (why, canvas.theme.warning),
        None if ranges.is_empty() => (words, canvas.theme.warning),
        None => (words, canvas.theme.good),
    };
    let verdict = Row::new().gap(1).text(words, style);
    canvas.foot(&mut area, vec![verdict]);
    let cells = size(area).0.saturating_sub(37).min(50);
    canvas.head(
        &mut area,
        vec![
            canvas
                .dim("       A wins")
                .tab(20 + cells * 2 / 5 - usize::from(cells < 20))
                .text("40-60", canvas.theme.dim)
                .tab(20 + cells)
                .text(split::SEAT_HEADINGS, canvas.theme.dim),
        ],
    );
    let list = take_top(&mut area, result.points.len());
    let rates = result
        .points
        .iter()
        .map(|point| (short(point.values[0]), point.rate.overall.value));
    canvas.win_chart(
        area,
        &format!("A's wins by {}", result.axes[0].variable),
        rates,
    );
    canvas.list(list, selected, result.points.len(), |canvas, index| {
        let (Point { values, rate, .. }, (marker, style)) = (
            &result.points[index],
            canvas.marker(Pane::Lab, index == selected),
        );
        let row = marker
            .right(short(values[0]), 5, style)
            .gap(1)
            .then(split::figure(canvas, rate))
            .gap(1)
            .then(canvas.band(rate.overall.value, cells));
        row.then(split::seat_columns(rate))
            .text(if rate.balanced { " ✓" } else { "" }, canvas.theme.good)
            .restyled(canvas.staleness(canvas.model.slot(SWEEP)))
    });
}

fn heat_map(canvas: &mut Canvas, mut area: Rect, result: &Sweep, selected: usize) {
    let (rows, columns) = sweep::shape(result);
    let rate = &result.points[selected].rate;
    let detail = split::figure(canvas, rate)
        .then(split::seats(canvas, rate))
        .gap(1)
        .then(split::verdict(canvas, rate, rate.verdict().short()));
    canvas.foot(
        &mut area,
        vec![Row::new().gap(1).plain(result.label(selected)), detail],
    );
    let shown = window(
        selected % columns,
        columns,
        size(area).0.saturating_sub(7) / CELL,
    );
    let heading = shown.clone().fold(Row::new().gap(6), |row, column| {
        row.right(
            format!("{} ", short(result.axes[0].values[column])),
            CELL,
            canvas.theme.dim,
        )
    });
    canvas.head(&mut area, vec![heading]);
    canvas.list(area, selected / columns, rows, |canvas, row| {
        let cells = shown
            .clone()
            .map(|column| row * columns + column)
            .map(|point| cell(canvas, &result.points[point].rate, point == selected, CELL));
        cells
            .fold(
                Row::new().right(short(result.axes[1].values[row]), 6, canvas.theme.dim),
                Row::then,
            )
            .restyled(canvas.staleness(canvas.model.slot(SWEEP)))
    });
}
