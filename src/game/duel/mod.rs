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

use crate::deal::Policy;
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
    policy: Policy,
}

impl<'a> Referee<'a> {
    pub fn new(duel: &'a Match) -> Self {
        let mut referee = Self {
            duel,
            game: Game::new(duel),
            players: Players::new(duel),
            swap: None,
        };
        if let Some((player, card)) = duel.swapped_out {
            referee.swap_out(player, card);
        }
        referee
    }

    /// From now on, deals each copy of a player's card as another card of its deck, picked anew for each game.
    /// The other cards lie as they did, so a game with the card and without it are a fair pair.
    /// A deck with no other card stays as it is.
    pub fn swap_out(&mut self, player: usize, card: usize) {
        let (card, mut policy) = (card as CardId, self.duel.armies[player].policy.clone());
        let others: Vec<CardId> = policy
            .copies
            .iter()
            .copied()
            .filter(|&other| other != card)
            .collect();
        // A redraw that no card is left to end would go on for ever.
        policy
            .must_hold
            .take_if(|spares| !others.iter().any(|&other| spares[usize::from(other)]));
        self.swap = (!others.is_empty()).then_some(Swap {
            player,
            card,
            others,
            policy,
        });
    }

    /// Plays game `index` of the run that `seed` names. Deck A goes first in the even games.
    pub fn play(&mut self, seed: u64, index: u64, sink: &mut impl Sink) -> Finish {
        let game = &mut self.game;
        let mut policies = self.duel.armies.each_ref().map(|army| &army.policy);
        if let Some(Swap {
            player,
            card,
            others,
            policy,
        }) = &mut self.swap
        {
            let picks = &mut stream(seed, index, SWAP_LANE + *player as u64);
            let copies = policy.copies.iter_mut().zip(&policies[*player].copies);
            for (copy, _) in copies.filter(|(_, listed)| *listed == card) {
                *copy = others[below(picks, others.len())];
            }
            policies[*player] = policy;
        }
        game.deal(seed, index, policies, sink);
        self.players.sit_down(seed, index);
        while !game.is_over() && !sink.has_left() {
            game.begin_turn(sink);
            if !game.is_over() {
                self.players
                    .take_turn(self.duel.bots[game.active], game, sink);
            }
            game.end_turn(sink);
        }
        sink.note(game, Event::Ended);
        game.finish()
    }
}
