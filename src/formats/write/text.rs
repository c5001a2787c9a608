//! Lists as lines of text.

use super::{dice, listed};
use crate::deck::{Card, Deck, Pays, Zone};
use crate::syntax::printable;

/// Arena's layout. Other games get a `Game` line, and the ids that their own lists have.
pub fn arena(deck: &Deck) -> String {
    let is_arenas = deck.rules.pays == Pays::Lands;
    let mut about = vec![format!("Name {}", deck.name)];
    let is_told_by_size = (deck.counted_size() == 100) == deck.rules.size_counts_leader;
    if !(is_arenas && is_told_by_size || crate::deck::Links::is_path(&deck.game.id)) {
        about.push(format!("Game {}", deck.game.id));
    }
    let cards = |zone| {
        listed(deck, zone)
            .map(|card| format!("{} {}", card.entry.count(), spelt(card, deck)))
            .collect()
    };
    join([
        ("About".into(), about),
        (
            if is_arenas { "Commander" } else { "Leader" }.into(),
            cards(Zone::Leader),
        ),
        (
            "Dice".into(),
            dice(deck)
                .map(|(kind, count)| format!("{count} {kind}"))
                .collect(),
        ),
        ("Deck".into(), cards(Zone::Main)),
        ("Extra".into(), cards(Zone::Extra)),
        ("Sideboard".into(), cards(Zone::Side)),
        ("Maybeboard".into(), cards(Zone::Maybe)),
    ])
}

/// The name, with the printing or the First Five mark where the game's lists have one.
fn spelt(card: &Card, deck: &Deck) -> String {
    match card
        .entry
        .id
        .as_deref()
        .filter(|id| deck.game.pool.is_none() && *id != card.name())
    {
        Some(id) if id.contains(' ') && deck.rules.prizes > 0 => format!("{} {id}", card.name()),
        Some(id) if id.contains('-') && deck.rules.pays == Pays::Mana => {
            format!("{id} {}", card.name())
        }
        _ if card.is_first() && deck.rules.chosen_hand => format!("{} ff", card.name()),
        _ => card.name().into(),
    }
}

/// ashes.live's layout, with the First Five marked as Ashteki takes it.
pub fn ashes(deck: &Deck) -> String {
    let line = |card: &Card| format!("{}x {}", card.entry.count(), spelt(card, deck));
    let cards = |zone| listed(deck, zone).map(line).collect();
    let capital = |name: &str| {
        name.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(name.chars().skip(1))
            .collect::<String>()
    };
    let size: u32 = listed(deck, Zone::Main)
        .map(|card| card.entry.count())
        .sum();
    join([
        (String::new(), vec![deck.name.clone()]),
        (
            String::new(),
            listed(deck, Zone::Leader)
                .map(|card| format!("Phoenixborn: {}", card.name()))
                .collect(),
        ),
        (
            "Dice:".into(),
            dice(deck)
                .map(|(kind, count)| format!("{count}x {}", capital(kind)))
                .collect(),
        ),
        (
            format!("Cards ({size} / {}):", deck.rules.size_min),
            cards(Zone::Main),
        ),
        ("Conjuration Pile:".into(), cards(Zone::Extra)),
        ("Sideboard:".into(), cards(Zone::Side)),
        ("Maybeboard:".into(), cards(Zone::Maybe)),
    ])
}

/// The blocks that have lines, each under its heading, with a blank line between them.
fn join(blocks: impl IntoIterator<Item = (String, Vec<String>)>) -> String {
    let block = |(heading, lines): (String, Vec<String>)| {
        let all = std::iter::once(heading)
            .chain(lines)
            .filter(|line| !line.is_empty());
        all.map(|line| format!("{}\n", printable(&line)))
            .collect::<String>()
    };
    blocks
        .into_iter()
        .filter(|(_, lines)| !lines.is_empty())
        .map(block)
        .collect::<Vec<_>>()
        .join("\n")
}
