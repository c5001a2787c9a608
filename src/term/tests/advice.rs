//! What keys do in the Advice view.

use super::Driver;
use crate::app::key::Key;
use crate::app::message::Msg;

const COMBO: &str = "format = 1
game = 'magic'
questions = [{ask = 'Lock and Key and land >= 4 by turn 4'}]
cards = [
    {name = 'Lock', count = 4, cost = '{U}'},
    {name = 'Key', count = 4, cost = '{1}{U}'},
    {name = 'Mountain', count = 24},
    {name = 'Other', count = 28, copies = 28, cost = '{2}{R}'},
]
";

#[test]
fn the_best_policy_is_applied_and_undone() {
    let mut driver = Driver::new(COMBO);
    driver
        .press("> 4 Right")
        .shows("The best policy gets 26.2%; the deck's own gets 12.9%.");
    driver.press("Enter").shows("the deck's own gets 26.2%.");
    assert!(driver.file().contains("policy = \"best\""));
    assert_eq!(driver.press("u").file(), COMBO);
}

#[test]
fn a_typed_hand_is_completed_and_judged() {
    let mut driver = Driver::new(COMBO);
    driver.press("> 4 e Lo Tab K Tab").type_in("4 mount");
    driver.press("Enter").shows("the hand has 6 cards");
    driver.type_in("; oth");
    driver
        .press("Enter +")
        .shows("Put back Other.")
        .shows("16.6%");
}

#[test]
fn the_drill_counts_what_a_wrong_call_costs() {
    let screens = ["a", "x"].map(|call| Driver::new(COMBO).press("4 a").press(call).screen());
    let right = screens
        .iter()
        .filter(|screen| screen.contains("1 of 1 right; 0.0 points"));
    let wrong = screens.iter().filter(|screen| screen.contains("That cost"));
    assert_eq!(
        [right.count(), wrong.count()],
        [1, 1],
        "{}",
        screens.join("\n")
    );
}

#[test]
fn a_finding_is_one_key_from_its_fix() {
    let mut driver = Driver::new(&COMBO.replace("questions", "#"));
    driver.press("4").shows("Too few blue sources");
    assert!(driver.press("Enter").file().contains("Island"));
    assert!(!driver.press("u").file().contains("Island"));
}

#[test]
fn pages_that_mean_nothing_for_the_game_are_left_out() {
    let screen = Driver::new("hearthstone").press("4 Left").screen();
    assert!(
        screen.contains("[Drill]") && !screen.contains("Lands"),
        "{screen}"
    );
}

#[test]
fn a_page_without_what_it_needs_says_what_to_do() {
    Driver::new("yugioh")
        .press("4 d")
        .shows("cannot choose to mulligan");
    Driver::new("yugioh")
        .press("4 f")
        .shows("is not paid for with lands");
    let mut driver = Driver::new(&COMBO.replace("questions", "#"));
    driver
        .press("4 Right")
        .shows("adds the game's usual questions");
    driver.press("i").shows("The best policy gets");
}

#[test]
fn a_pasted_list_is_greeted_by_its_first_finding() {
    let mut driver = Driver::new("yugioh");
    let list = "name,count,cost\nMountain,22,\nIsland,2,\n".to_owned()
        + &(1..=9)
            .map(|card| format!("Spell {card},4,{{1}}{{U}}\n"))
            .collect::<String>();
    driver.send(Msg::Paste(list));
    driver.work(false);
    driver.shows("Too few blue sources");
}

#[test]
fn going_second_gets_a_keep_rule_of_its_own() {
    let mut driver = Driver::new(&format!("{COMBO}[mulligan]\nkeep = 'Lock'\n"));
    driver.press("s m Ctrl-u Key Enter");
    assert!(
        driver.file().contains("keep_second = \"Key\""),
        "{}",
        driver.file()
    );
    assert!(
        driver.file().contains("Lock'\nkeep_second") || driver.file().contains("keep = \"Lock\"")
    );
}

#[test]
fn the_lands_fill_in_and_can_be_stopped_and_started_again() {
    let mut driver = Driver::new(COMBO);
    for key in ["4", "Left"] {
        driver.send(Msg::Key(Key::parse(key).unwrap()));
    }
    driver.work(true);
    driver.shows("Lock").shows("Stopped before the end");
    driver.press("Enter").shows("nothing to apply yet");
    driver.send(Msg::Key(Key::parse("r").unwrap()));
    assert!(driver.app.model.results.is_busy());
    driver.send(Msg::Key(Key::parse("Esc").unwrap()));
    assert!(!driver.app.model.results.is_busy());
    driver.press("r").shows("After these swaps");
    assert!(driver.press("Enter").file().contains("Island"));
    assert_eq!(driver.press("u").file(), COMBO);
}
