//! LorcanaJSON's cards.

use super::facts::{Facts, Found};
use super::stream::Record;

const NUMBERS: [(&str, &str); 4] = [
    ("strength", "strength"),
    ("willpower", "willpower"),
    ("lore", "lore"),
    ("move", "movecost"),
];

pub fn card(record: &Record) -> Option<Found> {
    let mut facts = Facts::named(record.text("fullname"));
    facts.entry.cost = Some(record.number("cost")?.to_string());
    facts.entry.add_tag(&record.text("type").to_lowercase());
    if record.words("subtypes").any(|word| word == "Song") {
        facts.entry.add_tag("song");
    }
    if !record.is("inkwell") {
        facts.entry.add_tag("uninkable");
    }
    // Cards ask for a character by its name without the version.
    let character = record.words("name").filter(|_| record.has("version"));
    let words = (record.text("color").split('-'))
        .chain(record.words("subtypes"))
        .chain(record.words("keywordabilities"))
        .chain(character);
    for word in words {
        facts.add_trait(word);
    }
    let types: Vec<&str> = ["color", "type", "subtypes"]
        .iter()
        .flat_map(|key| record.words(key))
        .collect();
    // Within an ability, lines are broken to fit the card.
    let abilities: Vec<String> = record
        .words("fulltextsections")
        .map(|ability| ability.replace('\n', " "))
        .collect();
    if record.has("fulltextsections") {
        facts.print(&types.join(" "), &abilities.join("\n"));
    } else {
        facts.print(
            &types.join(" "),
            &record.text("fulltext").replace('\n', " "),
        );
    }
    facts.take_numbers(record, &NUMBERS);
    if record.text("type") == "Item" {
        facts.add_trait("permanent");
    } else if record.text("type") == "Character" {
        let singer = |line: &String| {
            let number = line.strip_prefix("Singer ")?.split(' ').next()?;
            number.parse().ok()
        };
        let sings = abilities.iter().find_map(singer).or(record.number("cost"));
        (facts.numbers).extend(sings.map(|cost| ("sings".into(), cost)));
    }
    facts.entry.copies = record.number("maxcopiesindeck");
    // The latest printing has the latest wording.
    let rank = record.number("id").unwrap_or(0);
    Some(Found {
        rank,
        ..Found::new(facts)
    })
}
