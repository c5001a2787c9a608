//! A generated pool of Scryfall's size and shape.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

const CARDS: usize = 36_000;
const POOL_BYTES: usize = 160_000_000;

pub fn name(card: usize) -> String {
    const WORDS: [&str; 7] = [
        "Ember", "Tidal", "Warden", "Hollow", "Verdant", "Oracle", "Séance",
    ];
    format!("{} of the {} {card}", WORDS[card % 7], WORDS[card / 7 % 7])
}

/// Most of a real record is addresses, prices and legalities, in many short fields.
pub fn write_pool(path: &Path) {
    let mut file = BufWriter::new(File::create(path).unwrap());
    for card in 0..CARDS {
        let (types, cost, text) = match card % 20 {
            0 => (
                "Land — Island Swamp",
                "",
                "This land enters tapped.\n{T}: Add {U} or {B}.",
            ),
            1 => (
                "Land",
                "",
                "{T}: Search your library for an Island card, put it onto the battlefield.",
            ),
            2 => ("Artifact", "{2}", "{T}: Add one mana of any color."),
            _ => (
                "Creature — Elf",
                "{2}{G}{G}",
                // As long as the mean text of a real card.
                "Flying\nWhen this creature enters, draw a card, then discard a card.\n\
                 Whenever another creature you control dies, put a +1/+1 counter on this creature and you gain 1 life.",
            ),
        };
        let mut record = json!({"name": name(card), "layout": "normal", "type_line": types, "mana_cost": cost, "oracle_text": text});
        for field in 0..60 {
            record[format!("field_{field}")] =
                json!(format!("https://cards.example/{card:012}/{field}"));
        }
        let padding = (POOL_BYTES / CARDS).saturating_sub(record.to_string().len()) / 28;
        let legalities: Map<String, Value> = (0..padding)
            .map(|format| (format!("format_{format:06}"), json!("not_legal")))
            .collect();
        record["legalities"] = legalities.into();
        writeln!(file, "{record}").unwrap();
    }
}
