//! Draw odds and tuning, as tables and JSON.

mod answers;
mod consistency;
mod tuning;

use serde_json::{Value, json};

use super::{Report, wrapped};
use crate::deck::Deck;
use crate::lab::odds::{Method, Setting, mulligan_in_words};
use crate::stats::Figure;
use crate::syntax::plural;

pub use answers::{add_mulligans, answers, comparison, on_curve, prized};
pub use consistency::{consistency, spread};
pub use tuning::{chart, neighbours, tuning};

/// A report that begins with the deck and the assumptions in force.
fn headed(deck: &Deck, setting: &Setting) -> Report {
    let mut report = Report::about(deck);
    let (turn, seat) = (
        format!("{} {}", deck.rules.turn_word(), setting.turn),
        setting.seat.name(),
    );
    let mulligan = if setting.cards.is_some() {
        "no mulligan".into()
    } else {
        mulligan_in_words(deck)
    };
    report.line(format!(
        "{} ({}, {})",
        deck.name,
        deck.game.name,
        plural(deck.size(), "card")
    ));
    report.line(match (setting.cards, setting.method) {
        (Some(cards), _) => format!("The top {}, {mulligan}", plural(cards, "card")),
        (_, Method::Played) => format!("By {turn}, going {seat}, {mulligan}, in played games"),
        _ => format!("By {turn}, going {seat}, {mulligan}"),
    });
    report.assume("turn", setting.turn);
    report.assume("seat", seat);
    report.assume("mulligan", mulligan);
    report.assume("cards", setting.cards);
    report.assume("played", setting.method == Method::Played);
    report
}

/// Gives the seed, if any figure depends on it.
fn add_seed<'a>(
    report: &mut Report,
    setting: &Setting,
    figures: impl IntoIterator<Item = &'a Figure>,
) {
    if figures.into_iter().any(|figure| figure.sampled) {
        report.paragraph(format!(
            "± is the 95% margin of a sampled figure; seed {}",
            setting.seed
        ));
        report.assume("seed", setting.seed);
    }
}

fn cell(figure: Option<Figure>) -> String {
    figure.map_or("-".into(), Figure::percent_with_margin)
}

/// A difference of chances in percentage points.
fn points(gain: f64) -> String {
    format!("{:+.1}", (gain * 1000.0).round() / 10.0 + 0.0)
}

fn figure_json(figure: Option<Figure>) -> Value {
    figure.map_or(
        Value::Null,
        |figure| json!({"probability": figure.value, "method": figure.method(), "margin": figure.margin}),
    )
}

/// The text cut to fit a table's cell.
fn clipped(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some(_) => text.chars().take(width - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A table with a column for each question, cut into as many as fit a narrow screen.
fn add_columns(
    report: &mut Report,
    corner: &str,
    rows: &[String],
    columns: &[(String, Vec<String>)],
) {
    const COLUMNS: usize = 5;
    for columns in columns.chunks(COLUMNS) {
        let mut table = super::Table::new(
            [corner]
                .into_iter()
                .chain(columns.iter().map(|(heading, _)| heading.as_str())),
        );
        for (index, row) in rows.iter().enumerate() {
            table.row(
                [row]
                    .into_iter()
                    .chain(columns.iter().map(|(_, cells)| &cells[index])),
            );
        }
        report.table(table);
    }
}
