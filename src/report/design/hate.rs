//! A deck against a field, for each number of copies of a hate card.

use serde_json::{Value, json};

use super::common::{about, no_verdict, played, rate_row, rate_table};
use crate::lab::design::{Field, HateList, Pays, Sideboarding};
use crate::report::duel::with_rate;
use crate::report::{Cell, Report, cells, json};
use crate::stats::Figure;
use crate::syntax::{listed, plural};

pub fn sideboarding(field: &Field, result: &Sideboarding) -> Report {
    let mut report = about(field, &result.plan);
    report.warnings.extend_from_slice(&result.warnings);
    let mut parts = Vec::new();
    for (deck, &share) in field.decks.iter().zip(&result.shares) {
        if share > 0.0 {
            parts.push(format!("{} {}", Cell::chance(share), deck.name));
        }
    }
    let (card, deck, parts) = (&result.card, field.name(result.deck), listed(parts));
    report.prose(format!("{card} in {deck}, against a field of {parts}"));
    let games = result.lists[0].rates[0].games;
    report.line(played(&result.plan, games, "match"));

    let mut matches = rate_table(&["against", "copies"], &[]);
    for opponent in 0..field.decks.len() {
        for (copies, list) in result.lists.iter().enumerate() {
            let row = cells![field.name(opponent), copies];
            matches.row(rate_row(row, list.rates[opponent].by_seat(), Vec::new()));
        }
    }
    report.table(matches);
    let mut lists = rate_table(&["copies", "replaces"], &["pays"]);
    for (copies, list) in result.lists.iter().enumerate() {
        lists.row(rate_row(
            cells![copies, list.replaces.as_deref().unwrap_or_default()],
            [list.overall, list.first, list.second],
            cells![list.pays.map(pays_in_words).unwrap_or_default()],
        ));
    }
    report.table(lists);
    let (advice, target) = (advice(result), field.name(result.target));
    report.prose(format!(
        "{advice} `pays` is the share of {target} at which that copy is worth its place."
    ));
    report.set_all(json!({
        "card": card,
        "shares": result.shares,
        "aimed_at": result.target,
        "best": result.best(),
        "copies": result.lists.iter().enumerate().map(list_json).collect::<Value>(),
    }));
    report
}

fn advice(result: &Sideboarding) -> String {
    if let Some(words) = no_verdict(result.lists.iter().flat_map(|list| &list.rates)) {
        return words;
    }
    let best = result.best();
    if best == 0 {
        return "Against this field the deck does best with no copy.".into();
    }
    let [with, without] = [best, 0].map(|copies| result.lists[copies].overall);
    let gain = Figure::blend([(1.0, with), (-1.0, without)]);
    format!(
        "Against this field the deck does best with {}, which gains {:.1} points{}.",
        plural(best, "copy"),
        gain.value * 100.0,
        if gain.low <= 0.0 {
            ", less than the margin"
        } else {
            ""
        }
    )
}

/// The shares of the target at which a copy pays.
fn pays_in_words(pays: Pays) -> String {
    match pays {
        Pays::Always => "at any share".into(),
        Pays::Never => "at no share".into(),
        Pays::Above(even) if !even.is_too_wide() => format!("above {}", Cell::chance(even)),
        Pays::Below(even) if !even.is_too_wide() => format!("below {}", Cell::chance(even)),
        _ => "too close to tell".into(),
    }
}

fn list_json((copies, list): (usize, &HateList)) -> Value {
    let (pays, even) = match list.pays {
        None => (None, None),
        Some(Pays::Always) => (Some("always"), None),
        Some(Pays::Never) => (Some("never"), None),
        Some(Pays::Unclear) => (Some("unclear"), None),
        Some(Pays::Above(even)) => (Some("above"), Some(even)),
        Some(Pays::Below(even)) => (Some("below"), Some(even)),
    };
    let against = list.rates.iter().map(|rate| with_rate(json!({}), rate));
    json::merged([
        json!({ "copies": copies, "replaces": list.replaces, "pays": pays }),
        json::win_rates([list.overall, list.first, list.second]),
        json::named("break_even", even),
        json!({ "against": against.collect::<Value>() }),
    ])
}
