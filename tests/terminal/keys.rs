//! What links and terminals do to keys, pastes and the mouse.

use crate::sample::{CONFIG, Dashboard, user};
use crate::support::keys::{ENTER, ESC, click, ctrl, wheel_down};
use crate::support::terminal::Terminal;

/// Sends `Esc` alone and then the rest of its sequence, while `Goblin` is being renamed.
/// The form's going shows that the first part has been read.
fn split_while_typing<'a>(terminal: &'a mut Terminal, rest: &str) -> &'a mut Terminal {
    terminal.press("jr King").wait_for("Goblin King");
    terminal
        .press(ESC)
        .wait_for_absence("Goblin King")
        .press(rest)
}

#[test]
fn an_arrow_split_by_the_link_is_an_arrow_and_loses_no_typing() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    split_while_typing(&mut terminal, "[D")
        .press("x")
        .press(ENTER)
        .wait_for_count(32, "Goblin Kinxg");
}

#[test]
fn a_mouse_report_split_by_the_link_types_nothing() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    split_while_typing(&mut terminal, "[<0;12;5m")
        .press("s")
        .press(ENTER)
        .wait_for_count(32, "Goblin Kings");
}

#[test]
fn a_paste_split_by_the_link_is_not_run_as_keys() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    split_while_typing(
        &mut terminal,
        "[200~4 Bolt\r30 Goblin\r24 Mountain\r2 Squid\r\x1b[201~",
    );
    terminal
        .wait_for_count(2, "Squid")
        .wait_for_count(30, "Goblin");
}

#[test]
fn esc_joined_to_a_key_is_esc_and_then_that_key() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal
        .press("rxyz")
        .wait_for("xyz")
        .press(format!("{ESC}j+"));
    terminal
        .wait_for_count(33, "Goblin")
        .wait_for_absence("xyz");
}

#[test]
fn esc_destroys_nothing() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal
        .press(format!("+{}{ESC}+", ESC.repeat(6)))
        .wait_for_count(6, "Bolt");
}

#[test]
fn the_release_of_a_key_is_not_a_second_press() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    // `+` pressed and released, in the kitty keyboard protocol.
    terminal
        .press("\x1b[43;1:1u\x1b[43;1:3uj+")
        .wait_for_count(33, "Goblin")
        .wait_for_count(5, "Bolt");
}

#[test]
fn one_pasted_line_goes_into_the_field() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal
        .press("a")
        .paste("Séance of q and d\n")
        .press(ENTER)
        .wait_for_count(1, "Séance of q and d");
}

#[test]
fn a_click_focuses_a_pane_and_the_wheel_moves_in_it() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    let ((odds_column, odds_row), (column, row)) = (terminal.find("Odds"), terminal.find("Bolt"));
    // `a` asks a question in the Odds pane, and would add a card in the Deck pane.
    terminal
        .press(click(odds_column, odds_row + 1))
        .press("aland >= 3")
        .press(ENTER);
    terminal
        .press(wheel_down(column, row))
        .press("+")
        .wait_for_count(33, "Goblin");
    terminal.press(ctrl('s')).wait_for("Saved");
    assert!(user.read("deck.toml").contains("ask = \"land >= 3\""));
}

#[test]
fn the_mouse_can_be_left_to_the_terminal() {
    let user = user();
    assert!(
        user.start("deck.toml")
            .left_changed()
            .contains(&"mouse reports")
    );
    user.write(CONFIG, "mouse = false");
    let mut terminal = user.start("deck.toml");
    assert!(!terminal.left_changed().contains(&"mouse reports"));
    let (column, row) = terminal.find("Bolt");
    terminal
        .press(wheel_down(column, row))
        .press("+")
        .wait_for_count(5, "Bolt");
}
