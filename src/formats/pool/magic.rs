//! Scryfall's and MTGJSON's cards: their types, and the mana that they make.

use serde_json::Value;

use super::facts::{BASIC, Facts, Found, key};
use super::stream::Record;
use crate::deck;
use crate::syntax::cost::COLOURS;

const TYPES: [&str; 8] = [
    "land",
    "creature",
    "artifact",
    "enchantment",
    "instant",
    "sorcery",
    "planeswalker",
    "battle",
];
const LAND_TYPES: [(&str, char); 5] = [
    ("plains", 'W'),
    ("island", 'U'),
    ("swamp", 'B'),
    ("mountain", 'R'),
    ("forest", 'G'),
];
const COLOUR_NAMES: [(char, &str); 5] = [
    ('W', "white"),
    ('U', "blue"),
    ('B', "black"),
    ('R', "red"),
    ('G', "green"),
];
const NUMBERS: [(&str, &str); 4] = [
    ("power", "power"),
    ("toughness", "toughness"),
    ("loyalty", "loyalty"),
    ("defense", "defense"),
];
/// Layouts of things that share real cards' names.
const NO_CARDS: [&str; 4] = ["token", "double_faced_token", "emblem", "art_series"];

/// One face, with its types and text in lower case.
struct Face {
    printed: deck::Face,
    types: String,
    text: String,
}

impl Face {
    fn new(record: &Record, keys: [&str; 4]) -> Self {
        let [name, cost, types, text] = keys.map(|key| record.text(key).replace('\u{a0}', " "));
        Self {
            types: types.to_lowercase(),
            text: text.to_lowercase(),
            printed: deck::Face {
                name,
                cost,
                types,
                text,
            },
        }
    }

    fn is(&self, kind: &str) -> bool {
        self.types.split_whitespace().any(|word| word == kind)
    }
}

pub fn scryfall(record: &Record) -> Option<Found> {
    let face =
        |record: &Record| Face::new(record, ["name", "mana_cost", "type_line", "oracle_text"]);
    let mut faces: Vec<Face> = record
        .list("card_faces")
        .iter()
        .map(|side| face(&Record::of(side)))
        .collect();
    if faces.is_empty() {
        faces.push(face(record));
    }
    let mut found = card(record, &faces, record.list("produced_mana"))?;
    found
        .aliases
        .push(key::other_name(record.text("printed_name")));
    let is_a_joke = ["funny", "memorabilia"].contains(&record.text("set_type"))
        || record.words("promo_types").any(|kind| kind == "playtest");
    found.rank += u32::from(!is_a_joke);
    Some(found)
}

pub fn mtgjson(records: &[Record]) -> Option<Found> {
    // The list holds every card of the name. A playtest card is funny, and legal in no format.
    let is_real = |record: &Record| {
        let formats = record.get("legalities").and_then(Value::as_object);
        !record.is("isfunny") && formats.is_none_or(|formats| !formats.is_empty())
    };
    let has_real = records.iter().any(is_real);
    let mut records: Vec<&Record> = records.iter().collect();
    records.retain(|record| is_real(record) == has_real);
    records.sort_by_key(|record| record.text("side"));
    records.dedup_by_key(|record| record.text("side"));
    let faces: Vec<Face> = records
        .iter()
        .map(|record| Face::new(record, ["facename", "manacost", "type", "text"]))
        .collect();
    let produced: Vec<Value> = records
        .iter()
        .flat_map(|record| record.list("producedmana"))
        .cloned()
        .collect();
    let mut found = card(records.first()?, &faces, &produced)?;
    found.rank += u32::from(has_real);
    Some(found)
}

/// A card has the cost and types of its front, but a split card all types and a modal one its land.
fn card(record: &Record, faces: &[Face], produced: &[Value]) -> Option<Found> {
    let (layout, front) = (record.text("layout").to_lowercase(), faces.first()?);
    if NO_CARDS.contains(&layout.as_str()) || front.is("token") || front.is("card") {
        return None;
    }
    let name = record.text("name");
    let (front_name, back_name) = name.split_once(" // ").unwrap_or((name, name));
    let mut facts = Facts::named(if front_name == back_name {
        front_name
    } else {
        name
    });
    let is_played = |&(index, face): &(usize, &Face)| {
        index == 0 || layout == "split" || layout == "modal_dfc" && face.is("land")
    };
    let played: Vec<&Face> = faces
        .iter()
        .enumerate()
        .filter(is_played)
        .map(|(_, face)| face)
        .collect();
    facts.entry.tags = TYPES
        .into_iter()
        .filter(|kind| played.iter().any(|face| face.is(kind)))
        .map(From::from)
        .collect();
    facts.entry.cost = front
        .printed
        .cost
        .split("//")
        .next()
        .map(str::trim)
        .filter(|cost| !cost.is_empty())
        .map(From::from);
    // Scryfall keeps the colours and numbers of a two-sided card on its faces.
    let front_record = record
        .list("card_faces")
        .first()
        .map(Record::of)
        .unwrap_or_default();
    let holder = |key| {
        if record.has(key) {
            record
        } else {
            &front_record
        }
    };
    for (name, key) in NUMBERS {
        facts.take_numbers(holder(key), &[(name, key)]);
    }
    let in_library = if layout == "split" {
        faces
    } else {
        &faces[..1]
    };
    for word in traits(in_library, holder("colors").get("colors")) {
        facts.entry.add_trait(&word);
    }
    facts.printed.faces = faces.iter().map(|face| face.printed.clone()).collect();
    if faces.len() > 1 {
        facts.printed.layout.clone_from(&layout);
    }
    let lands: Vec<&Face> = played.into_iter().filter(|face| face.is("land")).collect();
    if lands.is_empty() {
        describe_rock(&mut facts, front);
    } else {
        describe_land(&mut facts, &lands, produced);
    }
    let faces_names = [front_name, &front.printed.name]
        .into_iter()
        .filter(|face| *face != facts.entry.name);
    let aliases = faces_names.map(key::other_name).collect();
    Some(Found {
        rank: 1 + 2 * u32::from(!facts.entry.tags.is_empty()),
        aliases,
        ..Found::new(facts)
    })
}

/// The supertypes, subtypes and colours. Where a source gives no colours, they are those of the cost.
fn traits(faces: &[Face], colours: Option<&Value>) -> Vec<String> {
    let mut words = Vec::new();
    let mut letters = colours.map(Value::to_string).unwrap_or_default();
    for face in faces {
        // The one subtype of two words.
        let types = face.types.replace("time lord", "time_lord");
        let is_trait = |word: &&str| word.contains(char::is_alphabetic) && !TYPES.contains(word);
        words.extend(
            types
                .split_whitespace()
                .filter(is_trait)
                .map(|word| word.replace('_', " ")),
        );
        if colours.is_none() || faces.len() > 1 {
            letters += &face.printed.cost;
        }
    }
    let letters = letters.to_uppercase();
    let colours = COLOUR_NAMES
        .into_iter()
        .filter(|(letter, _)| letters.contains(*letter));
    words.extend(colours.clone().map(|(_, name)| name.to_owned()));
    match colours.count() {
        0 => words.push("colorless".into()),
        1 => {}
        _ => words.push("multicolored".into()),
    }
    words
}

/// The words for the letters of [`Facts::land_types`].
pub fn land_traits(letters: &str) -> impl Iterator<Item = &'static str> {
    let all = LAND_TYPES.into_iter().chain([("basic", BASIC)]);
    all.filter(|(_, letter)| letters.contains(*letter))
        .map(|(word, _)| word)
}

/// An ability that adds mana.
struct Ability<'a> {
    cost: &'a str,
    /// From after "add" to the end of the sentence.
    mana: &'a str,
    rest: &'a str,
}

impl<'a> Ability<'a> {
    /// Abilities that a card grants or a token has stand in quotes, and are not its own.
    fn all(face: &'a Face) -> impl Iterator<Item = Self> {
        face.text.lines().filter_map(|line| {
            let (cost, effect) = line.trim_start_matches('(').split_once(": add ")?;
            let (mana, rest) = effect.split_once('.').unwrap_or((effect, ""));
            (!cost.contains(['"', '“', '('])).then_some(Self { cost, mana, rest })
        })
    }

    fn colours(&self) -> String {
        let is_any = [
            "any color",
            "any one color",
            "any type",
            "any combination of colors",
            "chosen color",
        ];
        let is_any = is_any.iter().any(|words| self.mana.contains(words));
        let makes = |colour: &char| {
            is_any && *colour != 'C'
                || self
                    .mana
                    .contains(&format!("{{{}}}", colour.to_ascii_lowercase()))
        };
        COLOURS.into_iter().filter(makes).collect()
    }

    /// `{C}{C}`, if tapping alone always makes several at once.
    fn several(&self) -> Option<String> {
        let is_plain =
            self.cost == "{t}" && !self.mana.contains(' ') && !self.rest.contains("only");
        (is_plain && self.mana.matches('{').count() > 1).then(|| self.mana.to_uppercase())
    }
}

fn choice(colours: &str) -> Option<String> {
    Some(
        COLOURS
            .into_iter()
            .filter(|colour| colours.contains(*colour))
            .collect::<String>(),
    )
    .filter(|all| !all.is_empty())
}

fn land_types_in(text: &str) -> String {
    let kinds = LAND_TYPES
        .into_iter()
        .filter(|(kind, _)| text.contains(kind))
        .map(|(_, colour)| colour);
    kinds
        .chain((text.contains("basic") && !text.contains("basic land type")).then_some(BASIC))
        .collect()
}

fn describe_land(facts: &mut Facts, lands: &[&Face], produced: &[Value]) {
    let land = lands[0];
    // In the library a card has only its front.
    if facts.entry.cost.is_none() {
        facts.land_types = land_types_in(&land.types);
    }
    let abilities: Vec<Ability> = lands.iter().flat_map(|face| Ability::all(face)).collect();
    let mut colours: String = produced
        .iter()
        .filter_map(Value::as_str)
        .collect::<String>()
        .to_uppercase();
    if colours.is_empty() {
        colours = abilities
            .iter()
            .map(Ability::colours)
            .chain([facts.land_types.clone()])
            .collect();
    }
    // A land that sends another back to the hand adds only one to the total.
    let several = abilities
        .first()
        .filter(|_| abilities.len() == 1 && !land.text.contains("land you control to its owner"));
    facts.entry.makes = several
        .and_then(Ability::several)
        .or_else(|| choice(&colours));
    facts.entry.tapped = Some(enters_tapped(land));
    let search = land
        .text
        .split_once("search your library for")
        .and_then(|(_, rest)| rest.lines().next());
    if let Some((wanted, rest)) =
        search.and_then(|search| search.split_once("onto the battlefield"))
        && facts.entry.makes.is_none()
    {
        facts.fetches = land_types_in(wanted);
        facts.entry.tapped = Some(enters_tapped(land) || rest.starts_with(" tapped"));
    }
}

/// A permanent that taps for mana turn after turn. A signet takes one and gives two, which is one.
fn describe_rock(facts: &mut Facts, face: &Face) {
    let is_steady = |ability: &Ability| match ability.cost {
        "{t}" | "{t}, pay 1 life" => !ability.rest.contains("activate only"),
        "{1}, {t}" => ability.mana.matches('{').count() == 2 && !ability.mana.contains(' '),
        _ => false,
    };
    let abilities: Vec<Ability> = Ability::all(face).filter(is_steady).collect();
    let colours: String = abilities.iter().map(Ability::colours).collect();
    let several = abilities
        .first()
        .filter(|_| abilities.len() == 1 && !face.text.contains("doesn't untap"));
    facts.entry.makes = several
        .and_then(Ability::several)
        .or_else(|| choice(&colours));
    if facts.entry.makes.is_some() {
        // A creature cannot tap on the turn that it is played.
        facts.entry.tapped =
            Some(enters_tapped(face) || face.is("creature") && !face.text.contains("haste"));
        facts
            .entry
            .add_tag(if face.is("creature") { "dork" } else { "rock" });
    }
}

/// Only if it always does: a land with a way to enter untapped is taken to use it.
fn enters_tapped(face: &Face) -> bool {
    let always = |sentence: &str| {
        (sentence.contains("enters tapped") || sentence.contains("enters the battlefield tapped"))
            && !sentence
                .split([' ', '('])
                .any(|word| word == "unless" || word == "if")
    };
    face.text.split(['.', '\n']).any(always)
}
