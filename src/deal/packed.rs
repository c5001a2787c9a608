//! A small question as one machine word: a byte for each threshold, and a table of answers.
//!
//! A byte starts at 128 less its threshold and each card that counts adds one, so that its top
//! bit says whether the threshold is reached.

use super::query::{Node, Payment, Query};
use crate::syntax::question::Time;

const LANES: usize = 8;
pub(super) const LOW_BITS: u64 = 0x0101_0101_0101_0101;
pub(super) const TOP_BITS: u64 = LOW_BITS << 7;

#[derive(Clone, Debug)]
pub struct Packed {
    start: u64,
    /// What each card of the deck adds.
    words: Vec<u64>,
    /// The bytes that look at each time.
    pub times: Vec<(Option<Time>, u64)>,
}

impl Packed {
    /// `None` unless the question is small, counts only copies, and sees few enough cards.
    pub fn new(query: &Query, entries: usize, most_cards: u32) -> Option<Self> {
        let is_plain = query.fillings.is_empty()
            && query
                .tallies
                .iter()
                .all(|tally| !tally.names && tally.amounts.is_empty());
        if !is_plain || query.thresholds.len() > LANES || most_cards >= 128 {
            return None;
        }
        let mut packed = Self {
            start: 0,
            words: vec![0; entries],
            times: Vec::new(),
        };
        for (lane, threshold) in query.thresholds.iter().enumerate() {
            let (tally, shift) = (&query.tallies[threshold.tally], 8 * lane);
            packed.start |= u64::from(128u32.saturating_sub(threshold.least)) << shift;
            for (word, &counts) in packed.words.iter_mut().zip(&tally.cards) {
                *word |= u64::from(counts) << shift;
            }
            match packed
                .times
                .iter_mut()
                .find(|(time, _)| *time == tally.time)
            {
                Some((_, bytes)) => *bytes |= 0xFF << shift,
                None => packed.times.push((tally.time, 0xFF << shift)),
            }
        }
        Some(packed)
    }

    /// The answer for each value of [`Self::reached`]; `None` where `given` fails.
    pub fn answers(query: &Query, is_due: impl Fn(&Payment) -> bool) -> [Option<bool>; 256] {
        let mut answers = [None; 256];
        for (reached, answer) in answers
            .iter_mut()
            .enumerate()
            .take(1 << query.thresholds.len())
        {
            let leaf = |node: &Node| match *node {
                Node::Reach(lane) => Some(reached >> lane & 1 == 1),
                Node::Pay(index, _) if !is_due(&query.payments[index]) => Some(false),
                _ => None,
            };
            *answer = query.given.holds(&leaf).then(|| query.ask.holds(&leaf));
        }
        answers
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn count(&self, cards: &[u16]) -> u64 {
        cards
            .iter()
            .fold(self.start, |sum, &card| sum + self.words[usize::from(card)])
    }

    /// A bit for each threshold that `counts` has reached. The product gathers the top bits.
    #[inline]
    pub fn reached(counts: u64) -> usize {
        ((counts & TOP_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56) as usize
    }
}
