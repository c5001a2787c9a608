//! A deck as it was read.

use serde_json::json;

use super::{Report, Table};
use crate::deck::{Card, Deck, Game};
use crate::syntax::plural;

pub fn show(deck: &Deck) -> Report {
    let mut report = Report::about(deck);
    let distinct = deck.main().count();
    report.line(format!("{} ({})", deck.name, deck.game.name));
    let outside =
        if deck.outside() > 0 { format!(", and {} outside the deck", deck.outside()) } else { String::new() };
    report.line(format!("{} in {}{outside}", plural(deck.size(), "card"), plural(distinct, "entry")));
    let dice = deck.rules.dice_types.iter().zip(&deck.dice).filter(|(_, count)| **count > 0);
    if dice.clone().next().is_some() {
        report.line(format!(
            "Dice: {}",
            dice.clone().map(|(kind, count)| format!("{count} {}", kind.name)).collect::<Vec<_>>().join(", ")
        ));
    }

    let mut cards: Vec<&Card> = deck.cards.iter().collect();
    cards.sort_by_key(|card| card.zone);
    let mut table = Table::new(["zone", "count", "name", "cost", "tags"]);
    for Card { entry, count, zone, .. } in &cards {
        let cost = entry.cost.clone().unwrap_or_default();
        table.row([zone.name().into(), count.to_string(), entry.name.clone(), cost, entry.tags.join(", ")]);
    }
    report.table(table);

    report.set("name", deck.name.as_str());
    report.set("game", deck.game.id.as_str());
    report.set("size", deck.size());
    report.set("distinct", distinct);
    report.set("outside", deck.outside());
    report.set(
        "dice",
        dice.map(|(kind, count)| (kind.name.clone(), json!(count))).collect::<serde_json::Map<_, _>>(),
    );
    report.set("cards", deck.cards.iter().map(card_json).collect::<Vec<_>>());
    report
}

/// The bundled decks, each with its name, the deck and a line about it; and the games.
pub fn bundled(decks: &[(&str, Deck, &str)]) -> Report {
    let (mut report, mut table) = (Report::default(), Table::new(["deck", "game", "about"]));
    decks.iter().for_each(|(name, deck, about)| table.row([name, deck.game.name.as_str(), about]));
    report.table(table);
    let games: Vec<&str> = Game::preset_names().collect();
    report.line(format!("Games: {}", games.join(", ")));
    report.set(
        "decks",
        decks.iter().map(|(name, deck, _)| json!({ "name": name, "game": deck.game.id })).collect::<Vec<_>>(),
    );
    report.set("games", games);
    report
}

fn card_json(card: &Card) -> serde_json::Value {
    let entry = &card.entry;
    json!({
        "name": entry.name, "count": card.count, "zone": card.zone.name(), "tags": entry.tags, "id": entry.id,
        "cost": entry.cost, "makes": entry.makes, "repeat": entry.repeat, "first": card.is_first(),
    })
}
