//! Key cards, and histograms of what is drawn.

use serde_json::{Value, json};

use super::{add_not_read, add_seed, headed};
use crate::deck::Deck;
use crate::lab::odds::{Consistency, Dealt, KeyOdds, Setting, Spread};
use crate::report::{Cell, Report, Table, cells, json};
use crate::syntax::plural;

/// Without a deck, the figures are the calculator's.
pub fn consistency(deck: Option<&Deck>, setting: &Setting, figures: &Consistency) -> Report {
    let mut report = deck.map(|deck| headed(deck, setting)).unwrap_or_default();
    let turn_word = deck.map_or("turn", |deck| deck.rules.turn_word());
    let turn = format!("{turn_word} {}", setting.turn);
    report.assume("turn", setting.turn);
    report.assume("seat", setting.seat.name());
    report.warnings.extend_from_slice(&figures.warnings);
    let keys = plural(figures.keys, "key card");
    report.line(format!("{keys} in {}", figures.size));
    let mut table = Table::new(["key cards", "cards", "at least one", "average"]);
    for (label, odds) in [
        ("in the opening hand".to_owned(), Some(figures.opening)),
        (format!("in hand on {turn}"), figures.in_hand),
        (format!("seen by {turn}"), Some(figures.seen)),
    ] {
        if let Some(odds) = odds {
            let (chance, average) = (Cell::chance(odds.at_least_one), Cell::mean(odds.average));
            table.row(cells![label, odds.cards, chance, average]);
        }
    }
    report.table(table);
    report.line(format!("Consistency score: {:.3}", figures.score()));
    let averages = [&figures.opening.average, &figures.seen.average];
    add_seed(&mut report, setting, figures.by_turn.iter().chain(averages));
    report.set_all(json!({
        "size": figures.size,
        "keys": figures.keys,
        "opening": key_json(figures.opening),
        "turn": key_json(figures.turn()),
        "seen": key_json(figures.seen),
        "score": figures.score(),
    }));
    report.set_all(json::series("by_turn", &figures.by_turn));
    report
}

fn key_json(odds: KeyOdds) -> Value {
    json::merged([
        json!({ "cards": odds.cards }),
        json::main_figure("at_least_one", odds.at_least_one),
        json::named("average", odds.average),
    ])
}

/// A histogram of `what`, beside the hands that were dealt, if any were.
pub fn spread(
    deck: &Deck,
    setting: &Setting,
    what: &str,
    spread: &Spread,
    dealt: &Dealt,
) -> Report {
    let mut report = headed(deck, setting);
    let sample = dealt.spread();
    let mut headings = cells![what, spread.mean.method()];
    if dealt.hands > 0 {
        headings.push(format!("{} dealt", dealt.hands).into());
    }
    let mut table = Table::new(headings);
    for (count, &chance) in spread.chances.iter().enumerate() {
        let dealt = sample.chances.get(count).copied().map(Cell::chance);
        table.row(cells![count, Cell::chance(chance), dealt]);
    }
    let [mean, dealt_mean] = [spread.mean, sample.mean].map(Cell::mean);
    table.row(cells!["mean", mean, dealt_mean]);
    report.table(table);
    add_not_read(&mut report, deck, setting);
    let figures = spread.chances.iter().chain(&sample.chances);
    add_seed(&mut report, setting, figures);
    report.set_all(json::series("counts", &spread.chances));
    report.set_all(json::main_figure("mean", spread.mean));
    report
}
