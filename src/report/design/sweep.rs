//! Win rates over a variable: a table with the band drawn, a heat map, or a field's worst match.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::common::{about, matches_json, no_verdict, played, rate_row, rate_table};
use crate::deck::Deck;
use crate::lab::design::{Field, Point, Scan, Sweep, Variable, prices};
use crate::lab::duel::{BAND, Match, WinRate};
use crate::report::duel::{self, with_rate};
use crate::report::{Cell, Report, Table, cells};
use crate::syntax::{listed, plural};

/// `duel` is the match as it stands, which names the players.
pub fn sweep(decks: [&Deck; 2], duel: &Match, sweep: &Sweep) -> Report {
    let mut report = duel::about(decks, duel, sweep.plan.seed);
    report.warnings.extend_from_slice(&sweep.warnings);
    let mut variables = sweep.axes.iter().map(|axis| &axis.variable);
    let names: Vec<String> = variables.clone().map(Variable::to_string).collect();
    let [a, b] = duel.names();
    report.prose(format!("How often {a} beats {b}, by {}", listed(&names)));
    report.line(played(&sweep.plan, sweep.points[0].rate.games, "point"));
    if variables.any(|variable| matches!(variable, Variable::Count { .. })) {
        report.line("The deck grows and shrinks with the count; no other card makes room.");
    }
    let points = points_table(sweep, &names);
    report.sheets.push(points.clone());
    report.table(points);

    if let [across, down] = &names[..] {
        report.paragraph(format!("Wins in percent: {across} across, {down} down"));
        report.line("░ under 40   [ ] balanced   ▓ over 60");
        report.table(heat_map(sweep));
        let balanced = sweep.points.iter().filter(|point| point.rate.balanced);
        let even = sweep.most_even();
        let lacking = no_verdict(sweep.points.iter().map(|point| &point.rate));
        report.prose(lacking.unwrap_or_else(|| {
            format!(
                "Balanced at {} of {} points. Most even: {} ({}).",
                balanced.count(),
                sweep.points.len(),
                sweep.label(even),
                Cell::chance(sweep.points[even].rate.overall)
            )
        }));
    } else {
        if let Some(table) = stats_table(decks[0], sweep, &names[0]) {
            report.table(table);
        }
        let rates = sweep
            .points
            .iter()
            .map(|point| (point.values[0], point.rate));
        let ranges = Sweep::balanced_ranges(&sweep.points);
        add_ranges(&mut report, &names[0], &rates.collect::<Vec<_>>(), &ranges);
    }
    let point_json = |Point { values, rate, .. }: &Point| {
        with_rate(json!({ "value": values[0], "values": values }), rate)
    };
    report.set("variables", names);
    report.set(
        "points",
        sweep.points.iter().map(point_json).collect::<Value>(),
    );
    report
}

/// The balanced values of a variable, and the most uneven match at each.
pub fn scan(field: &Field, scan: &Scan) -> Report {
    let mut report = about(field, &scan.plan);
    let name = scan.axis.variable.to_string();
    let decks = match field.decks.len() {
        2 => format!("{} and {}", field.name(0), field.name(1)),
        decks => format!("{}, by the most uneven match", plural(decks, "deck")),
    };
    report.prose(format!("The values of {name} that balance {decks}"));
    report.line(played(&scan.plan, scan.matches[0][0].rate.games, "match"));
    let mut table = rate_table(&[heading(&name), "deck", "against"], &["40-60"]);
    let (mut rates, mut points) = (Vec::new(), Vec::new());
    for ((value, worst), matches) in scan.worst().zip(&scan.matches) {
        let [a, b] = worst.decks.map(|deck| field.name(deck));
        let mark = cells![match no_verdict([&worst.rate]) {
            Some(_) => "no verdict",
            None if worst.rate.balanced => "yes",
            None => "no",
        }];
        table.row(rate_row(cells![value, a, b], worst.rate.by_seat(), mark));
        rates.push((value, worst.rate));
        let own = json!({ "value": value, "matches": matches_json(matches) });
        points.push(with_rate(own, &worst.rate));
    }
    report.table(table);
    add_ranges(&mut report, &name, &rates, &scan.balanced_ranges());
    report.set("variables", vec![name]);
    report.set("points", points);
    report
}

/// `Balanced at ratio 0.5 and 2 to 4.5.`
pub fn ranges_in_words(name: &str, ranges: &[RangeInclusive<f64>]) -> String {
    let words = |range: &RangeInclusive<f64>| match (range.start(), range.end()) {
        (from, to) if from == to => from.to_string(),
        (from, to) => format!("{from} to {to}"),
    };
    match ranges {
        [] => "No value tried is balanced.".into(),
        _ => format!("Balanced at {name} {}.", listed(ranges.iter().map(words))),
    }
}

/// Says which values of a variable are balanced, which is the most even, and which are in doubt.
fn add_ranges(
    report: &mut Report,
    name: &str,
    rates: &[(f64, WinRate)],
    ranges: &[RangeInclusive<f64>],
) {
    let mut text = ranges_in_words(name, ranges);
    let even = rates
        .iter()
        .min_by(|one, other| one.1.gap().total_cmp(&other.1.gap()));
    if let Some((value, rate)) = even {
        let wins = Cell::chance(rate.overall);
        text += &format!(" Most even: {name} = {value} ({wins}).");
    }
    let close = rates.iter().filter(|(_, rate)| rate.is_close());
    let close: Vec<String> = close.map(|(value, _)| value.to_string()).collect();
    if !close.is_empty() {
        let values = match close.len() {
            ..=5 => listed(close),
            many => plural(many, "value"),
        };
        text += &format!(" At {values} the margin reaches across the edge of 40-60%.");
    }
    report.prose(no_verdict(rates.iter().map(|(_, rate)| rate)).unwrap_or(text));
    let ranges = ranges.iter();
    let ranges = ranges.map(|range| json!({ "from": range.start(), "to": range.end() }));
    report.set("balanced_ranges", ranges.collect::<Value>());
}

/// A variable's name as a heading, cut to its last part if it would crowd the table.
fn heading(name: &str) -> &str {
    if name.width() <= 10 {
        name
    } else {
        name.rsplit_once('.').map_or("value", |(_, field)| field)
    }
}

fn points_table(sweep: &Sweep, names: &[String]) -> Table {
    let mut headings: Vec<&str> = names.iter().map(|name| heading(name)).collect();
    if matches!(headings[..], [one, other] if one == other) {
        headings = names.iter().map(String::as_str).collect();
    }
    let mut table = rate_table(&headings, &["verdict"]);
    if names.len() == 1 {
        let scale = Cell::Drawing("0      40  60     100".into());
        table.headings.push(scale);
    }
    for Point { values, rate, .. } in &sweep.points {
        let values = values.iter().copied().map(Cell::from).collect();
        let verdict = cells![rate.verdict().short(), Cell::Drawing(gauge(rate))];
        table.row(rate_row(values, rate.by_seat(), verdict));
    }
    table
}

/// A dot on a line from 0 to 100%, with the band drawn heavier. The dot is on the band only if balanced.
fn gauge(rate: &WinRate) -> String {
    let place = |share: f64| (share * 20.0).round() as usize;
    let band = place(*BAND.start())..=place(*BAND.end());
    let dot = match place(rate.overall.value) {
        dot if BAND.contains(&rate.overall.value) => dot,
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
fn stats_table(deck: &Deck, sweep: &Sweep, name: &str) -> Option<Table> {
    let Variable::Rule("ratio" | "card_value" | "mana_value") = sweep.axes[0].variable else {
        return None;
    };
    let mut table = Table::new(cells![name, "stats at cost 1", 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    let mut rules = deck.rules.clone();
    for (index, point) in sweep.points.iter().enumerate() {
        if point.same_as == index {
            rules.set(name, &point.values[0].to_string()).ok()?;
            let mut row = cells![point.values[0]];
            row.extend(prices(&rules, None).iter().map(|price| price.stats.into()));
            table.row(row);
        }
    }
    Some(table)
}

fn heat_map(sweep: &Sweep) -> Table {
    let mut headings = cells![""];
    headings.extend(sweep.axes[0].values.iter().copied().map(Cell::from));
    let mut table = Table::new(headings).keyed(1);
    for (points, &down) in sweep.rows().zip(&sweep.axes[1].values) {
        let mut row = cells![down];
        row.extend(points.iter().map(|point| Cell::Drawing(shade(&point.rate))));
        table.row(row);
    }
    table
}

fn shade(rate: &WinRate) -> String {
    // A sample is never a certainty, so 100 is not shown.
    let percent = (rate.overall.value * 100.0).round().min(99.0);
    match percent {
        _ if rate.balanced => format!("[{percent}]"),
        _ if BAND.contains(&rate.overall.value) => format!("?{percent}?"),
        ..1.0 => "░<1░".into(),
        ..50.0 => format!("░{percent:░>2}░"),
        _ => format!("▓{percent}▓"),
    }
}
