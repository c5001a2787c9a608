//! The `consistency`, `odds` and `tune` commands.

use serde_json::{Value, json};

use crate::user::User;

const DECK: &str = r#"
format = 1
game = "magic"
mulligan = { keep = "land = 2..5", hold = ["3 land", "[not land]"] }
questions = [{ ask = "land >= 3 by turn 3" }, { ask = "burn", seat = "second" }]
cards = [
    { name = "Mountain", count = 20, min = 18 },
    { name = "Bolt", count = 4, cost = "R", tags = ["burn", "key"] },
    { name = "Other", count = 36, copies = 60, min = 30, tags = ["creature"] },
]
"#;

/// A user with the deck on standard input.
fn user() -> User {
    let mut user = User::new();
    user.input = DECK.into();
    user
}

#[test]
fn a_decks_own_questions_keep_their_seats() {
    let (own, second) = (user().json("odds -"), user().json("odds - burn --second"));
    assert_eq!(own["questions"][1], second["questions"][0]);
    assert_eq!(own["questions"][0]["seat"], "first");
    assert_eq!(own["mulligans"]["kept"][3]["cards"], 4);
    let chance = &user().json("odds - key --turn 3")["questions"][0]["probability"];
    assert_eq!(
        &user().json("consistency - --turn 3")["turn"]["at_least_one"],
        chance
    );
}

#[test]
fn a_chart_names_the_fewest_that_reach_the_target() {
    let chart = user().json("odds - --over tag.land=18..30:1 --target 90");
    let reaches = |point: &&Value| point["questions"][0]["probability"].as_f64().unwrap() >= 0.9;
    assert_eq!(
        chart["questions"][0]["fewest"],
        chart["points"]
            .as_array()
            .unwrap()
            .iter()
            .find(reaches)
            .unwrap()["value"]
    );
    assert_eq!(
        chart["points"][2]["questions"][0]["probability"],
        user().json("odds -")["questions"][0]["probability"]
    );
}

#[test]
fn tune_lists_its_changes() {
    let changes = json!([{"name": "Mountain", "from": 20, "to": 26}, {"name": "Other", "from": 36, "to": 30}]);
    assert_eq!(user().json("tune -")["changes"], changes);
}

#[test]
fn every_table_fits_a_narrow_screen() {
    let forms = [
        "",
        " --played --games 99",
        " --on-curve",
        " --count land",
        " --one-more Bolt",
        " --prizes --set prizes=6",
    ];
    let lines = forms.map(|form| format!("odds -{form}"));
    for line in lines.iter().map(String::as_str).chain([
        "odds aggro [cost<=2] --vs control",
        "tune -",
        "consistency",
    ]) {
        let text = user().narrow_output(line);
        assert!(text.contains('%'), "{line}\n{text}");
    }
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    user().is_refused(&[
        ("odds - brun", 1, "did you mean `burn`"),
        ("odds - --cards 7", 1, "cannot name a time"),
        ("odds - --turn 1001", 1, "1000"),
        ("odds - --over tag.lnad=1..2", 1, "did you mean `land`"),
        ("odds - --over tag.land=50..70", 1, "60 cards"),
        ("odds - burn --vs aggro", 1, "aggro: no card"),
        ("odds - --prizes", 1, "no prizes"),
        ("odds - --target 90", 2, "--over"),
        ("consistency - --size 40", 2, "--size"),
    ]);
}

#[test]
fn a_spreadsheet_gets_a_row_for_each_question() {
    let (sheet, object) = (user().output("odds - --csv"), user().json("odds -"));
    let rows: Vec<Vec<&str>> = sheet
        .lines()
        .map(|line| line.split(',').collect())
        .collect();
    assert_eq!(
        (rows.len(), rows[0][2], rows[0][8], &rows[2][..2]),
        (3, "probability", "turn 3", &["burn", "second"][..])
    );
    assert!(
        user()
            .output("odds - --over tag.land=20..21 --csv")
            .starts_with("land,land >= 3 by turn 3,burn\n20,")
    );
    let written: f64 = rows[2][8].parse().unwrap();
    assert!((written - object["questions"][1]["by_turn"][3].as_f64().unwrap()).abs() < 1e-9);
}
