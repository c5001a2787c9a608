//! The changes that balance a field.

use serde_json::{Value, json};

use super::{about, match_json, match_table, matches_json, played, rate_row, rate_table};
use crate::lab::design::{Balance, Change, Field, Fix, Suspect};
use crate::report::{Cell, Report, Table, cells};
use crate::syntax::listed;

/// The matches as they stand, the cards that stand out, and the fixes.
pub fn balance(field: &Field, balance: &Balance) -> Report {
    let mut report = about(field, &balance.plan);
    report.line("The smallest card changes that bring every match into 40-60%");
    report.line(played(&balance.plan, balance.before[0].rate.games, "match"));
    report.table(match_table(field, &balance.before));
    for suspect in &balance.suspects {
        report.prose(stands_out(field, suspect));
    }
    if balance.is_balanced() {
        report.paragraph("Balanced as it stands: no card needs to change.");
    } else if balance.fixes.is_empty() {
        report.prose(
            "The search found no fix. It turns up to 8 numbers on cards; a rule, a card's count \
             or a new card may do what they cannot (try --over).",
        );
        if balance.closest.is_some() {
            report.table(fix_table(field, balance.closest.as_slice(), "miss"));
        }
    } else {
        report.table(fix_table(field, &balance.fixes, "fix"));
        let which = if balance.fixes.len() > 1 {
            "Each"
        } else {
            "This"
        };
        report.prose(format!(
            "{which} fix is enough by itself, and was confirmed on games that the search never \
             saw. The search is local: a smaller fix may exist."
        ));
    }
    if field.decks.len() > 2 && !balance.is_balanced() {
        let numbered = (1..).zip(&field.decks);
        let numbered = numbered.map(|(number, deck)| format!("{number} is {}", deck.name));
        report.prose(format!("Deck {}.", listed(numbered)));
    }
    report.set_all(json!({
        "balanced": balance.is_balanced(),
        "before": matches_json(&balance.before),
        "suspects": balance.suspects.iter().map(suspect_json).collect::<Value>(),
        "fixes": balance.fixes.iter().map(fix_json).collect::<Value>(),
        "closest": balance.closest.as_ref().map(fix_json),
    }));
    report
}

pub fn stands_out(field: &Field, suspect: &Suspect) -> String {
    let (deck, without) = (suspect.deck, suspect.without);
    let opponent = without.decks[usize::from(deck == without.decks[0])];
    format!(
        "{} stands out: with it swapped out, {} wins {} against {}.",
        suspect.card,
        field.name(deck),
        Cell::chance(without.rate_of(deck).overall),
        field.name(opponent)
    )
}

/// A fix takes as many rows as it has changes or the field has matches.
fn fix_table(field: &Field, fixes: &[Fix], title: &str) -> Table {
    let is_field = field.decks.len() > 2;
    let headings = [title, "change", "match"];
    let mut table = rate_table(&headings[..if is_field { 3 } else { 2 }], &[]);
    for (number, fix) in (1..).zip(fixes) {
        let words = fix.words_in(field);
        for line in 0..words.len().max(fix.after.len()) {
            let number = if line == 0 {
                Cell::from(number)
            } else {
                "".into()
            };
            let mut row = cells![number, words.get(line).map_or("", String::as_str)];
            if let Some(played) = fix.after.get(line) {
                let [a, b] = played.decks.map(|deck| deck + 1);
                row.extend(is_field.then(|| format!("{a} v {b}").into()));
                row = rate_row(row, played.rate.by_seat(), Vec::new());
            }
            table.row(row);
        }
    }
    table
}

fn suspect_json(suspect: &Suspect) -> Value {
    json!({ "deck": suspect.deck, "card": suspect.card, "without": match_json(&suspect.without) })
}

fn fix_json(fix: &Fix) -> Value {
    let change_json = |change: &Change| {
        json!({
            "deck": change.deck, "card": change.card, "field": change.field,
            "from": change.from, "to": change.to,
        })
    };
    json!({
        "changes": fix.changes.iter().map(change_json).collect::<Value>(),
        "cards": fix.cards,
        "steps": fix.steps,
        "after": matches_json(&fix.after),
    })
}
