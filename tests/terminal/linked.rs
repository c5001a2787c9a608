//! Decks that name other files: a card set, a file of rules, an opponent.

use std::fs;

use crate::sample::Dashboard;
use crate::support::keys::{ENTER, ESC, ctrl};
use crate::support::user::User;

const SET: &str = "cards = [{name='Imp', cost=1}]\n";
const DECK: &str =
    "name = 'Ants'\ngame = 'vanilla'\ncard_set = 'set.toml'\n[[cards]]\nname = 'Imp'\ncount = 9\n";

fn designer() -> User {
    let user = User::new();
    user.write("set.toml", SET);
    user.write("ants.toml", DECK);
    user
}

#[test]
fn undoing_a_change_of_card_set_sends_edits_to_the_old_set_again() {
    let user = designer();
    user.write("other.toml", SET);
    let mut terminal = user.start("ants.toml");
    // In one burst, so the keys after the form must wait for its files.
    terminal
        .press(format!(
            "E\t\t{}other{ENTER}uc7{ENTER}{}",
            ctrl('u'),
            ctrl('s')
        ))
        .wait_for("Saved set.toml")
        .quit();
    assert_eq!(
        [user.read("ants.toml"), user.read("other.toml")],
        [DECK, SET]
    );
    assert!(user.read("set.toml").contains("cost=7"));
}

#[test]
fn paths_stay_true_when_saving_elsewhere_is_given_up_or_undone() {
    let user = designer();
    fs::create_dir(user.path("sub")).unwrap();
    user.write("sub/taken.toml", "name = 'Taken'");
    let mut terminal = user.start("ants.toml");
    terminal
        .press(format!("+Ssub/taken{ENTER}"))
        .wait_for("exists already")
        .press(ESC)
        .wait_for("Imp");
    terminal.press(ctrl('s')).wait_for("Saved ants.toml");
    assert_eq!(user.read("ants.toml"), DECK.replace('9', "10"));
    terminal
        .press(format!("Ssub/new{ENTER}"))
        .wait_for("Saved sub/new.toml");
    terminal
        .press(format!("u+{}", ctrl('s')))
        .wait_for_count(11, "Imp")
        .quit();
    user.start("sub/new.toml")
        .wait_for_count(11, "Imp")
        .wait_for("3/3")
        .quit();
}

#[test]
fn a_deck_is_never_saved_over_its_own_card_set() {
    let user = designer();
    fs::create_dir(user.path("sub")).unwrap();
    user.start("ants.toml")
        .press(format!("Ssub/../set.toml{ENTER}"))
        .wait_for("open here")
        .quit();
    assert_eq!(user.read("set.toml"), SET);
}

#[test]
fn each_of_two_conflicts_is_asked_about() {
    let user = designer();
    let mut terminal = user.start("ants.toml");
    terminal
        .press(format!("+c7{ENTER}"))
        .wait_for_count(10, "Imp");
    user.write("ants.toml", &format!("{DECK}# theirs\n"));
    user.write("set.toml", &format!("{SET}# theirs\n"));
    terminal
        .press(ctrl('s'))
        .wait_for("ants.toml was changed")
        .press("o");
    terminal
        .wait_for("set.toml was changed")
        .press("r")
        .wait_for("Reloaded set.toml")
        .quit();
    assert!(
        user.read("ants.toml").contains("count = 10") && user.read("set.toml").contains("theirs")
    );
}

#[test]
fn an_opponent_that_cannot_be_opened_is_not_written_down() {
    designer()
        .start("ants.toml")
        .press(format!("Ozzqq{ENTER}"))
        .wait_for("no such file")
        .quit();
}

#[test]
fn a_saved_copy_of_a_bundled_card_set_serves_the_bundled_opponent_and_can_take_another_name() {
    let user = User::new();
    user.write("hs-cards.toml", "# Someone else's\n");
    let mut terminal = user.start("hs-aggro");
    terminal
        .press(format!("c3{ENTER}{}{ENTER}", ctrl('s')))
        .wait_for("hs-cards.toml exists already");
    terminal
        .press(format!("a{ENTER}"))
        .wait_for("Saved kobold-rush")
        .quit();
    assert_eq!(user.read("hs-cards.toml"), "# Someone else's\n");
    assert!(
        user.read("kobold-rush.toml")
            .contains("kobold-rush-cards.toml")
    );

    let user = User::new();
    let mut terminal = user.start("hs-aggro");
    terminal
        .press("X")
        .wait_for("Stone Abbey  Hearthstone")
        .press(format!("Gc77{ENTER}X"));
    terminal
        .press(format!("{}{ENTER}", ctrl('s')))
        .wait_for("Saved hs-cards.toml")
        .quit();
    user.start("kobold-rush.toml")
        .wait_for("Stone Abbey")
        .press("XG")
        .wait_for(" 77 ")
        .quit();
}

#[test]
fn the_decks_of_a_card_set_gather_from_their_folder() {
    let user = User::new();
    let deck = |name: &str, set: &str| {
        format!(
            "name = '{name}'\ngame = 'vanilla'\ncard_set = '{set}'\ncards = [{{name='Imp', count=9}}]"
        )
    };
    for (name, set) in [
        ("Ants", "set.toml"),
        ("Bees", "./set.toml"),
        ("Cats", "other.toml"),
    ] {
        user.write(&format!("{name}.toml"), &deck(name, set));
        user.write(set, "cards = [{name='Imp', cost=1}]");
    }
    let mut terminal = user.start("Ants.toml");
    terminal
        .press("3")
        .wait_for("Ants v Bees")
        .wait_for("2 decks")
        .quit();
}

#[test]
fn a_path_that_undo_brought_back_is_mended_before_settings_and_after_recovery() {
    let user = designer();
    fs::create_dir(user.path("sub")).unwrap();
    let mut terminal = user.start("ants.toml");
    terminal
        .press(format!("+Ssub/new{ENTER}"))
        .wait_for("Saved sub/new.toml");
    terminal
        .press(format!("uE2{ENTER}"))
        .wait_for("Ants2*")
        .wait_for("3/3")
        .press("uuuqk")
        .wait_for_exit();
    assert!(!user.path("sub/set.toml").exists());
    user.start("sub/new.toml")
        .wait_for("Recovered")
        .press(ctrl('s'))
        .wait_for("Saved")
        .quit();
    user.start("sub/new.toml")
        .wait_for_count(9, "Imp")
        .wait_for("3/3")
        .quit();
}

#[test]
fn keys_typed_ahead_of_a_deck_that_fails_to_open_do_nothing() {
    let user = designer();
    user.start("ants.toml")
        .press(format!("o./missing.toml{ENTER}d"))
        .wait_for("no such file")
        .quit();
}

#[test]
fn a_spreadsheet_of_cards_takes_edits_and_is_reloaded() {
    let user = User::new();
    let sheet = "Name;Cost;Attack;Health;Notes\r\nImp;1;2;1;cheap\r\nOrc;3;3;3;\r\n";
    user.write("cards.csv", sheet);
    let mut terminal = user.start("cards.csv");
    terminal
        .press(format!("c7{ENTER}{}", ctrl('s')))
        .wait_for("Saved cards.csv");
    assert_eq!(user.read("cards.csv"), sheet.replace("Imp;1", "Imp;7"));
    user.write("cards.csv", &sheet.replace("Orc;3;3", "Orc;3;x"));
    terminal.wait_for("row 3, column C (Attack)");
    user.write("cards.csv", sheet);
    terminal.wait_for("Reloaded cards.csv").quit();
    assert!(!user.path("cards.deck.toml").exists());
}
