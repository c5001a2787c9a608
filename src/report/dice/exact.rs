//! The exact figures.

use serde_json::{Value, json};

use crate::deck::Deck;
use crate::dice::{DeadCard, DrawnRound, Equation, Exact, Payment, disagreement};
use crate::report::{Cell, Report, Table, cells, json};
use crate::stats::Figure;

const MOST_DEAD_LISTED: usize = 5;

pub fn add_exact(report: &mut Report, deck: &Deck, equation: &Equation, exact: &Exact) {
    let drawn = exact.round_two;
    let (dead, hand) = (Cell::mean(drawn.dead_cards), equation.hand);
    report.paragraph(format!("Dead cards a round: {dead} of {hand}"));
    for line in exact_lines(exact) {
        report.line(line);
    }
    let differs = disagreement(equation, exact);
    if let Some(sentence) = &differs {
        report.line(sentence);
    }
    report.table(payment_table(exact));
    if let Some(table) = dead_table(deck, exact) {
        report.table(table);
    }
    if drawn.dead_cards.sampled {
        report.line("The hands are too many to count, so a drawn round's figures are sampled.");
    }

    let dead_json = |dead: &DeadCard| {
        let name = deck.cards[dead.card].name();
        json!({ "name": name, "per_round": dead.per_round, "when_drawn": dead.when_drawn })
    };
    let often_dead: Value = exact.often_dead.iter().map(dead_json).collect();
    let more = [("meditate", exact.meditate), ("stranded", exact.stranded)];
    let round_two = json::merged([
        round_two_json(drawn, &more),
        json!({ "dead_counts": exact.dead_counts, "often_dead": often_dead }),
    ]);
    report.set("round_one", round_one_json(exact.round_one));
    report.set("round_two", round_two);
    report.set("disagreement", differs);
}

/// What lies behind the number of dead cards.
pub fn exact_lines(exact: &Exact) -> Vec<String> {
    let wrong_type = Cell::mean(exact.round_two.wrong_type);
    let mut lines = vec![
        format!("Dead for want of the right type: {wrong_type}"),
        format!("Dice left after the upkeep: {}", exact.left_after_upkeep),
    ];
    if let Some(stranded) = exact.stranded.map(Cell::mean) {
        lines.push(format!("Dice stranded beside dead cards: {stranded}"));
    }
    lines
}

pub fn payment_table(exact: &Exact) -> Table {
    let mut table = Table::new(["paying all of", "by type", "as rolled", "dice to meditate"]);
    if let Some(round) = exact.round_one {
        table.row(cells![
            "round 1",
            Cell::chance(f64::from(round.by_type)),
            Cell::chance(round.as_rolled),
            round.meditate.map(Cell::mean),
        ]);
    }
    table.row(cells![
        "a drawn round",
        Cell::chance(exact.round_two.by_type),
        Cell::chance(exact.round_two.as_rolled),
        exact.meditate.map(Cell::mean),
    ]);
    table
}

/// There is none if no card is ever dead, or if the upkeep leaves them all dead.
pub fn dead_table(deck: &Deck, exact: &Exact) -> Option<Table> {
    let mut table = Table::new(["most often dead", "a round", "when drawn"]);
    for dead in exact.often_dead.iter().take(MOST_DEAD_LISTED) {
        let name = deck.cards.get(dead.card)?.name();
        table.row(cells![
            name,
            Cell::mean(dead.per_round),
            Cell::chance(dead.when_drawn)
        ]);
    }
    (exact.upkeep_is_paid && !table.rows.is_empty()).then_some(table)
}

/// The keys stand even while there is no First Five, with `null` for their figures.
pub(super) fn round_one_json(round: Option<Payment>) -> Value {
    json::merged([
        json!({
            "by_type": round.map(|round| round.by_type),
            "cost": round.map(|round| round.cost),
        }),
        json::figures(&[
            ("as_rolled", round.map(|round| round.as_rolled)),
            ("meditate", round.and_then(|round| round.meditate)),
        ]),
    ])
}

pub(super) fn round_two_json(round: DrawnRound, more: &[(&str, Option<Figure>)]) -> Value {
    let figures = [
        ("by_type", Some(round.by_type)),
        ("as_rolled", Some(round.as_rolled)),
        ("dead_cards", Some(round.dead_cards)),
        ("wrong_type", Some(round.wrong_type)),
    ];
    json::figures(&[&figures, more].concat())
}
