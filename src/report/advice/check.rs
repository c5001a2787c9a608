//! A deck's findings.

use serde_json::{Value, json};

use crate::deck::Deck;
use crate::lab::advice::{Finding, Fix, Remedy};
use crate::lab::odds::Setting;
use crate::report::json::chance;
use crate::report::{Block, Cell, Report, Table, cells};
use crate::syntax::cost::DiceType;
use crate::syntax::plural;

pub fn findings(deck: &Deck, setting: &Setting, findings: &[Finding]) -> Report {
    let mut report = Report::about(deck);
    // They are among the findings.
    report.warnings.clear();
    report.line(format!(
        "{} ({}, {})",
        deck.name,
        deck.game.name,
        plural(deck.size(), "card")
    ));
    let mut sheet = Table::new(["topic", "finding", "figure"]);
    for (number, finding) in (1..).zip(findings) {
        report.blocks.push(Block::Lines(Vec::new()));
        report.wrapped(&finding.text, [&format!("{number}. "), "   "]);
        sheet.row(cells![
            finding.topic.name(),
            &finding.text,
            finding.figure.map(Cell::chance)
        ]);
    }
    report.sheets.push(sheet);
    report.assume("seat", setting.seat.name());
    report.assume("seed", setting.seed);
    let finding = |finding: &Finding| {
        let change = match &finding.remedy {
            Some(Remedy::Fix(fix)) => fix_json(deck, fix),
            _ => Value::Null,
        };
        json!({"topic": finding.topic.name(), "text": finding.text, "figure": chance(finding.figure), "change": change})
    };
    report.set("findings", findings.iter().map(finding).collect::<Value>());
    report
}

fn fix_json(deck: &Deck, fix: &Fix) -> Value {
    match fix {
        Fix::Counts(changes) => {
            let change = |(name, copies): &(String, i32)| json!({"card": name, "copies": copies});
            json!({"counts": changes.iter().map(change).collect::<Value>()})
        }
        Fix::KeepRule(rule) if rule.best => json!({"mulligan": {"policy": "best"}}),
        Fix::KeepRule(rule) => json!({"mulligan": {"keep": rule.keep, "hold": rule.hold}}),
        Fix::Dice(dice) => {
            json!({"dice": DiceType::held(&deck.rules.dice_types, dice).collect::<Value>()})
        }
    }
}
