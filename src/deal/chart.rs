//! A solved mulligan policy: for each kind of hand, what goes back and what the rest is worth.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::deck::Deck;

/// So many cards of each class.
pub type Counts = SmallVec<[u16; 12]>;

/// Two worths that differ by less than this are equal, and the difference is rounding.
pub const TIE: f64 = 1e-12;

/// The cards of the main deck, in classes within which a chart sees no difference.
#[derive(Clone, Debug)]
pub struct Sorting {
    pub classes: Vec<Vec<usize>>,
    /// The copies in each class.
    pub sizes: Counts,
    /// A hand's key is a number with a digit for each class. These are the places' values.
    pub places: Vec<u128>,
    class_of: Vec<u16>,
}

impl Sorting {
    /// `None` if there are too many classes for hands of this size to have a key.
    pub fn new(deck: &Deck, classes: Vec<Vec<usize>>, hand: u32) -> Option<Self> {
        let mut class_of = vec![0; deck.cards.len()];
        let (mut sizes, mut places, mut place) = (Counts::new(), Vec::new(), 1u128);
        for (class, cards) in classes.iter().enumerate() {
            for &card in cards {
                class_of[card] = class as u16;
            }
            let size: u32 = cards.iter().map(|&card| deck.cards[card].count).sum();
            sizes.push(size as u16);
            places.push(place);
            place = place.checked_mul(u128::from(size.min(hand)) + 1)?;
        }
        Some(Self {
            classes,
            sizes,
            places,
            class_of,
        })
    }

    #[inline]
    pub fn class_of(&self, card: u16) -> usize {
        usize::from(self.class_of[usize::from(card)])
    }

    pub fn counts(&self, cards: &[u16]) -> Counts {
        let mut counts = smallvec![0; self.classes.len()];
        for &card in cards {
            counts[self.class_of(card)] += 1;
        }
        counts
    }

    pub fn key(&self, counts: &[u16]) -> u128 {
        let digits = counts.iter().zip(&self.places);
        digits
            .map(|(&count, place)| u128::from(count) * place)
            .sum()
    }

    #[inline]
    pub fn key_of_cards(&self, cards: &[u16]) -> u128 {
        let places = cards.iter().map(|&card| self.places[self.class_of(card)]);
        places.sum()
    }
}

/// What is best done with a hand, short of shuffling all of it away.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The cards that go to the bottom, or are thrown back for new ones.
    pub back: Counts,
    pub worth: f64,
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub sorting: Sorting,
    /// For each number of cards that must go to the bottom, the choice for each hand's key.
    pub choices: Vec<FxHashMap<u128, Choice>>,
    /// After each number of mulligans, the keys of the hands that are kept.
    pub kept: Vec<FxHashSet<u128>>,
}

impl Chart {
    /// The choice for a hand that the deck can deal.
    #[inline]
    pub fn choice(&self, key: u128, bottomed: u32) -> &Choice {
        &self.choices[bottomed as usize][&key]
    }

    #[inline]
    pub fn keeps(&self, key: u128, mulligans: u32) -> bool {
        self.kept[mulligans as usize].contains(&key)
    }

    /// Moves the cards that go back to the end of the hand, the last of each class first, and counts
    /// those that stay.
    pub fn send_back(&self, hand: &mut [u16], back: &[u16]) -> usize {
        let (mut due, mut staying) = (Counts::from_slice(back), hand.len());
        for place in (0..hand.len()).rev() {
            let due = &mut due[self.sorting.class_of(hand[place])];
            if *due > 0 {
                *due -= 1;
                hand[place..staying].rotate_left(1);
                staying -= 1;
            }
        }
        staying
    }
}
