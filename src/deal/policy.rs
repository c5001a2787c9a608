//! A deck's way of getting an opening hand, compiled.

use std::sync::Arc;

use super::{Chart, Habit, Holding, Query};
use crate::deck::{Deck, MulliganKind, Rules, Seat};
use crate::syntax::Problem;

const MAX_MULLIGANS: u32 = 100;
/// Without `hold`, every way to choose the bottomed cards may have to be tried.
const MAX_BOTTOM_CHOICES: f64 = 5_000.0;

#[derive(Clone, Debug)]
pub struct Policy {
    /// `None` also where the deck never takes one.
    pub kind: MulliganKind,
    /// The most mulligans taken, free ones included.
    pub limit: u32,
    pub free: u32,
    /// The mulligans that are behind the player when a deal starts.
    pub taken: u32,
    /// For each card, whether it spares a hand the forced redraw; `None` if there is no such redraw.
    pub must_hold: Option<Vec<bool>>,
    /// The cards that are chosen for the hand and not drawn.
    pub first: Vec<u16>,
    pub prizes: u32,
    /// A card's index for each copy in the deck, with `first` at the front.
    pub copies: Vec<u16>,
    habits: [Habit; 2],
    /// Where a seat has one, it decides in place of the habit.
    charts: [Option<Arc<Chart>>; 2],
    hands: [u32; 2],
}

impl Policy {
    /// The policy that `keep` and `hold` spell out. The best one has to be solved first, and is refused.
    pub fn new(deck: &Deck) -> Result<Self, Problem> {
        let written = deck.mulligan.as_ref();
        let Some(written) = written.filter(|_| deck.rules.lets_mulligan()) else {
            return Ok(Self::without_mulligans(deck));
        };
        if written.best {
            let cause = "these games cannot follow the best policy; write a `keep` rule for them";
            return Err(Problem::new(cause).at("mulligan policy"));
        }
        let mut policy = Self::free_to_mulligan(deck);
        let hand = policy.hands[0].max(policy.hands[1]);
        let habit = |seat| Habit::new(deck, written.keep_for(seat), written.hold_for(seat), hand);
        policy.habits = [habit(Seat::First)?, habit(Seat::Second)?];
        let replaces = policy.kind == MulliganKind::Replace;
        let decides = |habit: &Habit| {
            habit.keep_rules().next().is_some() || (replaces && habit.hold.is_some())
        };
        match policy.habits.each_ref().map(decides) {
            [false, false] => return Ok(Self::without_mulligans(deck)),
            [true, true] => {}
            _ => {
                let cause = "a rule for going second needs one for going first too";
                return Err(Problem::new(cause).at("mulligan"));
            }
        }
        let bottomed = policy.bottomed_after(policy.limit).min(hand / 2);
        let choices: f64 = (0..bottomed)
            .map(|taken| f64::from(hand - taken) / f64::from(taken + 1))
            .product();
        let tries_all = policy.habits.iter().any(|habit| habit.hold.is_none());
        if tries_all && choices > MAX_BOTTOM_CHOICES {
            let cause = format!(
                "a hand of {hand} has too many ways to bottom cards; set `hold`, or a lower `limit`"
            );
            return Err(Problem::new(cause).at("mulligan"));
        }
        Ok(policy)
    }

    /// The kind and the number of mulligans that the game and the deck's `limit` allow, with nothing
    /// yet to decide by.
    pub fn free_to_mulligan(deck: &Deck) -> Self {
        let (rules, mut policy) = (&deck.rules, Self::without_mulligans(deck));
        let hand = policy.hands[0].max(policy.hands[1]);
        let usual = if rules.mulligan == MulliganKind::London {
            3
        } else {
            1
        };
        let written = deck.mulligan.as_ref().and_then(|written| written.limit);
        policy.limit = written
            .unwrap_or(usual)
            .min(Self::most_mulligans(rules, hand));
        if policy.limit > 0 {
            (policy.kind, policy.free) = (rules.mulligan, rules.free_mulligans);
        }
        policy
    }

    /// The mulligans that the rules allow a hand of this size.
    pub fn most_mulligans(rules: &Rules, hand: u32) -> u32 {
        let most = match rules.mulligan {
            _ if !rules.lets_mulligan() => 0,
            MulliganKind::London => rules.free_mulligans + hand,
            MulliganKind::Redraw => MAX_MULLIGANS,
            MulliganKind::Replace | MulliganKind::None => 1,
        };
        most.min(rules.mulligan_max.unwrap_or(MAX_MULLIGANS))
    }

    #[must_use]
    pub fn following(mut self, seat: Seat, chart: Arc<Chart>) -> Self {
        self.charts[seat as usize] = Some(chart);
        self
    }

    /// The same policy from the hand after so many mulligans.
    #[must_use]
    pub fn after(self, taken: u32) -> Self {
        Self { taken, ..self }
    }

    /// Always deals one hand, and keeps it but for the cards `back`. Only for dealing, not for counting.
    pub fn dealing(deck: &Deck, kept: &[u16], back: &[u16], taken: u32) -> Self {
        let mut policy = Self::free_to_mulligan(deck);
        policy.first = [kept, back].concat();
        for (place, card) in policy.first.iter().enumerate() {
            let later = &mut policy.copies[place..];
            if let Some(found) = later.iter().position(|copy| copy == card) {
                later.swap(0, found);
            }
        }
        let habit = Habit::holding(deck, kept);
        Self {
            taken,
            limit: taken,
            must_hold: None,
            habits: [habit.clone(), habit],
            ..policy
        }
    }

    /// Keeps any hand of so many cards.
    pub fn any_hand(deck: &Deck, cards: u32) -> Self {
        Self {
            prizes: deck.rules.prizes,
            ..Self::top(deck, cards)
        }
    }

    /// The rules' own part alone: the forced redraw, the prizes and a chosen hand.
    pub fn without_mulligans(deck: &Deck) -> Self {
        let rules = &deck.rules;
        let hands =
            [Seat::First, Seat::Second].map(|seat| rules.opening_hand(seat).min(deck.size()));
        let chosen = deck
            .main()
            .filter(|(_, card)| rules.chosen_hand && card.is_first());
        let first: Vec<u16> = chosen
            .map(|(index, _)| index as u16)
            .take(hands[0].max(hands[1]) as usize)
            .collect();
        let mut copies = Vec::with_capacity(deck.size() as usize);
        copies.extend(&first);
        for (index, card) in deck.main() {
            let count =
                card.count as usize - usize::from(first.binary_search(&(index as u16)).is_ok());
            copies.extend(std::iter::repeat_n(index as u16, count));
        }
        let tags: Vec<String> = rules
            .must_hold
            .iter()
            .map(|tag| crate::syntax::fold(tag))
            .collect();
        let applies = !tags.is_empty() && !rules.chosen_hand && !hands.contains(&0);
        let must_hold = applies
            .then(|| {
                deck.cards
                    .iter()
                    .map(|card| tags.iter().any(|tag| card.has_tag(tag)))
                    .collect::<Vec<_>>()
            })
            .filter(|spares| copies.iter().any(|&card| spares[usize::from(card)]));
        let (kind, prizes) = (MulliganKind::None, rules.prizes);
        Self {
            kind,
            limit: 0,
            free: 0,
            taken: 0,
            must_hold,
            first,
            prizes,
            copies,
            habits: Default::default(),
            charts: Default::default(),
            hands,
        }
    }

    /// The top `cards` of the shuffled deck as a hand, whatever the rules say.
    pub fn top(deck: &Deck, cards: u32) -> Self {
        let hands = [cards.min(deck.size()); 2];
        Self {
            must_hold: None,
            first: Vec::new(),
            prizes: 0,
            hands,
            ..Self::without_mulligans(deck)
        }
    }

    /// The size of a full opening hand.
    #[inline]
    pub fn hand(&self, seat: Seat) -> u32 {
        self.hands[seat as usize]
    }

    /// How many cards go to the bottom after so many mulligans.
    #[inline]
    pub fn bottomed_after(&self, mulligans: u32) -> u32 {
        if self.kind == MulliganKind::London {
            mulligans.saturating_sub(self.free)
        } else {
            0
        }
    }

    #[inline]
    pub fn habit(&self, seat: Seat) -> &Habit {
        &self.habits[seat as usize]
    }

    #[inline]
    pub fn chart(&self, seat: Seat) -> Option<&Chart> {
        self.charts[seat as usize].as_deref()
    }

    /// The entries of `hold` in both seats.
    pub fn holdings(&self) -> impl Iterator<Item = &Holding> {
        self.habits
            .iter()
            .flat_map(|habit| habit.hold.iter().flatten())
    }

    /// The keep rules of both seats.
    pub fn keep_rules(&self) -> impl Iterator<Item = &Query> {
        self.habits.iter().flat_map(Habit::keep_rules)
    }
}
