//! The exact figures.

use serde_json::{Map, Value, json};

use super::{figures_json, mean};
use crate::deck::Deck;
use crate::dice::{DeadCard, DrawnRound, Equation, Exact, Payment, disagreement};
use crate::report::{Report, Table};
use crate::stats::{Figure, percent};

const MOST_DEAD_LISTED: usize = 5;

pub fn add_exact(report: &mut Report, deck: &Deck, equation: &Equation, exact: &Exact) {
    let (drawn, differs) = (exact.round_two, disagreement(equation, exact));
    report.paragraph(format!(
        "Dead cards a round: {} of {}",
        mean(drawn.dead_cards),
        equation.hand
    ));
    report.line(format!(
        "Of those, for want of the right type: {}",
        mean(drawn.wrong_type)
    ));
    report.line(format!(
        "Dice left after the upkeep: {}",
        exact.left_after_upkeep
    ));
    exact
        .stranded
        .iter()
        .for_each(|&dice| report.line(format!("Dice stranded beside dead cards: {}", mean(dice))));
    differs.iter().for_each(|sentence| report.line(sentence));

    let mut table = Table::new(["paying all of", "by type", "as rolled", "dice to meditate"]);
    let dice = |turned: Option<Figure>| turned.map_or("-".into(), mean);
    if let Some(round) = exact.round_one {
        let by_type = percent(round.by_type.into());
        table.row([
            "round 1".into(),
            by_type,
            round.as_rolled.percent_with_margin(),
            dice(round.meditate),
        ]);
    }
    let chances = [drawn.by_type, drawn.as_rolled].map(Figure::percent_with_margin);
    table.row(
        ["a drawn round".into()]
            .into_iter()
            .chain(chances)
            .chain([dice(exact.meditate)]),
    );
    report.table(table);

    if exact.upkeep_is_paid && !exact.often_dead.is_empty() {
        let mut table = Table::new(["most often dead", "a round", "when drawn"]);
        for dead in exact.often_dead.iter().take(MOST_DEAD_LISTED) {
            let name = deck.cards[dead.card].name().to_owned();
            table.row([
                name,
                format!("{:.2}", dead.per_round),
                percent(dead.when_drawn),
            ]);
        }
        report.table(table);
    }
    if drawn.dead_cards.sampled {
        report.line("The hands are too many to count, so a drawn round's figures are sampled.");
    }

    let dead = |dead: &DeadCard| json!({ "name": deck.cards[dead.card].name(), "per_round": dead.per_round, "when_drawn": dead.when_drawn });
    let mut round_two = round_two_json(
        drawn,
        &[("meditate", exact.meditate), ("stranded", exact.stranded)],
    );
    round_two.insert("dead_counts".into(), exact.dead_counts.clone().into());
    round_two.insert(
        "often_dead".into(),
        exact.often_dead.iter().map(dead).collect(),
    );
    report.set("round_one", round_one_json(exact.round_one));
    report.set("round_two", round_two);
    report.set("disagreement", differs);
}

/// The keys stand even while there is no First Five, with `null` for their figures.
pub(super) fn round_one_json(round: Option<Payment>) -> Map<String, Value> {
    let mut object = Map::from_iter([(
        "by_type".to_owned(),
        round.map(|round| round.by_type).into(),
    )]);
    object.insert("cost".into(), round.map(|round| round.cost).into());
    object.extend(figures_json(&[
        ("as_rolled", round.map(|round| round.as_rolled)),
        ("meditate", round.and_then(|round| round.meditate)),
    ]));
    object
}

pub(super) fn round_two_json(
    round: DrawnRound,
    more: &[(&str, Option<Figure>)],
) -> Map<String, Value> {
    let figures = [
        ("by_type", Some(round.by_type)),
        ("as_rolled", Some(round.as_rolled)),
        ("dead_cards", Some(round.dead_cards)),
        ("wrong_type", Some(round.wrong_type)),
    ];
    figures_json(&[&figures, more].concat())
}
