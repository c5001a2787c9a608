//! A game is its seed and its choices.

use std::collections::VecDeque;

use super::*;
use crate::deal::Opening;
use crate::game::cards::Step;
use crate::game::choice::{Choice, Offer, Pick, Player};

#[derive(Default)]
struct Recording {
    /// `None` ends a turn.
    choices: VecDeque<Option<Choice>>,
    events: Vec<String>,
}

impl Sink for Recording {
    fn note(&mut self, _: &Game, event: Event) {
        match event {
            Event::Chose(choice) => self.choices.push_back(Some(choice)),
            Event::TurnEnded => self.choices.push_back(None),
            Event::Dealt { .. } | Event::Ended => return,
            _ => {}
        }
        self.events.push(format!("{event:?}"));
    }
}

impl Player for Recording {
    fn pick(&mut self, _: &Game, _: &Pick) -> Option<CardId> {
        match self.choices.pop_front() {
            Some(Some(Choice::Pick(card))) => card,
            other => panic!("{other:?} for a pick"),
        }
    }

    fn accepts(&mut self, _: &Game, _: Offer) -> bool {
        self.choices.pop_front() == Some(Some(Choice::Accept(true)))
    }

    fn aim(&mut self, _: &Game, _: Source, _: &[Step]) -> Option<Aim> {
        match self.choices.pop_front() {
            Some(Some(Choice::Aim(aim))) => aim,
            other => panic!("{other:?} for an aim"),
        }
    }
}

#[test]
fn the_choices_alone_play_the_same_game_again() {
    for case in 1..150 {
        let duel = invariants::invented_match(case);
        let (mut first, mut again) = (Recording::default(), Recording::default());
        Referee::new(&duel).play(case, 0, &mut first);
        let mut game = duel.blank_game();
        game.reset(0);
        for (player, policy) in duel.policies.iter().enumerate() {
            let random = stream(case, 0, player as u64);
            game.deal(player, policy, random, &mut Opening::default(), &mut again);
        }
        while !game.is_over() {
            game.begin_turn(&mut again);
            game.draw_for_turn(&mut first, &mut again);
            while let Some(&Some(Choice::Move(chosen))) = first.choices.front() {
                first.choices.pop_front();
                game.make(chosen, &mut first, &mut again);
            }
            game.end_turn(&mut first, &mut again);
            assert_eq!(first.choices.pop_front(), Some(None), "case {case}");
        }
        assert_eq!(first.events, again.events, "case {case}");
    }
}
