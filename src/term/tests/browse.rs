//! The card browser.

use std::sync::Arc;

use super::Driver;
use crate::app::message::Msg;
use crate::deck::Pool;
use crate::formats::pool::tests::reduce;

const ASHES: &str = r#"[
{"name": "Ada Ember", "stub": "ada", "type": "Phoenixborn", "text": "", "spellboard": 4, "life": 16},
{"name": "Bo Frost", "stub": "bo", "type": "Phoenixborn", "text": "", "spellboard": 3, "life": 19},
{"name": "Bo's Charm", "stub": "charm", "type": "Action Spell", "cost": ["1 [[basic]]"], "phoenixborn": "Bo Frost", "text": "Draw 1 card."},
{"name": "Honey Trap", "stub": "trap", "type": "Action Spell", "cost": ["1 [[charm:class]]"], "text": "Exhaust a bear."},
{"name": "Summon Snow Bear", "stub": "bear", "type": "Ready Spell", "cost": ["1 [[natural:class]]"], "text": "[[main]] - 2 [[natural:class]]: Place a conjuration."}
]"#;

fn with_pool(deck: &str, pool: &str) -> Driver {
    let mut driver = Driver::new(deck);
    let pool: Arc<dyn Pool> = Arc::new(reduce(pool.as_bytes()).unwrap());
    driver.send(Msg::Pool {
        document: 0,
        pool: Some(pool),
    });
    driver
}

fn cards(driver: &Driver) -> String {
    let cards = driver.app.model.deck().cards.iter();
    let cards = cards.map(|card| format!("{} {} {}", card.count, card.name(), card.zone.name()));
    cards.collect::<Vec<_>>().join(", ")
}

#[test]
fn a_card_is_found_read_and_added_up_to_its_limit() {
    let mut driver = with_pool("game = 'ashes'", ASHES);
    driver.press("B bear").shows("2 of 5").shows("conjuration");
    driver.press("Enter Enter Enter Enter").shows("the limit");
    driver.press("Down").shows("Exhaust a bear");
    driver.press("Enter Enter Ctrl-x Up Ctrl-x");
    assert_eq!(cards(&driver), "2 Summon Snow Bear main, 1 Honey Trap main");
    // The file holds only what the pool cannot tell.
    assert!(!driver.file().contains("natural"));
    driver.press("Down Ctrl-x Esc");
    assert_eq!(cards(&driver), "2 Summon Snow Bear main");
    driver.press("u");
    assert_eq!(cards(&driver), "2 Summon Snow Bear main, 1 Honey Trap main");
}

#[test]
fn the_filter_follows_the_dice_and_the_leader_that_is_added() {
    let mut driver = with_pool("game = 'ashes'\ndice = {charm = 10}", ASHES);
    driver.press("B snow").shows("Tab shows the 1 other");
    driver.press("Tab").shows("1 of 5");
    driver.press("Tab Ctrl-u").shows("4 of 5");
    driver.press("Enter").shows("3 of 5");
    driver.press("Down Enter").shows("4 of 5");
    assert_eq!(cards(&driver), "1 Bo Frost leader");
}

#[test]
fn cards_of_one_name_are_added_by_their_printing() {
    let pool = include_str!("../../../tests/fixtures/formats/tcgdex.json");
    let mut driver = with_pool("game = 'pokemon'", pool);
    driver
        .press("B")
        .press("n:sprig Space hp=40 Enter Ctrl-u n:sprig Space hp>40");
    driver.press("Enter Enter Enter Enter").shows("the limit");
    assert_eq!(cards(&driver), "1 Sprigling main, 3 Sprigling main");
    assert!(driver.file().contains("OLD 3") && driver.file().contains("NEW 7"));
}

#[test]
fn without_a_pool_it_says_what_to_do() {
    Driver::new("game = 'ashes'")
        .press("B")
        .shows("F fetches it");
    Driver::new("game = 'generic'")
        .press("B")
        .shows("no card pool");
}

#[test]
fn it_is_drawn_at_any_size() {
    let mut driver = with_pool("game = 'ashes'", ASHES);
    driver.press("B bear").press("Enter");
    for (columns, rows) in [(1, 1), (7, 4), (40, 12), (79, 23), (300, 90)] {
        driver = driver.sized(columns, rows);
        assert_eq!(
            driver.press("Ctrl-o").screen().split('\n').count(),
            usize::from(rows)
        );
    }
}

#[test]
fn it_opens_and_takes_letters_before_the_pool_is_laid_out() {
    let mut driver = with_pool("game = 'ashes'", ASHES);
    driver.type_in("Bbear");
    driver.shows("Reading the pool").press("").shows("2 of 5");
    driver.press("Esc").type_in("B");
    driver.shows("5 of 5");
}

#[test]
fn keys_that_come_in_a_bunch_before_the_list_still_act_on_it() {
    let mut driver = with_pool("game = 'ashes'", ASHES);
    driver.press("B bear Down Enter Enter Ctrl-x Esc");
    assert_eq!(cards(&driver), "1 Honey Trap main");
}
