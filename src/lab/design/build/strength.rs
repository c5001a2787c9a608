//! How strong each card is for its cost, from games between decks that are dealt at random.

use rayon::prelude::*;

use super::collection::{Collection, TRIAL};
use crate::lab::design::series::Plan;
use crate::lab::duel::{self, tally};
use crate::stats::{Figure, Progress, stream};
use crate::syntax::Problem;

pub const GAMES_A_PAIR: u64 = 16;
const PAIRS_A_BATCH: u64 = 512;

/// Over pairs of decks: the first has `extra` more copies of a card than the second, and wins by `lead`.
#[derive(Clone, Copy, Default)]
struct Fit {
    extra_squared: f64,
    extra_lead: f64,
    /// The same weighted by `extra` squared, and the leads' squares: the slope's margin comes from these.
    spread: [f64; 3],
}

impl Fit {
    fn add(&mut self, extra: f64, lead: f64) {
        let square = extra * extra;
        self.extra_squared += square;
        self.extra_lead += extra * lead;
        self.spread[0] += square * square;
        self.spread[1] += square * extra * lead;
        self.spread[2] += square * lead * lead;
    }

    /// The slope of the lead over the extra copies, by least squares, with White's margin.
    fn slope(&self) -> Option<Figure> {
        /// With fewer pairs that differ in the card, the margin itself is unsure.
        const FEWEST: f64 = 30.0;
        let slope = self.extra_lead / self.extra_squared;
        let [extras, products, leads] = self.spread;
        let misses = (leads - 2.0 * slope * products + slope * slope * extras).max(0.0);
        let margin = 1.96 * misses.sqrt() / self.extra_squared;
        (self.extra_squared >= FEWEST).then(|| Figure::around(slope, margin))
    }
}

/// For each card, the win rate that a copy adds in place of another card at random.
pub fn strengths(
    collection: &Collection,
    pairs: u64,
    plan: &Plan,
    progress: &Progress,
) -> Result<Vec<Option<Figure>>, Problem> {
    let even = vec![0.0; collection.cards.len()];
    let play = |pair: u64| {
        let random = &mut stream(plan.seed, pair, u64::MAX);
        let lists = [(); 2].map(|()| collection.random_list(&even, random).0);
        let [a, b] = lists.each_ref().map(|list| collection.deck(list, TRIAL));
        let games = pair * GAMES_A_PAIR..(pair + 1) * GAMES_A_PAIR;
        let played = tally(&duel::pair(&a, &b, plan.bots)?, plan.seed, games, progress)?;
        Ok((lists, played.win_rate().overall.value - 0.5))
    };
    let mut fits = vec![Fit::default(); even.len()];
    for start in (0..pairs).step_by(PAIRS_A_BATCH as usize) {
        let batch = (start..pairs.min(start + PAIRS_A_BATCH)).into_par_iter();
        for ([a, b], lead) in batch.map(play).collect::<Result<Vec<_>, Problem>>()? {
            for (card, fit) in fits.iter_mut().enumerate() {
                fit.add(f64::from(a[card]) - f64::from(b[card]), lead);
            }
        }
    }
    Ok(fits.iter().map(Fit::slope).collect())
}
