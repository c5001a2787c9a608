//! What the engine tells whoever is watching.

use super::state::{Game, Minion};
use crate::game::seat::CardId;
use crate::stats::Progress;

/// Something that has just happened, to the active player unless it names another.
/// A [`Minion`] in an event is as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Dealt {
        player: usize,
        mulligans: u32,
    },
    TurnBegan,
    Drew(CardId),
    /// A search or a dig ended.
    Found(Option<CardId>),
    /// A card was lost to a full hand.
    Burned(CardId),
    Fatigued(u32),
    DeckedOut,
    SpentCoin,
    /// The card is paid for and, if a minion, on the board. Its effects follow.
    Played(CardId),
    Fought {
        attacker: Minion,
        defender: Minion,
    },
    /// One of the minions behind the next [`Event::HitFace`], and how often it strikes.
    Charged(Minion, u8),
    HitFace(u64),
    BurnedFace {
        source: CardId,
        damage: u32,
    },
    /// An effect hit one enemy minion; no `damage` means that it was destroyed.
    Struck {
        source: CardId,
        target: Minion,
        damage: Option<u32>,
    },
    /// An effect hit many minions.
    Swept {
        source: CardId,
        minions: u32,
        damage: Option<u32>,
    },
    Died {
        player: usize,
        minion: Minion,
    },
    Healed {
        player: usize,
        amount: u32,
    },
    Buffed {
        source: CardId,
        target: Minion,
    },
    Ramped(u32),
    TurnEnded,
    Ended,
}

/// Hears each event, with the game as the event left it.
pub trait Sink {
    fn note(&mut self, game: &Game, event: Event);

    /// Whether the game is no longer wanted. It then stops, and its result means nothing.
    #[inline]
    fn has_left(&self) -> bool {
        false
    }
}

/// Hears nothing, and so costs nothing.
impl Sink for () {
    #[inline]
    fn note(&mut self, _: &Game, _: Event) {}
}

/// Hears nothing, and leaves when the run is cancelled.
impl Sink for &Progress {
    #[inline]
    fn note(&mut self, _: &Game, _: Event) {}

    #[inline]
    fn has_left(&self) -> bool {
        self.check().is_err()
    }
}

impl<A: Sink, B: Sink> Sink for (&mut A, B) {
    #[inline]
    fn note(&mut self, game: &Game, event: Event) {
        self.0.note(game, event);
        self.1.note(game, event);
    }

    #[inline]
    fn has_left(&self) -> bool {
        self.0.has_left() || self.1.has_left()
    }
}
