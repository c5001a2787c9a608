//! Playing by hand, at the smallest size.

use crate::support::keys::{BACKSPACE, ENTER, ESC};
use crate::support::terminal::Terminal;
use crate::support::user::User;

fn keep(terminal: &mut Terminal, file: &str) {
    terminal.press("w").wait_for("Keep the game in");
    terminal.press(file).press(ENTER).wait_for("Wrote");
}

#[test]
fn a_whole_duel_is_played_with_a_move_taken_back_and_is_replayed() {
    let user = User::new().size(80, 24);
    let mut terminal = user.start("hs-aggro --seed 1");
    terminal
        .wait_for("Stone Abbey")
        .press("J")
        .wait_for("Throw any back");
    terminal
        .press(ENTER)
        .wait_for("Your move")
        .wait_for_row(&["Stone Abbey", "hand 5"]);
    terminal.press(" ").wait_for("turn 3");
    terminal
        .press(BACKSPACE)
        .wait_for("turn 1")
        .wait_for("▸End the turn");
    terminal
        .press("c")
        .wait_for("the chance of a win")
        .wait_for("★");
    // The first option is a card or an attack for as long as there is one.
    terminal
        .press("cg")
        .press(ENTER.repeat(200))
        .wait_for("game over");
    terminal
        .wait_for("The moves that cost the most")
        .wait_for("chance of");
    keep(&mut terminal, "duel.game");
    let file = user.read("duel.game");
    assert!(
        file.contains("you: Play ") && file.contains("unfinished = false"),
        "{file}"
    );

    let mut told = user.shell(r#""$DECKLAB" play duel.game | tail -n 1"#);
    assert_eq!(told.wait_for("wins on turn").wait_for_exit(), 0);
    let ending: Vec<String> = told.text().split_whitespace().map(str::to_owned).collect();
    let ending = ending[..ending.iter().position(|word| word == "turn").unwrap() + 2].join(" ");
    let mut replay = user.size(160, 30).start("duel.game");
    replay.wait_for("replay").wait_for("the deal");
    replay
        .press(" ".repeat(60))
        .wait_for("game over")
        .wait_for(&ending);
}

#[test]
fn a_solitaire_game_is_begun_kept_and_finished_later() {
    let user = User::new().size(80, 24);
    let mut terminal = user.start("magic --seed 1");
    terminal.press("J").wait_for("Keep this hand?");
    terminal
        .press("j")
        .press(ENTER)
        .wait_for("Keep 6 of these?");
    terminal.press(ENTER).wait_for("1 card to the bottom");
    terminal
        .press(ENTER.repeat(2))
        .press("  ")
        .wait_for("turn 3");
    terminal
        .press(ESC)
        .wait_for("This game is not over")
        .press("k");
    terminal
        .wait_for("Keep the game in")
        .press("alone.game")
        .press(ENTER)
        .wait_for("Wrote");

    let mut later = user.start("alone.game");
    later.wait_for("Your move").wait_for("turn 3");
    later
        .press("G")
        .press(ENTER)
        .wait_for("The game stops after");
    later.press(BACKSPACE).wait_for("▸End the game");
    later
        .press("J ")
        .wait_for_absence("Your move")
        .wait_for("turn 3");
}

#[test]
fn dice_are_chosen_one_by_one() {
    let user = User::new().size(80, 24);
    let mut terminal = user.start("frost-and-mist --seed 1");
    terminal
        .press("J")
        .wait_for("Your move")
        .wait_for("End the round");
    terminal.press(ENTER.repeat(40)).press("c");
    keep(terminal.wait_for("no dead card"), "dice.game");
    let file = user.read("dice.game");
    assert!(
        file.contains("you: Spend ") && file.contains("you: Use "),
        "{file}"
    );
}
