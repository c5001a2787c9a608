//! Setting up a match, which may take solving a deck's mulligans.

use crate::deck::Deck;
use crate::game::duel::{Bot, Match};
use crate::lab::odds::{Oracle, Setting};
use crate::stats::Progress;
use crate::syntax::Problem;

/// A deck that asks for the best policy gets that of its game's usual turn.
pub fn pair(a: &Deck, b: &Deck, bots: [Bot; 2]) -> Result<Match, Problem> {
    Match::following([a, b], bots, |deck| {
        let setting = Setting {
            turn: deck.usual_turn(),
            ..Setting::default()
        };
        Ok(Oracle::new(deck, &setting, &Progress::default())?.policy)
    })
}
