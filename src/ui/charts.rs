//! Small charts that fit in a row, and the way figures are written.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, size, take_top};
use super::row::Row;
use super::text::{cut, width_of};
use crate::lab::duel::BAND;
use crate::report::Cell;
use crate::stats::Figure;

const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const WIDENING: [char; 8] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/// A cell filled from the bottom. Anything above 0 shows.
pub fn level(share: f64) -> char {
    RISING[if share > 1e-9 {
        ((share * 8.0).round() as usize).clamp(1, 8)
    } else {
        0
    }]
}

/// A bar of exactly `width` cells, filled from the left.
pub fn bar(share: f64, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * width as f64 * 8.0).round() as usize;
    (0..width)
        .map(|cell| {
            WIDENING
                .get(eighths.saturating_sub(cell * 8))
                .copied()
                .unwrap_or('█')
        })
        .collect()
}

/// A count with its thousands apart.
pub fn thousands(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", thousands(count / 1000), count % 1000)
    }
}

impl Canvas<'_> {
    /// A change with its arrow, six columns wide; blank if it rounds to nothing.
    pub fn change(&self, change: f64, decimals: usize, more_is_better: bool) -> Row {
        let text = format!("{:.decimals$}", change.abs());
        if text.bytes().all(|byte| matches!(byte, b'0' | b'.')) {
            return Row::new().gap(6);
        }
        let style = if (change > 0.0) == more_is_better {
            self.theme.good
        } else {
            self.theme.bad
        };
        let text = if decimals > 2 {
            text.trim_start_matches('0')
        } else {
            &text
        };
        Row::new().right(
            format!("{}{text}", if change > 0.0 { '▲' } else { '▼' }),
            6,
            style,
        )
    }

    /// A chance, and its change in points.
    pub fn chance(&self, now: Figure, before: Option<Figure>) -> Row {
        let change = before.map_or(0.0, |before| (now.value - before.value) * 100.0);
        Row::new()
            .right(Cell::chance(now).value(), 7, self.theme.title)
            .then(self.change(change, 1, true))
    }

    /// A chance over the turns, with the turn asked about standing out.
    pub fn curve(&self, by_turn: &[Option<f64>], turn: usize, width: usize) -> Row {
        let start = (turn + 2)
            .saturating_sub(width)
            .min(by_turn.len().saturating_sub(width));
        // A question that names its own turns has one chance for all of them.
        if by_turn.len() > 1 && by_turn.windows(2).all(|pair| pair[0] == pair[1]) {
            return self.dim("the same");
        }
        by_turn
            .iter()
            .enumerate()
            .skip(start)
            .take(width)
            .fold(Row::new(), |row, (at, chance)| {
                let cell = chance.map_or('·', |chance| level(chance.max(0.01)));
                row.text(
                    cell.to_string(),
                    if at == turn {
                        self.theme.dealt
                    } else {
                        self.theme.bar
                    },
                )
            })
    }

    /// Bars on two axes, in an area with room for them. Each has its label, value and style, and a
    /// dotted line crosses at each of `marks`.
    pub fn columns(
        &mut self,
        mut area: Rect,
        title: &str,
        bars: &[(String, f64, Style)],
        (top, unit): (f64, &str),
        marks: &[f64],
    ) {
        const AXIS: usize = 7;
        let (width, height) = size(area);
        let cell = (width.saturating_sub(AXIS + 1) / bars.len().max(1)).min(24);
        if height < 8 || cell < 2 {
            return;
        }
        // With a multiple of five rows, the edges of the balanced band fall on rows.
        let tall = ((height - 3) / 5 * 5).min(25);
        let row_of = |value: f64| (value / top * tall as f64).round() as usize;
        let (ink, theme) = ((cell * 2 / 3).min(cell - 1), self.theme);
        take_top(&mut area, usize::from(height > tall + 3));
        let mut rows = vec![Row::new().gap(1).text(title, theme.title)];
        for floor in (0..tall).rev() {
            let mark = marks
                .iter()
                .copied()
                .find(|&mark| row_of(mark) == floor + 1);
            let label = mark.or((floor + 1 == tall).then_some(top));
            let label = label.map_or("│".into(), |value| format!("{value:.0}{unit} ┤"));
            let air = if mark.is_some() { "▔" } else { " " };
            let mut row = Row::new().right(label, AXIS, theme.dim);
            for (_, value, style) in bars {
                row = row.text(air.repeat(cell - ink), theme.border);
                row = match level(value / top * tall as f64 - floor as f64) {
                    ' ' => row.text(air.repeat(ink), theme.border),
                    fill => row.text(fill.to_string().repeat(ink), *style),
                };
            }
            rows.push(row);
        }
        let origin = Row::new().right(format!("0{unit} └"), AXIS, theme.dim);
        rows.push(origin.text("─".repeat(cell * bars.len()), theme.dim));
        let mut labels = Row::new();
        for (place, (label, ..)) in bars.iter().enumerate() {
            let label = cut(label, cell.max(5) - 1);
            let start = AXIS + (place + 1) * cell - ink.midpoint(width_of(&label)).min(cell);
            if start > labels.width {
                labels = labels.tab(start).text(label, theme.dim);
            }
        }
        rows.push(labels);
        self.rows(area, rows);
    }

    /// Win rates against the balanced band.
    pub fn win_chart(
        &mut self,
        area: Rect,
        title: &str,
        rates: impl Iterator<Item = (String, f64)>,
    ) {
        let style = |rate| {
            if BAND.contains(&rate) {
                self.theme.good
            } else {
                self.theme.bar
            }
        };
        let bars: Vec<_> = rates
            .map(|(label, rate)| (label, rate * 100.0, style(rate)))
            .collect();
        let band = [BAND.start(), BAND.end()].map(|edge| edge * 100.0);
        self.columns(area, title, &bars, (100.0, "%"), &band);
    }

    /// A win rate as a bar, with the edges of the balanced band marked on it.
    pub fn band(&self, rate: f64, width: usize) -> Row {
        let style = if BAND.contains(&rate) {
            self.theme.good
        } else {
            self.theme.bar
        };
        let edges = [BAND.start(), BAND.end()].map(|edge| (edge * width as f64) as usize);
        bar(rate, width)
            .chars()
            .enumerate()
            .fold(Row::new(), |row, (cell, fill)| {
                match (edges.contains(&cell), fill) {
                    (true, '█') => row.text("┊", style.patch(Style::new().reversed())),
                    (true, _) => row.text("┊", self.theme.dim),
                    (false, ' ') => row.text("·", self.theme.border),
                    (false, _) => row.text(fill.to_string(), style),
                }
            })
    }
}
