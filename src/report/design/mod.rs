//! Sweeps, balance and the metagame.

mod balance;
mod hate;
mod meta;
mod sweep;

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use super::duel::win_rate_json;
use super::{Report, Table};
use crate::lab::design::{Field, MatchUp, Plan};
use crate::lab::duel::WinRate;
use crate::stats::Figure;
use crate::syntax::{listed, plural};
pub use balance::{balance, scan};
pub use hate::sideboarding;
pub use meta::meta;
pub use sweep::sweep;

const WIDTH: usize = 76;
/// The headings of [`rate_cells`].
const RATE: [&str; 4] = ["wins", "±", "first", "second"];

/// An empty report about a field, with its warnings and assumptions.
fn about(field: &Field, plan: &Plan) -> Report {
    let mut report = Report {
        warnings: field.warnings.clone(),
        ..Report::about(&field.decks[0])
    };
    report.assume("seat", "alternating");
    report.assume("bots", plan.bots.map(|bot| bot.name()).to_vec());
    report.assume("seed", plan.seed);
    report.set(
        "decks",
        field
            .decks
            .iter()
            .map(|deck| deck.name.as_str())
            .collect::<Vec<_>>(),
    );
    report
}

/// How the games were played, for under a title.
fn played(plan: &Plan, games: u64, each: &str) -> String {
    let bots = match plan.bots.map(|bot| bot.name()) {
        [a, b] if a == b => format!("{a} bots"),
        [a, b] => format!("{a} against {b}"),
    };
    format!(
        "{} a {each}, {bots}, seats alternating, seed {}",
        plural(games, "game"),
        plan.seed
    )
}

/// Adds a paragraph, broken between words to fit a narrow screen.
fn prose(report: &mut Report, text: &str) {
    report
        .blocks
        .push(super::Block::Lines(super::wrapped(text, WIDTH)));
}

/// A win rate, its margin and its split by seat, each in a cell that a spreadsheet reads as a number.
fn figure_cells([overall, first, second]: [Figure; 3]) -> [String; 4] {
    let seat = |figure: Figure| {
        if figure.margin >= 1.0 {
            "-".into()
        } else {
            figure.percent()
        }
    };
    [
        overall.percent(),
        format!("{:.1}", (overall.margin * 100.0).max(0.1)),
        seat(first),
        seat(second),
    ]
}

fn rate_cells(rate: &WinRate) -> [String; 4] {
    figure_cells([rate.overall, rate.first, rate.second])
}

/// Each match with its margin, its split by seat and its verdict on the first deck named.
fn match_table(field: &Field, matches: &[MatchUp]) -> Table {
    let mut table = Table::new(
        ["deck", "against"]
            .into_iter()
            .chain(RATE)
            .chain(["verdict"]),
    );
    for played in matches {
        let names = played.decks.map(|deck| field.name(deck).to_owned());
        table.row(
            names
                .into_iter()
                .chain(rate_cells(&played.rate))
                .chain([played.rate.verdict().short().into()]),
        );
    }
    table
}

/// An object of a few keys of its own, and then those of a win rate.
fn with_rate(own: Value, rate: &WinRate) -> Value {
    let mut object = if let Value::Object(own) = own {
        own
    } else {
        Map::new()
    };
    object.extend(win_rate_json(rate));
    object.into()
}

fn matches_json(matches: &[MatchUp]) -> Vec<Value> {
    matches
        .iter()
        .map(|played| {
            with_rate(
                json!({ "a": played.decks[0], "b": played.decks[1] }),
                &played.rate,
            )
        })
        .collect()
}

/// `0.5 and 2 to 4.5`.
fn ranges_in_words(ranges: &[RangeInclusive<f64>]) -> String {
    listed(
        ranges
            .iter()
            .map(|range| match (range.start(), range.end()) {
                (from, to) if from == to => from.to_string(),
                (from, to) => format!("{from} to {to}"),
            }),
    )
}

/// Says which values of a variable are balanced, or else where the nearest miss is.
fn tell_ranges(
    report: &mut Report,
    name: &str,
    ranges: &[RangeInclusive<f64>],
    nearest: &str,
    close: &[f64],
) {
    let mut text = match ranges {
        [] => format!("No value tried is balanced; the nearest is {nearest}."),
        _ => format!(
            "Balanced at {name} {}. Most even: {nearest}.",
            ranges_in_words(ranges)
        ),
    };
    if (1..=5).contains(&close.len()) {
        let values = listed(close.iter().map(f64::to_string));
        text += &format!(" At {values} the margin reaches across the edge of 40-60%.");
    } else if !close.is_empty() {
        text += &format!(
            " At {} values the margin reaches across the edge of 40-60%.",
            close.len()
        );
    }
    prose(report, &text);
    let json = |range: &RangeInclusive<f64>| json!({ "from": range.start(), "to": range.end() });
    report.set(
        "balanced_ranges",
        ranges.iter().map(json).collect::<Vec<_>>(),
    );
}

/// A variable's name as a heading, cut to its last part if it would crowd the table.
fn heading(name: &str) -> &str {
    if name.width() <= 10 {
        name
    } else {
        name.rsplit_once('.').map_or("value", |(_, field)| field)
    }
}
