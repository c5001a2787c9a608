//! The `sweep`, `balance` and `meta` commands, as a user runs them.

use crate::user::User;

#[test]
fn a_point_of_a_sweep_has_the_figures_of_its_duel() {
    let user = User::new();
    let sweep = user.json("sweep aggro control --over health=40..60:10 --games 500 --seed 3");
    let duel = user.json("duel aggro control --set health=50 --games 500 --seed 3");
    assert_eq!(
        (&sweep["points"][1]["value"], &sweep["assumptions"]["seed"]),
        (&50.0.into(), &3.into())
    );
    for key in [
        "games",
        "win_rate",
        "margin",
        "win_rate_first",
        "win_rate_second",
        "draw_rate",
        "turns",
        "balanced",
    ] {
        assert!(
            !duel[key].is_null() && sweep["points"][1][key] == duel[key],
            "{key}"
        );
    }
}

#[test]
fn a_spreadsheet_gets_the_points_of_a_sweep_without_its_chart() {
    let sheet = User::new().output("sweep aggro control --over health=40..60:10 --games 20 --csv");
    assert!(
        sheet.starts_with("health,wins,wins margin,first,second,verdict\n40,")
            && sheet.lines().count() == 4,
        "{sheet}"
    );
}

#[test]
fn a_suggested_fix_written_into_the_file_balances_the_match_on_any_threads() {
    let user = User::new();
    let write = |name: &str, cards: &str| {
        let text = format!(
            "game = 'vanilla'\nrules = {{health = 20}}\ncards = [{{name = 'Bear', cost = 2, count = 18}}, {cards}]"
        );
        user.write(name, text);
    };
    write(
        "a.toml",
        "{name = 'Nuke', count = 2, cost = 1, effects = ['damage 30 face']}",
    );
    write(
        "b.toml",
        "{name = 'Dart', count = 2, cost = 1, effects = ['damage 3 face']}",
    );
    let [one, many] = [1, 3].map(|threads| {
        user.json(&format!(
            "balance a.toml b.toml --games 2000 --seed 1 --threads {threads}"
        ))
    });
    assert_eq!(one, many);
    assert_eq!(one["balanced"], false);
    let changes = one["fixes"][0]["changes"].as_array().unwrap();
    assert!(
        changes.iter().all(|change| change["card"] == "Nuke"),
        "{changes:?}"
    );
    let [cost, effect] = [("cost", "1"), ("effects", "damage 30 face")].map(|(field, old)| {
        changes
            .iter()
            .find(|change| change["field"] == field)
            .map_or(old, |change| change["to"].as_str().unwrap())
    });
    write(
        "a.toml",
        &format!("{{name = 'Nuke', count = 2, cost = {cost}, effects = ['{effect}']}}"),
    );
    assert_eq!(
        user.json("balance a.toml b.toml --games 2000 --seed 1")["balanced"],
        true
    );
}

#[test]
fn no_verdict_rests_on_a_few_games_or_on_cards_that_are_not_played() {
    let user = User::new();
    user.write(
        "blank.toml",
        "game = 'hearthstone'\ncards = [{name = 'Riddle', count = 30}]",
    );
    for (field, cause) in [
        ("hs-aggro hs-control --games 2", "too few"),
        ("hs-aggro blank.toml --games 200", "as printed"),
    ] {
        for command in [
            "meta",
            "meta --hate Spark",
            "sweep --over health=30..31",
            "sweep --over health=30..31 --over draw=1..2",
            "balance --over health=30..31",
        ] {
            let output = user.output(&format!("{command} {field} --seed 1"));
            let (_, verdict) = output.split_once("Verdict: none").expect(command);
            assert!(verdict.contains(cause), "{output}");
        }
        assert!(user.error(&format!("balance {field}")).contains(cause));
    }
}

#[test]
fn every_table_fits_a_narrow_screen() {
    let user = User::new();
    let lines = [
        ("sweep aggro control --over ratio", "Balanced at ratio"),
        (
            "sweep aggro control --over health=10..300:10 --over card.Wolf.attack=3..4",
            "[ ] balanced",
        ),
        (
            "balance aggro control --over ratio=0..1",
            "No value tried is balanced",
        ),
        (
            "meta hs-midrange hs-aggro hs-control --hate Trapper --aimed-at hs-midrange",
            "replaces",
        ),
        (
            &format!("meta{}", " hs-aggro hs-control hs-midrange".repeat(10)),
            "Stone Abbey 29",
        ),
    ];
    for (line, words) in lines {
        let output = user.narrow_output(&format!("{line} --games 20 --seed 1"));
        assert!(output.contains(words), "{output}");
    }
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let user = User::new();
    user.is_refused(&[
        (
            "sweep aggro control --over ratio=4..2",
            1,
            "--over: the range 4..2 is backwards",
        ),
        (
            "sweep aggro control --over card.Wolff.cost=1..2",
            1,
            "did you mean `Wolf`",
        ),
        ("sweep aggro frost-and-mist --over health", 1, "no combat"),
        ("balance hs-aggro hs-control --bot search", 1, "too slow"),
        ("meta hs-aggro hs-control --bot race,face", 1, "--bot"),
        (
            "meta hs-aggro hs-control --hate Traper",
            1,
            "did you mean `Trapper`",
        ),
        ("sweep aggro control", 2, "--over"),
        ("meta aggro", 2, "2 values"),
        ("meta aggro control --copies 2", 2, "--hate"),
    ]);
}

#[test]
fn a_sweep_over_a_number_in_an_effect_plays_each_point() {
    let user = User::new();
    user.write(
        "d.toml",
        "game='hearthstone'\ncards=[{name='Zap', count=30, cost=1, effects=['damage 1 face']}]",
    );
    let sweep =
        user.json("sweep d.toml hs-control --over card.Zap.damage=1..21:20 --games 100 --seed 1");
    let wins = |point: usize| sweep["points"][point]["win_rate"].as_f64().unwrap();
    assert!(wins(0) < 0.3 && wins(1) > 0.9, "{sweep}");
}
