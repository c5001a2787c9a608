//! A draw pile: shuffled cards between a known top and a known bottom.

use std::collections::VecDeque;

use rand::Rng;

use crate::deal::Opening;
use crate::stats::{Generator, below, busy_buffer, stream};

/// An index into a [`CardTable`](super::cards::CardTable), which starts with the deck's own cards.
pub type CardId = u16;

/// The shuffled part is never put in order: each draw picks at random, so a game pays only for
/// the cards that it sees, and there is no hidden order for a player to read.
#[derive(Debug)]
pub struct Pile {
    /// The last of these is drawn next.
    pub top: Vec<CardId>,
    shuffled: Vec<CardId>,
    /// In the order in which they will be drawn.
    bottom: VecDeque<CardId>,
    prizes: Vec<CardId>,
    /// A search has shown the owner which cards are prizes.
    pub knows_prizes: bool,
    /// The seat's own stream, so that a change to one deck leaves the other's draws alone.
    random: Generator,
    /// The same for the seat's random effects, so that they leave its own draws alone too.
    luck: u64,
}

impl Default for Pile {
    fn default() -> Self {
        Self {
            top: Vec::new(),
            shuffled: busy_buffer(),
            bottom: VecDeque::new(),
            prizes: Vec::new(),
            knows_prizes: false,
            random: stream(0, 0, 0),
            luck: 0,
        }
    }
}

impl Pile {
    /// Keeps the buffers, which a derived `clone_from` would not.
    pub fn copy_from(&mut self, other: &Self) {
        self.top.clone_from(&other.top);
        self.shuffled.clone_from(&other.shuffled);
        self.bottom.clone_from(&other.bottom);
        self.prizes.clone_from(&other.prizes);
        self.knows_prizes = other.knows_prizes;
        self.random.clone_from(&other.random);
        self.luck = other.luck;
    }

    #[inline]
    pub fn reset(&mut self, copies: &[CardId], random: Generator) {
        self.seed(random);
        self.top.clear();
        copies.clone_into(&mut self.shuffled);
        self.bottom.clear();
        self.prizes.clear();
        self.knows_prizes = false;
    }

    #[inline]
    fn seed(&mut self, random: Generator) {
        self.luck = random.clone().next_u64();
        self.random = random;
    }

    /// A number below `bound`, for a random effect.
    pub fn roll(&mut self, bound: usize) -> usize {
        self.luck = self.luck.wrapping_add(1);
        below(&mut stream(self.luck, 0, 0), bound)
    }

    /// Starts with all that an opening hand has left.
    #[inline]
    pub fn open(&mut self, opening: &Opening, random: Generator) {
        self.reset(opening.pile(), random);
        self.bottom.extend(opening.bottomed());
        self.prizes.extend_from_slice(opening.prizes());
    }

    /// Cards left to draw.
    #[inline]
    pub fn len(&self) -> usize {
        self.top.len() + self.shuffled.len() + self.bottom.len()
    }

    pub fn prizes(&self) -> &[CardId] {
        &self.prizes
    }

    /// The cards left to draw, in no order that means anything.
    pub fn cards(&self) -> impl Iterator<Item = CardId> + Clone {
        let known = self.top.iter().chain(&self.bottom);
        self.shuffled.iter().chain(known).copied()
    }

    /// The cards that the next draw past the known top may be, as far as the owner can tell.
    pub fn unknown(&self) -> impl Iterator<Item = CardId> + Clone {
        let prizes = if self.knows_prizes {
            &[][..]
        } else {
            &self.prizes
        };
        self.shuffled.iter().chain(prizes).copied()
    }

    #[inline]
    pub fn take_top(&mut self) -> Option<CardId> {
        if let Some(card) = self.top.pop() {
            return Some(card);
        }
        if self.shuffled.is_empty() {
            return self.bottom.pop_front();
        }
        let place = below(&mut self.random, self.shuffled.len());
        Some(self.shuffled.swap_remove(place))
    }

    pub fn put_on_bottom(&mut self, card: CardId) {
        self.bottom.push_back(card);
    }

    pub fn shuffle(&mut self) {
        self.shuffled.append(&mut self.top);
        self.shuffled.extend(self.bottom.drain(..));
    }

    /// Adds a card at a random place.
    pub fn shuffle_in(&mut self, card: CardId) {
        self.shuffled.push(card);
    }

    /// Takes one copy out of a pile that has just been shuffled.
    pub fn take(&mut self, card: CardId) {
        if let Some(place) = self.shuffled.iter().position(|&other| other == card) {
            self.shuffled.swap_remove(place);
        }
    }

    /// For each of a deck's `entries`, the chance that it is drawn next, as far as the owner can tell.
    pub fn next_draw(&self, entries: usize) -> Vec<f64> {
        let last = self.bottom.front().filter(|_| self.shuffled.is_empty());
        let possible: Vec<CardId> = match self.top.last().or(last) {
            Some(&known) => vec![known],
            None if self.shuffled.is_empty() => Vec::new(),
            None => self.unknown().collect(),
        };
        let mut copies = vec![0.0; entries];
        for &card in possible.iter().filter(|&&card| usize::from(card) < entries) {
            copies[usize::from(card)] += 1.0;
        }
        let total = possible.len().max(1) as f64;
        copies.iter().map(|copies| copies / total).collect()
    }

    /// Counts the prizes among the pile, unless the owner knows them.
    pub fn forget_prizes(&mut self) {
        if !self.knows_prizes {
            self.shuffled.append(&mut self.prizes);
        }
    }

    /// Deals anew all that the owner cannot see, so that nothing is left of how it really lay.
    pub fn redeal_for_owner(&mut self, random: Generator) {
        let prizes = self.prizes.len();
        self.seed(random);
        self.forget_prizes();
        self.shuffled.sort_unstable();
        while self.prizes.len() < prizes {
            let place = below(&mut self.random, self.shuffled.len());
            self.prizes.push(self.shuffled.swap_remove(place));
        }
    }

    /// The same for the opponent, who sees neither the hand nor the top and bottom.
    pub fn redeal_for_opponent(&mut self, hand: &mut Vec<CardId>, random: Generator) {
        let held = hand.len();
        self.shuffled.append(hand);
        self.shuffle();
        self.knows_prizes = false;
        self.redeal_for_owner(random);
        hand.extend((0..held).filter_map(|_| self.take_top()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pile(copies: &[CardId], game: u64) -> Pile {
        let mut pile = Pile::default();
        pile.reset(copies, stream(1, game, 0));
        pile
    }

    fn order(mut pile: Pile) -> Vec<CardId> {
        std::iter::from_fn(|| pile.take_top()).collect()
    }

    #[test]
    fn every_order_is_as_likely() {
        let mut counts = std::collections::HashMap::new();
        for game in 0..6000 {
            *counts.entry(order(pile(&[0, 1, 2], game))).or_insert(0) += 1;
        }
        assert!(
            counts.len() == 6 && counts.values().all(|count| (880..1120).contains(count)),
            "{counts:?}"
        );
    }

    #[test]
    fn the_top_comes_first_and_the_bottom_last() {
        let mut pile = pile(&[0, 0], 0);
        pile.put_on_bottom(1);
        pile.put_on_bottom(2);
        assert_eq!(pile.next_draw(4), [1.0, 0.0, 0.0, 0.0]);
        pile.top.push(3);
        assert_eq!(pile.next_draw(4), [0.0, 0.0, 0.0, 1.0]);
        assert_eq!(order(pile), [3, 0, 0, 1, 2]);
    }

    #[test]
    fn prizes_are_unknown_until_a_search() {
        let mut pile = pile(&[0, 1], 0);
        pile.prizes.extend([2, 3]);
        assert_eq!((pile.len(), pile.next_draw(4)), (2, vec![0.25; 4]));
        pile.knows_prizes = true;
        assert_eq!(pile.next_draw(4), [0.5, 0.5, 0.0, 0.0]);
    }
}
