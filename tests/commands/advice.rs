//! The `check`, `mulligan` and `lands` commands.

use crate::user::User;

const DECK: &str = r#"
format = 1
game = "magic"
questions = [{ ask = "Lock and Key and land >= 4" }]
cards = [
    { name = "Mountain", count = 24 }, # all red
    { name = "Lock", count = 4, cost = "{U}" },
    { name = "Key", count = 4, cost = "{1}{U}" },
    { name = "Other", count = 28, copies = 28, cost = "{2}{R}" },
]
"#;

fn user() -> User {
    let user = User::new();
    user.write("deck.toml", DECK);
    user
}

#[test]
fn a_hand_gets_both_chances_and_a_verdict() {
    let report = user().json("mulligan deck.toml --turn 4 --hand Lo;K;M;M;M;M;O --taken 1");
    let hand = &report["hand"];
    assert_eq!(hand["keep"]["probability"], 1.0);
    assert_eq!(hand["mulligan"]["probability"], report["hands"][2]["value"]);
    assert_eq!([&hand["verdict"], &hand["put_back"][0]], ["keep", "Other"]);
}

#[test]
fn swapped_lands_are_written_with_the_files_comments() {
    let user = user();
    let advised = user.json("lands deck.toml --games 600 --seed 1 -o new.toml");
    assert_eq!(advised["swaps"][0]["add"], "Island");
    let written = std::fs::read_to_string(user.path("new.toml")).unwrap();
    assert!(written.contains("# all red"), "{written}");
    let again = user.json("lands new.toml --games 600 --seed 1");
    assert_eq!(
        again["colours"][0]["sources"],
        advised["swaps"][0]["copies"]
    );
    assert_eq!(again["count"]["now"], 24);
}

#[test]
fn a_duel_follows_the_best_policy() {
    let user = User::new();
    let deck = "game = 'hearthstone'\nquestions = [{ask = 'Cheap >= 2'}]
        cards = [{name = 'Cheap', count = 8, cost = 1, copies = 30}, {name = 'Dear', count = 22, cost = 9, copies = 30}]\n";
    user.write("plain.toml", deck);
    user.write("best.toml", format!("{deck}[mulligan]\npolicy = 'best'"));
    let told = |deck| user.output(&format!("duel {deck} plain.toml --games 200 --seed 1"));
    assert_ne!(told("best.toml"), told("plain.toml"));
}

#[test]
fn past_a_limit_a_command_refuses_and_check_says_what_it_left_out() {
    let user = User::new();
    user.write("large.toml", DECK.replace("count = 24", "count = 965"));
    let questions = "{ ask = 'Lock' },".repeat(50);
    user.write(
        "asked.toml",
        DECK.replace("questions = [", &format!("questions = [{questions}")),
    );
    user.is_refused(&[
        (
            "lands large.toml",
            1,
            "the limit for weighing lands is 1000",
        ),
        ("mulligan asked.toml", 1, "at most 50 questions"),
    ]);
    assert!(
        user.output("check large.toml")
            .contains("lands were not checked")
    );
}

#[test]
fn what_cannot_be_advised_on_says_what_to_do() {
    user().is_refused(&[
        ("mulligan yugioh", 1, "cannot choose to mulligan"),
        (
            "mulligan deck.toml --hand Lock;Lock;Lock;Lock;Lock",
            1,
            "only 4 copies of Lock",
        ),
        ("mulligan deck.toml --taken 1", 2, "--hand"),
        ("lands hearthstone", 1, "`check` has advice"),
        ("lands deck.toml --from-pool", 1, "pool fetch magic"),
    ]);
}

#[test]
fn lands_writes_over_no_input_and_says_what_a_format_loses() {
    let user = User::new();
    user.output("convert magic -o deck.toml");
    user.is_refused(&[("lands deck.toml -o deck.toml", 1, "the file being read")]);
    let ran = user.run("lands deck.toml --games 50 --seed 1 -o new.txt");
    assert!(ran.errors.contains("leaves out"), "{ran:?}");
}
