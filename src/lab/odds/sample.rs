//! Sampled answers: from dealt hands, and from played games.

use std::ops::Range;

use rayon::prelude::*;

use super::oracle::{Figures, Method, Oracle, Setting};
use crate::deal::{Curve, Opening, Packed, Query, Seen};
use crate::deck::Seat;
use crate::game::solitaire::{Goal, Run, Solitaire};
use crate::stats::{Cancelled, Figure, stream};
use crate::syntax::Problem;

const USUAL_GAMES: u64 = 100_000;
/// The most steps that a sample of unstated size takes, and those between two checks for a cancel.
const USUAL_STEPS: u64 = 5_000_000_000;
const STEPS_A_BATCH: u64 = 2_000_000;
const MOST_BATCHES_A_ROUND: u64 = 256;

/// Each turn has three counts: the games in which `given` failed, the question failed, and it held.
pub(super) const OUTCOMES: usize = 3;

pub(super) fn outcome(answer: Option<bool>) -> u8 {
    answer.map_or(0, |holds| 1 + u8::from(holds))
}

pub(super) fn figures(counts: &[u64]) -> Figures {
    let figure = |counts: &[u64]| {
        let games = counts[1] + counts[2];
        (games > 0).then(|| Figure::share(counts[2] as f64, games))
    };
    counts.chunks(OUTCOMES).map(figure).collect()
}

pub(super) fn last_turn(query: &Query, turns: &[u32]) -> u32 {
    query.last_turn().max(turns.last().copied().unwrap_or(0))
}

impl Oracle<'_> {
    pub fn sampled(
        &self,
        query: &Query,
        seat: Seat,
        turns: &[u32],
        partial: &mut dyn FnMut(Figures),
    ) -> Result<Figures, Problem> {
        let partial = &mut |counts: &[u64]| partial(figures(counts));
        let cards = self.most_seen(seat, last_turn(query, turns));
        let packed = Packed::new(query, self.deck.cards.len(), cards.max(self.policy.prizes));
        let counts = match packed.filter(|_| self.setting.method != Method::Played) {
            Some(packed) => self.count_packed(query, &packed, seat, turns, partial),
            None => self.count_outcomes(query, seat, turns, partial),
        };
        Ok(figures(&counts?))
    }

    fn count_outcomes(
        &self,
        query: &Query,
        seat: Seat,
        turns: &[u32],
        partial: &mut dyn FnMut(&[u64]),
    ) -> Result<Vec<u64>, Problem> {
        let (last, cells) = (last_turn(query, turns), OUTCOMES * turns.len());
        let tests = 1 + query.thresholds.len() + 8 * query.fillings.len();
        let steps = (turns.len() * tests) as u64 * u64::from(self.most_seen(seat, last) + 8);
        let note = |counts: &mut [u64], answer: &dyn Fn(u32) -> Option<bool>| {
            for (&turn, counts) in turns.iter().zip(counts.chunks_mut(OUTCOMES)) {
                counts[usize::from(outcome(answer(turn)))] += 1;
            }
        };
        if self.setting.method != Method::Played {
            return self.count_games(seat, last, steps, cells, partial, |seen, counts| {
                note(counts, &|turn| query.test(seen, turn, seat));
            });
        }
        let Setting { seed, turn, .. } = self.setting;
        let goal = Goal { query, turn };
        self.count_played(
            seat,
            Some(goal),
            steps + self.steps_a_game(seat, last),
            cells,
            partial,
            |run, index, counts| {
                run.play_until_met(seed, index, last);
                note(counts, &|turn| run.answer(query, turn));
            },
        )
    }

    /// Tells `note` the kept hand of each game, and whether the question came to hold on the turn.
    pub fn each_outcome(
        &self,
        query: &Query,
        seat: Seat,
        turn: u32,
        note: impl Fn(&[u16], bool) + Sync,
    ) -> Result<(), Problem> {
        let (last, quiet) = (last_turn(query, &[turn]), &mut |_: &[u64]| {});
        if self.setting.method != Method::Played {
            self.count_games(seat, last, 1_000, 0, quiet, |seen, _| {
                note(seen.by_turn(0), query.test(seen, turn, seat) == Some(true));
            })?;
            return Ok(());
        }
        let (seed, goal) = (self.setting.seed, Some(Goal { query, turn }));
        let steps = self.steps_a_game(seat, last);
        self.count_played(seat, goal, steps, 0, quiet, |run, index, _| {
            run.play_until_met(seed, index, last);
            note(run.seen().by_turn(0), run.answer(query, turn) == Some(true));
        })?;
        Ok(())
    }

    /// Has `play` play each game, by its index, and add it to `cells` counts.
    pub fn count_played(
        &self,
        seat: Seat,
        goal: Option<Goal>,
        steps: u64,
        cells: usize,
        partial: &mut dyn FnMut(&[u64]),
        play: impl Fn(&mut Run, u64, &mut [u64]) + Sync,
    ) -> Result<Vec<u64>, Problem> {
        let setup = Solitaire::new(self.deck, seat, self.policy.clone())?;
        self.count(steps, cells, partial, |games, counts| {
            let mut run = Run::new(&setup, goal);
            for index in games {
                play(&mut run, index, counts);
            }
        })
    }

    /// Roughly the work of playing so many turns.
    pub fn steps_a_game(&self, seat: Seat, turns: u32) -> u64 {
        u64::from(turns) * (500 + 10 * u64::from(self.most_seen(seat, turns)))
    }

    /// The most cards that are seen by a turn, when nothing is played.
    pub fn most_seen(&self, seat: Seat, turn: u32) -> u32 {
        let drawn = self.deck.rules.drawn_by(turn, seat);
        let left = self.deck.size().saturating_sub(self.policy.prizes);
        self.policy
            .hand(seat)
            .saturating_add(drawn)
            .min(left.max(self.policy.hand(seat)))
    }

    /// Deals games of so many turns, or plays them with no goal, and has `note` add each to `cells` counts.
    pub fn count_games(
        &self,
        seat: Seat,
        turns: u32,
        steps_a_note: u64,
        cells: usize,
        partial: &mut dyn FnMut(&[u64]),
        note: impl Fn(&Seen, &mut [u64]) + Sync,
    ) -> Result<Vec<u64>, Problem> {
        let (deck, policy, seed) = (self.deck, &self.policy, self.setting.seed);
        if self.setting.method == Method::Played {
            let steps = steps_a_note + self.steps_a_game(seat, turns);
            return self.count_played(seat, None, steps, cells, partial, |run, index, counts| {
                run.play(seed, index, turns);
                note(run.seen(), counts);
            });
        }
        self.count(
            steps_a_note + 10 * u64::from(turns),
            cells,
            partial,
            |games, counts| {
                let (random, mut opening, mut seen) = (
                    &mut stream(seed, games.start, 0),
                    Opening::default(),
                    Seen::default(),
                );
                for _ in games {
                    policy.deal(seat, random, &mut opening);
                    opening.draw_turns(&deck.rules, seat, turns, random, &mut seen);
                    note(&seen, counts);
                }
            },
        )
    }

    /// The same deals as [`Self::count_games`], for a question that fits a machine word.
    fn count_packed(
        &self,
        query: &Query,
        packed: &Packed,
        seat: Seat,
        turns: &[u32],
        partial: &mut dyn FnMut(&[u64]),
    ) -> Result<Vec<u64>, Problem> {
        let curve = Curve::new(query, packed, &self.deck.rules, &self.policy, seat, turns);
        let seed = self.setting.seed;
        self.count(
            10 * turns.len() as u64,
            OUTCOMES * turns.len(),
            partial,
            |games, counts| {
                let note = |turn, answer, hands| {
                    counts[OUTCOMES * turn + usize::from(outcome(answer))] += hands
                };
                curve.sample(games.end - games.start, stream(seed, games.start, 0), note);
            },
        )
    }

    /// Runs the games in batches of a fixed size, so that any number of threads gives the same counts.
    pub fn count(
        &self,
        steps: u64,
        cells: usize,
        partial: &mut dyn FnMut(&[u64]),
        batch: impl Fn(Range<u64>, &mut [u64]) + Sync,
    ) -> Result<Vec<u64>, Problem> {
        let (progress, steps) = (self.progress, steps + self.steps_a_deal());
        let games = self
            .setting
            .games
            .unwrap_or((USUAL_STEPS / steps).clamp(100, USUAL_GAMES));
        self.steps
            .set(self.steps.get().saturating_add(games.saturating_mul(steps)));
        let size = (STEPS_A_BATCH / steps).max(1);
        let (batches, mut done, mut counts) = (games.div_ceil(size), 0, vec![0; cells]);
        progress.expect(games);
        while done < batches {
            let end = batches.min(done + (2 * done).clamp(1, MOST_BATCHES_A_ROUND));
            let run = |number: u64| {
                let (games, mut counts) = (
                    number * size..games.min((number + 1) * size),
                    vec![0; cells],
                );
                progress.advance(games.end - games.start)?;
                batch(games, &mut counts);
                Ok(counts)
            };
            let round: Result<Vec<_>, Cancelled> = (done..end).into_par_iter().map(run).collect();
            for more in round? {
                counts
                    .iter_mut()
                    .zip(more)
                    .for_each(|(count, more)| *count += more);
            }
            done = end;
            partial(&counts);
        }
        Ok(counts)
    }

    /// Roughly the work of one opening hand, with its redraws and mulligans.
    fn steps_a_deal(&self) -> u64 {
        let (policy, size) = (&self.policy, self.policy.copies.len() as u64);
        let spares = |spares: &Vec<bool>| {
            policy
                .copies
                .iter()
                .filter(|&&card| spares[usize::from(card)])
                .count()
        };
        let redrawn = policy
            .must_hold
            .as_ref()
            .map_or(0, |cards| size / spares(cards).max(1) as u64);
        let hand = u64::from(policy.hand(Seat::First).max(policy.hand(Seat::Second)));
        100 + size / 8 + 4 * (hand + redrawn) * u64::from(policy.limit + 1)
    }
}
