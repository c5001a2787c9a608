//! Unsaved edits coming back.

use crate::sample::{
    DECK, Dashboard, RECOVERY, hundred_cards, kill, names_in, user, wait_for_draft, with_bolts,
};
use crate::support::keys::{DOWN, ENTER, ctrl};
use crate::support::user::User;

fn user_who_left_five_bolts() -> User {
    let user = user();
    assert_eq!(user.start("deck.toml").press("+qk").wait_for_exit(), 0);
    user
}

#[test]
fn u_drops_recovered_edits_for_good() {
    let user = user_who_left_five_bolts();
    user.start("deck.toml")
        .wait_for("Recovered")
        .press("u")
        .wait_for_count(4, "Bolt")
        .quit();
    assert_eq!(names_in(&user, RECOVERY), [""; 0]);
    assert_eq!(user.read("deck.toml"), DECK);
}

#[test]
fn recovered_edits_outlast_a_second_fault_and_go_once_saved() {
    let user = user_who_left_five_bolts();
    kill(user.start("deck.toml"));
    user.start("./deck.toml")
        .wait_for_count(5, "Bolt")
        .press(ctrl('s'))
        .wait_for("Saved")
        .quit();
    assert_eq!(user.read("deck.toml"), with_bolts(5));
    // A kill can leave a lock or an unfinished write, which a later start sweeps up.
    assert!(
        !names_in(&user, RECOVERY)
            .iter()
            .any(|name| name.ends_with(".toml"))
    );
}

#[test]
fn discarded_edits_do_not_come_back() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal.press("+");
    wait_for_draft(&user, "count = 5");
    assert_eq!(terminal.press("qd").wait_for_exit(), 0);
    assert_eq!(names_in(&user, RECOVERY), [""; 0]);
}

#[test]
fn recovered_edits_do_not_overwrite_a_newer_file_unasked() {
    let user = user_who_left_five_bolts();
    user.write("deck.toml", &with_bolts(2));
    let mut terminal = user.start("deck.toml");
    terminal
        .wait_for_count(5, "Bolt")
        .press(ctrl('s'))
        .wait_for("overwrite");
    assert_eq!(user.read("deck.toml"), with_bolts(2));
}

#[test]
fn a_pasted_deck_and_an_edited_bundled_deck_come_back() {
    let user = User::new();
    let mut terminal = user.start("aggro");
    terminal
        .press("+")
        .paste(&hundred_cards())
        .wait_for("Queen of Thorns")
        .hang_up();
    terminal.wait_for_exit();
    user.start("aggro")
        .wait_for("Recovered")
        .wait_for_count(5, "Imp");
    let mut terminal = user.start("");
    terminal.wait_for("Recovered").wait_for("Queen of Thorns");
    terminal
        .press("Skept")
        .press(ENTER)
        .wait_for("Saved")
        .quit();
    assert!(user.read("kept.toml").contains("Queen of Thorns"));
    assert!(!user.start("").text().contains("Queen of Thorns"));
}

const SET: &str = "format = 1\n\n[[cards]]\nname = \"Imp\"\ncost = 1\ntags = [\"horned\"]\n";
const ON_SET: &str = "format = 1\nname = \"Imps\"\ngame = \"vanilla\"\ncard_set = \"set.toml\"\n\n\
                      [[cards]]\nname = \"Imp\"\ncount = 20\n";

#[test]
fn edits_to_a_card_set_and_its_deck_come_back_and_go_together() {
    let user = User::new();
    user.write("set.toml", SET);
    user.write("imps.toml", ON_SET);
    let mut terminal = user.start("imps.toml");
    terminal
        .press(format!("+r{}Fiend{ENTER}", ctrl('u')))
        .wait_for_count(21, "Fiend");
    assert_eq!(terminal.press("qk").wait_for_exit(), 0);

    let mut terminal = user.start("imps.toml");
    terminal
        .wait_for("Recovered")
        .wait_for_count(21, "Fiend")
        .wait_for_row(&["Fiend", "horned"]);
    terminal
        .press("u")
        .wait_for_count(20, "Imp")
        .wait_for_absence("Imps*");
    terminal
        .press(ctrl('r') + &ctrl('s'))
        .wait_for("Saved")
        .quit();
    assert!(user.read("set.toml").contains("Fiend") && user.read("imps.toml").contains("Fiend"));
}

#[test]
fn a_deck_comes_back_with_the_card_set_that_it_was_given() {
    let user = User::new();
    user.write("set.toml", SET);
    user.write(
        "imps.toml",
        &ON_SET.replace("card_set = \"set.toml\"\n", ""),
    );
    let mut terminal = user.start("imps.toml");
    terminal
        .press(format!("E{DOWN}{DOWN}set.toml{ENTER}"))
        .wait_for_row(&["Imp", "horned"]);
    assert_eq!(terminal.press("qk").wait_for_exit(), 0);
    user.start("imps.toml")
        .wait_for("Recovered")
        .wait_for_row(&["Imp", "horned"]);
}

/// A server can take minutes to notice a dead link, and the user reconnects sooner.
#[test]
fn edits_are_found_while_their_dashboard_is_still_running() {
    let user = user();
    let mut stranded = user.start("deck.toml");
    stranded.press("+");
    wait_for_draft(&user, "count = 5");
    let mut terminal = user.start("deck.toml");
    terminal
        .wait_for("still running")
        .press("+")
        .press(ctrl('s'))
        .wait_for("Saved")
        .quit();
    stranded.hang_up();
    stranded.wait_for_exit();
    user.start("deck.toml").wait_for_count(6, "Bolt").quit();
}

#[test]
fn edits_that_pass_through_two_dropped_connections_come_back_once() {
    let user = user();
    let mut stranded = user.start("deck.toml");
    stranded.press("+");
    wait_for_draft(&user, "count = 5");
    let mut second = user.start("deck.toml");
    second.press("+").wait_for_count(6, "Bolt").hang_up();
    second.wait_for_exit();
    kill(stranded);
    user.start("deck.toml")
        .wait_for_count(6, "Bolt")
        .press(ctrl('s'))
        .wait_for("Saved")
        .quit();
    user.start("deck.toml").wait_for_count(6, "Bolt").quit();
}

#[test]
fn dropping_the_edits_of_a_running_dashboard_leaves_it_its_own_copy() {
    let user = user();
    let mut first = user.start("deck.toml");
    first.press("+");
    wait_for_draft(&user, "count = 5");
    let mut second = user.start("deck.toml");
    second
        .press("u")
        .wait_for_count(4, "Bolt")
        .press("j+")
        .press(ctrl('s'))
        .wait_for("Saved")
        .quit();
    kill(first);
    user.start("deck.toml")
        .wait_for("Recovered")
        .wait_for_count(5, "Bolt");
}
