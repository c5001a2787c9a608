//! Each sideboard plan beside the main list.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{add_notes, add_seed, conditions, headed};
use crate::deck::{Copies, Deck, Seat};
use crate::lab::odds::{Comparison, Setting};
use crate::report::{Cell, Report, Table, cells, clipped, json};

/// Each deck is `deck` under a plan, and its comparisons have the main list first.
pub fn plans(deck: &Deck, setting: &Setting, sided: &[(Deck, Vec<Comparison>)]) -> Report {
    let mut report = headed(deck, setting);
    report.blocks.clear();
    report.line(format!("{} ({})", deck.name, deck.game.name));
    report.line(conditions(deck, setting, None));
    report.assume("seat", Value::Null);
    let mut table = Table::new([
        "plan",
        "question",
        "going",
        "main list",
        "with plan",
        "change",
    ]);
    let (mut plans, mut notes) = (Vec::new(), BTreeSet::new());
    for (after, comparisons) in sided {
        let Some(plan) = after.plan() else { continue };
        report.wrapped(format!("{}: {}", plan.name, plan.swaps()), ["", "  "]);
        let new_warnings = after
            .warnings()
            .into_iter()
            .filter(|warning| !deck.warnings().contains(warning));
        report
            .warnings
            .extend(new_warnings.map(|warning| format!("{}: {warning}", plan.name)));
        let mut questions = Vec::new();
        for Comparison {
            question,
            answers,
            gains,
        } in comparisons
        {
            let is_wanted =
                |seat: &&Seat| plan.seat.or(question.seat).is_none_or(|own| own == **seat);
            for &seat in Seat::ALL.iter().filter(is_wanted) {
                let answers = [0, 1].map(|side| answers[side][seat as usize].as_ref().ok());
                let [of_list, of_plan] =
                    answers.map(|answer| answer.map_or(&[][..], |answer| &answer.notes));
                notes.extend(of_plan.iter().cloned());
                let of_list_alone = of_list.iter().filter(|note| !of_plan.contains(note));
                notes.extend(of_list_alone.map(|note| format!("Main list: {note}")));
                let [before, after] = answers.map(|answer| answer.map(|answer| answer.figure));
                let change = gains[seat as usize];
                table.row(cells![
                    clipped(&plan.name, 16),
                    clipped(question.label(), 26),
                    seat.name(),
                    before.map(Cell::chance),
                    after.map(Cell::chance),
                    change.map(Cell::change),
                ]);
                questions.push(json!({
                    "name": question.name, "ask": question.ask, "seat": seat.name(),
                    "main": before.map(json::chance), "plan": after.map(json::chance),
                }));
            }
        }
        let cards = |all: &[Copies]| -> Vec<_> {
            let card = |copies: &Copies| json!({ "name": copies.name, "count": copies.count });
            all.iter().map(card).collect()
        };
        plans.push(json!({
            "name": plan.name, "seat": plan.seat.map(Seat::name), "size": after.size(),
            "not_read": after.copies_not_read(),
            "in": cards(&plan.bring_in), "out": cards(&plan.take_out), "questions": questions,
        }));
    }
    report.table(table);
    add_notes(&mut report, notes);
    let rows = sided.iter().flat_map(|(_, rows)| rows);
    let answers = rows.flat_map(|row| row.answers.as_flattened()).flatten();
    add_seed(&mut report, setting, answers.map(|answer| &answer.figure));
    report.set("plans", plans);
    report
}
