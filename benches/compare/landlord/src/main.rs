//! The sampled question of `benches/odds.rs`, asked of landlord.
//!
//! Prints the median seconds for one hand, then the answer.

use std::time::Instant;

use landlord::card::{Card, CardKind};
use landlord::mulligan::{London, Mulligan};
use rand::SeedableRng;
use rand::rngs::SmallRng;

const HANDS: u32 = 200_000;
const RUNS: u32 = 11;
const DRAWS: usize = 10;
const BURN: u64 = 1;

fn main() {
    let rows = [(24, 0, CardKind::BasicLand), (8, BURN, CardKind::Unknown), (28, 2, CardKind::Unknown)];
    let copies = |(count, hash, kind)| vec![Card { hash, kind, ..Card::new() }; count];
    let deck: Vec<Card> = rows.into_iter().flat_map(copies).collect();
    let london = London { mulligan_down_to: 5, mulligan_on_lands: [0, 1, 6, 7].into(), ..London::never() };
    let (mut random, mut hits) = (SmallRng::seed_from_u64(1), 0);
    // `Simulation` would keep every hand, which is slower.
    let run = |_| {
        let start = Instant::now();
        for _ in 0..HANDS {
            let hand = london.simulate_hand(&mut random, &deck, DRAWS);
            hits += u32::from(
                hand.count_in_opening_with_draws(DRAWS, |card| card.kind.is_land()) >= 4
                    && hand.count_in_opening_with_draws(DRAWS, |card| card.hash == BURN) >= 1,
            );
        }
        start.elapsed().as_secs_f64() / f64::from(HANDS)
    };
    let mut times: Vec<f64> = (0..RUNS).map(run).collect();
    times.sort_by(f64::total_cmp);
    println!("{:e} {}", times[times.len() / 2], f64::from(hits) / f64::from(HANDS * RUNS));
}
