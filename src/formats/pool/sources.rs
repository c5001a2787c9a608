//! The services that publish cards, and how to tell whose a record is.

use super::facts::Found;
use super::stream::Record;
use super::{ashes, hearthstone, lorcana, magic, onepiece, pokemon, yugioh};

#[derive(Debug)]
pub struct Source {
    pub name: &'static str,
    /// As the presets' `pool` names it.
    pub game: &'static str,
    /// Keys that the records of no later source have.
    signs: &'static [&'static str],
    /// Takes one record, or one for each face. `None` for what no deck holds, such as a token.
    pub read: fn(&[Record]) -> Option<Found>,
}

static SOURCES: [Source; 8] = [
    Source {
        name: "Scryfall",
        game: "magic",
        signs: &["type_line", "card_faces"],
        read: |records| magic::scryfall(records.first()?),
    },
    Source {
        name: "HearthstoneJSON",
        game: "hearthstone",
        signs: &["dbfid"],
        read: |records| hearthstone::card(records.first()?),
    },
    Source {
        name: "YGOPRODeck",
        game: "yugioh",
        signs: &["card_images", "desc"],
        read: |records| yugioh::card(records.first()?),
    },
    Source {
        name: "ashes.live",
        game: "ashes",
        signs: &["stub"],
        read: |records| ashes::card(records.first()?),
    },
    Source {
        name: "TCGdex",
        game: "pokemon",
        signs: &["localid"],
        read: |records| pokemon::card(records.first()?),
    },
    Source {
        name: "LorcanaJSON",
        game: "lorcana",
        signs: &["inkwell"],
        read: |records| lorcana::card(records.first()?),
    },
    Source {
        name: "Punk Records",
        game: "onepiece",
        signs: &["pack_id"],
        read: |records| onepiece::card(records.first()?),
    },
    Source {
        name: "MTGJSON",
        game: "magic",
        signs: &["types"],
        read: magic::mtgjson,
    },
];

impl Source {
    pub fn of(record: &Record) -> Option<&'static Self> {
        SOURCES
            .iter()
            .find(|source| source.signs.iter().any(|key| record.has(key)))
    }
}

/// The sources that can be read, as a phrase.
pub fn source_names() -> String {
    let [others @ .., last] = &SOURCES;
    let others: Vec<&str> = others.iter().map(|source| source.name).collect();
    format!("{} or {}", others.join(", "), last.name)
}
