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

use crate::game::seat::CardId;
use crate::stats::{below, stream};
use bots::Players;

/// The lanes of a game's random streams. Each is followed by the same for deck B.
const PILE_LANE: u64 = 0;
const BOT_LANE: u64 = 2;
const SWAP_LANE: u64 = 4;

/// Plays the games of one match, with buffers that serve them all.
pub struct Referee<'a> {
    duel: &'a Match,
    game: Game<'a>,
    players: Players<'a>,
    swap: Option<Swap>,
}

/// One player's deck without one of its cards.
struct Swap {
    player: usize,
    card: CardId,
    others: Vec<CardId>,
    copies: Vec<CardId>,
}

impl<'a> Referee<'a> {
    pub fn new(duel: &'a Match) -> Self {
        Self { duel, game: Game::new(duel), players: Players::new(duel), swap: None }
    }

    /// From now on, deals each copy of a player's card as another card of its deck, picked anew for each game.
    /// The other cards lie as they did, so a game with the card and without it are a fair pair.
    pub fn swap_out(&mut self, swap: Option<(usize, usize)>) {
        self.swap = swap.and_then(|(player, card)| {
            let (card, copies) = (card as CardId, self.duel.armies[player].copies.clone());
            let others: Vec<CardId> = copies.iter().copied().filter(|&other| other != card).collect();
            (!others.is_empty()).then_some(Swap { player, card, others, copies })
        });
    }

    /// Plays game `index` of the run that `seed` names. Deck A goes first in the even games.
    pub fn play(&mut self, seed: u64, index: u64, sink: &mut impl Sink) -> Finish {
        let game = &mut self.game;
        let mut decks = self.duel.armies.each_ref().map(|army| &army.copies[..]);
        if let Some(Swap { player, card, others, copies }) = &mut self.swap {
            let picks = &mut stream(seed, index, SWAP_LANE + *player as u64);
            for (copy, _) in copies.iter_mut().zip(decks[*player]).filter(|(_, listed)| *listed == card) {
                *copy = others[below(picks, others.len())];
            }
            decks[*player] = copies;
        }
        game.deal(seed, index, decks, sink);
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
