//! The `build` and `explore` commands, and what a fix may do, as a user runs them.

use crate::user::User;

const QUICK: &str = "--effort 0.02 --games 400 --seed 1";

#[test]
fn a_built_deck_opens_alone_and_duels_as_reported() {
    let user = User::new();
    let line = format!("build hs-aggro --lock Spark=1 --lock Trapper=0 -o best.toml {QUICK}");
    let built = user.json(&line);
    let copies = |name: &str| {
        let mut cards = built["cards"].as_array().unwrap().iter();
        let card = cards.find(|card| card["name"] == name);
        card.map_or(0, |card| card["count"].as_u64().unwrap())
    };
    assert_eq!((copies("Spark"), copies("Trapper")), (1, 0));
    let duel = user.json("duel best.toml hs-aggro --games 400 --seed 1");
    assert_eq!(duel["win_rate"], built["win_rate"]);
    assert_eq!(duel["warnings"], serde_json::json!([]));
    assert!(user.error(&line).contains("exists already"));
}

#[test]
fn exploring_gives_the_same_decks_on_any_threads_and_writes_those_with_a_share() {
    let user = User::new();
    let [one, many] = [1, 3].map(|threads| {
        user.json(&format!(
            "explore hs-aggro hs-control --replies 1 -o on{threads} --threads {threads} {QUICK}"
        ))
    });
    assert_eq!(one, many);
    let shares = one["shares"].as_array().unwrap().iter();
    let played = shares.filter(|share| share.as_f64() > Some(0.0)).count();
    assert_eq!(user.path("on1").read_dir().unwrap().count(), played);
    assert_eq!(user.json("show on1/deck-1.toml")["size"], 30);
}

#[test]
fn uneven_seats_are_named_and_mended_by_a_rule() {
    let user = User::new();
    let line = "balance aggro control --set ratio=2.5 --games 2000 --seed 1";
    let plain = user.output(line);
    assert!(plain.contains("the seat decides") && !plain.contains("no card needs"));
    let fix = &user.json(&format!("{line} --seats"))["fixes"][0];
    let [first, second] =
        ["win_rate_first", "win_rate_second"].map(|key| fix["after"][0][key].as_f64().unwrap());
    assert!((first - second).abs() <= 0.2, "{fix}");
}

#[test]
fn a_fix_spares_locked_cards_only_nerfs_and_reaches_its_target() {
    let user = User::new();
    let deck =
        |cards: &str| format!("game = 'vanilla'\nrules = {{health = 20}}\ncards = [{cards}]");
    let minion = |name: &str, stats: u32| {
        format!("{{name = '{name}', count = 10, cost = 2, attack = {stats}, health = {stats}}},")
    };
    user.write("a.toml", deck(&(minion("Lion", 4) + &minion("Wolf", 4))));
    user.write("b.toml", deck(&(minion("Cat", 4) + &minion("Dog", 3))));
    let found = user
        .json("balance a.toml b.toml --lock lion --nerfs-only --target 50 --games 4000 --seed 1");
    let fixes = found["fixes"].as_array().unwrap();
    assert!(!fixes.is_empty());
    for fix in fixes {
        for change in fix["changes"].as_array().unwrap() {
            let rises = change["to"].as_str() > change["from"].as_str();
            let is_nerf = rises == (change["field"] == "cost");
            assert!(change["card"] != "Lion" && is_nerf, "{fix}");
        }
        assert!((fix["after"][0]["win_rate"].as_f64().unwrap() - 0.5).abs() <= 0.025);
    }
}

#[test]
fn what_cannot_be_built_is_refused_with_its_cause() {
    User::new().is_refused(&[
        ("build hs-aggro --lock Sparc", 1, "did you mean `Spark`"),
        ("build hs-aggro --lock Spark=3", 1, "the limit is 2"),
        ("build hs-aggro --bot search", 1, "quicker bot"),
        ("build frost-and-mist", 1, "no combat"),
        ("explore hs-aggro --replies 51", 2, "--replies"),
        ("explore hs-aggro --effort 0", 2, "0.01 to 100"),
    ]);
}

#[test]
fn a_built_deck_keeps_what_its_leader_names_and_needs_no_questions() {
    let user = User::new();
    user.write(
        "d.toml",
        "game='hearthstone'\nrules={size_min=4, size_max=4, health=10}\nmulligan={policy='best'}\nquestions=[{ask='Ace'}]
         cards=[{name='Hero', zone='leader', effects=['pay 2: search Poor']}, {name='Ace', count=2, cost=1, attack=5, health=5},
                {name='Good', count=1, cost=1, attack=4, health=4}, {name='Poor', count=1, cost=9, attack=1, health=1}]",
    );
    let built = user.output("build d.toml --from d.toml --effort 0.01 --games 50 --seed 1");
    assert!(built.contains("Good"), "{built}");
}
