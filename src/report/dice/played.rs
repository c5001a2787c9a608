//! What comes of really rolling and dealing: played rounds, and one type's draws.

use serde_json::{Value, json};

use crate::deck::Deck;
use crate::dice::{Histogram, TypeDraws};
use crate::lab::rounds::{Round, Rounds};
use crate::report::{Cell, Report, Table, cells, json};
use crate::syntax::plural;

pub fn rounds_table(rounds: &Rounds) -> Table {
    let headings = "round,played,dead cards,meditated,stranded,upkeep,pile out";
    let mut table = Table::new(headings.split(','));
    for round in &rounds.rounds {
        table.row(cells![
            round.round,
            Cell::mean(round.played),
            Cell::mean(round.dead_cards),
            Cell::mean(round.meditated),
            Cell::mean(round.stranded),
            Cell::mean(round.upkeep),
            Cell::chance(round.pile_out),
        ]);
    }
    table
}

pub fn add_rounds(report: &mut Report, rounds: &Rounds) {
    let (games, seed) = (plural(rounds.games, "game"), rounds.seed);
    report.paragraph(format!("Round by round, in {games} (seed {seed})"));
    report.table(rounds_table(rounds));
    report.set("games", rounds.games);
    report.set(
        "rounds",
        rounds.rounds.iter().map(round_json).collect::<Value>(),
    );
    report.assume("turn", rounds.rounds.len());
    report.assume("seed", seed);
}

fn round_json(round: &Round) -> Value {
    let figures = json::figures(&[
        ("played", Some(round.played)),
        ("dead_cards", Some(round.dead_cards)),
        ("meditated", Some(round.meditated)),
        ("stranded", Some(round.stranded)),
        ("upkeep", Some(round.upkeep)),
        ("upkeep_short", Some(round.upkeep_short)),
        ("pile_out", Some(round.pile_out)),
    ]);
    json::merged([json!({ "round": round.round }), figures])
}

pub fn add_draws(report: &mut Report, deck: &Deck, draws: &TypeDraws, seed: u64) {
    let name = &deck.rules.dice_types[draws.kind].name;
    let dice = plural(draws.dice, &format!("{name} die"));
    let (open, deals) = (draws.open, plural(draws.deals, "deal"));
    report.paragraph(format!(
        "{dice}, {open} open: exact, and in {deals} (seed {seed})"
    ));
    let histograms = [&draws.faces, &draws.powers, &draws.symbols];
    let headings = "count,class or power,rolled,power,rolled,symbols drawn,dealt";
    let mut table = Table::new(headings.split(','));
    for count in 0..draws.faces.exact.len().max(draws.symbols.exact.len()) {
        let mut row = cells![count];
        for histogram in histograms {
            row.extend(match histogram.exact.get(count) {
                Some(&chance) => cells![Cell::chance(chance), histogram.dealt[count]],
                None => cells!["", ""],
            });
        }
        table.row(row);
    }
    let mut means = cells!["mean"];
    for histogram in histograms {
        let dealt = histogram.dealt_mean().map(Cell::mean);
        means.extend(cells![Cell::mean(histogram.exact_mean()), dealt]);
    }
    table.row(means);
    report.table(table);
    let overdraw = Cell::chance(draws.overdraw);
    report.paragraph(format!("More symbols than open dice: {overdraw} of hands."));
    let [faces, powers, symbols] =
        histograms.map(|Histogram { exact, dealt, .. }| json!({ "exact": exact, "dealt": dealt }));
    let object = json!({
        "type": name, "dice": draws.dice, "open": open, "overdraw": draws.overdraw,
        "deals": draws.deals, "faces": faces, "powers": powers, "symbols": symbols,
    });
    report.set("draws", object);
    report.assume("seed", seed);
}
