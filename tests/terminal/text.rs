//! What reaches the screen and the clipboard: odd names, odd sizes, copies.

use crate::sample::{DECK, Dashboard, user};
use crate::support::keys::{ENTER, TAB, ctrl};
use crate::support::user::User;

#[test]
fn wide_and_combining_names_are_cut_by_their_width() {
    let user = user();
    let mut plain = user.start("deck.toml");
    let ((_, row), (column, _)) = (plain.find("Bolt"), plain.find("Odds"));
    let borders = |screen: &vt100::Screen, row: u16| -> Vec<u16> {
        (0..column)
            .filter(|&x| screen.cell(row, x).unwrap().contents() == "│")
            .collect()
    };
    let expected = borders(&plain.wait_for("39.9%").screen(), row);
    assert!(expected.len() >= 2);

    let names = DECK
        .replace("Bolt", &"稲妻".repeat(30))
        .replace("Goblin", &"e\u{301}".repeat(60));
    user.write("wide.toml", &names);
    let mut terminal = user.start("wide.toml");
    terminal
        .wait_for("稲妻稲妻")
        .wait_for("e\u{301}e\u{301}")
        .wait_for_screen("straight borders", |screen| {
            borders(screen, row) == expected && borders(screen, row + 1) == expected
        });
}

#[test]
fn control_characters_in_a_deck_are_shown_and_never_sent() {
    let user = User::new();
    let deck = DECK
        .replace("Bolt", r"Bolt\u001b[5m\u0007")
        .replace("burn", r"hot\u009b5m");
    user.write("deck.toml", &deck.replace("Sample", r"Sam\u001b[5mple"));
    let mut dashboard = user.start("deck.toml");
    let copied = dashboard
        .wait_for_count(4, "Bolt")
        .wait_for("39.9%")
        .press("y")
        .wait_for_clipboard();
    dashboard
        .press("e")
        .paste("\x1b[5m\x07")
        .press(ENTER)
        .press(ctrl('c'))
        .press(ctrl('l'));
    dashboard.process().signal("TERM");
    dashboard.wait_for_exit();
    let mut command = user.shell(r#""$DECKLAB" show deck.toml && "$DECKLAB" play deck.toml"#);
    assert_eq!(command.wait_for("Bolt").wait_for_exit(), 0);
    for output in [dashboard.output(), command.output(), copied] {
        assert!(
            !output.contains("\x1b[5m") && !output.contains(['\x07', '\u{9b}']),
            "{output:?}"
        );
    }
}

#[test]
fn any_size_will_do_and_a_small_one_shows_one_pane_at_a_time() {
    // With no PATH, crossterm cannot fall back on `tput` for a size of 0x0.
    let user = user().env("PATH", "").size(0, 0);
    let mut terminal = user.spawn(crate::support::user::DECKLAB, &["deck.toml"]);
    terminal.wait_for_screen("the dashboard", vt100::Screen::alternate_screen);
    for (count, (columns, rows)) in (5..).zip([
        (1, 1),
        (0, 0),
        (2, 50),
        (200, 2),
        (0, 9),
        (13, 7),
        (400, 120),
    ]) {
        terminal.resize(columns, rows).press("+");
        crate::sample::wait_for_draft(&user, &format!("count = {count}\n"));
    }
    terminal
        .resize(60, 20)
        .wait_for_count(11, "Bolt")
        .wait_for_absence("Odds");
    terminal
        .press(TAB)
        .wait_for("Odds")
        .wait_for_absence("Mountain");
    terminal
        .resize(80, 24)
        .wait_for_count(24, "Mountain")
        .wait_for("Odds");
    assert_eq!(terminal.press("qd").wait_for_exit(), 0);
    terminal.assert_restored();
}

#[test]
fn results_are_copied_through_the_terminal_and_a_deck_goes_to_a_file() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    let copied = terminal
        .wait_for("39.9%")
        .press(TAB)
        .press("y")
        .wait_for_clipboard();
    assert!(copied.contains("39.9"), "{copied}");
    terminal
        .press("Ytext")
        .press(ENTER)
        .press("fout.txt")
        .press(ENTER)
        .wait_for("Wrote")
        .quit();
    assert!(user.read("out.txt").contains("4 Bolt\n"));
}
