//! Graphs by turn for both decks, and of game length.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use crate::app::action::{LabAction, Pane};
use crate::app::common::knobs::short;
use crate::app::panes::lab::{GRAPHS, LabPane};
use crate::lab::duel::{Graphs, Measure};
use crate::ui::canvas::{Canvas, size, take_left};
use crate::ui::charts::{level, thousands};
use crate::ui::row::Row;

pub fn draw(canvas: &mut Canvas, pane: &LabPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(GRAPHS));
    let Some(graphs) = canvas.answer(area, slot) else {
        return;
    };
    let (selected, cells) = (
        pane.row(model),
        (size(area).0.saturating_sub(27) / 2).min(30),
    );
    let (what, other) = if graphs.games == 1 {
        ("The watched game".into(), "the means")
    } else {
        (
            format!("Means of {} games", thousands(graphs.games)),
            "the watched game",
        )
    };
    let mut rows = vec![
        Row::new()
            .gap(1)
            .plain(what)
            .gap(2)
            .then(canvas.hint(LabAction::Choose, other))
            .then(canvas.progress(slot)),
    ];
    for (index, name) in Measure::ALL
        .map(Measure::name)
        .into_iter()
        .chain(["game length"])
        .enumerate()
    {
        let (marker, style) = canvas.marker(Pane::Lab, index == selected);
        let row = marker.left(name, 16, style);
        rows.push(match Measure::ALL.get(index) {
            Some(&measure) => {
                let curves = [0, 1].map(|player| graphs.curve(player, measure));
                let most = curves.iter().flatten().copied().fold(1.0, f64::max);
                curves
                    .iter()
                    .zip([("A ", theme.player), ("B ", theme.rival)])
                    .fold(row, |row, (curve, (side, style))| {
                        row.text(side, style)
                            .left(sparkline(curve, most, cells), cells + 2, style)
                    })
            }
            None => row.plain(lengths(graphs).map_or(String::new(), |(first, counts)| {
                format!("{first} to {} player-turns", first + counts.len() - 1)
            })),
        });
    }
    canvas.head(
        &mut area,
        rows.into_iter()
            .map(|row| row.restyled(canvas.staleness(slot)))
            .chain([Row::new()])
            .collect(),
    );
    take_left(&mut area, 1);
    area.width = area.width.saturating_sub(1);
    match Measure::ALL.get(selected) {
        _ if area.height < 5 || area.width < 20 => {}
        Some(&measure) => by_turn(
            canvas,
            area,
            [0, 1].map(|player| graphs.curve(player, measure)),
        ),
        None => histogram(canvas, area, graphs),
    }
}

fn sparkline(values: &[f64], most: f64, cells: usize) -> String {
    let cells = cells.min(values.len());
    (0..cells)
        .map(|cell| level((values[cell * values.len() / cells] / most).max(0.01)))
        .collect()
}

/// The shortest length, and the number of games of each length from there.
fn lengths(graphs: &Graphs) -> Option<(usize, &[u64])> {
    let (first, last) = (
        graphs.lengths.iter().position(|&games| games > 0)?,
        graphs.lengths.iter().rposition(|&games| games > 0)?,
    );
    Some((first, &graphs.lengths[first..=last]))
}

fn chart(
    canvas: &mut Canvas,
    area: Rect,
    datasets: Vec<Dataset>,
    x: [f64; 2],
    y: [f64; 2],
    unit: &str,
) {
    let axis = |[low, high]: [f64; 2], unit: &str| {
        let labels = [low, low.midpoint(high), high].map(|value| format!("{}{unit}", short(value)));
        Axis::default()
            .bounds([low, high])
            .labels(labels)
            .style(canvas.theme.dim)
    };
    Chart::new(datasets)
        .x_axis(axis(x, ""))
        .y_axis(axis(y, unit))
        .style(canvas.theme.base)
        .legend_position(None)
        .render(area, &mut canvas.buffer);
}

/// Deck A is a line and deck B is dots, so that they differ without colour too.
/// The line is of half blocks, since many fonts lack braille.
fn by_turn(canvas: &mut Canvas, mut area: Rect, curves: [Vec<f64>; 2]) {
    let (theme, ascii) = (canvas.theme, canvas.model.settings.ascii);
    let legend = Row::of(if ascii { "* A  " } else { "▄▀ A  " }, theme.player)
        .text(if ascii { "o B  " } else { "● B  " }, theme.rival);
    canvas.foot(
        &mut area,
        vec![
            Row::new()
                .gap(4)
                .then(legend)
                .text("by each player's own turn", theme.dim),
        ],
    );
    let points = curves.each_ref().map(|curve| {
        (1..)
            .map(f64::from)
            .zip(curve.iter().copied())
            .collect::<Vec<_>>()
    });
    let values = || curves.iter().flatten().copied();
    let y = [
        values().fold(0.0, f64::min).floor(),
        (values().fold(1.0, f64::max) / 2.0).ceil() * 2.0,
    ];
    // An odd last turn puts a whole number in the middle of the axis.
    let x = [
        1.0,
        (curves[0].len().max(curves[1].len()).max(2) | 1) as f64,
    ];
    let line = Dataset::default()
        .data(&points[0])
        .graph_type(GraphType::Line)
        .marker(if ascii {
            Marker::Dot
        } else {
            Marker::HalfBlock
        });
    let dots = Dataset::default()
        .data(&points[1])
        .marker(Marker::Custom(if ascii { 'o' } else { '●' }));
    chart(
        canvas,
        area,
        vec![line.style(theme.player), dots.style(theme.rival)],
        x,
        y,
        "",
    );
}

fn histogram(canvas: &mut Canvas, area: Rect, graphs: &Graphs) {
    let Some((first, counts)) = lengths(graphs) else {
        return;
    };
    let share = |games: u64| games as f64 * 100.0 / graphs.games as f64;
    let points: Vec<(f64, f64)> = counts
        .iter()
        .enumerate()
        .filter(|(_, games)| **games > 0)
        .map(|(more, &games)| ((first + more) as f64, share(games)))
        .collect();
    let top = (points.iter().map(|point| point.1).fold(1.0, f64::max) / 2.0).ceil() * 2.0;
    let bars = Dataset::default()
        .data(&points)
        .graph_type(GraphType::Bar)
        .marker(Marker::Block)
        .style(Style::new().patch(canvas.theme.bar));
    chart(
        canvas,
        area,
        vec![bars],
        [first as f64 - 1.0, (first + (counts.len() | 1)) as f64],
        [0.0, top],
        "%",
    );
}
