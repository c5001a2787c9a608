//! What a line of the card language says. `S` stands for cards: a selector, until a deck resolves it.

use crate::syntax::Span;
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::selector::{Bound, Selector};

/// A count that stands for every card that fits.
pub const ALL: u32 = u32::MAX;

/// One line: when it happens, what it costs, and what happens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    /// It belongs to the land on the card's back.
    pub back: bool,
    pub when: When,
    pub prices: Vec<Price>,
    pub steps: Vec<Step>,
    /// Each amount that it names, and where that stands in the text.
    pub amounts: Vec<(u32, Span)>,
}

impl Effect {
    /// Whether it changes which cards its owner sees.
    pub fn shows_cards(&self) -> bool {
        self.steps.iter().any(|step| match &step.action {
            Action::Move(moved) => [Place::Pile, Place::Top].contains(&moved.from),
            Action::Draw(_) | Action::DrawUpTo(_) | Action::Dig { .. } | Action::Scry { .. } => {
                true
            }
            _ => false,
        })
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().map(|step| &step.action)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When<S = Selector> {
    Played,
    /// On play, as one of the card's modes.
    Either,
    /// On play for its own prices, in place of the card's cost and effects.
    Instead,
    /// Whenever its owner pays its prices.
    Paid,
    Enters,
    EachTurn,
    YouPlay(S),
    OtherEnters(S),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Price<S = Selector> {
    Tap,
    Mana(Cost),
    Life(u32),
    SacrificeThis,
    DiscardThis,
    /// The card is used from the discard pile, and is then gone.
    FromDiscard,
    OnceATurn,
    /// For all copies together.
    OnceByName,
    /// So often in a game, for each copy.
    Times(u32),
    If(Condition<S>),
    /// It goes on top of such a card that has been in play since an earlier turn.
    Evolve(S),
    /// It taps such a card that has been in play since an earlier turn.
    Exert(S),
    /// So many fewer mana in every later turn.
    Forfeit(u32),
    /// It needs something of an opponent's, so it is held unless a question asks for it.
    Target,
    Lose(Move<S>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step<S = Selector> {
    pub action: Action<S>,
    /// It happens once for each card counted.
    pub each: Option<Count<S>>,
    pub condition: Option<Condition<S>>,
    pub next_turn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action<S = Selector> {
    Nothing,
    Draw(u32),
    /// Until the hand holds so many.
    DrawUpTo(u32),
    Move(Move<S>),
    /// Looks at the top cards, takes some, and sends the rest somewhere.
    Dig {
        depth: u32,
        take: Move<S>,
        rest: Place,
    },
    /// Looks at the top cards, and puts back in any order those that it does not send `away`.
    /// [`Place::Pile`] is a choice between all and a shuffle, and [`Place::Top`] is no choice.
    Scry {
        depth: u32,
        away: Place,
    },
    Shuffle,
    /// Mana for this turn, one set of colours for each, perhaps for some cards only.
    Add(Vec<Faces>, Option<S>),
    /// So many more mana in every later turn.
    Ramp(u32),
    /// One such card in play makes this mana too, for good.
    Boost(S, Faces),
    Create(u32, S, Place),
    Untap(u32, Option<S>),
    /// The card that the line last put into play.
    UntapIt,
    ExtraLand(u32),
    /// For the rest of the turn, no effect draws.
    StopDraws,
    /// For the rest of the turn, no such card is played.
    Stop(Option<S>),
    /// It enters tapped, unless so much life is paid.
    Tapped(Option<u32>),
    /// While it is in play such cards cost less; without a selector, the card itself does.
    Cheaper(u32, Option<S>),
    /// While it is in play, such cards may be tapped for this mana.
    Let(S, Faces),
    /// The selector, if any, says which minions can be hit.
    Damage(u32, Target, Option<S>),
    Destroy(Target, Option<S>),
    Heal(u32),
    /// Attack and health for one friendly minion.
    Buff(u32, u32, Option<S>),
}

impl<S> Action<S> {
    /// Whether it means nothing without an opponent.
    pub fn is_combat(&self) -> bool {
        matches!(
            self,
            Self::Damage(..) | Self::Destroy(..) | Self::Heal(_) | Self::Buff(..)
        )
    }

    /// For a look at the top cards, one look so many times as deep.
    pub fn deepened(&self, times: u32) -> Option<Self>
    where
        S: Clone,
    {
        let mut deeper = self.clone();
        let (Self::Dig { depth, .. } | Self::Scry { depth, .. }) = &mut deeper else {
            return None;
        };
        *depth = depth.saturating_mul(times);
        Some(deeper)
    }

    /// The damage that it deals, or none if it destroys; to what; and to which minions only.
    #[inline]
    pub fn harm(&self) -> Option<(Option<u32>, Target, Option<S>)>
    where
        S: Copy,
    {
        match *self {
            Self::Damage(damage, target, only) => Some((Some(damage), target, only)),
            Self::Destroy(target, only) => Some((None, target, only)),
            _ => None,
        }
    }
}

/// Cards of its owner's choice go from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<S = Selector> {
    pub count: u32,
    pub only: Option<S>,
    pub from: Place,
    pub to: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Anywhere in the draw pile: to take from it or add to it shuffles it.
    Pile,
    Top,
    Bottom,
    Hand,
    Play,
    /// Into play, tapped.
    Tapped,
    Discard,
    Exile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition<S = Selector> {
    pub count: Count<S>,
    pub bound: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count<S = Selector> {
    pub only: Option<S>,
    pub of: Counted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    InPlay,
    InHand,
    InDiscard,
    /// The cards played in this turn.
    ThisTurn,
    Turn,
    /// The turns since the card entered play.
    Age,
    /// The cards that effects have drawn in this turn.
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Face,
    /// One enemy minion.
    Minion,
    /// One enemy minion or the face.
    Any,
    /// Every enemy minion.
    Enemies,
    /// Every minion on both boards.
    All,
}
