//! Playing a range of games on every core.

use std::ops::Range;

use rayon::prelude::*;

use super::{Match, Tally, WinRate};
use crate::game::duel::Referee;
use crate::stats::{Cancelled, Progress};

/// In games between ordinary decks: one thread's task, the first batch, and the largest batch for each thread.
const CHUNK: u64 = 256;
const FIRST_BATCH: u64 = 512;
const LARGEST_BATCH: u64 = 32_768;

/// Counts over games. They are integers, so that merging them in any order gives the same.
pub(super) trait Counts: Default + Send {
    fn merge(&mut self, other: Self);
}

impl Counts for Tally {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

impl Counts for u64 {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

/// Place by place; the shorter list is filled up with empty counts.
impl<T: Counts> Counts for Vec<T> {
    fn merge(&mut self, other: Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        self.iter_mut()
            .zip(other)
            .for_each(|(ours, theirs)| ours.merge(theirs));
    }
}

/// Splits `games` among the threads, has `play` count each part, and advances `progress` by one a game.
pub(super) fn in_parallel<T: Counts>(
    effort: u64,
    games: Range<u64>,
    progress: &Progress,
    play: impl Fn(Range<u64>) -> T + Sync,
) -> Result<T, Cancelled> {
    let chunk = (CHUNK / effort).max(1);
    let chunks = games.end.saturating_sub(games.start).div_ceil(chunk);
    let part = |number: usize| {
        let start = games.start + number as u64 * chunk;
        let end = games.end.min(start.saturating_add(chunk));
        let counts = play(start..end);
        progress.advance(end - start).map(|()| counts)
    };
    // Left to itself, rayon makes a few long tasks, and one thread waits for the other.
    (0..chunks as usize)
        .into_par_iter()
        .with_max_len(1)
        .map(part)
        .try_reduce(T::default, |mut all, part| {
            all.merge(part);
            Ok(all)
        })
}

/// Games 0 to `games` in batches that start small, for a quick first answer, and double.
pub(super) fn batches(effort: u64, games: u64) -> impl Iterator<Item = Range<u64>> {
    let threads = rayon::current_num_threads() as u64;
    // An even number of games keeps the seats level.
    let sized = |size: u64| (size / effort).max(threads).next_multiple_of(2);
    let (smallest, largest) = (sized(FIRST_BATCH), sized(LARGEST_BATCH * threads));
    let after = move |done: u64| {
        (done < games).then(|| done..games.min(done + done.clamp(smallest, largest)))
    };
    std::iter::successors(after(0), move |batch| after(batch.end))
}

/// As [`in_parallel`] for games 0 to `games` in [`batches`], telling `partial` the total after each.
pub(super) fn in_batches<T: Counts>(
    effort: u64,
    games: u64,
    progress: &Progress,
    play: impl Fn(Range<u64>) -> T + Sync,
    mut partial: impl FnMut(&T),
) -> Result<T, Cancelled> {
    progress.expect(games);
    let mut all = T::default();
    for batch in batches(effort, games) {
        all.merge(in_parallel(effort, batch, progress, &play)?);
        partial(&all);
    }
    Ok(all)
}

fn count(duel: &Match, seed: u64, games: Range<u64>, mut progress: &Progress) -> Tally {
    let (mut referee, mut tally) = (Referee::new(duel), Tally::of(duel));
    for index in games {
        tally.add(referee.play(seed, index, &mut progress));
    }
    tally
}

/// Plays the games with these indexes on every core. It advances `progress` by one for each game,
/// and leaves `expect` to the caller.
pub fn tally(
    duel: &Match,
    seed: u64,
    games: Range<u64>,
    progress: &Progress,
) -> Result<Tally, Cancelled> {
    in_parallel(duel.effort(), games, progress, |games| {
        count(duel, seed, games, progress)
    })
}

/// Plays games 0 to `games`, telling `partial` the result so far after each batch.
pub fn win_rate(
    duel: &Match,
    seed: u64,
    games: u64,
    progress: &Progress,
    partial: &mut dyn FnMut(&WinRate),
) -> Result<WinRate, Cancelled> {
    let play = |games| count(duel, seed, games, progress);
    in_batches(duel.effort(), games, progress, play, |tally| {
        partial(&tally.win_rate())
    })
    .map(|tally| tally.win_rate())
}
