//! The one engine that plays every duel, watched or in a batch.

mod army;
mod bots;
mod combat;
mod effects;
mod event;
mod setup;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod watch;

pub use bots::Bot;
pub use event::{Event, Sink};
pub use setup::Match;
pub use state::{Finish, Game};
pub use watch::watch;

use bots::Players;

/// Plays the games of one match, with buffers that serve them all.
pub struct Referee<'a> {
    duel: &'a Match,
    game: Game<'a>,
    players: Players<'a>,
}

impl<'a> Referee<'a> {
    pub fn new(duel: &'a Match) -> Self {
        Self { duel, game: Game::new(duel), players: Players::new(duel) }
    }

    /// Plays game `index` of the run that `seed` names. Deck A goes first in the even games.
    pub fn play(&mut self, seed: u64, index: u64, sink: &mut impl Sink) -> Finish {
        let game = &mut self.game;
        game.deal(seed, index, sink);
        self.players.sit_down(seed, index);
        while !game.is_over() && !sink.has_left() {
            game.begin_turn(sink);
            if !game.is_over() {
                self.players.take_turn(self.duel.bots[game.active], game, sink);
            }
            game.end_turn(sink);
        }
        sink.note(game, Event::Ended);
        game.finish()
    }
}
