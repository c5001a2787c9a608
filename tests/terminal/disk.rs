//! Disks that refuse a write, and files that someone else changes.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::sample::{DECK, Dashboard, RECOVERY, names_in, user, wait_for_draft, with_bolts};
use crate::support::keys::{ENTER, ESC, ctrl};
use crate::support::user::User;

/// As most editors save: beside the file, then over it.
fn save_in_an_editor(user: &User, name: &str, text: &str) {
    user.write("swap", text);
    fs::rename(user.path("swap"), user.path(name)).unwrap();
}

#[test]
fn a_full_disk_leaves_no_file_half_written() {
    let (user, long) = (
        User::new(),
        format!("{DECK}{}", "# A long note.\n".repeat(200)),
    );
    user.write("deck.toml", &long);
    let mut terminal = user.shell(r#"ulimit -f 1; exec "$DECKLAB" deck.toml"#);
    terminal
        .wait_for_dashboard()
        .press("+")
        .wait_for("cannot be kept");
    terminal
        .press(ctrl('s'))
        .wait_for("Not saved")
        .wait_for("Sample*");
    assert!(
        !terminal
            .press("q")
            .wait_for("discard")
            .text()
            .contains("next time")
    );
    terminal
        .press("s")
        .wait_for("Not saved")
        .process()
        .signal("TERM");
    terminal.wait_for("could not be kept").wait_for_exit();
    terminal.assert_restored();
    assert_eq!(user.read("deck.toml"), long);
    let left = [names_in(&user, ""), names_in(&user, RECOVERY)].concat();
    assert!(
        left.iter().all(|name| !name.starts_with(".decklab")),
        "{left:?}"
    );
}

#[test]
fn a_read_only_deck_is_left_alone_and_can_be_saved_elsewhere() {
    let user = user();
    fs::set_permissions(user.path("deck.toml"), fs::Permissions::from_mode(0o444)).unwrap();
    let mut terminal = user.start("deck.toml");
    terminal
        .press("+")
        .press(ctrl('s') + "q")
        .wait_for("read-only");
    terminal
        .press("Snowhere/copy")
        .press(ENTER)
        .wait_for("no such file");
    terminal
        .press("Scopy")
        .press(ENTER)
        .wait_for("Saved")
        .quit();
    assert_eq!(
        (user.read("deck.toml"), user.read("copy.toml")),
        (DECK.into(), with_bolts(5))
    );
}

#[test]
fn edits_are_kept_as_soon_as_the_disk_takes_them_again() {
    let user = user();
    // Permissions would not stop root.
    user.write(".local", "in the way");
    let mut terminal = user.start("deck.toml");
    terminal.press("+").wait_for("cannot be kept");
    fs::remove_file(user.path(".local")).unwrap();
    wait_for_draft(&user, "count = 5");
}

#[test]
fn saves_and_a_quit_that_arrive_in_one_bunch_ask_nothing() {
    let user = user();
    user.start("deck.toml")
        .press(format!("+{0}+{0}+{0}", ctrl('s')))
        .quit();
    assert_eq!(user.read("deck.toml"), with_bolts(7));
}

#[test]
fn a_deck_changed_in_an_editor_reloads_by_itself() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    save_in_an_editor(&user, "deck.toml", &with_bolts(2));
    terminal.wait_for_count(2, "Bolt").wait_for("Reloaded");
    user.write("deck.toml", &with_bolts(3));
    terminal
        .wait_for_count(3, "Bolt")
        .press("+")
        .press(ctrl('s'))
        .wait_for("Saved")
        .quit();
    assert_eq!(user.read("deck.toml"), DECK);
}

#[test]
fn a_card_set_changed_in_an_editor_reloads_too() {
    let user = User::new();
    user.write(
        "cards/set.toml",
        "[[cards]]\nname = 'Imp'\ntags = ['horned']\n",
    );
    user.write(
        "imps.toml",
        "card_set = 'cards/set.toml'\n[[cards]]\nname = 'Imp'\ncount = 20\n",
    );
    let mut terminal = user.start("imps.toml");
    save_in_an_editor(
        &user,
        "cards/set.toml",
        "[[cards]]\nname = 'Imp'\ntags = ['winged']\n",
    );
    terminal.wait_for_row(&["Imp", "winged"]).quit();
}

#[test]
fn a_change_on_the_disk_meets_unsaved_edits_and_neither_is_lost_unasked() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal.press("+").wait_for_count(5, "Bolt");
    save_in_an_editor(&user, "deck.toml", &with_bolts(2));
    terminal
        .wait_for("changed on the disk")
        .wait_for_count(5, "Bolt");
    terminal
        .press(ctrl('s'))
        .wait_for("overwrite")
        .press(ESC)
        .wait_for_absence("overwrite");
    assert_eq!(user.read("deck.toml"), with_bolts(2));

    terminal
        .press(ctrl('s'))
        .wait_for("overwrite")
        .press("r")
        .wait_for_count(2, "Bolt");
    terminal
        .press("u")
        .wait_for_count(5, "Bolt")
        .press(ctrl('s'))
        .wait_for("Saved");
    assert_eq!(user.read("deck.toml"), with_bolts(5));
}

#[test]
fn a_broken_edit_on_the_disk_names_its_line_and_the_open_deck_stays() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    save_in_an_editor(
        &user,
        "deck.toml",
        &DECK.replace("count = 4\n", "count = four\n"),
    );
    terminal.wait_for("line 8").wait_for_count(4, "Bolt");
    save_in_an_editor(&user, "deck.toml", &with_bolts(3));
    terminal
        .wait_for_count(3, "Bolt")
        .wait_for_absence("line 8")
        .quit();
}

#[test]
fn two_dashboards_on_one_deck_follow_each_other_and_ask_before_overwriting() {
    let user = user();
    let (mut one, mut other) = (user.start("deck.toml"), user.start("deck.toml"));
    one.press("+").press(ctrl('s')).wait_for("Saved");
    other
        .wait_for_count(5, "Bolt")
        .press("++")
        .wait_for_count(7, "Bolt");
    one.press("+")
        .wait_for_count(6, "Bolt")
        .press(ctrl('s'))
        .wait_for("Saved");
    other.press(ctrl('s')).wait_for("overwrite");
    assert_eq!(user.read("deck.toml"), with_bolts(6));
    other.press("o").wait_for("Saved").quit();
    one.wait_for_count(7, "Bolt").quit();
    assert_eq!(user.read("deck.toml"), with_bolts(7));
}

#[test]
fn a_list_points_to_the_deck_that_was_saved_from_it() {
    let user = User::new();
    user.write("list.txt", "4 Opt\n56 Island\n");
    user.start("list.txt")
        .press(ctrl('s'))
        .wait_for("Saved list.toml")
        .quit();
    user.start("list.txt").wait_for("are in list.toml").quit();
}

#[test]
fn a_list_that_changes_is_read_again_and_keeps_its_tags() {
    let user = User::new();
    user.write("list.txt", "4 Opt\n56 Island\n");
    let mut terminal = user.start("list.txt");
    terminal.wait_for_count(4, "Opt");
    save_in_an_editor(&user, "list.txt", "3 Opt\n57 Island\n");
    terminal
        .wait_for_count(3, "Opt")
        .press(format!("tcantrip{ENTER}"))
        .wait_for("t tag");
    save_in_an_editor(&user, "list.txt", "2 Opt\n58 Island\n");
    terminal.wait_for_count(2, "Opt").wait_for("cantrip");
}

#[test]
fn a_deck_whose_file_is_deleted_can_be_saved_or_recovered() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    fs::remove_file(user.path("deck.toml")).unwrap();
    terminal
        .wait_for("is gone")
        .press(ctrl('s'))
        .wait_for("Saved");
    assert_eq!(user.read("deck.toml"), DECK);
    terminal.press("+qk").wait_for_exit();
    fs::remove_file(user.path("deck.toml")).unwrap();
    user.start("deck.toml")
        .wait_for("Recovered")
        .wait_for_count(5, "Bolt");
}

#[test]
fn a_conflict_outlasts_a_second_recovery() {
    let user = user();
    user.start("deck.toml").press("+qk").wait_for_exit();
    user.write("deck.toml", &format!("{DECK}# theirs\n"));
    user.start("deck.toml")
        .wait_for("will ask first")
        .press("qk")
        .wait_for_exit();
    user.start("deck.toml")
        .press(ctrl('s'))
        .wait_for("changed by someone else");
}
