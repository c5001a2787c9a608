//! What the `expert` does with set positions, and what it cannot see.

use super::*;
use crate::game::choice::Choice;
use crate::game::duel::bots::Players;

fn with_bodies(cards: &[&str]) -> Match {
    let bodies = ["Imp $1 1/1", "Wolf $2 3/2", "Ogre $4 4/5", "Giant $8 8/8"];
    mirror("", &[&bodies, cards].concat())
}

fn expert_turn<'a>(mut game: Game<'a>, sink: &mut impl Sink) -> Game<'a> {
    Players::new(|| game.blank()).take_turn(Bot::Expert, &mut game, sink);
    game
}

fn after(game: Game) -> Game {
    expert_turn(game, &mut ())
}

#[test]
fn burn_spares_a_healthy_face_and_finishes_a_weak_one() {
    let duel = with_bodies(&["Meteor $4: damage 5 any", "Arrow $2: damage 4 face"]);
    let at = |health| after(position(&duel, "Meteor Arrow", "", "").at_health([30, health]));
    assert_eq!(at(30).hand(), "Arrow Meteor");
    assert_eq!(at(9).finish().winner, Some(0));
    let game = after(position(&duel, "Meteor", "", "Imp Ogre"));
    assert_eq!(
        (game.boards()[1].as_str(), game.healths()),
        ("Imp 1/1", [30, 30])
    );
}

#[test]
fn a_clear_waits_for_a_board_and_comes_between_attacks_and_minions() {
    let duel = with_bodies(&["Doom $6: destroy all"]);
    for theirs in ["", "Imp"] {
        assert_eq!(after(position(&duel, "Doom", "", theirs)).hand(), "Doom");
    }
    let game = after(position(&duel, "Ogre Doom", "Wolf", "Giant Giant"));
    assert_eq!(
        (game.boards(), game.healths()),
        (["Ogre 4/5".into(), String::new()], [30, 27])
    );
}

#[test]
fn a_spell_and_an_attack_join_to_kill() {
    let duel = with_bodies(&["Spark $1: damage 2 any"]);
    assert_eq!(
        after(position(&duel, "Spark", "Wolf", "Ogre")).boards()[1],
        ""
    );
}

#[test]
fn it_clears_a_taunt_and_buffs_the_right_minion_for_the_win() {
    let cards = [
        "Paint $2: buff 3/0",
        "Spark $1: damage 2 any",
        "Twin $3 2/2 windfury",
        "Guard $2 1/2 taunt",
    ];
    let duel = with_bodies(&cards);
    let game = position(&duel, "Paint Spark", "Ogre Twin", "Guard").at_health([30, 14]);
    assert_eq!(after(game).finish().winner, Some(0));
}

/// The choices of a turn until it first takes a card from the pile.
struct Blindfold {
    pile: usize,
    choices: Vec<Choice>,
}

impl Sink for Blindfold {
    fn note(&mut self, game: &Game, event: Event) {
        if let Event::Chose(choice) = event
            && game.me().pile.len() == self.pile
        {
            self.choices.push(choice);
        } else if game.me().pile.len() != self.pile {
            self.pile = usize::MAX;
        }
    }
}

/// Has the expert take each turn twice: as it is, and with the hidden cards changed.
struct Spy(usize);

impl Sink for Spy {
    fn note(&mut self, game: &Game, event: Event) {
        if !matches!(event, Event::TurnBegan) {
            return;
        }
        let choices = |changed: Option<u64>| {
            let mut copy = game.blank();
            copy.copy_from(game);
            changed
                .into_iter()
                .for_each(|seed| copy.redeal_hidden(game.active, seed));
            let (pile, choices) = (game.me().pile.len(), Vec::new());
            let mut blindfold = Blindfold { pile, choices };
            expert_turn(copy, &mut blindfold);
            blindfold.choices
        };
        let real = choices(None);
        assert_eq!(real, choices(Some(game.turn.into())));
        self.0 += real.len();
    }
}

#[test]
fn it_sees_no_hidden_card() {
    let decks = ["hs-midrange", "hs-control"].map(bundled);
    let duel = Match::new(&decks[0], &decks[1], [Bot::Race; 2]).unwrap();
    let mut spy = Spy(0);
    (0..40).for_each(|index| _ = Referee::new(&duel).play(1, index, &mut spy));
    assert!(spy.0 > 1000, "{}", spy.0);
}

#[test]
fn it_beats_race_in_each_mirror() {
    for deck in ["hs-aggro", "hs-midrange", "hs-control"].map(bundled) {
        let duel = Match::new(&deck, &deck, [Bot::Expert, Bot::Race]).unwrap();
        let mut referee = Referee::new(&duel);
        let points: u64 = (0..300)
            .map(|index| referee.play(1, index, &mut ()).points(0))
            .sum();
        assert!(points > 2 * 190, "{}: {points}", deck.name);
    }
}
