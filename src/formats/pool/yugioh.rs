//! YGOPRODeck's cards.

use super::facts::{Facts, Found, key};
use super::stream::Record;
use crate::deck::Zone;

const TYPES: [&str; 3] = ["monster", "spell", "trap"];
const EXTRA_DECK: [&str; 4] = ["fusion", "synchro", "xyz", "link"];

pub fn card(record: &Record) -> Option<Found> {
    let id = record.number("id")?;
    let type_line = record.text("type").to_lowercase();
    let words: Vec<&str> = type_line.split_whitespace().collect();
    let mut facts = Facts::named(record.text("name"));
    facts.entry.id = Some(id.to_string());
    for word in &words {
        if TYPES.contains(word) {
            facts.entry.add_tag(word);
        } else if *word != "card" {
            facts.add_trait(word);
        }
    }
    if EXTRA_DECK.iter().any(|kind| words.contains(kind)) {
        facts.entry.zone = Zone::Extra;
    }
    for key in ["attribute", "race", "archetype"] {
        facts.add_trait(record.text(key));
    }
    // The source calls an Xyz monster's rank its level, but no card that asks for a level finds one.
    let level = if words.contains(&"xyz") {
        ("rank", "level")
    } else if words.contains(&"link") {
        ("link", "linkval")
    } else {
        ("level", "level")
    };
    let mut types = ["attribute", "race", "type"]
        .map(|key| record.text(key))
        .join(" ");
    if let Some(number) = record.number("level").filter(|_| level.0 == "level") {
        types = format!("Level {number} {types}");
    }
    facts.print(types.trim(), record.text("desc"));
    facts.take_numbers(
        record,
        &[level, ("atk", "atk"), ("def", "def"), ("scale", "scale")],
    );

    let mut found = Found::new(facts);
    found.rank += u32::from(!found.facts.entry.tags.is_empty());
    // Other artwork has other passcodes.
    let images = record.list("card_images").iter();
    for passcode in images
        .filter_map(|image| Record::of(image).number("id"))
        .chain([id])
    {
        found.aliases.push(key::id(&passcode.to_string()));
    }
    Some(found)
}
