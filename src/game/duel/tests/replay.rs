//! A duel is its seed and its choices.

use super::*;
use crate::game::recording::{Playable, assert_replays};

impl Playable for Match {
    fn play(&self, sink: &mut impl Sink) {
        Referee::new(self).play(1, 0, sink);
    }
}

#[test]
fn the_choices_alone_play_the_same_game_again() {
    for case in 1..150 {
        assert_replays(&invariants::invented_match(case), case);
    }
}
