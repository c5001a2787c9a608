//! What a line of the card language says. `S` stands for cards: a selector, until a deck resolves it.

use super::combat::{Change, Deed, Happening, Measure, Scope, Sides, TokenCard, Whom};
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
    /// The places among `amounts` of those that make the card worse as they grow.
    pub drawbacks: Vec<usize>,
    /// The minions that it describes in full.
    pub tokens: Vec<TokenCard>,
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

    /// The selectors by which it narrows the minions that it reaches, counts or waits for.
    pub fn described_minions(&self) -> impl Iterator<Item = &Selector> {
        let awaited = match &self.when {
            When::On(_, _, only) => only.as_ref(),
            _ => None,
        };
        let of_steps = self.steps.iter().flat_map(|step| {
            let reached = match &step.action {
                Action::Affect(_, _, only) => only.as_ref(),
                _ => None,
            };
            let counts = step
                .counts()
                .filter(|count| matches!(count.of, Counted::Among(..)));
            reached
                .into_iter()
                .chain(counts.filter_map(|count| count.only.as_ref()))
        });
        awaited.into_iter().chain(of_steps)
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
    /// In a duel, whenever this happens to such a minion or player.
    On(Happening, Whom, Option<S>),
    /// An aura.
    InPlay,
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

impl<S> Step<S> {
    /// Those of its `for each` and its condition.
    pub fn counts(&self) -> impl Iterator<Item = &Count<S>> {
        let tested = self.condition.as_ref().map(|test| &test.count);
        self.each.as_ref().into_iter().chain(tested)
    }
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
    DiscardRandom(u32),
    /// So much less mana in its owner's next turn.
    LoseMana(u32),
    /// The selector, if any, says which minions it can reach.
    Affect(Deed<S>, Whom, Option<S>),
    /// Health that is lost first, and has no ceiling.
    Armor(u32),
    /// While it is in play its owner's spells deal so much more damage.
    SpellDamage(u32),
    /// While it is in play such cards of these players cost more.
    Dearer(u32, Option<S>, Sides),
    /// The other player does this.
    Opponent(Box<Action<S>>),
}

impl<S> Action<S> {
    /// Whether it means nothing without an opponent.
    pub fn is_combat(&self) -> bool {
        matches!(
            self,
            Self::Affect(..) | Self::Armor(_) | Self::SpellDamage(_) | Self::Opponent(_)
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

    /// Whether it describes its card, and never happens.
    pub fn describes(&self) -> bool {
        matches!(
            self,
            Self::Tapped(_)
                | Self::Cheaper(..)
                | Self::Dearer(..)
                | Self::Let(..)
                | Self::SpellDamage(_)
        )
    }

    /// Whether its owner would rather have less of it.
    pub fn is_drawback(&self) -> bool {
        match self {
            Self::Affect(deed, whom, _) if whom.scope != Scope::It => {
                let is_harm = matches!(
                    deed,
                    Deed::Damage(_)
                        | Deed::Change {
                            change: Change::Buff(..0, _) | Change::Buff(_, ..0),
                            ..
                        }
                );
                whom.sides
                    == if is_harm {
                        Sides::Friendly
                    } else {
                        Sides::Enemy
                    }
                    && !matches!(
                        deed,
                        Deed::Destroy | Deed::Silence | Deed::Bounce | Deed::Choose
                    )
                    && !matches!(
                        deed,
                        Deed::Change {
                            change: Change::Give(_) | Change::Take(_),
                            ..
                        }
                    )
            }
            Self::Move(moved) => moved.to == Place::Discard && moved.from != Place::Top,
            Self::DiscardRandom(_) | Self::LoseMana(_) | Self::Dearer(_, _, Sides::Friendly) => {
                true
            }
            Self::Opponent(action) => !action.is_drawback(),
            _ => false,
        }
    }

    /// The card that it makes, for either player.
    pub fn token(&self) -> Option<&S> {
        match self {
            Self::Create(_, token, _) | Self::Affect(Deed::Transform(token), ..) => Some(token),
            Self::Opponent(action) => action.token(),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Over the minions and players of a duel.
    Among(Whom, Measure),
    /// A number that is written out.
    Times(u32),
}
