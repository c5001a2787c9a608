//! The advice on lands.

use serde_json::{Value, json};

use crate::deck::Deck;
use crate::lab::advice::{Colour, Count, LandAdvice, Swap, TURNS};
use crate::lab::odds::{Setting, mulligan_in_words, not_read_note};
use crate::report::json::chance;
use crate::report::odds::add_seed;
use crate::report::{Cell, Report, Table, cells};
use crate::syntax::plural;

/// As much as is known so far. `deck` is the one that was advised on, with its bench.
pub fn lands(deck: &Deck, setting: &Setting, advice: &LandAdvice) -> Report {
    let mut report = Report::about(deck);
    let (seat, mulligan) = (setting.seat.name(), mulligan_in_words(deck));
    report.line(format!(
        "{} ({}, {})",
        deck.name,
        deck.game.name,
        plural(advice.lands, "land")
    ));
    report.line(format!("Going {seat}, {mulligan}, in played games"));
    report.assume("seat", seat);
    report.assume("mulligan", mulligan);
    if let Some(score) = advice.score {
        let score = Cell::chance(score);
        report.prose(format!(
            "A spell is paid for on the turn of its cost in {score} of games."
        ));
    }
    if !advice.colours.is_empty() {
        report.table(colours(deck, &advice.colours));
    }
    if !advice.swaps.is_empty() {
        report.table(swaps(&advice.swaps));
    }
    match advice.after {
        Some(_) if advice.swaps.is_empty() => {
            report.prose("No swap among the lands at hand helps.")
        }
        Some(after) => report.prose(format!(
            "After these swaps: {}, in fresh games.",
            Cell::chance(after)
        )),
        None => {}
    }
    if let Some(count) = &advice.count {
        report.prose(count_in_words(count));
    }
    let notes: Vec<String> = advice
        .notes
        .iter()
        .cloned()
        .chain(not_read_note(deck))
        .collect();
    for note in &notes {
        report.prose(format!("Note: {note}."));
    }
    add_seed(&mut report, setting, &advice.score);
    let colour = |colour: &Colour| {
        json!({
            "colour": colour.letter().to_string(),
            "name": colour.name(),
            "sources": colour.sources,
            "others": colour.others,
            "needed": colour.needed,
            "card": deck.cards[colour.card].name(),
            "chance": colour.chance,
        })
    };
    let swap = |swap: &Swap| json!({"remove": swap.remove, "add": swap.add, "copies": swap.copies, "gain": swap.gain, "life": swap.life});
    let count = |count: &Count| {
        let tried = count
            .tried
            .iter()
            .map(|(lands, mana)| json!({"lands": lands, "mana": mana}));
        json!({"now": count.now, "best": count.best, "as_good": count.flat, "gain": count.gain, "tried": tried.collect::<Value>()})
    };
    report.set_all(json!({
        "score": chance(advice.score),
        "colours": advice.colours.iter().map(colour).collect::<Value>(),
        "swaps": advice.swaps.iter().map(swap).collect::<Value>(),
        "after": chance(advice.after),
        "count": advice.count.as_ref().map(count),
        "notes": notes,
    }));
    report
}

fn colours(deck: &Deck, colours: &[Colour]) -> Table {
    let mut table = Table::new([
        "neediest card",
        "colour",
        "sources",
        "needed",
        "has it",
        "nonland",
    ]);
    for colour in colours {
        let (has_it, card) = (Cell::chance(colour.chance), deck.cards[colour.card].name());
        table.row(cells![
            card,
            colour.name(),
            colour.sources,
            colour.needed,
            has_it,
            colour.others
        ]);
    }
    table
}

fn swaps(swaps: &[Swap]) -> Table {
    let mut table = Table::new(["remove", "add", "copies", "gain", "life each"]);
    for swap in swaps {
        table.row(cells![
            &swap.remove,
            &swap.add,
            swap.copies,
            Cell::change(swap.gain),
            swap.life
        ]);
    }
    table
}

fn count_in_words(count: &Count) -> String {
    let Count {
        now,
        best,
        flat: [fewest, most],
        ..
    } = *count;
    let top = format!(
        "{} get the most mana into play over turns 1 to {TURNS}",
        plural(best, "land")
    );
    let flat = if fewest < most {
        format!(", and {fewest} to {most} are as good")
    } else {
        String::new()
    };
    match (fewest..=most).contains(&now) {
        true => format!("{top}{flat}, so {now} is right."),
        false => format!(
            "{top}{flat}: {} more than {now} do.",
            Cell::chance(count.gain)
        ),
    }
}
