//! The `duel` command.

use crate::user::User;

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let run = |threads| {
        User::new().json(&format!(
            "duel aggro control --games 3000 --seed 1 --graphs --impact --threads {threads}"
        ))
    };
    let result = run(1);
    assert_eq!(result, run(3));
    assert_eq!(result["verdict"], "balanced on average; the seat decides");
    assert_eq!(
        result["assumptions"]["bots"],
        serde_json::json!(["race", "race"])
    );
    assert_eq!(result["by_turn"][1][0]["health"], 100.0);
    assert_eq!(result["impact"][0].as_array().unwrap().len(), 4);
}

#[test]
fn the_command_of_a_replay_shows_that_game() {
    let run = User::new().json(
        "duel aggro control --set health=40 --bot face,trade --games 500 --seed 2 --replay longest",
    );
    let replay = &run["replays"][0];
    let shown = User::new().output(
        replay["command"]
            .as_str()
            .unwrap()
            .strip_prefix("decklab ")
            .unwrap(),
    );
    let ending = format!(
        "{} wins on turn {}",
        replay["winner"].as_str().unwrap(),
        replay["turns"]
    );
    assert!(shown.contains(&ending), "{replay}");
}

#[test]
fn bad_input_says_what_is_wrong() {
    for (line, cause) in [
        ("duel aggro control --bot rcae", "did you mean `race`?"),
        (
            "duel aggro control --bot face,race,trade",
            "more than two bots",
        ),
        ("duel aggro control --replay Orge", "did you mean `Ogre`?"),
        ("duel aggro frost-and-mist", "has no combat"),
    ] {
        assert!(User::new().error(line).contains(cause), "{line}");
    }
}
