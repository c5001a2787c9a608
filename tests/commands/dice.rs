//! The `dice` and `play` commands, as a user runs them.

use crate::user::User;

#[test]
fn a_game_from_a_file_gets_the_whole_analysis() {
    let found =
        User::new().json("dice forge --best --swaps --type fire --turn 3 --games 100 --seed 1");
    assert_eq!(found["warnings"], serde_json::json!([]));
    assert_eq!(
        (&found["dice"], &found["verdict"]["overloaded"]),
        (&7.into(), &"iron".into())
    );
    let length = |key: &str| found[key].as_array().unwrap().len();
    assert_eq!(["best", "swaps", "rounds"].map(length), [36, 18, 3]);
    assert!(
        found["best"][0]["round_two"]["dead_cards"].as_f64()
            < found["round_two"]["dead_cards"].as_f64()
    );
    assert_eq!(found["draws"]["type"], "ember");
}

#[test]
fn the_report_fits_a_narrow_terminal() {
    let output = User::new()
        .narrow_output("dice forge --best --swaps --played --type iron --games 100 --seed 1");
    assert!(output.contains("Move a die from frost to iron."));
}

#[test]
fn bad_input_and_bad_usage_name_their_cause() {
    User::new().is_refused(&[
        ("dice aggro", 1, "not played with dice"),
        ("dice forge --ratio -1", 1, "--ratio"),
        ("dice forge --risk 120", 1, "from 0 to 100"),
        ("dice forge --turn 0", 1, "first round"),
        ("dice forge --type irn", 1, "`iron`"),
        ("dice forge --risk 10 --ratio 3", 2, "--ratio"),
        ("play aggro --bot face", 2, "--vs"),
        ("play aggro --vs control --second --index 2", 1, "odd index"),
    ]);
}

#[test]
fn a_reported_seed_repeats_the_game() {
    for deck in ["frost-and-mist", "aggro --vs control --second"] {
        let game = User::new().json(&format!("play {deck} --turn 3"));
        assert_eq!(game["turns"], 3);
        assert_eq!(
            User::new().json(&format!(
                "play {deck} --turn 3 --seed {}",
                game["assumptions"]["seed"]
            )),
            game
        );
    }
    assert!(
        User::new()
            .output("play forge --seed 1 --csv")
            .starts_with("turn,player,kind,text\n0,Village Smithy,draw,")
    );
}

#[test]
fn a_list_without_costs_does_not_pass_for_perfect() {
    let user = User::new();
    user.write(
        "deck.toml",
        "game = 'ashes'\ncards = [{name = 'Gilder', count = 3, tags = ['ally']}]",
    );
    assert!(
        user.run("dice deck.toml")
            .errors
            .contains("No cost is known for 3 cards")
    );
    assert!(
        !user
            .run("dice frost-and-mist")
            .errors
            .contains("No cost is known")
    );
}
