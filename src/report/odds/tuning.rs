//! What changing counts would do.

use serde_json::{Value, json};

use super::{add_columns, add_seed, cell, clipped, figure_json, headed, points};
use crate::deck::{Deck, SavedQuestion};
use crate::lab::odds::{Chart, Neighbour, Neighbours, Point, Setting, Swap, Tuning};
use crate::report::{Report, Table};
use crate::stats::percent;
use crate::syntax::plural;

/// `target` is a chance from 0 to 1, and the fewest cards that reach it are named.
pub fn chart(
    deck: &Deck,
    setting: &Setting,
    questions: &[SavedQuestion],
    chart: &Chart,
    target: Option<f64>,
) -> Report {
    let (mut report, name) = (headed(deck, setting), chart.total.name());
    report.line(format!(
        "{name}: {} now; the deck keeps its size",
        chart.now
    ));
    let (mut columns, mut rows) = (Vec::new(), Vec::new());
    for (index, question) in questions.iter().enumerate() {
        let fewest = target.and_then(|target| chart.fewest(index, target));
        report.paragraph(format!("#{} {}", index + 1, clipped(question.label(), 72)));
        match (target.map(percent), fewest) {
            (Some(target), Some(fewest)) => {
                report.line(format!("   the fewest here that reach {target}: {fewest}"))
            }
            (Some(target), None) => report.line(format!("   no total here reaches {target}")),
            (None, _) => {}
        }
        columns.push((
            format!("#{}", index + 1),
            chart
                .points
                .iter()
                .map(|point| cell(point.figures[index]))
                .collect(),
        ));
        rows.push(json!({"name": question.name, "ask": question.ask, "fewest": fewest}));
    }
    let totals: Vec<String> = chart
        .points
        .iter()
        .map(|point| point.total.to_string())
        .collect();
    add_columns(&mut report, &clipped(name, 12), &totals, &columns);
    let mut sheet = Table::new(
        [name]
            .into_iter()
            .chain(questions.iter().map(SavedQuestion::label)),
    );
    for (index, total) in totals.iter().enumerate() {
        sheet.row(
            [total]
                .into_iter()
                .chain(columns.iter().map(|(_, cells)| &cells[index])),
        );
    }
    report.sheets.push(sheet);
    chart
        .notes
        .iter()
        .for_each(|note| report.line(format!("({note})")));
    add_seed(
        &mut report,
        setting,
        chart
            .points
            .iter()
            .flat_map(|point| point.figures.iter().flatten()),
    );
    let point = |Point { total, figures }: &Point| json!({"value": total, "questions": figures.iter().copied().map(figure_json).collect::<Vec<_>>()});
    report.set("now", chart.now);
    report.set("target", target);
    report.set("questions", rows);
    report.set("points", chart.points.iter().map(point).collect::<Vec<_>>());
    report.set("notes", chart.notes.clone());
    report
}

pub fn neighbours(
    deck: &Deck,
    setting: &Setting,
    card: usize,
    questions: &[SavedQuestion],
    neighbours: &Neighbours,
) -> Report {
    let mut report = headed(deck, setting);
    let Neighbours { now, more, fewer } = neighbours;
    let (name, other) = (
        deck.cards[card].name(),
        more.iter().chain(fewer).find_map(|side| side.swapped_with),
    );
    let other = other.map(|other| deck.cards[other].name());
    report.line(match other {
        Some(other) => format!("{name} trades places with {other}"),
        None => format!("The deck grows or shrinks by one {name}"),
    });
    let (mut table, mut rows) = (
        Table::new(["question", "now", "one more", "one fewer"]),
        Vec::new(),
    );
    for (index, question) in questions.iter().enumerate() {
        let gains =
            [more, fewer].map(|side| side.as_ref().and_then(|side: &Neighbour| side.gains[index]));
        let cells = gains.map(|gain| gain.map_or("-".into(), points));
        table.row(
            [clipped(question.label(), 42), cell(now[index])]
                .into_iter()
                .chain(cells),
        );
        let now = figure_json(now[index]);
        rows.push(json!({"name": question.name, "ask": question.ask, "now": now, "one_more": gains[0], "one_fewer": gains[1]}));
    }
    report.table(table);
    add_seed(&mut report, setting, now.iter().flatten());
    report.set("card", name);
    report.set("swapped_with", other);
    report.set("questions", rows);
    report
}

pub fn tuning(deck: &Deck, setting: &Setting, tuning: &Tuning) -> Report {
    let (mut report, name) = (headed(deck, setting), |card: usize| deck.cards[card].name());
    let lists = plural(tuning.lists_tried, "list");
    report.line(match tuning.exhaustive {
        true => format!("The best of all {lists} that differ within the bounds"),
        false => format!("Too many lists to try them all; searched locally through {lists}"),
    });
    let mut questions = Table::new(["question", "weight", "before", "after"]);
    let figures = || {
        deck.questions
            .iter()
            .zip(tuning.questions_before.iter().zip(&tuning.questions_after))
    };
    for (question, (&before, &after)) in figures() {
        questions.row([
            clipped(question.label(), 42),
            question.weight.to_string(),
            cell(before),
            cell(after),
        ]);
    }
    questions.row([
        "weighted mean".into(),
        String::new(),
        cell(Some(tuning.before)),
        cell(Some(tuning.after)),
    ]);
    report.table(questions);
    if tuning.changes.is_empty() {
        report.paragraph("No change gains anything");
    } else {
        let (mut swaps, mut changes) = (
            Table::new(["copies", "take out", "put in", "gain"]),
            Table::new(["card", "from", "to"]),
        );
        for &Swap {
            remove,
            add,
            copies,
            gain,
        } in &tuning.swaps
        {
            swaps.row([
                copies.to_string(),
                clipped(name(remove), 30),
                clipped(name(add), 30),
                points(gain),
            ]);
        }
        for change in &tuning.changes {
            changes.row([
                clipped(name(change.card), 60),
                change.from.to_string(),
                change.to.to_string(),
            ]);
        }
        report.table(swaps);
        report.table(changes);
    }
    add_seed(&mut report, setting, [&tuning.before, &tuning.after]);
    report.set("before", tuning.before.value);
    report.set("after", tuning.after.value);
    report.set("method", tuning.after.method());
    report.set("margin", tuning.after.margin);
    report.set(
        "search",
        if tuning.exhaustive {
            "complete"
        } else {
            "local"
        },
    );
    let changes = tuning
        .changes
        .iter()
        .map(|change| json!({"name": name(change.card), "from": change.from, "to": change.to}));
    report.set("changes", changes.collect::<Value>());
    let swap = |swap: &Swap| json!({"remove": name(swap.remove), "add": name(swap.add), "copies": swap.copies, "gain": swap.gain});
    report.set("swaps", tuning.swaps.iter().map(swap).collect::<Value>());
    let questions = figures().map(|(question, (&before, &after))| {
        json!({"name": question.name, "ask": question.ask, "before": figure_json(before), "after": figure_json(after)})
    });
    report.set("questions", questions.collect::<Value>());
    report
}
