//! The best dice and the best swaps.

use serde_json::{Value, json};

use super::exact::{round_one_json, round_two_json};
use crate::deck::Deck;
use crate::dice::{Best, Ranked, Search, Swap, Swaps, opener_name, pool_in_words};
use crate::report::{Cell, Report, Table, cells, json};
use crate::syntax::cost::DiceType;
use crate::syntax::plural;

pub fn best_table(deck: &Deck, best: &Best, rows: usize) -> Table {
    let mut table = Table::new(["dice", "dead cards", "round 1", "round 2", "note"]);
    for split in best.ranked.iter().take(rows) {
        let yours = (split.dice == deck.dice).then_some("yours");
        let notes: Vec<&str> = yours.into_iter().chain(split.tie.as_deref()).collect();
        let [dice, dead, first] = ranked_cells(deck, split, &best.types);
        let second = Cell::chance(split.round_two.as_rolled);
        table.row(cells![dice, dead, first, second, notes.join("; ")]);
    }
    table
}

/// The table lists the first `rows`; the JSON has all that were ranked.
pub fn add_best(report: &mut Report, deck: &Deck, best: &Best, rows: usize) {
    let (splits, types) = (plural(best.splits, "split"), type_names(deck, &best.types));
    report.paragraph(format!("The best of {splits}, as {types}"));
    report.table(best_table(deck, best, rows));
    report.paragraph("Rounds 1 and 2: the chance of paying for everything as rolled.");
    add_search(report, "best_search", best.search);
    let ranked = best.ranked.iter().map(|split| ranked_json(deck, split));
    report.set("best", ranked.collect::<Value>());
    report.set("best_splits", best.splits);
}

/// The table lists the first `rows`; the JSON has all that are given.
pub fn add_swaps(report: &mut Report, deck: &Deck, swaps: &Swaps, rows: usize) {
    let (total, opener) = (plural(swaps.total, "swap"), opener_name(&deck.rules));
    report.paragraph(format!("The best of {total} in the {opener}"));
    report.line(no_swap_in_words(deck, swaps));
    let shown = &swaps.ranked[..rows.min(swaps.ranked.len())];
    if !shown.is_empty() {
        report.table(swaps_table(deck, shown));
        report.paragraph(format!(
            "Dice are {}.",
            type_names(deck, &used_types(deck, shown))
        ));
        report.line("A swap that lowers the upkeep also gives up what that book does.");
    }
    add_search(report, "swaps_search", swaps.search);
    let swap_json = |swap: &Swap| {
        let [out, into] = names(deck, swap);
        let own = json!({ "out": out, "in": into, "upkeep": swap.upkeep });
        json::merged([own, ranked_json(deck, &swap.best)])
    };
    report.set(
        "swaps",
        swaps.ranked.iter().map(swap_json).collect::<Value>(),
    );
    report.set("no_swap", ranked_json(deck, &swaps.present));
}

pub fn no_swap_in_words(deck: &Deck, swaps: &Swaps) -> String {
    let dead = Cell::mean(swaps.present.round_two.dead_cards);
    let dice = pool_in_words(&deck.rules, &swaps.present.dice);
    format!("With no swap: {dead} dead cards on {dice}")
}

pub fn swaps_table(deck: &Deck, swaps: &[Swap]) -> Table {
    let types = used_types(deck, swaps);
    let mut table = Table::new(["out", "in", "dice", "dead", "round 1", "upkeep"]);
    for swap in swaps {
        let [out, into] = names(deck, swap);
        let [dice, dead, first] = ranked_cells(deck, &swap.best, &types);
        table.row(cells![out, into, dice, dead, first, swap.upkeep]);
    }
    table
}

/// A pane may show swaps from before a card was removed.
fn names<'a>(deck: &'a Deck, swap: &Swap) -> [&'a str; 2] {
    [swap.out, swap.into].map(|card| deck.cards.get(card).map_or("", |card| card.name()))
}

fn used_types(deck: &Deck, swaps: &[Swap]) -> Vec<usize> {
    let is_used = |kind: &usize| {
        swaps
            .iter()
            .any(|swap| swap.best.dice.get(*kind) > Some(&0))
    };
    (0..deck.dice.len()).filter(is_used).collect()
}

/// What undermines a ranking, if anything does.
pub fn search_in_words(search: Search) -> Option<&'static str> {
    match search {
        Search::Complete => None,
        Search::Local => {
            Some("The splits are too many to try: this search was local, and may miss the best.")
        }
        Search::Running => Some("The search is still going on."),
    }
}

fn add_search(report: &mut Report, key: &str, search: Search) {
    if let Some(words) = search_in_words(search) {
        report.line(words);
    }
    let word = match search {
        Search::Complete => "complete",
        Search::Local => "local",
        Search::Running => "running",
    };
    report.set(key, word);
}

fn type_names(deck: &Deck, types: &[usize]) -> String {
    let name = |&kind: &usize| deck.rules.dice_types[kind].name.as_str();
    types.iter().map(name).collect::<Vec<_>>().join("/")
}

/// The dice of each of `types`, the dead cards, and the chance of paying for round 1.
fn ranked_cells(deck: &Deck, split: &Ranked, types: &[usize]) -> [Cell; 3] {
    let counts = types
        .iter()
        .map(|&kind| split.dice.get(kind).unwrap_or(&0).to_string());
    let counts = counts.collect::<Vec<_>>().join("/");
    let round_one = split.round_one.map(|round| Cell::chance(round.as_rolled));
    [
        Cell::short(counts, pool_in_words(&deck.rules, &split.dice)),
        Cell::mean(split.round_two.dead_cards),
        round_one.into(),
    ]
}

fn ranked_json(deck: &Deck, split: &Ranked) -> Value {
    json!({
        "dice": DiceType::held(&deck.rules.dice_types, &split.dice).collect::<Value>(),
        "round_one": round_one_json(split.round_one),
        "round_two": round_two_json(split.round_two, &[]),
        "tie": split.tie,
    })
}
