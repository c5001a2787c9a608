//! Files in the stored formats, which every later release must open whole. A new format adds a fixture, and the
//! old ones never change. The stored pools beside them are opened by the tests of `formats::pool`.

use std::fs;

use serde_json::{Value, json};

use crate::user::{User, project};

/// A user with a copy of the fixtures, and their contents.
fn with_fixtures() -> (User, [Value; 3]) {
    let user = User::new();
    let contents = ["deck-v1.toml", "card-set-v1.toml", "rules-v1.toml"].map(|name| {
        let text = fs::read_to_string(project("tests/fixtures/formats").join(name)).unwrap();
        user.write(name, &text);
        toml::from_str(&text).unwrap()
    });
    (user, contents)
}

#[test]
fn every_rule_of_format_1_has_its_value() {
    let (user, [deck, _, mut file]) = with_fixtures();
    let shown = user.json("show deck-v1.toml");
    assert_eq!(shown["warnings"], json!([]));
    let mut written = file["rules"].take().as_object().unwrap().clone();
    written.extend(file.as_object().unwrap().clone());
    written.extend([
        ("health".into(), deck["rules"]["health"].clone()),
        ("scale_copies".into(), false.into()),
    ]);
    let others = [
        "format", "name", "based_on", "pool", "types", "notes", "cards", "rules", "starter",
    ];
    written.retain(|key, _| !others.contains(&key.as_str()));
    assert_eq!(written.len(), 43);
    for (rule, value) in written {
        assert_eq!(shown["assumptions"]["rules"][&rule], value, "{rule}");
    }
}

#[test]
fn every_field_of_a_card_in_format_1_has_its_value() {
    let (user, [deck, set, game]) = with_fixtures();
    // A spreadsheet is written from the cards as they were understood, and not from the file's text.
    user.output("convert deck-v1.toml --to csv --output cards.csv");
    let mut sheet = csv::Reader::from_path(user.path("cards.csv")).unwrap();
    let headings = sheet
        .headers()
        .unwrap()
        .iter()
        .map(str::to_lowercase)
        .collect();
    sheet.set_headers(headings);
    let rows: Vec<std::collections::HashMap<String, String>> =
        sheet.deserialize().map(Result::unwrap).collect();
    let word = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    for card in [deck, set, game]
        .iter()
        .flat_map(|file| file["cards"].as_array().unwrap())
    {
        let row = rows
            .iter()
            .find(|row| card["name"] == row["name"])
            .unwrap_or_else(|| panic!("{card}"));
        for (field, value) in card
            .as_object()
            .unwrap()
            .iter()
            .filter(|(field, _)| *field != "notes")
        {
            let parts = value
                .as_array()
                .map_or(vec![word(value)], |all| all.iter().map(word).collect());
            assert!(
                parts.iter().all(|part| row[field].contains(part)),
                "{field} of {row:?}"
            );
        }
    }
}

#[test]
fn the_dice_questions_and_mulligan_of_format_1_are_used() {
    let (user, _) = with_fixtures();
    let shown = user.json("show deck-v1.toml");
    assert_eq!(
        [
            &shown["name"],
            &shown["size"],
            &shown["outside"],
            &shown["dice"]
        ],
        [
            &json!("Fixture Deck"),
            &json!(16),
            &json!(3),
            &json!({"ember": 4, "frost": 2})
        ]
    );
    let odds = user.json("odds deck-v1.toml --set chosen_hand=false");
    let question = &odds["questions"][0];
    assert_eq!(
        [&question["name"], &question["seat"]],
        ["Fast start", "second"]
    );
    assert!(
        odds["mulligans"]["kept"].as_array().unwrap().len() > 1,
        "{odds}"
    );
}

fn with_fixture(name: &str) -> User {
    let user = User::new();
    let path = project("tests/fixtures/formats").join(name);
    user.write(name, fs::read(path).unwrap());
    user
}

#[test]
fn kept_games_of_format_1_replay_to_their_ends() {
    for (name, told) in [
        ("duel-v1.game", "Stone Abbey wins on turn 20 with 18 health"),
        ("solitaire-v1.game", "You play Solemn Simulacrum for 4 mana"),
    ] {
        let game = with_fixture(name).output(&format!("play {name}"));
        assert!(game.contains(told), "{game}");
    }
}

#[test]
fn a_spreadsheet_of_cards_gives_every_field() {
    let shown = with_fixture("card-set-v1.csv").json("show card-set-v1.csv");
    let field = |key: &str| -> Value {
        let cards = shown["cards"].as_array().unwrap();
        cards.iter().map(|card| card[key].clone()).collect()
    };
    assert_eq!(field("name"), json!(["Imp", "Warden", "Spark"]));
    assert_eq!(field("attack"), json!([2, 2, null]));
    assert_eq!(field("health"), json!([1, 5, null]));
    assert_eq!(field("keywords")[1], json!(["taunt", "shield"]));
    assert_eq!(
        field("effects")[1],
        json!(["dies: summon 2 Wisp 1/1", "end of turn: heal 2"])
    );
}
