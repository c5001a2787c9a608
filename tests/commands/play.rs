//! The `play` command, and the games that it keeps.

use crate::user::User;

/// The log of a game with a deck of this text.
fn log(deck: &str, options: &str) -> String {
    let user = User::new();
    user.write("d.toml", deck);
    user.output(&format!("play d.toml --seed 1 {options}"))
}

#[test]
fn a_kept_game_tells_cards_of_one_name_apart() {
    let user = User::new();
    let card = |id, draws| {
        format!("{{name='Pup', id='{id}', count=30, tags=['basic'], effects=['draw {draws}']}}")
    };
    user.write(
        "d.toml",
        format!("game='pokemon'\ncards=[{}, {}]", card("a", 1), card("b", 3)),
    );
    let played = user.json("play d.toml --seed 1 --turn 2 --keep g.game");
    assert_eq!(user.json("play g.game"), played);
}

#[test]
fn a_kept_game_is_neither_changed_by_a_rule_nor_written_over() {
    let user = User::new();
    user.output("play aggro --vs control --seed 1 --keep g.game");
    user.is_refused(&[
        ("show g.game --set hand=1", 1, "its own decks and rules"),
        ("convert g.game -o g.game", 1, "the file being read"),
    ]);
}

#[test]
fn a_back_with_nothing_on_it_can_be_played() {
    let deck = "game='lorcana'\ncards=[{name='Front // Back', count=60, cost=9, effects=['back nothing']}]";
    assert!(log(deck, "--turn 2").contains("Back"));
}

#[test]
fn one_treasure_does_not_pay_both_the_mana_and_a_sacrifice() {
    let deck = "game='magic'
        cards=[{name='Mine', count=30, cost='0', requires=['once a turn by name'], effects=['create 1 treasure']},
               {name='Dispute', count=30, cost='B', requires=['sacrifice [is(artifact)]'], effects=['draw 3']}]";
    let user = User::new();
    user.write("d.toml", deck);
    let by_turn =
        &user.json("odds d.toml cast(Dispute) --games 50 --turn 2")["questions"][0]["by_turn"];
    assert!(
        by_turn[1] == 0.0 && by_turn[2].as_f64() > Some(0.5),
        "{by_turn}"
    );
}

#[test]
fn a_resource_is_forfeited_only_once() {
    let deck = "game='lorcana'\ncards=[{name='Rite', count=60, cost=0, requires=['forfeit 2 mana'], effects=['draw 3']}]";
    assert_eq!(
        log(deck, "--turn 3 --toward Rite>=14")
            .matches("forfeit")
            .count(),
        1
    );
}

#[test]
fn a_minion_that_is_created_in_hand_is_not_summoned() {
    let deck = "game='hearthstone'
        cards=[{name='Call', count=30, cost=1, effects=['create 1 Wolf to hand']}, {name='Wolf', count=0, cost=9}]";
    let log = log(deck, "--vs d.toml --turn 2");
    assert!(
        log.contains("creates Wolf") && !log.contains("summons"),
        "{log}"
    );
}
