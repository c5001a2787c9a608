//! What holds for every command.

use serde_json::json;

use crate::user::User;

/// Every command that reads a deck, in each of its forms.
const FORMS: [&str; 16] = [
    "show D",
    "consistency D",
    "odds D",
    "odds D --vs D",
    "odds D --count key",
    "odds D --on-curve",
    "odds D --over tag.key=8..9",
    "tune D",
    "play D --seed 1",
    "play D --vs D --seed 1",
    "duel D D --games 20 --graphs --impact --replay",
    "sweep D D --games 20 --over health=5..6",
    "balance D D --games 20 --over health=5..6",
    "meta D D --games 20",
    "dice dice.toml --best --played --games 20",
    "convert D --to csv",
];

/// A user whose names would steer a terminal or run in a spreadsheet.
fn user() -> User {
    let mut user = User::new();
    user.input = r#"name = "=A\u001b[2J"
        game = "vanilla"
        questions = [{ name = "=Q\u009b", ask = "key" }]
        cards = [{ name = "=B\u001b]0;\u0007", count = 10, cost = 1, min = 8, tags = ["key", "=\u001b"] },
                 { name = "Other", count = 10, cost = 2, min = 8 }]"#
        .into();
    user.write(
        "dice.toml",
        user.input
            .replace("vanilla", "ashes")
            .replace("cost = 1", "cost = 'time'"),
    );
    user
}

#[test]
fn names_stay_text_in_every_form_of_output() {
    let user = user();
    for form in FORMS.map(|form| form.replace('D', "-")) {
        for flag in ["", " --json", " --csv"]
            .into_iter()
            .take(if form.starts_with("convert") { 2 } else { 3 })
        {
            let ran = user.run(&format!("{form}{flag}"));
            assert!(
                ran.status == Some(0) && !ran.output.is_empty(),
                "{form}{flag}: {ran:?}"
            );
            let mut all = ran.output.chars().chain(ran.errors.chars());
            assert!(
                all.all(|c| c == '\n' || !c.is_control()),
                "{form}{flag}: {ran:?}"
            );
            let runs = ran
                .output
                .split([',', '\n'])
                .any(|cell| cell.trim_start_matches('"').starts_with('='));
            assert!(flag != " --csv" || !runs, "{form}: {}", ran.output);
        }
    }
}

#[test]
fn every_object_has_its_warnings_and_assumptions() {
    let user = user();
    let with_decks = FORMS.map(|form| format!("{} --set hand=3", form.replace('D', "-")));
    for line in with_decks
        .iter()
        .map(String::as_str)
        .chain(["consistency", "decks", "pool list"])
    {
        let object = user.json(line);
        let assumed = &object["assumptions"];
        assert!(object["warnings"].is_array(), "{line}");
        assert!(
            ["game", "rules", "turn", "seat", "bots", "seed"]
                .iter()
                .all(|key| assumed.get(key).is_some())
        );
        assert!(
            !line.contains("--set") || assumed["rules"]["hand"] == 3,
            "{line}"
        );
    }
    let rules = &user.json("show pokemon")["assumptions"]["rules"];
    assert_eq!(
        [&rules["must_hold"], &rules["dice_types"], &rules["refill"]],
        [&json!(["basic"]), &json!([]), &json!(null)]
    );
    assert_eq!(
        user.json("play aggro --vs control --second")["assumptions"]["seat"],
        "second"
    );
}

#[test]
fn an_empty_deck_is_answered_or_refused_by_every_command() {
    let mut user = User::new();
    user.input = "game = 'vanilla'".into();
    user.write("dice.toml", "game = 'ashes'");
    for form in FORMS {
        let ran = user.run(&form.replace('D', "-"));
        let is_told = if ran.status == Some(0) {
            "empty"
        } else {
            "error: "
        };
        assert!(
            matches!(ran.status, Some(0 | 1)) && ran.errors.contains(is_told),
            "{form}: {ran:?}"
        );
    }
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    User::new().is_refused(&[
        ("shwo magic", 2, "did you mean `show`?"),
        ("duell", 2, "did you mean `duel`?"),
        ("show", 2, "<DECK>"),
        ("show magic --json --csv", 2, "--csv"),
        ("show magic --set hand", 2, "RULE=VALUE"),
        ("show magic --set hnad=3", 1, "did you mean `hand`?"),
        ("show magic --game magik", 1, "--game: unknown game"),
        ("show agro", 1, "`aggro`"),
        ("magic", 1, "terminal"),
    ]);
}

#[test]
fn ids_are_shown_where_they_tell_rows_apart() {
    let user = User::new();
    user.write(
        "deck.toml",
        "cards = [{name = 'Ralts', id = 'SIT 67'}, {name = 'Ralts', id = 'ASR 60'}]",
    );
    assert!(user.output("show deck.toml").contains("Ralts  ASR 60"));
    user.write("deck.toml", "cards = [{name = 'Ralts', id = 'SIT 67'}]");
    assert!(!user.output("show deck.toml").contains("SIT"));
}

#[test]
fn the_man_page_and_the_completions_know_the_commands() {
    let user = User::new();
    assert_eq!(
        user.output("--version"),
        format!("decklab {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(user.output("man").contains(".SH \"DECKLAB ODDS\""));
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            user.output(&format!("completions {shell}"))
                .contains("on-curve"),
            "{shell}"
        );
    }
}
