//! The dice analysis: the cost equation, and the sections that can be added to it.

mod exact;
mod played;
mod ranked;

use serde_json::{Map, Value, json};

use super::{Report, Table};
use crate::deck::Deck;
use crate::dice::{Equation, TypeLoad, first_five, opener_name, pool_in_words};
use crate::stats::{Figure, percent};
use crate::syntax::plural;
pub use exact::add_exact;
pub use played::{add_draws, add_rounds};
pub use ranked::{add_best, add_swaps};

/// The cost equation. Its snags are among the warnings.
pub fn equation(deck: &Deck, equation: &Equation) -> Report {
    let mut report = Report::about(deck);
    report
        .warnings
        .extend(equation.snags.iter().map(ToString::to_string));
    report.warnings.extend(unpriced(deck));
    report.line(format!(
        "{}: {}",
        deck.name,
        pool_in_words(&deck.rules, &deck.dice)
    ));
    let chosen: Vec<&str> = first_five(deck)
        .into_iter()
        .map(|card| deck.cards[card].name())
        .collect();
    if !chosen.is_empty() {
        let name = opener_name(&deck.rules);
        add_list(
            &mut report,
            &format!("The {name}:"),
            chosen.iter().map(|&name| name.to_owned()),
        );
    }
    report.paragraph(format!(
        "The cost equation, at {} class symbols for each open die",
        trimmed(equation.ratio)
    ));
    report.table(table(equation));
    add_verdict(&mut report, deck, equation);
    report.set("first_five", chosen);
    add_json(&mut report, deck, equation);
    report
}

/// A list without a pool has no costs, and would seem to have perfect dice.
fn unpriced(deck: &Deck) -> Option<String> {
    let cards = if deck.lacks_costs() {
        deck.size()
    } else {
        deck.untyped()
    };
    let advice = deck
        .game
        .pool
        .as_ref()
        .map(|pool| format!(" `decklab pool fetch {pool}` adds costs."));
    let cards = Some(cards)
        .filter(|&cards| cards > 0)
        .map(|cards| plural(cards, "card"))?;
    Some(format!(
        "No cost is known for {cards}, counted as free.{}",
        advice.unwrap_or_default()
    ))
}

fn table(equation: &Equation) -> Table {
    let mut table = Table::new([
        "type",
        "dice",
        "open",
        "set",
        "costs",
        "capacity",
        "need",
        "overdrawn",
        "load",
    ]);
    let mut row =
        |name: &str, counts: [i64; 4], capacity: f64, need: u32, overdraw: String, load: &str| {
            let figures = counts
                .map(|count| count.to_string())
                .into_iter()
                .chain([trimmed(capacity), need.to_string()]);
            table.row(
                [name.to_owned()]
                    .into_iter()
                    .chain(figures)
                    .chain([overdraw, load.to_owned()]),
            );
        };
    for load in &equation.types {
        let counts = [
            load.dice.into(),
            load.open,
            load.set.into(),
            load.costs.into(),
        ];
        let overdraw = load.overdraw.map(percent).unwrap_or_default();
        row(
            &load.name,
            counts,
            load.capacity,
            load.need,
            overdraw,
            if load.is_overloaded() { "over" } else { "ok" },
        );
    }
    let counts = [
        equation.dice.into(),
        equation.open,
        equation.set.into(),
        equation.costs.into(),
    ];
    row(
        "total",
        counts,
        equation.capacity,
        equation.need,
        String::new(),
        "",
    );
    table
}

fn add_verdict(report: &mut Report, deck: &Deck, equation: &Equation) {
    report.paragraph(&equation.verdict.finding);
    equation
        .verdict
        .advice
        .iter()
        .for_each(|advice| report.line(advice));
    report.line(format!(
        "Dice that round 1 leaves free to be any type: {}.",
        equation.free
    ));
    if !equation.splits.is_empty() {
        let split = |&(card, kind): &(usize, usize)| {
            format!(
                "{} as {}",
                deck.cards[card].name(),
                deck.rules.dice_types[kind].name
            )
        };
        add_list(
            report,
            "Split costs count:",
            equation.splits.iter().map(split),
        );
    }
    if !equation.splits_are_least {
        report.warnings.push(
            "the split costs are too many to try every assignment; `pin` some of them".into(),
        );
    }
    let risks = equation
        .risk
        .iter()
        .zip(2..)
        .filter_map(|(risk, round)| Some(format!("{} in round {round}", percent((*risk)?))));
    add_list(report, "The risk for one draw:", risks);
    report.line("Overdrawn: the exact chance that a hand holds more symbols than open dice.");
}

fn add_json(report: &mut Report, deck: &Deck, equation: &Equation) {
    let name = |kind: usize| deck.rules.dice_types[kind].name.as_str();
    let load = |load: &TypeLoad| {
        let figures = json!({
            "dice": load.dice, "open": load.open, "set": load.set, "costs": load.costs, "capacity": load.capacity,
            "need": load.need, "overloaded": load.is_overloaded(), "overdraw": load.overdraw,
        });
        (load.name.clone(), figures)
    };
    let split = |&(card, kind): &(usize, usize)| json!({ "name": deck.cards[card].name(), "type": name(kind) });
    let verdict = &equation.verdict;
    report.set("ratio", equation.ratio);
    report.set("dice", equation.dice);
    report.set("open", equation.open);
    report.set("set", equation.set);
    report.set("free", equation.free);
    report.set("costs", equation.costs);
    report.set("capacity", equation.capacity);
    report.set("need", equation.need);
    report.set("left_after_upkeep", equation.left_after_upkeep);
    report.set(
        "types",
        equation.types.iter().map(load).collect::<Map<_, _>>(),
    );
    report.set(
        "risk",
        json!({ "round_two": equation.risk[0], "round_three": equation.risk[1] }),
    );
    report.set(
        "splits",
        equation.splits.iter().map(split).collect::<Vec<_>>(),
    );
    report.set(
        "verdict",
        json!({
            "overloaded": verdict.overloaded.map(name), "excess": verdict.excess,
            "move": verdict.best_move.map(|step| json!({ "from": name(step.from), "to": name(step.to) })),
            "finding": verdict.finding, "advice": verdict.advice,
        }),
    );
}

/// A heading and its items, on as many lines as they need; nothing if there are none.
fn add_list(report: &mut Report, heading: &str, items: impl Iterator<Item = String>) {
    const WIDTH: usize = 77;
    let (mut line, mut items) = (heading.to_owned(), items.peekable());
    while let Some(item) = items.next() {
        if line.chars().count() + item.chars().count() + 2 > WIDTH {
            report.line(std::mem::replace(&mut line, " ".into()));
        }
        line = format!(
            "{line} {item}{}",
            if items.peek().is_some() { "," } else { "." }
        );
        if items.peek().is_none() {
            report.line(&line);
        }
    }
}

/// At most two decimals, and no more than it has.
fn trimmed(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

/// Two decimals, with the margin if it is sampled.
fn mean(figure: Figure) -> String {
    match figure {
        Figure {
            value,
            margin,
            sampled: true,
        } => format!("{value:.2} ±{:.2}", margin.max(0.01)),
        Figure { value, .. } => format!("{value:.2}"),
    }
}

/// An object of figures by their keys, with `method` and a `margins` object to say how sure they are.
fn figures_json(figures: &[(&str, Option<Figure>)]) -> Map<String, Value> {
    let each = |part: fn(Figure) -> f64| -> Map<String, Value> {
        figures
            .iter()
            .map(|(key, figure)| ((*key).to_owned(), figure.map(part).into()))
            .collect()
    };
    let least_sure = figures
        .iter()
        .filter_map(|(_, figure)| *figure)
        .find(|figure| figure.sampled);
    let mut object = each(|figure| figure.value);
    object.insert(
        "method".into(),
        least_sure.unwrap_or_default().method().into(),
    );
    object.insert("margins".into(), each(|figure| figure.margin).into());
    object
}
