//! HearthstoneJSON's cards.

use super::facts::{Facts, Found, key};
use super::stream::Record;
use crate::deck::{Keyword, Kind, Zone};

const MECHANICS: [(&str, Keyword); 9] = [
    ("TAUNT", Keyword::Taunt),
    ("CHARGE", Keyword::Charge),
    ("RUSH", Keyword::Rush),
    ("DIVINE_SHIELD", Keyword::Shield),
    ("LIFESTEAL", Keyword::Lifesteal),
    ("POISONOUS", Keyword::Poison),
    ("WINDFURY", Keyword::Windfury),
    ("STEALTH", Keyword::Stealth),
    ("CANT_ATTACK", Keyword::Defender),
];
const TYPES: [&str; 5] = ["minion", "spell", "weapon", "location", "hero"];
const TRAITS: [&str; 6] = [
    "race",
    "races",
    "spellschool",
    "cardclass",
    "classes",
    "rarity",
];
/// The sets of modes that have no deck codes.
const OTHER_MODES: [&str; 5] = [
    "BATTLEGROUNDS",
    "LETTUCE",
    "MISSIONS",
    "CREDITS",
    "TUTORIAL",
];
/// Where the client keeps former Core cards, which nobody can own. Some files give the set's number.
const HIDDEN_SETS: [&str; 3] = ["PLACEHOLDER_202204", "CORE_HIDDEN", "1810"];

pub fn card(record: &Record) -> Option<Found> {
    let id = record.number("dbfid")?.to_string();
    let kind = record.text("type").to_lowercase();
    let set = match record.number("set") {
        Some(number) => number.to_string(),
        None => record.text("set").to_uppercase(),
    };
    if !TYPES.contains(&kind.as_str()) || OTHER_MODES.contains(&set.as_str()) {
        return None;
    }
    let mut found = Found::new(facts(record, &kind));
    found.aliases.push(key::id(&id));
    found.facts.entry.id = Some(id);
    found.is_collectible = record.is("collectible");
    // Reprints share a name, and Core's is the one that every player owns.
    found.rank = match set.as_str() {
        "CORE" => 6,
        "VANILLA" => 4,
        hidden if HIDDEN_SETS.contains(&hidden) => 3,
        _ => 5,
    };
    if kind == "hero" && (set == "HERO_SKINS" || !record.has("cost")) {
        as_portrait(&mut found, record);
    }
    Some(found)
}

/// A portrait leads a deck, and may have a minion's name. A class's first one stands for the class.
fn as_portrait(found: &mut Found, record: &Record) {
    let number = record.text("id").strip_prefix("HERO_");
    let is_first = number.is_some_and(|number| number.parse::<u8>().is_ok());
    found.rank = 1 + u32::from(is_first);
    found.facts.entry.zone = Zone::Leader;
    found.aliases.push(key::leader(&found.facts.entry.name));
    if is_first {
        found.aliases.push(key::leader(record.text("cardclass")));
    }
}

fn facts(record: &Record, kind: &str) -> Facts {
    let mut facts = Facts::named(record.text("name"));
    let card = &mut facts.entry;
    // Fields that are zero may be absent.
    card.cost = Some(record.number("cost").unwrap_or(0).to_string());
    card.kind = Some(Kind::Spell);
    if kind == "minion" {
        let has = |name| {
            record
                .words("mechanics")
                .any(|word| word.eq_ignore_ascii_case(name))
        };
        let keywords = MECHANICS.iter().filter(|(name, _)| has(name));
        card.keywords = Some(keywords.map(|(_, keyword)| *keyword).collect());
        card.kind = Some(Kind::Minion);
        card.attack = record.number("attack").or(Some(0));
        card.health = record.number("health");
    }
    if record.text("rarity").eq_ignore_ascii_case("legendary") {
        card.copies = Some(1);
    }
    card.add_tag(kind);
    for word in TRAITS.iter().flat_map(|key| record.words(key)) {
        facts.add_trait(&word.to_lowercase().replace("mechanical", "mech"));
    }
    let text = if record.has("collectiontext") {
        "collectiontext"
    } else {
        "text"
    };
    facts.print(kind, &without_markup(record.text(text)));
    facts.take_numbers(record, &[("durability", "durability"), ("armor", "armor")]);
    facts
}

/// Hearthstone's text has tags for bold and italics, marks on numbers that can grow, and lines broken to fit the card.
fn without_markup(text: &str) -> String {
    let marks = ["<b>", "</b>", "<i>", "</i>", "[x]", "$", "#"];
    let plain = marks
        .iter()
        .fold(text.replace('_', " "), |text, mark| text.replace(mark, ""));
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}
