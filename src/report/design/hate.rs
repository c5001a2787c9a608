//! A deck against a field, for each number of copies of a hate card.

use serde_json::{Value, json};

use super::{RATE, about, figure_cells, played, prose, rate_cells, with_rate};
use crate::lab::design::{Field, HateList, Pays, Sideboarding};
use crate::report::{Report, Table};
use crate::stats::{Figure, percent};
use crate::syntax::{listed, plural};

pub fn sideboarding(field: &Field, result: &Sideboarding) -> Report {
    let mut report = about(field, &result.plan);
    report.warnings.extend_from_slice(&result.warnings);
    let (card, target) = (&result.card, field.name(result.target));
    let parts = result
        .shares
        .iter()
        .enumerate()
        .filter(|(_, share)| **share > 0.0);
    let parts =
        listed(parts.map(|(deck, &share)| format!("{} {}", percent(share), field.name(deck))));
    prose(
        &mut report,
        &format!(
            "{card} in {}, against a field of {parts}",
            field.name(result.deck)
        ),
    );
    report.line(played(
        &result.plan,
        result.lists[0].rates[0].games,
        "match",
    ));

    let mut matches = Table::new(["against", "copies"].into_iter().chain(RATE));
    for opponent in 0..field.decks.len() {
        for (copies, list) in result.lists.iter().enumerate() {
            let cells = [field.name(opponent).to_owned(), copies.to_string()];
            matches.row(cells.into_iter().chain(rate_cells(&list.rates[opponent])));
        }
    }
    report.table(matches);
    let mut lists = Table::new(
        ["copies", "replaces"]
            .into_iter()
            .chain(RATE)
            .chain(["pays"]),
    );
    for (copies, list) in result.lists.iter().enumerate() {
        let cells = [
            copies.to_string(),
            list.replaces.clone().unwrap_or_default(),
        ];
        let figures = figure_cells([list.overall, list.first, list.second]);
        lists.row(
            cells
                .into_iter()
                .chain(figures)
                .chain(list.pays.map(pays_in_words)),
        );
    }
    report.table(lists);
    prose(
        &mut report,
        &format!(
            "{} `pays` is the share of {target} at which that copy is worth its place.",
            advice(result)
        ),
    );

    report.set("card", card.as_str());
    report.set("shares", result.shares.clone());
    report.set("aimed_at", result.target);
    report.set("best", result.best());
    report.set(
        "copies",
        result
            .lists
            .iter()
            .enumerate()
            .map(list_json)
            .collect::<Vec<_>>(),
    );
    report
}

fn advice(result: &Sideboarding) -> String {
    let (best, none) = (result.lists[result.best()].overall, result.lists[0].overall);
    match (result.best(), best.value - none.value) {
        (0, _) => "Against this field the deck does best with no copy.".into(),
        (copies, gain) => format!(
            "Against this field the deck does best with {}, which gains {:.1} points{}.",
            plural(copies, "copy"),
            gain * 100.0,
            if gain <= best.margin.hypot(none.margin) {
                ", less than the margin"
            } else {
                ""
            }
        ),
    }
}

fn pays_in_words(pays: Pays) -> String {
    let share = |share: Figure| {
        Figure {
            margin: share.margin.min(1.0),
            ..share
        }
        .percent_with_margin()
    };
    match pays {
        Pays::Always => "at any share".into(),
        Pays::Never => "at no share".into(),
        Pays::Above(even) => format!("above {}", share(even)),
        Pays::Below(even) => format!("below {}", share(even)),
        Pays::Unclear => "too close to tell".into(),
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
    json!({
        "copies": copies,
        "replaces": list.replaces,
        "win_rate": list.overall.value,
        "margin": list.overall.margin,
        "win_rate_first": list.first.value,
        "win_rate_second": list.second.value,
        "pays": pays,
        "break_even": even.map(|even| even.value),
        "break_even_margin": even.map(|even| even.margin),
        "against": list.rates.iter().map(|rate| with_rate(json!({}), rate)).collect::<Vec<_>>(),
    })
}
