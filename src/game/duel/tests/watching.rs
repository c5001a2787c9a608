//! The log and the table of a watched game.

use super::*;
use crate::deck::Mulligan;
use crate::game::view::{Moment, StepKind};

#[test]
fn a_short_game_reads_well() {
    let deck = Deck::from_toml(
        "name = 'Pack'\ngame = 'hearthstone'\nrules = {health = 5, hand = 1, hand_second = 1}
         cards = [{name = 'Wolf', count = 9, cost = 2, attack = 3, health = 2, effects = ['damage 1 face']}]",
    );
    let mut picky = deck.clone();
    picky.mulligan = Some(Mulligan {
        hold: Some(vec!["[cost <= 1]".into()]),
        ..Mulligan::default()
    });
    let duel = Match::new(&deck, &picky, [Bot::Race; 2]).unwrap();
    let log: Vec<String> = watch(&duel, 1, 0, Moment::Step(0))
        .log
        .into_iter()
        .map(|step| step.text)
        .collect();
    assert_eq!(
        log,
        [
            "Pack A goes first and starts with Wolf.",
            "Pack B goes second, throws back Wolf, and starts with Wolf and the Coin.",
            "Turn 1: Pack A, with 5 health and 1 mana.",
            "Pack A draws Wolf.",
            "Pack A passes.",
            "Turn 2: Pack B, with 5 health and 1 mana.",
            "Pack B draws Wolf.",
            "Pack B spends the Coin for one more mana.",
            "Pack B plays Wolf (3/2) for 2 mana.",
            "Wolf deals 1 damage to Pack A, leaving 4.",
            "Turn 3: Pack A, with 4 health and 2 mana.",
            "Pack A draws Wolf.",
            "Pack A plays Wolf (3/2) for 2 mana.",
            "Wolf deals 1 damage to Pack B, leaving 4.",
            "Turn 4: Pack B, with 4 health and 2 mana.",
            "Pack B draws Wolf.",
            "Pack B plays Wolf (3/2) for 2 mana.",
            "Wolf deals 1 damage to Pack A, leaving 3.",
            "Wolf hits Pack A for 3, leaving 0.",
            "Pack B wins on turn 4 with 4 health left."
        ]
    );
}

#[test]
fn every_moment_shows_its_step_with_the_cards_in_it() {
    let duel = Match::new(
        &bundled("hs-midrange"),
        &bundled("hs-control"),
        [Bot::Race; 2],
    )
    .unwrap();
    let log = watch(&duel, 3, 1, Moment::Step(0)).log;
    for (number, step) in log.iter().enumerate() {
        let watched = watch(&duel, 3, 1, Moment::Step(number));
        assert_eq!((watched.shown, &watched.log), (number, &log));
        let cards = watched
            .table
            .players
            .iter()
            .flat_map(|player| player.hand.iter().chain(&player.board));
        let active: Vec<_> = cards.filter(|card| card.active).collect();
        let has_cards = [" draws ", " plays ", " attacks "]
            .iter()
            .any(|verb| step.text.contains(verb));
        assert!(
            !has_cards
                || (!active.is_empty() && active.iter().all(|card| step.text.contains(&card.name)))
        );
        assert!(step.kind != StepKind::Turn || active.is_empty());
    }
    let shown = watch(&duel, 3, 1, Moment::EndOfTurn(4)).shown;
    assert_eq!([log[shown].turn, log[shown + 1].turn], [4, 5]);
}
