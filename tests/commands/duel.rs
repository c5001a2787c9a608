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

#[test]
fn once_a_turn_by_name_starts_afresh_in_each_turn_and_each_game() {
    let user = User::new();
    let rates = ["once a turn", "once a turn by name"].map(|limit| {
        let boss = format!(
            "{{name='Boss', zone='leader', effects=['end of each turn, {limit}: damage 1 face']}}"
        );
        user.write(
            "d.toml",
            format!("game='hearthstone'\ncards=[{{name='Guy', count=30, cost=9}}, {boss}]"),
        );
        let duel = user.json("duel d.toml d.toml --set health=3 --seed 1 --games 50");
        [duel["draw_rate"].clone(), duel["turns"].clone()]
    });
    assert_eq!(rates[0], [1.0, 3.0]);
    assert_eq!(rates[0], rates[1]);
}

#[test]
fn a_card_can_be_swapped_out_under_the_best_policy() {
    let user = User::new();
    user.write(
        "d.toml",
        "game='hearthstone'\nmulligan={policy='best'}\nquestions=[{ask='Ace and Imp'}]
         cards=[{name='Ace', count=1, cost=1}, {name='Imp', count=1, cost=1}, {name='Guy', count=28, cost=2}]",
    );
    let duel = user.json("duel d.toml hs-aggro --impact --games 100 --seed 1");
    assert_eq!(duel["impact"][0].as_array().unwrap().len(), 3);
}

#[test]
fn mana_from_an_ability_may_pay_for_a_dear_card() {
    let user = User::new();
    let is_warned = |effect: &str| {
        let cards = format!(
            "{{name='Well', count=20, health=5, effects=['{effect}']}}, {{name='Titan', count=10, cost=12}}"
        );
        user.write("d.toml", format!("game='hearthstone'\ncards=[{cards}]"));
        user.run("duel d.toml d.toml --games 10")
            .errors
            .contains("never be paid")
    };
    assert!(is_warned("each turn: draw 1") && !is_warned("each turn: add 2"));
}
