//! What comes of really rolling and dealing: played rounds, and one type's draws.

use serde_json::{Value, json};

use super::{figures_json, mean};
use crate::deck::Deck;
use crate::dice::{Histogram, TypeDraws};
use crate::lab::rounds::{Round, Rounds};
use crate::report::{Report, Table};
use crate::stats::percent;
use crate::syntax::plural;

pub fn add_rounds(report: &mut Report, rounds: &Rounds) {
    report.paragraph(format!(
        "Round by round, in {} (seed {})",
        plural(rounds.games, "game"),
        rounds.seed
    ));
    let mut table = Table::new([
        "round",
        "played",
        "dead cards",
        "meditated",
        "stranded",
        "upkeep",
        "pile out",
    ]);
    for round in &rounds.rounds {
        let means = [
            round.played,
            round.dead_cards,
            round.meditated,
            round.stranded,
            round.upkeep,
        ]
        .map(mean);
        table.row(
            [round.round.to_string()]
                .into_iter()
                .chain(means)
                .chain([round.pile_out.percent_with_margin()]),
        );
    }
    report.table(table);
    let round_json = |round: &Round| {
        let figures = [
            ("played", round.played),
            ("dead_cards", round.dead_cards),
            ("meditated", round.meditated),
            ("stranded", round.stranded),
            ("upkeep", round.upkeep),
            ("upkeep_short", round.upkeep_short),
            ("pile_out", round.pile_out),
        ];
        let figures = figures_json(&figures.map(|(key, figure)| (key, Some(figure))));
        Value::Object(
            [("round".to_owned(), json!(round.round))]
                .into_iter()
                .chain(figures)
                .collect(),
        )
    };
    report.set("games", rounds.games);
    report.set(
        "rounds",
        rounds.rounds.iter().map(round_json).collect::<Vec<_>>(),
    );
    report.assume("turn", rounds.rounds.len());
    report.assume("seed", rounds.seed);
}

pub fn add_draws(report: &mut Report, deck: &Deck, draws: &TypeDraws, seed: u64) {
    let name = &deck.rules.dice_types[draws.kind].name;
    let (dice, deals) = (
        plural(draws.dice, &format!("{name} die")),
        plural(draws.deals, "deal"),
    );
    report.paragraph(format!(
        "{dice}, {} open: exact, and in {deals} (seed {seed})",
        draws.open
    ));
    let histograms = [&draws.faces, &draws.powers, &draws.symbols];
    let mut table = Table::new([
        "count",
        "class or power",
        "rolled",
        "power",
        "rolled",
        "symbols drawn",
        "dealt",
    ]);
    for count in 0..draws.faces.exact.len().max(draws.symbols.exact.len()) {
        let cells = histograms
            .into_iter()
            .flat_map(|histogram| match histogram.exact.get(count) {
                Some(&chance) => [percent(chance), histogram.dealt[count].to_string()],
                None => Default::default(),
            });
        table.row([count.to_string()].into_iter().chain(cells));
    }
    let means = histograms
        .into_iter()
        .flat_map(|histogram| [Some(histogram.exact_mean()), histogram.dealt_mean()]);
    table.row(
        ["mean".to_owned()]
            .into_iter()
            .chain(means.map(|mean| mean.map_or("-".into(), |mean| format!("{mean:.2}")))),
    );
    report.table(table);
    report.paragraph(format!(
        "More symbols than open dice: {} of hands.",
        percent(draws.overdraw)
    ));
    let histogram =
        |histogram: &Histogram| json!({ "exact": histogram.exact, "dealt": histogram.dealt });
    report.set(
        "draws",
        json!({
            "type": name, "dice": draws.dice, "open": draws.open, "overdraw": draws.overdraw, "deals": draws.deals,
            "faces": histogram(&draws.faces), "powers": histogram(&draws.powers), "symbols": histogram(&draws.symbols),
        }),
    );
    report.assume("seed", seed);
}
