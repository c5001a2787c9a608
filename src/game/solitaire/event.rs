//! What happens in a game, and who is told.

use super::Game;
use crate::deal;
use crate::game::seat::CardId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// A step on the way to the opening hand.
    Opening(deal::Step<'a>),
    /// The opening hand is kept.
    Dealt,
    PrizesSet,
    /// A leader that can be cast has joined the hand.
    LeaderWaits(CardId),
    TurnBegan,
    /// So many cards at the end of the hand are new.
    Drew(usize),
    /// Drawn into a full hand.
    Burned(CardId),
    /// By a search, or by a dig of this depth.
    Found {
        card: Option<CardId>,
        depth: Option<u32>,
    },
    LandPlayed(CardId),
    CoinSpent,
    Played(CardId),
    Ramped(u32),
    /// The turn ends with nothing played but perhaps a land.
    Idled,
    Rolled,
    /// A card that the dice can never pay for beside the upkeep makes way for a new one.
    GaveUp(CardId),
    /// A `repeat` of the upkeep is paid.
    Used(CardId),
    Unused(CardId),
    Meditated {
        discard: CardId,
        from_hand: bool,
        die: usize,
        purpose: CardId,
    },
    /// A book is played from the draw pile: it joins the upkeep if there is room.
    Shelved {
        card: CardId,
        has_room: bool,
    },
    RoundEnded,
}

/// Hears of each event just after it happens.
pub trait Sink {
    fn note(&mut self, game: &Game, event: Event);
}

/// A batch tells nobody, and the telling compiles away.
impl Sink for () {
    #[inline(always)]
    fn note(&mut self, _: &Game, _: Event) {}
}
