//! Many matches at once, so that all their figures sharpen together.

use rayon::prelude::*;

use crate::lab::duel::{Bot, Match, Tally, WinRate, tally};
use crate::stats::Progress;
use crate::syntax::Problem;

/// How each match is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    pub bots: [Bot; 2],
    pub seed: u64,
    /// For each match.
    pub games: u64,
}

impl Plan {
    /// The seed on which choices are made, so that a lucky choice cannot flatter the figures that are shown.
    pub(super) fn trial_seed(&self) -> u64 {
        !self.seed
    }
}

/// Plays matches 0 to `count` in growing rounds, and tells `partial` all their win rates after each.
/// A match is built anew for each round: that costs a few games, and memory stays flat.
pub(super) fn play_all(
    count: usize,
    build: impl Fn(usize) -> Result<Match, Problem> + Sync,
    plan: &Plan,
    progress: &Progress,
    mut partial: impl FnMut(&[WinRate]),
) -> Result<Vec<WinRate>, Problem> {
    // In ordinary games over all matches, and the fewest for one match that repay building it.
    const FIRST_ROUND: (u64, u64) = (2_000, 16);
    const LARGEST_ROUND: (u64, u64) = (200_000, 1_024);
    if count == 0 {
        return Ok(Vec::new());
    }
    let effort = build(0)?.effort().max(build(count - 1)?.effort());
    // An even number of games keeps the seats level.
    let round = |(all, each): (u64, u64)| {
        ((all / count as u64).max(each) / effort)
            .max(1)
            .next_multiple_of(2)
    };
    let rates = |tallies: &[Tally]| tallies.iter().map(Tally::win_rate).collect::<Vec<_>>();
    progress.expect(plan.games.saturating_mul(count as u64));
    let (mut tallies, mut done) = (vec![Tally::default(); count], 0);
    while done < plan.games {
        let end = plan
            .games
            .min(done + done.clamp(round(FIRST_ROUND), round(LARGEST_ROUND)));
        tallies
            .par_iter_mut()
            .enumerate()
            .try_for_each(|(index, so_far)| {
                progress.check()?;
                *so_far += tally(&build(index)?, plan.seed, done..end, progress)?;
                Ok::<_, Problem>(())
            })?;
        done = end;
        partial(&rates(&tallies));
    }
    Ok(rates(&tallies))
}
