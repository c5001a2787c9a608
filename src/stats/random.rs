//! Seeded random streams.

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng, SeedableRng, TryRng};

/// Named outright, since the streams of `SmallRng` and `StdRng` may change with `rand`.
pub type Generator = Xoshiro256PlusPlus;

/// Generated seeds stay below 2^53, so that readers of JSON keep every digit.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// The stream of trial `index` of a run, for one of its independent `lane`s, such as a seat.
#[inline]
pub fn stream(seed: u64, index: u64, lane: u64) -> Generator {
    Generator::seed_from_u64(mix(mix(mix(seed) ^ index).wrapping_add(lane)))
}

/// The SplitMix64 finaliser.
#[inline]
fn mix(value: u64) -> u64 {
    let z = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// A number from 0 to `bound - 1`. The bias, under `bound` in 2^64, is beyond any sample's reach.
#[inline]
pub fn below(generator: &mut Generator, bound: usize) -> usize {
    ((u128::from(generator.next_u64()) * bound as u128) >> 64) as usize
}

/// Shuffles the first `count` of `size` places, or all there are: `swap` is told each place and the
/// one that fills it.
///
/// Four picks share a random word, each using what the last left of it. Their joint bias is under
/// `size`⁴ in 2^64: one in 10^11 for a hundred cards.
#[inline(always)]
pub fn shuffle_front(
    generator: &mut Generator,
    size: usize,
    count: usize,
    mut swap: impl FnMut(usize, usize),
) {
    let mut word = 0;
    for place in 0..count.min(size) {
        if place % 4 == 0 {
            word = generator.next_u64();
        }
        let product = u128::from(word) * (size - place) as u128;
        word = product as u64;
        swap(place, place + (product >> 64) as usize);
    }
}

/// A seed from the system, or from the clock if the system has none to give.
pub fn fresh_seed() -> u64 {
    let clock = || {
        std::time::UNIX_EPOCH
            .elapsed()
            .map_or(0, |since| since.as_nanos() as u64)
    };
    SysRng.try_next_u64().unwrap_or_else(|_| mix(clock())) & MAX_SEED
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn neighbouring_streams_differ() {
        let firsts: HashSet<u64> = (0..1000)
            .map(|n| stream(n / 100, n / 10 % 10, n % 10).next_u64())
            .collect();
        assert_eq!(firsts.len(), 1000);
    }

    #[test]
    fn every_order_of_a_shuffle_is_as_likely() {
        let (mut generator, mut counts) = (stream(1, 0, 0), std::collections::HashMap::new());
        for _ in 0..720_000 {
            let mut cards = [0, 1, 2, 3, 4, 5];
            shuffle_front(&mut generator, 6, 6, |place, other| {
                cards.swap(place, other)
            });
            *counts.entry(cards).or_insert(0) += 1;
        }
        assert!(
            counts.len() == 720 && counts.values().all(|count| (860..1140).contains(count)),
            "{counts:?}"
        );
    }

    #[test]
    fn below_is_even() {
        let mut generator = stream(1, 0, 0);
        let mut counts = [0; 6];
        (0..60_000).for_each(|_| counts[below(&mut generator, 6)] += 1);
        assert!(
            counts.iter().all(|count| (9_600..10_400).contains(count)),
            "{counts:?}"
        );
    }
}
