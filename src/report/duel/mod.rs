//! A duel's win rate, and what lies behind it.

mod details;

use serde_json::{Map, Value};

use super::{Report, Table};
use crate::deck::Deck;
use crate::lab::duel::{Match, WinRate};
use crate::stats::Figure;
use crate::syntax::plural;
pub use details::{add_bot_table, add_graphs, add_impact, add_replays};

/// The JSON keys of a win rate, for every command that has one.
pub fn win_rate_json(rate: &WinRate) -> Map<String, Value> {
    let keys: [(&str, Value); 10] = [
        ("games", rate.games.into()),
        ("win_rate", rate.overall.value.into()),
        ("margin", rate.overall.margin.into()),
        ("win_rate_first", rate.first.value.into()),
        ("margin_first", rate.first.margin.into()),
        ("win_rate_second", rate.second.value.into()),
        ("margin_second", rate.second.margin.into()),
        ("draw_rate", rate.draws.value.into()),
        ("turns", rate.turns.value.into()),
        ("balanced", rate.balanced.into()),
    ];
    keys.into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

/// An empty report about a match, with its warnings and assumptions.
pub fn about(decks: [&Deck; 2], duel: &Match, seed: u64) -> Report {
    let mut report = Report::about(decks[0]);
    let named = |deck: &Deck| -> Vec<String> {
        deck.warnings()
            .iter()
            .map(|warning| format!("{}: {warning}", deck.name))
            .collect()
    };
    report.warnings = named(decks[0]);
    if decks[0] != decks[1] {
        report.warnings.extend(named(decks[1]));
    }
    report.warnings.extend_from_slice(&duel.warnings);
    report.assume("seat", "alternating");
    report.assume("bots", duel.bots.map(|bot| bot.name()).to_vec());
    report.assume("seed", seed);
    report.set("decks", duel.names().to_vec());
    report
}

/// The win split by seat, and the verdict.
pub fn duel(decks: [&Deck; 2], duel: &Match, seed: u64, rate: &WinRate) -> Report {
    let mut report = about(decks, duel, seed);
    let ([a, b], [bot_a, bot_b]) = (duel.names(), duel.bots.map(|bot| bot.name()));
    report.line(format!("{a} ({bot_a}) against {b} ({bot_b})"));
    report.line(format!(
        "{} of {}, seats alternating, seed {seed}",
        plural(rate.games, "game"),
        decks[0].game.name
    ));

    let mut table = Table::new(["deck", "wins", "going first", "going second"]);
    let rest = |figure: Figure| Figure {
        value: 1.0 - figure.value,
        ..figure
    };
    let rows = [
        (a, [rate.overall, rate.first, rate.second]),
        (b, [rate.overall, rate.second, rate.first].map(rest)),
    ];
    for (name, figures) in rows {
        table.row(std::iter::once(name.to_owned()).chain(figures.map(shown)));
    }
    report.table(table);

    let verdict = rate.verdict().words(duel.names());
    report.line(format!("Verdict: {verdict}."));
    if rate.is_close() {
        report.line("The margin reaches across the edge of 40-60%: more games could change that.");
    }
    report.line(format!(
        "A game lasts {:.1} player-turns on average.",
        rate.turns.value
    ));
    if rate.draws.value > 0.0 {
        report.line(format!(
            "{} are drawn, each counting as half a win.",
            rate.draws.percent_with_margin()
        ));
    }
    report.json.extend(win_rate_json(rate));
    report.set("verdict", verdict);
    report
}

/// A share with its margin, or a dash if no game is behind it.
fn shown(figure: Figure) -> String {
    if figure.margin >= 1.0 {
        "-".into()
    } else {
        figure.percent_with_margin()
    }
}
