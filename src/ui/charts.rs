//! Small charts that fit in a row, and the way figures are written.

use ratatui::style::Style;

use super::canvas::Canvas;
use super::row::Row;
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
        // A question that names its own turns is the same on every turn: a level line.
        if by_turn.windows(2).all(|pair| pair[0] == pair[1]) {
            return Row::of("─".repeat(width.min(by_turn.len())), self.theme.border);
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
