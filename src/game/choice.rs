//! All that a player decides. A game is its seed and these choices.

use super::cards::{Ability, Step};
use super::pile::CardId;
use super::state::{Game, Source};
use crate::syntax::cost::Faces;
use crate::syntax::effect::Place;

/// What a player may do between effects. Cards and minions are named by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Coin,
    /// A card of the hand, in one of its ways.
    Play {
        place: usize,
        way: u8,
    },
    /// The same for a leader.
    Lead {
        place: usize,
        way: u8,
    },
    /// An ability of a card in play, in the hand or in the discard pile.
    Use {
        zone: Place,
        place: usize,
        ability: u8,
    },
    /// A card of the hand becomes a resource.
    Bank(usize),
    Attack(usize, Aim),
    /// Every minion that can attacks the face.
    AttackWithAll,
}

/// The target of an attack or an effect. Minions are named by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// The opponent, and a minion of theirs.
    Face,
    Minion(usize),
    /// The active player, and a minion of theirs.
    You,
    Friend(usize),
}

/// One card is to go from one place to another.
#[derive(Clone, Copy, Debug)]
pub struct Pick<'c> {
    /// One of each card that may go, in the table's order. Never empty.
    pub options: &'c [CardId],
    /// [`Place::Top`] stands for cards that have been lifted from the top to be looked at.
    pub from: Place,
    pub to: Place,
    /// A card for the top goes under so many that were picked before it.
    pub under: usize,
    pub may_decline: bool,
    /// The cards that the effect goes on to draw.
    pub then_draws: u32,
}

/// Something that a player may turn down.
#[derive(Clone, Copy, Debug)]
pub enum Offer<'c> {
    /// To shuffle away the top, before so many draws.
    Shuffle { then_draws: u32 },
    /// To pay for a triggered ability of the card in play with this id.
    Trigger { id: u16, ability: &'c Ability },
}

/// Whoever answers what a card leaves open: a bot or the pilot. In a duel it is
/// asked for whichever player is [`Game::active`], which a trigger makes its owner for a moment.
pub trait Player {
    /// One of the options. `None` declines, or where that is not allowed takes the first.
    fn pick(&mut self, game: &Game, pick: &Pick) -> Option<CardId>;

    fn accepts(&mut self, game: &Game, offer: Offer) -> bool;

    /// One of [`Game::aims`] for the first of these steps. `None` takes the first, if there is any.
    fn aim(&mut self, _game: &Game, _source: Source, _steps: &[Step]) -> Option<Aim> {
        None
    }
}

/// A decision as it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    Move(Move),
    /// To end the turn.
    End,
    /// To end a solitaire game, which only a person does.
    Leave,
    Pick(Option<CardId>),
    Accept(bool),
    Aim(Option<Aim>),
    /// To keep an opening hand, or to take a mulligan.
    Keep(bool),
    /// To pay a book's `repeat` once.
    Upkeep(CardId),
    /// To spend the die at this place of the pool.
    Die(usize),
}

impl Choice {
    /// The card that was picked.
    pub fn card(self) -> Option<CardId> {
        match self {
            Self::Pick(card) => card,
            _ => None,
        }
    }
}

/// A decision that is put to a [`Sink`](super::Sink) that steps in.
#[derive(Clone, Copy, Debug)]
pub struct Ask<'c> {
    pub player: usize,
    pub about: About<'c>,
    /// What is legal. Never empty, and what does least comes first.
    pub options: &'c [Choice],
}

#[derive(Clone, Copy, Debug)]
pub enum About<'c> {
    Move,
    Pick(&'c Pick<'c>),
    Offer(Offer<'c>),
    /// A target for an effect of this card.
    Aim(CardId),
    /// An opening hand, of which so many cards would stay.
    Keep {
        hand: &'c [CardId],
        kept: usize,
    },
    /// A card of an opening hand: one of those `left` to go to the bottom, or else one to replace.
    SendBack {
        hand: &'c [CardId],
        left: Option<usize>,
    },
    /// A card to discard before a round's draws.
    GiveUp,
    /// The die for one symbol of a card's cost; `None` is a basic one.
    Die {
        card: CardId,
        symbol: Option<Faces>,
    },
    /// A card of the hand, or else the pile's top one, to discard so that a die turns for this card.
    Meditate(CardId),
}
