//! A designer's long searches.

use crate::support::comes_true;
use crate::support::keys::{DOWN, ENTER, ctrl};
use crate::support::user::User;

#[test]
fn a_spreadsheets_broken_card_is_found_and_fixed_and_its_best_deck_is_met() {
    let user = User::new().size(120, 40);
    let row = |(number, cost)| format!("Pawn {number};{cost};{cost};{cost};art {number}\n");
    let pawns = [1, 1, 2, 2, 2, 3, 3, 3].into_iter().enumerate();
    let pawns: String = pawns.map(row).collect();
    let sheet = format!("Name;Cost;Attack;Health;Art\nGiant;1;7;7;none yet\n{pawns}");
    user.write("cards.csv", &sheet);
    let mut terminal = user.start(
        "cards.csv --game hearthstone --set size_min=10 --set size_max=10 --set health=15 --seed 1",
    );
    terminal
        .press(format!("3L{DOWN}{DOWN}0.25{DOWN}1{ENTER}x"))
        .wait_for("Far stronger than the rest: Giant")
        .wait_for("The best reply that is left")
        .press(ENTER)
        .wait_for("Fix Giant")
        .press(ENTER)
        .wait_for("Applied: Giant")
        .press(ctrl('s'))
        .wait_for("Saved cards.csv");
    let saved = user.read("cards.csv");
    assert!(saved != sheet && saved.ends_with(&format!(";none yet\n{pawns}")));
    terminal
        .press("B")
        .wait_for("The best deck found wins")
        .press(ENTER)
        .wait_for("Play against it")
        .press(ENTER)
        .wait_for("Best reply");
}

#[test]
fn an_interrupted_build_gives_its_best_deck_so_far() {
    let user = User::new().size(80, 60);
    // The search is brief, and the games that confirm its deck would take hours.
    let arguments = "build hs-aggro --effort 0.01 --games 10000000000 -o best.toml";
    let arguments: Vec<&str> = arguments.split(' ').collect();
    let mut terminal = user.spawn(crate::support::user::DECKLAB, &arguments);
    assert!(comes_true(|| terminal.process().cpu_ticks() > 100));
    terminal
        .press(ctrl('c'))
        .wait_for("best so far")
        .wait_for("the field")
        .wait_for_exit();
    assert!(user.read("best.toml").contains("Best reply"));
}
