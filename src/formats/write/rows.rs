//! What the writers share: their result, the cards that they list, and blocks of lines.

use crate::deck::{Card, Deck, Zone};
use crate::syntax::cost::DiceType;
use crate::syntax::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub text: String,
    /// What the deck has and the format cannot hold.
    pub warnings: Vec<String>,
}

impl From<String> for Written {
    fn from(text: String) -> Self {
        Self {
            text,
            warnings: Vec::new(),
        }
    }
}

/// The cards of a zone that have any copies.
pub fn listed(deck: &Deck, zone: Zone) -> impl Iterator<Item = &Card> {
    deck.zone(zone)
        .map(|(_, card)| card)
        .filter(|card| card.count > 0)
}

/// The dice types that the deck has, with their counts.
pub fn dice(deck: &Deck) -> impl Iterator<Item = (&str, u32)> {
    DiceType::held(&deck.rules.dice_types, &deck.dice)
}

/// The words that are not empty, with a space between them.
pub fn line_of(words: &[&str]) -> String {
    let filled: Vec<&str> = words
        .iter()
        .copied()
        .filter(|word| !word.is_empty())
        .collect();
    filled.join(" ")
}

/// The blocks that have lines, each under its heading, with a blank line between them.
pub fn join(blocks: impl IntoIterator<Item = (String, Vec<String>)>) -> String {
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
