//! The changes that balance a field.

use serde_json::{Value, json};

use super::common::{
    about, dissent_in_words, match_json, match_table, matches_json, played, rate_row, rate_table,
};
use crate::lab::design::{Balance, Change, Field, Fix, Goal, MatchUp, Suspect};
use crate::lab::duel::{Verdict, WinRate};
use crate::report::{Cell, Report, Table, cells, json};
use crate::syntax::listed;

/// The matches as they stand, the cards that stand out, and the fixes.
pub fn balance(field: &Field, balance: &Balance) -> Report {
    let mut report = about(field, &balance.plan);
    let goal = goal_in_words(&balance.goal);
    report.prose(format!("The smallest card changes that bring {goal}"));
    report.line(played(&balance.plan, balance.before[0].rate.games, "match"));
    report.table(match_table(field, &balance.before));
    if let Some(dissent) = dissent_in_words(&balance.before) {
        report.prose(dissent);
    }
    for suspect in &balance.suspects {
        report.prose(stands_out(field, suspect));
    }
    if balance.is_balanced() {
        report.prose(as_it_stands(balance, "--seats"));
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
    for (number, fix) in (1..).zip(&balance.fixes) {
        for remark in remarks_on(fix) {
            report.wrapped(format!("Fix {number}: {remark}"), ["", "  "]);
        }
    }
    if balance
        .fixes
        .iter()
        .any(|fix| seat_decides(&fix.after).is_some())
    {
        report.prose("Where `first` and `second` lie far apart, the seat still decides. --seats looks for a fix to that.");
    }
    if let Some(wins) = balance.reply.map(Cell::chance) {
        report.prose(format!(
            "As the cards stand, the best reply to these decks wins {wins}."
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
        "seat_decides": seat_decides(&balance.before).is_some(),
    }));
    report.set_all(json::named("best_reply", balance.reply));
    report
}

/// `every match into 40-60%`
pub fn goal_in_words(goal: &Goal) -> String {
    let mut words = match goal.even {
        true => format!(
            "every match within {} points of 50%",
            Cell::amount(goal.reach() * 100.0)
        ),
        false => "every match into 40-60%".to_owned(),
    };
    if goal.seats {
        words += ", and the seats into 40-60%";
    }
    if goal.nerfs_only {
        words += ", by nerfs alone";
    }
    if !goal.locked.is_empty() {
        words += &format!(", sparing {}", listed(&goal.locked));
    }
    words
}

fn seat_decides(matches: &[MatchUp]) -> Option<&WinRate> {
    let mut rates = matches.iter().map(|played| &played.rate);
    rates.find(|rate| rate.verdict() == Verdict::SeatDecides)
}

/// For a field that meets the goal. `switch` is how the reader asks for the seats to be balanced.
pub fn as_it_stands(balance: &Balance, switch: &str) -> String {
    let Some(rate) = seat_decides(&balance.before) else {
        let is_doubted = balance
            .before
            .iter()
            .any(|played| played.rate.dissent().is_some());
        return match is_doubted {
            true => "Balanced as it stands for these bots, but not for the expert.".into(),
            false => "Balanced as it stands: no card needs to change.".into(),
        };
    };
    let [_, first, second] = rate.by_seat().map(|wins| Cell::chance(wins).brief());
    format!(
        "The decks are even on average, but the seat decides: one wins {first} going first and \
         {second} going second. {switch} looks for a fix."
    )
}

/// What a designer should know of a fix besides its win rates.
pub fn remarks_on(fix: &Fix) -> Vec<String> {
    let mut remarks = Vec::new();
    if fix.breaks_curve {
        remarks.push("It takes a card off the set's curve of power for cost.".to_owned());
    }
    let doubted = fix.after.iter().filter_map(|played| played.rate.dissent());
    if let Some(wins) =
        doubted.max_by(|a, b| (a.value - 0.5).abs().total_cmp(&(b.value - 0.5).abs()))
    {
        remarks.push(format!(
            "The expert disagrees: played by it, a match goes {}.",
            Cell::chance(wins)
        ));
    }
    if let Some(wins) = fix.reply.map(Cell::chance) {
        let verdict = if fix.crowns_another {
            ", so it crowns another deck"
        } else {
            ""
        };
        remarks.push(format!("The best reply then wins {wins}{verdict}."));
    }
    remarks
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
        let words = fix.words(field);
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
    let rules = fix.rules.iter();
    let rules =
        rules.map(|change| json!({ "rule": change.rule, "from": change.from, "to": change.to }));
    let own = json!({
        "changes": fix.changes.iter().map(change_json).collect::<Value>(),
        "rules": rules.collect::<Value>(),
        "cards": fix.cards,
        "steps": fix.steps,
        "breaks_curve": fix.breaks_curve,
        "crowns_another": fix.crowns_another,
        "after": matches_json(&fix.after),
    });
    json::merged([own, json::named("best_reply", fix.reply)])
}
