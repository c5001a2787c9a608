//! What happens when in a duel.

use super::bots::{Bot, Instinct, Players};
use super::setup::Match;
use crate::deal::{Opening, Policy};
use crate::game::event::{Event, Sink};
use crate::game::pile::CardId;
use crate::game::script::Script;
use crate::game::seat::Session;
use crate::game::state::{Finish, Game};
use crate::game::view::{Moment, Watched};
use crate::stats::{below, stream};

/// The lanes of a game's random streams. Each is followed by the same for deck B. The bots have 2 and 3.
const PILE_LANE: u64 = 0;
const SWAP_LANE: u64 = 4;

/// Plays the games of one match, with buffers that serve them all.
pub struct Referee<'a> {
    duel: &'a Match,
    pub(super) game: Game<'a>,
    openings: [Opening; 2],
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
            game: duel.blank_game(),
            openings: Default::default(),
            players: Players::new(|| duel.blank_game()),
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
        let (card, mut policy) = (card as CardId, self.duel.policies[player].clone());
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
        let mut policies = self.duel.policies.each_ref();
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
        game.reset((index % 2) as usize);
        for (player, opening) in self.openings.iter_mut().enumerate() {
            let random = stream(seed, index, PILE_LANE + player as u64);
            game.deal(player, policies[player], random, opening, sink);
        }
        for player in [game.first, 1 - game.first] {
            let mulligans = self.openings[player].mulligans;
            sink.note(game, Event::Dealt { player, mulligans });
        }
        self.players.sit_down(seed, index);
        while !game.is_over() && !sink.has_left() {
            game.begin_turn(sink);
            game.draw_for_turn(&mut Instinct::new(Bot::Race), sink);
            if !self.players.follow(game, sink) && !game.is_over() {
                self.players
                    .take_turn(self.duel.bots[game.active], game, sink);
            }
            game.pass(sink);
            game.end_turn(&mut Instinct::new(Bot::Race), sink);
        }
        sink.note(game, Event::Ended);
        game.finish()
    }
}

/// Plays game `index` of the run that `seed` names by a script, and shows it at `moment`. With an
/// empty script it is the very game of a batch.
pub fn follow(duel: &Match, (seed, index): (u64, u64), script: &Script, moment: Moment) -> Watched {
    let mut session = Session::new(duel.blank_game(), script, moment);
    Referee::new(duel).play(seed, index, &mut session);
    session.watched()
}

#[cfg(test)]
pub fn watch(duel: &Match, seed: u64, index: u64, moment: Moment) -> Watched {
    follow(duel, (seed, index), &Script::default(), moment)
}
