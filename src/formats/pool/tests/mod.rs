//! The fixtures hold invented cards in each source's layout.

use std::io::{Read, Write};

use super::{Catalog, Reducer};
use crate::deck::{Entry, Game, Pool, Zone};
use crate::formats::{Reading, read};
use crate::syntax::Problem;

macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/fixtures/formats/", $name))
    };
}

mod games;

const SCRYFALL: &str = fixture!("scryfall.jsonl");
const MTGJSON: &str = fixture!("mtgjson.json");
const HEARTHSTONE: &str = fixture!("hearthstone.json");
const YUGIOH: &str = fixture!("ygoprodeck.json");
const ASHES: &str = fixture!("ashes.json");
pub const FILES: [&str; 5] = [SCRYFALL, MTGJSON, HEARTHSTONE, YUGIOH, ASHES];

pub fn reduce(file: impl Read) -> Result<Catalog, Problem> {
    let mut reducer = Reducer::default();
    reducer.read(file).and_then(|_| reducer.finish())
}

/// The fields that every version of a pool fills.
const FIRST_FIELDS: &str =
    "name id copies tags cost makes tapped repeat one_use spellboard kind attack health keywords";

/// Each card's fields after the pool has filled them, on one line.
fn filled(catalog: &Catalog, mut entries: Vec<Entry>) -> Vec<String> {
    catalog.fill(&Game::preset(&catalog.game).unwrap(), &mut entries);
    entries
        .iter()
        .map(|entry| {
            let mut table = entry.to_table();
            table.retain(|field, _| FIRST_FIELDS.split(' ').any(|first| first == field));
            table
                .to_string()
                .replace(['"', ' '], "")
                .trim()
                .replace('\n', " ")
        })
        .collect()
}

fn named(name: &str) -> Entry {
    Entry {
        name: name.into(),
        ..Entry::default()
    }
}

/// Each line starts with the name to look up.
fn assert_knows(catalog: &Catalog, lines: &[&str]) {
    let name = |line: &&str| named(line.split(' ').next().unwrap().trim_start_matches("name="));
    assert_eq!(filled(catalog, lines.iter().map(name).collect()), lines);
}

const MAGIC_FACTS: &[&str] = &[
    "name=MossAdept tags=[creature,dork] cost={G} makes=G tapped=true",
    "name=sparkofseance tags=[sorcery] cost={2}{B}",
    "name=Ebb/Flood tags=[instant,sorcery] cost={U}",
    "name=OldMap tags=[artifact] cost={2}",
    "name=AshRain tags=[land,sorcery] cost={2}{R} makes=R tapped=true",
    "name=A-BrassLoop tags=[artifact,rock] cost={1} makes={C}{C}",
    "name=TideSeal tags=[artifact,rock] cost={2} makes=WU",
    "name=CoinPress tags=[artifact] cost={3}",
    "name=SteamFen tags=[land] makes=UR",
    "name=SlowMarsh tags=[land] makes=BG tapped=true",
    "name=BorderKeep tags=[land] makes=W",
    "name=CoastRoad tags=[land] makes=UR",
    "name=Unknown",
];
const HEARTHSTONE_FACTS: &[&str] = &[
    "name=GateWarden id=300 copies=1 tags=[minion] cost=3 kind=minion attack=2 health=4 keywords=[taunt,shield]",
    "name=QuickJab id=20 tags=[spell] cost=0 kind=spell",
    "name=WoodAxe id=21 tags=[weapon] cost=2 kind=spell",
];
const ASHES_FACTS: &[&str] = &[
    "name=MiraDawnfell repeat=time spellboard=3",
    "name=ReedHeron tags=[ready] cost=charm/time:power repeat=natural/charm+2basic",
    "name=widows-locket tags=[ready] cost=0 repeat=illusion:power one_use=true",
    "name=PlainBook tags=[ready] cost=0 repeat=divine/time",
    "name=HillGuard tags=[ally] cost=2natural health=3",
];

#[test]
fn each_source_gives_its_facts() {
    let adventure = [
        "name=TallKnight tags=[creature] cost={3}{W}",
        MAGIC_FACTS[9],
    ];
    let trap = ["name=OpenPit id=76543210 tags=[trap]"];
    for (file, facts) in FILES.into_iter().zip([
        MAGIC_FACTS,
        &adventure,
        HEARTHSTONE_FACTS,
        &trap,
        ASHES_FACTS,
    ]) {
        assert_knows(&reduce(file.as_bytes()).unwrap(), facts);
    }
}

/// These files are as the first release wrote them. Never regenerate them.
#[test]
fn pools_stored_in_format_1_still_open() {
    let stored = [
        fixture!("magic-v1.pool"),
        fixture!("hearthstone-v1.pool"),
        fixture!("ashes-v1.pool"),
    ];
    for (file, facts) in stored
        .into_iter()
        .zip([MAGIC_FACTS, HEARTHSTONE_FACTS, ASHES_FACTS])
    {
        assert_knows(&Catalog::from_stored(file.into()).unwrap(), facts);
    }
    let fault = |from, to| {
        Catalog::from_stored(stored[0].replace(from, to).into())
            .unwrap_err()
            .cause
    };
    assert!(fault("pool 1", "pool 3").contains("format 3 is newer"));
    assert!(fault("{G}", "{R}").contains("damaged"));
}

fn one(catalog: &Catalog, name: &str) -> (Entry, Vec<String>) {
    let mut entries = [named(name)];
    let remarks = catalog.fill(&Game::preset(&catalog.game).unwrap(), &mut entries);
    (entries[0].clone(), remarks)
}

#[test]
fn format_1_says_what_it_lacks_and_keeps_its_land_types() {
    let old = Catalog::from_stored(fixture!("magic-v1.pool").into()).unwrap();
    let (fen, remarks) = one(&old, "Steam Fen");
    assert_eq!(
        (fen.text, fen.traits.join(" ")),
        (None, "island mountain".into())
    );
    assert!(remarks[0].contains("fetching it again"), "{remarks:?}");
}

/// The stored file is as format 2 was first written. Never regenerate it.
#[test]
fn text_and_traits_come_from_a_source_and_from_format_2() {
    let stored = Catalog::from_stored(fixture!("magic-v2.pool").into());
    for catalog in [reduce(SCRYFALL.as_bytes()).unwrap(), stored.unwrap()] {
        assert_knows(&catalog, MAGIC_FACTS);
        let cases = [
            ("Moss Adept", "elf druid green ramp", "{T}: Add {G}."),
            (
                "Slow Marsh",
                "colorless",
                "Slow Marsh enters the battlefield tapped.\n{T}: Add {B} or {G}.",
            ),
            (
                "Old Map",
                "colorless",
                "Old Map {2}\nArtifact\n//\nLost Cove\nLand\n{T}: Add {U}.",
            ),
        ];
        for (name, traits, text) in cases {
            let (card, remarks) = one(&catalog, name);
            assert_eq!(
                (card.traits.join(" "), card.text, remarks),
                (traits.into(), Some(text.into()), vec![])
            );
        }
    }
}

#[test]
fn a_row_holds_any_text() {
    let record = r#"{"name": "Odd", "type_line": "Legendary Creature — Time Lord", "mana_cost": "{W/U}",
        "power": "2", "toughness": "*", "oracle_text": "a\tb\u001e\r\n\nc\u001f\u000b."}"#;
    let facts = reduce(record.as_bytes()).unwrap().get("odd").unwrap();
    assert_eq!(
        facts.entry.traits,
        ["legendary", "time lord", "white", "blue", "multicolored"]
    );
    assert_eq!(facts.numbers, [("power".into(), 2)]);
    let [face] = &facts.printed.faces[..] else {
        panic!("{facts:?}")
    };
    assert_eq!(
        [&face.name, &face.cost, &face.text],
        ["Odd", "{W/U}", "a b \nc  ."]
    );
}

#[test]
fn wrapping_packing_and_encoding_change_nothing() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(SCRYFALL.as_bytes()).unwrap();
    let array = format!("[{}]", SCRYFALL.trim().replace('\n', ",\r\n"));
    let variants = [
        gzip.finish().unwrap(),
        format!("\u{feff}{{\"object\": \"list\", \"data\": {array}}}").into(),
        format!("\u{feff}{array}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        array.into(),
    ];
    for bytes in variants {
        assert_eq!(reduce(&bytes[..]), reduce(SCRYFALL.as_bytes()));
        assert!(reduce(&bytes[..bytes.len() - 9]).is_err());
    }
}

#[test]
fn what_is_no_pool_is_refused() {
    let mixed = format!("{SCRYFALL}{HEARTHSTONE}");
    let cases = [
        ("", "empty"),
        ("4 Opt", "cards of a pool"),
        ("[]", "no cards"),
        (r#"{"error": "Down"}"#, "Down"),
        (&mixed, "mixes"),
    ];
    for (text, cause) in cases {
        assert!(
            reduce(text.as_bytes()).unwrap_err().cause.contains(cause),
            "{cause}"
        );
    }
    assert!(
        reduce(br#"{"name": ""#.chain(std::io::repeat(b'a')))
            .unwrap_err()
            .cause
            .contains("no card in")
    );
}

#[test]
fn bisection_finds_what_a_scan_finds() {
    // Enough rows for several blocks.
    let filler = |number: usize| {
        let text = "Flying. ".repeat(number % 40);
        format!(
            r#"{{"name": "Card {number}", "layout": "normal", "type_line": "Creature", "oracle_text": "{text}"}}"#
        )
    };
    let fillers: String = (0..150).map(filler).collect();
    let catalog = reduce(format!("{SCRYFALL}{fillers}").as_bytes()).unwrap();
    let stored = String::from_utf8(catalog.as_stored()).unwrap();
    let rows = stored.lines().skip(2);
    let keys: Vec<&str> = rows.map(|row| row.split_once('\t').unwrap().0).collect();
    let probes = keys.iter().flat_map(|key| {
        (0..=key.len()).flat_map(|end| [key[..end].to_owned(), format!("{}z", &key[..end])])
    });
    for probe in probes {
        assert_eq!(
            catalog.rows_from(&probe).next().map(|(key, _)| key),
            keys.iter().copied().find(|key| **key >= *probe)
        );
    }
    assert!(catalog.cards == 164 && stored.len() > 20_000);
}

#[test]
fn the_file_wins_and_fetch_lands_see_only_this_deck() {
    let catalog = reduce(SCRYFALL.as_bytes()).unwrap();
    let entries = vec![
        Entry {
            cost: Some("9".into()),
            ..named("Spark")
        },
        Entry {
            tags: vec!["sorcery".into()],
            ..named("Ash Rain")
        },
        named("Wild Track"),
        named("Coast Road"),
        Entry {
            makes: Some("G".into()),
            ..named("Forest")
        },
        Entry {
            zone: Zone::Side,
            ..named("Steam Fen")
        },
    ];
    let wanted = [
        "name=Spark tags=[instant] cost=9",
        "name=AshRain tags=[sorcery] cost={2}{R}",
        "name=WildTrack tags=[land] makes=G",
        "name=CoastRoad tags=[land]",
    ];
    assert_eq!(filled(&catalog, entries)[..4], wanted);
}

#[test]
fn names_complete_from_their_start_and_then_from_anywhere() {
    let catalog = reduce(SCRYFALL.as_bytes()).unwrap();
    assert_eq!(catalog.complete("SP", 9), ["Spark", "Spark of Séance"]);
    assert_eq!(
        catalog.complete("co", 9),
        ["Coast Road", "Coin Press", "Old Map // Lost Cove"]
    );
    assert_eq!(catalog.complete("s", 1), ["Spark"]);
}

#[test]
fn a_pool_gives_a_list_its_game_its_names_and_its_leader() {
    let cases = [
        (SCRYFALL, "4 Spark\n4 Ebb\n1 Zap", "game = \"magic\""),
        (
            YUGIOH,
            "#main\n01234568",
            "name = \"Paper Dragon\"\ncount = 1\nid = 1234568",
        ),
        (
            HEARTHSTONE,
            "# 2x (0) A\n# 1x (3) B\nAAEBAQcBrAIBFAAA",
            "name = \"Gate Warden\"",
        ),
        (
            ASHES,
            "Mira Dawnfell\n3 Hill Guard",
            "name = \"Mira Dawnfell\"\ncount = 1\nzone = \"leader\"",
        ),
    ];
    for (pool, text, wanted) in cases {
        let (catalog, mut reading) = (
            reduce(pool.as_bytes()).unwrap(),
            read("-", text, None).unwrap(),
        );
        let Reading::List(list) = &mut reading else {
            panic!("{text}")
        };
        assert!(catalog.knows(list) || list.game().is_some());
        catalog.inform(list);
        let (file, _) = reading.into_deck_file();
        assert!(file.contains(wanted), "{file}");
    }
}
