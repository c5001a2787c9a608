//! What the engine tells whoever is watching.

use super::cards::Deed;
use super::choice::{Aim, Ask, Choice};
use super::minion::Minion;
use super::pile::CardId;
use super::state::Game;
use crate::deal;
use crate::stats::Progress;
use crate::syntax::cost::Faces;
use crate::syntax::effect::Place;

/// Something that has just happened, to the active player unless it names another.
/// A [`Minion`] in an event is as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'e> {
    /// A step on the way to an opening hand.
    Opening {
        player: usize,
        step: deal::Step<'e>,
    },
    Dealt {
        player: usize,
        mulligans: u32,
    },
    PrizesSet,
    LeaderWaits(CardId),
    TurnBegan,
    Chose(Choice),
    Drew(CardId),
    /// A card was lost to a full hand.
    Burned(CardId),
    /// The discard pile became the draw pile.
    Reshuffled,
    Fatigued(u32),
    DeckedOut,
    SpentCoin,
    /// The card is paid for and, if it stays, in play. Its effects follow.
    Played {
        card: CardId,
        mana: u32,
    },
    Banked(CardId),
    /// An ability is paid for, or with no `mana` triggered. Its effects follow.
    Used {
        card: CardId,
        zone: Place,
        mana: Option<u32>,
    },
    Moved {
        card: CardId,
        from: Place,
        to: Place,
    },
    /// The top cards are looked at.
    Looked(&'e [CardId]),
    FoundNothing,
    Shuffled,
    /// With its id, if it came into play.
    Created(CardId, Option<u16>),
    Added(&'e [Faces]),
    Ramped(u32),
    Forfeited(u32),
    Exerted(CardId),
    Untapped(CardId),
    Boosted(CardId),
    MayDrop(u32),
    PaidLife(u32),
    Fought {
        attacker: Minion,
        defender: Minion,
    },
    /// One of the minions behind the next [`Event::HitFace`], and how often it strikes.
    Charged(Minion, u8),
    HitFace(u64),
    BurnedFace {
        source: CardId,
        player: usize,
        damage: u32,
    },
    /// An effect hit one minion of that player; no `damage` means that it was destroyed.
    Struck {
        source: CardId,
        player: usize,
        target: Minion,
        damage: Option<u32>,
    },
    /// An effect hit many minions.
    Swept {
        source: CardId,
        aims: &'e [Aim],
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
    /// An effect did something other than harm to these minions, each with its owner.
    Altered {
        source: CardId,
        deed: Deed,
        minions: &'e [(usize, Minion)],
    },
    /// An aura or the end of the turn has changed these minions.
    Restated(&'e [(usize, Minion)]),
    HealthSet {
        player: usize,
    },
    Armored(u32),
    /// So much mana is gone from the next turn.
    LostMana(u32),
    /// Triggers have run into their limit, and the rest are dropped.
    LoopCut,
    Dice(DiceEvent),
    TurnEnded,
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceEvent {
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
}

/// Hears each event, with the game as the event left it.
pub trait Sink {
    fn note(&mut self, game: &Game, event: Event);

    /// Whether the game is no longer wanted. It then stops, and its result means nothing.
    #[inline]
    fn has_left(&self) -> bool {
        false
    }

    /// Whether decisions are put to it before the bots, as they are to a person or a recording.
    #[inline(always)]
    fn steps_in(&self) -> bool {
        false
    }

    /// One of the options, or `None` to leave the decision to the bot.
    fn answer(&mut self, _: &Game, _: &Ask) -> Option<Choice> {
        None
    }

    /// Once an answer has set this seed, all that its player cannot see is dealt anew from it.
    #[inline(always)]
    fn guess(&self) -> Option<u64> {
        None
    }
}

/// Hears nothing, and so costs nothing.
impl Sink for () {
    #[inline(always)]
    fn note(&mut self, _: &Game, _: Event) {}
}

/// Hears nothing, and leaves when the run is cancelled.
impl Sink for &Progress {
    #[inline(always)]
    fn note(&mut self, _: &Game, _: Event) {}

    #[inline]
    fn has_left(&self) -> bool {
        self.check().is_err()
    }
}

impl<A: Sink, B: Sink> Sink for (&mut A, B) {
    #[inline(always)]
    fn note(&mut self, game: &Game, event: Event) {
        self.0.note(game, event);
        self.1.note(game, event);
    }

    #[inline]
    fn has_left(&self) -> bool {
        self.0.has_left() || self.1.has_left()
    }
}
