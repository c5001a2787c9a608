//! A sweep as a table with the band drawn, or as a heat map.

use serde_json::json;

use super::{RATE, WIDTH, heading, played, prose, rate_cells, tell_ranges, with_rate};
use crate::deck::Deck;
use crate::lab::design::{Point, Sweep, Variable, prices};
use crate::lab::duel::{BAND, Match, WinRate};
use crate::report::{Block, Report, Table, duel};

/// `duel` is the match as it stands, which names the players.
pub fn sweep(decks: [&Deck; 2], duel: &Match, sweep: &Sweep) -> Report {
    let mut report = duel::about(decks, duel, sweep.plan.seed);
    report.warnings.extend_from_slice(&sweep.warnings);
    let names: Vec<String> = sweep
        .axes
        .iter()
        .map(|axis| axis.variable.to_string())
        .collect();
    let [a, b] = duel.names();
    prose(
        &mut report,
        &format!("How often {a} beats {b}, by {}", names.join(" and ")),
    );
    report.line(played(&sweep.plan, sweep.points[0].rate.games, "point"));
    if sweep
        .axes
        .iter()
        .any(|axis| matches!(axis.variable, Variable::Count { .. }))
    {
        report.line("The deck grows and shrinks with the count; no other card makes room.");
    }
    report.table(points_table(sweep, &names, names.len() == 1));
    report.sheets.push(points_table(sweep, &names, false));
    report.set("variables", names.clone());

    let even = sweep.most_even();
    let nearest = format!(
        "{} ({})",
        sweep.label(even),
        sweep.points[even].rate.overall.percent_with_margin()
    );
    if let [name] = &names[..] {
        stats_table(decks, sweep, name)
            .into_iter()
            .for_each(|table| report.table(table));
        let close = sweep.points.iter().filter(|point| point.rate.is_close());
        let close: Vec<f64> = close.map(|point| point.values[0]).collect();
        tell_ranges(
            &mut report,
            name,
            &Sweep::balanced_ranges(&sweep.points),
            &nearest,
            &close,
        );
    } else {
        report.paragraph(format!(
            "Wins in percent: {} across, {} down",
            names[0], names[1]
        ));
        report.line("░ under 40   [ ] balanced   ▓ over 60");
        report.blocks.extend(heat_map(sweep));
        let balanced = sweep
            .points
            .iter()
            .filter(|point| point.rate.balanced)
            .count();
        prose(
            &mut report,
            &format!(
                "Balanced at {balanced} of {} points. Most even: {nearest}.",
                sweep.points.len()
            ),
        );
    }
    let json = |point: &Point| {
        with_rate(
            json!({ "value": point.values[0], "values": point.values }),
            &point.rate,
        )
    };
    report.set("points", sweep.points.iter().map(json).collect::<Vec<_>>());
    report
}

fn points_table(sweep: &Sweep, names: &[String], with_gauge: bool) -> Table {
    let scale = with_gauge.then_some("0      40  60     100");
    let headings = names
        .iter()
        .map(|name| heading(name))
        .chain(RATE)
        .chain(["verdict"])
        .chain(scale);
    let mut table = Table::new(headings);
    for Point { values, rate, .. } in &sweep.points {
        let cells = values.iter().map(f64::to_string).chain(rate_cells(rate));
        table.row(cells.chain([rate.verdict().short().into(), gauge(rate)]));
    }
    table
}

/// A dot on a line from 0 to 100%, with the band drawn heavier. The dot is on the band only if balanced.
fn gauge(rate: &WinRate) -> String {
    let place = |share: f64| (share * 20.0).round() as usize;
    let band = place(*BAND.start())..=place(*BAND.end());
    let dot = match place(rate.overall.value) {
        dot if rate.balanced => dot,
        dot if rate.overall.value < 0.5 => dot.min(band.start() - 1),
        dot => dot.max(band.end() + 1),
    };
    let mark = |cell| match cell {
        _ if cell == dot => '●',
        _ if band.contains(&cell) => '═',
        _ => '·',
    };
    (0..=place(1.0)).map(mark).collect()
}

/// For a sweep over a price, the stats by cost wherever the cards change: they explain the staircase.
fn stats_table(decks: [&Deck; 2], sweep: &Sweep, name: &str) -> Option<Table> {
    if !matches!(
        sweep.axes[0].variable,
        Variable::Rule("ratio" | "card_value" | "mana_value")
    ) {
        return None;
    }
    let costs = (1..=10).map(|cost| {
        if cost == 1 {
            "stats at cost 1".into()
        } else {
            cost.to_string()
        }
    });
    let mut table = Table::new(std::iter::once(name.to_owned()).chain(costs));
    let mut rules = decks[0].rules.clone();
    for (_, point) in sweep
        .points
        .iter()
        .enumerate()
        .filter(|(index, point)| point.same_as == *index)
    {
        let value = point.values[0].to_string();
        rules.set(name, &value).ok()?;
        table.row(
            std::iter::once(value).chain(
                prices(&rules, None)
                    .iter()
                    .map(|price| price.stats.to_string()),
            ),
        );
    }
    Some(table)
}

/// One block for each screenful of columns.
fn heat_map(sweep: &Sweep) -> Vec<Block> {
    let labels = |axis: usize| {
        sweep.axes[axis]
            .values
            .iter()
            .map(f64::to_string)
            .collect::<Vec<_>>()
    };
    let (across, down) = (labels(0), labels(1));
    let widest = |labels: &[String]| labels.iter().map(String::len).max().unwrap_or(0);
    let (side, cell) = (widest(&down), widest(&across).max(4) + 1);
    let columns = (WIDTH.saturating_sub(side) / cell).max(1);
    let line = |label: &str, cells: Vec<String>| {
        cells.iter().fold(format!("{label:>side$}"), |line, text| {
            format!("{line}{text:>cell$}")
        })
    };
    let block = |(part, headings): (usize, &[String])| {
        let rows = sweep.rows().zip(&down).map(|(row, label)| {
            line(
                label,
                row[part * columns..][..headings.len()]
                    .iter()
                    .map(|point| shade(&point.rate))
                    .collect(),
            )
        });
        Block::Lines(
            std::iter::once(line("", headings.to_vec()))
                .chain(rows)
                .collect(),
        )
    };
    across.chunks(columns).enumerate().map(block).collect()
}

fn shade(rate: &WinRate) -> String {
    // A sample is never a certainty, so 100 is not shown.
    let percent = (rate.overall.value * 100.0).round().min(99.0);
    match percent {
        _ if rate.balanced => format!("[{percent}]"),
        ..1.0 => "░<1░".into(),
        ..50.0 => format!("░{percent:░>2}░"),
        _ => format!("▓{percent}▓"),
    }
}
