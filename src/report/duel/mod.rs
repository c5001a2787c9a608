//! A duel's win rate, and what lies behind it.

mod details;

use serde_json::{Value, json};

use super::{Cell, Report, Table, Unit, cells, json};
use crate::deck::Deck;
use crate::lab::duel::{Match, Verdict, WinRate};
use crate::syntax::plural;
pub use details::{add_bot_table, add_graphs, add_impact, add_replays, bot_table, impact_table};

/// An object's own keys and then those of a win rate, for every command that has one.
pub fn with_rate(own: Value, rate: &WinRate) -> Value {
    json::merged([
        own,
        json!({ "games": rate.games, "balanced": rate.balanced, "not_as_printed": rate.unplayed }),
        json::win_rates(rate.by_seat()),
        json::named("draw_rate", rate.draws),
        json::named("turns", rate.turns),
        json!({ "expert": rate.check.map(|check| json::merged([
            json!({ "games": check.games, "disagrees": check.disagrees }),
            json::figure("win_rate", "margin", check.wins),
        ])) }),
    ])
}

/// What to add to a short verdict that the expert disagrees with.
pub fn dissent(rate: &WinRate) -> String {
    let wins = rate.dissent().map(|wins| Cell::chance(wins).brief());
    wins.map_or(String::new(), |wins| format!("; expert: {wins}"))
}

/// An empty report about a match, with its warnings and assumptions.
pub fn about(decks: [&Deck; 2], duel: &Match, seed: u64) -> Report {
    let mut report = Report::about(decks[0]);
    report.warnings.clear();
    for deck in &decks[..if decks[0] == decks[1] { 1 } else { 2 }] {
        for warning in deck.warnings() {
            report.warnings.push(format!("{}: {warning}", deck.name));
        }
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
    let [a, b] = duel.names();
    let [bot_a, bot_b] = duel.bots.map(|bot| bot.name());
    let (games, game) = (plural(rate.games, "game"), &decks[0].game.name);
    report.line(format!("{a} ({bot_a}) against {b} ({bot_b})"));
    report.line(format!("{games} of {game}, seats alternating, seed {seed}"));

    let mut table = Table::new(["deck", "wins", "going first", "going second"]);
    for (name, rate) in [(a, *rate), (b, rate.of_opponent())] {
        let [overall, first, second] = rate.by_seat().map(Cell::chance);
        table.row(cells![name, overall, first, second]);
    }
    report.table(table);

    let verdict = rate.verdict().words(duel.names());
    match rate.dissent().map(Cell::chance) {
        Some(wins) => report.wrapped(
            format!("Verdict: {verdict}. The expert disagrees: played by it, {a} wins {wins}."),
            ["", "  "],
        ),
        None => report.line(format!("Verdict: {verdict}.")),
    }
    if rate.is_close() && !matches!(rate.verdict(), Verdict::Unplayed(_)) {
        report.line("The margin reaches across the edge of 40-60%: more games could change that.");
    }
    let turns = Cell::figure(rate.turns.value.into(), Unit::Decimals(1));
    report.line(format!("A game lasts {turns} player-turns on average."));
    if rate.draws.value > 0.0 {
        let draws = Cell::chance(rate.draws);
        report.line(format!("{draws} are drawn, each counting as half a win."));
    }
    report.set_all(with_rate(json!({}), rate));
    report.set("verdict", verdict);
    report
}
