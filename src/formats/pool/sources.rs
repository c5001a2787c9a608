//! Telling whose a record is, and the two sources that need no reading of rules text.

use serde_json::Value;

use super::facts::{Facts, Found, key};
use super::stream::Record;
use super::{ashes, magic};
use crate::deck::{Keyword, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Scryfall,
    MtgJson,
    HearthstoneJson,
    YgoProDeck,
    AshesLive,
}

impl Source {
    pub fn of(record: &Record) -> Option<Self> {
        let signs = [
            ("type_line", Self::Scryfall),
            ("card_faces", Self::Scryfall),
            ("dbfid", Self::HearthstoneJson),
            ("card_images", Self::YgoProDeck),
            ("desc", Self::YgoProDeck),
            ("stub", Self::AshesLive),
            ("types", Self::MtgJson),
        ];
        signs
            .into_iter()
            .find(|(key, _)| record.has(key))
            .map(|(_, source)| source)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scryfall => "Scryfall",
            Self::MtgJson => "MTGJSON",
            Self::HearthstoneJson => "HearthstoneJSON",
            Self::YgoProDeck => "YGOPRODeck",
            Self::AshesLive => "ashes.live",
        }
    }

    /// As the presets' `pool` names it.
    pub fn game(self) -> &'static str {
        match self {
            Self::Scryfall | Self::MtgJson => "magic",
            Self::HearthstoneJson => "hearthstone",
            Self::YgoProDeck => "yugioh",
            Self::AshesLive => "ashes",
        }
    }

    /// `None` for what no deck holds, such as a token.
    pub fn read(self, faces: &[Record]) -> Option<Found> {
        let record = faces.first()?;
        match self {
            Self::Scryfall => magic::scryfall(record),
            Self::MtgJson => magic::mtgjson(faces),
            Self::HearthstoneJson => hearthstone(record),
            Self::YgoProDeck => yugioh(record),
            Self::AshesLive => ashes::card(record),
        }
    }
}

fn hearthstone(record: &Record) -> Option<Found> {
    const MECHANICS: [(&str, Keyword); 7] = [
        ("TAUNT", Keyword::Taunt),
        ("CHARGE", Keyword::Charge),
        ("RUSH", Keyword::Rush),
        ("DIVINE_SHIELD", Keyword::Shield),
        ("LIFESTEAL", Keyword::Lifesteal),
        ("POISONOUS", Keyword::Poison),
        ("WINDFURY", Keyword::Windfury),
    ];
    let (id, kind) = (
        record.number("dbfid")?.to_string(),
        record.text("type").to_lowercase(),
    );
    let mut facts = Facts::named(record.text("name"));
    let card = &mut facts.entry;
    // Fields that are zero may be absent.
    card.cost = Some(record.number("cost").unwrap_or(0).to_string());
    card.copies = record
        .text("rarity")
        .eq_ignore_ascii_case("legendary")
        .then_some(1);
    card.kind = Some(if kind == "minion" {
        Kind::Minion
    } else {
        Kind::Spell
    });
    if kind == "minion" {
        let mechanics = || record.list("mechanics").iter().filter_map(Value::as_str);
        let has = |(name, _): &&(&str, _)| {
            mechanics().any(|mechanic| mechanic.eq_ignore_ascii_case(name))
        };
        card.keywords = Some(
            MECHANICS
                .iter()
                .filter(has)
                .map(|(_, keyword)| *keyword)
                .collect(),
        );
        (card.attack, card.health) = (record.number("attack").or(Some(0)), record.number("health"));
    }
    card.add_tag(&kind);
    let aliases = vec![key::id(&id)];
    card.id = Some(id);
    let kinds = [
        "race",
        "races",
        "spellschool",
        "cardclass",
        "classes",
        "rarity",
    ];
    for word in kinds
        .iter()
        .flat_map(|key| record.list(key))
        .filter_map(Value::as_str)
    {
        card.add_trait(&word.to_lowercase().replace("mechanical", "mech"));
    }
    let text = if record.has("collectiontext") {
        "collectiontext"
    } else {
        "text"
    };
    facts.print(&kind, &without_markup(record.text(text)));
    facts.take_numbers(record, &[("durability", "durability"), ("armor", "armor")]);
    // Reprints share a name. Core's is the one that every player owns, and portraits are no cards.
    let rank = match record.text("set").to_uppercase().as_str() {
        "CORE" => 4,
        "VANILLA" => 2,
        "HERO_SKINS" => 1,
        _ => 3,
    };
    Some(Found {
        facts,
        aliases,
        rank,
    })
}

/// Hearthstone's text has tags for bold and italics, marks on numbers that can grow, and lines broken to fit the card.
fn without_markup(text: &str) -> String {
    let marks = ["<b>", "</b>", "<i>", "</i>", "[x]", "$", "#"];
    let plain = marks
        .iter()
        .fold(text.replace('_', " "), |text, mark| text.replace(mark, ""));
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn yugioh(record: &Record) -> Option<Found> {
    let (id, kind) = (record.number("id")?, record.text("type").to_lowercase());
    let mut facts = Facts::named(record.text("name"));
    facts.entry.id = Some(id.to_string());
    facts.entry.tags.extend(
        ["monster", "spell", "trap"]
            .into_iter()
            .find(|tag| kind.contains(tag))
            .map(From::from),
    );
    let kinds = kind
        .split_whitespace()
        .filter(|word| *word != "card" && !facts.entry.tags.iter().any(|tag| tag == word));
    let kinds: Vec<&str> = kinds
        .chain(["attribute", "race", "archetype"].map(|key| record.text(key)))
        .collect();
    kinds
        .iter()
        .for_each(|word| facts.entry.add_trait(&word.to_lowercase().replace(',', "")));
    let types = ["attribute", "race", "type"]
        .map(|key| record.text(key))
        .join(" ");
    facts.print(types.trim(), record.text("desc"));
    // The source calls an Xyz monster's rank its level, but no card that asks for a level finds one.
    let level = if kind.contains("xyz") {
        ("rank", "level")
    } else if kind.contains("link") {
        ("link", "linkval")
    } else {
        ("level", "level")
    };
    facts.take_numbers(
        record,
        &[level, ("atk", "atk"), ("def", "def"), ("scale", "scale")],
    );
    // Other artwork has other passcodes.
    let others = record
        .list("card_images")
        .iter()
        .filter_map(|image| Record::of(image).number("id"));
    let aliases = others
        .chain([id])
        .map(|id| key::id(&id.to_string()))
        .collect();
    Some(Found {
        rank: 1 + u8::from(!facts.entry.tags.is_empty()),
        facts,
        aliases,
    })
}
