//! The best dice and the best swaps.

use serde_json::{Map, Value, json};

use super::exact::{round_one_json, round_two_json};
use super::mean;
use crate::deck::Deck;
use crate::dice::{Best, Ranked, Search, Swaps, opener_name, pool_in_words};
use crate::report::{Report, Table};
use crate::syntax::plural;

/// The table lists the first `rows`; the JSON has all that were ranked.
pub fn add_best(report: &mut Report, deck: &Deck, best: &Best, rows: usize) {
    let names: Vec<&str> = best
        .types
        .iter()
        .map(|&kind| deck.rules.dice_types[kind].name.as_str())
        .collect();
    report.paragraph(format!(
        "The best of {}, as {}",
        plural(best.splits, "split"),
        names.join("/")
    ));
    let mut table = Table::new(["dice", "dead cards", "round 1", "round 2", "note"]);
    for split in best.ranked.iter().take(rows) {
        let yours = (split.dice == deck.dice).then_some("yours");
        let note = yours
            .into_iter()
            .chain(split.tie.as_deref())
            .collect::<Vec<_>>()
            .join("; ");
        let (dead, second) = (
            mean(split.round_two.dead_cards),
            split.round_two.as_rolled.percent_with_margin(),
        );
        table.row([
            counts(&split.dice, &best.types),
            dead,
            round_one(split),
            second,
            note,
        ]);
        table.spell_out(0, pool_in_words(&deck.rules, &split.dice));
    }
    report.table(table);
    report.paragraph("Rounds 1 and 2: the chance of paying for everything as rolled.");
    add_search(report, "best_search", best.search);
    report.set(
        "best",
        best.ranked
            .iter()
            .map(|split| ranked_json(deck, split).into())
            .collect::<Vec<Value>>(),
    );
    report.set("best_splits", best.splits);
}

/// The table lists the first `rows`; the JSON has them all.
pub fn add_swaps(report: &mut Report, deck: &Deck, swaps: &Swaps, rows: usize) {
    let (name, present) = (|card: usize| deck.cards[card].name(), &swaps.present);
    let shown = || swaps.ranked.iter().take(rows);
    let is_used = |kind: &usize| shown().any(|swap| swap.best.dice[*kind] > 0);
    let types: Vec<usize> = (0..deck.dice.len()).filter(is_used).collect();
    let names: Vec<&str> = types
        .iter()
        .map(|&kind| deck.rules.dice_types[kind].name.as_str())
        .collect();
    report.paragraph(format!(
        "The best of {} in the {}",
        plural(swaps.total, "swap"),
        opener_name(&deck.rules)
    ));
    let dice = pool_in_words(&deck.rules, &present.dice);
    report.line(format!(
        "With no swap: {} dead cards on {dice}",
        mean(present.round_two.dead_cards)
    ));
    if !swaps.ranked.is_empty() {
        let mut table = Table::new(["out", "in", "dice", "dead", "round 1", "upkeep"]);
        for swap in shown() {
            let (out, into, best) = (
                name(swap.out).to_owned(),
                name(swap.into).to_owned(),
                &swap.best,
            );
            let dead = mean(best.round_two.dead_cards);
            table.row([
                out,
                into,
                counts(&best.dice, &types),
                dead,
                round_one(best),
                swap.upkeep.to_string(),
            ]);
            table.spell_out(2, pool_in_words(&deck.rules, &best.dice));
        }
        report.table(table);
        report.paragraph(format!("Dice are {}.", names.join("/")));
        report.line("A swap that lowers the upkeep also gives up what that book does.");
    }
    add_search(report, "swaps_search", swaps.search);
    let swaps_json = swaps.ranked.iter().map(|swap| {
        let named = [
            ("out", json!(name(swap.out))),
            ("in", json!(name(swap.into))),
            ("upkeep", json!(swap.upkeep)),
        ];
        Value::Object(
            named
                .map(|(key, value)| (key.to_owned(), value))
                .into_iter()
                .chain(ranked_json(deck, &swap.best))
                .collect(),
        )
    });
    report.set("swaps", swaps_json.collect::<Vec<_>>());
    report.set("no_swap", ranked_json(deck, present));
}

fn add_search(report: &mut Report, key: &str, search: Search) {
    let (word, remark) = match search {
        Search::Complete => ("complete", None),
        Search::Local => (
            "local",
            Some("The splits are too many to try: this search was local, and may miss the best."),
        ),
        Search::Running => ("running", Some("The search is still going on.")),
    };
    remark.into_iter().for_each(|remark| report.line(remark));
    report.set(key, word);
}

fn counts(dice: &[u32], types: &[usize]) -> String {
    types
        .iter()
        .map(|&kind| dice[kind].to_string())
        .collect::<Vec<_>>()
        .join("/")
}

fn round_one(split: &Ranked) -> String {
    split
        .round_one
        .map_or("-".into(), |round| round.as_rolled.percent_with_margin())
}

fn ranked_json(deck: &Deck, split: &Ranked) -> Map<String, Value> {
    let held = deck
        .rules
        .dice_types
        .iter()
        .zip(&split.dice)
        .filter(|(_, count)| **count > 0);
    let dice: Map<_, _> = held
        .map(|(kind, count)| (kind.name.clone(), json!(count)))
        .collect();
    let parts = [
        ("dice", dice.into()),
        ("round_one", round_one_json(split.round_one).into()),
        ("round_two", round_two_json(split.round_two, &[]).into()),
        ("tie", split.tie.clone().into()),
    ];
    parts
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}
