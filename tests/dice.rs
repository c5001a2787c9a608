//! The `dice` and `play` commands, as a user runs them.

use assert_cmd::Command;
use serde_json::Value;

/// The exit status, standard output and standard error.
fn run(arguments: &str) -> (i32, String, String) {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_decklab"));
    command.args(arguments.split(' ')).current_dir(home.path()).env_clear().env("HOME", home.path());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(arguments: &str) -> Value {
    let (status, output, errors) = run(&format!("{arguments} --json"));
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn a_game_from_a_file_gets_the_whole_analysis() {
    let found = json("dice forge --best --swaps --type fire --turn 3 --games 100 --seed 1");
    assert_eq!(found["warnings"], serde_json::json!([]));
    assert_eq!((&found["dice"], &found["verdict"]["overloaded"]), (&7.into(), &"iron".into()));
    let length = |key: &str| found[key].as_array().unwrap().len();
    assert_eq!(["best", "swaps", "rounds"].map(length), [36, 18, 3]);
    assert!(found["best"][0]["round_two"]["dead_cards"].as_f64() < found["round_two"]["dead_cards"].as_f64());
    assert_eq!(found["draws"]["type"], "ember");
}

#[test]
fn the_report_fits_a_narrow_terminal() {
    let (_, output, _) = run("dice forge --best --swaps --played --type iron --games 100 --seed 1");
    assert!(output.contains("Move a die from frost to iron."));
    assert_eq!(output.lines().find(|line| line.chars().count() > 78), None);
}

#[test]
fn bad_input_and_bad_usage_name_their_cause() {
    let cases = [
        ("dice aggro", 1, "not played with dice"),
        ("dice forge --ratio -1", 1, "--ratio"),
        ("dice forge --risk 120", 1, "from 0 to 100"),
        ("dice forge --type irn", 1, "`iron`"),
        ("dice forge --risk 10 --ratio 3", 2, "--ratio"),
        ("play aggro --bot face", 2, "--vs"),
        ("play aggro --vs control --second --index 2", 1, "odd index"),
    ];
    for (arguments, expected, words) in cases {
        let (status, _, errors) = run(arguments);
        assert!(status == expected && errors.contains(words), "{arguments}: {status} {errors}");
    }
}

#[test]
fn a_reported_seed_repeats_the_game() {
    for deck in ["frost-and-mist", "aggro --vs control --second"] {
        let game = json(&format!("play {deck} --turn 3"));
        assert_eq!(game["turns"], 3);
        assert_eq!(json(&format!("play {deck} --turn 3 --seed {}", game["assumptions"]["seed"])), game);
    }
    assert!(run("play forge --seed 1 --csv").1.starts_with("turn,player,kind,text\n0,Village Smithy,draw,"));
}
