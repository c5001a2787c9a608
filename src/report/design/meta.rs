//! A field's match-ups, equilibrium and cycles.

use serde_json::{Value, json};

use super::{about, match_table, matches_json, played, prose};
use crate::lab::design::{Cycle, Field, Meta, Standing};
use crate::report::{Report, Table};
use crate::syntax::{listed, plural};

const MOST_CYCLES_TOLD: usize = 3;
const MOST_CYCLES_IN_JSON: usize = 100;

pub fn meta(field: &Field, meta: &Meta) -> Report {
    let mut report = about(field, &meta.plan);
    report.line(format!(
        "The metagame of {}: how often the row beats the column",
        plural(field.decks.len(), "deck")
    ));
    report.line(played(&meta.plan, meta.matches[0].rate.games, "match"));
    matrix_tables(field, meta).for_each(|table| report.table(table));
    report.table(match_table(field, &meta.matches));
    report.table(standings_table(field, meta));
    prose(&mut report, &equilibrium_in_words(field, meta));
    for cycle in meta.cycles.iter().take(MOST_CYCLES_TOLD) {
        prose(
            &mut report,
            &format!("A cycle: {}.", cycle_in_words(field, meta, cycle)),
        );
    }
    match meta.cycles.len() {
        0 if field.decks.len() > 2 => {
            report.paragraph("There is no cycle of wins beyond the margin.")
        }
        0..=MOST_CYCLES_TOLD => {}
        cycles => report.paragraph(format!("These are the clearest of {cycles} cycles.")),
    }

    let decks = || 0..field.decks.len();
    let row = |deck| {
        decks()
            .map(|other| {
                meta.rate(deck, other)
                    .map_or(0.5, |rate| rate.overall.value)
            })
            .collect()
    };
    let cycle = |cycle: &Cycle| json!({ "decks": cycle.decks, "weakest": cycle.weakest });
    report.set("matrix", decks().map(row).collect::<Vec<Vec<f64>>>());
    report.set("matches", matches_json(&meta.matches));
    report.set(
        "shares",
        meta.standings
            .iter()
            .map(|standing| standing.share)
            .collect::<Vec<_>>(),
    );
    report.set(
        "standings",
        meta.standings.iter().map(standing_json).collect::<Vec<_>>(),
    );
    report.set(
        "cycles",
        meta.cycles
            .iter()
            .take(MOST_CYCLES_IN_JSON)
            .map(cycle)
            .collect::<Vec<_>>(),
    );
    report
}

/// The matrix, in as many parts as a narrow screen needs.
fn matrix_tables(field: &Field, meta: &Meta) -> impl Iterator<Item = Table> {
    const COLUMNS: usize = 7;
    let decks = field.decks.len();
    (0..decks).step_by(COLUMNS).map(move |first| {
        let opponents = first..decks.min(first + COLUMNS);
        let numbers = opponents.clone().map(|opponent| (opponent + 1).to_string());
        let mut table = Table::new(
            ["#".to_owned(), "deck".to_owned()]
                .into_iter()
                .chain(numbers),
        );
        for deck in 0..decks {
            let cell = |opponent| {
                meta.rate(deck, opponent)
                    .map_or("-".into(), |rate| rate.overall.percent())
            };
            let name = [(deck + 1).to_string(), field.name(deck).to_owned()];
            table.row(name.into_iter().chain(opponents.clone().map(cell)));
        }
        table
    })
}

fn standings_table(field: &Field, meta: &Meta) -> Table {
    let mut table = Table::new([
        "deck",
        "mean wins",
        "share",
        "95% range",
        "against the shares",
    ]);
    for (deck, standing) in meta.standings.iter().enumerate() {
        let range = standing.share_range.as_ref();
        table.row([
            field.name(deck).to_owned(),
            standing.mean.percent_with_margin(),
            share(standing.share),
            range
                .map(|range| format!("{:.1} - {}", range.start() * 100.0, share(*range.end())))
                .unwrap_or_default(),
            standing.against_equilibrium.percent_with_margin(),
        ]);
        table.spell_out(
            3,
            range
                .map(|range| format!("{:.3} to {:.3}", range.start(), range.end()))
                .unwrap_or_default(),
        );
    }
    table
}

fn share(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

fn equilibrium_in_words(field: &Field, meta: &Meta) -> String {
    let played = meta
        .standings
        .iter()
        .enumerate()
        .filter(|(_, standing)| standing.share > 0.0);
    let mut played: Vec<(&str, f64)> = played
        .map(|(deck, standing)| (field.name(deck), standing.share))
        .collect();
    played.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut words = match played[..] {
        [(name, _)] => {
            format!("No deck beats {name}, so players who want to win all end up on it.")
        }
        _ => format!(
            "No deck wins more than half against a field of {}.",
            listed(
                played
                    .iter()
                    .map(|(name, part)| format!("{} {name}", share(*part)))
            )
        ),
    };
    let is_loose = |standing: &Standing| {
        standing
            .share_range
            .as_ref()
            .is_some_and(|range| range.end() - range.start() > 0.25)
    };
    if meta.standings.iter().any(is_loose) {
        words += " Some decks are too close to tell apart, so more games could change this a lot.";
    }
    words
}

fn cycle_in_words(field: &Field, meta: &Meta, cycle: &Cycle) -> String {
    listed(cycle.links().filter_map(|(winner, loser)| {
        let wins = meta.rate(winner, loser)?.overall.percent();
        Some(format!(
            "{} beats {} ({wins})",
            field.name(winner),
            field.name(loser)
        ))
    }))
}

fn standing_json(standing: &Standing) -> Value {
    json!({
        "win_rate": standing.mean.value,
        "margin": standing.mean.margin,
        "share": standing.share,
        "share_range": standing.share_range.as_ref().map(|range| [range.start(), range.end()]),
        "against_shares": standing.against_equilibrium.value,
    })
}
