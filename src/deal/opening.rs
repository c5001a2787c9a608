//! Dealing one opening hand under a policy.

use super::habit::pick;
use super::{Policy, Seen};
use crate::deck::{MulliganKind, Rules, Seat};
use crate::stats::{Generator, busy_buffer, shuffle_front};

/// A deck after its mulligans. Reuse one for many deals, which then allocate nothing.
#[derive(Clone, Debug)]
pub struct Opening {
    /// The hand, the prizes, the pile and the bottomed cards, in this order.
    cards: Vec<u16>,
    hand: usize,
    prizes: usize,
    bottomed: usize,
    /// The mulligans that the player chose to take.
    pub mulligans: u32,
    /// The hands that the rules sent back.
    pub redraws: u32,
}

impl Default for Opening {
    fn default() -> Self {
        Self {
            cards: busy_buffer(),
            hand: 0,
            prizes: 0,
            bottomed: 0,
            mulligans: 0,
            redraws: 0,
        }
    }
}

/// What happens on the way to an opening hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// The rules send this hand back, as it lacks a card that it must hold.
    Forced(&'a [u16]),
    /// The player shuffles this hand back.
    Mulligan(&'a [u16]),
    /// The player sets these cards aside and draws as many.
    Replaced(&'a [u16]),
    /// The player keeps, and puts these cards on the bottom.
    Bottomed(&'a [u16]),
}

/// What becomes of a hand that has been drawn. The cards that stay are so many at its front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The others go to the bottom.
    Keep(usize),
    Replace(usize),
    Mulligan,
}

/// Whoever a hand is dealt to.
pub trait Keeper {
    #[inline(always)]
    fn note(&mut self, _: Step) {}

    /// The last word on a hand, after so many mulligans, given the policy's.
    #[inline(always)]
    fn rule(&mut self, _: &mut [u16], _: u32, advice: Ruling, _: &mut Generator) -> Ruling {
        advice
    }
}

/// Follows the policy.
impl Keeper for () {}

impl Opening {
    #[inline]
    pub fn hand(&self) -> &[u16] {
        &self.cards[..self.hand]
    }

    #[inline]
    pub fn prizes(&self) -> &[u16] {
        &self.cards[self.hand..self.hand + self.prizes]
    }

    /// What is left to draw, without the prizes. It is not shuffled: draw from it at random.
    #[inline]
    pub fn pile(&self) -> &[u16] {
        &self.cards[self.hand + self.prizes..self.cards.len() - self.bottomed]
    }

    /// The cards that are drawn once the pile is empty, in that order.
    #[inline]
    pub fn bottomed(&self) -> &[u16] {
        &self.cards[self.cards.len() - self.bottomed..]
    }

    /// Shows `see` the next `count` draws, fewer if the deck runs out. The pile is of no use afterwards.
    #[inline]
    pub fn draw(&mut self, count: usize, random: &mut Generator, mut see: impl FnMut(u16)) {
        let rest = &mut self.cards[self.hand + self.prizes..];
        let (pile, bottomed) = rest.split_at_mut(rest.len() - self.bottomed);
        shuffle_front(random, pile.len(), count, |place, other| {
            let top = pile[place];
            see(std::mem::replace(&mut pile[other], top));
        });
        bottomed
            .iter()
            .take(count.saturating_sub(pile.len()))
            .for_each(|&card| see(card));
    }

    /// Draws for `turns` turns, playing nothing, and writes down what is seen.
    pub fn draw_turns(
        &mut self,
        rules: &Rules,
        seat: Seat,
        turns: u32,
        random: &mut Generator,
        seen: &mut Seen,
    ) {
        seen.open(self.hand(), self.prizes());
        self.draw(rules.drawn_by(turns, seat) as usize, random, |card| {
            seen.cards.push(card)
        });
        let end = |turn| {
            seen.cards
                .len()
                .min(self.hand + rules.drawn_by(turn, seat) as usize)
        };
        seen.ends.extend((1..=turns).map(end));
    }
}

impl Policy {
    /// Deals an opening hand and the prizes. The result depends on `random` alone.
    #[inline(always)]
    pub fn deal(&self, seat: Seat, random: &mut Generator, opening: &mut Opening) {
        self.deal_for(&mut (), seat, random, opening);
    }

    /// The same deal, for a keeper who hears of each step and may overrule the policy.
    #[inline(always)]
    pub fn deal_for(
        &self,
        keeper: &mut impl Keeper,
        seat: Seat,
        random: &mut Generator,
        opening: &mut Opening,
    ) {
        self.copies.clone_into(&mut opening.cards);
        let (cards, full) = (&mut opening.cards[..], self.hand(seat) as usize);
        (opening.mulligans, opening.redraws) = (self.taken, 0);
        let kept = loop {
            opening.redraws += self.draw_hand(cards, full, random, keeper);
            let (hand, mulligans) = (&mut cards[..full], opening.mulligans);
            let advice = if self.kind == MulliganKind::Replace {
                Ruling::Replace(self.hold(seat, hand, random))
            } else {
                let kept = self.keep(seat, hand, mulligans, random);
                kept.map_or(Ruling::Mulligan, Ruling::Keep)
            };
            match keeper.rule(hand, mulligans, advice, random) {
                Ruling::Keep(kept) => break kept,
                Ruling::Replace(held) => {
                    replace(cards, held, full, random, keeper);
                    opening.mulligans = u32::from(held < full);
                    break full;
                }
                Ruling::Mulligan => keeper.note(Step::Mulligan(hand)),
            }
            opening.mulligans += 1;
        };
        (opening.hand, opening.bottomed) = (kept, full - kept);
        if kept < full {
            pick(&mut cards[kept..full], full - kept - 1, random);
            keeper.note(Step::Bottomed(&cards[kept..full]));
            cards[kept..].rotate_left(full - kept);
        }
        let pile = cards.len() - full;
        opening.prizes = pile.min(self.prizes as usize);
        pick(&mut cards[kept..kept + pile], opening.prizes, random);
    }

    /// Brings a hand that the rules allow to the front, and counts those that they did not.
    #[inline(always)]
    fn draw_hand(
        &self,
        cards: &mut [u16],
        full: usize,
        random: &mut Generator,
        keeper: &mut impl Keeper,
    ) -> u32 {
        let (chosen, mut redraws) = (self.first.len().min(full), 0);
        loop {
            pick(&mut cards[chosen..], full - chosen, random);
            let hand = &cards[..full];
            if self
                .must_hold
                .as_ref()
                .is_none_or(|spares| hand.iter().any(|&card| spares[usize::from(card)]))
            {
                return redraws;
            }
            keeper.note(Step::Forced(hand));
            redraws += 1;
        }
    }

    /// Brings the cards that are kept to the front and counts them; `None` for a mulligan.
    #[inline(always)]
    fn keep(
        &self,
        seat: Seat,
        hand: &mut [u16],
        mulligans: u32,
        random: &mut Generator,
    ) -> Option<usize> {
        let bottomed = self.bottomed_after(mulligans).min(hand.len() as u32);
        if let Some(chart) = self.chart(seat).filter(|_| mulligans <= self.limit) {
            let key = chart.sorting.key_of_cards(hand);
            return chart
                .keeps(key, mulligans)
                .then(|| chart.send_back(hand, &chart.choice(key, bottomed).back));
        }
        let (habit, kept) = (self.habit(seat), hand.len() - bottomed as usize);
        if bottomed > 0 {
            habit.choose(hand, kept, mulligans, random);
        }
        (mulligans >= self.limit || habit.keeps(&hand[..kept], mulligans)).then_some(kept)
    }

    /// Brings the cards that are not to be replaced to the front, and counts them.
    fn hold(&self, seat: Seat, hand: &mut [u16], random: &mut Generator) -> usize {
        let habit = self.habit(seat);
        match self.chart(seat) {
            Some(chart) => {
                // With a card swapped out for others, a hand may be one that the deck never deals.
                let choice = chart.choices[0].get(&chart.sorting.key_of_cards(hand));
                choice.map_or(hand.len(), |choice| chart.send_back(hand, &choice.back))
            }
            None if habit.keeps(hand, 0) => hand.len(),
            None => habit.hold_to_front(hand, hand.len(), random),
        }
    }
}

/// Swaps the cards of the hand that come after those `held` for new ones.
fn replace(
    cards: &mut [u16],
    held: usize,
    full: usize,
    random: &mut Generator,
    keeper: &mut impl Keeper,
) {
    if held == full {
        return;
    }
    keeper.note(Step::Replaced(&cards[held..full]));
    let (hand, pile) = cards.split_at_mut(full);
    let drawn = pile.len().min(full - held);
    if drawn < full - held {
        // A pile too small to replace them all leaves some at random.
        pick(&mut hand[held..], drawn, random);
    }
    pick(pile, drawn, random);
    hand[held..held + drawn].swap_with_slice(&mut pile[..drawn]);
}
