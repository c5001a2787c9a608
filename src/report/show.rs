//! A deck as it was read.

use rustc_hash::FxHashSet;
use serde_json::json;

use super::{Cell, Report, Table, cells};
use crate::deck::{Card, Deck, Game, Kind};
use crate::dice::pool_in_words;
use crate::syntax::cost::DiceType;
use crate::syntax::plural;

pub fn show(deck: &Deck) -> Report {
    let mut report = Report::about(deck);
    let distinct = deck.main().count();
    report.line(format!("{} ({})", deck.title(), deck.game.name));
    let outside = if deck.outside() > 0 {
        format!(", and {} outside the deck", deck.outside())
    } else {
        String::new()
    };
    report.line(format!(
        "{} in {}{outside}",
        plural(deck.size(), "card"),
        plural(distinct, "entry")
    ));
    if deck.dice.iter().any(|&count| count > 0) {
        report.line(format!("Dice: {}", pool_in_words(&deck.rules, &deck.dice)));
    }
    report.table(card_table(deck));
    report.set("name", deck.name.as_str());
    report.set("game", deck.game.id.as_str());
    report.set("size", deck.size());
    report.set("distinct", distinct);
    report.set("outside", deck.outside());
    let dice = DiceType::held(&deck.rules.dice_types, &deck.dice);
    report.set("dice", dice.collect::<serde_json::Value>());
    report.set(
        "cards",
        deck.cards.iter().map(card_json).collect::<Vec<_>>(),
    );
    report
}

/// The cards by zone, with their ids if nothing else tells two rows apart.
fn card_table(deck: &Deck) -> Table {
    let mut cards: Vec<&Card> = deck.cards.iter().collect();
    cards.sort_by_key(|card| card.zone);
    let names: FxHashSet<_> = cards.iter().map(|card| (card.zone, &card.key)).collect();
    let with_ids = names.len() < cards.len();
    let shown = |mut cells: Vec<Cell>| {
        if !with_ids {
            cells.remove(3);
        }
        cells
    };
    let mut table = Table::new(shown(cells!["zone", "count", "name", "id", "cost", "tags"]));
    for Card {
        entry, count, zone, ..
    } in cards
    {
        let [id, cost] = [&entry.id, &entry.cost].map(|text| text.as_deref().unwrap_or_default());
        table.row(shown(cells![
            zone.name(),
            *count,
            &entry.name,
            id,
            cost,
            &entry.tags.join(", "),
        ]));
    }
    table
}

/// The bundled decks, each with its name, the deck and a line about it; and the games.
pub fn bundled(decks: &[(&str, Deck, &str)]) -> Report {
    let (mut report, mut table) = (Report::default(), Table::new(["deck", "game", "about"]));
    decks
        .iter()
        .for_each(|(name, deck, about)| table.row([*name, &deck.game.name, about]));
    report.table(table);
    let games: Vec<&str> = Game::preset_names().collect();
    report.line(format!("Games: {}", games.join(", ")));
    report.set(
        "decks",
        decks
            .iter()
            .map(|(name, deck, _)| json!({ "name": name, "game": deck.game.id }))
            .collect::<Vec<_>>(),
    );
    report.set("games", games);
    report
}

fn card_json(card: &Card) -> serde_json::Value {
    let entry = &card.entry;
    json!({
        "name": entry.name, "count": card.count, "zone": card.zone.name(), "tags": entry.tags, "id": entry.id,
        "cost": entry.cost, "makes": entry.makes, "repeat": entry.repeat, "first": card.is_first(),
        "tapped": entry.tapped, "kind": entry.kind.map(Kind::name), "attack": entry.attack,
        "health": entry.health, "keywords": entry.keywords, "effects": entry.effects,
        "numbers": entry.numbers.iter().map(|(name, value)| (name.to_owned(), json!(value))).collect::<serde_json::Map<_, _>>(),
        "requires": entry.requires, "traits": entry.traits, "text": entry.text, "read": card.read().name(), "unread": card.unread(),
    })
}
