//! A field's match-ups, equilibrium and cycles.

use serde_json::{Value, json};

use super::common::{about, dissent_in_words, match_table, matches_json, no_verdict, played};
use crate::lab::design::{Cycle, Field, Meta, Standing};
use crate::report::{Cell, Report, Table, cells, json};
use crate::syntax::{listed, plural};

const MOST_CYCLES_TOLD: usize = 3;
const MOST_CYCLES_IN_JSON: usize = 100;

pub fn meta(field: &Field, meta: &Meta) -> Report {
    let mut report = about(field, &meta.plan);
    let decks = plural(field.decks.len(), "deck");
    report.line(format!(
        "The metagame of {decks}: how often the row beats the column"
    ));
    report.line(played(&meta.plan, meta.matches[0].rate.games, "match"));
    report.table(matrix_table(field, meta));
    report.table(match_table(field, &meta.matches));
    if let Some(dissent) = dissent_in_words(&meta.matches) {
        report.prose(dissent);
    }
    add_standings(&mut report, field, meta);
    report.prose(equilibrium_in_words(field, meta));
    let names: Vec<String> = field.decks.iter().map(|deck| deck.name.clone()).collect();
    for cycle in meta.cycles.iter().take(MOST_CYCLES_TOLD) {
        report.prose(cycle_in_words(&names, meta, cycle));
    }
    match meta.cycles.len() {
        0 if field.decks.len() > 2 => {
            report.paragraph("There is no cycle of wins beyond the margin.")
        }
        0..=MOST_CYCLES_TOLD => {}
        cycles => report.paragraph(format!("These are the clearest of {cycles} cycles.")),
    }
    let cycles = meta.cycles.iter().take(MOST_CYCLES_IN_JSON);
    let cycles = cycles.map(|cycle| json!({ "decks": cycle.decks, "weakest": cycle.weakest }));
    report.set("cycles", cycles.collect::<Value>());
    report
}

pub(super) fn add_standings(report: &mut Report, field: &Field, meta: &Meta) {
    report.table(standings_table(
        field.decks.iter().map(|deck| &deck.name),
        meta,
    ));
    let decks = || 0..field.decks.len();
    let wins = |deck, other| {
        meta.rate(deck, other)
            .map_or(0.5, |rate| rate.overall.value)
    };
    let row = |deck| decks().map(|other| wins(deck, other)).collect::<Value>();
    report.set_all(json!({
        "matrix": decks().map(row).collect::<Value>(),
        "matches": matches_json(&meta.matches),
        "shares": meta.standings.iter().map(|deck| deck.share).collect::<Value>(),
        "standings": meta.standings.iter().map(standing_json).collect::<Value>(),
    }));
}

fn matrix_table(field: &Field, meta: &Meta) -> Table {
    let decks = field.decks.len();
    let mut headings = cells!["#", "deck"];
    headings.extend((1..=decks).map(Cell::from));
    let mut table = Table::new(headings).keyed(2);
    for deck in 0..decks {
        let mut row = cells![deck + 1, field.name(deck)];
        for opponent in 0..decks {
            let wins = meta
                .rate(deck, opponent)
                .map(|rate| Cell::chance(rate.overall).brief());
            row.push(wins.into());
        }
        table.row(row);
    }
    table
}

fn standings_table<'a>(names: impl IntoIterator<Item = &'a String>, meta: &Meta) -> Table {
    let mut table = Table::new([
        "deck",
        "mean wins",
        "share",
        "95% range",
        "against the shares",
    ]);
    for (name, standing) in names.into_iter().zip(&meta.standings) {
        let range = standing.share_range.as_ref().map(|range| {
            let (low, high) = (*range.start(), *range.end());
            let mut shown = Cell::chance(low).to_string();
            if low < high {
                shown += &format!(" to {}", Cell::chance(high));
            }
            Cell::short(shown, format!("{low} to {high}"))
        });
        table.row(cells![
            name,
            (meta.standings.len() > 1).then(|| Cell::chance(standing.mean)),
            Cell::chance(standing.share),
            range,
            Cell::chance(standing.against_equilibrium),
        ]);
    }
    table
}

pub fn equilibrium_in_words(field: &Field, meta: &Meta) -> String {
    if let Some(words) = no_verdict(meta.matches.iter().map(|played| &played.rate)) {
        return words + " The shares are no surer than the matches.";
    }
    let mut played: Vec<(&String, &Standing)> = field
        .decks
        .iter()
        .map(|deck| &deck.name)
        .zip(&meta.standings)
        .collect();
    played.retain(|(_, standing)| standing.share > 0.0);
    played.sort_by(|one, other| other.1.share.total_cmp(&one.1.share));
    let parts = played.iter();
    let parts = listed(parts.map(|(name, deck)| format!("{} {name}", Cell::chance(deck.share))));
    let mut words = match played[..] {
        [(name, _)] => {
            format!("No deck beats {name}, so players who want to win all end up on it.")
        }
        _ => format!("No deck wins more than half against a field of {parts}."),
    };
    let mut ranges = meta.standings.iter().flat_map(|deck| &deck.share_range);
    if ranges.any(|range| range.end() - range.start() > 0.25) {
        words += " Some decks are too close to tell apart, so more games could change this a lot.";
    }
    words
}

fn cycle_in_words(names: &[String], meta: &Meta, cycle: &Cycle) -> String {
    let links = cycle.links().filter_map(|(winner, loser)| {
        let wins = Cell::chance(meta.rate(winner, loser)?.overall).brief();
        Some(format!("{} beats {} ({wins})", names[winner], names[loser]))
    });
    format!("A cycle: {}.", listed(links))
}

fn standing_json(standing: &Standing) -> Value {
    let range = standing.share_range.as_ref();
    let range = range.map(|range| [range.start(), range.end()]);
    json::merged([
        json::figure("win_rate", "margin", standing.mean),
        json!({ "share": standing.share, "share_range": range }),
        json::named("against_shares", standing.against_equilibrium),
    ])
}
