//! A row for each card and each type of dice, with a column for each field that is in use.

use super::rows::dice;
use crate::deck::cells::cell_text;
use crate::deck::{Deck, Entry};
use crate::syntax::inert_cell;

const ALWAYS: [&str; 4] = ["count", "name", "zone", "tags"];

pub fn write(deck: &Deck) -> String {
    let is_used = |field: &&str| {
        !ALWAYS.contains(field)
            && deck
                .cards
                .iter()
                .any(|card| card.entry.value(field).is_some())
    };
    let fields: Vec<&str> = ALWAYS
        .into_iter()
        .chain(Entry::FIELDS.into_iter().filter(is_used))
        .collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let heading = |field: &&str| field[..1].to_uppercase() + &field[1..];
    // Writing equally long rows to memory cannot fail.
    let _ = writer.write_record(fields.iter().chain(&["game", "deck"]).map(heading));
    let cards = deck
        .cards
        .iter()
        .map(|card| (card.entry.clone(), card.zone.name()));
    for (entry, zone) in
        cards.chain(dice(deck).map(|(kind, count)| (Entry::new(kind, count), "dice")))
    {
        let cell = |&field: &&str| match field {
            "count" => entry.count().to_string(),
            "zone" => zone.into(),
            _ => entry
                .value(field)
                .map(|value| cell_text(field, &value))
                .unwrap_or_default(),
        };
        let cells = fields
            .iter()
            .map(cell)
            .chain([deck.game.id.clone(), deck.name.clone()]);
        let _ = writer.write_record(cells.map(|cell| inert_cell(&cell)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
