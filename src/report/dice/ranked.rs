//! The best dice and the best swaps.

use serde_json::{Value, json};

use super::exact::{round_one_json, round_two_json};
use crate::deck::Deck;
use crate::dice::{Best, Ranked, Search, Swaps, opener_name, pool_in_words};
use crate::report::{Cell, Report, Table, cells, json};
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

/// The table lists the first `rows`; the JSON has them all.
pub fn add_swaps(report: &mut Report, deck: &Deck, swaps: &Swaps, rows: usize) {
    let (total, opener) = (plural(swaps.total, "swap"), opener_name(&deck.rules));
    report.paragraph(format!("The best of {total} in the {opener}"));
    let dead = Cell::mean(swaps.present.round_two.dead_cards);
    let dice = pool_in_words(&deck.rules, &swaps.present.dice);
    report.line(format!("With no swap: {dead} dead cards on {dice}"));

    let shown = &swaps.ranked[..rows.min(swaps.ranked.len())];
    let is_used = |kind: &usize| shown.iter().any(|swap| swap.best.dice[*kind] > 0);
    let types: Vec<usize> = (0..deck.dice.len()).filter(is_used).collect();
    let mut table = Table::new(["out", "in", "dice", "dead", "round 1", "upkeep"]);
    let mut objects = Vec::new();
    for swap in &swaps.ranked {
        let [out, into] = [swap.out, swap.into].map(|card| deck.cards[card].name());
        if table.rows.len() < rows {
            let [dice, dead, first] = ranked_cells(deck, &swap.best, &types);
            table.row(cells![out, into, dice, dead, first, swap.upkeep]);
        }
        let own = json!({ "out": out, "in": into, "upkeep": swap.upkeep });
        objects.push(json::merged([own, ranked_json(deck, &swap.best)]));
    }
    if !shown.is_empty() {
        report.table(table);
        report.paragraph(format!("Dice are {}.", type_names(deck, &types)));
        report.line("A swap that lowers the upkeep also gives up what that book does.");
    }
    add_search(report, "swaps_search", swaps.search);
    report.set("swaps", objects);
    report.set("no_swap", ranked_json(deck, &swaps.present));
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
    let counts = types.iter().map(|&kind| split.dice[kind].to_string());
    let counts = counts.collect::<Vec<_>>().join("/");
    let round_one = split.round_one.map(|round| Cell::chance(round.as_rolled));
    [
        Cell::short(counts, pool_in_words(&deck.rules, &split.dice)),
        Cell::mean(split.round_two.dead_cards),
        round_one.into(),
    ]
}

fn ranked_json(deck: &Deck, split: &Ranked) -> Value {
    let dice = deck.rules.dice_types.iter().zip(&split.dice);
    let held = dice.filter(|(_, count)| **count > 0);
    json!({
        "dice": held.map(|(kind, count)| (&kind.name, *count)).collect::<Value>(),
        "round_one": round_one_json(split.round_one),
        "round_two": round_two_json(split.round_two, &[]),
        "tie": split.tie,
    })
}
