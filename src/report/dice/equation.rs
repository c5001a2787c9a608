//! The cost equation.

use serde_json::{Value, json};

use crate::deck::Deck;
use crate::dice::{Equation, TypeLoad, first_five, opener_name, pool_in_words};
use crate::report::{Cell, Report, Table, cells};
use crate::syntax::plural;

/// Its snags are among the warnings.
pub fn equation(deck: &Deck, equation: &Equation) -> Report {
    let mut report = Report::about(deck);
    let snags = equation.snags.iter().map(|snag| snag.text.clone());
    report.warnings.extend(snags.chain(unpriced(deck)));
    let pool = pool_in_words(&deck.rules, &deck.dice);
    report.line(format!("{}: {pool}", deck.name));
    let name = |card: usize| deck.cards[card].name().to_owned();
    let chosen: Vec<String> = first_five(deck).into_iter().map(name).collect();
    let opener = format!("The {}", opener_name(&deck.rules));
    add_list(&mut report, &opener, &chosen);
    let ratio = Cell::amount(equation.ratio);
    report.paragraph(format!(
        "The cost equation, at {ratio} class symbols for each open die"
    ));
    report.table(equation_table(equation, false));
    add_verdict(&mut report, deck, equation);
    report.set("first_five", chosen);
    report.set_all(equation_json(deck, equation));
    report
}

/// A list without a pool has no costs, and would seem to have perfect dice.
fn unpriced(deck: &Deck) -> Option<String> {
    let cards = if deck.lacks_costs() {
        deck.size()
    } else {
        deck.untyped()
    };
    let mut warning = format!(
        "No cost is known for {}, counted as free.",
        plural(cards, "card")
    );
    if let Some(pool) = &deck.game.pool {
        warning += &format!(" `decklab pool fetch {pool}` adds costs.");
    }
    (cards > 0).then_some(warning)
}

/// A row for each type, and then their total. If it `is_terse`, a need has no exact figure beside it.
pub fn equation_table(sums: &Equation, is_terse: bool) -> Table {
    let mut table = Table::new("type dice open set costs capacity need overdrawn load".split(' '));
    for load in &sums.types {
        table.row(cells![
            &load.name,
            load.dice,
            load.open,
            load.set,
            load.costs,
            Cell::amount(load.capacity),
            match is_terse {
                true => Cell::from(load.need),
                false => Cell::short(need_in_words(load), load.need.to_string()),
            },
            load.overdraw.map(Cell::chance),
            if load.is_overloaded() { "over" } else { "ok" },
        ]);
    }
    let capacity = Cell::amount(sums.capacity);
    table.row(cells![
        "total", sums.dice, sums.open, sums.set, sums.costs, capacity, sums.need
    ]);
    table
}

/// `4 (3.71)`, or just `2`.
fn need_in_words(load: &TypeLoad) -> String {
    let (whole, exact) = (
        load.need.to_string(),
        Cell::amount(load.exact_need).to_string(),
    );
    if whole == exact {
        whole
    } else {
        format!("{whole} ({exact})")
    }
}

fn add_verdict(report: &mut Report, deck: &Deck, equation: &Equation) {
    report.paragraph(&equation.verdict.finding);
    if let Some(advice) = &equation.verdict.advice {
        report.wrapped(advice, ["", ""]);
    }
    let free = equation.free;
    report.line(format!(
        "Dice that round 1 leaves free to be any type: {free}."
    ));
    let mut splits = Vec::new();
    for &(card, kind) in &equation.splits {
        let kind = &deck.rules.dice_types[kind].name;
        splits.push(format!("{} as {kind}", deck.cards[card].name()));
    }
    add_list(report, "Split costs count", &splits);
    if !equation.splits_are_least {
        let warning = "the split costs are too many to try every assignment; `pin` some of them";
        report.warnings.push(warning.into());
    }
    let mut risks = Vec::new();
    for (round, risk) in (2..).zip(equation.risk) {
        risks.extend(risk.map(|risk| format!("{} in round {round}", Cell::chance(risk))));
    }
    add_list(report, "The risk for one draw", &risks);
    report.line("Overdrawn: the exact chance that a hand holds more symbols than open dice.");
}

fn add_list(report: &mut Report, heading: &str, items: &[String]) {
    if !items.is_empty() {
        report.wrapped(format!("{heading}: {}.", items.join(", ")), ["", "  "]);
    }
}

fn equation_json(deck: &Deck, equation: &Equation) -> Value {
    let name = |kind: usize| deck.rules.dice_types[kind].name.as_str();
    let load = |load: &TypeLoad| {
        let figures = json!({
            "dice": load.dice, "open": load.open, "set": load.set, "costs": load.costs,
            "capacity": load.capacity, "need": load.need, "exact_need": load.exact_need,
            "overloaded": load.is_overloaded(), "overdraw": load.overdraw,
        });
        (load.name.clone(), figures)
    };
    let split = |&(card, kind): &(usize, usize)| json!({ "name": deck.cards[card].name(), "type": name(kind) });
    let verdict = &equation.verdict;
    let step = verdict
        .best_move
        .map(|step| json!({ "from": name(step.from), "to": name(step.to) }));
    json!({
        "ratio": equation.ratio, "dice": equation.dice, "open": equation.open, "set": equation.set,
        "free": equation.free, "costs": equation.costs, "capacity": equation.capacity,
        "need": equation.need, "left_after_upkeep": equation.left_after_upkeep,
        "types": equation.types.iter().map(load).collect::<Value>(),
        "risk": { "round_two": equation.risk[0], "round_three": equation.risk[1] },
        "splits": equation.splits.iter().map(split).collect::<Value>(),
        "verdict": {
            "overloaded": verdict.overloaded.map(name), "excess": verdict.excess, "move": step,
            "finding": verdict.finding, "advice": verdict.advice,
        },
    })
}
