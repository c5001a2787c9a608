//! TCGdex's cards of Pokémon.

use super::catalog::checksum;
use super::facts::{Facts, Found, key};
use super::stream::Record;
use crate::syntax::selector::write_name;

/// The basic Energy, and the letters that Pokémon TCG Live writes for them.
const ENERGY: [(&str, char); 9] = [
    ("Grass", 'G'),
    ("Fire", 'R'),
    ("Water", 'W'),
    ("Lightning", 'L'),
    ("Psychic", 'P'),
    ("Fighting", 'F'),
    ("Darkness", 'D'),
    ("Metal", 'M'),
    ("Fairy", 'Y'),
];
/// What lists call the sets of promotional cards, where the source does not say.
const PROMO_CODES: [(&str, &str); 4] = [
    ("swshp", "PR-SW"),
    ("swshp", "SP"),
    ("svp", "PR-SV"),
    ("mep", "PR-ME"),
];
const STAGES: [&str; 3] = ["basic", "stage1", "stage2"];

pub fn card(record: &Record) -> Option<Found> {
    let set = record.get("set").map(Record::of).unwrap_or_default();
    // Pokémon Pocket is another game, whose cards have the same names.
    if set.text("id").starts_with(char::is_uppercase) {
        return None;
    }
    let mut found = match record.text("category") {
        "Pokemon" => pokemon(record),
        "Trainer" => Found::new(trainer(record)),
        "Energy" => energy(record),
        _ => return None,
    };
    if record.text("rarity").starts_with("ACE SPEC") {
        found.facts.add_trait("ace spec");
        found.facts.entry.copies = Some(1);
    }
    // Trainers and Energy of one name are one card, with the latest wording.
    found.rank = set
        .text("releasedate")
        .replace('-', "")
        .parse()
        .unwrap_or(0);
    if record.text("category") == "Trainer" && !record.has("effect") {
        found.rank = 0;
    }
    let printings = printings(record.text("localid"), &set);
    if found.among_namesakes.is_some() {
        found.facts.entry.id = printings.first().cloned();
    }
    found.aliases.extend(printings.iter().map(|id| key::id(id)));
    Some(found)
}

fn pokemon(record: &Record) -> Found {
    let mut facts = Facts::named(record.text("name"));
    let earlier = record.text("evolvefrom");
    // Some older cards lack their stage.
    let stage = match record.text("stage") {
        "" if earlier.is_empty() => "Basic",
        "" => "Evolution",
        "Baby" => "Basic",
        stage => stage,
    };
    facts.entry.add_tag("pokemon");
    if STAGES.contains(&stage.to_lowercase().as_str()) {
        facts.entry.add_tag(&stage.to_lowercase());
    } else {
        facts.add_trait(stage);
    }
    let mut types = format!(
        "{} {} Pokémon",
        stage.replace("Stage", "Stage "),
        record.words("types").collect::<Vec<_>>().join("/")
    );
    if stage != "Basic" && !earlier.is_empty() {
        facts.add_trait("evolution");
        facts.entry.requires = Some(vec![format!("evolve {}", write_name(earlier))]);
        types += &format!(" — evolves from {earlier}");
    }
    for word in record.words("types") {
        facts.add_trait(word);
    }
    add_marks_of_the_name(&mut facts);
    facts.take_numbers(record, &[("hp", "hp"), ("retreat", "retreat")]);
    let text = abilities_and_attacks(record);
    facts.print(&types, &text);
    let looks = checksum(&format!(
        "{}{types}{text}{:?}",
        facts.entry.name, facts.numbers
    ));
    Found {
        among_namesakes: Some(looks),
        ..Found::new(facts)
    }
}

/// A name tells of a rule box, and of a Trainer's Pokémon, more surely than the source's fields.
fn add_marks_of_the_name(facts: &mut Facts) {
    const RULE_BOXES: [&str; 9] = [
        "ex", "EX", "GX", "V", "VMAX", "VSTAR", "UNION", "BREAK", "◇",
    ];
    let name = facts.entry.name.clone();
    let last = name.rsplit([' ', '-']).next().unwrap_or_default();
    let is_radiant = name.starts_with("Radiant ");
    if is_radiant || RULE_BOXES.contains(&last) {
        facts.add_trait(if is_radiant { "radiant" } else { last });
        facts.add_trait("rule box");
    }
    if is_radiant || last == "◇" {
        facts.entry.copies = Some(1);
    }
    if last.starts_with('V') && RULE_BOXES.contains(&last) {
        facts.add_trait("v");
    }
    if name.starts_with("Mega ") && last == "ex" {
        facts.add_trait("mega");
    }
    if let Some((owner, _)) = name.split_once("'s ") {
        facts.add_trait(&format!("{owner}'s"));
    }
}

/// A line for each, which starts by saying which it is.
fn abilities_and_attacks(record: &Record) -> String {
    let parts = |key| record.list(key).iter().map(Record::of);
    let line = |kind: &str, title: String, part: &Record| {
        let effect = part.text("effect").replace('\n', " ");
        let line = format!("{kind} — {}: {effect}", title.trim());
        line.trim_end_matches([':', ' ']).to_owned()
    };
    let mut lines = Vec::new();
    for ability in parts("abilities") {
        lines.push(line("Ability", ability.text("name").into(), &ability));
    }
    for attack in parts("attacks").filter(|attack| attack.has("name")) {
        let letter = |kind| {
            ENERGY
                .iter()
                .find(|(name, _)| *name == kind)
                .map_or('C', |(_, letter)| *letter)
        };
        let cost: String = attack
            .words("cost")
            .map(|kind| format!("{{{}}}", letter(kind)))
            .collect();
        let damage = attack
            .number("damage")
            .map_or(attack.text("damage").into(), |damage| damage.to_string());
        lines.push(line(
            "Attack",
            format!("{cost} {} {damage}", attack.text("name")),
            &attack,
        ));
    }
    lines.join("\n")
}

fn trainer(record: &Record) -> Facts {
    // Only some printings say which professor or boss is shown.
    let name = record.text("name");
    let mut facts = Facts::named(name.split(" (").next().unwrap_or(name));
    let kind = record.text("trainertype");
    facts.entry.add_tag("trainer");
    facts.entry.add_tag(&kind.to_lowercase());
    if record.has("effect") {
        facts.print(format!("{kind} Trainer").trim(), record.text("effect"));
    }
    facts
}

/// The source calls some special Energy normal, so the name decides.
fn energy(record: &Record) -> Found {
    let name = record.text("name");
    let kind = name
        .trim_start_matches("Basic ")
        .trim_end_matches(" Energy");
    let mut found = Found::new(Facts::named(name));
    if let Some((kind, letter)) = ENERGY.into_iter().find(|(basic, _)| *basic == kind) {
        found.facts = Facts::named(&format!("{kind} Energy"));
        found.facts.add_trait("basic energy");
        found.facts.add_trait(kind);
        found.facts.print("Basic Energy", "");
        let spellings = [
            format!("Basic {kind}"),
            format!("Basic {letter}"),
            letter.into(),
        ];
        found
            .aliases
            .extend(spellings.map(|start| key::other_name(&format!("{start} Energy"))));
    } else {
        found.facts.add_trait("special energy");
        found.facts.print("Special Energy", record.text("effect"));
    }
    found.facts.entry.add_tag("energy");
    found
}

/// Each way in which lists write a printing, the usual one first: `OBF 26`, `CRZ GG6`, `CRZ-GG 6`, `PR-SW 250`.
fn printings(number: &str, set: &Record) -> Vec<String> {
    let id = set.text("id");
    let official = set.get("abbreviation").map(Record::of).unwrap_or_default();
    // A gallery within a set is `CRZ:GG`, and its numbers start with `GG`.
    let official = official
        .text("official")
        .split(':')
        .next()
        .unwrap_or_default();
    let promos = PROMO_CODES.iter().filter(|(set, _)| *set == id);
    let mut codes = vec![set.text("tcgonline"), official];
    codes.extend(promos.map(|(_, code)| *code));
    codes.retain(|code| !code.is_empty());

    let (letters, digits) = number.split_at(
        number
            .find(|letter: char| letter.is_ascii_digit())
            .unwrap_or(0),
    );
    let short = digits.trim_start_matches('0');
    let mut numbers = vec![format!("{letters}{short}"), number.to_owned()];
    if codes.iter().any(|code| code.starts_with("PR-")) {
        numbers.push(short.into());
    }
    let each = |code: &&str| {
        numbers
            .iter()
            .map(|number| format!("{code} {number}"))
            .collect::<Vec<_>>()
    };
    codes.iter().flat_map(each).collect()
}
