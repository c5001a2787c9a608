//! The Draws pane: each exact bar beside the share of hands really dealt.

use ratatui::layout::Rect;

use ratatui::widgets::{Sparkline, Widget};

use crate::app::action::Pane;
use crate::app::panes::draws::{DRAWS, DrawsPane, Histogram};
use crate::report::Cell;
use crate::ui::canvas::{Canvas, size, take_bottom, take_left};
use crate::ui::charts::{level, thousands};
use crate::ui::row::Row;

/// Rarer counts at either end get no bar.
const RAREST: f64 = 0.0005;

pub fn draw(canvas: &mut Canvas, pane: &DrawsPane, area: Rect) {
    let slot = canvas.model.slot(DRAWS);
    let title = slot
        .latest()
        .map(|answer| answer.charts[0].title.as_str())
        .unwrap_or_default();
    let dealt = canvas.dim(format!(" · {} dealt", thousands(pane.hands)));
    let mut inside = canvas.pane(
        area,
        Pane::Draws,
        "Draws",
        canvas.dim(title).then_if_room(
            if title.is_empty() { Row::new() } else { dealt },
            usize::from(area.width).saturating_sub(14),
        ),
    );
    let Some(answer) = canvas.answer(inside, slot) else {
        return;
    };
    let (first, stale, (width, height)) = (&answer.charts[0], canvas.staleness(slot), size(inside));
    let name = if first.exact.iter().any(|figure| figure.sampled) {
        "sampled"
    } else {
        "exact"
    };
    let mean = |mean: f64| {
        if first.yes_or_no {
            crate::stats::percent(mean)
        } else {
            format!("{mean:.2}")
        }
    };
    let key = |sign: &str, name: &str, value: String, style| {
        let value = if width >= 36 { value } else { String::new() };
        Row::of(format!("{sign}: {name} "), style).plain(value)
    };
    let dealt_mean = first.dealt_mean.map_or("-".into(), mean);
    let legend = key("wide", name, mean(first.exact_mean), canvas.theme.bar)
        .gap(2)
        .then(key("thin", "dealt", dealt_mean, canvas.theme.dealt));
    let unit = canvas.dim(if first.yes_or_no { "" } else { " on average" });
    let legend = legend.then_if_room(unit, width.saturating_sub(2));
    canvas.under(inside, legend.restyled(stale));
    if height >= 3 {
        let mut finding = canvas.wrapped(&answer.finding, inside, stale.unwrap_or_default());
        finding.truncate(height / 3);
        canvas.head(&mut inside, finding);
    }
    if height >= 10 {
        let hands = answer
            .lines
            .iter()
            .flat_map(|hand| canvas.wrapped(hand, inside, stale.unwrap_or_default()));
        let hands = hands.take(height / 4).collect();
        canvas.foot(&mut inside, hands);
    }
    if height >= 7 {
        sparkline(canvas, take_bottom(&mut inside, 1), first);
    }
    let shown = answer.charts.len().min(match (width, height) {
        (..38, _) | (_, ..6) => 1,
        (..57, _) => 2,
        _ => 3,
    });
    for chart in &answer.charts[..shown] {
        let mut place = take_left(&mut inside, width / shown);
        if shown > 1 {
            canvas.head(&mut place, vec![canvas.dim(format!(" {}", chart.title))]);
        }
        let rows = bars(canvas, place, chart, shown > 1);
        canvas.rows(place, rows.into_iter().map(|row| row.restyled(stale)));
    }
}

fn sparkline(canvas: &mut Canvas, mut area: Rect, chart: &Histogram) {
    canvas.put(take_left(&mut area, 12), 0, canvas.dim(" last deals"));
    area.width = area.width.saturating_sub(1);
    // One is added so that a hand with none still shows.
    let latest: Vec<u64> = chart.recent[chart.recent.len().saturating_sub(area.width.into())..]
        .iter()
        .map(|count| {
            if chart.yes_or_no {
                count * 7 + 1
            } else {
                count + 1
            }
        })
        .collect();
    let most = latest
        .iter()
        .copied()
        .max()
        .unwrap_or(1)
        .max(if chart.yes_or_no { 8 } else { 4 });
    Sparkline::default()
        .data(&latest)
        .max(most)
        .style(canvas.theme.dealt)
        .render(area, &mut canvas.buffer);
}

/// The exact bar is the wide one on the left of each pair.
fn bars(canvas: &Canvas, area: Rect, chart: &Histogram, beside_others: bool) -> Vec<Row> {
    let ((width, height), theme) = (size(area), canvas.theme);
    let shares = |count: usize| {
        [
            chart.exact.get(count).map_or(0.0, |figure| figure.value),
            chart.dealt.get(count).copied().unwrap_or(0.0),
        ]
    };
    let common = |count: &usize| chart.yes_or_no || shares(*count)[0] >= RAREST;
    let mut counts = (0..chart.exact.len()).find(common).unwrap_or(0)
        ..(0..chart.exact.len())
            .rfind(common)
            .map_or(0, |last| last + 1);
    while counts.len() > 1 && counts.len() * 3 > width.saturating_sub(1) {
        let _ = if shares(counts.start)[0] < shares(counts.end - 1)[0] {
            counts.next()
        } else {
            counts.next_back()
        };
    }
    let cell = (width.saturating_sub(1) / counts.len().max(1)).min(12);
    let (with_shares, ink) = (
        cell >= 6 && height >= 4,
        cell.saturating_sub(1 + cell / 5).max(2),
    );
    // Charts side by side stand on one line, whether or not each has its shares under it.
    let tall = height.saturating_sub(1 + usize::from(with_shares || beside_others && height >= 4));
    let most = counts.clone().flat_map(shares).fold(1e-9, f64::max);
    let is_trouble = |count: usize| chart.most_wanted.is_some_and(|most| count > most);
    let across = |each: &dyn Fn(usize) -> Row| {
        counts.clone().fold(Row::new().gap(1), |row, count| {
            row.then(each(count).cut(cell).tab(cell))
        })
    };
    let mut rows: Vec<Row> = (0..tall)
        .rev()
        .map(|floor| {
            across(&|count| {
                let [exact, dealt] = shares(count)
                    .map(|share| level(share / most * tall as f64 - floor as f64).to_string());
                Row::of(
                    exact.repeat(ink - ink / 3 - usize::from(ink == 2)),
                    if is_trouble(count) {
                        theme.bad
                    } else {
                        theme.bar
                    },
                )
                .text(dealt.repeat((ink / 3).max(1)), theme.dealt)
            })
        })
        .collect();
    let share = |count: usize| {
        chart
            .exact
            .get(count)
            .map(|figure| Cell::chance(*figure).value())
            .unwrap_or_default()
    };
    rows.push(across(&|count| {
        let name = if chart.yes_or_no {
            ["no", "yes"][count.min(1)].to_owned()
        } else {
            format!("{count}{}", if is_trouble(count) { "!" } else { "" })
        };
        let style = if is_trouble(count) {
            theme.bad
        } else {
            theme.title
        };
        let row = Row::of(name, style);
        match shares(count)[0] * 100.0 {
            _ if with_shares || cell < 7 => row,
            0.5..99.5 if cell < 11 => {
                row.text(format!(" {:.0}%", shares(count)[0] * 100.0), theme.dim)
            }
            ..0.5 if cell < 11 => row.text(" <1%", theme.dim),
            _ => row.then_if_room(canvas.dim(format!(" {}", share(count))), cell),
        }
    }));
    rows.extend(with_shares.then(|| across(&|count| canvas.dim(share(count)))));
    rows
}
