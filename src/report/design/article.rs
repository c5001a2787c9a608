//! The stats that the rules give to each cost.

use serde_json::json;

use crate::deck::Deck;
use crate::lab::design::Price;
use crate::report::{Report, Table};

pub fn prices(deck: &Deck, prices: &[Price]) -> Report {
    let mut report = Report::about(deck);
    report.line(format!(
        "Stats by cost: {:.2} for the card and {:.2} for each mana, rounded down",
        deck.rules.card_value, deck.rules.mana_value
    ));
    let mut table = Table::new(["cost", "worth", "stats", "change", "note"]);
    for Price { cost, stats, worth, change, is_payable } in prices {
        let change = if *change == 0 { String::new() } else { format!("{change:+}") };
        let note = if *is_payable { "" } else { "can never be paid for" };
        table.row([cost.to_string(), format!("{worth:.2}"), format!("{stats}/{stats}"), change, note.into()]);
    }
    report.table(table);
    let json = |price: &Price| json!({ "cost": price.cost, "stats": price.stats, "change": price.change });
    report.set("prices", prices.iter().map(json).collect::<Vec<_>>());
    report
}
