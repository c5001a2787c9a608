//! The changes or the values that balance a field.

use serde_json::{Value, json};

use super::{
    RATE, about, heading, match_table, matches_json, played, prose, rate_cells, tell_ranges,
    with_rate,
};
use crate::lab::design::{Balance, Change, Field, Fix, MatchUp, Scan, Suspect};
use crate::report::{Report, Table};
use crate::syntax::{listed, plural};

/// The matches as they stand, the cards that stand out, and the fixes.
pub fn balance(field: &Field, balance: &Balance) -> Report {
    let mut report = about(field, &balance.plan);
    report.line("The smallest card changes that bring every match into 40-60%");
    report.line(played(&balance.plan, balance.before[0].rate.games, "match"));
    report.table(match_table(field, &balance.before));
    for suspect in &balance.suspects {
        prose(&mut report, &stands_out(field, suspect));
    }
    if balance.is_balanced() {
        report.paragraph("Balanced as it stands: no card needs to change.");
    } else if !balance.fixes.is_empty() {
        report.table(fix_table(field, &balance.fixes, "fix"));
        prose(
            &mut report,
            &format!(
                "{} is enough by itself, and was confirmed on games that the search never saw. \
             The search is local: a smaller fix may exist.",
                if balance.fixes.len() == 1 {
                    "This fix"
                } else {
                    "Each fix"
                }
            ),
        );
    } else {
        prose(
            &mut report,
            "The search found no fix. It turns up to 8 numbers on cards; a rule, \
            a card's count or a new card may do what they cannot (try --over).",
        );
        balance
            .closest
            .iter()
            .for_each(|fix| report.table(fix_table(field, std::slice::from_ref(fix), "miss")));
    }
    if field.decks.len() > 2 && !balance.is_balanced() {
        let numbered = field
            .decks
            .iter()
            .zip(1..)
            .map(|(deck, number)| format!("{number} is {}", deck.name));
        prose(&mut report, &format!("Deck {}.", listed(numbered)));
    }
    report.set("balanced", balance.is_balanced());
    report.set("before", matches_json(&balance.before));
    report.set(
        "suspects",
        balance
            .suspects
            .iter()
            .map(suspect_json)
            .collect::<Vec<_>>(),
    );
    report.set(
        "fixes",
        balance.fixes.iter().map(fix_json).collect::<Vec<_>>(),
    );
    report.set("closest", balance.closest.as_ref().map(fix_json));
    report
}

fn stands_out(
    field: &Field,
    Suspect {
        card,
        deck,
        without,
        ..
    }: &Suspect,
) -> String {
    let opponent = without.decks[usize::from(*deck == without.decks[0])];
    format!(
        "{card} stands out: with other cards of its deck in its place, {} wins {} against {}.",
        field.name(*deck),
        without.rate_of(*deck).overall.percent_with_margin(),
        field.name(opponent)
    )
}

/// A fix takes as many rows as it has changes or the field has matches.
fn fix_table(field: &Field, fixes: &[Fix], title: &str) -> Table {
    let is_field = field.decks.len() > 2;
    let mut table = Table::new(
        [title, "change"]
            .into_iter()
            .chain(is_field.then_some("match"))
            .chain(RATE),
    );
    for (number, fix) in fixes.iter().enumerate() {
        let words = fix.words_in(field);
        for row in 0..words.len().max(fix.after.len()) {
            let number = if row == 0 {
                (number + 1).to_string()
            } else {
                String::new()
            };
            let after = fix.after.get(row).into_iter().flat_map(|played| {
                let decks =
                    is_field.then(|| format!("{} v {}", played.decks[0] + 1, played.decks[1] + 1));
                decks.into_iter().chain(rate_cells(&played.rate))
            });
            table.row(
                [number, words.get(row).cloned().unwrap_or_default()]
                    .into_iter()
                    .chain(after),
            );
        }
    }
    table
}

fn suspect_json(suspect: &Suspect) -> Value {
    let without = matches_json(&[suspect.without]).pop();
    json!({ "deck": suspect.deck, "card": suspect.card, "without": without })
}

fn fix_json(fix: &Fix) -> Value {
    let change = |Change {
                      deck,
                      card,
                      field,
                      from,
                      to,
                      ..
                  }: &Change| json!({ "deck": deck, "card": card, "field": field, "from": from, "to": to });
    let changes: Vec<Value> = fix.changes.iter().map(change).collect();
    json!({ "changes": changes, "cards": fix.cards, "steps": fix.steps, "after": matches_json(&fix.after) })
}

/// The balanced values of a variable, and the most uneven match at each.
pub fn scan(field: &Field, scan: &Scan) -> Report {
    let (mut report, name) = (about(field, &scan.plan), scan.axis.variable.to_string());
    let is_field = field.decks.len() > 2;
    let decks = if is_field {
        format!(
            "{}, by the most uneven match",
            plural(field.decks.len(), "deck")
        )
    } else {
        listed(field.decks.iter().map(|deck| deck.name.clone()))
    };
    prose(
        &mut report,
        &format!("The values of {name} that balance {decks}"),
    );
    report.line(played(&scan.plan, scan.matches[0][0].rate.games, "match"));
    let mut table = Table::new(
        [heading(&name), "deck", "against"]
            .into_iter()
            .chain(RATE)
            .chain(["40-60"]),
    );
    for (value, worst) in scan.worst() {
        let names = worst.decks.map(|deck| field.name(deck).to_owned());
        let mark = if worst.rate.balanced { "yes" } else { "no" };
        table.row(
            [value.to_string()]
                .into_iter()
                .chain(names)
                .chain(rate_cells(&worst.rate))
                .chain([mark.into()]),
        );
    }
    report.table(table);

    let even = scan
        .worst()
        .min_by(|one, other| one.1.gap().total_cmp(&other.1.gap()));
    let nearest = even.map(|(value, worst)| {
        format!(
            "{name} = {value} ({})",
            worst.rate.overall.percent_with_margin()
        )
    });
    let close: Vec<f64> = scan
        .worst()
        .filter(|(_, worst)| worst.rate.is_close())
        .map(|(value, _)| value)
        .collect();
    report.set("variables", vec![name.as_str()]);
    tell_ranges(
        &mut report,
        &name,
        &scan.balanced_ranges(),
        &nearest.unwrap_or_default(),
        &close,
    );
    let json = |((value, worst), matches): ((f64, &MatchUp), &Vec<MatchUp>)| {
        with_rate(
            json!({ "value": value, "matches": matches_json(matches) }),
            &worst.rate,
        )
    };
    report.set(
        "points",
        scan.worst()
            .zip(&scan.matches)
            .map(json)
            .collect::<Vec<_>>(),
    );
    report
}
