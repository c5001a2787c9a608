//! Key cards, and histograms of what is drawn.

use serde_json::{Value, json};

use super::{add_seed, cell, headed};
use crate::deck::Deck;
use crate::lab::odds::{Consistency, Dealt, KeyOdds, Setting, Spread};
use crate::report::{Report, Table};
use crate::syntax::plural;

/// Without a deck, the figures are the calculator's.
pub fn consistency(deck: Option<&Deck>, setting: &Setting, figures: &Consistency) -> Report {
    let mut report = deck.map(|deck| headed(deck, setting)).unwrap_or_default();
    let turn_word = deck.map_or("turn", |deck| deck.rules.turn_word());
    report.assume("turn", setting.turn);
    report.assume("seat", setting.seat.name());
    report.warnings.extend(figures.warnings.iter().cloned());
    report.line(format!(
        "{} in {}",
        plural(figures.keys, "key card"),
        figures.size
    ));
    let mut table = Table::new(["key cards", "cards", "at least one", "average"]);
    let rows = [
        ("in the opening hand".to_owned(), Some(figures.opening)),
        (
            format!("in hand on {turn_word} {}", setting.turn),
            figures.in_hand,
        ),
        (
            format!("seen by {turn_word} {}", setting.turn),
            Some(figures.seen),
        ),
    ];
    for (label, odds) in rows {
        let Some(KeyOdds {
            cards,
            at_least_one,
            average,
        }) = odds
        else {
            continue;
        };
        table.row([
            label,
            cards.to_string(),
            cell(Some(at_least_one)),
            format!("{:.2}", average.value),
        ]);
    }
    report.table(table);
    report.line(format!("Consistency score: {:.3}", figures.score()));
    add_seed(
        &mut report,
        setting,
        figures
            .by_turn
            .iter()
            .chain([&figures.opening.average, &figures.seen.average]),
    );
    report.set("size", figures.size);
    report.set("keys", figures.keys);
    report.set("opening", key_json(figures.opening));
    report.set("turn", key_json(figures.turn()));
    report.set("seen", key_json(figures.seen));
    report.set("score", figures.score());
    report.set(
        "by_turn",
        figures
            .by_turn
            .iter()
            .map(|figure| figure.value)
            .collect::<Vec<_>>(),
    );
    report
}

fn key_json(
    KeyOdds {
        cards,
        at_least_one,
        average,
    }: KeyOdds,
) -> Value {
    json!({
        "cards": cards, "at_least_one": at_least_one.value, "average": average.value,
        "method": at_least_one.method(), "margin": at_least_one.margin,
    })
}

/// A histogram of `what`, beside the hands that were dealt, if any were.
pub fn spread(
    deck: &Deck,
    setting: &Setting,
    what: &str,
    spread: &Spread,
    dealt: &Dealt,
) -> Report {
    let (mut report, sample) = (headed(deck, setting), dealt.spread());
    let headings = [
        what.to_owned(),
        spread.mean.method().into(),
        format!("{} dealt", dealt.hands),
    ];
    let mut table = Table::new(
        headings
            .into_iter()
            .take(if dealt.hands == 0 { 2 } else { 3 }),
    );
    for (count, &chance) in spread.chances.iter().enumerate() {
        table.row([
            count.to_string(),
            cell(Some(chance)),
            cell(sample.chances.get(count).copied()),
        ]);
    }
    table.row([
        "mean".into(),
        format!("{:.2}", spread.mean.value),
        format!("{:.2}", sample.mean.value),
    ]);
    report.table(table);
    add_seed(
        &mut report,
        setting,
        spread.chances.iter().chain(&sample.chances),
    );
    report.set(
        "counts",
        spread
            .chances
            .iter()
            .map(|chance| chance.value)
            .collect::<Vec<_>>(),
    );
    report.set("mean", spread.mean.value);
    report.set("method", spread.mean.method());
    report
}
