//! One player's pile and hand, as solitaire and duels share them.

use std::collections::VecDeque;

use crate::deal::{Opening, Policy, Step};
use crate::deck::Seat;
use crate::stats::{Generator, below, busy_buffer, stream};

/// An index into [`Deck::cards`](crate::deck::Deck::cards).
pub type CardId = u16;

/// The cards that a player has not played yet. Its buffers serve game after game.
///
/// The pile is never put in order: each draw picks at random, so a game pays only for the cards it sees.
#[derive(Debug)]
pub struct Cards {
    pub hand: Vec<CardId>,
    /// The seat's own stream, so that a change to one deck leaves the other's draws alone.
    pub random: Generator,
    shuffled: Vec<CardId>,
    /// Under the shuffled cards, in the order in which they will be drawn.
    bottom: VecDeque<CardId>,
    prizes: Vec<CardId>,
    /// The cards that `dig` is looking at; empty at any other time.
    dug: Vec<CardId>,
    opening: Opening,
}

impl Default for Cards {
    fn default() -> Self {
        Self {
            hand: busy_buffer(),
            random: stream(0, 0, 0),
            shuffled: busy_buffer(),
            bottom: VecDeque::new(),
            prizes: Vec::new(),
            dug: Vec::new(),
            opening: Opening::default(),
        }
    }
}

impl Clone for Cards {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Keeps the buffers, which a derived `clone_from` would not.
    fn clone_from(&mut self, other: &Self) {
        self.hand.clone_from(&other.hand);
        self.random.clone_from(&other.random);
        self.shuffled.clone_from(&other.shuffled);
        self.bottom.clone_from(&other.bottom);
        self.prizes.clone_from(&other.prizes);
    }
}

impl Cards {
    /// Starts a game with all of `copies` in the pile and nothing in hand.
    #[inline]
    pub fn reset(&mut self, copies: &[CardId], random: Generator) {
        self.random = random;
        self.shuffled.clear();
        self.shuffled.extend_from_slice(copies);
        self.hand.clear();
        self.bottom.clear();
        self.prizes.clear();
    }

    /// Starts a game with the hand, the prizes and the bottom that the policy deals, telling `watch` of
    /// each step, and returns the number of mulligans.
    #[inline]
    pub fn deal(
        &mut self,
        policy: &Policy,
        seat: Seat,
        random: Generator,
        watch: impl FnMut(Step),
    ) -> u32 {
        self.reset(&[], random);
        policy.deal_watched(seat, &mut self.random, &mut self.opening, watch);
        self.shuffled.extend_from_slice(self.opening.pile());
        self.hand.extend_from_slice(self.opening.hand());
        self.bottom.extend(self.opening.bottomed());
        self.prizes.extend_from_slice(self.opening.prizes());
        self.opening.mulligans
    }

    /// Cards left to draw.
    #[inline]
    pub fn pile(&self) -> usize {
        self.shuffled.len() + self.bottom.len()
    }

    pub fn prizes(&self) -> &[CardId] {
        &self.prizes
    }

    /// The cards left to draw, in no order that means anything.
    pub fn in_pile(&self) -> impl Iterator<Item = CardId> + Clone {
        self.shuffled.iter().chain(&self.bottom).copied()
    }

    /// Takes the top card off the pile, without putting it anywhere.
    #[inline]
    pub fn take_top(&mut self) -> Option<CardId> {
        if self.shuffled.is_empty() {
            return self.bottom.pop_front();
        }
        let place = below(&mut self.random, self.shuffled.len());
        Some(self.shuffled.swap_remove(place))
    }

    /// Moves the top card to the end of the hand.
    #[inline]
    pub fn draw(&mut self) -> Option<CardId> {
        self.take_top().inspect(|&card| self.hand.push(card))
    }

    pub fn put_on_bottom(&mut self, card: CardId) {
        self.bottom.push_back(card);
    }

    /// Sets up to `count` cards aside, where nothing draws or finds them.
    pub fn set_prizes(&mut self, count: u32) {
        for _ in 0..count {
            let Some(card) = self.take_top() else { break };
            self.prizes.push(card);
        }
    }

    /// Moves a card that `fits` from the pile to the end of the hand, a `fresh` one (a name not yet seen)
    /// if there is one. The bottom stays in place, so that bottomed cards still come last.
    pub fn search(
        &mut self,
        fits: impl Fn(CardId) -> bool,
        fresh: impl Fn(CardId) -> bool,
    ) -> Option<CardId> {
        let card = self
            .take_any(|card| fits(card) && fresh(card))
            .or_else(|| self.take_any(&fits))?;
        self.hand.push(card);
        Some(card)
    }

    /// As [`Self::search`], among the top `depth` cards; the rest of those go to the bottom.
    pub fn dig(
        &mut self,
        depth: u32,
        fits: impl Fn(CardId) -> bool,
        fresh: impl Fn(CardId) -> bool,
    ) -> Option<CardId> {
        for _ in 0..depth {
            let Some(card) = self.take_top() else { break };
            self.dug.push(card);
        }
        let best = self.dug.iter().position(|&card| fits(card) && fresh(card));
        let found = best.or_else(|| self.dug.iter().position(|&card| fits(card)));
        let card = found.map(|place| self.dug.remove(place));
        self.bottom.extend(self.dug.drain(..));
        card.inspect(|&card| self.hand.push(card))
    }

    /// Takes a wanted card at random, from the bottom only if no other is left.
    fn take_any(&mut self, wanted: impl Fn(CardId) -> bool) -> Option<CardId> {
        let mut places = (0..self.shuffled.len()).filter(|&place| wanted(self.shuffled[place]));
        let place = match places.clone().count() {
            0 => {
                return self
                    .bottom
                    .remove(self.bottom.iter().position(|&card| wanted(card))?);
            }
            count => places.nth(below(&mut self.random, count))?,
        };
        Some(self.shuffled.swap_remove(place))
    }

    /// For each of a deck's `entries`, the chance that it is drawn next, as far as the player can tell:
    /// any unseen card may be among the prizes, and the bottom is known.
    pub fn next_draw(&self, entries: usize) -> Vec<f64> {
        let mut chances = vec![0.0; entries];
        let unseen = self.shuffled.len() + self.prizes.len();
        let mut add = |card: CardId, chance: f64| {
            if let Some(total) = chances.get_mut(usize::from(card)) {
                *total += chance;
            }
        };
        if self.shuffled.is_empty() {
            self.bottom
                .front()
                .into_iter()
                .for_each(|&card| add(card, unseen.max(1) as f64));
        } else {
            self.shuffled
                .iter()
                .chain(&self.prizes)
                .for_each(|&card| add(card, 1.0));
        }
        chances
            .iter()
            .map(|copies| copies / unseen.max(1) as f64)
            .collect()
    }

    /// Deals anew all that the owner cannot see, so that nothing is left of how it really lay.
    pub fn reshuffle_for_owner(&mut self, random: Generator) {
        let prizes = self.prizes.len() as u32;
        self.random = random;
        self.shuffled.append(&mut self.prizes);
        self.shuffled.sort_unstable();
        self.set_prizes(prizes);
    }

    /// The same for the opponent, who sees neither the hand nor the bottom.
    pub fn reshuffle_for_opponent(&mut self, random: Generator) {
        let held = self.hand.len();
        self.shuffled.append(&mut self.hand);
        self.shuffled.extend(self.bottom.drain(..));
        self.reshuffle_for_owner(random);
        (0..held).for_each(|_| _ = self.draw());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards(copies: &[CardId], game: u64) -> Cards {
        let mut cards = Cards::default();
        cards.reset(copies, stream(1, game, 0));
        cards
    }

    #[test]
    fn every_order_is_as_likely() {
        let mut counts = std::collections::HashMap::new();
        for game in 0..6000 {
            let mut cards = cards(&[0, 1, 2], game);
            while cards.draw().is_some() {}
            *counts.entry(cards.hand).or_insert(0) += 1;
        }
        assert!(
            counts.len() == 6 && counts.values().all(|count| (880..1120).contains(count)),
            "{counts:?}"
        );
    }

    #[test]
    fn cards_dug_past_come_last() {
        for game in 0..100 {
            let mut cards = cards(&[0, 1, 2, 3, 4], game);
            assert_eq!(cards.dig(2, |_| false, |_| true), None);
            let bottom = Vec::from(cards.bottom.clone());
            assert!(
                bottom
                    .iter()
                    .all(|&card| cards.next_draw(5)[usize::from(card)] == 0.0)
            );
            (0..3).for_each(|_| _ = cards.draw());
            assert_eq!(cards.next_draw(5)[usize::from(bottom[0])], 1.0);
            while cards.draw().is_some() {}
            assert_eq!(cards.hand[3..], bottom);
        }
    }

    #[test]
    fn a_new_name_is_preferred() {
        for game in 0..100 {
            let (fits, fresh) = (|card| card < 2, |card| card != 0);
            assert_eq!(cards(&[0, 0, 0, 1, 2], game).dig(9, fits, fresh), Some(1));
            let mut cards = cards(&[0, 1, 2], game);
            assert_eq!(
                [(); 3].map(|()| cards.search(fits, fresh)),
                [Some(1), Some(0), None]
            );
        }
    }

    #[test]
    fn prizes_are_unknown_and_cannot_be_searched() {
        let mut cards = cards(&[0, 1, 2, 3], 0);
        cards.set_prizes(1);
        let prized = cards.prizes()[0];
        assert_eq!(cards.search(|card| card == prized, |_| true), None);
        assert_eq!((cards.pile(), cards.next_draw(4)), (3, vec![0.25; 4]));
    }
}
