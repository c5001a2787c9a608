//! Drawing without replacement.

/// The chance of each number of hits, from 0 up, in `drawn` of `size` cards of which `hits` count.
pub fn hypergeometric(size: u32, hits: u32, drawn: u32) -> Vec<f64> {
    let (hits, drawn) = (hits.min(size), drawn.min(size));
    let fewest = (hits + drawn).saturating_sub(size) as usize;
    let mut chances = vec![0.0; hits.min(drawn) as usize + 1];
    fill_hypergeometric(size, hits, drawn, &mut chances[fewest..]);
    chances
}

/// The same into `chances`, which has a place for each number from the fewest possible to the most.
///
/// The terms are built outwards from the likeliest one, since binomials of a large deck overflow.
pub fn fill_hypergeometric(size: u32, hits: u32, drawn: u32, chances: &mut [f64]) {
    let fewest = f64::from((hits + drawn).saturating_sub(size));
    let (size, hits, drawn) = (f64::from(size), f64::from(hits), f64::from(drawn));
    let likeliest = (drawn + 1.0) * (hits + 1.0) / (size + 2.0) - fewest;
    let (below, above) = chances.split_at_mut((likeliest as usize).min(chances.len() - 1));
    let start = fewest + below.len() as f64;
    let misses = size - hits - drawn;
    let mut total = 0.0;
    let (mut count, mut term) = (start, 1.0);
    for chance in above {
        *chance = term;
        total += term;
        term *= (hits - count) * (drawn - count) / ((count + 1.0) * (misses + count + 1.0));
        count += 1.0;
    }
    (count, term) = (start, 1.0);
    for chance in below.iter_mut().rev() {
        term *= count * (misses + count) / ((hits - count + 1.0) * (drawn - count + 1.0));
        *chance = term;
        total += term;
        count -= 1.0;
    }
    for chance in chances {
        *chance /= total;
    }
}

/// The chance of at least one hit. It is 1 only if no draw can miss.
pub fn at_least_one(size: u32, hits: u32, drawn: u32) -> f64 {
    let (hits, drawn) = (hits.min(size), drawn.min(size));
    if hits + drawn > size {
        return 1.0;
    }
    (1.0 - hypergeometric(size, hits, drawn)[0]).min(1.0 - f64::EPSILON)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_listing_every_hand() {
        for size in 0..=9u32 {
            for (hits, drawn) in (0..=size).flat_map(|k| (0..=size).map(move |n| (k, n))) {
                let hands: Vec<u32> = (0..1u32 << size)
                    .filter(|h| h.count_ones() == drawn)
                    .collect();
                for (k, chance) in hypergeometric(size, hits, drawn).into_iter().enumerate() {
                    let holds_k =
                        |hand: &&u32| (*hand & ((1 << hits) - 1)).count_ones() == k as u32;
                    let listed = hands.iter().filter(holds_k).count() as f64 / hands.len() as f64;
                    assert!((chance - listed).abs() < 1e-12, "{size} {hits} {drawn} {k}");
                }
            }
        }
    }

    #[test]
    fn a_huge_deck_does_not_overflow() {
        assert!((at_least_one(10_000, 3, 5_000) - 0.875_037_503_750_4).abs() < 1e-12);
        assert!(at_least_one(10_000, 5_000, 5_000) < 1.0);
        assert_eq!(at_least_one(10, 4, 7), 1.0);
        assert_eq!(at_least_one(10, 0, 10), 0.0);
    }
}
