//! The dashboard at the limits of a deck file.

use crate::support::keys::{ENTER, TAB};
use crate::support::user::User;

#[test]
fn the_largest_deck_takes_edits_and_refuses_one_card_more() {
    let card = |number: u32| {
        format!(
            "[[cards]]\nname = 'Card {number}'\ncount = 5\ncost = {}\ntags = ['t{}']\n",
            number % 9,
            number % 7
        )
    };
    let cards: String = (0..2000).map(card).collect();
    let user = User::new();
    user.write(
        "big.toml",
        &format!("game = 'lorcana'\n{cards}[[questions]]\nask = 't0 >= 2 and t1'\n"),
    );
    let mut terminal = user.start("big.toml --turn 1000");
    terminal
        .wait_for("10000 cards")
        .press("+")
        .wait_for("the limit is 10000");
    terminal
        .press("G-")
        .wait_for("9999 cards")
        .wait_for("4 Card 1999");
    terminal
        .press(format!("aOne more{ENTER}"))
        .wait_for("the limit is 2000");
}

#[test]
fn a_paste_or_a_question_past_its_limit_is_refused_and_the_deck_stays() {
    let user = User::new();
    let mut terminal = user.start("magic");
    terminal
        .wait_for_dashboard()
        .paste(&"1 Opt\n".repeat(1_000_000))
        .wait_for("5 MiB")
        .wait_for("Izzet Tempo");
    terminal
        .press(format!("{TAB}a"))
        .wait_for("New question")
        .paste(&"land and ".repeat(10_000))
        .wait_for("4096");
}
