//! What changing counts would do.

use serde_json::{Value, json};

use super::{add_notes, add_seed, headed};
use crate::deck::{Deck, SavedQuestion};
use crate::lab::odds::{Chart, Neighbours, Setting, Tuning, play_notes};
use crate::report::{Cell, Report, Table, cells, clipped, json};
use crate::syntax::plural;

/// `target` is a chance from 0 to 1, and the fewest cards that reach it are named.
pub fn chart(
    deck: &Deck,
    setting: &Setting,
    questions: &[SavedQuestion],
    chart: &Chart,
    target: Option<f64>,
) -> Report {
    let mut report = headed(deck, setting);
    let (name, now) = (chart.total.name(), chart.now);
    report.line(format!("{name}: {now} now; the deck keeps its size"));
    let mut headings = vec![clipped(name, 12)];
    let mut rows = Vec::new();
    for (index, question) in questions.iter().enumerate() {
        let number = format!("#{}", index + 1);
        report.paragraph(format!("{number} {}", clipped(question.label(), 72)));
        let fewest = target.and_then(|target| chart.fewest(index, target));
        if let Some(target) = target.map(Cell::chance) {
            report.line(match fewest {
                Some(fewest) => format!("   the fewest here that reach {target}: {fewest}"),
                None => format!("   no total here reaches {target}"),
            });
        }
        headings.push(Cell::short(number, question.label()));
        rows.push(json!({ "name": question.name, "ask": question.ask, "fewest": fewest }));
    }
    let mut table = Table::new(headings).keyed(1);
    let mut points = Vec::new();
    for point in &chart.points {
        let mut row = cells![point.total];
        row.extend(point.figures.iter().map(|one| one.map(Cell::chance).into()));
        table.row(row);
        let figures: Value = point.figures.iter().copied().map(json::chance).collect();
        points.push(json!({ "value": point.total, "questions": figures }));
    }
    report.table(table);
    add_notes(&mut report, chart.notes.clone());
    let figures = chart.points.iter().flat_map(|point| &point.figures);
    add_seed(&mut report, setting, figures.flatten());
    report.set_all(json!({
        "now": now, "target": target, "questions": rows, "points": points,
    }));
    report
}

pub fn neighbours(
    deck: &Deck,
    setting: &Setting,
    card: usize,
    questions: &[SavedQuestion],
    Neighbours { now, more, fewer }: &Neighbours,
) -> Report {
    let mut report = headed(deck, setting);
    let name = deck.cards[card].name();
    let other = more.iter().chain(fewer).find_map(|side| side.swapped_with);
    let other = other.map(|other| deck.cards[other].name());
    report.line(match other {
        Some(other) => format!("{name} trades places with {other}"),
        None => format!("The deck grows or shrinks by one {name}"),
    });
    let mut table = Table::new(["question", "now", "one more", "one fewer"]);
    let mut rows = Vec::new();
    for (index, question) in questions.iter().enumerate() {
        let [more, fewer] = [more, fewer].map(|side| side.as_ref()?.gains[index]);
        table.row(cells![
            clipped(question.label(), 42),
            now[index].map(Cell::chance),
            more.map(Cell::change),
            fewer.map(Cell::change),
        ]);
        rows.push(json::merged([
            json!({ "name": question.name, "ask": question.ask, "now": json::chance(now[index]) }),
            json::named("one_more", more),
            json::named("one_fewer", fewer),
        ]));
    }
    report.table(table);
    add_notes(&mut report, play_notes(deck, questions, setting));
    add_seed(&mut report, setting, now.iter().flatten());
    report.set_all(json!({ "card": name, "swapped_with": other, "questions": rows }));
    report
}

pub fn tuning(deck: &Deck, setting: &Setting, tuning: &Tuning) -> Report {
    let mut report = headed(deck, setting);
    let lists = plural(tuning.lists_tried, "list");
    if tuning.exhaustive {
        report.line(format!(
            "The best of all {lists} that differ within the bounds"
        ));
        report.set("search", "complete");
    } else {
        report.line(format!(
            "Too many lists to try them all; searched locally through {lists}"
        ));
        report.set("search", "local");
    }
    let mut table = Table::new(["question", "weight", "before", "after"]);
    let mut rows = Vec::new();
    for (index, question) in deck.questions.iter().enumerate() {
        let figures = [&tuning.questions_before, &tuning.questions_after].map(|all| all[index]);
        let label = clipped(question.label(), 42);
        let [before, after] = figures.map(|figure| figure.map(Cell::chance));
        table.row(cells![label, question.weight, before, after]);
        let [before, after] = figures.map(json::chance);
        rows.push(json!({
            "name": question.name, "ask": question.ask, "before": before, "after": after,
        }));
    }
    let [before, after] = [tuning.before, tuning.after].map(Cell::chance);
    table.row(cells!["weighted mean", "", before, after]);
    report.table(table);
    add_changes(&mut report, deck, tuning);
    add_notes(&mut report, play_notes(deck, &deck.questions, setting));
    add_seed(&mut report, setting, [&tuning.before, &tuning.after]);
    report.set_all(json::named("before", tuning.before));
    report.set_all(json::main_figure("after", tuning.after));
    report.set("questions", rows);
    report
}

fn add_changes(report: &mut Report, deck: &Deck, tuning: &Tuning) {
    let name = |card: usize| deck.cards[card].name();
    let mut swaps = Table::new(["copies", "take out", "put in", "gain"]);
    let mut rows = Vec::new();
    for swap in &tuning.swaps {
        let (remove, add) = (name(swap.remove), name(swap.add));
        let gain = Cell::change(swap.gain);
        swaps.row(cells![
            swap.copies,
            clipped(remove, 30),
            clipped(add, 30),
            gain
        ]);
        rows.push(json::merged([
            json!({ "remove": remove, "add": add, "copies": swap.copies }),
            json::named("gain", swap.gain),
        ]));
    }
    report.set("swaps", rows);
    let mut changes = Table::new(["card", "from", "to"]);
    let mut rows = Vec::new();
    for change in &tuning.changes {
        let name = name(change.card);
        changes.row(cells![clipped(name, 60), change.from, change.to]);
        rows.push(json!({ "name": name, "from": change.from, "to": change.to }));
    }
    report.set("changes", rows);
    if tuning.changes.is_empty() {
        report.paragraph("No change gains anything");
    } else {
        report.table(swaps);
        report.table(changes);
    }
}
